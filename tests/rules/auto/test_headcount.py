from rules.auto.headcount import change_to
from tests.rules.auto.test_morale import band


def test_more_goblins_are_not_copies_of_the_dragon_that_passes_for_one():
    game = band(goblins=3, others=[("Dragon", "alias Goblin 4, hp 90")])
    change = change_to(game.state, 3)
    assert change.counts == {"Goblin": 2, "Dragon (as Goblin)": 1}
    more = change_to(game.state, 8).more
    assert [(each.name, each.real_name) for each in more] == [
        *((f"Goblin {number}", None) for number in (5, 6, 7)),
        ("Goblin 8", "Dragon"),
    ]
