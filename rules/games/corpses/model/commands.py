"""The commands that only Corpses has."""

from rules.engine.commands import Action, Correction


class Pass(Action):
    """Do nothing with a turn of the surprise round, where `Next` would end everyone's."""

    slash = "pass"


class Inflict(Correction):
    """Apply a wound's row as if from a blow of 0 damage."""

    slash = "wound"
    targets: tuple[int, ...]
    type: str
    severity: str | None = None
