import pytest
from pydantic import ValidationError

import bot.table.games  # noqa: F401 - defines every kind of data
from rules.auto.plans import Subject
from rules.data import Data, FrozenData, if_any


def kinds_of(base):
    return [each for kind in base.__subclasses__() for each in (kind, *kinds_of(kind))]


def test_frozen_data_refuses_a_change():
    with pytest.raises(ValidationError):
        Subject(kind="side", key="party").key = "foes"


def test_no_data_counts_on_what_its_quick_assignment_skips():
    for kind in kinds_of(Data):
        assert issubclass(kind, FrozenData) or not kind.model_config.get("frozen"), kind
        assert not (kind.model_config.get("validate_assignment") or kind.__private_attributes__), kind


def test_an_empty_default_is_neither_shared_nor_stored():
    class Bag(Data):
        things: list[str] = if_any([])

    Bag().things.append("rope")
    assert (Bag().things, Bag().model_dump_json()) == ([], "{}")
