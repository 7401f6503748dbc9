"""A pack's values for its game's house rules."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic import BaseModel

from rules.names import nearest
from rules.packs.schema import Fault
from rules.packs.validation import salvage
from rules.text import Text

NONE = "none"
"""TOML has no word of its own for it."""


def read_values(model: type[BaseModel], given: Mapping[str, Any]) -> tuple[dict[str, Any], list[Fault]]:
    """Return the values that fit the house rules, and the faults of those that don't."""
    known, faults = {}, []
    for name, value in given.items():
        field = model.model_fields.get(name)
        if field is None:
            choices = nearest(name[:100], model.model_fields)
            faults.append(Fault((name,), Text("There is no such house rule. {}", choices)))
        elif isinstance(value, bool) and field.annotation is not bool:
            faults.append(Fault((name,), "It is no yes-or-no rule. `/table show` describes it."))
        else:
            known[name] = None if value == NONE and type(None) in get_args(field.annotation) else value
    rules, misfits = salvage(model, known)
    values = rules.model_dump(exclude_unset=True) if rules else {}
    return values, [Fault(("house_rules", *each.place), each.why) for each in faults + misfits]
