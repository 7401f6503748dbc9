"""The roll for `/gm check`."""

from rules.campaign.checks import Thrown
from rules.errors import Refusal
from rules.games.twenty_four.model.play import Play
from rules.games.twenty_four.model.roll import TOP_RANK, roll
from rules.games.twenty_four.model.sheet import Sheet


def roll_check(play: Play, who: Sheet, bonuses: dict[str, int], dc: int | None, secret: bool) -> Thrown:
    rank = sum(bonuses.values())
    if not 0 <= rank <= TOP_RANK:
        raise Refusal("A check is rolled by rank, from 0 to {}, and for {} that is {}.", TOP_RANK, who, rank)
    rolled = roll(play.dice_of(who), play.rules, rank=rank, dc=play.rules.base_dc if dc is None else dc)
    dice = [f"d{die.sides} ({die.face}{'★' if die.at_maximum else ''})" for die in rolled.dice]
    working = " = " + " + ".join([*dice, f"{rolled.bonus}"] if rolled.bonus else dice)
    against = f" against DC {rolled.dc}" if dc is None else ""
    return Thrown(rolled.total, working, rolled.outcome != "Miss", f"**{rolled.outcome}**{against}")
