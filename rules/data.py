"""The base of all that is stored."""

import operator
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, Field


class Data(BaseModel):
    """Stored data. An unknown key is an error, so that nothing is dropped in silence."""

    model_config = ConfigDict(extra="forbid")

    if not TYPE_CHECKING:  # mypy goes on checking the names
        # Several times as fast as pydantic's, which only adds a note in `model_fields_set`.
        __setattr__ = object.__setattr__


class FrozenData(Data):
    model_config = ConfigDict(frozen=True)

    if not TYPE_CHECKING:
        __setattr__ = BaseModel.__setattr__


def if_any(default: Any, **limits: Any) -> Any:
    """Return a field that is left out of stored text while it is empty, as most are on most sheets."""
    if default in ([], {}):  # pydantic would deep-copy it for each sheet
        return Field(default_factory=type(default), exclude_if=operator.not_, **limits)
    return Field(default, exclude_if=operator.not_, **limits)
