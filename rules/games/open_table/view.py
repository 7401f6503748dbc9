"""The table as it stands: the turn card, the status and the export."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.engine.choices import TurnCard
from rules.games.open_table.house_rules import HouseRules
from rules.games.open_table.sheet import Sheet
from rules.games.open_table.state import State
from rules.games.open_table.turns import END_ROUND
from rules.sheets.combatant import Span
from rules.text import Line, Text, Worded, joined, note, some, story, typed

_MOST_NAMED = 12


def turn_card(state: State, rules: HouseRules) -> TurnCard:
    when, to_come = f"Round {state.round}", [*_to_come(state, rules), *_ending_with_others(state)]
    if sharing := [typed(who.name) for who in state.sharing_turn()]:
        how = story("In any order. Each ends their own turn." if sharing[1:] else "")
        return TurnCard(when, Text("{} to act", some(sharing)), [how, *to_come])
    if up := state.up():
        down = [] if up[0].active else [story("They are down. Roll whatever your game asks, and end the turn.")]
        return TurnCard(when, Text("{}'s turn", typed(up[0].name)), [*down, *to_come])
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
        "temp_hp": who.temp_hp,
        "chits": state.waiting.count(who.id) if state.fighting and rules.order == "chits" else who.chits,
        "initiative": state.initiatives.get(who.id),
        "scores": who.scores,
        "weapons": [weapon.name for weapon in who.weapons],
    }


def suggestions(state: State, rules: HouseRules, who: Sheet | None) -> dict[str, Sequence[str]]:
    """A foe's scores and traits are secret, so only the party's are offered."""
    known = [each for each in state.combatants if not each.is_secret]
    return {
        "condition": [name for each in state.combatants for name in each.conditions],
        "ability": [name for each in known for name in each.scores],
        "damage type": [name for each in known for name in each.traits],
        "weapon": [weapon.name for weapon in who.weapons] if who else [],
    }


def _ending_with_others(state: State) -> list[Line]:
    """Say whose turns count down each condition that does not go by its bearer's."""
    ending = [
        Text("{}'s {} goes by {}'s turns", typed(who.name), typed(condition), typed(other.name))
        for who in state.combatants
        for condition, timer in who.timers.items()
        if isinstance(timer, Span) and (other := state.get(timer.of)) and other is not who
    ]
    return [note("⏳ {}", some(ending, 4))] if ending else []


def _to_come(state: State, rules: HouseRules) -> list[Line]:
    """List who is yet to act this round. [R] That is no secret, a foe's chits included."""
    if rules.order == "chits":
        bag = [
            Text("{} ×{}", typed(name), count)
            for name, count in Counter(who.name for who in state.standing(state.waiting)).items()
        ]
        return [note("🎟️ In the bag: {}", some([END_ROUND, *bag], _MOST_NAMED))]
    if rules.order == "rolled" and (coming := state.by_initiative(list(dict.fromkeys(state.waiting)))):
        names = [Text("{} {}", typed(who.name), str(state.initiatives.get(who.id, 0))) for who in coming[:_MOST_NAMED]]
        return [note("Next: {}", joined(names, " → "))]
    return []
