"""Making a character, and gaining a level. A class's HP is the author's, and the rest is our ruling."""

from rules.campaign.careers import Choice, Creation, Levelling, Step
from rules.games.two_d10.equipment.gear import HP_PER_LEVEL, MOST_CLASSES
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.sheets.stats import MOST
from rules.text import Text, Words, typed

_MOST_LEVELS = 99

CREATION = Creation(
    abilities=[
        Choice("Fortitude", "Deal damage, swing heavy weapons, and have more HP", "fortitude"),
        Choice("Agility", "Hit with most weapons, and be hard to hit", "agility"),
        Choice("Will", "Bear Stress, have more HP, and cast as a champion or adept", "will"),
        Choice("Mind", "Cast as a magus, craft, and be hard to hit", "mind"),
    ],
    standard=(15, 13, 11, 9),
    modifier=lambda score: (score - 9) // 2,
    rule="A score of 9 or 10 is +0, and each two points are one more or less.",
    start="training 2, gold 20",
    kits=Step(
        "Your class",
        "It gives your HP, armor, talents and any spells.",
        [
            Choice(
                "Warrior",
                "5 HP a level, mail, +2 damage; best with Fortitude",
                "class warrior 1, damage bonus 2, trained light, trained medium, armor Mail",
            ),
            Choice(
                "Skirmisher",
                "4 HP a level, precise and sure of foot; best with Agility",
                "class skirmisher 1, damage bonus 1, precise 1, sure-footed, trained light, armor Leathers",
            ),
            Choice(
                "Champion",
                "4 HP a level, plate, healing hands; best with Fortitude",
                "class champion 1, bane undead 1, bane outsider 1, trained medium, trained heavy, "
                "trained waraxe, armor Plate, casting will, spell points 2, "
                "spell Lay On Hands actions 2 cost 1 heals 8 range reach",
            ),
            Choice(
                "Expert",
                "3 HP a level, precise, a crafter, +1 Agility; best with Agility",
                "class expert 1, agility += 1, precise 1, crafting 2, "
                "trained light, trained rapier, armor Leathers, item Lockpicks",
            ),
            Choice(
                "Adept",
                "3 HP a level, spells that heal and lash; best with Will",
                "class adept 1, trained light, armor Gambeson, casting will, spell points 5, "
                "spell Mend actions 2 cost 1 heals 10, spell Thorn Lash actions 2 cost 1 base 7",
            ),
            Choice(
                "Magus",
                "2 HP a level, no armor, spells of fire, +1 Mind; best with Mind",
                "class magus 1, mind += 1, pierce fire 2, empower fire 1, spell points 8, recharge 2, "
                "spell Ember actions 2 base 3 element fire, "
                "spell Flame Lance actions 3 cost 2 base 7 element fire range medium, "
                "spell Firestorm actions 5 cost 4 base 9 element fire area zone save agility",
            ),
        ],
    ),
    gear=[
        Step(
            "Your weapon",
            "Each degree of success deals its damage again.",
            [
                Choice("Greatsword", "The most damage; hits with Fortitude", "weapon Greatsword"),
                Choice("Sword", "Hits with Agility, and hurts with Fortitude", "weapon Sword"),
                Choice("Spear", "As a sword, with reach", "weapon Spear"),
                Choice("Bow", "From afar, with a dagger; hits with Agility", "weapon Bow, weapon Dagger"),
                Choice("Rapier", "Agility for both; you are trained in it", "trained rapier, weapon Rapier"),
                Choice("Dagger", "Little damage; for those who cast instead", "weapon Dagger"),
            ],
        ),
        Step(
            "Your pack",
            "Everyone also has 20 gold.",
            [
                Choice("Healer's", "A Healing Draught, which heals 2d6", "item Healing Draught"),
                Choice(
                    "Delver's", "Rope, a lantern and rations", "item Rope, item Lantern, counter rations 7, gold += 10"
                ),
                Choice("Purse", "25 more gold to spend with /buy", "gold += 25"),
            ],
        ),
    ],
)


def levelling(who: Sheet, rules: HouseRules) -> Levelling:
    """Any class can be taken, their own first. Someone with just one goes on in it unless they say otherwise."""
    levels = {each.name: each.levels for each in who.classes}
    hp = {each.name: each.hp_per_level for each in who.classes}
    if len(levels) < MOST_CLASSES:
        hp |= {name: gain for name, gain in {**HP_PER_LEVEL, **rules.stock.hp_per_level}.items() if name not in hp}
    choices = {
        name: f"level {levels.get(name, 0) + 1}, {gain} more HP"
        for name, gain in hp.items()
        if levels.get(name, 0) < _MOST_LEVELS
    }
    return Levelling(choices, "In which class?", who.classes[0].name if len(who.classes) == 1 else None)


def gain_level(play: Play, who: Sheet, choice: str) -> Words:
    most, by_formula = who.max_hp, who.formula_hp
    if held := next((each for each in who.classes if each.name == choice), None):
        held.levels += 1
    else:
        hp = who.hp
        play.edit(who, f"class {choice} 1")
        who.hp = hp
    if who.set_max_hp or who.formula_hp > MOST:
        who.set_max_hp = min(most + who.formula_hp - by_formula, MOST)
    if who.hp:  # the down stay down
        who.hp += who.max_hp - most
    levels = next(each.levels for each in who.classes if each.name == choice)
    return Text("{} {}, with **{}** more HP", typed(choice), levels, who.max_hp - most)
