"""A game with some packs in force."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel

from rules.errors import Refusal
from rules.game import AnyGame, Template
from rules.names import fold, tidy
from rules.packs.house_rules import read_values
from rules.packs.schema import Amendable, Pack, PackSheet
from rules.packs.toml import read_toml
from rules.packs.validation import salvage
from rules.sheets.stock import Ware


class PackFile(NamedTuple):
    """A pack as a table keeps it: in its author's own words, comments and all."""

    name: str
    system: str
    """The game's key."""
    text: str


@dataclass(frozen=True)
class Homebrew:
    """Tables share these, so nothing may change one. Where two packs name the same thing, the later wins."""

    game: AnyGame
    packs: tuple[Pack, ...] = ()

    def rules(self, settings: Mapping[str, Any]) -> BaseModel:
        """Return the rules in force. A table's own settings come before its packs' values."""
        if not self.packs:
            return self.game.HouseRules.model_validate(settings)
        chosen = self.game.HouseRules.model_validate({**self.house_rules, **settings})
        return self._amended.model_copy(update=vars(chosen))

    @cached_property
    def house_rules(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for pack in self.packs:
            values |= read_values(self.game.HouseRules, pack.house_rules)[0]
        return values

    @cached_property
    def monsters(self) -> list[Template]:
        return self._templates([(pack, pack.monsters) for pack in self.packs], self.game.MONSTERS)

    @cached_property
    def heroes(self) -> list[Template]:
        return self._templates([(pack, pack.characters) for pack in self.packs], self.game.HEROES)

    @cached_property
    def kits(self) -> list[Template]:
        built_in = self.game.CREATION.kits.choices if self.game.CREATION else ()
        kits = [Template(each.name, each.blurb, each.stats) for each in built_in]
        return self._templates([(pack, pack.kits) for pack in self.packs], kits)

    @cached_property
    def random_tables(self) -> dict[str, str]:
        latest = {fold(name): (tidy(name), rows) for pack in self.packs for name, rows in pack.random_tables.items()}
        return dict(latest.values())

    @cached_property
    def _amended(self) -> BaseModel:
        rules = self.game.HouseRules()
        wares = {fold(each.name): each for each in self.game.STATS.stock.wares}
        for pack in self.packs:
            if isinstance(rules, Amendable):
                rules = rules.amended(pack)
            for name, changes in pack.wares():
                old = wares.get(fold(name), Ware(name))
                wares[fold(name)] = (old._replace(text="") if "stats" in changes else old)._replace(**changes)
        return rules.model_copy(update={"wares": tuple(wares.values())})

    @staticmethod
    def _templates(
        sections: Sequence[tuple[Pack, Mapping[str, PackSheet]]], built_in: Iterable[Template]
    ) -> list[Template]:
        """Return the packs' sheets, and then the built-in ones that those don't hide."""
        found = {
            fold(name): Template(tidy(name), sheet.text or f"From {pack.name}", sheet.stats)
            for pack, sheets in sections
            for name, sheet in sheets.items()
        }
        return [*found.values(), *(each for each in built_in if fold(each.name) not in found)]


@lru_cache(maxsize=256)
def merge(game: AnyGame, files: tuple[PackFile, ...]) -> Homebrew:
    """Return the game under those of the packs that are for it. One that can no longer be read is left out."""
    packs = (load(game, file) for file in files if file.system == game.KEY)
    return Homebrew(game, tuple(pack for pack in packs if pack))


@lru_cache(maxsize=256)
def load(game: AnyGame, file: PackFile) -> Pack | None:
    """Return a pack that was checked when it came in, or as much of it as can still be read."""
    with suppress(Refusal):
        return salvage(schema_of(game), read_toml(file.text))[0]
    return None


def schema_of(game: AnyGame) -> type[Pack]:
    return game.HouseRules.PACK if issubclass(game.HouseRules, Amendable) else Pack
