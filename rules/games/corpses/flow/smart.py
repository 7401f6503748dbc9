"""Smart tactics: score each legal choice in HP of damage, and take the best. `benchmarks/tactics.py` tunes them."""

from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from rules.dice import parse_formula
from rules.engine.choices import first_few
from rules.engine.commands import Answer, Cast, Command, Recover, Use
from rules.games.corpses.combat.actions import recoveries
from rules.games.corpses.combat.attack import DODGE, PARRY, TAKE_IT, a_size_smaller, defenses
from rules.games.corpses.combat.wounds import choice_in
from rules.games.corpses.flow import autopilot
from rules.games.corpses.flow.judging import Judge, chance_to_hit, is_feared
from rules.games.corpses.flow.offers import attack_on, forfeit, weapons_to_hand
from rules.games.corpses.homebrew import effects as fx
from rules.games.corpses.homebrew.effect_reader import parse_effects
from rules.games.corpses.model.gear import FISTS, Item, Spell, Weapon
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import A_SPELL, ARMOR, Affecting, Defense, Mending, State, Turn, Wounding
from rules.games.corpses.model.wound import Wound
from rules.names import at_most
from rules.sheets.tactics import guess_left
from rules.sheets.traits import Trait


class Weights(NamedTuple):
    threat: float = 0.5
    """The power of a foe's damage in choosing whom to go for."""
    healing: float = 0.7
    """An HP given to an ally in danger."""
    mending: float = 2.0
    """Getting an ally back up, in turns of theirs."""
    stunt: float = 0.3
    """How much of what the `Judge` thinks of an effect a Stunt really brings."""
    sure: float = 0.65
    """The chance to hit above which a Stunt is thought of at all."""
    hurt: float = 1.45
    """An HP lost in trading blows."""
    wound: float = 2.0
    """What an HP lost costs on top of that, if the blow may wound."""
    riposte: float = 2.0
    """How many times worse a trade has to be before a Parry is too great a risk."""


WEIGHTS = Weights()

_USUAL_HP, _USUAL_ARMOR, _USUAL_LEVEL, _USUAL_DICE = 10, 1, 2, "d8"
_USUAL_WEAPON = Weapon(name="weapon", dice=_USUAL_DICE, type="slashing")
_ANSWERS = {choice: Answer(choice=choice) for choice in (DODGE, TAKE_IT, PARRY)}

Scored = tuple[float, Command]


def policy(state: State, rules: HouseRules, who: Sheet, aim_at: Collection[int] = ()) -> Command:
    if state.frames:
        return _answer(state, rules, who) or autopilot.policy(state, rules, who)
    foes = state.active_enemies(who)
    if not foes:
        return forfeit(state, who)
    if aim_at:
        foes = [foe for foe in foes if foe.id in aim_at] or foes
    if len(foes) > 1:
        foes.sort(key=partial(_urgency, state, rules, who, _skill(who, who.in_hand)), reverse=True)
    turn = Turn(actor=who.id) if state.starts_surprise(who) else state.turns[-1]
    judge = Judge(rules, who, as_seen(state, who, foes[0]))
    choices = [] if who.bars_to("attack") else [_attack(state, judge, turn)]
    if not turn.acted:
        if who.wounds or who.loose_conditions or not who.carried:
            choices += _recoveries(state, judge, turn)
        if who.spells and not turn.moved and not who.bars_to("cast"):
            choices += _spells(state, judge, foes)
        if useful := [item for item in who.items if item.heals or item.mends or item.effects]:
            choices += () if who.bars_to("use") else _items(state, judge, useful)
    return max(choices, key=itemgetter(0))[1] if choices else forfeit(state, who)


