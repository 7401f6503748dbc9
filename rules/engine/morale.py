"""[R] Morale, in every game: foes roll 2d6 when the first of their side falls, and again when half are out."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from rules.engine.choices import Offer
from rules.engine.commands import Correction
from rules.engine.play import Playing
from rules.engine.scene import Scene
from rules.sheets.combatant import Combatant
from rules.text import Text, some
from rules.text.lines import roll_line, story

_NEVER = -1


class WithMorale(BaseModel):
    morale: bool = Field(True, description="NPCs with `morale` may flee or surrender as their side falls")

    def autopilot_pages(self) -> dict[str, str]:
        """Return the topics of `/help` that every game with an autopilot has."""
        return {
            "tactics": "A sheet's `tactics` say how autopilot plays it.\n"
            "**simple** hits the weakest foe, and is an NPC's default.\n"
            "**wild** goes for whoever last hurt it, else anyone, and never heals.\n"
            "**smart** plays as a good player would, on what its side has seen. It is a character's default.",
            "morale": "NPCs with `morale N` roll 2d6, once for each kind, when the first of their side falls and again "
            "when half are out [R]. Over N they flee or surrender: by themselves on autopilot, and otherwise when the "
            "GM presses a button." + ("" if self.morale else "\nThis table has turned the house rule `morale` off."),
        }


class Rout(Correction):
    """Settle what those do whose morale has broken."""

    who: tuple[int, ...]
    how: Literal["fled", "surrendered", "fight on"]


def check(play: Playing[Any, Any, Any]) -> None:
    """Make any rolls that are due. If the first to fall is also half of the side, one roll does for both."""
    state: Scene[Combatant] = play.state
    for side in dict.fromkeys([each.side for each in state.combatants if each.morale and not each.player]):
        if (due_at := state.next_morale.get(side)) == _NEVER:
            continue
        members = [each.active for each in state.combatants if each.side == side]
        standing, half = sum(members), len(members) // 2 if due_at is None else due_at
        if standing > (len(members) - 1 if due_at is None else due_at) or not state.fighting or state.decided:
            continue
        if isinstance(play.rules, WithMorale) and play.rules.morale:
            state.next_morale[side] = half if standing > half else _NEVER
            for kind in _kinds(state, side):
                _roll(play, kind, "The first of their side is out" if standing > half else "Half of their side are out")


def wavering(state: Scene[Combatant]) -> list[Combatant]:
    """Return those whose morale has broken, and who are still in the fight."""
    if not state.routed or state.decided:
        return []
    return [each for each in state.combatants if each.id in state.routed and each.active]


def way_out(foes: Sequence[Combatant]) -> Rout:
    """Return what autopilot does: those who can run do, and then the rest give up."""
    running = tuple(each.id for each in foes if each.can_flee)
    return Rout(who=running, how="fled") if running else Rout(who=tuple(each.id for each in foes), how="surrendered")


def offers(state: Scene[Combatant]) -> list[Offer]:
    """Return the GM's buttons."""
    if not (who := tuple(each.id for each in wavering(state))):
        return []
    return [
        Offer("They flee (GM)", Rout(who=who, how="fled")),
        Offer("They surrender (GM)", Rout(who=who, how="surrendered")),
        Offer("They fight on (GM)", Rout(who=who, how="fight on")),
    ]


def _kinds(state: Scene[Combatant], side: str) -> list[list[Combatant]]:
    """Group those who have to roll, by name alone: a roll of its own would give away a foe under an alias."""
    kinds: dict[str, list[Combatant]] = {}
    for each in state.combatants:
        if each.side == side and each.active and not each.player and each.id not in state.routed:
            kinds.setdefault(each.kind, []).append(each)
    return [kind for kind in kinds.values() if any(each.morale for each in kind)]


def _roll(play: Playing[Any, Any, Any], kind: list[Combatant], why: str) -> None:
    faces = play.cup.throw(None, 6), play.cup.throw(None, 6)
    broken = [each for each in kind if each.morale and sum(faces) > each.morale]
    against = " and ".join(map(str, sorted({each.morale for each in kind if each.morale})))
    working = kind[0].gm_only(f" = 2d6 ({faces[0]}, {faces[1]}), against {against}")
    play.say(roll_line(Text("🎲 Morale **{}**{}", sum(faces), working)))
    icon, outcome = ("🏳️", "breaks") if broken else ("🚩", "holds")
    play.say(story("{} {}, and morale **{}** for {}.", icon, why, outcome, some(broken or kind)))
    play.state.routed += [each.id for each in broken]
