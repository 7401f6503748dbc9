"""Effects on sheets, resistance, and play under a pack."""

import pytest

from rules.engine.commands import Attack, Cast, Move, Next, Recover, Review, Use
from rules.games.corpses import CORPSES
from tests.rules.games.corpses.fight import HIT, MISS, Fight
from tests.rules.packs.examples import VENOM, pack, under
from tests.text import readable


def use_packs(fight, *texts):
    fight.rules = under(CORPSES, *texts).rules({})
    fight.do(Review())


def venomous(ogre="", turn=None):
    fight = Fight(turn=turn)
    use_packs(fight, VENOM)
    fight.set("Ogre", ogre)
    return fight


@pytest.mark.parametrize(("trait", "hp"), [("resist", 11), ("immune", 14), ("vulnerable", 0)])
def test_a_trait_changes_damage_of_its_type_only(trait, hp):
    fight = Fight(ogre=f"{trait} cold, acid")
    fight.damage("Ogre", 7, "cold")
    assert fight["Ogre"].hp == hp
    fight.set("Ogre", "hp 14")
    fight.damage("Ogre", 7, "fire")
    assert fight["Ogre"].hp == 7


def test_the_immune_take_no_wound():
    fight = Fight(ogre="hp -1/14, immune cold")
    fight.damage("Ogre", 3, "cold")
    assert fight.wounds("Ogre") == []


def test_a_weapons_bonus_and_effects_count_and_a_foes_numbers_stay_hidden():
    fight = Fight(ogre="weapon Club 1 bludgeoning attack +7 on hit d4+3 damage and prone", turn="Ogre")
    fight.attack("Brynn", d20=[5, 12], d4=2)
    assert (fight["Brynn"].hp, fight.conditions("Brynn")) == (6, {"prone"})
    assert "7 weapon" in fight.told and "weapon" not in fight.shown and "+ 3" not in fight.shown


@pytest.mark.parametrize(("damage", "conditions"), [(2, set()), (3, {"deaf"})])
def test_taking_it_brings_effects_only_past_armor(damage, conditions):
    fight = Fight(ogre=f"weapon Club {damage} bludgeoning on hit deaf", turn="Ogre")
    fight.attack("Brynn", d20=MISS)
    fight.answer("Take It", d8=1)
    assert fight.conditions("Brynn") == conditions


def test_a_spell_affects_those_who_fail_and_an_item_its_target():
    fight = venomous("spell Web save dex on cast webbed, item Knife on use end webbed", turn="Ogre")
    fight.play(Cast, spell="Web", target="Brynn, Ogre", d20=[1, 20])
    assert (fight.conditions("Brynn"), fight.conditions("Ogre"), fight.state.ruling) == ({"webbed"}, set(), False)
    fight.give_turn("Ogre")
    fight.play(Use, item="Knife", target=fight["Brynn"].id)
    assert fight.conditions("Brynn") == set()


def test_a_condition_forbids_until_its_recovery_which_autopilot_tries():
    fight = venomous(turn="Brynn")
    fight.condition("Brynn", "Webbed")
    assert "webbed and can't attack" in fight.refused(Attack(actor=1, target=2))
    assert "can't move" in fight.refused(Move(actor=1))
    assert [each.label for each in CORPSES.legal(fight.state, fight.rules)] == ["Tear loose", "Act…", "End turn"]
    assert CORPSES.policy(fight.state, fight.rules, fight["Brynn"]) == Recover(actor=1, what="webbed")
    fight.play(Recover, d20=20)
    assert fight.conditions("Brynn") == set() and not fight["Brynn"].definitions


def test_an_open_choice_and_what_follows_it_outlive_the_pack():
    fight = venomous()
    fight.damage("Ogre", 17, "bludgeoning")
    use_packs(fight)
    assert fight.asked == "GM: Deaf, Daze"
    fight.answer("Deaf")
    assert (fight.wounds("Ogre"), fight.conditions("Ogre")) == (["Rattled"], {"deaf", "prone"})
    fight.heal("Ogre", wound="Rattled")
    assert fight.conditions("Ogre") == {"prone"}


