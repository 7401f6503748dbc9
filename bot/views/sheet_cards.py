"""A sheet laid out for reading."""

from collections.abc import Callable

from bot.table.games import game_of
from bot.views.glance import with_a_bar
from rules.sheets.combatant import Combatant
from rules.sheets.stats import match_key
from rules.text import Line, Text, bold, dotted, heading, story, typed

_LISTS = {
    "weapon": "Weapons",
    "spell": "Spells",
    "item": "Items",
    "wound": "Wounds",
    "project": "Projects",
    "counter": "Counters",
    "skill": "Skills",
    "note": "Notes",
}


def show(sheet: Combatant, *, bars: bool = False, wound_name: Callable[[str], str] = str) -> list[Line]:
    """Lay out a sheet, for a reader who may see it: health, then numbers, then a list of each kind of thing."""
    abilities, others = [], []
    lists: dict[str, list[Line]] = {kind: [] for kind in _LISTS}
    stats = sheet.for_reading()
    for label, value in stats.items():
        found = match_key(label, game_of(sheet).STATS.keys)
        kind, name = (found[0].name, found[1]) if found else (label, "")
        if kind in ("secret", "alias", "portrait", "homebrew"):
            continue
        if kind == "wound":  # a sheet holds its id, which a pack may have renamed
            id_, mark, twin = name.partition(" #")
            name = f"{wound_name(id_)}{mark}{twin}"
        if kind in lists:
            value = sheet.notes[name.removesuffix(":")] if kind == "note" else value
            lists[kind].append(story(Text("- {} {}", bold(name), typed(value)) if value else Text("- {}", bold(name))))
        elif found and found[0].is_ability:
            name = name or label
            abilities.append(Text("{} {}", typed(name.upper() if len(name) <= 3 else name.capitalize()), bold(value)))
        elif label in sheet.unrolled or (kind != "condition" and label != _in_glance(sheet)):
            others.append(
                Text("{} {}", typed(label.upper() if label == "xp" else label[0].upper() + label[1:]), bold(value))
                if value
                else typed(label)
            )
    glance = story(with_a_bar(sheet.summary()) if bars else sheet.summary())
    lines = [heading(typed(sheet.name)), glance, story(dotted(*abilities)), story(dotted(*others))]
    for kind, things in lists.items():
        lines += [story(f"**{_LISTS[kind]}**"), *things] if things else []
    if sheet.real_name:
        lines.append(story("🎭 Really {}", bold(sheet.real_name)))
    if sheet.secret:
        lines.append(story("🤫 {}", typed(sheet.secret)))
    lines += [story("🤫 {}", typed(each.secret)) for each in sheet.sealed.values() if each.secret]
    return list(filter(None, lines))


def _in_glance(sheet: Combatant) -> str:
    """Return the key of the pool that a glance shows."""
    return next((key.name for key in game_of(sheet).STATS.keys if key.pool), "")
