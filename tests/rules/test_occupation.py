"""Occupation, claims, mobilisation and hidden marches."""

import pytest

from helpers import of_type
from realpolitik import OrderRefused
from realpolitik.game.sentences import sentence

STRONG = {"provinces.a2.army": 9000}


def take(game, land, start, to):
    game.order(land, "march", province=start, to=to, troops=game.provinces[start].army)
    return game.run(1)


def peace(game, land, other, **terms):
    game.order(land, "offer", other=other, kind="peace", **terms)
    game.order(other, "accept", other=land, kind="peace")
    return game


@pytest.fixture
def occupying(among):
    return take(among(war="a-b", settings=STRONG), "a", "a2", "b1").fork()


def test_an_occupied_province_yields_little_and_is_still_its_sovereigns(occupying):
    held, (a, b, _) = occupying.provinces["b1"], occupying.lands.values()
    assert (held.owner, held.sovereign, a.income, a.score, b.score) == ("a", "b", 18, 16, 16)
    assert occupying.evaluate('{ province("b1").sovereign, land("a"):levy("b1") }') == ["b", 0]
    assert not occupying.can("a", "build", province="b1", building="fort")
    assert (a.reputation, b.capital) == (0, "b2")


def test_it_goes_back_at_a_white_peace_and_so_does_the_capital(occupying):
    peace(occupying, "a", "b")
    assert (occupying.provinces["b1"].owner, occupying.lands["b"].capital) == ("b", "b1")
    assert occupying.provinces["a2"].army == 8000
    assert sentence(occupying, occupying.events[-2]) == "A gives B1 back to B."


def test_the_terms_can_cede_it_and_only_then_does_it_count_as_a_conquest(occupying):
    peace(occupying, "a", "b", provinces=["b1"])
    held, a = occupying.provinces["b1"], occupying.lands["a"]
    assert (held.sovereign, held.army, a.income, a.score) == ("a", 8000, 24, 24)
    assert a.reputation < 0
    assert "(B to cede B1)" in sentence(occupying, of_type(occupying, "peace_made")[0])


def test_a_small_land_that_is_wholly_occupied_and_alone_is_annexed(occupying):
    take(occupying, "a", "b1", "b2")
    assert [occupying.provinces[it].sovereign for it in ("b1", "b2")] == ["a", "a"]
    assert [it.kind for it in of_type(occupying, "province_captured")][-2:] == ["annexed"] * 2


def test_a_friend_gives_back_what_it_frees(among):
    game = among(
        "abc", war="a-b a-c", alliance="b-c", settings=STRONG | {"provinces.c1.army": 20_000}
    )
    game.order("c", "march", province="c1", to="b1", troops=20_000)
    take(game, "a", "a2", "b1").run(1)
    assert (game.provinces["b1"].owner, of_type(game, "province_captured")[-1].kind) == (
        "b",
        "returned",
    )


def test_a_land_claims_what_it_began_with_and_in_time_what_it_has_kept(among):
    game = take(
        among(war="a-b", settings=STRONG, rules={"claim_turns": 3, "truce_turns": 1}),
        "a",
        "a2",
        "b1",
    )
    peace(game, "a", "b", provinces=["b1"]).run(3)
    assert game.provinces["b1"].claims == ["b"]
    game = game.fork().run(1)
    assert game.evaluate('province("b1").claims') == ["a", "b"]
    assert game.evaluate('land("b"):has_ground("a")') == "claim"
    game.order("b", "declare_war", other="a")
    assert (game.wars[0].ground, game.wars[0].province, game.lands["b"].reputation) == (
        "claim",
        "b1",
        0,
    )


@pytest.mark.parametrize(("scale", "score"), [(0, -25), (50, 0)])
def test_losses_count_by_their_scale(among, scale, score):
    game = among(war="a-b", rules={"losses_scale": scale})
    game.order("a", "march", province="a2", to="b1", troops=1)
    game.order("b", "build", province="b1", building="fort")
    assert game.run(1).wars[0].score == score


def test_a_province_raises_only_so_many_in_a_turn_and_others_see_it(among):
    game = among(settings={"lands.a.gold": 10**6, "provinces.a1.population": 2_000_000})
    game.order("a", "recruit", province="a1", troops=3000)
    game = game.fork()
    assert game.evaluate('land("a"):levy("a1")') == 2000
    with pytest.raises(OrderRefused, match="only 2,000 more"):
        game.order("a", "recruit", province="a1", troops=2001)
    assert [it.land for it in of_type(game.run(1), "mobilised")] == ["a"]
    assert game.evaluate('land("a").arming') == 2250
    assert game.can("a", "recruit", province="a1", troops=4900)


WATCH = """mod.on("land_turn", function(me)
  local seen = { #world.marches, world.province("a2").army }
  mod.storage[me.id .. world.turn] = seen
  mod.storage["first" .. world.turn] = mod.storage["first" .. world.turn] or me.id
end)"""


def test_the_player_is_neither_first_nor_seen(among):
    game = among(lua=WATCH, war="a-b", settings=STRONG | {"player": "a"})
    noted = take(game, "a", "a2", "b1").run(9).evaluate('storage("probe")')
    assert (noted["a1"], noted["b1"], game.provinces["b1"].army) == ([1, 0], [0, 9000], 8000)
    assert {noted[f"first{turn}"] for turn in range(1, 11)} != {"a"}
