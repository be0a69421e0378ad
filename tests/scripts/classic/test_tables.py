import math
from collections import Counter

import pytest

from helpers import of_type
from realpolitik import Game, ModError
from realpolitik.game.blueprint import Blueprint

# Toward an AI, and toward the player.
PUBLISHED = {
    "peace.conquer": (0.0001, None),
    "peace.war": (0.0002, 0.0002),
    "peace.war_neighbour": (0.004, 0.002),
    "peace.pact": (0.005, 0.008),
    "peace.agree_pact": (0.018, 0.08),
    "peace.alliance": (0.001, 0.001),
    "peace.alliance_small": (0.002, 0.002),
    "peace.agree_alliance": (0.002, 0.002),
    "peace.kick": (0.0005, 0.0005),
    "peace.support": (None, 0.005),
    "peace.voluntary_support": (None, 0.002),
    "peace.envy": (0.02, 0.01),
    "war.agree_peace": (0.005, 0.02),
}

# Counts what comes up, ahead of each action's condition, and lets nothing happen.
COUNTING = """
local chances = require "classic.dice.chances"
local action_at = chances.action_at
mod.storage.hits = {}
function chances.action_at(spread, roll)
  local action = action_at(spread, roll)
  if action then
    local name = spread.key .. "." .. action.name
    mod.storage.hits[name] = (mod.storage.hits[name] or 0) + 1
  end
end
"""


ALL = {"classic.near": 100}


def islands(count, **more):
    lands = {f"l{at:02}": {} for at in range(count)}
    return {"lands": lands, "provinces": {f"p{it}": {"owner": it} for it in lands}, **more}


def near(seen, trials, chance):
    return abs(seen - trials * chance) <= 4 * math.sqrt(trials * chance * (1 - chance))


def test_standard_has_the_published_numbers():
    values = {key: it.value for key, it in Game("duel").settings.items()}
    for key, chances in PUBLISHED.items():
        assert (
            values.get(f"classic.standard.{key}"),
            values.get(f"classic.standard.player.{key}"),
        ) == chances
    bonuses = {"population_increase": 1.4, "money_increase": 1.5, "upgrade_province": 0.005}
    game = Game("duel", player="aria").run(50)
    assert game.lands["borea"].bonuses == bonuses
    assert game.lands["aria"].bonuses["money_increase"] == 1


@pytest.mark.claims
def test_actions_come_up_at_their_listed_chances(write):
    count, turns, seeds = 40, 250, 4
    # Half are at war with the player, and those in pairs with each other as well.
    wars = [["l00", f"l{at:02}"] for at in range(20, count)]
    wars += [[f"l{at}", f"l{at + 1}"] for at in range(20, count, 2)]
    scenario = islands(
        count, player="l00", relations=[{"between": it, "state": "war"} for it in wars]
    )
    flat = {"classic.standard.fear_factor": 1, "classic.standard.weariness.per_turn": 0}
    flat |= {"classic.near": count}
    mods = [write("counting.lua", COUNTING)]
    blueprint = Blueprint.open(write("islands.toml", scenario), mods=mods, settings=flat)
    hits = Counter()
    for seed in range(1, seeds + 1):
        hits.update(Game(blueprint, seed=seed).run(turns).evaluate('storage("counting").hits'))

    pairs = {"peace": 39 * 38 - 20, "war": 20, "player.peace": 19, "player.war": 20}
    for key, chances in PUBLISHED.items():
        for toward, chance in zip(("", "player."), chances, strict=True):
            trials = pairs[toward + key.partition(".")[0]] * turns * seeds
            assert near(hits[f"classic.standard.{toward}{key}"], trials, chance or 0), toward + key


@pytest.mark.claims
def test_first_turn_events_have_the_listed_chances(write):
    blueprint = Blueprint.open(write("islands.toml", islands(60, player="l00")), settings=ALL)
    events = [it for seed in range(1, 61) for it in Game(blueprint, seed=seed).run(1).events]
    pacts = Counter(
        it.other == "l00" for it in events if (it.type, it.kind) == ("offer_made", "pact")
    )
    assert near(pacts[False], 60 * 59 * 58, 0.005)
    assert near(pacts[True], 60 * 59, 0.008) and pacts[True] > 0


def test_changing_one_chance_leaves_the_other_actions_where_they_were(start):
    def offers(**settings):
        game = start(islands(40), settings=ALL | settings).run(1)
        return {(it.land, it.other, it.kind) for it in of_type(game, "offer_made")}

    before, after = offers(), offers(**{"classic.standard.peace.alliance": 0.3})
    assert before < after
    assert (
        {it for it in after if it[2] == "pact"} == {it for it in before if it[2] == "pact"} != set()
    )


def test_a_table_over_one_is_refused_at_load_and_scaled_down_in_play(start):
    with pytest.raises(ModError, match=r"classic.hard.peace add up to 1.0"):
        start(settings={"classic.hard.peace.pact": 0.99})
    lua = 'require("classic").multiplier("pact", "eager", function() return 1e6 end)'
    assert len(of_type(start(islands(5), lua).run(1), "offer_made")) == 20


def test_a_multiplier_with_a_most_is_asked_less_and_gives_the_same_history(start):
    lua = """local asked = 0
    require("classic").multiplier("pact", "kin", function(me, other)
      asked = asked + 1
      return me.id < other.id and 2 or 0.5
    end, MOST)
    mod.on("turn_end", function() if world.turn == 30 then print(asked) end end)"""
    asked = []
    plain, bounded = (
        start("europe", lua.replace("MOST", most), output=asked.append).run(30)
        for most in ("nil", "2")
    )
    assert of_type(plain, "pact_signed") and plain.events == bounded.events
    assert int(asked[1]) < int(asked[0]) / 4
    with pytest.raises(ModError, match=r"probe.lua:2.*'kin' gave 2, and its most is 1"):
        start("europe", lua.replace("MOST", "1")).run(30)


def test_a_land_rolls_only_for_the_nearest_and_those_it_deals_with(start):
    scenario = islands(12, player="l11", relations=[{"between": ["l00", "l09"], "state": "pact"}])
    for at in range(1, 12):
        scenario["provinces"][f"pl{at:02}"]["borders"] = [f"pl{at - 1:02}"]
    game = start(scenario, settings={"classic.near": 3}, orders=["1 l07 offer other=l00 kind=pact"])
    game.trace(["l00"])
    rolled = {note.other for note in game.run(1).notes if "roll" in (note.details or {})}
    assert rolled == {"l01", "l02", "l03", "l07", "l09", "l11"}


@pytest.mark.parametrize("near", [64, 4])
def test_the_rolls_that_are_passed_over_would_have_changed_nothing(near):
    settings = {"classic.near": near, "classic.standard.aggression": 5}
    # So that nobody is envied at first, and the first lands to grow are.
    settings["classic.standard.envied.share"] = 0.02
    quick, traced = (Game("europe-1914", settings=settings) for _ in range(2))
    traced.trace(traced.lands)
    assert quick.run(70).events == traced.run(70).events
    assert quick.counters == traced.counters
    assert quick.counters["classic", "action", "envy"]
