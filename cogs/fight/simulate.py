"""How an encounter is likely to go."""

import asyncio
from contextlib import suppress
from time import perf_counter

from discord import app_commands

from bot.analysis.simulate import Progress, Simulation, by_the_book, first_answer, sharpen
from bot.analysis.workers import Workers
from bot.app import Endround
from bot.delivery import messages
from bot.render.pages import File, Reply
from bot.table.games import GAMES
from bot.views import hidden_foes
from bot.views import simulate_wording as wording
from cogs._base import Cog, Interaction, slash
from rules.auto.fight import Matchup
from rules.auto.forecast import Comparison
from rules.game import require_rules
from rules.text import Words

SIMULATIONS_PER_MINUTE = 4


class Simulate(Cog):
    def __init__(self, bot: Endround) -> None:
        super().__init__(bot)
        # A pool of its own, so that nobody's `/odds` waits behind a simulation.
        self.workers = Workers(per_minute=SIMULATIONS_PER_MINUTE)
        self.sharpening: set[asyncio.Task[None]] = set()
        self._turn = asyncio.Lock()

    async def cog_unload(self) -> None:
        for run in self.sharpening:
            run.cancel()
        await asyncio.gather(*self.sharpening, return_exceptions=True)
        self.workers.close()

    @slash()
    async def simulate(
        self, interaction: Interaction, fights: app_commands.Range[int, 1, 100_000] | None = None, compare: bool = False
    ) -> None:
        """GM: play this encounter out many times, in private, to see how it is likely to go.

        Args:
            fights: The most to play; by default, enough for a margin of 3 points, within 20 seconds
            compare: Play it both without this table's homebrew packs and with them
        """
        asked_at = perf_counter()
        async with self.look(interaction) as context:
            context.require_gm()
        table, left_out = context.table, hidden_foes.left_out(context.table.state)
        require_rules(table.game)
        matchup = Matchup.of(table.state, table.rules, table.plans.orders)
        matchups = [by_the_book(table, matchup), matchup] if compare else [matchup]
        chart = interaction.app_permissions.attach_files and not compare
        self.workers.admit(context.user, context.now)
        await messages.defer(interaction)
        progress = await self.workers.run(first_answer, Simulation(table.game.KEY, matchups, fights, asked_at, chart))
        shown = await messages.answer_for_now(interaction, _reply(progress, left_out))
        if progress.sharpening:
            run = messages.afterwards(self._sharpen(interaction, shown, progress, left_out))
            self.sharpening.add(run)
            run.add_done_callback(self.sharpening.discard)

    async def _sharpen(
        self, interaction: Interaction, shown: list[int], first: Progress, left_out: list[Words]
    ) -> None:
        with suppress(*messages.SEND_ERRORS):  # such as when the GM has dismissed the message
            async for progress in sharpen(first, self.workers, self._turn):
                shown = await messages.revise(interaction, shown, _reply(progress, left_out))


def _reply(progress: Progress, left_out: list[Words]) -> Reply:
    simulation, (*without, forecast) = progress.simulation, progress.forecasts
    game, asked = GAMES[simulation.key], simulation.most
    stage: wording.Stage = "sharpening" if progress.sharpening else "sharp" if simulation.sharp else "out of time"
    if without:
        comparison = Comparison(without[0], forecast, simulation.tallies[-1].gain())
        headline, *rest = wording.comparison_reply(game, comparison, asked, stage)
    else:
        headline, *rest = wording.reply(game, forecast, asked, stage)
    chart = File("simulation.png", progress.chart) if progress.chart else None
    return Reply([headline, *left_out, *rest], file=chart)
