"""Making a character, and gaining a level. The author gives no rules for either, so all of it is our ruling."""

from rules.campaign.careers import Choice, Creation, Levelling, Step
from rules.dice import parse_formula
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.sheets.stats import MOST
from rules.text import Text, Words

_TOP_LEVEL = 20

CREATION = Creation(
    abilities=[
        Choice("Strength", "Hit in melee", "str"),
        Choice("Constitution", "Save against most wounds", "con"),
        Choice("Wisdom", "Save against fear", "wis"),
        Choice("Dexterity", "Shoot, and get one more turn a round for each point", "dex"),
        Choice("Intelligence", "Save where wits count", "int"),
        Choice("Charisma", "Save where presence counts", "cha"),
    ],
    standard=(15, 12, 12, 10, 10, 9),
    modifier=lambda score: score // 3 - 3,
    rule="A score's modifier is a third of it, less 3.",
    start="level 2, rations 3, gold 20",
    kits=Step(
        "Your kit",
        "It gives your HP, armor and any spells.",
        [
            Choice("Sellsword", "15 HP and mail; best with Strength", "hit die d10, armor 3, metal, class Sellsword"),
            Choice(
                "Cutpurse",
                "9 HP, leather and a spare blade; best with Dexterity",
                "hit die d6, armor 1, weapon Dirk d6 piercing, skill stealth +2, class Cutpurse",
            ),
            Choice(
                "Hedge Witch",
                "9 HP, no armor; spells of fire and frost",
                "hit die d6, counter spells 6 resets short, "
                "spell Cinder Dart 2d6 fire save dex targets 1 uses spells, "
                "spell Hoarfrost d8 cold save con targets 3 uses spells, class Hedge Witch",
            ),
            Choice(
                "Surgeon",
                "12 HP and a gambeson; heals, and mends wounds",
                "hit die d8, armor 2, counter spells 2 resets daily, spell Second Wind heals d6 targets 1 uses spells, "
                "item Surgeon's Kit x2, class Surgeon",
            ),
        ],
    ),
    gear=[
        Step(
            "Your weapon",
            "Its kind of damage decides which wounds it gives.",
            [
                Choice("Longsword", "d8+1 slashing; with Strength", "weapon Longsword"),
                Choice("Warhammer", "d8+1 bludgeoning; with Strength", "weapon Warhammer"),
                Choice("Spear", "d8 piercing; with Strength", "weapon Spear"),
                Choice("Crossbow", "d8 piercing from afar; with Dexterity", "weapon Crossbow"),
                Choice("Sling", "d4+1 bludgeoning from afar; with Dexterity", "weapon Sling"),
            ],
        ),
        Step(
            "Your pack",
            "Everyone also has 3 rations and 20 gold.",
            [
                Choice("Healer's", "A Healing Draught, which heals 2d4", "item Healing Draught"),
                Choice("Delver's", "Rope, torches and bandages", "item Rope, item Torch x3, item Bandages x2"),
                Choice("Purse", "20 more gold to spend with /buy", "gold += 20"),
            ],
        ),
    ],
)


def levelling(who: Sheet, rules: HouseRules) -> Levelling:
    return Levelling({"level": f"d{who.hit_die} more HP"} if who.level < _TOP_LEVEL else {}, usual="level")


def gain_level(play: Play, who: Sheet, choice: str) -> Words:
    """Add a Hit Die's roll to HP and its maximum."""
    most = who.max_hp
    roll = play.amount(who, parse_formula(f"d{who.hit_die}"), "Hit Die")
    who.level, who.set_max_hp = who.level + 1, min(most + roll, MOST)
    who.hp += who.max_hp - most
    return Text("**{}** more HP", who.max_hp - most)
