import pytest

from helpers import STILL, chain, of_type
from realpolitik import OrderRefused


@pytest.fixture
def realm():
    scenario = chain(("wild", None, 700), ("a1", "a", 0), ("a2", "a", 0), ("b1", "b", 0))
    scenario["lands"]["a"] |= {"gold": 200, "capital": "a1"}
    return scenario


def test_income_is_base_plus_richness_with_mines_plus_tax_less_upkeep(start, realm):
    realm["rules"] = {"growth": 0, "base_income": 4, "tax": 2, "upkeep": 5}
    realm["provinces"]["a1"] |= {"richness": 3, "buildings": {"mine": 1}, "population": 2_400_000}
    realm["provinces"]["a2"] |= {"richness": 5, "army": 6000}
    assert start(realm).run(1).lands["a"].gold == 200 + 4 + (4 + 5) + 5 - 3


def test_owned_land_grows_and_undeveloped_land_does_not(start, realm):
    realm["rules"] = STILL | {"growth": 100, "max_population": 101_500}
    game = start(realm).run(1)
    assert (game.provinces["a1"].population, game.provinces["wild"].population) == (
        101_000,
        100_000,
    )
    assert game.run(3).provinces["a1"].population == 101_500


def test_a_land_that_cannot_pay_loses_troops_and_keeps_no_debt(start, realm):
    realm["rules"] = STILL | {"upkeep": 400, "desertion": 50}
    realm["provinces"]["a1"]["army"], realm["provinces"]["a2"]["army"] = 7500, 2500
    game = start(realm).run(1)
    assert game.lands["a"].gold == 0
    assert (game.provinces["a1"].army, game.provinces["a2"].army) == (5625, 1875)
    assert of_type(game, "troops_deserted")[0].troops == 2500


def test_recruits_come_from_the_people_and_go_back_to_them(start, realm):
    realm["rules"] = STILL | {"troop_unit": 100, "unit_cost": 3}
    game = start(realm)
    game.order("a", "recruit", province="a1", troops=500)
    capital = game.provinces["a1"]
    assert (capital.army, capital.population, game.lands["a"].gold) == (500, 99_500, 185)
    game.order("a", "disband", province="a1", troops=120)
    assert (capital.army, capital.population, game.lands["a"].gold) == (380, 99_620, 185)


