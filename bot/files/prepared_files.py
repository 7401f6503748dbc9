"""A prepared encounter as it is stored, and as a file."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, ValidationError

from bot.files import MOST_BYTES, read_json, write_json
from bot.files.table_files import check_numbers
from bot.table.games import GAMES
from rules.auto.plans import Plans
from rules.data import data, from_plain, limited, to_plain
from rules.engine.scene import Scene
from rules.errors import Refusal
from rules.game import AnyGame
from rules.names import pick, tidy
from rules.sheets.combatant import Combatant, new_name
from rules.text import bold, typed
from rules.text.markdown import LONGEST_PROSE

FORMAT = 1


@data
class Prepared:
    name: str
    system: str
    intro: Annotated[str, Field(max_length=LONGEST_PROSE)] = ""
    snapshot: dict[str, Any]
    """The map and the loot, with every foe in hiding."""
    hidden: list[int] = []
    """The ids of the foes who stay there when it starts."""
    party_at: str | None = None
    plans: Plans = limited(Plans)

    @property
    def game(self) -> AnyGame:
        return pick(self.system, GAMES, "system")

    def scene(self) -> Scene[Combatant]:
        return from_plain(self.game.State, self.snapshot)


def write(encounters: Sequence[Prepared]) -> list[tuple[str, bytes]]:
    """Return as few files as an import can take."""
    whole = write_json({"format": FORMAT, "encounters": [to_plain(each) for each in encounters]})
    if len(whole) <= MOST_BYTES or len(encounters) == 1:
        return [("encounters.json", whole)]
    half = len(encounters) // 2
    return write(encounters[:half]) + write(encounters[half:])


def read(text: str) -> list[Prepared]:
    file = read_json(text)
    if not isinstance(file, dict) or not isinstance(file.get("encounters"), list) or not file["encounters"]:
        raise Refusal("That is not a file from `/encounter export`. A whole table goes to `/gm import`.")
    if isinstance(file.get("format"), int) and file["format"] > FORMAT:
        raise Refusal(f"That file has format {file['format']}, from a newer Endround. This one reads {FORMAT}.")
    return [_checked(number, each) for number, each in enumerate(file["encounters"], 1)]


def _checked(number: int, plain: object) -> Prepared:
    try:
        encounter = from_plain(Prepared, plain)
        encounter.name = tidy(encounter.name)
        scene = encounter.scene()
        for foe in (each.sheet for each in scene.hiding):
            if foe.player:
                raise Refusal("{} is a player's character, and it can hold only foes.", foe)
            foe.name = new_name(foe.name)
            check_numbers(foe)
        encounter.system, encounter.snapshot = encounter.game.KEY, to_plain(scene)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = ".".join(map(str, error["loc"]))[:200] or "its start"
        raise Refusal("Encounter {} is damaged at {}: {}.", number, bold(where), typed(error["msg"][:300])) from None
    except Refusal as refusal:
        raise Refusal("Encounter {} can't be used. {}", number, refusal) from None
    return encounter
