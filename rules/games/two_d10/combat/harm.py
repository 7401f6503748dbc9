"""HP, Stress, and what ends when someone goes down or breaks."""

from rules.games.two_d10.combat.conditions import release
from rules.games.two_d10.model.events import Damage, Healed, Hurt, Stressed
from rules.games.two_d10.model.grid import Grid
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import Casting
from rules.games.two_d10.model.zones import AIR, Zones
from rules.sheets.stats import MOST


def hurt(play: Play, who: Sheet, amount: int, element: str | None = None, working: Damage | None = None) -> bool:
    """Deal damage, and return whether it touched them."""
    if who.stance.blazing:
        play.note(who, "untouched")
        return False
    if working and amount:
        play.state.note_hurt(who, working.dealer.id)
    felled = who.standing and amount >= who.hp
    who.hp = max(who.hp - amount, 0)
    play.tell(Hurt(who, amount, who.hit_points(), element, working, felled))
    if felled:
        go_down(play, who)
    return amount > 0


def go_down(play: Play, who: Sheet) -> None:
    who.hp = 0
    play.note(who, "down")
    if who.player and play.state.fighting:
        play.note(who, "may blaze")
    drop_out(play, who)


def heal(play: Play, who: Sheet, amount: int) -> None:
    gained = min(amount, who.max_hp - who.hp)
    was_standing = who.standing
    who.hp += gained
    if who.dead and gained:
        who.dead = False
        play.note(who, "revived")
    play.tell(Healed(who, gained, who.hit_points()))
    if who.standing and not was_standing:
        play.note(who, "gets up")
        take_stress(play, who)


def take_stress(play: Play, who: Sheet) -> None:
    if who.stance.blazing:
        play.note(who, "untouched")
        return
    was_broken = who.broken
    who.stress = min(who.stress + 1, MOST)
    play.tell(Stressed(who, who.stress))
    if who.broken and not was_broken:
        play.note(who, "broken")
        drop_out(play, who)


def kill(play: Play, who: Sheet) -> None:
    play.note(who, "burns out" if who.stance.blazing else "dies")
    who.hp, who.dead, who.stance.blazing = 0, True, False
    drop_out(play, who)


def drop_out(play: Play, who: Sheet) -> None:
    """End whatever they can no longer keep up."""
    stance = who.stance
    if not who.active:
        lose_work(play, who)
        for name in list(stance.sustaining):
            end_spell(play, who, name)
        end_block(play, who)
        stance.readied, stance.triggered, stance.guarding = None, False, False
    if not who.standing:
        play.state.disengage(who)
    if stance.place == AIR and not who.fled and not (who.standing and who.flying):
        _fall(play, who)


def lose_work(play: Play, who: Sheet) -> None:
    if isinstance(who.stance.work, Casting):
        play.note(who, "spell lost", who.stance.work.name)
    who.stance.work = None


def end_spell(play: Play, who: Sheet, name: str) -> None:
    who.stance.let_go(name)
    play.note(who, "spell ends", name)
    release(play, who, name)


def end_block(play: Play, who: Sheet) -> None:
    """End a block. Those who fought them across the link are left out of reach."""
    state, toward = play.state, who.stance.blocking
    if toward is None:
        return
    who.stance.blocking = None
    play.note(who, "unblocks squares" if isinstance(state.field, Grid) else "unblocks", state.way(who, toward))
    state.engagements = [(one, other) for one, other in state.engagements if can_meet(state[one], state[other])]


def can_meet(one: Sheet, other: Sheet) -> bool:
    """Return whether two can be engaged: in one zone, or across a link that either blocks."""
    here, there = one.stance, other.stance
    return here.place == there.place or here.blocking == there.place or there.blocking == here.place


def _fall(play: Play, who: Sheet) -> None:
    zones, stance = play.state.field, who.stance
    assert isinstance(zones, Zones)
    stance.place = stance.took_off_from if stance.took_off_from in zones.ground else zones.first
    play.state.disengage(who)
    play.note(who, "falls", stance.place)
