import pytest

from rules.errors import Refusal
from rules.games.corpses.model.sheet import Sheet
from rules.text import Text, bold, counted, is_blank, joined, listed, secret, typed
from rules.text.reading import rows_of
from tests.text import readable


def test_only_typed_text_is_escaped():
    assert readable(Text("a {} {} {:,}", bold("b"), typed("c"), 1000), escape=str.upper) == "a **B** C 1,000"


def test_braces_in_a_value_are_no_slot():
    assert readable(Text("{} {what}", typed("{}"), what="{0}")) == "{} {0}"


@pytest.mark.parametrize(("secrets", "shown"), [(True, "has 7 HP of 9"), (False, "has some HP")])
def test_secrets_nest(secrets, shown):
    text = "has " + secret(Text("{} HP{}", typed("7"), secret(" of 9")), "some HP")
    assert readable(text, secrets=secrets) == shown


@pytest.mark.parametrize("text", [secret("7 HP"), Sheet(id=1, name="Ogre", secret="A coward")], ids=["text", "sheet"])
@pytest.mark.parametrize("slip", [str, "{}".format, lambda text: "".join([text]), lambda text: text[:3]])
def test_no_string_is_made_without_a_reader(text, slip):
    with pytest.raises(TypeError):
        slip(text)


def test_a_refusal_in_a_traceback_is_what_players_would_read():
    assert str(Refusal("It has {}.", secret("7 HP", "some left"))) == "It has some left."


def test_a_secret_with_nothing_instead_is_blank_to_players():
    assert is_blank(secret("7"), secrets=False) and not is_blank(secret("7"), secrets=True)


def test_rows_break_only_at_the_bots_own_line_breaks():
    assert list(map(readable, rows_of(Text("a\nb {}\nc", typed("d\ne"))))) == ["a", "b d e", "c"]


@pytest.mark.parametrize(("words", "text"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c")])
def test_listed(words, text):
    assert listed(words, "or") == text
    assert readable(listed(map(typed, words), "or")) == text


def test_joining_keeps_a_secret():
    assert readable(joined(["a", secret("b", "?")]), secrets=False) == "a, ?"


def test_counted():
    assert [counted(0, "chit"), counted(1, "chit"), counted(1000, "die", "dice")] == ["0 chits", "1 chit", "1,000 dice"]
