"""What each of the five intents does on a success."""

from rules.games.twenty_four.combat.effects import give, reveal
from rules.games.twenty_four.combat.harm import strike
from rules.games.twenty_four.combat.position import MOVES
from rules.games.twenty_four.combat.turns import seize_tempo
from rules.games.twenty_four.model.events import Noted
from rules.games.twenty_four.model.play import Effect, Exchange, Option, Play, asks
from rules.games.twenty_four.model.tokens import INTENTS, Intent, Token


def _position(play: Play, now: Exchange) -> None:
    if any(move.offered(now) for move in MOVES.values()):
        now.then("move")
    else:
        play.tell(Noted(now.actor, "nowhere to move"))


def _read(play: Play, now: Exchange) -> None:
    reveal(play, now.target)
    give(play, now.actor, Token(name="insight", other=now.target.id))


def _forbid(intent: Intent) -> Option:
    def take(play: Play, now: Exchange) -> None:
        now.target.shed("controlled")
        give(play, now.target, Token(name="controlled", choice=intent))

    return Option(take)


ON_SUCCESS: dict[Intent, Effect] = {
    "harm": strike,
    "position": _position,
    "control": asks("forbid"),
    "tempo": lambda play, now: seize_tempo(play, now.actor, now.target),
    "read": _read,
}
INTENTS_TO_FORBID = {label: _forbid(intent) for label, intent in INTENTS.items()}
