"""Making, showing and editing sheets, and the templates that they start from."""

import difflib
import re
from collections.abc import Container, Iterable
from copy import deepcopy
from dataclasses import replace
from itertools import groupby

from pydantic import BaseModel

from bot.files.pasted import stat_blocks
from bot.render.controls import Button, Colour, key
from bot.render.pages import Reply
from bot.session import sharing
from bot.session.context import Context
from bot.session.referee import Referee
from bot.store.library import templates as stored
from bot.table.games import game_of
from bot.views import cards
from bot.views.sheet_cards import show
from rules.chance import Cup
from rules.data import to_json
from rules.engine.commands import SetStats
from rules.errors import Ambiguous, NotAllowed, Refusal
from rules.game import AnyGame, Template
from rules.names import fold, pick, tidy
from rules.sheets.combatant import Combatant
from rules.sheets.stats import entries, keys_in, match_key, stats_line
from rules.text import Line, Text, Words, bold, dotted, resolve, scrubbed, story, typed

_ORDERED = ("weapon", "spell", "item")
_STRAY_SECRET = re.compile(r"(?<!\ba )\bsecrets?(?: ?[:=\"“]| is )|^notes?:? (?:[gd]m|secret)\b", re.IGNORECASE)
MOST_WRITTEN = 1_000
"""Entries in one edit, counted once for each sheet."""


async def saved_templates(context: Context, game: AnyGame) -> list[stored.Saved]:
    """Return the templates that belong to the caller: their own and their co-GMs'."""
    guild, manages = context.table.guild, context.caller.manages_server
    here = sharing.table_at(context)
    return await stored.shared_with(context.db, context.user, guild, game.KEY, unowned=manages, at=here)


async def templates(context: Context, game: AnyGame) -> dict[str, Template]:
    """Return the caller's saved templates, then the built-in ones that those don't hide.

    Last come those of anyone who has appointed the caller a GM. Anyone can do that, so theirs hide nothing.
    """
    found: dict[str, Template] = {}
    saved = [Template(each.name, "Saved", each.stats) for each in await saved_templates(context, game)]
    offered = await stored.offered_to(context.db, context.user, context.table.guild, game.KEY)
    others = [Template(each.name, "From a co-GM", each.stats) for each in offered]
    homebrew = context.table.homebrew_of(game)
    for template in (*saved, *homebrew.monsters, *homebrew.heroes, *others):
        found.setdefault(fold(template.name), template)
    return {each.name: each for each in found.values()}


async def find_template(context: Context, game: AnyGame, text: str) -> Template:
    """Find a template. Players get only the ready-made characters, since a monster's is a foe's sheet."""
    if context.is_gm or context.table.options.reveal_foes:
        return pick(text, await templates(context, game), f"{game.TITLE} template")
    return pick(
        text, {each.name: each for each in context.table.homebrew_of(game).heroes}, f"ready-made {game.TITLE} character"
    )


def new_sheet(
    game: AnyGame, name: str, stats: str | None, template: Template | None = None, rules: BaseModel | None = None
) -> Combatant:
    sheet = game.Sheet(id=0, name=tidy(name), template=template.name if template else None)
    game_of(sheet).STATS.write(sheet, template.stats if template else "", fresh=True, stored=True, rules=rules)
    game_of(sheet).STATS.write(sheet, stats or "", fresh=True, rules=rules)
    return sheet


def read_sheet(
    game: AnyGame, name: str, stats: str | None, template: Template | None, rules: BaseModel | None = None
) -> tuple[Combatant, list[Words]]:
    """Make a sheet from a stats line or a pasted block, and return it with the remarks on that.

    Numbers given as dice are yet to be rolled.
    """
    sheet = new_sheet(game, name, None, template, rules)
    line, remarks = stat_blocks.as_line(stats, sheet, rules) if stats else ("", [])
    return sheet, [*game_of(sheet).STATS.write(sheet, line, fresh=True, rules=rules), *remarks]


def roll_numbers(sheet: Combatant, cup: Cup) -> list[Line]:
    """Roll the numbers that a model gives as dice, and return the dice to show."""
    rolls: list[Line] = []
    if sheet.unrolled:
        game_of(sheet).STATS.write(
            sheet, stats_line(sheet.unrolled), fresh=True, stored=True, dice=cup.held_by(None), tell=rolls.append
        )
    return rolls


def has_secret(sheet: Combatant, stats: str) -> bool:
    """Return whether a stats line sets or removes what only a GM may know."""
    return bool(keys_in(stats, game_of(sheet).STATS.keys) & {"secret", "alias"})


