"""Setting up fights from stats lines, with no table around them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from bot.table.games import game_of
from rules.auto.fight import Matchup
from rules.auto.plans import Order, Subject
from rules.auto.tally import Tally, compare
from rules.chance import Cup, RandomDice
from rules.engine.commands import Arrive, Command, Start
from rules.game import AnyGame, Template
from rules.sheets.combatant import FOES, PARTY

HERO, FOE = 1, 2
"""The ids in a duel."""


def matchup(
    game: AnyGame,
    party: Sequence[str],
    foes: Sequence[str],
    house_rules: Mapping[str, object] | None = None,
    *,
    players: bool = False,
    rivals: bool = False,
    orders: Sequence[Order] = (),
    then: Iterable[Command] = (),
) -> Matchup:
    """All are NPCs, so that ties favor neither side, unless the party are `players` or the foes `rivals`."""
    state, rules, cup = game.State(), game.HouseRules.model_validate(house_rules or {}), Cup(RandomDice(0))
    game.apply(state, Start(), rules, cup)
    for id_, (side, stats) in enumerate([*((PARTY, each) for each in party), *((FOES, each) for each in foes)], 1):
        sheet = game.Sheet(id=id_, name=f"Fighter {id_}", side=side, player=players if side == PARTY else rivals)
        game_of(sheet).STATS.write(sheet, stats, fresh=True)
        game.apply(state, Arrive(combatant=sheet), rules, cup)
    for command in then:
        game.apply(state, command, rules, cup)
    return Matchup.of(state, rules, orders)


def play(game: AnyGame, duel: Matchup, fights: int, seed: str) -> Tally:
    """Each figure takes its label as its seed, so that figures are independent of each other."""
    [tally] = compare(game, [duel], seed, range(fights))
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


def smart(stats: str) -> str:
    return f"{stats}, tactics smart"
