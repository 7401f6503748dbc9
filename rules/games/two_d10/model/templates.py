"""Ready-made characters, one of each class, and monsters."""

from rules.game import Template

_KIT = "item Healing Draught heals 2d6, gold 40"

HEROES = [
    Template(
        "Hadrec",
        "Warrior; mail and a greatsword",
        "class warrior 1, fortitude 3, agility 1, will 2, training 2, damage bonus 2, trained medium, "
        f"armor Mail medium base 13 cap 2 penalty 1, weapon greatsword, weapon spear, {_KIT}",
    ),
    Template(
        "Sefa",
        "Skirmisher; a bow, and sure of foot",
        "class skirmisher 1, fortitude 2, agility 3, will 1, training 2, damage bonus 1, precise 1, sure-footed, "
        f"trained light, armor Leathers light base 11 cap 4, weapon sword, weapon bow, {_KIT}",
    ),
    Template(
        "Aldith",
        "Champion; a holy knight, the bane of the undead",
        "class champion 1, fortitude 3, will 3, training 2, damage bonus 1, bane undead 1, bane outsider 1, "
        "trained medium, trained heavy, trained waraxe, armor Plate heavy base 15 cap 0 penalty 2, weapon waraxe, "
        f"casting will, spell points 2, spell Lay On Hands actions 2 cost 1 heals 8 range reach, {_KIT}",
    ),
    Template(
        "Quill",
        "Expert; rapier and dagger, struck precisely",
        "class expert 1, agility 4, mind 1, will 1, training 2, precise 1, two weapon 1, crafting 2, trained light, "
        "trained rapier, armor Jerkin light base 11 cap 4, weapon rapier, weapon dagger, weapon crossbow, "
        f"item Lockpicks, {_KIT}",
    ),
    Template(
        "Tamsin",
        "Adept; a spear, healing and wards",
        "class adept 1, fortitude 1, agility 2, will 3, training 2, trained light, armor Gambeson light base 12 cap 3, "
        "weapon spear, casting will, spell points 5, spell Mend actions 2 cost 1 heals 10, "
        "spell Thorn Lash actions 2 cost 1 base 7, spell Warding Mist actions 2 cost 1 area zone sustained, "
        f"{_KIT}",
    ),
    Template(
        "Orrin",
        "Magus; fire, near and far",
        "class magus 1, agility 1, mind 4, will 2, training 2, pierce fire 2, empower fire 1, weapon dagger, "
        "spell points 8, recharge 2, spell Ember actions 2 base 3 element fire, "
        "spell Flame Lance actions 3 cost 2 base 7 element fire range medium, "
        f"spell Firestorm actions 5 cost 4 base 9 element fire area zone save agility, {_KIT}",
    ),
]

MONSTERS = [
    Template("Goblin", "Weak; a knife", "agility 2, hp 8, defense 12, weapon dagger, tactics wild, morale 6"),
    Template(
        "Brigand",
        "Weak; a sword and a bow",
        "fortitude 1, agility 1, training 1, hp 14, defense 12, weapon sword, weapon bow, morale 7",
    ),
    Template(
        "Arbalester",
        "Weak; hits hard, and has to reload",
        "agility 2, training 1, hp 12, defense 12, weapon crossbow, weapon dagger, morale 7",
    ),
    Template(
        "Fen Wolf",
        "Weak; fast over any ground",
        "fortitude 1, agility 3, hp 12, defense 13, speed 8, sure-footed, tag beast, weapon Jaws constant 2 natural, "
        "tactics wild, morale 7",
    ),
    Template(
        "Skeleton",
        "Weak; undead, with a spear",
        "agility 1, training 1, hp 10, defense 13, resist cold 2, tag undead, weapon spear, tactics wild",
    ),
    Template(
        "Crag Harpy",
        "Fair; flies",
        "fortitude 1, agility 3, training 1, hp 16, defense 13, flying, weapon Talons constant 3 natural, "
        "spell points 2, casting will, spell Shriek actions 2 cost 1 base 4 area zone save will, tactics wild, "
        "morale 7",
    ),
    Template(
        "Hexer",
        "Fair; a long curse to interrupt",
        "mind 3, will 1, training 1, hp 15, defense 13, weapon dagger, spell points 5, "
        "spell Grave Chill actions 2 base 4 element cold, spell Unmaking actions 5 cost 3 base 12 save fortitude, "
        "tactics smart, morale 8",
    ),
    Template(
        "Ogre",
        "Tough; a club with reach",
        "fortitude 4, agility -1, hp 40, defense 11, tag giant, weapon Club constant 3 attack fortitude range reach, "
        "morale 9",
    ),
    Template(
        "Tomb Knight",
        "Deadly; undead, in plate",
        "fortitude 3, will 3, training 2, hp 34, defense 16, resist cold 2, tag undead, "
        "weapon greatsword element cold, tactics smart",
    ),
    Template(
        "Ash Fiend",
        "Deadly; an outsider with two claws",
        "fortitude 1, agility 4, will 2, training 1, hp 30, defense 14, two weapon 1, resist fire 1, tag outsider, "
        "weapon Claw constant 2 damage agility natural, weapon Barb constant 1 damage agility natural, tactics smart",
    ),
    Template(
        "Fire Elemental",
        "Deadly; resists fire 3",
        "fortitude 3, agility 3, will 2, training 2, hp 45, defense 14, resist fire 3, tag elemental, "
        "weapon Flames constant 4 element fire natural, tactics wild",
    ),
    Template(
        "Cinder Dragon",
        "A boss; flies and breathes fire",
        "fortitude 5, agility 1, mind 2, will 4, training 2, hp 90, defense 16, extra attacks 1, flying, speed 8, "
        "resist fire 2, tag dragon, weapon Fangs constant 3 attack fortitude range reach natural, spell points 2, "
        "spell Fire Breath actions 3 cost 1 base 8 element fire area zone save agility, tactics smart",
    ),
]
