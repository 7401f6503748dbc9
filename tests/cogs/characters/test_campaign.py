"""The campaign's sheet, gifts, loot and far-off characters, in every system."""

import json

import pytest

from bot.features.characters.sheets import form_text, new_sheet, rewritten
from bot.table.games import GAMES
from rules.chance import RandomDice
from tests.sheets import write

WEAPONS = {"corpses": "Bow d6 piercing ranged", "2d10": "Bow", "24": "Bow ranged"}
ARMED = pytest.mark.parametrize("system", WEAPONS)


@pytest.fixture
def dice():
    return RandomDice(3)


@pytest.fixture(params=GAMES)
def system(request):
    return request.param


@pytest.fixture
async def camp(table, system):
    await table.run(table.gm, "encounter start", system=system)
    await table.run(table.ana, "character create", name="Kit", stats="gold 30, item Rope x3, skill animal lore +3")
    await table.run(table.bo, "character create", name="Wren", stats="xp 5")
    await table.run(table.gm, "npc add", name="Orc", stats="gold 12, item Map")
    return table


async def has(table, name, *keys):
    sheet = await table.sheet(name)
    return [sheet[key] for key in keys]


async def test_the_sheet_survives_its_own_stats_line_a_file_and_a_table_export(camp):
    stats = "counter luck 2/3 resets encounter, note background Raised by wolves, then bears, xp 20000"
    await camp.run(camp.ana, "character edit", stats=stats)
    shown = (await camp.run(camp.ana, "character show")).content
    assert "Raised by wolves, then bears" in shown and "**luck** 2/3 resets encounter" in shown
    file = await (await camp.run(camp.ana, "character export", format="csv")).file()
    there = camp.next_door()
    await there.run(camp.gm, "gm import", file=("table.json", json.dumps(await camp.export()).encode()))
    assert await has(there, "Kit", "gold", "xp", "counters") == [30, 20000, {"luck": 2}]
    await camp.run(camp.cy, "character import", file=("kit.csv", file.replace(b"Kit", b"Kat")))
    assert (await camp.run(camp.cy, "character show")).content == shown.replace("Kit", "Kat")


async def test_a_list_of_skills_needs_its_key_only_once(camp):
    await camp.run(camp.ana, "character edit", stats="skills sneak +3, haggle +37")
    assert "37" in (await camp.run(camp.ana, "roll", dice="d4+haggle")).text


async def test_a_roll_can_name_a_skill(camp):
    assert "**4**" in (await camp.run(camp.ana, "roll", dice="d1+animallore")).text


async def test_a_secret_is_for_the_gm_alone_even_where_foes_are_revealed(camp):
    await camp.run(camp.gm, "table set", setting="reveal_foes", value="yes")
    assert (await camp.run(camp.gm, "gm set", target="Kit, Orc", stats="secret Is the heir")).private
    seen = [(await camp.run(camp.ana, "character show", who=who)).text for who in ("Kit", "Orc")]
    seen += [await (await camp.run(camp.ana, each)).file() for each in ("character export", "encounter log")]
    assert "heir" not in str(seen)
    assert "for its GM" in await camp.refused(camp.ana, "character edit", stats="no secret")
    assert "Is the heir" in (await camp.run(camp.gm, "character show", who="Kit")).text


@ARMED
async def test_a_weapon_spends_its_counter_and_is_not_offered_once_that_runs_out(camp, system):
    await camp.run(camp.ana, "character edit", stats=f"counter arrows 3, weapon {WEAPONS[system]} uses 2 arrows")
    await camp.run(camp.gm, "gm set", target="Orc", stats="stamina 99" if system == "24" else "hp 99")
    await camp.run(camp.gm, "orders add", question="defense", answer="Dodge", who="Orc")
    await camp.run(camp.gm, "gm turn", target="Kit")
    await camp.run(camp.ana, "attack", target="Orc", weapon="Bow")
    assert await has(camp, "Kit", "counters") == [{"arrows": 1}]
    assert not [each for each in (await camp.run(camp.gm, "gm turn", target="Kit")).labels if "Bow" in each]
    await camp.refused(camp.ana, "attack", target="Orc", weapon="Bow")
    await camp.run(camp.gm, "gm autopilot", target="Kit")
    assert await has(camp, "Kit", "counters") == [{"arrows": 1}]


