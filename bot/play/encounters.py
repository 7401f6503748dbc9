"""Opening and ending an encounter, and its NPCs."""

import re

from bot.play import homebrew, seating, sheets
from bot.play.referee import Referee, require_room
from bot.play.step import Happened
from bot.replies import glance
from bot.replies.encounter_cards import template_for
from bot.store import steps, tables
from bot.table import Clock
from bot.table.settings import PACES, Pace
from rules.commands import Arrive, Depart, End, Start
from rules.errors import Refusal
from rules.lines import dotted, note, title
from rules.marks import counted, listed, typed
from rules.names import fold, tidy
from rules.plans import Plans
from rules.scene import FOES, PARTY, Combatant, new_name, side_name, side_remarks
from rules.stats import entries
from rules.system import AnySystem, Template


async def start(
    referee: Referee, system: AnySystem | None, name: str | None, pace: Pace | None, source: int | None
) -> None:
    table = referee.table
    if table.gms:
        referee.require_gm()
    if table.state.encounter is not None:
        raise Refusal("An encounter is already open here. `/encounter end` closes it.")
    table.gms.add(referee.user)
    await tables.accept_seat(referee.db, table, referee.user)
    there = await _source(referee, source, system) if source else None
    system = there.table.system if there else system or table.system
    if system is not table.system:
        await clear(referee, system)
    if there:
        _copy_table(there, referee)
    table.settings |= PACES[pace] if pace else {}
    table.clock = Clock(away=table.clock.away)
    table.plans.start_afresh({each.id for each in table.state.combatants})  # not at the end, which can be undone
    await steps.drop_drafts(referee.db, table.id)
    referee.record(Happened.OPENED_ENCOUNTER)
    referee.apply(Start(name=tidy(name, "An encounter's name") if name else ""))
    if there:
        for sheet in [each for each in there.state.combatants if each.player or each.side == PARTY]:
            await seating.move(there, referee, sheet)


async def clear(referee: Referee, system: AnySystem) -> None:
    """Empty the table for a new game. The characters get up, and keep their sheets."""
    table = referee.table
    if npcs := [str(each) for each in table.state.combatants if not each.player]:
        raise Refusal(f"{listed(npcs[:10])} would be lost. `/npc remove` them first, or use another channel.")
    for sheet in list(table.state.combatants):
        await seating.leave(referee, sheet)
    table.system, table.state, table.plans = system, system.State(), Plans()


def end(referee: Referee) -> None:
    referee.require_gm()
    table, state = referee.table, referee.state
    state.require_encounter()
    length = f" after {counted(state.round, 'round')}" if state.round else ""
    referee.tell(title(f"🏁 The encounter ends{length}"))
    for fate in dict.fromkeys(["dead", "down", *(each.fate for each in state.leavers())]):
        if foes := [str(each) for each in state.leavers() if each.fate == fate]:
            referee.tell(f"{'Still standing' if fate == 'active' else fate.capitalize()}: {listed(foes)}.")
    referee.apply(End())
    referee.record(Happened.ENDED_ENCOUNTER)
    referee.tell(*glance.with_bars(table, table.game.view()), note("`/encounter log` tells the whole fight."))


async def close(referee: Referee) -> None:
    """Wind up a table whose channel is deleted: its characters get up, and its clock stops."""
    table = referee.table
    referee.apply(End())
    for sheet in [each for each in table.state.combatants if each.player]:
        await seating.unseat(referee, sheet)
    table.clock, table.tracker, table.deleted_at = Clock(), None, referee.now


async def add_typed(
    referee: Referee, name: str, stats: str | None, template: str | None, count: int, side: str | None, at: str | None
) -> None:
    """Add NPCs as `/npc add` describes them. With neither stats nor template, their name may be a template's."""
    referee.require_gm()
    referee.hide_options()
    await tables.accept_seat(referee.db, referee.table, referee.user)
    model = await sheets.find_template(referee, referee.table.system, template) if template else None
    if not template and not stats:
        known = await sheets.templates(referee, referee.table.system)
        model = next((each for each in known.values() if fold(each.name) == fold(name)), None)
    add_npcs(referee, name, stats, model, count, side, at)
    if not model and not stats:
        referee.tell(note("No template has that name, so the sheet is the default one. `/gm set` changes it."))


