"""Checks outside an attack, and the Stress that they cost or buy."""

from rules.chance import Dice
from rules.errors import Refusal
from rules.two_d10 import crafting, enchanting
from rules.two_d10.commands import Check
from rules.two_d10.degrees import NEAR_MISS, Roll
from rules.two_d10.events import Announced, Checked, Event
from rules.two_d10.gear import read_ability
from rules.two_d10.harm import take_stress
from rules.two_d10.house_rules import HouseRules
from rules.two_d10.near_misses import leave_open, push_through
from rules.two_d10.play import Play
from rules.two_d10.projects import DaysWork, Ritual
from rules.two_d10.sheet import Sheet

STRESSFUL_FAILURE = -2


def check(play: Play, who: Sheet, command: Check) -> None:
    if who.dead or who.broken:
        raise Refusal(f"{who} is {'dead' if who.dead else 'broken'}, and makes no rolls.")
    ability = read_ability(command.ability) if command.ability else None
    bonuses = (who.check_bonuses(ability) if ability else {}) | {"bonus": command.bonus}
    degrees = play.check(who, f"{(ability or '').title()} check".strip(), bonuses, command.target)
    leave_open(play, who, degrees)
    if command.stressful and degrees <= STRESSFUL_FAILURE:
        take_stress(play, who)
    if command.deadly and degrees <= NEAR_MISS:
        play.state.ruling = True
        play.tell(Announced("deadly"))


def buy_success(play: Play, who: Sheet, number: int) -> None:
    if who.near_miss != number:
        raise Refusal("That Near Miss is past: the Stress was taken, or there has been another check or a rest since.")
    if not who.can_take_stress:
        raise Refusal(f"{who} can't bear any more Stress.")
    stake = who.at_stake
    who.forget_near_miss()
    push_through(play, who)
    match stake:
        case DaysWork():
            crafting.save_the_day(play, who, stake)
        case Ritual():
            enchanting.save_the_hour(play, who, stake)


def check_without_sheet(
    dice: Dice, rules: HouseRules, target: int, bonus: int, *, stressful: bool, deadly: bool
) -> list[Event]:
    """Roll a check that records nothing, so whatever follows is left to the roller."""
    roll = Roll.thrown(dice, {"bonus": bonus}, low_doubles=rules.low_doubles)
    degrees = roll.degrees(target)
    events: list[Event] = [Checked(None, "check", roll, target, degrees)]
    if degrees == NEAR_MISS:
        events.append(Announced("near miss"))
    if stressful and degrees <= STRESSFUL_FAILURE:
        events.append(Announced("stressful"))
    if deadly and degrees <= NEAR_MISS:
        events.append(Announced("deadly"))
    return events
