"""A 2d10 combatant, and the formulas on their sheet."""

from typing import Annotated, Self

from pydantic import Field

from rules.marks import typed
from rules.names import fold
from rules.scene import Combatant, Status
from rules.stats import MOST, MOST_OF_A_KIND
from rules.two_d10 import stats
from rules.two_d10.gear import (
    HP_PER_LEVEL,
    Ability,
    Armor,
    Bonus,
    Class,
    Count,
    Item,
    Name,
    Project,
    Spell,
    Weapon,
    kind_of,
)
from rules.two_d10.stance import Stance

Score = Annotated[int, Field(ge=-5, le=10)]
Degrees = Annotated[int, Field(ge=0, le=99)]


class Sheet(Combatant):
    INJURY = "going down, or taking Stress"

    fortitude: Score = 0
    agility: Score = 0
    mind: Score = 0
    will: Score = 0
    classes: list[Class] = Field([], max_length=len(HP_PER_LEVEL))
    hp: Count = 12
    set_max_hp: int | None = Field(None, ge=1, le=MOST)
    set_defense: Count | None = None
    set_max_stress: Count | None = None
    stress: Count = 0
    training: Bonus = 0
    crafting: Bonus = 0
    armor: Armor | None = None
    trained: list[Name] = Field([], max_length=MOST_OF_A_KIND)
    weapons: list[Weapon] = Field([], max_length=MOST_OF_A_KIND)
    spells: list[Spell] = Field([], max_length=MOST_OF_A_KIND)
    items: list[Item] = Field([], max_length=MOST_OF_A_KIND)
    projects: list[Project] = Field([], max_length=MOST_OF_A_KIND)
    spell_points: Count = 0
    max_spell_points: Count = 0
    recharge: Count = 1
    casting: Ability = "mind"
    extra_attacks: int = Field(0, ge=0, le=20)
    damage_bonus: Bonus = 0
    precise: Degrees = 0
    two_weapon: int = Field(0, ge=0, le=2)
    resist: dict[Name, Degrees] = Field({}, max_length=MOST_OF_A_KIND)
    pierce: dict[Name, Degrees] = Field({}, max_length=MOST_OF_A_KIND)
    empower: dict[Name, Degrees] = Field({}, max_length=MOST_OF_A_KIND)
    bane: dict[Name, Degrees] = Field({}, max_length=MOST_OF_A_KIND)
    tags: list[Name] = Field([], max_length=MOST_OF_A_KIND)
    sure_footed: bool = False
    flying: bool = False
    speed: int = Field(6, ge=0, le=99)
    gold: Count = 0
    noted_conditions: list[Name] = Field([], max_length=MOST_OF_A_KIND)
    """The GM's free text, which no rule reads."""
    dead: bool = False
    near_miss: int | None = None
    """The number of their last check, while Stress could still turn it into a success."""
    stance: Stance = Field(default_factory=Stance)

    @property
    def formula_hp(self) -> int:
        from_classes = sum(HP_PER_LEVEL[each.name] * each.levels for each in self.classes)
        return 10 + max(1, self.will) + max(1, self.fortitude) + from_classes

    @property
    def max_hp(self) -> int:
        return self.set_max_hp or self.formula_hp

    @property
    def max_stress(self) -> int:
        return max(1, self.fortitude) + max(1, self.will) if self.set_max_stress is None else self.set_max_stress

    @property
    def unguarded_defense(self) -> int:
        if self.set_defense is not None:
            return self.set_defense
        wits = max(self.agility, self.mind)
        if not self.armor:
            return 10 + wits
        return self.armor.base + (wits if self.armor.cap is None else min(wits, self.armor.cap))

    @property
    def defense(self) -> int:
        return self.unguarded_defense + self.stance.guarding

    def score(self, ability: Ability) -> int:
        score: int = getattr(self, ability)
        return score

    def check_bonuses(self, ability: Ability) -> dict[str, int]:
        """For a check or a save."""
        penalty = self.armor.penalty if self.armor and ability == "agility" else 0
        return {ability.title(): self.score(ability), "armor": -penalty}

    def attack_bonuses(self, ability: Ability, score: int) -> dict[str, int]:
        penalty = self.armor.penalty if self.armor and self.armor.weight not in self.trained else 0
        return {ability.title(): score, "training": self.training, "armor": -penalty}

    def can_wield(self, weapon: Weapon) -> bool:
        return not weapon.special or fold(weapon.name) in self.trained or kind_of(weapon.name) in self.trained

    @property
    def paired_weapons(self) -> list[Weapon]:
        return [each for each in self.weapons if each.pairs and self.can_wield(each) and not each.unloaded]

    @property
    def melee_weapon(self) -> Weapon | None:
        """What they would make an opportunity attack with."""
        return next(
            (each for each in self.weapons if not (each.ranged or each.unloaded) and self.can_wield(each)), None
        )

    @property
    def actions_left(self) -> int:
        return 1 if self.stance.triggered else self.stance.actions

    @property
    def attacks_left(self) -> int:
        """An attack readied against someone is already spoken for."""
        held = self.stance.readied is not None and self.stance.readied.against is not None
        return max(1 + self.extra_attacks - self.stance.attacks_made - held, 0)

    @property
    def broken(self) -> bool:
        return self.stress > self.max_stress and not self.stance.blazing

    @property
    def can_take_stress(self) -> bool:
        """Whether they may buy a Near Miss."""
        return self.player and self.stress < self.max_stress and not (self.dead or self.stance.blazing)

    @property
    def status(self) -> Status:
        return "dead" if self.dead else "active" if self.hp or self.stance.blazing else "down"

    @property
    def standing(self) -> bool:
        return self.status == "active"

    @property
    def active(self) -> bool:
        """The broken are on their feet, but out of the fight."""
        return self.standing and not self.broken

    @property
    def vitality(self) -> int:
        return self.hp

    @property
    def injuries(self) -> int:
        """Getting up costs a Stress, so a fall still shows at the end."""
        return self.stress + (self.hp == 0)

    @property
    def conditions(self) -> list[str]:
        return ["broken"] * self.broken + self.noted_conditions

    @property
    def health(self) -> str:
        """How a player sees a foe."""
        if not self.standing:
            return self.status
        return "unhurt" if self.hp >= self.max_hp else "hurt" if self.hp * 2 > self.max_hp else "badly hurt"

    def hp_text(self) -> str:
        return self.veil(f"{self.hp}/{self.max_hp} HP", self.health)

    def points_text(self) -> str:
        """To follow the summary, for those who have spell points."""
        return self.veil(f" · {self.spell_points}/{self.max_spell_points} spell points") * bool(self.max_spell_points)

    def summary(self) -> str:
        if self.dead:
            return "dead"
        down = "" if self.standing else self.veil(" · down")
        stress = self.veil(f" · {self.stress}/{self.max_stress} Stress") if self.stress else ""
        return self.hp_text() + down + stress + "".join(f" · {typed(name)}" for name in self.conditions)

    def numbers(self) -> dict[str, int]:
        names = ("fortitude", "agility", "mind", "will", "training", "crafting", "stress", "defense", "hp")
        return {name: getattr(self, name) for name in names} | {"level": sum(each.levels for each in self.classes)}

    def blanked(self) -> Self:
        return super().blanked().model_copy(update={"stance": Stance(place=self.stance.place, rank=self.stance.rank)})

    def stats(self) -> dict[str, str]:
        return stats.spell_out(self)

    def write(self, line: str, *, fresh: bool = False) -> None:
        stats.write(self, line, fresh=fresh)