async def add_chosen(referee: Referee, chosen: str) -> None:
    """Add the monster that was chosen on the encounter's card."""
    referee.require_gm()
    monster = template_for(chosen, (await sheets.templates(referee, referee.table.system)).values(), "/npc add")
    add_npcs(referee, monster.name, None, monster)


def add_npcs(
    referee: Referee, name: str, stats: str | None, template: Template | None, count: int = 1,
    side: str | None = None, at: str | None = None,
) -> None:  # fmt: skip
    referee.require_gm()
    table = referee.table
    model, remarks = sheets.read_sheet(table.system, name, stats, template, table.rules)
    if side or not any(re.match(r"side\b", entry, re.IGNORECASE) for entry in entries(stats or "")):
        model.side = side_name(side or FOES)
        remarks += side_remarks(model.side)
    if model.side != PARTY:
        table.state.require_encounter()
    require_room(len(model.model_dump_json()) * count)  # before the copies are made
    npcs = []
    for each in _names(referee, model.name, count):
        npc = model.model_copy(update={"id": table.new_id(), "name": each}, deep=True)
        sheets.roll_numbers(npc, referee.cup)
        npcs.append(npc)
    referee.add_afterword(*(sheets.as_read(model, remarks) if stats else sheets.warnings(remarks)))
    if model.unrolled:
        referee.add_afterword(*(dotted(f"🎲 {npc}", *npc.glance()) for npc in npcs))
    joins = "joins" if count == 1 else "join"
    joined = typed(model.side) if model.side in (PARTY, FOES) else f"{typed(model.side)} side"
    referee.tell(f"👹 {listed(map(str, npcs))} {joins} the {joined}.")
    for npc in npcs:
        referee.apply(Arrive(combatant=npc, at=at))


def remove_npcs(referee: Referee, named: list[Combatant], how: str | None) -> None:
    referee.require_gm()
    npcs = [each for each in named if not each.player]
    if not npcs:
        raise Refusal(f"{named[0]} is a player's character. `/leave` with `who` unseats them.")
    verb = f"{'has' if len(npcs) == 1 else 'have'} {how or 'left the table'}"
    referee.tell(f"🚪 {listed(map(str, npcs))} {verb}.")
    referee.apply(Depart(who=tuple(each.id for each in npcs)))


def _names(referee: Referee, name: str, count: int) -> list[str]:
    """Name new NPCs. One alone keeps the plain name, and otherwise numbering goes on from the highest here."""
    pattern = re.compile(re.escape(fold(name)) + r"(?: (\d{1,9}))?")
    found = [pattern.fullmatch(fold(each.name)) for each in referee.state.combatants]
    highest = max((int(match[1] or 1) for match in found if match), default=0)
    if count == 1 and not highest:
        return [new_name(name)]
    return [tidy(f"{name} {highest + number}") for number in range(1, count + 1)]


async def _source(referee: Referee, channel: int, system: AnySystem | None) -> Referee:
    there = await referee.visit(referee.table.guild, channel)
    if there is referee or not there.table.stored or there.table.guild != referee.table.guild:
        raise Refusal("`from` has to be another channel that has a table.")
    if not there.is_gm:
        raise Refusal(f"Only a GM of <#{channel}> can bring its party over.")
    if there.state.fighting:
        raise Refusal(f"The party is still fighting in <#{channel}>. End that encounter first.")
    if system and system is not there.table.system:
        raise Refusal(f"The party in <#{channel}> plays {there.table.system.TITLE}, so leave `system` out.")
    return there


def _copy_table(there: Referee, here: Referee) -> None:
    old, new = there.table, here.table
    new.gms |= old.gms
    new.settings = dict(old.settings)
    homebrew.take_over(here, old.packs)
    new.clock.away |= old.clock.away
    for_groups = [each for each in old.plans.orders if each.subject.kind != "combatant"]
    new.plans.orders = list(dict.fromkeys(new.plans.orders + for_groups))
    new.plans.autopilot += [each for each in old.plans.autopilot if each.kind != "combatant"]
