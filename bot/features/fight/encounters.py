"""Opening and ending an encounter, and its NPCs."""

import re
from copy import deepcopy
from dataclasses import replace

from bot.features.characters import seating, sheets
from bot.features.fight import hiding, loot, name_lists
from bot.features.library import homebrew
from bot.session.referee import Referee, require_room
from bot.session.step import Happened
from bot.store import steps, tables
from bot.table import Clock
from bot.table.games import game_of
from bot.table.settings import PACES, Pace
from bot.views import glance
from bot.views.encounter_cards import own_foes, template_for
from rules.auto.plans import Plans
from rules.campaign.dealings import carry_loot, leave_loot
from rules.data import to_json
from rules.engine.commands import Arrive, Depart, End, Start
from rules.engine.scene import MOST_COMBATANTS
from rules.errors import NotAllowed, OverLimit, Refusal
from rules.game import AnyGame, Template
from rules.names import fold, numbered_names, tidy
from rules.sheets.combatant import FOES, PARTY, Combatant, new_name, side_name, side_remarks
from rules.sheets.stats import entries, quoted
from rules.text import Text, bold, channel, counted, listed, some, typed
from rules.text.lines import note, title


async def start(
    referee: Referee, game: AnyGame | None, name: str | None, pace: Pace | None, source: int | None
) -> None:
    table = referee.table
    if table.gms:
        referee.require_gm()
    if table.state.encounter is not None:
        raise Refusal("An encounter is already open here. `/encounter end` closes it.")
    table.gms.add(referee.user)
    tables.accept_seat(referee.db, table, referee.user)
    there = await _source(referee, source, game) if source else None
    game = there.table.game if there else game or table.game
    if game is not table.game:
        pile = table.state.loot
        clear(referee, game)
        if pile:
            loot.translate(referee, pile)
    if there:
        _copy_table(there, referee)
    table.settings |= PACES[pace] if pace else {}
    table.clock = Clock(away=table.clock.away)
    table.plans.start_afresh({each.id for each in table.state.combatants})  # not at the end, which can be undone
    steps.drop_drafts(referee.db, table.id)
    referee.record(Happened.OPENED_ENCOUNTER)
    referee.apply(Start(name=tidy(name, "An encounter's name") if name else ""))
    if there:
        party = [each for each in there.state.combatants if each.player or each.side == PARTY]
        if living := [each for each in party if each.status != "dead"]:
            await seating.move(there, referee, *living, with_gms=True)
        if dead := [each for each in party if each.status == "dead"]:
            referee.tell(note("Left behind, being dead: {}.", some(dead)))
        if there.state.loot:
            carry_loot(there.state, table.state)
            there.record(Happened.SENT_AWAY)
            referee.tell(note("The loot that nobody has taken comes along. `/loot` lists it."))
    await offer_own_foes(referee)


async def offer_own_foes(referee: Referee) -> None:
    """Give the GM in private the foes that the encounter's card can't list."""
    foes = own_foes(referee.table, (await sheets.templates(referee, referee.table.game)).values())
    referee.whisper_after(*foes.lines, rows=foes.rows)


def clear(referee: Referee, game: AnyGame) -> None:
    """Empty the table for a new game. The characters get up, and keep their sheets."""
    table = referee.table
    everyone = [*table.state.combatants, *(each.sheet for each in table.state.hiding)]
    if npcs := [each for each in everyone if not each.player]:
        raise Refusal("{} would be lost. `/npc remove` them first, or use another channel.", listed(npcs[:10]))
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
    leave_loot(state, [each for each in state.leavers() if _is_beaten(each)])
    referee.apply(End())
    referee.record(Happened.ENDED_ENCOUNTER)
    referee.tell(
        *glance.roster(table),
        *loot.listing(state),
        note("`/encounter log` tells the whole fight."),
    )


def close(referee: Referee) -> None:
    """Wind up a table whose channel is deleted: its characters get up, and its clock stops."""
    table = referee.table
    referee.apply(End())
    for sheet in [each for each in table.state.combatants if each.player]:
        seating.unseat(referee, sheet)
    table.clock, table.tracker, table.deleted_at = Clock(), None, referee.now


async def add_typed(
    referee: Referee,
    name: str,
    stats: str | None,
    template: str | None,
    count: int,
    side: str | None,
    at: str | None,
    *,
    alias: str | None,
    hidden: bool,
) -> None:
    """Add NPCs as `/npc add` describes them. With neither stats nor template, their name may be a template's."""
    referee.require_gm()
    referee.hide_options()
    tables.accept_seat(referee.db, referee.table, referee.user)
    model = await sheets.find_template(referee, referee.table.game, template) if template else None
    takes_lists = not referee.table.game.HAS_RULES  # in the other games, a name has always been free to hold a comma
    if takes_lists and not alias and (len(name_lists.read(name)) > 1 or count == 1):
        await add_listed(referee, name, stats, model, count, side, at, hidden=hidden)
        return
    if not template and not stats:
        model = await _template_called(referee, name)
    add_npcs(referee, name, stats, model, count, side, at, alias=alias, hidden=hidden)
    if not model and not stats:
        referee.whisper_after(note("No template has that name, so the sheet is the default one. `/gm set` changes it."))
    elif not model and (namesake := await _template_called(referee, name)):
        hint = "To start from it, name it in `template` too."
        referee.whisper_after(
            note("The {} template is not used, since you gave `stats`. {}", bold(namesake.name), hint)
        )


