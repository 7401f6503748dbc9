"""The legal commands: an obvious action for each enemy as a button, and the rest in menus."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.choices import Offer, first_few, with_weapon
from rules.engine.commands import Command, Next
from rules.games.twenty_four.combat.action import declare, provoker, why_not
from rules.games.twenty_four.combat.position import open_moves
from rules.games.twenty_four.model.commands import Declare, Yield
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.roll import counted_leverage, counted_pressure
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.tokens import INTENTS, Intent
from rules.games.twenty_four.words.wording import word_dc
from rules.text import Text, Words, counted, typed

_LABELS: dict[Intent, str] = {
    "harm": "Attack {}",
    "position": "Position against {}",
    "control": "Control {}",
    "tempo": "Take tempo from {}",
    "read": "Read {}",
}
_GAINS: dict[Intent, str] = {
    "control": "Forbid an intent",
    "tempo": "You first, them last",
    "read": "Reveal; 1 Leverage",
}
_MORE, _TAGGED = "More actions", "With tags"


def legal(state: State, rules: HouseRules) -> list[Offer]:
    if state.resolving or state.encounter is None or not state.standing_sides():
        return []
    if not state.up():
        return [Offer("End turn" if state.fighting else "Roll initiative", Next(), main=True)]
    [who] = state.up()
    offers = [
        offer for target in first_few(targets(state, who), INTENTS) for offer in _against(state, rules, who, target)
    ]
    offers.append(Offer("Yield", Yield(actor=who.id), menu=_MORE, hint="Give up, and be out of the fight"))
    if not who.has("no escape"):
        offers.append(Offer("Flee", Yield(actor=who.id, flee=True), menu=_MORE, hint="Run, and be out of the fight"))
    return [*offers, Offer("Pass", Next())]


def forfeit(state: State, who: Sheet) -> Command:
    return Next()


def targets(state: State, who: Sheet) -> list[Sheet]:
    """Return their enemies, those within reach first. An ally can be targeted too, by typing."""
    if source := provoker(state, who):
        return [source]
    enemies = state.active_enemies(who)
    return sorted(enemies, key=lambda enemy: state.range(who, enemy) == "separated")


def _against(state: State, rules: HouseRules, who: Sheet, target: Sheet) -> Iterator[Offer]:
    intents = [intent for intent in INTENTS.values() if not why_not(state, who, intent, target)]
    closes = state.range(who, target) == "separated" and "Close" in open_moves(state, who, target)
    obvious = "harm" if "harm" in intents else "position" if closes else None
    for intent in intents:
        command = Declare(actor=who.id, intent=intent, target=target.id)
        label = (_LABELS[intent] if intent == "harm" or intent != obvious else "Close on {}").format(target.name)
        if intent == "harm":
            yield from _attacks(state, rules, command, label)
            continue
        menu = "" if intent == obvious else _MORE
        yield Offer(label, command, main=not menu, menu=menu, hint=_hint(state, rules, command))
        yield from _with_tags(state, rules, command, label)


def _with_tags(state: State, rules: HouseRules, command: Declare, label: str) -> Iterator[Offer]:
    who = state[command.actor]
    if not who.tags or who.has("disoriented"):
        return
    tagged = replace(command, tags=", ".join(who.tags))
    if len(who.tags) > 1:
        hint = Text("Say which apply: {}", typed(tagged.tags or ""))
        yield Offer(f"{label} with tags…", tagged, menu=_TAGGED, hint=hint, asks="tags")
    else:
        yield Offer(f"{label} as {tagged.tags}", tagged, menu=_TAGGED, hint=_hint(state, rules, tagged))


def _attacks(state: State, rules: HouseRules, attack: Declare, label: str) -> Iterator[Offer]:
    """Yield an attack with each weapon that reaches. The one that wounds most is the button."""
    who = state[attack.actor]
    at = state.range(who, state[attack.target])
    if not (weapons := first_few(who.weapons_at(at), state.combatants)):
        yield Offer(label, attack, main=True, hint=_hint(state, rules, attack))
        yield from _with_tags(state, rules, attack, label)
        return
    best = max(weapons, key=lambda weapon: weapon.wounds)
    for weapon in weapons:
        command = attack if weapon is weapons[0] else replace(attack, weapon=weapon.name)
        named = with_weapon(label, who, weapon.name)
        if weapon is best:
            yield Offer(named, command, main=True, hint=_hint(state, rules, command))
            yield from _with_tags(state, rules, command, named)
        else:
            yield Offer(f"{label} with {weapon.name}", command, menu=_MORE, hint=_hint(state, rules, command))
            yield from _with_tags(state, rules, command, f"{label} ({weapon.name})")


def _hint(state: State, rules: HouseRules, command: Declare) -> Words:
    attempt = declare(state, rules, command)
    actor, weapon = attempt.actor, attempt.weapon
    if weapon:
        gain = actor.gm_only(Text("{}, {}", typed(weapon.name), counted(weapon.wounds, "wound")), "Harm")
    else:
        gain = _GAINS.get(attempt.intent) or ", ".join(open_moves(state, actor, attempt.target)) or "Only a Minor"
    leverage = counted_leverage(attempt.all_leverage)
    dc = word_dc(attempt, counted_pressure(attempt.all_pressure, rules))
    skill = f"{attempt.skill.title()} with {leverage} Leverage" if leverage else attempt.skill.title()
    return Text("{} · {}, {}", gain, skill, dc)
