import pytest

from helpers import STILL, chain, of_type, relations, star


def attack(game, target, **sources):
    for province, land in sources.items():
        troops = game.provinces[province].army
        game.order(land, "march", province=province, to=target, troops=troops)
    return game.run(1).provinces[target]


def three_way(b, c, defenders, **pairs):
    entries = [("a1", "a", defenders), ("b1", "b", b), ("c1", "c", c), ("a2", "a", 0)]
    return star(*entries, relations=relations(**pairs))


def test_the_largest_side_keeps_its_lead_over_the_second(start):
    field = attack(start(three_way(5, 4, 3, war="a-b a-c b-c")), "a1", b1="b", c1="c")
    assert (field.owner, field.army) == ("b", 1)


@pytest.mark.parametrize(("b", "c", "defenders"), [(5, 2, 5), (5, 5, 3)])
def test_on_a_tie_the_owner_keeps_it_with_nothing(start, b, c, defenders):
    game = start(three_way(b, c, defenders, war="a-b a-c b-c"))
    field = attack(game, "a1", b1="b", c1="c")
    assert (field.owner, field.army, game.lands["b"].army) == ("a", 0, 0)


def test_attackers_at_peace_do_not_fight_each_other(start):
    game = start(three_way(50, 40, 30, war="a-b a-c"))
    field = attack(game, "a1", b1="b", c1="c")
    assert (field.owner, field.army, field.guests) == ("b", 20, {})
    assert game.provinces["c1"].army == 10


def test_allies_pool_and_share_their_losses(start):
    game = start(three_way(60, 30, 75, war="a-b a-c", alliance="b-c"))
    field = attack(game, "a1", b1="b", c1="c")
    assert (field.owner, field.army, field.guests) == ("b", 10, {"c": 5})
    [battle], [capture] = of_type(game, "battle"), of_type(game, "province_captured")
    assert (battle.attackers, battle.defenders, battle.losses, battle.winner) == (90, 75, 150, "b")
    assert capture.cause == battle.id


@pytest.mark.parametrize(("wars", "owner", "c_left"), [("a-b b-c", "a", 10), ("a-b", "b", 40)])
def test_a_guest_defends_only_against_its_own_enemies(start, wars, owner, c_left):
    game = start(three_way(60, 40, 40, war=wars, alliance="a-c"))
    field = attack(game, "a1", b1="b", c1="c")
    assert (field.owner, game.lands["c"].army) == (owner, c_left)
    assert field.guests == ({"c": 10} if owner == "a" else {})


def test_forts_and_technology_scale_strength_first(start):
    scenario = three_way(140, 0, 100, war="a-b")
    scenario["provinces"]["a1"]["buildings"] = {"fort": 1}
    assert attack(start(scenario), "a1", b1="b").owner == "a"
    scenario["lands"]["b"]["technologies"] = ["drill"]
    assert attack(start(scenario), "a1", b1="b").owner == "b"


def test_luck_makes_an_even_battle_go_either_way(start):
    scenario = three_way(1000, 0, 1000, war="a-b") | {"rules": STILL | {"battle_luck": 20}}
    owners = [attack(start(scenario, seed=seed), "a1", b1="b").owner for seed in (*range(12), 0)]
    assert set(owners) == {"a", "b"}
    assert owners[0] == owners[-1]


def test_natives_are_fought_without_a_war(start):
    field = attack(start(chain(("a1", "a", 50), ("wild", None, 20))), "wild", a1="a")
    assert (field.owner, field.army) == ("a", 30)


def test_a_march_crosses_own_allied_and_sea_provinces_and_no_others(start):
    entries = [("a1", "a", 9), ("c1", "c", 0), ("gulf", "sea"), ("b1", "b", 1), ("b2", "b", 0)]
    closed = start(chain(*entries, relations=relations(war="a-b")))
    assert "no way" in closed.refusal("a", "march", province="a1", to="b1", troops=9)
    assert "closed" in closed.refusal("a", "march", province="a1", to="c1", troops=9)

    scenario = chain(*entries, relations=relations(war="a-b", alliance="a-c"))
    scenario["provinces"]["b1"]["borders"] = [{"to": "gulf", "turns": 3}]
    game = start(scenario)
    assert "no way" in game.refusal("a", "march", province="a1", to="b2", troops=9)
    assert "is sea" in game.refusal("a", "march", province="a1", to="gulf", troops=9)
    game.order("a", "march", province="a1", to="b1", troops=9)
    [march] = game.marches
    assert (march.path, march.arrival, game.lands["a"].army) == (("c1", "gulf", "b1"), 5, 9)
    assert game.run(4).provinces["b1"].owner == "b"
    assert game.run(1).provinces["b1"].owner == "a"


