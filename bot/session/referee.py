"""The referee of one step: it takes a caller's commands, and notes what happened and what there is to tell."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from bot.render.controls import Button, Row, control_id, key
from bot.session import dropped
from bot.session.context import Context
from bot.session.hints import unrolled_hint
from bot.session.side_effects import SideEffects
from bot.session.step import Happened
from bot.store.steps import Change
from rules.auto.plans import Queued
from rules.campaign.commands import Award, Give, SplitLoot, Stash, TakeLoot
from rules.campaign.receiving import Buy
from rules.campaign.stash import sharers
from rules.chance import Cup, Dice
from rules.engine.choices import Question
from rules.engine.commands import Action, Answer, Arrive, Command, Next, Rest, SetCondition, SetStats
from rules.errors import NotNow, Refusal
from rules.sheets.combatant import Combatant
from rules.text import Line, Words, aside, listed, narration, note
from rules.text.lines import as_line
from rules.text.parts import channel


class Queueable(Refusal):
    """An action that came at the wrong moment, and that the caller may queue instead."""

    code = "not now"

    def __init__(self, reason: Refusal, queued: Queued) -> None:
        super().__init__(reason)
        self.queued = queued


MOST_STORED = 300_000
"""Characters in a table's snapshot. Every command reads and writes them all."""


def require_room(size: int) -> None:
    if size > MOST_STORED:
        raise Refusal(
            f"A table's sheets can come to {MOST_STORED // 1_000} KB in all, and that would make more. "
            "Use fewer combatants, or shorter sheets."
        )


def require_one_roller(actors: Sequence[Combatant], rolled: str | None) -> None:
    if rolled and len(actors) > 1:
        raise Refusal("`rolled` gives one combatant's dice, so name only one.")


@dataclass
class Report:
    """What a step has to tell, in lines."""

    lines: list[Line] = field(default_factory=list)
    """For the channel and the log."""
    unposted: list[Line] = field(default_factory=list)
    """For the log alone: what was posted in another channel, or is hidden from the players."""
    rows: list[Row] = field(default_factory=list)
    """Controls to go under the prompt's."""
    whispers: list[Words] = field(default_factory=list)
    """For the caller alone."""
    whisper_rows: list[Row] = field(default_factory=list)
    whispers_after: list[Words] = field(default_factory=list)
    """For the caller alone, once the channel has had its post."""
    notified: set[int] = field(default_factory=set)
    """Those to ping where the lines mention them."""
    authors: set[int] = field(default_factory=set)
    """Those besides the caller whose words are in the lines."""
    quotations: list[tuple[int, Line]] = field(default_factory=list)
    """The lines that others wrote in advance, by author."""


