"""What the utility AI does in wars, crises and bargains."""

from collections import Counter

import pytest

from helpers import of_type, relations
from realpolitik import Game


@pytest.fixture
def meet(start):
    """Land `a` is the utility AI. Each land is a capital with three provinces around it."""

    def meet(armies, personality="builder", more=None, lua=None, settings=None, **pairs):
        provinces = {
            f"{land}{at}": {"owner": land, "army": army if at == 0 else 0, "richness": 10}
            | {"population": 2_000_000 - at, "buildings": {"mine": 3}}
            | {"borders": [f"{land}0"] if at else []}
            for land, army in zip("abc", armies, strict=True)
            for at in range(4)
        }
        provinces["a3"]["borders"] += ["b3", "c3"]
        provinces["b2"]["borders"] += ["c2"]
        lands = {land: {"ai": "idle", "gold": 0} for land in "abc"}
        lands["a"] |= {"ai": "utility", "personality": personality}
        scenario = {"turns": 100, "lands": lands, "provinces": provinces}
        scenario |= {"relations": relations(**pairs)} | (more or {})
        return start(scenario, *filter(None, [lua]), settings=settings or {})

    return meet


def kinds(game, *types):
    return [it.type for it in game.events if it.type in types]


@pytest.mark.parametrize("personality", ["builder", "warlord"])
def test_it_keeps_the_alliances_of_1914(personality):
    game = Game("europe-1914", ai="utility", settings={"utility.personality": personality})
    assert not of_type(game.run(1), "alliance_ended")


def test_it_gathers_its_army_and_attacks_as_it_declares(meet):
    game = meet([60_000, 20_000, 100_000], "warlord").run(6)
    declared = of_type(game, "war_declared")[0]
    assert (declared.other, declared.turn > 1) == ("b", True)
    assert of_type(game, "province_captured")[0].turn == declared.turn


def test_it_leaves_alone_a_land_that_another_is_crushing(meet):
    def attacks(**pairs):
        game = meet([60_000, 20_000, 200_000], "warlord", **pairs).run(6)
        return [it for it in game.events if it.type == "war_declared" and it.land == "a"]

    assert attacks()
    assert not attacks(war="c-b")


def test_a_victor_answers_a_white_peace_with_its_terms(meet):
    game = meet([60_000, 5000, 100_000], war="a-b").run(3)
    assert game.provinces["b3"].owner == "a"
    game.order("b", "offer", other="a", kind="peace")
    game.run(1)
    assert game.relation("a", "b") == "war"
    assert of_type(game, "offer_refused")[0].reason


@pytest.mark.parametrize(("provinces", "relation"), [([], "pact"), (["a1"], "neutral")])
def test_a_pact_that_it_wants_does_not_rob_it(meet, provinces, relation):
    game = meet([10_000, 90_000, 10_000])
    game.order("b", "offer", other="a", kind="pact", provinces=provinces)
    assert game.run(1).relation("a", "b") == relation
    assert game.provinces["a1"].owner == "a"


def test_it_names_its_price_for_a_pact_and_keeps_to_it(meet):
    game = meet([28_000, 20_000, 20_000], settings={"lands.b.gold": 200})
    game.order("b", "offer", other="a", kind="pact")
    (counter,) = game.run(1).offers
    assert (counter.land, counter.payer) == ("a", "b")
    game.order("b", "accept", other="a", kind="pact")
    assert game.relation("a", "b") == "pact"


@pytest.mark.parametrize(("attacker", "relation"), [("c", "war"), ("b", "neutral")])
def test_it_defends_an_ally_but_need_not_join_its_attack(meet, attacker, relation):
    game = meet([20_000, 20_000, 30_000], alliance="a-b")
    game.order(attacker, "declare_war", other="b" if attacker == "c" else "c")
    game.order("b", "offer", other="a", kind="join_war")
    assert game.run(1).relation("a", "c") == relation
    assert game.relation("a", "b") == "alliance"


def test_it_backs_a_threatened_ally_and_then_fights_for_it(meet):
    game = meet([30_000, 20_000, 40_000], alliance="a-b")
    game.order("c", "demand", other="b", kind="cede_province", province="b1", turns=1)
    assert [(it.land, it.other) for it in of_type(game.run(2), "side_taken")] == [("a", "b")]
    game.order("c", "declare_war", other="b")
    assert game.run(1).relation("a", "c") == "war"


@pytest.mark.parametrize(
    ("army", "outcome"), [(10_000, "war_declared"), (150_000, "ultimatum_withdrawn")]
)
def test_it_follows_up_a_refused_ultimatum_or_backs_down(meet, army, outcome):
    game = meet([60_000, army, 100_000])
    game.order("a", "demand", other="b", kind="cede_province", province="b3", turns=1)
    assert kinds(game.run(6), "war_declared", "ultimatum_withdrawn") == [outcome]