def test_of_equal_ways_a_march_takes_the_lowest_id(start):
    scenario = chain(("from", "a", 1), ("z", "a", 0), ("to", "a", 0), ("m", "a", 0))
    scenario["provinces"]["from"]["borders"] = ["m"]
    game = start(scenario)
    game.order("a", "march", province="from", to="to", troops=1)
    assert game.marches[0].path == ("m", "to")


def test_a_march_fights_where_the_way_has_turned_hostile(start):
    scenario = chain(
        *[("a1", "a", 10), ("a2", "a", 0), ("a3", "a", 0), ("a4", "a", 0), ("b1", "b", 0)],
        relations=relations(war="a-b"),
        edits=[{"turn": 2, "province": "a3", "owner": "b", "army": 4}],
    )
    game = start(scenario)
    game.order("a", "march", province="a1", to="a4", troops=10)
    field = game.run(3).provinces["a3"]
    assert (field.owner, field.army, game.marches) == ("a", 6, [])


def test_hostile_marches_fight_on_the_border_and_do_not_swap(start):
    entries = [("a2", "a", 0), ("a1", "a", 10), ("b1", "b", 7), ("b2", "b", 0)]
    game = start(chain(*entries, relations=relations(war="a-b")))
    game.order("b", "march", province="b1", to="a1", troops=7)
    field = attack(game, "b1", a1="a")
    assert (field.owner, field.army, game.provinces["a1"].owner) == ("a", 3, "a")
    assert of_type(game, "battle")[0].kind == "border"


def test_troops_stranded_by_peace_go_home(start):
    entries = [("a1", "a", 10), ("gulf", "sea"), ("b1", "b", 1)]
    game = start(chain(*entries, relations=relations(war="a-b")))
    game.order("a", "march", province="a1", to="b1", troops=10)
    game.run(1).order("b", "offer", other="a", kind="peace")
    game.order("a", "accept", other="b", kind="peace")
    game.run(1)
    assert (game.provinces["a1"].army, game.provinces["b1"].army) == (10, 1)


def test_troops_stranded_by_a_broken_alliance_go_to_the_nearest_own_province(start):
    entries = [("a1", "a", 10), ("a2", "a", 0), ("c1", "c", 0)]
    game = start(chain(*entries, relations=relations(alliance="a-c")))
    game.order("a", "march", province="a1", to="c1", troops=10)
    assert game.run(2).provinces["c1"].guests == {"a": 10}
    game.order("c", "end_alliance", other="a")
    assert (game.provinces["c1"].guests, game.provinces["a2"].army) == ({}, 10)


def test_a_fallen_land_leaves_nothing_and_the_last_land_wins(start):
    game = start(chain(("a1", "a", 10), ("b1", "b", 1), relations=relations(war="a-b")))
    game.order("b", "offer", other="a", kind="peace")
    attack(game, "b1", a1="a")
    [fall] = of_type(game, "land_destroyed")
    assert (fall.land, fall.other, game.events[fall.cause - 1].province) == ("b", "a", "b1")
    assert (game.offers, game.relation("a", "b"), game.lands["b"].alive) == ([], "neutral", False)
    assert (game.over, game.winner, game.run(5).turn) == (True, "a", 1)


def test_the_winner_at_the_horizon_has_the_best_score_then_population(start):
    scenario = chain(("a1", "a", 0), ("b1", "b", 0), turns=2)
    assert start(scenario).run().winner is None
    scenario["provinces"]["b1"]["population"] = 100_001
    assert (start(scenario).run(1).winner, start(scenario).run().winner) == (None, "b")
    scenario["provinces"]["a1"]["richness"] = 1
    assert start(scenario).run().winner == "a"
