"""Things that come from outside the table, by an award or a purchase, and putting on armor."""

import re
from copy import deepcopy
from typing import Any

from rules.campaign.goods import add_gold, goods_of, move, new_pile
from rules.engine.commands import Deed
from rules.engine.play import Playing
from rules.engine.scene import living
from rules.errors import Ambiguous, Refusal, UnknownName
from rules.names import fold, nearest
from rules.sheets.combatant import Combatant
from rules.sheets.stats import entries
from rules.sheets.stock import Stock, Ware, readings
from rules.text import Line, Text, Words, bold, listed, note, some, story

Play = Playing[Any, Any, Any]


class Buy(Deed):
    slash = "buy"
    what: str
    price: int | None = None
    """For all of it."""


def things_in(play: Play, who: Combatant, text: str) -> list[tuple[Ware, int]]:
    """Read a list of things for someone to get. Any may be written out, as in a stats line."""
    keys = [key for key in play.stats.keys if key.name in ("weapon", "item")]
    phrases: list[str] = []
    for entry in entries(text):
        if phrases and any(key.continues and key.continues(entry) for key in keys):
            phrases[-1] += f" {entry}"
        else:
            phrases.append(entry)
    friends = [each for each in play.state.combatants if each.side == who.side and each is not who]
    others, stock = [*friends, *filter(None, [play.state.loot])], _stock(play)
    things = []
    for phrase in phrases:
        if re.fullmatch(r"(?i)[\d,]+ ?xp|xp:? [\d,]+", phrase):
            raise Refusal("{} is not a thing to carry. `/gm award` gives it with its `xp` option.", bold(phrase))
        said = re.fullmatch(r"(?i)(?:(weapon|item)s?\b[:= ]*)?(.*)", phrase)
        assert said
        kind, words = fold(said[1] or ""), said[2]
        if " on use" not in fold(words) and any(key.claims and key.claims(words) for key in keys):
            kind = kind or "weapon"
        ware, count = stock.read(words, who, others)
        if kind and (kind == "weapon") != (ware.kind == "weapon"):
            ware, count = Ware(words, "weapon" if kind == "weapon" else "item"), 1
        things.append((ware, count))
    return things


def receive(play: Play, who: Combatant, things: list[tuple[Ware, int]]) -> tuple[list[Words], list[Line]]:
    """Give someone things. Return them in words, and what there is to add about armor."""
    gains: list[Words] = []
    notes = []
    for ware, count in things:
        if ware.kind == "gold":
            add_gold(who, count)
            gains.append(bold(f"{count:,} gold"))
            continue
        for item in [each for each in who.items if fold(each.name) == fold(ware.name) and ware.kind == "item"]:
            if ware.stats and item.details in ("", f"x{item.count}"):  # those that were only a name are the same thing
                play.stats.write(who, ware._replace(name=item.name).entries(item.count), play.rules)
        parcel = new_pile(type(who))
        play.stats.write(parcel, ware.entries(count), play.rules)
        for goods in goods_of(parcel):
            move(parcel, who, goods, goods.held)
            gains.append(goods.worded(goods.held))
        if ware.kind == "armor":
            notes.append(_wear_if_better(play, who, ware))
    return gains, notes


