import asyncio

import pytest

from bot.features.dice import macros
from bot.session.tables import Tables
from bot.store import rolls
from bot.store.database import Database
from bot.table import Caller
from rules.chance import RandomDice

ANA = Caller(1, 100, 7)


@pytest.fixture
async def tables(tmp_path):
    database = Database(tmp_path / "doors.db")
    await database.open()
    yield Tables(database, RandomDice(0))
    await database.close()


async def write_in_a_look(tables):
    async with tables.look(ANA, 0) as context:
        rolls.save_macro(context.db, ANA.user, "look", "d4")


async def write_in_an_account(tables, name):
    async with tables.account(ANA.user, 0, None) as account:
        await macros.save(account, name, "d6")


async def saved(tables):
    async with tables.account(ANA.user, 0, None) as account:
        return list(await macros.saved(account))


async def test_a_look_keeps_nothing(tables):
    await write_in_a_look(tables)
    assert await saved(tables) == []


async def test_a_look_takes_back_only_its_own_share_of_a_commit(tables):
    await asyncio.gather(
        write_in_an_account(tables, "axe"), write_in_a_look(tables), write_in_an_account(tables, "bow")
    )
    assert await saved(tables) == ["axe", "bow"]


async def test_an_account_has_a_table_only_in_a_server(tables):
    async with tables.account(ANA.user, 0, None) as account:
        assert await account.context() is None
    async with tables.account(ANA.user, 0, ANA) as account:
        assert (await account.context()).table.id == ANA.channel
