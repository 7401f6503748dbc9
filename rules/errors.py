"""Why a command was not carried out."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rules.text import Text, Worded, Words, bold, joined, resolve, typed


class Refusal(Exception):
    """A command that changes nothing. It is worded like a `Text`, and says why and what to do instead."""

    code: ClassVar[str] = "refused"
    """The kind of refusal, which stays the same however it is worded."""

    def __init__(self, why: str | Worded, /, *values: object) -> None:
        super().__init__(Text(why, *values))

    def as_text(self) -> Text:
        return Text(self.args[0])

    def __str__(self) -> str:
        return resolve(self, secrets=False)


class NotAllowed(Refusal):
    """It is somebody else's to do or to see."""

    code = "not allowed"


class OverLimit(Refusal):
    code = "over a limit"


class UnknownName(Refusal):
    code = "unknown name"


class Ambiguous(Refusal):
    """What was typed could mean more than one thing."""

    code = "ambiguous"


class Reading(NamedTuple):
    """One way to read what someone wrote."""

    label: str
    gives: Words
    text: str
    """The same, written so that it has no other reading."""


class Unclear(Ambiguous):
    """The text `written` has readings for its writer to choose from. Where it was an option, each gets a button."""

    def __init__(self, why: Words, written: str, readings: Sequence[Reading]) -> None:
        ways = (Text("{}: write {}", bold(each.label), typed(each.text[:600])) for each in readings)
        super().__init__(joined([why, *ways], "\n"))
        self.why, self.written, self.readings = why, written, readings


class NotNow(Refusal):
    """A turn's command that came out of turn or during a question, and so could be queued."""

    code = "not now"


class AlreadySo(Refusal):
    """What the command would bring about holds already, so a queued turn skips it."""

    code = "already so"


NOBODY_STANDING = "Nobody is left standing to take a turn. The GM can add someone, or `/encounter end`."
NO_QUESTION = "No question is open. `/status` shows where the fight stands."
