import pytest

from tests.dice import ScriptedDice
from tests.table import Table, new_bot

BRYNN = (
    "level 2, str +2, dex +1, con +1, armor 2, hp 12, rations 3, weapon Sword d8+1 slashing, weapon Dagger d4 piercing"
)
OGRE = "level 3, str +3, dex -1, armor 1, hp 137, weapon Club d10 bludgeoning"


@pytest.fixture
def dice():
    scripted = ScriptedDice()
    yield scripted
    scripted.assert_spent()


@pytest.fixture
def simcord_bot(tmp_path, dice):
    return new_bot(tmp_path / "endround.db", dice)


@pytest.fixture
async def table(simcord_env, dice):
    """An empty channel."""
    yield Table(simcord_env, dice)
    await simcord_env.bot.close()


@pytest.fixture
async def duel(table):
    """A Corpses encounter before its first draw. Ana's Brynn attacks at +4 and defends at +5; the Ogre, +6 and +3."""
    await table.run(table.gm, "encounter start")
    await table.run(table.ana, "character create", name="Brynn", stats=BRYNN)
    await table.run(table.gm, "npc add", name="Ogre", stats=OGRE)
    return table


@pytest.fixture
async def post(duel):
    """The duel, by post."""
    await duel.run(duel.gm, "table set", setting="pace", value="play by post")
    return duel