def card(context: Context, sheet: Combatant, source: str) -> Reply:
    """Return a sheet as a private card. `source` is the id of its button, which fetches its stats line."""
    colour = cards.colour_at(context.table, Colour.FOES if sheet.is_secret else Colour.PARTY)
    lines = show(sheet, bars=bool(colour), wound_name=context.table.label)
    return Reply(lines, [[Button("Stats line", source)]], colour=colour, secrets=True)


def as_read(sheet: Combatant, remarks: Iterable[Words]) -> list[Words]:
    """Show its author how a sheet was read."""
    return [*show(sheet), *warnings(remarks)]


def warnings(remarks: Iterable[Words]) -> list[Words]:
    return [Text("⚠️ {}", remark) for remark in dict.fromkeys(remarks)]


def require_editable(context: Context) -> None:
    if context.state.fighting and not context.is_gm:
        raise NotAllowed("During a fight only a GM edits sheets. Ask them for a `/gm set`.")


def form_text(sheet: Combatant) -> str:
    return scrubbed("\n".join(f"{label} {value}".strip() for label, value in sheet.stats().items()))


def edit_from_form(referee: Referee, sheet: Combatant, text: str, seen: str) -> None:
    """Rewrite a sheet, if it is still the one whose form text had the key `seen`."""
    referee.require_control(sheet)
    if key(form_text(sheet)) != seen:
        raise Refusal("{} has changed since the form opened. Open it again.", sheet)
    edit(referee, [sheet], rewritten(referee.table.game, sheet, text, referee.table.rules))


def rewritten(game: AnyGame, sheet: Combatant, text: str, rules: BaseModel | None = None) -> str:
    """Return the stats line that turns a sheet into `text`, a whole sheet from the form: what was struck out goes."""
    old, kept, written = sheet.stats(), new_sheet(game, sheet.name, text, rules=rules).stats(), entries(text)
    same = set(entries(stats_line(old)))  # written again, a default such as HP would stop following the level
    same -= {f"{label} {value}".strip() for label, value in old.items() if label not in kept}  # now read as a counter
    changed = [entry for entry in written if entry not in same or written.count(entry) > 1]
    struck = [f"no {label}" for label in old if label not in kept]
    for kind in _ORDERED:
        if _names(old | kept, kind, among=kept) != _names(kept, kind):
            changed += [f"no {kind}", *(f"{kind} {name} {kept[f'{kind} {name}']}" for name in _names(kept, kind))]
    return "\n".join([*struck, *sorted(changed, key=lambda entry: has_secret(sheet, entry))])


def edit(referee: Referee, sheets: list[Combatant], stats: str) -> None:
    """Write a stats line, and post the old and new values."""
    if not all(re.match(r"(?i)(no )?portrait\b", entry) for entry in entries(stats)):
        require_editable(referee)
    if (written := len(entries(stats)) * len(sheets)) > MOST_WRITTEN:
        raise Refusal(
            f"One edit can write {MOST_WRITTEN:,} entries, counted once for each sheet, and this has {written:,}. "
            "Do it in parts."
        )
    typed_keys = keys_in(stats, game_of(sheets[0]).STATS.keys)
    if has_secret(sheets[0], stats) or any(sheet.is_secret for sheet in sheets):
        referee.hide_options()
    if "secret" in typed_keys and not referee.is_gm:
        raise NotAllowed("A sheet's `secret` is for its GM to write.")
    if referee.is_gm and not all(sheet.is_secret for sheet in sheets):
        _require_no_stray_secret(stats, sheets[0])
    if "alias" in typed_keys and any(sheet.player for sheet in sheets):
        raise Refusal("Only an NPC can have an `alias`.")
    before = {sheet.id: entries_of(sheet) for sheet in sheets}
    model, line_for_model = deepcopy(sheets[0]), _line_for(sheets[0], stats, sheets)
    glances, start = {sheet.id: sheet.summary() for sheet in sheets}, len(referee.report.lines)
    lines = {sheet.id: _line_for(sheet, stats, sheets) for sheet in sheets}
    for line, same in groupby(lines, key=lines.__getitem__):
        referee.apply(SetStats(who=tuple(same), stats=line))
    if any(sheet.is_secret for sheet in sheets):  # the line may have changed their side
        referee.hide_options()
    if "secret" in typed_keys:
        referee.tell_gm(
            *(Text("🤫 {}'s secret: {}", sheet, typed(sheet.secret or "none at this table")) for sheet in sheets)
        )
        sheets = [sheet for sheet in sheets if entries_of(sheet) != before[sheet.id]]
    elif to_json(referee.state) == referee.loaded.snapshot:
        raise Refusal("That changes nothing: the sheet already says so.")
    referee.report.lines[start:start] = [
        _edited(sheet, before[sheet.id], glances[sheet.id], by_gm=not referee.plays(sheet)) for sheet in sheets
    ]
    referee.whisper_after(*warnings(game_of(model).STATS.write(model, line_for_model, rules=referee.table.rules)))


