"""The table's pile of loot: listing it, and the GM's edits."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from bot.render.controls import ROWS, Card, Option, control_id, key, menu_rows
from bot.session.context import Context
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.table.games import game_of
from rules.campaign import stash
from rules.campaign.commands import Give, SplitLoot, Stash, TakeLoot
from rules.campaign.dealings import EVERYTHING, carry_loot
from rules.campaign.goods import Goods, goods_of, move, new_pile
from rules.engine.scene import Scene
from rules.errors import NotAllowed, Refusal
from rules.names import fold
from rules.sheets.combatant import Combatant
from rules.sheets.stats import entries, match_key
from rules.text import Text, Words, bold, listed, note, some, typed

_KINDS = ("gold", "item", "weapon", "counter", "rations")


def listing(state: Scene[Combatant]) -> list[Words]:
    goods = goods_of(state.loot) if state.loot else []
    return [Text("💰 The loot: {}.", some([each.worded(each.held) for each in goods], 30))] if goods else []


def card(context: Context) -> Card:
    """Return the pile in full, with a menu to take from it."""
    waiting = goods_of(context.state.treasure) if context.state.treasure and context.is_gm else []
    to_come = [note("To come when the encounter ends: {}.", some([each.worded(each.held) for each in waiting], 30))]
    if not (pile := context.state.loot):
        if waiting:
            return Card([*to_come])
        raise Refusal("There is no loot here. What fallen foes carried is left when a fight ends.")
    stats, goods = pile.stats(), goods_of(pile)
    lines = [Text("- {} {}", each.worded(each.held), typed(_details(each, stats))) for each in goods]
    options = [Option(EVERYTHING.capitalize(), key(EVERYTHING)), *(Option(each.name, key(each.name)) for each in goods)]
    return Card(
        ["💰 **The loot**", *lines, *(to_come if waiting else [])],
        menu_rows("Take…", "loot", list(dict.fromkeys(options)))[:ROWS],
    )


def take_chosen(referee: Referee, chosen: str, taker: str | None) -> None:
    """Take what was chosen from the menu, or ask for whom if the caller could mean several."""
    names = [EVERYTHING, *(each.name for each in (goods_of(referee.state.loot) if referee.state.loot else []))]
    if not (name := next((each for each in names if key(each) == chosen), None)):
        raise Refusal("Somebody has taken that. `/loot` lists what is left.")
    theirs = [each for each in referee.controlled() if each in referee.state.party() and each.status != "dead"]
    if not taker and theirs and (referee.is_gm or len(theirs) > 1):
        options = [Option(each.name, str(each.id)) for each in theirs]
        rows = menu_rows("For whom?", control_id("loot", chosen), options)
        referee.whisper(Text("Who takes {}?", bold(name)), rows=rows)
    else:
        referee.play(TakeLoot(actor=int(taker) if taker else referee.actor().id, what=name))


def split(referee: Referee) -> None:
    if not referee.is_gm and not any(map(referee.plays, referee.state.combatants)):
        raise NotAllowed("Only this table's players and GMs can share its loot.")
    referee.play(SplitLoot())


def give(referee: Referee, giver: Combatant, what: str, to: str, count: int | None, say: str | None) -> None:
    """Hand something to a combatant, or put it with the loot."""
    if fold(to) in stash.NAMES and not any(fold(each.name) == fold(to) for each in referee.state.combatants):
        referee.play(Stash(actor=giver.id, what=what, count=count), say)
    else:
        referee.play(Give(actor=giver.id, what=what, to=referee.target(to), count=count), say)


def edit(referee: Referee, stats: str) -> None:
    referee.require_gm()
    pile = referee.state.loot or new_pile(referee.table.game.Sheet)
    before = _amounts(pile)
    for entry in entries(stats):
        found = match_key(re.sub(r"(?i)^no ", "", entry), game_of(pile).STATS.keys)
        if found and found[0].name not in _KINDS:
            raise Refusal("Loot is gold, items, weapons and counters, so it can't have {}.", bold(found[0].name))
    game_of(pile).STATS.write(pile, stats, dice=referee.cup.held_by(None), rules=referee.table.rules)
    referee.state.loot = pile if goods_of(pile) else None
    if referee.state.encounter is not None:
        added = Counter(referee.state.placed) + _amounts(pile) - before
        referee.state.placed = dict(added)
    referee.record(Happened.ADDED_TO_SHEETS)
    referee.tell(*listing(referee.state) or ["💰 There is no loot left."])


def of_this_encounter(state: Scene[Combatant]) -> Combatant | None:
    """Take out of the pile what the GM has placed in this encounter, and return it with any prepared treasure."""
    for goods in goods_of(state.loot) if state.loot else []:
        if state.loot and (count := min(state.placed.get(_label(goods), 0), goods.held)):
            state.treasure = state.treasure or new_pile(type(state.loot))
            move(state.loot, state.treasure, goods, count)
    return state.treasure


def add_treasure(state: Scene[Combatant]) -> None:
    found, state.treasure = type(state)(loot=state.treasure), None
    carry_loot(found, state)


def _amounts(pile: Combatant) -> Counter[str]:
    return Counter({_label(each): each.held for each in goods_of(pile)})


def _label(goods: Goods) -> str:
    return f"{goods.kind} {goods.name}"


def translate(referee: Referee, old: Combatant) -> None:
    """Make another game's pile this table's. What this game would read differently becomes a plain item."""
    kind, stats = referee.table.game.Sheet, old.stats()
    referee.state.loot = pile = new_pile(kind)
    pile.gold = old.gold
    for goods in [each for each in goods_of(old) if each.kind == "counter"]:
        move(old, pile, goods, goods.held)
    made_plain = []
    for goods in [each for each in goods_of(old) if each.kind in ("item", "weapon")]:
        label, parcel = f"{goods.kind} {goods.name}", new_pile(kind)
        copies = goods.held if goods.kind == "weapon" else 1
        with suppress(Refusal):
            game_of(parcel).STATS.write(
                parcel, "\n".join([f"{label} {stats[label]}"] * copies), rules=referee.table.rules
            )
        if parcel.stats().get(label) != stats[label]:
            parcel = new_pile(kind)
            game_of(parcel).STATS.write(parcel, f"item Parcel x{goods.held}")
            parcel.items[0].name = goods.name
            if details := _details(goods, stats):
                made_plain.append(Text("{} ({})", bold(goods.name), typed(details)))
        move(parcel, pile, goods_of(parcel)[0], goods.held)
    referee.tell(*listing(referee.state))
    if made_plain:
        referee.tell(note("In this game these are plain items, until `/loot edit` says more: {}.", listed(made_plain)))


def _details(goods: Goods, stats: Mapping[str, str]) -> str:
    """Return what a stats line says of the goods, besides how many there are."""
    return "" if goods.kind == "counter" else re.sub(r"^x\d+ ?", "", stats.get(f"{goods.kind} {goods.name}", ""))
