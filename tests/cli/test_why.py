import io
import re
from contextlib import redirect_stdout

import pytest

from helpers import ROOT, chain, command, command_json, of_type, relations, shared_pool
from realpolitik import Game, GameWarning
from realpolitik.lab.explain.as_json import as_json
from realpolitik.lab.explain.decisions import decisions
from realpolitik.lab.explain.rolls import options_of
from realpolitik.lab.explain.turn import why
from realpolitik.report import reasons
from realpolitik.rules.knowledge import Sight
from realpolitik.support import bundled

ALWAYS_PLANNED = {
    "classic.standard.aggression": 10,
    "classic.standard.strategy.surprise": 0,
    "classic.standard.strategy.ultimatum": 1,
}


def as_text(explanation):
    with redirect_stdout(io.StringIO()) as printed:
        reasons.show(explanation)
    return printed.getvalue()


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
    funnel = why(
        "duel", "aria", "borea", seeds="1..12", executor=shared_pool(), settings=ALWAYS_PLANNED
    )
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


def test_a_scenarios_settings_are_credited_each_to_its_own_line(write):
    settings = '"classic.standard.aggression" = 2\nclassic.standard.peace.war = 0.1'
    text = f'extends = "duel"\n[set]\n{settings}'
    shown = command("why", write("s.toml", text), "--land", "aria", "--turn", 1).stdout
    assert re.search(r"0\.1 \(\S*s\.toml:4\) x aggression 2 \(\S*s\.toml:3\)", shown)


CHOOSES = """mod.ai("probe", { turn = function(me)
  local options = {}
  for at = 1, 20 do options[at] = { label = "court b", score = at, other = world.land("b") } end
  table.insert(options, { label = "court c", score = -1, other = world.land("c") })
  me:note("courts", world.land("b"), { options = options })
  me:note("shops", { options = { { label = "a mine", score = 1 } } })
  me:note("frowns at", world.land("b"))
end })"""


def test_other_shows_the_rows_about_that_land_and_no_others(start):
    game = start(chain(*((f"{land}1", land, 1) for land in "abc")), CHOOSES, ai={"a": "probe"})
    found = why(game, "a", "c", turn=1)
    assert [row["label"] for note in found.notes for row in note.details["options"]] == ["court c"]
    assert "court c" in as_text(found) and "court b" not in as_text(found)
    assert list(why(game, "a", "c", turns=2).options) == ["court c"]


VOTE = """mod.decision("ban", { text = "Shall {other} be banned?", turns = 3, default = "no",
  options = { { id = "yes", worth = function() return 40 end }, { id = "no" } } })
mod.forbid("gift", function() return "alms are banned" end)
mod.on("turn_start", function()
  if world.turn == 1 then world.ask(world.lands, "ban", { other = world.land("borea") }) end
end)
mod.on("land_turn", function(me) me:can("gift", me.id == "aria" and "borea" or "aria", 1) end)"""


@pytest.mark.parametrize("ai", bundled.ais())
def test_a_vote_is_explained_when_it_ends_by_what_was_weighed_turns_before(start, ai):
    game = start(lua=VOTE, ai={"aria": ai, "borea": "idle"}).run(5)
    [ended] = of_type(game, "vote_ended")
    found = why(game, "aria", turn=ended.turn)
    assert ended.turn > 1 and ended in found.events
    [chain] = [chain for chain in found.causes if chain.events[0].type == "decision_made"]
    [weighed] = chain.notes
    scores = {row["label"]: row["score"] for row in weighed.details["options"]}
    assert (weighed.turn, scores) == (1, {"Yes": 40, "No": 0})
    assert "its worth 40 (probe.lua:1)" in as_text(found)
    told = {event.land: it for event, it in decisions(game) if event.type == "decision_made"}
    assert list(told) == ["aria"] and told["aria"].steps[0][0] == weighed
    assert why(game, "aria", turns=0).mechanics["decide ban"].taken == 1


def test_a_ban_is_shown_with_its_line(start):
    shown = as_text(why(start(lua=VOTE, ai="idle"), "aria", "borea", turn=1))
    assert "alms are banned  (probe.lua:3)" in shown


def test_a_belief_stands_beside_the_truth(start):
    lua = """mod.field("land", "plot", { type = "string", default = "", secret = true })
    mod.ai("probe", { turn = function(me) me:note("sees", world.land("borea")) end })"""
    settings = {"lands.borea.fields.plot": "regicide", "lands.borea.gold": 100_000}
    clear = why(start(ai="idle"), "aria", "borea", turn=1)
    game = start(lua=lua, ai={"*": "idle", "aria": "probe"}, settings=settings | {"rules.fog": 50})
    found = why(game, "aria", turn=1)
    believed, true = found.beliefs["borea"].believed, found.beliefs["borea"].true
    assert clear.beliefs == {}
    assert (
        true.gold
        == 100_000
        != believed.gold
        == Sight(game.world, game.world.lands[0], 1).gold(game.world.lands[1])
    )
    assert f"gold {believed.gold:,} (in truth 100,000), plot - (in truth regicide)" in as_text(
        found
    )


