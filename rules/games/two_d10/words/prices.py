"""What an offer costs and risks, in the words that a button or a menu shows before it is pressed."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.games.two_d10.combat.attack import base_damage, threatens, weapon_bonuses
from rules.games.two_d10.equipment.gear import Weapon
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State
from rules.text import Words, counted, dotted


class Price(NamedTuple):
    actions: int = 1
    provokes: bool = False
    contested: bool = False
    """An enemy's block lies in the way."""

    @property
    def hint(self) -> Words:
        return dotted(counted(self.actions, "action"), *self._risks)

    def on(self, label: str) -> str:
        """Return a button's label. A button has no hint, so it says whatever is more than one safe action."""
        return f"{label} ({', '.join(self.remarks)})" if self.remarks else label

    @property
    def remarks(self) -> list[str]:
        return [counted(self.actions, "action"), *self._risks] if self.actions > 1 else self._risks

    @property
    def _risks(self) -> list[str]:
        risks = {"Fortitude contest": self.contested, "provokes": self.provokes}
        return [risk for risk, is_run in risks.items() if is_run]


def best_of(who: Sheet, weapons: Iterable[Weapon]) -> Weapon | None:
    """Return the weapon that hits hardest, and of equals most often. A foe's secret numbers play no part."""

    def worth(weapon: Weapon) -> tuple[int, int]:
        return base_damage(who, weapon, None), sum(weapon_bonuses(who, weapon, None).values())

    return max(weapons, key=worth, default=None)


def is_threatened(state: State, who: Sheet) -> bool:
    """Return whether someone engaged with them could make an opportunity attack."""
    return any(threatens(each, who) for each in state.engaged_with(who))