async def add_listed(
    referee: Referee, names: str, stats: str | None = None, template: Template | None = None, count: int = 1,
    side: str | None = None, at: str | None = None, *, hidden: bool = False,
) -> None:  # fmt: skip
    """Add an NPC for each of a list of names, from the template of that name if nothing else describes it."""
    referee.hide_options()
    if not (listed_names := name_lists.read(names)):
        raise Refusal("Give some names, as in `Pim, Elf vs Troll, Goblin x3`.")
    for each in listed_names:
        own_stats = ", ".join(filter(None, [stats, each.stats]))
        model = template or (None if stats else await _template_called(referee, each.name))
        add_npcs(referee, each.name, own_stats, model, each.copies * count, each.side or side, at, hidden=hidden)


async def _template_called(referee: Referee, name: str) -> Template | None:
    known = await sheets.templates(referee, referee.table.game)
    return next((each for each in known.values() if fold(each.name) == fold(name)), None)


async def add_chosen(referee: Referee, chosen: str) -> None:
    """Add the monster that was chosen on the encounter's card."""
    referee.require_gm()
    monster = template_for(chosen, (await sheets.templates(referee, referee.table.game)).values(), "/npc add")
    add_npcs(referee, monster.name, None, monster)


def add_npcs(
    referee: Referee, name: str, stats: str | None, template: Template | None, count: int = 1,
    side: str | None = None, at: str | None = None, *, alias: str | None = None, hidden: bool = False,
) -> None:  # fmt: skip
    referee.require_gm()
    table = referee.table
    model, remarks = sheets.read_sheet(table.game, name, stats, template, table.rules)
    if side or not any(re.match(r"side\b", entry, re.IGNORECASE) for entry in entries(stats or "")):
        model.side = side_name(side or FOES)
        remarks += side_remarks(model.side)
    if model.side != PARTY:
        table.state.require_encounter()
    if count > MOST_COMBATANTS:
        raise OverLimit(f"A table holds {MOST_COMBATANTS} combatants at most.")
    require_room(len(to_json(model)) * count)  # before the copies are made
    if alias:
        game_of(model).STATS.write(model, f"alias {quoted(alias)}")
    taken = [each.name for each in ([each.sheet for each in table.state.hiding] if hidden else table.state.combatants)]
    npcs = [replace(deepcopy(model), name=each) for each in numbered_names(new_name(model.name), count, taken)]
    rolls = [line for npc in npcs for line in sheets.roll_numbers(npc, referee.cup)]
    referee.whisper_after(*(sheets.as_read(model, remarks) if stats else sheets.warnings(remarks)))
    referee.whisper_after(*rolls)
    if hidden:
        hiding.hide(referee, npcs, at)
        return
    joins = "joins" if count == 1 else "join"
    joined = (
        typed(model.side) if model.side in (PARTY, FOES) else Text("{} side", typed(model.side.removeprefix("the ")))
    )
    referee.tell(Text("{} {} {} the {}.", "🪑" if model.side == PARTY else "👹", listed(npcs), joins, joined))
    for npc in npcs:
        npc.id = table.new_id()
        referee.apply(Arrive(combatant=npc, at=at))


def remove_typed(referee: Referee, target: str, how: str | None) -> None:
    referee.require_gm()
    if hidden := hiding.named(referee, target):
        hiding.remove(referee, hidden)
    else:
        remove_npcs(referee, referee.find_all(target), how)


def remove_npcs(referee: Referee, named: list[Combatant], how: str | None) -> None:
    referee.require_gm()
    npcs = [each for each in named if not each.player]
    if not npcs:
        raise Refusal("{} is a player's character. `/leave` with `who` unseats them.", named[0])
    verb = f"{'has' if len(npcs) == 1 else 'have'} {how or 'left the table'}"
    referee.tell(Text("🚪 {} {}.", listed(npcs), verb))
    leave_loot(referee.state, [each for each in npcs if how == "surrendered" or (not how and _is_beaten(each))])
    referee.apply(Depart(who=tuple(each.id for each in npcs)))


def _is_beaten(npc: Combatant) -> bool:
    return npc.fate not in ("active", "fled")


async def _source(referee: Referee, source: int, game: AnyGame | None) -> Referee:
    there = await referee.at(referee.table.guild, source)
    if there is referee or not there.table.stored or there.table.guild != referee.table.guild:
        raise Refusal("`from` has to be another channel that has a table.")
    if not there.is_gm:
        raise NotAllowed("Only a GM of {} can bring its party over.", channel(source))
    if there.state.fighting:
        raise Refusal("The party is still fighting in {}. End that encounter first.", channel(source))
    if game and game is not there.table.game:
        raise Refusal("The party in {} plays {}, so leave `system` out.", channel(source), there.table.game.TITLE)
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
