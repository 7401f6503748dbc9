"""The table as it stands: the turn card, the status, the map in words, the export and autocomplete."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from rules.engine.choices import TurnCard
from rules.games.two_d10.combat.actions import unloaded
from rules.games.two_d10.equipment.changes import RULES_CONDITIONS
from rules.games.two_d10.equipment.gear import ABILITIES
from rules.games.two_d10.model.grid import GROUNDS, SQUARES, Grid
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import ACTIONS, Casting
from rules.games.two_d10.model.state import State
from rules.games.two_d10.model.zones import AIR, FIELD, Zones
from rules.games.two_d10.words.wording import describe_zone
from rules.text import (
    Line,
    Text,
    Worded,
    Words,
    bold,
    capitalised,
    counted,
    dotted,
    joined,
    listed,
    note,
    phrase,
    some,
    story,
    typed,
)


def turn_card(state: State, rules: HouseRules) -> TurnCard:
    if not state.fighting:
        return TurnCard("Ready to roll initiative")
    when, up = f"Round {state.round}", state.up()
    who = up[0] if up else state.turn
    if not who:
        return TurnCard(when, "nobody is up")
    stance = who.stance
    what = "readied action" if stance.triggered else "Blaze of Glory" if stance.blazing else "turn"
    whose, situation = Text("{}'s {}", typed(who.name), what), dotted(*_situation(state, who))
    standing = story(dotted(who.points(), capitalised(situation)))
    if not up:
        return TurnCard(
            when, Text("{} is spent", whose), [standing, story("Any player may end it."), *_at_its_end(who)]
        )
    spent = 0 if stance.triggered else ACTIONS - who.actions_left
    actions = f"{'●' * who.actions_left}{'○' * spent} {counted(who.actions_left, 'action')}"
    attacks = who.gm_only(counted(who.attacks_left, "attack") if who.attacks_left else "no attack")
    return TurnCard(
        when, whose, [story("{} left", dotted(actions, attacks)), standing, *_to_load(who), *_at_its_end(who)]
    )


def view(state: State, rules: HouseRules) -> list[Line]:
    def describe(who: Sheet) -> tuple[Sequence[str | Worded], Sequence[str | Worded]]:
        if who.dead:
            return who.glance(), []
        small_print: list[str | Worded] = [*_situation(state, who), "" if who.stance.reaction else "reaction spent"]
        return [*who.glance(), who.gm_only(f"Defense {who.defense}"), who.points()], small_print

    lines = state.roster(describe)
    if order := [Text("{} {}", typed(who.name), -rank.minus_initiative) for rank, who in state.order() if not who.dead]:
        lines.append(note("Initiative: {}", joined(order, " → ")))
    return lines


def map_in_words(state: State) -> list[Line]:
    """Return all that the picture shows, for those who can't see it."""
    field = state.field
    if isinstance(field, Grid):
        lines: list[Words] = [
            f"A grid of {field.width} columns by {field.height} rows, from A1 to {field.squares[-1]}."
        ]
        for ground in GROUNDS:
            if squares := [square for square, kind in field.terrain.items() if kind == ground]:
                lines.append(f"{ground.capitalize()}: {_runs(squares)}.")
        lines += [Text("{}: {}", who.stance.place, _occupant(state, who)) for who in state.combatants]
        return [story(line) for line in lines]
    zones = {name: describe_zone(zone) for name, zone in field.ground.items()}
    if state.at(AIR):
        zones[AIR] = "1 away from every zone without a roof"
    return [
        story(
            "{} ({}): {}",
            bold(name),
            traits,
            joined((_occupant(state, who) for who in state.at(name)), "; ") or "empty",
        )
        for name, traits in zones.items()
    ]


def exported(state: State, rules: HouseRules, who: Sheet) -> dict[str, Any]:
    return {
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


def suggestions(state: State, rules: HouseRules, who: Sheet | None) -> dict[str, Sequence[str]]:
    everyone, field = state.combatants, state.field
    if isinstance(field, Zones):
        places = areas = [*field.ground, AIR]
    else:
        places, areas = [square for square in field.squares if not field.is_wall(square)], []
    names: dict[str, Sequence[str]] = {
        "ability": ABILITIES,
        "place": places,
        "zone": list(field.laid_out) if isinstance(field, Zones) else [],
        "condition": [*(name for each in everyone for name in each.noted_conditions), *RULES_CONDITIONS],
        "spell target": [*(each.name for each in everyone if not each.dead), *state.sides(), *areas],
    }
    if who:
        names |= {
            "weapon": [*(weapon.name for weapon in who.weapons), "fists"],
            "spell": [spell.name for spell in who.spells],
            "item": [item.name for item in who.items],
            "unsustained": who.stance.unsustained,
            "project": [project.name for project in who.projects],
        }
    return names


def _to_load(who: Sheet) -> Iterator[Line]:
    for weapon in [] if who.stance.work else unloaded(who)[:3]:
        cost = counted(weapon.load, "action")
        yield note(who.gm_only(Text("{} must be loaded before it shoots again: {}.", typed(weapon.name), cost)))


def _at_its_end(who: Sheet) -> Iterator[Line]:
    """Yield what ending this turn would cost them."""
    if who.stance.blazing:
        yield note("Ending the turn is the death of {}.", typed(who.name))
    elif who.stance.unsustained:
        yield note("Ending the turn ends what is not sustained: {}.", listed(map(typed, who.stance.unsustained)))


def _situation(state: State, who: Sheet) -> Iterator[Words]:
    """Yield what anyone watching could see."""
    stance = who.stance
    if stance.place != FIELD:
        yield Text("at {}", typed(stance.place))
    yield from _entanglements(state, who)
    if work := stance.work:
        verb = "casting" if isinstance(work, Casting) else "loading"
        to_go = who.gm_only(f", {counted(work.left, 'action')} to go") if work.left else ""
        yield Text("{} {}{}", verb, typed(work.name), to_go)
    if stance.sustaining:
        yield Text("sustaining {}", listed(map(typed, stance.sustaining)))
    if stance.readied:
        yield Text("readied: {}", phrase(stance.readied.trigger))
    if stance.guarding:
        yield "guarding"


def _entanglements(state: State, who: Sheet) -> Iterator[Words]:
    if engaged := state.engaged_with(who):
        yield Text("engaged with {}", some([typed(each.name) for each in engaged]))
    if toward := who.stance.blocking:
        way = typed(state.way(who, toward))
        yield Text("blocking {}", way) if isinstance(state.field, Grid) else Text("blocking the way to {}", way)


def _occupant(state: State, who: Sheet) -> Words:
    status = [] if who.active else ["broken" if who.standing else who.fate]
    return joined([Text(who), *status, *_entanglements(state, who)])


def _runs(squares: list[str]) -> str:
    """Return `D1, D2, D3` as `D1-D3`."""
    ordered = enumerate(sorted(squares, key=SQUARES.__getitem__))
    runs = [
        [square for _, square in run]
        for _, run in groupby(ordered, key=lambda pair: (SQUARES[pair[1]][0], SQUARES[pair[1]][1] - pair[0]))
    ]
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
