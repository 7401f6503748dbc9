"""The 24-System: Leverage, the axes of collapse, and armor."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple, get_args

from benchmarks.playtest.arena import always, every_throw, matchup, play, smart
from benchmarks.playtest.page import above, claim, section, share_chart, table, win_chart, wins
from bot.views.simulate_wording import average, chance
from rules.auto.estimates import Estimate, mean, proportion
from rules.auto.fight import Fight
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.twenty_four.model.roll import LEVERAGE_DICE, RANK_DICE, Outcome, roll
from rules.sheets.combatant import FOES, PARTY

DUELS = 1_000
FEWER_DUELS = 600
RANK, DC = 2, 15
DUELIST = f"melee {RANK}, athletics {RANK}, weapon Sword"
PRESSING = ("Pin", "Add pressure")
AXES = {"stamina": "stamina", "footing": "footing", "core": "core", "head": "head or arms", "arms": "head or arms"}


class Endings(NamedTuple):
    axes: dict[str, Estimate]
    rounds: Estimate


def introduction() -> str:
    return section(
        "## 24-System",
        f"The duelist is `{DUELIST}`, with 8 stamina. Duels start Separated, on open ground.",
    )


def outcomes(leverage: int, **house_rules: str) -> dict[str, float]:
    rules = TWENTY_FOUR.HouseRules.model_validate(house_rules)
    sides = [*RANK_DICE[RANK], *LEVERAGE_DICE[:leverage][-1:]]
    counts = Counter(
        roll(cup.held_by(None), rules, rank=RANK, dc=DC, leverage=leverage).outcome for cup in every_throw(None, *sides)
    )
    return {outcome: counts[outcome] / counts.total() for outcome in get_args(Outcome)}


def leverage() -> str:
    shares = [outcomes(points) for points in range(len(LEVERAGE_DICE) + 1)]
    kept = [outcomes(points, max_dice="kept") for points in range(len(shares))]
    misses = [row["Miss"] for row in shares]
    criticals, kept_criticals = ([1 - row["Miss"] - row["Success"] for row in rows] for rows in (shares, kept))
    rows = [
        [f"{points}", *(f"{share:.1%}" for share in (*row.values(), criticals[points], kept_criticals[points]))]
        for points, row in enumerate(shares)
    ]
    return section(
        "### How does Leverage change each outcome?",
        claim(
            "**Every point makes a Miss rarer, but criticals peak at one point,** since a small die shows its maximum "
            "more often.",
            all(more < fewer for fewer, more in pairwise(misses)),
            criticals[0] < criticals[-1] < criticals[1] == max(criticals),
        ),
        share_chart(
            "leverage",
            "Outcomes by Leverage",
            f"Rank {RANK} against DC {DC} · exact",
            {f"{points}": row for points, row in enumerate(shares)},
        ),
        f"Exact chances for rank {RANK} against DC {DC}:",
        table(["Leverage", *get_args(Outcome), "Either critical", "Either, with `max_dice = kept`"], rows),
        claim(
            "Legendary results peak at five points, where a d12 can make 24 without two maximums.",
            max(shares, key=lambda row: row["Legendary"]) is shares[-1],
        ),
    )


def endings(label: str, stats: str, *consequences: str) -> Endings:
    orders = always(PARTY, "consequence", *consequences) + always(FOES, "consequence", *consequences)
    start = matchup(TWENTY_FOUR, [stats], [stats], orders=orders)
    axes, lengths = Counter[str](), Counter[int]()
    for index in range(FEWER_DUELS):
        fight = Fight(TWENTY_FOUR, start, label, index)
        lengths[fight.finish().rounds] += 1
        axes[next(AXES[each.collapse] for each in fight.state.combatants if not each.active)] += 1
    rounds = mean(lengths)
    assert rounds
    return Endings({axis: proportion(axes[axis], FEWER_DUELS) for axis in AXES.values()}, rounds)


def axes() -> str:
    duels = {
        "Simple": (DUELIST,),
        "In medium\narmor": (f"{DUELIST}, armor medium",),
        "Smart": (smart(DUELIST),),
        "Smart, in\nmedium armor": (smart(f"{DUELIST}, armor medium"),),
        "Always Pin": (DUELIST, "Pin"),
        "Pin and Add\npressure": (DUELIST, *PRESSING),
    }
    ended = {label: endings(label, *duel) for label, duel in duels.items()}
    plain, _, clever, clever_armored, _, pressing = ended.values()
    orders = always(PARTY, "consequence", *PRESSING)
    presser = play(TWENTY_FOUR, matchup(TWENTY_FOUR, [DUELIST], [DUELIST], orders=orders), DUELS, "pressing")
    shares = {label: {axis: each.value for axis, each in row.axes.items()} for label, row in ended.items()}
    rows = [
        [" ".join(label.split()), *(chance(each, FEWER_DUELS) for each in row.axes.values()), average(row.rounds)]
        for label, row in ended.items()
    ]
    return section(
        "### Which axis ends fights?",
        claim(
            "**Footing, when both play well:** it has only 3 points, no armor shields it, and a Miss under 2 Pressure "
            "takes one. Simple duelists spend their Minors on stamina.",
            *(above(each.axes["footing"], 0.7) for each in (clever, clever_armored)),
            above(plain.axes["stamina"], 0.5),
            above(pressing.axes["footing"], 0.5),
        ),
        share_chart("axes", "What ends a duel", f"{FEWER_DUELS:,} duels a bar · both fight the same way", shares),
        table(["Both duelists", *map(str.capitalize, plain.axes), "Rounds"], rows),
        claim(
            f"Pinning and adding Pressure beats simple play in {wins(presser)} of {DUELS:,} duels.",
            above(presser.chance("won"), 0.5),
        ),
    )


def armor() -> str:
    weapons = {"one-handed": DUELIST, "two-handed": f"{DUELIST} two-handed"}
    duels = {
        weight.capitalize(): {
            grip: play(TWENTY_FOUR, matchup(TWENTY_FOUR, [f"{stats}, armor {weight}"], [stats]), DUELS, weight + grip)
            for grip, stats in weapons.items()
        }
        for weight in ("light", "medium", "heavy")
    }
    clever = [
        play(TWENTY_FOUR, matchup(TWENTY_FOUR, [smart(f"{DUELIST}, armor {weight}")], [smart(DUELIST)]), DUELS, weight)
        for weight in ("light", "medium", "heavy")
    ]
    light, _, heavy = ({grip: each.chance("won") for grip, each in row.items()} for row in duels.values())
    return section(
        "### Does heavier armor pay?",
        claim(
            "**Only in simple play.** Smart duelists go for footing, so armor helps, but heavy does no better than "
            "light. The rules put no price on weight.",
            *(above(each.chance("won"), 0.5) for each in clever),
            not above(clever[-1].chance("won"), clever[0].chance("won")),
            *(above(each, 0.5) for each in light.values()),
            *(above(heavy[grip], light[grip]) for grip in weapons),
        ),
        win_chart("armor", "Wins against no armor", duels),
        table(
            ["Armor", *map(str.capitalize, weapons), "One-handed, both smart"],
            (
                [weight, *map(wins, [*row.values(), both])]
                for (weight, row), both in zip(duels.items(), clever, strict=True)
            ),
        ),
        "Mitigation 1 already takes all of a one-handed blow, so there heavier armor adds only integrity.",
    )


SECTIONS = [introduction, leverage, axes, armor]
