"""Ready-made characters and monsters."""

from rules.game import Template

HEROES = [
    Template(
        "Brannoch",
        "Sellsword in mail; happy to Take It",
        "level 2, str +2, con +2, hit die d10, armor 3, metal, rations 3, weapon Longsword d8+1 slashing, "
        "weapon Mace d6+1 bludgeoning, item Healing Draught heals 2d4, item Torch x2 flammable",
    ),
    Template(
        "Wren",
        "Cutpurse with two blades and a quick turn",
        "level 2, str +1, dex +2, cha +1, hit die d6, armor 1, rations 3, weapon Shortsword d6+1 slashing, "
        "weapon Dirk d6 piercing, weapon Sling d4+1 bludgeoning ranged, item Healing Draught heals 2d4, "
        "item Rope flammable",
    ),
    Template(
        "Isaude",
        "Hedge witch; fire and frost, no armor",
        "level 2, dex +1, int +2, wis +1, hit die d6, rations 3, weapon Staff d6 bludgeoning, "
        "counter spells 6 resets short, spell Cinder Dart 2d6 fire save dex targets 1 uses spells, "
        "spell Hoarfrost d8 cold save con targets 3 uses spells, "
        "item Healing Draught heals 2d4, item Grimoire flammable",
    ),
    Template(
        "Osric",
        "Barber-surgeon with a crossbow; heals and mends",
        "level 2, dex +1, con +1, wis +2, hit die d8, armor 2, rations 4, weapon Crossbow d8 piercing ranged, "
        "weapon Bonesaw d6 slashing, counter spells 2 resets daily, spell Second Wind heals d6 targets 1 uses spells, "
        "item Surgeon's Kit x2 mends, item Bandages x3 flammable heals d4",
    ),
]

MONSTERS = [
    Template(
        "Goblin", "Minion, level 1", "level 1, hp 4, minion, weapon Notched Knife d4 piercing, tactics wild, morale 6"
    ),
    Template(
        "Cellar Rat",
        "Minion, level 0; quick",
        "level 0, dex +1, hp 2, minion, weapon Teeth d3 piercing natural, tactics wild, morale 5",
    ),
    Template(
        "Bandit",
        "Level 1; a hatchet and a bow",
        "level 1, str +1, hp 6, armor 1, weapon Hatchet d6 slashing, weapon Shortbow d6 piercing ranged, morale 7",
    ),
    Template(
        "Skeleton",
        "Minion, level 1; rusted armor",
        "level 1, hp 7, armor 2, metal, minion, resist piercing, vulnerable bludgeoning, weapon Spear d6 piercing, "
        "tactics wild",
    ),
    Template(
        "Moor Wolf",
        "Level 2; quick",
        "level 2, str +1, dex +1, hp 8, weapon Jaws d6+1 piercing natural, tactics wild, morale 7",
    ),
    Template(
        "Ash Cultist",
        "Level 2; throws fire",
        "level 2, wis +2, hp 7, weapon Sickle d4 slashing, spell Ember Hymn d8 fire save dex targets 2, "
        "item Tract flammable, tactics smart, morale 10",
    ),
    Template(
        "Gutter Ooze",
        "Level 2; slow, and eats armor",
        "level 2, str +1, dex -3, con +3, hp 16, immune acid, weapon Pseudopod d6 acid natural, tactics wild",
    ),
    Template(
        "Ogre",
        "Level 3; one great club",
        "level 3, str +3, dex -1, con +2, hp 18, armor 1, weapon Tree Stump d10 bludgeoning",
    ),
    Template(
        "Barrow Wight",
        "Level 4; withers and terrifies",
        "level 4, str +1, hp 16, armor 2, immune necrotic, resist cold, "
        "weapon Grave Touch d8 necrotic natural on hit save con or slowed for 2 rounds, "
        "spell Dirge d6 psychic save wis targets 3, tactics smart",
    ),
    Template(
        "Oathless Knight",
        "Level 4; plate and a greatsword",
        "level 4, str +2, con +2, hp 20, armor 4, metal, weapon Greatsword d10+1 slashing, tactics smart",
    ),
    Template(
        "Rime Troll",
        "Level 5; two freezing claws",
        "level 5, str +3, con +3, hp 30, armor 1, extra attacks 1, immune cold, vulnerable fire, "
        "weapon Icy Claws d6+1 cold natural, tactics wild",
    ),
    Template(
        "Storm Drake",
        "Level 7; a boss with three chits",
        "level 7, str +4, dex +1, con +3, hp 45, armor 3, chits 3, immune lightning, "
        "weapon Fangs d12 piercing natural, spell Thunderbreath 2d6 lightning save dex targets 3, tactics smart",
    ),
]
