"""A server's own templates. They are foes' sheets, so all of this is for GMs."""

from collections.abc import Sequence

from bot import sheets
from bot.referee import Referee
from bot.sheet_files import MOST_ROWS, Filed
from bot.store import templates as stored
from rules.errors import Refusal
from rules.marks import bold, counted, typed
from rules.names import fold, pick
from rules.scene import Combatant
from rules.stats import stats_line
from rules.system import AnySystem, Template

MOST_TEMPLATES = MOST_ROWS
"""For each system, so that an export is never too long to import."""
LONGEST_STATS = 6_000


def require_keeper(referee: Referee) -> None:
    if not referee.is_gm and not referee.caller.manages_server:
        raise Refusal(
            "The bestiary holds foes' sheets, so it is for this table's GMs and anyone with Manage Server. "
            "Use it in a channel where you are GM."
        )


async def own(referee: Referee, system: AnySystem) -> dict[str, Template]:
    return {each.name: each for each in await stored.of_guild(referee.db, referee.table.guild, system.KEY)}


async def find(referee: Referee, system: AnySystem, text: str) -> Template:
    return pick(text, await sheets.templates(referee.db, referee.table.guild, system), f"{system.TITLE} template")


def from_npc(referee: Referee, system: AnySystem, text: str) -> Template:
    """A seated NPC's sheet as it stands."""
    if system is not referee.table.system:
        raise Refusal(f"The NPCs here are for {referee.table.system.TITLE}, so leave `system` out.")
    npc = pick(text, {each.name: each for each in referee.state.combatants if not each.player}, "NPC here")
    return _template(npc)


def sheet_of(system: AnySystem, template: Template) -> Combatant:
    return sheets.new_sheet(system, template.name, template.stats)


async def save(referee: Referee, filed: Sequence[Filed]) -> list[Template]:
    """Keep these sheets as templates, and return those that they replace."""
    replaced = []
    for system in {each.system.KEY: each.system for each in filed}.values():
        old = {fold(name): each for name, each in (await own(referee, system)).items()}
        new = {fold(each.sheet.name): _template(each.sheet) for each in filed if each.system is system}
        if (total := len(old | new)) > MOST_TEMPLATES:
            raise Refusal(
                f"A server keeps {MOST_TEMPLATES} {system.TITLE} templates at most, and that would make {total}. "
                "`/bestiary delete` makes room."
            )
        await stored.save(referee.db, referee.table.guild, system.KEY, new.values())
        replaced += [old[name] for name in new if name in old and old[name].stats != new[name].stats]
    return replaced


async def delete(referee: Referee, system: AnySystem, text: str) -> Template:
    template = await find(referee, system, text)
    if template.name not in await own(referee, system):
        raise Refusal(f"{bold(template.name)} is built in, and can't be deleted. Saving one of that name hides it.")
    await stored.delete(referee.db, referee.table.guild, system.KEY, template.name)
    return template


async def overview(referee: Referee, system: AnySystem) -> list[str]:
    mine = await own(referee, system)
    everything = await sheets.templates(referee.db, referee.table.guild, system)
    return [
        f"## The {system.TITLE} bestiary",
        f"**This server's:** {counted(len(mine), 'template')}, of {MOST_TEMPLATES} at most",
        " · ".join(map(typed, mine)) or "`/bestiary save` or `/bestiary import` adds some.",
        "**Built in**",
        *(f"{typed(name)} · {each.blurb}" for name, each in everything.items() if name not in mine),
        "-# `/bestiary list name:` shows a sheet, and `/npc add` brings one to the table.",
    ]


def _template(sheet: Combatant) -> Template:
    stats = stats_line(sheet.stats())
    if len(stats) > LONGEST_STATS:
        raise Refusal(f"{sheet}'s stats line has {len(stats):,} characters; a template holds {LONGEST_STATS:,}.")
    return Template(sheet.name, "", stats)
