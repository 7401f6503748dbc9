import pytest

from rules.chance import Cup, RandomDice, Throw
from rules.errors import Refusal
from tests.dice import ScriptedDice


def test_a_seed_repeats_and_reaches_every_face_and_chit():
    dice, twin = RandomDice(7), RandomDice(7)
    faces = [dice.roll(6) for _ in range(200)]
    assert faces == [twin.roll(6) for _ in range(200)]
    assert set(faces) == {1, 2, 3, 4, 5, 6}
    assert {dice.draw("abc") for _ in range(200)} == {0, 1, 2}


def test_the_cup_notes_who_threw_each_die_and_not_the_draws():
    cup = Cup(ScriptedDice(d20=15, d6=2, draws=["b"]))
    assert (cup.held_by(1).roll(20), cup.held_by(None).roll(6), cup.held_by(1).draw("ab")) == (15, 2, 1)
    assert cup.throws == [Throw(1, 20, 15, False), Throw(None, 6, 2, False)]


def test_physical_dice_stand_only_for_their_owners_and_the_bot_throws_the_rest():
    cup = Cup(ScriptedDice(d20=3, d8=5))
    cup.put_in(1, [18])
    assert [cup.throw(2, 20), cup.throw(1, 20), cup.throw(1, 8)] == [3, 18, 5]
    assert [throw.by_hand for throw in cup.throws] == [False, True, False]


def test_unused_faces_come_back_out():
    cup = Cup(ScriptedDice(d8=1))
    cup.put_in(1, [18, 4])
    cup.throw(1, 20)
    assert (cup.take_out(), cup.throw(1, 8)) == ([4], 1)


@pytest.mark.parametrize("face", [0, 9])
def test_a_face_that_the_die_lacks_is_refused(face):
    cup = Cup(ScriptedDice())
    cup.put_in(1, [face])
    with pytest.raises(Refusal, match=f"d8 can't show {face}"):
        cup.throw(1, 8)
