import json

import discord
import pytest

from tests.cogs.steps import draw, miss_brynn


async def test_undo_and_redo_bring_back_hp_the_bag_and_the_question(duel):
    await miss_brynn(duel)
    asked = await duel.export()
    duel.dice.load(d10=7, d8=6)
    await duel.click(duel.ana, "Take It")
    answered = await duel.export()
    assert await duel.refusal_code(duel.ana, "gm undo") == "not allowed"
    reply = await duel.run(duel.gm, "gm undo")
    assert "Brynn Takes It" in reply.text and reply.pings == {"ana"} and not reply.private
    assert await duel.export() == asked
    await duel.run(duel.gm, "gm redo")
    assert await duel.export() == answered


async def test_steps_count_changes_and_their_list_describes_each(duel):
    await draw(duel, "Brynn")
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="2")
    duel.dice.load(d20=3)
    await duel.run(duel.ana, "save", ability="str")
    await duel.run(duel.gm, "table set", setting="max_chits", value="3")
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="3")
    await duel.run(duel.gm, "gm undo")
    listed = await duel.suggested(duel.gm, "gm undo", "steps")
    assert [label[:2] for label in listed] == ["1 ", "2 ", "3 ", "4 "]
    assert "Brynn takes 2" in listed[0] and "Brynn's chit is drawn" in listed[1]
    assert await duel.suggested(duel.ana, "gm undo", "steps") == []
    await duel.run(duel.gm, "gm undo", steps=2)
    assert (await duel.export())["round"] == 0
    assert "**3**" in (await duel.run(duel.ana, "table show")).text, "undo leaves settings alone"
    assert "Only 2 changes" in await duel.refused(duel.gm, "gm undo", steps=3)


async def test_a_new_change_clears_redo(duel):
    await duel.run(duel.gm, "gm undo")
    await duel.run(duel.gm, "npc add", name="Goblin")
    assert "nothing to redo" in await duel.refused(duel.gm, "gm redo")


async def test_undo_stales_the_buttons_that_are_out(duel):
    await miss_brynn(duel)
    old = duel.public()[-1]
    await duel.click(duel.ana, "Dodge")
    await duel.run(duel.gm, "gm undo")
    assert "moved on" in (await duel.press_too_late(duel.ana, old, "Dodge")).text


async def test_the_end_can_be_undone_until_the_next_encounter_starts(duel):
    await miss_brynn(duel)
    before = await duel.export()
    summary = (await duel.run(duel.gm, "encounter end")).text
    assert "after 1 round" in summary and "Still standing: **Ogre**" in summary and "12/12 HP" in summary
    await duel.run(duel.gm, "gm undo")
    assert await duel.export() == before
    await duel.run(duel.gm, "encounter end")
    await duel.run(duel.gm, "encounter start")
    assert "nothing to undo" in await duel.refused(duel.gm, "gm undo")


async def test_undoing_a_join_hands_the_sheet_back_and_redo_seats_it_again(duel):
    await duel.run(duel.gm, "gm undo", steps=2)
    assert "not seated" in (await duel.run(duel.ana, "character list")).text
    await duel.run(duel.gm, "gm redo")
    assert "Dagger" in (await duel.run(duel.ana, "character show")).text
    await duel.run(duel.gm, "gm undo")
    await duel.next_door().run(duel.ana, "join")
    assert "sat down elsewhere" in (await duel.run(duel.gm, "gm redo")).text
    assert (await duel.export())["combatants"] == []


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("npc remove", {"target": "Ogre", "how": "fled"}),
        ("gm damage", {"target": "Brynn", "amount": "99"}),
        ("gm condition", {"target": "Brynn", "name": "unconscious"}),
        ("leave", {"who": "Brynn"}),
    ],
)
async def test_a_correction_during_a_question_never_strands_the_fight(duel, command, options):
    await duel.run(duel.bo, "character create", name="Vex", template="Wren")
    await duel.run(duel.gm, "npc add", name="Goblin")
    await miss_brynn(duel)
    await duel.run(duel.gm, command, **options)
    assert (await duel.export())["question"] is None
    duel.dice.load(draws=["Vex"])
    assert (await duel.click(duel.bo, "Draw")).pings == {"bo"}


