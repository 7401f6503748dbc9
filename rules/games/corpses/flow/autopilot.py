"""Simple and wild tactics."""

from collections.abc import Collection
from operator import attrgetter

from rules.dice import Formula, parse_formula
from rules.engine.choices import first_few
from rules.engine.commands import Answer, Cast, Command, Recover, Use
from rules.games.corpses.combat.actions import recoveries
from rules.games.corpses.combat.attack import DODGE, PARRY, TAKE_IT, damage_of, defenses
from rules.games.corpses.flow.judging import Judge, is_feared
from rules.games.corpses.flow.offers import attack_on, forfeit, weapons_to_hand
from rules.games.corpses.flow.pending import asking
from rules.games.corpses.model.gear import FISTS
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import Defense, State, Turn

_HP = attrgetter("hp")
_ANSWERS = {choice: Answer(choice=choice) for choice in (DODGE, TAKE_IT, PARRY)}


def policy(state: State, rules: HouseRules, who: Sheet | None, aim_at: Collection[int] = ()) -> Command:
    """Rearm, drink when close to wounds, else hit the weakest foe as hard as possible."""
    frames = state.frames
    if frames and isinstance(frames[-1], Defense):
        return _ANSWERS[_defense(state, rules, frames[-1])]
    if frames and (asked := asking(state, rules)):
        last_weapon = who and len(who.carried) < 2 and not who.in_hand.ranged
        keep = last_weapon and "Keep weapon" in asked.options
        return Answer(choice="Keep weapon" if keep else next(iter(asked.options)))
    assert who
    turn = Turn(actor=who.id) if state.starts_surprise(who) else state.turns[-1]
    if not (target := _weakest_foe(state, who, aim_at)):
        return forfeit(state, who)
    weapon, *others = weapons_to_hand(state, who, turn)
    if others:
        weapon = max(weapon, *others, key=Judge(rules, who, target).weapon)
    can_attack = not who.bars_to("attack")
    if not turn.acted:
        if weapon is FISTS and not who.carried and "disarmed" in recoveries(state, who):
            return Recover(actor=who.id, what="disarmed")
        if who.items and (drink := _drink(who)):
            return drink
        if who.spells and not turn.moved and not who.bars_to("cast"):
            attacks = 1 + who.extra_attacks if can_attack else 0
            judge = Judge(rules, who, target)
            if cast := _best_spell(state, judge, to_beat=max(judge.weapon(weapon), 0) * attacks):
                return cast
    return attack_on(who.id, target.id, weapon.name) if can_attack else _break_free(state, who, turn)


def _weakest_foe(state: State, who: Sheet, aim_at: Collection[int]) -> Sheet | None:
    foes = state.active_enemies(who)
    if aim_at:
        foes = [foe for foe in foes if foe.id in aim_at] or foes
    return min(foes, key=_HP) if foes else None


def _drink(who: Sheet) -> Use | None:
    if who.hp * 4 > who.max_hp or who.tactics == "wild" or who.bars_to("use"):
        return None
    return next((Use(actor=who.id, item=item.name, target=who.id) for item in who.items if item.heals), None)


def _best_spell(state: State, judge: Judge, to_beat: float) -> Cast | None:
    who, target = judge.who, judge.target
    known = [each for each in first_few(who.spells, state.active_enemies(who)) if who.can_use("spell", each.name)]
    spells = judge.spells(known, state.round)
    if spells and max(spells)[0] > to_beat:
        return Cast(actor=who.id, spell=max(spells)[1], target=target.name)
    return None


def _break_free(state: State, who: Sheet, turn: Turn) -> Command:
    for name, condition in recoveries(state, who).items():
        if "attack" in condition.forbids and not turn.acted and (condition.recover_takes == "action" or not turn.moved):
            return Recover(actor=who.id, what=name)
    return forfeit(state, who)


def _defense(state: State, rules: HouseRules, frame: Defense) -> str:
    """Trade blows only when armor makes it a bargain that risks no wound."""
    defender = state[frame.defender]
    taken = _past_armor(parse_formula(frame.damage), defender)
    if defender.hp > taken * 2 and (rules.ranged_counters or not frame.ranged):
        dealt = _past_armor(damage_of(defender, defender.in_hand, rules), state[frame.attacker])
        if dealt > taken * 2 and not is_feared(rules, state[frame.attacker], defender, frame):
            return TAKE_IT
    choices = defenses(defender, rules, frame)
    return PARRY if PARRY in choices else DODGE if DODGE in choices else TAKE_IT


def _past_armor(damage: Formula, victim: Sheet) -> float:
    return max(damage.mean - max(victim.armor, 0), 0)
