"""Everything else that a turn can be spent on: moving, spells, items and getting free."""

from collections.abc import Sequence

from rules.campaign import dealings
from rules.campaign.commands import Give
from rules.campaign.fates import Flee, get_away, is_cut_off
from rules.dice import parse_formula
from rules.engine.commands import Act, Cast, Move, Recover, Use
from rules.engine.scene import present
from rules.errors import OverLimit, Refusal
from rules.games.corpses.combat.affecting import undergo
from rules.games.corpses.combat.harm import affect, heal, relieve, strike
from rules.games.corpses.homebrew.conditions import CONDITIONS
from rules.games.corpses.homebrew.definitions import Condition
from rules.games.corpses.model.events import Noted
from rules.games.corpses.model.gear import Item, Spell, Weapon
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet, require_free_to
from rules.games.corpses.model.state import A_SPELL, Blow, Mending, State, Turn
from rules.names import pick
from rules.sheets.stats import find
from rules.text import Words, bold, counted, listed, typed

_SLOWNESS = {"full": 1, "half": 2, "quarter": 4}


def move(play: Play, who: Sheet, turn: Turn, command: Move) -> None:
    if turn.moved:
        raise Refusal("{} has no move left this turn.", who)
    require_free_to(who, "move")
    turn.moved = True
    held = who.held()
    if instead := {name: each.instead_of_moving for name, each in held.items() if each.instead_of_moving}:
        play.tell(Noted(who, "cannot move", listed(instead)))
        for effects in instead.values():
            undergo(play, who, effects, who.definitions)
    elif play.manages(who, "move"):
        slowness = max((_SLOWNESS[each.speed] for each in held.values()), default=1)
        play.tell(Noted(who, "moves", command.to or "", number=slowness))
    else:
        play.tell(Noted(who, "wasted", "move"))


def act(play: Play, who: Sheet, turn: Turn, command: Act) -> None:
    _spend_action(who, turn)
    play.state.ruling = True
    play.tell(Noted(who, "acts", command.what))


def give_up(play: Play, who: Sheet, turn: Turn) -> None:
    turn.acted, turn.moved, turn.main_hand, turn.extra_attacks = True, True, None, 0
    play.tell(Noted(who, "passes"))


def cast(play: Play, caster: Sheet, turn: Turn, command: Cast) -> None:
    spell = find(command.spell, caster.spells, "spell")
    require_free_to(caster, "cast")
    _spend_whole_turn(caster, turn, "A spell")
    if spell.dice:
        play.state.require_fight("/draw")
    if command.target:
        targets = present(play.state.find_all(command.target))
    elif spell.dice or spell.save or (spell.effects and not (spell.heals or spell.mends)):
        raise Refusal("{} needs a `target`: a name, a list of names or a side.", bold(spell.name))
    else:
        targets = [caster] if spell.heals or spell.mends else []
    if spell.targets and len(targets) > spell.targets:
        most = counted(spell.targets, "target")
        raise OverLimit("{} has {} at most, and that makes {}. Name fewer.", bold(spell.name), most, len(targets))
    play.tell(Noted(caster, "casts", spell.name, others=targets))
    play.use(caster, "spell", spell.name)
    play.state.show(caster, A_SPELL)
    failed = [each for each in targets if not (spell.save and play.save(each, spell.save))]
    amount = play.amount(caster, parse_formula(spell.dice)) if spell.dice and failed else 0
    blow = Blow(amount=amount, type=spell.type, dealer=caster.id)
    affect(play, caster, spell, failed, blow)
    if spell.dice:
        strike(play, failed, blow)
    _restore(play, caster, spell, [each for each in targets if not each.dead])
    if not (spell.dice or spell.heals or spell.mends or spell.effects) and (failed or not targets):
        _leave_to_the_gm(play, caster)


def use(play: Play, who: Sheet, turn: Turn, command: Use) -> None:
    item = find(command.item, who.items, "item")
    [target] = present([who if command.target is None else play.state[command.target]])
    require_free_to(who, "use")
    if item.mends and not (item.heals or item.effects) and not target.wounds:
        raise Refusal("{} has no wound for {} to mend, so it is kept.", target, typed(item.name))
    _spend_action(who, turn)
    affect(play, who, item, [target], Blow(amount=0, dealer=who.id))
    who.use_up(item)
    play.tell(Noted(who, "uses", item.name, item.count, others=[target]))
    _restore(play, who, item, [target])
    if not (item.heals or item.mends or item.effects):
        _leave_to_the_gm(play, who)


def give(play: Play, who: Sheet, turn: Turn, command: Give) -> None:
    _spend_action(who, turn)
    dealings.give(play, command)


