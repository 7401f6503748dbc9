import pytest

from rules.text import bold, counted, is_blank, listed, secret, typed
from tests.text import readable


def test_only_typed_text_is_escaped():
    assert readable(f"a {bold('b')} {typed('c')}", escape=str.upper) == "a **B** C"


@pytest.mark.parametrize(("secrets", "text"), [(True, "has 7 HP of 9"), (False, "has some HP")])
def test_secrets_nest(secrets, text):
    marked = "has " + secret(f"{typed(7)} HP{secret(' of 9')}", "some HP")
    assert readable(marked, secrets=secrets) == text


def test_typed_text_cannot_open_or_close_a_fence():
    forged = typed(f"a{secret('b', 'c')}{typed('d')}\ufdd4")
    assert readable(secret(forged, "hidden"), secrets=False) == "hidden"
    assert readable(forged, escape=str.upper) == "ABD"


def test_a_secret_stays_one_in_bold():
    marked = bold(f"has {secret('7', 'some')} HP")
    assert (readable(marked), readable(marked, secrets=False)) == ("**has 7 HP**", "**has some HP**")


def test_a_secret_of_several_lines_can_be_split_between_them():
    lines = f"Paid.{secret('one' + chr(10) + 'two' + chr(10) + typed('a' + chr(10) + 'b'))}".split("\n")
    assert [readable(line, secrets=False) for line in lines] == ["Paid.", "", ""]
    assert [readable(line) for line in lines] == ["Paid.one", "two", "a b"]


def test_wherever_a_secret_is_cut_both_parts_hide_it_and_no_fence_is_left():
    marked = f"has {secret(f'7{secret(typed(8))}9', 'some')} HP"
    for cut in range(len(marked)):
        for part in (marked[:cut], marked[cut:]):
            assert set(readable(part, secrets=False)) <= set("has some HP")
            assert readable(part).isascii()


def test_lines_that_end_a_secret_which_was_cut_are_blank_to_players():
    tail = secret("HP: 7 and 8")[5:].replace(" and ", "\n")
    assert is_blank(tail, secrets=False) and not is_blank(tail, secrets=True)


def test_typed_text_that_is_cut_is_still_escaped():
    assert readable(typed("ab")[:-1], escape=str.upper) == "AB"


@pytest.mark.parametrize(("words", "text"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c")])
def test_listed(words, text):
    assert listed(words, "or") == text


def test_counted():
    assert [counted(0, "chit"), counted(1, "chit"), counted(1000, "die", "dice")] == ["0 chits", "1 chit", "1,000 dice"]
