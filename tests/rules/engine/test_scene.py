import pytest

from rules.engine.scene import MOST_COMBATANTS
from rules.errors import Refusal
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import State
from tests.sheets import write
from tests.text import readable

SEATS = {"Goblin": "foes", "Goblin 2": "foes", "Hobgoblin": "foes", "Brynn": "party", "Mule": "party", "Ek, Jr": "wild"}


@pytest.fixture
def scene():
    seats = enumerate(SEATS.items(), 1)
    return State(
        combatants=[Sheet(id=id_, name=name, side=side, player=name == "Brynn") for id_, (name, side) in seats]
    )


def names(combatants):
    return [each.name for each in combatants]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("goblin", ["Goblin"]),
        ("hob, bry, Hobgoblin", ["Hobgoblin", "Brynn"]),
        ("PARTY", ["Brynn", "Mule"]),
        ("wild, mule", ["Ek, Jr", "Mule"]),
        ("Goblin *", ["Goblin", "Goblin 2"]),
        ("*goblin", ["Goblin", "Hobgoblin"]),
        ("*gob*", ["Goblin", "Goblin 2", "Hobgoblin"]),
        ("*", list(SEATS)),
        ("ek, jr", ["Ek, Jr"]),
    ],
)
def test_finding_several(scene, text, found):
    assert names(scene.find_all(text)) == found


@pytest.mark.parametrize(
    ("text", "why"),
    [("Gob", "could be"), ("Orc *", "Nobody's name"), ("Brynn, Orc", "no combatant"), (",", "no combatant")],
)
def test_one_bad_name_refuses_them_all(scene, text, why):
    with pytest.raises(Refusal, match=why):
        scene.find_all(text)


def test_an_empty_side_is_named():
    with pytest.raises(Refusal, match="Nobody is on the side"):
        State().find_all("foes")


def test_someone_who_has_left(scene):
    assert scene.get(99) is None
    with pytest.raises(Refusal, match="no longer here"):
        scene[99]


def test_npcs_outside_the_party_are_hidden_and_leave_at_the_end(scene):
    scene.find("Brynn").side = "foes"
    foes = ["Goblin", "Goblin 2", "Hobgoblin", "Ek, Jr"]
    assert names(scene.leavers()) == [each.name for each in scene.combatants if each.is_secret] == foes


def test_a_fight_is_decided_when_one_side_stands(scene):
    scene.round = 1
    for each in scene.find_all("foes"):
        each.dead = True
    assert not scene.decided
    scene.find("Ek").dead = True
    assert scene.decided


def test_a_name_is_admitted_once(scene):
    with pytest.raises(Refusal, match="already called"):
        scene.bring_in(Sheet(id=99, name="MULE"))


def test_a_table_fills_up():
    scene = State(combatants=[Sheet(id=id_, name=f"Rat {id_}") for id_ in range(MOST_COMBATANTS)])
    with pytest.raises(Refusal, match="at most"):
        scene.bring_in(Sheet(id=999, name="Cat"))


@pytest.mark.parametrize(("set_in", "ends_in"), [(0, 3), (1, 3), (4, 6)])
def test_a_timer_of_two_rounds(scene, set_in, ends_in):
    scene.round, mule = set_in, scene.find("Mule")
    scene.set_timer(mule, "hexed", 2)
    scene.round = ends_in - 1
    assert list(scene.run_out()) == []
    scene.round = ends_in
    assert (list(scene.run_out()), mule.timers) == ([(mule, "hexed")], {})


def test_the_roster_puts_the_party_first(scene):
    lines = [readable(line) for line in scene.roster(lambda each: "fine")]
    assert lines[:4] == ["__Party__", "**Brynn** · fine", "**Mule** · fine", "__Foes__"]


def test_name_and_side_are_stats(scene):
    mule = scene.find("Mule")
    write(mule, "name Old  Ned, side The Watch")
    assert (mule.name, mule.side) == ("Old Ned", "the watch")
