import pytest

from rules.engine.commands import Attack, Cast, SetStats
from rules.games.two_d10.model.commands import Ready, SetZone, Sustain
from tests.rules.games.two_d10.fight import MISS, Table, fight, melee

MAGE = "mind 3, spell points 5"  # with Hale's training, +5 to hit and saves against 15
BOLT = f"{MAGE}, spell Bolt actions 2 cost 2 base 6 element fire"
DOOM = f"{MAGE}, spell Doom actions 5 cost 3 base 20 range long"
WARDS = "spell Ash actions 1 sustained, spell Birch actions 1 sustained, spell Cedar actions 1 sustained"


def test_a_spell_attack_rolls_the_casting_ability_and_deals_its_base_alone():
    game = fight(f"{BOLT}, precise 3, empower fire 1")
    game.cast("Bolt", "Troll", [8, 7])
    assert (game["Troll"].hp, game["Hale"].spell_points, game.of("Hale", "actions")) == (82, 3, 1)


def test_the_casting_ability_can_be_changed_and_a_near_miss_bought():
    game = fight(f"{BOLT}, casting will")
    game.cast("Bolt", "Troll", [6, 4])
    game.answer("Take Stress")
    assert game["Troll"].hp == 94


def test_a_spell_needs_its_points_a_target_and_range():
    game = fight(BOLT).zones(*"ABC")
    assert "needs a `target`" in game.why_not(Cast, spell="Bolt")
    game.place("Troll", "C")
    assert "out of range" in game.why_not(Cast, spell="Bolt", target="Troll")
    game.set("Hale", "spell points 1/5")
    assert "costs 2 spell points" in game.why_not(Cast, spell="Bolt", target="Troll")


@pytest.mark.parametrize(
    ("spell", "faces", "counts"), [("base 1", MISS, 1), ("base 1 save will", MISS, 1), ("", [], 0)]
)
def test_any_spell_that_deals_damage_counts_as_an_attack(spell, faces, counts):
    game = fight(f"spell Zap actions 1 {spell}")
    game.cast("Zap", "Troll", faces)
    assert game["Hale"].attacks_left == 1 - counts


def test_an_area_takes_in_everyone_there_but_the_caster_with_one_roll_and_no_stress():
    game = fight(f"{MAGE}, spell Blast actions 2 base 3 area zone").zones("A", "B")
    game.join("Vex", player=True)
    game.join("Imp", at="B")
    game.cast("Blast", "A", [5, 4])
    assert "casts **Blast** on **A**" in game.shown
    assert [game[name].hp for name in ("Hale", "Troll", "Vex", "Imp")] == [20, 100, 9, 12]
    assert not game.question


def test_two_zones_must_be_linked_and_all_is_the_whole_field():
    game = fight(
        f"{MAGE}, extra attacks 1, spell Wave actions 1 base 1 area two, spell Quake actions 1 base 2 area all"
    )
    game.zones(*"ABCD").join("Imp", at="C")
    game.do(SetZone(name="Island"))
    game.join("Rat", at="Island")
    assert "not linked" in game.why_not(Cast, spell="Wave", target="A, C")
    assert "out of range" in game.why_not(Cast, spell="Wave", target="C, D")
    game.cast("Wave", "B, C", [6, 4])
    game.cast("Quake", None, [6, 4])
    assert [game[name].hp for name in ("Troll", "Imp", "Rat")] == [98, 6, 8]


@pytest.mark.parametrize(
    ("hale", "troll", "faces", "damage"),
    [
        ("", "", [7, 5], 0),
        ("", "", [7, 4], 6),
        ("", "", [3, 1], 12),
        ("", "resist fire 1", [3, 1], 6),
        ("", "resist fire 3", [3, 1], 0),
        ("pierce fire 2", "resist fire 3", [3, 1], 6),
        ("empower fire 2, stress 3", "", [7, 4], 6),
        ("", "armor Hide light penalty 1, trained light", [7, 5], 6),
        ("", "stress 9", [], 12),
    ],
)
def test_a_save_takes_the_base_once_for_each_degree_short_of_success(hale, troll, faces, damage):
    game = fight(f"{MAGE}, spell Burn actions 2 base 6 element fire save agility, {hale}")
    game.set("Troll", troll)
    game.cast("Burn", "Troll", faces)
    assert game["Troll"].hp == 100 - damage


