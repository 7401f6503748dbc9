"""What a GM saves, be it a template or a random table, is also their co-GMs'. Here is whose copy a name means."""

from collections.abc import Iterable
from typing import TypeVar

from bot.session.context import Context
from bot.store.library import shelf, templates
from rules.errors import Refusal
from rules.names import fold
from rules.text import bold, mention, some

S = TypeVar("S", templates.Saved, shelf.Saved)


def table_at(context: Context) -> int | None:
    """Return the table whose GMs count here. In a thread with none of its own, that is its channel's."""
    return context.table.id if context.table.stored else context.table.parent


def copies(saved: Iterable[S]) -> dict[str, list[S]]:
    """Return the first of each folded name, with any identical ones that others hold."""
    found: dict[str, list[S]] = {}
    for each in saved:
        same = found.setdefault(fold(each.name), [])
        if not same or _content(same[0]) == _content(each):
            same.append(each)
    return found


def require_alike(namesakes: list[S], name: str) -> None:
    """Refuse a name under which several people have saved different things."""
    if len(set(map(_content, namesakes))) > 1:
        owners = some([mention(each.owner) for each in namesakes])
        raise Refusal("{} each have a {}. Say whose with `owner`.", owners, bold(name))


def _content(saved: templates.Saved | shelf.Saved) -> str:
    return saved.stats if isinstance(saved, templates.Saved) else saved.text
