"""What people have decided in advance: standing orders, queued turns and autopilot."""

from typing import Any, Literal

from rules.data import data, from_plain, frozen_data, if_any, to_plain
from rules.engine.choices import Asking, Question
from rules.engine.commands import Action
from rules.errors import Refusal
from rules.sheets.combatant import Combatant


@frozen_data
class Subject:
    """One combatant, every NPC of a template, or a side."""

    kind: Literal["combatant", "template", "side"]
    key: int | str

    @classmethod
    def of(cls, who: Combatant) -> "Subject":
        return cls(kind="combatant", key=who.id)

    def covers(self, who: Combatant) -> bool:
        return self.key == (who.side if self.kind == "side" else who.id if self.kind == "combatant" else who.template)


Deputy = Literal["gm", "cover"] | None
"""Who made a plan for another's character, and so may see it too."""


@frozen_data
class Order:
    subject: Subject
    question: str
    answer: str | None
    """None means "ask me"."""
    below: int | None = None
    deputy: Deputy = if_any(None)


Target = int | Literal["weakest", "random", "usual"]
"""A combatant's id, or a way to choose one."""


@data
class Focus:
    """Whom a subject goes for on autopilot."""

    subject: Subject
    on: Target


@data
class Queued:
    """An action and its narration, stored by the name of its slash command."""

    slash: str
    options: dict[str, Any]
    say: str | None = None
    rolls: bool = if_any(False)
    """The `[[dice]]` in the narration are thrown when it runs."""

    @classmethod
    def of(cls, action: Action, say: str | None = None) -> "Queued":
        return cls(slash=action.slash, options=to_plain(action, exclude_defaults=True), say=say)

    def action(self) -> Action:
        for kind in Action.__subclasses__():
            if kind.slash == self.slash:
                return from_plain(kind, self.options)
        raise Refusal("That command no longer exists.")


@data
class Queue:
    """Actions to run in order. Unless they repeat, those that don't fit in one turn run in the next."""

    actions: list[Queued] = []
    repeat: bool = False
    fall_back: bool = False
    """Go for another foe when the target is down or out of reach."""
    then_end: bool = False
    """End the turn afterwards, even with actions left."""
    turn: int | None = None
    """The number of the turn in which it last ran."""
    done: int = 0
    """How many of its actions ran in that turn."""
    made_in: int | None = None
    """A turn of its owner's that was under way when it was queued. What fits there runs there."""
    waits_out: int | None = None
    """A turn in which the rest has been found not to fit."""
    deputy: Deputy = if_any(None)

    @property
    def has_more(self) -> bool:
        return self.done < len(self.actions)

    def keep_for_next_turn(self, place: int) -> None:
        if not self.repeat:
            del self.actions[:place]
        self.turn, self.done, self.made_in, self.waits_out = None, 0, None, self.made_in


@data
class Pressed:
    """A turn that is being played from the buttons, and so ends by itself."""

    turn: int
    last: str
    """The slash command of the last action pressed."""
    rest: list[Queued] = []
    """What that press has yet to do."""


@data
class Plans:
    orders: list[Order] = []
    queues: dict[int, Queue] = {}
    autopilot: list[Subject] = []
    focuses: list[Focus] = if_any([])
    pressed: Pressed | None = if_any(None)

    def orders_of(self, subject: Subject) -> list[Order]:
        """Return a subject's orders as they are tried: those with `below` first."""
        theirs = [order for order in self.orders if order.subject.key == subject.key and order.subject == subject]
        return sorted(theirs, key=lambda order: order.below is None)

    def order_for(self, question: Asking | Question) -> Order | None:
        """Return the first order that fits and is legal: their own, then their template's, then their side's."""
        if not self.orders:
            return None
        kinds = ["combatant"] if question.who and question.who.player else ["combatant", "template", "side"]
        return self._first_order(question, kinds)

    def fallback_for(self, question: Asking | Question) -> str | None:
        """Return the answer that the GM's orders for their side give for a player who is not there."""
        order = self._first_order(question, ["side"]) if question.who and question.who.player else None
        return order.answer if order else None

    def _first_order(self, question: Asking | Question, kinds: list[str]) -> Order | None:
        who = question.who
        if who is None:
            return None
        theirs = [order for order in self.orders if order.question == question.kind and order.subject.covers(who)]
        theirs = [order for order in theirs if order.subject.kind in kinds]
        for order in sorted(theirs, key=lambda order: (kinds.index(order.subject.kind), order.below is None)):
            in_force = order.below is None or who.vitality < order.below
            if in_force and (order.answer is None or order.answer in question.options):
                return order
        return None

    def on_autopilot(self, who: Combatant) -> bool:
        for subject in self.autopilot:  # noqa: SIM110 - asked on every move, and a generator costs more than the work
            if subject.covers(who):
                return True
        return False

    def focus_of(self, who: Combatant) -> Target:
        """Return whom they go for, by the latest focus that covers them."""
        for focus in reversed(self.focuses):
            if focus.subject.covers(who):
                return focus.on
        return "usual"

    def start_afresh(self, present: set[int]) -> None:
        """Forget every queued turn, and all that was planned for combatants who are no longer `present`."""
        self.queues, self.pressed = {}, None
        self.orders = [each for each in self.orders if each.subject.kind != "combatant" or each.subject.key in present]
        self.autopilot = [each for each in self.autopilot if each.kind != "combatant" or each.key in present]
        self.focuses = [
            each for each in self.focuses if each.subject.kind != "combatant" or each.subject.key in present
        ]

    def drop(self, who: Combatant) -> None:
        """Forget all that was planned for someone who has left."""
        self.queues.pop(who.id, None)
        self.orders = [order for order in self.orders if order.subject.key != who.id]  # no other kind has an id
        self.autopilot = [subject for subject in self.autopilot if subject.key != who.id]
        self.focuses = [focus for focus in self.focuses if who.id not in (focus.subject.key, focus.on)]
