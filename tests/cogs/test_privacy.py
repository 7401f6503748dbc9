import json
import sqlite3
import zlib
from contextlib import closing

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.table.games import GAMES
from rules.chance import RandomDice
from tests.table import Table, new_bot

DAY = 24


def dump(table):
    """Every row of the database, as text."""
    with closing(sqlite3.connect(table.env.bot.database.path)) as db:
        return "\n".join(db.iterdump())


async def exported(interaction):
    message = (await interaction).response
    assert message.ephemeral
    return json.loads(await message.attachments[0].read())


async def forget(table, user):
    assert (await table.run(user, "privacy forget")).private
    return await table.click(user, "Forget me for good")


@pytest.fixture
async def busy(duel):
    """Ana has left every kind of trace, and the fight waits for her to defend."""
    ana, gm, bo = duel.ana, duel.gm, duel.bo
    await duel.run(gm, "character create", name="Mule", stats="hp 9")
    await duel.run(gm, "character give", who="Mule", user=ana)
    await duel.run(gm, "gm undo")
    await duel.run(gm, "gm redo")
    await duel.run(bo, "character create", name="Vex", template="Wren")
    await duel.run(bo, "away", cover=ana)
    await duel.run(ana, "inbox", remind_by_dm=True)
    await duel.run(ana, "macro save", name="smite", dice="2d6")
    await duel.run(ana, "orders add", question="defense", answer="Dodge", below=3, who="Brynn")
    duel.dice.load(d1000=777)
    await duel.run(ana, "roll", dice="d1000", reason="sneaking", secret="blind")
    duel.dice.load(draws=["Brynn", "Ogre"], d20=[15, 3, 5, 15], d8=4)
    await duel.run(gm, "draw")
    await duel.run(ana, "attack", target="Ogre", say="For my sister!")
    await duel.run(gm, "draw")
    await duel.run(ana, "act", what="Pray", who="Brynn")
    await duel.click(ana, "Queue it")
    await duel.run(ana, "act", what="Whistle", who="Brynn")
    await duel.run(gm, "attack", target="Brynn")
    await duel.run(gm, "table gm", user=ana)
    return duel


async def test_an_export_in_a_dm_has_everything_from_every_server_but_no_secrets(busy):
    guild = busy.env.create_guild()
    abroad = Table(busy.env, busy.dice, guild, [guild.add_member(each.user) for each in busy.users])
    await abroad.run(abroad.ana, "character create", name="Kit", stats="stamina 9", system="24")
    data = await exported(busy.ana.user.slash("privacy export"))
    assert [each["name"] for each in data["characters"]] == ["Brynn", "Mule", "Kit"]
    here = next(each for each in data["tables"] if each["channel"] == str(busy.channel.id))
    assert here["gm"] and here["covering"] and data["reminded_by_dm"] and data["luck"] and data["mentions"]
    assert here["plans"]["Brynn"]["orders"] == [{"question": "defense", "answer": "Dodge", "below": 3}]
    text = json.dumps(data)
    assert all(trace in text for trace in ("For my sister!", "Pray", "Whistle", "smite", "sneaking"))
    assert "/137" not in text and data["rolls"][0]["result"] is None
    assert not any(each["face"] == 777 for each in data["luck"])


async def test_nothing_is_forgotten_until_the_button_is_pressed(busy):
    before = dump(busy)
    await busy.run(busy.ana, "privacy forget")
    assert dump(busy) == before


async def test_forgetting_leaves_no_trace_in_any_row(busy):
    traces = (str(busy.ana.id), "For my sister", "Pray", "Whistle", "smite", "sneaking", "Dagger")
    assert all(trace in dump(busy) for trace in traces)
    await forget(busy, busy.ana)
    assert [trace for trace in traces if trace in dump(busy)] == []
    assert not any(list((await exported(busy.ana.slash(busy.channel, "privacy export"))).values())[2:])


async def test_the_fight_goes_on_and_no_undo_brings_them_back(busy):
    await forget(busy, busy.ana)
    fight = await busy.export()
    assert [each["name"] for each in fight["combatants"]] == ["Ogre", "Vex"] and fight["question"] is None
    assert "leaves out" in (await busy.run(busy.gm, "gm undo")).text
    assert [each["name"] for each in (await busy.export())["combatants"]] == ["Ogre", "Vex"]
    assert "sister" not in (await (await busy.run(busy.gm, "encounter log")).file()).decode()
    busy.dice.load(draws=["Vex"])
    assert (await busy.run(busy.gm, "draw")).pings == {"gm"}  # Bo is away, and has lost his cover


async def test_redo_cannot_bring_back_a_character_whose_arrival_was_undone(duel):
    await duel.run(duel.gm, "gm undo", steps=2)
    await duel.next_door().run(duel.ana, "join")
    await forget(duel, duel.ana)
    assert "leaves out" in (await duel.run(duel.gm, "gm redo")).text
    assert "Dagger" not in dump(duel)


async def test_being_forgotten_leaves_the_gms_undo_and_everyone_elses_sheets(duel):
    await duel.run(duel.gm, "gm damage", target="Ogre, Brynn", amount="3")
    await duel.run(duel.bo, "character create", name="Passer", stats="weapon Stiletto d4 piercing")
    await duel.run(duel.ana, "leave")
    await forget(duel, duel.bo)
    await duel.run(duel.gm, "gm undo", steps=4)
    assert [(each["name"], each["hp"]) for each in (await duel.export())["combatants"]] == [
        ("Brynn", 12),
        ("Ogre", 137),
    ]
    assert "Stiletto" not in dump(duel)


