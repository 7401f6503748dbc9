"""The stock, as a list to buy from."""

from collections.abc import Sequence

from bot.render.controls import ROWS, Card, Option, Row, control_id, key, menu_rows
from bot.session.context import Context
from bot.session.referee import Referee
from rules.campaign.receiving import Buy
from rules.errors import Refusal
from rules.sheets.stock import Ware
from rules.text import Text, Words, bold, dotted, note, title, typed

_SHELVES = {"Weapons": ("weapon",), "Armor": ("armor",), "Supplies": ("item", "counter")}


def for_sale(context: Context) -> Sequence[Ware]:
    return [each for each in context.table.game.STATS.stock.at(context.table.rules).wares if each.price is not None]


def card(context: Context, who: str | None) -> Card:
    """Return the stock with its prices, and for a buyer a menu for each shelf."""
    if not (wares := for_sale(context)):
        raise Refusal("This table has no stock. Give `what` and its `price`, or add stock with a homebrew pack.")
    buyer = context.actor(who) if who or context.table.characters(context.user) else None
    lines: list[Words] = [title("🛒 For sale")]
    rows: list[Row] = []
    for shelf, kinds in _SHELVES.items():
        if not (things := [each for each in wares if each.kind in kinds]):
            continue
        lines += ["", f"**{shelf}**", *(dotted(Text("- {}", bold(_lot(each))), *_details(each)) for each in things)]
        options = [
            Option(_lot(each), key(each.name), f"{each.price:,} gold · {each.text or each.stats}".strip(" ·"))
            for each in things
        ]
        if buyer:
            rows += menu_rows(f"Buy {shelf.lower()}…", control_id("buy", context.table.id, buyer.id, shelf), options)
    if buyer:
        lines += ["", Text("{} has **{:,} gold**.", buyer, buyer.gold)]
    lines.append(note("`/buy` takes a count too, as in `3 torches`, and anything else if you give its `price`."))
    return Card(lines, rows[:ROWS])


def buy_chosen(referee: Referee, buyer: int, chosen: str) -> None:
    if not (ware := next((each for each in for_sale(referee) if key(each.name) == chosen), None)):
        raise Refusal("That is no longer for sale. `/buy` lists what is.")
    referee.play(Buy(actor=buyer, what=ware.name))


def _lot(ware: Ware) -> str:
    return f"{ware.lot} {ware.name}" if ware.lot > 1 else ware.name[0].upper() + ware.name[1:]


def _details(ware: Ware) -> list[Words]:
    about = ware.text or ware.stats
    return [f"{ware.price:,} gold", typed(about) if about else ""]
