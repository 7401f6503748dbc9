"""One caller at one table, for one transaction: their rights, their commands, and what there is to tell."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from aiosqlite import Connection

from bot.replies import cards
from bot.replies.controls import Row
from bot.store.steps import Change
from bot.store.tables import Loaded, load
from bot.table import Caller, Moment, Table
from rules.chance import Cup, read_faces
from rules.commands import Action, Answer, Arrive, Command, Correction, Deed, Next, Rest, SetCondition, SetStats
from rules.errors import NotNow, Refusal
from rules.marks import listed, typed
from rules.names import pick_name
from rules.plans import Queued
from rules.scene import Combatant, Scene
from rules.system import Question


class Queueable(Refusal):
    """An action that came at the wrong moment, and that the caller may queue instead."""

    def __init__(self, reason: Refusal, queued: Queued) -> None:
        super().__init__(str(reason))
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
class Referee:
    db: Connection
    loaded: Loaded
    caller: Caller
    now: float
    cup: Cup
    lines: list[str] = field(default_factory=list)
    """Marked text for the channel and the log."""
    rows: list[Row] = field(default_factory=list)
    """Controls to go under the prompt's."""
    whispers: list[str] = field(default_factory=list)
    """Marked text for the caller alone."""
    whisper_rows: list[Row] = field(default_factory=list)
    elsewhere: list["Referee"] = field(default_factory=list)
    """The other tables that this step changes."""
    played: bool = False
    """Play moved on, so the buttons that are out are stale."""
    fold: bool = False
    """The caller clicked an answer, so the reply may update that message."""
    nudge: bool = False
    """Show the prompt and ping for it, though it is the same."""
    opening: bool = False
    """This step opens an encounter: its log and its tracker start here."""
    sealed: bool = False
    """Undo can't go back past this step."""
    restored: Change | None = None
    """The earlier snapshot that undo or redo put back."""
    plays_on: bool = False
    """Play goes on by itself, though this step tells the table nothing."""
    automatic: bool = True
    """Whether play goes on by itself afterwards."""
    discreet: bool = False
    """The command's options hold a secret, and a public first reply would show them."""
    reminder: bool = False
    """This step is only a reminder, not worth posting late."""
    grows: bool = False
    """This step adds to the sheets."""
    notified: set[int] = field(default_factory=set)
    """Those to ping where the lines mention them."""
    authors: set[int] = field(default_factory=set)
    """Those besides the caller whose words are in the lines."""

    before: Moment = field(init=False)

    def __post_init__(self) -> None:
        self.before = self.table.moment(self.now)

    @property
    def table(self) -> Table:
        return self.loaded.table

    @property
    def state(self) -> Scene[Any]:
        return self.table.state

    @property
    def user(self) -> int:
        assert self.caller.user
        return self.caller.user

    @property
    def is_gm(self) -> bool:
        return self.caller.user in self.table.gms

    def tell(self, *lines: str) -> None:
        self.lines += lines

    def whisper(self, *lines: str, rows: Sequence[Row] = ()) -> None:
        self.whispers += lines
        self.whisper_rows += rows

    async def visit(self, guild: int, channel: int) -> "Referee":
        """The same caller at another table, in the same transaction."""
        for known in (self, *self.elsewhere):
            if known.table.id == channel:
                return known
        caller = Caller(guild, channel, self.caller.user, manages_server=self.caller.manages_server)
        self.elsewhere.append(Referee(self.db, await load(self.db, caller), caller, self.now, Cup(self.cup.dice)))
        return self.elsewhere[-1]

    # Rights

    def require_gm(self) -> None:
        if not self.table.gms:
            way = "`/encounter start`" if self.state.encounter is None else "`/table gm`"
            raise Refusal(f"This table has no GM. {way} makes you one.")
        if not self.is_gm:
            way = "`/table gm` makes you one" if self.caller.manages_server else "A GM can add you with `/table gm`"
            raise Refusal(f"Only a GM of this table can do that. {way}.")

    def plays(self, who: Combatant | None) -> bool:
        """Whether the caller owns this combatant, or covers for the owner."""
        return self.caller.user is not None and self.caller.user in (
            self.table.owner(who),
            self.table.player(who, self.now),
        )

    def require_control(self, who: Combatant | None) -> None:
        if not self.is_gm and not self.plays(who):
            whose = f"{who}'s player or a GM" if who and who.player else "a GM"
            raise Refusal(f"Only {whose} can do that" + (f" for {who}." if who and not who.player else "."))

    def check(self, command: Command) -> list[Combatant]:
        """Refuse a command that is not the caller's to give. Returns those for whom it is given."""
        question = self.table.question if isinstance(command, Answer) else None
        match command:
            case Correction():
                self.require_gm()
            case Next():
                self._check_next()
            case Answer() if question and not question.who:
                self.require_gm()
        ids = [command.actor] if isinstance(command, Deed) else command.who if isinstance(command, Rest) else []
        actors = [question.who] if question and question.who else [self.state[id_] for id_ in ids]
        for who in actors:
            self.require_control(who)
        return actors

    def _check_next(self) -> None:
        state = self.state
        state.require_encounter()
        if self.is_gm or self.table.question:
            return
        if not state.fighting:
            raise Refusal("The GM starts the fight.")
        if state.ruling:
            raise Refusal("Play is waiting for the GM's ruling, and goes on when they press Continue.")
        if self.plays(state.turn):
            return
        if up := state.up():
            raise Refusal(f"{listed(map(str, up))} can still act. Until then only they or a GM can move play on.")
        if not any(map(self.plays, state.combatants)):
            raise Refusal("Only players and GMs move play on. `/join` seats your character.")

    # Finding combatants

    def actor(self, who: str | None = None) -> Combatant:
        """The combatant named, else the caller's whose turn it is, else their only one.

        A GM who has nobody of their own falls back on whoever is acting, and then on the only NPC.
        """
        state = self.state
        if who:
            named: Combatant = state.find(who)
            self.require_control(named)
            return named
        own = [each for each in state.combatants if self.plays(each)]
        npcs = [each for each in state.combatants if self.is_gm and self.table.player(each, self.now) is None]
        up, turn = state.up(), [state.turn] if state.turn else []
        choices: list[Combatant] = (
            [each for each in up if each in own + npcs]
            or [each for each in turn if each in own + npcs]
            or [each for each in own if each.status != "dead"]
            or own
            or ((up or turn) if self.is_gm else [])
            or npcs
        )
        if len(choices) > 1:
            raise Refusal(f"Say `who` it is for: {listed(map(str, choices[:10]), 'or')}.")
        if choices:
            return choices[0]
        if self.is_gm and state.combatants:
            raise Refusal("Say `who` it is for.")
        raise Refusal("You have no character at this table. `/join` or `/character create` seats one.")

    def actors(self, who: str | None) -> list[Combatant]:
        named = self.state.find_all(who) if who else [self.actor()]
        for each in named:
            self.require_control(each)
        return named

    def target(self, text: str) -> int:
        id_: int = self.state.find(text).id
        return id_

    def targets(self, text: str) -> tuple[int, ...]:
        return tuple(each.id for each in self.state.find_all(text))

    # Playing

    def play(self, command: Command, say: str | None = None, rolled: str | None = None) -> None:
        """Give a command as the caller, with their narration and the faces of their own dice."""
        actors, question = self.check(command), self.table.question
        command = command.model_copy(update={"by_gm": self.is_gm})
        self.discreet |= any(who.hidden for who in actors) and any(getattr(command, each) for each in command.veiled)
        require_one_roller(actors, rolled)
        if rolled and actors:
            self.take_dice(actors[0].id, rolled)
        self.narrate(say)
        spent = self.state.turn in actors and not self.state.up()
        try:
            self.apply(command)
        except Refusal as reason:
            if isinstance(command, Action) and (spent or isinstance(reason, NotNow)):
                raise Queueable(reason, Queued.of(command, say)) from None
            raise
        if rolled:
            self.tell(self.cup.hand_note())
        if others := [str(who) for who in actors if who.player and not self.plays(who)]:
            self.tell(f"-# The GM played this for {listed(others)}.")
        if isinstance(command, Action | Answer | Next):
            self.played = True
            self.table.clock.heard_from(self.user)
        if isinstance(command, Answer) and question:
            with suppress(Refusal):  # a game may take an answer that is not among the options shown
                self._offer_order(question, command.choice)

    def apply(self, command: Command) -> None:
        """Give a command whose rights have been checked."""
        table = self.table
        if isinstance(command, Next):
            table.state.ruling = False
        self.grows |= isinstance(command, Arrive | SetStats | SetCondition)
        self.tell(*table.system.word(table.system.apply(table.state, command, table.rules, self.cup)))

    def narrate(self, say: str | None) -> None:
        self.tell(*(f"> {typed(line.strip())}" for line in (say or "").splitlines() if line.strip()))

    def _offer_order(self, answered: Question, typed_answer: str) -> None:
        who, choice = answered.who, pick_name(typed_answer, answered.options, "option")
        question = self.table.question
        goes_on = question.who is who if question else self.state.decided
        if who and choice in self.table.system.QUESTIONS[answered.kind] and not goes_on:
            self.rows.append(cards.always(who, answered.kind, choice))

    def take_dice(self, roller: int | None, rolled: str) -> None:
        """Let the caller's physical dice stand for the roller's next ones."""
        if not self.is_gm and not self.table.options.hand_rolls:
            raise Refusal("At this table the bot throws all dice. A GM can `/table set hand_rolls yes`.")
        self.cup.put_in(roller, read_faces(rolled))