@pytest.mark.parametrize(
    ("army", "province", "outcome"),
    [(300_000, "a1", "met"), (300_000, "a0", "refused"), (15_000, "a1", "refused")],
)
def test_it_gives_in_to_great_force_but_keeps_its_capital(meet, army, province, outcome):
    game = meet([10_000, 0, 10_000], settings={"provinces.b3.army": army})
    game.order("b", "demand", other="a", kind="cede_province", province=province, turns=1)
    assert of_type(game.run(2), f"ultimatum_{outcome}")


def test_it_builds_barracks_where_the_levy_holds_it_back(meet):
    def barracks(levy):
        settings = {"lands.a.gold": 3000, "rules.levy": levy}
        game = meet([1000, 200_000, 1000], settings=settings).run(3)
        return sum(game.provinces[f"a{at}"].buildings["barracks"] for at in range(4))

    assert barracks(25) > barracks(0)


def test_it_develops_its_provinces_with_a_hoard(meet):
    def richness(gold):
        game = meet([1000] * 3, settings={"lands.a.gold": gold}, pact="a-b a-c").run(5)
        return sum(game.provinces[f"a{at}"].richness for at in range(4))

    assert richness(3000) > richness(0) == 40


def test_each_harder_level_gives_it_more_and_the_player_nothing():
    incomes = []
    for level in ("easy", "standard", "hard", "impossible"):
        game = Game("duel", ai="utility", player="aria", difficulty=level).run(1)
        incomes.append((game.lands["borea"].income, game.lands["aria"].income))
    theirs, ours = zip(*incomes, strict=True)
    assert list(theirs) == sorted(set(theirs))
    assert len(set(ours)) == 1


@pytest.mark.parametrize(("level", "relation"), [("standard", "neutral"), ("impossible", "war")])
def test_it_picks_on_the_player_at_a_hard_level(meet, level, relation):
    more = {"player": "b", "difficulty": level}
    game = meet([60_000, 50_000, 200_000], more=more)
    assert game.run(5).relation("a", "b") == relation


@pytest.mark.parametrize(
    ("decision", "event"),
    [("deal", "deal_made"), ("back", "side_taken"), ("demand", "ultimatum_issued")],
)
def test_a_mod_can_sway_each_new_decision_and_why_shows_it(meet, decision, event):
    def play(points):
        lua = f'require("utility").motive("{decision}", "whim", function() return {points} end)'
        game = meet([60_000, 20_000, 100_000], "warlord", lua=lua, settings={"lands.b.gold": 50})
        game.trace(["a"])
        game.order("b", "offer", other="a", kind="deal", gold=50, payer="b")
        game.order("b", "demand", other="c", kind="pay_gold", gold=1)
        game.run(6)
        assert "whim" in repr([note.details for note in game.notes])
        return [it for it in of_type(game, event) if "a" in (it.land, it.other)]

    assert play(900)
    assert not play(-900)


def test_it_defies_a_land_of_bad_name(meet):
    def answer(reputation):
        settings = {"lands.b.reputation": reputation, "provinces.b3.army": 900_000}
        order = {"turn": 1, "land": "b", "order": "demand", "other": "a", "kind": "cede_province"}
        more = {"orders": [order | {"province": "a3", "turns": 1}]}
        game = meet([5000, 0, 0], more=more, settings=settings).run(3)
        return kinds(game, "ultimatum_met", "ultimatum_refused")

    assert answer({}) == ["ultimatum_met"]
    assert answer({"aggression": -100, "broken_word": -100}) == ["ultimatum_refused"]


@pytest.mark.parametrize(("wars", "picket"), [("a-b", 0), ("a-b a-c", 15_000)])
def test_it_leaves_a_picket_where_another_enemy_could_walk_in(meet, wars, picket):
    settings = {"provinces.a3.army": 60_000, "rules.levy": 1, "rules.levy_least": 0}
    game = meet([0, 0, 0], "warlord", settings=settings | {"lands.a.gold": 100}, war=wars)
    game.trace(["a"])
    march = next(note for note in game.run(1).notes if note.order == "march")
    assert march.details["troops"] == pytest.approx(60_000 - picket, abs=1000)


def test_it_spies_on_the_land_on_which_it_prepares_a_war(meet):
    more, settings = {"mods": ["intrigue"]}, {"rules.fog": 30, "intrigue.spy_price": 0}
    game = meet([60_000, 20_000, 200_000], "warlord", more, settings=settings).run(3)
    assert kinds(game, "spy_placed", "spy_caught")


@pytest.mark.claims
def test_its_fronts_hold_in_a_great_war():
    taken = Counter(
        (seed, event.war, event.province)
        for seed in (1001, 1002, 1003)
        for event in of_type(
            Game("july-1914", ai="utility", seed=seed).run(60), "province_captured"
        )
        if not event.kind
    )
    assert len(taken) > 100 and sum(times >= 4 for times in taken.values()) <= 0.08 * len(taken)
