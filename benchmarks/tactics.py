"""Smart tactics against simple ones: `python -m benchmarks.tactics`, or with `--tune GAME` to look for better weights.

Tuning and measuring have seeds of their own, so no figure comes from fights that chose the weights.
"""

import argparse
import time
from collections.abc import Iterator
from types import ModuleType

from benchmarks.playtest import corpses, twenty_four, two_d10
from benchmarks.playtest.arena import matchup, play
from bot.table.games import GAMES
from bot.views.simulate_wording import chance, change
from rules.auto.fight import Matchup
from rules.auto.tally import compare
from rules.games.corpses.flow import smart as smart_corpses
from rules.games.twenty_four.flow import smart as smart_24
from rules.games.two_d10.flow import smart as smart_2d10

SMART: dict[str, ModuleType] = {"corpses": smart_corpses, "2d10": smart_2d10, "24": smart_24}
STEPS = (0.5, 2)


def twins(key: str, ours: str, theirs: str = "simple", *, players: bool) -> Matchup:
    """Four ready-made heroes against themselves. As players both see all; as NPCs the foes' numbers are hidden."""
    heroes = [hero.stats for hero in GAMES[key].HEROES[:4]]
    party, foes = ([f"{each}, tactics {tactics}" for each in heroes] for tactics in (ours, theirs))
    return matchup(GAMES[key], party, foes, players=players, rivals=players)


def duels(key: str) -> Iterator[tuple[str, str, str]]:
    """Yield the playtest's duels: a label, the duelist whose tactics are tried, and the other."""
    if key == "corpses":
        duelist = corpses.duelist
        yield "Equals", duelist(), duelist()
        yield "No armor", duelist(armor=0), duelist(armor=0)
        yield "DEX against STR", f"{duelist()}, dex 1", f"{duelist()}, str 1"
        yield "Armor 4 against level 5", duelist(armor=4), duelist(level=5, armor=0)
        yield "Piercing against psychic", duelist(damage="piercing"), duelist(damage="psychic")
    elif key == "2d10":
        for level, (bonus, *rivals) in two_d10.LEVELS.items():
            warrior, expert = (f"{each}, defense {bonus + 10}" for each in rivals)
            yield f"Level {level} warrior", warrior, expert
            yield f"Level {level} expert", expert, warrior
    else:
        plain = twenty_four.DUELIST
        yield "Equals", plain, plain
        yield "Both in medium armor", f"{plain}, armor medium", f"{plain}, armor medium"
        yield "Two-handed, in heavy armor", f"{plain} two-handed, armor heavy", f"{plain} two-handed"


def measure(keys: list[str], fights: int, seed: str) -> None:
    print("| Game | Smart wins, as players | As NPCs | CPU, one side smart | Both sides |\n|---|--:|--:|--:|--:|")
    for key in keys:
        tallies = [play(GAMES[key], twins(key, "smart", players=each), fights, seed) for each in (True, False)]
        wins = " | ".join(chance(tally.chance("won"), fights) for tally in tallies)
        print(
            f"| {GAMES[key].TITLE} | {wins} | {' | '.join(f'{each:.2f}×' for each in costs(key, seed))} |", flush=True
        )
    print("\n| Game | Duel | Simple wins | Smart, points more |\n|---|---|--:|--:|")
    for key in keys:
        for label, hero, foe in duels(key):
            starts = [matchup(GAMES[key], [f"{hero}, tactics {each}"], [foe]) for each in ("simple", "smart")]
            simple, smart = compare(GAMES[key], starts, seed, range(fights))
            figures = f"{chance(simple.chance('won'), fights)} | {change(smart.gain())}"
            print(f"| {GAMES[key].TITLE} | {label} | {figures} |", flush=True)


def costs(key: str, seed: str) -> list[float]:
    """Return the CPU time of a fight with one side on smart, and with both, over that with neither."""
    sides = ("simple", "simple"), ("smart", "simple"), ("smart", "smart")
    starts, seconds = [twins(key, *each, players=False) for each in sides], [0.0] * len(sides)
    for run in range(20):  # in turns, so that a busy machine slows them all alike
        for place, start in enumerate(starts):
            began = time.process_time()
            play(GAMES[key], start, 10, f"{seed}/{run}")
            seconds[place] += time.process_time() - began
    return [each / seconds[0] for each in seconds[1:]]


def tune(key: str, fights: int) -> None:
    """Halve and double each weight in turn, and keep any change that wins clearly more on the same seeds."""
    game, module = GAMES[key], SMART[key]
    starts = [twins(key, "smart", players=each) for each in (True, False)]
    starts += [matchup(game, [f"{hero}, tactics smart"], [foe]) for _, hero, foe in duels(key)]

    def score() -> float:
        """The duels count as much together as each fight of twins."""
        wins = [play(game, start, fights, "tuning").chance("won").value for start in starts]
        return (sum(wins[:2]) + sum(wins[2:]) / len(wins[2:])) / 3

    best = score()
    print(f"{best:.1%} {module.WEIGHTS}", flush=True)
    for name in module.WEIGHTS._fields:
        kept = module.WEIGHTS
        for weights in [kept._replace(**{name: getattr(kept, name) * step}) for step in STEPS]:
            vars(module)["WEIGHTS"] = weights
            if (won := score()) > best + 0.01:
                best, kept = won, weights
            print(f"{won:.1%} {name} = {getattr(weights, name):g}", flush=True)
        vars(module)["WEIGHTS"] = kept
    print(f"{best:.1%} {module.WEIGHTS}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure or tune smart tactics.")
    parser.add_argument("--tune", choices=SMART, help="print better weights for this game, to copy into its smart.py")
    parser.add_argument("--game", choices=SMART, help="measure only this game")
    parser.add_argument("--fights", type=int, default=1_000)
    parser.add_argument("--seed", default="measuring")
    options = parser.parse_args()
    if options.tune:
        tune(options.tune, options.fights)
    else:
        measure([options.game] if options.game else list(SMART), options.fights, options.seed)


if __name__ == "__main__":
    main()
