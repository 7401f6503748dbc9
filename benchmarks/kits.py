"""How guided kits fare beside the ready-made characters: `python -m benchmarks.kits [FIGHTS]`."""

import sys
from collections.abc import Sequence

from bot.table.games import GAMES
from rules.auto.fight import Fight, Matchup
from rules.chance import Cup, RandomDice
from rules.engine.commands import Arrive, Start
from rules.game import AnyGame

FOES = {
    "corpses": ["Ogre", "Ogre", "Bandit"],
    "2d10": ["Ogre", "Ogre", "Brigand"],
    "24": ["Reaver", "Town Guard", "Poacher"],
}
BUILDS = {
    "corpses": [
        "Strength, Constitution, Sellsword, Longsword, Healer's",
        "Dexterity, Strength, Cutpurse, Longsword, Healer's",
        "Intelligence, Dexterity, Hedge Witch, Sling, Healer's",
        "Wisdom, Dexterity, Surgeon, Crossbow, Delver's",
    ],
    "2d10": [
        "Fortitude, Will, Warrior, Greatsword, Healer's",
        "Agility, Fortitude, Skirmisher, Sword, Healer's",
        "Fortitude, Will, Champion, Greatsword, Healer's",
        "Agility, Fortitude, Expert, Rapier, Healer's",
        "Will, Agility, Adept, Spear, Healer's",
        "Mind, Will, Magus, Dagger, Healer's",
    ],
    "24": [
        "Melee, Athletics, Warden, Maul, Purse",
        "Melee, Athletics, Duelist, Rapier, Purse",
        "Ranged, Athletics, Hunter, Longbow, Purse",
        "Lore, Ranged, Scholar, Hatchet, Purse",
        "Athletics, Melee, Wrestler, Hatchet, Purse",
    ],
}
"""The choices nearest to each ready-made character, in their order, with the standard scores."""


def guided(game: AnyGame, build: str) -> str:
    creation = game.CREATION
    assert creation
    choices = [*creation.abilities, *(each for step in (creation.kits, *creation.gear) for each in step.choices)]
    named = {each.name: each for each in choices}
    return creation.stats(creation.standard, [named[name] for name in build.split(", ")])


def wins(game: AnyGame, stats: str, foes: Sequence[str], fights: int) -> float:
    """Return how often two of a character beat the foes."""
    state, rules, cup = game.State(), game.HouseRules(), Cup(RandomDice(0))
    monsters = {each.name: each.stats for each in game.MONSTERS}
    game.apply(state, Start(), rules, cup)
    for id_, line in enumerate([stats, stats, *(f"{monsters[name]}, side foes" for name in foes)], 1):
        sheet = game.Sheet(id=id_, name=f"Fighter {id_}", player=id_ <= 2)
        game.STATS.write(sheet, line, fresh=True)
        game.apply(state, Arrive(combatant=sheet), rules, cup)
    matchup = Matchup.of(state, rules)
    return sum(Fight(game, matchup, 1, index).finish().verdict == "won" for index in range(fights)) / fights


def main(fights: int) -> None:
    for key, builds in BUILDS.items():
        game = GAMES[key]
        for hero, build in zip(game.HEROES, builds, strict=True):
            theirs, ours = (wins(game, stats, FOES[key], fights) for stats in (hero.stats, guided(game, build)))
            print(f"{game.TITLE}\t{hero.name} {theirs:.0%}\t{build}: {ours:.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
