"""Which characters go into a file, what becomes of those that come out of one, and how they were read."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from bot.features.characters import owned, seating, sheets
from bot.files.reading import Reading, refusal_of
from bot.files.sheet_files import Filed
from bot.render.markdown import clip
from bot.session import naming
from bot.session.context import Context
from bot.session.referee import Referee
from bot.store import characters
from bot.store.characters import Character
from bot.table.games import GAMES, game_of
from bot.views.sheet_cards import show
from rules.errors import NotAllowed, Refusal
from rules.names import LONGEST_NAME, fold
from rules.sheets.stats import quoted, stats_line
from rules.text import Text, Words, counted, note, some, typed

_MOST_SHOWN = 3
_MOST_LISTED = 20


async def import_(referee: Referee, filed: Sequence[Filed]) -> None:
    """Make the sheets the caller's characters. One alone is seated, as a new character is."""
    for sheet in [each.sheet for each in filed if each.sheet.real_name]:  # only an NPC goes by its alias
        game_of(sheet).STATS.write(sheet, f"note Alias: {quoted(sheet.name)}, no alias")
    mine = await owned.own(referee)
    new, unchanged = await _new_and_unchanged(referee, mine, filed)
    if len(mine) + len(new) > seating.MOST_CHARACTERS:
        raise Refusal(
            f"One person can have {seating.MOST_CHARACTERS} characters in a server, "
            f"and that would make {len(mine) + len(new)}. `/character delete` makes room."
        )
    if len(new) == len(filed) == 1:
        game, sheet = filed[0].game, filed[0].sheet
        referee.whisper(Text("📥 {} is imported.", sheet))
        await seating.create_from(referee, game, deepcopy(sheet))
    elif new:
        rolls = []
        for each in new:
            sheet = replace(deepcopy(each.sheet), player=True)
            rolls += sheets.roll_numbers(sheet, referee.cup)
            await characters.add(referee.db, referee.table.guild, referee.user, each.game, sheet)
        count = counted(len(new), "character")
        referee.whisper(f"📥 {count} imported. `/character list` shows them; `/join` seats one.", *rolls)
    if unchanged:
        referee.whisper(Text("You already have {}, just as in the file.", some([each.sheet for each in unchanged])))


def read_back(reading: Reading, command: str) -> list[Words]:
    """Return what was skipped in a file, and how its sheets were read. `command` shows one of them."""
    filed = reading.sheets
    remarks = [Text("{}: {}", each.sheet, remark) for each in filed for remark in each.remarks]
    more_remarks = [f"There are {len(remarks) - _MOST_LISTED} more like these."] if remarks[_MOST_LISTED:] else []
    first = [*reading.skipped(), *sheets.warnings(remarks[:_MOST_LISTED] + more_remarks)]
    if len(filed) <= _MOST_SHOWN:
        return [*first, *(line for each in filed for line in _in_full(each))]
    lines = [Text("{} · {}", each.sheet, typed(_in_brief(each))) for each in filed[:_MOST_LISTED]]
    more = f"And {len(filed) - _MOST_LISTED} more. " if len(filed) > _MOST_LISTED else ""
    return [*first, *lines, note(f"{more}`{command}` shows a whole sheet.")]


def _in_full(filed: Filed) -> list[Words]:
    """Lay out a sheet for its author, from whom even a foe's numbers are no secret."""
    return [*show(replace(filed.sheet, player=True))]


def _in_brief(filed: Filed) -> str:
    """Return what sets a sheet apart from a blank one."""
    blank = filed.game.Sheet(id=0, name=filed.sheet.name).stats()
    given = {label: value for label, value in filed.sheet.as_written().items() if blank.get(label) != value}
    return clip(stats_line(given or blank), 200)


async def _new_and_unchanged(
    context: Context, mine: dict[str, Character], filed: Sequence[Filed]
) -> tuple[list[Filed], list[Filed]]:
    """Set apart the sheets that the caller has already. Refuse any other whose name is taken."""
    by_name = {fold(name): each for label, each in reversed(mine.items()) for name in (label, each.name)}
    new: dict[str, Filed] = {}
    unchanged, faults = [], []
    for each in filed:
        name = fold(each.sheet.name)
        if name in new:
            faults.append(
                Text("{}: {} is in the file twice, and each character needs its own name.", each.place, each.sheet)
            )
        elif name not in by_name:
            new[name] = each
        elif await _is_same(context, by_name[name], each):
            unchanged.append(each)
        else:
            faults.append(
                Text(
                    "{}: you already have a character called {}. Change the name in the file, or "
                    "`/character delete` the old one.",
                    each.place,
                    each.sheet,
                )
            )
    if faults:
        raise refusal_of(faults)
    return list(new.values()), unchanged


async def _is_same(context: Context, character: Character, filed: Filed) -> bool:
    old, new = await owned.sheet_of(context, character), filed.sheet
    return (character.system, old.side, old.stats()) == (filed.game.KEY, new.side, new.stats())


async def chosen(context: Context, who: str | None) -> list[Filed]:
    """Return the sheets that `who` names, among the caller's own and those here. With no `who`, all of their own."""
    if not who:
        if not (mine := await naming.own(context)):
            raise Refusal("You have no character in this server. Say `who` at this table, or `/character create` one.")
        return _distinct([await _filed(context, each) for each in mine])
    everyone = await naming.everyone(context)
    parts = [who] if any(each.is_called(who) for each in everyone) else who.split(",")
    found = []
    for part in dict.fromkeys([part.strip() for part in parts if part.strip()] or [who]):
        if await naming.names_a_group(context, part):
            found += [naming.seated(context, everyone, each) for each in context.find_all(part)]
        else:
            found.append(await naming.meant(context, part, to_see=True))
    return _distinct([await _filed(context, each) for each in dict.fromkeys(found)])


def _distinct(filed: list[Filed]) -> list[Filed]:
    """Give the sheets names that an import takes: none too long, and no two that differ only in case."""
    renamed: dict[str, Filed] = {}
    for each in filed:
        name, copy = each.sheet.name, 1
        while fold(name) in renamed or len(name) > LONGEST_NAME:
            copy += 1
            number = f" ({copy})"
            name = each.sheet.name[: LONGEST_NAME - len(number)].rstrip() + number
        renamed[fold(name)] = Filed(each.game, replace(each.sheet, name=name))
    return list(renamed.values())


async def _filed(context: Context, known: naming.Known) -> Filed:
    there, sheet = await naming.locate(context, known)
    if sheet.is_secret and there and not there.sees_secrets:
        raise NotAllowed("{} is a foe, whose sheet is the GM's secret.", sheet)
    game = GAMES[known.character.system] if known.character else context.table.game
    return Filed(game, await owned.as_seen(there, sheet))
