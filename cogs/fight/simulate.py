"""How an encounter is likely to go."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from time import perf_counter

from discord import app_commands

from bot.analysis import aiming
from bot.analysis.simulate import MOST_WORKERS, Progress, Simulation, by_the_book, first_answer, sharpen, usable_cores
from bot.analysis.workers import Workers
from bot.app import Endround
from bot.delivery import messages
from bot.features.campaign import prepared as library
from bot.features.fight import headcount
from bot.render.controls import Button, Row, control_id
from bot.render.pages import File, Reply
from bot.table.games import GAMES
from bot.views import hidden_foes
from bot.views import simulate_wording as wording
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, control, slash
from rules.auto.fight import Matchup
from rules.auto.forecast import Comparison
from rules.auto.headcount import change_to, with_none_hiding
from rules.game import require_rules
from rules.text import Words, counted

SIMULATIONS_PER_MINUTE = 4


@dataclass
class _Setting:
    """What a forecast says besides its figures."""

    remarks: list[Words]
    aim: int | None = None
    counts: dict[str, int] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)


class Simulate(Cog):
    def __init__(self, bot: Endround) -> None:
        super().__init__(bot)
        # A pool of its own, so that nobody's `/odds` waits behind a simulation.
        self.workers = Workers(per_minute=SIMULATIONS_PER_MINUTE, size=min(usable_cores(), MOST_WORKERS))
        self.sharpening: set[asyncio.Task[None]] = set()
        self._turn = asyncio.Lock()

    async def cog_unload(self) -> None:
        for run in self.sharpening:
            run.cancel()
        await asyncio.gather(*self.sharpening, return_exceptions=True)
        self.workers.close()

    @slash(prepared=complete.from_table(lambda context, _: library.usable(context)))
    async def simulate(
        self,
        interaction: Interaction,
        fights: app_commands.Range[int, 1, 100_000] | None = None,
        compare: bool = False,
        aim: app_commands.Range[int, 1, 99] | None = None,
        prepared: Name | None = None,
    ) -> None:
        """GM: play this encounter out many times, in private, to see how it is likely to go.

        Args:
            fights: The most to play; by default, enough for a margin of 3 points, within 20 seconds
            compare: Play it both without this table's homebrew packs and with them
            aim: Find how many of these foes give the party about this chance to win, in percent
            prepared: Play one from /encounter save against the party as it stands
        """
        asked_at = perf_counter()
        async with self.party_look(interaction) if prepared else self.look(interaction) as context:
            context.require_gm()
            require_rules(context.table.game)
            encounter = await library.find(context, prepared) if prepared else None
            table = library.rehearsed(context, encounter) if encounter else context.table
        setting = _Setting((hidden_foes.brought_in if prepared else hidden_foes.left_out)(table.state), aim)
        if prepared:
            table.state = with_none_hiding(table.game, table.state, table.rules)
        matchup = Matchup.of(table.state, table.rules, table.plans.orders)
        if compare:
            by_the_book(table, matchup)  # so that a table with no pack is refused at once
        self.workers.admit(context.user, context.now)
        await messages.defer(interaction)
        if aim:
            foes = await aiming.best_count(table, aim / 100, self.workers, self._turn)
            change, asked_at = change_to(table.state, foes), perf_counter()
            matchup = Matchup.of(await aiming.with_foes(table, foes, self.workers), table.rules, table.plans.orders)
            setting.counts = change.counts
            if change.spare or change.more:
                of = ("prepared_count", library.fingerprint(encounter)) if encounter else ("foe_count", table.prompt)
                id_ = control_id(*of, foes)
                setting.rows = [[Button(f"Make it {counted(foes, 'foe')}", id_, "primary")]]
        variants = {} if compare else matchup.by_tactics(table.game)
        matchups = list(variants.values()) or [by_the_book(table, matchup), matchup]
        chart = interaction.app_permissions.attach_files and not compare
        simulation = Simulation(table.game.KEY, matchups, fights, asked_at, chart, tactics=list(variants))
        progress = await self.workers.run(first_answer, simulation)
        shown = await messages.answer_for_now(interaction, _reply(progress, setting))
        if progress.sharpening:
            run = messages.afterwards(self._sharpen(interaction, shown, progress, setting))
            self.sharpening.add(run)
            run.add_done_callback(self.sharpening.discard)

    @control("foe_count")
    async def set_foe_count(self, interaction: Interaction, prompt: str, foes: str) -> None:
        async with self.step(interaction) as referee:
            headcount.set_to(referee, prompt, int(foes))

    async def _sharpen(self, interaction: Interaction, shown: list[int], first: Progress, setting: _Setting) -> None:
        with suppress(*messages.SEND_ERRORS):  # such as when the GM has dismissed the message
            async for progress in sharpen(first, self.workers, self._turn):
                shown = await messages.revise(interaction, shown, _reply(progress, setting))


def _reply(progress: Progress, setting: _Setting) -> Reply:
    simulation, forecast = progress.simulation, progress.forecasts[-1]
    game, asked = GAMES[simulation.key], simulation.most
    stage: wording.Stage = "sharpening" if progress.sharpening else "sharp" if simulation.sharp else "out of time"
    if simulation.tactics:
        by_tactics = dict(zip(simulation.tactics, progress.forecasts, strict=True))
        headline, *rest = wording.reply(game, forecast, asked, stage, by_tactics)
    else:
        comparison = Comparison(progress.forecasts[0], forecast, simulation.tallies[-1].gain())
        headline, *rest = wording.comparison_reply(game, comparison, asked, stage)
    aimed = [wording.aimed(setting.aim, setting.counts, forecast)] if setting.aim else []
    chart = File("simulation.png", progress.chart) if progress.chart else None
    return Reply([*aimed, headline, *setting.remarks, *rest], setting.rows, file=chart)
