import pytest

from helpers import of_type
from realpolitik import Game, ScenarioError

DEMAND = {"kind": "reduce_army", "province": "westmark", "troops": 5000}


@pytest.fixture
def mid_plan(start):
    def mid_plan(strategy="ultimatum", lua=None, memory=(), options=(), **more):
        memory = {"strategy": strategy, "target": "aria", "ultimatum": DEMAND, **dict(memory)}
        scenario = {"extends": "ultimatum", "lands": {"borea": {"memory": memory}}, **more}
        return start(scenario, lua, **dict(options))

    return mid_plan


def states(game):
    return [(it.turn, it.kind) for it in of_type(game, "strategy_changed") if it.land == "borea"]


def last_change(game):
    return [it for it in of_type(game, "strategy_changed") if it.land == "borea"][-1]


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_bundled_story_runs_from_retreat_to_war(seed):
    game = Game("ultimatum", seed=seed)
    armies = [game.lands["borea"].army] + [game.run(1).lands["borea"].army for _ in range(16)]
    assert armies[6] < armies[0] < armies[12]
    assert game.provinces["eastmark"].army > 0.8 * armies[16]
    assert states(game.run(1)) == [(7, "recruit"), (13, "ultimatum"), (17, "war")]
    [issued], [refused], [war] = (
        of_type(game, it) for it in ("ultimatum_issued", "ultimatum_refused", "war_declared")
    )
    assert (issued.other, issued.province, issued.troops) == ("aria", "westmark", 5000)
    assert (war.cause, war.reason) == (refused.id, "its ultimatum over Westmark was refused")


@pytest.mark.parametrize(
    ("staging", "outcome", "war_turns"),
    [
        ({}, "ultimatum_refused", [5]),
        ({"orders": ["2 aria refuse other=borea kind=ultimatum"]}, "ultimatum_refused", [3]),
        ({"orders": ["3 aria comply other=borea"]}, "ultimatum_met", []),
        ({"orders": ["4 aria disband province=westmark troops=7000"]}, "ultimatum_met", []),
        ({"edits": [{"turn": 2, "province": "westmark", "owner": "calder"}]}, "ultimatum_void", []),
    ],
)
def test_war_follows_only_a_refused_ultimatum(mid_plan, staging, outcome, war_turns):
    options = {"orders": staging.get("orders", ())}
    game = mid_plan(options=options, edits=staging.get("edits", [])).run(30)
    assert [it.type for it in game.events if "ultimatum" in it.type] == [
        "ultimatum_issued",
        outcome,
    ]
    assert [it.turn for it in of_type(game, "war_declared")] == war_turns
    assert last_change(game).kind == "idle"


def test_turns_left_counts_down_to_the_declaration(mid_plan):
    game = mid_plan("recruit", memory={"ultimatum": False, "turns_left": 3})
    assert game.run(1).evaluate('land("borea").memory.turns_left') == 2
    assert [it.turn for it in of_type(game.run(5), "war_declared")] == [3]


LEAVING = """mod.event("left")
require("classic").state("retreat", { leave = function(me, plan)
  mod.emit("left", { land = me, other = plan.target, kind = tostring((me:gift("calder", 1))) })
end })"""

TO_CALDER = [
    {"turn": 2, "province": it, "owner": "calder"} for it in ("ardent", "westmark", "amber_coast")
]
PLAN = {"strategy", "target", "ultimatum", "turns_left", "upcoming", "motive", "leaving"}
PACT = ["2 aria offer other=borea kind=pact", "2 borea accept other=aria kind=pact"]


@pytest.mark.parametrize(
    ("orders", "edits", "reason"),
    [
        (["2 calder declare_war other=borea"], [], "it was attacked while preparing"),
        (PACT, [], "a treaty forbids it"),
        ([], TO_CALDER, "its target has fallen"),
    ],
)
def test_a_plan_is_dropped_with_a_reason_and_its_state_is_left(mid_plan, orders, edits, reason):
    game = mid_plan("retreat", LEAVING, options={"orders": orders}, edits=edits).run(4)
    assert (states(game), last_change(game).reason) == ([(2, "idle")], reason)
    assert [(it.other, it.kind) for it in of_type(game, "left")] == [("aria", "true")]
    assert game.evaluate('land("borea").memory').keys() & PLAN == {"strategy"}


def test_a_surprise_attack_has_no_plan_and_a_land_has_one_plan_at_a_time():
    certain = {"classic.standard.peace.war_neighbour": 0.9, "classic.standard.strategy.surprise": 1}
    game = Game("europe", settings=certain).run(1)
    plans = [it for it in of_type(game, "strategy_changed") if it.kind != "idle"]
    assert len(plans) == len({it.land for it in plans}) > 20
    assert {it.kind for it in plans} == {"war"} and of_type(game, "war_declared")


@pytest.mark.parametrize(
    ("memory", "message"),
    [
        ({"strategy": "retreet"}, "did you mean 'retreat'"),
        ({"target": "arya"}, "did you mean 'aria'"),
        ({"target": "borea"}, "another land"),
        ({"turns_lft": 2}, "did you mean 'turns_left'"),
        ({"turns_left": -1}, "whole number"),
        ({"ultimatum": "tribute"}, "no kind of ultimatum 'tribute'"),
        ({"ultimatum": {"province": "boreholm"}}, "Aria does not hold Boreholm"),
    ],
)
def test_starting_memory_is_checked(mid_plan, memory, message):
    with pytest.raises(ScenarioError, match=rf"scenario.toml:\d+: lands.borea.memory: .*{message}"):
        mid_plan(memory=memory)


def test_a_mod_adds_a_kind_of_ultimatum(mid_plan):
    lua = """require("classic").ultimatum("tribute", { weight = 1e9, demand = function(me, target)
      return "pay_gold", { gold = 77, turns = 6 } end })"""
    game = mid_plan(lua=lua, memory={"ultimatum": True}).run(10)
    assert of_type(game, "ultimatum_issued")[0].gold == 77
    assert [it.turn for it in of_type(game, "war_declared")] == [8]


def test_a_mod_may_make_the_demand_itself_in_the_state_for_it(mid_plan):
    lua = """require("classic").state("ultimatum", { turn = function(me, plan)
      if world.turn == 1 then me:demand(plan.target, "pay_gold", { gold = 5 }) end
    end })"""
    assert [kind for _, kind in states(mid_plan(lua=lua).run(6))] == ["war"]


def test_a_wrapped_land_hears_that_its_ultimatum_was_refused(start):
    lua = 'mod.ai("regent", { turn = function(me) world.ai("classic").turn(me) end })'
    wrapped = start("ultimatum", lua, ai={"borea": "regent"}).run(40)
    assert (17, "war") in states(wrapped)
    assert wrapped.events == Game("ultimatum").run(40).events
