"""Everyone's state at a glance: bars and numbers for the party, and words for foes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.render.markdown import render
from bot.table import Table
from rules.sheets.combatant import FOES, PARTY, Combatant
from rules.text import counted, secret, some, typed
from rules.text.lines import Gauge, Line, Part, note, story

MOST_SHOWN = 8
_CELLS = 5
_LONGEST_LINE = 200


def everyone(table: Table) -> list[Line]:
    """Return a line for each of those who matter now, in their usual order, and a count of the others."""
    state, awaited = table.state, {who.id for who in table.awaited() if who}
    living = sorted((who for who in state.combatants if who.status != "dead"), key=lambda who: who.side != PARTY)
    shown = {who.id for who in (living if len(living) <= MOST_SHOWN else _most_urgent(table, living, awaited))}
    bars, secrets = table.options.style != "plain", table.shows_secrets(None)
    lines = [
        _line(f"▶ {who}" if who.id in awaited else str(who), tuple(who.glance()), bars=bars, secrets=secrets)
        for who in living
        if who.id in shown
    ]
    if others := Counter((who.side, who.fate) for who in living if who.id not in shown):
        counts = [_more(count, side, fate) for (side, fate), count in others.items()]
        lines.append(note(f"And {some(counts, 4)}. `/status` has everyone."))
    if dead := [typed(who.name) for who in state.combatants if who.status == "dead"]:
        lines.append(note(f"💀 Dead: {some(dead, 4)}"))
    return lines


def with_bars(table: Table, lines: Iterable[Line]) -> list[Line]:
    """Draw a bar in each line that has a gauge, unless the table keeps to plain text."""
    if table.options.style == "plain":
        return list(lines)
    return [Line(line.kind, *with_a_bar(line.parts)) for line in lines]


def roster(table: Table) -> list[Line]:
    """Return everyone in full, to go in a step's lines."""
    lines = with_bars(table, table.view())
    return [Line("roster", line.text) if line.kind == "story" else line for line in lines]


def _most_urgent(table: Table, living: Sequence[Combatant], awaited: set[int]) -> list[Combatant]:
    turn, named = table.state.turn, question.text if (question := table.question) else ""

    def urgency(who: Combatant) -> tuple[bool, ...]:
        return who.id not in awaited and who is not turn, str(who) not in named, not who.player, not who.active

    return sorted(living, key=urgency)[:MOST_SHOWN]


@lru_cache(maxsize=4_096)  # a turn changes few of them
def _line(name: str, parts: tuple[Part, ...], *, bars: bool, secrets: bool) -> Line:
    shown = list(filter(None, parts))
    if len(render(story(name, *shown), secrets=secrets)) > _LONGEST_LINE:
        shown[-1] = "many conditions"
    return story(name, *(with_a_bar(shown) if bars else shown))


def _more(count: int, side: str, fate: str) -> str:
    if side == FOES:
        whom = counted(count, "more foe")
    else:
        whom = f"{count} more of the {'party' if side == PARTY else f'{typed(side)} side'}"
    return f"{whom} {'standing' if fate == 'active' else fate}"


def with_a_bar(parts: Sequence[Part]) -> list[Part]:
    """Draw a bar for the first gauge, which is health. A second one, for Stress say, would pass for it."""
    for place, part in enumerate(parts):
        if isinstance(part, Gauge):
            return [*parts[:place], _barred(part), *parts[place + 1 :]]
    return list(parts)


def _barred(part: Gauge) -> str:
    full = -(-max(part.now, 0) * _CELLS // max(part.most, 1))  # rounded up, so that only 0 looks empty
    full = min(full, _CELLS if part.now >= part.most else _CELLS - 1)
    bar = "▰" * full + "▱" * (_CELLS - full) + " "
    return f"{bar if part.instead is None else secret(bar)}{part}"
