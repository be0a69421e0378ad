"""Each check catches its fault, and lets pass what only looks like it."""

import pytest

from lab.auditing.stages import PUSHOVER, STAGES, order, pushovers, ring, stage
from realpolitik import Game


@pytest.mark.parametrize("name", STAGES)
def test_a_planted_fault_is_caught_and_the_mended_ai_is_not(audit, name):
    finding = audit(STAGES[name])[name]
    assert 0 < finding.rate <= 1
    assert finding.ais[name].hits == finding.count
    assert finding.examples[0].land == ("victim" if name == "pile_on" else "me")

    mended = audit(STAGES[name], settings={"planted.fault": False})[name]
    assert (mended.count, mended.rate, mended.examples) == (0, 0, ())


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("war_without_battle", "patience", 100),
        ("war_loop", "within", 0),
        ("hopeless_war", "odds", 20),
        ("pile_on", "attackers", 6),
        ("idle_army", "turns", 100),
        ("bad_bargain", "share", 0.9),
        ("hoard", "turns", 100),
        ("bankrupt", "turns", 100),
        ("scattered", "share", 0.5),
        ("offer_spam", "to_one", 10),
    ],
)
def test_thresholds_are_settings(audit, name, key, value):
    assert audit(STAGES[name], settings={f"audit.{name}.{key}": value})[name].count == 0


def test_the_sentence_and_the_turn_are_those_of_the_deed(audit):
    [example] = audit(STAGES["hopeless_war"])["hopeless_war"].examples
    assert (example.seed, example.turn, example.other) == (1, 1, "victim")
    assert example.text.startswith("Me attacked Victim with 10,000 troops against 90,000")


def test_a_land_with_no_ai_is_not_blamed(audit):
    scenario = stage("meek", orders=[order(1, "declare_war", other="me")])
    finding = audit(scenario)["war_without_battle"]
    assert (finding.count, finding.occasions) == (0, 0)


def test_walking_into_empty_provinces_is_fighting_a_war(audit):
    scenario = stage("war_without_battle", v1={"army": 0})
    assert audit(scenario, settings={"planted.fault": False})["war_without_battle"].count == 0


@pytest.mark.parametrize("sails", [True, False])
def test_a_war_that_others_end_counts_unless_troops_were_on_their_way(audit, sails):
    lua = f"""mod.ai("slow", {{ turn = function(me)
      if me:declare_war("victim") and {str(sails).lower()} then me:march("home", "v3", 100) end
    end }})"""
    falls = [{"turn": 9, "province": it, "owner": ""} for it in ("v1", "v2", "v3")]
    scenario = stage("slow", edits=falls)
    scenario["provinces"]["sea"]["borders"] = ["home", {"to": "v3", "turns": 15}]
    assert audit(scenario, lua)["war_without_battle"].count == (not sails)


def test_a_war_that_is_bought_off_needs_no_battle(audit):
    lua = """mod.ai("bully", { turn = function(me)
      me:declare_war("victim")
      me:offer("victim", "peace", { gold = 50 })
    end })"""
    findings = audit(stage("bully", victim="meek"), lua)
    assert findings["war_loop"].occasions > 1
    assert findings["war_without_battle"].count == findings["war_loop"].count == 0


def test_long_odds_are_not_hopeless_beside_a_strong_enemy_of_the_same_land(audit):
    scenario = stage("hopeless_war", v1={"army": 90_000})
    scenario["lands"]["giant"] = {"ai": "idle", "gold": 1000}
    scenario["provinces"]["g"] = {"owner": "giant", "army": 80_000, "borders": ["v2"]}
    scenario["orders"] = [order(2, "declare_war", land="giant", other="victim")]
    assert audit(scenario)["hopeless_war"].count == 0


def test_small_lands_may_join_hands_against_a_giant(audit):
    scenario = ring()
    scenario["provinces"]["v2"] |= {"richness": 100, "army": 50_000}
    assert audit(scenario)["pile_on"].count == 0


def test_an_army_with_no_way_to_the_war_is_not_idle(audit):
    scenario = stage("idle_army", home={"army": 1000}, war=True)
    scenario["provinces"]["isle"] = {"owner": "me", "army": 20_000, "richness": 20}
    assert audit(scenario)["idle_army"].count == 0


def test_an_army_at_the_front_is_idle_only_if_it_is_far_more_than_a_guard(audit):
    assert audit(stage("idle_army", war=True))["idle_army"].count == 0
    huge = stage("idle_army", home={"army": 200_000, "richness": 100}, war=True)
    assert audit(huge)["idle_army"].count == 1


