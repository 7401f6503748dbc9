import re

import pytest

from bot.cli.practice import first_foes, practice_table
from bot.cli.practice.lines import read_line
from bot.table.games import GAMES
from tests.table import shown


@pytest.mark.parametrize("system", GAMES)
async def test_every_line_that_the_town_suggests_runs(system):
    async with practice_table(GAMES[system]) as page:
        table, gm = page.channel, page.viewers[0]
        town = gm.guild.channels["town"]
        assert all(foe in shown(table.history()[-1]) for foe in first_foes(GAMES[system]))
        await gm.slash(table, "encounter end")
        for line in re.findall("`(.+?)`", town.history()[0].content):
            command, options = read_line(line, page.env, {})
            channel = table if command == "encounter start" else town
            await gm.slash(channel, command, **options)
            assert not any("🚫" in shown(each) for each in channel.history(viewer=gm)), line
        assert any("The road narrows" in shown(each) for each in table.history()) and not page.env.errors
