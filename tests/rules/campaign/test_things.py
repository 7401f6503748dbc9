import pytest

from rules.campaign.commands import Award, Give, TakeLoot
from rules.campaign.dealings import leave_loot
from rules.campaign.goods import goods_of
from rules.campaign.receiving import Buy
from rules.engine.commands import End, Next, SetStats, Use
from rules.errors import Ambiguous, Refusal, UnknownName
from rules.games.corpses import CORPSES
from rules.games.open_table import OPEN_TABLE
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.two_d10 import TWO_D10
from rules.packs.checking import check
from rules.packs.homebrew import merge
from tests.game import Game

WITH_STOCK = pytest.mark.parametrize("system", [CORPSES, TWO_D10, TWENTY_FOUR], ids=lambda each: each.KEY)


def with_kit(stats="", system=CORPSES):
    game = Game(system)
    game.add("Kit", stats, player=True)
    return game


def held(who):
    return {each.label: each.held for each in goods_of(who)}


@pytest.mark.parametrize(
    ("words", "label", "count"),
    [
        ("20 arrows", "counter arrows", 25),
        ("Arrow x3", "counter arrows", 8),
        ("arrows 2", "counter arrows", 7),
        ("1 ration", "counter rations", 2),
        ("item Rations x3", "counter rations", 4),
        ("1,000 gp", "gold gold", 1_000),
        ("gold 7", "gold gold", 7),
        ("2 elixirs", "item Elixir", 3),
        ("a healing draught", "item Healing Draught", 1),
        ("3 Torches", "item Torch", 3),
        ("2 daggers", "weapon Dagger", 2),
        ("Rusty Dagger", "weapon Rusty Dagger", 1),
        ("Flail d8 bludgeoning", "weapon Flail", 1),
        ("item Sword", "item Sword", 1),
        ("10 foot pole", "item 10 foot pole", 1),
        ("Coin", "item Coin", 1),
        ("4 rubies", "item rubies", 4),
    ],
)
def test_an_award_is_the_thing_that_it_names(words, label, count):
    game = with_kit("rations 1, counter arrows 5, item Elixir heals 3d6")
    before = held(game["Kit"])
    game.do(Award(targets=(1,), item=words))
    assert held(game["Kit"]) == before | {label: count}


def test_a_draught_that_was_only_a_name_joins_the_ones_that_heal():
    game = with_kit("item Potion")
    game["Kit"].items[0].name = "Healing Draught"
    game.do(Award(targets=(1,), item="Healing Draught"))
    assert [(each.count, each.heals) for each in game["Kit"].items] == [(2, "2d4")]


def test_a_stats_line_needs_only_a_stock_things_name():
    kit = with_kit("weapon dagger, weapon Bow uses arrows, armor leather, item 2 Healing Draughts, item Rations x3")[
        "Kit"
    ]
    assert [(each.name, each.dice) for each in kit.weapons] == [("dagger", "d4+1"), ("Bow", "d6+1")]
    assert (kit.armor, kit.rations, kit.items[0].count, kit.items[0].heals) == (1, 3, 2, "2d4")
    assert kit.uses["weapon Bow"].counter == "arrows"


def test_a_plain_weapon_with_a_stock_name_reads_back_plain():
    kit = with_kit("weapon Maul one-handed, weapon Halberd", TWENTY_FOUR)["Kit"]
    assert (kit.stats()["weapon Maul"], kit.stats()["weapon Halberd"]) == ("one-handed", "two-handed chopping")


@WITH_STOCK
def test_all_the_stock_can_be_bought_at_its_price(system):
    for ware in system.STATS.stock.wares:
        game = with_kit("gold 1000", system)
        before = game["Kit"].stats()
        game.do(Buy(actor=1, what=ware.name))
        assert game["Kit"].gold == 1000 - ware.price and game["Kit"].stats() | {"gold": "1000"} != before


def test_a_price_is_by_the_lot_unless_it_is_given():
    game = with_kit("gold 30")
    game.do(Buy(actor=1, what="30 arrows, 2 rations, longs"))
    assert held(game["Kit"]) == {"gold gold": 11, "weapon Longsword": 1, "counter rations": 2, "counter arrows": 30}
    game.do(Buy(actor=1, what="Mule", price=11))
    assert (game["Kit"].gold, game["Kit"].items[0].name) == (0, "Mule")


