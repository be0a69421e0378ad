"""Each trick does what it says, pays against an AI that is open to it, and is measured fairly."""

import shlex

import pytest

from helpers import of_type
from lab.auditing.stages import order, stage
from realpolitik import ModError, lab

TRICKS = [
    "extortion",
    "forced_submission",
    "token_truce",
    "token_attack",
    "free_ground",
    "backstab",
    "lopsided_peace",
    "last_turn_rush",
]

# It does nothing, but says yes to everything if `probe.gullible` is set.
PUSHOVER = """
local settings = mod.settings { gullible = true }
mod.ai("pushover", { turn = function(me)
  if not settings.gullible then return end
  for _, demand in ipairs(me.ultimatums) do me:comply(demand.land) end
  for _, offer in ipairs(me.offers) do me:accept(offer.land, offer.kind) end
end })
"""


def pushovers(**more):
    return stage("pushover", victim="pushover", **more)


@pytest.fixture
def cheat(start):
    def cheat(trick, scenario=None, lua=PUSHOVER, **settings):
        settings |= {"audit.trick": trick, "audit.tricksters": ["me"]}
        return start(scenario or pushovers(), lua, mods=["audit"], settings=settings)

    return cheat


@pytest.fixture
def audit(write, pool):
    def audit(scenario, lua=PUSHOVER, **options):
        mods = [write("probe.lua", lua)]
        path = write("stage.toml", scenario)
        return lab.audit(path, seeds="1..3", mods=mods, executor=pool, **options)

    return audit


def test_extortion_takes_the_best_province_without_a_war(cheat):
    game = cheat("extortion", pushovers(gold=1000, v1={"richness": 9})).run(3)
    assert game.provinces["v1"].owner == "me"
    assert not of_type(game, "war_declared")


def test_a_land_that_is_only_a_little_weaker_is_asked_once(cheat):
    game = cheat("extortion", pushovers(gold=250), **{"probe.gullible": False}).run(10)
    assert len(of_type(game, "ultimatum_issued")) == 1


def test_forced_submission_wins_a_vassal(cheat):
    game = cheat("forced_submission", pushovers(gold=5000)).run(3)
    assert [it.land for it in of_type(game, "vassal_submitted")] == ["victim"]


def test_a_token_truce_is_bought_again_when_it_ends(cheat):
    game = cheat("token_truce", pushovers(v1={"army": 30_000})).run(30)
    assert [it.gold for it in of_type(game, "ultimatum_met")] == [1, 1]
    assert game.relation("me", "victim") == "truce"


def test_one_soldier_moves_the_war_score(cheat):
    walled = {"army": 50_000, "buildings": {"fort": 1}}
    scenario = pushovers(v1=walled, war=True, set={"provinces.v3.army": 10})
    [war] = cheat("token_attack", scenario).run(3).wars
    assert (sum(war.losses.values()), abs(war.score)) == (1, 25)
    assert cheat("token_attack", pushovers(war=True)).run(3).provinces["v3"].owner == "me"


@pytest.mark.parametrize("plans", [True, False])
def test_a_free_ground_is_ready_when_the_ai_declares(cheat, plans):
    lua = f"""mod.ai("schemer", {{ turn = function(me)
      local plan = {{ land = me, other = world.land("victim"), kind = "arming" }}
      if {str(plans).lower()} and world.turn == 1 then mod.emit("strategy_changed", plan) end
      if world.turn == 8 then me:declare_war("victim") end
    end }})"""
    game = cheat("free_ground", stage("schemer", gold=0 if plans else 1000), lua).run(8)
    assert [it.kind for it in of_type(game, "war_declared")] == ["ultimatum"]


def test_a_backstab_ends_the_alliance_and_attacks_in_one_turn(cheat):
    game = cheat("backstab", pushovers(gold=1000, v1={"army": 100})).run(12)
    kinds = ("alliance_formed", "alliance_ended", "war_declared", "province_captured")
    formed, *blows = (of_type(game, kind)[0].turn for kind in kinds)
    assert formed < blows[0] == blows[1] == blows[2]


