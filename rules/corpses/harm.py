"""Losing and regaining HP, and gaining and shedding conditions."""

from collections.abc import Sequence

from rules.corpses.conditions import CONDITIONS, Ending
from rules.corpses.events import ConditionChanged, Died, Healed, Hurt, Noted
from rules.corpses.gear import FISTS
from rules.corpses.play import Play
from rules.corpses.sheet import Sheet, Wound
from rules.corpses.state import Blow, Wounding
from rules.corpses.wording import label
from rules.corpses.wound_table import Row
from rules.scene import Span
from rules.stats import MOST


def strike(play: Play, victims: Sequence[Sheet], blow: Blow, soaked: int = 0) -> None:
    """Deal a blow to each victim at once. Their wounds follow in the same order."""
    wounds = []
    for victim in victims:
        lose_hp(play, victim, blow.amount, f"{blow.type} damage" if blow.type else "damage", soaked)
        row = play.rules.row_for(blow.type, -victim.hp) if blow.type else None
        if is_dying(play, victim):
            kill(play, victim, None if victim.minion else row)
        elif row and blow.amount > 0 and victim.hp <= 0:
            wounds.append(Wounding(victim=victim.id, row=row.id, blow=blow))
    play.state.frames.extend(reversed(wounds))


def suffer(play: Play, victim: Sheet, amount: int, what: str) -> None:
    """Take damage from a wound: it can kill, but gives no further wound."""
    lose_hp(play, victim, amount, what)
    if is_dying(play, victim):
        kill(play, victim)


def lose_hp(play: Play, victim: Sheet, amount: int, what: str, soaked: int = 0) -> None:
    victim.hp = max(victim.hp - amount, -MOST)
    health = victim.gauge(victim.hp, victim.max_hp, "HP", "dead" if is_dying(play, victim) else victim.health)
    play.tell(Hurt(victim, health, amount, what, soaked))


def is_dying(play: Play, who: Sheet) -> bool:
    return who.hp <= line_of_death(play, who)


def line_of_death(play: Play, who: Sheet) -> int:
    return 0 if who.minion else play.rules.death_at


def kill(play: Play, victim: Sheet, row: Row | None = None) -> None:
    victim.dead = True
    play.tell(Died(victim, row))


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
    if name == "Etched":
        patient.armor += wound.took
    else:
        for ability in ("str", "con"):
            patient.abilities[ability] = min(patient.abilities[ability] + wound.took, 10)
    play.tell(Noted(patient, "mended", label(play.rules, name)))
    for condition in wound.conditions:
        if not patient.has(condition):
            play.tell(ConditionChanged(patient, condition, gained=False))


def afflict(play: Play, who: Sheet, name: str, wound: Wound | None = None, span: Span | None = None) -> None:
    if name == "disarmed":
        _disarm(play, who, span)
        return
    if not who.has(name) or span:
        play.tell(ConditionChanged(who, name, gained=True, span=span))
    if wound and CONDITIONS[name].ends == "wound":
        holder = wound.conditions
    else:
        holder = who.loose_conditions
        play.state.set_timer(who, name, span)
    if name not in holder:
        holder.append(name)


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


def relieve(play: Play, who: Sheet, name: str) -> None:
    """End a condition, whatever caused it."""
    if not who.has(name):
        return
    for holder in (who.loose_conditions, *(wound.conditions for wound in who.wounds)):
        if name in holder:
            holder.remove(name)
    who.timers.pop(name, None)
    play.tell(ConditionChanged(who, name, gained=False))
    if name == "disarmed":
        for weapon in who.weapons:
            weapon.dropped = False
    elif name == "pinned":
        return_weapons(play, who)
    elif name == "unconscious":
        wake(play, who)


def wake(play: Play, who: Sheet) -> None:
    """Wake someone who was knocked out. They save against brain damage as they come to."""
    if who.knocked_out:
        who.knocked_out = False
        if not who.dead and not play.save(who, "con", "against brain damage"):
            afflict(play, who, "cracked")


def relieve_all(play: Play, who: Sheet, ending: Ending) -> None:
    for name in who.conditions:
        if name in CONDITIONS and CONDITIONS[name].ends == ending:
            relieve(play, who, name)


def return_weapons(play: Play, victim: Sheet) -> None:
    """Hand the weapons that were left in someone back to their owners."""
    for owner in play.state.combatants:
        for weapon in owner.weapons:
            if weapon.left_in == victim.id:
                weapon.left_in = None
                play.tell(Noted(owner, "regains", weapon.name))
