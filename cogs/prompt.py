"""The buttons and menus under a prompt, and `/status`, which shows it again."""

from bot.app import Endround
from bot.delivery import messages
from bot.play import encounters
from bot.play.referee import Referee
from bot.replies import cards
from bot.replies.controls import control_id
from cogs._base import Cog, Interaction, control, form_field, form_values, show_form, slash
from rules.commands import Answer, Next
from rules.errors import Refusal
from rules.marks import typed
from rules.system import Offer

_FIELDS = {
    "stunt": "What is the Stunt?",
    "what": "What do you do?",
    "target": "On whom? Names, a side, or an area's place",
    "to": "Which square?",
    "trigger": "What sets it off?",
}


class Prompt(Cog):
    @slash()
    async def status(self, interaction: Interaction) -> None:
        """See the fight, with the open question and its buttons."""
        await self.show_status(interaction)

    @control("status")
    async def show_status(self, interaction: Interaction) -> None:
        async with self.look(interaction) as referee:
            table, state = referee.table, referee.state
        if state.encounter is None and not state.combatants:
            raise Refusal("Nothing is going on here. `/encounter start` opens a fight, and `/help` shows the way.")
        title = "Between encounters" if state.encounter is None else state.encounter or "The encounter"
        card = cards.prompt(table, referee.now)
        lines = [f"## {typed(title)}", *table.system.view(state, table.rules), *card.lines]
        await messages.reply(interaction, lines, card.rows, secrets=table.shows_secrets(referee.user))

    @control("play")
    async def play(self, interaction: Interaction, prompt: str, key: str) -> None:
        try:
            async with self.step(interaction) as referee:
                offer = _offer(referee, prompt, key)
                if offer.asks:
                    raise _NeedsWords(offer)
                referee.played, referee.fold = True, isinstance(offer.command, Answer)
                referee.play(offer.command)
        except _NeedsWords as needs:
            await _ask(interaction, control_id("words", prompt, key), needs.offer)

    @control("words")
    async def play_with_words(self, interaction: Interaction, prompt: str, key: str) -> None:
        values = form_values(interaction)
        async with self.step(interaction) as referee:
            offer = _offer(referee, prompt, key)
            if not values["words"].strip():
                raise Refusal("The form was empty.")
            referee.played = True
            referee.play(offer.command.model_copy(update={offer.asks: values["words"].strip()}), values.get("say"))

    @control("menu")
    async def open_menu(self, interaction: Interaction, prompt: str, menu: str) -> None:
        async with self.look(interaction) as referee:
            _require_fresh(referee, prompt)
            inside = cards.in_menu(referee.table, menu)
            if not inside:
                raise Refusal("There is nothing to choose there any more. `/status` shows what you can do.")
            referee.check(inside[0].command)
        card = cards.folded_menu(referee.table, inside, secrets=referee.table.shows_secrets(referee.user))
        await messages.reply(interaction, card.lines, card.rows)

    @control("begin")
    async def begin(self, interaction: Interaction, prompt: str) -> None:
        async with self.step(interaction) as referee:
            _require_fresh(referee, prompt)
            referee.play(Next())

    @control("continue")
    async def continue_(self, interaction: Interaction, prompt: str) -> None:
        async with self.step(interaction) as referee:
            referee.require_gm()
            _require_fresh(referee, prompt)
            referee.state.ruling, referee.played = False, True
            referee.tell("▶️ The GM lets play continue.")

    @control("end")
    async def end(self, interaction: Interaction, prompt: str) -> None:
        async with self.step(interaction) as referee:
            referee.require_gm()
            _require_fresh(referee, prompt)
            encounters.end(referee)


class _NeedsWords(Exception):
    """Leaves the transaction, so that a form can be shown."""

    def __init__(self, offer: Offer) -> None:
        self.offer = offer


def _require_fresh(referee: Referee, prompt: str) -> None:
    if int(prompt) != referee.table.prompt:
        raise Refusal("Play has moved on since that was posted. `/status` has the current buttons.")


def _offer(referee: Referee, prompt: str, key: str) -> Offer:
    _require_fresh(referee, prompt)
    offer = next((offer for offer in cards.offers(referee.table) if cards.offer_key(offer) == key), None)
    if not offer:
        raise Refusal("That is no longer possible. `/status` shows what is.")
    referee.check(offer.command)
    return offer


async def _ask(interaction: Interaction, id_: str, offer: Offer) -> None:
    words = form_field("words", _FIELDS.get(offer.asks, offer.asks.capitalize()), most=300)
    say = form_field("say", "Narration", most=1_500, required=False)
    await show_form(interaction, id_, offer.label.rstrip("…"), words, say)


async def setup(bot: Endround) -> None:
    await bot.add_cog(Prompt(bot))
