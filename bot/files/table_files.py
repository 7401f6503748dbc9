"""A whole table as one JSON file, and back."""

import json
import re
from copy import deepcopy
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field, PlainSerializer, ValidationError

from bot.files import MOST_BYTES, read_json
from bot.table import MOST_GMS, Away, Clock, Table
from bot.table.games import GAMES, game_of
from rules.auto.plans import Plans
from rules.data import NOTHING_UNKNOWN, from_plain, to_plain
from rules.engine.scene import MOST_COMBATANTS
from rules.errors import OverLimit, Refusal
from rules.names import fold, pick, tidy
from rules.packs.checking import MOST_PACKS, reread, with_pack
from rules.packs.homebrew import PackFile
from rules.sheets.combatant import Combatant
from rules.sheets.stats import stats_line
from rules.text import bold, typed

FORMAT = 1

_HIGHEST_ID = 10**9
_MOST_ORDERS = 6_000

UserId = Annotated[int, Field(gt=0, lt=2**63), PlainSerializer(str)]
"""A string in the file, since JSON tools round numbers this long."""


class Contents(BaseModel):
    """What an import reads. The file's other keys are a summary for people and other programs."""

    model_config = NOTHING_UNKNOWN

    snapshot: dict[str, Any]
    settings: dict[str, Any]
    gms: list[UserId] = Field(max_length=MOST_GMS)
    owners: dict[int, UserId]
    plans: Plans
    away: dict[UserId, Away] = {}
    paused: bool = False
    packs: list[str] = Field([], max_length=MOST_PACKS, exclude_if=lambda packs: not packs)
    """The text of each."""


class _File(BaseModel):
    format: Literal[1]
    system: str
    combatants: list[dict[str, Any]]
    table: Contents


class Imported(NamedTuple):
    table: Table
    owners: dict[int, int]
    """The user who plays each character."""
    edited: bool
    """The file's summary was edited, and no longer matches its table."""


def export(table: Table) -> bytes:
    contents = Contents(
        snapshot=to_plain(table.state, exclude={"departed"}),
        settings=table.settings,
        gms=sorted(table.gms),
        owners={id_: seat.user for id_, seat in table.seats.items()},
        plans=table.plans,
        away=table.clock.away,
        paused=bool(table.clock.paused_at),
        packs=[each.text for each in table.packs],
    )
    summary, whole = _summary(table), {"table": contents.model_dump(mode="json")}
    data = json.dumps(summary | whole, indent=2, ensure_ascii=False).encode()
    if len(data) <= MOST_BYTES:
        return data
    # So that even a huge table can be imported again, its summary and its layout give way.
    summary["combatants"] = [{key: each[key] for key in ("name", "side", "status")} for each in summary["combatants"]]
    return json.dumps(summary | whole, separators=(",", ":"), ensure_ascii=False).encode()


def read(text: str) -> Imported:
    data = read_json(text)
    if not isinstance(data, dict) or "table" not in data:
        raise Refusal("That is not a table from `/gm export`. Sheets go to `/character import` or `/bestiary import`.")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise Refusal(f"That file has format {data['format']}, from a newer Endround. This one reads {FORMAT}.")
    try:
        file = _File.model_validate(data)
        game, contents = pick(file.system, GAMES, "system"), file.table
        state = from_plain(game.State, contents.snapshot | {"departed": []})
        table = Table(0, 0, game, state, contents.settings, set(contents.gms), plans=contents.plans)
        table.clock = Clock(away=contents.away, paused_at=1 if contents.paused else None)  # an import restarts it
        table.packs = _read_packs(contents.packs)
        _check(table, contents.owners)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        within = {"_File": "", "State": "table.snapshot."}.get(invalid.title, "table: ")
        where = within + ".".join(map(str, error["loc"]))
        raise Refusal("That file is damaged at {}: {}.", bold(where[:200]), typed(error["msg"][:300])) from None
    summary = _summary(table)["combatants"]
    same = len(summary) == len(file.combatants) and all(
        ours.get(key) == value
        for ours, theirs in zip(summary, file.combatants, strict=True)
        for key, value in theirs.items()
    )
    return Imported(table, contents.owners, not same)


def _read_packs(texts: list[str]) -> tuple[PackFile, ...]:
    packs: tuple[PackFile, ...] = ()
    for number, text in enumerate(texts, 1):
        try:
            packs = with_pack(packs, reread(text, GAMES.values()))
        except Refusal as refusal:
            raise Refusal("That file is damaged at its pack number {}. {}", number, refusal) from None
    return packs


def _summary(table: Table) -> dict[str, Any]:
    state, question = table.state, table.question
    return {
        "format": FORMAT,
        "system": table.game.KEY,
        "round": state.round,
        "turn": state.turn and state.turn.name,
        "question": question
        and {"who": question.who.name if question.who else "GM", "options": list(question.options)},
        "combatants": [_summary_of(table, each) for each in state.combatants],
    }


def _summary_of(table: Table, who: Combatant) -> dict[str, Any]:
    return {
        "name": who.name,
        "side": who.side,
        "status": who.status,
        "gold": who.gold,
        "xp": who.xp,
        "counters": {name: counter.now for name, counter in who.counters.items()},
        "items": [each.name for each in who.items],
        "conditions": who.conditions,
    } | table.game.exported(table.state, table.rules, who)


def planned_ids(plans: Plans) -> list[int]:
    subjects = [*plans.autopilot, *(order.subject for order in plans.orders)]
    return [*plans.queues, *(subject.key for subject in subjects if isinstance(subject.key, int))]


def _check(table: Table, owners: dict[int, int]) -> None:
    """Refuse a table that is well-formed, yet could not be played."""
    everyone = table.state.combatants
    ids, names = {each.id for each in everyone}, {fold(tidy(each.name)) for each in everyone}
    if len(everyone) > MOST_COMBATANTS or not len(everyone) == len(ids) == len(names):
        raise Refusal(
            f"That file is damaged: it needs at most {MOST_COMBATANTS} combatants, each with its own id and name."
        )
    if not all(0 < id_ < _HIGHEST_ID for id_ in (*ids, *planned_ids(table.plans))):
        raise Refusal(f"That file is damaged: ids run from 1 to {_HIGHEST_ID:,}.")
    if len(table.plans.orders) > _MOST_ORDERS:
        raise OverLimit(f"A file can hold {_MOST_ORDERS:,} standing orders at most.")
    for sheet in everyone:
        check_numbers(sheet)
    if set(owners) != {each.id for each in everyone if each.player}:
        raise Refusal("That file is damaged: its `owners` don't match its players' characters.")
    try:
        for queue in table.plans.queues.values():
            queue.actions[0].action()
        _summary(table), table.options, table.view()
        if table.state.fighting:
            table.turn_card(), table.question or table.legal()
    except ValidationError:
        raise
    except (Refusal, LookupError, AssertionError, StopIteration) as error:
        raise Refusal("That file is damaged: its turn, question or plans name something that is not in it.") from error


def check_numbers(sheet: Combatant) -> None:
    """Refuse a number that a stats line could not have written."""
    numbers = {label: value for label, value in sheet.stats().items() if re.fullmatch(r"[+-]?\d+", value)}
    try:
        line = stats_line({label: numbers[label] for label in numbers if " " not in label})
        game_of(sheet).STATS.write(deepcopy(sheet), line)
    except Refusal as refusal:
        raise Refusal("That file is damaged at {}: {}", sheet, refusal) from None
