"""One live card, and how it reads."""

import random

import discord
import pytest

from bot.delivery import payloads
from bot.render.controls import Button
from bot.render.sizes import length
from bot.table.games import GAMES
from rules.chance import RandomDice
from rules.names import LONGEST_NAME
from tests.cogs.steps import draw, miss_brynn
from tests.table import shown


def with_buttons(table):
    """The public messages that have controls, but for the tracker."""
    return [message for message in table.public()[1:] if message.components]


def labels(message):
    controls = [each for row in message.components for each in row.children]
    return [each.label for control in controls for each in getattr(control, "options", [control])]


async def test_a_ping_starts_with_who_is_asked_for_what_and_by_when(post):
    await miss_brynn(post)
    card = post.public()[-1]
    assert card.content.startswith(f"Brynn chooses a defense · {post.ana.mention} · due <t:")
    story, prompt = (embed.description for embed in card.embeds)
    assert "_🎲 Attack" in story and "\n**The defender wins" in story
    assert "▰▰▰▰▰ 12/12 HP" in prompt and "**Ogre** · unhurt" in prompt


async def test_the_colour_tells_which_side_is_up(duel):
    await draw(duel, "Brynn")
    await draw(duel, "Ogre")
    assert len({message.embeds[-1].colour for message in duel.public()[-2:]}) == 2


async def test_the_bag_does_not_give_a_foes_dex_away(duel):
    await duel.run(duel.gm, "gm set", target="Ogre", stats="dex +3")
    assert "Brynn ×1, End Round, and any that the foes have left" in (await draw(duel, "Brynn")).text
    assert "Ogre ×4" in (await duel.run(duel.gm, "status")).text


@pytest.mark.parametrize("restart", [False, True])
async def test_a_turn_from_the_buttons_stays_in_one_message(duel, restart):
    await draw(duel, "Brynn")
    count = len(duel.public())
    if restart:
        await duel.restart()
    await duel.click(duel.ana, "Move")
    duel.dice.load(d20=[15, 2], d8=1, draws=["Brynn"])
    await duel.click(duel.ana, "Attack Ogre (Sword)")
    assert len(duel.public()) == count
    assert all(words in shown(duel.public()[-1]) for words in ("chit is drawn", "moves", "A hit!"))


async def test_no_deadline_starts_on_someone_who_was_not_pinged(post):
    await post.run(post.gm, "table set", setting="auto_advance", value="no")
    await draw(post, "Brynn")
    post.dice.load(d20=[2, 18])
    await post.click(post.ana, "Attack Ogre (Sword)")
    post.dice.load(draws=["Brynn"])
    assert (await post.click(post.gm, "Dodge")).pings == {"ana"}


@pytest.mark.parametrize(("seconds", "new_messages"), [(20, 0), (120, 1)])
async def test_a_riposte_pings_the_attacker_only_if_they_may_have_looked_away(duel, seconds, new_messages):
    await draw(duel, "Ogre")
    duel.dice.load(d20=[5, 15])
    await duel.click(duel.gm, "Attack Brynn")
    await duel.wait(seconds=seconds)
    count = len(duel.public())
    await duel.click(duel.ana, "Parry")
    assert len(duel.public()) - count == new_messages and "riposte" in with_buttons(duel)[0].content


async def test_before_the_fight_only_the_latest_arrival_has_a_start_button(duel):
    await duel.run(duel.gm, "npc add", name="Rat")
    await duel.run(duel.gm, "npc add", name="Bat")
    assert with_buttons(duel) == duel.public()[-1:]
    await draw(duel, "Brynn")
    assert with_buttons(duel) == duel.public()[-1:]


async def test_who_played_is_said_once_in_a_message(duel):
    await draw(duel, "Brynn")
    await duel.click(duel.gm, "Move")
    duel.dice.load(d20=[15, 2], d8=1, draws=["Ogre"])
    assert (await duel.click(duel.gm, "Attack Ogre (Sword)")).text.count("The GM played this") == 1


@pytest.mark.parametrize("meanwhile", ["nothing", "a restart", "a day"])
async def test_a_typed_command_takes_the_old_buttons_away(duel, meanwhile):
    await miss_brynn(duel)
    if meanwhile == "a restart":
        await duel.restart()
    elif meanwhile == "a day":
        await duel.wait(hours=24)
    await duel.run(duel.ana, "defend", choice="Dodge")
    assert with_buttons(duel) == duel.public()[-1:]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_spent_card_keeps_only_its_story(duel, restart):
    await draw(duel, "Brynn")
    if restart:
        await duel.restart()
    await draw(duel, "Ogre")
    [spent] = [shown(each) for each in duel.public() if "**Brynn**'s chit" in shown(each)]
    assert "12/12" not in spent and duel.ana.mention not in spent


