import pytest

from bot.features.fight import name_lists


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Al 15, Bea 12", [("Al", "initiative 15", 1), ("Bea", "initiative 12", 1)]),
        ("Orc 1, Orc 2", [("Orc 1", None, 1), ("Orc 2", None, 1)]),
        ("Kob (12), Imp hp 4 and 3 rats", [("Kob", "initiative 12", 1), ("Imp", "hp 4", 1), ("rats", None, 3)]),
        ("Grik, the Bold", [("Grik, the Bold", None, 1)]),
        ("Orc (chief); Bat (hp 1, chits 1) x2", [("Orc (chief)", None, 1), ("Bat", "hp 1, chits 1", 2)]),
    ],
)
def test_a_list_is_read_as_it_was_meant(text, meant):
    assert [each[:3] for each in name_lists.read(text)] == meant
