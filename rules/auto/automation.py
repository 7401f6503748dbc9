"""The one loop that plays on by itself: queued turns, then standing orders, then autopilot."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from rules.auto.plans import Plans, Pressed, Queue
from rules.chance import Cup
from rules.data import from_json, to_json
from rules.engine import morale
from rules.engine.choices import Asking
from rules.engine.commands import Answer, Cast, Command, Next, Use
from rules.engine.scene import Scene
from rules.errors import AlreadySo, Refusal
from rules.game import AnyGame
from rules.sheets.combatant import Combatant
from rules.text import Text, Words

MOST_TURNS = 20
_NEXT, _NEXT_UNASKED = Next(), Next(unasked=True)

Cause = Literal["order", "fallback", "queue", "autopilot", "advance", "button", "cut short", "dropped", "limit", "slow"]


@dataclass(slots=True)
class Played:
    """One thing that happened by itself."""

    cause: Cause
    who: Combatant | None = None
    events: Sequence[object] = ()
    say: str = ""
    """A queued action's narration."""
    why_dropped: Words = ""
    rolls: bool = False
    """The narration has dice to throw."""


@dataclass(slots=True)
class _Move:
    cause: Cause
    who: Combatant | None
    command: Command
    place: int = 0
    """Where a queued action stands in its queue."""


