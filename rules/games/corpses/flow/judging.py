"""What effects and attack bonuses are worth to autopilot, in HP of damage. These are rough guesses."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from rules.dice import parse_formula
from rules.games.corpses.abilities import Ability
from rules.games.corpses.combat.attack import damage_of
from rules.games.corpses.combat.harm import shrugs_off
from rules.games.corpses.homebrew import effects as fx
from rules.games.corpses.homebrew.conditions import CONDITIONS
from rules.games.corpses.homebrew.effect_reader import parse_effects
from rules.games.corpses.model.gear import Spell, Weapon
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import Defense

_TURNS = 3
"""How long a condition is expected to last."""
_HINDRANCE = 2
"""What a condition that hinders is worth, in turns of plain attacks."""
_EVEN = 0.5
"""Mean damage is compared as if every attack and spell landed this often."""
_CONDITION_OF = {"pin": "pinned", "knock out": "unconscious"}


def is_feared(rules: HouseRules, attacker: Sheet, defender: Sheet, frame: Defense) -> bool:
    """Return whether taking a blow would risk harmful effects as well."""
    for weapon in attacker.weapons:
        if weapon.effects and weapon.name == frame.weapon:
            return Judge(rules, attacker, defender).effects_of(weapon, 0) > 0
    return False


@dataclass
class Judge:
    """One combatant's weapons and spells, against one target."""

    rules: HouseRules
    who: Sheet
    target: Sheet
    within_condition: bool = False
    """The effects are a condition's own, so those of the conditions that they give are not followed in turn."""

    def weapon(self, weapon: Weapon) -> float:
        damage = self.damage(damage_of(self.who, weapon, self.rules).mean, weapon.type)
        worth = damage + self.effects_of(weapon, damage)
        if not weapon.attack_bonus:
            return worth
        who, target = self.who, self.target
        lead = who.level + who.abilities["dex" if weapon.ranged else "str"]
        lead -= target.level + target.abilities["dex"] + target.armor
        return worth * chance_to_hit(lead + weapon.attack_bonus) / chance_to_hit(lead)

    def spells(self, spells: Iterable[Spell], round_: int) -> list[tuple[float, str]]:
        """Return the worth and name of each that is for a foe.

        One with no dice waits out the even rounds, or a foe who keeps breaking free would stall the fight.
        """
        waits = round_ > 0 and round_ % 2 == 0
        return [
            (self._spell(each), each.name)
            for each in spells
            if each.dice or (each.effects and not (waits or each.heals or each.mends))
        ]

    def cast(self, spell: Spell) -> float:
        """Return what a spell can be expected to do, once its save is allowed for."""
        damage = self.damage(parse_formula(spell.dice).mean, spell.type) if spell.dice else 0
        lands = self._chance_to_fail(spell.save) if spell.save else 1
        return lands * min(damage + self.effects_of(spell, damage), self._life)

    def effects_of(self, thing: Weapon | Spell, damage: float) -> float:
        if not thing.effects or shrugs_off(self.target, thing.type):
            return 0
        return self.worth(parse_effects(thing.effects), damage)

    def _spell(self, spell: Spell) -> float:
        damage = self.damage(parse_formula(spell.dice).mean, spell.type) if spell.dice else 0
        lands = self._chance_to_fail(spell.save) if spell.save else 1
        return damage + self.effects_of(spell, damage) * lands / _EVEN

    def worth(self, effects: fx.Effects, blow: float = 0) -> float:
        return min(sum(self._effect(each, blow) for each in effects), self._life)

    def _effect(self, effect: fx.Effect, blow: float) -> float:
        match effect:
            case fx.Give(name, count):
                return 0 if self.target.has(name) else self._condition(name) * min(count or _TURNS, _TURNS) / _TURNS
            case fx.End(name):
                return -self._condition(name) if self.target.has(name) and not self.within_condition else 0
            case fx.Harm(dice, type_):
                return self.damage(parse_formula(dice).mean, type_)
            case fx.Heal(dice):
                return -parse_formula(dice).mean
            case fx.Lose(dice):
                return parse_formula(dice).mean
            case fx.Save(ability, failure, success):
                fails = self._chance_to_fail(ability)
                return fails * self.worth(failure, blow) + (1 - fails) * self.worth(success, blow)
            case fx.IfMetal(in_metal, otherwise):
                return self.worth(in_metal if self.target.metal else otherwise, blow)
            case fx.Choose(options):
                return self.worth(options[0].effects, blow)  # the one that autopilot takes
            case fx.Do("die"):
                return self._life
            case fx.Do("damage again"):
                return blow
            case fx.Do(deed) if deed in _CONDITION_OF:
                return self._effect(fx.Give(_CONDITION_OF[deed]), blow)
        return 0

    def _condition(self, name: str) -> float:
        condition = self.rules.book.homebrew.get(name) or self.who.definitions.get(name) or CONDITIONS.get(name)
        if not condition or name in self.target.immunities:
            return 0
        if condition.down:
            return self._life
        disarms = name == "disarmed" and self.target.carried
        hinders = disarms or condition.disadvantage or condition.forbids or condition.save
        worth = _HINDRANCE * self._plain_turn if hinders else 0
        if condition.each_turn and not self.within_condition:
            worth += _TURNS * replace(self, within_condition=True).worth(parse_effects(condition.each_turn))
        return worth

    @property
    def _life(self) -> int:
        return self.target.hp - (0 if self.target.minion else self.rules.death_at)

    @cached_property
    def _plain_turn(self) -> float:
        best = max(damage_of(self.who, weapon, self.rules).mean for weapon in self.who.ready)
        return max(best, 1) * (1 + self.who.extra_attacks)

    def damage(self, mean: float, type_: str | None) -> float:
        return mean * self.target.damage_taken(2, type_) / 2

    def _chance_to_fail(self, ability: Ability) -> float:
        needs = self.rules.save_target - self.target.level - self.target.abilities[ability]
        return min(max(needs - 1, 0), 20) / 20


@lru_cache(maxsize=256)
def chance_to_hit(lead: int) -> float:
    """Return about how often a d20 with this lead beats another. Natural 1s and 20s set the bounds."""
    lead = min(max(lead, -20), 20)
    return min(max(0.5 + lead / 20 - lead * abs(lead) / 800, 0.05), 0.95)