@dataclass
class Referee(Context):
    dice: Dice

    def __post_init__(self) -> None:
        super().__post_init__()
        self.cup, self.report, self.before = Cup(self.dice), Report(), self.table.moment(self.now)
        self.turn_before, self.was_decided = self.state.turn_number, self.state.decided
        self.happened: set[Happened] = set()
        self.side_effects = SideEffects(asked_in=self.caller.asked_in)
        self.narrations = dropped.queued(self.table)
        """The queued narration that this step must post, leave queued or keep for its writer."""
        self.restored: Change | None = None
        """The earlier snapshot that undo or redo put back."""
        self.elsewhere: dict[int, Self] = {}
        """The other tables that this step changes."""

    async def at(self, guild: int, channel: int) -> Self:
        if channel != self.table.id and channel not in self.elsewhere:
            self.elsewhere[channel] = await super().at(guild, channel)
        return self.elsewhere.get(channel, self)

    def record(self, what: Happened) -> None:
        self.happened.add(what)

    def tell(self, *lines: Words) -> None:
        self.report.lines += map(as_line, lines)

    def tell_gm(self, *lines: Words) -> None:
        """Tell the caller, and the GM's log, of something that the players must find no trace of."""
        self.whisper(*lines)
        self.report.unposted += [Line("hidden", line) for line in lines]

    def narrate(self, say: str | None) -> None:
        self.tell(*narration(say))
        self.whisper_after(*unrolled_hint(say))

    def whisper(self, *lines: Words, rows: Sequence[Row] = ()) -> None:
        self.report.whispers += lines
        self.report.whisper_rows += rows

    def whisper_after(self, *lines: Words, rows: Sequence[Row] = ()) -> None:
        self.report.whispers_after += lines
        self.report.whisper_rows += rows

    def play(self, command: Command, say: str | None = None, rolled: str | None = None) -> None:
        """Give a command as the caller, with their narration and the faces of their own dice."""
        actors, question = self.check(command), self.table.question
        command = replace(command, by_gm=self.is_gm)
        if self.caller.asked_in and self.state.fighting and isinstance(command, Action):
            raise Refusal("There is a fight in {}, and its actions are played there.", channel(self.table.id))
        if isinstance(command, Next) and not command.parts:
            command = replace(command, parts=self.own_parts())
        for_a_foe = any(who.is_secret for who in actors)
        if for_a_foe and (rolled or any(getattr(command, each) for each in command.secret_options)):
            self.hide_options()
        require_one_roller(actors, rolled)
        if rolled and actors:
            self.cup.put_in(actors[0].id, self.hand_rolled(rolled))
        self.narrate(say)
        turn_used_up = self.state.turn in actors and not self.state.up()
        has_fled = any(who.fate == "fled" for who in actors)  # and so has no turn to queue for
        try:
            self.apply(command)
        except Refusal as reason:
            if isinstance(command, Action) and not has_fled and (turn_used_up or isinstance(reason, NotNow)):
                raise Queueable(reason, Queued.of(command, say)) from None
            raise
        for seat in filter(None, (self.table.seats.get(who.id) for who in actors)):
            if seat.user == self.user:
                self.loaded.played = seat.character
        if rolled:
            self.tell(self.cup.hand_note(hidden=for_a_foe))
        others = [who for who in actors if who.player and not self.plays(who)]
        if others and not isinstance(command, Rest):  # calling a rest is the GM's own part
            self.tell(aside("The GM played this for {}.", listed(others)))
        if isinstance(command, Action):
            self.table.plans.pressed = None
        if isinstance(command, Action | Answer | Next):
            self.record(Happened.MOVED_ON)
            self.table.clock.heard_from(self.user)
        if isinstance(command, Answer) and question:
            with suppress(Refusal):  # a game may take an answer that is not among the options shown
                self._offer_order(question, question.pick(command.choice))

    def apply(self, command: Command) -> None:
        """Give a command whose rights have been checked."""
        if isinstance(command, Next):
            self.state.ruling = False
        if isinstance(command, Arrive | SetStats | SetCondition | Award | Buy):
            self.record(Happened.ADDED_TO_SHEETS)
        self.side_effects.traders |= {each.id: each.name for each in self._traders(command) if each.player}
        table = self.table
        events = table.game.apply(table.state, command, table.rules, self.cup)
        self.tell(*table.game.word(events))

    def _traders(self, command: Command) -> list[Combatant]:
        match command:
            case Give():
                return self.state.each([command.actor, command.to])
            case TakeLoot() | Stash():
                return [self.state[command.actor]]
        return sharers(self.state) if isinstance(command, SplitLoot) else []

    def _offer_order(self, answered: Question, choice: str) -> None:
        """Offer to make an answer a standing order, where waiting for it costs the table time."""
        who, plans = answered.who, self.table.plans
        if not (who and who.active and self.table.options.deadline) or plans.order_for(answered) or self.state.decided:
            return
        if choice in self.table.game.QUESTIONS[answered.kind] and (self.plays(who) or not who.player):
            id_ = control_id("always", who.id, key(answered.kind), key(choice))
            button = Button(f"{who.name}: always {answered.label(choice)}", id_)
            self.whisper_after(note("Next time a standing order can answer for you, at once."), rows=[[button]])
