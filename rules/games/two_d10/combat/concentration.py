"""Holding on to a spell, or a shot, under attack."""

from rules.games.two_d10.combat.harm import end_spell, lose_work
from rules.games.two_d10.combat.near_misses import is_asked
from rules.games.two_d10.degrees import NEAR_MISS
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import Casting
from rules.games.two_d10.model.state import Concentration, LostSpells, State, Strike, Wavering


def concentrate(play: Play, frame: Concentration) -> None:
    """Roll one Will check for all that the attack put at risk, if anything is."""
    state, who = play.state, play.state[frame.who]
    casting = frame.attacked and isinstance(who.stance.work, Casting)
    shot = _waiting_shot(state, who.id) if frame.attacked else None
    sustaining = frame.hurt and bool(who.stance.sustaining)
    if not (casting or shot or sustaining):
        return
    degrees = play.check(who, "concentration", who.check_bonuses("will"), play.rules.concentration_target)
    if degrees > NEAR_MISS:
        return
    if (casting or shot) and is_asked(play, who, degrees):
        play.then(Wavering(who=who.id))
    elif casting or shot:
        lose_focus(play, who)
    if sustaining and degrees < NEAR_MISS:
        play.then(LostSpells(who=who.id, count=min(-degrees, len(who.stance.sustaining))))


def lose_focus(play: Play, who: Sheet) -> None:
    """Lose the spell that they are casting, and the shot that they are aiming."""
    if isinstance(who.stance.work, Casting):
        lose_work(play, who)
    if shot := _waiting_shot(play.state, who.id):
        play.state.frames.remove(shot)
        play.note(who, "shot wasted")


def lose_spell(play: Play, frame: LostSpells, name: str) -> None:
    end_spell(play, play.state[frame.who], name)
    if frame.count > 1:
        play.then(LostSpells(who=frame.who, count=frame.count - 1))


def _waiting_shot(state: State, shooter: int) -> Strike | None:
    strikes = (frame for frame in state.frames if isinstance(frame, Strike))
    return next((strike for strike in strikes if strike.who == shooter and strike.weapon.ranged), None)