def buy(play: Play, command: Buy) -> None:
    [who] = living([play.state[command.actor]])
    if play.state.fighting:
        raise Refusal("Nothing can be bought in a fight.")
    things, price = things_in(play, who, command.what), command.price
    if not things:
        raise Refusal("Say `what` to buy. `/buy` alone lists the stock.")
    if any(ware.kind == "gold" for ware, _ in things):
        raise Refusal("Gold can't be bought. A GM can `/gm award` it.")
    things = [(_stock(play).find(f"{ware.name} armor") or ware, count) for ware, count in things]
    if price is None:
        things = [thing if thing[0].price is not None else _in_stock(play, who, *thing) for thing in things]
        things = [(_as_sold(play, who, ware), count) for ware, count in things]
        price = sum(-(-(ware.price or 0) * count // ware.lot) for ware, count in things)
    if price > who.gold:
        raise Refusal("That costs {:,} gold, and {} has {:,}.", price, who, who.gold)
    who.gold -= price
    gains, notes = receive(play, who, things)
    play.say(story("🛒 {} buys {} for **{:,} gold**.", who, some(gains), price))
    for line in (*notes, note(who.gm_only(f"{who.gold:,} gold left."))):
        play.say(line)


def carried_armor(stock: Stock, who: Combatant, text: str) -> Ware | None:
    """Return the stock armor in someone's pack that `text` names."""
    named = [each.name for each in who.items if fold(each.name).startswith(fold(text))]
    named = [name for name in named if fold(name) == fold(text)] or named
    return stock.find(named[0], "armor") if len(named) == 1 else None


def wear(play: Play, who: Combatant, armor: Ware) -> Line:
    """Put on armor from the pack. What they wore goes into it, if it is stock armor and whole."""
    old, was_bare, before = _worn(play, who), _has_on(play, who, _stock(play).unarmored), who.stats()
    if old == armor:
        raise Refusal("{} is already wearing {}.", who, bold(armor.name))
    lines = [f"item {armor.name} -= 1", armor.stats]
    play.stats.write(who, "\n".join(lines), play.rules)
    if old:
        parcel = new_pile(type(who))
        play.stats.write(parcel, old.entries(1), play.rules)
        move(parcel, who, goods_of(parcel)[0], 1)
        return story("🛡️ {} puts on {}, and packs away {}.", who, bold(armor.name), bold(old.name))
    worn = [f"{label} {value}".strip() for label, value in before.items() if label.startswith("armor")]
    instead = "" if was_bare else who.gm_only(Text(", in place of {}", listed(map(bold, worn))))
    return story("🛡️ {} puts on {}{}.", who, bold(armor.name), instead)


def _wear_if_better(play: Play, who: Combatant, armor: Ware) -> Line:
    old = _worn(play, who)
    is_better = (old.price or 0) < (armor.price or 0) if old else _has_on(play, who, _stock(play).unarmored)
    if is_better and not play.state.fighting:
        return wear(play, who, armor)
    return note("{} goes in the pack. `/use` puts it on, outside a fight.", bold(armor.name))


def _worn(play: Play, who: Combatant) -> Ware | None:
    return next((each for each in _stock(play).wares if each.kind == "armor" and _has_on(play, who, each.stats)), None)


def _has_on(play: Play, who: Combatant, stats: str) -> bool:
    trial = deepcopy(who)
    play.stats.write(trial, stats, play.rules)
    return trial.stats() == who.stats()


def _as_sold(play: Play, who: Combatant, ware: Ware) -> Ware:
    """Return what the stock's price buys: its own ware, however good or poor a namesake at the table is."""
    stocked = _stock(play).find(ware.name)
    if not stocked or ware.kind == "counter":
        return ware
    if stocked.kind == ware.kind == "item" and not stocked.stats and any(each.name == ware.name for each in who.items):
        return ware  # more plain rope joins the rope that they have
    return stocked._replace(name=ware.name) if stocked.kind == ware.kind else stocked


def _in_stock(play: Play, who: Combatant, ware: Ware, count: int) -> tuple[Ware, int]:
    """Return what is for sale under the start of a name, or refuse."""
    stock = _stock(play)
    names = [each.name for each in stock.wares if each.price is not None]
    for start, number in readings(ware.name):
        fits = [name for name in names if len(start) > 2 and fold(name).startswith(fold(start))]
        if len(fits) > 1:
            raise Ambiguous("{} could be {}. Type more of the name.", bold(start), listed(map(bold, fits[:10]), "or"))
        if fits:
            found, lot = stock.read(fits[0], who)
            return found, number if number is not None else count if count != 1 else lot
    choices = nearest(ware.name, names) if names else "This table has no stock."
    raise UnknownName("{} is not in stock, so give its `price`. {}", bold(ware.name[:100]), choices)


def _stock(play: Play) -> Stock:
    return play.stats.stock.at(play.rules)
