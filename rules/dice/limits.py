"""How much one command may ask for."""

from dataclasses import dataclass

from rules.errors import OverLimit
from rules.text import Text
from rules.text.markdown import LONGEST_PROSE


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    of: str
    advice: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise OverLimit(self)

    def as_text(self) -> Text:
        return Text(f"The limit is {self.most:,} {self.of}. {self.advice}")


DICE = Limit(1_000, "dice in a command, explosions and rerolls included", "Roll fewer at a time.")
SIDES = Limit(1_000_000, "sides", "Use a smaller die.")
REPEATS = Limit(30, "repeats", "Roll fewer at a time.")
BRACKETS = Limit(20, "levels of brackets", "Take some out.")
CHARACTERS = Limit(1_000, "characters", "Shorten the roll or its comment.")
PROSE = Limit(LONGEST_PROSE, "characters of prose", "Post it in two parts.")
MAGNITUDE = Limit(10**15, "for a number or a product", "Use smaller numbers.")
