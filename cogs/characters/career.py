"""A character's life: guided creation, buying, levels and fleeing."""

from typing import Any

from discord import app_commands

from bot.delivery import messages
from bot.features.characters import creation, levels, seating, shop
from bot.features.characters.creation import Draft
from bot.features.fight import history
from bot.render.controls import control_id
from bot.render.pages import Reply
from bot.render.sizes import FORM_FIELD
from bot.views import cards
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Say, Sentence, control, form_field, form_values, show_form, slash
from rules.campaign.fates import Flee
from rules.campaign.receiving import Buy
from rules.errors import Refusal
from rules.game import AnyGame
from rules.names import LONGEST_NAME, tidy
from rules.sheets.belongings import RICHEST

_STOCK = complete.from_table(lambda context, _: [each.name for each in shop.for_sale(context)], several=True)


class Career(Cog):
    @control("new_character")
    async def ask_name(self, interaction: Interaction) -> None:
        async with self.look(interaction) as context:
            game = context.table.game
        if not game.CREATION:
            await show_stats_form(interaction, game, None, game.HEROES[0].stats.replace(", ", "\n"))
            return
        name = form_field("name", "Name", most=LONGEST_NAME)
        await show_form(interaction, control_id("new_name", game.KEY), f"A new {game.TITLE} character", name)

    @control("new_name")
    async def take_name(self, interaction: Interaction, system: str) -> None:
        await begin(interaction, system, form_values(interaction)["name"])

    @control("new")
    async def next_step(self, interaction: Interaction, *_: str) -> None:
        async with self.look(interaction) as context:
            card = creation.card(context, _draft(interaction))
        await messages.replace_clicked(interaction, Reply(card.lines, card.rows, colour=cards.colour_at(context.table)))

    @control("new_roll")
    async def roll_scores(self, interaction: Interaction, *_: str) -> None:
        async with self.step(interaction) as referee:
            creation.roll(referee, _draft(interaction))

    @control("new_form")
    async def use_the_form(self, interaction: Interaction, *_: str) -> None:
        draft = _draft(interaction)
        async with self.look(interaction) as context:
            text = creation.form_text(context, draft)
        await show_stats_form(interaction, draft.game, draft.name, text)

    @control("made")
    async def accept(self, interaction: Interaction, *ids: str) -> None:
        async with self.step(interaction) as referee:
            await creation.accept(referee, _draft(interaction), ids[-1])

    @slash(what=_STOCK, who=complete.who)
    async def buy(
        self,
        interaction: Interaction,
        what: Sentence | None = None,
        price: app_commands.Range[int, 0, RICHEST] | None = None,
        who: Name | None = None,
    ) -> None:
        """Pay for something and get it. Alone, it lists the stock.

        Args:
            what: Such as: Longsword, 3 rations
            price: The total in gold, if not the stock's
        """
        if what:
            async with self.party_step(interaction) as referee:
                referee.play(Buy(actor=referee.actor(who).id, what=what, price=price))
            return
        if price is not None:
            raise Refusal("Say `what` that price is for.")
        async with self.party_look(interaction) as context:
            card = shop.card(context, who)
        await messages.reply(interaction, card.lines, card.rows, colour=cards.colour_at(context.table))

    @control("buy")
    async def buy_chosen(self, interaction: Interaction, table: str, buyer: str, _shelf: str, chosen: str) -> None:
        async with self.party_step(interaction, table) as referee:
            shop.buy_chosen(referee, int(buyer), chosen)

    @control("level")
    async def level(self, interaction: Interaction, table: str, seat: str, level: str, chosen: str = "") -> None:
        async with self.party_step(interaction, table) as referee:
            levels.gain_by_button(referee, int(seat), int(level), chosen)

    @control("agree")
    async def agree_to_undo(self, interaction: Interaction, asker: str, head: str, count: str) -> None:
        async with self.party_step(interaction) as referee:
            await history.undo_by_consent(referee, int(asker), int(head), int(count))

    @slash(who=complete.who)
    async def flee(self, interaction: Interaction, who: Name | None = None, say: Say | None = None) -> None:
        """Run from this fight. You keep your seat."""
        async with self.step(interaction) as referee:
            referee.play(Flee(actor=referee.actor(who).id), say)


async def begin(interaction: Interaction, system: str | None, name: str) -> None:
    """Start making a character: by its game's steps, or with the form where it has none."""
    async with Cog.look(interaction) as context:
        await seating.require_new_name(context, name)
        draft = Draft(context.game_named(system), tidy(name))
        card = creation.card(context, draft) if draft.game.CREATION else None
    if card:
        await messages.reply(interaction, card.lines, card.rows, colour=cards.colour_at(context.table))
    else:
        await show_stats_form(interaction, draft.game, draft.name, creation.form_text(context, draft))


async def show_stats_form(interaction: Interaction, game: AnyGame, name: str | None, stats: str) -> None:
    await show_form(
        interaction,
        control_id("create", game.KEY),
        f"A new {game.TITLE} character",
        form_field("name", "Name", most=LONGEST_NAME, default=name),
        form_field("stats", "Stats: change this example", most=FORM_FIELD, default=stats[:FORM_FIELD]),
    )


def _draft(interaction: Interaction) -> Draft:
    data: dict[str, Any] = dict(interaction.data or {})
    return Draft.read(data["custom_id"], *data.get("values", ()))
