"""The buttons and menus under a prompt, and `/status`, which shows it again."""

from bot.delivery import messages
from bot.features.by_post import write_up
from bot.features.fight import encounters, hiding, npcs, turns
from bot.render.controls import control_id
from bot.render.pages import Reply
from bot.views import cards, hidden_foes
from bot.views.encounter_cards import OWN_FOES
from cogs._base import Cog, Interaction, action_fields, control, form_values, show_form, slash
from rules.engine.choices import Offer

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
        async with self.look(interaction) as context:
            card = cards.status(context.table, context.now, for_gm=context.is_gm)
            card.lines[1:1] = hidden_foes.reminder(context.state) if context.is_gm else []
        colour = cards.colour_at(context.table, card.colour)
        await messages.answer(
            interaction, Reply(card.lines, card.rows, lead=card.lead, colour=colour, secrets=context.sees_secrets)
        )

    @control("play")
    async def play(self, interaction: Interaction, prompt: str, key: str) -> None:
        try:
            async with self.step(interaction) as referee:
                offer = turns.offered(referee, prompt, key)
                if offer.asks:
                    raise _NeedsWords(offer)
                turns.take(referee, offer)
        except _NeedsWords as needs:
            await _ask(interaction, control_id("words", prompt, key), needs.offer)

    @control("words")
    async def play_with_words(self, interaction: Interaction, prompt: str, key: str) -> None:
        values = form_values(interaction)
        async with self.step(interaction) as referee:
            offer = turns.offered(referee, prompt, key)
            await write_up.play(referee, offer, values.get("words", ""), values.get("say", ""))

    @control("menu")
    async def open_menu(self, interaction: Interaction, prompt: str, menu: str) -> None:
        async with self.look(interaction) as context:
            card = turns.menu(context, prompt, menu)
        await self.bot.sender.cards.show_menu(interaction, Reply(card.lines, card.rows, secrets=context.sees_secrets))

    @control("follow_up")
    async def follow_up(self, interaction: Interaction, key: str) -> None:
        async with self.step(interaction) as referee:
            turns.follow_up(referee, key)

    @control("begin")
    async def begin(self, interaction: Interaction, prompt: str) -> None:
        async with self.step(interaction) as referee:
            turns.begin(referee, prompt)

    @control("continue")
    async def continue_(self, interaction: Interaction, prompt: str) -> None:
        async with self.step(interaction) as referee:
            referee.require_gm(even_stepped_down=True)
            turns.require_fresh(referee, prompt)
            turns.continue_(referee)

    @control("end")
    async def end(self, interaction: Interaction, prompt: str) -> None:
        async with self.step(interaction) as referee:
            referee.require_gm()
            turns.require_fresh(referee, prompt)
            hiding.require_none(referee)
            encounters.end(referee)

    @control("monster")
    async def add_monster(self, interaction: Interaction, chosen: str) -> None:
        if chosen == OWN_FOES:
            async with self.look(interaction) as context:
                card = await turns.own_foes(context)
            await messages.reply(interaction, card.lines, card.rows)
            return
        async with self.step(interaction) as referee:
            await npcs.add_chosen(referee, chosen)

    @control("next_fight")
    async def next_fight(self, interaction: Interaction) -> None:
        async with self.step(interaction) as referee:
            await encounters.start(referee, None, None, None, None)

    @control("rest")
    async def rest(self, interaction: Interaction, kind: str, prompt: str | None = None) -> None:
        assert interaction.message
        async with self.step(interaction) as referee:
            turns.rest(referee, kind, prompt, interaction.message.id)


class _NeedsWords(Exception):
    """Leaves the transaction, so that a form can be shown."""

    def __init__(self, offer: Offer) -> None:
        self.offer = offer


async def _ask(interaction: Interaction, id_: str, offer: Offer) -> None:
    details = _FIELDS.get(offer.asks, offer.asks.capitalize())
    fields = action_fields(details, required=not write_up.narration_will_do(offer))
    await show_form(interaction, id_, offer.label.rstrip("…"), *fields)
