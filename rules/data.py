"""Plain classes for what is stored, and their JSON. pydantic checks them only as they are read."""

import inspect
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar, dataclass_transform

from pydantic import ConfigDict, TypeAdapter

T = TypeVar("T")

OUR_OWN = object()
"""The validation context for text that the bot wrote. Its dice were read then, and reading dice is slow."""
NOTHING_UNKNOWN = ConfigDict(extra="forbid")
"""An unknown key is an error, so that nothing is dropped in silence."""

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass_transform(kw_only_default=True)
def data(kind: type[T]) -> type[T]:
    """Make a slotted dataclass that can be stored. Its methods have to call `super(Class, self)` in full."""
    return dataclass(slots=True, kw_only=True)(_storable(kind))


@dataclass_transform(kw_only_default=True, frozen_default=True)
def frozen_data(kind: type[T]) -> type[T]:
    return dataclass(slots=True, kw_only=True, frozen=True)(_storable(kind))


def _storable(kind: type[T]) -> type[T]:
    for name in inspect.get_annotations(kind):
        if vars(kind).get(name) in ([], {}):  # each gets a list of its own
            setattr(kind, name, limited(vars(kind)[name]))
    kind.__pydantic_config__ = NOTHING_UNKNOWN  # type: ignore[attr-defined]
    return kind


def limited(default: Any, **limits: Any) -> Any:
    """Return a field with the limits that pydantic's `Field` takes. Each owner gets its own list, dict or instance."""
    if isinstance(default, type):
        return field(default_factory=default, metadata=limits)
    if isinstance(default, list | dict):
        return field(default_factory=default.copy, metadata=limits)
    return field(default=default, metadata=limits)


def if_any(default: Any, **limits: Any) -> Any:
    """Return a field that is left out of stored text while it is empty, as most are on most sheets."""
    return limited(default, exclude_if=operator.not_, **limits)


def to_json(value: object, **options: Any) -> str:
    return _adapter(type(value)).dump_json(value, **options).decode()


def from_json(kind: type[T], text: str) -> T:
    """Read what `to_json` wrote."""
    value: T = _adapter(kind).validate_json(text, context=OUR_OWN)
    return value


def to_plain(value: object, **options: Any) -> dict[str, Any]:
    plain: dict[str, Any] = _adapter(type(value)).dump_python(value, mode="json", **options)
    return plain


def from_plain(kind: type[T], plain: object) -> T:
    """Read dicts and lists from anywhere, such as a user's file, and check all of it."""
    value: T = _adapter(kind).validate_python(plain)
    return value


def copied(value: T) -> T:
    """Return a whole state that shares nothing with this one. It is several times as quick as `deepcopy`."""
    return from_json(type(value), to_json(value))
