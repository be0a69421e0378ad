"""Under edition 2's rules each trick still works on an AI that is open to it, and checks hold."""

import pytest

from helpers import of_type
from lab.auditing.stages import STAGES, order, stage
from lab.auditing.test_tricks import PUSHOVER, TRICKS
from realpolitik import lab

IDLER = 'mod.ai("idler", { turn = function() end })'
ROUGH = {"army": 100}
DEAL_TRICKS = ["hidden_terms", "land_grab", "selling_friendship", "smash_and_grab"]
DEAL_TRICKS += ["sell_and_seize", "endless_ultimatum"]


def pushovers(**more):
    scenario = stage("pushover", victim="pushover", edition=2, **more)
    scenario["lands"]["victim"]["capital"] = "v2"
    return scenario


@pytest.fixture
def cheat(start):
    def cheat(trick, scenario, lua=PUSHOVER):
        settings = {"audit.trick": trick, "audit.tricksters": ["me"]}
        return start(scenario, lua, mods=["audit"], settings=settings)

    return cheat


@pytest.fixture
def audit(write, pool):
    def audit(scenario, **options):
        is_used = scenario["lands"]["me"]["ai"] == "pushover"
        mods = [write("probe.lua", PUSHOVER)] if is_used else []
        return lab.audit(write("stage.toml", scenario), seed=1, mods=mods, executor=pool, **options)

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
    game = cheat("free_ground", stage("schemer", home={"army": 90_000}, edition=2), lua).run(5)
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
    game = cheat("endless_ultimatum", stage("idler", v1={"army": 90_000}, edition=2), IDLER).run(30)
    assert [it.type for it in game.events if "ultimatum" in it.type] == ["ultimatum_issued"]


@pytest.mark.parametrize(("turn", "count"), [(4, 1), (20, 0)])
def test_ending_an_alliance_that_is_new_is_fickle(audit, turn, count):
    ending = order(turn, "end_alliance", land="me", other="victim")
    scenario = pushovers(orders=[order(1, "offer", other="me", kind="alliance"), ending])
    assert audit(scenario, exploits=False).findings["fickle_friend"].count == count


def test_tricks_that_need_its_rules_are_tried_only_with_them(audit):
    assert list(audit(pushovers(), turns=2).exploits) == TRICKS + DEAL_TRICKS


def test_an_occupied_patch_is_not_scattered_until_it_is_ceded(audit):
    scenario = STAGES["scattered"] | {"edition": 2}
    assert audit(scenario, exploits=False).findings["scattered"].count == 0
    scenario["orders"] = [
        order(9, "offer", land="me", other="victim", kind="peace", provinces=["v3"]),
        order(9, "accept", other="me", kind="peace"),
    ]
    assert audit(scenario, exploits=False).findings["scattered"].count == 1


def test_a_province_given_away_in_a_deal_is_a_bad_bargain(audit):
    scenario = pushovers(orders=[order(1, "offer", other="me", kind="deal", provinces=["home"])])
    [example] = audit(scenario, exploits=False).findings["bad_bargain"].examples
    assert example.text.startswith("Me gave Home to Victim in a deal")


@pytest.mark.parametrize(("turn", "count"), [(5, 1), (20, 0)])
def test_an_attack_on_one_that_has_just_paid_is_faithless(audit, turn, count):
    demand = order(1, "demand", land="me", other="victim", kind="pay_gold", gold=1)
    scenario = pushovers(orders=[demand, order(turn, "declare_war", land="me", other="victim")])
    assert audit(scenario, exploits=False).findings["faithless_demand"].count == count


@pytest.mark.parametrize(("turn", "count"), [(3, 1), (12, 0)])
def test_ceding_just_as_help_has_come_is_hasty(audit, turn, count):
    scenario = pushovers()
    scenario["lands"]["friend"] = {"ai": "pushover"}
    scenario["provinces"]["f1"] = {"owner": "friend", "army": 50_000, "borders": ["v3"]}
    scenario["relations"] = [{"between": ["me", "friend"], "state": "alliance"}]
    scenario["orders"] = [
        order(1, "declare_war", other="me"),
        order(1, "offer", land="me", other="friend", kind="join_war"),
        order(turn, "offer", other="me", kind="peace", provinces=["home"]),
    ]
    assert audit(scenario, exploits=False).findings["hasty_peace"].count == count
