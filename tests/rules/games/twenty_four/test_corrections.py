"""Corrections, the encounter's end, rests and the sheet."""

import json
import random
from contextlib import suppress

import pytest
from pydantic import ValidationError

from rules.chance import RandomDice
from rules.data import from_plain, to_json
from rules.engine.commands import Answer, Damage, Depart, End, GiveTurn, Heal, Rest, SetCondition, SetStats
from rules.errors import Refusal
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.twenty_four.model.commands import SetRange, SetSpot, SetTerrain
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.templates import HEROES, MONSTERS
from rules.games.twenty_four.model.tokens import TOKENS
from rules.sheets.stats import stats_line
from tests.rules.games.twenty_four.fight import PARTIAL, SUCCESS, Fight
from tests.sheets import write
from tests.text import readable

IRA, GUARD = (1,), (2,)


def sheet(line):
    made = Sheet(id=1, name="Ira")
    write(made, line, fresh=True)
    return made


@pytest.mark.parametrize(
    ("part", "key", "hurt", "healed"),
    [
        (None, "stamina", 6, 7),
        ("left_arm", "left_arm", 2, 1),
        ("footing", "footing", 1, 2),
        ("armor", "integrity", 3, 4),
    ],
)
def test_damage_and_healing_act_on_stamina_or_the_part_named_whatever_the_armor(part, key, hurt, healed):
    fight = Fight(guard="armor heavy")
    whole = fight.exported("Guard")
    fight.do(Damage(targets=GUARD, amount="d4", type=part), d4=2)
    assert fight.exported("Guard") == whole | {key: hurt}
    fight.do(Heal(targets=GUARD, amount="1", wound=part))
    assert fight.exported("Guard") == whole | {key: healed}
    fight.do(Heal(targets=GUARD, wound=part))
    assert fight.exported("Guard") == whole


def test_healing_the_core_brings_back_the_dead():
    fight = Fight()
    fight.do(Damage(targets=GUARD, amount="99", type="core"))
    fight.do(Heal(targets=GUARD))
    assert fight["Guard"].status == "dead" and "name the core" in fight.told
    fight.do(Heal(targets=GUARD, amount="2", wound="core"))
    assert fight["Guard"].active


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (Damage(targets=GUARD, amount="2", type="fire"), "no part called"),
        (Damage(targets=GUARD, amount="-2"), "below 0"),
        (SetStats(who=GUARD, stats="condition provoked"), "provoked by NAME"),
        (SetCondition(targets=GUARD, name="provoked by Guard"), "someone other"),
        (SetCondition(targets=GUARD, name="controlled"), "controlled harm"),
        (SetCondition(targets=GUARD, name="dead"), "core 6"),
        (SetCondition(targets=GUARD, name="gear stressed"), "no weapon"),
        (SetRange(targets=GUARD, others=GUARD, range="melee"), "between two"),
        (SetStats(who=GUARD, stats="spot wall"), "no terrain"),
        (SetStats(who=GUARD, stats="name ira"), "already called"),
        (Rest(who=IRA, kind="night"), "during a fight"),
        (Answer(choice="Push"), "No question"),
    ],
)
def test_refusals_name_their_cause(command, why):
    assert why in Fight().refused(command)


def test_every_exported_number_can_be_set():
    fight = Fight(guard="armor heavy")
    numbers = {key: 1 for key, value in fight.exported("Guard").items() if isinstance(value, int)}
    fight.set("Guard", ", ".join(f"{key} 1" for key in numbers))
    assert fight.exported("Guard").items() >= numbers.items()


def test_adjusting_the_objective_of_a_whole_side_counts_once():
    fight = Fight()
    fight.join("Thug")
    fight.do(SetStats(who=(2, 3), stats="objective += 2"))
    assert fight.state.progress == {"foes": 2}


@pytest.mark.parametrize(
    "correction",
    [
        Depart(who=GUARD),
        SetCondition(targets=GUARD, name="down"),
        GiveTurn(target=2),
        Damage(targets=GUARD, amount="9"),
    ],
)
def test_a_correction_can_cut_a_question_short_and_forced_effort_is_still_paid(correction):
    fight = Fight("condition laboring")
    fight.act("tempo", PARTIAL)
    fight.do(correction)
    assert not fight.question and "choices lapse" in fight.told
    assert fight["Ira"].stamina == 7 and fight.next()


