"""An exported table with its variants of the rules, and their results side by side."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from rich import box
from rich.console import Group
from rich.table import Column
from rich.table import Table as Grid

from bot import files
from bot.files import pack_files, table_files
from bot.table import Table
from bot.table.settings import Setting, find_setting, settings_of
from bot.views import hidden_foes
from bot.views.simulate_wording import UNDECIDED, average, chance, change, small_print, usual
from rules.auto.estimates import Estimate
from rules.auto.fight import FATES, Matchup
from rules.auto.forecast import Forecast
from rules.auto.tally import Tally
from rules.errors import Refusal
from rules.game import AnyGame, require_rules
from rules.names import pick
from rules.packs import checking
from rules.packs.homebrew import PackFile
from rules.text import Words, bold, counted, listed


@dataclass(frozen=True)
class Variant:
    changes: dict[str, Any] = field(default_factory=dict)
    """The house rules that it sets."""
    pack: PackFile | None = None

    def applied_to(self, table: Table) -> Table:
        packs = checking.with_pack(table.packs, self.pack) if self.pack else table.packs
        return replace(table, settings=table.settings | self.changes, packs=packs)

    def as_json(self) -> dict[str, Any]:
        return {"set": self.changes} | ({"pack": self.pack.name} if self.pack else {})


@dataclass(frozen=True)
class Study:
    table: Table
    edited: bool
    variants: list[Variant]
    """The first changes nothing, and is the baseline."""

    @classmethod
    def read(cls, file: Path, changes: Sequence[str], packs: Sequence[Path] = ()) -> Self:
        files.check_size(file.stat().st_size)
        try:
            exported = files.decode(file.read_bytes())
        except Refusal:  # its advice is for uploads
            raise Refusal("That file can't be read as text. Give the JSON file that `/gm export` makes.") from None
        table, _, edited = table_files.read(exported)
        variants = [Variant(_read_changes(table.game, text)) for text in changes]
        variants += [Variant(pack=_read_pack(table, path)) for path in packs]
        return cls(table, edited, [Variant(), *variants])

    @property
    def warnings(self) -> Iterator[Words]:
        yield from hidden_foes.left_out(self.table.state)
        for table in (each.applied_to(self.table) for each in self.variants if each.pack):
            yield from checking.remarks(table.game, table.packs, table.settings)

    @property
    def matchups(self) -> list[Matchup]:
        table = self.table
        require_rules(table.game)
        return [Matchup.of(table.state, each.applied_to(table).rules, table.plans.orders) for each in self.variants]

    def as_json(self, tallies: Sequence[Tally], seed: int) -> str:
        baseline, *others = (_figures(Forecast.of(tally, self.table.state)) for tally in tallies)
        variants = [
            {**variant.as_json(), **figures, **_with_interval("party_wins_change", tally.gain())}
            for variant, figures, tally in zip(self.variants[1:], others, tallies[1:], strict=True)
        ]
        heading = {"system": self.table.game.KEY, "seed": seed, "house_rules": self.table.rules.model_dump()}
        return json.dumps(heading | baseline | {"variants": variants}, indent=2)

    def side_by_side(self, tallies: Sequence[Tally], seed: int) -> Group:
        game, forecasts = self.table.game, [Forecast.of(tally, self.table.state) for tally in tallies]
        # Too narrow a terminal must fold a figure, never cut it short.
        columns = [Column(self._name(variant), justify="right", overflow="fold") for variant in self.variants]
        grid = Grid(Column(overflow="fold"), *columns, box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, 0, 0, 1))
        grid.add_row("Party wins", *(chance(each.wins, each.fights) for each in forecasts), style="bold")
        if len(tallies) > 1:
            grid.add_row("  change, points", "", *(change(tally.gain(), "\n") for tally in tallies[1:]))
        for row in _rows(forecasts):
            grid.add_row(*row)
        each = " of each variant" if len(tallies) > 1 else ""
        heading = f"{game.TITLE}: {counted(tallies[0].fights, 'fight')}{each}, seed {seed}"
        notes = [f"Undecided: {UNDECIDED}."] if any(forecast.undecided for forecast in forecasts) else []
        return Group(heading, grid, *notes, *small_print(game))

    def _name(self, variant: Variant) -> str:
        if variant.pack:
            return f"With {variant.pack.name}"
        shown = (f"{name}={find_setting(self.table.game, name).show(value)}" for name, value in variant.changes.items())
        return "\n".join(shown) or "As exported"


def _read_pack(table: Table, path: Path) -> PackFile:
    try:
        files.check_size(path.stat().st_size)
        return checking.check(pack_files.decode(path.read_bytes()), table.game, table.packs)
    except Refusal as refusal:
        raise Refusal("{}: {}", bold(path.name), refusal) from None


def _read_changes(game: AnyGame, text: str) -> dict[str, Any]:
    variant = {}
    for part in text.split(","):
        name, _, value = map(str.strip, part.partition("="))
        if not (name and value):
            raise Refusal("`--set` takes RULE=VALUE, not {}. {}", bold(part or text or "nothing"), _house_rules(game))
        setting = _find_rule(game, name)
        if setting.name in variant:
            raise Refusal(f"`{setting.name}` is set twice in one variant. Give each value its own `--set`.")
        variant[setting.name] = setting.read(value)
    return variant


def _find_rule(game: AnyGame, name: str) -> Setting:
    try:
        setting = find_setting(game, name)
    except Refusal:  # it offers the table's other settings too
        rules = {key: each for key, each in settings_of(game).items() if each.model is game.HouseRules}
        return pick(name.replace(" ", "_").replace("-", "_"), rules, f"{game.TITLE} house rule")
    if setting.model is not game.HouseRules:
        raise Refusal(f"`{setting.name}` changes nothing in a simulated fight. {_house_rules(game)}")
    return setting


def _house_rules(game: AnyGame) -> str:
    return f"The house rules of {game.TITLE} are {listed(game.HouseRules.model_fields)}."


def _rows(forecasts: Sequence[Forecast]) -> Iterator[list[str]]:
    if any(each.undecided for each in forecasts):
        yield ["Party loses", *(chance(each.losses, each.fights) for each in forecasts)]
        yield ["Undecided", *(counted(each.undecided, "fight") for each in forecasts)]
    lengths = [each.length for each in forecasts]
    yield ["Mean rounds", *(average(each.mean) if each and each.mean else "too few" for each in lengths)]
    yield ["  9 fights in 10", *(usual(each) if each and each.mean else "too few" for each in lengths)]
    for name in forecasts[0].risks:
        yield [name]
        for fate in FATES:
            yield [f"  {fate}", *(chance(each.risks[name][fate], each.fights) for each in forecasts)]


def _figures(forecast: Forecast) -> dict[str, Any]:
    length = forecast.length
    return {
        "fights": forecast.fights,
        **_with_interval("party_wins", forecast.wins),
        **_with_interval("party_loses", forecast.losses),
        "undecided_fights": forecast.undecided,
        "rounds": length and {**_with_interval("mean", length.mean), "median": length.median, "counts": length.counts},
        "characters": [
            {"name": name} | {key: value for fate in FATES for key, value in _with_interval(fate, risks[fate]).items()}
            for name, risks in forecast.risks.items()
        ],
    }


def _with_interval(key: str, estimate: Estimate | None) -> dict[str, Any]:
    return {key: estimate and estimate.value, f"{key}_interval": estimate and [estimate.low, estimate.high]}
