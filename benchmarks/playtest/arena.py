"""Setting up fights from stats lines, with no table around them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from types import SimpleNamespace
from typing import Any, cast

from rules.chance import Cup, RandomDice
from rules.combatant import FOES, PARTY
from rules.commands import Arrive, Command, Start
from rules.plans import Order, Subject
from rules.simulation.fight import Matchup
from rules.simulation.tally import Tally, compare
from rules.system import AnySystem, Template

HERO, FOE = 1, 2
"""The ids in a duel."""


def matchup(
    system: AnySystem,
    party: Sequence[str],
    foes: Sequence[str],
    house_rules: Mapping[str, object] | None = None,
    *,
    players: bool = False,
    orders: Sequence[Order] = (),
    then: Iterable[Command] = (),
) -> Matchup:
    """Unless they are `players` the party are NPCs, so that ties favor neither side."""
    state, rules, cup = system.State(), system.HouseRules.model_validate(house_rules or {}), Cup(RandomDice(0))
    system.apply(state, Start(), rules, cup)
    for id_, (side, stats) in enumerate([*((PARTY, each) for each in party), *((FOES, each) for each in foes)], 1):
        sheet = system.Sheet(id=id_, name=f"Fighter {id_}", side=side, player=players and side == PARTY)
        sheet.write(stats, fresh=True)
        system.apply(state, Arrive(combatant=sheet), rules, cup)
    for command in then:
        system.apply(state, command, rules, cup)
    return Matchup.of(state, rules, orders)


def play(system: AnySystem, duel: Matchup, fights: int, seed: str) -> Tally:
    """Each figure takes its label as its seed, so that figures are independent of each other."""
    [tally] = compare(system, [duel], seed, range(fights))
    return tally


def every_throw(roller: int | None, *sides: int) -> Iterator[Cup]:
    """A cup for each way that these dice can fall."""
    for faces in product(*(range(1, each + 1) for each in sides)):
        cup = Cup(RandomDice(0))
        cup.put_in(roller, faces)
        yield cup


def stock(templates: Sequence[Template], *names: str) -> list[str]:
    by_name = {each.name: each.stats for each in templates}
    return [by_name[name] for name in names]


def always(side: str, question: str, *answers: str) -> list[Order]:
    """Standing orders: the first of these answers that is on offer."""
    return [Order(subject=Subject(kind="side", key=side), question=question, answer=each) for each in answers]


def altered(system: AnySystem, **parts: Any) -> AnySystem:
    """The same game with, say, another `policy`."""
    return cast(AnySystem, SimpleNamespace(**vars(system) | parts))