async def test_templates_are_exported_and_stay_only_with_co_gms(duel):
    await duel.run(duel.gm, "table gm", user=duel.bo)
    await duel.run(duel.gm, "bestiary save", name="Ghoul", stats="hp 11")
    assert [each["name"] for each in (await exported(duel.gm.user.slash("privacy export")))["templates"]] == ["Ghoul"]
    await forget(duel, duel.gm)
    assert "Ghoul" in (await duel.run(duel.bo, "bestiary list")).text and str(duel.gm.id) not in dump(duel)


async def test_other_tables_keep_their_undo(duel):
    other = duel.next_door()
    await other.run(other.gm, "encounter start")
    await other.run(other.gm, "npc add", name="Goblin")
    await forget(duel, duel.ana)
    assert "undoes 1 change" in (await other.run(other.gm, "gm undo")).text


@pytest.mark.parametrize("system", GAMES)
async def test_forgetting_whoever_is_up_leaves_a_way_on(table, system):
    game = GAMES[system]
    await table.run(table.gm, "encounter start", system=system)
    for user, hero in zip((table.ana, table.bo), game.HEROES, strict=False):
        await table.click(user, hero.name)
    await table.click(table.gm, game.MONSTERS[0].name)
    table.env.bot.tables.dice = RandomDice(1)
    await table.run(table.gm, "gm turn", target=game.HEROES[0].name)
    reply = await forget(table, table.ana)
    assert reply.labels and (await table.export())["turn"] != game.HEROES[0].name


async def test_a_table_left_without_a_gm_can_be_taken_over(duel):
    assert "take over with `/table gm`" in (await forget(duel, duel.gm)).text
    await duel.run(duel.bo, "table gm", user=duel.bo)
    duel.dice.load(draws=["Brynn"])
    assert (await duel.run(duel.bo, "draw")).pings == {"ana"}


# A server that removes the bot


@pytest.fixture
async def server(duel):
    await duel.run(duel.gm, "bestiary save", name="Ghoul", stats="hp 11")
    await duel.wait(hours=1)
    return duel


def kept(server):
    found = {trace in dump(server) for trace in ("Brynn", "Ghoul", str(server.channel.id))}
    assert len(found) == 1
    return found.pop()


async def remove_bot(server):
    """Returns the way to invite it back."""
    backend = server.env.backend
    guild = backend.guilds.pop(server.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await server.env.settle()

    def invite():
        backend.guilds[guild.id] = guild
        backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))

    return invite


async def while_offline(server, change, hours=0):
    env, old = server.env, server.env.bot
    await old.close()
    env.backend.advance_clock(hours * 3600)
    change()
    await env.restart_bot(new_bot(old.database.path, server.dice))


async def test_a_servers_data_goes_30_days_after_the_bot_does(server):
    other = Table(server.env, server.dice)
    await other.run(other.ana, "character create", name="Kit", stats="hp 3")
    await remove_bot(server)
    await server.wait(hours=15 * DAY)
    await server.restart()
    await server.wait(hours=15 * DAY - 1)
    assert kept(server)
    await server.wait(hours=2)
    assert not kept(server) and str(server.guild.id) not in dump(server) and "Kit" in dump(server)


async def test_a_return_stops_the_countdown(server):
    invite = await remove_bot(server)
    await server.wait(hours=29 * DAY)
    invite()
    await server.env.settle()
    await server.wait(hours=60 * DAY)
    assert kept(server)


async def test_an_outage_is_no_removal(server):
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.env.settle()
    [on_ready] = server.env.bot.extra_events["on_ready"]
    await on_ready()
    await server.wait(hours=60 * DAY)
    assert kept(server)


async def test_a_removal_while_offline_counts_from_the_next_start(server):
    await while_offline(server, lambda: server.env.backend.remove_guild(server.guild.id))
    await server.wait(hours=30 * DAY - 1)
    assert kept(server)
    await server.wait(hours=2)
    assert not kept(server)


async def test_a_server_that_never_had_the_bot_is_kept_for_two_years(server):
    server.query("DELETE FROM guilds")
    await while_offline(server, lambda: server.env.backend.guilds.pop(server.guild.id))
    await server.wait(hours=729 * DAY)
    assert kept(server)
    await server.wait(hours=2 * DAY)
    assert not kept(server)


@pytest.mark.parametrize("returned", [True, False])
async def test_a_countdown_that_ran_out_offline_waits_to_hear_whether_the_bot_is_back(server, returned):
    invite = await remove_bot(server)
    await while_offline(server, lambda: returned and invite(), hours=40 * DAY)
    await server.wait(hours=2)
    assert kept(server) == returned


async def test_forgetting_erases_a_snapshot_that_is_too_damaged_to_read(duel):
    await duel.run(duel.gm, "gm damage", target="Ogre", amount="1")
    [(step, snapshot)] = duel.query("SELECT id, snapshot FROM steps WHERE instr(snapshot, 'Brynn') LIMIT 1")
    duel.query("UPDATE steps SET snapshot = ? WHERE id = ?", zlib.compress(snapshot.encode())[:-2], step)
    await forget(duel, duel.ana)
    assert duel.query("SELECT snapshot FROM steps WHERE id = ?", step) == [("",)]