@dataclass(slots=True)
class Automation:
    """`run` changes the plans and may replace `state`, since a queued action is tried on a copy."""

    game: AnyGame
    state: Scene[Combatant]
    rules: BaseModel
    cup: Cup
    plans: Plans
    auto_advance: bool
    most_turns: int = MOST_TURNS
    timed: bool = False
    """A deadline would move play on, so a ruling has to hold it as it holds `auto_advance`."""
    time_is_up: Callable[[], bool] | None = None
    """Whether this run has kept other tables waiting long enough."""
    away: Collection[int] = ()
    """The combatants whose players are away."""
    uncovered: Collection[int] = ()
    """Those of them whom no other player stands in for."""
    _drawn: dict[tuple[int, int], int] = field(default_factory=dict, init=False)
    """The foe drawn at random, by turn and attacker."""
    _piloted: set[int] = field(default_factory=set, init=False)

    def run(self) -> list[Played]:
        """Play until a person is needed. A hold for the GM is left in `state.ruling`."""
        played: list[Played] = []
        turns: set[int] = set()
        game, rules, plans = self.game, self.rules, self.plans
        self._piloted = {each.id for each in self.state.combatants if plans.on_autopilot(each)}
        while True:
            state = self.state
            if plans.queues:
                self._carry_queues_over()
            if question := game.asking(state, rules):
                move = self._answer(question)
            elif state.ruling:
                plans.pressed = None
                state.ruling = self._would_run_on()
                break
            elif (move := self._play()) and (move.who or played):
                turns.add(state.turn_number)
                too_many = len(turns) > self.most_turns
                if too_many or (played and self.time_is_up and self.time_is_up()):
                    state.ruling = True
                    played.append(Played("limit" if too_many else "slow"))
                    break
            if move is None:
                break
            if move.cause == "queue":
                played += self._try_queued(move)
            elif move.cause == "button":
                played += self._try_pressed(move)
            else:
                played.append(Played(move.cause, move.who, game.apply(state, move.command, rules, self.cup)))
        self._clear_finished_queues()
        return played

    def _would_run_on(self) -> bool:
        """Return whether anything would happen by itself. If not, a ruling needs no Continue."""
        return self.state.fighting and (self.auto_advance or self.timed or self._play() is not None)

    def _answer(self, question: Asking) -> _Move | None:
        who, order = question.who, self.plans.order_for(question)
        if order and order.answer:
            return _Move("order", who, Answer(choice=order.answer))
        if who and who.id in self.uncovered and (fallback := self.plans.fallback_for(question)):
            return _Move("fallback", who, Answer(choice=fallback))
        if who and not order and who.id in self._piloted:
            return _Move("autopilot", who, self.game.policy(self.state, self.rules, who))
        return None

    def _play(self) -> _Move | None:
        state, plans = self.state, self.plans
        if not state.fighting or state.decided:
            return None
        if state.routed and (foes := [each for each in morale.wavering(state) if each.id in self._piloted]):
            return _Move("advance", foes[0], morale.way_out(foes))
        up = state.up()
        if plans.queues and (move := self._go_on_with_queue(up)):
            return move
        if plans.pressed and (move := self._go_on_from_button(plans.pressed, up)):
            return move
        for who in up:
            # A queue waits for a whole turn, and not for a deed in someone else's, such as a readied one.
            if plans.queues and (who is state.turn or state.round == 0) and (queue := self._ready(who)):
                return self._queued(who, queue, 0)
            if who.id in self._piloted:
                aim_at = self._aim_at(who) if plans.focuses or self.away else ()
                return _Move("autopilot", who, self.game.policy(state, self.rules, who, aim_at))
        if up:
            return None
        acting = state.turn
        if acting and (acting.id in self._piloted or ((queue := self._running(acting)) and queue.then_end)):
            return _Move("advance", None, _NEXT)
        return _Move("advance", None, _NEXT_UNASKED) if self.auto_advance else None

    def _go_on_with_queue(self, up: list[Combatant]) -> _Move | None:
        """Return what the queue of whoever's turn it is has to do in this turn."""
        state = self.state
        if not (acting := state.turn):
            return None
        if queue := self._running(acting):
            if queue.has_more and acting.active and queue.waits_out != state.turn_number:
                return self._queued(acting, queue, queue.done)
            if acting in up and (queue.then_end or self._is_for_next_turn(queue)):
                return _Move("advance", acting, self.game.forfeit(state, acting))
        if (queue := self._ready(acting)) and queue.made_in == state.turn_number:
            return self._queued(acting, queue, 0)
        return None

    def _go_on_from_button(self, pressed: Pressed, up: list[Combatant]) -> _Move | None:
        """Return the rest of what a button does, or else the end of a turn that has nothing useful left."""
        state = self.state
        if pressed.turn != state.turn_number or not (who := state.turn):
            return None
        if pressed.rest:
            return _Move("button", who, pressed.rest[0].action())
        if not up or (up == [who] and self.game.is_done(state, self.rules, who, pressed.last)):
            return _Move("button", None, _NEXT_UNASKED)
        return None

    def _try_pressed(self, move: _Move) -> list[Played]:
        pressed, self.plans.pressed = self.plans.pressed, None
        assert pressed
        try:
            events = self._first_legal([move.command])
        except Refusal as refusal:
            return [Played("cut short", move.who, why_dropped=Text(refusal))] if move.who else []
        if pressed.rest:
            self.plans.pressed = Pressed(turn=pressed.turn, last=move.command.slash, rest=pressed.rest[1:])
        return [Played("button", move.who, events)]

    def _is_for_next_turn(self, queue: Queue) -> bool:
        """Return whether a queue waits to do again what this turn has no more of, such as an attack."""
        if not queue.has_more:
            return False
        kind, legal = queue.actions[queue.done].slash, self.game.legal(self.state, self.rules)
        done = [each.slash for each in queue.actions[: queue.done]]
        return kind in done and all(offer.command.slash != kind for offer in legal)

    def _aim_at(self, who: Combatant) -> Collection[int]:
        """Return the foes for autopilot to go for. With no focus, that is all whose players are here."""
        focus = self.plans.focus_of(who)
        foes = {foe.id: foe for foe in self.state.enemies(who) if foe.active}
        if isinstance(focus, int) and focus in foes:
            return [focus]
        if focus == "weakest" and foes:
            return [min(foes, key=lambda id_: foes[id_].vitality)]
        if focus == "random" and foes:
            turn = self.state.turn_number, who.id
            if self._drawn.get(turn) not in foes:
                self._drawn[turn] = list(foes)[self.cup.dice.draw([foe.name for foe in foes.values()])]
            return [self._drawn[turn]]
        present = [id_ for id_ in foes if id_ not in self.away]
        return present if len(present) < len(foes) else ()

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

    def _try_queued(self, move: _Move) -> list[Played]:
        assert move.who
        queue, played = self.plans.queues[move.who.id], []
        try:
            events = self._first_legal(self._aims(move.command, move.who) if queue.fall_back else [move.command])
            queued = queue.actions[move.place]
            played = [Played("queue", move.who, events, queued.say or "", rolls=queued.rolls)]
        except AlreadySo:
            pass
        except Refusal as refusal:
            if queue.made_in == self.state.turn_number:
                queue.keep_for_next_turn(move.place)
                return []
            if move.place > 0 and not queue.repeat:
                queue.waits_out = self.state.turn_number
                return []
            del self.plans.queues[move.who.id]
            return [Played("dropped", move.who, why_dropped=Text(refusal))]
        queue.turn, queue.done = self.state.turn_number, move.place + 1
        return played

    def _first_legal(self, commands: list[Command]) -> Sequence[object]:
        refusals, snapshot = [], to_json(self.state)
        trial = None
        for command in commands:
            if trial is None or to_json(trial) != snapshot:  # most refusals come before any change
                trial = from_json(type(self.state), snapshot)
            try:
                events = self.game.apply(trial, command, self.rules, self.cup)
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
        return [command.but(target=getattr(foe, key)) for foe in foes] or [command]

    def _carry_queues_over(self) -> None:
        """Make what is left of each queue whose turn is over its owner's next queued turn."""
        for queue in self.plans.queues.values():
            is_over = queue.turn is not None and queue.turn not in self.state.open_turns()
            if is_over and queue.has_more and not queue.repeat and self.state.fighting:
                queue.keep_for_next_turn(queue.done)

    def _clear_finished_queues(self) -> None:
        for id_, queue in list(self.plans.queues.items()):
            if queue.turn is None or queue.repeat or not self.state.fighting:  # the end can be undone
                continue
            unfinished = queue.has_more or queue.then_end
            if not (unfinished and queue.turn in self.state.open_turns()):
                del self.plans.queues[id_]
