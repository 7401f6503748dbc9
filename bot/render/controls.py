"""Buttons and menus as plain data. A control's id is a handler's name and a few ids, joined by colons."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from hashlib import blake2s
from typing import Literal, NamedTuple

from rules.text import Words

PER_ROW, PER_MENU, ROWS = 5, 25, 5
_LETTERS = str.maketrans("0123456789", "ghijklmnop")


class Button(NamedTuple):
    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


class Option(NamedTuple):
    label: str
    value: str
    hint: str = ""


class Menu(NamedTuple):
    """Its handler gets the chosen value after the ids."""

    placeholder: str
    id: str
    options: Sequence[Option]


Row = Sequence[Button] | Menu


class Colour(IntEnum):
    PARTY = 0x3BA55D
    FOES = 0xD83C3E
    OTHERS = 0x9B59B6
    GM = 0xF0B232
    QUIET = 0x747F8D


@dataclass
class Card:
    """Lines, and the controls under them."""

    lines: list[Words] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    colour: Colour = Colour.QUIET
    lead: Words = ""
    """Who is asked for what, and by when: what a phone's notification shows."""


def control_id(handler: str, *ids: object) -> str:
    return ":".join([handler, *map(str, ids)])


def key(text: str) -> str:
    """Return a short id for something that has only a name."""
    return blake2s(text.encode(errors="replace"), digest_size=6).hexdigest().translate(_LETTERS)


def button_rows(buttons: Sequence[Button]) -> list[Row]:
    """Return as few rows as fit, evenly filled, so that a phone wraps them less."""
    rows = -(-len(buttons) // PER_ROW)
    return [buttons[len(buttons) * row // rows : len(buttons) * (row + 1) // rows] for row in range(rows)]


def menu_rows(placeholder: str, id_: str, options: Sequence[Option]) -> list[Row]:
    """Return as many menus as the options need. A suffix keeps their ids apart."""
    starts = range(0, len(options), PER_MENU)
    return [
        Menu(f"{placeholder} (more)" if at else placeholder, f"{id_}#{at}", options[at : at + PER_MENU])
        for at in starts
    ]
