"""Seeded random play across two tables, in which nothing is made or lost and no hidden foe shows."""

import inspect
import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.features.campaign import checks, party, prepared
from bot.features.characters import owned, seating
from bot.features.fight import corrections, encounters, hiding, history, logs, loot, npcs
from bot.render.pages import pages
from bot.session import homes
from bot.session.tables import Outcome, Tables
from bot.store import characters
from bot.store.database import Database
from bot.table import Caller
from bot.table.games import GAMES
from bot.views import cards
from rules.campaign.commands import Give, Stash, TakeLoot
from rules.campaign.fates import Flee
from rules.campaign.goods import goods_of
from rules.chance import RandomDice
from rules.engine.commands import GiveTurn, Rest, SetCondition, SetStats
from rules.errors import Refusal

GM, PLAYERS, CHANNELS, TOWN = 1, (2, 3, 4), (100, 101), 102
PURSE = "gold 10, item Gem x3"

DEATH = {"24": ("core 6", "core 0"), "open": ("condition dead", "no condition dead")}
"""The stats that kill and that revive, in the games with no key `dead`."""


class Campaign:
    def __init__(self, tables, seed):
        self.tables, self.random, self.posted, self.done = tables, random.Random(seed), [], Counter()
        self.between_fights = [self.stash, self.split, self.rest, self.pass_time, self.light, self.check, self.roll]
        self.anywhere = [*self.between_fights, self.give, self.loot, self.undo]

    async def step(self, channel, user, work):
        outcome = Outcome()
        caller = Caller(1, channel, user)
        if work in self.anywhere and self.random.random() < 0.5:
            caller = homes.at(Caller(1, TOWN, user), channel)
        async with self.tables.step(caller, 1_000, outcome) as referee:
            if inspect.isawaitable(waiting := work(referee)):
                await waiting
        self.posted += [page for post in outcome.posts for page in pages(post.reply)]

    async def wealth(self):
        """Count all that the characters and the piles hold."""
        total = Counter()
        async with self.tables.look(Caller(1, CHANNELS[0], GM), 1_000) as context:
            sheets = [
                await owned.sheet_of(context, each)
                for user in PLAYERS
                for each in await characters.of_user(context.db, user)
            ]
            for channel in CHANNELS:
                state = (await context.at(1, channel)).state
                sheets += [each for each in (state.loot, *state.combatants) if each and not each.player]
        for goods in (goods for sheet in sheets for goods in goods_of(sheet)):
            total[goods.name] += goods.held
        return total

    def give(self, referee):
        giver, taker = self.random.choices(referee.state.combatants or [None], k=2)
        if giver and (goods := goods_of(giver)):
            referee.play(Give(actor=giver.id, to=taker.id, what=self.random.choice(goods).name, count=2))

    def loot(self, referee):
        referee.play(TakeLoot(actor=referee.actor().id, what=self.random.choice(["gold", "Gem"]), count=1))

    def stash(self, referee):
        giver = self.random.choice(referee.state.party() or [referee.actor()])
        referee.play(Stash(actor=giver.id, what=self.random.choice(["gold", "Gem"]), count=3))

    def split(self, referee):
        loot.split(referee)

    def rest(self, referee):
        resting = [each.id for each in referee.state.party()][self.random.randint(0, 1) :]
        referee.play(Rest(who=tuple(resting), kind=self.random.choice(referee.table.suggest("rest"))))

    def pass_time(self, referee):
        party.pass_time(referee, "40m", None, None)

    def light(self, referee):
        corrections.set_conditions(referee, SetCondition(targets=referee.targets("party"), name="lit"), "1h")

    def check(self, referee):
        ask = self.random.random() < 0.5
        checks.call(referee, "party", "stealth" if ask else "Lurker lore", 12, None, secret=not ask, ask=ask)

    def roll(self, referee):
        checks.roll_for_the_rest(referee, referee.state.checks[0].id if referee.state.checks else 0)

    async def next_prepared(self, referee):
        await prepared.start(referee, "Den", None, None, None, None)

    async def prepare(self, referee):
        den, _ = await prepared.make(referee, "Den", None, "Lurker (xp 2d6)", "A draught.", None)
        await prepared.save(referee, [den])

    async def join(self, referee):
        if mine := list((await owned.own(referee)).values()):
            await seating.join(referee, self.random.choice(mine))

    async def leave(self, referee):
        if mine := referee.table.characters(referee.user):
            seating.leave(referee, self.random.choice(mine))

    async def hand_on(self, referee):
        """Give an NPC of the party, or a character of the caller's own, to another player."""
        theirs = [each for each in referee.state.combatants if referee.table.owner(each) in (None, referee.user)]
        if theirs := [each for each in theirs if each.side == "party"]:
            await seating.give(referee, self.random.choice(theirs), self.random.choice(PLAYERS))

    async def lend(self, referee):
        """As GM, hand on a player's character, which leaves them a copy until it is undone."""
        if not (theirs := [each for each in referee.state.combatants if each.player]):
            raise Refusal("Nobody is here.")
        await seating.give(referee, self.random.choice(theirs), GM)

    def hurt(self, referee):
        if party := [each for each in referee.state.combatants if each.side == "party"]:
            referee.play(SetCondition(targets=(self.random.choice(party).id,), name="muddy", remove=False))

    def die(self, referee):
        """Kill one of the party, and end the encounter so that their gear joins the loot."""
        who = self.random.choice(referee.state.party() or [referee.actor()])
        referee.apply(SetStats(who=(who.id,), stats=DEATH.get(referee.table.game.KEY, ("dead",))[0]))
        encounters.end(referee)

    def revive(self, referee):
        dead = tuple(each.id for each in referee.state.party() if each.status == "dead")
        referee.apply(SetStats(who=dead, stats=DEATH.get(referee.table.game.KEY, ("", "no dead, hp 5"))[1]))

    def flee(self, referee):
        referee.play(Flee(actor=(referee.state.turn or referee.actor()).id))

    def start_fight(self, referee):
        if referee.state.combatants and not referee.state.fighting:
            referee.play(GiveTurn(target=referee.state.combatants[0].id))

    def end_fight(self, referee):
        if referee.state.fighting:
            encounters.end(referee)

    async def next_encounter(self, referee):
        await encounters.start(referee, None, None, None, None)

    def hide(self, referee):
        npcs.add_npcs(referee, "Lurker", "xp 1", None, hidden=True)

    def unhide(self, referee):
        if foes := hiding.named(referee, "Lurker *"):
            hiding.remove(referee, foes)

    async def undo(self, referee):
        await history.undo(referee, self.random.randint(1, 4))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
