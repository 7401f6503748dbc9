"""Playing on by orders, queues and autopilot, and telling the table so."""

import time
from contextlib import suppress
from copy import deepcopy

from bot.session.referee import Referee
from bot.session.step import Happened
from rules.auto.automation import MOST_TURNS, Automation, Played
from rules.engine.prose_rolls import roll_prose
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.text import Line, Text, Words, aside, narration, note

_MOST_SECONDS = 0.15
"""Of processor time, after which automatic play stops for a Continue so that other tables get their turn."""


def play_on(referee: Referee) -> None:
    table = referee.table
    automation = Automation(table.game, table.state, table.rules, referee.cup, table.plans, table.options.auto_advance)
    automation.timed = table.options.deadline is not None
    absent = [each for each in table.state.combatants if table.away(table.owner(each), referee.now)]
    automation.away = {each.id for each in absent}
    automation.uncovered = {each.id for each in absent if table.player(each, referee.now) is None}
    until = time.thread_time() + _MOST_SECONDS
    automation.time_is_up = lambda: time.thread_time() > until
    queues = {id_: deepcopy(queue) for id_, queue in table.plans.queues.items()}
    beats = automation.run()
    table.state = automation.state
    for id_, before in queues.items():
        if (after := table.plans.queues.get(id_)) != before:
            referee.side_effects.queues[id_] = before, after
    for last, beat in zip([None, *beats], beats, strict=False):
        repeats = last is not None and (last.cause, last.who and last.who.id) == (beat.cause, beat.who and beat.who.id)
        if not repeats and (announcement := _announce(beat)):
            referee.tell(announcement)
        told = table.game.word(beat.events)
        if beat.cause == "queue":
            told = [*_narration(referee, beat), *told]
            if author := table.owner(beat.who):
                referee.report.authors.add(author)
                referee.report.quotations += [(author, line) for line in told if line.prose or line.has("phrase")]
                table.clock.lapses.pop(author, None)
        referee.tell(*told)
        if beat.cause == "button" and not beat.who:
            referee.record(Happened.ENDED_BY_ITSELF)
        if beat.cause != "dropped":
            referee.record(Happened.MOVED_ON)
        elif beat.who and _has_unposted_narration(referee, beat.who):
            referee.tell(note("Its writer has the narration in `/orders list`."))


def _narration(referee: Referee, beat: Played) -> list[Line]:
    if beat.rolls:
        with suppress(Refusal):  # the sheet may have lost a number that they name
            rolled = roll_prose(beat.say, beat.who, referee.cup)
            referee.narrations = [each for each in referee.narrations if each.text != beat.say]
            return [rolled.prose, *rolled.dice]
    return narration(beat.say)


def _has_unposted_narration(referee: Referee, who: Combatant) -> bool:
    theirs = (each.text for each in referee.narrations if each.who.id == who.id)
    return any(narration(text)[0] not in referee.report.lines for text in theirs)


def _announce(beat: Played) -> Words:
    match beat.cause:
        case "order":
            return aside("📜 {} answers by standing order.", beat.who)
        case "fallback":
            return aside("📜 {} answers by the GM's fallback order.", beat.who)
        case "queue":
            return aside("⏩ {}'s queued turn runs.", beat.who)
        case "autopilot":
            return aside("🤖 {} is on autopilot.", beat.who)
        case "dropped":
            assert beat.who
            return Text("⏩ {}'s queued turn is dropped. {}", beat.who, beat.who.gm_only(beat.why_dropped))
        case "limit":
            return f"⏸️ That makes {MOST_TURNS} automatic turns in a row, so play stops for a look."
        case "slow":
            return "⏸️ These turns are slow to work out, so play stops to let other tables have theirs."
        case "cut short":
            assert beat.who
            return Text("✋ {} stops there. {}", beat.who, beat.who.gm_only(beat.why_dropped))
        case "advance" | "button":
            return ""
