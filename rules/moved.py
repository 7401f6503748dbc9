"""The table of moves, by which a module that a release offered can still be imported from where it was."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_ROOMS = {
    "cli": "terminal serve practice settings",
    "delivery": "messages sender tracker timekeeper",
    "analysis": "odds simulate workers rates",
    "play": "tables referee seating encounters history orders deadlines sheets bestiary rolls privacy character_files",
    "pictures": "charts",
    "replies": "text controls simulate_wording",
    "files": "spreadsheet sheet_files",
}

MOVED = {
    **{f"bot.{name}": [f"bot.{room}.{name}"] for room, names in _ROOMS.items() for name in names.split()},
    **{f"bot.cli_{name}": [f"bot.cli.{name}"] for name in ("dice", "hosting", "simulate")},
    "bot.cards": ["bot.replies.cards", "bot.replies.encounter_cards"],
    "bot.simulate_study": ["bot.cli.study"],
    "bot.store.connection": ["bot.store.database"],
    "bot.systems": ["bot.table.systems"],
    "bot.table_settings": ["bot.table.settings"],
    "bot.transfer": ["bot.play.transfer", "bot.files.table_files"],
    "cogs.anywhere": ["cogs._base"],
    "cogs.base": ["cogs._base"],
    "cogs.complete": ["cogs._complete"],
    **{
        f"rules.{system}.{old}": [f"rules.{system}.{each}" for each in new]
        for system in ("corpses", "two_d10", "twenty_four")
        for old, new in {"referee": ["dispatch"], "gm": ["corrections", "roster"]}.items()
    },
    "rules.corpses.frames": ["rules.corpses.pending"],
    "rules.twenty_four.choices": ["rules.twenty_four.pending"],
    "rules.two_d10.frames": ["rules.two_d10.pending"],
    "rules.two_d10.keys": ["rules.two_d10.stats"],
    "rules.two_d10.policy": ["rules.two_d10.autopilot"],
}


class Moved(MetaPathFinder, Loader):
    """Imports an old path as the module that it became. One that was split has the names of all its parts."""

    def find_spec(self, fullname: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        parts = [import_module(path) for path in MOVED[module.__name__]]
        if len(parts) == 1:
            sys.modules[module.__name__] = parts[0]
            return
        for part in reversed(parts):
            vars(module).update({name: each for name, each in vars(part).items() if not name.startswith("__")})
