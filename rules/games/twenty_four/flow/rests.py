"""The two rests."""

from rules.campaign.clock import HOUR
from rules.campaign.passing import Passing
from rules.engine.scene import living
from rules.errors import Refusal
from rules.games.twenty_four.combat.effects import lift, regain, watching, wound
from rules.games.twenty_four.model.body import PARTS
from rules.games.twenty_four.model.events import Noted
from rules.games.twenty_four.model.play import Play
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.tokens import TOKENS
from rules.text import listed

RESTS = {"breather": "takes a breather", "night": "rests for the night"}


def rest(play: Play, resting: list[Sheet], kind: str) -> list[Sheet]:
    if all(who.status == "dead" for who in resting):
        raise Refusal("No rest helps {}: they are dead.", listed(resting))
    for who in resting:
        if who.status == "dead":
            play.tell(Noted(who, "skips rest"))
        else:
            _rest(play, who, kind)
    return living(resting)


def _rest(play: Play, who: Sheet, kind: str) -> None:
    play.tell(Noted(who, "rests", RESTS[kind]))
    play.refill(who, kind)
    for name in [each for each in who.conditions if each in TOKENS or each in who.timers]:
        lift(play, who, name)  # as at an encounter's end: it may have come since the last one
    with watching(play, who):
        regain(play, who, "stamina")
        regain(play, who, "footing")
        for part, track in PARTS.items():
            if kind == "night" and who.wounds[part] <= track.light:
                wound(play, who, part, -1)


TIME = Passing({"breather": 10, "night": 8 * HOUR}, rest, lift)
