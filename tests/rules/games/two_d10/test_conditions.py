import pytest

from rules.chance import RandomDice
from rules.engine.commands import Attack, Cast, End, GiveTurn, Next, SetCondition, SetStats, Use
from rules.errors import Refusal
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.commands import Engage
from rules.sheets.stats import stats_line
from tests.game import Game
from tests.sheets import write

HALE, GHOUL = 1, 2


def fight(hale=""):
    game = Game(TWO_D10)
    game.add("Hale", f"fortitude 3, weapon greatsword, {hale}", player=True)
    game.add("Ghoul", "hp 99, defense 12, tag undead")
    game.do(GiveTurn(target=HALE), d10=[9, 8, 1, 2])
    return game


def give(game, name, **options):
    game.do(SetCondition(targets=(HALE,), name=name, **options))


@pytest.mark.parametrize(
    ("changes", "damage"), [("fortitude += 2", 10), ("bane undead 1", 16), ("damage bonus -= 3, precise +1", 10)]
)
def test_changes_count_once_in_an_attack(changes, damage):
    game = fight()
    give(game, f"Blessed ({changes})")
    give(game, f"blessed ({changes})")
    game.do(Engage(actor=HALE, target=GHOUL))
    game.do(Attack(actor=HALE, target=GHOUL), d10=[4, 5])
    assert game["Ghoul"].hp == 99 - damage


def test_they_leave_the_sheets_own_numbers_alone_and_go_with_the_condition():
    game = fight()
    give(game, "Blessed (fortitude += 2, agility += 1)", rounds=1)
    game.do(SetStats(who=(HALE,), stats="fortitude += 1"))
    hale = game["Hale"]
    assert (hale.numbers()["fortitude"], hale.defense, hale.max_hp, hale.stats()["fortitude"]) == (6, 11, 15, "4")
    game.do(Next())
    game.do(Next())
    assert (game["Hale"].score("fortitude"), game["Hale"].defense, game["Hale"].changes) == (4, 10, {})


def test_a_sheet_reads_back():
    hale = fight(
        "condition Holy (bane undead 1, defense -= 1), condition Poisoned (mild), item Oil x2 on use end Holy, "
        "spell Bless actions 2 cost 1 targets 3 on cast Blessed (will += 1) for 3 rounds and end Cursed"
    )["Hale"]
    assert hale.conditions == ["Holy", "Poisoned (mild)"] and hale.spells[0].targets == 3
    copy = TWO_D10.Sheet(id=9, name="Copy")
    write(copy, stats_line(hale.stats()), fresh=True)
    assert (copy.stats(), copy.changes) == (hale.stats(), hale.changes)


@pytest.mark.parametrize(
    "name", ["X (hp += 2)", "X (will 2)", "X (will += 99)", "X (will += 1, will += 1)", "will += 1"]
)
def test_a_change_that_cannot_be_made_is_refused(name):
    with pytest.raises(Refusal):
        give(fight(), name)


@pytest.mark.parametrize(("how", "faces", "lands"), [
    ("save will", [1, 2], True), ("save will", [9, 8], False), ("base 2", [9, 8], True), ("base 2", [1, 2], False),
])  # fmt: skip
def test_a_spell_gives_one_on_a_hit_or_a_failed_save(how, faces, lands):
    game = fight(f"spell Hex actions 1 {how} on cast Hexed (defense -= 2) for 2 rounds")
    game.do(Cast(actor=HALE, spell="Hex", target="Ghoul"), d10=faces)
    assert game["Ghoul"].defense == (10 if lands else 12) and not game.state.ruling


@pytest.mark.parametrize("ending", [[Next(), Next(), Next()], [End()]])
def test_that_of_a_sustained_spell_ends_with_it(ending):
    game = fight("spell Ward actions 1 sustained on cast Warded (defense += 2)")
    game.do(Cast(actor=HALE, spell="Ward"))
    assert game["Hale"].defense == 12
    for command in ending:
        game.do(command, dice=RandomDice(1))
    assert game["Hale"].defense == 10


def test_an_item_gives_one_and_ends_another():
    game = fight("condition Weak (fortitude -= 2), item Tonic on use end weak and Bold (will += 1) for 1 turn")
    game.do(Use(actor=HALE, item="Tonic"))
    assert game["Hale"].changes == {"Bold": {"will": 1}} and not game.state.ruling
