"""Kinds of unit: orders that name them, and battles between them."""

import pytest

from helpers import chain, of_type, relations
from realpolitik import OrderRefused

CIRCLE = [("infantry", "cavalry"), ("cavalry", "archers"), ("archers", "infantry")]


def front(ours, theirs, **more):
    scenario = chain(("home", "aria", 0), ("away", "borea", 0), ("far", "borea", 0), **more)
    scenario["provinces"]["home"]["units"], scenario["provinces"]["away"]["units"] = ours, theirs
    return scenario | {"relations": relations(war="aria-borea")}


def attack(game, troops):
    game.order("aria", "march", province="home", to="away", troops=troops)
    return of_type(game.run(1), "battle")[0].winner


@pytest.mark.parametrize(("counter", "victim"), CIRCLE)
def test_equal_gold_spent_on_the_counter_wins_whoever_attacks(start, counter, victim):
    for kinds, winner in (((counter, victim), "aria"), ((victim, counter), "borea")):
        scenario = front({}, {})
        scenario["rules"]["troop_unit"] = 10
        game = start(scenario, mods=["arms"])
        for land, province, kind in zip(game.lands, ("home", "away"), kinds, strict=True):
            game.order(land, "recruit", province=province, troops=900, kind=kind)
        assert [it.gold for it in game.lands.values()] == [10, 10]
        assert attack(game, 900) == winner
        assert game.lands[winner].units[counter] == 300


def test_a_counter_counts_by_the_share_of_the_foes_that_it_beats(start):
    ours, theirs = {"archers": 1000}, {"infantry": 500, "artillery": 500}
    game = start(front(ours, theirs), mods=["arms"])
    assert attack(game, 1000) == "borea"
    # 1,400 against 1,250 leaves 108 of the thousand.
    assert game.provinces["away"].units == {
        "archers": 0,
        "artillery": 54,
        "cavalry": 0,
        "infantry": 54,
    }


@pytest.mark.parametrize(("terrain", "winner"), [("plains", "aria"), ("mountains", "borea")])
def test_terrain_changes_a_battle(start, terrain, winner):
    scenario = front({"cavalry": 1000}, {"artillery": 550})
    game = start(scenario, mods=["arms"], settings={"provinces.away.terrain": terrain})
    assert attack(game, 1000) == winner


def test_marches_that_meet_on_a_border_fight_by_kind(start):
    game = start(front({"archers": 800}, {"infantry": 1000}), mods=["arms"])
    game.order("borea", "march", province="away", to="home", troops=1000)
    assert attack(game, 800) == "aria"


def test_an_order_takes_one_kind_or_each_in_proportion(start):
    game = start(front({"cavalry": 600, "infantry": 300}, {}), mods=["arms"])
    game.order("aria", "disband", province="home", troops=300)
    game.order("aria", "march", province="home", to="away", troops=400, kind="cavalry")
    assert game.marches[0].units == {"cavalry": 400}
    assert (game.provinces["home"].army, game.provinces["home"].units["infantry"]) == (200, 200)
    assert game.lands["aria"].army == sum(game.lands["aria"].units.values()) == 600
    with pytest.raises(OrderRefused, match="has only 0 cavalry"):
        game.order("aria", "disband", province="home", troops=1, kind="cavalry")
    with pytest.raises(OrderRefused, match="artillery needs gunpowder"):
        game.order("aria", "recruit", province="home", troops=1, kind="artillery")


@pytest.mark.parametrize(
    ("rest", "kind"),
    [
        ("", "infantry"),
        (', "a reason"', "infantry"),
        (', "archers"', "archers"),
        (', { kind = "archers" }, "a reason"', "archers"),
    ],
)
def test_a_mod_may_name_a_kind_or_a_reason(start, rest, kind):
    lua = f'mod.on("land_turn", function(me) assert(me:recruit(me.capital, 5{rest})) end)'
    assert start(front({}, {}), lua, mods=["arms"]).run(1).lands["aria"].units[kind] == 5


def test_heavy_troops_cost_more_to_keep(start):
    scenario = front({"artillery": 10_000}, {"cavalry": 10_000}, rules={"upkeep": 10})
    assert [it.upkeep for it in start(scenario, mods=["arms"]).lands.values()] == [15, 10]


def test_legal_orders_have_every_kind_that_can_be_had(start):
    game = start(front({"cavalry": 5, "archers": 7}, {}), mods=["arms"])
    legal = game.legal_orders("aria")
    found = {(it["order"], it.get("kind"), it["troops"]) for it in legal if "troops" in it}
    assert found >= {("march", "cavalry", 5), ("disband", None, 12), ("recruit", "archers", 100)}
    assert not any(kind == "artillery" for _, kind, _ in found)
