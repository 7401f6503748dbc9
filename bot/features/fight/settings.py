"""Showing and changing a table's settings, house rules and GMs."""

from bot.session.referee import Referee
from bot.session.step import Happened
from bot.store import tables
from bot.table import MOST_GMS, Table
from bot.table.settings import PACES, find_setting, settings_of
from rules.engine.commands import Review
from rules.errors import OverLimit, Refusal
from rules.text import Text, Words, dotted, joined, mention, note, title


def overview(table: Table) -> list[Words]:
    gms = joined(map(mention, sorted(table.gms)), " ") or "none yet; `/encounter start` makes you one"
    lines: list[Words] = [title(dotted("This table", table.game.TITLE)), Text("GM: {}", gms)]
    for name, setting in settings_of(table.game).items():
        value = setting.value(table.values)
        usually = "" if value == setting.default else f" (usually {setting.show(setting.default)})"
        lines += [f"`{name}` **{setting.show(value)}**{usually}", note(setting.description)]
    return lines


def change(referee: Referee, setting: str, value: str) -> None:
    referee.require_gm()
    table = referee.table
    found, allowed = find_setting(table.game, setting), table.time_allowed
    new = found.read(value)
    before, changes = table.values, PACES[new] if found.name == "pace" else {found.name: new}
    table.settings |= changes
    for each in [settings_of(table.game)[name] for name in changes]:
        old, new = each.value(before), each.value(table.values)
        told = f"`{each.name}`: {each.show(old)} → **{each.show(new)}**"
        if each == found:
            referee.tell(f"⚙️ {told}", note(each.description))
        elif old != new:
            referee.tell(note(told))
    referee.apply(Review())
    if table.time_allowed != allowed and table.awaited():
        referee.record(Happened.RESTARTED_WAIT)


def set_gm(referee: Referee, user: int, *, remove: bool) -> None:
    gms = referee.table.gms
    if gms and not referee.caller.manages_server:
        referee.require_gm()
    if remove != (user in gms):
        raise Refusal("{} is {} a GM here.", mention(user), "not" if remove else "already")
    if gms == {user}:
        raise Refusal("That is the only GM. Add another first.")
    if remove:
        gms.remove(user)
    elif len(gms) >= MOST_GMS:
        raise OverLimit(f"A table has {MOST_GMS} GMs at most.")
    else:
        gms.add(user)
        tables.accept_seat(referee.db, referee.table, referee.user)
    referee.tell(Text("🎩 {} is {} a GM here.", mention(user), "no longer" if remove else "now"))