def test_the_down_do_not_roll_their_saves():
    game = fight(f"{MAGE}, spell Burn actions 2 base 6 save agility area zone", "hp 0")
    game.cast("Burn")
    assert "1 degree of failure" in game.told


def test_healing_gets_someone_up_for_one_stress_and_works_outside_a_fight():
    game = Table("spell points 2, spell Mend actions 3 cost 1 heals 5")
    game.join("Vex", "hp 0", player=True)
    game.cast("Mend", "Vex")
    assert (game["Vex"].hp, game["Vex"].stress, game["Hale"].spell_points) == (5, 1, 1)


def test_a_long_spell_is_paid_and_aimed_at_the_start_and_goes_on_by_itself():
    game = fight(f"{MAGE}, spell Doom actions 6 cost 3 base 20").zones(*"ABCD")
    game.move("B")
    game.move("A")
    game.cast("Doom", "Troll")
    game.place("Troll", "D")
    assert game["Hale"].spell_points == 2
    assert [game.next(), game.next(), game.state.up(), game.next()] == ["Troll", "Hale", [], "Troll"]
    game.next([6, 4])
    assert (game["Troll"].hp, game.of("Hale", "actions"), game["Hale"].attacks_left) == (80, 1, 1)


def casting_doom(**house_rules):
    game = fight(DOOM, **house_rules)
    game.cast("Doom", "Troll")
    game.next()
    game.engage("Troll", "Hale")
    return game


@pytest.mark.parametrize(("faces", "target", "kept"), [([6, 4], 12, True), ([5, 4], 12, False), ([5, 4], 11, True)])
def test_being_attacked_hit_or_not_risks_an_unfinished_spell(faces, target, kept):
    game = casting_doom(concentration_target=target, near_miss_prompt=False)
    game.attack(MISS + faces, "Troll")
    game.next([6, 4] * kept)
    assert (game["Troll"].hp, game.of("Hale", "actions"), game["Hale"].spell_points) == (
        100 - 20 * kept,
        3 - 2 * kept,
        2,
    )


@pytest.mark.parametrize(
    ("spell", "rules", "provokes"),
    [
        ("base 1", {}, True),
        ("base 1 save will", {}, True),
        ("base 1 range melee", {}, False),
        ("base 1", {"ranged_provokes": False}, False),
        ("heals 1", {}, False),
        ("heals 1", {"casting_provokes": True}, True),
    ],
)
def test_which_spells_provoke(spell, rules, provokes):
    game = melee(f"spell Zap actions 4 {spell}", **rules)
    game.cast("Zap", "Troll")
    assert game.asked == (("opportunity attack", "Troll") if provokes else None)


def test_a_spell_attack_that_provokes_is_lost_without_concentration():
    game = melee(BOLT)
    game.cast("Bolt", "Troll")
    game.answer("Attack", d10=MISS + MISS)
    assert (game["Troll"].hp, game["Hale"].spell_points, game.of("Hale", "actions")) == (100, 3, 0)


def waiting_for_a_spell(weapon="bow"):
    game = fight(f"no weapon, weapon {weapon}", "hp 50/100, spell Mend actions 1 heals 9")
    game.play(Ready, trigger="a spell", against="Troll")
    game.next()
    game.cast("Mend", actor="Troll")
    return game


@pytest.mark.parametrize(("concentration", "hp"), [([8, 4], 59), ([7, 4], 50)])
def test_a_readied_attack_interrupts_a_spell_hit_or_not(concentration, hp):
    game = waiting_for_a_spell()
    assert (game.asked, game.question.default) == (("readied attack", "Hale"), "Pass")
    game.answer("Attack", d10=MISS + concentration)
    assert (game["Troll"].hp, game.of("Hale", "reaction")) == (hp, False)


def test_a_readied_attack_needs_range_and_can_be_kept():
    assert waiting_for_a_spell("sword")["Troll"].hp == 59
    game = waiting_for_a_spell()
    game.answer("Pass")
    game.cast("Mend", actor="Troll")
    assert (game["Troll"].hp, game.asked) == (59, ("readied attack", "Hale"))


