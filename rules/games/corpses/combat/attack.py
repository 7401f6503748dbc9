"""The attack, in the order of the rules page."""

from functools import lru_cache

from rules.dice import Formula, parse_formula
from rules.engine.commands import Attack
from rules.engine.scene import present
from rules.errors import Refusal
from rules.games.corpses.combat.harm import affect, pull_off, strike
from rules.games.corpses.model.events import Attacked, Contest, Defended, Noted, Stunt
from rules.games.corpses.model.gear import FISTS, Weapon
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet, require_free_to
from rules.games.corpses.model.state import ARMOR, Blow, Defense, FreeTurn, HitBack, State, Turn
from rules.names import fold
from rules.sheets.stats import find
from rules.text import Text, Words, typed

DODGE, TAKE_IT, PARRY = "Dodge", "Take It", "Parry"
_BARRED_BY = {"dodge": DODGE, "parry": PARRY, "attack": PARRY}  # a riposte is an attack
_STEPS = (20, 12, 10, 8, 6, 4, 3, 2, 1)


def attack(play: Play, attacker: Sheet, turn: Turn, command: Attack) -> None:
    state = play.state
    [defender] = present([state[command.target]])
    if defender is attacker:
        raise Refusal("{} can't attack themselves. Choose another target.", attacker)
    if command.second_target is not None:
        raise Refusal("In Corpses each weapon makes its own `/attack`: say `dual` on the first, then attack again.")
    require_free_to(attacker, "attack")
    off_hand = state.off_hand(turn)
    second = bool(off_hand)
    weapon = _spend_attack(attacker, turn, off_hand, command)
    fixed = play.rules.book.stunt_called(command.stunt) if command.stunt else None
    hand = 2 if second else 1 if command.dual else 0
    play.tell(Attacked(attacker, defender, weapon, hand, fixed or command.stunt))
    play.use(attacker, "weapon", weapon.name)
    if not play.manages(attacker, "attack"):
        turn.main_hand, turn.extra_attacks = None, 0
        play.tell(Noted(attacker, "wasted", "action"))
        return
    attacker.last_weapon = weapon.name

    contest = _contest(play, attacker, defender, weapon, command)
    play.tell(contest)
    damage = damage_of(attacker, weapon, play.rules, stepped_down=second or command.dual)
    if contest.hit:
        amount = play.amount(attacker, damage.doubled() if contest.attack.natural == 20 else damage)
        blow = Blow(amount=amount, type=weapon.type, dealer=attacker.id, weapon=weapon.name)
        if fixed:
            pull_off(play, fixed, defender, blow)
        affect(play, attacker, weapon, [defender], blow)
        strike(play, [defender], blow)
    elif defender.active:
        if command.stunt or contest.attack.natural == 1:
            state.frames.append(FreeTurn(who=defender.id))
        state.frames.append(_defense(attacker, defender, weapon, damage, ranged=weapon.ranged))
    if command.stunt:
        if contest.hit and not fixed:
            state.ruling = True
        play.tell(Stunt(fixed or command.stunt, contest.hit))


def damage_of(wielder: Sheet, weapon: Weapon, rules: HouseRules, *, stepped_down: bool = False) -> Formula:
    damage = a_size_smaller(weapon.dice) if stepped_down else parse_formula(weapon.dice)
    if rules.strength_damage and not weapon.ranged:
        damage = damage.plus(wielder.abilities["str"])
    return damage


def defenses(defender: Sheet, rules: HouseRules, frame: Defense) -> list[str]:
    """Return the choices open to a defender who won."""
    can_parry = frame.kind == "defense" and _can_counter(defender, frame.ranged, rules)
    choices = [DODGE, TAKE_IT, PARRY] if can_parry else [DODGE, TAKE_IT]
    for condition in defender.held().values():
        for deed in condition.forbids:
            if (barred := _BARRED_BY.get(deed)) in choices:
                choices.remove(barred)
    return choices


def defense_options(state: State, rules: HouseRules, frame: Defense) -> dict[str, Words]:
    attacker, defender = state[frame.attacker], state[frame.defender]
    damage = attacker.gm_only(typed(frame.damage), "the damage")
    hits_back = _can_counter(defender, frame.ranged, rules) and not defender.bars_to("attack")
    then = ", then hit back" if hits_back else ""
    hints: dict[str, Words] = {
        DODGE: "no damage; move 5 feet",
        TAKE_IT: Text("take {} less armor{}", damage, then),
        PARRY: "no damage; a riposte that they Dodge or Take",
    }
    return {choice: hints[choice] for choice in defenses(defender, rules, frame)}


def defend(play: Play, frame: Defense, choice: str, *, forced: bool) -> None:
    defender = play.state[frame.defender]
    play.tell(Defended(defender, choice, frame.kind == "riposte", forced))
    if choice == DODGE:
        return
    attacker = play.state[frame.attacker]
    if choice == TAKE_IT:
        play.state.frames.append(HitBack(attacker=attacker.id, defender=defender.id, ranged=frame.ranged))
        blow = Blow(amount=0, type=frame.type, dealer=attacker.id, weapon=frame.weapon)
        _strike_armor(play, attacker, defender, parse_formula(frame.damage), blow)
    else:
        weapon = defender.ready[0]
        play.use(defender, "weapon", weapon.name)
        riposte = _defense(defender, attacker, weapon, damage_of(defender, weapon, play.rules), ranged=frame.ranged)
        riposte.kind = "riposte"
        play.state.frames.append(riposte)


