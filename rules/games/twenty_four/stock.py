"""Common gear and its prices in gold. The author gives none, so all of it is our ruling."""

from rules.sheets.stock import Stock, Ware

STOCK = Stock(
    [
        Ware("Dagger", "weapon", "", 2, "one-handed"),
        Ware("Club", "weapon", "", 1, "one-handed"),
        Ware("Sword", "weapon", "", 5, "one-handed"),
        Ware("Longsword", "weapon", "", 5, "one-handed"),
        Ware("Rapier", "weapon", "precision", 20),
        Ware("Hatchet", "weapon", "chopping", 10),
        Ware("Warhammer", "weapon", "crushing", 15),
        Ware("Staff", "weapon", "two-handed", 10),
        Ware("Greatsword", "weapon", "two-handed precision", 40),
        Ware("Halberd", "weapon", "two-handed chopping", 30),
        Ware("Maul", "weapon", "two-handed crushing", 30),
        Ware("Sling", "weapon", "ranged", 2),
        Ware("Shortbow", "weapon", "ranged precision", 15),
        Ware("Longbow", "weapon", "two-handed ranged precision", 40),
        Ware("Crossbow", "weapon", "two-handed ranged crushing", 40),
        Ware("Leather Armor", "armor", "armor light", 10, "light: mitigates 1, integrity 2"),
        Ware("Chain Mail", "armor", "armor medium", 75, "medium: mitigates 2, integrity 3"),
        Ware("Plate Armor", "armor", "armor heavy", 300, "heavy: mitigates 3, integrity 5"),
        Ware("Lockpicks", "item", "", 10),
        Ware("Torch", "item", "", 1),
        Ware("Rope", "item", "", 1),
        Ware("Lantern", "item", "", 5),
        Ware("rations", "counter", "", 1),
        Ware("arrows", "counter", "", 1, lot=20),
    ],
    unarmored="no armor",
)
