"""The buttons of a check that the GM has called for. Each names its table, since it may be in another channel."""

from bot.features.campaign import checks
from bot.render.controls import control_id
from cogs._base import Cog, Interaction, action_fields, control, form_values, show_form


class Checks(Cog):
    @control("check")
    async def roll(self, interaction: Interaction, table: str, check: str) -> None:
        async with self.party_step(interaction, table) as referee:
            checks.roll(referee, int(check))

    @control("check_form")
    async def ask_narration(self, interaction: Interaction, table: str, check: str) -> None:
        async with self.party_look(interaction, table) as context:
            checks.rollers(context, int(check))
        await show_form(interaction, control_id("check_told", table, check), "Narrate and roll", *action_fields(None))

    @control("check_told")
    async def roll_with_narration(self, interaction: Interaction, table: str, check: str) -> None:
        async with self.party_step(interaction, table) as referee:
            checks.roll(referee, int(check), form_values(interaction).get("say"))

    @control("check_rest")
    async def roll_for_the_rest(self, interaction: Interaction, table: str, check: str) -> None:
        async with self.party_step(interaction, table) as referee:
            checks.roll_for_the_rest(referee, int(check))

    @control("after_check")
    async def follow_up(self, interaction: Interaction, table: str, who: str, chosen: str) -> None:
        async with self.party_step(interaction, table) as referee:
            checks.follow_up(referee, int(who), chosen)
