"""Steps that many tests take at a table."""

import discord


async def draw(table, *names):
    table.dice.load(draws=names)
    return await table.run(table.gm, "draw")


async def miss_brynn(table):
    await draw(table, "Ogre")
    table.dice.load(d20=[5, 15])
    return await table.run(table.gm, "attack", target="Brynn")


async def whose_turn(table):
    return (await table.export())["turn"]


def channel_without(table, permission):
    overwrites = {
        table.guild.default_role: discord.PermissionOverwrite(**{permission: False}),
        **{user: discord.PermissionOverwrite(**{permission: True}) for user in table.users},
    }
    return table.next_door(table.guild.create_text_channel("lair", overwrites=overwrites))


async def bring(table, text):
    return await table.run(table.gm, "homebrew import", file=("pack.toml", text.encode()))
