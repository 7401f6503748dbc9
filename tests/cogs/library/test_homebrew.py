import json

import pytest
from typer.testing import CliRunner

from bot.analysis.workers import Workers
from bot.cli import app
from tests.cogs.steps import bring
from tests.rules.packs.examples import EXAMPLES, VENOM, pack

DEADLY = pack('[[wounds.slashing]]\nfrom = 0\nname = "Slain"\neffects = "die"\n[house_rules]\nsave_target = 15')


@pytest.fixture
async def venom(duel):
    await bring(duel, VENOM)
    return duel


async def test_only_a_gm_has_the_commands(venom):
    for command, options in {"list": {}, "export": {}, "wound": {}, "remove": {"name": "Venom"}}.items():
        assert await venom.refusal_code(venom.ana, f"homebrew {command}", **options) == "not allowed"
    assert await venom.refusal_code(venom.ana, "homebrew import", file=("a.toml", VENOM.encode())) == "not allowed"


async def test_a_pack_is_listed_exported_as_written_and_removed_and_undo_leaves_it(venom):
    await venom.run(venom.gm, "gm undo")
    await venom.restart()
    assert "3 wounds, 2 conditions and 1 monster" in (await venom.run(venom.gm, "homebrew list")).text
    assert await (await venom.run(venom.gm, "homebrew export")).file() == VENOM.encode()
    await venom.run(venom.gm, "homebrew remove", name="venom")
    assert b"Crush Their Bones" in await (await venom.run(venom.gm, "homebrew export")).file()


async def test_help_wound_autocomplete_and_orders_follow_the_packs(venom):
    assert "Sickened" in (await venom.run(venom.ana, "help", topic="poison wounds")).text
    assert "Envenomed" in (await venom.run(venom.ana, "wound", type="poison", severity="6")).text
    assert await venom.suggested(venom.gm, "wound", "type", "poi") == ["poison"]
    assert await venom.suggested(venom.gm, "gm condition", "name", "web") == ["webbed"]
    assert "Daze" in (await venom.run(venom.ana, "orders add", question="wound", answer="daze")).text


async def test_sheets_tables_and_house_rules_come_from_a_pack(duel):
    await bring(duel, EXAMPLES["The Fens"])
    await duel.run(duel.gm, "npc add", name="Bog Hound")
    await duel.run(duel.bo, "character create", name="Maud", template="Maud")
    assert ((await duel.sheet("Bog Hound"))["hp"], (await duel.sheet("Maud"))["weapons"]) == (9, ["Eel Spear"])
    assert "Fen" in await duel.suggested(duel.gm, "random roll", "name")
    assert "`death_at` **-8**" in (await duel.run(duel.gm, "table show")).text


async def test_packs_follow_the_table_into_a_thread_through_from_and_in_an_export(venom):
    exported = json.dumps(await venom.export()).encode()
    thread, other, imported = await venom.thread(), venom.next_door(), venom.next_door()
    await thread.run(venom.gm, "encounter start")
    await other.run(venom.gm, "encounter start", from_=venom.channel)
    await imported.run(venom.gm, "gm import", file=("table.json", exported))
    await venom.run(venom.gm, "homebrew remove", name="Venom")
    for table in (thread, other, imported):
        assert "Venom" in (await table.run(venom.gm, "homebrew list")).text


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_a_saved_monster_and_its_file_outlive_the_pack(venom, format_):
    await venom.run(venom.gm, "bestiary import", file=("a.csv", b"name,hp,weapon\nAsp,3,Fang d4 poison\n"))
    await venom.run(venom.gm, "bestiary save", name="Widow", template="Spider")
    await venom.run(venom.gm, "homebrew remove", name="Venom")
    before = venom.query("SELECT stats FROM templates ORDER BY name")
    file = await (await venom.run(venom.gm, "bestiary export", format=format_)).file()
    assert "2 templates saved" in (await venom.run(venom.gm, "bestiary import", file=("b", file))).text
    assert venom.query("SELECT stats FROM templates ORDER BY name") == before
    await venom.run(venom.gm, "npc add", name="Widow")
    assert (await venom.sheet("Widow"))["weapons"] == ["Fangs"]