def as_seen(state: State, who: Sheet, foe: Sheet) -> Sheet:
    """Return a foe's sheet as `who` knows it. A hidden one is an average fighter, but for what the table has seen."""
    if _is_known(who, foe):
        return foe
    shown = state.shown.get(foe.id, ())
    traits = tuple(pair for pair in foe.traits.items() if pair[0] in shown) if shown else ()
    hp, armed = _guess_hp(foe), foe.in_hand is not FISTS
    return _stand_in(foe.id, foe.name, hp, _guess_armor(foe, shown), tuple(foe.conditions), traits, armed)


def _is_known(who: Sheet, foe: Sheet) -> bool:
    return not foe.is_secret or foe.side == who.side


def _guess_armor(foe: Sheet, shown: Collection[str]) -> int:
    """A blow's roll and what gets through are both told, so one blow on armor shows it."""
    return max(foe.armor, 0) if ARMOR in shown else 0 if A_SPELL in shown else _USUAL_ARMOR


def _guess_hp(foe: Sheet) -> int:
    return round(guess_left(foe.hp, foe.max_hp, _USUAL_HP)) if foe.hp > 0 else -2 * len(foe.wounds)


@lru_cache(maxsize=2_048)
def _stand_in(
    id_: int, name: str, hp: int, armor: int, conditions: tuple[str, ...], traits: tuple[tuple[str, Trait], ...],
    armed: bool,
) -> Sheet:  # fmt: skip
    seen = Sheet(id=id_, name=name, level=_USUAL_LEVEL, hp=hp, armor=armor, traits=dict(traits))
    seen.loose_conditions, seen.weapons = list(conditions), [_USUAL_WEAPON] * armed
    return seen


def _urgency(state: State, rules: HouseRules, who: Sheet, skill: int, foe: Sheet) -> float:
    """Go for whoever does the most harm for the least work. Of hidden foes, one seen to cast is thought the worst."""
    if _is_known(who, foe):
        threat = _turn_of(rules, foe) * foe.chits(rules.most_turns) + 1
        life, defense = foe.hp if foe.minion else foe.hp - rules.death_at, _guard(foe)
    else:
        shown = state.shown.get(foe.id, ())
        threat, life = (1 + (A_SPELL in shown)) * _mean_of(_USUAL_DICE), _guess_hp(foe) - rules.death_at
        defense = _USUAL_LEVEL + _guess_armor(foe, shown)
    return float(threat**WEIGHTS.threat) * chance_to_hit(skill - defense) / max(life, 1)


def _turn_of(rules: HouseRules, who: Sheet) -> float:
    """Return about how much damage one of their turns deals."""
    most = max(_mean(rules, who, who.in_hand), 0) * (1 + who.extra_attacks)
    for spell in who.spells:
        most = max(most, _mean_of(spell.dice) if spell.dice else 0)
    return most / 2


def _mean(rules: HouseRules, who: Sheet, weapon: Weapon, stepped_down: bool = False) -> float:
    bonus = who.abilities["str"] if rules.strength_damage and not weapon.ranged else 0
    return _mean_of(weapon.dice, stepped_down) + bonus


@lru_cache(maxsize=1_024)
def _mean_of(dice: str, stepped_down: bool = False) -> float:
    return (a_size_smaller(dice) if stepped_down else parse_formula(dice)).mean


def _skill(who: Sheet, weapon: Weapon) -> int:
    return who.level + who.abilities["dex" if weapon.ranged else "str"] + weapon.attack_bonus


def _guard(who: Sheet) -> int:
    return who.level + who.abilities["dex"] + who.armor


# Actions


