"""Game states as stored text. Nothing is written that could not be read back."""

import json
import zlib
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.data import from_json, from_plain, to_json
from rules.engine.scene import Scene
from rules.errors import Refusal
from rules.game import AnyGame
from rules.sheets.combatant import Combatant
from rules.text import bold, typed

M = TypeVar("M")

UNREADABLE = (ValueError, TypeError, LookupError, AssertionError, StopIteration, Refusal)
"""What reading damaged data, or asking it whose turn it is, can raise."""

_MOST_KEPT, _LONGEST_KEPT = 100, 20_000

_checked: dict[tuple[AnyGame, str], Scene[Combatant]] = {}
"""The states that came of checking the latest snapshots. Each is handed out once, to save reading it again."""


def compressed(snapshot: str) -> bytes:
    return zlib.compress(snapshot.encode(), level=1)


def text_of(stored: str | bytes) -> str:
    """Return a step's snapshot, whether or not it is compressed. One that is damaged comes back empty."""
    try:
        return zlib.decompress(stored).decode() if isinstance(stored, bytes) else stored
    except (zlib.error, UnicodeDecodeError):
        return ""


def read(game: AnyGame, snapshot: str) -> Scene[Combatant]:
    return _checked.pop((game, snapshot), None) or from_json(game.State, snapshot)


def check(game: AnyGame, snapshot: str) -> None:
    """Refuse the command that is about to store a table's snapshot, if it could not be loaded again."""
    state = require_readable(game.State, snapshot)
    if len(snapshot) <= _LONGEST_KEPT:
        _checked[game, snapshot] = state
    if len(_checked) > _MOST_KEPT:
        del _checked[next(iter(_checked))]


def drop_checked() -> None:
    _checked.clear()


def require_readable(kind: type[M], text: str) -> M:
    """Return what `text` would be loaded as, or refuse the command that is about to store it."""
    try:
        return from_json(kind, text)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        field = next((part for part in reversed(error["loc"]) if isinstance(part, str)), "the table")
        raise Refusal(
            "That can't be saved, so nothing was changed. It would leave {} out of bounds: {}.",
            bold(field[:100]),
            typed(error["msg"][:300]),
        ) from None


def pack(game: AnyGame, sheet: Combatant) -> str:
    """Write one sheet as a snapshot of its own, so that it carries a version and upgrades like any other."""
    packed = to_json(game.State(combatants=[sheet]))
    require_readable(game.State, packed)
    return packed


def salvage(game: AnyGame, snapshot: str | None, name: str, seat: int | None = None) -> Combatant:
    """Return what can be read of a character in a damaged snapshot: the one in `seat`, or else the first."""
    fields: dict[str, Any] = {}
    with suppress(*UNREADABLE):
        fields = next(each for each in json.loads(snapshot or "")["combatants"] if seat in (None, each["id"]))
    known = {"id": seat or 0, "name": name, "player": True}
    fields = {key: value for key, value in fields.items() if key not in game.Sheet.OF_THE_FIGHT}
    while True:
        try:
            return from_plain(game.Sheet, fields | known)
        except ValidationError as invalid:
            damaged = {error["loc"][0] for error in invalid.errors() if error["loc"]} or set(fields)
            fields = {key: value for key, value in fields.items() if key not in damaged}