def test_an_open_question_follows_the_gms_edits():
    fight = Fight(guard="armor light")
    fight.act("tempo", SUCCESS)
    fight.set("Guard", "integrity 0")
    assert "Drain stamina" in fight.options and "Damage armor" not in fight.options


def test_the_encounters_end_clears_the_fight_from_the_sheets_but_not_the_harm():
    fight = Fight("stamina 3/8, core 1, footing 1, armor light, integrity 1, weapon Sword stressed", terrain="wall")
    fight.place("Ira", "wall")
    fight.act("read", SUCCESS, "Advance goal")
    for name in ("provoked by Guard", "pinned", "Cursed"):
        fight.condition("Ira", name)
    fight.do(End())
    assert fight["Ira"].tokens == sheet("condition Cursed").tokens
    assert stats_line(fight["Ira"].stats()) == (
        "stamina 3/8, armor light, integrity 1, core 1, weapon Sword, condition Cursed"
    )
    assert fight.state == State(combatants=[fight["Ira"]], turns_begun=1)


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("breather", [2, 1, 2, 1, 1], [2, 1, 2, 1, 1]),
        ("night", [2, 1, 2, 1, 0], [1, 0, 1, 0, 0]),
        ("night", [3, 2, 3, 2, 1], [3, 2, 3, 2, 0]),
    ],
)
def test_rests(kind, before, after):
    fight = Fight(
        "stamina 1/8, armor light, integrity 1, core {}, head {}, legs {}, left arm {}, right arm {}".format(*before)
    )
    fight.do(End())
    fight.do(Rest(who=IRA, kind=kind))
    assert (fight["Ira"].stamina, fight["Ira"].integrity, list(fight["Ira"].wounds.values())) == (8, 1, after)


def test_a_partys_rest_skips_and_names_the_dead():
    fight = Fight(guard="side party, stamina 1/4")
    fight.set("Ira", "core 6")
    fight.do(End())
    assert "dead" in fight.refused(Rest(who=IRA, kind="night"))
    fight.do(Rest(who=(1, 2), kind="night"))
    assert "**Ira** can't take the rest" in fight.told and fight["Guard"].stamina == 4


@pytest.mark.parametrize(("line", "stamina"), [("max stamina 12", "12"), ("max stamina 12, stamina 3", "3/12")])
def test_a_new_sheet_starts_at_its_maximum_stamina_unless_it_says_otherwise(line, stamina):
    assert sheet(line).stats()["stamina"] == stamina


def test_a_blank_sheet_has_the_defaults():
    blank = sheet("")
    assert (blank.stamina, blank.footing, blank.mitigation, blank.numbers()["melee"]) == (8, 3, 0, 0)


@pytest.mark.parametrize(("armor", "numbers"), [("light", (1, 2)), ("medium", (2, 3)), ("heavy", (3, 5))])
def test_armor(armor, numbers):
    worn = sheet(f"Armour: {armor}")
    assert (worn.mitigation, worn.integrity) == numbers


@pytest.mark.parametrize(
    "line",
    [
        *(template.stats for template in [*HEROES, *MONSTERS]),
        "integrity 0, armor heavy, stamina 0/5, footing 1, legs 4, spot high ground, tag Sly, tag Sly, "
        "weapon Axe 2-handed chopping broken, weapon Axe stressed, condition open x2, condition controlled harm",
    ],
)
def test_a_sheet_reads_back_and_writing_it_again_changes_nothing(line):
    first = sheet(line)
    second = sheet(stats_line(first.stats()))
    assert second == first
    write(second, stats_line(first.stats()))
    assert second == first


