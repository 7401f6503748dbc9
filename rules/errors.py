"""Why a command was not carried out."""

from typing import ClassVar

from rules.text import Text, Worded, resolve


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


class NotNow(Refusal):
    """A turn's command that came out of turn or during a question, and so could be queued."""

    code = "not now"


class AlreadySo(Refusal):
    """What the command would bring about holds already, so a queued turn skips it."""

    code = "already so"


NOBODY_STANDING = "Nobody is left standing to take a turn. The GM can add someone, or `/encounter end`."
NO_QUESTION = "No question is open. `/status` shows where the fight stands."
