"""What the classic AI does besides rolling. Each test has a control."""

import pytest

from helpers import chain, of_type, relations
from realpolitik import Game, lab

QUIET = {f"classic.standard.peace.{it}": 0 for it in ("conquer", "war", "war_neighbour", "kick")}
SEEDS = range(1, 9)


def row(*armies, classic="a", **more):
    """Lands a, b, c... of one province each."""
    entries = [(f"{id}1", id, army) for id, army in zip("abcdefghijkl", armies, strict=False)]
    scenario = chain(*entries, rules={}, **more)
    for id, land in scenario["lands"].items():
        land |= {"ai": "classic" if id in classic else "idle", "gold": 200}
        scenario["provinces"][f"{id}1"] |= {"richness": 10, "population": 3_000_000}
    return scenario


def test_it_courts_only_the_lands_near_it(start):
    game = start(row(*[1000] * 12), settings=QUIET | {"classic.standard.peace.pact": 0.9}).run(10)
    assert {it.other for it in of_type(game, "offer_made")} == set("bcde")


def test_it_drops_a_hopeless_plan(start):
    def play(theirs):
        scenario = row(20_000, theirs)
        plan = {"strategy": "recruit", "target": "b", "ultimatum": False}
        scenario["lands"]["a"]["memory"] = plan
        return start(scenario, settings=QUIET).run(20)

    hopeless, easy = play(900_000), play(1000)
    [change] = of_type(hopeless, "strategy_changed")
    assert change.reason == "it could not hope to win"
    assert of_type(easy, "war_declared") and not of_type(hopeless, "war_declared")
    assert "sizes up" in str(lab.why(hopeless, "a", "b", turn=1).notes)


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


def test_it_arms_over_several_turns_in_answer_to_a_threat(start):
    scenario = row(15_000, 200_000)
    scenario["lands"]["a"]["gold"] = 2000
    alarmed = start(scenario, settings=QUIET, orders=["1 b demand other=a kind=submit turns=8"])
    armies = [alarmed.run(2).lands["a"].army for _ in range(3)]
    calm = start(scenario, settings=QUIET).run(6)
    assert armies[0] < armies[1] < armies[2] > 2 * calm.lands["a"].army


def test_a_winner_asks_for_what_it_has_taken(start):
    scenario = row(60_000, 500, 1000, relations=relations(war="a-b"))
    scenario["provinces"]["c1"] |= {"owner": "b", "richness": 30, "borders": []}
    del scenario["lands"]["c"]
    scenario["lands"]["b"]["capital"] = "c1"
    game = start(scenario, settings=QUIET).run(40)
    asked = next(it for it in of_type(game, "offer_made") if it.kind == "peace")
    assert list(asked.provinces) == ["b1"]


def test_it_names_its_price_for_a_pact_and_keeps_to_it(start):
    game = start(row(1000, 1000), settings=QUIET)
    game.order("b", "offer", other="a", kind="pact", gold=1, payer="b")
    [refusal], [_, counter] = of_type(game.run(1), "offer_refused"), of_type(game, "offer_made")
    assert refusal.reason == "it sees no need for a pact"
    assert (counter.land, counter.payer) == ("a", "b")
    game.order("b", "offer", other="a", kind="pact", gold=counter.gold, payer="b")
    assert game.run(1).lands["a"].relations["b"] == "pact"


@pytest.mark.parametrize(("armies", "is_met"), [([900_000], True), ([1000, 900_000], False)])
def test_it_yields_only_to_a_land_that_can_reach_it(start, armies, is_met):
    orders = [f"1 {'abc'[len(armies)]} demand other=a kind=pay_gold gold=20 turns=1"]
    settings = QUIET | {"classic.standard.give_in.most": 1}
    game = start(row(1000, *armies), settings=settings, orders=orders).run(3)
    assert bool(of_type(game, "ultimatum_met")) == is_met


@pytest.mark.parametrize("honour", [0, 1])
def test_it_backs_a_threatened_ally_and_then_keeps_its_word(start, honour):
    scenario = row(20_000, 5000, 20_000, relations=relations(alliance="a-b"))
    orders = [
        "1 c demand other=b kind=submit turns=3",
        "5 c declare_war other=b",
    ]
    game = start(scenario, settings=QUIET | {"classic.standard.honour": honour}, orders=orders)
    sides = of_type(game.run(7), "side_taken")
    assert [(it.land, it.other) for it in sides] == [("a", "b")] * honour
    assert (game.relation("a", "c") == "war") == bool(honour)


@pytest.mark.parametrize("follow", [0, 1])
def test_it_joins_an_allys_attack_by_another_chance_than_its_honour(start, follow):
    # With an enemy so strong that, whoever moves first, the ally still needs help.
    scenario = row(20_000, 20_000, 40_000, classic="ab", relations=relations(alliance="a-b"))
    settings = QUIET | {"classic.standard.follow": follow, "classic.standard.honour": 1 - follow}
    for seed in SEEDS:
        game = start(scenario, settings=settings, seed=seed, orders=["1 b declare_war other=c"])
        assert len(of_type(game.run(3), "war_declared")) == 1 + follow
        assert game.lands["a"].relations["b"] == "alliance"