@pytest.mark.parametrize(
    "line",
    [
        "melee 7",
        "stamina 9/8",
        "footing 4",
        "head 4",
        "armor 2",
        "integrity 2",
        "weapon Sword d8",
        "weapon Axe chopping crushing",
    ],
)
def test_a_bad_entry_is_refused_by_name(line):
    with pytest.raises(Refusal, match=line):
        sheet(line)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: state.update(acting=9),
        lambda state: state["combatants"].pop(),
        lambda state: state["combatants"][0]["ranks"].update(melee=7),
        lambda state: state["combatants"][0]["wounds"].update(head=4),
        lambda state: state["combatants"][0]["wounds"].pop("head"),
    ],
)
def test_an_imported_state_must_make_sense(spoil):
    state = json.loads(to_json(Fight().state))
    spoil(state)
    with pytest.raises(ValidationError):
        from_plain(State, state)


def meddle(fight, chooser):
    one, other = (chooser.choice(fight.state.combatants) for _ in range(2))
    who, token = (one.id,), chooser.choice(list(TOKENS))
    return chooser.choice(
        [
            Damage(targets=who, amount="d3", type=chooser.choice(["stamina", "footing", "legs", "armor"])),
            Heal(targets=who, wound=chooser.choice(["stamina", "footing", "core", "head"])),
            SetCondition(targets=who, name=f"{token} {TOKENS[token].link and f'{TOKENS[token].link} {other.name}'}"),
            SetCondition(targets=who, name=token, remove=True),
            SetRange(targets=who, others=(other.id,), range=chooser.choice(["grapple", "melee", "separated"])),
            SetSpot(targets=who, at=chooser.choice(fight.state.spots)),
            SetTerrain(spots=", ".join(chooser.sample(["wall", "cover", "slippery", "high ground", "hazard"], 3))),
            GiveTurn(target=one.id),
            Depart(who=who),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_correction_at_any_moment_strands_the_fight(seed):
    chooser, dice, fight = random.Random(seed), RandomDice(seed), Fight(HEROES[0].stats, terrain="corner, hazard")
    for step in range(150):
        if len(fight.state.standing_sides()) < 2:
            for side in ("party", "foes"):
                fight.add(f"{side} {step}", chooser.choice(MONSTERS).stats, side=side, dice=dice)
        offers = [offer.command for offer in TWENTY_FOUR.legal(fight.state, fight.rules)]
        choices = [Answer(choice=option) for option in fight.options] or offers
        assert choices and len(fight.options) != 1
        assert fight.turn_card() and TWENTY_FOUR.view(fight.state, fight.rules)
        if step % 3:
            fight.do(chooser.choice(choices), dice=dice)
        else:
            with suppress(Refusal):
                fight.do(meddle(fight, chooser), dice=dice)


@pytest.mark.parametrize("name", ["provoked", "advantaged", "lane held", "insight"])
def test_a_linked_token_needs_no_name_while_one_enemy_stands(name):
    fight = Fight()
    fight.join("Hound")
    assert f"`{name} {TOKENS[name].link} NAME`" in fight.refused(SetCondition(targets=IRA, name=name))
    fight.condition("Guard", "down")
    fight.condition("Ira", name)
    assert [(token.name, token.other) for token in fight["Ira"].tokens] == [(name, fight["Hound"].id)]


@pytest.mark.parametrize("held", [["yielded"], ["fled"], ["down", "fled", "yielded"]])
def test_removing_down_lifts_yielded_and_fled(held):
    fight = Fight()
    for name in held:
        fight.condition("Guard", name)
    fight.condition("Guard", "down", remove=True)
    assert fight["Guard"].active and fight.conditions("Guard") == []


def test_controlled_from_the_gm_replaces_the_old_one():
    fight = Fight(guard="condition controlled harm, condition controlled read")
    assert [token.choice for token in fight["Guard"].tokens] == ["read"]
    fight.condition("Guard", "controlled tempo")
    assert [token.choice for token in fight["Guard"].tokens] == ["tempo"]


def test_players_see_a_hidden_foes_disabled_limbs_without_counts():
    fight = Fight(guard="left arm 2, right arm 1, legs 5, core 3")
    seen = "wounded · left arm disabled · legs missing"
    assert readable(fight["Guard"].vitals(), secrets=False) == seen
    assert seen in readable(TWENTY_FOUR.view(fight.state, fight.rules), secrets=False)
