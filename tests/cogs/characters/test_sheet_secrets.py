"""A sheet's secret: where it ends, and who can read it."""

import json

import pytest

from bot.store import snapshots
from rules.chance import RandomDice


@pytest.fixture
def dice():
    return RandomDice(3)


@pytest.fixture
async def camp(table):
    await table.run(table.gm, "encounter start")
    await table.run(table.ana, "character create", name="Kit", stats="gold 30")
    return table


async def card(table, user, who="Kit"):
    return (await table.run(user, "character show", who=who)).text


async def test_a_doubtful_secret_is_refused_with_its_quoted_form(camp):
    secret = "works for the cult; note that he will betray them"
    assert f'secret "{secret}"' in await camp.refused(camp.gm, "gm set", target="Kit", stats=f"secret {secret}, xp 5")
    reply = await camp.run(camp.gm, "gm set", target="Kit", stats=f'secret "{secret}", xp 5')
    assert "xp 5" in reply.public_text and "betray" not in reply.public_text
    assert secret in await card(camp, camp.gm)


@pytest.mark.parametrize("command", ["character edit", "gm set"])
async def test_a_secret_typed_again_stays_out_of_the_header(camp, command):
    for gold in (5, 6):
        options = {"who" if command == "character edit" else "target": "Kit", "stats": f'secret "PLUGH", gold {gold}'}
        reply = await camp.run(camp.gm, command, **options)
        assert reply.result.ephemeral and "PLUGH" not in reply.public_text


async def test_a_player_learns_nothing_by_trying_to_change_a_secret(camp):
    without = await camp.refused(camp.ana, "character edit", stats="no secret")
    await camp.run(camp.gm, "gm set", target="Kit", stats="secret PLUGH")
    assert await camp.refused(camp.ana, "character edit", stats="no secret") == without
    assert await camp.refused(camp.ana, "character edit", stats="secret PLUGH") == without


async def test_a_real_name_stays_out_of_the_header_of_a_roll_and_of_speech(camp):
    await camp.run(camp.gm, "npc add", name="Wererat", alias="Guide", side="party")
    for command, options in {"roll": {"dice": "d20"}, "say": {"text": "This way."}}.items():
        reply = await camp.run(camp.gm, command, who="Wererat", **options)
        assert reply.result.ephemeral and "Guide" in reply.public_text and "Wererat" not in reply.public_text


async def test_a_player_who_is_handed_an_aliased_npc_can_edit_it_and_hears_of_no_alias(camp):
    await camp.run(camp.gm, "npc add", name="Wererat", alias="Guide", side="party")
    await camp.run(camp.gm, "character give", who="Guide", user=camp.bo)
    assert "gold 3" in (await camp.run(camp.bo, "character edit", stats="gold 3")).text
    assert await camp.refused(camp.bo, "character edit", stats="no alias") == await camp.refused(
        camp.ana, "character edit", stats="no alias"
    )
    den = camp.next_door()
    await den.run(camp.cy, "encounter start")
    await den.run(camp.bo, "join")
    await den.refused(camp.cy, "gm reveal", target="Guide")
    assert "Wererat" not in await card(den, camp.cy, "Guide") + (await den.run(camp.cy, "status")).text


async def test_each_tables_secret_is_for_its_own_gms(camp):
    await camp.run(camp.gm, "gm set", target="Kit", stats="secret PLUGH")
    den = camp.next_door()
    await den.run(camp.cy, "encounter start")
    await den.run(camp.ana, "join")
    await den.run(camp.cy, "gm set", target="Kit", stats="secret XYZZY")
    exported = await (await den.run(camp.cy, "gm export")).file()
    assert b"XYZZY" in exported and b"PLUGH" not in exported
    assert b"PLUGH" not in await (await den.run(camp.cy, "character export", who="Kit")).file()
    assert "PLUGH" not in await card(den, camp.cy)
    assert "PLUGH" in await card(den, camp.gm) and "XYZZY" not in await card(den, camp.gm)
    await camp.run(camp.ana, "join")
    assert "PLUGH" in await card(camp, camp.gm) and "XYZZY" not in await card(camp, camp.gm)
    assert "PLUGH" not in await card(camp, camp.ana)


