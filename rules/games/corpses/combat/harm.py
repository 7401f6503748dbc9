"""Losing and regaining HP, and gaining and shedding conditions."""

from collections.abc import Sequence

from rules.games.corpses.homebrew.conditions import CONDITIONS
from rules.games.corpses.homebrew.definitions import Definitions, Ending, Row, needed_for
from rules.games.corpses.homebrew.effect_reader import parse_effects
from rules.games.corpses.homebrew.effects import conditions_in
from rules.games.corpses.model.events import ConditionChanged, Died, Healed, Hurt, Noted
from rules.games.corpses.model.gear import FISTS, Item, Spell, Weapon
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import Affecting, Blow, Wounding
from rules.games.corpses.model.wound import Wound
from rules.sheets.combatant import Span
from rules.sheets.stats import MOST


def strike(play: Play, victims: Sequence[Sheet], blow: Blow, armor: int = 0) -> None:
    """Deal a blow to each victim at once. Their wounds follow in the same order."""
    wounds = []
    for victim in victims:
        taken = lose_hp(play, victim, blow.amount, "damage", blow.type, armor)
        if taken:
            play.state.note_hurt(victim, blow.dealer)
        if victim.hp > 0:
            continue
        row = play.rules.row_for(blow.type, -victim.hp) if blow.type and blow.type in play.rules.wounds else None
        if is_dying(play, victim):
            kill(play, victim, *((row.name, row.text) if row and not victim.minion else ()))
        elif row and taken:
            wounds.append(wounding(play, victim, row, blow))
        elif blow.type and taken:
            play.tell(Noted(victim, "no table", blow.type))
    play.state.frames.extend(reversed(wounds))


def wounding(play: Play, victim: Sheet, row: Row, blow: Blow) -> Wounding:
    homebrew = play.rules.book.homebrew
    definitions = needed_for(conditions_in(parse_effects(row.effects)), homebrew) if homebrew else {}
    return Wounding(
        victim=victim.id, row=row.id, blow=blow, text=row.text, effects=row.effects, definitions=definitions
    )


def affect(play: Play, dealer: Sheet, thing: Weapon | Spell | Item, victims: Sequence[Sheet], blow: Blow) -> None:
    """Leave a thing's effects on each victim as work to do. A wound that is dealt after this comes first."""
    if not thing.effects:
        return
    definitions = needed_for(conditions_in(parse_effects(thing.effects)), dealer.definitions)
    play.state.frames += [
        Affecting(victim=victim.id, thing=thing.name, blow=blow, effects=thing.effects, definitions=definitions)
        for victim in reversed(victims)
        if not shrugs_off(victim, blow.type)
    ]


def pull_off(play: Play, name: str, victim: Sheet, blow: Blow) -> None:
    """Leave the effects of one of the table's Stunts on its victim, as `affect` does a weapon's."""
    effects = play.rules.book.stunts[name].effects
    play.state.frames.append(Affecting(victim=victim.id, thing=name, blow=blow, effects=effects))


def shrugs_off(victim: Sheet, type_: str | None) -> bool:
    """[R] Return whether a weapon's or spell's effects fail along with its damage."""
    return victim.traits.get(type_ or "") == "immune"


def suffer(play: Play, victim: Sheet, amount: int, what: str, type_: str | None = None) -> None:
    """Take damage from an effect: it can kill, but gives no wound."""
    lose_hp(play, victim, amount, what, type_)
    if is_dying(play, victim):
        kill(play, victim)


def lose_hp(play: Play, victim: Sheet, amount: int, what: str, type_: str | None, armor: int = 0) -> int:
    """Take damage, and return how much got through any resistance."""
    trait = victim.traits.get(type_) if type_ else None
    if trait and type_:
        amount = victim.damage_taken(amount, type_)
        play.state.show(victim, type_)
    victim.hp = max(victim.hp - amount, -MOST)
    health = victim.gauge(victim.hp, victim.max_hp, "HP", "dead" if is_dying(play, victim) else victim.health)
    play.tell(Hurt(victim, health, amount, _with_type(what, type_), armor, trait))
    return amount


def _with_type(what: str, type_: str | None) -> str:
    return what.replace("damage", f"{type_} damage", 1) if type_ else what


def is_dying(play: Play, who: Sheet) -> bool:
    return who.hp <= line_of_death(play, who)


def line_of_death(play: Play, who: Sheet) -> int:
    return 0 if who.minion else play.rules.death_at


def kill(play: Play, victim: Sheet, row_name: str = "", text: str = "") -> None:
    victim.dead, victim.in_bag = True, 0
    play.tell(Died(victim, row_name, text))