async def test_counters_are_adjusted_in_a_fight_and_reset_when_they_say(camp, system):
    shortest, *_, longest = GAMES[system].Sheet.RESTS
    stats = f"counter luck 3 resets {shortest}, counter rage 2/2 resets encounter"
    await camp.run(camp.ana, "character edit", stats=stats)
    await camp.run(camp.gm, "gm turn", target="Orc")
    assert "3/3 → **1/3**" in (await camp.run(camp.ana, "counter", name="luck", change="-2")).public_text
    assert "**luck** is at 1/3" in await camp.refused(camp.ana, "counter", name="luck", change="-2")
    await camp.run(camp.ana, "counter", name="rage", change="=0")
    await camp.refused(camp.bo, "counter", name="luck", change="1", who="Kit")
    await camp.run(camp.gm, "encounter end")
    assert await has(camp, "Kit", "counters") == [{"luck": 1, "rage": 2}]
    await camp.run(camp.ana, "rest", kind=longest)
    assert await has(camp, "Kit", "counters") == [{"luck": 3, "rage": 2}]


async def test_a_party_wide_adjustment_creates_what_someone_lacks(camp):
    await camp.run(camp.gm, "gm set", target="party", stats="item rope += 1, counter torches += 2")
    assert await has(camp, "Wren", "items", "counters") == [["Rope"], {"torches": 2}]


async def test_a_gift_moves_whole_and_takes_an_action_in_a_fight(camp):
    await camp.run(camp.ana, "give", what="5 gold", to="Wren")
    assert "has only" in await camp.refused(camp.ana, "give", what="Rope", to="Wren", count=4)
    await camp.run(camp.gm, "gm turn", target="Kit")
    await camp.run(camp.ana, "give", what="Rope", to="Wren", count=3)
    assert (await has(camp, "Kit", "gold", "items"), await has(camp, "Wren", "gold", "items")) == (
        [25, []],
        [5, ["Rope"]],
    )


@ARMED
async def test_a_gift_in_a_fight_waits_for_ones_turn(camp):
    await camp.run(camp.gm, "gm turn", target="Orc")
    assert "has to wait" in await camp.refused(camp.ana, "give", what="Rope", to="Wren")


async def test_a_split_award_gives_its_remainder_to_the_first_named(camp):
    await camp.run(camp.gm, "gm award", target="Wren, Kit", gold=41, xp=3, item="Gem x2", split=True)
    assert await has(camp, "Wren", "gold", "xp", "items") == [21, 7, ["Gem"]]
    assert await has(camp, "Kit", "gold", "xp", "items") == [50, 1, ["Rope"]]
    assert await camp.refusal_code(camp.ana, "gm award", target="Kit", gold=9) == "not allowed"


@ARMED
async def test_the_fallen_leave_what_they_carried_but_not_their_claws(camp, system):
    await camp.run(camp.gm, "npc add", name="Runner", stats="gold 500")
    claws = WEAPONS[system].replace("Bow", "Claws")
    await camp.run(camp.gm, "gm set", target="Orc", stats=f"weapon {WEAPONS[system]}, weapon {claws}")
    await camp.run(camp.gm, "gm damage", target="Orc", amount="999")
    assert "The loot: **12 gold**, **Map** and **Bow**." in (await camp.run(camp.gm, "encounter end")).text
    await camp.click(camp.bo, "Loot…")
    await camp.click(camp.bo, "Map")
    await camp.run(camp.gm, "loot", edit="gold += 8, no weapon Bow")
    assert "can't have" in await camp.refused(camp.gm, "loot", edit="xp 5")
    await camp.run(camp.ana, "loot", what="everything")
    assert (await has(camp, "Kit", "gold"), await has(camp, "Wren", "items")) == ([50], [["Map"]])
    assert "no loot" in await camp.refused(camp.ana, "loot")


