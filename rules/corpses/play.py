"""One command in progress, and the rolls that every rule uses."""

from rules.commands import Edge
from rules.corpses.conditions import CONDITIONS, Ability, Attempt
from rules.corpses.events import D20, Event, Saved
from rules.corpses.house_rules import HouseRules
from rules.corpses.sheet import Sheet
from rules.corpses.state import State
from rules.play import Playing


class Play(Playing[State, HouseRules, Event]):
    def die(self, who: Sheet, sides: int) -> int:
        return self.cup.throw(who.id, sides)

    def d20(self, who: Sheet, roll: str, bonuses: dict[str, int], edge: Edge | None = None) -> D20:
        """Disadvantage does not stack, and advantage cancels it."""
        if who.disadvantaged(roll):
            edge = None if edge == "advantage" else "disadvantage"
        faces = (self.die(who, 20), self.die(who, 20)) if edge else (self.die(who, 20),)
        return D20(who, faces, max(faces) if edge == "advantage" else min(faces), bonuses, edge)

    def save(
        self,
        who: Sheet,
        ability: Ability,
        purpose: str = "",
        *,
        edge: Edge | None = None,
        target: int | None = None,
    ) -> bool:
        target = self.rules.save_target if target is None else target
        roll = self.d20(who, ability, {"level": who.level, ability.upper(): who.abilities[ability]}, edge)
        self.tell(Saved(roll, ability, purpose, target, roll.total >= target))
        return roll.total >= target

    def manages(self, who: Sheet, attempt: Attempt) -> bool:
        """Make the saves that conditions ask before an attempt: one an ability, until one fails."""
        if not (held := who.conditions):
            return True
        asked = [rule.save for name, rule in CONDITIONS.items() if name in held and attempt in rule.save_to]
        return all(self.save(who, ability, f"to {attempt}") for ability in dict.fromkeys(asked) if ability)
