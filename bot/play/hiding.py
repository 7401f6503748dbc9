"""Foes that wait in hiding, and revealing them. Until then they are in no list that a player's command reads."""

import re
from contextlib import suppress

from bot.play import sheets
from bot.play.referee import Referee
from bot.play.step import Happened
from bot.play.visit import Visit
from rules.campaign.commands import Interrupt
from rules.commands import Arrive
from rules.errors import Refusal
from rules.lines import note, story
from rules.marks import bold, some, typed
from rules.names import UnknownName, fold, free_name, numbered_names
from rules.scene import MOST_COMBATANTS, Combatant, Hiding


def hide(referee: Referee, npcs: list[Combatant], at: str | None) -> None:
    state = referee.state
    state.require_encounter()
    if len(state.hiding) + len(npcs) > MOST_COMBATANTS:
        raise Refusal(f"{MOST_COMBATANTS} foes at most can be in hiding.")
    trial = npcs[0].model_copy(update={"id": 0, "name": "A hidden foe"}, deep=True)
    referee.table.game.copy().rehearse(Arrive(combatant=trial, at=at))  # so that a bad place is refused now
    state.hiding += [Hiding(sheet=npc, at=at) for npc in npcs]
    referee.record(Happened.ADDED_TO_SHEETS)
    referee.tell_gm(f"🙈 In hiding: {some([_as_the_gm_knows(npc) for npc in npcs])}.")
    referee.whisper(note("The players are told nothing until `/gm reveal`."))


def named(visit: Visit, text: str) -> list[Combatant]:
    """Return the hidden foes that a GM means. A name that fits someone in plain sight means them instead."""
    with suppress(Refusal):
        visit.find_all(text)
        return []
    return _find(visit, text) if visit.is_gm else []


def reveal(referee: Referee, text: str, *, turn: bool) -> None:
    """Bring hidden foes in, or else drop the aliases of those who are here."""
    referee.require_gm()
    referee.hide_options()
    if foes := _find(referee, text):
        _bring_in(referee, foes)
    elif foes := [each for each in referee.find_all(text) if each.real_name]:
        for foe in foes:
            alias, real_name, foe.real_name = str(foe), foe.real_name or "", None
            foe.name = free_name(real_name, [each.name for each in referee.state.combatants if each is not foe])
            referee.tell(f"🎭 {alias} is revealed to be {foe}.")
    else:
        raise Refusal("Nobody of that name is in hiding, or has an alias.")
    if turn:
        _let_strike(referee, foes)


def edit(referee: Referee, foes: list[Combatant], stats: str) -> None:
    for foe in foes:
        remarks = foe.write(stats, dice=referee.cup.held_by(None), rules=referee.table.rules)
    referee.record(Happened.ADDED_TO_SHEETS)
    referee.tell_gm(f"📝 Written onto {some([str(foe) for foe in foes])}, in hiding: {typed(stats[:300])}")
    referee.whisper(*sheets.as_read(foes[-1], remarks))


def remove(referee: Referee, foes: list[Combatant]) -> None:
    _take_out(referee, foes)
    referee.tell_gm(f"🚪 Removed from hiding: {some([str(foe) for foe in foes])}.")


def reminder(visit: Visit) -> list[str]:
    """Return what a GM has to be told of those in hiding."""
    if not visit.is_gm:
        return []
    state = visit.state
    lines = [f"🎭 {each} is really {bold(each.real_name)}." for each in state.combatants if each.real_name][:10]
    if state.hiding:
        undecided = " So the fight is not decided, though the players are shown that it is." if state.decided else ""
        lines.append(f"🙈 In hiding: {some([_as_the_gm_knows(each.sheet) for each in state.hiding])}.{undecided}")
    return lines


def require_none(visit: Visit) -> None:
    if visit.state.hiding:
        raise Refusal(f"{reminder(visit)[-1]} `/gm reveal` brings them in, and `/encounter end` ends it all the same.")


def _find(visit: Visit, text: str) -> list[Combatant]:
    """Read a name, a pattern or a side as if only the hidden foes were here, under their real names or aliases."""
    foes = [each.sheet for each in visit.state.hiding]
    for names in ([each.real_name or each.name for each in foes], [each.name for each in foes]):
        stand_ins = [each.model_copy(update={"id": place, "name": names[place]}) for place, each in enumerate(foes)]
        scene = visit.state.model_copy(update={"combatants": stand_ins})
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
            raise Refusal(f"{foe} was to come in at a place that is gone. {gone}") from None
    appear = "appears" if len(foes) == 1 else "appear"
    referee.report.lines.insert(start, story(f"❗ {some([str(foe) for foe in foes])} {appear}!"))


def _let_strike(referee: Referee, foes: list[Combatant]) -> None:
    referee.record(Happened.MOVED_ON)
    referee.state.require_fight("/next")
    referee.tell(f"⚡ {some([str(foe) for foe in foes])} can act at once.")
    for foe in reversed(foes):  # each interrupts the next, so the first named acts first
        referee.apply(Interrupt(target=foe.id))


def _take_out(referee: Referee, foes: list[Combatant]) -> None:
    gone = set(map(id, foes))
    referee.state.hiding = [each for each in referee.state.hiding if id(each.sheet) not in gone]


def _as_the_gm_knows(foe: Combatant) -> str:
    return f"{bold(foe.real_name)} (as {typed(foe.name)})" if foe.real_name else str(foe)