def heal(play: Play, patient: Sheet, amount: int) -> None:
    gained = min(amount, patient.max_hp - patient.hp)
    patient.hp += gained
    revived = patient.dead and amount > 0 and not is_dying(play, patient)
    if revived:
        patient.dead = False
    play.tell(Healed(patient, patient.hit_points(), gained))
    if revived:
        play.tell(Noted(patient, "revived"))


def mend(play: Play, patient: Sheet, name: str) -> None:
    """Heal the oldest wound of this name, and give back what it took."""
    wound = next(wound for wound in patient.wounds if wound.name == name)
    patient.wounds.remove(wound)
    for what, amount in wound.lost.items():
        patient.adjust(what, amount)
    play.tell(Noted(patient, "mended", play.rules.label(name)))
    for condition in wound.conditions:
        if not patient.has(condition):
            play.tell(ConditionChanged(patient, condition, gained=False))
            _after_losing(play, patient, condition)


def afflict(
    play: Play,
    who: Sheet,
    name: str,
    wound: Wound | None = None,
    span: Span | None = None,
    carried: Definitions | None = None,
) -> None:
    """Give a condition as this table defines it, or else as it is `carried` by what gives it."""
    if name in who.immunities:
        play.tell(Noted(who, "immune", name))
        return
    if name == "disarmed":
        _disarm(play, who, span)
        who.keep_definitions(play.rules.book.homebrew)
        return
    is_new = not who.has(name)
    offered = {key: each for key, each in (carried or {}).items() if key not in CONDITIONS}
    offered |= play.rules.book.homebrew
    condition = offered.get(name) or who.definition(name)
    if is_new or span:
        play.tell(ConditionChanged(who, name, gained=True, span=span, effect=condition.effect if condition else ""))
    if wound and condition and "wound" in condition.ends:
        holder = wound.conditions
    else:
        holder = who.loose_conditions
        play.state.set_timer(who, name, span)
    if name not in holder:
        holder.append(name)
    who.keep_definitions(offered)
    if not who.active:
        who.in_bag = 0


def _disarm(play: Play, who: Sheet, span: Span | None) -> None:
    if (weapon := who.in_hand) is FISTS:
        play.tell(Noted(who, "only fists"))
        return
    weapon.dropped = True
    play.state.set_timer(who, "disarmed", span)
    play.tell(Noted(who, "drops", weapon.name))


def expire(play: Play, who: Sheet, name: str) -> None:
    """End a timed condition, unless a wound causes it too."""
    if not any(name in wound.conditions for wound in who.wounds):
        relieve(play, who, name)
    elif name in who.loose_conditions:
        who.loose_conditions.remove(name)


def expire_all(play: Play, who: Sheet) -> None:
    for name in list(who.timers):
        expire(play, who, name)
    who.timers.clear()


def relieve(play: Play, who: Sheet, name: str) -> None:
    """End a condition, whatever caused it."""
    if not who.has(name):
        return
    for holder in (who.loose_conditions, *(wound.conditions for wound in who.wounds)):
        if name in holder:
            holder.remove(name)
    who.timers.pop(name, None)
    play.tell(ConditionChanged(who, name, gained=False))
    _after_losing(play, who, name)


def _after_losing(play: Play, who: Sheet, name: str) -> None:
    if name == "disarmed":
        for weapon in who.weapons:
            weapon.dropped = False
    elif name == "pinned":
        return_weapons(play, who)
    elif name == "unconscious":
        wake(play, who)
    who.keep_definitions({})


def wake(play: Play, who: Sheet) -> None:
    """Wake someone who was knocked out. They save against brain damage as they come to."""
    if who.knocked_out:
        who.knocked_out = False
        if not who.dead and not play.save(who, "con", "against brain damage"):
            afflict(play, who, "cracked")


def relieve_all(play: Play, who: Sheet, ending: Ending) -> None:
    for name in who.conditions:
        if (condition := who.definition(name)) and ending in condition.ends:
            relieve(play, who, name)


def adopt_homebrew(play: Play) -> None:
    """Bring the conditions that sheets carry up to date with the table's packs."""
    for who in play.state.combatants:
        who.keep_definitions(play.rules.book.homebrew)


def return_weapons(play: Play, victim: Sheet) -> None:
    """Hand the weapons that were left in someone back to their owners."""
    for owner in play.state.combatants:
        for weapon in owner.weapons:
            if weapon.left_in == victim.id:
                weapon.left_in = None
                play.tell(Noted(owner, "regains", weapon.name))
