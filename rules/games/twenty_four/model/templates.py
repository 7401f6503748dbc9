"""Ready-made characters and opponents."""

from rules.game import Template

HEROES = [
    Template(
        "Maren",
        "Gate warden; armor, and a maul that crushes it",
        "melee 3, athletics 1, social 1, armor medium, weapon Maul two-handed crushing, weapon Dagger, tag Veteran",
    ),
    Template(
        "Tavish",
        "Duelist; quick feet, and a point that finds gaps",
        "melee 3, athletics 2, social 2, armor light, weapon Rapier precision, weapon Main Gauche, tag Duelist",
    ),
    Template(
        "Sefa",
        "Hunter; keeps her distance with a longbow",
        "ranged 3, athletics 2, melee 1, lore 1, armor light, weapon Longbow two-handed ranged precision, "
        "weapon Hatchet chopping, tag Tracker",
    ),
    Template(
        "Quill",
        "Scholar; reads a foe and sets up the others",
        "lore 4, science 2, ranged 2, athletics 1, melee 1, weapon Sling ranged, weapon Staff two-handed, "
        "tag Anatomist, tag Tactician",
    ),
    Template(
        "Dunmore",
        "Dock wrestler; drives foes into walls and worse",
        "athletics 3, melee 2, thievery 1, stamina 10, armor light, weapon Boarding Axe chopping, tag Wrestler",
    ),
]

MONSTERS = [
    Template("Sewer Rat", "Stamina 1; dangerous only in a crowd", "athletics 1, stamina 1, tactics wild, morale 5"),
    Template("Footpad", "Stamina 2; a knife", "melee 1, thievery 2, stamina 2, weapon Knife precision, morale 6"),
    Template(
        "Poacher",
        "Stamina 3; shoots from afar",
        "ranged 2, athletics 1, stamina 3, weapon Shortbow ranged, weapon Skinning Knife, morale 6",
    ),
    Template(
        "War Hound",
        "Stamina 3; closes fast",
        "athletics 3, melee 2, stamina 3, weapon Fangs precision natural, tag Pack, tactics wild, morale 8",
    ),
    Template(
        "Town Guard",
        "Stamina 4; mail and a halberd",
        "melee 1, stamina 4, armor medium, weapon Halberd two-handed chopping, weapon Cudgel, morale 8",
    ),
    Template(
        "Reaver",
        "Stamina 4; an axe that ruins armor",
        "melee 2, athletics 2, stamina 4, armor light, weapon Bearded Axe chopping, weapon Javelin ranged, morale 9",
    ),
    Template(
        "Marsh Hexer",
        "Stamina 3; reads you, then curses from afar",
        "lore 3, magic 3, ranged 3, stamina 3, weapon Hex ranged precision natural, tag Second Sight, tactics smart, "
        "morale 8",
    ),
    Template(
        "Fencing Master",
        "Stamina 5; very hard to hit up close",
        "melee 4, athletics 3, stamina 5, armor light, weapon Smallsword precision, tag Duelist, tactics smart",
    ),
    Template(
        "Iron Sentinel",
        "Stamina 5; heavy armor, and slow",
        "melee 2, stamina 5, armor heavy, weapon Great Hammer two-handed crushing",
    ),
    Template(
        "Quarry Giant",
        "Stamina 12; a boss for a whole party",
        "melee 3, athletics 2, ranged 1, stamina 12, armor medium, weapon Pit Prop two-handed crushing, "
        "weapon Boulder two-handed ranged, tag Towering, tactics smart",
    ),
]
