"""Entrenchment and supply."""

import pytest

from helpers import chain, of_type, relations


def label(game, province, modifier):
    return game.provinces[province].modifier_terms[modifier]


@pytest.fixture
def front(start):
    def front(*entries, **pairs):
        return start(chain(*entries, relations=relations(**({"war": "a-b"} | pairs))))

    return front


def march(game, land, start, to, troops):
    game.order(land, "march", province=start, to=to, troops=troops)
    return game.run(1)


@pytest.mark.parametrize(("waited", "owner"), [(0, "a"), (3, "a"), (4, "b")])
def test_troops_that_have_stood_at_a_front_hold_what_fresh_ones_lose(front, waited, owner):
    game = front(("a1", "a", 1350), ("b1", "b", 1000), ("b2", "b", 1000)).run(waited).fork()
    assert march(game, "a", "a1", "b1", 1350).provinces["b1"].owner == owner


def test_trenches_have_a_limit_need_troops_and_a_front_and_end_with_the_war(front):
    game = front(("a1", "a", 0), ("b1", "b", 1000), ("b2", "b", 1000)).run(9)
    dug = [label(game, province, "defence") for province in ("a1", "b1", "b2")]
    assert dug == [{}, {"entrenched": 50}, {}]
    game.order("a", "offer", other="b", kind="peace")
    game.order("b", "accept", other="a", kind="peace")
    assert label(game.fork().run(1), "b1", "defence") == {}


def test_a_captor_digs_afresh(front):
    game = front(("a1", "a", 9000), ("b1", "b", 1000), ("b2", "b", 0)).run(9)
    assert label(march(game, "a", "a1", "b1", 9000), "b1", "defence") == {"entrenched": 10}


def advance(front, *more, **pairs):
    game = front(("a1", "a", 1000), *((f"b{at}", "b", 0) for at in range(1, 6)), *more, **pairs)
    for start, to in (("a1", "b1"), ("b1", "b2"), ("b2", "b3")):
        march(game, "a", start, to, 1000)
    return game


def test_strength_falls_with_the_distance_from_home(front):
    game = advance(front)
    weakness = [label(game, province, "attack") for province in ("b1", "b2", "b3")]
    assert weakness == [{}, {"supply": -5}, {"supply": -10}]


def test_troops_that_are_cut_off_waste_away_until_a_way_opens(start):
    entries = [("a1", "a", 1500), ("b1", "b", 0), ("b2", "b", 0), ("b3", "b", 10)]
    scenario = chain(*entries, relations=relations(war="a-b"))
    scenario["provinces"]["b3"]["borders"] = ["b1"]
    game = start(scenario)
    march(game, "a", "a1", "b1", 1000)
    game.order("b", "march", province="b3", to="b1", troops=5)
    march(game, "a", "b1", "b2", 1000)
    assert (label(game, "b2", "attack"), game.provinces["b2"].army) == ({"cut_off": -40}, 1000)
    assert game.fork().run(2).provinces["b2"].army == 810
    march(game, "a", "a1", "b1", 500).run(2)
    assert (game.provinces["b2"].army, of_type(game, "troops_wasted")) == (1000, [])


def test_the_sea_is_a_way_home(front):
    game = front(("a1", "a", 1000), ("gulf", "sea"), ("b1", "b", 0), ("b2", "b", 0))
    assert label(march(game, "a", "a1", "b1", 1000).run(3), "b1", "attack") == {"supply": -10}