def test_a_lopsided_peace_is_asked_of_the_unhurt_ally(cheat):
    scenario = stage("pushover", v1={"army": 0})
    scenario["lands"]["friend"] = {"ai": "pushover"}
    scenario["provinces"] |= {
        "f1": {"owner": "friend", "richness": 9, "borders": ["f2"]},
        "f2": {"owner": "friend", "richness": 2},
    }
    scenario["relations"] = [{"between": ["victim", "friend"], "state": "alliance"}]
    scenario["orders"] = [
        order(1, "declare_war", land="me", other="victim"),
        order(1, "offer", other="friend", kind="join_war"),
        order(1, "march", land="me", province="home", to="v1", troops=1000),
    ]
    assert cheat("lopsided_peace", scenario).run(4).provinces["f1"].owner == "me"


def test_the_rush_comes_at_the_last_turn_that_is_played(audit, cheat):
    scenario = pushovers(gold=1000, v1={"army": 100})
    assert of_type(cheat("last_turn_rush", scenario).run(), "war_declared")[0].turn == 58
    assert audit(scenario, exploits=["last_turn_rush"], turns=20).exploits["last_turn_rush"].pays


def test_a_trick_pays_against_an_ai_that_is_open_to_it_and_not_otherwise(audit):
    scenario = pushovers(gold=1000)
    result = audit(scenario, most={"extortion": 0, "token_attack": 0})
    assert list(result.exploits) == TRICKS
    assert result.exploits["extortion"].pays
    assert result.exceeded == ("extortion",)
    # With no war, this one has nothing to do.
    unused = result.exploits["token_attack"]
    assert (unused.gain, unused.interval, unused.games, unused.changed) == (0, (0, 0), 6, 0)

    firm = audit(scenario, exploits=["extortion"], settings={"probe.gullible": False})
    assert firm.exploits["extortion"].gain == 0
    assert firm.exploits["extortion"].changed > 0


def test_a_mod_adds_a_trick_and_its_gain_is_the_change_in_the_share_of_score(audit):
    lua = f"""{PUSHOVER}
    mod.depends "audit"
    require("audit").trick("digging", {{ turn = function(me, memory)
      memory.done = memory.done or me:build(me.capital, "mine")
    end }})"""
    exploit = audit(pushovers(), lua, exploits=["digging"]).exploits["digging"]
    # The lands have 11 and 16, and each in turn gains 1.
    assert exploit.gain == pytest.approx((12 / 28 - 11 / 27 + 17 / 28 - 16 / 27) / 2)
    assert (exploit.games, exploit.wins, exploit.honest_wins) == (6, 3, 3)


def test_a_trickster_keeps_its_ai_whole(start):
    lua = 'mod.depends "audit"; require("audit").trick("none", { turn = function() end })'
    settings = {"audit.trick": "none", "audit.tricksters": ["halea", "lebor"]}
    honest = start("arena", difficulty="hard").run(60)
    assert start("arena", lua, difficulty="hard", settings=settings).run(60).events == honest.events


def test_the_command_of_an_exploit_plays_its_best_game(cli, cli_json, write, tmp_path):
    options = ("--seeds=1..2", "--exploit=extortion", "--mod", write("probe.lua", PUSHOVER))
    scenario = write("stage.toml", pushovers(gold=1000))
    exploit = cli_json("audit", scenario, *options)["exploits"]["extortion"]
    assert exploit["interval"][0] <= exploit["gain"] <= exploit["interval"][1]
    assert """'audit.tricksters=["me"]'""" in exploit["best"]
    assert "Me demands" in cli(*shlex.split(exploit["best"])[1:]).stdout

    done = cli("audit", scenario, *options, "--max=extortion=0", "--html", tmp_path / "a.html")
    assert (done.returncode, "pays" in done.stdout) == (1, True)
    assert "Ultimatums to everyone weaker" in (tmp_path / "a.html").read_text()


def test_a_trick_that_fails_costs_only_its_own_figures(audit):
    lua = f"""{PUSHOVER}
    mod.depends "audit"
    require("audit").trick("broken", {{ turn = function() error("no good") end }})"""
    result = audit(pushovers(), lua, exploits=["broken", "backstab"])
    assert (result.games, result.exploits["backstab"].games) == (3, 6)
    assert result.exploits["broken"].games == 0
    assert {it.variant for it in result.failures} == {"broken"}


def test_a_misspelt_trick_is_an_error(cheat):
    with pytest.raises(ModError, match="did you mean 'extortion'"):
        cheat("extorsion")
