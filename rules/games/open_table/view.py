"""The table as it stands: the turn card, the status and the export."""

from collections import Counter
from typing import Any

from rules.engine.choices import TurnCard
from rules.games.open_table.house_rules import HouseRules
from rules.games.open_table.sheet import Sheet
from rules.games.open_table.state import State
from rules.games.open_table.turns import END_ROUND
from rules.text import Line, Text, Worded, joined, note, some, story, typed

_MOST_NAMED = 12


def turn_card(state: State, rules: HouseRules) -> TurnCard:
    when, to_come = f"Round {state.round}", _to_come(state, rules)
    if sharing := [typed(who.name) for who in state.sharing_turn()]:
        how = story("In any order. Each ends their own turn." if sharing[1:] else "")
        return TurnCard(when, Text("{} to act", some(sharing)), [how, *to_come])
    if up := state.up():
        return TurnCard(when, Text("{}'s turn", typed(up[0].name)), to_come)
    return TurnCard(when, "nobody is up", [story("Any player may move play on."), *to_come])


def view(state: State, rules: HouseRules) -> list[Line]:
    def describe(who: Sheet) -> tuple[list[str | Worded], list[str | Worded]]:
        initiative = state.initiatives.get(who.id) if rules.order == "rolled" else None
        return [*who.glance(), "" if initiative is None else f"initiative {initiative}"], []

    return state.roster(describe)


def exported(state: State, rules: HouseRules, who: Sheet) -> dict[str, Any]:
    return {
        "hp": who.hp if who.max_hp else None,
        "max_hp": who.max_hp or None,
        "chits": state.waiting.count(who.id) if state.fighting and rules.order == "chits" else who.chits,
        "initiative": state.initiatives.get(who.id),
        "scores": who.scores,
        "weapons": [weapon.name for weapon in who.weapons],
    }


def _to_come(state: State, rules: HouseRules) -> list[Line]:
    """List who is yet to act this round. [R] That is no secret, a foe's chits included."""
    if rules.order == "chits":
        bag = [
            Text("{} ×{}", typed(name), count)
            for name, count in Counter(who.name for who in state.standing(state.waiting)).items()
        ]
        return [note("🎟️ In the bag: {}", some([END_ROUND, *bag], _MOST_NAMED))]
    if rules.order == "rolled" and (coming := state.by_initiative(list(dict.fromkeys(state.waiting)))):
        names = [Text("{} {}", typed(who.name), state.initiatives.get(who.id, 0)) for who in coming[:_MOST_NAMED]]
        return [note("Next: {}", joined(names, " → "))]
    return []
