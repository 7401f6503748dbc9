import os
import time

import pytest

from bot.delivery.bursts import BURST
from tests.browser import CHROMIUM, practice_table

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium on PATH")


def play_on(screen):
    """Press the first button that plays, and say whether the fight is still open."""
    labels = screen.labels
    if "End the fight" in labels:
        return False
    screen.click(next(label for label in labels if not label.endswith("…")))
    return True


def until(screen, text, action=lambda: None):
    """The simulated Discord drops a click that arrives while its clock ticks, so do as a person would: try again."""
    for _ in range(8):
        action()
        if screen.shows(text):
            return
    raise AssertionError(f"never saw {text!r}")


def test_a_fight_is_played_to_its_end_at_the_practice_table():
    with practice_table() as screen:
        until(screen, "Round 1", lambda: screen.click("Start the fight"))
        assert any(not play_on(screen) for _ in range(120))
        until(screen, "The encounter ends", lambda: screen.click("End the fight"))
        until(screen, "This Corpses encounter is over")  # the tracker, which shows that the clock runs
        screen.view_as("Player 1")
        until(screen, "Between encounters", lambda: screen.run("status"))


def test_the_welcome_card_asks_for_nothing_but_its_one_button():
    with practice_table(width=390) as screen:
        assert screen.labels == ["Start the fight"] and "add foes" not in screen.card.inner_text()


def test_clicks_that_meet_the_clocks_ticks_do_not_freeze_the_page():
    with practice_table("2d10") as screen:
        until(screen, "Round 1", lambda: screen.click("Start the fight"))
        end = time.monotonic() + 2.5 * BURST
        while time.monotonic() < end:
            screen.messages.get_by_role("button", name="End turn", exact=True).last.click(timeout=15_000)
