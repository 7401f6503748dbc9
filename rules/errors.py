"""Why a command was not carried out."""


class Refusal(Exception):
    """A command that changes nothing. The message is marked text that says why, and what to do instead."""


class NotNow(Refusal):
    """A turn's command that came out of turn or during a question, and so could be queued."""


class AlreadySo(Refusal):
    """What the command would bring about holds already, so a queued turn skips it."""
