"""A whole table as one JSON file, and back."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, PlainSerializer, ValidationError

from bot import cards, encounters, seating
from bot.files import MOST_BYTES, read_json
from bot.referee import Referee
from bot.store import characters
from bot.systems import SYSTEMS
from bot.table import Away, Clock, Table
from rules.errors import Refusal
from rules.marks import bold, listed, typed
from rules.names import fold, pick, tidy
from rules.plans import Plans
from rules.scene import MOST_COMBATANTS, Data

FORMAT = 1

UserId = Annotated[int, Field(gt=0, lt=2**63), PlainSerializer(str)]
"""A string in the file, since JSON tools round numbers this long."""


class Contents(Data):
    """What an import reads. The file's other keys are a summary for people and other programs."""

    snapshot: dict[str, Any]
    settings: dict[str, Any]
    gms: list[UserId]
    owners: dict[int, UserId]
    plans: Plans
    away: dict[UserId, Away] = {}
    paused: bool = False


class _File(BaseModel):
    format: Literal[1]
    system: str
    combatants: list[dict[str, Any]]
    table: Contents


def export(table: Table) -> bytes:
    contents = Contents(
        snapshot=table.state.model_dump(mode="json"),
        settings=table.settings,
        gms=sorted(table.gms),
        owners={id_: seat.user for id_, seat in table.seats.items()},
        plans=table.plans,
        away=table.clock.away,
        paused=bool(table.clock.paused_at),
    )
    summary, whole = _summary(table), {"table": contents.model_dump(mode="json")}
    data = json.dumps(summary | whole, indent=2, ensure_ascii=False).encode()
    if len(data) <= MOST_BYTES:
        return data
    # So that even a huge table can be imported again, its summary and its layout give way.
    summary["combatants"] = [{key: each[key] for key in ("name", "side", "status")} for each in summary["combatants"]]
    return json.dumps(summary | whole, separators=(",", ":"), ensure_ascii=False).encode()


def read(text: str) -> tuple[Table, dict[int, int], bool]:
    """A file's table, its characters' owners, and whether its summary was edited and no longer matches."""
    data = read_json(text)
    if not isinstance(data, dict) or "table" not in data:
        raise Refusal("That is not a table from `/gm export`. Sheets go to `/character import` or `/bestiary import`.")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise Refusal(f"That file has format {data['format']}, from a newer Endround. This one reads {FORMAT}.")
    try:
        file = _File.model_validate(data)
        system, contents = pick(file.system, SYSTEMS, "system"), file.table
        state = system.State.model_validate(contents.snapshot)
        table = Table(0, 0, system, state, contents.settings, set(contents.gms), plans=contents.plans)
        table.clock = Clock(away=contents.away, paused_at=1 if contents.paused else None)  # an import restarts it
        _check(table, contents.owners)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        within = {"_File": "", "State": "table.snapshot."}.get(invalid.title, "table: ")
        where = within + ".".join(map(str, error["loc"]))
        raise Refusal(f"That file is damaged at {bold(where[:200])}: {typed(error['msg'][:300])}.") from None
    summary = _summary(table)["combatants"]
    same = len(summary) == len(file.combatants) and all(
        ours.get(key) == value
        for ours, theirs in zip(summary, file.combatants, strict=True)
        for key, value in theirs.items()
    )
    return table, contents.owners, not same


async def import_(referee: Referee, text: str) -> None:
    table = referee.table
    if table.gms:
        referee.require_gm()
    source, owners, edited = read(text)
    if table.state.fighting:
        raise Refusal("A fight is running here. `/encounter end` it first, or import into another channel.")
    await encounters.clear(referee, source.system)
    await characters.forget_seats(referee.db, table.id)  # the file brings ids of its own
    table.state, table.plans, table.settings, table.clock = source.state, source.plans, source.settings, source.clock
    table.gms |= source.gms | {referee.user}
    table.last_id = max([table.last_id, *(each.id for each in table.state.combatants), *_planned_ids(table.plans)])
    for id_, user in owners.items():
        await seating.adopt(referee, user, table.state[id_])
    referee.opening = referee.sealed = referee.nudge = True
    referee.automatic = False
    names = listed(map(str, table.state.combatants)) or "nobody seated"
    referee.tell(f"📥 A {table.system.TITLE} table is imported, with {names}. Its characters are copies.")
    if edited:
        referee.whisper(
            "The file's `combatants` differ from its `table`, which is what I read. `/gm set` changes a sheet."
        )


def _summary(table: Table) -> dict[str, Any]:
    state, question, rules = table.state, table.question, table.rules
    return {
        "format": FORMAT,
        "system": table.system.KEY,
        "round": state.round,
        "turn": state.turn and state.turn.name,
        "question": question
        and {"who": question.who.name if question.who else "GM", "options": list(question.options)},
        "combatants": [
            {"name": each.name, "side": each.side, "status": each.status} | table.system.exported(state, rules, each)
            for each in state.combatants
        ],
    }


def _planned_ids(plans: Plans) -> list[int]:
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
    if set(owners) != {each.id for each in everyone if each.player}:
        raise Refusal("That file is damaged: its `owners` don't match its players' characters.")
    try:
        for queue in table.plans.queues.values():
            queue.actions[0].action()
        cards.prompt(table, 0), cards.encounter(table), _summary(table), table.options
    except ValidationError:
        raise
    except (Refusal, LookupError, AssertionError, StopIteration) as error:
        raise Refusal("That file is damaged: its turn, question or plans name something that is not in it.") from error
