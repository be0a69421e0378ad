import pytest

from helpers import STILL, chain, of_type, relations
from realpolitik import ScenarioError


@pytest.fixture
def four(start):
    """a a a - b b - c - d, in a row."""

    def four(rules=(), lands=(), lua=None, **pairs):
        entries = [("a1", "a", 0), ("a2", "a", 0), ("a3", "a", 1000), ("b1", "b", 400)]
        entries += [("b2", "b", 0), ("c1", "c", 0), ("d1", "d", 0)]
        scenario = chain(*entries, rules=STILL | dict(rules), relations=relations(**pairs))
        for province in scenario["provinces"].values():
            province["richness"] = 4
        for id, more in dict(lands).items():
            scenario["lands"][id] |= more
        return start(scenario, lua)

    return four


def agree(game, land, other, kind, **terms):
    game.order(land, "offer", other=other, kind=kind, **terms)
    game.order(other, "accept", other=land, kind=kind)


def invade(game):
    game.order("a", "declare_war", other="b")
    game.order("a", "march", province="a3", to="b1", troops=1000)
    return game.run(1)


def conquer(game):
    game.order("a", "declare_war", other="b")
    agree(game, "a", "b", "peace", provinces=["b1"])
    return game.run(1)


def test_opinion_and_reputation_are_labelled_and_fade(four):
    game = conquer(four(rules={"fade_turns": 10}))
    assert game.lands["b"].opinions == {"a": {"attacked_me": -50, "took_my_province": -10}}
    assert game.evaluate('land("a").reputation_terms') == {"aggression": -15, "conquest": -25}
    assert game.run(5).evaluate('land("b"):opinion("a")') == -30
    assert (game.run(5).lands["b"].opinions, game.lands["a"].reputation) == ({}, 0)


def test_a_gift_counts_by_the_receivers_income_and_mods_add_their_own(four):
    lua = """mod.on("gift_sent", function(it)
      world.remember { land = "c", other = it.land, label = "jealous", value = -7, turns = 3 }
      world.remember { other = it.land, label = "generous", value = 500 }
    end)"""
    game = four(lua=lua)
    game.order("a", "gift", other="d", gold=12)
    assert game.run(1).lands["d"].opinions == {"a": {"gave_me_gold": 15}}
    assert (game.lands["c"].opinions, game.lands["a"].reputation) == ({"a": {"jealous": -7}}, 100)


def test_a_broken_pact_holds_through_its_notice_and_costs_reputation(four):
    game = four(pact="a-b")
    game.order("a", "break_pact", other="b")
    assert not game.can("a", "break_pact", other="b")
    assert not game.run(3).can("a", "declare_war", other="b")
    assert game.run(1).can("a", "declare_war", other="b")
    assert list(game.evaluate('land("a").reputation_terms')) == ["broken_word"]
    assert "betrayed_me" in game.lands["b"].opinions["a"]


def test_a_war_has_sides_a_goal_losses_and_a_score(four):
    game = invade(four(alliance="b-c"))
    agree(game, "b", "c", "join_war")
    game.order("a", "state_goal", other="b", kind="province", province="b2")
    assert not game.can("a", "state_goal", other="b", kind="gold")
    [war] = game.wars
    assert (war.attackers, war.defenders, war.goal) == (("a",), ("b", "c"), "province")
    # b1 is 4 of the 12 that b and c are worth, and the losses are even.
    assert (war.losses, war.score) == ({"a": 400, "b": 400}, 33)
    assert game.evaluate('{ land("c"):war_score("a"), world.wars[1].losses[land "b"] }') == [
        -33,
        400,
    ]
    assert game.lands["b"].weariness > game.lands["a"].weariness > game.lands["d"].weariness == 0


def test_a_refused_ultimatum_gives_the_goal_and_spares_the_reputation(four):
    game = four()
    game.order("a", "demand", other="b", kind="cede_province", province="b1")
    game.order("b", "refuse", other="a", kind="ultimatum")
    before = game.lands["a"].reputation
    game.order("a", "declare_war", other="b")
    [war] = game.wars
    assert (war.ground, war.goal, war.province) == ("ultimatum", "province", "b1")
    assert game.lands["a"].reputation == before


def test_peace_carries_out_its_terms(four):
    game = invade(four())
    a, b = game.lands["a"], game.lands["b"]
    assert (b.gold, a.gold) == (104, 113)
    agree(game, "a", "b", "peace", provinces=["b1"], gold=60, vassal="b")
    assert (b.provinces, b.gold, a.gold, b.overlord) == (["b2"], 44, 173, "a")
    ceding = 'happened("peace_made", { provinces = "%s" })'
    assert game.evaluate(ceding % "b1" + ".provinces[1].owner.id") == "a"
    assert not game.holds(ceding % "b2")
    assert [it.provinces for it in game.events if it.type == "peace_made"] == [["b1"]]
    assert (game.relation("a", "b"), game.wars, a.army) == ("alliance", [], 600)
    assert of_type(game, "war_ended")[0].losses == 800