@pytest.mark.parametrize(
    ("order", "arguments", "reason"),
    [
        ("recruit", {"province": "a2", "troops": 100}, "no barracks"),
        ("recruit", {"province": "a1", "troops": 150}, "whole units"),
        ("recruit", {"province": "a1", "troops": -100}, "whole units"),
        ("recruit", {"province": "a1", "troops": 30_000}, "costs 300 gold"),
        ("recruit", {"province": "a1", "troops": 200_000}, "only 100,000 people"),
        ("recruit", {"province": "b1", "troops": 100}, "does not own"),
        ("disband", {"province": "a1", "troops": 1}, "only 0 troops"),
        ("build", {"province": "a1", "building": "barracks"}, "no room"),
        ("settle", {"province": "b1"}, "belongs to B"),
        ("gift", {"other": "b", "gold": -5}, "more than 0"),
        ("gift", {"other": "a", "gold": 5}, "itself"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(start, realm, order, arguments, reason):
    realm["rules"] = STILL | {"troop_unit": 100, "levy": 0}
    game = start(realm)
    before = game.hash
    assert not game.can("a", order, **arguments)
    with pytest.raises(OrderRefused, match=reason):
        game.order("a", order, **arguments)
    assert (game.hash, game.events) == (before, [])


def test_the_nth_mine_costs_n_times_the_first(start, realm):
    game, spent = start(realm), []
    while game.can("a", "build", province="a1", building="mine"):
        gold = game.lands["a"].gold
        game.order("a", "build", province="a1", building="mine")
        spent.append(gold - game.lands["a"].gold)
    assert spent == [15, 30, 45]


def test_score_is_what_provinces_yield_and_what_is_built_counts_only_later(start, realm):
    realm["lands"]["a"]["gold"] = 1000
    realm["provinces"]["a1"] |= {"richness": 10, "buildings": {"mine": 1}}
    game = start(realm)
    for building in ("mine", "fort", "lab"):
        game.order("a", "build", province="a1", building=building)
    game.order("a", "develop", province="a1")
    assert (game.lands["a"].score, game.lands["a"].income) == (15, 22)
    game = game.fork()
    assert [game.run(turns).lands["a"].score for turns in (10, 1)] == [15, 22]


def test_developing_a_province_costs_ever_more_and_lua_knows_the_price(start, realm):
    realm["lands"]["a"]["gold"] = 1000
    realm["provinces"]["a1"]["richness"] = 2
    game, prices = start(realm), []
    while game.can("a", "develop", province="a1"):
        prices.append(game.evaluate('land("a"):price("develop", "a1")'))
        game.order("a", "develop", province="a1")
    assert (prices, game.lands["a"].gold, game.provinces["a1"].richness) == (
        [100, 225, 400],
        275,
        5,
    )


def test_several_levels_are_bought_at_once_as_far_as_the_gold_goes(start, realm):
    realm["lands"]["a"]["gold"] = 400
    realm["provinces"]["a1"]["richness"] = 2
    game = start(realm)
    game.order("a", "develop", province="a1", levels=9)
    game.order("a", "build", province="a1", building="mine", levels=9)
    capital = game.provinces["a1"]
    assert (capital.richness, capital.buildings["mine"], game.lands["a"].gold) == (4, 2, 30)
    assert "from 1 to 100" in game.refusal("a", "develop", province="a1", levels=0)


def test_an_army_is_raised_and_cut_across_the_land_by_one_order(start, realm):
    realm["rules"] = STILL | {"troop_unit": 100, "unit_cost": 6}
    realm["provinces"]["a2"]["buildings"] = {"barracks": 1}
    game = start(realm)
    game.order("a", "raise_army", troops=10_000)
    assert [game.provinces[id].army for id in ("a1", "a2")] == [2000, 1300]
    assert "costs 6 gold" in game.refusal("a", "raise_army", troops=100)
    game.order("a", "cut_army", troops=330)
    assert [game.provinces[id].army for id in ("a1", "a2")] == [1800, 1170]


def test_a_ban_on_recruiting_stops_an_army_being_raised(start, realm):
    game = start(realm, 'mod.forbid("recruit", function() return "it is disarmed" end)')
    assert "it is disarmed" in game.refusal("a", "raise_army", troops=100)


def test_settling_costs_more_for_each_province_held(start, realm):
    game = start(realm)
    assert "does not border" in game.refusal("b", "settle", province="wild")
    game.order("a", "settle", province="wild")
    wild = game.provinces["wild"]
    assert (wild.owner, wild.army, wild.population) == ("a", 0, 100_700)
    assert game.lands["a"].gold == 200 - (28 + 12 * 2)


def test_labs_pay_for_technologies_in_the_order_of_their_prerequisites(start, realm):
    realm["rules"] = STILL | {"base_income": 100, "lab_research": 10}
    realm["provinces"]["a1"]["buildings"] = {"lab": 1}
    game = start(realm)
    assert "needs writing first" in game.refusal("a", "research", technology="banking")
    game.order("a", "research", technology="writing")
    assert game.run(1).lands["a"].technologies == []
    assert game.run(1).lands["a"].technologies == ["writing"]
    game.order("a", "research", technology="banking")
    # Writing makes it 12 a turn.
    assert game.run(4).lands["a"].income == 100
    assert game.run(1).lands["a"].income == 115


def test_one_institution_at_a_time(start, realm):
    realm["rules"] = STILL | {"base_income": 100, "institution_turns": 2}
    realm["lands"]["a"]["technologies"] = ["drill"]
    game = start(realm)
    game.order("a", "adopt", institution="junta")
    assert (game.lands["a"].gold, game.lands["a"].income) == (150, 90)
    assert "until turn 3" in game.run(1).refusal("a", "adopt", institution="monarchy")
    game.run(1).order("a", "adopt", institution="monarchy")
    assert (game.lands["a"].institution, game.lands["a"].income) == ("monarchy", 100)
