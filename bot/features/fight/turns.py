"""Playing on, by a typed command or by a prompt's controls."""

from bot.features.characters import sheets
from bot.render.controls import Button, Card, control_id
from bot.session.context import Context
from bot.session.referee import Referee, require_one_roller
from bot.session.step import Happened
from bot.table import Table
from bot.views import cards, encounter_cards
from rules.auto.plans import Pressed, Queued
from rules.engine.choices import Offer
from rules.engine.commands import Action, Answer, Attack, Edge, Next, Rest, Save
from rules.errors import Refusal
from rules.game import require_rules
from rules.sheets.combatant import PARTY


class Stale(Refusal):
    """A control was used whose prompt is over."""

    code = "stale"

    def __init__(self, table: Table) -> None:
        super().__init__("Play has moved on since that was posted. `/status` has the current buttons.")
        self.card, self.tracker = table.card, table.tracker

    def is_old_card(self, message: int) -> bool:
        """Return whether a message is from before the live card, and so should have no buttons."""
        return message < (self.card or self.tracker or 0) and message != self.tracker


def next_turn(referee: Referee, who: str | None, say: str | None) -> None:
    turn, sharing = referee.state.turn, referee.state.sharing_turn()
    if who and turn and referee.actor(who) is not turn and referee.state.up():
        raise Refusal("It is {}'s turn. Leave `who` out to end it.", turn)
    named = referee.actors(who) if who and sharing else []
    if idle := [each for each in named if each not in sharing]:
        raise Refusal("{} is not up, and has no turn to end.", idle[0])
    referee.play(Next(parts=tuple(each.id for each in named)), say)


def answer(referee: Referee, choice: str, who: str | None, say: str | None, rolled: str | None) -> None:
    if who:
        referee.state.ask_first([referee.actor(who)])
    elif not referee.is_gm:  # a GM may well mean the open question, whoever it is for
        referee.state.ask_first(list(filter(referee.plays, referee.state.combatants)))
    question = referee.table.question
    if who and question and referee.actor(who) is not question.who:
        raise Refusal("The question is for {}.", question.who or "the GM")
    referee.play(Answer(choice=choice), say, rolled)


def require_defense(context: Context) -> None:
    game, question = context.table.game, context.table.question
    require_rules(game)
    if not any(kind.is_defense for kind in game.QUESTIONS.values()):
        raise Refusal(f"{game.TITLE} has no `/defend`. `/answer` answers its questions.")
    if question and not game.QUESTIONS[question.kind].is_defense:
        raise Refusal("The open question is not a defense: {}. Use `/answer`.", question.text)


def save(
    referee: Referee, who: str | None, ability: str, edge: Edge | None, say: str | None, rolled: str | None
) -> None:
    actors = referee.actors(who)
    require_one_roller(actors, rolled)
    referee.narrate(say)
    for actor in [each for each in actors if each.status != "dead"] or actors:
        referee.play(Save(actor=actor.id, ability=ability, edge=edge), rolled=rolled)


def require_fresh(context: Context, prompt: str) -> None:
    if int(prompt) != context.table.prompt:
        raise Stale(context.table)


def offered(context: Context, prompt: str, key: str) -> Offer:
    require_fresh(context, prompt)
    offer = next((offer for offer in cards.offers(context.table) if cards.offer_key(offer) == key), None)
    if not offer:
        raise Refusal("That is no longer possible. `/status` shows what is.")
    context.check(offer.command)
    return offer


def take(referee: Referee, offer: Offer, words: str = "", say: str | None = None) -> None:
    """Play an offer, with the `words` that it asks for."""
    if offer.asks and not words.strip():
        raise Refusal("The form was empty.")
    referee.record(Happened.MOVED_ON)
    referee.record(Happened.CLICKED)
    referee.play(offer.command.but(**{offer.asks: words.strip()}) if offer.asks else offer.command, say)
    command, state = offer.command, referee.state
    if isinstance(command, Action) and state.turn and state.turn.id == command.actor:
        rest = [Queued.of(each.but(by_gm=referee.is_gm)) for each in offer.then]
        referee.table.plans.pressed = Pressed(turn=state.turn_number, last=command.slash, rest=rest)


def attack(referee: Referee, command: Attack, say: str | None, rolled: str | None) -> None:
    """Attack, and put under the reply a button for whatever the game leaves to be settled later."""
    game = referee.table.game
    earlier = game.follow_ups(referee.state)
    referee.play(command, say, rolled)
    if offers := [offer for offer in game.follow_ups(referee.state) if offer not in earlier]:
        buttons = [Button(offer.label, control_id("follow_up", cards.offer_key(offer)), "danger") for offer in offers]
        referee.report.rows.append(buttons)


def follow_up(referee: Referee, key: str) -> None:
    for offer in referee.table.game.follow_ups(referee.state):
        if cards.offer_key(offer) == key:
            referee.play(offer.command)
            return
    raise Refusal("That has been dealt with, or is too long ago. `/gm damage` deals any amount.")


def menu(context: Context, prompt: str, key: str) -> Card:
    require_fresh(context, prompt)
    inside = cards.in_menu(context.table, key)
    if not inside:
        raise Refusal("There is nothing to choose there any more. `/status` shows what you can do.")
    return cards.private_menu(context.table, _theirs(context, inside), secrets=context.sees_secrets)


def _theirs(context: Context, offers: list[Offer]) -> list[Offer]:
    """Return the offers that the caller may take, since a menu can hold several players'. Refuse if there is none."""
    theirs, refusals = [], []
    for offer in offers:
        try:
            context.check(offer.command)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            theirs.append(offer)
    if not theirs:
        raise refusals[0]
    return theirs


async def own_foes(context: Context) -> Card:
    context.require_gm()
    card = encounter_cards.own_foes(context.table, (await sheets.templates(context, context.table.game)).values())
    if not card.rows:
        raise Refusal("You have no foes of your own yet. `/bestiary save` keeps one, and `/npc add` adds any.")
    return card


def begin(referee: Referee, prompt: str) -> None:
    require_fresh(referee, prompt)
    referee.check(Next())
    if len(referee.state.standing_sides()) < 2:
        raise Refusal("A fight needs two sides. Players press **Join**, and `/npc add` or `/gm reveal` brings in foes.")
    referee.play(Next())


def continue_(referee: Referee) -> None:
    referee.state.ruling = False
    referee.record(Happened.MOVED_ON)
    referee.record(Happened.CLICKED)
    referee.tell("▶️ The GM lets play continue.")


def rest(referee: Referee, kind: str, prompt: str | None, pressed: int) -> None:
    """Rest the caller's characters, or for a GM the whole party. A card's buttons give one rest.

    An earlier release's button has no `prompt`, and works while the message `pressed` is the table's latest.
    """
    if prompt:
        require_fresh(referee, prompt)
    elif referee.loaded.undelivered or referee.table.card not in (None, pressed):
        raise Stale(referee.table)
    referee.record(Happened.MOVED_ON)
    resting = [
        each for each in referee.state.combatants if referee.plays(each) or (referee.is_gm and each.side == PARTY)
    ]
    referee.play(Rest(who=tuple(each.id for each in resting), kind=kind))
