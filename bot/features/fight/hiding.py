"""Foes that wait in hiding, and revealing them. Until then they are in no list that a player's command reads."""

import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

from bot.features.characters import sheets
from bot.session.context import Context
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.table.games import game_of
from bot.views.hidden_foes import as_the_gm_knows, in_hiding
from rules.campaign.commands import Interrupt
from rules.engine.commands import Arrive
from rules.engine.scene import MOST_COMBATANTS, Hiding, Scene
from rules.errors import OverLimit, Refusal, UnknownName
from rules.names import LONGEST_NAME, fold, free_name, numbered_names
from rules.sheets.combatant import Combatant
from rules.text import Line, Text, bold, note, some, story, typed

_HIDDEN = "hidden "


def hide(referee: Referee, npcs: list[Combatant], at: str | None) -> None:
    state = referee.state
    state.require_encounter()
    if len(state.hiding) + len(npcs) > MOST_COMBATANTS:
        raise OverLimit(f"{MOST_COMBATANTS} foes at most can be in hiding.")
    trial = replace(deepcopy(npcs[0]), id=0, name="A hidden foe")
    referee.table.copy().rehearse(Arrive(combatant=trial, at=at))  # so that a bad place is refused now
    state.hiding += [Hiding(sheet=npc, at=at) for npc in npcs]
    referee.record(Happened.ADDED_TO_SHEETS)
    referee.tell_gm(Text("🙈 In hiding: {}.", some([as_the_gm_knows(npc) for npc in npcs])))
    referee.whisper(note("The players are told nothing until `/gm reveal`."))


def named(context: Context, text: str) -> list[Combatant]:
    """Return the hidden foes that a GM means, or none if they mean those in plain sight."""
    if not context.is_gm or not context.state.hiding:
        return []
    everyone = [*context.state.combatants, *(each.sheet for each in context.state.hiding)]
    parts = [text] if any(each.is_called(text) for each in everyone) else list(filter(str.strip, text.split(",")))
    found = [_meant_by(context, part.strip()) for part in dict.fromkeys(parts[:MOST_COMBATANTS])]
    if any(found) and not all(found):
        raise Refusal("That names both hidden foes and others. The table is told of the others, so do them apart.")
    return list({id(foe): foe for foes in found for foe in foes}.values())


def names(context: Context) -> list[str]:
    """Return the names by which a GM reaches the hidden foes, even where someone in plain sight has the same."""
    return [f"{_HIDDEN}{each.sheet.real_name or each.sheet.name}" for each in context.state.hiding if context.is_gm]


def reveal(referee: Referee, text: str, *, turn: bool) -> None:
    """Bring hidden foes in, or else drop the aliases of those who are here."""
    referee.require_gm()
    referee.hide_options()
    if foes := _find(referee, text) or named(referee, text):
        _bring_in(referee, foes)
    elif foes := [each for each in referee.find_all(text) if each.real_name]:
        for foe in foes:
            alias = Text(foe)
            foe.name, foe.real_name = _unmasked_name(referee.state, foe), None
            referee.tell(Text("🎭 {} is revealed to be {}.", alias, foe))
    else:
        raise Refusal("Nobody of that name is in hiding, or has an alias.")
    if turn:
        _let_strike(referee, foes)


def edit(referee: Referee, foes: list[Combatant], stats: str) -> None:
    dice, rules = referee.cup.held_by(None), referee.table.rules
    rolls: list[Line] = []
    remarks = [
        remark
        for foe in foes
        for remark in game_of(foe).STATS.write(foe, stats, dice=dice, tell=rolls.append, rules=rules)
    ]
    referee.record(Happened.ADDED_TO_SHEETS)
    referee.tell_gm(Text("📝 The GM edits {}, in hiding: {}", some(foes), typed(stats[:300])))
    referee.whisper(*rolls, *sheets.as_read(foes[-1], remarks))


def remove(referee: Referee, foes: list[Combatant]) -> None:
    _take_out(referee, foes)
    referee.tell_gm(Text("🚪 Removed from hiding: {}.", some(foes)))


def require_none(context: Context) -> None:
    if context.state.hiding:
        raise Refusal(
            "{} `/gm reveal` brings them in, and `/encounter end` ends it all the same.", in_hiding(context.state)
        )


def require_known_template(context: Context, template: str) -> None:
    """Refuse to name a template in public if that would give a hidden or aliased foe away."""
    state = context.state
    of_it = [each for each in (*state.combatants, *(each.sheet for each in state.hiding)) if each.template == template]
    if of_it and not any(each in state.combatants and not each.real_name for each in of_it):
        raise Refusal(
            "The table would be told of {}. Name the side instead, which covers later arrivals.", bold(template)
        )


def _meant_by(context: Context, name: str) -> list[Combatant]:
    """Take a whole name before the start of one, and someone in plain sight before someone in hiding."""
    if any(each.is_called(name) for each in context.state.combatants):
        return []
    if fold(name).startswith(_HIDDEN) and (foes := _find(context, name[len(_HIDDEN) :])):
        return foes
    if foes := [each.sheet for each in context.state.hiding if each.sheet.is_called(name)]:
        return foes
    with suppress(Refusal):
        context.find_all(name)
        return []
    return _find(context, name)


def _find(context: Context, text: str) -> list[Combatant]:
    """Read a name, a pattern or a side as if only the hidden foes were here, under their real names or aliases."""
    foes = [each.sheet for each in context.state.hiding]
    for names in ([each.real_name or each.name for each in foes], [each.name for each in foes]):
        stand_ins = [replace(each, id=place, name=names[place]) for place, each in enumerate(foes)]
        scene = replace(context.state, combatants=stand_ins)
        for wanted in (text, f"{text} *"):
            with suppress(Refusal):
                return [foes[each.id] for each in scene.find_all(wanted)]
    return []


def _bring_in(referee: Referee, foes: list[Combatant]) -> None:
    places = {id(each.sheet): each.at for each in referee.state.hiding}
    _take_out(referee, foes)
    start = len(referee.report.lines)
    for foe in foes:
        foe.id = referee.table.new_id()
        taken = [each.name for each in referee.state.combatants]
        if fold(foe.name) in map(fold, taken):
            [foe.name] = numbered_names(re.sub(r" \d+$", "", foe.name), 1, taken)
        try:
            referee.apply(Arrive(combatant=foe, at=places[id(foe)]))
        except UnknownName as gone:
            raise Refusal("{} was to come in at a place that is gone. {}", foe, gone) from None
    appear = "appears" if len(foes) == 1 else "appear"
    referee.report.lines.insert(start, story("❗ {} {}!", some(foes), appear))


def _unmasked_name(state: Scene[Combatant], foe: Combatant) -> str:
    """Return a foe's real name. One of several who share it keeps the number that its alias had."""
    name, others = foe.real_name or foe.name, [each for each in state.combatants if each is not foe]
    has_namesakes = any(re.sub(r" \d+$", "", each.real_name or each.name) == name for each in others)
    if has_namesakes and (number := re.search(r" \d+$", foe.name)):
        name += number[0]
    return free_name(name[:LONGEST_NAME], [each.name for each in others])


def _let_strike(referee: Referee, foes: list[Combatant]) -> None:
    referee.state.require_fight("/next")
    for foe in reversed(foes):  # each interrupts the next, so the first named acts first
        referee.apply(Interrupt(target=foe.id))


def _take_out(referee: Referee, foes: list[Combatant]) -> None:
    gone = set(map(id, foes))
    referee.state.hiding = [each for each in referee.state.hiding if id(each.sheet) not in gone]
