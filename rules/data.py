"""The base of all that is stored."""

import operator
from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Data(BaseModel):
    """Stored data. An unknown key is an error, so that nothing is dropped in silence."""

    model_config = ConfigDict(extra="forbid")


def if_any(default: Any, **limits: Any) -> Any:
    """Return a field that is left out of stored text while it is empty, as most are on most sheets."""
    return Field(default, exclude_if=operator.not_, **limits)
