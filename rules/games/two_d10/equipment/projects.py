"""Crafting and enchantment under way, and how a stats line spells a project."""

import re
from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from rules.data import data, to_plain
from rules.games.two_d10.degrees import HIGHEST_TARGET
from rules.games.two_d10.equipment.gear import Count, Name, build, namesake, split_options
from rules.names import tidy
from rules.sheets.stats import MOST, Entry

HIGHEST_PRICE = 999_999
LONGEST_PRODUCT = 300
LONGEST_RITUAL = 48

Product = Annotated[str, Field(min_length=1, max_length=LONGEST_PRODUCT)]
"""What work makes, as a stats line spells it."""

_NUMBERS = ("price", "needs", "target", "tokens")
_FIRST_NUMBER = re.compile(rf" ({'|'.join(_NUMBERS)})[ :=]+\d", re.IGNORECASE)
_CLAUSES = re.compile(r"(?: material[ :=]+(?P<material>.+?))?(?: makes[ :=]+(?P<makes>.+))?$", re.IGNORECASE)


@data
class Project:
    name: Name
    price: Annotated[int, Field(ge=0, le=HIGHEST_PRICE)]
    needs: Annotated[int, Field(ge=1, le=MOST)]
    target: Annotated[int, Field(ge=0, le=HIGHEST_TARGET)]
    tokens: Count = 0
    material: Name | None = None
    """The item that the next day's work uses up."""
    makes: Product | None = None
    """None for the stock or carried thing of its name."""

    @property
    def daily_cost(self) -> int:
        """The estimate, a quarter of the price, over the tokens needed; rounded up."""
        return ceil(self.price / (4 * self.needs))

    @property
    def details(self) -> str:
        return " ".join(
            f"{field} {value}" for field, value in to_plain(self).items() if field != "name" and value is not None
        )

    @property
    def in_words(self) -> str:
        parts = [f"{self.tokens} of {self.needs} tokens", f"target {self.target}", f"price {self.price:,}"]
        parts += [f"uses up {self.material}"] if self.material else []
        parts += [f"makes {self.makes}"] if self.makes else []
        return ", ".join(parts)


@data
class DaysWork:
    kind: Literal["day's work"] = "day's work"
    project: Name


@data
class Ritual:
    kind: Literal["ritual"] = "ritual"
    name: Name
    makes: Product
    target: int
    hours: Annotated[int, Field(ge=1, le=LONGEST_RITUAL)]
    hours_held: Count = 0


Stake = DaysWork | Ritual


def take_clauses(value: str) -> tuple[str, str | None, str | None]:
    """Take `material NAME` and then `makes ENTRY` off a project's entry. Before its numbers they are just words."""
    numbers = _FIRST_NUMBER.search(value)
    clauses = _CLAUSES.search(value, numbers.start() if numbers else 0)
    assert clauses
    return value[: clauses.start()], clauses["material"], clauses["makes"]


def read_project(entry: Entry, begun: list[Project], clauses: dict[str, str | None]) -> Project:
    """Read a project. One already begun keeps whatever the entry leaves out."""
    name, found = split_options(entry, (), _NUMBERS)
    known = to_plain(project) if (project := namesake(name, begun)) else {}
    return build(Project, **{"name": tidy(name)} | known | found | clauses)
