"""Adding NPCs to a table, and removing them."""

import re
from copy import deepcopy
from dataclasses import replace
from typing import Any, Literal

from bot.features import readings
from bot.features.characters import sheets
from bot.features.fight import hiding
from bot.files.pasted import name_lists
from bot.files.pasted.name_lists import Known, Listed, singulars
from bot.render.controls import ROWS, Button, control_id, key
from bot.session.referee import Referee, require_room
from bot.store import tables
from bot.table.games import game_of
from bot.views.encounter_cards import template_for
from rules.campaign.dealings import leave_loot
from rules.campaign.fates import Withdraw
from rules.data import to_json
from rules.engine.commands import Arrive, Depart, SetInitiative
from rules.engine.scene import MOST_COMBATANTS
from rules.errors import OverLimit, Refusal
from rules.game import Template
from rules.names import fold, free_name, numbered_names
from rules.sheets.combatant import FOES, PARTY, Combatant, new_name, side_name, side_remarks
from rules.sheets.stats import entries, match_key, quoted
from rules.text import Text, bold, listed, note, some, typed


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
    await add_listed(referee, name, stats, model, count, side, at, alias=alias, hidden=hidden)


async def add_listed(
    referee: Referee, names: str, stats: str | None = None, template: Template | None = None, count: int = 1,
    side: str | None = None, at: str | None = None, *, alias: str | None = None, hidden: bool = False,
) -> None:  # fmt: skip
    """Add an NPC for each of a list of names, from the template of that name if nothing else describes it.

    Someone who is seated already is not added again, and only gets any initiative that the list gives.
    """
    referee.hide_options()
    game = referee.table.game
    templates = {fold(name): each for name, each in (await sheets.templates(referee, game)).items()}
    seated = [] if stats or template or alias or hidden or count > 1 else list(referee.state.combatants)
    known = Known(templates, {fold(each.name) for each in seated}, bool(match_key("initiative", game.STATS.keys)))
    if not (wanted := [Listed(names)] if alias else name_lists.read(names, known)):
        raise Refusal("Give some names, as in `Pim, Elf vs Troll, Goblin x3`.")
    if len(wanted) > 1 or wanted[0].initiative is not None:
        referee.whisper_after(Text("📋 Read as {}", name_lists.shown(wanted)))
    if not known.has_initiative and any(each.initiative is not None for each in wanted):
        referee.whisper_after(Text("⚠️ {} has its own order of turns, so initiatives are left out.", game.IN_A_SENTENCE))
    blank, kept = [], []
    for each in wanted:
        namesake = templates.get(known.template_for(each.name) or "")
        initiative = each.initiative if known.has_initiative else None
        if npcs := _seated_as(each, seated, is_alone=len(wanted) == 1):
            seated = [other for other in seated if other not in npcs]
            kept += npcs
            if initiative is not None:
                referee.apply(SetInitiative(targets=tuple(npc.id for npc in npcs), number=initiative))
        if (copies := each.copies * count - len(npcs)) > 0:
            model = template or (None if stats else namesake)
            name = model.name if model and copies > 1 and fold(model.name) in singulars(each.name) else each.name
            remark = each.remark and f"note Remark: {quoted(each.remark)}"
            own_stats = ", ".join(filter(None, [stats, each.stats, remark]))
            options: dict[str, Any] = {"side": each.side or side, "at": at, "alias": alias, "hidden": hidden}
            options["initiative"] = initiative
            new = add_npcs(referee, name, own_stats, model, copies, **options)
            if not model and namesake:
                await _offer_template(referee, new, namesake, name=name, stats=own_stats, **options)
            elif not model and not stats and not each.stats and game.HAS_RULES:
                blank.append(bold(each.name))
    if kept:
        referee.whisper_after(note("Already here, and not added again: {}.", some(kept)))
    if blank:
        default = "so the sheet is the default one. `/gm set` changes it."
        referee.whisper_after(note("No template has that name ({}), {}", some(blank), default))


def _seated_as(wanted: Listed, seated: list[Combatant], *, is_alone: bool) -> list[Combatant]:
    """Return those at the table whom an entry means: one of the party, or whoever is given a new initiative."""
    name, is_renumbered = fold(wanted.name), wanted.initiative is not None
    players = [each for each in seated if each.player and fold(each.name) == name] or [
        each for each in seated if each.player and fold(each.name).split()[0] == name
    ]
    if len(players) == wanted.copies == 1:
        return players
    if is_alone and (wanted.copies > 1 or wanted.stats or not is_renumbered):  # more of them arrive
        return []
    kind = [
        each
        for each in seated
        if re.fullmatch(rf"{re.escape(name)}( \d+)?", fold(each.name))
        and (is_renumbered or (each.side == PARTY and wanted.side != FOES))
    ]
    is_group = wanted.copies == 1 and all(fold(each.name) != name for each in kind)
    return kind if is_group else kind[: wanted.copies]


