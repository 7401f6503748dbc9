"""The changes that every rule is made of: losses, wounds, tokens, ranges, spots and progress."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.games.twenty_four.model.body import MOST_FOOTING, PARTS, Part, Reserve
from rules.games.twenty_four.model.events import (
    Changed,
    Collapsed,
    Moved,
    Noted,
    Progressed,
    RangeChanged,
    TokenGained,
    Wounded,
)
from rules.games.twenty_four.model.gear import ARMOR
from rules.games.twenty_four.model.play import Play
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.terrain import Range, Spot
from rules.games.twenty_four.model.tokens import Token
from rules.sheets.combatant import Span
from rules.sheets.stats import MOST, stats_line


@contextmanager
def watching(play: Play, who: Sheet) -> Iterator[None]:
    """Tell of a collapse, or a recovery, that the changes inside bring about."""
    before = who.status
    yield
    if who.status == before:
        return
    if axis := who.collapse:
        play.tell(Collapsed(who, axis, dead=who.status == "dead"))
        unlink(play, who)
    else:
        play.tell(Noted(who, "recovers"))


def unlink(play: Play, who: Sheet) -> None:
    """End the tokens that need `who` to be in the fight."""
    who.shed("advantaged")
    for other in play.state.combatants:
        for name in {token.name for token in other.tokens if token.other == who.id}:
            other.shed(name, who)


def lose(play: Play, who: Sheet, reserve: Reserve, amount: int, cause: str = "") -> None:
    with watching(play, who):
        drain(play, who, reserve, amount, cause)


def drain(play: Play, who: Sheet, reserve: Reserve, amount: int, cause: str = "") -> None:
    """Do as `lose`, for a caller that is `watching` already."""
    if amount:
        left = max(getattr(who, reserve) - amount, 0)
        setattr(who, reserve, left)
        play.tell(Changed(who, reserve, -amount, left, who.health, cause))


def regain(play: Play, who: Sheet, reserve: Reserve, amount: int = MOST) -> None:
    most = {"stamina": who.max_stamina, "integrity": ARMOR[who.armor].integrity, "footing": MOST_FOOTING}[reserve]
    now = getattr(who, reserve)
    if (gain := min(amount, most - now)) > 0:
        setattr(who, reserve, now + gain)
        play.tell(Changed(who, reserve, gain, now + gain, who.health))


def wound(play: Play, who: Sheet, part: Part, wounds: int) -> None:
    """Add wounds to a part, or with a negative number heal them. The caller is `watching`."""
    before = who.wounds[part]
    who.wounds[part] = total = min(max(before + wounds, 0), PARTS[part].most)
    if total != before:
        play.tell(Wounded(who, part, total - before, total))


def give(play: Play, who: Sheet, token: Token, *, count: int = 1, span: Span | None = None) -> None:
    who.tokens += [token] * count
    play.tell(TokenGained(who, token, play.state.get(token.other), who.tokens.count(token), span))


def lift(play: Play, who: Sheet, condition: str) -> None:
    if condition not in who.conditions:
        return
    with watching(play, who):
        who.shed(condition)
        for weapon in who.weapons:
            if condition == "gear stressed" and weapon.wear == "stressed":
                weapon.wear = None
        play.tell(Noted(who, "sheds", condition))


def reveal(play: Play, who: Sheet, *, span: Span | None = None) -> None:
    if who.has("revealed"):
        return
    was_hidden = who.is_secret
    give(play, who, Token(name="revealed"), span=span)
    if was_hidden:
        numbers = {key: value for key, value in who.game_stats().items() if not key.startswith("condition")}
        play.tell(Noted(who, "shown", stats_line(numbers)))


def change_range(play: Play, one: Sheet, other: Sheet, to: Range) -> None:
    play.tell(RangeChanged(one, other, to))
    keep_range(play, one, other, to)


def keep_range(play: Play, one: Sheet, other: Sheet, to: Range) -> None:
    """Do as `change_range`, for a caller that has told of it already."""
    if play.state.range(one, other) != to:
        play.state.put_at(one, other, to)
        end_angle(play, one, other)
        end_angle(play, other, one)


def end_angle(play: Play, holder: Sheet, over: Sheet) -> None:
    if holder.shed("advantaged", over):
        play.tell(Noted(holder, "loses angle", other=over))


def arrive_at(play: Play, who: Sheet, spot: Spot) -> None:
    arriving, who.spot = who.spot != spot, spot
    play.tell(Moved(who, spot))
    if arriving and spot == "hazard":
        lose(play, who, "stamina", 1, "to the hazard")


def advance(play: Play, side: str, progress: int) -> None:
    state = play.state
    state.progress[side] = total = min(state.progress.get(side, 0) + progress, MOST)
    play.tell(Progressed(side, total, state.goals.get(side)))