async def test_a_correction_reaches_many_targets_in_one_step(duel):
    await duel.run(duel.gm, "npc add", name="Orc", stats="hp 9", count=2)
    await duel.run(duel.gm, "npc add", name="orc", stats="hp 9")
    duel.dice.load(d20=[20, 2, 3, 4], d6=5)
    reply = await duel.run(duel.gm, "gm save", target="Orc *, Brynn", ability="dex", damage="d6")
    assert not reply.result.response.ephemeral and all(each.ephemeral for each in reply.result.followups)
    await duel.run(duel.gm, "gm heal", target="foes", amount="1")
    hp = {each["name"]: each["hp"] for each in (await duel.export())["combatants"]}
    assert hp == {"Brynn": 7, "Ogre": 137, "Orc 1": 9, "Orc 2": 5, "orc 3": 5}


async def test_a_free_text_condition_runs_out_after_its_rounds(duel):
    await duel.run(duel.gm, "gm turn", target="Ogre")
    await duel.run(duel.gm, "gm condition", target="Brynn", name="Blessed, prone", rounds=2)
    await draw(duel, "End Round", "Ogre")
    assert (await duel.sheet("Brynn"))["conditions"] == ["Blessed", "prone"]
    assert "no longer **Blessed**" in (await draw(duel, "End Round", "Ogre")).text


async def test_an_edit_posts_old_and_new_values_unless_they_are_a_foes(duel):
    assert "armor 2 → 3" in (await duel.run(duel.gm, "gm set", target="Brynn", stats="armor += 1")).text
    assert "99" not in (await duel.run(duel.gm, "gm set", target="Ogre", stats="hp 99")).public_text
    assert "Did you mean armor" in await duel.refused(duel.gm, "gm set", target="Ogre", stats="hp 5, amror 1")
    assert "already called" in await duel.refused(duel.gm, "gm set", target="Ogre", stats="name brynn")


async def test_reveal_foes_shows_their_numbers(duel):
    assert "secret" in await duel.refused(duel.ana, "character show", who="Ogre")
    await duel.run(duel.gm, "table set", setting="reveal foes", value="on")
    assert "137/137" in (await duel.run(duel.ana, "status")).text


@pytest.mark.parametrize(
    ("setting", "value", "why"),
    [
        ("death_at", "3", "at most -1"),
        ("save_target", "high", "not a whole number"),
        ("strength_damage", "maybe", "yes or no"),
        ("deadline", "12", "with its unit"),
        ("deadline", "0h", "at least 1 minute"),
        ("pace", "slow", "live"),
        ("base_dc", "9", "no Corpses setting"),
    ],
)
async def test_a_bad_setting_is_refused_with_its_cause(duel, setting, value, why):
    assert why in await duel.refused(duel.gm, "table set", setting=setting, value=value)


async def test_help_shows_the_rules_as_the_table_plays_them(duel):
    await duel.run(duel.gm, "table set", setting="save", value="15")
    assert "needing 15" in (await duel.run(duel.ana, "help", topic="saves")).text
    usage = (await duel.run(duel.ana, "help", topic="/attack")).text
    assert "`stunt`" in usage and "second_target" not in usage
    assert "Parry" in (await duel.run(duel.ana, "help", topic="riposte")).text
    await duel.run(duel.ana, "help")
    assert "Cut Them Deep" in (await duel.click(duel.ana, "Slashing wounds")).text
    assert await duel.suggested(duel.gm, "table set", "value", setting="ranged_counters") == ["yes", "no"]