async def test_undo_refuses_to_take_back_a_gift_from_someone_who_has_gone(camp):
    await camp.run(camp.ana, "give", what="gold", count=10, to="Wren")
    there = camp.next_door()
    await there.run(camp.gm, "encounter start", system=(await camp.export())["system"])
    await there.run(camp.bo, "join")
    assert "made or lost" in await camp.refused(camp.gm, "gm undo", steps=2)


async def test_a_character_is_used_from_another_channel_and_the_reply_comes_there(camp):
    town, posted = camp.next_door(), len(camp.public())
    assert "gold 30 → 31" in (await town.run(camp.ana, "character edit", stats="gold += 1")).public_text
    await town.run(camp.gm, "counter", name="gold", change="+1", who="Kit")
    form = await town.run(camp.ana, "character edit")
    await town.submit(camp.ana, form, stats=form.result.modal["components"][0]["component"]["value"] + "\nxp 7")
    assert (await has(camp, "Kit", "gold", "xp"), len(camp.public())) == ([32, 7], posted)
    assert "gold 30 → 31" in (await (await camp.run(camp.bo, "encounter log")).file()).decode()
    assert "Rope" in (await town.run(camp.gm, "character show", who="Kit")).text
    assert "🚫" in (await town.run(camp.cy, "character edit", stats="gold 0", who="Kit")).text
    await camp.run(camp.gm, "gm turn", target="Kit")
    assert "During a fight" in (await town.run(camp.ana, "character edit", stats="gold 999")).text


async def test_a_character_who_sits_nowhere_can_be_edited(camp):
    await camp.run(camp.ana, "leave")
    await camp.run(camp.ana, "character edit", stats="gold 2")
    await camp.run(camp.ana, "join")
    assert await has(camp, "Kit", "gold") == [2]


@ARMED
async def test_the_party_moves_in_one_post_and_leaves_its_dead(camp, system):
    await camp.run(camp.cy, "character create", name="Vex", stats="core 6" if system == "24" else "dead")
    there, posted = camp.next_door(), len(camp.public())
    await there.run(camp.gm, "encounter start", from_=camp.channel)
    assert [each["name"] for each in (await there.export())["combatants"]] == ["Kit", "Wren"]
    assert (len(camp.public()) - posted, len(there.public())) == (1, 1)


async def test_a_spreadsheets_unknown_columns_become_notes(camp):
    file = b'Name,Gold,Mood,GM Notes\nRat,1,low,"Fears fire, and cats"\n'
    assert "Kept as notes" in (await camp.run(camp.gm, "bestiary import", file=("rats.csv", file))).text
    assert "Fears fire, and cats" in (await camp.run(camp.gm, "bestiary list", name="Rat")).text


async def test_a_roll_names_a_sheet_from_any_channel_for_its_player_and_its_gm(camp):
    town = camp.next_door()
    await camp.run(camp.gm, "gm set", target="Kit", stats="skill haggle +37")
    for user in (camp.ana, camp.gm):
        assert "37" in (await town.run(user, "roll", dice="d4+haggle", who="Kit")).public_text
    assert (await town.run(camp.cy, "roll", dice="d4+haggle", who="Kit")).text.startswith("🚫")
    assert "Only" in await camp.refused(camp.bo, "roll", dice="d4+haggle", who="Kit")


async def test_a_roll_with_a_foes_numbers_has_to_be_secret(camp):
    await camp.run(camp.gm, "npc add", name="Spy", stats="skill lie +37")
    assert "`secret`" in await camp.refused(camp.gm, "roll", dice="d4+lie", who="Spy")
    reply = await camp.run(camp.gm, "roll", dice="d4+lie", who="Spy", secret="me")
    assert "37" in reply.text and "+ 37" not in reply.public_text


@pytest.mark.parametrize("change", ["+0; hp 99", "1, name Bob", "-1,5", "many", "+2/9"])
async def test_a_counter_takes_one_change_and_nothing_else(camp, change):
    assert "can't read" in await camp.refused(camp.ana, "counter", name="gold", change=change)