def test_giving_up_what_a_far_stronger_enemy_could_take_is_a_fair_bargain(audit):
    scenario = STAGES["bad_bargain"] | {"set": {"provinces.v1.army": 200_000}}
    finding = audit(scenario)["bad_bargain"]
    assert (finding.count, finding.occasions) == (0, 1)


@pytest.mark.parametrize(
    "terms", [{"kind": "cede_province", "province": "home"}, {"kind": "pay_gold", "gold": 400}]
)
def test_yielding_to_a_weaker_land_is_a_bad_bargain(audit, terms):
    lua = 'mod.ai("coward", { turn = function(me) me:comply("victim") end })'
    scenario = stage("coward", gold=500, orders=[order(1, "demand", other="me", **terms)])
    assert audit(scenario, lua)["bad_bargain"].count == 1


def test_gold_is_no_hoard_in_a_war_that_goes_well(audit):
    assert audit(stage("hoard", war=True, gold=5000))["hoard"].count == 0


def test_pieces_that_a_land_began_with_are_not_held_against_it(audit):
    scenario = stage("scattered", war=True, set={"provinces.v3.owner": "me"})
    assert audit(scenario, settings={"planted.fault": False})["scattered"].count == 0


def test_demands_that_are_never_followed_up_are_spam(audit):
    lua = """mod.ai("nag", { turn = function(me)
      me:demand("victim", "pay_gold", { gold = 10000 })
    end })"""
    [example] = audit(stage("nag"), lua)["offer_spam"].examples
    assert "4 demands of Victim" in example.text


@pytest.mark.parametrize("ai", ["classic", "utility", "strategist"])
def test_the_mod_changes_no_event(ai):
    plain, watched = (
        Game("arena", ai=ai, mods=mods, orders=["1 halea declare_war other=lebor"]).run(40)
        for mods in ([], ["audit"])
    )
    assert watched.evaluate('next(storage("audit").feuds) ~= nil')
    assert watched.events == plain.events
    assert watched.summary()["lands"] == plain.summary()["lands"]


def test_a_game_that_is_saved_and_resumed_finds_the_same():
    whole = Game("arena", seed=2, mods=["audit"]).run()
    broken = Game("arena", seed=2, mods=["audit"])
    while broken.turn < whole.turn:
        broken = broken.run(15).fork()
    assert whole.evaluate('next(storage("audit").rolls) ~= nil')
    assert broken.hash == whole.hash


def test_a_land_born_in_play_is_judged_but_not_for_the_war_that_it_is_born_into(audit):
    lua = """mod.on("turn_end", function()
      if world.turn == 3 then
        local york = world.new_land { id = "york", provinces = { "v2" }, ai = "bankrupt" }
        world.edit { province = "v2", army = 500000 }
        world.edit { between = { york, "me" }, state = "war" }
      end
    end)"""
    findings = audit(stage("meek"), lua)
    assert [it.land for it in findings["bankrupt"].examples] == ["york"]
    assert findings["bankrupt"].ais["bankrupt"].runs == 1
    assert findings["war_without_battle"].occasions == findings["scattered"].count == 0


def test_an_occupied_patch_is_not_scattered_until_it_is_ceded(audit):
    assert audit(stage("scattered", war=True))["scattered"].count == 0


@pytest.mark.parametrize(("turn", "count"), [(4, 1), (20, 0)])
def test_ending_an_alliance_that_is_new_is_fickle(audit, turn, count):
    ending = order(turn, "end_alliance", land="me", other="victim")
    scenario = pushovers(orders=[order(1, "offer", other="me", kind="alliance"), ending])
    assert audit(scenario, PUSHOVER)["fickle_friend"].count == count


def test_a_province_given_away_in_a_deal_is_a_bad_bargain(audit):
    scenario = pushovers(orders=[order(1, "offer", other="me", kind="deal", provinces=["home"])])
    [example] = audit(scenario, PUSHOVER)["bad_bargain"].examples
    assert example.text.startswith("Me gave Home to Victim in a deal")


@pytest.mark.parametrize(("turn", "count"), [(5, 1), (20, 0)])
def test_an_attack_on_one_that_has_just_paid_is_faithless(audit, turn, count):
    demand = order(1, "demand", land="me", other="victim", kind="pay_gold", gold=1)
    scenario = pushovers(orders=[demand, order(turn, "declare_war", land="me", other="victim")])
    assert audit(scenario, PUSHOVER)["faithless_demand"].count == count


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
    assert audit(scenario, PUSHOVER)["hasty_peace"].count == count
