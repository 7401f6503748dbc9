"""A whole post from one form: an action or an answer, with its narration. Out of turn it is queued."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.features.by_post import orders
from bot.features.fight import turns
from bot.render.controls import PER_MENU
from bot.session.context import Context
from bot.session.referee import Referee
from bot.views import cards
from rules.auto.plans import Queued
from rules.engine.choices import Offer
from rules.engine.commands import Act, Action, Answer, GiveTurn
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.text.markdown import opening

_MOST_ACTORS = 5
_MOST_QUESTIONS = 20
_OPENING = 100


@dataclass(frozen=True)
class Choices:
    """What a form offers."""

    title: str
    offers: list[Offer]
    prompt: int


def choices(context: Context) -> Choices:
    """Return what the caller can play now if play waits on them, and else what they can queue."""
    table = context.table
    if not table.awaited():
        raise Refusal("No fight is under way here. `/say` speaks at any moment.")
    if context.user not in table.waiting_for(context.now) and (ahead := _to_queue(context)):
        return Choices("Queue your next turn", _for_a_menu(ahead), table.prompt)
    if playable := _to_play(context):
        return Choices("Your answer" if table.question else "Your turn", _for_a_menu(playable), table.prompt)
    if any(context.plays(each) and each.active for each in context.state.combatants):
        raise Refusal("It is not your turn, and there is nothing to queue. `/say` speaks at any moment.")
    raise Refusal("You have nobody here who can act. `/join` seats a character, and `/say` speaks at any moment.")


def submit(referee: Referee, prompt: int, key: str, words: str, say: str) -> None:
    """Play or queue what was chosen. Writing takes a while, so an action outlasts the prompt that it was written at."""
    fresh = prompt == referee.table.prompt
    for offer in _to_play(referee):
        if cards.offer_key(offer) == key and (fresh or isinstance(offer.command, Action)):
            turns.take(referee, offer, *read(offer, words, say))
            return
    for offer in _to_queue(referee):
        if cards.offer_key(offer) == key:
            words, say = read(offer, words, say)
            action = offer.command.but(**{offer.asks: words} if offer.asks else {})
            assert isinstance(action, Action)
            orders.enqueue(referee, Queued.of(replace(action, by_gm=referee.is_gm), say or None))
            return
    raise Refusal("Play moved on while you wrote, and that choice is no longer open. `/status` shows what is.")


def narration_will_do(offer: Offer) -> bool:
    """Return whether the narration can stand in for the words that an offer asks for."""
    return isinstance(offer.command, Act)


def read(offer: Offer, details: str, narration: str) -> tuple[str, str]:
    """Return the words that an offer asks for, and its narration. Nothing in either field is dropped."""
    details, narration = details.strip(), narration.strip()
    if not offer.asks:
        return "", f"{narration}\n\n{details}".strip()
    if details:
        return details, narration
    if not narration or not narration_will_do(offer):
        raise Refusal("That action needs its details: fill in the form's last field.")
    start = opening(narration, _OPENING)
    return start, "" if start == narration and "\n" not in start else narration


def _to_play(context: Context) -> list[Offer]:
    playable = []
    for offer in cards.offers(context.table):
        with suppress(Refusal):
            context.check(offer.command)
            playable.append(offer)
    return playable


def _to_queue(context: Context) -> list[Offer]:
    """Return the actions of those whom the caller plays, as they would be if their turn came now."""
    plans, standing = context.table.plans, [each for each in context.state.combatants if each.active]
    npcs = [each for each in standing if context.is_gm and not each.player and not plans.on_autopilot(each)]
    actors = [*filter(context.plays, standing), *npcs][:_MOST_ACTORS]
    return [
        offer._replace(label=f"{who.name}: {offer.label}" if len(actors) > 1 else offer.label, hint="")
        for who in actors
        for offer in _in_next_turn(context, who)
    ]


def _in_next_turn(context: Context, who: Combatant) -> list[Offer]:
    trial = context.table.copy()
    try:
        trial.rehearse(GiveTurn(target=who.id))
        for _ in range(_MOST_QUESTIONS):
            if not (question := trial.question):
                break
            trial.rehearse(Answer(choice=question.default))
    except Refusal:
        return []
    legal = [] if trial.question else trial.legal()
    return [offer for offer in legal if isinstance(offer.command, Action) and offer.command.actor == who.id]


def _for_a_menu(offers: list[Offer]) -> list[Offer]:
    """Return as many as a menu holds: those on the card come before those that it puts away."""
    distinct = {cards.offer_key(offer): offer for offer in offers}.values()
    return sorted(distinct, key=lambda offer: (bool(offer.menu), not offer.main))[:PER_MENU]
