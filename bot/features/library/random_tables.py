"""GMs' random tables. Their rows are spoilers, so each is for whoever saved it and their co-GMs."""

from bot.features.dice import rolls
from bot.files.pasted.random_tables import Pasted
from bot.render.pages import File, Reply
from bot.render.sizes import FORM_FIELD
from bot.session import sharing
from bot.session.context import Context
from bot.session.tables import Repeated
from bot.store import tables
from bot.store.library.shelf import RANDOM_TABLES, Saved
from bot.views import cards
from rules.campaign import random_tables
from rules.campaign.random_tables import RandomTable, read_rows, split_rows
from rules.chance import Cup
from rules.errors import OverLimit, Refusal
from rules.names import fold, pick_name, pick_whole, tidy
from rules.text import Text, Words, bold, counted, dotted, joined, mention, note, roll_line, some, title, typed

MOST_TABLES = 200
LONGEST_OPTION = 6_000


def require_keeper(context: Context) -> None:
    if not context.is_gm and not context.caller.manages_server:
        raise Refusal(
            "Random tables are for this table's GMs and anyone with Manage Server. "
            "Use them in a channel where you are GM; whoever runs `/encounter start` first becomes one."
        )


async def rollable(context: Context) -> dict[str, str]:
    """Return the rows of every random table that the caller can roll, by name. Of namesakes, the first here wins.

    Last come those of anyone who has appointed the caller a GM. Anyone can do that, so theirs hide nothing.
    """
    require_keeper(context)
    own = [(each.name, each.text) for each in await _shared(context)]
    offered = [
        (each.name, each.text) for each in await RANDOM_TABLES.offered_to(context.db, context.user, context.table.guild)
    ]
    found: dict[str, tuple[str, str]] = {}
    for name, text in (*own, *context.table.random_tables.items(), *offered):
        found.setdefault(fold(name), (name, text))
    return dict(found.values())


async def removable(context: Context) -> list[Saved]:
    """Return the random tables that the caller may delete: with Manage Server, everyone's."""
    require_keeper(context)
    return (
        await RANDOM_TABLES.of_guild(context.db, context.table.guild)
        if context.caller.manages_server
        else await _shared(context)
    )


async def removable_names(context: Context) -> list[str]:
    return [each.name for each in await removable(context)]


async def form_values(context: Context, name: str) -> tuple[str, str]:
    """Return the name and the rows that the form opens with: those of the caller's table of that name, if any."""
    name = tidy(name)
    text = next((text for each, text in (await rollable(context)).items() if fold(each) == fold(name)), "")
    if len(text) > FORM_FIELD:
        raise OverLimit(
            "{} is too long for a form. Copy it from `/random list`, and give it in `rows` or a `file`.", bold(name)
        )
    return name, text


async def replaced_by(context: Context, name: str, new: Pasted) -> Saved | None:
    """Return the random table that would be lost by saving this one."""
    old = await _room_for(context, tidy(name))
    return old[0] if old and old[0].text != new.text else None


async def save(context: Context, name: str, new: Pasted) -> list[Words]:
    """Keep a random table, and return what to tell its owner. A replacement stays with the old one's owner."""
    name, table = tidy(name), new.table
    old = await _room_for(context, name)
    owners = [each.owner for each in old] or [context.user]
    RANDOM_TABLES.save(context.db, context.table.guild, [Saved(owner, name, new.text) for owner in owners])
    lines: list[Words] = [Text("🎲 Saved {}: {}. `/random roll` knows it by name.", bold(name), new.size)]
    lines += [Text("{}: {}", which, row) for which, row in zip(("First", "Last"), new.ends, strict=False)]
    if len(new.rows) == 1:
        lines.append("⚠️ It has only one row. Separate rows with `;` or new lines, and not with commas.")
    known = set(map(fold, await rollable(context)))
    if unknown := [bold(link) for link in table.links if fold(link) not in known]:
        lines.append(Text("⚠️ It rolls {}, which you have yet to save.", some(unknown)))
    return lines