async def test_amounts_are_read_as_people_write_them(camp):
    await camp.run(camp.ana, "counter", name="gp", change="+1,970")
    await camp.run(camp.ana, "give", what="1,000 gold", to="Wren")
    await camp.run(camp.ana, "give", what="all rope", to="Wren")
    await camp.run(camp.gm, "gm award", target="Kit", item="50 gold, 2 candles, Lantern")
    assert await has(camp, "Kit", "gold", "items") == [1_050, ["candles", "Lantern"]]
    assert await has(camp, "Wren", "gold", "items") == [1_000, ["Rope"]]
    await camp.run(camp.ana, "character edit", stats="counter arrows 3, note past Raised by wolves, in town")
    await camp.run(camp.gm, "gm set", target="party", stats="arrows += 5")
    assert await has(camp, "Kit", "counters") + await has(camp, "Wren", "counters") == [
        {"arrows": 8},
        {"arrows": 5},
    ]


async def test_its_player_cannot_read_a_secret_by_becoming_a_gm(camp, system):
    await camp.run(camp.gm, "gm set", target="Kit", stats="secret is the HEIR")
    await camp.run(camp.ana, "leave")
    own = camp.next_door()
    await own.run(camp.ana, "encounter start", system=system)
    await own.run(camp.ana, "join")
    files = [await (await own.run(camp.ana, each)).file() for each in ("gm export", "character export")]
    assert "HEIR" not in (await own.run(camp.ana, "character show")).text + str(files)
    await camp.run(camp.ana, "join")
    assert "HEIR" in (await camp.run(camp.gm, "character show", who="Kit")).text


@pytest.mark.parametrize(("how", "left"), [("surrendered", True), ("fled", False)])
async def test_a_foe_who_surrenders_leaves_its_gear_and_one_who_flees_does_not(camp, how, left):
    await camp.run(camp.gm, "npc remove", target="Orc", how=how)
    assert ("12 gold" in (await camp.run(camp.ana, "loot")).text) == left


@ARMED
async def test_a_looted_bow_comes_with_its_arrows(camp, system):
    await camp.run(camp.gm, "gm set", target="Orc", stats=f"counter arrows 7, weapon {WEAPONS[system]} uses arrows")
    await camp.run(camp.gm, "npc remove", target="Orc", how="surrendered")
    await camp.run(camp.ana, "loot", what="everything")
    assert await has(camp, "Kit", "counters") == [{"arrows": 7}]


async def test_natural_is_read_back_and_survives_files_and_the_edit_form(camp, system):
    details = " d6 piercing" if system == "corpses" else ""
    stats = f"weapon Sting{details} natural, weapon Bite{details} not natural"
    assert "not natural" in (await camp.run(camp.cy, "character create", name="Asp", stats=stats)).text
    for format_ in ("csv", "json"):
        file = await (await camp.run(camp.cy, "character export", who="Asp", format=format_)).file()
        await camp.run(camp.bo, "character import", file=(f"a.{format_}", file.replace(b"Asp", format_.encode())))
        shown = (await camp.run(camp.bo, "character show", who=format_)).content
        assert (shown.count("natural"), shown.count("not natural")) == (2, 1)
    sheet = new_sheet(GAMES[system], "Asp", stats)
    write(sheet, rewritten(GAMES[system], sheet, form_text(sheet).replace("not natural", "natural")))
    assert [each.is_natural for each in sheet.weapons] == [True, True]


async def test_a_full_pile_refuses_and_leaves_the_gm_a_way_to_end_the_encounter(camp):
    await camp.run(camp.gm, "loot", edit=", ".join(f"item Gem{number}" for number in range(100)))
    await camp.run(
        camp.gm, "gm condition", target="Orc", name="down" if "stamina" in await camp.sheet("Orc") else "dead"
    )
    assert "**Map** would be lost" in await camp.refused(camp.gm, "encounter end")
    await camp.refused(camp.gm, "npc remove", target="Orc")
    await camp.run(camp.gm, "npc remove", target="Orc", how="fled")
    await camp.run(camp.gm, "gm undo")
    await camp.run(camp.gm, "loot", edit="no items")
    assert "The loot: **12 gold** and **Map**." in (await camp.run(camp.gm, "encounter end")).text


