"""Opening and ending an encounter."""

from bot.features.characters import seating, sheets
from bot.features.fight import loot, npcs
from bot.features.library import homebrew
from bot.render.controls import Button
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.store import steps, tables
from bot.table import Clock
from bot.table.settings import PACES, Pace
from bot.views import glance
from bot.views.encounter_cards import own_foes
from rules.auto.plans import Plans
from rules.campaign.dealings import carry_loot, leave_loot
from rules.campaign.fates import bequeath
from rules.engine.commands import End, Start
from rules.errors import NotAllowed, Refusal
from rules.game import AnyGame
from rules.names import tidy
from rules.text import Text, channel, counted, listed, note, some, title
from rules.text.parts import mention


async def start(
    referee: Referee, game: AnyGame | None, name: str | None, pace: Pace | None, source: int | None
) -> None:
    table = referee.table
    take_charge(referee)
    if table.state.encounter is not None:
        raise Refusal("An encounter is already open here. `/encounter end` closes it.")
    there = await source_table(referee, source, game) if source else None
    change_game(referee, there.table.game if there else game or table.game)
    if there:
        copy_table(there, referee)
    table.settings |= PACES[pace] if pace else {}
    table.clock = Clock(away=table.clock.away, checks=table.clock.checks, checks_asked_in=table.clock.checks_asked_in)
    table.plans.start_afresh({each.id for each in table.state.combatants})  # not at the end, which can be undone
    steps.drop_drafts(referee.db, table.id)
    referee.record(Happened.OPENED_ENCOUNTER)
    referee.apply(Start(name=tidy(name, "An encounter's name") if name else ""))
    if there:
        await bring_party(there, referee)
    await offer_own_foes(referee)


def take_charge(referee: Referee) -> None:
    """Make the caller the GM of a table that has none, and refuse anyone else but its GMs."""
    if referee.table.gms:
        referee.require_gm()
    referee.table.gms.add(referee.user)
    tables.accept_seat(referee.db, referee.table, referee.user)


def change_game(referee: Referee, game: AnyGame) -> None:
    old = referee.state
    if game is not referee.table.game:
        clear(referee, game)
        referee.state.minutes = old.minutes
        if old.loot:
            loot.translate(referee, old.loot)


async def offer_own_foes(referee: Referee) -> None:
    """Give the GM in private the foes that the encounter's card can't list."""
    foes = own_foes(referee.table, (await sheets.templates(referee, referee.table.game)).values())
    referee.whisper_after(*foes.lines, rows=foes.rows)


def clear(referee: Referee, game: AnyGame) -> None:
    """Empty the table for a new game. The characters get up, and keep their sheets."""
    table = referee.table
    everyone = [*table.state.combatants, *(each.sheet for each in table.state.hiding)]
    if lost := [each for each in everyone if not each.player]:
        raise Refusal("{} would be lost. `/npc remove` them first, or use another channel.", some(lost))
    for sheet in list(table.state.combatants):
        seating.leave(referee, sheet)
    table.game, table.state, table.plans = game, game.State(), Plans()


def end(referee: Referee) -> None:
    referee.require_gm()
    table, state = referee.table, referee.state
    state.require_encounter()
    length = f" after {counted(state.round, 'round')}" if state.round else ""
    referee.tell(title(f"🏁 The encounter ends{length}"))
    for fate in dict.fromkeys(["dead", "down", *(each.fate for each in state.leavers())]):
        if foes := [each for each in state.leavers() if each.fate == fate]:
            referee.tell(Text("{}: {}.", "Still standing" if fate == "active" else fate.capitalize(), listed(foes)))
    if state.hiding:
        referee.whisper_after(Text("🙈 Never revealed, and now gone: {}.", some([each.sheet for each in state.hiding])))
    leave_loot(state, [each for each in state.leavers() if npcs.is_beaten(each)])
    loot.add_treasure(state)
    referee.apply(End())
    referee.record(Happened.ENDED_ENCOUNTER)
    fallen, bequests = bequeath(state)
    referee.tell(
        *glance.roster(table), *bequests, *loot.listing(state), note("`/encounter log` tells the whole fight.")
    )
    if bereaved := sorted({user for each in fallen if (user := table.owner(each))}):
        referee.tell(Text("🕯️ {}, you can play on with a new character.", listed(map(mention, bereaved))))
        referee.report.notified |= set(bereaved)
        referee.report.rows.append([Button("New character", "new_character", "success")])


def close(referee: Referee) -> None:
    """Wind up a table whose channel is deleted: its characters get up, and its clock stops."""
    table = referee.table
    referee.apply(End())
    for sheet in [each for each in table.state.combatants if each.player]:
        seating.unseat(referee, sheet)
    table.clock, table.tracker, table.deleted_at = Clock(), None, referee.now


async def source_table(referee: Referee, source: int, game: AnyGame | None) -> Referee:
    there = await referee.at(referee.table.guild, source)
    if there is referee or not there.table.stored or there.table.guild != referee.table.guild:
        raise Refusal("`from` has to be another channel that has a table.")
    if not there.is_gm:
        raise NotAllowed("Only a GM of {} can bring its party over.", channel(source))
    if there.state.fighting:
        raise Refusal("The party is still fighting in {}. End that encounter first.", channel(source))
    if there.state.checks:
        raise Refusal("A check is waiting in {}. `/party` there has **Roll for the rest**.", channel(source))
    if game and game is not there.table.game:
        raise Refusal("The party in {} plays {}, so leave `system` out.", channel(source), there.table.game.TITLE)
    return there


async def bring_party(there: Referee, here: Referee) -> None:
    party = there.state.party()
    here.state.minutes = max(here.state.minutes, there.state.minutes)
    if living := [each for each in party if each.status != "dead"]:
        await seating.move(there, here, *living, with_gms=True)
        there.state.deserted = there.state.encounter is None
    else:
        here.whisper(Text("Nobody comes along: no living member of the party is in {}.", channel(there.table.id)))
    if dead := [each for each in party if each.status == "dead"]:
        here.tell(note("Left behind, being dead: {}.", some(dead)))
    if there.state.loot:
        carry_loot(there.state, here.state)
        there.record(Happened.SENT_AWAY)
        here.tell(note("The loot that nobody has taken comes along. `/loot` lists it."))


def copy_table(there: Referee, here: Referee) -> None:
    old, new = there.table, here.table
    new.gms |= old.gms
    new.settings = dict(old.settings)
    homebrew.take_over(here, old.packs)
    new.clock.away |= old.clock.away
    for_groups = [each for each in old.plans.orders if each.subject.kind != "combatant"]
    new.plans.orders = list(dict.fromkeys(new.plans.orders + for_groups))
    new.plans.autopilot += [each for each in old.plans.autopilot if each.kind != "combatant"]
