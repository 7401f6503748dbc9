"""What every game's state has in common: who is at the table, on which side, and whose turn it is."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Generic, Literal, Protocol, Self, TypeVar

from rules.data import data, if_any
from rules.errors import NotNow, OverLimit, Refusal, UnknownName
from rules.names import fold, pick, pick_name
from rules.sheets.combatant import FOES, PARTY, Combatant, Span
from rules.text import Line, Text, Worded, bold, dotted, listed, note, story, typed

MOST_COMBATANTS = 100
MOST_CHECKS = 10


C = TypeVar("C", bound=Combatant)


class OpenTurn(Protocol):
    @property
    def actor(self) -> int | None: ...
    @property
    def number(self) -> int: ...


@data
class Departure(Generic[C]):
    """A player's character as they were when they left the fight. Each game adds what else they left behind."""

    sheet: C
    round: int


@data
class Hiding(Generic[C]):
    """A foe that waits outside the fight, where no rule and no player can find it."""

    sheet: C
    at: str | None = None


@data
class Score:
    total: int
    passed: bool | None = None
    verdict: str = ""


@data
class Check:
    """A check that the GM has asked players to roll."""

    id: int
    what: str
    dc: int | None = None
    waiting: list[int] = []
    scores: dict[int, Score] = {}


@data
class Withdrawn(Generic[C]):
    """An NPC who left alive."""

    sheet: C
    how: str


D = TypeVar("D", bound=Departure[Any])


def take_departure(departed: list[D], id_: int) -> D:
    """Remove and return what was kept of someone who left."""
    for place, departure in enumerate(departed):
        if departure.sheet.id == id_:
            return departed.pop(place)
    raise Refusal("That character has not left this fight.")


