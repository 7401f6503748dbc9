"""Writing: speech, a turn written up in one form, and the recap."""

from typing import Any

import discord
from discord import app_commands

from bot.delivery import messages
from bot.features.by_post import recap, speech, write_up
from bot.render.controls import PER_MENU, Option, control_id
from cogs import _complete as complete
from cogs._base import (
    Cog,
    Interaction,
    Name,
    Say,
    action_fields,
    control,
    form_field,
    form_menu,
    form_values,
    show_form,
    slash,
)
from rules.chance import Cup
from rules.errors import Refusal
from rules.text.markdown import LONGEST_PROSE


class Prose(Cog):
    @app_commands.rename(alias="as")
    @slash(who=complete.from_table(lambda context, _: speech.suggest(context)))
    async def say(
        self, interaction: Interaction, text: Say | None = None, who: Name | None = None, alias: Name | None = None
    ) -> None:
        """Speak as your character, at any moment and in any channel. With no text, it opens a form.

        Args:
            text: What you say and do, with any [[rolls]] in double brackets
            who: Who speaks, if not your usual character
            alias: GM: any name, such as a shopkeeper's
        """
        if text:
            await self._speak(interaction, text, who, alias)
            return
        async with self.look(interaction) as context:
            voice = await speech.find_voice(context, who, alias)
        fields = [form_field("text", "What you say and do, with any [[rolls]]", most=LONGEST_PROSE)]
        if voice.sheet:
            fields.append(form_field("who", "Who", most=100, default=voice.label or who))
        if alias:
            fields.append(form_field("as", "As", most=100, default=voice.name))
        await show_form(interaction, "say", f"Speak as {voice.name}", *fields)

    @control("say")
    async def say_from_form(self, interaction: Interaction) -> None:
        values = form_values(interaction)
        await self._speak(interaction, values["text"], values.get("who"), values.get("as"))

    async def _speak(self, interaction: Interaction, text: str, who: str | None, alias: str | None) -> None:
        async with self.account(interaction) as account:
            said = await speech.speak(account, text, who, alias, Cup(self.bot.dice))
        if account.hides_options:
            await messages.reply(interaction, "Said. Only you can see who is behind the name.")
        message = await messages.deliver(self.bot, interaction.channel_id or 0, said, interaction)
        await self.bot.tables.note_message(interaction.id, message)

    @control("write")
    async def open_write_up(self, interaction: Interaction) -> None:
        async with self.look(interaction) as context:
            choices = write_up.choices(context)
        actions = write_up.aimed(context.state, choices.offers).values()
        options = [write_up.option(same, secrets=context.sees_secrets) for same in actions]
        targets = {each.target.id: each.target.name for same in actions if same[1:] for each in same if each.target}
        details = "Details, for a choice that ends in …" if any(offer.asks for offer in choices.offers) else None
        fields = [*_action_menus(options), *_target_field(targets), *action_fields(details)]
        await show_form(interaction, control_id("written", choices.prompt), choices.title, *fields)

    @control("written")
    async def submit_write_up(self, interaction: Interaction, prompt: str) -> None:
        values = form_values(interaction)
        chosen = list(filter(None, [values.get("choice"), values.get("other")]))
        if len(chosen) != 1:
            raise Refusal("Choose one action, from either list.")
        target, words, say = (values.get(name, "") for name in ("who", "words", "say"))
        async with self.step(interaction) as referee:
            await write_up.submit(referee, int(prompt), chosen[0], target, words, say)

    @slash()
    async def recap(self, interaction: Interaction) -> None:
        """See what happened here since you last played, and what waits on you."""
        async with self.look(interaction) as context:
            reply = await recap.recap(context)
        await messages.answer(interaction, reply)

    @control("recap")
    async def recap_of(self, interaction: Interaction, table: str) -> None:
        async with self.account(interaction) as account:
            reply = await recap.of_table(account, int(table))
        await messages.answer(interaction, reply)


def _action_menus(options: list[Option]) -> list[discord.ui.Label[Any]]:
    first = form_menu("choice", "What do you do?", options[:PER_MENU])
    if not (more := options[PER_MENU : 2 * PER_MENU]):
        return [first]
    return [_optional(first), _optional(form_menu("other", "Or one of these", more))]


def _target_field(targets: dict[int, str]) -> list[discord.ui.Label[Any]]:
    label = "The target, if it has one"
    if len(targets) > PER_MENU:
        return [form_field("who", label, most=100, required=False)]
    options = [Option(name, f":{id_}") for id_, name in targets.items()]
    return [_optional(form_menu("who", label, options))] if options else []


def _optional(field: discord.ui.Label[Any]) -> discord.ui.Label[Any]:
    assert isinstance(field.component, discord.ui.Select)
    field.component.required, field.component.min_values = False, 0
    return field