def test_a_weapon_and_its_poison_outlive_the_pack():
    fight = venomous("weapon Club 13 poison on hit poisoned", turn="Ogre")
    use_packs(fight)
    fight.attack("Brynn", d20=HIT)
    assert "no poison wounds" in fight.told
    fight.do(Next(), draws=["Brynn"], d20=1, d4=3)
    assert (fight["Brynn"].hp, fight.wounds("Brynn")) == (-4, [])


def test_a_changed_condition_reaches_those_who_have_it_and_keeps_its_other_keys():
    fight = venomous()
    fight.condition("Brynn", "bleeding")
    use_packs(fight, pack('[conditions.bleeding]\neach_turn = "5 damage"'))
    fight.draw("Brynn")
    assert fight["Brynn"].hp == 7 and fight["Brynn"].held()["bleeding"].ends == ("encounter",)


def test_conditions_that_give_each_other_act_once_a_turn():
    fight = Fight()
    use_packs(fight, pack('[conditions.a]\neach_turn = "end a and b"\n[conditions.b]\neach_turn = "end b and a"'))
    fight.condition("Brynn", "a")
    use_packs(fight)
    for expected in "bab":
        fight.give_turn("Brynn")
        assert fight.conditions("Brynn") == {expected}


def test_healing_gives_back_whatever_a_wound_took():
    fight = Fight()
    use_packs(fight, pack('[[wounds.cold]]\nfrom = 0\nname = "Numb"\neffects = "lose 4 dex then lose 1 armor"'))
    fight.inflict("Brynn", "cold")
    assert fight["Brynn"].stats()["wound Numb"] == "took 4 dex took 1 armor"
    fight.heal("Brynn", wound="Numb")
    assert (fight["Brynn"].abilities["dex"], fight["Brynn"].armor) == (1, 2)


@pytest.mark.parametrize(
    ("stats", "conditions"), [("", {"poisoned"}), ("immune poison", set()), ("immune poisoned", set())]
)
def test_immunity_to_a_weapons_type_or_to_the_condition_keeps_it_off(stats, conditions):
    fight = venomous("weapon Club 1 poison on hit poisoned, spell Spit 1 poison on cast poisoned", turn="Ogre")
    fight.set("Brynn", stats)
    fight.attack("Brynn", d20=HIT)
    fight.give_turn("Ogre")
    fight.play(Cast, spell="Spit", target="Brynn")
    assert fight.conditions("Brynn") == conditions


def test_the_immune_are_not_pinned_or_knocked_out_and_hold_no_weapon():
    fight = Fight("immune pinned and unconscious", "weapon Club 1 piercing on hit pin and knock out", turn="Ogre")
    fight.attack("Brynn", d20=HIT)
    assert "immune to **pinned**" in fight.told and fight["Ogre"].carried and not fight["Brynn"].knocked_out


@pytest.mark.parametrize(("stats", "hp"), [("", 9), ("resist fire", 11), ("immune fire", 12)])
def test_burning_is_fire(stats, hp):
    fight = Fight(f"condition burning, {stats}")
    fight.draw("Brynn", d20=1, d3=3)
    assert fight["Brynn"].hp == hp


def test_a_condition_with_no_text_is_told_in_words():
    fight = Fight()
    body = """[conditions.dazed]
    disadvantage = "on attack and con"
    forbids = "dodge or cast"
    each_turn = "save wis or d4 damage else end dazed"
    recover = "Shake it off"
    recover_takes = "turn"
    ends = "encounter"
    """
    use_packs(fight, pack(body))
    fight.condition("Brynn", "dazed")
    assert fight.told == (
        "**Brynn** is **dazed** (disadvantage on attacks and CON saves; can't Dodge or cast spells; "
        "as each turn starts, WIS save or d4 damage (on a success, no longer dazed); "
        "“Shake it off” ends it, which takes the whole turn; lasts until the encounter ends)."
    )


def test_a_rows_default_text_does_not_repeat_its_name():
    fight = Fight()
    rows = '[[wounds.cold]]\nfrom = 0\nname = "Chilled"\n[[wounds.cold]]\nfrom = 5\nname = "Numb"\neffects = "numb"'
    use_packs(fight, pack(f'[conditions.numb]\ntext = "feels nothing"\n{rows}'))
    page = readable(CORPSES.manual(fight.rules)["cold wounds"])
    assert "**Chilled**: no further effect" in page and "**Numb**: feels nothing" in page
    fight.inflict("Brynn", "cold", 5)
    assert "wounded: **Numb**." in fight.told