def test_the_rules_refuse_none_of_its_orders():
    game = Game("europe-1914", settings={"classic.standard.aggression": 10})
    game.trace(game.lands)
    assert of_type(game.run(40), "peace_made")
    assert [it for it in game.notes if it.refusal] == []


@pytest.mark.parametrize(
    ("middle", "allied"), [(10_000, False), (90_000, True), (2_000_000, False)], ids=str
)
def test_two_lands_ally_against_a_neighbour_that_together_they_could_resist(start, middle, allied):
    settings = QUIET | {"classic.standard.allies.seek": 1, "rules.upkeep": 0}
    settings |= {f"classic.standard.peace.{it}": 0 for it in ("alliance", "alliance_small")}
    settings |= {"rules.unit_cost": 1000}
    games = [
        start(row(40_000, middle, 40_000, classic="ac"), settings=settings, seed=seed).run(40)
        for seed in SEEDS
    ]
    reasons = [it.reason for game in games for it in of_type(game, "alliance_formed")]
    assert set(reasons) == ({"both fear B"} if allied else set())
    assert len(reasons) >= allied * len(SEEDS) / 2


def test_its_demands_vary_in_kind_and_follow_the_garrison(start):
    def demand(seed, garrison):
        scenario = row(240_000, garrison, 0)
        scenario["provinces"]["c1"] |= {"owner": "b"}
        scenario["provinces"]["c1"]["population"] = 100_000
        del scenario["lands"]["c"]
        scenario["lands"]["b"]["capital"] = "c1"
        scenario["lands"]["a"]["memory"] = {"strategy": "ultimatum", "target": "b"}
        [issued] = of_type(start(scenario, seed=seed).run(1), "ultimatum_issued")
        return issued.kind, issued.troops

    assert {demand(seed, 25_000) for seed in range(1, 21)} == {
        ("reduce_army", 12_000),
        ("pay_gold", None),
        ("cede_province", None),
        ("submit", None),
    }
    assert "reduce_army" not in {demand(seed, 500)[0] for seed in SEEDS}


@pytest.mark.parametrize(("overlord", "rises"), [(1000, True), (900_000, False)])
def test_a_vassal_rises_against_a_weak_overlord(start, overlord, rises):
    scenario = row(50_000, overlord)
    scenario["lands"]["a"]["overlord"] = "b"
    scenario["rules"] = {"vassal_turns": 1, "upkeep": 0, "unit_cost": 1000}
    games = [start(scenario, seed=seed).run(25) for seed in SEEDS]
    assert any(of_type(game, "war_declared") for game in games) == rises


def test_a_threatened_land_gathers_in_a_capital_that_lies_open(start):
    scenario = row(1000, 50_000, 20_000)
    scenario["provinces"]["c1"] |= {"owner": "a", "borders": ["a1", "b1"]}
    del scenario["lands"]["c"]
    scenario["lands"]["a"]["capital"] = "a1"
    calm, threatened = (
        start(scenario, settings=QUIET, orders=orders).run(2).provinces["a1"]
        for orders in ([], ["1 b demand other=a kind=submit"])
    )
    assert threatened.army > 20_000 > calm.army
    assert (threatened.buildings["fort"], calm.buildings["fort"]) == (1, 0)


@pytest.mark.parametrize(("action", "survives"), [("war_neighbour", True), ("conquer", False)])
def test_only_a_war_of_conquest_ends_a_land(start, action, survives):
    settings = QUIET | {f"classic.standard.peace.{action}": 0.5}
    settings |= {"classic.standard.strategy.ultimatum": 0, "classic.standard.strategy.annex": 0}
    game = start(row(50_000, 1000), settings=settings).run(30)
    assert of_type(game, "peace_made") and game.lands["b"].alive == survives


@pytest.mark.parametrize(("points", "asked"), [(100, []), (150, ["l"])])
def test_a_motive_that_settles_the_matter_reaches_a_distant_land(start, points, asked):
    lua = f"""require("toolkit.motives").add("pact", "kin", {points},
      function(_, other) return other.id == "l" end)"""
    offers = of_type(start(row(*[1000] * 12), lua, settings=QUIET).run(8), "offer_made")
    assert [it.other for it in offers if it.reason == "kin"] == asked


def test_a_large_land_may_be_founded_in_the_middle_of_a_turn(start):
    scenario = row(*[1000] * 6, classic="abcdef")
    lua = """mod.on("land_turn", function()
      if not world.has_land("new") then
        world.new_land { id = "new", ai = "classic", provinces = { "d1", "e1", "f1" } }
      end
    end)"""
    for seed in SEEDS:
        assert len(start(scenario, lua, seed=seed).run(3).lands["new"].provinces) == 3


def test_one_peace_may_end_a_second_war_before_it_rolls_for_that(start):
    scenario = row(1000, 1000, 1000, relations=relations(war="a-b"))
    scenario["lands"]["c"]["overlord"] = "b"
    settings = {"classic.standard.war.agree_peace": 1, "classic.standard.army.patience": 0}
    game = start(scenario, settings=settings, orders=["1 b offer other=a kind=peace"]).run(1)
    assert "war" not in game.lands["a"].relations.values()
