"""Moving gold, items, weapons and counters from one sheet to another, whole."""

import re
from dataclasses import replace
from typing import Any, NamedTuple, cast

from rules.errors import OverLimit, Refusal
from rules.names import LONGEST_NAME, fold, pick
from rules.sheets.belongings import RICHEST, Counter
from rules.sheets.combatant import Combatant
from rules.sheets.stats import MOST, MOST_OF_A_KIND, Entry, find, read_number
from rules.text import Text, Words, bold

GOLD = ("gold", "gp", "coin", "coins")


class Goods(NamedTuple):
    kind: str
    """`gold`, `item`, `weapon` or `counter`."""
    name: str
    held: int

    def worded(self, count: int) -> Words:
        if self.kind in ("gold", "counter"):
            return bold(f"{count:,} {self.name}")
        return bold(self.name) + (f" ×{count:,}" if count > 1 else "")


def goods_of(who: Combatant) -> list[Goods]:
    gold = [Goods("gold", "gold", who.gold)] if who.gold else []
    items = [Goods("item", each.name, each.count) for each in who.items]
    weapons = [Goods("weapon", each.name, 1) for each in who.weapons]
    counters = [Goods("counter", name, each.now) for name, each in who.counters.items() if each.now and not each.resets]
    return [*gold, *items, *weapons, *counters]


def find_goods(who: Combatant, text: str, count: int | None) -> tuple[Goods, int | None]:
    """Return the goods that `text` names, and how many. That may be part of it, as in `5 gold` or `all gold`."""
    named = {each.name: each for each in reversed(goods_of(who))}
    numbered = re.fullmatch(r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9}|all\b) ?(.+)", fold(text))
    how_many, what = (numbered[1], numbered[2]) if numbered and fold(text) not in map(fold, named) else ("", text)
    if fold(what) in GOLD and fold(what) not in map(fold, named):
        goods = Goods("gold", "gold", who.gold)
    else:
        goods = pick(what, named, "item, weapon or counter there")
    return goods, goods.held if how_many == "all" else read_number(how_many) if how_many else count


def move(giver: Combatant, taker: Combatant, goods: Goods, count: int) -> None:
    """Move some of the goods, or refuse before anything has changed."""
    if not 0 < count <= goods.held:
        raise Refusal(Text("{} has only {}.", giver, goods.worded(goods.held)) if count > 0 else "Give 1 or more.")
    if goods.kind == "gold":
        add_gold(taker, count)
        giver.gold -= count
    elif goods.kind == "counter":
        _move_counter(giver, taker, goods, count)
    else:
        _move_thing(giver, taker, goods, count)


def room_for(taker: Combatant, goods: Goods) -> int:
    """Return how many of the goods someone can take. Only a counter has a maximum of its own."""
    if goods.kind != "counter":
        return goods.held
    if counter := taker.counter(goods.name):
        return min(max((MOST if counter.most is None else counter.most) - counter.now, 0), goods.held)
    return goods.held if len(taker.counters) < MOST_OF_A_KIND else 0


def add_gold(who: Combatant, gold: int) -> None:
    if who.gold + gold > RICHEST:
        raise OverLimit("{} can hold {:,} gold at most.", who, RICHEST)
    who.gold += gold


def stow(who: Combatant, kind: str, thing: Any) -> Any:
    """Add a thing to the stack of its like, or else under a name that is free. Return it as it is now held."""
    things = _things(who, kind)
    for stack in things if kind == "item" else []:
        is_namesake = fold(thing.name) in (fold(stack.name), re.sub(r" \d+$", "", fold(stack.name)))
        alike = is_namesake and replace(stack, name=thing.name, count=thing.count) == thing
        if alike and stack.count + thing.count <= MOST:
            stack.count += thing.count
            return stack
    if len(things) >= MOST_OF_A_KIND:
        raise OverLimit("{} can hold {} {}s at most.", who, MOST_OF_A_KIND, kind)
    taken = {fold(each.name) for each in things}
    if fold(thing.name) in taken:
        stem = thing.name[: LONGEST_NAME - len(f" {MOST_OF_A_KIND}")]  # leaves room for the number
        thing.name = Entry("=", stem, taken).name(stem)
    things.append(thing)
    return thing


def _things(who: Combatant, kind: str) -> list[Any]:
    """Return the sheet's own list, to change. It takes only things of the same game."""
    return cast(list[Any], who.items if kind == "item" else who.weapons)


def _move_thing(giver: Combatant, taker: Combatant, goods: Goods, count: int) -> None:
    thing = find(goods.name, _things(giver, goods.kind), goods.kind)
    if (given := giver.to_hand_over(thing)) is None:
        raise Refusal("{} does not have {} in hand.", giver, bold(thing.name))
    if goods.kind == "item":
        given.count = count
    held = stow(taker, goods.kind, given)
    if use := giver.uses.pop(f"{goods.kind} {thing.name}", None):
        taker.uses[f"{goods.kind} {held.name}"] = use
    if count < goods.held:
        thing.count -= count
    else:
        _things(giver, goods.kind).remove(thing)
    taker.take_homebrew_from(giver)


def _move_counter(giver: Combatant, taker: Combatant, goods: Goods, count: int) -> None:
    name, room = goods.name, room_for(taker, goods)
    if count > room:
        raise Refusal("{} has {} more {}.", taker, f"room for only {room:,}" if room else "no room for any", bold(name))
    counter = taker.counter(name) or Counter(now=0)
    counter.now += count
    giver.counters[name].now -= count
    if not taker.counter(name):
        taker.counters[name] = counter
