"""The attack: choosing weapons, then the five steps of the rules."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.commands import Attack
from rules.engine.scene import present
from rules.errors import Refusal
from rules.games.two_d10.combat.conditions import bestow
from rules.games.two_d10.combat.harm import hurt
from rules.games.two_d10.combat.near_misses import is_asked
from rules.games.two_d10.combat.turns import count_attack, spend
from rules.games.two_d10.degrees import NEAR_MISS, Roll
from rules.games.two_d10.equipment.gear import FISTS, Range, Weapon
from rules.games.two_d10.model.events import Attacked, AttackRolled, Compared, Damage
from rules.games.two_d10.model.grid import RANGES, Grid
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import Blow, Concentration, Hand, Opening, Provoked, State, Strike
from rules.names import pick
from rules.text import Text, Words, bold, counted, joined

_ZONE_RANGES = {"melee": "the same zone", "reach": "the same zone", "short": "1 zone away", "medium": "2 zones away"}


def attack(play: Play, attacker: Sheet, command: Attack) -> None:
    if command.stunt:
        raise Refusal("2d10 has no stunts. Use `/act` for the GM to rule on, or `say` to narrate the attack.")
    if command.edge:
        raise Refusal("2d10 has no advantage or disadvantage. Give a `modifier` instead, such as 2 or -2.")
    target = _victim(play.state, attacker, command.target)
    spend(play, attacker, 1, "an attack")
    count_attack(attacker)
    if command.dual or command.second_target is not None:
        _strike_with_two(play, attacker, target, command)
    else:
        weapon = _choose_weapon(play.state, attacker, target, command.weapon)
        _strike_with_one(play, attacker, target, weapon, modifier=command.modifier)


def usable_weapons(state: State, attacker: Sheet, target: Sheet) -> list[Weapon]:
    """Return the weapons that could strike the target, the one that they would reach for first."""
    return [weapon for weapon in ready_weapons(state, attacker) if state.in_range(attacker, weapon.range, target)]


def ready_weapons(state: State, attacker: Sheet) -> list[Weapon]:
    """Do as `usable_weapons`, whatever the range."""
    return [weapon for weapon in _to_hand(state, attacker) if attacker.can_strike_with(weapon)]


def out_of_range(state: State, who: Sheet, range_: Range, target: Sheet | str) -> Words:
    """Return why a weapon or a spell falls short of a combatant or a place."""
    name, place = (bold(target), target) if isinstance(target, str) else (Text(target), target.stance.place)
    if not state.field.in_sight(who.stance.place, place):
        return Text("A wall stands between {} and {}. `/move` to a square with a clear line.", who, name)
    if range_ != "melee" or isinstance(target, str):
        limit = counted(RANGES[range_], "square") if isinstance(state.field, Grid) else _ZONE_RANGES[range_]
        return Text("{} is out of range: {} range is {}.", name, range_, limit)
    if not target.standing:
        return Text("{} is down, and can't be engaged. `/2d10 coup` finishes them.", target)
    return Text("Melee needs engagement, and {} is not engaged with {}. Use `/2d10 engage` first.", who, target)


def provoke(play: Play, who: Sheet, enemies: Iterable[Sheet]) -> bool:
    """Offer an opportunity attack to each enemy who could make one, and return whether any could."""
    able = [each for each in enemies if threatens(each, who)]
    play.then(*(Provoked(kind="opportunity attack", who=each.id, target=who.id) for each in able))
    return bool(able)


def threatens(enemy: Sheet, who: Sheet) -> bool:
    return enemy.side != who.side and enemy.active and enemy.stance.reaction and enemy.melee_weapon is not None


def reaction_weapon(state: State, frame: Provoked) -> Weapon | None:
    """Return what the attack on offer would be made with, if it can still be made."""
    attacker, target = state[frame.who], state[frame.target]
    if not (attacker.active and attacker.stance.reaction and target.standing):
        return None
    if frame.kind == "opportunity attack":
        return attacker.melee_weapon
    return next(iter(usable_weapons(state, attacker, target)), None) if attacker.stance.readied else None


def react(play: Play, frame: Provoked) -> None:
    attacker, weapon = play.state[frame.who], reaction_weapon(play.state, frame)
    assert weapon
    attacker.stance.reaction = False
    if frame.kind == "readied attack":
        attacker.stance.readied = None
    _strike_with_one(play, attacker, play.state[frame.target], weapon, opening=frame.kind)


def strike(play: Play, frame: Strike) -> None:
    attacker, target, weapon = play.state[frame.who], play.state[frame.target], frame.weapon
    if frame.hand and not target.standing:
        play.note(attacker, "strike not made", weapon.name, others=[target])
        return
    play.tell(Attacked(attacker, target, frame))
    if attacker.can_use("weapon", weapon.name):  # the other hand may just have used the last
        play.use(attacker, "weapon", weapon.name)
    roll = play.roll(attacker, weapon_bonuses(attacker, weapon, frame.hand) | {"modifier": frame.modifier}, frame.faces)
    play.tell(AttackRolled(attacker, roll))
    base = base_damage(attacker, weapon, frame.hand)
    blow = Blow(who=attacker.id, target=target.id, base=base, element=weapon.element, by_weapon=True)
    play.then(resolve(play, blow, roll, only_target=True))


def weapon_bonuses(attacker: Sheet, weapon: Weapon, hand: Hand | None) -> dict[str, int]:
    bonuses = attacker.attack_bonuses(weapon.attack, _share(attacker.score(weapon.attack), hand))
    return bonuses | {"magic": weapon.magic, "two weapon": attacker.two_weapon if hand else 0}


def base_damage(attacker: Sheet, weapon: Weapon, hand: Hand | None) -> int:
    ability = _share(attacker.score(weapon.damage), hand) + (attacker.two_weapon if hand else 0)
    return max(weapon.constant + ability + weapon.magic + attacker.damage_bonus + attacker.change("damage bonus"), 1)


def resolve(play: Play, blow: Blow, roll: Roll, *, only_target: bool) -> Blow | Concentration:
    """Steps 1 to 3: degrees, resistance, and the offer of Stress. Returns what follows."""
    attacker, target = play.state[blow.who], play.state[blow.target]
    degrees, resisted = roll.degrees(target.defense), resistance(attacker, target, blow.element)
    play.tell(Compared(target, target.defense, degrees, resisted))
    if only_target and is_asked(play, attacker, degrees - resisted):
        return blow
    return _land(play, blow, degrees - resisted)


def resistance(attacker: Sheet, target: Sheet, element: str | None) -> int:
    if element is None or attacker.stance.blazing:
        return 0
    return max(target.rating("resist", element) - attacker.rating("pierce", element), 0)


def settle_blow(play: Play, blow: Blow, *, hits: bool) -> None:
    play.then(_land(play, blow, 1 if hits else NEAR_MISS))


def conditional_degrees(attacker: Sheet, target: Sheet, element: str | None, *, by_weapon: bool) -> dict[str, int]:
    return {
        "precise": max(attacker.precise + attacker.change("precise"), 0) if by_weapon else 0,
        "empower": attacker.rating("empower", element) if element else 0,
        "bane": max(attacker.rating("bane", tag) for tag in target.tags) if target.tags else 0,
    }


def hands(attacker: Sheet, named: Weapon | None = None) -> tuple[Weapon, Weapon]:
    """Return the main hand, which has the higher constant, and the off hand."""
    pair = sorted(attacker.paired_weapons, key=lambda weapon: weapon is not named)[:2]
    main, off = sorted(pair, key=lambda weapon: -weapon.constant)
    return main, off


def _land(play: Play, blow: Blow, degrees: int) -> Concentration:
    """Steps 4 and 5: only a success gains the conditional degrees, and each degree deals the base."""
    attacker, target = play.state[blow.who], play.state[blow.target]
    touched = False
    if degrees > NEAR_MISS:
        extra = conditional_degrees(attacker, target, blow.element, by_weapon=blow.by_weapon)
        amount = blow.base * (degrees + sum(extra.values()))
        touched = hurt(play, target, amount, blow.element, Damage(attacker, blow.base, degrees, extra))
        bestow(play, target, blow.effects)
    return Concentration(who=target.id, attacked=True, hurt=touched)


def _share(agility: int, hand: Hand | None) -> int:
    """Split Agility between two weapons: half rounded up to the main hand, and half rounded down to the other."""
    if hand is None:
        return agility
    return (agility + 1) // 2 if hand == "main" else agility // 2


def _strike_with_one(
    play: Play, attacker: Sheet, target: Sheet, weapon: Weapon, *, modifier: int = 0, opening: Opening | None = None
) -> None:
    _unload(weapon)
    play.then(Strike(who=attacker.id, target=target.id, weapon=replace(weapon), modifier=modifier, opening=opening))
    if play.rules.guard_bonus and weapon.pairs and len(attacker.paired_weapons) > 1 and not attacker.stance.guarding:
        attacker.stance.guarding = True
        play.note(attacker, "guards")
    if weapon.ranged and play.rules.ranged_provokes and provoke(play, attacker, play.state.engaged_with(attacker)):
        play.note(attacker, "aims", weapon.name, others=[target])


def _strike_with_two(play: Play, attacker: Sheet, target: Sheet, command: Attack) -> None:
    state = play.state
    named = _named_weapon(attacker, command.weapon) if command.weapon else None
    if len(attacker.paired_weapons) < 2 or (named and named not in attacker.paired_weapons):
        raise Refusal(
            "Two weapons must both be melee, use Agility for attack and damage, and be ones that {} can wield: "
            "daggers, say, or a rapier and a dagger.",
            attacker,
        )
    second = target if command.second_target is None else _victim(state, attacker, command.second_target)
    for each in (target, second):
        if not state.engaged(attacker, each):
            raise Refusal(out_of_range(state, attacker, "melee", each))
    main, off = hands(attacker, named)
    attacker.stance.guarding = False
    play.then(
        Strike(who=attacker.id, target=target.id, weapon=replace(main), hand="main", modifier=command.modifier),
        Strike(who=attacker.id, target=second.id, weapon=replace(off), hand="off", modifier=command.modifier),
    )
    _unload(main, off)


def _unload(*weapons: Weapon) -> None:
    for weapon in weapons:
        if weapon.load:
            weapon.unloaded = True


def _victim(state: State, attacker: Sheet, id_: int) -> Sheet:
    [target] = present([state[id_]])
    if target is attacker:
        raise Refusal("{} can't attack themselves. Choose another target.", attacker)
    return target


def _to_hand(state: State, attacker: Sheet) -> list[Weapon]:
    """Return their weapons in the sheet's order, but ranged ones last while they are engaged. With none, fists."""
    weapons = attacker.weapons or [FISTS]
    if len(weapons) > 1 and any(weapon.ranged for weapon in weapons[:-1]) and state.engaged_with(attacker):
        return sorted(weapons, key=lambda weapon: weapon.ranged)
    return weapons


def _named_weapon(attacker: Sheet, text: str) -> Weapon:
    return pick(text, {weapon.name: weapon for weapon in (FISTS, *attacker.weapons)}, "weapon")


def _choose_weapon(state: State, attacker: Sheet, target: Sheet, text: str | None) -> Weapon:
    """Return the one named, or else the first that can be used."""
    candidates = [_named_weapon(attacker, text)] if text else _to_hand(state, attacker)
    obstacles: list[Words] = []
    for weapon in candidates:
        if not attacker.can_wield(weapon):
            obstacles.append(
                Text("{} is a special weapon, and {} is not `trained` in it.", bold(weapon.name), attacker)
            )
        elif not attacker.can_use("weapon", weapon.name):
            obstacles.append(attacker.shortage("weapon", weapon.name))
        elif weapon.unloaded:
            obstacles.append(Text("{} is not loaded. Use `/2d10 load`.", bold(weapon.name)))
        elif not state.in_range(attacker, weapon.range, target):
            obstacles.append(out_of_range(state, attacker, weapon.range, target))
        else:
            return weapon
    raise Refusal(joined(list(dict.fromkeys(obstacles))[:3], " "))