async def test_co_gms_and_taking_over(duel):
    assert await duel.refusal_code(duel.bo, "table gm", user=duel.bo) == "not allowed"
    assert "only GM" in await duel.refused(duel.gm, "table gm", user=duel.gm, remove=True)
    role = duel.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    mod = duel.guild.add_member(duel.env.create_user("mod"), roles=[role])
    await duel.run(mod, "table gm", user=mod)
    await duel.run(mod, "table gm", user=duel.gm, remove=True)
    assert not (await duel.run(mod, "gm damage", target="Ogre", amount="1")).private
    assert (await duel.run(duel.gm, "gm damage", target="Ogre", amount="1")).private


async def test_a_new_thread_starts_with_its_parents_gms_and_settings(duel):
    await duel.run(duel.gm, "table set", setting="save_target", value="15")
    thread = await duel.thread()
    assert await thread.refusal_code(duel.ana, "encounter start") == "not allowed"
    await thread.run(duel.gm, "encounter start")
    assert "**15**" in (await thread.run(duel.ana, "table show")).text
    assert (await thread.export())["combatants"] == []


async def test_start_from_brings_the_party_its_gms_settings_and_orders(duel):
    await duel.run(duel.gm, "npc add", name="Mule", stats="hp 5", side="party")
    await duel.run(duel.gm, "table gm", user=duel.cy)
    await duel.run(duel.gm, "table set", setting="death_at", value="-5")
    await duel.run(duel.ana, "orders add", question="defense", answer="Parry")
    await draw(duel, "Mule")
    there = duel.next_door()
    assert "still fighting" in await there.refused(duel.gm, "encounter start", from_=duel.channel)
    await duel.run(duel.gm, "encounter end")
    assert await there.refusal_code(duel.ana, "encounter start", from_=duel.channel) == "not allowed"
    await there.run(duel.gm, "encounter start", from_=duel.channel)
    assert [each["name"] for each in (await there.export())["combatants"]] == ["Brynn", "Mule"]
    assert (await duel.export())["combatants"] == []
    assert "Parry" in (await there.run(duel.ana, "orders list")).text
    shown = (await there.run(duel.ana, "table show")).text
    assert "**-5**" in shown and duel.cy.mention in shown


async def test_an_export_moves_a_table_mid_question(duel):
    await miss_brynn(duel)
    file = await (await duel.run(duel.gm, "gm export")).file()
    there = duel.next_door()
    assert (await there.run(duel.gm, "gm import", file=("table.json", file))).pings == {"ana"}
    assert await there.export() == await duel.export()
    await there.click(duel.ana, "Dodge")
    assert (await there.export())["question"] is None and (await duel.export())["question"]
    assert "fight is running" in await duel.refused(duel.gm, "gm import", file=("table.json", file))


def damaged(path, value):
    def damage(data):
        *parents, last = path
        node = data
        for name in parents:
            node = node[name]
        node[last] = value
        return json.dumps(data)

    return damage


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda data: "{", "not JSON"),
        (lambda data: "[]", "not a table"),
        (lambda data: " " * 4_000_001, "4 MB"),
        (damaged(["format"], 2), "newer Endround"),
        (damaged(["system"], "chess"), "no system called"),
        (damaged(["table", "snapshot", "combatants", 0, "hp"], "lots"), "table.snapshot.combatants.0.hp"),
        (damaged(["table", "snapshot", "turns", 0, "actor"], 99), "not in it"),
        (damaged(["table", "snapshot", "combatants", 1, "name"], "Brynn"), "own id and name"),
        (damaged(["table", "settings"], {"death_at": 5}), "death\\_at"),
        (damaged(["table", "owners"], {}), "owners"),
    ],
)
async def test_a_damaged_export_is_refused_with_its_cause(duel, damage, why):
    await miss_brynn(duel)
    file = damage(await duel.export()).encode()
    assert why in await duel.next_door().refused(duel.gm, "gm import", file=("table.json", file))


