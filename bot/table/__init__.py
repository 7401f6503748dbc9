"""A table as it is stored: the game's snapshot, and the people and plans around it that undo leaves alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.table.settings import DAY, TableSettings
from rules.auto.plans import Plans
from rules.chance import Cup, RandomDice
from rules.data import copied, data
from rules.engine.choices import Asking, Offer, Question, TurnCard
from rules.engine.commands import Command
from rules.engine.scene import Scene
from rules.game import AnyGame
from rules.packs.homebrew import Homebrew, PackFile, merge
from rules.sheets.combatant import Combatant
from rules.text import Line

MOST_GMS = 50
LAPSES_BEFORE_AWAY = 2
UNDO_KEPT = 30 * DAY


@dataclass(frozen=True)
class Caller:
    """Who gives a command, and where. With no user, it is the bot's own clock."""

    guild: int
    channel: int
    user: int | None = None
    parent: int | None = None
    """The channel that this thread belongs to."""
    manages_server: bool = False
    interaction: int | None = None
    follows_party: bool = False
    """In a channel with no table, the command is for the caller's table."""
    even_deserted: bool = False
    """It is for this channel's table even if the party has moved on."""
    asked_in: int | None = None
    """The channel that the command came from, if that is not `channel`."""


@dataclass(frozen=True)
class Seat:
    character: int
    user: int
    name: str


@data
class Away:
    until: float | None = None
    cover: int | None = None
    lapsed: bool = False
    """They were marked away, and did not say so themselves."""


@data
class Clock:
    """The wait for whoever is prompted, in Unix time."""

    since: float | None = None
    remind_at: float | None = None
    deadline: float | None = None
    paused_at: float | None = None
    lapses: dict[int, int] = {}
    away: dict[int, Away] = {}
    checks: dict[int, float] = {}
    """When each check that was asked of the players is rolled for the late."""
    checks_asked_in: dict[int, int] = {}
    """The channel of each that was asked away from the table."""
    fresh_starts: int = 0
    """How often this wait has started over because the table was out of touch."""

    @property
    def due(self) -> float | None:
        waits = [] if self.paused_at else [self.remind_at or self.deadline, *self.checks.values()]
        return min(filter(None, [*waits, *(away.until for away in self.away.values())]), default=None)

    def heard_from(self, user: int) -> None:
        """Note that someone played, and so is no longer lapsing, nor away for having lapsed."""
        self.lapses.pop(user, None)
        if user in self.away and self.away[user].lapsed:
            del self.away[user]

    def count_lapse(self, user: int) -> None:
        self.lapses[user] = self.lapses.get(user, 0) + 1
        if self.lapses[user] >= LAPSES_BEFORE_AWAY:
            self.away.setdefault(user, Away(lapsed=True))

    def forgive(self, user: int) -> None:
        """Take back a user's last lapse, and any absence that it caused."""
        left = self.lapses.get(user, 0) - 1
        self.heard_from(user)
        if left > 0:
            self.lapses[user] = left

    def start(self, now: float, allowed: int | None) -> None:
        self.since, self.fresh_starts = now, 0
        self.remind_at, self.deadline = (now + allowed / 2, now + allowed) if allowed else (None, None)
        self.paused_at = self.paused_at and now


class Moment(NamedTuple):
    """What a table is being asked, and of whom. When either changes, somebody has to be told."""

    asked: object
    users: set[int]


class _InForce(NamedTuple):
    source: object
    rules: BaseModel
    options: TableSettings


