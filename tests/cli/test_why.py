import pytest

from helpers import command, command_json, of_type
from realpolitik import Game, GameWarning
from realpolitik.lab.explain.turn import why

ALWAYS_PLANNED = {
    "classic.standard.aggression": 10,
    "classic.standard.strategy.surprise": 0,
    "classic.standard.strategy.ultimatum": 1,
}


def test_a_war_leads_back_to_its_ultimatum_its_preparation_and_the_first_roll():
    game = Game("duel", player="aria", settings=ALWAYS_PLANNED).run()
    war = of_type(game, "war_declared")[0]
    explanation = why(game, "borea", "aria", turn=war.turn)
    [chain] = explanation.causes
    assert [it.kind if it.type == "strategy_changed" else it.type for it in chain.events] == [
        *("war_declared", "ultimatum_refused", "ultimatum_issued"),
        *("ultimatum", "recruit", "retreat"),
    ]
    assert (chain.roll.turn, chain.roll.table) == (
        chain.events[-1].turn,
        "classic.standard.player.peace",
    )
    [band] = [it for it in chain.roll.bands if it.action == chain.roll.action]
    assert any(low <= chain.roll.roll < high for low, high in band.ranges)
    assert (explanation.plan.state, explanation.plan.turns) == ("ultimatum", 16)


def test_it_shows_who_set_each_chance_and_the_condition_that_failed(write):
    lua = """local classic = require "classic"
    mod.set("classic.standard.peace.kick", 0.5)
    classic.multiplier("kick", "fickle", function() return 1000 end)"""
    words = ("duel", "--mod", write("fickle.lua", lua), "--land", "aria", "--other", "borea")
    text = command("why", *words, "--turn", 2).stdout
    assert "0.5 (fickle.lua:2) x fickle 1,000 (fickle.lua:3)" in text
    assert "all were scaled down" in text
    assert "kick came up, but failed: not an ally" in text
    assert command_json("why", *words, "--turn", 2)["rolls"][0]["failed"] == "not an ally"


def test_any_mods_notes_and_refused_orders_show(write):
    lua = """mod.ai("probe", { turn = function(me)
      me:note("eyes", world.land("borea"), 3, { mood = "sour", roll = print })
      me:gift("borea", 5000)
    end })"""
    words = ("duel", "--mod", write("probe.lua", lua), "--ai", "aria=probe", "--land", "aria")
    text = command("why", *words, "--turn", 1).stdout
    assert "eyes Borea 3: mood sour, roll function  (probe.lua:2)" in text
    assert "gift other=borea gold=5000: refused, that costs 5,000 gold" in text
    assert command_json("why", *words, "--turns", 4)["orders"]["gift"]["stopped"] == {
        "that costs 5,000 gold, and Aria has 100": 4
    }


def test_the_funnel_accounts_for_every_roll_plan_and_war():
    funnel = why("duel", "aria", "borea", seeds="1..12", jobs=1, settings=ALWAYS_PLANNED)
    games = [Game("duel", seed=seed, settings=ALWAYS_PLANNED).run() for seed in range(1, 13)]
    wars = [it for game in games for it in of_type(game, "war_declared") if it.land == "aria"]
    assert sum(it.wars for it in funnel.actions.values()) == len(wars) > 0
    quarrels = funnel.actions["war_neighbour"]
    assert quarrels.expected == pytest.approx(quarrels.rolls * 0.04)
    assert quarrels.hits == quarrels.acted + quarrels.failed.total()
    assert quarrels.acted == quarrels.plans >= quarrels.wars + quarrels.dropped.total()
    assert quarrels.dropped.total() > 0
    assert quarrels.rolls + funnel.actions["agree_peace"].rolls == funnel.turns


def test_a_save_explains_its_past_as_the_scenario_does(tmp_path):
    Game("ultimatum").run(25).save(tmp_path / "game.json")
    words = ("--land", "borea", "--turn", 17)
    saved, fresh = (command_json("why", it, *words) for it in (tmp_path / "game.json", "ultimatum"))
    for part in ("memory", "orders", "causes"):
        assert saved[part] == fresh[part] != []


def test_a_mod_that_acts_on_tracing_is_found_out(start):
    lua = 'mod.ai("probe", { turn = function(me) if me.traced then me:gift("borea", 1) end end })'
    with pytest.warns(GameWarning, match="me.traced"):
        found = why(start(lua=lua, ai={"aria": "probe"}), "aria", turn=1)
    assert found.missing and not found.orders and not found.events


def test_a_war_is_explained_even_if_its_plan_ends_in_the_same_turn(start):
    lua = """mod.ai("probe", { turn = function(me)
      mod.emit("strategy_changed", { land = me, other = "borea", kind = "scheming" })
      me:declare_war("borea")
      mod.emit("strategy_changed", { land = me, other = "borea", kind = "idle" })
    end })"""
    [chain] = why(start(lua=lua, ai={"aria": "probe"}), "aria", turn=1).causes
    assert [it.type for it in chain.events] == ["war_declared", "strategy_changed"]
