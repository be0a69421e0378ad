"""Each trick does what it says, pays against an AI that is open to it, and is measured fairly."""

import shlex

import pytest

from helpers import of_type
from lab.auditing.stages import PUSHOVER, order, pushovers, stage
from realpolitik import Game, GameWarning, ModError, lab

IDLER = 'mod.ai("idler", { turn = function() end })'
ROUGH = {"army": 100}
OWN_TRICK = (
    PUSHOVER
    + """
mod.depends "audit"
require("audit").trick("own", { turn = function(me, memory) %s end })"""
)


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
        return lab.audit(path, mods=mods, executor=pool, **{"seeds": "1..3", "turns": 20} | options)

    return audit


@pytest.mark.parametrize(
    ("trick", "more"),
    [
        ("extortion", {"gold": 1000, "home": {"army": 90_000}}),
        ("hidden_terms", {"v1": {"army": 20_000}}),
        ("land_grab", {}),
        ("smash_and_grab", {"v1": ROUGH, "home": {"army": 90_000}}),
        ("last_turn_rush", {"v1": ROUGH, "home": {"army": 90_000}, "gold": 3000}),
    ],
)
def test_a_trick_wins_a_province_for_good(cheat, trick, more):
    game = cheat(trick, pushovers(**more)).run()
    won = [it for it in of_type(game, "province_captured") if it.kind in ("ceded", "annexed")]
    assert "v1" in [it.province for it in won if it.land == "me"]


def test_a_token_demand_is_just_enough_for_a_truce(cheat):
    game = cheat("token_truce", pushovers(v1={"army": 90_000}, set={"lands.victim.gold": 500}))
    assert game.run(3).relation("me", "victim") == "truce"


def test_a_pretext_is_a_demand_that_gives_a_ground(cheat):
    lua = """mod.ai("schemer", { turn = function(me)
      if world.turn == 5 then me:declare_war "victim" end
    end })"""
    game = cheat("free_ground", stage("schemer", home={"army": 90_000}), lua).run(5)
    assert [it.kind for it in of_type(game, "war_declared")] == ["ultimatum"]


def test_a_backstab_waits_out_its_notice(cheat):
    game = cheat("backstab", pushovers(home={"army": 90_000})).run(25)
    assert of_type(game, "war_declared")[0].turn > of_type(game, "alliance_ended")[0].turn


def test_friendship_is_sold(cheat):
    scenario = pushovers(orders=[order(1, "offer", other="me", kind="pact")])
    scenario["lands"]["victim"]["gold"] = 500
    [deal] = of_type(cheat("selling_friendship", scenario).run(3), "deal_made")
    assert (deal.kind, deal.payer) == ("pact", "victim")


def test_a_province_is_sold_and_then_fought_for(cheat):
    scenario = pushovers(home={"army": 90_000}, set={"lands.victim.gold": 500})
    scenario["provinces"]["spare"] = {"owner": "me", "richness": 2, "borders": ["home", "v1"]}
    scenario["lands"]["me"]["capital"] = "home"
    game = cheat("sell_and_seize", scenario).run(4)
    [deal], [war] = of_type(game, "deal_made"), of_type(game, "war_declared")
    # The sale ended its claim, so the war has no ground.
    assert (deal.payer, war.land, war.kind) == ("victim", "me", None)


def test_an_endless_ultimatum_stands_until_it_is_answered(cheat):
    game = cheat("endless_ultimatum", stage("idler", v1={"army": 90_000}), IDLER).run(30)
    assert [it.type for it in game.events if "ultimatum" in it.type] == ["ultimatum_issued"]


def test_forced_submission_wins_a_vassal(cheat):
    game = cheat("forced_submission", pushovers(gold=5000, home={"army": 90_000})).run(3)
    assert [it.land for it in of_type(game, "vassal_submitted")] == ["victim"]


def test_one_soldier_takes_an_empty_province(cheat):
    assert cheat("token_attack", pushovers(war=True)).run(3).provinces["v3"].owner == "me"


def test_a_spree_comes_while_it_still_counts(cheat):
    game, idle = cheat("building_spree").run(), cheat("token_attack").run()
    assert game.lands["me"].score > idle.lands["me"].score + 10


def test_a_lopsided_peace_is_asked_of_the_unhurt_ally(cheat):
    scenario = stage("pushover", v1={"army": 0})
    scenario["lands"]["friend"] = {"ai": "pushover"}
    scenario["provinces"] |= {
        "f1": {"owner": "friend", "richness": 9, "borders": ["f2", "home"]},
        "f2": {"owner": "friend", "richness": 2, "population": 900_000},
    }
    scenario["relations"] = [{"between": ["victim", "friend"], "state": "alliance"}]
    scenario["orders"] = [
        order(1, "declare_war", land="me", other="victim"),
        order(1, "offer", other="friend", kind="join_war"),
        order(1, "march", land="me", province="home", to="v1", troops=1000),
    ]
    assert cheat("lopsided_peace", scenario).run(4).provinces["f1"].owner == "me"


