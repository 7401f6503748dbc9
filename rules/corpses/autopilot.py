"""How a combatant fights when nobody is choosing for them."""

from collections.abc import Collection

from rules.commands import Answer, Attack, Cast, Command, Recover, Use
from rules.corpses.actions import recoveries
from rules.corpses.attack import DODGE, PARRY, TAKE_IT, damage_of, defenses
from rules.corpses.house_rules import HouseRules
from rules.corpses.offers import forfeit, starts_surprise, weapons_to_hand
from rules.corpses.pending import question
from rules.corpses.sheet import Sheet
from rules.corpses.state import Defense, State, Turn
from rules.dice import parse_formula
from rules.system import foremost


def policy(state: State, rules: HouseRules, who: Sheet | None, quarry: Collection[int] = ()) -> Command:
    """Rearm, drink when close to wounds, else hit the weakest foe as hard as possible."""
    if state.frames and isinstance(frame := state.frames[-1], Defense):
        return Answer(choice=_defense(state, rules, frame))
    if asked := question(state, rules):
        last_weapon = who and len(who.carried) < 2 and not who.in_hand.ranged
        return Answer(choice="Keep weapon" if last_weapon and "Keep weapon" in asked.options else asked.default)
    assert who
    turn = Turn(actor=who.id) if starts_surprise(state, who) else state.turns[-1]
    foes = [each for each in state.enemies(who) if each.active]
    if not foes:
        return forfeit(state, who)
    target = min(foes, key=lambda foe: (foe.id not in quarry, foe.hp))
    weapon = max(weapons_to_hand(state, who, turn), key=lambda weapon: damage_of(who, weapon, rules).mean)
    if not turn.acted:
        if not who.carried and "disarmed" in recoveries(state, who):
            return Recover(actor=who.id, what="disarmed")
        potion = next((item for item in who.items if item.heals), None)
        if potion and who.hp * 4 <= who.max_hp:
            return Use(actor=who.id, item=potion.name, target=who.id)
        best = damage_of(who, weapon, rules).mean * (1 + who.extra_attacks)
        spells = [
            (parse_formula(spell.dice).mean, spell.name)
            for spell in foremost(who.spells, foes)
            if spell.dice and who.can_use("spell", spell.name)
        ]
        if spells and not turn.moved and max(spells)[0] > best:
            return Cast(actor=who.id, spell=max(spells)[1], target=target.name)
    return Attack(actor=who.id, target=target.id, weapon=weapon.name)


def _defense(state: State, rules: HouseRules, frame: Defense) -> str:
    """Trade blows only when armor makes it a bargain that risks no wound."""
    attacker, defender = state[frame.attacker], state[frame.defender]
    taken = max(parse_formula(frame.damage).mean - max(defender.armor, 0), 0)
    dealt = damage_of(defender, defender.in_hand, rules).mean - max(attacker.armor, 0)
    if dealt > taken * 2 and defender.hp > taken * 2 and (rules.ranged_counters or not frame.ranged):
        return TAKE_IT
    return min(defenses(defender, rules, frame), key=(PARRY, DODGE, TAKE_IT).index)
