"""Holding data to a schema, with its faults in plain words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.names import nearest
from rules.packs.schema import Fault
from rules.text import Text, Words, bold, listed, typed

M = TypeVar("M", bound=BaseModel)
Path = Sequence[str | int]

_WHAT_FITS = {
    "missing": "It is missing.",
    "string_type": 'It takes text in "quotes".',
    "int_type": "It takes a whole number, with no quotes.",
    "int_parsing": "It takes a whole number.",
    "int_from_float": "It takes a whole number.",
    "bool_type": "It takes `true` or `false`.",
    "bool_parsing": "It takes `true` or `false`.",
    "tuple_type": 'It takes a list, as in `["a", "b"]`.',
    "list_type": "It takes rows, each under its own heading in `[[double brackets]]`.",
    "dict_type": "It takes named entries, under a heading in `[single brackets]`.",
    "greater_than_equal": "It must be at least {ge:,}.",
    "less_than_equal": "It must be at most {le:,}.",
    "string_too_long": "It can have {max_length:,} characters at most.",
    "too_long": "It can have {max_length:,} entries at most.",
}


def salvage(model: type[M], data: Mapping[str, Any]) -> tuple[M | None, list[Fault]]:
    """Return as much of the data as fits the model, and every fault. That way the rest can be checked further."""
    left = _copied(data)
    faults: list[Fault] = []
    while True:
        try:
            return model.model_validate(left), faults
        except ValidationError as invalid:
            errors = invalid.errors()
        faults = faults or [Fault(place_of(left, each["loc"]), _why(model, each)) for each in errors]
        paths = {_culprit(left, each["loc"]) for each in errors}
        if () in paths:
            return None, faults
        _drop(left, paths)


def entries_of(data: object) -> Mapping[str, Any]:
    """Return a part of a file that should have keys, or none if it is something else."""
    return data if isinstance(data, dict) else {}


def _copied(data: Any, depth: int = 6) -> Any:
    """Copy as deep as any schema goes. A file can nest further than `deepcopy` could follow."""
    if isinstance(data, dict):
        return {key: _copied(value, depth - 1) for key, value in data.items()} if depth else {}
    if isinstance(data, list):
        return [_copied(value, depth - 1) for value in data] if depth else []
    return data


def _why(model: type[BaseModel], error: ErrorDetails) -> Words:
    kind, context, path = error["type"], error.get("ctx", {}), error["loc"]
    if kind == "value_error":
        return Text(context["error"].args[0])
    if kind == "extra_forbidden":
        return Text("There is no such key. {}", nearest(str(path[-1])[:100], _keys(model, path[:-1])))
    if kind == "literal_error":
        choices = context["expected"].replace("'', ", "").replace("'", "`")
        return Text("{} does not fit. Choose {}.", bold(str(error["input"])[:50]), choices)
    if kind == "model_type":
        return f"It takes keys of its own, under a heading: {listed(f'`{key}`' for key in _keys(model, path))}."
    return _WHAT_FITS[kind].format_map(context) if kind in _WHAT_FITS else Text("{}.", typed(error["msg"]))


def _keys(model: type[BaseModel], path: Path) -> list[str]:
    """Return the keys of the section that a path leads to."""
    kind: Any = model
    for step in path:
        kind = _fields(kind)[str(step)] if _is_model(kind) else get_args(kind)[-1]
        if hasattr(kind, "__metadata__"):
            kind = kind.__origin__
    return list(_fields(kind))


def _is_model(kind: Any) -> bool:
    return hasattr(kind, "model_fields")


def _fields(model: type[BaseModel]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def place_of(data: Any, path: Path) -> tuple[str, ...]:
    place = []
    for step in path:
        data = data[step] if _holds(data, step) else None
        if isinstance(step, str) and step != "[key]":
            place.append(step)
        elif isinstance(step, int) and isinstance(data, dict):
            place.append(str(data.get("name") or f"row {step + 1}"))
    return tuple(place)


def _culprit(data: Any, path: Path) -> tuple[str | int, ...]:
    """Return as much of a path as is in the data: for a key that is missing, the entry that lacks it."""
    for length, step in enumerate(path):
        if not _holds(data, step):
            return tuple(path[:length])
        data = data[step]
    return tuple(path)


def _holds(data: Any, step: str | int) -> bool:
    if isinstance(data, list):
        return isinstance(step, int) and step < len(data)
    return isinstance(data, dict) and step in data


def _drop(data: Any, paths: Iterable[tuple[str | int, ...]]) -> None:
    for path in sorted(paths, reverse=True):  # the deepest and the last first, so that the others stay true
        holder = data
        for step in path[:-1]:
            holder = holder[step]
        del holder[path[-1]]
