"""One command in progress, and the rolls that every rule uses."""

from collections.abc import Sequence

from rules.chance import Dice
from rules.engine.play import Playing
from rules.games.two_d10.degrees import Roll
from rules.games.two_d10.equipment.gear import Ability
from rules.games.two_d10.model.events import Checked, Event, Happening, Noted
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import Frame, State
from rules.sheets.combatant import Combatant


class Play(Playing[State, HouseRules, Event]):
    def note(self, who: Sheet, what: Happening, text: str = "", number: int = 0, others: Sequence[Sheet] = ()) -> None:
        self.events.append(Noted(who, what, text, number, others))

    def then(self, *frames: Frame) -> None:
        """Do these next, in this order, before anything that was already waiting."""
        self.state.frames.extend(reversed(frames))

    def roll(self, who: Sheet, bonuses: dict[str, int], faces: tuple[int, int] | None = None) -> Roll:
        """2d10 + bonuses - Stress. `faces` are dice that they have already rolled by hand."""
        if who.stance.blazing:
            return Roll.in_a_blaze(bonuses)
        faces = faces or self.throw(who)
        return Roll.of(faces, bonuses | {"Stress": -who.stress}, low_doubles=self.rules.low_doubles)

    def throw(self, who: Sheet) -> tuple[int, int]:
        return self.cup.throw(who.id, 10), self.cup.throw(who.id, 10)

    def check(self, who: Sheet, purpose: str, bonuses: dict[str, int], target: int) -> int:
        """Roll for degrees, and tell it."""
        roll = self.roll(who, bonuses)
        self.tell(Checked(who, purpose, roll, target, roll.degrees(target)))
        return roll.degrees(target)

    def save(
        self,
        who: Sheet,
        ability: Ability,
        target: int,
        caster: Sheet | None = None,
        shifts: dict[str, int] | None = None,
    ) -> int:
        """Roll a save. The down and the broken do not roll: they count as one degree of failure."""
        roll = self.roll(who, who.check_bonuses(ability)) if who.active else None
        degrees = roll.degrees(target) if roll else -1
        self.tell(Checked(who, f"{ability.title()} save", roll, target, degrees, caster, shifts or {}))
        return degrees + sum((shifts or {}).values())

    def dice_of(self, roller: Combatant | None) -> Dice:
        return _TopFaces() if isinstance(roller, Sheet) and roller.stance.blazing else super().dice_of(roller)


class _TopFaces:
    """No dice are thrown in a Blaze of Glory."""

    def roll(self, sides: int) -> int:
        return sides

    def draw(self, labels: Sequence[str]) -> int:
        return 0