@pytest.mark.parametrize("restart", [False, True])
async def test_a_correction_carries_the_card_and_pings_nobody(duel, restart):
    await draw(duel, "Brynn")
    if restart:
        await duel.restart()
    card = duel.public()[-1]
    assert not (await duel.run(duel.gm, "npc add", name="Rat")).pings
    assert not (await duel.run(duel.gm, "gm damage", target="Brynn", amount="5")).pings
    [live] = with_buttons(duel)
    assert live == duel.public()[-1] and "7/12 HP" in shown(live) and "Attack Rat (Sword)" in labels(live)
    assert sum("Brynn's turn" in each.content for each in duel.public()) == 1
    assert "moves" in (await duel.press_too_late(duel.ana, card, "Move")).text


@pytest.mark.parametrize("restart", [False, True])
async def test_the_card_follows_rolls_and_speech_once_and_leaves_no_copies(duel, restart):
    await draw(duel, "Brynn")
    await duel.wait(seconds=30)
    count = len(duel.public())
    for _ in range(2):
        if restart:
            await duel.restart()
        await duel.run(duel.ana, "say", text="Stand back!")
        await duel.run(duel.ana, "say", text="I mean it.")
        moved = await duel.wait(seconds=30)
        assert len(moved.bodies) == 1 and not moved.pings
    [live] = with_buttons(duel)
    assert live == duel.public()[-1] and live.flags.silent and len(duel.public()) == count + 5
    assert sum("chit is drawn" in shown(each) for each in duel.public()) == 1
    await duel.click(duel.ana, "Move")
    assert duel.public()[-1] == live and "moves" in shown(duel.public()[-1])


async def test_a_result_is_not_added_to_a_card_that_is_no_longer_last(duel):
    await draw(duel, "Brynn")
    await duel.run(duel.ana, "say", text="Stand back!")
    await duel.click(duel.ana, "Move")
    assert "moves" in shown(duel.public()[-1]) and (await duel.wait(seconds=30)).silent


@pytest.mark.parametrize("why", ["encounter end", "encounter pause", "a week"])
async def test_a_card_that_nobody_is_waiting_on_stays_where_it_is(duel, why):
    await draw(duel, "Brynn")
    await (duel.wait(hours=8 * 24) if why == "a week" else duel.run(duel.gm, why))
    await duel.run(duel.ana, "say", text="Anyway.")
    assert (await duel.wait(seconds=30)).silent


async def test_a_deleted_card_is_posted_again_at_a_correction(duel):
    await draw(duel, "Brynn")
    duel.env.backend.delete_message(duel.channel.id, duel.public()[-1].id)
    assert "End turn" in (await duel.run(duel.gm, "gm damage", target="Brynn", amount="5")).labels


async def test_the_end_card_offers_the_rests_and_the_next_fight(duel):
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="5")
    await duel.run(duel.gm, "encounter end")
    await duel.click(duel.ana, "Rest: long")
    assert (await duel.sheet("Brynn"))["hp"] == 12
    assert "Only a GM" in (await duel.click(duel.ana, "Next fight")).text
    assert "Start the fight" in (await duel.click(duel.gm, "Next fight")).labels
    assert with_buttons(duel) == duel.public()[-1:]


async def test_a_double_tap_on_rest_rests_once(duel):
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="9")
    await duel.run(duel.gm, "encounter end")
    card = duel.public()[-1]
    duel.dice.load(d6=2)
    await duel.press(duel.ana, card, "Rest: short")
    assert "Play has moved on" in (await duel.press_too_late(duel.ana, card, "Rest: short")).text
    assert (await duel.sheet("Brynn"))["hp"] == 5


async def test_a_rest_button_of_the_last_release_rests_once(duel):
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="9")
    await duel.run(duel.gm, "encounter end")
    card = await duel.public()[-1].edit(view=payloads.view([[Button("Rest: short", "rest:short")]]))
    duel.dice.load(d6=2)
    await duel.press(duel.ana, card, "Rest: short")
    assert "Play has moved on" in (await duel.press_too_late(duel.ana, card, "Rest: short")).text
    assert (await duel.sheet("Brynn"))["hp"] == 5


