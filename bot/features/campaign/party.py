"""A table between fights: opening it, the party's card, and the time."""

from bot.features.campaign import checks
from bot.features.characters import sheets
from bot.features.fight import encounters, loot
from bot.render.controls import Button, Card, Colour, Row
from bot.session.context import Context
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.table.settings import PACES, Pace
from bot.views import encounter_cards, glance
from rules.campaign import clock
from rules.campaign.commands import PassTime
from rules.errors import Refusal
from rules.game import AnyGame
from rules.sheets.combatant import Combatant
from rules.text import Line, Text, Words, channel, dotted, joined, mention, note, story, title, typed

_NO_TABLE = "There is no table here, and you have none in this server. A GM makes one with `/table open`."


async def open_table(referee: Referee, game: AnyGame | None, pace: Pace | None, source: int | None) -> None:
    table = referee.table
    encounters.take_charge(referee)
    there = await encounters.source_table(referee, source, game) if source else None
    game = there.table.game if there else game
    if table.state.encounter is not None and not (there and game is table.game):
        raise Refusal("This table is open, with an encounter under way. `/table set` changes its pace.")
    if table.log_from is None or game not in (None, table.game):
        referee.record(Happened.OPENED_TABLE)
    encounters.change_game(referee, game or table.game)
    table.state.deserted = False
    if there:
        encounters.copy_table(there, referee)
        await encounters.bring_party(there, referee)
    table.settings |= PACES[pace] if pace else {}
    if not there:
        _welcome(referee)


def _welcome(referee: Referee) -> None:
    table = referee.table
    referee.tell(
        title("🏕️ The table is open"),
        dotted(table.game.TITLE, table.options.pace, Text("GM {}", joined(map(mention, sorted(table.gms)), " "))),
        "**Players:** make a character, join with one that you have, or pick a ready-made one.",
        "**GM:** `/gm check` calls for a roll, `/encounter save` prepares a fight, and `/encounter start` opens one.",
    )
    buttons = [Button("Make a character", "new_character", "success"), Button("Join", "join"), Button("Party", "party")]
    referee.report.rows += [*encounter_cards.ready_made(table), buttons]


def card(context: Context) -> Card:
    state = _require_table(context).state
    where = Text(" in {}", channel(context.table.id)) if context.caller.asked_in else ""
    lines: list[Words] = [title("The party{}", where)]
    lines += [line for who in state.party() for line in _member(context, who)] or ["Nobody has joined yet."]
    lines += ["", *loot.listing(state), time(context), *(checks.reminder(context, each) for each in state.checks)]
    rows: list[Row] = [[Button("Loot…", "loot")]] if state.loot else []
    theirs = [each for each in state.checks if context.is_gm or any(map(context.plays, state.awaited_by(each)))]
    rows += [checks.buttons(context, each) for each in theirs[:1]]
    return Card(lines, rows, Colour.PARTY)


def time(context: Context) -> Words:
    return f"🕰️ It is **{clock.reading(_require_table(context).state.minutes)}**."


def time_card(context: Context) -> list[Words]:
    running = [Text("{}: {}", who, left) for who in context.state.party() for left in clock.time_left(who)]
    return [time(context), *running]


def pass_time(referee: Referee, length: str | None, until: str | None, say: str | None) -> None:
    referee.require_gm()
    if length and until:
        raise Refusal("Give `pass` or `until`, not both.")
    minutes = clock.minutes_until(until, referee.state.minutes) if until else clock.read_length(length or "")
    referee.play(PassTime(minutes=minutes), say)


def _require_table(context: Context) -> Context:
    if not context.table.in_use:
        raise Refusal(_NO_TABLE)
    return context


def _member(context: Context, who: Combatant) -> list[Line]:
    """Return someone in short lines, which a phone does not wrap."""
    table = context.table
    wounds = [typed(table.label(name)) for name in who.wound_names]
    kept = {name: label for name, label in who.adjustable().items() if label.split()[0] in ("rations", "counter")}
    stats, (_, *other_pools) = sheets.entries_of(who), [key.name for key in table.game.STATS.keys if key.pool]
    supplies = [Text("{} {}", pool, stats[pool]) for pool in other_pools if pool in stats]
    supplies += [Text("{} {}", typed(name), who.reading(label)) for name, label in kept.items()]
    small_print: list[Words] = [
        Text("🩸 {}", joined(wounds)) if wounds else "",
        dotted(*clock.time_left(who)),
        dotted(f"{who.gold:,} gold", f"{who.xp:,} XP", *supplies),
    ]
    return [
        *glance.with_bars(table, [story(dotted(who, *who.glance()))]),
        *(note(each) for each in small_print if each),
    ]
