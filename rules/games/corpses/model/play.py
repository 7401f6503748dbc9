"""One command in progress, and the rolls that every rule uses."""

from rules.engine.commands import Edge
from rules.engine.play import Playing
from rules.games.corpses.abilities import ABILITIES, Ability
from rules.games.corpses.homebrew.definitions import Attempt, Definitions
from rules.games.corpses.model.events import D20, Event, Saved
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import State


class Play(Playing[State, HouseRules, Event]):
    def die(self, who: Sheet, sides: int) -> int:
        return self.cup.throw(who.id, sides)

    def d20(self, who: Sheet, roll: str, bonuses: dict[str, int], edge: Edge | None = None) -> D20:
        if held := who.held():
            edge = _edge(held, roll, edge)
        first = self.cup.throw(who.id, 20)
        if not edge:
            return D20(who, (first,), first, bonuses, None)
        faces = first, self.die(who, 20)
        return D20(who, faces, max(faces) if edge == "advantage" else min(faces), bonuses, edge)

    def save(
        self, who: Sheet, ability: Ability, purpose: str = "", *, edge: Edge | None = None, target: int | None = None
    ) -> bool:
        target = self.rules.save_target if target is None else target
        roll = self.d20(who, ability, {"level": who.level, ability.upper(): who.abilities[ability]}, edge)
        self.tell(Saved(roll, ability, purpose, target, roll.total >= target))
        return roll.total >= target

    def manages(self, who: Sheet, attempt: Attempt) -> bool:
        """Make the saves that conditions ask before an attempt: one an ability, until one fails."""
        if not (held := who.held()):
            return True
        asked = {condition.save for condition in held.values() if attempt in condition.save_to}
        return all(self.save(who, ability, f"to {attempt}") for ability in ABILITIES if ability in asked)


def _edge(held: Definitions, roll: str, given: Edge | None) -> Edge | None:
    """Return a roll's edge. Disadvantage does not stack, and advantage cancels it."""
    names = {roll, "saves"} if roll in ABILITIES else {roll}
    helped, hindered = given == "advantage", given == "disadvantage"
    for condition in held.values():
        helped = helped or not names.isdisjoint(condition.advantage)
        hindered = hindered or not names.isdisjoint(condition.disadvantage)
    if helped == hindered:
        return None
    return "advantage" if helped else "disadvantage"
