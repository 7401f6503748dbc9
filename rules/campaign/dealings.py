"""Gifts, awards, counters and loot."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from rules.campaign.commands import Award, Count, Give, TakeLoot
from rules.campaign.goods import Goods, add_gold, find_goods, goods_of, is_part_of_a_body, move
from rules.campaign_sheet import RICHEST
from rules.errors import Refusal
from rules.lines import note, story
from rules.marks import bold, listed, some
from rules.names import fold, pick_name
from rules.play import Playing
from rules.scene import PARTY, Combatant, Scene
from rules.stats import BadEntry

Play = Playing[Any, Any, Any]

EVERYTHING = "everything"


def give(play: Play, command: Give) -> None:
    giver, taker = play.state[command.actor], play.state[command.to]
    if giver is taker:
        raise Refusal(f"That is {giver}'s already. Say whom it goes `to`.")
    goods, count = find_goods(giver, command.what, command.count)
    if count is None and goods.kind == "gold":
        raise Refusal("Say how much, with `count`.")
    move(giver, taker, goods, count := 1 if count is None else count)
    play.say(story(f"🤲 {giver} gives {taker} {goods.worded(count)}."))


def count(play: Play, command: Count) -> None:
    who: Combatant = play.state[command.actor]
    name = pick_name(command.name, who.adjustable(), "counter of theirs")
    label, change = who.adjustable()[name], command.change.strip().replace(",", "")
    before, amount = _shown(who, label), change.lstrip("+-−–= ")
    if not change.startswith("="):
        entry = f"{'-=' if change.startswith(('-', '−', '–')) else '+='} {amount}"
    elif "/" in before and "/" not in amount:  # the maximum stays
        entry = f"{amount}/{before.partition('/')[2]}"
    else:
        entry = change.lstrip("= ")
    try:
        who.write(f"{label} {entry}", dice=play.dice_of(who))
    except BadEntry as bad:
        raise Refusal(f"{who} has {bold(name)} {before}{bad.why.partition(' Example')[0]}") from None
    told = f": {before} → **{_shown(who, label)}**"
    play.say(story(f"🔢 {who}'s {bold(name)}{who.veil(told, ' changes.')}"))


def award(play: Play, command: Award) -> None:
    """Give each the gold, the XP and the item. Split, they share the first two, and the first named has the rest."""
    targets: list[Combatant] = play.state.each(command.targets)
    if not (command.gold or command.xp or command.item):
        raise Refusal("Give some `gold`, `xp` or an `item`.")
    for who in targets:
        gold, xp = (_share(each, targets, who) if command.split else each for each in (command.gold, command.xp))
        add_gold(who, gold)
        who.xp = min(who.xp + xp, RICHEST)
        gains = [f"**{amount:,}** {what}" for what, amount in (("gold", gold), ("XP", xp)) if amount]
        if command.item and (who is targets[0] or not command.split):
            gains += _hand_out(who, command.item, play.rules)
        if gains:
            play.say(story(f"🎁 {who} gains {listed(gains)}."))


def leave_loot(state: Scene[Any], fallen: Iterable[Combatant]) -> None:
    """Add to the pile what these carried, if they are foes who are down or dead."""
    for foe in fallen:
        if foe.player or foe.side == PARTY or foe.fate not in ("down", "dead"):
            continue
        pile = state.loot or new_pile(type(foe))
        foe.let_go()
        for goods in goods_of(foe):
            if goods.kind != "counter" and not is_part_of_a_body(goods):
                with suppress(Refusal):  # the pile is full
                    move(foe, pile, goods, goods.held)
        state.loot = pile if goods_of(pile) else None


def new_pile(kind: type[Combatant]) -> Combatant:
    return kind(id=0, name="The loot")


def take_loot(play: Play, command: TakeLoot) -> None:
    state, who = play.state, play.state[command.actor]
    if state.fighting:
        raise Refusal("The loot can be picked over once the fight has ended.")
    if not state.loot:
        raise Refusal("There is no loot here.")
    wanted: Sequence[tuple[Goods, int | None]] = [(each, None) for each in goods_of(state.loot)]
    if fold(command.what) not in (EVERYTHING, "all"):
        wanted = [find_goods(state.loot, command.what, command.count)]
    taken = [(goods, goods.held if count is None else count) for goods, count in wanted]
    for goods, count in taken:
        move(state.loot, who, goods, count)
    play.say(story(f"💰 {who} takes {some([goods.worded(count) for goods, count in taken])} from the loot."))
    if not goods_of(state.loot):
        state.loot = None
        play.say(note("That was the last of it."))


def _shown(who: Combatant, label: str) -> str:
    """Return a number, with its maximum if it has one."""
    value = who.stats().get(label, "0").split()[0]
    is_full_pool = "/" not in value and any(key.pool and key.name == label for key in who.KEYS)
    return f"{value}/{value}" if is_full_pool and value != "0" else value


def _share(amount: int, targets: list[Combatant], who: Combatant) -> int:
    share, remainder = divmod(amount, len(targets))
    return share + remainder if who is targets[0] else share


def _hand_out(who: Combatant, text: str, rules: object) -> list[str]:
    """Give an item, or a weapon if the text says so, as a stats line would spell it."""
    parcel = new_pile(type(who))
    keyed = re.match(r"(?i)(weapon|item)\b", text)
    parcel.write(text if keyed else f"item {text}", rules=rules)
    gifts = goods_of(parcel)
    for goods in gifts:
        move(parcel, who, goods, goods.held)
    return [goods.worded(goods.held) for goods in gifts]
