"""Common gear and its prices in gold. The weapons are the author's, and the rest and all prices are our ruling."""

from rules.games.two_d10.equipment.weapon_names import stock_name
from rules.sheets.stock import Stock, Ware

STOCK = Stock(
    [
        Ware("Dagger", "weapon", "", 2, "constant 0; Agility for both rolls"),
        Ware("Rapier", "weapon", "", 25, "constant 2; Agility for both rolls; needs training"),
        Ware("Sword", "weapon", "", 15, "constant 3"),
        Ware("Greatsword", "weapon", "", 40, "constant 5; attacks with Fortitude"),
        Ware("Waraxe", "weapon", "", 20, "constant 3; attacks with Fortitude; needs training"),
        Ware("Spear", "weapon", "", 10, "constant 3; reach"),
        Ware("Bow", "weapon", "", 20, "constant 2; medium range"),
        Ware("Crossbow", "weapon", "", 30, "constant 3; medium range; 2 actions to load"),
        Ware("Leathers", "armor", "armor Leathers light base 11 cap 4", 10, "light; base 11, cap 4"),
        Ware("Gambeson", "armor", "armor Gambeson light base 12 cap 3", 30, "light; base 12, cap 3"),
        Ware("Mail", "armor", "armor Mail medium base 13 cap 2 penalty 1", 75, "medium; base 13, cap 2, penalty 1"),
        Ware("Plate", "armor", "armor Plate heavy base 15 cap 0 penalty 2", 300, "heavy; base 15, cap 0, penalty 2"),
        Ware("Healing Draught", "item", "heals 2d6", 25),
        Ware("Lockpicks", "item", "", 10),
        Ware("Torch", "item", "", 1),
        Ware("Rope", "item", "", 1),
        Ware("Lantern", "item", "", 5),
        Ware("rations", "counter", "", 1),
        Ware("arrows", "counter", "", 1, lot=20),
    ],
    unarmored="no armor",
    is_weapon=stock_name,
)
