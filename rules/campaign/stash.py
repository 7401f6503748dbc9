"""The loot as the party's stash: putting things in, and sharing its gold."""

from typing import Any

from rules.campaign.commands import SplitLoot, Stash
from rules.campaign.goods import add_gold, find_goods, goods_of, move, new_pile
from rules.engine.play import Playing
from rules.engine.scene import Scene
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.text import note, some, story

NAMES = ("loot", "the loot", "stash", "the stash", "pile", "the pile", "party")
"""What `/give` takes for it."""


def put_in(play: Playing[Any, Any, Any], command: Stash) -> None:
    state, giver = play.state, play.state[command.actor]
    if state.fighting:
        raise Refusal("Things can be put with the loot once the fight has ended.")
    if giver.status == "dead":
        raise Refusal("{} is dead.", giver)
    goods, count = find_goods(giver, command.what, command.count)
    if count is None and goods.kind == "gold":
        raise Refusal("Say how much, with `count`.")
    count = 1 if count is None else count
    state.loot = state.loot or new_pile(type(giver))
    move(giver, state.loot, goods, count)
    play.say(story("💰 {} puts {} with the loot.", giver, goods.worded(count)))


def sharers(state: Scene[Any]) -> list[Combatant]:
    return [who for who in state.combatants if who.player and who.status != "dead"]


def split(play: Playing[Any, Any, Any], command: SplitLoot) -> None:
    state, among = play.state, sharers(play.state)
    if state.fighting:
        raise Refusal("The loot can be shared once the fight has ended.")
    if not among:
        raise Refusal("No player has a living character here to share it with.")
    pile = state.loot
    if not pile or not pile.gold:
        raise Refusal("The loot has no gold to share.")
    if pile.gold < len(among):
        raise Refusal(f"The loot has only {pile.gold} gold, which is not a coin for each.")
    share, pile.gold = divmod(pile.gold, len(among))
    for who in among:
        add_gold(who, share)
    play.say(story("💰 {} {} **{:,} gold**.", some(among, 25), "gets" if len(among) == 1 else "each get", share))
    if pile.gold:
        play.say(note("{:,} gold stays with the loot.", pile.gold))
    state.loot = pile if goods_of(pile) else None
