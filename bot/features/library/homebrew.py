"""Adding, listing and removing a table's homebrew packs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.session.context import Context
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.table import Table
from bot.table.games import GAMES
from rules.engine.commands import Review
from rules.errors import Refusal
from rules.names import fold, pick_whole
from rules.packs import checking
from rules.packs.homebrew import PackFile, load, merge
from rules.packs.starter import starter
from rules.sheets.stats import find
from rules.text import Text, Words, bold, dotted, listed, note, some, title, typed

BUILT_IN = "Built-in rules"

_MOST_WARNINGS = 10


class Checked(NamedTuple):
    """A pack to add or remove, and what its GM should know about that."""

    file: PackFile
    warnings: list[Words]


def check(table: Table, text: str) -> Checked:
    """Check a pack for a table. A large one is slow, so do it outside any transaction."""
    file = checking.check(text, table.game, table.packs)
    if fold(file.name) == fold(BUILT_IN):
        raise Refusal("{} is what `/homebrew export` calls the book. Give the pack another `name`.", bold(BUILT_IN))
    packs = checking.with_pack(table.packs, file)
    loose_ends = checking.loose_ends(merge(table.game, packs)) if namesake(table, file) else []
    return Checked(file, checking.remarks(table.game, packs, table.settings) + loose_ends)


def add(referee: Referee, checked: Checked) -> None:
    referee.require_gm()
    table, file = referee.table, checked.file
    referee.require_game(GAMES[file.system])
    replaces = namesake(table, file)
    table.packs = checking.with_pack(table.packs, file)
    referee.hide_options()  # anyone could open the file, and read its monsters
    referee.tell(
        Text("🧪 The pack {} is {}: {}.", bold(file.name), "updated" if replaces else "in play", _contents(file))
    )
    referee.record(Happened.TOOK_UP_PACKS)
    referee.apply(Review())
    _warn(referee, [*(table.game.leftovers(table.state, table.rules) if replaces else ()), *checked.warnings])


def check_removal(table: Table, name: str) -> Checked:
    """Find the pack to remove, and what the others would miss. Like `check`, it can be slow."""
    file = _to_remove(table, name)
    return Checked(file, checking.loose_ends(merge(table.game, _without(table.packs, file))))


def remove(referee: Referee, checked: Checked) -> None:
    referee.require_gm()
    table, file = referee.table, _to_remove(referee.table, checked.file.name)
    table.packs = _without(table.packs, file)
    referee.tell(
        Text("🧪 The pack {} is removed.", bold(file.name)), note("Wounds, conditions and gear that came from it stay.")
    )
    referee.record(Happened.TOOK_UP_PACKS)
    referee.apply(Review())
    _warn(referee, [*table.game.leftovers(table.state, table.rules), *checked.warnings])


def take_over(referee: Referee, packs: tuple[PackFile, ...]) -> None:
    """Give the table another's packs. Its own stay too, and give way to those."""
    for new in packs if referee.table.stored else ():  # a new thread's packs are still in its channel
        if (own := namesake(referee.table, new)) and own != new:
            raise Refusal(
                "This table's pack {} would be lost, since another of that name comes along. "
                "`/homebrew remove` hands it to you as a file; then try again.",
                bold(own.name),
            )
    together = referee.table.packs = checking.with_pack(referee.table.packs, *packs)
    if together:
        referee.tell(Text("🧪 Homebrew here: {}.", some([bold(each.name) for each in together])))


def overview(context: Context) -> list[Words]:
    context.require_gm()
    table = context.table
    if not table.packs:
        return ["This table plays by the book. `/homebrew export` gives a pack to start from."]
    lines: list[Words] = [title("Homebrew")]
    for file in table.packs:
        pack = load(GAMES[file.system], file)
        idle = f"idle until this table plays {GAMES[file.system].TITLE}" if file.system != table.game.KEY else ""
        lines.append(dotted(bold(file.name), typed(pack.text) if pack and pack.text else "", _contents(file), idle))
    return [*lines, note("Where two packs name the same thing, the later import wins.")]


def export(context: Context, name: str | None) -> list[tuple[str, bytes]]:
    """Return the file of the pack named, else of each pack, and with none the built-in rules."""
    context.require_gm()
    game = context.table.game
    built_in = PackFile(BUILT_IN, game.KEY, starter(game))
    files = [find(name, [*context.table.packs, built_in], "pack")] if name else context.table.packs or [built_in]
    return [as_file(each) for each in files]


def as_file(pack: PackFile) -> tuple[str, bytes]:
    return f"{'-'.join(re.findall('[a-z0-9]+', fold(pack.name))) or 'pack'}.toml", pack.text.encode()


def names(context: Context) -> list[str]:
    context.require_gm()
    return [each.name for each in context.table.packs]


def namesake(table: Table, file: PackFile) -> PackFile | None:
    """Return the table's pack that this one would replace."""
    return next((each for each in table.packs if fold(each.name) == fold(file.name)), None)


def _to_remove(table: Table, name: str) -> PackFile:
    return pick_whole(name, {each.name: each for each in table.packs}, "pack")


def _without(files: Sequence[PackFile], file: PackFile) -> tuple[PackFile, ...]:
    return tuple(each for each in files if each != file)


def _contents(file: PackFile) -> str:
    pack = load(GAMES[file.system], file)
    return listed(pack.contents()) if pack else "it can no longer be read, and so changes nothing"


def _warn(referee: Referee, warnings: Sequence[Words]) -> None:
    referee.whisper_after(*(Text("⚠️ {}", each) for each in warnings[:_MOST_WARNINGS]))
    if len(warnings) > _MOST_WARNINGS:
        referee.whisper_after(note(f"Those are the first {_MOST_WARNINGS} of {len(warnings)}."))
