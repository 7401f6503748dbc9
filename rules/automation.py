"""The one loop that plays on by itself: queued turns, then standing orders, then autopilot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from rules.chance import Cup
from rules.commands import Answer, Cast, Command, Next, Use
from rules.errors import AlreadySo, Refusal
from rules.items import TRUSTED
from rules.plans import Plans, Queue
from rules.scene import Combatant, Scene
from rules.system import AnySystem, Question

MOST_TURNS = 20

Cause = Literal["order", "queue", "autopilot", "advance", "dropped", "limit", "slow"]


@dataclass(slots=True)
class Beat:
    """One thing that happened by itself."""

    cause: Cause
    who: Combatant | None = None
    events: Sequence[object] = ()
    text: str = ""
    """A queued action's narration, or why it was dropped."""


@dataclass(slots=True)
class _Move:
    cause: Cause
    who: Combatant | None
    command: Command
    place: int = 0
    """Where a queued action stands in its queue."""


@dataclass
class Automation:
    """`run` changes the plans and may replace `state`, since a queued action is tried on a copy."""

    system: AnySystem
    state: Scene[Combatant]
    rules: BaseModel
    cup: Cup
    plans: Plans
    auto_advance: bool
    most_turns: int = MOST_TURNS
    timed: bool = False
    """A deadline would move play on, so a ruling has to hold it as it holds `auto_advance`."""
    time_is_up: Callable[[], bool] = lambda: False
    """Whether this run has kept other tables waiting long enough."""

    def run(self) -> list[Beat]:
        """Play until a person is needed. A hold for the GM is left in `state.ruling`."""
        beats: list[Beat] = []
        turns: set[int] = set()
        while True:
            if question := self.system.question(self.state, self.rules):
                move = self._answer(question)
            elif self.state.ruling:
                self.state.ruling = self._would_run_on()
                break
            elif (move := self._play()) and (move.who or beats):
                turns.add(self.state.turn_number)
                too_many = len(turns) > self.most_turns
                if too_many or (beats and self.time_is_up()):
                    self.state.ruling = True
                    beats.append(Beat("limit" if too_many else "slow"))
                    break
            if move is None:
                break
            beats += self._try_queued(move) if move.cause == "queue" else [self._make(move)]
        self._clear_finished_queues()
        return beats

    def _would_run_on(self) -> bool:
        """Return whether anything would happen by itself. If not, a ruling needs no Continue."""
        return self.state.fighting and (self.auto_advance or self.timed or self._play() is not None)

    def _answer(self, question: Question) -> _Move | None:
        if order := self.plans.order_for(question):
            return _Move("order", question.who, Answer(choice=order.answer)) if order.answer else None
        if question.who and self.plans.on_autopilot(question.who):
            return _Move("autopilot", question.who, self.system.policy(self.state, self.rules, question.who))
        return None

    def _play(self) -> _Move | None:
        state = self.state
        if not state.fighting or state.decided:
            return None
        acting, up = state.turn, state.up()
        done = acting is not None and self.plans.on_autopilot(acting)
        if acting and (queue := self._running(acting)):
            if queue.done < len(queue.actions) and acting.active:
                return self._queued(acting, queue, queue.done)
            if queue.then_end and acting in up:
                return _Move("advance", acting, self.system.forfeit(state, acting))
            done = done or queue.then_end
        if acting and (queue := self._ready(acting)) and queue.made_in == state.turn_number:
            return self._queued(acting, queue, 0)
        for who in up:
            whole_turn = who is acting or state.round == 0  # not a deed in someone else's, such as a readied one
            if whole_turn and (queue := self._ready(who)):
                return self._queued(who, queue, 0)
            if self.plans.on_autopilot(who):
                return _Move("autopilot", who, self.system.policy(state, self.rules, who))
        return _Move("advance", None, Next(unasked=not done)) if (done or self.auto_advance) and not up else None

    def _running(self, who: Combatant) -> Queue | None:
        """Return their queue, if it began in the turn that is being played."""
        queue = self.plans.queues.get(who.id)
        return queue if queue and queue.turn == self.state.turn_number and who is self.state.turn else None

    def _ready(self, who: Combatant) -> Queue | None:
        """Return their queue, if it can begin."""
        queue = self.plans.queues.get(who.id)
        if not queue or self._running(who) or (queue.waits_out == self.state.turn_number and who is self.state.turn):
            return None
        return queue if queue.turn is None or queue.repeat else None

    def _queued(self, who: Combatant, queue: Queue, place: int) -> _Move:
        return _Move("queue", who, queue.actions[place].action(), place)

    def _make(self, move: _Move) -> Beat:
        return Beat(move.cause, move.who, self.system.apply(self.state, move.command, self.rules, self.cup))

    def _try_queued(self, move: _Move) -> list[Beat]:
        assert move.who
        queue, beats = self.plans.queues[move.who.id], []
        try:
            events = self._first_legal(self._aims(move.command, move.who) if queue.fall_back else [move.command])
            beats = [Beat("queue", move.who, events, queue.actions[move.place].say or "")]
        except AlreadySo:
            pass
        except Refusal as refusal:
            if queue.made_in == self.state.turn_number:
                queue.keep_for_next_turn(move.place)
                return []
            del self.plans.queues[move.who.id]
            return [Beat("dropped", move.who, text=str(refusal))]
        queue.turn, queue.done = self.state.turn_number, move.place + 1
        return beats

    def _first_legal(self, commands: list[Command]) -> Sequence[object]:
        refusals, snapshot = [], self.state.model_dump_json()
        trial = None
        for command in commands:
            if trial is None or trial.model_dump_json() != snapshot:  # most refusals come before any change
                trial = type(self.state).model_validate_json(snapshot, context=TRUSTED)
            try:
                events = self.system.apply(trial, command, self.rules, self.cup)
            except AlreadySo:
                raise
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                self.state = trial
                return events
        raise refusals[0]

    def _aims(self, command: Command, who: Combatant) -> list[Command]:
        """Return the command aimed at its foe if they stand, and then at each other foe who does."""
        target = getattr(command, "target", None)
        key = "name" if isinstance(command, Cast) else "id"
        aim = next((each for each in self.state.combatants if getattr(each, key) == target), None)
        at_a_foe = isinstance(target, int) if aim is None else aim.side != who.side
        if not at_a_foe or isinstance(command, Use):
            return [command]
        foes = sorted((each for each in self.state.enemies(who) if each.active), key=lambda foe: foe is not aim)
        return [command.model_copy(update={"target": getattr(foe, key)}) for foe in foes] or [command]

    def _clear_finished_queues(self) -> None:
        for id_, queue in list(self.plans.queues.items()):
            if queue.turn is None or queue.repeat or not self.state.fighting:  # the end can be undone
                continue
            unfinished = queue.done < len(queue.actions) or queue.then_end
            if not (unfinished and queue.turn in self.state.open_turns()):
                del self.plans.queues[id_]
