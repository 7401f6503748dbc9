"""A game's built-in rules as a pack, for a GM to start from."""

from rules.game import AnyGame
from rules.packs.house_rules import NONE
from rules.packs.schema import Amendable
from rules.packs.toml import write_keys, write_value

_PREFACE = """\
# The built-in rules of {title}, as a pack. Change what you like, delete the rest, and /homebrew import it.
# Whatever a pack leaves out stays as it is.

"""
_RANDOM_TABLES = '[random_tables]\n# Cellar = "1-2 rats; 3 [[d4]] goblins"\n'


def starter(game: AnyGame) -> str:
    rules = game.HouseRules
    parts = [_PREFACE.format(title=game.TITLE) + write_keys({"name": f"My {game.TITLE}", "system": game.KEY})]
    values = (
        f"{name} = {write_value(NONE if field.default is None else field.default)}  # {field.description}\n"
        for name, field in rules.model_fields.items()
    )
    parts += ["[house_rules]\n" + "".join(values), _RANDOM_TABLES]
    if issubclass(rules, Amendable):
        parts.append(rules.built_in_sections())
    for section, templates in {"monsters": game.MONSTERS, "characters": game.HEROES}.items():
        for name, blurb, stats in templates:
            parts.append(f"[{section}.{write_value(name)}]\n" + write_keys({"text": blurb, "stats": stats}))
    for kit in game.CREATION.kits.choices if game.CREATION else ():
        parts.append(f"[kits.{write_value(kit.name)}]\n" + write_keys({"text": kit.blurb, "stats": kit.stats}))
    for ware in game.STATS.stock.wares:
        keys = {name: value for name, value in ware._asdict().items() if name != "name" and value}
        parts.append(f"[stock.{write_value(ware.name)}]\n" + write_keys(keys))
    return "\n".join(parts)
