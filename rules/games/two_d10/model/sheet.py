"""A 2d10 combatant, and the formulas on their sheet."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

from rules.data import data, if_any, limited
from rules.games.two_d10.equipment.changes import Changes, spelt
from rules.games.two_d10.equipment.gear import (
    ABILITIES,
    MOST_CLASSES,
    UNARMORED,
    Ability,
    Armor,
    Bonus,
    Class,
    Count,
    Item,
    Name,
    Spell,
    Weapon,
    kind_of,
)
from rules.games.two_d10.equipment.projects import Project, Stake
from rules.games.two_d10.model.stance import Stance
from rules.names import fold
from rules.sheets.belongings import RICHEST
from rules.sheets.combatant import Combatant, Status
from rules.sheets.stats import MOST, MOST_OF_A_KIND, modifier_text, quoted
from rules.text import Gauge, Words, typed

Score = Annotated[int, Field(ge=-5, le=10)]
Degrees = Annotated[int, Field(ge=0, le=99)]

AGILITY_FOR_TWO_WEAPON = {1: 4, 2: 6}
_PLAIN_NUMBERS = {
    "training": 0, "crafting": 0, "recharge": 1, "extra_attacks": 0, "damage_bonus": 0, "precise": 0,
    "two_weapon": 0, "speed": 6, "stress": 0,
}  # fmt: skip
_RATINGS = ("resist", "pierce", "empower", "bane")


@data
class Sheet(Combatant):
    INJURY = "going down, or taking Stress"
    RESTS = ("breather", "hour", "night", "haven")
    RESERVES = ("hp", "spell_points")
    HARM = ("stress", "noted_conditions", "dead")
    OF_THE_FIGHT = ("stance",)

    gold: int = limited(0, ge=0, le=RICHEST)
    """Stored even at 0, since the exports of this game have always had it."""
    fortitude: Score = 0
    agility: Score = 0
    mind: Score = 0
    will: Score = 0
    classes: list[Class] = limited([], max_length=MOST_CLASSES)
    hp: Count = 12
    set_max_hp: int | None = limited(None, ge=1, le=MOST)
    set_defense: Count | None = None
    set_max_stress: Count | None = None
    stress: Count = 0
    training: Bonus = 0
    crafting: Bonus = 0
    armor: Armor | None = None
    trained: list[Name] = limited([], max_length=MOST_OF_A_KIND)
    weapons: list[Weapon] = limited([], max_length=MOST_OF_A_KIND)
    spells: list[Spell] = limited([], max_length=MOST_OF_A_KIND)
    items: list[Item] = limited([], max_length=MOST_OF_A_KIND)
    projects: list[Project] = limited([], max_length=MOST_OF_A_KIND)
    spell_points: Count = 0
    max_spell_points: Count = 0
    recharge: Count = 1
    recharging: int = if_any(0)
    """The minutes toward their next hour's spell points. The hours of a ritual put it below 0."""
    casting: Ability = "mind"
    extra_attacks: int = limited(0, ge=0, le=20)
    damage_bonus: Bonus = 0
    precise: Degrees = 0
    two_weapon: int = limited(0, ge=0, le=2)
    resist: dict[Name, Degrees] = limited({}, max_length=MOST_OF_A_KIND)
    pierce: dict[Name, Degrees] = limited({}, max_length=MOST_OF_A_KIND)
    empower: dict[Name, Degrees] = limited({}, max_length=MOST_OF_A_KIND)
    bane: dict[Name, Degrees] = limited({}, max_length=MOST_OF_A_KIND)
    tags: list[Name] = limited([], max_length=MOST_OF_A_KIND)
    sure_footed: bool = False
    flying: bool = False
    speed: int = limited(6, ge=0, le=99)
    noted_conditions: list[Name] = limited([], max_length=MOST_OF_A_KIND)
    changes: dict[Name, dict[Name, Bonus]] = if_any({}, max_length=MOST_OF_A_KIND)
    """What those conditions add while they last, by condition and then by stat. The other fields leave it out."""
    dead: bool = False
    near_miss: int | None = None
    """The number of their last check, while Stress could still turn it into a success."""
    at_stake: Stake | None = limited(None, discriminator="kind")
    """The work that hangs on that check."""
    stance: Stance = limited(Stance)

    @property
    def formula_hp(self) -> int:
        hp = 10 + max(1, self.will) + max(1, self.fortitude)
        for each in self.classes:
            hp += each.hp_per_level * each.levels
        return hp

    @property
    def max_hp(self) -> int:
        return self.set_max_hp or self.formula_hp

    @property
    def max_stress(self) -> int:
        return max(1, self.fortitude) + max(1, self.will) if self.set_max_stress is None else self.set_max_stress

    @property
    def unguarded_defense(self) -> int:
        """As the sheet has it, before any condition."""
        return self._defense_by(max(self.agility, self.mind))

    def _defense_by(self, wits: int) -> int:
        if self.set_defense is not None:
            return self.set_defense
        if not self.armor:
            return UNARMORED + wits
        return self.armor.base + (wits if self.armor.cap is None else min(wits, self.armor.cap))

    @property
    def defense(self) -> int:
        if not self.changes:
            return self._defense_by(max(self.agility, self.mind)) + self.stance.guarding
        wits = max(self.score("agility"), self.score("mind"))
        return self._defense_by(wits) + self.stance.guarding + self.change("defense")

    def change(self, stat: str) -> int:
        """Return what their conditions add to a stat."""
        if not self.changes:
            return 0
        return sum(changes.get(stat, 0) for name, changes in self.changes.items() if name in self.noted_conditions)

    def rating(self, kind: str, name: str) -> int:
        """Return their degrees of `resist`, `pierce`, `empower` or `bane` for an element or a tag."""
        degrees: int = getattr(self, kind).get(name, 0)
        return max(degrees + self.change(f"{kind} {name}"), 0) if self.changes else degrees

    @property
    def stride(self) -> int:
        return max(self.speed + self.change("speed"), 0)

    @property
    def can_flee(self) -> bool:
        return self.stride > 0

    def condition(self, name: str) -> str | None:
        """Return a condition of theirs as the sheet spells it."""
        return next((held for held in self.noted_conditions if fold(held) == fold(name)), None)

    def take_on(self, name: str, changes: Changes) -> str:
        """Note a condition, and return its name. One that they have keeps its changes, unless it is given others."""
        if not (held := self.condition(name)):
            self.noted_conditions.append(held := name)
            self.changes.pop(name, None)
        if changes:
            self.changes[held] = dict(changes)
        return held

    def shed(self, condition: str) -> None:
        self.noted_conditions.remove(condition)
        self.changes.pop(condition, None)
        self.timers.pop(condition, None)

    @property
    def whereabouts(self) -> str:
        return self.stance.place

    def score(self, ability: Ability) -> int:
        score: int = getattr(self, ability)
        return score + self.change(ability) if self.changes else score

    def check_bonuses(self, ability: Ability) -> dict[str, int]:
        """Return what is added to a check or a save."""
        penalty = self.armor.penalty if self.armor and ability == "agility" else 0
        return {ability.title(): self.score(ability), "armor": -penalty}

    def attack_bonuses(self, ability: Ability, score: int) -> dict[str, int]:
        penalty = self.armor.penalty if self.armor and self.armor.weight not in self.trained else 0
        return {ability.title(): score, "training": self.training + self.change("training"), "armor": -penalty}

    def can_strike_with(self, weapon: Weapon) -> bool:
        return self.can_wield(weapon) and not weapon.unloaded and self.can_use("weapon", weapon.name)

    def can_wield(self, weapon: Weapon) -> bool:
        return not weapon.special or fold(weapon.name) in self.trained or kind_of(weapon.name) in self.trained

    @property
    def paired_weapons(self) -> list[Weapon]:
        return [each for each in self.weapons if each.pairs and self.can_strike_with(each)]

    @property
    def melee_weapon(self) -> Weapon | None:
        """What they would make an opportunity attack with."""
        return next((each for each in self.weapons if not each.ranged and self.can_strike_with(each)), None)

    @property
    def actions_left(self) -> int:
        return 1 if self.stance.triggered else self.stance.actions

    @property
    def attacks_left(self) -> int:
        """An attack readied against someone is already spoken for."""
        held = 1 if self.stance.readied and self.stance.readied.against is not None else 0
        return max(1 + self.extra_attacks + self.change("extra attacks") - self.stance.attacks_made - held, 0)

    @property
    def broken(self) -> bool:
        return self.stress > self.max_stress and not self.stance.blazing

    @property
    def can_take_stress(self) -> bool:
        """Whether they may buy a Near Miss."""
        return self.player and self.stress < self.max_stress and not (self.dead or self.stance.blazing)

    def spend_item(self, item: Item) -> None:
        item.count -= 1
        self.items = [each for each in self.items if each.count]

    def forget_near_miss(self) -> None:
        self.near_miss = self.at_stake = None

    @property
    def is_caster(self) -> bool:
        return bool(self.max_spell_points or self.spells)

    @property
    def doomed(self) -> bool:
        return self.dead or self.stance.blazing

    @property
    def status(self) -> Status:
        return "active" if self.standing else "dead" if self.dead else "down"

    @property
    def standing(self) -> bool:
        return not (self.dead or self.fled) and (self.hp > 0 or self.stance.blazing)

    @property
    def active(self) -> bool:
        """The broken are on their feet, but out of the fight."""
        return self.standing and not (self.stress and self.broken)

    @property
    def vitality(self) -> int:
        return self.hp

    @property
    def injuries(self) -> int:
        """Getting up costs a Stress, so a fall still shows at the end."""
        return self.stress if self.hp else self.stress + 1

    @property
    def conditions(self) -> list[str]:
        return ["broken", *self.noted_conditions] if self.broken else [*self.noted_conditions]

    @property
    def health(self) -> str:
        """How a player sees a foe."""
        return Gauge(self.hp, self.max_hp, "HP").health if self.standing else self.fate

    def hit_points(self) -> Gauge:
        return self.gauge(self.hp, self.max_hp, "HP", self.health)

    def points(self) -> Words | Gauge:
        """Return their spell points, if they have any."""
        return self.gauge(self.spell_points, self.max_spell_points, "spell points") if self.max_spell_points else ""

    def glance(self) -> list[Words | Gauge]:
        if self.dead:
            return ["dead"]
        down = "" if self.standing else self.gm_only(self.fate)
        stress = self.gauge(self.stress, self.max_stress, "Stress") if self.stress else ""
        return [self.hit_points(), down, stress, *map(typed, self.conditions)]

    def game_numbers(self) -> dict[str, int]:
        names = ("fortitude", "agility", "mind", "will", "training", "crafting", "stress", "defense", "hp")
        numbers = {name: getattr(self, name) + self.change(name) for name in names}
        return numbers | {"defense": self.defense, "level": sum(each.levels for each in self.classes)}

    def blanked(self) -> Self:
        return replace(super(Sheet, self).blanked(), stance=Stance(place=self.stance.place, rank=self.stance.rank))

    def game_stats(self) -> dict[str, str]:
        """Return every entry that differs from a blank sheet's, and always the scores and HP."""
        stats = {f"class {each.name}": each.details for each in self.classes}
        stats |= {str(ability): modifier_text(getattr(self, ability)) for ability in ABILITIES}
        stats["hp"] = _pool(self.hp, self.max_hp)
        optional = {
            "defense": self.set_defense,
            "max stress": self.set_max_stress,
            "spell points": _pool(self.spell_points, self.max_spell_points) if self.max_spell_points else None,
            "casting": self.casting if self.casting != "mind" else None,
            "actions": self.stance.actions or None,
            "reaction": None if self.stance.reaction else "no",
        }
        stats |= {label: f"{value}" for label, value in optional.items() if value is not None}
        for field, blank in _PLAIN_NUMBERS.items():
            if getattr(self, field) != blank:
                stats[field.replace("_", " ")] = f"{getattr(self, field)}"
        stats |= {f"{key} {name}": f"{n}" for key in _RATINGS for name, n in getattr(self, key).items()}
        flags = {"sure-footed": self.sure_footed, "flying": self.flying, "dead": self.dead}
        stats |= {label: "" for label, holds in flags.items() if holds}
        words = {"trained": self.trained, "tag": self.tags}
        stats |= {f"{key} {quoted(word)}": "" for key, listed in words.items() for word in listed}
        stats |= {
            f"condition {quoted(name)}": spelt(self.changes.get(name, {}).items()) for name in self.noted_conditions
        }
        if self.armor:
            stats[f"armor {self.armor.name}"] = self.armor.details
        for key in ("weapon", "spell", "item", "project"):
            stats |= {f"{key} {thing.name}": thing.details for thing in getattr(self, f"{key}s")}
        return stats

    def for_reading(self) -> dict[str, str]:
        things = {f"weapon {each.name}": each.in_full for each in self.weapons}
        things |= {f"project {each.name}": each.in_words for each in self.projects}
        return self.as_written() | {"defense": f"{self.unguarded_defense}"} | self.with_uses(things)


def _pool(current: int, most: int) -> str:
    return f"{most}" if current == most else f"{current}/{most}"
