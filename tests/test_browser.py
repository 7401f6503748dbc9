import os

import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, practice_table

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium on PATH")


def play_on(screen):
    """Press the first button that plays, and say whether the fight is still open."""
    labels = screen.labels
    if "End the fight" in labels:
        return False
    screen.click(next(label for label in labels if not label.endswith("…")))
    return True


def test_a_fight_and_the_evening_after_it_are_played_at_the_practice_table():
    with practice_table("2d10") as screen:
        assert screen.labels == ["Start the fight"] and "add foes" not in screen.card.inner_text()
        screen.click("Start the fight")
        assert screen.shows("Round 1")
        expect(screen.messages.get_by_role("button", name="Start the fight")).to_have_count(0, timeout=1)
        assert all(play_on(screen) for _ in range(3))
        screen.type("/gm autopilot target:foes")
        screen.type("/gm damage target:foes amount:99")
        assert any(not play_on(screen) for _ in range(20))
        screen.click("End the fight")
        assert screen.shows("The encounter ends")
        expect(screen.messages.filter(has_text="encounter is over")).to_be_attached(timeout=20_000)  # the clock runs

        screen.go_to("#town")
        screen.type("/gm check target:party what:stealth dc:twelve")
        assert screen.shows("dc takes a whole number") and screen.composer.input_value().endswith("twelve")
        for line in screen.messages.filter(has_text="try these").locator("code").all_inner_texts():
            if "prepared" in line:
                screen.go_to("#practice-table")
            screen.type(line)
            assert "🚫" not in screen.last.inner_text(), line
        assert screen.shows("The road narrows")

        screen.view_as("Player 1")
        screen.type("/character create name:Kit stats:hp 9, gold 12, note home town: Marsh End")
        assert screen.shows("Kit")
        screen.go_to("#town")
        assert screen.shows("2 hours later") and "whole number" not in screen.page.inner_text("#channel-timeline")
        screen.type("Good evening")
        assert "Player 1" in screen.last.inner_text()


def test_on_a_phone_send_is_in_sight_and_a_menu_opens_under_a_board():
    with practice_table("24", width=390, height=800) as screen:
        screen.type("/npc add name:Footpad count:4 side:party")  # for more actions than buttons can hold
        screen.type("/npc add name:Footpad count:2")
        screen.click("Start the fight")
        screen.type("/24 board")
        expect(screen.page.locator(".attachment-image")).to_be_visible()
        screen.click("More actions…")
        menu = screen.messages.get_by_role("combobox").last
        expect(menu).to_be_in_viewport()
        menu.click()
        screen.page.wait_for_timeout(500)  # it used to shut as the picture was reloaded
        expect(menu).to_have_attribute("aria-expanded", "true")
        menu.press("Escape")

        screen.pick("gm check", target="party", what="melee")
        expect(screen.page.locator("#send-message")).to_be_in_viewport(ratio=1)
        screen.send()
        expect(screen.composer).to_be_visible()


def test_a_click_outlives_a_redraw_and_never_presses_another_button():
    with practice_table("open") as screen:
        page, held = screen.page, []

        def click_late(label, meanwhile):
            """Hold a click on its way, while the GM types a line in another tab."""
            page.route("**/action", lambda route: held.append(route), times=1)
            screen.messages.get_by_role("button", name=label, exact=True).last.click()
            other.type(meanwhile)
            screen._act(held.pop().continue_)

        other = screen.another_tab()
        click_late("Start the fight", meanwhile="/roll 1d6")
        assert screen.shows("Round 1")
        click_late(screen.labels[0], meanwhile="/next")
        assert screen.shows("That card changed")

        page.route("**/action", lambda route: held.append(route), times=1)
        page.locator("#refresh").click()
        screen.messages.get_by_role("button", name="Status").first.click(force=True)  # while the page is busy
        held.pop().continue_()
        expect(screen.last).not_to_contain_text("That card changed")
