"""Plain items, for a game whose rules have none."""

from rules.data import data, limited
from rules.sheets.gear import take_count
from rules.sheets.stats import MOST, Entry, list_key


@data
class Item:
    name: str
    count: int = limited(1, ge=1, le=MOST)

    @property
    def details(self) -> str:
        return f"x{self.count}" if self.count > 1 else ""


def _read(entry: Entry) -> Item:
    name, count = take_count(entry.value)
    return Item(name=entry.name(name), count=count)


ITEM_KEY = list_key("item|items", "items", "item Rope x2", _read)
