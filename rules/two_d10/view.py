"""The table as it stands: the turn card, the status, the map in words, the export and autocomplete."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from rules.marks import bold, counted, listed, some, typed
from rules.system import Topic
from rules.two_d10.gear import ABILITIES
from rules.two_d10.grid import GROUNDS, SQUARES, Grid
from rules.two_d10.house_rules import HouseRules
from rules.two_d10.rests import RESTS
from rules.two_d10.sheet import Sheet
from rules.two_d10.stance import ACTIONS, Casting
from rules.two_d10.state import State
from rules.two_d10.stats import RULES_CONDITIONS
from rules.two_d10.wording import describe_zone
from rules.two_d10.zones import AIR, FIELD, Zones


def turn_card(state: State, rules: HouseRules) -> list[str]:
    if not state.fighting:
        return ["Ready to roll initiative"]
    up = state.up()
    who = up[0] if up else state.turn
    if not who:
        return [f"Round {state.round} · nobody is up"]
    stance = who.stance
    what = "readied action" if stance.triggered else "Blaze of Glory" if stance.blazing else "turn"
    heading = f"Round {state.round} · {typed(who.name)}'s {what}"
    standing = " · ".join([who.summary() + who.points_text(), *_situation(state, who)])
    if not up:
        return [f"{heading} is spent", standing, "Any player may end it."]
    pips = "●" * who.actions_left + "○" * (ACTIONS - who.actions_left) * (not stance.triggered)
    attacks = who.veil(f" · {counted(who.attacks_left, 'attack') if who.attacks_left else 'no attack'}")
    return [heading, f"{pips} {counted(who.actions_left, 'action')}{attacks} left", standing]


def view(state: State, rules: HouseRules) -> list[str]:
    def describe(who: Sheet) -> str:
        if who.dead:
            return who.summary()
        spent = ["reaction spent"] * (not who.stance.reaction)
        details = " · ".join([*_situation(state, who), *spent])
        numbers = who.veil(f" · Defense {who.defense}") + who.points_text()
        return who.summary() + numbers + f"\n-# {details}" * bool(details)

    order = [f"{typed(who.name)} {-rank.minus_initiative}" for rank, who in state.order() if not who.dead]
    return state.roster(describe) + [f"-# Initiative: {' → '.join(order)}"] * bool(order)


def map_in_words(state: State) -> list[str]:
    """All that the picture shows, for those who can't see it."""
    field = state.field
    if isinstance(field, Grid):
        lines = [f"A grid of {field.width} columns by {field.height} rows, from A1 to {field.squares[-1]}."]
        for ground in GROUNDS:
            if squares := [square for square, kind in field.terrain.items() if kind == ground]:
                lines.append(f"{ground.capitalize()}: {_runs(squares)}.")
        return lines + [f"{who.stance.place}: {_occupant(state, who)}" for who in state.combatants]
    zones = {name: describe_zone(zone) for name, zone in field.ground.items()}
    if state.at(AIR):
        zones[AIR] = "1 away from every zone without a roof"
    return [
        f"{bold(name)} ({traits}): {'; '.join(_occupant(state, who) for who in state.at(name)) or 'empty'}"
        for name, traits in zones.items()
    ]


def exported(state: State, rules: HouseRules, who: Sheet) -> dict[str, Any]:
    return {
        "conditions": who.conditions,
        "hp": who.hp,
        "max_hp": who.max_hp,
        "defense": who.defense,
        "stress": who.stress,
        "max_stress": who.max_stress,
        "actions": who.actions_left,
        "reaction": who.stance.reaction,
        "zone": who.stance.place,
        "engaged": [each.name for each in state.engaged_with(who)],
        "spell_points": who.spell_points,
        "sustaining": list(who.stance.sustaining),
        "gold": who.gold,
        "projects": {project.name: project.tokens for project in who.projects},
    }


def suggest(state: State, topic: Topic, who: Sheet | None) -> Sequence[str]:
    everyone, field = state.combatants, state.field
    if isinstance(field, Zones):
        places = areas = [*field.ground, AIR]
    else:
        places, areas = [square for square in field.squares if not field.is_wall(square)], []
    names: dict[Topic, Sequence[str]] = {
        "ability": ABILITIES,
        "rest": list(RESTS),
        "place": places,
        "condition": [*(name for each in everyone for name in each.noted_conditions), *RULES_CONDITIONS],
        "spell target": [*(each.name for each in everyone if not each.dead), *state.sides(), *areas],
    }
    if who:
        names |= {
            "weapon": [*(weapon.name for weapon in who.weapons), "fists"],
            "spell": [spell.name for spell in who.spells],
            "item": [item.name for item in who.items],
        }
    return names.get(topic, [])


def _situation(state: State, who: Sheet) -> Iterator[str]:
    """What anyone watching could see."""
    stance = who.stance
    if stance.place != FIELD:
        yield f"at {typed(stance.place)}"
    yield from _entanglements(state, who)
    if work := stance.work:
        verb = "casting" if isinstance(work, Casting) else "loading"
        yield f"{verb} {typed(work.name)}" + who.veil(f", {counted(work.left, 'action')} to go") * bool(work.left)
    if stance.sustaining:
        yield f"sustaining {listed(map(typed, stance.sustaining))}"
    if stance.readied:
        yield f"readied: {typed(stance.readied.trigger)}"
    if stance.guarding:
        yield "guarding"


def _entanglements(state: State, who: Sheet) -> Iterator[str]:
    if engaged := state.engaged_with(who):
        yield f"engaged with {some([typed(each.name) for each in engaged])}"
    if who.stance.blocking:
        yield f"blocking the way to {typed(who.stance.blocking)}"


def _occupant(state: State, who: Sheet) -> str:
    status = [who.status] if not who.standing else ["broken"] * who.broken
    return ", ".join([str(who), *status, *_entanglements(state, who)])


def _runs(squares: list[str]) -> str:
    """`D1, D2, D3` as `D1-D3`."""
    ordered = enumerate(sorted(squares, key=SQUARES.__getitem__))
    runs = [
        [square for _, square in run]
        for _, run in groupby(ordered, key=lambda pair: (SQUARES[pair[1]][0], SQUARES[pair[1]][1] - pair[0]))
    ]
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
