"""The open table's orders and sheets, with scripted dice."""

import pytest

from rules.campaign.commands import Interrupt
from rules.campaign.fates import Flee
from rules.engine.commands import Damage, GiveTurn, Heal, Next, SetCondition, SetStats, Surprise
from rules.games.open_table import OPEN_TABLE
from rules.games.open_table.sheet import Sheet
from tests.game import Game
from tests.sheets import write


def table(order, **sheets):
    game = Game(OPEN_TABLE, order=order)
    for name, stats in sheets.items():
        game.add(name, stats, player=name in ("Elf", "Dwarf"))
    return game


def turns(game, count):
    seen = []
    for _ in range(count):
        game.do(Next())
        seen.append(" ".join(each.name for each in game.state.up()))
    return seen


def test_initiative_is_rolled_once_and_the_party_wins_a_tie():
    game = table("rolled", Orc="initiative 15", Elf="initiative +2", Imp="")
    game.do(Next(), d20=[13, 4])
    assert [game.state.turn.name, *turns(game, 3)] == ["Elf", "Orc", "Imp", "Elf"]
    game.do(SetStats(who=(game["Imp"].id,), stats="initiative 16"))
    assert turns(game, 3) == ["Imp", "Orc", "Imp"]


def test_someone_healed_after_their_place_has_passed_waits_for_the_next_round():
    game = table("rolled", Ogre="hp 0/5, initiative 9", Orc="initiative 5", Imp="initiative 1")
    assert turns(game, 1) == ["Orc"]
    game.do(Heal(targets=(game["Ogre"].id,)))
    assert turns(game, 2) == ["Imp", "Ogre"]


def test_each_has_two_chits_and_those_of_the_fallen_are_not_drawn():
    game = table("chits", Elf="", Orc="hp 3, chits 5")
    game.do(Next(), draws=["Elf"])
    assert (game.exported("Elf")["chits"], game.exported("Orc")["chits"]) == (1, 5)
    game.do(Damage(targets=(game["Orc"].id,), amount="3"))
    assert "Orc" not in game.system.turn_card(game.state, game.rules)[-1]
    game.do(Next(), draws=["End Round", "Elf"])
    assert (game.state.round, game.exported("Elf")["chits"]) == (2, 1)


def test_an_empty_bag_is_refused():
    assert "Nobody" in table("chits", Elf="chits 0").refused(Next())


def test_the_party_goes_first_unless_it_is_surprised():
    game = table("sides", Orc="", Elf="", Dwarf="")
    game.do(Surprise(side="foes"))
    assert turns(game, 3) == ["Orc", "Elf Dwarf", "Orc"]


def test_a_shared_turn_comes_back_after_an_ambush_or_a_given_turn():
    game = table("sides", Elf="", Dwarf="", Orc="", Imp="")
    game.do(Next())
    game.do(Next(parts=(game["Elf"].id,)))
    game.do(Interrupt(target=game["Orc"].id))
    assert turns(game, 1) == ["Dwarf"]
    game.do(GiveTurn(target=game["Orc"].id))
    assert turns(game, 2) == ["Dwarf", "Imp"]


@pytest.mark.parametrize(
    ("line", "stats"),
    [
        ("skill 7, Luck: 9, armor class=-1", {"score skill": "7", "score Luck": "9", "score armor class": "-1"}),
        ("luck 9, luck -= 2, might 1, no might", {"score luck": "7"}),
        ("stamina 14/20, skill sneak +2", {"counter stamina": "14/20", "skill sneak": "+2"}),
        ("THAC0 19, AC 15 (mail), speed 30ft", {"score THAC0": "19", "score AC": "15", "score speed": "30"}),
        ("damage d6, CR 1/4, HD 1+1", {"note damage:": "d6", "note CR:": "1/4", "note HD:": "1+1"}),
        ("luck 9, luck 8/9, luck -= 1", {"counter luck": "7/9"}),
        ("initiative d20+dex, dex -1", {"initiative": "d20-1", "score dex": "-1"}),
        ("init +2, 6 HP, weapon Long Sword d8+1", {"hp": "6", "initiative": "d20+2", "weapon Long Sword": "d8+1"}),
    ],
)
def test_any_name_and_number_is_kept(line, stats):
    sheet = Sheet(id=1, name="Pim")
    write(sheet, line)
    assert sheet.stats() == stats


def test_a_change_of_order_gives_nobody_a_second_turn():
    game = table("chits", Elf="initiative 9", Orc="initiative 5")
    game.do(Next(), draws=["Elf"])
    game.rules = game.system.HouseRules(order="rolled")
    assert turns(game, 2) == ["Orc", "Elf"]
    game.rules = game.system.HouseRules(order="chits")
    game.do(Next(), draws=["Orc"])
    assert game.exported("Orc")["chits"] == 1


def test_a_newcomer_shares_their_sides_turn_and_a_condition_ends_with_its_bearers_part():
    game = table("sides", Elf="", Imp="")
    game.add("Mule", side="party")
    game.do(SetCondition(targets=(game["Elf"].id,), name="hasted", turns=1))
    game.do(Next())
    game.add("Dwarf", player=True)
    assert game["Elf"].conditions == ["hasted"]
    game.do(Next(parts=(game["Elf"].id,)))
    assert (game["Elf"].conditions, [each.name for each in game.state.up()]) == ([], ["Mule", "Dwarf"])


@pytest.mark.parametrize(("amount", "status"), [(None, "active"), ("2", "active"), ("0", "dead")])
def test_healing_revives_the_dead(amount, status):
    game = table("any", Elf="hp 0/9, condition Dead")
    game.do(Heal(targets=(game["Elf"].id,), amount=amount))
    assert game["Elf"].status == status


def test_a_player_who_has_fled_gets_no_more_turns():
    game = table("rolled", Elf="hp 5, initiative 20", Dwarf="hp 5, initiative 10", Orc="hp 5, initiative 5")
    game.do(Next())
    game.do(Flee(actor=game["Elf"].id))
    assert turns(game, 3) == ["Dwarf", "Orc", "Dwarf"]