async def test_the_end_cards_buttons_outlast_an_undo_and_a_question(duel):
    await duel.run(duel.gm, "encounter end")
    await duel.run(duel.gm, "gm award", target="Brynn", gold=5)
    assert "Next fight" in (await duel.run(duel.gm, "gm undo")).labels
    assert "Leg" in (await duel.run(duel.gm, "gm damage", target="Brynn", amount="18", type="bludgeoning")).labels
    await duel.click(duel.gm, "Leg")
    [live] = with_buttons(duel)
    assert live == duel.public()[-1] and {"Rest: long", "Next fight"} <= set(labels(live))


@pytest.mark.parametrize("system", GAMES)
async def test_the_fight_is_not_started_with_one_side(table, system):
    await table.run(table.gm, "encounter start", system=system)
    await table.run(table.ana, "character create", name="Brynn", stats="gold 1")
    before = await table.export()
    assert "two sides" in (await table.click(table.gm, "Start the fight")).text
    assert await table.export() == before


async def test_only_the_gm_is_shown_their_own_monsters_and_a_packs(duel):
    await duel.run(duel.gm, "bestiary save", name="Drowned Man", stats="hp 777")
    there = duel.next_door()
    assert "Drowned Man" in (await there.run(duel.gm, "encounter start")).labels
    pack = b'name = "Deep"\nsystem = "corpses"\n[monsters.Kraken]\nstats = "hp 50"'
    await there.run(duel.gm, "homebrew import", file=("deep.toml", pack))
    await there.wait(seconds=30)
    public = {label for message in there.public() for label in labels(message)}
    assert "Goblin" in public and not public & {"Drowned Man", "Kraken"}
    assert "Only a GM" in (await there.click(duel.ana, "Your own foes…")).text
    own = await there.click(duel.gm, "Your own foes…")
    assert own.labels[-2:] == ["Drowned Man", "Kraken"] and own.private
    await there.click(duel.gm, "Drowned Man")
    assert (await there.sheet("Drowned Man"))["hp"] == 777


async def test_a_sheet_is_laid_out_once_with_its_stats_line_behind_a_button(duel):
    assert (await duel.run(duel.gm, "character show", who="Ogre")).content.count("Club") == 1
    assert "weapon Club d10 bludgeoning" in (await duel.click(duel.gm, "Stats line")).text


