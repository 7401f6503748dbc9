"""Where all chance comes from, and the record of who threw what."""

import random
import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rules.errors import OverLimit, Refusal
from rules.text import Line, bold, note, secret

MOST_THROWN = 20_000
"""Dice in one step that are nobody's. A stats line for a hundred sheets could keep every table waiting."""


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """Throw one die: 1 to `sides`."""

    def draw(self, labels: Sequence[str]) -> int:
        """Return the index of one chit or item."""


class RandomDice:
    """Fair dice: from the operating system, or repeatable from a seed."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randrange(sides) + 1

    def draw(self, labels: Sequence[str]) -> int:
        return self._random.randrange(len(labels))


class Throw(NamedTuple):
    roller: int | None
    sides: int
    face: int
    by_hand: bool


class Cup:
    """One step's dice. It notes who throws each, and takes a player's physical dice before its own."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.throws: list[Throw] = []
        self._hand: deque[int] = deque()
        self._hand_roller: int | None = None
        self._thrown_by_nobody = 0

    def held_by(self, roller: int | None) -> Dice:
        """Return the dice of the combatant with this id; None for dice that are nobody's."""
        return _Held(self, roller)

    def put_in(self, roller: int | None, faces: Iterable[int]) -> None:
        """Let these faces stand for the roller's next dice."""
        self._hand, self._hand_roller = deque(faces), roller

    def take_out(self) -> list[int]:
        """Remove and return the faces that were put in and never needed."""
        unused, self._hand = list(self._hand), deque()
        return unused

    def hand_note(self, *, hidden: bool = False) -> Line:
        """Take out what is left of the physical dice, and say which were used. Only the GM reads `hidden` faces."""
        unused = self.take_out()
        by_hand = [f"d{throw.sides} ({throw.face})" for throw in self.throws if throw.by_hand]
        notes = []
        if by_hand:
            notes.append(f"Rolled by hand: {', '.join(by_hand)}.")
        if len(by_hand) < len(self.throws):
            notes.append("The bot threw the rest.")
        if unused:
            notes.append(f"Not needed: {', '.join(map(str, unused))}.")
        text = f"✋ {' '.join(notes)}"
        return note(secret(text, "✋ Rolled by hand." if by_hand else "") if hidden else text)

    def throw(self, roller: int | None, sides: int) -> int:
        if roller is None:
            self._thrown_by_nobody += 1
            if self._thrown_by_nobody > MOST_THROWN:
                raise OverLimit(f"One command can throw {MOST_THROWN:,} dice at most. Do it in parts.")
        by_hand = bool(self._hand) and roller == self._hand_roller
        face = self._hand.popleft() if by_hand else self.dice.roll(sides)
        if by_hand and not 1 <= face <= sides:
            raise Refusal(f"A d{sides} can't show {face}. Give your dice in the order that they are rolled.")
        self.throws.append(Throw(roller, sides, face, by_hand))
        return face


class UnrecordedCup(Cup):
    """For the simulator, where nobody asks who threw what."""

    def held_by(self, roller: int | None) -> Dice:
        return self.dice

    def throw(self, roller: int | None, sides: int) -> int:
        return self.dice.roll(sides)


def read_faces(text: str) -> list[int]:
    """Read the `rolled` option."""
    if not re.fullmatch(r"[\s,;]*(\d{1,7}(?:[\s,;]+|$))+", text):
        raise Refusal("`rolled` takes the faces of your dice in order, such as `14 6`, not {}.", bold(text))
    return [int(face) for face in re.findall(r"\d+", text)]


@dataclass(slots=True)
class _Held:
    cup: Cup
    roller: int | None

    def roll(self, sides: int) -> int:
        return self.cup.throw(self.roller, sides)

    def draw(self, labels: Sequence[str]) -> int:
        return self.cup.dice.draw(labels)