async def test_a_secret_comes_along_with_the_party_and_its_gms(camp):
    await camp.run(camp.gm, "gm set", target="Kit", stats="secret PLUGH")
    cellar = camp.next_door()
    await cellar.run(camp.gm, "encounter start", from_=camp.channel)
    await cellar.run(camp.gm, "table gm", user=camp.cy)
    assert "PLUGH" in await card(cellar, camp.cy)


@pytest.mark.parametrize("format", ["json", "csv"])
async def test_an_export_quotes_a_secret_so_that_it_comes_back_whole(camp, format):
    secret = 'called "the Fox", name is Aldric; gold 5'
    await camp.run(camp.gm, "gm set", target="Kit", stats='secret "called ""the Fox"", name is Aldric; gold 5"')
    file = await (await camp.run(camp.gm, "character export", who="Kit", format=format)).file()
    await camp.run(camp.gm, "bestiary import", file=(f"kit.{format}", file))
    await camp.run(camp.gm, "npc add", name="Twin", template="Kit")
    assert secret in await card(camp, camp.gm, "Twin") and (await camp.sheet("Twin"))["gold"] == 30


async def test_a_template_stored_with_an_unquoted_secret_still_works(camp):
    await camp.run(camp.gm, "bestiary save", name="Wererat", stats="hp 8")
    camp.query("UPDATE templates SET stats = 'hp 8, secret is bitten, longs for cheese, alias Toll keeper'")
    await camp.run(camp.gm, "npc add", name="Wererat")
    shown = await card(camp, camp.gm, "Toll keeper")
    assert "is bitten, longs for cheese" in shown and "Really **Wererat**" in shown


async def test_speech_takes_a_name_from_another_table_only_whole(camp):
    prep = camp.next_door()
    await prep.run(camp.gm, "encounter start")
    await prep.run(camp.gm, "npc add", name="Grask the Traitor King")
    await camp.refused(camp.gm, "say", who="Grask", text="Mercy!")
    assert "Traitor" in (await camp.run(camp.gm, "say", who="grask the traitor king", text="Ha!")).public_text


async def test_forgetting_leaves_nothing_in_memory_or_in_the_write_ahead_log(camp):
    await camp.run(camp.ana, "character edit", stats="note past Quixotically exiled")
    await camp.run(camp.ana, "privacy forget")
    await camp.click(camp.ana, "Forget me for good")
    folder = camp.env.bot.database.path.parent
    assert not [path.name for path in folder.glob("endround.db*") if b"Quixotically" in path.read_bytes()]
    assert "Quixotically" not in json.dumps([text for _, text in snapshots._checked])


@pytest.mark.parametrize(
    "stats",
    [
        'secret "known as "Red"; note that he will betray them"',
        'item Ring secret "cursed"',
        "weapon Axe d8 slashing, note home Marsh End. Secret: he is the heir",
        "note gm: he is the heir",
    ],
)
async def test_what_may_be_part_of_a_secret_is_refused_in_private(camp, stats):
    await camp.refused(camp.gm, "gm set", target="Kit", stats=stats)


async def test_dice_for_hp_leave_the_maximum_and_dice_below_a_range_are_refused(camp):
    await camp.run(camp.gm, "gm set", target="Kit", stats="hp 30")
    await camp.run(camp.gm, "gm set", target="Kit", stats="hp 2d4, item Secret Map")
    assert (await camp.sheet("Kit"))["max_hp"] == 30
    assert await camp.refusal_code(camp.gm, "gm set", target="Kit", stats="level d4-2") == "bad entry"
