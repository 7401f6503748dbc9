"""Moving gold, items, weapons and counters from one sheet to another, whole."""

import re
from dataclasses import replace
from typing import Any, NamedTuple, cast

from rules.errors import OverLimit, Refusal
from rules.names import LONGEST_NAME, fold, pick
from rules.sheets.belongings import RICHEST, Counter
from rules.sheets.combatant import Combatant
from rules.sheets.stats import MOST, MOST_OF_A_KIND, BaseWeapon, Entry, find
from rules.sheets.stock import GOLD, called, readings
from rules.text import Text, Words, bold, singular


class Goods(NamedTuple):
    kind: str
    """`gold`, `item`, `weapon` or `counter`."""
    name: str
    held: int
    """Like weapons are counted together, under the first one's name."""

    @property
    def label(self) -> str:
        return f"{self.kind} {self.name}"

    def worded(self, count: int) -> Words:
        if self.kind in ("gold", "counter"):
            name = singular(self.name) if count == 1 else self.name
            return bold(f"{count:,} {name}")
        return bold(self.name) + (f" ×{count:,}" if count > 1 else "")


def goods_of(who: Combatant) -> list[Goods]:
    gold = [Goods("gold", "gold", who.gold)] if who.gold else []
    items = [Goods("item", each.name, each.count) for each in who.items]
    weapons = [Goods("weapon", like[0].name, len(like)) for like in _like_weapons(who)]
    supplies = [Goods("counter", name, held) for name in who.SUPPLIES if (held := getattr(who, name))]
    counters = [Goods("counter", name, each.now) for name, each in who.counters.items() if each.now and not each.resets]
    return [*gold, *items, *weapons, *supplies, *counters]


def gear_of(who: Combatant, *, counters: bool = False) -> list[Goods]:
    """Return what the fallen leave: no part of a body, and without `counters` only supplies and ammunition."""
    who.let_go()
    body = {f"weapon {each.name}" for each in who.weapons if each.is_natural}
    gear = [each for each in goods_of(who) if each.kind != "counter" and each.label not in body]
    kept = {*who.SUPPLIES, *(fold(use.counter) for each in gear if (use := who.uses.get(each.label)))}
    return gear + [each for each in goods_of(who) if each.kind == "counter" and (counters or fold(each.name) in kept)]


def new_pile(kind: type[Combatant]) -> Combatant:
    return kind(id=0, name="The loot")


def find_goods(who: Combatant, text: str, count: int | None) -> tuple[Goods, int | None]:
    """Return the goods that `text` names, and how many. That may be part of it, as in `5 gold` or `all gold`."""
    named = {each.name: Goods("weapon", each.name, 1) for each in who.weapons}
    named |= {each.name: each for each in reversed(goods_of(who))}
    named |= {name: Goods("gold", "gold", who.gold) for name in GOLD if name not in map(fold, named)}
    everything = re.fullmatch(r"(?i)all (?:the |my )?(.+)", text.strip())
    ways = [*readings(text), *([(everything[1], None)] if everything else [])]
    what, number = next(((name, n) for words, n in ways if (name := called(words, named))), ways[-1])
    held = {
        name: each
        for name, each in named.items()
        if each.kind != "gold" or name == what or (name == "gold" and each.held)
    }
    goods = pick(what, held, "item, weapon or counter there")
    return goods, goods.held if everything and not called(text, named) else count if number is None else number


def move(giver: Combatant, taker: Combatant, goods: Goods, count: int) -> None:
    """Move some of the goods, or refuse before anything has changed."""
    if not 0 < count <= goods.held:
        raise Refusal(Text("{} has only {}.", giver, goods.worded(goods.held)) if count > 0 else "Give 1 or more.")
    if goods.kind == "gold":
        add_gold(taker, count)
        giver.gold -= count
    elif goods.kind == "counter":
        _raise_counter(taker, goods, count)
        if goods.name in giver.counters and goods.held == giver.counters[goods.name].now:
            giver.counters[goods.name].now -= count
        else:
            setattr(giver, goods.name, goods.held - count)
    elif goods.kind == "weapon" and goods.held > 1:
        like = next(each for each in _like_weapons(giver) if each[0].name == goods.name)
        if len(taker.weapons) + count > MOST_OF_A_KIND:
            raise OverLimit("{} can hold {} weapons at most.", taker, MOST_OF_A_KIND)
        for weapon in reversed(like[-count:]):  # so that the first keeps their name
            _move_thing(giver, taker, Goods("weapon", weapon.name, 1), 1, goods.name)
    else:
        _move_thing(giver, taker, goods, count)


def room_for(taker: Combatant, goods: Goods) -> int:
    """Return how many of the goods someone can take. Only a counter has a maximum of its own."""
    if goods.kind != "counter":
        return goods.held
    if (now := taker.supply(goods.name)) is not None:
        counter = taker.counter(goods.name)
        return min(max((counter.most if counter and counter.most is not None else MOST) - now, 0), goods.held)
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


def _move_thing(giver: Combatant, taker: Combatant, goods: Goods, count: int, name: str = "") -> None:
    thing = find(goods.name, _things(giver, goods.kind), goods.kind)
    if (given := giver.to_hand_over(thing)) is None:
        raise Refusal("{} does not have {} in hand.", giver, bold(thing.name))
    given.name = name or given.name
    if goods.kind == "item":
        given.count = count
    is_bare = goods.kind == "item" and not replace(given, count=1).details
    if is_bare and (counter := called(given.name, [*taker.SUPPLIES, *taker.counters])):
        _raise_counter(taker, Goods("counter", counter, goods.held), count)
    else:
        held = stow(taker, goods.kind, given)
        if use := giver.uses.pop(goods.label, None):
            taker.uses[f"{goods.kind} {held.name}"] = use
    if count < goods.held:
        thing.count -= count
    else:
        _things(giver, goods.kind).remove(thing)
    taker.take_homebrew_from(giver)


def _raise_counter(taker: Combatant, goods: Goods, count: int) -> None:
    name, room = goods.name, room_for(taker, goods)
    if count > room:
        raise Refusal("{} has {} more {}.", taker, f"room for only {room:,}" if room else "no room for any", bold(name))
    if counter := taker.counter(name):
        counter.now += count
    elif fold(name) in taker.SUPPLIES:
        setattr(taker, fold(name), getattr(taker, fold(name)) + count)
    else:
        taker.counters[name] = Counter(now=count)


def _like_weapons(who: Combatant) -> list[list[BaseWeapon]]:
    """Group the weapons that differ only in the number after their name."""
    groups: dict[object, list[BaseWeapon]] = {}
    for weapon in who.weapons:
        plain = replace(weapon, name=re.sub(r" \d+$", "", fold(weapon.name)))
        groups.setdefault(repr((plain, who.uses.get(f"weapon {weapon.name}"))), []).append(weapon)
    return list(groups.values())
