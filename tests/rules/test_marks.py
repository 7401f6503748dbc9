import pytest

from rules.marks import bold, counted, listed, secret, typed, unmark


def test_only_typed_text_is_escaped():
    assert unmark(f"a {bold('b')} {typed('c')}", escape=str.upper) == "a **B** C"


@pytest.mark.parametrize(("secrets", "text"), [(True, "has 7 HP of 9"), (False, "has some HP")])
def test_secrets_nest(secrets, text):
    marked = "has " + secret(f"{typed(7)} HP{secret(' of 9')}", "some HP")
    assert unmark(marked, secrets=secrets) == text


def test_typed_text_cannot_open_or_close_a_fence():
    forged = typed(f"a{secret('b', 'c')}{typed('d')}")
    assert unmark(secret(forged, "hidden"), secrets=False) == "hidden"
    assert unmark(forged, escape=str.upper) == "ABCD"


@pytest.mark.parametrize(("words", "text"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c")])
def test_listed(words, text):
    assert listed(words, "or") == text


def test_counted():
    assert [counted(0, "chit"), counted(1, "chit"), counted(1000, "die", "dice")] == ["0 chits", "1 chit", "1,000 dice"]
