"""Checks outside an attack, and the Stress that they cost or buy."""

from rules.campaign.checks import Thrown
from rules.chance import Dice
from rules.engine.choices import Offer
from rules.errors import Refusal
from rules.games.two_d10.combat.harm import take_stress
from rules.games.two_d10.combat.near_misses import leave_open, push_through
from rules.games.two_d10.crafting import enchanting, work
from rules.games.two_d10.degrees import NEAR_MISS, Roll, in_words
from rules.games.two_d10.equipment.gear import read_ability
from rules.games.two_d10.equipment.projects import DaysWork, Ritual
from rules.games.two_d10.model.commands import Check, TakeStress
from rules.games.two_d10.model.events import Announced, Checked, Event
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.names import fold
from rules.text.english import terms
from rules.text.parts import Text, typed

STRESSFUL_FAILURE = -2
USUAL_TARGET = 12


def check(play: Play, who: Sheet, command: Check) -> None:
    if who.dead or who.broken:
        raise Refusal("{} is {}, and makes no rolls.", who, "dead" if who.dead else "broken")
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
        raise Refusal("{} can't bear any more Stress.", who)
    stake = who.at_stake
    who.forget_near_miss()
    push_through(play, who)
    match stake:
        case DaysWork():
            work.save_the_day(play, who, stake)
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


def roll_check(play: Play, who: Sheet, bonuses: dict[str, int], dc: int | None, secret: bool) -> Thrown:
    """Roll for `/gm check`. Nobody can buy a Near Miss that they don't know of."""
    if who.broken:
        return Thrown(0, "", False, "broken, and makes no roll")
    if "agility" in map(fold, bonuses):
        bonuses = bonuses | {"armor": who.check_bonuses("agility")["armor"]}
    roll = play.roll(who, bonuses)
    degrees = roll.degrees(USUAL_TARGET if dc is None else dc)
    if not secret:
        leave_open(play, who, degrees)
    against = f" against {USUAL_TARGET}" if dc is None else ""
    working = Text(" = 2d10 ({}, {}){}", *roll.faces, typed(terms(roll.bonuses)))
    return Thrown(roll.total, working, degrees > NEAR_MISS, in_words(degrees) + against)


def after_check(who: Sheet) -> list[Offer]:
    return [Offer("Take Stress", TakeStress(actor=who.id, check=who.near_miss))] if who.near_miss else []
