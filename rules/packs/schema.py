"""What a pack holds in every game, and how a game adds sections of its own."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from rules.errors import Refusal
from rules.names import fold, tidy
from rules.sheets.belongings import RICHEST
from rules.sheets.combatant import new_name
from rules.sheets.stock import Kind, Stocked
from rules.text import Text, Words, bold, counted, scrubbed

MOST_IN_A_SECTION = 200
LONGEST_STATS = 6_000

T = TypeVar("T")


def read_by(read: Callable[[str], str]) -> AfterValidator:
    """Return a validator that puts text through one of the rules' readers, and keeps the words of its refusal."""

    def validate(text: str) -> str:
        try:
            return read(scrubbed(text))
        except Refusal as refusal:
            raise ValueError(refusal) from None

    return AfterValidator(validate)


def checked_by(check: Callable[[str], object]) -> AfterValidator:
    """Do as `read_by` for an entry's name. It stays as typed, so that two spellings of it can't merge unseen."""

    def keep(text: str) -> str:
        check(text)
        return text

    return read_by(keep)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _folded(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


def _as_list(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [word for word in re.split(r",|\b(?:and|or|on)\b", fold(value)) if word.strip()]


def _as_rows(value: object) -> object:
    return "\n".join(value) if isinstance(value, list) and all(isinstance(row, str) for row in value) else value


Name = Annotated[str, read_by(tidy)]
ShortText = Annotated[str, Field(max_length=200), read_by(_one_line)]
Word = Annotated[T, BeforeValidator(_folded)]
"""One of a few fixed words, in any case."""
WordList = Annotated[tuple[Word[T], ...], BeforeValidator(_as_list), Field(max_length=12)]
"""A list of such words, or a string of them such as `on attack, defend and saves`."""
_SheetName = Annotated[str, checked_by(new_name)]
_Rows = Annotated[str, Field(max_length=6_000), read_by(str.strip), BeforeValidator(_as_rows)]


class Fault(NamedTuple):
    place: tuple[str, ...]
    """The keys that lead to it. A row of a list goes by its name."""
    why: Words
    """With what would fit."""


class Written(NamedTuple):
    """One thing that a pack defines."""

    place: tuple[object, ...]
    """The same in any pack that would override it."""
    name: str
    value: object


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class PackSheet(Section):
    stats: Annotated[str, Field(max_length=LONGEST_STATS), read_by(str.strip)]
    text: Annotated[ShortText, Field(max_length=100)] = ""
    """Shown beside the name in menus, which anyone can open."""


class PackWare(Section):
    """What it leaves out stays as the stock has it."""

    kind: Word[Kind] = "item"
    stats: Annotated[str, Field(max_length=300), read_by(str.strip)] = ""
    price: int | None = Field(None, ge=0, le=RICHEST, strict=True)
    text: Annotated[ShortText, Field(max_length=80)] = ""
    lot: int = Field(1, ge=1, le=100, strict=True)


class Pack(Section):
    name: Name
    system: Name
    text: ShortText = ""
    monsters: dict[_SheetName, PackSheet] = Field({}, max_length=MOST_IN_A_SECTION)
    characters: dict[_SheetName, PackSheet] = Field({}, max_length=MOST_IN_A_SECTION)
    kits: dict[Annotated[str, checked_by(tidy)], PackSheet] = Field({}, max_length=MOST_IN_A_SECTION)
    stock: dict[Annotated[str, checked_by(tidy)], PackWare] = Field({}, max_length=MOST_IN_A_SECTION)
    random_tables: dict[Annotated[str, checked_by(tidy)], _Rows] = Field({}, max_length=MOST_IN_A_SECTION)
    house_rules: dict[str, Any] = {}

    def counts(self) -> dict[str, int]:
        """Return how many it has of each kind of thing, by the noun for one."""
        return {
            "monster": len(self.monsters),
            "ready-made character": len(self.characters),
            "kit": len(self.kits),
            "stock thing": len(self.stock),
            "random table": len(self.random_tables),
            "house rule": len(self.house_rules),
        }

    def entries(self) -> Iterator[Written]:
        """Yield the named entries of its sections. A game yields the rows of its own lists."""
        for section, entries in self:
            for name, value in entries.items() if isinstance(entries, dict) else ():
                if not isinstance(value, list):
                    yield Written((section, fold(name)), name, value)

    def wares(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield the name of each stock thing that it adds or changes, and what it says of it."""
        for name, ware in self.stock.items():
            yield tidy(name), ware.model_dump(exclude_unset=True)

    def contents(self) -> list[str]:
        return [counted(count, noun, _plural(noun)) for noun, count in self.counts().items() if count]


class Amendable(Stocked):
    """House rules that also hold tables of data, which a pack amends with sections that only this game has."""

    PACK: ClassVar[type[Pack]]

    @abstractmethod
    def amended(self, pack: Any) -> Self:
        """Return the rules with a `PACK`'s own sections in force. It never refuses, whatever they name."""

    def faults(self, pack: Any) -> Iterator[Fault]:
        """Yield what the schema can't see in the sections of a pack that has amended these rules."""
        return iter(())

    def faults_as_written(self, data: Mapping[str, Any]) -> Iterator[Fault]:
        """Yield those that can be found in a pack's plain data, even in entries that the schema has set aside."""
        return iter(())

    def remarks(self, pack: Any) -> Iterator[Words]:
        """Yield what is allowed in a pack that has amended these rules, but may not be what its author meant."""
        return iter(())

    @classmethod
    def built_in_sections(cls) -> str:
        """Return the game's own tables as the text of a pack's sections, for a GM to start from."""
        return ""


def twins(section: str, names: Iterable[str]) -> Iterator[Fault]:
    """Yield a fault for each name that is another spelling of an earlier one."""
    firsts: dict[str, str] = {}
    for name in names:
        if (first := firsts.setdefault(fold(name), name)) != name:
            yield Fault((section, name), Text("{} is the same name. Keep one of the two.", bold(first)))


def _plural(noun: str) -> str:
    return f"{noun}es" if noun.endswith("s") else f"{noun}s"
