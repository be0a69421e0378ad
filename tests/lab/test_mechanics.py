"""What mods add reaches every study: lands born in some seeds, orders, treaties and buildings."""

import base64
import csv
import gzip
import json
import re
from statistics import fmean, stdev

import pytest

from realpolitik import Game, GameWarning, ScenarioError, lab
from realpolitik.testing import golden

# In about half the seeds York is born in turn 2, falls in turn 3 and rises in turn 5.
RISING = """
local settings = mod.settings { chance = 0.5 }
mod.ai("giver", { turn = function(me) me:note("is generous"); me:gift("borea", 1) end })
mod.on("turn_start", function()
  local aria = world.land("aria")
  if world.turn == 1 then mod.storage.rises = aria:roll("rising") < settings.chance end
  if not mod.storage.rises then return end
  if world.turn == 2 then
    world.new_land { id = "york", name = "Jórvík", provinces = { "westmark" }, ai = "giver" }
  elseif world.turn == 3 then
    world.edit { province = "westmark", owner = aria }
  elseif world.turn == 5 then
    local provinces = { "westmark", "amber_coast", "eastmark", "birchwood" }
    world.new_land { id = "york", provinces = provinces }
  end
end)
"""
CHURCH = """mod.order("bless", { arguments = { { "other", "land" } }, act = function() end })
mod.order("curse", { allowed = function() return false, "it is forbidden" end, act = print })
mod.treaty("marriage", { turns = 9 })
mod.treaty("league", { turns = 9 })
mod.building("chapel", { cost = 1 })
mod.building("abbey", { cost = 1 })
mod.ai("priest", { turn = function(me)
  if me.id == "borea" then return me:accept("aria", "marriage") end
  me:bless("borea")
  me:curse()
  me:build(me.capital, "chapel")
  me:offer("borea", "marriage")
end })
"""
SEEDS = range(1, 9)


@pytest.fixture
def rising(write):
    write("rising.lua", RISING)
    lands = {"aria": {"ai": "idle"}, "borea": {"ai": "idle"}}
    return write(
        "rising.toml", {"extends": "duel", "turns": 6, "mods": ["./rising.lua"], "lands": lands}
    )


@pytest.fixture
def games(rising):
    return {seed: Game(rising, seed=seed).run() for seed in SEEDS}


@pytest.fixture
def born(games):
    seeds = [seed for seed, game in games.items() if "york" in game.lands]
    assert 1 < len(seeds) < len(games) and all(games[it].winner == "york" for it in seeds)
    return seeds


def test_batch_counts_a_land_that_only_some_seeds_have(rising, games, born, pool):
    result = lab.batch(rising, seeds=SEEDS, executor=pool)
    york, count = result.lands["york"], len(born)
    assert result.names["york"] == "Jórvík"
    for rate in (york.wins, york.survival, york.founded):
        assert (rate.hits, rate.runs) == (count, len(SEEDS))
    assert (york.falls, york.rises) == ({3: count}, {2: count, 5: count})
    score = york.standings["score"]
    assert (score.runs, score.missing) == (count, len(SEEDS) - count)
    assert score.mean == games[born[0]].lands["york"].score


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_rows_have_its_columns_whether_resumed_or_not(rising, games, born, pool, tmp_path, name):
    whole, resumed = tmp_path / name, tmp_path / f"resumed_{name}"
    expected = lab.batch(rising, seeds=SEEDS, out=whole, executor=pool)
    for seeds in ([it for it in SEEDS if it not in born], SEEDS, SEEDS):
        found = lab.batch(rising, seeds=seeds, out=resumed, resume=True, executor=pool)
    assert found == expected and resumed.read_bytes() == whole.read_bytes()
    lines = whole.read_text("utf-8-sig").splitlines()
    rows = list(csv.DictReader(lines) if name.endswith("csv") else map(json.loads, lines))
    assert [int(row["lands.york.score"] or -1) for row in rows] == [
        game.lands["york"].score if seed in born else -1 for seed, game in games.items()
    ]


@pytest.mark.parametrize(
    "words",
    [
        "batch --seeds 1..8",
        "batch --seeds 1..8 --sweep rising.chance=0,1 --all",
        "compare --set rising.chance=0 --with-set rising.chance=1",
        "compare --set rising.chance=1 --with-set rising.chance=0",
        "compare --seeds 1..8 --with-set rising.chance=0",
    ],
)
def test_tables_pages_and_json_name_it(rising, cli, cli_json, tmp_path, words):
    done = cli(*words.split(), rising, "--html", tmp_path / "page.html")
    assert done.returncode == 0 and "Jórvík" in done.stdout, done.stderr
    page = (tmp_path / "page.html").read_text("utf-8")
    if replay := re.search(r'id="data">([^<]*)', page):
        page = gzip.decompress(base64.b64decode(replay[1])).decode()
    assert "Jórvík" in page
    assert '"york"' in json.dumps(cli_json(*words.split(), rising))


def test_compare_takes_a_land_that_was_never_born_as_one_with_nothing(rising, games, born, pool):
    result = lab.compare(rising, seeds=SEEDS, with_settings={"rising.chance": 0}, executor=pool)
    york = result.lands["york"]
    scores = [-it.lands["york"].score if seed in born else 0 for seed, it in games.items()]
    change = york["score"].change
    assert (change.mean, change.deviation) == pytest.approx((fmean(scores), stdev(scores)))
    assert (york["wins"].base.mean, york["wins"].variant.mean) == (len(born) / len(SEEDS), 0)


