"""What each condition does, and how it ends."""

from dataclasses import dataclass
from typing import Literal

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Attempt = Literal["move", "stand", "attack", "defend"]
Ending = Literal["encounter", "wound", "rest", "long rest", "waking", "gm"]

ABILITIES: dict[Ability, str] = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


@dataclass(frozen=True)
class Condition:
    effect: str
    ends: Ending
    no_dodge: bool = False
    down: bool = False
    disadvantage: tuple[str, ...] = ()
    """On "attack", on "defend", or on the saves of an ability."""
    save: Ability | None = None
    save_to: tuple[Attempt, ...] = ()


CONDITIONS: dict[str, Condition] = {
    "prone": Condition("no Dodge; quarter speed; standing up takes the turn", "encounter", no_dodge=True),
    "hamstrung": Condition(
        "no Dodge; quarter speed; STR save to stand", "wound", no_dodge=True, save="str", save_to=("stand",)
    ),
    "disarmed": Condition("a weapon is on the ground; picking it up is an action", "encounter"),
    "pinned": Condition("no Dodge; trying to move draws blood; STR save to pull free", "encounter", no_dodge=True),
    "stuck": Condition("no move or Dodge; STR save to break free", "encounter", no_dodge=True),
    "bleeding": Condition("CON save as each turn starts, or d3 damage", "encounter"),
    "burning": Condition("DEX save as each turn starts, or d3 damage", "encounter"),
    "broken arm": Condition("STR save to attack", "wound", save="str", save_to=("attack",)),
    "broken leg": Condition("STR save to move or stand", "wound", save="str", save_to=("move", "stand")),
    "broken ribs": Condition("disadvantage on CON saves", "wound", disadvantage=("con",)),
    "crippled": Condition("CON save to move", "wound", save="con", save_to=("move",)),
    "weakened": Condition("disadvantage on all saves", "wound", disadvantage=tuple(ABILITIES)),
    "shredded": Condition("disadvantage on STR, DEX and CON saves", "wound", disadvantage=("str", "dex", "con")),
    "withered": Condition(
        "disadvantage on every attack, defense and save",
        "wound",
        disadvantage=("attack", "defend", *ABILITIES),
    ),
    "blind": Condition("disadvantage on attack and defense", "wound", disadvantage=("attack", "defend")),
    "deaf": Condition("hears nothing", "wound"),
    "slowed": Condition("half speed", "wound"),
    "one-handed": Condition("no dual-wielding", "gm"),
    "one-legged": Condition(
        "no Dodge; quarter speed; STR save to stand", "gm", no_dodge=True, save="str", save_to=("stand",)
    ),
    "frostbitten": Condition(
        "CON save to move, attack or defend", "rest", save="con", save_to=("move", "attack", "defend")
    ),
    "unconscious": Condition("down", "waking", down=True),
    "paralyzed": Condition("down", "wound", down=True),
    "cracked": Condition("for the GM to narrate", "long rest"),
}

DOWN = frozenset(name for name, condition in CONDITIONS.items() if condition.down)
TICKS: dict[str, Ability] = {"bleeding": "con", "burning": "dex"}