def _attack(state: State, judge: Judge, turn: Turn) -> Scored:
    who, foe, rules = judge.who, judge.target, judge.rules
    off_hand, guard = bool(turn.main_hand and state.off_hand(turn)), _guard(foe)
    whole, halves = [], []
    for weapon in weapons_to_hand(state, who, turn):
        chance = chance_to_hit(_skill(who, weapon) - guard)
        landing = chance * judge.damage(1, weapon.type) if foe.traits else chance
        more = chance * judge.effects_of(weapon, _mean_of(weapon.dice)) if weapon.effects else 0
        whole.append((landing * _mean(rules, who, weapon, off_hand) + more, chance, weapon.name))
        if not turn.acted and weapon is not FISTS:
            halves.append((landing * _mean(rules, who, weapon, stepped_down=True) + more, chance, weapon.name))
    worth, chance, name = max(whole, key=itemgetter(0))
    dual, again = False, worth * who.extra_attacks
    if len(halves) > 1 and not who.bars_to("dual-wield"):
        *_, second, first = sorted(halves)
        if first[0] + second[0] > worth:  # the better one strikes last, and so stays in hand to hit back with
            dual, worth, chance, name = True, first[0] + second[0], second[1], second[2]
    gain, stunt = _stunt(judge, chance)
    return worth + again + gain, attack_on(who.id, foe.id, name, stunt=stunt, dual=dual)


def _stunt(judge: Judge, chance: float) -> tuple[float, str | None]:
    """Return the Stunt that pays most for the free turn that a miss gives away, if any does."""
    best: tuple[float, str | None] = 0, None
    if chance > WEIGHTS.sure:
        risk = (1 - chance) * _turn_of(judge.rules, judge.target)
        for name, stunt in judge.rules.book.stunts.items():
            gain = chance * WEIGHTS.stunt * judge.worth(parse_effects(stunt.effects)) - risk
            if gain > best[0]:
                best = gain, name
    return best


def _recoveries(state: State, judge: Judge, turn: Turn) -> Iterator[Scored]:
    """Rearm and break free. Getting a Dodge back is worth a turn only to someone who will last."""
    who = judge.who
    for name, condition in recoveries(state, who).items():
        if condition.recover_takes == "turn" and turn.moved:
            continue
        if name == "disarmed":
            lost = max(_mean(judge.rules, who, weapon) for weapon in who.weapons)
            worth = lost - _mean(judge.rules, who, who.ready[0]) if not who.carried else 0
        elif "attack" in condition.forbids or condition.disadvantage or condition.each_turn:
            worth = 2 * _turn_of(judge.rules, who) + 1
        else:
            worth = 4 * _turn_of(judge.rules, who) * (who.hp * 2 > who.max_hp and not condition.after_recovering)
        if worth > 0:
            yield worth, Recover(actor=who.id, what=name)


def _spells(state: State, judge: Judge, foes: list[Sheet]) -> Iterator[Scored]:
    who, rules = judge.who, judge.rules
    for spell in first_few([each for each in who.spells if who.can_use("spell", each.name)], state.combatants):
        worths: list[tuple[float, Sheet]] = []
        reach = spell.targets and spell.targets + 1  # one to spare, in case the first is immune
        if spell.dice or (spell.effects and not (spell.heals or spell.mends) and state.round % 2):
            worths = [(Judge(rules, who, as_seen(state, who, foe)).cast(spell), foe) for foe in foes[:reach]]
        if not spell.dice and not any(worth > 0 for worth, _ in worths):
            worths = [(_aid(rules, who, spell, ally), ally) for ally in _allies(state, who)]
            worths.sort(key=lambda pair: -pair[0])
        if wanted := {each.name: worth for worth, each in worths if worth > 0}:
            names = at_most(list(wanted), spell.targets)
            yield sum(wanted[name] for name in names), _cast(who.id, spell.name, ", ".join(names))


@lru_cache(maxsize=1_024)
def _cast(actor: int, spell: str, target: str) -> Cast:
    return Cast(actor=actor, spell=spell, target=target)


def _items(state: State, judge: Judge, useful: list[Item]) -> Iterator[Scored]:
    who, allies = judge.who, _allies(state, judge.who)
    for item in first_few(useful, allies):
        for ally in allies:
            if (worth := _aid(judge.rules, who, item, ally)) > 0:
                yield worth, Use(actor=who.id, item=item.name, target=ally.id)
        if item.effects and not item.heals and (worth := judge.worth(parse_effects(item.effects))) > 0:
            yield worth, Use(actor=who.id, item=item.name, target=judge.target.id)


