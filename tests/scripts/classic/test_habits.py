"""What edition 2 switches on. Each test's control is the same game without the habit."""

import pytest

from helpers import chain, of_type, relations
from realpolitik import Game, lab
from realpolitik.game import simulation_of
from realpolitik.rules import laws

QUIET = {f"classic.standard.peace.{it}": 0 for it in ("conquer", "war", "war_neighbour", "kick")}


def row(*armies, classic="a", **more):
    """Lands a, b, c... of one province each."""
    entries = [(f"{id}1", id, army) for id, army in zip("abcdefghijkl", armies, strict=False)]
    scenario = chain(*entries, rules={}, edition=2, **more)
    for id, land in scenario["lands"].items():
        land |= {"ai": "classic" if id in classic else "idle", "gold": 200}
        scenario["provinces"][f"{id}1"] |= {"richness": 10, "population": 3_000_000}
    return scenario


@pytest.fixture
def both(start):
    def both(habit, scenario, turns, settings=(), **options):
        each = (QUIET | dict(settings) | {f"classic.habits.{habit}": it} for it in (True, False))
        return [start(scenario, settings=it, **options).run(turns) for it in each]

    return both


def test_it_courts_only_the_lands_near_it(both):
    games = both("keeps_near", row(*[1000] * 12), 10, {"classic.standard.peace.pact": 0.9})
    near, everyone = ({it.other for it in of_type(game, "offer_made")} for game in games)
    assert (near, everyone) == (set("bcde"), set("bcdefghijkl"))


def test_it_drops_a_hopeless_plan(both):
    scenario = row(1000, 900_000)
    scenario["lands"]["a"]["memory"] = {"strategy": "recruit", "target": "b", "ultimatum": False}
    prudent, rash = both("is_prudent", scenario, 20)
    assert [it.reason for it in of_type(prudent, "strategy_changed")] == [
        "it could not hope to win"
    ]
    assert of_type(rash, "war_declared") and not of_type(prudent, "war_declared")
    assert "sizes up" in str(lab.why(prudent, "a", "b", turn=1).notes)


def test_envy_goes_to_war_however_hopeless(start):
    scenario = row(1000, 900_000, 0, 0, edits=[{"turn": 1, "province": "c1", "owner": "b"}])
    settings = QUIET | {
        "classic.standard.peace.envy": 0.9,
        "classic.standard.strategy.ultimatum": 0,
    }
    game = start(scenario, settings=settings).run(25)
    assert [(it.land, it.other) for it in of_type(game, "war_declared")] == [("a", "b")]


def test_it_backs_down_when_a_backer_makes_its_war_hopeless(start):
    scenario = row(50_000, 1000, 900_000)
    scenario["lands"]["a"]["memory"] = {"strategy": "ultimatum", "target": "b"}
    alone = start(scenario, settings=QUIET).run(8)
    backed = start(scenario, settings=QUIET, orders=["2 c back other=b enemy=a"]).run(8)
    assert of_type(alone, "war_declared") and not of_type(backed, "war_declared")
    assert [it.land for it in of_type(backed, "ultimatum_withdrawn")] == ["a"]


def test_it_arms_over_several_turns_in_answer_to_a_threat(both):
    scenario = row(15_000, 200_000)
    scenario["lands"]["a"]["gold"] = 2000
    orders = ["1 b demand other=a kind=submit turns=8"]
    alarmed, calm = both("arms_in_answer", scenario, 6, orders=orders)
    armies = [alarmed.rewound().run(it).lands["a"].army for it in (2, 4, 6)]
    assert armies[0] < armies[1] < armies[2] > 2 * calm.lands["a"].army


def test_a_winner_asks_for_what_it_has_taken(both):
    scenario = row(60_000, 500, 90_000, relations=relations(war="a-b"))
    scenario["provinces"]["c1"] |= {"owner": "b", "richness": 30}
    scenario["provinces"]["b1"]["borders"] = ["a1"]
    scenario["provinces"]["c1"]["borders"] = []
    scenario["provinces"]["c1"]["army"] = 1000
    del scenario["lands"]["c"]
    scenario["lands"]["b"]["capital"] = "c1"
    games = both("bargains", scenario, 40)
    asked = [next(it for it in of_type(game, "offer_made") if it.kind == "peace") for game in games]
    assert [list(it.provinces or ()) for it in asked] == [["b1"], []]


