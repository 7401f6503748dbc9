"""Why a command was not carried out."""


class Refusal(Exception):
    """A command that changes nothing. The message is marked text that says why, and what to do instead."""


class NotNow(Refusal):
    """A turn's command that came out of turn or during a question, and so could be queued."""


class AlreadySo(Refusal):
    """What the command would bring about holds already, so a queued turn skips it."""


class NobodyStanding(Refusal):
    def __str__(self) -> str:
        return "Nobody is left standing to take a turn. The GM can add someone, or `/encounter end`."


class NoQuestion(Refusal):
    def __str__(self) -> str:
        return "No question is open. `/status` shows where the fight stands."
