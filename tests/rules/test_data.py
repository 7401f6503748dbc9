from dataclasses import FrozenInstanceError

import pytest
from pydantic import ValidationError

from rules.auto.plans import Subject
from rules.data import data, from_json, from_plain, if_any, limited, to_json


@data
class Bag:
    size: int = limited(1, ge=1)
    things: list[str] = []
    secrets: list[str] = if_any([])


def test_frozen_data_refuses_a_change():
    with pytest.raises(FrozenInstanceError):
        Subject(kind="side", key="party").key = "foes"


def test_a_misspelt_field_is_not_set():
    with pytest.raises(AttributeError):
        Bag().sise = 2


def test_an_empty_default_is_not_shared_and_may_be_left_out():
    Bag().things.append("rope")
    Bag().secrets.append("map")
    assert to_json(Bag()) == '{"size":1,"things":[]}'
    assert from_json(Bag, to_json(Bag(secrets=["map"]))) == Bag(secrets=["map"])


@pytest.mark.parametrize("plain", [{"size": 0}, {"colour": "red"}, {"things": [1]}])
def test_reading_checks_limits_keys_and_types(plain):
    with pytest.raises(ValidationError):
        from_plain(Bag, plain)
