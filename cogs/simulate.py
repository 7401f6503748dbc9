"""How an encounter is likely to go."""

from time import perf_counter

from discord import app_commands

from bot.analysis.simulate import by_the_book, compare_in_time, forecast_in_time
from bot.analysis.workers import Workers
from bot.app import Endround
from bot.delivery import messages
from bot.replies import simulate_wording
from cogs._base import Cog, Interaction, slash
from rules.simulation.fight import Matchup
from rules.system import require_rules

SIMULATIONS_PER_MINUTE = 4


class Simulate(Cog):
    def __init__(self, bot: Endround) -> None:
        super().__init__(bot)
        # A pool of its own, so that nobody's `/odds` waits behind a simulation.
        self.workers = Workers(per_minute=SIMULATIONS_PER_MINUTE)

    async def cog_unload(self) -> None:
        self.workers.close()

    @slash()
    async def simulate(
        self,
        interaction: Interaction,
        fights: app_commands.Range[int, 1, 100_000] | None = None,
        compare: bool = False,
    ) -> None:
        """GM: play this encounter out many times, in private, to see how it is likely to go.

        Args:
            fights: The most to play; by default, as many as fit in about 3 seconds
            compare: Play it both without this table's homebrew packs and with them
        """
        asked_at = perf_counter()
        async with self.look(interaction) as visit:
            visit.require_gm()
        table = visit.table
        require_rules(table.system)
        matchup = Matchup.of(table.state, table.rules, table.plans.orders)
        without = by_the_book(table, matchup) if compare else None
        self.workers.admit(visit.user, visit.now)
        await messages.defer(interaction)
        if without:
            comparison = await self.workers.run(compare_in_time, table.system.KEY, without, matchup, fights, asked_at)
            await messages.reply(interaction, simulate_wording.comparison_reply(table.system, comparison, fights))
            return
        forecast, chart = await self.workers.run(
            forecast_in_time,
            table.system.KEY,
            matchup,
            fights,
            asked_at,
            chart=interaction.app_permissions.attach_files,
        )
        lines = simulate_wording.reply(table.system, forecast, fights)
        await messages.reply(interaction, lines, file=("simulation.png", chart) if chart else None)


async def setup(bot: Endround) -> None:
    await bot.add_cog(Simulate(bot))
