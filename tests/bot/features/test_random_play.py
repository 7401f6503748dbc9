"""Seeded random play at a stored table, with corrections, automation, undo, redo, export and import mixed in."""

import itertools
import json
import random
from contextlib import suppress

import pytest

from bot.features.by_post import orders
from bot.features.characters import owned, seating, sheets
from bot.features.fight import encounters, history, npcs, settings, transfer
from bot.files import table_files
from bot.session.tables import Outcome, Tables
from bot.store.database import Database
from bot.table import Caller
from bot.table.games import GAMES
from bot.views import cards
from rules.auto.plans import Queued, Subject
from rules.chance import RandomDice
from rules.engine.commands import Attack, Damage, GiveTurn, Heal, SetCondition
from rules.errors import Refusal
from rules.games.twenty_four.model.commands import SetTerrain
from rules.games.two_d10.model.commands import SetGrid, SetZone

GM = 1
LAYOUTS = {
    "corpses": [[]],
    "2d10": [[], [SetZone(name="Bank"), SetZone(name="Ford", links="Bank")], [SetGrid(width=7, height=7)]],
    "24": [[], [SetTerrain(spots="wall, hazard, high ground")]],
}


class RandomGm:
    def __init__(self, tables, system, seed):
        self.tables, self.system, self.random = tables, system, random.Random(seed)
        self.channels = itertools.count(100)
        self.channel = next(self.channels)

    async def step(self, work, user=GM):
        outcome = Outcome()
        async with self.tables.step(Caller(1, self.channel, user), 1_000, outcome) as referee:
            if waiting := work(referee):
                await waiting

    async def table(self):
        async with self.tables.look(Caller(1, self.channel, GM), 1_000) as referee:
            return referee.table

    async def exported(self):
        return json.loads(table_files.export(await self.table()))

    async def set_up(self, pace, layout):
        await self.step(lambda referee: encounters.start(referee, self.system, None, pace, None))
        for command in layout:
            await self.step(lambda referee, command=command: referee.play(command))
        for user, hero in enumerate(self.random.sample(self.system.HEROES, 2), 2):
            await self.step(lambda referee, hero=hero: seating.take_ready_made(referee, hero), user)
        for _ in range(3):
            await self.step(self.add_monster)

    def add_monster(self, referee):
        monster = self.random.choice(self.system.MONSTERS)
        npcs.add_npcs(referee, monster.name, None, monster)

    def play(self, referee):
        """Whatever is offered has to be taken, and something is offered while anyone stands."""
        offered = cards.offers(referee.table)
        if not offered:
            assert not any(each.active for each in referee.state.combatants), "a dead end"
            return self.add_monster(referee)
        assert len({cards.offer_key(each) for each in offered}) == len(offered)
        return referee.play(self.random.choice(offered).command)

    def correct(self, referee):
        table, choose = referee.table, self.random.choice
        everyone = table.state.combatants
        if not everyone:
            return self.add_monster(referee)
        involved = [who for who in [*table.awaited(), table.state.turn] if who]
        who = choose(involved if involved and self.random.random() < 0.6 else everyone)
        type_ = choose([None, *self.system.suggest(table.state, table.rules, "damage type", None)])
        condition = choose([*self.system.suggest(table.state, table.rules, "condition", None), "Blessed"])
        kind, answers = choose(list(self.system.QUESTIONS.items()) or [("none", [])])
        label, value = choose(list(choose(everyone).stats().items()))
        corrections = [
            lambda: referee.play(Damage(targets=(who.id,), amount=choose(["2", "d12", "40"]), type=type_)),
            lambda: referee.play(Heal(targets=(who.id,))),
            lambda: referee.play(SetCondition(targets=(who.id,), name=condition, rounds=choose([None, 1]))),
            lambda: referee.play(SetCondition(targets=(who.id,), name=condition, remove=True)),
            lambda: referee.play(GiveTurn(target=who.id)),
            lambda: sheets.edit(referee, [who], choose([f"{label} {value}", "no weapon", "side foes", "side party"])),
            lambda: npcs.remove_npcs(referee, [who], None),
            lambda: self.add_monster(referee),
            lambda: orders.set_autopilot(referee, [Subject.of(who)], on=not table.plans.on_autopilot(who)),
            lambda: orders.add(referee, Subject.of(who), kind, choose([*answers, "ask me"]), None),
            lambda: orders.enqueue(referee, Queued.of(Attack(actor=who.id, target=choose(everyone).id))),
            lambda: orders.change_queue(referee, who, choose(list(orders.SWITCHES)), on=True),
            lambda: settings.change(referee, "order", choose(["rolled", "chits", "sides", "any"])),
            lambda: seating.give(referee, who, choose([2, 3])),
            lambda: seating.leave(referee, who),
            lambda: seating.take_ready_made(referee, choose(self.system.HEROES)),
        ]
        return choose(corrections)()

    async def step_out(self):
        """A player leaves, or comes back."""

        async def leave_or_join(referee):
            character = self.random.choice([*(await owned.own(referee)).values(), None])
            if character and character.seated_at == self.channel:
                seating.leave(referee, referee.state[character.seat])
            elif character and not character.seated_at:
                await seating.join(referee, character)

        await self.step(leave_or_join, self.random.choice([2, 3]))

    async def undo_and_redo(self):
        before, count = await self.exported(), self.random.randint(1, 3)
        try:
            await self.step(lambda referee: history.undo(referee, count))
        except Refusal:
            return
        if self.random.random() < 0.7:
            for _ in range(count):
                await self.step(history.redo)
            assert await self.exported() == before

    async def move_by_file(self):
        before = await self.exported()
        self.channel = next(self.channels)
        await self.step(lambda referee: transfer.import_(referee, json.dumps(before)))
        assert await self.exported() == before


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
async def test_no_dead_end_and_no_difference(tmp_path, system, seed):
    database = Database(tmp_path / "random.db")
    await database.open()
    try:
        layouts = LAYOUTS.get(system.KEY, [[]])
        gm = RandomGm(Tables(database, RandomDice(seed)), system, seed)
        await gm.set_up("play-by-post" if seed % 2 else "live", layouts[seed // 2 % len(layouts)])
        for _ in range(120):
            luck = gm.random.random()
            if luck < 0.55:
                await gm.step(gm.play)
            elif luck < 0.77:
                with suppress(Refusal):
                    await gm.step(gm.correct)
            elif luck < 0.87:
                with suppress(Refusal):
                    await gm.step_out()
            elif luck < 0.97:
                await gm.undo_and_redo()
            else:
                await gm.move_by_file()
        await gm.step(encounters.end)
        assert (await gm.exported())["question"] is None
    finally:
        await database.close()
