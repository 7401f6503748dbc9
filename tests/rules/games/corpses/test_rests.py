import pytest

from rules.engine.commands import Rest, Surprise
from rules.errors import Refusal
from tests.rules.games.corpses.fight import Fight


def supplies(fight):
    brynn = fight.exported("Brynn")
    return brynn["hp"], brynn["rations"], brynn["hit_dice"]


@pytest.mark.parametrize(("hp", "after"), [(-3, 2), (10, 12)])
def test_a_short_rest_spends_a_ration_and_a_hit_die(hp, after):
    fight = Fight(f"hp {hp}/12")
    fight.rest("Brynn", "short", d8=5)
    assert supplies(fight) == (after, 2, 1)


@pytest.mark.parametrize(("faces", "after"), [([1, 2], 4), ([3, 4], 7), ([8, 8], 12)])
def test_a_daily_rest_rolls_every_hit_die_and_keeps_the_better_hp(faces, after):
    fight = Fight("hp 4/12, hit dice 0")
    fight.rest("Brynn", "daily", d8=faces)
    assert supplies(fight) == (after, 2, 2)


def test_level_zero_has_one_hit_die():
    fight = Fight("level 0, hp 1/12")
    fight.rest("Brynn", "daily", d8=6)
    assert supplies(fight) == (6, 2, 1)


def test_a_long_rest_needs_no_ration_and_restores_everything():
    fight = Fight("hp -5/12, rations 0, hit dice 0, stress 7")
    fight.rest("Brynn", "long")
    assert (supplies(fight), fight["Brynn"].stress) == ((12, 0, 2), 0)


def test_a_long_rest_heals_one_wound_of_each_ones_choice():
    fight = Fight("wound Aged with slowed, wound Etched took 2")
    fight.add("Cade", "wound Chilled, wound Scorched", player=True)
    fight.rest("party", "long")
    assert fight.asked == "Brynn: Aged, Etched"
    fight.answer("Etched")
    assert fight.asked == "Cade: Chilled, Scorched"
    assert (fight.wounds("Brynn"), fight["Brynn"].armor) == (["Aged"], 4)


def test_healing_gives_back_no_items():
    fight = Fight("item Rope flammable")
    fight.inflict("Brynn", "fire", 0, draws=["Rope"])
    fight.rest("Brynn", "long")
    assert (fight.wounds("Brynn"), fight["Brynn"].items) == ([], [])


@pytest.mark.parametrize(
    ("kind", "faces", "left", "wounds"),
    [
        ("short", [], {"unconscious", "cracked", "one-handed", "slowed"}, ["Aged"]),
        ("daily", [1, 1], {"cracked", "one-handed", "slowed"}, ["Aged"]),
        ("long", [], {"one-handed"}, []),
    ],
)
def test_what_each_rest_ends(kind, faces, left, wounds):
    held = [f"condition {name}" for name in ("frostbitten", "unconscious", "cracked", "one-handed")]
    fight = Fight(", ".join([*held, "wound Aged with slowed"]))
    fight.rest("Brynn", kind, d8=faces)
    assert (fight.conditions("Brynn"), fight.wounds("Brynn")) == (left, wounds)


@pytest.mark.parametrize(("kind", "faces"), [("daily", [1, 1]), ("long", [])])
def test_the_save_against_brain_damage_comes_as_the_rest_ends(kind, faces):
    fight = Fight()
    fight.inflict("Brynn", "bludgeoning", 8, d6=3)
    fight.rest("Brynn", kind, d8=faces, d20=8)
    assert fight.conditions("Brynn") == {"cracked"}


@pytest.mark.parametrize(
    ("stats", "kind", "why"),
    [
        ("hp 1/12, rations 0", "short", "no ration"),
        ("rations 0", "daily", "no ration"),
        ("hp 1/12, hit dice 0", "short", "no Hit Die"),
        ("", "short", "unhurt"),
        ("dead", "long", "dead"),
        ("", "nap", "no rest called"),
    ],
)
def test_refusals(stats, kind, why):
    with pytest.raises(Refusal, match=why):
        Fight(stats).rest("Brynn", kind)


def test_an_empty_party_is_told_why():
    assert "Nobody" in Fight().refused(Rest(who=(), kind="long"))


def test_a_party_skips_and_names_those_who_cannot():
    fight = Fight("hp 1/12")
    fight.add("Cade", "hp 1/6", player=True)
    fight.rest("party", "short", d8=2)
    assert (fight["Brynn"].hp, fight["Cade"].hp) == (3, 1)
    assert "**Cade** can't take the rest: they have no ration" in fight.shown


def test_nobody_rests_in_a_fight_or_its_surprise():
    surprised = Fight()
    surprised.do(Surprise(side="foes"))
    for fight in (surprised, Fight(turn="Brynn")):
        with pytest.raises(Refusal, match="during a fight"):
            fight.rest("Brynn", "long")


def test_a_foes_rest_hides_its_hit_dice():
    fight = Fight(ogre="rations 1")
    fight.rest("Ogre", "daily", d6=[1, 2, 3])
    assert "rolling 3d6 (1, 2, 3)" in fight.told
    assert not any(map(str.isdigit, fight.shown))


@pytest.mark.parametrize("kind", ["short", "long"])
def test_a_rest_ends_what_an_encounters_end_would(kind):
    fight = Fight("condition bleeding, condition cursed, weapon Dagger d4 piercing dropped")
    fight.inflict("Brynn", "bludgeoning", 3)
    fight.condition("Brynn", "blind", rounds=3)
    assert fight.conditions("Brynn") == {"bleeding", "cursed", "disarmed", "prone", "blind"}
    fight.rest("Brynn", kind)
    assert (fight.conditions("Brynn"), fight["Brynn"].timers) == ({"cursed"}, {})


def test_the_unhurt_refill_counters_in_a_short_rest_and_spend_nothing():
    fight = Fight("counter ki 0/2 resets short")
    fight.add("Cade", "rations 1", player=True)
    fight.rest("party", "short")
    assert (supplies(fight), fight["Brynn"].counters["ki"].now, fight["Cade"].rations) == ((12, 3, 2), 2, 1)