async def test_forms_write_a_condition_and_a_row_whose_text_stays_text(duel):
    form = await duel.run(duel.gm, "homebrew condition")
    await duel.submit(duel.gm, form, name="Dazed", rules="forbids dodge, parry\nends rest", text="||so||")
    form = await duel.run(duel.gm, "homebrew wound", type="bludgeoning", severity=4)
    boxes = {"type": "bludgeoning", "from": "3", "name": "*Rung*", "text": ""}
    refused = await duel.submit(duel.gm, form, **boxes, effects="dazd and prone")
    assert "Did you mean dazed" in refused.text and "dazd and prone" in refused.text
    form = await duel.run(duel.gm, "homebrew wound")
    await duel.submit(duel.gm, form, **boxes, effects="dazed and prone")
    text = (await duel.run(duel.gm, "wound", type="bludgeoning", severity="3", target="Brynn")).text
    assert (await duel.sheet("Brynn"))["conditions"] == ["dazed", "prone"]
    assert "\\*Rung\\*" in text and "||so||" not in text


async def test_a_tables_own_setting_wins_and_the_gm_is_told(duel):
    await duel.run(duel.gm, "table set", setting="save_target", value="10")
    assert "has set `save_target` itself" in (await bring(duel, DEADLY)).text


async def test_simulate_compares_on_the_same_seeds(duel, monkeypatch):
    async def run(self, job, *args):
        return job(*args)

    monkeypatch.setattr(Workers, "run", run)
    assert "no pack to compare" in await duel.refused(duel.gm, "simulate", compare=True)
    await bring(duel, VENOM.replace("wounds.bludgeoning", "wounds.cold"))
    assert "The change is **+0.0" in (await duel.run(duel.gm, "simulate", fights=5, compare=True)).text


async def test_the_command_line_compares_a_pack(duel, tmp_path):
    await duel.run(duel.gm, "gm set", target="Ogre", stats="hp 4")
    (tmp_path / "table.json").write_text(json.dumps(await duel.export()))
    (tmp_path / "pack.toml").write_text(DEADLY)
    options = ["--pack", str(tmp_path / "pack.toml"), "--fights", "100", "--cores", "1", "--json"]
    result = json.loads(CliRunner().invoke(app, ["simulate", str(tmp_path / "table.json"), *options]).stdout)
    [variant] = result["variants"]
    assert variant["pack"] == "Test" and variant["rounds"]["mean"] < result["rounds"]["mean"]


async def test_a_form_drops_text_that_its_new_rules_have_outdated(duel):
    form = await duel.run(duel.gm, "homebrew condition", name="blind")
    rules = "disadvantage on attacks and CON saves\nadvantage on defend"
    reply = await duel.submit(duel.gm, form, name="blind", rules=rules, text="disadvantage on attack and defense")
    assert "old text" in reply.text
    told = (await duel.run(duel.gm, "gm condition", target="Brynn", name="blind")).text
    assert "disadvantage on attacks and CON saves; advantage on defense" in told
    form = await duel.run(duel.gm, "homebrew wound", type="cold", severity=0)
    await duel.submit(duel.gm, form, **{"from": "0"}, type="cold", name="Chilled", effects="deaf", text="stuck in ice")
    assert "in ice" not in (await duel.run(duel.gm, "wound", type="cold", severity="0")).text


async def test_a_renamed_row_shows_its_name_and_the_form_moves_it_with_its_id_and_text(duel):
    row = 'from = 3\nname = "Floored"\nid = "Knock Them Down"\neffects = "prone"\ntext = "flat out"'
    await bring(duel, pack(f"[[wounds.bludgeoning]]\n{row}"))
    await duel.run(duel.gm, "wound", type="bludgeoning", severity="3", target="Brynn")
    form = await duel.run(duel.gm, "homebrew wound", type="bludgeoning", severity=3)
    boxes = {"type": "bludgeoning", "from": "4", "name": "Floored", "effects": "prone", "text": "flat out"}
    await duel.submit(duel.gm, form, **boxes)
    assert "(4-5): flat out" in (await duel.run(duel.gm, "wound", type="bludgeoning", severity="4")).text
    card = (await duel.run(duel.gm, "character show", who="Brynn")).text
    assert "Floored" in card and "Knock Them Down" not in card
    assert await duel.suggested(duel.gm, "gm heal", "wound") == ["Floored"]


