"""Starting, and refusing to."""

import re

import discord
import pytest

from tests.process.fake import TOKEN
from tests.process.host import until


async def refusal(process):
    assert await process.ended() == 1
    [line] = process.output.splitlines()
    return line


async def test_it_asks_for_the_least_that_it_needs_and_the_shards_that_discord_advises(host):
    host.fake.shards = 2
    bot = await host.start()

    [identified] = host.fake.identified
    assert discord.Intents._from_value(identified["intents"]) == discord.Intents(guilds=True, messages=True)
    assert identified["shard"] == [0, 2]
    await until(lambda: "Invite" in bot.output)
    asked = discord.Permissions(int(re.search(r"scope=bot\+applications.commands&permissions=(\d+)", bot.output)[1]))
    assert asked == discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
        read_message_history=True,
        pin_messages=True,
    )
    assert await bot.stop() == 0


async def test_commands_are_synced_only_when_they_changed(host):
    async def syncs_after_a_run():
        await (await host.start()).stop()
        return host.fake.syncs

    assert await syncs_after_a_run() == 1
    assert await syncs_after_a_run() == 1
    host.query("UPDATE synced_commands SET digest = 'of an earlier version'")
    assert await syncs_after_a_run() == 2
    host.fake.commands.pop()  # as if another program had used the token
    assert await syncs_after_a_run() == 3


@pytest.mark.parametrize("token", ["not.the.token", "two\nlines", "“quoted”"])
async def test_a_wrong_token_gets_one_line(host, token):
    line = await refusal(await host.launch(token=token))
    assert "DISCORD_TOKEN" in line
    assert token not in line


async def test_a_token_that_is_reset_while_the_bot_runs_gets_one_line(host):
    bot = await host.start()
    await host.fake.hang_up(4004)
    assert await bot.ended() == 1
    assert bot.output.splitlines()[-1].startswith("Discord refused DISCORD_TOKEN.")
    assert "Traceback" not in bot.output


async def test_a_damaged_database_gets_one_line_and_is_left_as_it_is(host):
    host.database.write_bytes(b"These were my campaign notes. " * 100)
    assert "it is damaged" in await refusal(await host.launch())
    assert host.database.read_bytes() == b"These were my campaign notes. " * 100
    assert not host.fake.identified


async def test_a_running_bot_can_be_backed_up_but_not_joined_or_restored_over(host):
    await host.start()
    table = await host.table()
    await table.run("gm damage", target="Ogre", amount="7")
    await until(lambda: list(host.folder.glob("backups/endround-daily-*.db")))

    assert "another Endround is running" in await refusal(await host.launch())
    assert await (await host.launch("backup", "copy.db")).ended() == 0
    assert "another Endround is running" in await refusal(await host.launch("restore", "copy.db"))
    await table.run("gm damage", target="Ogre", amount="20")
    assert table.damage() == 27

    await host.bot.stop()
    assert await (await host.launch("restore", "copy.db")).ended() == 0
    await host.start()
    await table.run("gm damage", target="Ogre", amount="1")
    assert table.damage() == 8


async def test_a_new_application_starts_as_it_is_and_is_told_what_to_change(host):
    commands_alone = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    host.fake.application |= {"bot_public": True, "integration_types_config": {"0": commands_alone}}
    bot = await host.start()

    assert all(setting in bot.output for setting in ("User Install", "Public Bot", "the bot scope"))
    assert {each["name"]: each["integration_types"] for each in host.fake.commands}["roll"] == [0]


@pytest.mark.parametrize(
    ("settings", "token", "code", "finding"),
    [
        ({}, TOKEN, 0, "ok   Discord accepts the token"),
        ({}, "not.the.token", 1, "FIX  Discord refused DISCORD_TOKEN"),
        ({"interactions_endpoint_url": "https://example.com"}, TOKEN, 1, "clear Interactions Endpoint URL"),
        ({"bot_require_code_grant": True, "integration_types_config": {"1": {}}}, TOKEN, 1, "tick Guild Install"),
    ],
)
async def test_the_doctor_asks_discord_on_demand(host, settings, token, code, finding):
    host.fake.application |= settings
    doctor = await host.launch("doctor", "--discord", token=token)
    assert (await doctor.ended(), finding in doctor.output) == (code, True)
    assert not host.fake.identified and not host.fake.syncs


async def test_an_empty_database_beside_its_backups_is_refused(host):
    host.database.touch()
    (host.folder / "backups").mkdir()
    (host.folder / "backups" / "endround-daily-2026-01-01.db").touch()
    assert "it is empty, though" in await refusal(await host.launch())
    assert host.database.read_bytes() == b""


@pytest.mark.parametrize("switched_on", [False, True])
async def test_it_asks_to_read_posts_only_if_the_portal_allows_it(host, switched_on):
    host.fake.application["flags"] = discord.ApplicationFlags(gateway_message_content_limited=switched_on).value
    bot = await host.start(ENDROUND_READ_POSTS="yes")
    await until(lambda: "Invite" in bot.output)

    [identified] = host.fake.identified
    assert discord.Intents._from_value(identified["intents"]).message_content == switched_on
    assert ("turn on Message Content Intent" in bot.output) != switched_on
