"""Leaving a fight alive, and what becomes of a dead character's gear."""

from contextlib import suppress
from typing import Any, Literal

from rules.campaign.goods import gear_of, goods_of, move, new_pile, room_for
from rules.engine.commands import Action, Command
from rules.engine.play import Playing
from rules.engine.scene import Scene
from rules.errors import Refusal
from rules.sheets.combatant import PARTY, Combatant
from rules.text import Line, note, some, story

Play = Playing[Any, Any, Any]


class Flee(Action):
    """Be out of this fight, and stay at the table."""

    slash = "flee"


class Withdraw(Command):
    """NPCs leave the table alive, and are kept until the next encounter starts. It tells nothing of that itself."""

    who: tuple[int, ...]
    how: Literal["fled", "surrendered"]


def require_able_to_flee(state: Scene[Any], who: Combatant) -> None:
    if not state.fighting:
        raise Refusal("There is no fight to flee from. `/leave` leaves the table.")
    if who.fate == "fled":
        raise Refusal("{} has already fled.", who)
    if not who.active:
        raise Refusal("{} is out of the fight, and can't flee.", who)
    if is_cut_off(who):
        raise Refusal("{}'s escape is cut off, so they can't flee this fight.", who)


def is_cut_off(who: Combatant) -> bool:
    return "no escape" in map(str.casefold, who.conditions)


def get_away(play: Play, who: Combatant) -> None:
    who.fled = True
    play.say(story("🏃 {} flees, and is out of the fight.", who))


def bequeath(state: Scene[Any]) -> tuple[list[Combatant], list[Line]]:
    """Add to the loot what the party's dead carry. Return those whose death is news, and what there is to tell."""
    dead = [each for each in state.combatants if each.status == "dead" and (each.player or each.side == PARTY)]
    lines, earlier = [], set(state.bequests)
    for who in dead:
        pile = state.loot or new_pile(type(who))
        before, left = _counts(pile), []
        for goods in gear_of(who, counters=True):
            with suppress(Refusal):  # what the pile can't hold stays on the body
                move(who, pile, goods, goods.held)
                left.append(goods.worded(goods.held))
        bequest = state.bequests.setdefault(who.id, {})
        for label, count in _counts(pile).items():
            if count > before.get(label, 0):
                bequest[label] = bequest.get(label, 0) + count - before.get(label, 0)
        if left:
            state.loot = pile
            lines.append(story("⚰️ {}'s gear joins the loot.", who))
    return [each for each in dead if each.id not in earlier], lines


def settle_bequests(play: Play) -> None:
    """Forget what has been taken of the dead's gear, and give the rest back to anyone who lives again."""
    state: Scene[Combatant] = play.state
    for id_, bequest in list(state.bequests.items()):
        held = _counts(state.loot) if state.loot else {}
        state.bequests[id_] = bequest = {label: min(n, held[label]) for label, n in bequest.items() if label in held}
        who = state.get(id_)
        if not who or who.status == "dead":
            continue
        del state.bequests[id_]
        if not (pile := state.loot):
            continue
        back = []
        for goods in goods_of(pile):
            if count := min(bequest.get(goods.label, 0), room_for(who, goods)):
                with suppress(Refusal):
                    move(pile, who, goods, count)
                    back.append(goods.worded(count))
        state.loot = pile if goods_of(pile) else None
        if back:
            play.say(note("{} gets back from the loot: {}.", who, some(back)))


def _counts(pile: Combatant) -> dict[str, int]:
    return {each.label: each.held for each in goods_of(pile)}
