"""The table as it stands: the turn card, the status, the export and autocomplete."""

from collections.abc import Sequence
from typing import Any

from rules.corpses.actions import recoveries
from rules.corpses.conditions import ABILITIES, CONDITIONS
from rules.corpses.house_rules import HouseRules
from rules.corpses.rests import RESTS
from rules.corpses.sheet import Sheet
from rules.corpses.state import State
from rules.corpses.wound_table import WOUNDS
from rules.marks import counted, listed, typed
from rules.system import Topic


def turn_card(state: State, rules: HouseRules) -> list[str]:
    when = f"Round {state.round}" if state.round else "Surprise"
    who, up = state.turn, state.up()
    if up and (up != [who] or not state.unspent(state.turns[-1])):
        return [f"{when} · {listed(typed(each.name) for each in up)} to act", "In any order, one turn each."]
    if not who:
        return [f"{when} · time to draw"]
    turn = state.turns[-1]
    heading = f"{when} · {typed(who.name)}'s {'free turn' if turn.free else 'turn'}"
    if not up:
        move = "A move is left. " if who.active and not turn.moved and not who.has("stuck") else ""
        return [f"{heading} is spent", f"{move}Any player may {'end it' if state.interrupted() else 'draw'}."]
    attacks = turn.extra_attacks + bool(state.off_hand(turn))
    action = "an action" if not turn.acted else who.veil(counted(attacks, "more attack"), "more attacks")
    left = action if turn.moved else f"{action} and a move"
    return [heading, f"{who.summary()}{who.veil(f' · {typed(who.in_hand.name)} in hand')} · {left} left"]


def view(state: State, rules: HouseRules) -> list[str]:
    def describe(who: Sheet) -> str:
        if who.dead:
            return who.summary()
        chits = f" · {counted(who.in_bag, 'chit')}" if state.round else ""
        wounds = f"\n-# 🩸 {', '.join(wound.name for wound in who.wounds)}" if who.wounds else ""
        return f"{who.summary()}{who.veil(f' · armor {who.armor}{chits}')}{wounds}"

    return state.roster(describe)


def exported(state: State, rules: HouseRules, who: Sheet) -> dict[str, Any]:
    return {
        "conditions": who.conditions,
        "level": who.level,
        "hp": who.hp,
        "max_hp": who.max_hp,
        "armor": who.armor,
        **{str(ability): score for ability, score in who.abilities.items()},
        "stress": who.stress,
        "rations": who.rations,
        "hit_dice": who.hit_dice,
        "wounds": [wound.name for wound in who.wounds],
        "items": [item.name for item in who.items],
        "weapons": [weapon.name for weapon in who.weapons],
        "chits": who.in_bag if state.round or not who.active else who.chits(rules.max_chits),
    }


def suggest(state: State, topic: Topic, who: Sheet | None) -> Sequence[str]:
    everyone = state.combatants
    names: dict[Topic, Sequence[str]] = {
        "ability": list(ABILITIES.values()),
        "rest": RESTS,
        "damage type": list(WOUNDS),
        "wound": [wound.name for each in everyone for wound in each.wounds],
        "condition": [*(name for each in everyone for name in each.conditions), *CONDITIONS],
        "spell target": [*(each.name for each in everyone if not each.dead), *state.sides()],
    }
    if who:
        names |= {
            "weapon": [*(weapon.name for weapon in who.carried), "fists"],
            "spell": [spell.name for spell in who.spells],
            "item": [item.name for item in who.items],
            "recover": recoveries(state, who),
        }
    return names.get(topic, [])
