"""Text that can be read in more than one way: it is kept as a draft, and each reading is a button."""

import json
from collections.abc import Mapping
from typing import Any

from bot.render.controls import Button, button_rows, control_id
from bot.render.pages import Reply
from bot.session.context import Context
from bot.store import steps, tables
from rules.errors import Refusal, Unclear
from rules.text import Text, bold, note


async def keep(context: Context, draft: Mapping[str, Any]) -> int:
    """Keep what a button will need, and return the id for it to carry."""
    if not context.table.stored:
        tables.save(context.db, context.loaded)
    return await steps.keep_draft(context.db, context.table.id, context.user, json.dumps(draft))


async def take(context: Context, draft: str) -> dict[str, Any]:
    if not (kept := await steps.take_draft(context.db, int(draft), context.user)):
        raise Refusal("That is already answered, or too old. Give the command again.")
    return dict(json.loads(kept))


async def ask(context: Context, unclear: Unclear, command: str, options: Mapping[str, Any], option: str) -> Reply:
    """Return the question. Each button gives the command again, with `option` written so that it has one meaning."""
    texts = [each.text for each in unclear.readings]
    draft = await keep(context, {"command": command, "options": options, "option": option, "readings": texts})
    buttons = [Button(each.label, control_id("reading", draft, place)) for place, each in enumerate(unclear.readings)]
    gives = [Text("{}: {}", bold(each.label), each.gives) for each in unclear.readings]
    return Reply(
        [Text("❓ {}", unclear.why), *gives, note("Nothing changes until you choose, or give the command again.")],
        button_rows(buttons),
    )


async def chosen(context: Context, draft: str, place: str) -> tuple[str, dict[str, Any]]:
    """Return the command that a button stands for, and its options."""
    kept = await take(context, draft)
    return kept["command"], kept["options"] | {kept["option"]: kept["readings"][int(place)]}