def test_it_names_its_price_for_a_pact_and_keeps_to_it(start):
    game = start(row(1000, 1000), settings=QUIET)
    game.order("b", "offer", other="a", kind="pact", gold=1, payer="b")
    [refusal], [_, counter] = of_type(game.run(1), "offer_refused"), of_type(game, "offer_made")
    assert refusal.reason == "it sees no need for a pact"
    assert (counter.land, counter.payer) == ("a", "b")
    game.order("b", "offer", other="a", kind="pact", gold=counter.gold, payer="b")
    assert game.run(1).lands["a"].relations["b"] == "pact"


def test_it_yields_to_a_real_threat_but_not_to_an_empty_one(both):
    def met(*armies):
        scenario, issuer = row(*armies), "abc"[len(armies) - 1]
        settings = {"classic.standard.give_in.most": 1}
        orders = [f"1 {issuer} demand other=a kind=pay_gold gold=20 turns=1"]
        games = both("weighs_threats", scenario, 3, settings, orders=orders)
        return [bool(of_type(it, "ultimatum_met")) for it in games]

    assert met(1000, 900_000) == [True, True]
    assert met(1000, 1000, 900_000) == [False, True]


def test_it_backs_a_threatened_ally_and_then_keeps_its_word(both):
    scenario = row(20_000, 5000, 20_000, relations=relations(alliance="a-b"))
    orders = ["1 c demand other=b kind=submit turns=3", "5 c declare_war other=b"]
    backer, other = both("takes_sides", scenario, 7, {"classic.standard.honour": 1}, orders=orders)
    assert [(it.land, it.other) for it in of_type(backer, "side_taken")] == [("a", "b")]
    assert backer.lands["a"].relations["c"] == "war"
    assert not of_type(other, "side_taken")


@pytest.mark.parametrize("follow", [0, 1])
def test_it_joins_an_allys_attack_by_another_chance_than_its_honour(start, follow):
    scenario = row(20_000, 20_000, 20_000, classic="ab", relations=relations(alliance="a-b"))
    settings = QUIET | {"classic.standard.follow": follow, "classic.standard.honour": 1 - follow}
    game = start(scenario, settings=settings, orders=["1 b declare_war other=c"]).run(3)
    assert len(of_type(game, "war_declared")) == 1 + follow
    assert game.lands["a"].relations["b"] == "alliance"


def test_it_makes_no_peace_before_a_battle(both):
    scenario = row(1000, 1000, 1000, relations=relations(war="a-c"))
    games = both("seeks_battle", scenario, 5, {"classic.standard.war.agree_peace": 1})
    assert [any(it.kind == "peace" for it in game.events) for game in games] == [False, True]


@pytest.mark.parametrize("edition", [1, 2])
def test_it_plays_with_the_rules_of_one_edition_and_the_habits_of_the_other(edition):
    other = Game("duel", edition=3 - edition).settings
    habits = {key: other[key].value for key in other if key.startswith("classic.habits.")}
    settings = habits | {"classic.standard.aggression": 10}
    game = Game("europe-1914", edition=edition, settings=settings)
    game.trace(game.lands)
    assert laws.breaches(simulation_of(game.run(40)).world) == []
    assert of_type(game, "peace_made")
    assert [it for it in game.notes if it.refusal] == []


def test_one_peace_may_end_a_second_war_before_it_rolls_for_that(start):
    scenario = row(1000, 1000, 1000, relations=relations(war="a-b"))
    scenario["lands"]["c"]["overlord"] = "b"
    settings = {"classic.standard.war.agree_peace": 1, "classic.standard.army.patience": 0}
    game = start(scenario, settings=settings, orders=["1 b offer other=a kind=peace"]).run(1)
    assert "war" not in game.lands["a"].relations.values()
