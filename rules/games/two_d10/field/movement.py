"""Getting about, on whichever kind of battlefield the table has."""

from rules.campaign.fates import require_able_to_flee
from rules.errors import AlreadySo, Refusal
from rules.games.two_d10.combat.attack import provoke
from rules.games.two_d10.combat.harm import end_block
from rules.games.two_d10.combat.turns import require_turn, spend
from rules.games.two_d10.field import grid_moves, zone_moves
from rules.games.two_d10.model.grid import Grid
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import Fleeing, Going
from rules.games.two_d10.model.zones import AIR
from rules.text.lines import story


def move(play: Play, who: Sheet, to: str | None) -> None:
    if isinstance(field := play.state.field, Grid):
        grid_moves.move(play, field, who, to)
    else:
        zone_moves.move(play, field, who, to)


def engage(play: Play, who: Sheet, target: Sheet) -> None:
    if target is who:
        raise Refusal("{} can't engage themselves. Choose another target.", who)
    if not target.standing:
        raise Refusal("{} is {}, and can't be engaged.", target, "out of the fight" if target.fled else target.status)
    if play.state.engaged(who, target):
        raise AlreadySo("{} is already engaged with {}.", who, target)
    if who.stance.blocking:
        raise Refusal("{} can't engage while blocking. `/2d10 block` gives the block up, for free.", who)
    if isinstance(field := play.state.field, Grid):
        grid_moves.engage(play, field, who, target)
    else:
        zone_moves.engage(play, field, who, target)


def step(play: Play, who: Sheet, to: str | None) -> None:
    if isinstance(field := play.state.field, Grid):
        grid_moves.step(play, field, who, to)
    else:
        zone_moves.step(play, who, to)


def flee(play: Play, who: Sheet) -> None:
    """[R] It takes an action, and provokes as a move does."""
    require_able_to_flee(play.state, who)
    require_turn(play.state, who)
    if who.stance.blazing:
        raise Refusal("There is no running from a Blaze of Glory.")
    spend(play, who, 1, "fleeing")
    play.then(Fleeing(who=who.id))
    if provoke(play, who, play.state.engaged_with(who)):
        play.say(story("{} turns to flee.", who))


def arrive(play: Play, frame: Going) -> None:
    """Finish a move, unless the GM has changed the map under it."""
    state, who = play.state, play.state[frame.who]
    field = state.field
    is_open = grid_moves.is_free(state, field, frame.end) if isinstance(field, Grid) else field.holds(frame.end)
    if who.stance.place == frame.start and is_open and (who.flying or frame.end != AIR):
        put(play, who, frame.end)
        play.note(who, "moves", frame.end, others=state.engaged_with(who))
    else:
        play.note(who, "stays put", who.stance.place)


def put(play: Play, who: Sheet, place: str) -> None:
    """Put them somewhere else, which ends a block and every engagement."""
    stance = who.stance
    if place == stance.place:
        return
    play.state.disengage(who)
    end_block(play, who)
    stance.took_off_from = stance.place if place == AIR else None
    stance.place = place