@dataclass
class Table:
    id: int
    guild: int
    game: AnyGame
    state: Scene[Combatant]
    settings: dict[str, Any] = field(default_factory=dict)
    """Only what was changed from the defaults, house rules included."""
    gms: set[int] = field(default_factory=set)
    seats: dict[int, Seat] = field(default_factory=dict)
    """The players' characters, by combatant id."""
    plans: Plans = field(default_factory=Plans)
    clock: Clock = field(default_factory=Clock)
    prompt: int = 0
    """Buttons carry this number, and go stale when it rises."""
    last_id: int = 0
    """Outside the snapshot, so that undo never lets an id be used twice."""
    head: int | None = None
    """The step that holds the snapshot."""
    redo: list[int] = field(default_factory=list)
    undo_until: float | None = None
    """When undo ends, if no encounter is open and nothing changes before then."""
    log_from: int | None = None
    """The step that began the current or last encounter."""
    tracker: int | None = None
    stored: bool = False
    parent: int | None = None
    """A thread's channel, 0 for a channel of its own, and None until the bot has seen which it is."""
    deleted_at: float | None = None
    log_to: int | None = None
    """The step that ended the last encounter, unless one is open."""
    log_name: str = ""
    card: int | None = None
    """The live card: the message that holds the prompt's buttons."""
    packs: tuple[PackFile, ...] = ()
    """In the order in which they came. Those for another system lie idle."""
    _last_read: _InForce | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def in_use(self) -> bool:
        """Whether anyone plays here. A channel is also stored for having been told of a change elsewhere."""
        return self.log_from is not None or bool(self.state.combatants or self.state.loot)

    def homebrew_of(self, game: AnyGame) -> Homebrew:
        return merge(game, self.packs)

    @property
    def homebrew(self) -> Homebrew:
        return self.homebrew_of(self.game)

    @property
    def random_tables(self) -> Mapping[str, str]:
        """The rows of the packs' random tables, by name."""
        return self.homebrew.random_tables

    @property
    def values(self) -> dict[str, Any]:
        """The settings and house rules that the table or its packs have changed."""
        return self.homebrew.house_rules | self.settings

    def rules_of(self, game: AnyGame) -> BaseModel:
        return self.homebrew_of(game).rules(self.settings)

    @property
    def rules(self) -> BaseModel:
        return self._in_force().rules

    @property
    def options(self) -> TableSettings:
        return self._in_force().options

    @property
    def question(self) -> Question | None:
        return self.game.question(self.state, self.rules)

    @property
    def asking(self) -> Asking | None:
        return self.game.asking(self.state, self.rules)

    @property
    def spent(self) -> bool:
        """Whether all that is left is for somebody to start the next turn."""
        state = self.state
        return state.fighting and not (self.asking or state.ruling or state.decided or state.up())

    @property
    def time_allowed(self) -> int | None:
        """The seconds that the open question or turn waits."""
        options = self.options
        return options.question_deadline if options.question_deadline and self.asking else options.deadline

    def time_checks(self, now: float) -> None:
        """Give each open check its deadline, such as one that undo or an import has brought."""
        clock, allowed = self.clock, self.options.deadline
        if clock.checks or self.state.checks:
            due = (clock.paused_at or now) + (allowed or 0)
            clock.checks = {each.id: clock.checks.get(each.id, due) for each in self.state.checks if allowed}
            clock.checks_asked_in = {id_: each for id_, each in clock.checks_asked_in.items() if id_ in clock.checks}

    def legal(self) -> list[Offer]:
        return self.game.legal(self.state, self.rules)

    def label(self, id_: str) -> str:
        return self.game.label(self.rules, id_)

    def turn_card(self) -> TurnCard:
        return self.game.turn_card(self.state, self.rules)

    def view(self) -> list[Line]:
        return self.game.view(self.state, self.rules)

    def suggest(self, topic: str, who: Combatant | None = None) -> Sequence[str]:
        return self.game.suggest(self.state, self.rules, topic, who)

    def copy(self) -> "Table":
        """Return the table with a state of its own, to try things on."""
        return replace(self, state=copied(self.state))

    def rehearse(self, command: Command) -> None:
        """Carry out a command on a copy, with dice that don't count."""
        self.game.apply(self.state, command, self.rules, Cup(RandomDice(0)))

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def owner(self, who: Combatant | None) -> int | None:
        seat = self.seats.get(who.id) if who else None
        return seat.user if seat else None

    def characters(self, user: int | None) -> list[Combatant]:
        return [each for each in self.state.combatants if user is not None and self.owner(each) == user]

    def away(self, user: int | None, now: float) -> Away | None:
        away = self.clock.away.get(user or 0)
        return away if away and (away.until is None or now < away.until) else None

    def player(self, who: Combatant | None, now: float) -> int | None:
        """Return who plays them now: their owner, the owner's cover, or None for the GM."""
        owner = self.owner(who)
        if away := self.away(owner, now):
            return None if away.cover in self.gms or self.away(away.cover, now) else away.cover
        return owner

    def awaited(self) -> list[Combatant | None]:
        """Return those whom play waits for. None stands for the GM."""
        state = self.state
        if asking := self.asking:
            return [asking.who]
        if not state.fighting:
            return []
        return [None] if state.ruling or state.decided else [*state.up()] or [state.turn]

    def waiting_for(self, now: float) -> set[int]:
        """Return the users who have to act next."""
        players = {self.player(who, now) for who in self.awaited()}
        return {user for user in players if user} | (self.gms if None in players else set())

    def moment(self, now: float) -> Moment:
        state, question = self.state, self.question
        turn = (state.turn_number, state.turn and state.turn.id, state.ruling) if state.fighting else None
        asked = question and (question.kind, question.text)
        return Moment((state.encounter is None, turn, asked), self.waiting_for(now))

    def shows_secrets(self, user: int | None) -> bool:
        """Return whether this user may see the foes' numbers. None asks about the whole channel."""
        return self.is_gm(user) or self.options.reveal_foes

    def is_gm(self, user: int | None) -> bool:
        state = self.state
        return user in self.gms and not (self.has_stepped_down(user, state) and state.fighting and not state.decided)

    def has_stepped_down(self, user: int | None, state: Scene[Combatant]) -> bool:
        """Return whether a GM is a player in the fight of `state`, which may be an earlier one."""
        return any(self.seats[id_].user == user for id_ in state.stepped_down if id_ in self.seats)

    def _in_force(self) -> _InForce:
        """Read the settings, unless they are as they were. One command asks for them dozens of times."""
        source = self.game, self.packs, self.settings.copy()
        if not self._last_read or self._last_read.source != source:
            self._last_read = _InForce(source, self.rules_of(self.game), TableSettings.model_validate(self.settings))
        return self._last_read