async def test_a_removal_names_the_way_out_of_a_changed_condition(duel):
    await bring(duel, pack('[conditions.prone]\neach_turn = "1 damage"'))
    await duel.run(duel.gm, "gm condition", target="Brynn", name="prone")
    assert "`no homebrew condition prone`" in (await duel.run(duel.gm, "homebrew remove", name="Test")).text
    assert "Brynn" in (await duel.run(duel.gm, "gm set", target="Brynn", stats="no homebrew condition prone")).text
    assert "definitions" not in (await duel.export())["table"]["snapshot"]["combatants"][0]
    assert (await duel.sheet("Brynn"))["conditions"] == ["prone"]


async def test_help_gives_only_the_condition_that_was_asked_for(venom):
    text = (await venom.run(venom.ana, "help", topic="poisoned")).text
    assert text.index("Sick to the bone") < text.index("disadvantage on attacks") and "pinned" not in text


async def test_a_packs_random_table_cannot_be_deleted_and_says_why(duel):
    await bring(duel, EXAMPLES["The Fens"])
    assert "homebrew pack" in await duel.refused(duel.gm, "random delete", name="fen")


async def test_a_table_can_roll_initiative_and_undo_across_the_change(duel):
    await duel.run(duel.gm, "table set", setting="initiative", value="rolled")
    duel.dice.load(d20=[5, 15], draws=["Brynn"])
    assert "initiative" in (await duel.run(duel.gm, "draw")).text
    await duel.run(duel.gm, "table set", setting="initiative", value="chits")
    await duel.run(duel.gm, "gm undo")
    await duel.restart()
    assert "chit is drawn" in (await duel.run(duel.gm, "draw")).text


@pytest.mark.parametrize("details", ["uses darts on hit poisoned", "on hit poisoned uses darts"])
async def test_a_weapon_can_use_a_counter_and_have_effects(venom, details):
    await venom.run(venom.gm, "gm set", target="Brynn", stats=f"counter darts 2, weapon Pipe d4 poison {details}")
    shown = (await venom.run(venom.ana, "character show")).text
    assert "on hit poisoned uses darts" in shown and "omebrew" not in shown


async def test_homebrew_gear_keeps_its_rules_through_loot_and_a_gift_after_its_pack_has_gone(venom):
    await venom.run(venom.gm, "loot", edit="weapon Kris d4 poison on hit poisoned")
    await venom.run(venom.gm, "homebrew remove", name="Venom")
    await venom.run(venom.gm, "loot", edit="gold += 5")
    await venom.run(venom.ana, "loot", what="Kris")
    await venom.run(venom.ana, "give", what="Kris", to="Ogre")
    sheets = (await venom.export())["table"]["snapshot"]["combatants"]
    assert {each["name"]: list(each.get("definitions", [])) for each in sheets} == {"Brynn": [], "Ogre": ["poisoned"]}


async def test_undo_passes_by_the_removal_of_a_pack(venom):
    await bring(venom, pack("[conditions.poisoned]\nforbids = ['dodge']"))
    await venom.run(venom.gm, "gm condition", target="Brynn", name="poisoned")
    await venom.run(venom.gm, "gm damage", target="Ogre", amount="1")
    await venom.run(venom.gm, "homebrew remove", name="Test")
    undone = (await venom.run(venom.gm, "gm undo")).text
    assert "Ogre" in undone and "pack" not in undone


async def test_undo_passes_by_an_update_of_a_pack_and_sheets_keep_its_rules(venom):
    await venom.run(venom.gm, "gm condition", target="Brynn", name="poisoned")
    await venom.run(venom.gm, "gm damage", target="Ogre", amount="1")
    await bring(venom, VENOM.replace("d4 damage", "d12 damage"))
    undone = (await venom.run(venom.gm, "gm undo")).text
    assert "Ogre" in undone and "pack" not in undone
    assert "d12 damage" in json.dumps((await venom.export())["table"]["snapshot"])