async def _offer_template(referee: Referee, npcs: list[Combatant], template: Template, **options: object) -> None:
    referee.whisper_after(note("The {} template is not used, since you gave `stats`.", bold(template.name)))
    if len(referee.report.whisper_rows) < ROWS - 1:
        draft = {"template": template.name, "options": options, "added": list(map(_as_added, npcs))}
        id_ = control_id("from_template", await readings.keep(referee, draft))
        referee.whisper_after(rows=[[Button(f"Start from {template.name}", id_)]])


async def start_from_template(referee: Referee, draft: str) -> None:
    """Add NPCs again, with their stats written over the template of their name and not over a blank sheet."""
    referee.require_gm()
    kept, state = await readings.take(referee, draft), referee.state
    options = kept["options"]
    among = [each.sheet for each in state.hiding] if options["hidden"] else state.combatants
    npcs = [each for each in among if _as_added(each) in kept["added"]]
    if len(npcs) != len(kept["added"]):
        raise Refusal("They have changed since. `/npc remove` them, and add them with `template` as well as `stats`.")
    template = await sheets.find_template(referee, referee.table.game, kept["template"])
    if options["hidden"]:
        hiding.remove(referee, npcs)
    else:
        remove_npcs(referee, npcs, None)
    add_npcs(referee, template=template, count=len(npcs), **options)


def _as_added(npc: Combatant) -> str:
    return key(f"{npc.id} {npc.name} {sheets.form_text(npc)}")


async def add_chosen(referee: Referee, chosen: str) -> None:
    """Add the monster that was chosen on the encounter's card."""
    referee.require_gm()
    monster = template_for(chosen, (await sheets.templates(referee, referee.table.game)).values(), "/npc add")
    add_npcs(referee, monster.name, None, monster)


def add_npcs(
    referee: Referee, name: str, stats: str | None, template: Template | None, count: int = 1,
    side: str | None = None, at: str | None = None, *, alias: str | None = None, hidden: bool = False,
    initiative: float | None = None,
) -> list[Combatant]:  # fmt: skip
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
        for npc in npcs if initiative is not None else ():  # the fight has no place for them yet
            game_of(npc).STATS.write(npc, f"initiative {initiative:g}")
        hiding.hide(referee, npcs, at)
        return npcs
    joins = "joins" if count == 1 else "join"
    joined = (
        typed(model.side) if model.side in (PARTY, FOES) else Text("{} side", typed(model.side.removeprefix("the ")))
    )
    referee.tell(Text("{} {} {} the {}.", "🪑" if model.side == PARTY else "👹", listed(npcs), joins, joined))
    for npc in npcs:
        npc.id = table.new_id()
        if initiative is not None:  # first, or they would roll for it as they arrive
            referee.apply(SetInitiative(targets=(npc.id,), number=initiative))
        referee.apply(Arrive(combatant=npc, at=at))
    return npcs


def remove_typed(referee: Referee, target: str, how: Literal["fled", "surrendered"] | None) -> None:
    referee.require_gm()
    if hidden := hiding.named(referee, target):
        hiding.remove(referee, hidden)
    else:
        remove_npcs(referee, referee.find_all(target), how)


def remove_npcs(referee: Referee, named: list[Combatant], how: Literal["fled", "surrendered"] | None) -> None:
    referee.require_gm()
    npcs = [each for each in named if not each.player]
    if not npcs:
        raise Refusal("{} is a player's character. `/leave` with `who` unseats them.", named[0])
    verb = f"{'has' if len(npcs) == 1 else 'have'} {how or 'left the table'}"
    referee.tell(Text("🚪 {} {}.", listed(npcs), verb))
    leave_loot(referee.state, [each for each in npcs if how == "surrendered" or (not how and is_beaten(each))])
    ids = tuple(each.id for each in npcs)
    referee.apply(Withdraw(who=ids, how=how) if how else Depart(who=ids))


def bring_back(referee: Referee, text: str, side: str | None) -> None:
    """Return to the table NPCs who fled or surrendered, or to the fight someone who ran from it."""
    referee.require_gm()
    state = referee.state
    if not (away := state.away()):
        raise Refusal("Nobody has fled or surrendered since the last encounter started.")
    stand_ins = [replace(each, id=place) for place, each in enumerate(away)]
    for who in [away[each.id] for each in replace(state, combatants=stand_ins).find_all(text)]:
        if who.fled:
            who.fled = False
        else:
            state.withdrawn = [each for each in state.withdrawn if each.sheet is not who]
            who.id, who.name = referee.table.new_id(), free_name(who.name, [each.name for each in state.combatants])
            who.side = side_name(side) if side else who.side
            referee.apply(Arrive(combatant=who))
        referee.tell(
            Text("↩️ {} is back{}.", who, Text(", on the side {}", bold(who.side)) if side and not who.player else "")
        )


def is_beaten(npc: Combatant) -> bool:
    return npc.fate not in ("active", "fled")
