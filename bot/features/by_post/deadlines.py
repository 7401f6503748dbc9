"""What a table's clock does: reminders, lapses, pauses and absences."""

from datetime import UTC, datetime

from bot.features.campaign import checks
from bot.render.markdown import timestamp
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.table import Away, Table
from bot.table.settings import DAY
from bot.views.cards import recap_button
from rules.campaign.durations import read_duration
from rules.engine.commands import Answer, Next
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.text import Text, Words, bold, listed, mention, note

MOST_FRESH_STARTS = 3


def tick(referee: Referee, *, in_touch: bool) -> set[int]:
    """Do what has fallen due, and return the users who were reminded.

    A deadline lapses only if the table is `in_touch` with the bot, and has been shown its prompt and its reminder.
    """
    table, now = referee.table, referee.now
    clock = table.clock
    if clock.due is None or now < clock.due:
        return set()
    if back := [user for user in clock.away if not table.away(user, now)]:
        _end_absences(referee, back)
        return set()
    if late_checks := [id_ for id_, due in clock.checks.items() if due <= now and not clock.paused_at]:
        for id_ in late_checks:
            checks.lapse(referee, id_, in_touch=in_touch and not referee.loaded.undelivered)
        return set()
    if clock.deadline and now < clock.deadline:
        clock.remind_at = None
        return _remind(referee, "Half the time is gone.")
    if not in_touch or clock.remind_at or referee.loaded.undelivered:
        _start_over(referee, "The bot was out of touch with this table, so the time starts over.")
        return set()
    clock.remind_at = clock.deadline = None
    late = [who for who in table.awaited() if who and table.player(who, now)]
    if not late:
        return _remind(referee, "The table is still waiting for the GM.")
    players = {table.player(who, now) for who in late if table.question or who in table.state.up()}
    if _is_hurried(table):
        players = set()
    _lapse(referee, late)
    for player in filter(None, players):
        clock.count_lapse(player)
        referee.side_effects.lapses.append(player)
        if player in clock.away:
            referee.tell(
                Text("💤 {} has missed two in a row and is marked away. Playing again ends that.", mention(player))
            )
    return set()


def grant_grace(referee: Referee) -> None:
    """Start a deadline over if it passed during downtime, when nobody could have answered."""
    clock = referee.table.clock
    for id_ in [id_ for id_, due in clock.checks.items() if due <= referee.now]:
        checks.lapse(referee, id_, in_touch=False)
    if clock.deadline and clock.deadline <= referee.now and not clock.paused_at:
        _start_over(referee, "The bot was away when this fell due, so the time starts over.")


def pause(referee: Referee) -> None:
    referee.require_gm()
    referee.state.require_encounter()
    if referee.table.clock.paused_at:
        raise Refusal("The clock is already stopped. `/encounter resume` starts it.")
    referee.table.clock.paused_at = referee.now
    referee.record(Happened.PAUSED)
    referee.tell("⏸️ The clock is stopped: no reminders or deadlines until `/encounter resume`. Anyone may still play.")


def resume(referee: Referee) -> None:
    referee.require_gm()
    clock = referee.table.clock
    if not clock.paused_at:
        raise Refusal("The clock is not stopped.")
    stopped_for, clock.paused_at = referee.now - clock.paused_at, None
    clock.remind_at = clock.remind_at and clock.remind_at + stopped_for
    clock.deadline = clock.deadline and clock.deadline + stopped_for
    clock.checks = {id_: due + stopped_for for id_, due in clock.checks.items()}
    referee.record(Happened.RESUMED)
    referee.tell("▶️ The clock runs again, with the time that was left.")


def go_away(referee: Referee, user: int, how_long: str | None, cover: int | None) -> None:
    until = _read_until(how_long, referee.now) if how_long else None
    _require_self_or_gm(referee, user)
    characters = referee.table.characters(user)
    if not characters:
        raise Refusal("{} has no character at this table.", mention(user))
    if cover == user:
        raise Refusal("The cover has to be someone else. Leave it out to hand over to the GM.")
    referee.table.clock.away[user] = Away(until=until, cover=cover)
    referee.table.clock.lapses.pop(user, None)
    when = Text(" until {}", timestamp(until, "f")) if until else ""
    deputy = mention(cover) if cover else "the GM"
    referee.tell(
        Text("💤 {} is away{}. Their orders, then {}, will play {}.", mention(user), when, deputy, listed(characters))
    )


