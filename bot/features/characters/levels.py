"""Gaining a level: asking how, and offering one for XP."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.render.controls import ROWS, Button, Option, button_rows, control_id, key, menu_rows
from bot.session.context import Context
from bot.session.referee import Referee
from rules.campaign.careers import GainLevel, read_thresholds, xp_for
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.text import Text, listed


def gain(referee: Referee, who: Combatant, choice: str | None = None, rolled: str | None = None) -> None:
    """Add a level, or ask in private which way."""
    referee.require_control(who)
    table = referee.table
    ways = table.game.ways_to_level(referee.state, table.rules, who)
    needed = _needed(referee, who)
    if needed and who.xp < needed and not referee.is_gm:
        raise Refusal("Level {} takes {:,} XP at this table, and {} has {:,}.", who.levels + 1, needed, who, who.xp)
    if choice or ways.usual:
        referee.play(GainLevel(actor=who.id, choice=choice), rolled=rolled)
        offer(referee, [who])
        return
    options = [Option(name.capitalize(), key(name), blurb) for name, blurb in ways.choices.items()]
    referee.whisper(
        Text("{} is to reach level {}. {}", who, who.levels + 1, ways.asks),
        rows=menu_rows(ways.asks, _id(referee, who), options)[:ROWS],
    )


def gain_by_button(referee: Referee, seat: int, level: int, chosen: str | None) -> None:
    who = referee.state[seat]
    if who.levels != level:
        raise Refusal("{}'s level has changed since that was posted. `/character level` adds another.", who)
    names = referee.table.game.levelling(who, referee.table.rules).choices
    gain(referee, who, next((name for name in names if key(name) == chosen), None))


def choices(context: Context, options: Any) -> Iterable[str]:
    return context.table.game.levelling(context.actor(options.who), context.table.rules).choices


def xp_of(context: Context) -> dict[int, int]:
    return {each.id: each.xp for each in context.state.combatants}


def offer_after_award(referee: Referee, before: Mapping[int, int]) -> None:
    offer(referee, [each for each in referee.state.combatants if each.xp > before.get(each.id, 0)])


def offer(referee: Referee, sheets: Iterable[Combatant]) -> None:
    """Post a button for each of these who has the XP for their next level."""
    table = referee.table
    due = [
        each
        for each in sheets
        if not each.is_secret and (needed := _needed(referee, each)) is not None and each.xp >= needed
    ]
    if due := [each for each in due if table.game.levelling(each, table.rules).choices][:20]:
        referee.tell(Text("⭐ {} {} the XP for a new level.", listed(due), "has" if len(due) == 1 else "have"))
        referee.report.rows += button_rows(
            [Button(f"Level up: {each.name}", _id(referee, each), "success") for each in due]
        )


def _needed(context: Context, who: Combatant) -> int | None:
    thresholds = context.table.options.level_xp
    return xp_for(who.levels + 1, read_thresholds(thresholds)) if thresholds else None


def _id(context: Context, who: Combatant) -> str:
    """The button may be pressed in another channel than the table's."""
    return control_id("level", context.table.id, who.id, who.levels)