async def test_nothing_is_made_or_lost_and_no_hidden_foe_shows(tmp_path, system, seed):
    database = Database(tmp_path / "campaign.db")
    await database.open()
    try:
        game = Campaign(Tables(database, RandomDice(seed)), seed)
        for channel in CHANNELS:
            await game.step(channel, GM, lambda referee: encounters.start(referee, system, None, None, None))
        home = CHANNELS[0]
        for user in PLAYERS:
            await game.step(
                home, user, lambda referee: seating.create(referee, system, f"P{referee.user}", PURSE, None)
            )
        await game.step(home, GM, lambda referee: npcs.add_npcs(referee, "Orc", PURSE, None))
        await game.step(home, GM, lambda referee: npcs.remove_typed(referee, "Orc", "surrendered"))
        await game.step(home, GM, lambda referee: npcs.add_npcs(referee, "Mule", PURSE, None, side="party"))
        await game.step(home, GM, encounters.end)
        await game.step(home, GM, lambda referee: encounters.start(referee, system, None, None, None))
        await game.step(home, GM, game.prepare)
        rarely = [game.hide, game.unhide, game.hurt, game.start_fight, game.end_fight, game.next_encounter]
        rarely += [game.die, game.revive, game.flee, game.next_prepared, *game.between_fights]
        by_gm, by_player = [game.give, game.undo, history.redo, *rarely], [game.loot, game.join, game.leave]
        often = [game.give, game.undo, game.join] * 3
        for _ in range(300):
            work = game.random.choice([*by_gm, *by_player, *often, game.hand_on])
            user = GM if work in by_gm else game.random.choice([*PLAYERS, GM] if work == game.hand_on else PLAYERS)
            with suppress(Refusal):
                await game.step(game.random.choice(CHANNELS), user, work)
                game.done[work.__name__] += 1
            if game.random.random() < 0.05:
                channel = game.random.choice(CHANNELS)
                with suppress(Refusal):
                    await game.step(channel, GM, game.lend)
                    await game.step(channel, GM, lambda referee: history.undo(referee, 1))
                    await game.step(channel, GM, lambda referee: referee.table.redo.clear())
            assert await game.wealth() == {"gold": 50, "Gem": 15}
        assert {"give", "join", "undo", "check", "pass_time"} <= set(game.done)
        async with game.tables.look(Caller(1, home, PLAYERS[0]), 1_000) as context:
            assert "Lurker" not in str(
                [game.posted, (await logs.fetch_log(context)).write({}), cards.status(context.table, 0)]
            )
    finally:
        await database.close()
