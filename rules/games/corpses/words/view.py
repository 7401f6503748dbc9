"""The table as it stands: the turn card, the status, the export and autocomplete."""

from collections.abc import Sequence
from typing import Any

from rules.engine.choices import TurnCard
from rules.games.corpses.abilities import ABILITIES
from rules.games.corpses.combat.actions import recoveries
from rules.games.corpses.combat.initiative import order_line
from rules.games.corpses.combat.wounds import NOBODY, wound_answers
from rules.games.corpses.homebrew.effects import options_in
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import State
from rules.text import Line, Text, Worded, Words, counted, dotted, joined, listed, note, secret, some, story, typed


def turn_card(state: State, rules: HouseRules) -> TurnCard:
    to_come = order_line if rules.initiative == "rolled" else _bag
    card = _turn(state)
    return card._replace(details=[*card.details, to_come(state)]) if state.round else card


def _bag(state: State) -> Line:
    """List the chits that are left. How many a foe has would give away its DEX."""
    chits = {
        hidden: [
            Text("{} ×{}", typed(who.name), who.in_bag)
            for who in state.combatants
            if who.in_bag and who.is_secret == hidden
        ]
        for hidden in (False, True)
    }
    seen: list[Words] = [*chits[False][:6], *(["others"] if chits[False][6:] else []), "End Round"]
    foes = secret(Text(", {}", some(chits[True], 4)) if chits[True] else "", ", and any that the foes have left")
    return note("🎟️ In the bag: {}{}", joined(seen), foes)


def _turn(state: State) -> TurnCard:
    when = f"Round {state.round}" if state.round else "Surprise"
    who, up = state.turn, state.up()
    if up and (up != [who] or not state.unspent(state.turns[-1])):
        return TurnCard(
            when, Text("{} to act", listed(typed(each.name) for each in up)), [story("In any order, one turn each.")]
        )
    if not who:
        return TurnCard(when, "time to draw")
    turn = state.turns[-1]
    whose = Text("{}'s {}", typed(who.name), "free turn" if turn.free else "turn")
    if not up:
        move = "A move is left. " if who.active and not turn.moved and not who.bars_to("move") else ""
        then = "end it" if state.interrupted() else "draw"
        return TurnCard(when, Text("{} is spent", whose), [story(f"{move}Any player may {then}.")])
    attacks = turn.extra_attacks + 1 if state.off_hand(turn) else turn.extra_attacks
    action = who.gm_only(counted(attacks, "more attack"), "more attacks") if turn.acted else "an action"
    left = action if turn.moved else Text("{} and a move", action)
    return TurnCard(
        when, whose, [story(dotted(who.gm_only(Text("{} in hand", typed(who.in_hand.name))), Text("{} left", left)))]
    )


def view(state: State, rules: HouseRules) -> list[Line]:
    def describe(who: Sheet) -> tuple[Sequence[str | Worded], Sequence[str | Worded]]:
        if who.dead:
            return who.glance(), []
        numbers = dotted(f"armor {who.armor}", _place(who, rules) if state.round else "")
        wounds = ", ".join(rules.label(wound.name) for wound in who.wounds)
        return [*who.glance(), who.gm_only(numbers)], [Text("🩸 {}", typed(wounds)) if wounds else ""]

    return state.roster(describe)


def _place(who: Sheet, rules: HouseRules) -> str:
    if rules.initiative == "chits":
        return counted(who.in_bag, "chit")
    return "" if who.initiative is None else f"initiative {who.initiative}"


def exported(state: State, rules: HouseRules, who: Sheet) -> dict[str, Any]:
    return {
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
        "chits": who.in_bag if state.round or not who.active else who.chits(rules.most_turns),
    }


def suggestions(state: State, rules: HouseRules, who: Sheet | None) -> dict[str, Sequence[str]]:
    everyone, book = state.combatants, rules.book
    names: dict[str, Sequence[str]] = {
        "ability": list(ABILITIES.values()),
        "save": [*ABILITIES.values(), "crack"],
        "damage type": list(book.wounds),
        "stunt": list(book.stunts),
        "wound name": [*book.rows, *(wound.name for each in everyone for wound in each.wounds)],
        "wound option": wound_answers(book),
        "wound": [rules.label(wound.name) for each in everyone for wound in each.wounds],
        "condition": [*(name for each in everyone for name in each.conditions), *book.conditions],
        "spell target": [*(each.name for each in everyone if not each.dead), *state.sides()],
    }
    if who:
        names |= {
            "weapon": [*(weapon.name for weapon in who.carried), "fists"],
            "spell": [spell.name for spell in who.spells],
            "item": [item.name for item in who.items],
            "recover": list(recoveries(state, who)),
            "effect option": [*(id_ for effects in who.gear_effects() for id_ in options_in(effects)), NOBODY],
        }
    return names
