import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.render.controls import Colour
from bot.render.markdown import escape, plain, render, split
from bot.render.pages import Reply, pages
from bot.render.sizes import length
from rules.campaign.durations import read_duration, show_duration
from rules.text import bold, secret, typed
from rules.text.lines import narration


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("*a* _b_ ~~c~~ ||d|| `e`", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("<@123> @everyone", "\\<@\u200b123> @\u200beveryone"),
        ("# loud\n> quoted", r"\# loud > quoted"),
        ("[click](https://example.com)", r"[click\](https://example.com)"),
        ("ends in \\", "ends in \\\\"),
        ("one-handed, 2 < 3, a@b.c", "one-handed, 2 < 3, a@b.c"),
    ],
)
def test_typed_text_shows_as_typed(text, shown):
    assert escape(text) == shown


def test_secrets_are_filtered():
    lines = [bold("Ogre") + " " + secret("7 HP", "hurt"), secret("armor 2"), secret(typed("mine"))]
    assert render(lines, secrets=True) == "**Ogre** 7 HP\narmor 2\nmine"
    assert render(lines, secrets=False) == "**Ogre** hurt"
    assert plain(lines[0], secrets=False) == "Ogre hurt"


@settings(derandomize=True, deadline=None)
@given(st.text("ab \n*🐉", max_size=300), st.integers(8, 60))
def test_splitting_loses_nothing_and_keeps_escapes_whole(text, most):
    escaped = "\n".join(map(escape, text.split("\n")))
    messages = split(escaped, most)
    assert all(length(message) <= most and not message.endswith("\\") for message in messages)
    assert "".join("".join(messages).split()) == "".join(escaped.split())


def texts(reply):
    return [text for page in pages(reply) for text in page.text if text]


@pytest.mark.parametrize("colour", [None, Colour.GM])
@pytest.mark.parametrize("joiner", [" ", "\n"])
@pytest.mark.parametrize("dice", [230, 2_000])
def test_no_message_has_more_markdown_than_a_client_draws(colour, joiner, dice):
    line = joiner.join([*["~~3~~"] * dice, "= **9**"])
    shown = texts(Reply([line], prompt=["🎲 **a**"] * 150, colour=colour))
    assert max(text.count("~~") // 2 + text.count("**") // 2 + text.count("🎲") for text in shown) <= 101
    assert "= **9**" in "".join(shown) and all(text.count("~~") % 2 == 0 for text in shown)
    assert "".join(shown).count("~~3~~") == dice or "is in the file" in "".join(shown)


def test_a_row_that_is_broken_for_its_markdown_stays_quoted_and_spoilered():
    shown = texts(Reply(narration("||" + " ".join(["*a*"] * 150) + " end||")))
    assert len(shown) == 2 and all(text.startswith("> ||*a*") and text.endswith("||") for text in shown)
    assert "".join(shown).count("*a*") == 150


def test_a_draft_comes_back_as_typed_however_much_markdown_it_has():
    draft = "**a** " * 300
    assert texts(Reply(["No."], draft=draft))[1:] == [f"```\n{draft}\n```"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [("12h", "12 hours"), ("2 Days", "2 days"), ("1d 6h", "1 day and 6 hours"), ("1.5 hrs", "1 hour and 30 minutes")],
)
def test_durations_read_and_read_back(text, shown):
    assert show_duration(read_duration(text)) == shown
    assert read_duration(shown) == read_duration(text)