def hit_back(play: Play, frame: HitBack) -> None:
    attacker, defender = play.state[frame.attacker], play.state[frame.defender]
    if defender.bars_to("attack"):
        return
    if not _can_counter(defender, frame.ranged, play.rules):
        play.tell(Noted(defender, "cannot hit back"))
        return
    weapon = defender.ready[0]
    play.tell(Noted(defender, "hits back", weapon.name))
    play.use(defender, "weapon", weapon.name)
    blow = Blow(amount=0, type=weapon.type, dealer=defender.id, weapon=weapon.name)
    _strike_armor(play, defender, attacker, damage_of(defender, weapon, play.rules), blow)


def _spend_attack(attacker: Sheet, turn: Turn, off_hand: list[Weapon], command: Attack) -> Weapon:
    """Count the attack against the turn, and return its weapon."""
    if off_hand:
        weapon = _weapon(attacker, command.weapon) if command.weapon else off_hand[0]
        if weapon not in off_hand:
            raise Refusal("The second attack needs another weapon, such as {}.", typed(off_hand[0].name))
        turn.main_hand = None
        return weapon
    weapon = _weapon(attacker, command.weapon) if command.weapon else attacker.in_hand
    if not turn.acted:
        turn.acted, turn.extra_attacks = True, attacker.extra_attacks
    elif not turn.extra_attacks:
        raise Refusal("{} has used this turn's action. `/draw` ends the turn.", attacker)
    elif command.dual:
        raise Refusal("Dual-wielding is declared on the turn's first attack.")
    else:
        turn.main_hand, turn.extra_attacks = None, turn.extra_attacks - 1
    if command.dual:
        require_free_to(attacker, "dual-wield")
        if len(attacker.carried) < 2 or weapon is FISTS:
            raise Refusal("Dual-wielding takes two weapons, and {} has no second one ready.", attacker)
        turn.main_hand = weapon.name
    return weapon


def _weapon(attacker: Sheet, text: str) -> Weapon:
    for weapon in attacker.weapons:  # buttons and autopilot give the exact name
        if weapon.name == text and weapon.carried:
            return weapon
    own_fists = any(fold(weapon.name) == FISTS.name for weapon in attacker.carried)
    weapon = find(text, attacker.weapons if own_fists else [*attacker.weapons, FISTS], "weapon")
    if not weapon.carried:
        where = "on the ground; `/recover` picks it up" if weapon.dropped else "still stuck in someone"
        raise Refusal("{}'s {} is {}.", attacker, typed(weapon.name), where)
    return weapon


def _contest(play: Play, attacker: Sheet, defender: Sheet, weapon: Weapon, command: Attack) -> Contest:
    skill, score = ("DEX", attacker.abilities["dex"]) if weapon.ranged else ("STR", attacker.abilities["str"])
    bonuses = {"level": attacker.level, skill: score, "weapon": weapon.attack_bonus, "modifier": command.modifier}
    roll = play.d20(attacker, "attack", bonuses, command.edge)
    if not defender.active or not play.manages(defender, "defend"):
        return Contest(roll, None, hit=roll.natural != 1)
    bonuses = {"level": defender.level, "DEX": defender.abilities["dex"], "armor": defender.armor}
    defense = play.d20(defender, "defend", bonuses)
    if roll.natural in (1, 20):
        return Contest(roll, defense, hit=roll.natural == 20)
    lead = roll.total - defense.total
    return Contest(roll, defense, hit=lead > 0 or (lead == 0 and attacker.player and not defender.player))


def _defense(attacker: Sheet, defender: Sheet, weapon: Weapon, damage: Formula, *, ranged: bool) -> Defense:
    return Defense(
        attacker=attacker.id,
        defender=defender.id,
        weapon=weapon.name,
        damage=damage.notation,
        type=weapon.type,
        ranged=ranged,
    )


def _strike_armor(play: Play, dealer: Sheet, victim: Sheet, damage: Formula, blow: Blow) -> None:
    amount = play.amount(dealer, damage)
    armor = max(victim.armor, 0)
    blow.amount = max(amount - armor, 0)
    play.state.show(victim, ARMOR)
    for weapon in dealer.weapons:
        if weapon.effects and weapon.name == blow.weapon and blow.amount:
            affect(play, dealer, weapon, [victim], blow)
    strike(play, [victim], blow, armor)


def _can_counter(defender: Sheet, ranged: bool, rules: HouseRules) -> bool:
    return not ranged or rules.ranged_counters or defender.ready[0].ranged


@lru_cache(maxsize=1_024)
def a_size_smaller(dice: str) -> Formula:
    return parse_formula(dice).resized(_step_down)


def _step_down(sides: int) -> int:
    return next((step for step in _STEPS if step < sides), 1)
