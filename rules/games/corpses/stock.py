"""Common gear and its prices in gold. The author gives none, so all of it is our ruling."""

from rules.sheets.stock import Stock, Ware

STOCK = Stock(
    [
        Ware("Dagger", "weapon", "d4+1 piercing", 3),
        Ware("Club", "weapon", "d6 bludgeoning", 1),
        Ware("Staff", "weapon", "d6 bludgeoning", 1),
        Ware("Hatchet", "weapon", "d6 slashing", 3),
        Ware("Shortsword", "weapon", "d6+1 slashing", 8),
        Ware("Mace", "weapon", "d6+1 bludgeoning", 8),
        Ware("Spear", "weapon", "d8 piercing", 8),
        Ware("Axe", "weapon", "d8 slashing", 8),
        Ware("Sword", "weapon", "d8 slashing", 10),
        Ware("Longsword", "weapon", "d8+1 slashing", 15),
        Ware("Warhammer", "weapon", "d8+1 bludgeoning", 15),
        Ware("Greatsword", "weapon", "d10+1 slashing", 50),
        Ware("Sling", "weapon", "d4+1 bludgeoning ranged", 1),
        Ware("Shortbow", "weapon", "d6 piercing ranged", 10),
        Ware("Bow", "weapon", "d6+1 piercing ranged", 15),
        Ware("Crossbow", "weapon", "d8 piercing ranged", 25),
        Ware("Leather Armor", "armor", "armor 1, no metal", 10, "armor 1"),
        Ware("Gambeson", "armor", "armor 2, no metal", 30, "armor 2"),
        Ware("Chain Mail", "armor", "armor 3, metal", 75),
        Ware("Plate Armor", "armor", "armor 4, metal", 300),
        Ware("Healing Draught", "item", "heals 2d4", 20),
        Ware("Bandages", "item", "flammable heals d4", 5),
        Ware("Surgeon's Kit", "item", "mends", 25, "mends a wound"),
        Ware("Torch", "item", "flammable", 1),
        Ware("Rope", "item", "", 1),
        Ware("Lantern", "item", "", 5),
        Ware("rations", "counter", "", 1, "for a short or daily rest"),
        Ware("arrows", "counter", "", 1, lot=20),
    ],
    unarmored="armor 0, no metal",
    bare_weapons=False,
)
