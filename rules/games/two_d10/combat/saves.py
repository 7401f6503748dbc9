"""What a failed save costs, once its Near Miss has had the chance to be bought."""

from rules.games.two_d10.combat.conditions import bestow
from rules.games.two_d10.combat.harm import hurt
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.state import Concentration, Saving


def settle_save(play: Play, frame: Saving, *, saved: bool) -> None:
    damage = frame.damage if not saved else frame.damage // 2 if frame.half else 0
    touched = damage > 0 and hurt(play, play.state[frame.who], damage, frame.element)
    if not saved:
        bestow(play, play.state[frame.who], frame.effects)
    play.then(Concentration(who=frame.who, attacked=frame.attacked, hurt=touched))
