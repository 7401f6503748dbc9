import pickle

import pytest

from bot.render.log import markdown
from bot.render.markdown import plain, render
from bot.store.text import pack, unpack
from rules.text import Gauge, bold, dotted, secret
from rules.text.lines import narration, note, story

OGRE = story(dotted(bold("Ogre"), Gauge(3, 137, "HP", instead="badly hurt"), secret("armor 4")))


def test_every_renderer_hides_a_secret_with_its_dot():
    assert render(OGRE, secrets=True) == "**Ogre** · 3/137 HP · armor 4"
    assert render(OGRE, secrets=False) == "**Ogre** · badly hurt"
    assert list(markdown([OGRE], secrets=False)) == ["**Ogre** · badly hurt"]
    assert plain(OGRE, secrets=False) == "Ogre · badly hurt"


def test_a_line_that_is_all_secret_leaves_no_trace():
    lines = [note(secret("armor 4")), story("Hit.")]
    assert render(lines, secrets=False) == "Hit."
    assert list(markdown(lines, secrets=False)) == ["Hit."]


def test_a_kind_is_never_read_from_the_words():
    assert [line.kind for line in narration("-# 🎲 d20\n\n## Boo")] == ["narration"]


@pytest.mark.parametrize("carry", [lambda lines: unpack(pack(lines)), lambda lines: pickle.loads(pickle.dumps(lines))])
def test_lines_keep_their_kinds_and_secrets_in_the_store_and_between_processes(carry):
    lines = carry([OGRE, note("Quietly.")])
    assert [line.kind for line in lines] == ["story", "note"]
    assert render(lines, secrets=False) == "**Ogre** · badly hurt\n-# Quietly."
