"""How a combatant fights when nobody is choosing for them."""

from collections.abc import Collection

from rules.commands import Answer, Attack, Cast, Command, Recover, Use
from rules.corpses.actions import recoveries
from rules.corpses.attack import DODGE, PARRY, TAKE_IT, damage_of, defenses
from rules.corpses.house_rules import HouseRules
from rules.corpses.judging import Judge, is_feared, needs_judging
from rules.corpses.offers import forfeit, starts_surprise, weapons_to_hand
from rules.corpses.pending import question
from rules.corpses.sheet import Sheet
from rules.corpses.state import Defense, State, Turn
from rules.dice import Formula, parse_formula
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
    weapon = max(
        weapons_to_hand(state, who, turn), key=lambda each: _against(target, damage_of(who, each, rules), each.type)
    )
    if judge := Judge(rules, who, target) if needs_judging(who) else None:
        weapon = max(weapons_to_hand(state, who, turn), key=judge.weapon)
    forbidden = {deed for condition in who.held().values() for deed in condition.forbids}
    if not turn.acted:
        if not who.carried and "disarmed" in recoveries(state, who):
            return Recover(actor=who.id, what="disarmed")
        potion = next((item for item in who.items if item.heals), None)
        if potion and who.hp * 4 <= who.max_hp and "use" not in forbidden:
            return Use(actor=who.id, item=potion.name, target=who.id)
        attacks = 0 if "attack" in forbidden else 1 + who.extra_attacks
        best = _against(target, damage_of(who, weapon, rules), weapon.type) * attacks
        known = (
            []
            if "cast" in forbidden
            else [each for each in foremost(who.spells, foes) if who.can_use("spell", each.name)]
        )
        spells = [(_against(target, parse_formula(each.dice), each.type), each.name) for each in known if each.dice]
        if judge:
            best, spells = max(judge.weapon(weapon), 0) * attacks, judge.spells(known, state.round)
        if spells and not turn.moved and max(spells)[0] > best:
            return Cast(actor=who.id, spell=max(spells)[1], target=target.name)
    if "attack" in forbidden:
        return _break_free(state, who, turn)
    return Attack(actor=who.id, target=target.id, weapon=weapon.name)


def _against(target: Sheet, damage: Formula, type_: str | None) -> float:
    """Return the mean damage, allowing for what the target resists."""
    return damage.mean * target.damage_taken(2, type_) / 2 if target.traits else damage.mean


def _break_free(state: State, who: Sheet, turn: Turn) -> Command:
    for name, condition in recoveries(state, who).items():
        if "attack" in condition.forbids and not turn.acted and (condition.recover_takes == "action" or not turn.moved):
            return Recover(actor=who.id, what=name)
    return forfeit(state, who)


def _defense(state: State, rules: HouseRules, frame: Defense) -> str:
    """Trade blows only when armor makes it a bargain that risks no wound."""
    attacker, defender = state[frame.attacker], state[frame.defender]
    taken = max(parse_formula(frame.damage).mean - max(defender.armor, 0), 0)
    dealt = damage_of(defender, defender.in_hand, rules).mean - max(attacker.armor, 0)
    bargain = dealt > taken * 2 and defender.hp > taken * 2 and (rules.ranged_counters or not frame.ranged)
    if bargain and not is_feared(rules, attacker, defender, frame):
        return TAKE_IT
    return min(defenses(defender, rules, frame), key=(PARRY, DODGE, TAKE_IT).index)