def flee(play: Play, who: Sheet, turn: Turn, command: Flee) -> None:
    """[R] It takes the action, and whatever a move would ask of them."""
    require_free_to(who, "move")
    if held := [name for name, each in who.held().items() if each.instead_of_moving]:
        raise Refusal("{} is {} and can't flee. `/recover` tries to break free.", who, typed(listed(held)))
    _spend_action(who, turn)
    turn.moved = True
    if play.manages(who, "move"):
        who.in_bag = 0
        get_away(play, who)
    else:
        play.tell(Noted(who, "wasted", "move"))


def can_flee(state: State, who: Sheet) -> bool:
    held = any(each.instead_of_moving for each in who.held().values())
    return state.fighting and not (held or who.bars_to("move") or is_cut_off(who))


def recover(play: Play, who: Sheet, turn: Turn, command: Recover) -> None:
    what = _recovery(play.state, who, command.what)
    if what == "disarmed":
        _spend_action(who, turn)
        _pick_up(play, who)
        return
    condition = who.held()[what]
    if condition.recover_takes == "turn":
        _spend_whole_turn(who, turn, "Standing up" if what == "prone" else bold(condition.recover))
    else:
        _spend_action(who, turn)
    manages = what != "prone" or play.manages(who, "stand")
    if manages and condition.recover_save:
        manages = play.save(who, condition.recover_save, f"to {condition.recover.lower()}")
    if not manages:
        play.tell(Noted(who, "wasted", condition.recover_takes))
        return
    carried = dict(who.definitions)  # they go with the condition, and its last effects may name them
    relieve(play, who, what)
    if condition.after_recovering:
        undergo(play, who, condition.after_recovering, carried)


def recoveries(state: State, who: Sheet) -> dict[str, Condition]:
    """Return the conditions that `/recover` could end."""
    found = {name: each for name, each in who.held().items() if each.recover and name != "disarmed"}
    return found | ({"disarmed": CONDITIONS["disarmed"]} if _in_reach(state, who) else {})


def _recovery(state: State, who: Sheet, text: str | None) -> str:
    possible = recoveries(state, who)
    if not possible:
        left = any(weapon.left_in is not None for weapon in who.weapons)
        hint = " A weapon comes back once its victim is down or pulls it out." if left else ""
        raise Refusal("{} is not prone, disarmed, pinned or stuck.{}", who, hint)
    if text is None and len(possible) > 1:
        raise Refusal("Say `what` to recover from: {}.", typed(listed(possible, "or")))
    ways = {name: each for name, each in CONDITIONS.items() if each.recover} | possible
    names = {name: name for name in ways} | {each.recover: name for name, each in ways.items()}
    names |= {"weapon": "disarmed"} | {weapon.name: "disarmed" for weapon in _in_reach(state, who)}
    what = pick(text, names, "way to recover") if text else next(iter(possible))
    if what not in possible:
        raise Refusal("{} is not {}, but {}.", who, typed(what), typed(listed(possible)))
    return what


def _in_reach(state: State, who: Sheet) -> list[Weapon]:
    """Weapons on the ground, or left in someone who is down."""
    fallen = {each.id for each in state.combatants if not each.active}
    return [weapon for weapon in who.weapons if weapon.dropped or weapon.left_in in fallen]


def _pick_up(play: Play, who: Sheet) -> None:
    weapons = _in_reach(play.state, who)
    victims = [play.state[weapon.left_in] for weapon in weapons if weapon.left_in is not None]
    for weapon in weapons:
        weapon.dropped, weapon.left_in = False, None
    who.timers.pop("disarmed", None)
    who.keep_definitions({})
    play.tell(Noted(who, "picks up", listed(weapon.name for weapon in weapons)))
    still_pinned = {weapon.left_in for each in play.state.combatants for weapon in each.weapons}
    for victim in victims:
        if victim.id not in still_pinned:
            relieve(play, victim, "pinned")


def _restore(play: Play, healer: Sheet, remedy: Spell | Item, patients: Sequence[Sheet]) -> None:
    if remedy.heals and patients:
        amount = play.amount(healer, parse_formula(remedy.heals), "Healing")
        for patient in patients:
            heal(play, patient, amount)
    if remedy.mends:
        for patient in reversed(patients):
            if patient.wounds:
                play.state.frames.append(Mending(healer=healer.id, patient=patient.id))
            elif not remedy.heals:
                play.tell(Noted(patient, "nothing to mend"))


def _leave_to_the_gm(play: Play, who: Sheet) -> None:
    play.state.ruling = True
    play.tell(Noted(who, "ruling"))


def _spend_action(who: Sheet, turn: Turn) -> None:
    if turn.acted:
        raise Refusal("{} has used this turn's action. `/draw` ends the turn.", who)
    turn.acted = True


def _spend_whole_turn(who: Sheet, turn: Turn, what: Words) -> None:
    _spend_action(who, turn)
    if turn.moved:
        raise Refusal("{} takes the whole turn, and {} has already moved.", what, who)
    turn.moved = True