def test_each_lands_part_in_a_settlement_is_explained(start):
    lands = [("c1", "c", 100), ("a1", "a", 50_000), *((f"b{at}", "b", 10) for at in range(1, 6))]
    scenario = chain(*lands, relations=relations(war="a-b", alliance="a-c"))
    scenario["provinces"]["b1"]["claims"] = ["a"]
    scenario["lands"]["b"]["capital"] = "b5"
    for province in scenario["provinces"].values():
        province["richness"] = 4
    orders = [
        *("1 a offer other=c kind=join_war enemy=b", "1 c accept other=a kind=join_war"),
        *("1 a march province=a1 to=b1 troops=40000", "2 a march province=b1 to=b2 troops=30000"),
        *("4 a offer other=b kind=peace share=100", "4 b accept other=a kind=peace"),
    ]
    game = start(scenario, orders=orders).run(4)
    found = why(game, "c", turn=4)
    [settlement] = found.settlements
    held = {it.land: (it.side, it.taken, it.lost) for it in settlement.parties}
    assert held == {"a": ("attackers", 2, 0), "c": ("attackers", 0, 0), "b": ("defenders", 0, 2)}
    ceded = {id for transfer in settlement.transfers for id in transfer.provinces}
    assert ceded == {id for id, it in game.provinces.items() if id[0] == "b" and it.owner == "a"}
    shown = as_text(found)
    assert "It gets B1 from B: A claims it." in shown and "It gives B1 to A: A claims it." in shown
    assert "It gets and gives nothing: its part in the fighting" in shown
    assert as_json(found)["settlements"][0]["peace"]["type"] == "peace_made"


@pytest.mark.parametrize("ai", ["utility", "strategist"])
def test_the_terms_that_are_shown_add_up_to_the_score(ai):
    game = Game(ROOT / "tests/release/scenarios/ring.toml", ai=ai)
    game.trace(game.lands)
    options = [row for note in game.run(30).notes for row in options_of(note) if row.get("terms")]
    assert len(options) > 50
    for option in options:
        total = sum(term["value"] for term in option["terms"])
        # Each is shown to two decimals.
        assert total == pytest.approx(option["score"], abs=0.01 * len(option["terms"])), option


def test_an_old_save_is_told_by_its_own_events_and_says_why_it_has_no_motives():
    path = ROOT / "tests/release/saves/0.2.0/july-1914-later.json.gz"
    with pytest.warns(GameWarning):
        game = Game(path)
    peace = next(it for it in of_type(game, "peace_made") if it.provinces)
    done = command("why", path, "--land", peace.land, "--turn", peace.turn)
    assert "motives are missing. Turns up to 40 were played by version 0.2.0" in done.stdout
    assert "The settlement: " in done.stdout and "Orders" not in done.stdout
    assert done.stderr.count("warning:") == 1


def test_a_land_that_rises_again_has_no_plan_from_before_its_fall(start):
    lua = """mod.ai("probe", { turn = function(me)
      if world.turn == 1 then
        mod.emit("strategy_changed", { land = me, other = "b", kind = "war" })
      end
    end })"""
    edits = [
        {"turn": 3, "province": "a1", "owner": "b"},
        {"turn": 5, "new_land": {"id": "a", "provinces": ["a1"], "ai": "probe"}},
    ]
    scenario = chain(("a1", "a", 1), ("b1", "b", 1), ("c1", "c", 1), edits=edits)
    game = start(scenario, lua, ai={"a": "probe"})
    assert why(game, "a", turn=2).plan.state == "war"
    assert why(game, "a", turn=6).plan is None


def test_a_scenarios_setting_is_credited_to_it_wherever_the_number_ends_up(start):
    settings = {"classic.hard.peace.pact": 0.1, "classic.hard.fear": 0.1}
    settings["classic.brutal.fear_factor"] = 7
    scenario = {"extends": "duel", "mods": ["brutal"], "difficulty": "brutal", "set": settings}
    at_peace = as_text(why(start(scenario), "aria", turn=1))
    at_war = as_text(
        why(start(scenario | {"relations": relations(war="aria-borea")}), "aria", turn=1)
    )
    assert re.search(r"0\.1 \(\S*scenario\.toml:\d+, by way of classic\.hard\)", at_peace)
    assert "aggression 2 (brutal.lua:5)" in at_peace
    assert re.search(r"fear 7 \(\S*scenario\.toml:\d+\)", at_war)
