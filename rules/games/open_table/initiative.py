"""Initiative belongs to the fight. A sheet only says how it is rolled."""

import re

from rules.dice import parse_formula
from rules.engine.commands import SetInitiative
from rules.games.open_table.sheet import PLACE, Sheet
from rules.games.open_table.state import Play
from rules.names import fold
from rules.text import Text, bold
from rules.text.lines import story


def read_place(number: str | float) -> int | float:
    """Return a number, as a whole one if it is whole."""
    place = float(number)
    return int(place) if place.is_integer() else place


def set_initiative(play: Play, command: SetInitiative) -> None:
    for id_ in command.targets:
        play.state.initiatives[id_] = place = read_place(command.number)
        if who := play.state.get(id_):
            play.say(story("🔢 {} has initiative **{}** in this fight.", who, str(place)))


def roll_missing(play: Play) -> None:
    """Roll for whoever has no initiative yet."""
    state = play.state
    for who in [each for each in state.combatants if each.id not in state.initiatives]:
        if who.id in state.initiatives:
            continue
        if re.fullmatch(PLACE, who.initiative):
            state.initiatives[who.id] = read_place(who.initiative)
            continue
        group = _group(play, who)
        rolled = next((state.initiatives[each.id] for each in group if each.id in state.initiatives), None)
        if rolled is None:
            label = Text("{} initiative, for all", bold(_kind(who))) if group[1:] else Text("{}'s initiative", who)
            rolled = play.amount(who, parse_formula(who.initiative), label)
        for each in group:
            state.initiatives.setdefault(each.id, rolled)


def _group(play: Play, who: Sheet) -> list[Sheet]:
    """Return those who share a roll. [R] They are NPCs of one side, with the same dice and name but for a number."""
    if who.player or not play.rules.group_initiative:
        return [who]
    like = [each for each in play.state.combatants if (each.side, each.initiative) == (who.side, who.initiative)]
    return [each for each in like if not each.player and fold(_kind(each)) == fold(_kind(who))]


def _kind(who: Sheet) -> str:
    return re.sub(r" [0-9]+$", "", who.name)
