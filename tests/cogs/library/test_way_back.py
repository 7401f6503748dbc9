"""What is replaced or deleted is handed back first."""

import json

import pytest

from tests.rules.packs.examples import VENOM

MILDER = VENOM.replace("d4 damage", "d2 damage")
WOUND = {"type": "poison", "from": "0", "text": ""}


def pack(text):
    return "pack.toml", text.encode()


def kept(table):
    return [table.query(f"SELECT * FROM {each} ORDER BY name") for each in ("templates", "random_tables", "packs")]


@pytest.fixture
async def stocked(duel):
    ghoul = 'hp 2d8, weapon Claw d4 slashing, alias Beggar, secret "was the mayor, once"'
    await duel.run(duel.gm, "bestiary save", name="Ghoul", stats=ghoul)
    await duel.run(duel.gm, "random save", name="Sewer", rows="rats; eels")
    await duel.run(duel.gm, "homebrew import", file=pack(VENOM))
    return duel


async def test_an_import_hands_back_the_templates_of_every_system_that_it_replaces(stocked):
    await stocked.run(stocked.gm, "bestiary save", name="Ghoul", stats="stamina 7", system="24")
    before = sorted(stocked.query("SELECT * FROM templates"))
    new = b"name,system,stats\nGhoul,corpses,hp 1\nGhoul,24,stamina 1\n"
    reply = await stocked.run(stocked.gm, "bestiary import", file=("new.csv", new))
    assert reply.private and not set(before) & set(stocked.query("SELECT * FROM templates"))
    await stocked.run(stocked.gm, "bestiary import", file=("old.json", await reply.file()))
    assert sorted(stocked.query("SELECT * FROM templates")) == before


@pytest.mark.parametrize(("command", "options"), [("import", {"file": pack(MILDER)}), ("remove", {"name": "Venom"})])
async def test_a_pack_is_handed_back_in_private(stocked, command, options):
    reply = await stocked.run(stocked.gm, f"homebrew {command}", **options)
    assert await reply.file() == VENOM.encode()
    assert not [each for each in stocked.public() if each.attachments]
    assert (VENOM,) not in stocked.query("SELECT text FROM packs")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("bestiary save", {"name": "ghoul", "stats": "hp 1"}),
        ("bestiary import", {"file": ("a.csv", b"name,hp\nGhoul,1\n")}),
        ("random save", {"name": "sewer", "rows": "bats; cats"}),
        ("homebrew import", {"file": pack(MILDER)}),
        ("homebrew remove", {"name": "Venom"}),
    ],
)
async def test_what_cannot_be_handed_back_stays(stocked, command, options):
    before = kept(stocked)
    if command.endswith("save"):
        stocked.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    else:
        stocked.env.inject_error("PATCH", "/webhooks/*", status=404, code=10062)
    await stocked.gm.slash(stocked.channel, command, **options)
    assert "10062" in str(stocked.env.errors)
    assert kept(stocked) == before


@pytest.mark.parametrize(
    ("command", "name"), [("bestiary delete", "Gho"), ("random delete", "Sew"), ("homebrew remove", "Ven")]
)
async def test_deleting_takes_a_whole_name(stocked, command, name):
    before = kept(stocked)
    assert "whole name" in await stocked.refused(stocked.gm, command, name=name)
    assert kept(stocked) == before


async def test_a_second_wound_does_not_take_the_place_of_the_first(duel):
    for name, effects in (("Sickened", "prone"), ("Retching", "deaf")):
        form = await duel.run(duel.gm, "homebrew wound")
        reply = await duel.submit(duel.gm, form, **WOUND, name=name, effects=effects)
    assert reply.private and "**Sickened** is already the poison wound from 0" in reply.text and "deaf" in reply.text
    assert "Sickened" in (await duel.run(duel.gm, "wound", type="poison", severity="0")).text


async def test_a_wound_that_was_opened_can_be_rewritten_and_brought_back(duel):
    await duel.submit(duel.gm, await duel.run(duel.gm, "homebrew wound"), **WOUND, name="Sickened", effects="prone")
    form = await duel.run(duel.gm, "homebrew wound", type="poison", severity=0)
    old = await (await duel.submit(duel.gm, form, **WOUND, name="Retching", effects="deaf")).file()
    assert "Retching" in (await duel.run(duel.gm, "wound", type="poison", severity="0")).text
    await duel.run(duel.gm, "homebrew import", file=("old.toml", old))
    assert "Sickened" in (await duel.run(duel.gm, "wound", type="poison", severity="0")).text


async def test_a_condition_that_is_written_again_is_handed_back(duel):
    for rules in ("forbids dodge", "forbids parry"):
        form = await duel.run(duel.gm, "homebrew condition")
        reply = await duel.submit(duel.gm, form, name="dazed", rules=rules, text="")
    assert b'forbids = ["dodge"]' in await reply.file()


async def test_packs_that_come_with_a_party_or_a_file_replace_none_of_the_tables_own(stocked):
    other = stocked.next_door()
    await other.run(other.gm, "encounter start")
    await other.run(other.gm, "homebrew import", file=pack(MILDER))
    await other.run(other.gm, "encounter end")
    file = "table.json", json.dumps(await stocked.export()).encode()
    assert "**Venom** would be lost" in await other.refused(other.gm, "gm import", file=file)
    assert "**Venom** would be lost" in await other.refused(other.gm, "encounter start", from_=stocked.channel)
