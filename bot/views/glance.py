"""Everyone's state at a glance: bars and numbers for the party, and words for foes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.render.markdown import render
from bot.table import Table
from rules.sheets.combatant import FOES, PARTY, Combatant
from rules.text import Gauge, Line, Text, Words, bold, counted, dotted, note, secret, some, story, typed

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
        _line(who.name, who.id in awaited, tuple(who.glance()), bars=bars, secrets=secrets)
        for who in living
        if who.id in shown
    ]
    if others := Counter((who.side, who.fate) for who in living if who.id not in shown):
        counts = [_more(count, side, fate) for (side, fate), count in others.items()]
        lines.append(note("And {}. `/status` has everyone.", some(counts, 4)))
    if dead := [typed(who.name) for who in state.combatants if who.status == "dead"]:
        lines.append(note("💀 Dead: {}", some(dead, 4)))
    return lines


def with_bars(table: Table, lines: Iterable[Line]) -> list[Line]:
    """Draw a bar in each line that has a gauge, unless the table keeps to plain text."""
    if table.options.style == "plain":
        return list(lines)
    return [Line(line.kind, with_a_bar(line)) for line in lines]


def roster(table: Table) -> list[Line]:
    """Return everyone in full, to go in a step's lines."""
    lines = with_bars(table, table.view())
    return [Line("roster", line) if line.kind == "story" else line for line in lines]


def _most_urgent(table: Table, living: Sequence[Combatant], awaited: set[int]) -> list[Combatant]:
    turn, named = table.state.turn, question.text if (question := table.question) else ""

    def urgency(who: Combatant) -> tuple[bool, ...]:
        return (
            who.id not in awaited and who is not turn,
            not Text(named).quotes(who.name),
            not who.player,
            not who.active,
        )

    return sorted(living, key=urgency)[:MOST_SHOWN]


@lru_cache(maxsize=4_096)  # a turn changes few of them
def _line(who: str, awaited: bool, parts: tuple[Words | Gauge, ...], *, bars: bool, secrets: bool) -> Line:
    name, shown = "▶ " + bold(who) if awaited else bold(who), list(filter(None, parts))
    if len(render(story(dotted(name, *shown)), secrets=secrets)) > _LONGEST_LINE:
        shown[-1] = "many conditions"
    return story(with_a_bar(dotted(name, *shown)) if bars else dotted(name, *shown))


def _more(count: int, side: str, fate: str) -> Words:
    if side == FOES:
        whom: Words = counted(count, "more foe")
    else:
        whom = Text("{} more of the {}", count, "party" if side == PARTY else Text("{} side", typed(side)))
    return Text("{} {}", whom, "standing" if fate == "active" else fate)


def with_a_bar(text: Text) -> Text:
    """Draw a bar for the first gauge, which is health. A second one, for Stress say, would pass for it."""
    for place, part in enumerate(text.parts):
        if isinstance(part, Gauge):
            return Text.of([*text.parts[:place], *_bar(part).parts, *text.parts[place:]])
    return text


def _bar(part: Gauge) -> Text:
    full = -(-max(part.now, 0) * _CELLS // max(part.most, 1))  # rounded up, so that only 0 looks empty
    full = min(full, _CELLS if part.now >= part.most else _CELLS - 1)
    bar = "▰" * full + "▱" * (_CELLS - full) + " "
    return Text(bar) if part.instead is None else secret(bar)
