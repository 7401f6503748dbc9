NAME = "Kit: the #1 " + "x" * 52


async def start(table, system="corpses"):
    await table.run(table.gm, "encounter start", system=system)


async def test_a_character_is_made_by_buttons_across_a_restart(table):
    await start(table)
    assert (await table.run(table.ana, "character create", name=NAME)).private
    table.dice.load(d6=[6, 6, 6, 1] + [3] * 20)
    assert "18" in (await table.click(table.ana, "Roll")).public_text
    for label in ("Wisdom", "Back", "Dexterity", "Strength", "Sellsword"):
        await table.click(table.ana, label)
    await table.restart()
    for label in ("Spear", "Purse", "Accept"):
        await table.click(table.ana, label)
    sheet = await table.sheet(NAME)
    assert (sheet["dex"], sheet["wis"], sheet["max_hp"], sheet["gold"], sheet["weapons"]) == (3, 0, 15, 40, ["Spear"])
    assert (await table.click(table.ana, "Accept")).text.startswith("🚫")


async def test_an_award_that_reaches_a_level_offers_it_once(table):
    await start(table, "24")
    await table.run(table.gm, "table set", setting="level_xp", value="100, 300")
    await table.run(table.ana, "character create", name="Kit", stats="melee 1")
    await table.refused(table.ana, "character level")
    assert "Level up: Kit" not in (await table.run(table.gm, "gm award", target="Kit", xp=99)).labels
    await table.run(table.gm, "gm award", target="Kit", xp=1)
    assert (await table.click(table.bo, "Level up: Kit")).text.startswith("🚫")
    await table.click(table.ana, "Level up: Kit")
    assert "rank **2**" in (await table.click(table.ana, "Melee")).public_text
    assert (await table.click(table.ana, "Level up: Kit")).text.startswith("🚫")


async def test_the_stock_is_bought_from_its_menu_in_another_channel(table):
    await start(table)
    await table.run(table.ana, "character create", name="Kit", stats="gold 20")
    town = table.next_door()
    assert (await town.run(table.ana, "buy")).private
    await town.click(table.ana, "Longsword")
    assert (await table.sheet("Kit"))["gold"] == 5


async def test_the_player_of_the_dead_is_offered_a_new_character(table):
    await start(table, "2d10")
    await table.run(table.ana, "character create", name="Kit", stats="gold 20, dead")
    assert "ana" in (await table.run(table.gm, "encounter end")).pings
    form = await table.click(table.ana, "New character")
    assert "Standard set" in (await table.submit(table.ana, form, name="Ash")).labels


async def test_only_a_gm_speaks_for_a_prisoner_or_brings_them_back(table):
    await start(table)
    await table.run(table.gm, "npc add", name="Grask", template="Bandit")
    await table.run(table.gm, "npc remove", target="Grask", how="surrendered")
    await table.run(table.gm, "encounter end")
    await table.refused(table.ana, "say", who="Grask", text="Hi")
    assert await table.refusal_code(table.ana, "npc return", target="Grask") == "not allowed"
    assert "Grask" in (await table.run(table.gm, "say", who="gra", text="Mercy!")).public_text
    await table.run(table.gm, "npc return", target="Grask", side="party")
    grask = await table.sheet("Grask")
    assert (grask["side"], grask["weapons"]) == ("party", [])


async def test_a_gm_who_steps_down_for_a_duel_needs_consent_to_undo(table):
    await start(table)
    await table.run(table.gm, "character create", name="Ash", stats="hp 9")
    await table.run(table.ana, "character create", name="Kit", stats="hp 9")
    await table.refused(table.gm, "gm step_down")
    await table.run(table.ana, "join", side="red")
    await table.run(table.gm, "gm step_down")
    await table.run(table.gm, "gm turn", target="Kit")
    assert await table.refusal_code(table.gm, "gm damage", target="Kit", amount="3") == "not allowed"
    await table.refused(table.ana, "join", side="party")
    await table.refused(table.gm, "leave")
    await table.run(table.ana, "flee")
    assert (await table.run(table.gm, "gm undo")).pings == {"ana"}
    for user in (table.gm, table.bo):
        assert (await table.click(user, "Agree to undo")).text.startswith("🚫")
    assert "agreed" in (await table.click(table.ana, "Agree to undo")).public_text
    assert "Flee" in (await table.run(table.ana, "status")).labels
    assert (await table.click(table.ana, "Agree to undo")).text.startswith("🚫")


async def test_someone_who_fled_is_not_offered_a_queued_turn(table):
    await start(table)
    await table.run(table.ana, "character create", name="Kit", stats="hp 9")
    await table.run(table.bo, "character create", name="Wren", stats="hp 9")
    await table.run(table.gm, "npc add", name="Ogre")
    await table.run(table.gm, "gm turn", target="Kit")
    await table.run(table.ana, "flee")
    again = await table.run(table.ana, "flee")
    assert "already fled" in again.text
    assert "Queue it" not in again.labels


async def test_a_packs_kits_are_offered_and_a_changed_one_is_not_accepted_unseen(table):
    async def import_kits(hp):
        kits = "".join(f'[kits."Kit {number}"]\nstats = "hp {hp + number}"\n' for number in range(30))
        await table.run(
            table.gm, "homebrew import", file=("p.toml", f'name = "P"\nsystem = "corpses"\n{kits}'.encode())
        )

    await start(table)
    await import_kits(10)
    await table.run(table.ana, "character create", name="Vex")
    for label in ("Standard set", "Strength", "Wisdom", "Kit 27", "Spear", "Purse"):
        await table.click(table.ana, label)
    await import_kits(20)
    assert (await table.click(table.ana, "Accept")).text.startswith("🚫")
    for label in ("Back", "Purse", "Accept"):
        await table.click(table.ana, label)
    assert (await table.sheet("Vex"))["max_hp"] == 47
