"""Saved templates. They are foes' sheets, so each is for whoever saved it and their co-GMs."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic import BaseModel

from bot.features.characters import sheets
from bot.files.sheet_files import MOST_ROWS, Filed
from bot.session import sharing
from bot.session.context import Context
from bot.store import tables
from bot.store.library import templates as stored
from bot.store.library.templates import Saved
from bot.table.games import GAMES
from rules.errors import OverLimit, Refusal
from rules.game import AnyGame, Template
from rules.names import fold, pick, pick_whole
from rules.sheets.combatant import Combatant
from rules.sheets.stats import stats_line
from rules.text import Text, Words, bold, counted, joined, mention, note, title, typed

MOST_TEMPLATES = MOST_ROWS
"""For each system, so that an export is never too long to import."""
LONGEST_STATS = 6_000


def require_keeper(context: Context) -> None:
    if not context.is_gm and not context.caller.manages_server:
        raise Refusal(
            "The bestiary holds foes' sheets, so it is for this table's GMs and anyone with Manage Server. "
            "Use it in a channel where you are GM."
        )


async def own(context: Context, game: AnyGame) -> dict[str, Template]:
    """Return the caller's saved templates, by name."""
    return {each.name: Template(each.name, "", each.stats) for each, *_ in (await _copies(context, game)).values()}


async def removable(context: Context, game: AnyGame) -> list[Saved]:
    """Return the templates that the caller may delete: with Manage Server, everyone's."""
    if context.caller.manages_server:
        return await stored.of_guild(context.db, context.table.guild, game.KEY)
    return await sheets.saved_templates(context, game)


async def find(context: Context, game: AnyGame, text: str) -> Template:
    return pick(text, await sheets.templates(context, game), f"{game.TITLE} template")


def from_npc(context: Context, game: AnyGame, text: str) -> Template:
    """Return a seated NPC's sheet as it stands."""
    if game is not context.table.game:
        raise Refusal(f"The NPCs here are for {context.table.game.TITLE}, so leave `system` out.")
    npc = pick(
        context.unmasked(text), {each.name: each for each in context.state.combatants if not each.player}, "NPC here"
    )
    return _template(npc)


def sheet_of(game: AnyGame, template: Template, rules: BaseModel | None = None) -> Combatant:
    return sheets.new_sheet(game, template.name, template.stats, rules=rules)


async def read_typed(
    context: Context, game: AnyGame, name: str, stats: str | None, template: str | None, npc: str | None
) -> tuple[Template, list[Words]]:
    """Return the template that `/bestiary save` describes, and how it was read."""
    if template and npc:
        raise Refusal("Start from a `template` or from an `npc`, not both.")
    if not (stats or template or npc):
        raise Refusal("Give its `stats`, or a `template` or an `npc` to copy.")
    model = await find(context, game, template) if template else from_npc(context, game, npc) if npc else None
    sheet, remarks = sheets.read_sheet(game, name, stats, model, context.table.rules_of(game))
    return _template(sheet), sheets.as_read(sheet, remarks)


def as_templates(filed: Sequence[Filed]) -> dict[str, list[Template]]:
    """Turn sheets into templates, by the key of their system."""
    templates = defaultdict(list)
    for each in filed:
        templates[each.game.KEY].append(_template(each.sheet))
    return templates


async def replaced_by(context: Context, templates: dict[str, list[Template]]) -> list[tuple[AnyGame, Template]]:
    """Return the saved templates that would be lost by saving these."""
    replaced = []
    for key, new in templates.items():
        old = await _room_for(context, GAMES[key], new)
        replaced += [
            (GAMES[key], Template(each.name, "", each.stats))
            for template in new
            for each in old.get(fold(template.name), [])[:1]
            if each.stats != template.stats
        ]
    return replaced


async def save(context: Context, templates: dict[str, list[Template]]) -> None:
    """Keep templates. A replacement stays with the old one's owner."""
    for key, new in templates.items():
        old = await _room_for(context, GAMES[key], new)
        saved = []
        for template in new:
            owners = [each.owner for each in old.get(fold(template.name), [])] or [context.user]
            saved += [Saved(owner, template.name, template.stats) for owner in owners]
        stored.save(context.db, context.table.guild, key, saved)


async def to_delete(context: Context, game: AnyGame, text: str, owner: int | None) -> list[Saved]:
    """Return the copies of the template that `text` names. The caller's comes before other people's."""
    candidates = [each for each in await removable(context, game) if owner in (None, each.owner)]
    names = [each.name for each in (*game.MONSTERS, *game.HEROES)] + [each.name for each in candidates]
    name = pick_whole(
        text, {each: each for each in {fold(name): name for name in names}.values()}, f"{game.TITLE} template"
    )
    namesakes = [each for each in candidates if fold(each.name) == fold(name)]
    if not namesakes:
        raise Refusal("{} is built in, and can't be deleted. Saving one of that name hides it.", bold(name))
    if owner is None and (mine := (await _copies(context, game)).get(fold(name))):
        return mine
    sharing.require_alike(namesakes, name)
    return namesakes


async def delete(context: Context, game: AnyGame, copies: list[Saved]) -> None:
    stored.delete(context.db, context.table.guild, game.KEY, copies)


async def overview(context: Context, game: AnyGame) -> list[Words]:
    mine, everything = await own(context, game), await sheets.templates(context, game)
    built_in = [each.name for each in (*game.MONSTERS, *game.HEROES)]
    lines = [
        title(f"The {game.TITLE} bestiary"),
        f"**Yours and your co-GMs':** {counted(len(mine), 'template')}, of {MOST_TEMPLATES:,} at most",
        joined(map(typed, mine), " · ") or "`/bestiary save` or `/bestiary import` adds some.",
        "**Others that you can use**" if len(everything) > len({*mine, *built_in}) else "**Built in**",
        *(Text("{} · {}", typed(name), each.blurb) for name, each in everything.items() if name not in mine),
        note("`/bestiary list name:` shows a sheet, and `/npc add` brings one to the table."),
    ]
    shared = set(await sheets.saved_templates(context, game))
    if others := [each for each in await removable(context, game) if each not in shared]:
        lines.append("**Other GMs'**, which you can delete since you have Manage Server")
        lines.append(joined((Text("{} ({})", typed(each.name), mention(each.owner)) for each in others), " · "))
    return lines


async def _copies(context: Context, game: AnyGame) -> dict[str, list[Saved]]:
    """Return the caller's template of each folded name, with any identical ones that their co-GMs hold."""
    return sharing.copies(await sheets.saved_templates(context, game))


async def _room_for(context: Context, game: AnyGame, new: list[Template]) -> dict[str, list[Saved]]:
    """Return the templates that new ones would join, or refuse if that makes too many."""
    tables.accept_seat(context.db, context.table, context.user)
    old = await _copies(context, game)
    if (total := len({*old, *(fold(each.name) for each in new)})) > max(MOST_TEMPLATES, len(old)):
        raise OverLimit(
            f"You and your co-GMs can keep {MOST_TEMPLATES:,} {game.TITLE} templates at most, "
            f"and that would make {total:,}. `/bestiary delete` makes room."
        )
    return old


def _template(sheet: Combatant) -> Template:
    stats = stats_line(sheet.as_written())
    if len(stats) > LONGEST_STATS:
        raise Refusal("{}'s stats line has {:,} characters; a template holds {:,}.", sheet, len(stats), LONGEST_STATS)
    return Template(sheet.real_name or sheet.name, "", stats)
