"""Each game's own rolls. They use the caller's sheet where there is one, and else change no table."""

from bot.play import naming
from bot.play.referee import Referee
from bot.play.visit import Visit
from bot.replies.controls import Button, control_id, key
from rules import corpses, twenty_four, two_d10
from rules.chance import Cup, Dice, read_faces
from rules.commands import Deed
from rules.corpses.gear import read_severity
from rules.corpses.wound_table import spans
from rules.dice import faces, working
from rules.errors import Refusal
from rules.lines import Line
from rules.marks import bold, typed
from rules.twenty_four.commands import Check as TwentyFourCheck
from rules.twenty_four.events import Checked
from rules.twenty_four.roll import read_skill, roll
from rules.two_d10.checks import check_without_sheet
from rules.two_d10.commands import Check as TwoD10Check
from rules.two_d10.pending import TAKE_STRESS

_NO_SCORE = "There is no 2d10 sheet here to take that from. Give the score as the `bonus`."
_NO_RANK = "There is no 24-System sheet here to take a rank from. Give `rank` instead."


def wound(visit: Visit, dice: Dice, type_: str, severity: str | None) -> list[str]:
    rules = visit.table.rules
    if not isinstance(rules, corpses.HouseRules):
        raise Refusal(f"The wound tables are from Corpses. In {visit.table.system.TITLE}, use `/gm damage`.")
    damage_type, rolled = rules.read_type(type_), read_severity(severity or "d10").roll(dice)
    below = max(rolled.total, 0)
    row, how = rules.row_for(damage_type, below), f" = {working(rolled)}" if faces(rolled) else ""
    return [
        f"🩸 {typed(damage_type.capitalize())}, severity **{below}**{how}",
        f"{bold(row.name)} ({spans(damage_type, rules.death_at, rules.wounds)[row.name]}): "
        f"{typed(rules.book.text_of(row))}.",
    ]


async def two_d10_unseated(
    visit: Visit | None, check: TwoD10Check, cup: Cup, who: str | None, rolled: str | None
) -> list[Line] | None:
    """Roll a check with no sheet, or return None if a sheet is to roll it."""
    rules = visit.table.rules if visit else None
    if check.ability or who:
        if not await _has_sheet(visit, who):
            raise Refusal(_NO_SCORE)
        return None
    if not isinstance(rules, two_d10.HouseRules):
        rules = two_d10.HouseRules()
    elif visit and any(map(visit.plays, visit.state.combatants)):
        return None
    _put_in(visit, cup, rolled)
    events = check_without_sheet(
        cup.held_by(None), rules, check.target, check.bonus, stressful=check.stressful, deadly=check.deadly
    )
    return two_d10.word(events) + ([cup.hand_note()] if rolled else [])


def two_d10_seated(referee: Referee, check: TwoD10Check, who: str | None, say: str | None, rolled: str | None) -> None:
    if referee.table.system.KEY != two_d10.KEY:
        raise Refusal(_NO_SCORE)
    two_d10_roll(referee, check.model_copy(update={"actor": referee.actor(who).id}), say, rolled)


def two_d10_roll(referee: Referee, deed: Deed, say: str | None = None, rolled: str | None = None) -> None:
    """Play a check, a day's work or a ritual, and offer the button that buys its Near Miss."""
    referee.play(deed, say, rolled)
    actor = referee.state[deed.actor]
    if isinstance(actor, two_d10.Sheet) and actor.near_miss:
        id_ = control_id("stress", actor.id, actor.near_miss, key(actor.name))
        referee.report.rows.append([Button(TAKE_STRESS, id_, "danger")])


async def twenty_four_unseated(
    visit: Visit | None, check: TwentyFourCheck, cup: Cup, who: str | None, rolled: str | None
) -> list[Line] | None:
    """Roll a check with no sheet, or return None if a sheet is to roll it."""
    rules = visit.table.rules if visit else None
    if who or (check.skill and check.rank is None):
        if not await _has_sheet(visit, who):
            raise Refusal(_NO_RANK)
        return None
    if not isinstance(rules, twenty_four.HouseRules):
        rules = twenty_four.HouseRules()
    elif visit and len(visit.table.characters(visit.user)) == 1:
        return None
    _put_in(visit, cup, rolled)
    skill = read_skill(check.skill) if check.skill else ""
    made = roll(
        cup.held_by(None), rules, rank=check.rank or 0, dc=check.dc, leverage=check.leverage, pressure=check.pressure
    )
    return twenty_four.word([Checked(None, skill, made)]) + ([cup.hand_note()] if rolled else [])


def twenty_four_seated(
    referee: Referee, check: TwentyFourCheck, who: str | None, say: str | None, rolled: str | None
) -> None:
    if referee.table.system.KEY != twenty_four.KEY:
        raise Refusal(_NO_RANK)
    referee.play(check.model_copy(update={"actor": referee.actor(who).id}), say, rolled)


async def _has_sheet(visit: Visit | None, who: str | None) -> bool:
    return visit is not None and bool(who or (visit.is_gm and visit.state.combatants) or await naming.usual(visit))


def _put_in(visit: Visit | None, cup: Cup, rolled: str | None) -> None:
    if rolled:
        cup.put_in(None, visit.hand_rolled(rolled) if visit else read_faces(rolled))
