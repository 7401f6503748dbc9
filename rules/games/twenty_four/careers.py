"""Making a character, and gaining a level. The author gives no rules for either, so all of it is our ruling."""

from rules.campaign.careers import Choice, Creation, Levelling, Step
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.play import Play
from rules.games.twenty_four.model.roll import SKILLS, TOP_RANK
from rules.games.twenty_four.model.sheet import Sheet
from rules.sheets.stats import MOST
from rules.text import Words

CREATION = Creation(
    noun="skill",
    abilities=[
        Choice("Melee", "Strike and parry up close", "melee"),
        Choice("Athletics", "Close in, get away and wrestle", "athletics"),
        Choice("Ranged", "Shoot from afar", "ranged"),
        Choice("Lore", "Read a foe, and know things", "lore"),
        Choice("Social", "Talk people round", "social"),
        Choice("Thievery", "Sneak, and open locks", "thievery"),
        Choice("Science", "Work out how things go", "science"),
        Choice("Magic", "Cast spells, as the GM allows", "magic"),
    ],
    standard=(15, 13, 11, 11),
    modifier=lambda score: max((score - 9) // 2, 0),
    signed=False,
    rule="A score of 11 is rank 1, and each two points more are another.",
    start="gold 20",
    kits=Step(
        "Your kit",
        "It gives your armor, and tags, which are Leverage where they apply.",
        [
            Choice("Warden", "Medium armor, and the tag Veteran", "armor medium, tag Veteran, class Warden"),
            Choice("Duelist", "Light armor, and the tag Duelist", "armor light, tag Duelist, class Duelist"),
            Choice("Hunter", "Light armor, and the tag Tracker", "armor light, tag Tracker, class Hunter"),
            Choice(
                "Scholar",
                "No armor; +1 Lore, the tags Anatomist and Tactician",
                "lore += 1, tag Anatomist, tag Tactician, class Scholar",
            ),
            Choice(
                "Wrestler",
                "Light armor, 10 stamina, the tag Wrestler",
                "stamina 10, armor light, tag Wrestler, class Wrestler",
            ),
        ],
    ),
    gear=[
        Step(
            "Your weapon",
            "A two-handed one deals 2 wounds, and is no use in a Grapple.",
            [
                Choice("Maul", "Two-handed, and gets through armor; with a dagger", "weapon Maul, weapon Dagger"),
                Choice("Rapier", "Bleeds stamina, whatever the armor; with a dagger", "weapon Rapier, weapon Dagger"),
                Choice("Hatchet", "Ruins armor; with a sling", "weapon Hatchet, weapon Sling"),
                Choice("Longbow", "Two-handed, from afar; with a dagger", "weapon Longbow, weapon Dagger"),
            ],
        ),
        Step(
            "Your pack",
            "Everyone also has 20 gold.",
            [
                Choice("Delver's", "Rope, a lantern and rations", "item Rope, item Lantern, counter rations 7"),
                Choice("Burglar's", "Lockpicks, rope and torches", "item Lockpicks, item Rope, item Torch x3"),
                Choice("Purse", "15 more gold to spend with /buy", "gold += 15"),
            ],
        ),
    ],
)


def levelling(who: Sheet, rules: HouseRules) -> Levelling:
    choices = {str(skill): f"rank {rank} → {rank + 1}" for skill, rank in who.ranks.items() if rank < TOP_RANK}
    return Levelling(choices, "Which skill rises?")


def gain_level(play: Play, who: Sheet, choice: str) -> Words:
    who.ranks[SKILLS[choice]] += 1
    who.advances = min(who.advances + 1, MOST)
    return f"{choice.capitalize()} rises to rank **{who.ranks[SKILLS[choice]]}**"
