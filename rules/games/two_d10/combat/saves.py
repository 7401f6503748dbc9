"""What a failed save costs, once its Near Miss has had the chance to be bought."""

from rules.games.two_d10.combat.harm import hurt
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.state import Concentration, Saving


def settle_save(play: Play, frame: Saving, *, saved: bool) -> None:
    touched = not saved and frame.damage > 0 and hurt(play, play.state[frame.who], frame.damage, frame.element)
    play.then(Concentration(who=frame.who, attacked=frame.attacked, hurt=touched))
