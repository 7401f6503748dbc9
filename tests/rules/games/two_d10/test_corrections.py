import random

import pytest

from rules.chance import Cup, RandomDice
from rules.engine.commands import Answer, Damage, Depart, End, ForceSave, GiveTurn, Heal, SetCondition, SetStats
from rules.errors import Refusal
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.commands import Blaze, Block, Place, Ready, SetGrid, SetTerrain, SetZone
from rules.games.two_d10.model.grid import Grid
from rules.games.two_d10.model.stance import Stance
from rules.games.two_d10.words.view import map_in_words
from tests.game import Game
from tests.rules.games.two_d10.fight import MISS, Table, fight, melee


def leaving():
    """The Troll is asked about an opportunity attack on Hale, who is moving from Bank to Marsh."""
    game = melee().zones("Bank", "Marsh")
    game.move("Marsh")
    return game


@pytest.mark.parametrize(
    "command", [Depart(who=(2,)), Damage(targets=(2,), amount="100"), SetStats(who=(2,), stats="no weapon")]
)
def test_a_move_goes_on_when_the_one_asked_can_no_longer_answer(command):
    game = leaving()
    game.do(command)
    assert (game.question, game.of("Hale", "zone")) == (None, "Marsh")


def test_removing_whoever_is_up_drops_the_question_and_starts_the_next_turn():
    game = leaving()
    game.do(Depart(who=(game["Hale"].id,)))
    assert (game.question, game.state.turn.name, game.of("Troll", "actions")) == (None, "Troll", 3)


def test_a_move_lapses_when_its_zone_is_gone():
    game = leaving()
    game.do(SetZone(name="Marsh", remove=True))
    game.answer("Pass")
    assert game.of("Hale", "zone") == "Bank"


def test_giving_the_turn_drops_the_question_and_the_order_goes_on_from_there():
    game = leaving()
    game.join("Imp")
    game.turn("Imp")
    assert (game.question, game.of("Hale", "zone"), game.next(), game.state.round) == (None, "Bank", "Hale", 2)


def test_giving_the_turn_starts_the_fight():
    game = Table()
    game.turn("Troll", [9, 9, *MISS])
    assert (game.state.round, game.state.turn.name) == (1, "Troll")


def test_removing_whoever_a_blaze_interrupted_loses_nobodys_place():
    game = fight()
    game.join("Imp")
    game.next()
    game.damage("Hale", 99)
    game.play(Blaze)
    game.do(Depart(who=(game["Troll"].id,)))
    assert (game.state.turn.name, game.next(), game.state.round) == ("Hale", "Imp", 1)


@pytest.mark.parametrize("command", [End(), Depart(who=(1,))])
def test_a_sheet_leaves_with_nothing_of_this_table(command):
    game = melee("weapon crossbow unloaded").zones("Bank", "Marsh")
    game.play(Block)
    game.play(Ready, trigger="a spell", against="Troll")
    hale = game["Hale"]
    TWO_D10.apply(game.state, command, game.rules, Cup(RandomDice(0)))
    assert (hale.stance, hale.weapons[1].unloaded) == (Stance(), False)


def test_a_forced_save_deals_its_damage_to_all_who_do_not_succeed():
    game = Table()
    game.do(ForceSave(targets=(1, 2), ability="agility", dc=12, damage="d6"), d10=[7, 4, 5, 4], d6=5)
    game.answer("Accept")
    assert (game["Hale"].hp, game["Troll"].hp) == (15, 100)


def test_the_gm_heals_the_dead():
    game = Table("dead")
    game.do(Heal(targets=(1,)))
    assert (game["Hale"].status, game["Hale"].hp, game["Hale"].stress) == ("active", 20, 1)
    assert "no wounds" in game.refused(Heal(targets=(1,), wound="Gash"))


def test_a_free_text_condition_runs_out():
    game = fight()
    game.do(SetCondition(targets=(1,), name="Dazzled", rounds=1))
    game.next()
    assert game.of("Hale", "conditions") == ["Dazzled"]
    game.next()
    assert game.of("Hale", "conditions") == []


def test_the_rules_conditions_set_the_numbers_behind_them():
    game = melee()
    game.do(SetCondition(targets=(1,), name="Broken"))
    assert game["Hale"].stress == 6
    game.do(SetCondition(targets=(1,), name="broken", remove=True))
    game.do(SetCondition(targets=(2,), name="down"))
    assert (game["Hale"].stress, game["Troll"].hp, game.of("Hale", "engaged")) == (5, 0, [])


def meddling(chooser, game):
    who, field = chooser.choice(game.state.combatants).id, game.state.field
    place = chooser.choice(field.squares if isinstance(field, Grid) else [*field.ground, "Air"])
    stats = ["flying", "no flying", "stress 9", "stress 0", "dead", "hp 0", "actions 3", "side wolves", "speed 0"]
    return chooser.choice([
        Damage(targets=(who,), amount="3d6"),
        Heal(targets=(who,)),
        Heal(targets=(who,)),
        SetStats(who=(who,), stats=chooser.choice([*stats, "no weapon", "no spell", "spell points 9"])),
        GiveTurn(target=who),
        Depart(who=(who,)),
        Place(targets=(who,), at=place),
        SetZone(name=chooser.choice("ABCD"), links="A", terrain=chooser.choice(["normal", "difficult"])),
        SetZone(name=place, remove=True),
        SetGrid(width=chooser.randint(2, 7), height=4) if chooser.random() < 0.4 else SetZone(name="A"),
        SetTerrain(squares=place, kind=chooser.choice(["wall", "very difficult"])),
    ])  # fmt: skip


@pytest.mark.parametrize("seed", range(8))
def test_however_the_gm_meddles_every_offer_is_taken_and_the_fight_never_strands(seed):
    chooser, dice = random.Random(seed), RandomDice(seed)
    game = Game(TWO_D10, guard_bonus=True, casting_provokes=seed % 2 == 0)
    for step in range(150):
        while len(game.state.combatants) < 6:
            player = sum(each.player for each in game.state.combatants) < 3
            stats = chooser.choice(TWO_D10.HEROES if player else TWO_D10.MONSTERS).stats
            game.add(f"No. {game.last_id}", f"{stats}, spell Ward actions 1 sustained", player=player, dice=dice)
        if question := game.question:
            offered = [Answer(choice=option) for option in question.options]
        else:
            offered = [offer.command for offer in TWO_D10.legal(game.state, game.rules)]
            assert offered or not any(each.active for each in game.state.combatants), f"stranded at step {step}"
        if offered and (question or game.state.up()):
            offered += [TWO_D10.policy(game.state, game.rules, None if question else game.state.up()[0])] * 5
        if offered and chooser.random() < 0.75:
            game.do(chooser.choice(offered), dice=dice)
        else:
            try:
                game.do(meddling(chooser, game), dice=dice)
            except Refusal as refusal:
                assert "no longer here" not in str(refusal)
        assert game.turn_card() and map_in_words(game.state)
        assert TWO_D10.view(game.state, game.rules)
