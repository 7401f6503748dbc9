"""The two rests."""

from rules.commands import Rest
from rules.errors import Refusal
from rules.marks import listed
from rules.names import pick_name
from rules.twenty_four.body import PARTS
from rules.twenty_four.effects import lift, regain, watching, wound
from rules.twenty_four.events import Noted
from rules.twenty_four.play import Play
from rules.twenty_four.sheet import Sheet
from rules.twenty_four.tokens import TOKENS

RESTS = {"breather": "takes a breather", "night": "rests for the night"}


def rest(play: Play, command: Rest) -> None:
    kind = pick_name(command.kind, RESTS, "rest")
    resting = play.state.resting(command.who)
    if all(who.status == "dead" for who in resting):
        raise Refusal(f"No rest helps {listed(map(str, resting))}: they are dead.")
    for who in resting:
        if who.status == "dead":
            play.tell(Noted(who, "skips rest"))
        else:
            _rest(play, who, kind)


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