def come_back(referee: Referee, user: int) -> None:
    _require_self_or_gm(referee, user)
    if not referee.table.away(user, referee.now):
        raise Refusal("{} is not marked away here.", mention(user))
    del referee.table.clock.away[user]
    referee.table.clock.lapses.pop(user, None)
    referee.tell(Text("👋 {} is back.", mention(user)))


def absence(table: Table, user: int, now: float) -> Words:
    """Return who plays for a user who is marked away, or nothing if they are not."""
    if not table.away(user, now) or not (characters := table.characters(user)):
        return ""
    cover = table.player(characters[0], now)
    names = listed(characters)
    awaited = [each for each in table.awaited() if each and table.owner(each) == user]
    waits = Text(" The table is waiting for {} now.", listed(awaited)) if awaited else ""
    deputy = mention(cover) if cover else "the GM"
    return Text("💤 You are marked away, so your orders and then {} play {}.{}", deputy, names, waits)


def _is_hurried(table: Table) -> bool:
    """Return whether a question has less time than a turn. Anyone can sleep through that, so it is no absence."""
    allowed, for_a_turn = table.time_allowed, table.options.deadline
    return allowed is not None and (for_a_turn is None or allowed < for_a_turn)


def _end_absences(referee: Referee, users: list[int]) -> None:
    """Bring users back. Whoever comes back to a turn of theirs is asked afresh, with the full time."""
    table = referee.table
    for user in users:
        del table.clock.away[user]
        referee.tell(Text("👋 {} is due back.", mention(user)))
    referee.record(Happened.ENDED_ABSENCE)
    if table.waiting_for(referee.now).intersection(users):
        referee.record(Happened.RESTARTED_WAIT)


def _require_self_or_gm(referee: Referee, user: int) -> None:
    if user != referee.user:
        referee.require_gm()


def _start_over(referee: Referee, why: str) -> None:
    """Give the full time again. After a few tries the clock waits for the table's next command instead."""
    clock = referee.table.clock
    fresh_starts = clock.fresh_starts + 1
    clock.start(referee.now, referee.table.time_allowed if fresh_starts <= MOST_FRESH_STARTS else None)
    clock.fresh_starts = fresh_starts
    if clock.deadline:
        _remind(referee, why)


def _remind(referee: Referee, why: str) -> set[int]:
    referee.record(Happened.REMINDED)
    referee.tell(f"⏰ {why}", note("`/recap` tells what you missed."))
    referee.report.rows.append([recap_button(referee.table.id)])
    return referee.table.waiting_for(referee.now)


def _lapse(referee: Referee, late: list[Combatant]) -> None:
    table = referee.table
    referee.record(Happened.RESTARTED_WAIT)  # in a shared turn, the GM may still have a part to play
    if table.question:
        # One action can ask a string of choices, and each would otherwise wait out a deadline of its own.
        while (question := table.question) and question.who is late[0]:
            order, fallback = table.plans.order_for(question), table.plans.fallback_for(question)
            own = order.answer if order else None
            choice = own or fallback or question.default
            what = "the GM's fallback" if fallback and not own else "the default"
            referee.tell(Text("⌛ Time is up, so {} takes {}: {}.", question.who, what, bold(question.label(choice))))
            referee.apply(Answer(choice=choice))
        return
    referee.tell(Text("⌛ Time is up, so the turn of {} passes.", listed(late)))
    turn = table.state.turn_number
    for who in late:
        if who in table.state.up() and not table.question:
            referee.apply(table.game.forfeit(table.state, who))
    if table.state.turn_number == turn and not table.state.up() and not table.question and not table.state.decided:
        referee.apply(Next())


def _read_until(text: str, now: float) -> float:
    try:
        moment = datetime.fromisoformat(text.strip())
        until = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except ValueError:
        try:
            until = now + read_duration(text)
        except Refusal:
            raise Refusal(
                "I can't read {}. Give a time such as `3 days`, or a date such as `2027-01-31`.", bold(text)
            ) from None
    if not now < until <= now + 366 * DAY:
        raise Refusal("`until` has to be within the coming year.")
    return until
