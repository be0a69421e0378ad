from statistics import fmean

import pytest

from helpers import STILL, chain, of_type, relations
from realpolitik import Game
from realpolitik.rules import estimates

GOLD, GARRISON = 54_321, 12_345


def foggy(fog=30, **more):
    """Of `b`'s provinces, `a` can see into `b1` alone."""
    entries = ((id, id[0], GARRISON) for id in ("a1", "b1", "b2", "b3", "c1"))
    scenario = chain(*entries, rules=STILL | {"fog": fog}, **more)
    scenario["lands"]["b"]["gold"] = GOLD
    return scenario


@pytest.mark.parametrize("fog", [1, 30, 100])
def test_no_estimate_is_wrong_by_more_than_the_fog(fog):
    most = 10_000 * fog * 85 // 10_000
    for amount in (*range(300), *range(300, 10**6, 997)):
        for factor in (10_000 - most, 10_000, 10_000 + most):
            assert abs(estimates.blur(amount, factor, fog) - amount) * 100 <= amount * fog


def test_on_a_real_map_estimates_are_near_add_up_and_are_what_a_fork_starts_from():
    game = Game("europe", settings={"rules.fog": 30}).run(30)
    seat = game.seat("france")
    fork, wrong = seat.fork(), 0
    for id, truth in game.lands.items():
        seen = seat.lands[id]
        assert abs(seen.gold - truth.gold) <= 0.3 * truth.gold
        assert abs(seen.army - truth.army) <= 0.3 * truth.army
        assert fork.lands[id].gold == seen.gold
        # Unless all its troops can be counted, and the sum is no secret.
        assert fork.lands[id].army in (seen.army, truth.army)
        wrong += fork.lands[id].army != truth.army
    assert wrong > len(game.lands) / 2
    assert seat.lands["france"].standing() == game.lands["france"].standing()
    assert fork.state()["provinces"] == seat.state()["provinces"]


def test_troops_are_counted_beside_our_own_ground_and_an_allys(start):
    def is_exact(game):
        return [game.seat("a").provinces[id].army == GARRISON for id in ("b1", "b2", "b3", "c1")]

    assert is_exact(start(foggy())) == [True, False, False, False]
    assert is_exact(start(foggy(relations=relations(alliance="a-c")))) == [True, False, True, True]


def test_a_distant_march_is_an_estimate(start):
    scenario = foggy()
    scenario["provinces"]["b3"]["borders"] = [{"to": "b2", "turns": 3}]
    game = start(scenario, orders=[f"1 b march province=b3 to=b2 troops={GARRISON}"]).run(1)
    [march] = game.seat("a").marches
    assert march.troops == game.seat("a").provinces["b2"].army != GARRISON


def test_errors_go_both_ways_and_averaging_a_few_turns_does_not_shrink_them(start):
    first, averaged, blueprint = [], [], start(foggy()).blueprint()
    for seed in range(40):
        game = Game(blueprint, seed=seed)
        errors = [game.run(1).seat("a").lands["b"].gold / GOLD - 1 for _ in range(5)]
        first.append(errors[0])
        averaged.append(fmean(errors))
    assert min(first) < -0.15 and max(first) > 0.15
    assert fmean(map(abs, averaged)) > 0.85 * fmean(map(abs, first))


def test_a_small_change_does_not_show_so_a_gift_does_not_measure_the_error(start):
    game = start(foggy())
    before = game.seat("a").lands["b"].gold
    game.order("a", "gift", other="b", gold=10)
    assert game.seat("a").lands["b"].gold == before


def test_upkeep_and_a_demand_for_all_its_gold_go_by_the_estimate(start):
    seat = start(foggy(), settings={"rules.upkeep": 10_000}).seat("a")
    rival = seat.lands["b"]
    assert rival.upkeep == rival.army != 3 * GARRISON
    [demand] = [it for it in seat.legal_orders("demand") if it["other"] == "b" and "gold" in it]
    assert demand["gold"] == rival.gold != GOLD


def test_a_battle_shows_its_parties_the_truth_and_then_doubt_grows_back(start):
    game = start(foggy(relations=relations(war="a-b")))
    game.order("a", "march", province="a1", to="b1", troops=100)
    assert of_type(game.run(1), "battle")
    truth = game.lands["b"]
    assert game.seat("a").lands["b"].standing() == truth.standing()
    assert game.seat("c").lands["b"].gold != truth.gold
    assert game.run(30).seat("a").lands["b"].gold != truth.gold


@pytest.mark.parametrize("percent", [-30, 50])
def test_a_show_changes_the_estimate_of_the_whole_army_and_cannot_be_read(start, percent):
    lua = f"""mod.on("game_start", function() world.modify {{ land = world.land("b"),
      label = "parade", modifiers = {{ apparent_army = {percent} }} }} end)"""
    game = start(foggy(1), lua)
    seen = game.seat("a").lands["b"]
    assert seen.army == pytest.approx(3 * GARRISON * (1 + percent / 100), rel=0.01)
    assert (seen.modifiers["apparent_army"], seen.modifier_terms["apparent_army"]) == (0, {})
    assert game.seat("b").lands["b"].army == 3 * GARRISON


def test_a_show_in_one_province_changes_the_estimate_of_that_garrison(start):
    lua = """mod.on("game_start", function() world.modify { province = world.province("b3"),
      label = "dummy tents", modifiers = { apparent_army = 100 } } end)"""
    seat = start(foggy(1), lua).seat("a")
    assert seat.provinces["b3"].army == pytest.approx(2 * GARRISON, rel=0.01)
    assert seat.lands["b"].army == sum(seat.provinces[id].army for id in ("b1", "b2", "b3"))
    assert seat.provinces["b3"].modifiers["apparent_army"] == 0
