"""The classic and utility AIs heed mods' motives, bans and grounds, and a player's commitments."""

import pytest

from helpers import chain, of_type
from realpolitik import Game

pytestmark = pytest.mark.parametrize("ai", ["classic", "utility"])

SEEDS = range(1, 6)
WARLIKE = {"classic": {"classic.standard.aggression": 20}, "utility": {}}


def pair(ai, ours, theirs):
    """Land `a` is the AI. Land `b` does only as it is ordered."""
    scenario = chain(("a1", "a", 0), ("a2", "a", ours), ("b2", "b", theirs), ("b1", "b", 0))
    for province in scenario["provinces"].values():
        province |= {"richness": 10, "population": 2_000_000}
    scenario["lands"] = {
        "a": {"ai": ai, "capital": "a1", "gold": 100},
        "b": {"ai": "idle", "capital": "b1", "gold": 100},
    }
    return scenario | {"rules": {}}


def wish(decision, points):
    return f"""require("toolkit.motives").add("{decision}", "whim", {points},
      function() return true end)"""


def wars(game):
    return of_type(game, "war_declared")


@pytest.mark.parametrize("refusal", [[], ["1 b refuse other=a kind=ultimatum"]], ids=len)
def test_it_stands_by_a_demand_made_in_its_name(start, ai, refusal):
    orders = ["1 a demand other=b kind=pay_gold gold=50", *refusal]
    for seed in SEEDS:
        game = start(pair(ai, 80_000, 10_000), orders=orders, seed=seed).run(8)
        assert [(it.land, it.kind) for it in wars(game)] == [("a", "ultimatum")]


def test_it_backs_down_from_a_hopeless_demand_only_once_that_is_refused(start, ai):
    game = start(pair(ai, 5000, 500_000), orders=["1 a demand other=b kind=pay_gold gold=50"])
    told = [it.type for it in game.run(8).events if it.type.startswith(("ultimatum", "war"))]
    assert told == ["ultimatum_issued", "ultimatum_refused", "ultimatum_withdrawn"]


def test_it_fights_a_war_begun_in_its_name(start, ai):
    orders = ["1 a declare_war other=b"]
    for seed in SEEDS:
        game = start(pair(ai, 80_000, 10_000), orders=orders, seed=seed).run(5)
        assert (
            next(it for it in game.events if it.type in ("battle", "offer_made")).type == "battle"
        )


@pytest.mark.parametrize(
    "lua",
    [wish("war", -100_000), 'mod.forbid("declare_war", function() return "a vow" end)'],
    ids=["motive", "ban"],
)
def test_nothing_leads_to_a_war_that_a_mod_rules_out(start, ai, lua):
    scenario = pair(ai, 80_000, 10_000)
    scenario["lands"]["a"]["personality"] = "warlord"
    # Land b grows, and so is envied.
    scenario["provinces"]["c1"] = {"borders": ["b1"]}
    scenario["edits"] = [{"turn": 1, "province": "c1", "owner": "b"}]
    assert wars(start(scenario, settings=WARLIKE[ai]).run(40))
    for seed in SEEDS:
        game = start(scenario, lua, settings=WARLIKE[ai], seed=seed).run(40)
        assert not wars(game) and not of_type(game, "ultimatum_issued")


@pytest.mark.parametrize(
    ("decision", "order", "event"),
    [
        ("pact", "offer other=a kind=pact", "pact_signed"),
        ("alliance", "offer other=a kind=alliance", "alliance_formed"),
        ("submission", "offer other=a kind=submission", "vassal_submitted"),
        ("deal", "offer other=a kind=deal gold=20 payer=b", "deal_made"),
        ("comply", "demand other=a kind=pay_gold gold=50", "ultimatum_met"),
    ],
)
def test_a_motive_settles_an_answer_either_way(start, ai, decision, order, event):
    def happens(points):
        scenario = pair(ai, 20_000, 20_000)
        game = start(scenario, wish(decision, points), orders=[f"1 b {order}"])
        return bool(of_type(game.run(10), event))

    assert (happens(1000), happens(-1000)) == (True, False)


def test_a_mods_ground_makes_war_likelier(start, ai):
    lua = 'mod.ground("holy_war", { holds = function() return HOLDS end })'
    settings = {"classic.standard.aggression": 3} if ai == "classic" else {}

    def count(holds):
        ground = lua.replace("HOLDS", holds)
        return sum(
            it.type in ("war_declared", "ultimatum_issued", "strategy_changed")
            for ours in range(20_000, 120_000, 5000)
            for it in start(pair(ai, ours, 15_000), ground, settings=settings, seed=ours)
            .run(10)
            .events
        )

    assert count("true") > count("false")


@pytest.mark.parametrize("order", ["build", "march", "recruit", "develop", "offer", "settle"])
def test_it_plays_on_around_a_forbidden_order(start, ai, order):
    lua = f'mod.forbid("{order}", function() return "taboo" end)'
    game = start("arena", lua, ai=ai, settings=WARLIKE[ai])
    game.trace(game.lands)
    given = {it.order for it in game.run(20).notes if it.order and not it.refusal}
    assert order not in given and len(given) >= 2


def test_it_may_lose_its_last_province_just_before_its_turn(start, ai):
    lua = """mod.on("land_turn", function(land)
      if world.turn == 3 and land.id == "a" then
        for _, province in ipairs(land.provinces) do
          world.edit { province = province, owner = "b" }
        end
      end
    end)"""
    orders = ["1 a demand other=b kind=submit", "2 b offer other=a kind=pact"]
    assert not start(pair(ai, 20_000, 20_000), lua, orders=orders).run(5).lands["a"].alive


def test_a_new_difficulty_starts_from_the_one_that_it_names(write, ai):
    mod = write("nightmare.lua", 'require("classic").difficulty("nightmare", { from = "hard" })')

    def bonuses(difficulty):
        game = Game("duel", ai=ai, player="aria", mods=[mod], difficulty=difficulty)
        return game.lands["borea"].bonuses

    assert bonuses("nightmare") == bonuses("hard") != bonuses("standard")