@data
class Scene(Generic[C]):
    """The snapshot of a table. Each game's state adds its own turns and unfinished work.

    It also repeats the fields that hold sheets, since pydantic does not fill in a dataclass's inherited `C`.
    """

    version: Literal[1] = 1
    """A change of format raises this, and adds a `before` validator that upgrades older snapshots."""
    encounter: str | None = None
    """The open encounter's name, which may be empty. None between encounters."""
    round: int = 0
    turns_begun: int = 0
    ruling: bool = False
    """Something happened that the GM must rule on, so automatic play holds."""
    combatants: list[C] = []
    departed: Sequence[Departure[C]] = if_any([])
    """Those who may yet come back to this fight, so that leaving it gains nothing."""
    hiding: list[Hiding[C]] = if_any([], max_length=MOST_COMBATANTS)
    loot: C | None = if_any(None)
    """What fallen foes have left and the party has put by, on a sheet of its own."""
    treasure: C | None = if_any(None)
    """A prepared encounter's loot, which joins the pile when it ends."""
    placed: dict[str, int] = if_any({})
    """How much of each thing the GM has put with the loot in this encounter. Only that is saved with it."""
    deserted: bool = if_any(False)
    """The party has moved to another channel, and nobody has come since."""
    minutes: int = if_any(0, ge=0)
    """The game's time since the campaign began."""
    checks: list[Check] = if_any([], max_length=MOST_CHECKS)
    last_check: int = if_any(0)
    """So that a check is a change which undo can strike out, though it leaves every sheet as it was."""
    withdrawn: list[Withdrawn[C]] = if_any([], max_length=MOST_COMBATANTS)
    """Until the next encounter starts they can be spoken as, and brought back."""
    bequests: dict[int, dict[str, int]] = if_any({})
    """For each of the party's dead, how much of each thing in the loot was theirs."""
    stepped_down: list[int] = if_any([])
    """The characters whose players are no GMs while this fight is undecided."""
    grudges: dict[int, int] = if_any({})
    """Who last hurt each of those whose tactics are wild."""
    next_morale: dict[str, int] = if_any({})
    """For each side that has rolled for morale, how few have to be standing for it to roll again."""
    routed: list[int] = if_any([])
    """Those whose morale has broken, and who have yet to flee or surrender."""

    @property
    @abstractmethod
    def fighting(self) -> bool: ...

    @abstractmethod
    def turn_stack(self) -> Sequence[OpenTurn]:
        """Return the turns in progress. The last is being played, and interrupted those before it."""

    @property
    def turn(self) -> C | None:
        """Whose turn it is."""
        stack = self.turn_stack()
        actor = stack[-1].actor if stack else None
        return None if actor is None else self[actor]

    @property
    def turn_number(self) -> int:
        """What tells this turn from every other."""
        stack = self.turn_stack()
        return stack[-1].number if stack else 0

    @property
    def picture(self) -> str | None:
        """What the game calls its picture of the fight, if there is anything to draw."""
        return None

    def open_turns(self) -> list[int]:
        return [turn.number for turn in self.turn_stack()]

    @abstractmethod
    def up(self) -> list[C]:
        """Return those who have something left to do before play moves on; empty once the turn is spent."""

    def is_in_turn(self, who: C) -> bool:
        """Return whether a turn of theirs is in progress, though perhaps interrupted."""
        return any(turn.actor == who.id for turn in self.turn_stack())

    def ask_first(self, ready: Sequence[C]) -> None:
        """Put first the question for one of these, where several wait whose order does not matter."""

    def sharing_turn(self) -> list[C]:
        """Return those who are up together and each end their own part of the turn, in a game that has such turns."""
        return []

    def __getitem__(self, id_: int) -> C:
        for combatant in self.combatants:
            if combatant.id == id_:
                return combatant
        raise Refusal("That combatant is no longer here.")

    def get(self, id_: int | None) -> C | None:
        for combatant in self.combatants:
            if combatant.id == id_:
                return combatant
        return None

    def each(self, ids: Iterable[int]) -> list[C]:
        return [self[id_] for id_ in ids]

    def find(self, text: str) -> C:
        return pick(text, {combatant.name: combatant for combatant in self.combatants}, "combatant")

    def find_all(self, text: str) -> list[C]:
        """Read a name, a side, a pattern such as `Goblin *`, or a comma list of those."""
        whole = any(fold(text) == fold(combatant.name) for combatant in self.combatants)
        parts = [text] if whole else [part.strip() for part in text.split(",") if part.strip()] or [text]
        if len(distinct := dict.fromkeys(parts)) > MOST_COMBATANTS:
            raise OverLimit(
                f"A list can have {MOST_COMBATANTS} names at most. A side, or `Goblin *`, names many at once."
            )
        return list({each.id: each for part in distinct for each in self._matching(part)}.values())

    def party(self) -> list[C]:
        """Return the players' characters and their allies, who stay from one encounter to the next."""
        return [each for each in self.combatants if each.player or each.side == PARTY]

    def awaited_by(self, check: Check) -> list[C]:
        return [each for each in self.combatants if each.id in check.waiting and each.status != "dead"]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(combatant.side for combatant in self.combatants))

    def enemies(self, of: Combatant) -> list[C]:
        return [combatant for combatant in self.combatants if combatant.side != of.side]

    def active_enemies(self, of: Combatant) -> list[C]:
        side = of.side
        return [combatant for combatant in self.combatants if combatant.side != side and combatant.active]

    def in_reach(self, who: C, foe: C) -> bool:
        """Return whether the two are at close quarters, as everyone is in a game with no map."""
        return True

    def note_hurt(self, victim: Combatant, dealer: int | None) -> None:
        if victim.tactics == "wild" and dealer is not None:
            self.grudges[victim.id] = dealer

    def anyone_standing(self) -> bool:
        return any(combatant.active for combatant in self.combatants)

    def standing_sides(self) -> list[str]:
        return list(dict.fromkeys(combatant.side for combatant in self.combatants if combatant.active))

    @property
    def decided(self) -> bool:
        """Whether the fight has nobody left to oppose each other."""
        standing = None
        for combatant in self.combatants:
            if combatant.side != standing and combatant.active:
                if standing is not None:
                    return False
                standing = combatant.side
        return self.fighting

    @property
    def winner(self) -> str | None:
        standing = self.standing_sides()
        return standing[0] if self.fighting and len(standing) == 1 else None

    def require_encounter(self) -> None:
        if self.encounter is None:
            raise Refusal("There is no encounter here. A GM opens one with `/encounter start`.")

    def require_fight(self, start: str) -> None:
        """Refuse unless a fight is on. `start` is the game's name for the command that starts it."""
        if not self.fighting:
            self.require_encounter()
            raise NotNow(f"The fight hasn't started. The GM starts it with `{start}`.")

    def require_turn(self, who: C, idle: str, hint: str = "") -> None:
        """Refuse an action out of turn. `idle` says what it is time for while it is nobody's turn."""
        if self.turn is not who:
            whose = Text("{}'s turn", self.turn) if self.turn else idle
            raise NotNow("It is {}, so {} has to wait.{}", whose, who, hint and f" {hint}")

    def side_to_surprise(self, text: str, before: str) -> str:
        """Return the side that `text` names, if it can still have the surprise, which comes `before` the fight."""
        self.require_encounter()
        if self.fighting:
            raise Refusal(f"Surprise comes before {before}. `/gm turn` gives anyone a turn now.")
        return pick_name(text, self.standing_sides(), "side with anyone standing")

    def open(self, name: str) -> None:
        self.encounter, self.deserted, self.withdrawn = name, False, []

    def away(self) -> list[C]:
        """Return those whom a GM can bring back."""
        return [*(each.sheet for each in self.withdrawn), *(each for each in self.combatants if each.fled)]

    def keep_withdrawn(self, who: C, how: str) -> None:
        who.fled = False
        self.withdrawn = [*self.withdrawn, Withdrawn(sheet=who, how=how)][-MOST_COMBATANTS:]

    def scenery(self) -> Self:
        """Return an empty state with the same map, in a game that has one."""
        return type(self)()

    def close(self) -> None:
        """End the encounter, as far as every game does alike."""
        for who in self.combatants if self.fighting else ():
            who.ahead = 0  # whoever had rested, they all fought at the same hour
        self.encounter, self.round, self.ruling, self.departed = None, 0, False, []
        self.hiding, self.placed, self.stepped_down = [], {}, []
        self.grudges, self.next_morale, self.routed = {}, {}, []
        for leaver in self.leavers():
            self.combatants.remove(leaver)
            if leaver.fate != leaver.status:  # they fled or yielded
                self.keep_withdrawn(leaver, leaver.fate)
        for who in self.combatants:
            who.fled = False
            who.refill("encounter")

    def resting(self, ids: Sequence[int]) -> list[C]:
        if self.fighting:
            raise Refusal("Nobody rests during a fight. The GM ends it with `/encounter end`.")
        if not ids:
            raise Refusal("Nobody is here to rest. `/join` seats a character.")
        return self.each(ids)

    def bring_in(self, newcomer: C) -> None:
        if len(self.combatants) >= MOST_COMBATANTS:
            raise OverLimit(f"A table holds {MOST_COMBATANTS} combatants at most.")
        self.check_name(newcomer)
        self.combatants.append(newcomer)
        self.deserted = False

    def has_departed(self, id_: int) -> bool:
        return any(departure.sheet.id == id_ for departure in self.departed)

    def check_name(self, combatant: Combatant) -> None:
        if any(other.id != combatant.id and fold(other.name) == fold(combatant.name) for other in self.combatants):
            raise Refusal("Someone at this table is already called {}. Choose another name.", combatant)

    def leavers(self) -> list[C]:
        """Return those who go when the encounter ends: every NPC outside the party."""
        return [each for each in self.combatants if not each.player and each.side != PARTY]

    def set_timer(self, combatant: C, condition: str, rounds: int | Span | None) -> None:
        """Let a condition last for a span, for so many rounds counting this one, or for good."""
        if rounds is not None:
            combatant.due.pop(condition, None)
        if rounds is None:
            combatant.timers.pop(condition, None)
        elif isinstance(rounds, Span) and rounds.unit == "turn":
            combatant.timers[condition] = replace(rounds)
        else:
            combatant.timers[condition] = max(self.round, 1) + (rounds if isinstance(rounds, int) else rounds.count)

    def count_turn(self, who: C) -> None:
        """Note that a turn of `who` begins."""
        self.turns_begun += 1
        for bearer in self.combatants:
            if bearer.timers:
                for timer in bearer.timers.values():
                    if isinstance(timer, Span) and self._counts(bearer, timer) is who:
                        timer.count = max(timer.count - 1, 0)

    def takes_turns(self, who: C) -> bool:
        return who.active

    def _counts(self, bearer: C, timer: Span) -> C | None:
        """Return whose turns count a condition down, unless they have left."""
        return bearer if timer.of is None else self.get(timer.of)

    def count_round(self) -> None:
        """Note that a round begins. A condition that goes by someone who takes no turns goes by rounds instead."""
        self.round += 1
        for who in self.combatants:
            for condition, timer in who.timers.items():
                if isinstance(timer, Span) and not ((taker := self._counts(who, timer)) and self.takes_turns(taker)):
                    who.timers[condition] = self.round + timer.count

    def run_out(self) -> Iterator[tuple[C, str]]:
        """Take out and yield the timers whose last round or turn is over."""
        for who in self.combatants:
            if not who.timers:
                continue
            for condition, timer in list(who.timers.items()):
                if self._is_over(who, timer):
                    del who.timers[condition]
                    yield who, condition

    def roster(
        self, describe: Callable[[C], str | tuple[Sequence[str | Worded], Sequence[str | Worded]]]
    ) -> list[Line]:
        """Return each combatant's line under their side's name. `describe` gives it, or its parts and small print."""
        lines = []
        for side in sorted(self.sides(), key=lambda side: side != PARTY):
            lines.append(story("__{}__", typed(side.capitalize())))
            for each in [each for each in self.combatants if each.side == side]:
                described = describe(each)
                state, small_print = ([described], []) if isinstance(described, str) else described
                lines.append(story(dotted(Text("▶ {}", each) if each is self.turn else each, *state)))
                if any(small_print):
                    lines.append(note(dotted(*small_print)))
        return lines

    def _is_over(self, who: C, timer: int | Span) -> bool:
        if isinstance(timer, Span):
            taker = self._counts(who, timer)
            return not timer.count and (timer.at_start or not (taker and self.is_in_turn(taker)))
        return timer <= self.round

    def _matching(self, text: str) -> list[C]:
        wanted = fold(text)
        if exact := [each for each in self.combatants if fold(each.name) == wanted]:
            return exact
        if side := [each for each in self.combatants if each.side == wanted]:
            return side
        if wanted in (PARTY, FOES):
            raise UnknownName("Nobody is on the side {}.", bold(wanted))
        if "*" not in wanted:
            return self._by_prefix(text)
        start, _, end = re.sub(r"\*+", "*", wanted).partition("*")
        fits = [each for each in self.combatants if _between(fold(each.name), start, end)]
        if not fits:
            raise UnknownName("Nobody's name fits {}.", bold(text))
        return fits

    def _by_prefix(self, text: str) -> list[C]:
        try:
            return [self.find(text)]
        except UnknownName:
            side = pick_name(text, [*(each.name for each in self.combatants), *self.sides()], "combatant or side")
            return [each for each in self.combatants if each.side == side]


def _between(name: str, start: str, end: str) -> bool:
    """Match a pattern. `Goblin *` takes in a plain Goblin too, and `*gob*` anyone with that in their name."""
    inner, star, _ = end.partition("*")
    return f"{name} ".startswith(start) and (inner in name if star else name.endswith(end))


def living(targets: Sequence[C]) -> list[C]:
    """Leave out the dead, and refuse if that leaves nobody."""
    if alive := [target for target in targets if target.status != "dead"]:
        return alive
    raise Refusal("{} {} dead.", listed(targets), "is" if len(targets) == 1 else "are")


def present(targets: Sequence[C]) -> list[C]:
    """Leave out the dead and those who have fled, and refuse if that leaves nobody."""
    if here := [target for target in living(targets) if not target.fled]:
        return here
    raise Refusal("{} {} fled.", listed(targets), "has" if len(targets) == 1 else "have")
