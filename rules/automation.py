"""The one loop that plays on by itself: queued turns, then standing orders, then autopilot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from rules.chance import Cup
from rules.commands import Answer, Cast, Command, Next, Use
from rules.errors import Refusal
from rules.plans import Plans, Queue
from rules.scene import Combatant, Scene
from rules.system import AnySystem, Question

MOST_TURNS = 20

Cause = Literal["order", "queue", "autopilot", "advance", "dropped", "limit"]


@dataclass(slots=True)
class Beat:
    """One thing that happened by itself."""

    cause: Cause
    who: Combatant | None = None
    events: Sequence[Any] = ()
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
    state: Scene[Any]
    rules: BaseModel
    cup: Cup
    plans: Plans
    auto_advance: bool
    most_turns: int = MOST_TURNS

    def run(self) -> list[Beat]:
        """Play until a person is needed. A hold for the GM is left in `state.ruling`."""
        beats: list[Beat] = []
        turns: set[int] = set()
        while True:
            if question := self.system.question(self.state, self.rules):
                move = self._answer(question)
            else:
                move = self._play()
                if self.state.ruling:
                    self.state.ruling = self.state.fighting and (self.auto_advance or move is not None)
                    break
                if move and (move.who or beats):
                    turns.add(self.state.turn_number)
                if len(turns) > self.most_turns:
                    self.state.ruling = True
                    beats.append(Beat("limit"))
                    break
            if move is None:
                break
            beats.append(self._try_queued(move) if move.cause == "queue" else self._make(move))
        self._clear_finished_queues()
        return beats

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
        ends = self.auto_advance or (acting is not None and self.plans.on_autopilot(acting))
        if acting and (queue := self._running(acting)):
            if queue.done < len(queue.actions) and acting.active:
                return self._queued(acting, queue, queue.done)
            if queue.then_end and acting in up:
                return _Move("advance", acting, self.system.forfeit(state, acting))
            ends |= queue.then_end
        for who in up:
            queue = self.plans.queues.get(who.id)
            whole_turn = who is acting or state.round == 0  # not a deed in someone else's, such as a readied one
            if queue and whole_turn and not self._running(who) and (queue.turn is None or queue.repeat):
                return self._queued(who, queue, 0)
            if self.plans.on_autopilot(who):
                return _Move("autopilot", who, self.system.policy(state, self.rules, who))
        return _Move("advance", None, Next()) if ends and not up else None

    def _running(self, who: Combatant) -> Queue | None:
        """Their queue, if it began in the turn that is being played."""
        queue = self.plans.queues.get(who.id)
        return queue if queue and queue.turn == self.state.turn_number and who is self.state.turn else None

    def _queued(self, who: Combatant, queue: Queue, place: int) -> _Move:
        return _Move("queue", who, queue.actions[place].action(), place)

    def _make(self, move: _Move) -> Beat:
        return Beat(move.cause, move.who, self.system.apply(self.state, move.command, self.rules, self.cup))

    def _try_queued(self, move: _Move) -> Beat:
        assert move.who
        queue, trial = self.plans.queues[move.who.id], self.state.model_copy(deep=True)
        try:
            command = self._aimed(move.command, move.who, fall_back=queue.fall_back)
            events = self.system.apply(trial, command, self.rules, self.cup)
        except Refusal as refusal:
            del self.plans.queues[move.who.id]
            return Beat("dropped", move.who, text=str(refusal))
        self.state = trial
        queue.turn, queue.done = trial.turn_number, move.place + 1
        return Beat("queue", move.who, events, queue.actions[move.place].say or "")

    def _aimed(self, command: Command, who: Combatant, *, fall_back: bool) -> Command:
        """With `fall_back`, turn a command whose foe is down or gone on the first foe who stands."""
        target = getattr(command, "target", None)
        key = "name" if isinstance(command, Cast) else "id"
        aim = next((each for each in self.state.combatants if getattr(each, key) == target), None)
        lost = isinstance(target, int) if aim is None else aim.side != who.side and not aim.active
        if not (lost and fall_back) or isinstance(command, Use):
            return command
        foe = next(each for each in self.state.enemies(who) if each.active)
        return command.model_copy(update={"target": getattr(foe, key)})

    def _clear_finished_queues(self) -> None:
        for id_, queue in list(self.plans.queues.items()):
            if queue.turn is None or queue.repeat:
                continue
            unfinished = queue.done < len(queue.actions) or queue.then_end
            if not (unfinished and queue.turn in self.state.open_turns()):
                del self.plans.queues[id_]
