"""Moving, engaging and stepping in zones."""

from rules.errors import AlreadySo, Refusal
from rules.games.two_d10.combat.attack import provoke
from rules.games.two_d10.combat.harm import can_meet
from rules.games.two_d10.combat.turns import spend
from rules.games.two_d10.field.blocking import blockers_of_link, gets_past
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import Engaging, Going
from rules.games.two_d10.model.zones import AIR, Zones, terrain_cost
from rules.text import Text, bold, listed


def cost(zones: Zones, who: Sheet, to: str) -> int:
    """Return the actions to move to a zone, or to engage someone there."""
    return terrain_cost(zones.terrain(who.stance.place), zones.terrain(to), sure_footed=who.sure_footed)


def move(play: Play, zones: Zones, who: Sheet, text: str | None) -> None:
    here, there = who.stance.place, _destination(zones, who, text)
    spend(play, who, cost(zones, who, there), "that move")
    if gets_past(play, who, blockers_of_link(play.state, who, there)):
        play.then(Going(who=who.id, start=here, end=there))
        if provoke(play, who, play.state.engaged_with(who)):
            play.note(who, "sets off", there)


def engage(play: Play, zones: Zones, who: Sheet, target: Sheet) -> None:
    if not can_meet(who, target):
        raise Refusal(
            "{} is in {}, not {}. `/move` there first.", target, bold(target.stance.place), bold(who.stance.place)
        )
    spend(play, who, cost(zones, who, target.stance.place), "engaging here")
    play.then(Engaging(who=who.id, target=target.id))
    if provoke(play, who, play.state.engaged_with(who)):
        play.note(who, "sets off", target.name)


def close_in(play: Play, who: Sheet, target: Sheet) -> None:
    """Engaging someone ends all your other engagements, and none of theirs."""
    play.state.disengage(who)
    play.state.engagements.append((who.id, target.id))
    play.note(who, "engages", others=[target])


def step(play: Play, who: Sheet, to: str | None) -> None:
    if to:
        raise Refusal("In zones a step only ends your engagements, so leave `to` out. `/move` changes zone.")
    engaged = play.state.engaged_with(who)
    if not engaged:
        raise AlreadySo("{} is not engaged, so there is nobody to step away from.", who)
    spend(play, who, 1, "a step")
    play.state.disengage(who)
    play.note(who, "steps away", others=engaged)


def _destination(zones: Zones, who: Sheet, text: str | None) -> str:
    here = who.stance.place
    exits = zones.exits(here, flying=who.flying)
    ways = Text("From {}, {} can move to {}.", bold(here), who, listed(map(bold, exits), "or"))
    if not exits:
        ways = Text("No zone is linked to {}. `/2d10 engage` closes with someone in it.", bold(here))
    if not text:
        raise Refusal(Text("Say where `to`. {}", ways) if exits else ways)
    there = zones.find(text)
    if there == here:
        raise AlreadySo("{} is already there. {}", who, ways)
    if there == AIR and not who.flying:
        raise Refusal("The Air is for flyers only. {}", ways)
    if there not in exits:
        raise Refusal("{} is not one move away. {}", bold(there), ways)
    return there