def test_terms_are_checked_again_and_can_be_replaced(four):
    game = four(war="a-b")
    game.order("a", "offer", other="b", kind="peace", gold=101)
    assert "costs 101" in game.refusal("b", "accept", other="a", kind="peace")
    game.order("a", "offer", other="b", kind="peace", provinces=["b1"])
    game.order("a", "march", province="a3", to="b1", troops=1000)
    reasons = [it.reason for it in of_type(game.run(1), "offer_lapsed")]
    assert (reasons, game.offers) == (["new terms replace it", "A has advanced since"], [])


@pytest.mark.parametrize(("maker", "still_at_war"), [("b", []), ("c", ["b"])])
def test_the_leaders_peace_is_everyones_and_an_allys_is_separate(four, maker, still_at_war):
    game = invade(four(alliance="b-c"))
    agree(game, "b", "c", "join_war")
    agree(game, maker, "a", "peace")
    assert [it for it in "bc" if game.relation("a", it) == "war"] == still_at_war
    assert ("abandoned_me" in game.lands["b"].opinions["c"]) == bool(still_at_war)


def test_a_vassal_pays_follows_and_starts_nothing(four):
    game = four(rules={"base_income": 36}, lands={"c": {"overlord": "a"}})
    assert (game.lands["c"].income, game.lands["a"].income) == (30, 58)
    for order, arguments in [
        ("declare_war", {}),
        ("offer", {"kind": "alliance"}),
        ("guarantee", {}),
    ]:
        assert not game.can("c", order, other="d", **arguments)
    assert "can only revolt" in game.refusal("c", "end_alliance", other="a")
    invade(game)
    assert game.relation("c", "b") == "war"
    assert "only its overlord" in game.refusal("c", "offer", other="b", kind="peace")
    agree(game, "a", "b", "peace")
    assert game.relation("c", "b") == "truce"


def test_an_overlord_is_called_to_defend_and_loses_the_vassal_if_it_will_not(four):
    game = four(lands={"c": {"overlord": "a"}})
    game.order("d", "declare_war", other="c")
    game.order("a", "refuse", other="c", kind="join_war")
    assert (game.lands["c"].overlord, game.lands["a"].reputation) == (None, -30)
    sheltered = four(lands={"c": {"overlord": "a"}}, pact="a-d")
    assert "is a vassal of A" in sheltered.refusal("d", "declare_war", other="c")


def test_submitting_ends_other_alliances_and_a_revolt_must_wait(four):
    game = four(rules={"vassal_turns": 2}, alliance="b-c")
    game.order("a", "demand", other="b", kind="submit")
    game.order("b", "comply", other="a")
    assert game.lands["b"].relations == {"a": "alliance"}
    assert not game.run(1).can("b", "revolt", other="a")
    game.run(1).order("b", "revolt", other="a")
    assert (game.lands["b"].overlord, game.wars[0].goal) == (None, "independence")


def test_a_guarantor_is_called_when_the_small_land_is_attacked(four):
    game = four()
    assert "not small" in game.refusal("c", "guarantee", other="a")
    game.order("a", "guarantee", other="c")
    game.order("d", "declare_war", other="c")
    game.order("a", "accept", other="c", kind="join_war")
    assert game.wars[0].defenders == ("c", "a")
    assert game.lands["c"].opinions["a"] == {"stood_by_me": 40}


def test_a_coalition_forms_only_against_a_conqueror_and_fights_together(four):
    game = four(rules={"coalition_conquest": 20, "fade_turns": 10})
    assert "alarms nobody" in game.refusal("c", "join_coalition", other="a")
    conquer(game)
    for land in "cd":
        game.order(land, "join_coalition", other="a")
    waiting = game.fork().run(10)
    assert (waiting.lands["a"].coalition, len(of_type(waiting, "coalition_left"))) == ([], 2)

    game.order("c", "declare_war", other="a")
    game.order("d", "accept", other="c", kind="join_war")
    war = game.wars[0]
    assert (war.attackers, war.goal, game.lands["c"].reputation) == (("c", "d"), "containment", 0)


def test_a_scenario_cannot_give_a_vassal_another_ally(four):
    with pytest.raises(ScenarioError, match=r"lands.c.overlord: a vassal's one ally"):
        four(lands={"c": {"overlord": "a"}}, alliance="c-d")