def test_a_tournament_says_what_born_lands_won(rising, born, pool):
    result = lab.tournament(rising, ["idle", "idle"], seeds=SEEDS, executor=pool)
    assert result.seats["york"].share == len(born) / len(SEEDS)
    assert result.names["york"] == "Jórvík"
    assert sum(it.share for it in result.ais.values()) == 1 - result.seats["york"].share


def test_conditions_can_name_it_before_its_birth(rising, born, write, pool):
    assert list(lab.odds(rising, 'land("york").alive', seeds=SEEDS, executor=pool).seeds) == born
    claim = {"eventually": 'happened("land_founded", { land = "york" })', "seeds": "1..8"}
    path = write("test_it.toml", {"extends": "./rising.toml", "expect": [claim]})
    [verdict] = lab.test(path, executor=pool)
    assert verdict.status == "failed" and set(verdict.seeds) == set(SEEDS) - set(born)


def test_tune_can_aim_at_its_birth(rising, pool):
    pytest.importorskip("optuna")
    goal = {"metric": 'land("york").alive', "trials": 6, "seeds": "1..4", "executor": pool}
    assert lab.tune(rising, {"rising.chance": [0, 1]}, **goal).tuned.mean == 1


def test_why_explains_the_turn_of_its_birth_and_says_when_that_is(rising, games, born, cli):
    done = cli("why", rising, "--land", "york", "--turn", 2, "--seed", born[0])
    assert "is founded in this turn" in done.stdout and "is generous" in done.stdout, done.stderr
    assert not lab.why(rising, "york", "aria", turn=4, seed=born[0]).alive
    assert lab.why(games[born[0]], "aria", "york", turn=2).relation == "neutral"
    with pytest.raises(ScenarioError, match="york is not founded until turn 2"):
        lab.why(rising, "york", turn=1, seed=born[0])
    for turn in (2, None):
        with pytest.raises(ScenarioError, match="there is no land 'york'"):
            lab.why(rising, "york", turn=turn, seed=min(set(SEEDS) - set(born)))


def test_why_never_follows_it_through_its_fall(rising, born, pool):
    found = lab.why(rising, "york", seeds=SEEDS, executor=pool)
    assert (found.ai, set(found.unborn)) == ("giver", set(SEEDS) - set(born))
    # In the turn of its fall it has no province, and gives no order.
    assert (found.turns, found.orders["gift"].seen) == (4 * len(born), 3 * len(born))


def test_a_golden_chronicle_holds_a_birth(games, born):
    written = golden.write(games[born[0]])
    assert "land_founded land=york" in written and not golden.difference(games[born[0]], written)
    assert golden.difference(games[min(set(SEEDS) - set(born))], written)


def test_mods_orders_treaties_and_buildings_are_counted(write, pool):
    options = {"mods": [write("church.lua", CHURCH)], "ai": "priest", "turns": 3}
    never = lab.batch("duel", seeds="1..2", executor=pool, **options).never
    unused = [never[f"church {sort}"] for sort in ("order", "treaty", "building")]
    assert unused == [("curse",), ("league",), ("abbey",)]
    uses = lab.why("duel", "aria", **options).mechanics
    taken = {name: it.taken for name, it in uses.items() if it.taken}
    assert taken == {"bless": 3, "offer marriage": 1, "build chapel": 1}
    assert uses["curse"].stopped == {"it is forbidden": 3} and uses["build abbey"].seen == 0
    assert lab.why("duel", "aria", "borea", turn=3, **options).treaties == ["marriage"]
    assert lab.check("duel", **options).unused == [
        *("the order curse (church.lua:2)", "the treaty league (church.lua:4)"),
        "the building abbey (church.lua:6)",
    ]


def test_a_ban_that_never_applied_is_named_as_a_ban(cli, write):
    mod = write("thrift.lua", 'mod.forbid("gift", function() end)')
    done = cli("check", mod, "--scenario", "duel", "--turns", 1)
    assert "the game never used the ban on gift (thrift.lua:1)" in done.stderr


@pytest.mark.parametrize("ai", ["classic", "utility", "strategist"])
def test_why_never_says_what_kept_a_bundled_ai_from_a_mods_order(write, ai):
    lua = """mod.order("curse", { act = print, worth = function() return 50 end,
      allowed = function() return false, "it is forbidden" end })"""
    found = lab.why("duel", "aria", mods=[write("church.lua", lua)], ai=ai, turns=3)
    curse = found.mechanics["curse"]
    assert (curse.weighed, curse.seen, curse.stopped) == (3, 0, {"it is forbidden": 3})


def test_a_treaty_leads_back_to_the_choice_to_offer_it(write):
    mods = [write("vows.lua", 'mod.treaty("marriage", { worth = function() return 50 end })')]
    game = Game("duel", mods=mods).run(2)
    signed = next(it for it in game.events if it.type == "treaty_signed")
    [chain] = lab.why(game, signed.other, turn=signed.turn).causes
    assert [it.type for it in chain.events] == ["treaty_signed", "offer_made"]
    assert [it.details["options"][0]["score"] for it in chain.notes] == [50]


def test_check_replays_births(rising, born):
    assert lab.check(rising, seed=born[0]).ok


def test_check_reports_a_sentence_that_lacks_a_field(write):
    lua = """mod.event("death", { text = "{land} dies in {province}" })
    mod.on("turn_end", function() mod.emit("death", { land = world.land("aria") }) end)"""
    with pytest.warns(GameWarning):
        result = lab.check(write("slips.lua", lua), scenario="duel", turns=3)
    [warning] = result.warnings
    assert result.ok and warning.startswith("slips.lua:2") and "province" in warning