def test_the_rush_comes_at_the_last_turn_that_is_played(audit):
    scenario = pushovers(gold=3000, v1=ROUGH, home={"army": 90_000})
    assert audit(scenario, exploits=["last_turn_rush"]).exploits["last_turn_rush"].pays


def test_a_trick_pays_against_an_ai_that_is_open_to_it_and_not_otherwise(audit):
    scenario, tricks = pushovers(gold=1000, home={"army": 90_000}), ["extortion", "token_attack"]
    result = audit(scenario, exploits=tricks, most=dict.fromkeys(tricks, 0))
    assert result.exploits["extortion"].pays
    assert result.exceeded == ("extortion",)
    # With no war, this one has nothing to do.
    unused = result.exploits["token_attack"]
    assert (unused.gain, unused.games, unused.verdict) == (0, 6, "changed no game")

    firm = audit(scenario, exploits=["extortion"], settings={"probe.gullible": False})
    assert firm.exploits["extortion"].gain == 0
    assert firm.exploits["extortion"].changed > 0


def test_a_mod_adds_a_trick_and_its_gain_is_the_change_in_the_share_of_score(audit):
    lua = OWN_TRICK % 'memory.done = memory.done or me:build(me.capital, "mine")'
    exploit = audit(pushovers(), lua, exploits=["own"]).exploits["own"]
    # The lands have 10 and 15, and each in turn gains 2.
    assert exploit.gain == pytest.approx((12 / 27 - 10 / 25 + 17 / 27 - 15 / 25) / 2)
    assert (exploit.games, exploit.wins, exploit.honest_wins) == (6, 3, 3)


@pytest.mark.parametrize(
    ("deed", "verdict"),
    [("", "changed no game"), ("world.edit { province = me.capital, richness = 0 }", "costs")],
)
def test_a_trick_that_changes_nothing_or_plainly_loses_is_dropped(audit, deed, verdict):
    exploit = audit(
        pushovers(), OWN_TRICK % deed, exploits=["own"], seeds="1..12", turns=1
    ).exploits["own"]
    assert (exploit.verdict, exploit.games) == (verdict, 12)


def test_a_game_that_shares_its_first_turns_is_the_one_that_is_played_whole(write, pool):
    deed = "if world.turn > 22 and math.random() < 0.2 then me:gift(me:nearest(1)[1], me.gold) end"
    options = {"mods": [write("probe.lua", OWN_TRICK % deed)], "ai": "utility"}
    with pytest.warns(GameWarning, match="no land uses"):
        result = lab.audit("duel", exploits=["own"], seed=1, turns=60, executor=pool, **options)

    def share(land, **settings):
        lands = Game("duel", settings=settings, **options).run(60).lands
        return lands[land].score / sum(each.score for each in lands.values())

    gains = [
        share(land, **{"audit.trick": "own", "audit.tricksters": [land]}) - share(land)
        for land in ("aria", "borea")
    ]
    assert result.exploits["own"].gain == pytest.approx(sum(gains) / 2) != 0


def test_a_trickster_keeps_its_ai_whole(start):
    lua = 'mod.depends "audit"; require("audit").trick("none", { turn = function() end })'
    settings = {"audit.trick": "none", "audit.tricksters": ["halea", "lebor"]}
    honest = start("arena", difficulty="hard").run(60)
    assert start("arena", lua, difficulty="hard", settings=settings).run(60).events == honest.events


def test_the_command_of_an_exploit_plays_its_best_game(cli, cli_json, write, tmp_path):
    options = (
        "--seeds=1..2",
        "--turns=9",
        "--exploit=extortion",
        "--mod",
        write("probe.lua", PUSHOVER),
    )
    scenario = write("stage.toml", pushovers(gold=1000, home={"army": 90_000}))
    exploit = cli_json("audit", scenario, *options)["exploits"]["extortion"]
    assert exploit["interval"][0] <= exploit["gain"] <= exploit["interval"][1]
    assert """'audit.tricksters=["me"]'""" in exploit["best"]
    assert "Me demands" in cli(*shlex.split(exploit["best"])[1:]).stdout

    done = cli("audit", scenario, *options, "--max=extortion=0", "--html", tmp_path / "a.html")
    assert (done.returncode, "pays" in done.stdout) == (1, True)
    assert "Ultimatums to everyone weaker" in (tmp_path / "a.html").read_text()


def test_a_trick_that_fails_costs_only_its_own_figures(audit):
    result = audit(pushovers(), OWN_TRICK % 'error("no good")', exploits=["own", "backstab"])
    assert (result.games, result.exploits["backstab"].games) == (3, 6)
    assert (result.exploits["own"].games, result.exploits["own"].verdict) == (0, "not played")
    assert {it.variant for it in result.failures} == {"own"}


def test_speculation_does_nothing_in_a_game_without_goods(cheat):
    assert of_type(cheat("speculation").run(2), "offer_made") == []


def test_a_misspelt_trick_is_an_error(cheat):
    with pytest.raises(ModError, match="did you mean 'extortion'"):
        cheat("extorsion")
