"""Finding how many foes give the party the chance that a GM aims at."""

import asyncio
from time import perf_counter

from pydantic import BaseModel

from bot.analysis.simulate import Simulation, lanes_of, play_slices, together
from bot.analysis.workers import Workers
from bot.table import Table
from bot.table.games import GAMES
from rules.auto import headcount
from rules.auto.fight import Matchup
from rules.engine.scene import Scene
from rules.errors import Refusal
from rules.sheets.combatant import Combatant

FIGHTS, SLICES = 240, 3
"""The most that one count gets. It gets fewer once it is clearly too many foes, or too few."""


async def best_count(table: Table, aim: float, workers: Workers, turn: asyncio.Lock) -> int:
    """Return the number of foes that comes nearest. It doubles until the party does worse, and then halves the gap."""
    if not (now := len(headcount.foes_of(table.state))):
        raise Refusal("The foes here are all players' characters, so their number can't be changed.")
    most, chances = headcount.most_foes(table.state), dict[int, float]()
    too_few, too_many, foes = 0, most + 1, now
    while too_many - too_few > 1:
        if (chance := await _chance(table, foes, aim, workers, turn)) is not None:
            chances[foes] = chance
        too_few, too_many = (foes, too_many) if chance is not None and chance > aim else (too_few, foes)
        foes = min(2 * foes, most) if too_many > most else (too_few + too_many) // 2
    nearest = [each for each in (too_few, too_many) if each in chances]
    return min(nearest, key=lambda each: abs(chances[each] - aim), default=1)


async def _chance(table: Table, foes: int, aim: float, workers: Workers, turn: asyncio.Lock) -> float | None:
    """Return None if so many can't be placed, or can't be played in the time."""
    try:
        state = await with_foes(table, foes, workers)
    except Refusal:
        return None
    whole = Simulation(table.game.KEY, [Matchup.of(state, table.rules, table.plans.orders)], FIGHTS, perf_counter())
    lanes, won = lanes_of(whole, workers), None
    for _ in range(SLICES):
        lanes = await play_slices(lanes, workers, turn)
        if (so_far := together(whole, lanes)).fights:
            won = so_far.tallies[0].chance("won")
            if so_far.fights == FIGHTS or not won.low < aim < won.high:
                break
    return won.value if won else None


async def with_foes(table: Table, foes: int, workers: Workers) -> Scene[Combatant]:
    """Return the table's fight with so many foes. Placing a hundred on a grid is work for a worker."""
    return await workers.run(_with_foes, table.game.KEY, table.state, table.rules, foes)


def _with_foes(key: str, state: Scene[Combatant], rules: BaseModel, foes: int) -> Scene[Combatant]:
    return headcount.with_foes(GAMES[key], state, rules, foes)
