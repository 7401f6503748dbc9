import pytest

from rules.campaign.goods import Goods
from rules.text import Text, has_condition
from tests.text import readable


@pytest.mark.parametrize(
    ("name", "when", "said"),
    [
        ("poisoned", "", "Kit is **poisoned**"),
        ("Frightened 2", "", "Kit is **Frightened 2**"),
        ("prone", "no longer", "Kit is no longer **prone**"),
        ("torch", "", "Kit has the condition **torch**"),
        ("speed", "no longer", "Kit no longer has the condition **speed**"),
        ("blessed blade", "", "Kit has the condition **blessed blade**"),
        ("broken arm", "already", "Kit already has a **broken arm**"),
        ("broken ribs", "", "Kit has **broken ribs**"),
        ("fled", "", "Kit counts as **fled**"),
    ],
)
def test_only_an_adjective_follows_is(name, when, said):
    assert readable(has_condition(Text("Kit"), name, when)) == said


@pytest.mark.parametrize(
    ("name", "one"),
    [
        ("arrows", "arrow"),
        ("torches", "torch"),
        ("axes", "axe"),
        ("rubies", "ruby"),
        ("knives", "knife"),
        ("bliss",) * 2,
    ],
)
def test_one_of_a_counter_is_singular(name, one):
    assert readable(Goods("counter", name, 2).worded(1)) == f"**1 {one}**"
