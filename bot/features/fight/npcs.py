"""Adding NPCs to a table, and removing them."""

import re
from copy import deepcopy
from dataclasses import replace

from bot.features.characters import sheets
from bot.features.fight import hiding, name_lists
from bot.session.referee import Referee, require_room
from bot.store import tables
from bot.table.games import game_of
from bot.views.encounter_cards import template_for
from rules.campaign.dealings import leave_loot
from rules.data import to_json
from rules.engine.commands import Arrive, Depart
from rules.engine.scene import MOST_COMBATANTS
from rules.errors import OverLimit, Refusal
from rules.game import Template
from rules.names import fold, numbered_names
from rules.sheets.combatant import FOES, PARTY, Combatant, new_name, side_name, side_remarks
from rules.sheets.stats import entries, quoted
from rules.text import Text, bold, listed, note, typed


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
    leave_loot(referee.state, [each for each in npcs if how == "surrendered" or (not how and is_beaten(each))])
    referee.apply(Depart(who=tuple(each.id for each in npcs)))


def is_beaten(npc: Combatant) -> bool:
    return npc.fate not in ("active", "fled")
