"""The table as it stands: the turn card, the status, the export and autocomplete."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.engine.choices import TurnCard
from rules.games.twenty_four.model.body import TRACKS
from rules.games.twenty_four.model.circumstances import own_pressure
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.roll import SKILLS, counted_pressure
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.terrain import SPOTS
from rules.games.twenty_four.model.tokens import CANNOT_RESPOND, INTENTS, TOKENS
from rules.games.twenty_four.words.wording import itemised, token_name
from rules.text import Line, Text, Words, dotted, joined, some, story, typed


def turn_card(state: State, rules: HouseRules) -> TurnCard:
    who, when = state.turn, f"Round {state.round}"
    if not who:
        return TurnCard(when, "nobody is up") if state.fighting else TurnCard("Ready for initiative")
    whose = Text("{}'s turn", typed(who.name))
    if not state.up():
        following = _following(state)
        details = [story("Any player may end it. Next: {}.", following)] if following else []
        return TurnCard(when, Text("{} is spent", whose), details)
    alone = "" if any(other.active for other in state.near(who)) else "Separated from everyone"
    details = [story(dotted(alone, *_situation(state, who)))]
    if pressure := own_pressure(state, who):
        details.append(story(f"Pressure {counted_pressure(sum(pressure.values()), rules)}: {itemised(pressure)}"))
    return TurnCard(when, whose, details)


def view(state: State, rules: HouseRules) -> list[Line]:
    lines = state.roster(lambda who: (who.axes(), _situation(state, who)))
    if order := [typed(who.name) for place in state.order if (who := state[place.who]).active]:
        lines.append(story("Order: {}", joined(order, " → ")))
    if state.terrain:
        lines.append(story(f"Terrain: {', '.join(state.terrain)}"))
    if progress := progress_line(state):
        lines.append(story(progress))
    return lines


def progress_line(state: State) -> Words:
    tallies = [
        Text("{} {}", typed(side), state.progress.get(side, 0))
        + (f" of {state.goals[side]}" if side in state.goals else "")
        for side in state.progress | state.goals
        if state.progress.get(side) or side in state.goals
    ]
    return Text("Progress: {}", joined(tallies)) if tallies else ""


def tokens_of(state: State, who: Sheet) -> list[Words]:
    held = Counter(
        token_name(token, state.get(token.other)) for token in who.tokens if token.name not in CANNOT_RESPOND
    )
    names = [Text("{} ×{}", name, count) if count > 1 else name for name, count in held.items()]
    return [*names, "gear stressed"] if "gear stressed" in who.conditions else names


def exported(state: State, rules: HouseRules, who: Sheet) -> dict[str, Any]:
    return {
        **who.game_numbers(),
        "max_stamina": who.max_stamina,
        **{part.replace(" ", "_"): wounds for part, wounds in who.wounds.items()},
        "weapons": [weapon.name for weapon in who.weapons if weapon.wear != "broken"],
        "spot": who.spot,
        "ranges": {other.name: state.range(who, other) for other in state.combatants if other is not who},
        "objective": state.progress.get(who.side, 0),
    }


def suggestions(state: State, rules: HouseRules, who: Sheet | None) -> dict[str, Sequence[str]]:
    held = [name for each in state.combatants for name in each.conditions]
    plain = [name for name, rule in TOKENS.items() if not rule.link and name != "controlled"]
    names: dict[str, Sequence[str]] = {
        "ability": list(SKILLS),
        "damage type": TRACKS,
        "wound": TRACKS,
        "place": state.spots,
        "condition": list(dict.fromkeys([*held, *plain, *(f"controlled {intent}" for intent in INTENTS)])),
    }
    if who:
        names["weapon"] = [*(weapon.name for weapon in who.weapons if weapon.wear != "broken"), "fists"]
        names["tag"] = list(who.tags)
    return names


def _situation(state: State, who: Sheet) -> list[Words]:
    """Return their ranges, spot and tokens."""
    parts: list[Words] = []
    close_by = [(other, state.range(who, other)) for other in state.near(who) if other.active] if who.active else []
    for at in ("grapple", "melee"):
        if near := [other.name for other, range_ in close_by if range_ == at]:
            parts.append(Text("at {} with {}", at.title(), typed(some(near))))
    if who.spot != "open":
        parts.append(SPOTS[who.spot].where)
    return [*parts, *tokens_of(state, who)]


def _following(state: State) -> Sheet | None:
    coming = [*state.waiting, *(place.who for place in state.order)]
    return next((who for id_ in coming if (who := state[id_]).active), None)
