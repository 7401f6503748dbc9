"""A wound as a sheet bears it."""

from typing import Any

from pydantic import model_validator

from rules.data import data
from rules.games.corpses.homebrew.effects import Losable

MOST_USUAL_LOSS = 3


@data
class Wound:
    name: str
    """The id of its row."""
    conditions: list[str] = []
    """Those that end when it heals."""
    lost: dict[Losable, int] = {}
    """The armor and abilities that come back when it heals."""

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, fields: Any) -> Any:
        """Read `took`, the one number that older snapshots hold."""
        if isinstance(fields, dict) and "took" in fields:
            fields = dict(fields)
            if took := fields.pop("took"):
                fields["lost"] = dict.fromkeys(usual_losses(fields.get("name")), took)
        return fields

    @property
    def details(self) -> str:
        amounts = set(self.lost.values())
        if tuple(self.lost) == usual_losses(self.name) and len(amounts) == 1 and 0 < max(amounts) <= MOST_USUAL_LOSS:
            took = [f"took {amounts.pop()}"]
        else:
            took = [f"took {amount} {what}" for what, amount in self.lost.items() if amount]
        return " ".join([*took, *(f"with {name}" for name in self.conditions)])


def usual_losses(wound: object) -> tuple[Losable, ...]:
    """Return what a plain `took 2` means on a wound of this name."""
    return ("armor",) if wound == "Etched" else ("str", "con")