def warded(hale=""):
    """The Troll's turn, engaged with Hale, who sustains three spells."""
    game = fight(f"{WARDS}, {hale}")
    for name in ("Ash", "Birch", "Cedar"):
        game.cast(name)
    game.next()
    game.engage("Troll", "Hale")
    return game


def test_a_sustained_spell_costs_an_action_each_later_turn_or_ends_with_it():
    game = warded()
    game.next()
    game.play(Sustain, spell="Birch")
    assert "already lasts" in game.why_not(Sustain, spell="Birch")
    assert (game.of("Hale", "sustaining"), game.of("Hale", "actions")) == (["Ash", "Birch", "Cedar"], 2)
    game.next()
    assert game.of("Hale", "sustaining") == ["Birch"]


def test_a_miss_or_a_near_miss_on_concentration_loses_no_sustained_spell():
    missed, hurt = warded(), warded()
    missed.attack(MISS, "Troll")
    hurt.attack([5, 6, 5, 4], "Troll")
    assert len(missed.of("Hale", "sustaining")) == len(hurt.of("Hale", "sustaining")) == 3


def test_being_hurt_loses_a_chosen_spell_for_each_degree_of_failure():
    game = warded("will -2")
    game.attack([5, 6, *MISS], "Troll")
    assert (game.asked, game.question.default) == (("lost spell", "Hale"), "Ash")
    game.answer("Cedar")
    game.answer("Ash")
    assert (game.of("Hale", "sustaining"), game.question) == (["Birch"], None)


def test_nobody_is_asked_when_every_spell_goes():
    game = warded("will -5, stress 2")
    game.damage("Hale", 1, MISS)
    assert (game.of("Hale", "sustaining"), game.question) == ([], None)


def test_one_check_serves_both_purposes():
    game = fight(f"{WARDS}, {DOOM}")
    game.cast("Ash")
    game.cast("Doom", "Troll")
    game.next()
    game.engage("Troll", "Hale")
    game.attack([7, 6, *MISS], "Troll")
    assert (game.of("Hale", "sustaining"), game["Hale"].stance.work) == ([], None)


@pytest.mark.parametrize("stats", ["hp 0", "stress 6"])
def test_going_down_or_breaking_ends_all_spells(stats):
    sustaining, casting = warded(), casting_doom()
    sustaining.set("Hale", stats)
    casting.set("Hale", stats)
    assert (sustaining.of("Hale", "sustaining"), casting["Hale"].stance.work) == ([], None)


def test_a_blow_that_fells_a_caster_calls_for_no_check():
    game = warded("hp 5/20")
    game.play(Attack, "Troll", [5, 6], target="Hale")
    assert game.of("Hale", "sustaining") == []


def crowd(hale):
    game = fight(hale)
    game.join("Imp")
    game.join("Rat")
    return game


@pytest.mark.parametrize("effect", ["base 4", "save will", "heals 4", ""])
def test_a_spell_with_no_area_has_one_target(effect):
    game = crowd(f"spell Zap actions 1 {effect}")
    assert "has one target, and that makes 3" in game.why_not(Cast, spell="Zap", target="foes")
    assert not any(offer.asks for label, offer in game.offers.items() if label.startswith("Zap"))


def test_a_spell_has_as_many_targets_as_it_says():
    game = crowd("spell Fork actions 1 base 4 targets 2")
    assert "2 targets at most" in game.why_not(Cast, spell="Fork", target="foes")
    assert game.offers["Fork on up to 2…"].asks == "target"
    game.cast("Fork", "Troll, Imp", [9, 4])  # 15 is 1 degree against 15, and 2 against 10
    assert [game[name].hp for name in ("Troll", "Imp", "Rat")] == [96, 4, 12]


def test_an_area_takes_no_count_of_targets():
    assert "either that or `targets`" in fight().refused(
        SetStats(who=(1,), stats="spell X actions 1 area all targets 2")
    )


def test_autopilot_gives_a_spell_all_its_targets():
    assert crowd("spell Fork actions 1 base 4 targets 2").autopilot().target == "Imp, Rat"
    game = fight("hp 2/20, spell points 1, spell Mend actions 1 cost 1 heals 4 targets 3")
    game.join("Vex", "hp 1/12", player=True)
    assert game.autopilot().target == "Hale, Vex"