def _require_no_stray_secret(stats: str, sheet: Combatant) -> None:
    for entry in entries(stats):
        if _STRAY_SECRET.search(entry) and not has_secret(sheet, entry) and not fold(entry).startswith("no "):
            raise Ambiguous(
                "{} looks like a secret, and the table would see it. Give a secret an entry of its own, as in "
                '`gold 5, secret "Is the heir"`. If it is none, word it another way.',
                bold(entry[:150]),
            )


def _line_for(sheet: Combatant, stats: str, group: list[Combatant]) -> str:
    """Return a line as it is meant for one sheet of a group."""
    return (
        "\n".join(_entry_for(sheet, entry, group) for entry in entries(stats)) if re.search("[-+]=", stats) else stats
    )


def _entry_for(sheet: Combatant, entry: str, group: list[Combatant]) -> str:
    """Read `arrows += 5` as the counter, and let `item Rope += 1` give Rope to someone who has none."""
    name = re.split("[-+]=", entry)[0].strip()
    if name != entry and not match_key(entry, game_of(sheet).STATS.keys) and any(each.counter(name) for each in group):
        return f"counter {entry}"
    more = re.fullmatch(r"(?i)items?:? (.+?) ?\+= ?(\d+)", entry)
    if not more:
        return entry
    held = [fold(item.name) for item in sheet.items]
    is_misspelt = len(group) == 1 and difflib.get_close_matches(fold(more[1]), held, cutoff=0.8)
    if is_misspelt or any(name.startswith(fold(more[1])) for name in held):
        return entry
    for item in (item for each in group for item in each.items):
        if fold(item.name).startswith(fold(more[1])):
            return f"item {item.name} {replace(item, count=int(more[2])).details}"
    return f"item {more[1]} x{more[2]}"


def entries_of(sheet: Combatant) -> dict[str, str]:
    """Return all that an edit can be seen to change. A pool has its maximum, even when it is full."""
    shown = {label: value for label, value in sheet.stats().items() if not label.startswith("homebrew ")}
    for pool in [each.name for each in game_of(sheet).STATS.keys if each.pool and "/" not in shown.get(each.name, "/")]:
        shown[pool] = f"{shown[pool]}/{shown[pool]}"
    return {"name": sheet.name, "side": sheet.side} | shown


def _names(stats: dict[str, str], kind: str, among: Container[str] | None = None) -> list[str]:
    """Return the names of the things of one kind, in order."""
    labels = [label for label in stats if among is None or label in among]
    return [
        label.removeprefix(f"{kind} ") for label in labels if label.startswith(f"{kind} ") and label != "spell points"
    ]


def changes(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    """Return in words how each of a sheet's entries has changed."""
    changed = {}
    for label in old | new:
        if label not in new:
            changed[label] = f"no {label}" + (f" (was {old[label]})" if old[label] else "")
        elif label not in old:
            changed[label] = f"{label} {new[label]}".strip()
        elif old[label] != new[label]:
            bare = "x1" if label.startswith("item ") else "plain"
            changed[label] = f"{label} {old[label] or bare} → {new[label] or bare}"
    for kind in _ORDERED:
        if _names(old, kind, among=new) != _names(new, kind, among=old):
            changed[kind] = f"{kind}s in the order {' → '.join(_names(new, kind))}"
    return changed


def _edited(sheet: Combatant, old: dict[str, str], old_glance: Words, *, by_gm: bool) -> Line:
    """Tell of an edit. Of a foe's, players read only what they can see has changed."""
    changed = changes(old, entries_of(sheet))
    seen = [typed(changed[label]) for label in ("name", "side") if label in changed]
    if resolve(sheet.summary(), secrets=False) != resolve(old_glance, secrets=False):
        seen.append(typed(resolve(sheet.summary(), secrets=False)))
    details = sheet.gm_only(
        Text(": {}", typed(", ".join(changed.values()))), Text(": {}", dotted(*seen)) if any(seen) else ""
    )
    edited = Text("The GM edits {}", sheet) if by_gm else Text("{} is edited", sheet)
    return story("📝 {}{}.", edited, details if changed else "")
