import os

import pytest

from tests.browser import CHROMIUM, practice_table

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium on PATH")


def play_on(screen):
    """Press the first button that plays, and say whether the fight is still open."""
    labels = screen.labels
    if "End" in labels:
        return False
    screen.click(next(label for label in labels if not label.endswith("…")))
    return True


def test_a_fight_is_played_to_its_end_at_the_practice_table():
    with practice_table() as screen:
        screen.click("Start the fight")
        screen.view_as("Player 1")
        screen.run("status")
        assert "unhurt" in screen.last.inner_text()
        screen.view_as("GM")
        assert any(not play_on(screen) for _ in range(80))
        screen.click("End")
        assert "The encounter ends" in screen.last.inner_text()
        screen.page.get_by_text("This Corpses encounter is over").first.wait_for(state="attached")