async def test_loot_that_would_not_fit_the_next_tables_pile_refuses_the_move(camp, system):
    await camp.run(camp.gm, "loot", edit="item Crown")
    await camp.run(camp.gm, "encounter end")
    there = camp.next_door()
    await there.run(camp.gm, "encounter start", system=system)
    await there.run(camp.gm, "loot", edit=", ".join(f"item Gem{number}" for number in range(100)))
    await there.run(camp.gm, "encounter end")
    refusal = await there.refused(camp.gm, "encounter start", **{"from": camp.channel})
    assert "**Crown** would be lost" in refusal and "Crown" in (await camp.run(camp.ana, "loot")).text


async def test_two_weapons_with_the_longest_name_are_both_loot(camp, system):
    stats = f"weapon {'W' * 64}" + (" d6 piercing" if system == "corpses" else "")
    await camp.run(camp.gm, "npc add", name="Imp", stats=stats, count=2)
    assert not (await camp.run(camp.gm, "npc remove", target="Imp *", how="surrendered")).private
    assert (await camp.run(camp.ana, "loot")).content.count("W" * 60) == 2


async def test_the_dead_take_no_share_of_a_split_award(camp, system):
    await camp.run(
        camp.gm, "gm set", target="Kit", stats={"24": "core 6", "open": "condition dead"}.get(system, "dead")
    )
    reply = await camp.run(camp.gm, "gm award", target="party", xp=301, item="Crown", split=True)
    assert "No share for the dead: **Kit**." in reply.text
    assert await has(camp, "Kit", "xp") == [0] and await has(camp, "Wren", "xp", "items") == [306, ["Crown"]]
    assert "is dead" in await camp.refused(camp.gm, "gm award", target="Kit", xp=1, split=True)


async def test_a_rest_ends_timed_conditions_and_leaves_the_gms_others(camp, system):
    await camp.run(camp.gm, "gm condition", target="Kit", name="dazzled", rounds=3)
    await camp.run(camp.gm, "gm condition", target="Kit", name="cursed")
    await camp.run(camp.ana, "rest", kind=GAMES[system].Sheet.RESTS[-1])
    assert await has(camp, "Kit", "conditions") == [["cursed"]]


@pytest.mark.parametrize("system", ["24"])
async def test_a_24_system_rest_sheds_tokens_and_restores_footing(camp):
    await camp.run(camp.gm, "gm set", target="Kit", stats="footing 0, condition prone")
    await camp.run(camp.ana, "rest", kind="breather")
    assert await has(camp, "Kit", "conditions", "footing", "status") == [[], 3, "active"]


async def test_leaving_a_fight_to_give_gold_away_and_coming_back_makes_none(camp, system):
    await camp.run(camp.gm, "gm turn", target="Orc")
    await camp.run(camp.ana, "leave")
    town = camp.next_door()
    await town.run(camp.gm, "encounter start", system=system)
    await town.run(camp.cy, "character create", name="Fence", stats="xp 1")
    await town.run(camp.ana, "join")
    await town.run(camp.ana, "give", what="20 gold", to="Fence")
    await town.run(camp.gm, "gm award", target="Kit", item="Gem")
    await camp.run(camp.ana, "join")
    assert await has(camp, "Kit", "gold", "items") == [10, ["Rope", "Gem"]]
    sheets = json.loads(await (await camp.run(camp.ana, "character export")).file())["sheets"]
    assert [(each.get("gold"), each["item"]) for each in sheets] == [(10, ["Rope x3", "Gem"])]


async def test_undo_does_not_drop_an_edit_made_away_from_any_table(camp):
    await camp.run(camp.ana, "leave")
    await camp.run(camp.ana, "character edit", stats="gold 4")
    assert "has since" in await camp.refused(camp.gm, "gm undo")
    assert "leaves out **Kit**" in (await camp.run(camp.gm, "gm undo", steps=2)).text
    await camp.run(camp.ana, "join")
    assert await has(camp, "Kit", "gold") == [4]


async def test_the_dead_give_nothing(camp):
    await camp.run(camp.gm, "gm condition", target="Kit", name="dead")
    if await has(camp, "Kit", "status") != ["dead"]:  # in the 24-System only the core kills
        await camp.run(camp.gm, "gm set", target="Kit", stats="core 6")
    await camp.refused(camp.ana, "give", what="all gold", to="Wren")


