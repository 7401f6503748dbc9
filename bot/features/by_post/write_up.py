"""A whole post from one form: an action or an answer, with its narration. Out of turn it is queued."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.features.by_post import orders
from bot.features.dice import rolls
from bot.features.fight import turns
from bot.render.controls import Option, key
from bot.render.markdown import plain
from bot.session.context import Context
from bot.session.referee import Referee
from bot.store import rolls as stored
from bot.views import cards
from rules.auto.plans import Queued
from rules.dice import inline_rolls, parse
from rules.dice.rolling.macros import expand
from rules.engine.choices import Offer
from rules.engine.commands import Act, Action, Answer, Deed, GiveTurn
from rules.engine.scene import Scene
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.text import some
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


class Aimed(NamedTuple):
    """An offer as its action and its target, which a form asks for apart."""

    offer: Offer
    action: str
    """The key that it shares with the same action on other targets."""
    target: Combatant | None


def choices(context: Context) -> Choices:
    """Return what the caller can play now if play waits on them, and else what they can queue."""
    table = context.table
    if not table.awaited():
        raise Refusal("No fight is under way here. `/say` speaks at any moment.")
    if context.user not in table.waiting_for(context.now) and (ahead := _to_queue(context)):
        return Choices("Queue your next turn", ahead, table.prompt)
    if playable := _to_play(context):
        return Choices("Your answer" if table.question else "Your turn", playable, table.prompt)
    if any(context.plays(each) and each.active for each in context.state.combatants):
        raise Refusal("It is not your turn, and there is nothing to queue. `/say` speaks at any moment.")
    raise Refusal("You have nobody here who can act. `/join` seats a character, and `/say` speaks at any moment.")


def aimed(state: Scene[Combatant], offers: list[Offer]) -> dict[str, list[Aimed]]:
    """Return the offers by action. Those on the card come before those that it puts away."""
    distinct = {cards.offer_key(offer): offer for offer in offers}.values()
    actions: dict[str, list[Aimed]] = {}
    for offer in sorted(distinct, key=lambda offer: (bool(offer.menu), not offer.main)):
        each = _apart(state, offer)
        actions.setdefault(each.action, []).append(each)
    return actions


def _apart(state: Scene[Combatant], offer: Offer) -> Aimed:
    for field in ("target", "against"):
        named = getattr(offer.command, field, None)
        target = next((each for each in state.combatants if named in (each.id, each.name)), None)
        if target and offer.asks != field:
            commands = [each.but(**{field: type(named)()}) for each in (offer.command, *offer.then)]
            keys = (cards.offer_key(Offer("", each, asks=offer.asks)) for each in commands)
            return Aimed(offer, key("".join(keys)), target)
    return Aimed(offer, cards.offer_key(offer), None)


def option(same: list[Aimed], *, secrets: bool) -> Option:
    """Return an action for the form's list. One that has a single target is whole, and names it."""
    first = next((each for each in same if each.target and each.target.name in each.offer.label), same[0])
    if len(same) == 1 or not first.target:
        return Option(first.offer.label, cards.offer_key(first.offer), plain(first.offer.hint, secrets=secrets))
    before, _, after = first.offer.label.rpartition(f" {first.target.name}")
    hints = {plain(each.offer.hint, secrets=secrets) for each in same}
    return Option(f"{before} the target{after}", first.action, "" if len(hints) > 1 else hints.pop())


async def submit(referee: Referee, prompt: int, chosen: str, target: str, words: str, say: str) -> None:
    """Play or queue what was chosen. Writing takes a while, so an action outlasts the prompt that it was written at."""
    fresh = prompt == referee.table.prompt
    playable = [offer for offer in _to_play(referee) if fresh or isinstance(offer.command, Action)]
    if offer := _chosen(referee, playable, chosen, target):
        await play(referee, offer, words, say)
    elif offer := _chosen(referee, _to_queue(referee), chosen, target):
        await _queue(referee, offer, *_read(offer, words, say))
    else:
        raise Refusal("Play moved on while you wrote, and that choice is no longer open. `/status` shows what is.")


def _chosen(context: Context, offers: list[Offer], chosen: str, target: str) -> Offer | None:
    """Return the offer that a form's answers mean. `target` is a name, or from a list an id after a colon."""
    if whole := next((offer for offer in offers if cards.offer_key(offer) == chosen), None):
        return whole
    if not (same := aimed(context.state, offers).get(chosen)):
        return None
    possible = {each.target.id: each.offer for each in same if each.target}
    names = some(context.state.each(possible))
    if not target.strip():
        raise Refusal("That action needs its target: one of {}.", names)
    who = context.state[int(listed[1])] if (listed := re.fullmatch(r":([0-9]{1,9})", target)) else context.find(target)
    if who.id not in possible:
        raise Refusal("{} can't be the target of that. It takes one of {}.", who, names)
    return possible[who.id]


async def play(referee: Referee, offer: Offer, details: str, narration: str) -> None:
    """Play an offer from a form, with the `[[dice]]` in its narration rolled."""
    words, say = _read(offer, details, narration)
    if inline_rolls(say):
        command = offer.command
        who = referee.state[command.actor] if isinstance(command, Deed) else next(iter(referee.table.awaited()), None)
        rolled = await rolls.in_prose(referee, say, who if referee.is_gm or referee.plays(who) else None, referee.cup)
        referee.tell(rolled.prose, *rolled.dice)
        say = ""
    turns.take(referee, offer, words, say)


async def _queue(referee: Referee, offer: Offer, words: str, say: str) -> None:
    """Queue an offer. Its narration's dice are checked now and thrown when it runs, so nobody knows them ahead."""
    action = offer.command.but(**{offer.asks: words} if offer.asks else {})
    assert isinstance(action, Action)
    first, *then = (Queued.of(replace(each, by_gm=referee.is_gm)) for each in (action, *offer.then))
    if inline_rolls(say):
        say, first.rolls = expand(say, await stored.macros(referee.db, referee.user))[0], True
        parse(say, referee.state[action.actor].numbers())
    first.say = say or None
    orders.enqueue(referee, first, *then)


def narration_will_do(offer: Offer) -> bool:
    """Return whether the narration can stand in for the words that an offer asks for."""
    return isinstance(offer.command, Act)


def _read(offer: Offer, details: str, narration: str) -> tuple[str, str]:
    """Return the words that an offer asks for, and its narration. Nothing in either field is dropped."""
    details, narration = details.strip(), narration.strip()
    if not offer.asks:
        return "", f"{narration}\n\n{details}".strip()
    if details:
        return details, narration
    if not narration or not narration_will_do(offer):
        raise Refusal("That action needs its details: fill in the form's last field.")
    start = opening(narration, _OPENING)
    return start, "" if start == narration and "\n" not in start and not inline_rolls(start) else narration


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