@pytest.mark.parametrize(
    ("what", "kind"),
    [("Plate Armor", Refusal), ("Mule", UnknownName), ("Sho", Ambiguous), ("0 rations", Refusal), ("5 gold", Refusal)],
)
def test_a_purchase_is_refused(what, kind):
    with pytest.raises(kind):
        with_kit("gold 30").do(Buy(actor=1, what=what))


@pytest.mark.parametrize("owner", ["Kit", "Wren"])
@pytest.mark.parametrize("what", ["Healing Draught", "healing"])
def test_the_stock_price_buys_the_stocks_ware_and_no_copy_of_a_better_one(owner, what):
    game = with_kit("gold 20")
    game.add("Wren", "", player=True)
    game.do(SetStats(who=(game[owner].id,), stats="item Healing Draught heals 9d6"))
    game.do(Buy(actor=1, what=what))
    assert (game["Kit"].items[-1].details, game["Kit"].gold) == ("heals 2d4", 0)


def test_a_plain_ware_joins_the_buyers_own():
    game = with_kit("gold 1, item Rope flammable")
    game.do(Buy(actor=1, what="rope"))
    assert held(game["Kit"]) == {"item Rope": 2}


def test_a_weapon_named_as_a_stock_item_is_not_copied_for_nothing():
    game = with_kit("gold 5, weapon Torch d4 fire")
    game.do(Buy(actor=1, what="torch"))
    assert held(game["Kit"]) == {"gold gold": 4, "weapon Torch": 1, "item Torch": 1}


@pytest.mark.parametrize("words", ["10 gold, 50 xp", "1,000XP", "xp 50"])
def test_xp_is_not_awarded_as_an_item(words):
    with pytest.raises(Refusal, match="`xp` option"):
        with_kit().do(Award(targets=(1,), item=words))


def test_nothing_is_bought_in_a_fight():
    game = with_kit("gold 30", OPEN_TABLE)
    game.do(Next(), d20=5)
    assert "fight" in game.refused(Buy(actor=1, what="Rope", price=1))


def test_better_armor_is_put_on_and_the_old_is_kept():
    game = with_kit("gold 100, armor leather")
    game.do(Buy(actor=1, what="Chain Mail"))
    assert (game["Kit"].armor, game["Kit"].metal, game["Kit"].items[0].name) == (3, True, "Leather Armor")
    game.do(Use(actor=1, item="leather"))
    assert (game["Kit"].armor, game["Kit"].metal, game["Kit"].items[0].name) == (1, False, "Chain Mail")


def test_armor_of_their_own_is_never_replaced_unasked():
    game = with_kit("armor 5")
    game.do(Award(targets=(1,), item="Plate Armor"))
    assert (game["Kit"].armor, held(game["Kit"])) == (5, {"item Plate Armor": 1})


def test_like_weapons_and_rations_are_looted_by_the_count():
    game = with_kit()
    game.add("Wren", player=True)
    for name in "ABC":
        game.add(name, "weapon Hatchet, rations 2")
    leave_loot(game.state, game.state.leavers())
    game.do(End())
    assert held(game.state.loot) == {"weapon Hatchet": 3, "counter rations": 6}
    game.do(TakeLoot(actor=1, what="2 hatchets"))
    game.do(TakeLoot(actor=1, what="rations"))
    game.do(Give(actor=1, to=2, what="1 ration"))
    assert [each.name for each in game["Kit"].weapons] == ["Hatchet", "Hatchet 2"]
    assert (game["Kit"].rations, game["Wren"].rations, held(game.state.loot)) == (5, 1, {"weapon Hatchet": 1})


def test_a_pack_adds_to_the_stock_and_overrides_it():
    text = 'name = "P"\nsystem = "corpses"\n[stock.Dagger]\nprice = 9\n'
    text += '[stock.Flail]\nkind = "weapon"\nstats = "d12 bludgeoning"\nprice = 1\n'
    game = with_kit("gold 10")
    game.rules = merge(CORPSES, (check(text, CORPSES),)).rules({})
    game.do(Buy(actor=1, what="dagger, flail"))
    game.do(SetStats(who=(1,), stats="weapon Great Flail"))
    assert (game["Kit"].gold, [each.dice for each in game["Kit"].weapons]) == (0, ["d4+1", "d12", "d12"])


@pytest.mark.parametrize("ware", ['kind = "weapon"\nstats = "d6"', 'kind = "armor"\nstats = "hp 99"', "price = -1"])
def test_a_pack_with_bad_stock_is_refused(ware):
    with pytest.raises(Refusal, match="Flail"):
        check(f'name = "P"\nsystem = "corpses"\n[stock.Flail]\n{ware}\n', CORPSES)