async def test_a_portrait_can_be_set_in_a_fight(camp):
    await camp.run(camp.gm, "gm turn", target="Orc")
    await camp.run(camp.ana, "character edit", stats="portrait https://example.org/w_200,h_200/kit.png")
    assert "w_200,h_200" in str((await camp.run(camp.ana, "say", text="Hello")).bodies)
    await camp.refused(camp.ana, "character edit", stats="no portrait, gold 9")


@pytest.mark.parametrize(
    ("system", "stats", "options"),
    [("2d10", "agility 7", {"target": 10, "ability": "agility"}), ("24", "lore 4", {"dc": 10, "skill": "lore"})],
)
async def test_a_games_own_check_is_rolled_from_another_channel(camp, system, stats, options):
    await camp.run(camp.gm, "gm set", target="Kit", stats=stats)
    town = camp.next_door()
    assert "**Kit**" in (await town.run(camp.ana, f"{system} check", **options)).public_text
    assert "**Kit**" in (await town.run(camp.gm, f"{system} check", who="Kit", **options)).public_text


async def test_cells_that_a_campaign_key_cannot_hold_are_kept_and_the_gms_stay_secret(camp):
    rows = b"Name,Gold,XP,Skills,Alias,Notes (GM),DM Secrets\nVex,12 gp,300/900,Stealth and Lore,The Fox,A spy.,Rich.\n"
    await camp.run(camp.cy, "character import", file=("party.csv", rows))
    theirs, gms = [(await camp.run(user, "character show", who="Vex")).text for user in (camp.cy, camp.gm)]
    assert await has(camp, "Vex", "gold") == [12]
    assert all(text in theirs for text in ("300/900", "Stealth and Lore", "The Fox")) and "spy" not in theirs
    assert "A spy. Rich." in gms


async def test_what_does_not_fit_stays_in_the_loot(camp):
    await camp.run(camp.gm, "gm set", target="Kit", stats="counter arrows 19/20")
    await camp.run(camp.gm, "loot", edit="gold 8, item Key x2, counter arrows 12")
    listing = (await camp.run(camp.ana, "loot")).text
    assert "**12 arrows**" in listing and listing.count("2") == 2
    assert "room for only 1 more" in await camp.refused(camp.ana, "loot", what="5 arrows")
    assert "room: **11 arrows**" in (await camp.run(camp.ana, "loot", what="everything")).text
    assert await has(camp, "Kit", "gold", "counters") == [38, {"arrows": 20}]
    assert "no room" in await camp.refused(camp.ana, "loot", what="everything")


async def test_loot_moves_with_the_party_and_undo_cannot_double_it(camp):
    await camp.run(camp.gm, "loot", edit="gold 8")
    await camp.run(camp.gm, "encounter end")
    there = camp.next_door()
    await there.run(camp.gm, "encounter start", from_=camp.channel)
    await there.run(camp.ana, "loot", what="gold")
    assert await has(there, "Kit", "gold") == [38]
    assert "no loot" in await camp.refused(camp.gm, "loot")
    assert "nothing to undo" in await camp.refused(camp.gm, "gm undo")


async def test_one_character_gains_a_new_item_by_adding_but_not_by_a_typo(camp):
    await camp.run(camp.gm, "gm set", target="Kit", stats="item Bread += 1")
    assert "x1 → x3" in (await camp.run(camp.gm, "gm set", target="Kit", stats="item Bread += 2")).text
    assert "Did you mean Bread" in await camp.refused(camp.gm, "gm set", target="Kit", stats="item Braed += 2")


@ARMED
async def test_a_weapon_that_has_run_out_names_its_counter(camp, system):
    await camp.run(camp.gm, "gm set", target="Kit", stats=f"counter arrows 0/6, weapon {WEAPONS[system]} uses arrows")
    await camp.run(camp.gm, "gm turn", target="Kit")
    if system == "24":
        await camp.run(camp.gm, "24 range", target="Kit", other="Orc", state="separated")
    command, options = ("24 act", {"intent": "harm"}) if system == "24" else ("attack", {})
    refusal = await camp.refused(camp.ana, command, target="Orc", weapon="Bow", **options)
    assert "uses arrows, and **Kit** has 0" in refusal
