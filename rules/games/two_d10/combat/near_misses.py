"""Buying a Near Miss with Stress: by a question where play hangs on it, and else by a button that holds nothing up."""

from rules.games.two_d10.combat.harm import take_stress
from rules.games.two_d10.degrees import NEAR_MISS
from rules.games.two_d10.equipment.projects import Stake
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet


def is_asked(play: Play, who: Sheet, degrees: int) -> bool:
    """Return whether play stops to ask them about this roll."""
    return degrees == NEAR_MISS and play.rules.near_miss_prompt and who.can_take_stress


def leave_open(play: Play, who: Sheet, degrees: int, stake: Stake | None = None) -> None:
    """Let them buy this check until their next one, if it is a Near Miss."""
    play.state.checks_made += 1
    who.forget_near_miss()
    if degrees == NEAR_MISS and who.can_take_stress:
        who.near_miss, who.at_stake = play.state.checks_made, stake


def push_through(play: Play, who: Sheet) -> None:
    play.note(who, "buys success")
    take_stress(play, who)
