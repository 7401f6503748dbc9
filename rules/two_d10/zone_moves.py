"""Moving, engaging, stepping and blocking in zones."""

from rules.errors import AlreadySo, Refusal
from rules.marks import bold, listed
from rules.names import pick_name
from rules.two_d10.attack import provoke
from rules.two_d10.events import Contested
from rules.two_d10.harm import can_meet, end_block
from rules.two_d10.play import Play
from rules.two_d10.sheet import Sheet
from rules.two_d10.state import Engaging, Going, State
from rules.two_d10.turns import spend
from rules.two_d10.zones import AIR, Zones, terrain_cost


def cost(zones: Zones, who: Sheet, to: str) -> int:
    """Return the actions to move to a zone, or to engage someone there."""
    return terrain_cost(zones.terrain(who.stance.place), zones.terrain(to), sure_footed=who.sure_footed)


def move(play: Play, zones: Zones, who: Sheet, text: str | None) -> None:
    here, there = who.stance.place, _destination(zones, who, text)
    spend(play, who, cost(zones, who, there), "that move")
    if all(_gets_past(play, who, blocker) for blocker in blockers(play.state, who, there)):
        play.then(Going(who=who.id, start=here, end=there))
        if provoke(play, who, play.state.engaged_with(who)):
            play.note(who, "sets off", there)


def engage(play: Play, zones: Zones, who: Sheet, target: Sheet) -> None:
    if who.stance.blocking:
        raise Refusal(f"{who} can't engage while blocking. `/2d10 block` gives the block up, for free.")
    if not can_meet(who, target):
        raise Refusal(f"{target} is in {bold(target.stance.place)}, not {bold(who.stance.place)}. `/move` there first.")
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
        raise AlreadySo(f"{who} is not engaged, so there is nobody to step away from.")
    spend(play, who, 1, "a step")
    play.state.disengage(who)
    play.note(who, "steps away", others=engaged)


def block(play: Play, zones: Zones, who: Sheet, text: str | None) -> None:
    links = blockable(zones, who)
    if not links:
        raise Refusal(f"{bold(who.stance.place)} has no link to block.")
    if not text and len(links) > 1:
        raise Refusal(f"Say `toward` which zone: {listed(map(bold, links), 'or')}.")
    toward = pick_name(text, links, "linked zone") if text else links[0]
    if toward == who.stance.blocking:
        raise AlreadySo(f"{who} already blocks that way. `/2d10 block` with no `toward` gives it up.")
    spend(play, who, 1, "blocking")
    end_block(play, who)
    who.stance.blocking = toward
    play.note(who, "blocks", toward)


def blockable(zones: Zones, who: Sheet) -> list[str]:
    return [] if who.stance.place == AIR else zones.exits(who.stance.place, flying=False)


def blockers(state: State, mover: Sheet, to: str) -> list[Sheet]:
    link = {mover.stance.place, to}
    return [each for each in state.enemies(mover) if {each.stance.place, each.stance.blocking} == link]


def _gets_past(play: Play, mover: Sheet, blocker: Sheet) -> bool:
    """Roll a Fortitude contest. The mover rolls first, and a tie holds."""
    totals = []
    for who in (mover, blocker):
        roll = play.roll(who, who.check_bonuses("fortitude"))
        play.tell(Contested(who, roll, mover=who is mover))
        totals.append(roll.total)
    through = totals[0] > totals[1]
    play.note(mover, "breaks through" if through else "held", others=[blocker])
    return through


def _destination(zones: Zones, who: Sheet, text: str | None) -> str:
    here = who.stance.place
    exits = zones.exits(here, flying=who.flying)
    ways = f"From {bold(here)}, {who} can move to {listed(map(bold, exits), 'or')}."
    if not exits:
        ways = f"No zone is linked to {bold(here)}. `/2d10 engage` closes with someone in it."
    if not text:
        raise Refusal(f"Say where `to`. {ways}" if exits else ways)
    there = zones.find(text)
    if there == here:
        raise AlreadySo(f"{who} is already there. {ways}")
    if there == AIR and not who.flying:
        raise Refusal(f"The Air is for flyers only. {ways}")
    if there not in exits:
        raise Refusal(f"{bold(there)} is not one move away. {ways}")
    return there