async def test_the_log_has_narration_dice_and_corrections_and_keeps_foes_secret(duel):
    await draw(duel, "Brynn")
    duel.dice.load(d20=[15, 3], d8=4)
    await duel.run(duel.ana, "attack", target="Ogre", say="Have at you")
    await duel.run(duel.gm, "gm heal", target="Ogre", amount="1")
    await duel.run(duel.gm, "gm undo")
    await duel.run(duel.gm, "encounter end")
    log = (await (await duel.run(duel.cy, "encounter log")).file()).decode()
    assert all(part in log for part in ("> Have at you", "d20 (15)", "The GM rules", "undoes", "encounter ends"))
    assert "137" not in log and "<@" not in log
    assert "132/137" in (await (await duel.run(duel.gm, "encounter log")).file()).decode()


async def test_the_gm_can_check_a_hidden_correction_in_private(duel):
    reply = await duel.run(duel.gm, "gm set", target="foe", stats="hp 3, condition prone")
    assert "badly hurt · prone" in reply.public_text and "137" not in reply.public_text
    assert "hp 137/137 → 3/137" in reply.text


async def test_a_conditions_or_a_sides_start_is_enough_and_a_near_miss_is_pointed_out(duel):
    reply = await duel.run(duel.gm, "gm condition", target="Brynn", name="bleed, paralysed")
    assert "The condition in the rules is **paralyzed**" in reply.text
    assert (await duel.sheet("Brynn"))["conditions"] == ["bleeding", "paralysed"]
    await duel.run(duel.gm, "npc add", name="Rat", stats="hp 1", side="Foe")
    assert (await duel.sheet("Rat"))["side"] == "foes"


@pytest.mark.parametrize("command", ["encounter log", "privacy export"])
async def test_a_costly_file_has_a_rate_for_each_user(duel, command):
    for _ in range(6):
        assert await (await duel.run(duel.ana, command)).file()
    assert "6 of these a minute" in await duel.refused(duel.ana, command)
    assert await (await duel.run(duel.bo, command)).file()


async def test_a_wound_that_the_tables_lack_does_not_stop_a_table_from_loading(duel):
    await duel.run(duel.gm, "gm set", target="Brynn", stats="wound Cut Them Up")
    file = json.dumps(await duel.export()).replace("Cut Them Up", "Old Scar").encode()
    there = duel.next_door()
    await there.run(duel.gm, "gm import", file=("table.json", file))
    assert "Old Scar" in (await there.run(duel.ana, "character show", who="Brynn")).text
    await there.run(duel.gm, "gm heal", target="Brynn", wound="old")
    assert (await there.sheet("Brynn"))["wounds"] == []


async def test_an_edit_of_a_foe_tells_players_only_what_they_can_see_change(duel):
    reply = await duel.run(duel.gm, "gm set", target="Ogre", stats="gold 5")
    assert "The GM edits **Ogre**." in reply.public_text and "unhurt" not in reply.public_text


async def test_no_dead_brings_them_just_above_the_line_of_death(duel):
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="40")
    await duel.run(duel.gm, "gm set", target="Brynn", stats="no dead")
    assert [(await duel.sheet("Brynn"))[key] for key in ("status", "hp")] == ["active", -9]


async def test_the_form_keeps_the_order_in_which_weapons_are_written(duel):
    form = await duel.run(duel.ana, "character edit")
    *rest, sword, dagger = form.result.modal["components"][0]["component"]["value"].splitlines()
    assert "Dagger → Sword" in (await duel.submit(duel.ana, form, stats="\n".join([*rest, dagger, sword]))).text
    assert (await duel.sheet("Brynn"))["weapons"] == ["Dagger", "Sword"]


async def test_setting_the_pace_shows_what_it_resets(duel):
    await duel.run(duel.gm, "table set", setting="deadline", value="2h")
    told = (await duel.run(duel.gm, "table set", setting="pace", value="live")).text
    assert "`deadline`: 2 hours → **none**" in told and "`hand_rolls`" not in told
