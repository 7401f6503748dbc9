"""The four moves of the Position intent, and pushes."""

from typing import Literal

from rules.games.twenty_four.combat.effects import advance, arrive_at, change_range, end_angle, lift, lose, regain
from rules.games.twenty_four.model.body import MOST_FOOTING, Reserve
from rules.games.twenty_four.model.events import Noted
from rules.games.twenty_four.model.play import Exchange, Option, Play, asks
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import Resolution, State
from rules.games.twenty_four.model.terrain import SPOTS, Range, Spot, stepped

STRAIN, LOSE_POSITION = "Strain", "Lose position"
BLOCKED_LOSSES: dict[str, tuple[int, Reserve]] = {STRAIN: (1, "stamina"), LOSE_POSITION: (1, "footing")}


def barred_by_tokens(actor: Sheet, target: Sheet) -> list[Literal["Close", "Withdraw"]]:
    if actor.has("path denied"):
        return ["Close", "Withdraw"]
    return ["Close"] if actor.has("lane held") and not actor.held("lane held", target) else []


def off_balance(state: State, who: Sheet) -> list[str]:
    """Return what Reorient would put right."""
    flanked = any(other.held("advantaged", who) for other in state.combatants)
    troubles = {"pinned": who.has("pinned"), "prone": who.has("prone"), "Advantaged Position": flanked}
    return [name for name, holds in (troubles | {"footing": who.footing < MOST_FOOTING}).items() if holds]


def _can_close(now: Exchange) -> bool:
    return now.range != "grapple" and not now.actor.rooted and "Close" not in now.action.barred


def _can_withdraw(now: Exchange) -> bool:
    free = not now.actor.rooted and "Withdraw" not in now.action.barred
    return free and now.range != "separated" and now.actor.spot != "corner"


def _step(play: Play, now: Exchange, steps: int) -> None:
    change_range(play, now.actor, now.target, stepped(now.range, steps))
    if now.actor.spot != "open":
        arrive_at(play, now.actor, "open")


def _reorient(play: Play, now: Exchange) -> None:
    actor = now.actor
    lift(play, actor, "pinned")
    lift(play, actor, "prone")
    for other in now.state.combatants:
        end_angle(play, other, actor)
    regain(play, actor, "footing", 1)


def _take_ground(spot: Spot) -> Option:
    return Option(
        lambda play, now: arrive_at(play, now.actor, spot),
        lambda now: spot in now.state.spots and spot != now.actor.spot,
    )


MOVES = {
    "Close": Option(lambda play, now: _step(play, now, -1), _can_close),
    "Withdraw": Option(lambda play, now: _step(play, now, +1), _can_withdraw),
    "Take ground": Option(asks("ground"), lambda now: now.state.terrain),
    "Reorient": Option(_reorient, lambda now: off_balance(now.state, now.actor)),
}
GROUND = {str(spot): _take_ground(spot) for spot in SPOTS}


def open_moves(state: State, actor: Sheet, target: Sheet) -> list[str]:
    """Return the moves that a success at Position would offer, before it is declared."""
    barred = barred_by_tokens(actor, target)
    action = Resolution(actor=actor.id, target=target.id, intent="position", outcome="Success", barred=barred)
    now = Exchange(state, action, actor, target)
    return [id_ for id_, move in MOVES.items() if move.offered(now)]


def push(play: Play, now: Exchange) -> None:
    if SPOTS[now.target.spot].blocks_push:
        play.tell(Noted(now.target, "blocked", SPOTS[now.target.spot].where))
        now.then("blocked push")
    else:
        play.tell(Noted(now.target, "pushed"))
        now.then("follow", "landing")


def range_after_push(now: Exchange) -> Range:
    return stepped(now.range, 2 if now.actor.spot == "high ground" else 1)


def scores_by_pushing(now: Exchange, spot: Spot) -> bool:
    return spot == "hazard" != now.target.spot and now.target.side != now.actor.side


def _land(spot: Spot) -> Option:
    def take(play: Play, now: Exchange) -> None:
        scores = scores_by_pushing(now, spot)
        arrive_at(play, now.target, spot)
        if scores:
            advance(play, now.actor.side, 1)

    return Option(take, lambda now: now.state.terrain and spot in now.state.spots)


def _take_push(amount: int, reserve: Reserve) -> Option:
    return Option(lambda play, now: lose(play, now.target, reserve, amount))


FOLLOW_UPS = {
    "Pursue": Option(lambda play, now: play.tell(Noted(now.actor, "pursues", now.range.title()))),
    "Hold": Option(lambda play, now: change_range(play, now.actor, now.target, range_after_push(now))),
}
LANDINGS = {str(spot): _land(spot) for spot in SPOTS}
BLOCKED_PUSH = {id_: _take_push(*loss) for id_, loss in BLOCKED_LOSSES.items()}
