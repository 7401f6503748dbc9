"""The GM's checks: rolled at once, in secret, or by the players when they get to it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.render.controls import ROWS, Button, Row, button_rows, control_id
from bot.render.markdown import timestamp
from bot.session.context import Context
from bot.session.referee import Referee
from bot.views import cards
from rules.campaign.checks import name_of, open_check
from rules.campaign.commands import CallCheck, RollCheck
from rules.engine.scene import Check
from rules.errors import NotAllowed, Refusal
from rules.sheets.combatant import Combatant
from rules.text import Text, Words, joined, mention, note, some, story
from rules.text.lines import aside


def call(referee: Referee, target: str, what: str, dc: int | None, say: str | None, *, secret: bool, ask: bool) -> None:
    referee.require_gm()
    if secret and ask:
        raise Refusal("A check that the players are asked to roll is no secret. Leave out `secret` or `ask`.")
    table, targets = referee.table, referee.find_all(target)
    asked = tuple(who.id for who in targets if ask and table.player(who, referee.now))
    ids = tuple(who.id for who in targets)
    command = CallCheck(id=table.new_id(), targets=ids, what=what, dc=dc, secret=secret, asked=asked)
    if any(who.is_secret for who in targets):
        referee.hide_options()
    referee.play(command, say)
    if secret:
        told, referee.report.lines = referee.report.lines, []
        referee.tell_gm(*told)
        return
    for check in [each for each in table.state.checks if each.id == command.id]:
        _ask(referee, check)
    _offer_follow_ups(referee, [who for who in targets if who.id not in asked])


def rollers(context: Context, id_: int) -> list[Combatant]:
    """Return those for whom the caller has yet to roll a check, or refuse."""
    waiting = context.state.awaited_by(open_check(context.state.checks, id_))
    if theirs := list(filter(context.plays, waiting)):
        return theirs
    raise NotAllowed("You have nothing left to roll in that check.{}", " Press **Roll for the rest**." * context.is_gm)


def roll(referee: Referee, id_: int, say: str | None = None) -> None:
    theirs = rollers(referee, id_)
    referee.narrate(say)
    referee.table.clock.heard_from(referee.user)
    _roll(referee, id_, theirs)


def roll_for_the_rest(referee: Referee, id_: int) -> None:
    referee.require_gm()
    _roll(referee, id_, referee.state.awaited_by(open_check(referee.state.checks, id_)))


def lapse(referee: Referee, id_: int, *, in_touch: bool) -> None:
    """Roll for those who are late. If they could not have reached the bot, they get the time again."""
    table = referee.table
    del table.clock.checks[id_]
    for check in [each for each in table.state.checks if each.id == id_]:
        if in_touch:
            referee.caller = replace(referee.caller, asked_in=table.clock.checks_asked_in.get(id_))
            late = table.state.awaited_by(check)
            referee.tell(Text("⌛ Time is up{}.", Text(", so I roll for {}", some(late)) if late else ""))
            _roll(referee, id_, late)


def reminder(context: Context, check: Check) -> Words:
    return Text("🎲 The {} waits for {}.", name_of(check), some(context.state.awaited_by(check)) or "nobody")


def buttons(context: Context, check: Check) -> Row:
    return [
        Button("Roll", control_id("check", context.table.id, check.id), "primary"),
        Button("Narrate and roll…", control_id("check_form", context.table.id, check.id)),
        Button("Roll for the rest", control_id("check_rest", context.table.id, check.id)),
    ]


def follow_up(referee: Referee, who: int, chosen: str) -> None:
    for offer in referee.table.game.after_check(referee.state[who]):
        if cards.offer_key(offer) == chosen:
            referee.play(offer.command)
            return
    raise Refusal("That is past: it was taken, or there has been another check or a rest since.")


def _ask(referee: Referee, check: Check) -> None:
    table = referee.table
    waiting = table.state.awaited_by(check)
    players = {player for who in waiting if (player := table.player(who, referee.now))}
    referee.tell(story("{}: roll for {}.", joined(map(mention, sorted(players)), " "), some(waiting, 25)))
    table.time_checks(referee.now)
    if referee.caller.asked_in:
        table.clock.checks_asked_in[check.id] = referee.caller.asked_in
    if due := table.clock.checks.get(check.id):
        when = "at the deadline, once the clock runs again" if table.clock.paused_at else timestamp(due)
        referee.tell(note("For anyone who is late, I roll {}.", when))
    referee.report.notified |= players
    referee.report.rows.append(buttons(referee, check))


def _roll(referee: Referee, id_: int, theirs: Sequence[Combatant]) -> None:
    table = referee.table
    referee.apply(RollCheck(check=id_, who=tuple(who.id for who in theirs)))
    if still_open := [each for each in table.state.checks if each.id == id_]:
        referee.tell(note("Still to roll: {}.", some(table.state.awaited_by(still_open[0]))))
    elif gms := table.gms - {referee.caller.user}:
        referee.tell(aside("{}: everyone has rolled.", joined(map(mention, sorted(gms)), " ")))
        referee.report.notified |= gms
    _offer_follow_ups(referee, theirs)


def _offer_follow_ups(referee: Referee, rolled: Sequence[Combatant]) -> None:
    table = referee.table
    offered = [
        Button(f"{who.name}: {offer.label}", control_id("after_check", table.id, who.id, cards.offer_key(offer)))
        for who in rolled
        for offer in table.game.after_check(who)
    ]
    referee.report.rows += button_rows(offered)[: ROWS - 1]
