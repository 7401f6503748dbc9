"""Everything else that a turn can be spent on: moving, spells, items and getting free."""

from collections.abc import Sequence

from rules.campaign import dealings
from rules.campaign.commands import Give
from rules.commands import Act, Cast, Move, Recover, Use
from rules.corpses.events import Noted
from rules.corpses.gear import Item, Spell, Weapon
from rules.corpses.harm import afflict, heal, relieve, strike
from rules.corpses.play import Play
from rules.corpses.sheet import Sheet
from rules.corpses.state import Blow, Mending, State, Turn
from rules.corpses.wounds import more_damage
from rules.dice import parse_formula
from rules.errors import Refusal
from rules.marks import bold, listed, typed
from rules.names import pick
from rules.scene import living
from rules.stats import find

RECOVERIES = {"pinned": "Pull free", "stuck": "Break free", "prone": "Stand up", "disarmed": "Pick up weapon"}


def move(play: Play, who: Sheet, turn: Turn, command: Move) -> None:
    if turn.moved:
        raise Refusal(f"{who} has no move left this turn.")
    if who.has("stuck"):
        raise Refusal(f"{who} is stuck and can't move. `/recover` tries to break free.")
    turn.moved = True
    if who.has("pinned"):
        play.tell(Noted(who, "cannot move"))
        _make_bleed(play, who)
    elif play.manages(who, "move"):
        slow = {"prone", "hamstrung", "one-legged"}.intersection(who.conditions)
        play.tell(Noted(who, "moves", command.to or "", number=4 if slow else 2 if who.has("slowed") else 1))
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
    _spend_whole_turn(caster, turn, "A spell")
    if spell.dice:
        play.state.require_fight("/draw")
    if command.target:
        targets = living(play.state.find_all(command.target))
    elif spell.dice or spell.save:
        raise Refusal(f"{bold(spell.name)} needs a `target`: a name, a list of names or a side.")
    else:
        targets = [caster] if spell.heals or spell.mends else []
    play.tell(Noted(caster, "casts", spell.name, others=targets))
    play.use(caster, "spell", spell.name)
    failed = [each for each in targets if not (spell.save and play.save(each, spell.save))]
    if spell.dice and failed:
        amount = play.amount(caster, parse_formula(spell.dice))
        strike(play, failed, Blow(amount=amount, type=spell.type, dealer=caster.id))
    _restore(play, caster, spell, [each for each in targets if not each.dead])
    if not (spell.dice or spell.heals or spell.mends) and (failed or not targets):
        _leave_to_the_gm(play, caster)


def use(play: Play, who: Sheet, turn: Turn, command: Use) -> None:
    item = find(command.item, who.items, "item")
    [target] = living([who if command.target is None else play.state[command.target]])
    if item.mends and not item.heals and not target.wounds:
        raise Refusal(f"{target} has no wound for {typed(item.name)} to mend, so it is kept.")
    _spend_action(who, turn)
    who.use_up(item)
    play.tell(Noted(who, "uses", item.name, item.count, others=[target]))
    _restore(play, who, item, [target])
    if not (item.heals or item.mends):
        _leave_to_the_gm(play, who)


def give(play: Play, who: Sheet, turn: Turn, command: Give) -> None:
    _spend_action(who, turn)
    dealings.give(play, command)


def recover(play: Play, who: Sheet, turn: Turn, command: Recover) -> None:
    what = _recovery(play.state, who, command.what)
    if what == "prone":
        _spend_whole_turn(who, turn, "Standing up")
        if play.manages(who, "stand"):
            relieve(play, who, "prone")
        else:
            play.tell(Noted(who, "wasted", "turn"))
        return
    _spend_action(who, turn)
    if what == "disarmed":
        _pick_up(play, who)
    elif not play.save(who, "str", f"to {RECOVERIES[what].lower()}"):
        play.tell(Noted(who, "wasted", "action"))
    else:
        relieve(play, who, what)
        if what == "pinned":
            _make_bleed(play, who)


def recoveries(state: State, who: Sheet) -> list[str]:
    """Return the conditions that `/recover` could end."""
    return [name for name in RECOVERIES if (_in_reach(state, who) if name == "disarmed" else who.has(name))]


def _recovery(state: State, who: Sheet, text: str | None) -> str:
    possible = recoveries(state, who)
    if not possible:
        left = any(weapon.left_in is not None for weapon in who.weapons)
        hint = " A weapon comes back once its victim is down or pulls it out." if left else ""
        raise Refusal(f"{who} is not prone, disarmed, pinned or stuck.{hint}")
    if text is None and len(possible) > 1:
        raise Refusal(f"Say `what` to recover from: {listed(possible, 'or')}.")
    names = {name: name for name in RECOVERIES} | {label: name for name, label in RECOVERIES.items()}
    names |= {"weapon": "disarmed"} | {weapon.name: "disarmed" for weapon in _in_reach(state, who)}
    what = pick(text, names, "way to recover") if text else possible[0]
    if what not in possible:
        raise Refusal(f"{who} is not {what}, but {listed(possible)}.")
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


def _make_bleed(play: Play, who: Sheet) -> None:
    more_damage(play, who, 3, "damage from the wound")
    if not who.dead:
        afflict(play, who, "bleeding")


def _spend_action(who: Sheet, turn: Turn) -> None:
    if turn.acted:
        raise Refusal(f"{who} has used this turn's action. `/draw` ends the turn.")
    turn.acted = True


def _spend_whole_turn(who: Sheet, turn: Turn, what: str) -> None:
    _spend_action(who, turn)
    if turn.moved:
        raise Refusal(f"{what} takes the whole turn, and {who} has already moved.")
    turn.moved = True
