"""Gifts, awards, counters and loot."""

import re
from collections.abc import Iterable
from typing import Any

from rules.campaign.commands import Award, Count, Give, TakeLoot
from rules.campaign.goods import Goods, add_gold, find_goods, gear_of, goods_of, move, new_pile, room_for
from rules.campaign.receiving import receive, things_in
from rules.engine.play import Playing
from rules.engine.scene import Scene, living, present
from rules.errors import Refusal
from rules.names import fold, pick_name
from rules.sheets.belongings import RICHEST
from rules.sheets.combatant import PARTY, Combatant
from rules.sheets.stats import BadEntry
from rules.sheets.stock import GOLD
from rules.text import Text, Words, bold, listed, note, some, story

Play = Playing[Any, Any, Any]

EVERYTHING = "everything"

_CHANGE = re.compile(r"(?P<sign>[-+−–=]?) ?(?P<amount>\d{1,3}(,\d{3})+|\d*d?\d+([-+*]\d*d?\d+)*)(?P<most>/\d+)?")
_VERBS = {"": "+=", "+": "+=", "-": "-=", "−": "-=", "–": "-=", "=": ""}


def give(play: Play, command: Give) -> None:
    giver, taker = play.state[command.actor], play.state[command.to]
    if giver is taker:
        raise Refusal("That is {}'s already. Say whom it goes `to`.", giver)
    living([giver])
    present([taker])
    goods, count = find_goods(giver, command.what, command.count)
    if count is None:
        if goods.kind == "gold":
            raise Refusal("Say how much, with `count`.")
        count = 1
    move(giver, taker, goods, count)
    play.say(story("🤲 {} gives {} {}.", giver, taker, goods.worded(count)))


def adjust(play: Play, command: Count) -> None:
    who: Combatant = play.state[command.actor]
    wanted = "gold" if fold(command.name) in GOLD and not who.counter(command.name) else command.name
    name = pick_name(wanted, who.adjustable(), "counter on that sheet")
    change = _CHANGE.fullmatch(fold(command.change))
    if not change or (change["most"] and change["sign"] not in ("", "=")):
        raise Refusal("I can't read {}. Give a change such as `-1`, `+5`, `d6` or `=10`.", bold(command.change))
    label = who.adjustable()[name]
    before, verb, amount = who.reading(label), "" if change["most"] else _VERBS[change["sign"]], change["amount"]
    if not verb:
        amount += change["most"] or "".join(before.partition("/")[1:])  # the maximum stays unless it is given
    try:
        play.stats.write(who, f"{label} {verb} {amount}", dice=play.dice_of(who), tell=play.say)
    except BadEntry as bad:
        raise Refusal("{}'s {} is at {}. {}", who, bold(name), before, bad.reason) from None
    after = who.reading(label)
    told = f": {before} → **{after}**" if after != before else f" stays at {after}."
    play.say(story("🔢 {}'s {}{}", who, bold(name), who.gm_only(told, " changes.")))


def award(play: Play, command: Award) -> None:
    """Give each of the living all of it. Split, they share the gold and the XP, and the first has the rest."""
    targets: list[Combatant] = play.state.each(command.targets)
    if not (command.gold or command.xp or command.item):
        raise Refusal("Give some `gold`, `xp` or an `item`.")
    if dead := [who for who in targets if who.status == "dead"]:
        play.say(note("No share for the dead: {}.", some(dead)))
    targets = living(targets)
    for who in targets:
        gold, xp = (_share(each, targets, who) if command.split else each for each in (command.gold, command.xp))
        add_gold(who, gold)
        who.xp = min(who.xp + xp, RICHEST)
        gains: list[Words] = [f"**{amount:,} {what}**" for what, amount in (("gold", gold), ("XP", xp)) if amount]
        item = command.item if who is targets[0] or not command.split else None
        things, notes = receive(play, who, things_in(play, who, item or ""))
        if gains or things:
            play.say(story("🎁 {} gains {}.", who, listed(gains + things)))
        for line in notes:
            play.say(line)


def leave_loot(state: Scene[Any], beaten: Iterable[Combatant]) -> None:
    """Add to the pile what these foes carried, with any ammunition for their weapons. Refuse if it can't hold all."""
    for foe in [each for each in beaten if not each.player and each.side != PARTY]:
        pile = state.loot or new_pile(type(foe))
        _pile_up(
            foe, pile, gear_of(foe), Text("Or remove {} with `/npc remove` and `how:fled`, which leaves no loot.", foe)
        )
        state.loot = pile if goods_of(pile) else None


def carry_loot(old: Scene[Any], new: Scene[Any]) -> None:
    """Move one table's pile onto another's, or refuse if that can't hold it all."""
    if not old.loot:
        return
    new.loot = new.loot or new_pile(type(old.loot))
    _pile_up(old.loot, new.loot, goods_of(old.loot), "Or let the party take some first.")
    old.loot = None


def take_loot(play: Play, command: TakeLoot) -> None:
    state, who = play.state, play.state[command.actor]
    if state.fighting:
        raise Refusal("The loot can be picked over once the fight has ended.")
    if not state.loot:
        raise Refusal("There is no loot here.")
    living([who])
    wanted, count = goods_of(state.loot), command.count
    if fold(command.what) not in (EVERYTHING, "all"):
        goods, count = find_goods(state.loot, command.what, count)
        wanted, count = [goods], 1 if count is None and goods.kind == "weapon" else count
    elif count:
        raise Refusal("A `count` is for one thing. Name it, or leave the count out to take everything.")
    fitting = {goods: room for goods in wanted if count is None and (room := room_for(who, goods))}
    taken = fitting or {goods: goods.held if count is None else count for goods in wanted}
    for goods, amount in taken.items():
        move(state.loot, who, goods, amount)
    play.say(
        story("💰 {} takes {} from the loot.", who, some([goods.worded(amount) for goods, amount in taken.items()]))
    )
    if fitting and (left := [each.worded(rest) for each in wanted if (rest := each.held - taken.get(each, 0))]):
        play.say(note("Left for want of room: {}.", some(left)))
    if not goods_of(state.loot):
        state.loot = None
        play.say(note("That was the last of it."))


def _pile_up(giver: Combatant, pile: Combatant, gear: list[Goods], other_way: Words) -> None:
    for goods in gear:
        try:
            move(giver, pile, goods, goods.held)
        except Refusal as reason:
            raise Refusal(
                "{} would be lost, so nothing was changed. {} Make room with `/loot edit`, where `no weapons` or `no "
                "items` drops them all. {}",
                goods.worded(goods.held),
                reason,
                other_way,
            ) from None


def _share(amount: int, targets: list[Combatant], who: Combatant) -> int:
    share, remainder = divmod(amount, len(targets))
    return share + remainder if who is targets[0] else share
