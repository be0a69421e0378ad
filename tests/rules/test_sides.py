"""Two sides, their leaders, and lands that wait out an occupation."""

from itertools import pairwise

import pytest

from helpers import of_type
from realpolitik import Game
from realpolitik.game.sentences import sentence
from realpolitik.report import chronicle
from realpolitik.rules import laws


def agree(game, land, other, kind, **terms):
    game.order(land, "offer", other=other, kind=kind, **terms)
    game.order(other, "accept", other=land, kind=kind)


def take(game, land, *steps):
    for start, to in pairwise(steps):
        game.order(land, "march", province=start, to=to, troops=game.provinces[start].army)
        game.run(1)
    return game


@pytest.fixture
def general(among):
    """In the row g a s r f, A and G fight S, R and F."""

    def general(lua=None, **pairs):
        armies = {"provinces.a2.army": 9000, "provinces.f1.army": 20_000}
        game = among("gasrf", lua, settings=armies, alliance="a-g s-r r-f", **pairs)
        game.order("a", "declare_war", other="s")
        for land, helper in ("sr", "ag", "rf"):
            agree(game, land, helper, "join_war")
        return game

    return general


def test_whoever_joins_fights_all_of_the_other_side_and_is_told_of_once(general):
    game = general()
    assert {game.relation(a, d) for a in "ag" for d in "srf"} == {"war"}
    assert [event.land for event in of_type(game, "war_declared")] == list("argf")
    assert len(chronicle.notable(game, of_type(game, "war_widened"))) == 0
    assert not game.can("g", "offer", other="a", kind="join_war")


def test_a_helper_that_others_attack_has_a_binding_call_whichever_enemy_it_names(among):
    game = among("gasrf", alliance="a-g s-r r-f")
    game.order("a", "declare_war", other="s")
    for land, helper in ("ag", "sr"):
        agree(game, land, helper, "join_war")
    game.order("r", "offer", other="f", kind="join_war", enemy="a")
    assert game.offers[-1].binding


def test_a_treaty_keeps_two_lands_apart_only_while_it_lasts(general):
    game = general(pact="g-s")
    assert (game.relation("g", "s"), game.relation("g", "f")) == ("pact", "war")
    assert game.run(30).relation("g", "s") == "war"


def test_lands_on_one_side_cannot_turn_on_each_other(general):
    assert "same side" in general().refusal("s", "declare_war", other="f")


def test_a_follower_leaves_the_whole_war_by_a_peace_with_the_enemys_leader(general):
    game = general()
    agree(game, "r", "a", "peace")
    assert (game.relation("r", "g"), game.wars[0].defenders) == ("truce", ("s", "f"))
    assert all("abandoned_me" in game.lands[land].opinions["r"] for land in "sf")
    assert game.run(25).wars[0].defenders == ("s", "f")


def test_two_followers_stop_only_their_own_fight(general):
    game = general()
    agree(game, "r", "g", "peace")
    assert (game.relation("r", "g"), game.relation("r", "a")) == ("truce", "war")


def test_a_rebel_vassal_leaves_its_overlords_side(among):
    game = among(rules={"vassal_turns": 0}, settings={"lands.b.overlord": "a"}, war="a-c")
    game.order("b", "revolt", other="a")
    assert (game.relation("b", "c"), game.wars[0].attackers) == ("truce", ("a",))


TURNS = """mod.on("land_turn", function(me) mod.storage[me.id] = world.turn end)"""


@pytest.fixture
def overrun(general):
    return take(general(TURNS), "a", "a2", "s1", "s2")


def test_a_land_that_is_wholly_occupied_waits_and_the_strongest_leads(overrun, tmp_path):
    overrun.save(tmp_path / "waiting.json")
    game = Game.load(tmp_path / "waiting.json").run(5)
    waiting = game.lands["s"]
    assert (waiting.alive, waiting.provinces, waiting.capital, waiting.score) == (
        True,
        [],
        "s1",
        16,
    )
    assert (game.wars[0].defenders[0], game.evaluate('storage("probe").s')) == ("f", 2)
    assert not game.can("s", "recruit", province="s1", troops=1)
    assert (laws.breaches(game.world), game.hash) == ([], overrun.run(5).hash)


def test_a_small_leader_yields_to_a_helper_that_dwarfs_it(among):
    for richness, leader in ((8, "b"), (80, "c")):
        settings = {"provinces.c1.richness": richness, "provinces.c1.army": 5000}
        game = among(war="a-b", alliance="b-c", settings=settings)
        agree(game, "b", "c", "join_war")
        assert game.run(1).wars[0].defenders[0] == leader


def test_a_general_peace_names_both_sides(general):
    game = general()
    agree(game, "s", "a", "peace")
    told = sentence(game, of_type(game, "peace_made")[0])
    assert told.startswith("S (with R and F) and A (with G) make a general peace")


def test_a_war_for_a_limited_goal_annexes_nobody(among):
    game = among(settings={"provinces.a2.army": 9000})
    game.order("a", "declare_war", other="b")
    game.order("a", "state_goal", other="b", kind="gold")
    loser = take(game, "a", "a2", "b1", "b2").lands["b"]
    assert (loser.alive, loser.overlord) == (True, "a")


def test_the_new_leaders_peace_is_general_and_restores_the_waiting_land(overrun):
    agree(overrun, "f", "a", "peace")
    assert (overrun.wars, of_type(overrun, "peace_made")[0].kind) == ([], None)
    assert (overrun.run(1).lands["s"].provinces, overrun.lands["s"].alive) == (["s1", "s2"], True)


def test_a_land_that_submits_in_a_separate_peace_does_not_turn_on_its_friends(overrun):
    agree(overrun, "s", "a", "peace", vassal="s")
    assert (overrun.relation("s", "r"), overrun.lands["s"].overlord) == ("neutral", "a")
    assert laws.breaches(overrun.run(1).world) == []


def test_an_offer_of_a_separate_peace_lapses_when_its_maker_becomes_the_leader(general):
    game = general()
    game.order("f", "offer", other="a", kind="peace")
    take(game, "a", "a2", "s1")
    assert of_type(game, "offer_lapsed")[-1].reason == "F now leads its side"


def test_a_side_with_no_ground_surrenders(among):
    game = take(among(war="a-b", settings={"provinces.a2.army": 9000}), "a", "a2", "b1", "b2")
    surrender = sentence(game, of_type(game, "peace_made")[0])
    assert surrender == "B surrenders to A after 2 turns of war (A to annex B)."
    told = [sentence(game, event) for event in chronicle.notable(game, game.events)]
    assert [line for line in told if "annex" in line or "falls" in line] == ["B falls to A."]
    assert game.holds('land("a").reputation_terms.conquest < 0')


RISING = """mod.on("turn_start", function()
  if world.turn > 1 then return end
  world.edit { province = "b1", owner = "a" }
  world.new_land { id = "rebels", provinces = { "b1" }, ai = "idle" }
  world.edit { between = { "rebels", "a" }, state = "war" }
end)"""


def test_a_rising_is_put_down_even_in_land_that_was_lately_won(among):
    game = among(lua=RISING).run(1)
    assert (game.wars[0].ground, game.wars[0].goal) == ("revolt", "independence")
    assert not take(game, "a", "a2", "b1").lands["rebels"].alive
    assert game.lands["a"].reputation == 0


def test_a_mod_brings_a_land_into_a_war(among):
    lua = """mod.on("turn_start", function()
      world.edit { land = "c", joins = world.wars[1], side = "defenders" }
    end)"""
    assert among(lua=lua, war="a-b").run(1).wars[0].defenders == ("b", "c")