@pytest.mark.parametrize("why", ["setting", "permission"])
async def test_plain_text_is_used_where_it_is_asked_for_or_embeds_are_barred(duel, why):
    if why == "setting":
        await duel.run(duel.gm, "table set", setting="style", value="plain")
    else:
        barred = {duel.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
        duel.channel = duel.guild.create_text_channel("bare", overwrites=barred)
        await duel.run(duel.gm, "encounter start")
        await duel.run(duel.ana, "join")
        await duel.run(duel.gm, "npc add", name="Ogre")
    await draw(duel, "Brynn")
    card = duel.public()[-1]
    assert not card.embeds and card.content.startswith("Brynn's turn") and "12/12 HP" in card.content


async def test_commands_in_a_refusal_are_clickable(table):
    refusal = (await table.ana.slash(table.channel, "status")).response.content
    [command] = [each for each in await table.env.bot.tree.fetch_commands() if each.name == "encounter"]
    assert f"</encounter start:{command.id}>" in refusal


async def test_the_end_card_offers_no_rest_that_the_party_would_be_refused(duel):
    await duel.run(duel.bo, "character create", name="Wren", stats="hp 9, rations 1")
    assert (await duel.run(duel.gm, "encounter end")).labels == ["Rest: daily", "Rest: long", "Party", "Next fight"]
    assert (await duel.refused(duel.gm, "rest", kind="short", who="party")).count("unhurt") == 1


async def test_a_player_is_not_told_the_dice_of_the_blow_that_they_would_take(duel):
    await duel.run(duel.gm, "gm set", target="Ogre", stats="weapon Club d10+77 bludgeoning")
    assert "take the damage less armor" in (await miss_brynn(duel)).text


async def test_a_large_fight_counts_the_foes_that_it_leaves_out(duel):
    await duel.run(duel.gm, "npc add", name="Rat", count=20)
    assert "And 14 more foes standing." in (await draw(duel, "Brynn")).text


async def test_only_health_has_a_bar(table):
    await table.run(table.gm, "encounter start", system="2d10")
    await table.run(table.ana, "character create", name="Hale", stats="hp 9, stress 1")
    status = (await table.run(table.ana, "status")).text
    assert status.count("▰▰▰▰▰") == 1 and "HP · 1/" in status


async def test_empty_rounds_are_told_as_one(duel):
    told = (await draw(duel, "End Round", "End Round", "Brynn")).text
    assert told.count("🔔") == 1 and "twice in a row, so **round 3**" in told


class TestWithSeededDice:
    @pytest.fixture
    def dice(self):
        return RandomDice(5)

    async def test_a_live_fight_takes_few_messages_and_has_one_card(self, table):
        await table.run(table.gm, "encounter start")
        for player, hero in zip((table.ana, table.bo), GAMES["corpses"].HEROES, strict=False):
            await table.run(player, "character create", name=hero.name, template=hero.name, stats="hp 200")
        await table.run(table.gm, "npc add", name="Bandit", template="Bandit", stats="hp 200", count=2)
        await table.click(table.gm, "Start the fight")
        start, chooser, turns = len(table.public()), random.Random(1), 0
        while turns < 40:
            [card] = with_buttons(table)
            labels = [each.label for row in card.components for each in row.children]
            label = chooser.choice(labels) if "Dodge" in labels else labels[0]
            await table.press(next(each for each in table.users if each.mention in card.content), card, label)
            turns = sum(shown(each).count("chit is drawn") for each in table.public())
        assert (len(table.public()) - start) / turns <= 1.6

    async def test_a_24_system_card_marks_the_new_turn(self, table):
        await table.run(table.gm, "encounter start", system="24")
        await table.run(table.gm, "npc add", name="Footpad")
        await table.click(table.ana, "Maren")
        await table.run(table.gm, "next")
        assert "'s turn begins." in (await table.run(table.gm, "next")).text

    async def test_a_2d10_turn_ends_when_its_queue_waits_for_the_next(self, table):
        await table.run(table.gm, "encounter start", system="2d10")
        await table.run(table.ana, "character create", name="Hale", stats="weapon bow")
        await table.run(table.gm, "npc add", name="Troll", stats="hp 200")
        await table.run(table.ana, "orders add", question="near miss", answer="Accept")
        await table.run(table.gm, "gm turn", target="Troll")
        for _ in range(3):
            await table.run(table.ana, "attack", target="Troll")
            await table.click(table.ana, "Queue it")
        played = await table.run(table.gm, "gm turn", target="Hale")
        assert played.text.count("attacks **Troll**") == 1 and "ana" not in played.pings
        assert (await table.run(table.ana, "orders list")).text.count("Attack **Troll**") == 2

    @pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
    async def test_the_largest_table_fits_the_limits_for_embeds(self, table, system):
        await table.run(table.gm, "encounter start", system=system.KEY)
        for side, mark in (("party", "*"), ("foes", "😈")):
            name = mark * (LONGEST_NAME - 3)
            await table.run(table.gm, "npc add", name=name, template=system.MONSTERS[0].name, side=side, count=50)
        curses = "; ".join(f"{'_' * 60}{number}" for number in range(10))
        await table.run(table.gm, "gm condition", target="party, foes", name=curses)
        assert "`/status`" in (await table.run(table.gm, "next")).text
        await table.run(table.gm, "status")
        await table.wait(seconds=30)
        bodies = [each.json.get("data") or each.json for each in table.env.http_requests if isinstance(each.json, dict)]
        sizes = [[length(embed["description"]) for embed in body.get("embeds") or []] for body in bodies]
        assert max(map(sum, sizes)) <= 6_000 and 2_000 < max(map(max, filter(None, sizes))) <= 4_096


@pytest.fixture
async def left_on(duel, monkeypatch):
    """An old card whose buttons a crowd has left on, and the live card."""
    await draw(duel, "Brynn")
    old = duel.public()[-1]
    monkeypatch.setattr("bot.delivery.gate._CROWD", 0)
    await draw(duel, "Ogre")
    return old, duel.public()[-1]


async def test_in_a_crowd_old_buttons_go_later(duel, left_on):
    old, new = left_on
    assert with_buttons(duel) == [old, new]
    await duel.wait(seconds=30)
    assert with_buttons(duel) == [new]


async def test_old_buttons_that_a_crowd_left_on_go_when_one_is_pressed(duel, left_on):
    old, new = left_on
    assert "Play has moved on" in (await duel.press(duel.ana, old, "End turn")).text
    assert with_buttons(duel) == [new]
