"""A few sheets to try the table with."""

from rules.game import Template

HEROES = [
    Template("Tamsin", "Quick, and lucky", "hp 12, initiative +3, chits 3, might 1, wits 2, luck 9"),
    Template("Oswin", "Slow, and hard to fell", "hp 18, might 3, wits 0, luck 7"),
    Template(
        "Ludo", "Frail, with three spells a day", "hp 9, initiative +1, wits 3, luck 8, counter spells 3 resets long"
    ),
]

MONSTERS = [
    Template("Mook", "4 HP and one chit", "hp 4, chits 1"),
    Template("Bruiser", "15 HP, and slow", "hp 15, initiative -1"),
    Template("Mastermind", "30 HP and four chits", "hp 30, initiative +3, chits 4"),
]