def _allies(state: State, who: Sheet) -> list[Sheet]:
    """Return those on their side who could do with help."""
    return [
        each
        for each in state.combatants
        if each.side == who.side
        and each.present
        and (each.wounds or each.loose_conditions or each.hp * 2 <= each.max_hp)
    ]


def _aid(rules: HouseRules, who: Sheet, remedy: Spell | Item, ally: Sheet) -> float:
    worth = 0.0
    if remedy.heals and ally.hp * 2 <= ally.max_hp and ally.active:
        urgency = 1.5 if ally.hp * 4 <= ally.max_hp else 0.75
        worth += WEIGHTS.healing * urgency * min(_mean_of(remedy.heals), ally.max_hp - ally.hp)
    if remedy.mends and ally.wounds:
        worth += WEIGHTS.mending * _turn_of(rules, ally) * max(_burden(ally, wound) for wound in ally.wounds)
    if remedy.effects:
        worth -= Judge(rules, who, ally).worth(parse_effects(remedy.effects))
    return worth


def _burden(who: Sheet, wound: Wound) -> float:
    """Return how much of their fighting a wound takes from them."""
    held = [condition for name in wound.conditions if (condition := who.definition(name))]
    if any(condition.down for condition in held):
        return 1
    return 0.5 if any("attack" in (*each.disadvantage, *each.save_to, *each.forbids) for each in held) else 0


# Answers


def _answer(state: State, rules: HouseRules, who: Sheet) -> Answer | None:
    match state.frames[-1]:
        case Defense() as frame:
            return _ANSWERS[_defense(state, rules, who, frame)]
        case Mending() as frame:
            patient = state[frame.patient]
            return Answer(choice=max(patient.wounds, key=lambda wound: _burden(patient, wound)).name)
        case (Wounding() | Affecting()) as frame if choice := choice_in(frame):
            victim = state[frame.victim]
            judge, sign = Judge(rules, who, as_seen(state, who, victim)), -1 if victim.side == who.side else 1
            leaves_weapon = frame.blow.weapon and not who.in_hand.ranged
            options = [each for each in choice.options if not (leaves_weapon and fx.Do("pin") in each.effects)]
            return Answer(choice=max(options or choice.options, key=lambda each: sign * judge.worth(each.effects)).id)
    return None


def _defense(state: State, rules: HouseRules, who: Sheet, frame: Defense) -> str:
    """Trade blows when that gains more than it costs. A riposte is the same trade, but the other may decline it."""
    choices, real = defenses(who, rules, frame), state[frame.attacker]
    foe = as_seen(state, who, real)
    blow = _mean_of(frame.damage if foe is real else _USUAL_DICE)
    taken = _past_armor(blow, who.armor)
    cost = taken * (WEIGHTS.hurt + WEIGHTS.wound * (2 * blow - 1 - who.armor >= who.hp))
    weapon, gain = who.ready[0], 0.0
    if (rules.ranged_counters or not frame.ranged or weapon.ranged) and not who.bars_to("attack"):
        gain = foe.damage_taken(2, weapon.type) / 2 * _past_armor(_mean(rules, who, weapon), foe.armor)
    finishes = gain >= (foe.hp if foe.minion else foe.hp - rules.death_at) / 2
    if PARRY in choices and finishes and foe.bars_to("dodge"):
        return PARRY
    if gain * (1 + finishes) > cost and not is_feared(rules, foe, who, frame):
        return TAKE_IT
    if PARRY in choices and (gain * WEIGHTS.riposte >= taken or DODGE not in choices):
        return PARRY
    return DODGE if DODGE in choices else TAKE_IT


def _past_armor(mean: float, armor: int) -> float:
    """Return the mean damage that gets through, taking the dice for a single one."""
    sides = max(2 * mean - 1, 1)
    through = max(sides - max(armor, 0), 0)
    return through * (through + 1) / 2 / sides
