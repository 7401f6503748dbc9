"""A forecast in words. Intervals are rounded outward, and only what always or never happened reads 100% or 0%."""

from collections.abc import Mapping
from math import ceil, floor
from typing import Literal

from rules.auto.estimates import Estimate
from rules.auto.fight import MOST_ROUNDS, RANGE, Fate
from rules.auto.forecast import Comparison, Forecast, Length
from rules.game import AnyGame
from rules.sheets.tactics import Tactics
from rules.text import Text, Words, bold, counted, joined, note, some

FINE_FROM = 10_000
"""From this many fights on, a percentage gets a decimal."""
UNDECIDED = f"stuck, or still going after {MOST_ROUNDS} rounds"

Stage = Literal["sharpening", "sharp", "out of time"]
_STAGES: dict[Stage, str] = {
    "sharpening": " so far, and still sharpening…",
    "sharp": ".",
    "out of time": ", all that there was time for.",
}
_VERDICTS = (
    (0.97, "**An easy fight.** The party all but always wins."),
    (0.85, "**The party should win.**"),
    (0.65, "**A hard fight,** but the party is favored."),
    (0.35, "**A toss-up.** It could go either way."),
    (0.1, "**The party will probably lose.**"),
    (0, "**A rout.** The party has next to no chance."),
)
_DANGERS: tuple[tuple[Fate, str], ...] = (("dead", "dies"), ("out", "ends up out"))
_WORTH_A_WARNING, _NEAR_ENOUGH = 0.1, 15


def percent(share: float, trials: int) -> str:
    digits = int(trials >= FINE_FROM)
    step, shown = 10.0**-digits, round(100 * share, digits)
    if shown == 0 and share > 0:
        return f"<{step:g}%"
    return f">{100 - step:g}%" if shown == 100 and share < 1 else f"{shown:.{digits}f}%"


def chance(estimate: Estimate, trials: int) -> str:
    low, high = _outward(100 * estimate.low, 100 * estimate.high, int(trials >= FINE_FROM))
    return f"{percent(estimate.value, trials)} ({low}–{high})"


def change(estimate: Estimate, between: str = " ") -> str:
    """Word a change in percentage points."""
    low, high = _outward(100 * estimate.low, 100 * estimate.high, 1, sign="+")
    return f"{100 * estimate.value:+z.1f}{between}({low} to {high})".replace("-", "−")


def average(estimate: Estimate, digits: int = 1) -> str:
    low, high = _outward(estimate.low, estimate.high, digits)
    return f"{estimate.value:.{digits}f} ({low}–{high})"


def usual(length: Length) -> str:
    return " to ".join(map(str, dict.fromkeys(length.usual)))


def small_print(game: AnyGame) -> list[str]:
    return [
        f"Wounded: {game.Sheet.INJURY}. Out: unable to fight when it ends. The dead count as both.",
        "Brackets are 95% intervals. They allow only for the dice: everyone is on autopilot, by their own tactics "
        "and standing orders.",
    ]


def verdict(forecast: Forecast) -> Words:
    """Say how the fight looks, and who is in most danger if anyone is."""
    if forecast.undecided * 2 > forecast.fights:
        return "**A stalemate.** Most fights never end."
    words = next(words for least, words in _VERDICTS if forecast.wins.value >= least)
    for fate, what in _DANGERS:
        risks = {name: each[fate].value for name, each in forecast.risks.items()}
        if risks and (most := max(risks.values())) >= _WORTH_A_WARNING:
            name = max(risks, key=risks.__getitem__)
            how_often = "most fights" if most > 0.5 else f"about 1 fight in {round(1 / most)}"
            return Text("{} {} {} in {}.", words, bold(name), what, how_often)
    return words


def aimed(aim: int, counts: Mapping[str, int], forecast: Forecast) -> Words:
    """Say which foes come nearest to the chance that was asked for."""
    foes = some([Text("{} ×{}", bold(kind), count) for kind, count in counts.items() if count], 10)
    off = 100 * forecast.wins.value - aim
    remark = "" if abs(off) <= _NEAR_ENOUGH else " No number of them comes close, so try other foes."
    return Text("👹 Nearest to {}%: {}.{}", aim, foes, remark)


def reply(
    game: AnyGame,
    forecast: Forecast,
    asked: int | None,
    stage: Stage = "out of time",
    by_tactics: Mapping[Tactics | None, Forecast] | None = None,
) -> list[Words]:
    """Return lines for `/simulate`."""
    fights = forecast.fights
    played = counted(fights, "fight") + ("." if fights == asked else _STAGES[stage])
    lines: list[Words] = [
        Text("🔮 {}", verdict(forecast)),
        f"**The party wins {chance(forecast.wins, fights)}** over {played}",
    ]
    if by_tactics:
        simple, smart = (chance(by_tactics[each].wins, fights) for each in RANGE)
        lines.append(f"🎯 Expect between {simple} if the players fight simply, and {smart} if they are smart.")
    if forecast.undecided:
        lines.append(f"⚠️ {counted(forecast.undecided, 'fight')} stayed undecided: {UNDECIDED}. None counts as a win.")
    if length := forecast.length:
        lines.append(_length(length))
    for name, risks in forecast.risks.items():
        lines.append(joined([bold(name), *(f"{fate} {chance(risk, fights)}" for fate, risk in risks.items())], " · "))
    return lines + [note(line) for line in small_print(game)]


def comparison_reply(game: AnyGame, comparison: Comparison, asked: int | None, stage: Stage) -> list[Words]:
    """Return lines for `/simulate compare`."""
    before, after, gain = comparison.before, comparison.after, comparison.gain
    fights = after.fights
    played = counted(fights, "fight") + " each way" + ("." if fights == asked else _STAGES[stage])
    likely = "That could be chance." if gain.low <= 0 <= gain.high else "That is more than chance."
    lines: list[Words] = [
        f"🔮 **The party wins {chance(before.wins, fights)} without the packs, "
        f"and {chance(after.wins, fights)} with them**, over {played}",
        f"The change is **{change(gain)}** points. {likely}",
    ]
    if before.undecided or after.undecided:
        lines.append(f"⚠️ Undecided fights: {before.undecided:,} → {after.undecided:,}; {UNDECIDED}.")
    if before.length and before.length.mean and after.length and after.length.mean:
        lines.append(f"⏳ Mean rounds: {average(before.length.mean)} → {average(after.length.mean)}.")
    for name, risks in after.risks.items():
        shifts = (
            f"{fate} {percent(before.risks[name][fate].value, fights)} → {percent(risk.value, fights)}"
            for fate, risk in risks.items()
        )
        lines.append(joined([bold(name), *shifts], " · "))
    same = "Both ways have the same seeds, and the same numbers on the sheets."
    return lines + [note(line) for line in (same, *small_print(game))]


def _length(length: Length) -> str:
    if not length.mean:
        return f"⏳ The median length was {counted(length.median, 'round')}, from too few fights for an interval."
    return f"⏳ It takes {average(length.mean)} rounds on average; 9 fights in 10 take {usual(length)}."


def _outward(low: float, high: float, digits: int, sign: str = "") -> tuple[str, str]:
    scale = 10**digits
    return f"{floor(low * scale) / scale:{sign}.{digits}f}", f"{ceil(high * scale) / scale:{sign}.{digits}f}"
