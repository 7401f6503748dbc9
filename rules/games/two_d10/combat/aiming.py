"""Whom a spell can be cast on, and whom it takes in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from rules.engine.scene import present
from rules.errors import Refusal, UnknownName
from rules.games.two_d10.combat.attack import out_of_range
from rules.games.two_d10.equipment.gear import Spell
from rules.games.two_d10.model.grid import RADII, Grid, distance
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import Casting
from rules.games.two_d10.model.state import State
from rules.games.two_d10.model.zones import Zones
from rules.names import at_most
from rules.text import bold, counted

_MOST_AREAS = 50


def aim(state: State, caster: Sheet, spell: Spell, text: str | None) -> Casting:
    """Read a spell's `target`, or refuse it."""
    if spell.area == "all":
        return Casting(spell=replace(spell))
    if spell.area:
        return Casting(spell=replace(spell), places=_aim_area(state, caster, spell, text))
    if not text and spell.hostile:
        wanted = "a name" if spell.targets == 1 else "a name, a list of names or a side"
        raise Refusal("{} needs a `target`: {}.", bold(spell.name), wanted)
    targets = present(state.find_all(text)) if text else [caster] if spell.heals or spell.effects else []
    if len(targets) > spell.targets:
        most = "one target" if spell.targets == 1 else f"{counted(spell.targets, 'target')} at most"
        raise Refusal(
            "{} has {}, and that makes {}. Name fewer, or give the spell an `area` or `targets N` on the sheet.",
            bold(spell.name),
            most,
            len(targets),
        )
    for target in targets:
        if target is caster and spell.base:
            raise Refusal("{} can't attack themselves. Choose another target.", caster)
        if not reaches(state, caster, spell, target):
            raise Refusal(out_of_range(state, caster, spell.range, target))
    return Casting(spell=replace(spell), targets=[target.id for target in targets])


def reaches(state: State, caster: Sheet, spell: Spell, target: Sheet) -> bool:
    """Return whether a spell with no area can be cast on them. A friendly touch needs no engagement."""
    touches = spell.range == "melee" and not spell.hostile and state.at_hand(caster, target)
    return touches or state.in_range(caster, spell.range, target)


def named(state: State, casting: Casting) -> list[Sheet]:
    """Return those whom a spell was cast on, if they are still here and alive."""
    return [who for id_ in casting.targets if (who := state.get(id_)) and who.present]


def caught(state: State, caster: Sheet, casting: Casting) -> list[Sheet]:
    """Return the living whom a spell would affect now: never the caster of an area, nor anyone behind a wall."""
    area, field = casting.spell.area, state.field
    if area is None:
        return [each for each in named(state, casting) if state.in_sight(caster, each)]
    others = [each for each in state.combatants if each is not caster and each.present]
    if area == "all":
        return [each for each in others if state.in_sight(caster, each)]
    if isinstance(field, Grid):
        return [
            each
            for point in filter(field.holds, casting.places[:1])
            for each in others
            if distance(point, each.stance.place) <= RADII[area] and field.in_sight(point, each.stance.place)
        ]
    return [each for each in others if each.stance.place in casting.places]


def aims(state: State, who: Sheet, spell: Spell) -> Iterator[tuple[str | None, list[Sheet]]]:
    """Yield each `target` worth giving a spell, with those whom it would affect."""
    meant_for = [each for each in state.combatants if each.present and (each.side != who.side) == spell.hostile]
    if spell.area is None:
        yield from ((each.name, [each]) for each in meant_for if reaches(state, who, spell, each))
        return
    meant = {each.id for each in meant_for}
    for places in _areas(state, who, spell, meant_for)[:_MOST_AREAS]:
        within = caught(state, who, Casting(spell=spell, places=places))
        if any(each.id in meant for each in within) or not (spell.hostile or spell.heals):
            yield ", ".join(places) or None, within


def at_once(spell: Spell, wanted: Sequence[Sheet]) -> tuple[str, list[Sheet]]:
    """Return the `target` that names as many of these as the spell can take, first ones first, and who they are."""
    names = at_most([each.name for each in wanted], spell.targets)
    return ", ".join(names), [each for each in wanted if each.name in names]


def _areas(state: State, who: Sheet, spell: Spell, meant_for: list[Sheet]) -> list[list[str]]:
    field = state.field
    if spell.area == "all":
        return [[]]
    places = list(dict.fromkeys(each.stance.place for each in meant_for))
    areas = [[place] for place in places]
    if spell.area == "two" and isinstance(field, Zones):
        areas += [list(pair) for pair in combinations(places, 2) if field.within("short", *pair)]
    return [area for area in areas if any(field.within(spell.range, who.stance.place, place) for place in area)]


def _aim_area(state: State, caster: Sheet, spell: Spell, text: str | None) -> list[str]:
    """Return a square, a zone, or two linked zones of which the nearer is in range."""
    field, here = state.field, caster.stance.place
    most = 2 if spell.area == "two" and not isinstance(field, Grid) else 1
    wanted = "a square" if isinstance(field, Grid) else "one zone" if most == 1 else "two linked zones, with a comma"
    if not text and not isinstance(field, Grid) and len(field.ground) == 1:
        return [field.first]
    places = list(dict.fromkeys(_place(state, part.strip()) for part in (text or "").split(",") if part.strip()))
    if not 1 <= len(places) <= most:
        raise Refusal("{} covers an area, so its `target` is {}.", bold(spell.name), wanted)
    if isinstance(field, Grid) and field.is_wall(places[0]):
        raise Refusal(f"{places[0]} is a wall. Choose another square.")
    if len(places) == 2 and not field.within("short", *places):
        raise Refusal("{} and {} are not linked.", bold(places[0]), bold(places[1]))
    if not any(field.within(spell.range, here, place) for place in places):
        raise Refusal(out_of_range(state, caster, spell.range, places[0]))
    return places


def _place(state: State, text: str) -> str:
    """Return a zone or a square, or where the combatant of that name stands."""
    try:
        return state.field.find(text)
    except Refusal as no_such_place:
        try:
            return state.find(text).stance.place
        except UnknownName:
            raise no_such_place from None