async def roll(context: Context, name: str, cup: Cup, *, secret: bool, modifier: int = 0) -> tuple[list[Words], Reply]:
    """Roll on a random table. Returns what only the caller is told, which may be nothing, and the channel's reply."""
    if context.loaded.repeated:
        raise Repeated("That has already been rolled.")
    known = await rollable(context)
    name = _pick(name, known)
    result = random_tables.roll(name, known, cup.held_by(None), modifier)
    heading, colour = (
        roll_line(dotted(Text("🎲 {}", mention(context.user)), typed(name))),
        cards.colour_at(context.table),
    )
    if secret:
        return [heading, *result], Reply(
            [Text("🔒 {} rolls in secret.", mention(context.user))], colour=colour, public=True
        )
    rolls.tally(context.db, context.user, cup.throws)
    rolls.log(context, [heading, *result], cup.throws)
    return [], Reply(result, lead=heading, public=True, authors={context.user})


async def show(context: Context, name: str) -> Reply:
    known = await rollable(context)
    name = _pick(name, known)
    heading, size = title(typed(name)), note(_size(read_rows(known[name])))
    if len(known[name]) > LONGEST_OPTION:
        return Reply([heading, size], file=_as_file(known[name]))
    return Reply([heading, *map(typed, split_rows(known[name])), size])


async def overview(context: Context) -> list[Words]:
    lines: list[Words] = [
        title("Your random tables"),
        joined(map(typed, await rollable(context)), " · ") or "There are none yet. `/random save` adds one.",
        note("`/random list name:` shows the rows, and `/random roll` rolls one."),
    ]
    shared = set(await _shared(context))
    if others := [each for each in await removable(context) if each not in shared]:
        lines.append("**Other GMs'**, which you can delete since you have Manage Server")
        lines.append(joined((Text("{} ({})", typed(each.name), mention(each.owner)) for each in others), " · "))
    return lines


async def to_delete(context: Context, text: str, owner: int | None) -> list[Saved]:
    """Return the copies of the random table that `text` names. The caller's comes before other people's."""
    candidates = [each for each in await removable(context) if owner in (None, each.owner)]
    names = {fold(each.name): each.name for each in candidates}
    of_packs = {fold(name): name for name in context.table.random_tables}
    name = pick_whole(text, {each: each for each in (of_packs | names).values()}, "saved random table")
    if fold(name) not in names:
        raise Refusal(
            "{} comes from a homebrew pack. Import that again without it, or `/homebrew remove` the pack.", bold(name)
        )
    if owner is None and (mine := sharing.copies(await _shared(context)).get(fold(name))):
        return mine
    namesakes = [each for each in candidates if fold(each.name) == fold(name)]
    sharing.require_alike(namesakes, name)
    return namesakes


def delete(context: Context, copies: list[Saved]) -> None:
    RANDOM_TABLES.delete(context.db, context.table.guild, copies)


def handed_back(doing: str, old: Saved) -> Reply:
    """Return a random table that is about to go, as `/random save` takes it: on one line, or else in a file."""
    slip = Text("{} {}. If that is a slip, `/random save` takes these rows:", doing, bold(old.name))
    if len(line := "; ".join(split_rows(old.text))) > LONGEST_OPTION:
        return Reply([slip], file=_as_file(old.text))
    return Reply([slip, typed(line)])


def _as_file(text: str) -> File:
    return File("rows.txt", f"{text}\n".encode())


async def _room_for(context: Context, name: str) -> list[Saved]:
    """Return the copies that have a name already, or refuse if one more table makes too many."""
    require_keeper(context)
    tables.accept_seat(context.db, context.table, context.user)
    kept = sharing.copies(await _shared(context))
    if fold(name) not in kept and len(kept) >= MOST_TABLES:
        raise OverLimit(
            f"You and your co-GMs can keep {MOST_TABLES} random tables at most. `/random delete` makes room."
        )
    return kept.get(fold(name), [])


async def _shared(context: Context) -> list[Saved]:
    return await RANDOM_TABLES.shared_with(context.db, context.user, context.table.guild, sharing.table_at(context))


def _pick(name: str, known: dict[str, str]) -> str:
    if not known:
        raise Refusal("There is no random table called {}. You have none yet: `/random save` adds one.", bold(name))
    return pick_name(name, known, "random table")


def _size(table: RandomTable) -> str:
    return f"{counted(len(table.rows), 'row')} on {table.die}"
