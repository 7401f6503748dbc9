import pytest

from rules.errors import Refusal, UnknownName
from rules.names import fold, nearest, pick, pick_name, tidy
from tests.text import readable

NAMES = ["Daniel", "Dan", "Old Ogre", "D’Arcy"]


@pytest.mark.parametrize(
    ("text", "name"),
    [("dan", "Dan"), ("DANI", "Daniel"), (" old  ogre ", "Old Ogre"), ("o", "Old Ogre"), ("d'a", "D’Arcy")],
)
def test_an_exact_match_wins_and_then_a_single_prefix(text, name):
    assert pick_name(text, NAMES, "combatant") == name


def test_a_prefix_of_several_is_refused_with_them():
    with pytest.raises(Refusal) as refusal:
        pick_name("Da", NAMES, "combatant")
    assert "could be Daniel or Dan" in readable(refusal.value)


def test_two_spellings_of_one_thing_are_not_ambiguous():
    assert pick("arm", {"armor": 1, "armour": 1}, "stat") == 1


@pytest.mark.parametrize("text", ["Ogre", "", " "])
def test_anything_else_is_unknown(text):
    with pytest.raises(UnknownName, match="no combatant called"):
        pick_name(text, NAMES, "combatant")


@pytest.mark.parametrize(
    ("text", "names", "sentence"),
    [
        ("Danial", ["Daniel", "Ogre"], "Did you mean Daniel?"),
        ("rat", ["Giant Cellar Rat", "Ogre"], "Did you mean Giant Cellar Rat?"),
        ("zzz", ["Dan", "Ogre"], "Choose Dan or Ogre."),
        ("zzz", "abcdefghijklmn", "Choose a, b, c, d, e, f, g, h, i, j, k, l or one of 2 more."),
        ("zzz", [], "There is none to choose from."),
    ],
)
def test_the_nearest_names(text, names, sentence):
    assert readable(nearest(text, names)) == sentence


def test_folding_ignores_case_spacing_and_composition():
    assert fold(" E\u0301owyn  STRAßE") == fold("éowyn strasse")


def test_tidying_keeps_case_and_symbols():
    assert [tidy(" Old \n Ogre "), tidy("🐉"), tidy("x" * 64)] == ["Old Ogre", "🐉", "x" * 64]


@pytest.mark.parametrize(("text", "why"), [("", "empty"), ("\u200b ", "empty"), ("x" * 65, "64 characters")])
def test_a_name_must_be_visible_and_short(text, why):
    with pytest.raises(Refusal, match=why):
        tidy(text)
