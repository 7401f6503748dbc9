"""2d10: a warrior's base damage against an expert's degrees."""

from statistics import fmean
from typing import NamedTuple

from benchmarks.playtest.arena import FOE, HERO, every_throw, matchup, play, smart
from benchmarks.playtest.page import above, bullets, claim, section, table, win_chart, wins
from rules.data import from_json
from rules.engine.commands import Attack, GiveTurn
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.commands import Engage
from rules.sheets.stats import MOST
from rules.text import listed

DUELS = 1_500
NEEDED = (15, 10, 5)


class Rivals(NamedTuple):
    bonus: int
    """What both add to an attack."""
    warrior: str
    expert: str


LEVELS = {
    1: Rivals(
        4,
        "class warrior 1, fortitude 4, damage bonus 1, weapon greatsword",
        "class expert 1, agility 4, precise 1, trained rapier, weapon rapier",
    ),
    20: Rivals(
        10,
        "class warrior 20, fortitude 10, damage bonus 5, weapon greatsword",
        "class expert 20, agility 10, precise 4, trained rapier, weapon rapier",
    ),
}


def damage_by_roll(attacker: str, defense: int) -> list[int]:
    """What one attack deals on each of the 100 rolls."""
    ready = [GiveTurn(target=HERO), Engage(actor=HERO, target=FOE)]
    start = matchup(TWO_D10, [attacker], [f"hp {MOST}, defense {defense}"], then=ready)
    dealt = []
    for cup in every_throw(HERO, 10, 10):
        state = from_json(TWO_D10.State, start.snapshot)
        TWO_D10.apply(state, Attack(actor=HERO, target=FOE), TWO_D10.HouseRules(), cup)
        dealt.append(MOST - state[FOE].hp)
    return dealt


def warrior_and_expert() -> str:
    damage = {
        (level, name): [fmean(damage_by_roll(stats, rivals.bonus + needed)) for needed in NEEDED]
        for level, rivals in LEVELS.items()
        for name, stats in (("warrior", rivals.warrior), ("expert", rivals.expert))
    }
    ratios = {
        level: [ours / theirs for ours, theirs in zip(damage[level, "expert"], damage[level, "warrior"], strict=True)]
        for level in LEVELS
    }
    duels, clever = {}, {}
    for label, level, extra in [("Level 1", 1, 0), ("Level 20", 20, 0), ("Level 20,\n2 attacks", 20, 1)]:
        bonus, warrior, expert = LEVELS[level]
        defense = f"defense {bonus + 10}"
        warrior, expert = f"{warrior}, {defense}, extra attacks {extra}", f"{expert}, {defense}"
        duels[label] = play(TWO_D10, matchup(TWO_D10, [warrior], [expert]), DUELS, label)
        start = matchup(TWO_D10, [smart(warrior)], [smart(expert)], players=True, rivals=True)
        clever[label] = play(TWO_D10, start, DUELS, label)
    first, twentieth, doubled = duels.values()
    return section(
        "## 2d10",
        "### The warrior against the expert",
        claim(
            "**They are close at level 1, and at level 20 the expert hits about twice as hard.** The warrior's class "
            "adds base damage and the expert's adds degrees, and damage is the product of the two.",
            all(0.8 < ratio < 1.2 for ratio in ratios[1]),
            all(1.6 < ratio < 3 for ratio in ratios[20]),
        ),
        "The sheets follow the author's examples. Equal attack bonuses and Defense are our assumptions.",
        bullets(*(f"`{stats}`" for rivals in LEVELS.values() for stats in (rivals.warrior, rivals.expert))),
        "Exact mean damage of one attack, misses included:",
        table(
            ["", *(f"Hits on {needed}+" for needed in NEEDED)],
            ([f"Level {level} {name}", *(f"{each:.1f}" for each in means)] for (level, name), means in damage.items()),
        ),
        "In these duels both hit on 10 or more.",
        win_chart(
            "warrior",
            "How often the warrior wins",
            {label: {"simple": duels[label], "smart": clever[label]} for label in duels},
        ),
        bullets(
            claim(
                f"At level 1 the warrior wins {wins(first)}, on more HP.",
                above(first.chance("won"), 0.5),
            ),
            claim(
                f"At level 20 the warrior wins {wins(twentieth)}, though with far more HP.",
                twentieth.chance("won").high < 0.5,
            ),
            claim(
                f"One extra attack for the warrior alone turns that round, to {wins(doubled)}. The balance at high "
                "levels rests on how many attacks each class gets.",
                above(doubled.chance("won"), 0.5),
            ),
            claim(
                "As smart players' characters, who buy Near Misses, the three duels go "
                f"{listed(map(wins, clever.values()))}.",
                clever["Level 1"].chance("won").low < 0.5,
            ),
        ),
    )


SECTIONS = [warrior_and_expert]
