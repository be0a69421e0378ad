import networkx as nx
import pytest

from helpers import chain, command, of_type, relations
from realpolitik import Game, ModError, OrderRefused
from realpolitik.rules import laws
from realpolitik.support import bundled

#: Every land is reckoned in every turn, and each turn's march from the capital counts for 20.
BRISK = {"interval": 1, "pace": 100, "near": 0, "distance": 2, "most_distance": 200, "claim": 0}
CALM = {"distance": 0, "chance": 0}
#: On a real map, risings come early and often.
STORMY = {
    "revolts.interval": 2,
    "revolts.distance": 2,
    "revolts.threshold": 40,
    "revolts.chance": 0.1,
}


def empire(*beyond):
    """Ten provinces in a row, ruled from one end."""
    scenario = chain(*((f"p{at}", "empire", 0) for at in range(10)), *beyond)
    scenario["lands"]["empire"]["capital"] = "p0"
    return scenario


def play(start, scenario, changes=(), more=(), **options):
    settings = {f"revolts.{key}": it for key, it in (BRISK | dict(changes)).items()}
    return start(scenario, mods=["revolts", *more], settings=settings, **options)


def unrest(game, *ids):
    return [game.provinces[id].fields["unrest"] for id in ids]


def conquered(start, changes):
    """The empire annexes a land of two provinces in turn 2."""
    scenario = empire(("a", "small", 0), ("b", "small", 0), ("c", "onlooker", 0))
    scenario["provinces"]["p9"]["army"] = 100
    scenario["lands"]["small"] |= {"capital": "b", "name": "The Small Land"}
    scenario["relations"] = relations(war="empire-small")
    orders = [
        "1 empire march province=p9 to=a troops=100",
        "2 empire march province=a to=b troops=100",
    ]
    return play(start, scenario, CALM | changes, orders=orders)


def test_unrest_grows_with_distance_at_its_pace_and_costs_income(start):
    scenario = empire()
    scenario["provinces"]["p4"]["richness"] = 100
    game = play(start, scenario, {"chance": 0, "pace": 40})
    assert unrest(game.run(1), "p0", "p1", "p4") == [0, 20, 40]
    assert unrest(game.run(3), "p0", "p1", "p4", "p9") == [0, 20, 80, 100]
    assert game.provinces["p4"].fields["grievance"] == "a distant capital"
    assert game.lands["empire"].income == 60


def test_a_garrison_and_a_claim_each_calm_a_province(start):
    scenario = empire()
    scenario["provinces"]["p3"]["army"] = 2_000
    assert unrest(play(start, scenario, {"chance": 0}).run(1), "p2", "p3") == [40, 20]
    assert unrest(play(start, scenario, {"chance": 0, "claim": 20}).run(1), "p2") == [20]


def test_war_wears_a_land_and_peace_mends_it(start):
    scenario = empire() | {"edits": [{"turn": 1, "land": "empire", "weariness": 100}]}
    game = play(start, scenario, CALM).run(1)
    assert game.provinces["p0"].fields == {"unrest": 20, "grievance": "the burden of war"}
    assert game.run(50).provinces["p0"].fields == {"unrest": 0, "grievance": ""}
    assert not game.provinces["p0"].modifiers["income"]


def test_conquest_is_resented_and_fades_but_occupation_is_not_conquest(start):
    game = conquered(start, {"fade_turns": 10, "lost_land": 20, "conquest": 60})
    assert unrest(game.run(1), "a") == [0]
    assert game.run(2).provinces["a"].fields == {"unrest": 80, "grievance": "foreign rule"}
    assert game.run(12).provinces["a"].fields == {"unrest": 20, "grievance": "lost independence"}


def test_a_fallen_land_rises_again_on_its_own_ground(start):
    game = conquered(start, {"chance": 1, "distance": 0.4}).run(3)
    assert "own land back" in game.refusal(
        "empire", "decide", decision="rebels_demands", option="relief"
    )
    game.order("empire", "decide", decision="rebels_demands", option="refuse")
    small = game.lands["small"]
    assert (small.name, list(small.provinces), small.capital) == ("The Small Land", ["a", "b"], "b")
    assert [it.kind for it in of_type(game, "land_founded")] == ["revived"]
    assert game.relation("small", "empire") == "war"


def risen(start, changes=(), edits=(), answer="refuse", **options):
    """The far end of the empire makes its demands in turn 1, beside a neighbour."""
    scenario = empire(("next", "neighbour", 0), ("far", "stranger", 0))
    scenario["provinces"]["p0"] |= {"army": 9_000, "richness": 50}
    scenario["provinces"]["p9"] |= {"army": 1_000, "name": "North-East Vale", "population": 200_000}
    scenario["lands"]["neighbour"] |= {"opinions": {"empire": {"feud": -80}}, "gold": 1_000}
    scenario["lands"]["neighbour"]["ai"] = options.pop("neighbour", "idle")
    scenario["provinces"]["next"]["richness"] = 10
    scenario["edits"] = [{"turn": 1, **it} for it in edits]
    changes = {"near": 6, "threshold": 40, "sympathy": 20, "fewest": 3, "chance": 1} | dict(changes)
    game = play(start, scenario, changes | {"garrison": 0, "ai": "idle"}, **options).run(1)
    if answer and game.can("empire", "decide", decision="rebels_demands", option=answer):
        game.order("empire", "decide", decision="rebels_demands", option=answer)
    return game


def test_rebels_take_the_garrisons_their_share_of_gold_and_volunteers_from_the_people(start):
    game = risen(start)
    rebels, ruler = game.lands["free_p9"], game.lands["empire"]
    assert (list(rebels.provinces), rebels.capital) == (["p7", "p8", "p9"], "p9")
    assert rebels.name.endswith(" of Vale")
    assert (rebels.army, rebels.population, ruler.army) == (3_100, 400_000 - 2_100, 9_000)
    assert (rebels.gold, ruler.gold) == (45, 105)
    assert unrest(game, "p7", "p8", "p9") == [0, 0, 0]
    assert of_type(game, "rising_began")[0].grievance == "a distant capital"


def test_a_ruler_who_does_not_answer_gets_a_rising(start):
    game = risen(start, answer=None)
    assert not of_type(game.run(1), "rising_began") and of_type(game.run(1), "rising_began")


def test_relief_buys_calm_with_the_regions_taxes(start):
    game = risen(start, answer="relief")
    assert unrest(game, "p7", "p8", "p9") == [0, 0, 0]
    assert [game.provinces[id].modifier_terms["income"].get("relief") for id in ("p6", "p7")] == [
        None,
        -100,
    ]
    assert not of_type(game.run(5), "land_founded")


def test_home_rule_makes_a_vassal_and_no_war(start):
    game = risen(start, answer="home_rule").run(1)
    assert game.lands["free_p9"].overlord == "empire" and not game.wars


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize(("relation", "answer"), [("pact", "refuse"), ("war", "relief")])
def test_each_ai_yields_only_if_it_has_a_war_already(start, ai, relation, answer):
    edits = [{"between": ["empire", "stranger"], "state": relation}]
    game = risen(start, edits=edits, answer=None, ai={"empire": ai}).run(1)
    assert [event.option for event in of_type(game, "decision_made")] == [answer]


def test_garrisons_keep_their_kinds_and_the_rebels_take_their_share_of_goods(start):
    edits = [
        {"province": "p9", "units": {"cavalry": 600}},
        {"land": "empire", "stocks": {"iron": 1_000}},
    ]
    game = risen(start, edits=edits, more=["trade", "arms"])
    rebels, ruler = game.lands["free_p9"], game.lands["empire"]
    assert (rebels.units["cavalry"], rebels.army) == (600, 3_100)
    assert rebels.stocks["iron"] / ruler.stocks["iron"] == pytest.approx(3 / 7, abs=0.01)


@pytest.mark.parametrize("changes", [{"fewest": 4}, {"largest_share": 0.25}, {"threshold": 80}])
def test_too_small_or_too_calm_a_region_does_not_rise(start, changes):
    assert not of_type(risen(start, changes).run(5), "land_founded")


@pytest.mark.parametrize(("vassal", "end"), [(None, "rising_won"), ("free_p9", "rising_crushed")])
def test_a_rising_is_won_only_if_the_rebels_end_free(start, vassal, end):
    game = risen(start)
    game.order("empire", "offer", other="free_p9", kind="peace", vassal=vassal)
    game.order("free_p9", "accept", other="empire", kind="peace")
    began, ended = (it for it in game.run(2).events if it.type.startswith("rising"))
    assert (ended.type, ended.cause) == (end, began.id)


@pytest.mark.parametrize("ai", bundled.ais())
def test_each_ai_aids_the_rebels_of_a_land_that_it_hates_once_in_a_while(start, ai):
    game = risen(start, neighbour=ai).run(3)
    [aid] = of_type(game, "rebels_aided")
    assert (aid.land, aid.other, aid.enemy) == ("neighbour", "free_p9", "empire")
    assert game.lands["free_p9"].modifiers["defence"] == 50 + 15


def test_aid_is_resented_and_only_for_a_neighbours_rebels(start):
    game = risen(start)
    with pytest.raises(OrderRefused, match="neighbour of either"):
        game.order("stranger", "aid_rebels", other="free_p9")
    with pytest.raises(OrderRefused, match="not in revolt"):
        game.order("neighbour", "aid_rebels", other="empire")
    game.order("neighbour", "aid_rebels", other="free_p9")
    assert game.lands["empire"].opinions["neighbour"] == {"aided_my_rebels": -30}


@pytest.mark.parametrize("more", [[], ["dynasties", "trade", "arms", "league"]])
def test_a_stormy_age_keeps_the_laws_and_its_rebels_are_of_one_piece(more):
    game = Game("europe-1914", mods=["revolts", *more], settings=STORMY)
    for _ in range(20):
        assert laws.breaches(game.run(1).world) == []
    began = of_type(game, "rising_began")
    assert began and len(of_type(game, "decision_made")) > 5
    for founded in of_type(game, "land_founded"):
        if any((it.land, it.turn) == (founded.land, founded.turn) for it in began):
            ground = [it.province for it in game.events if it.cause == founded.id]
            assert nx.is_connected(game.graph.subgraph(ground))


def test_a_game_saved_amid_risings_goes_on_as_one_that_never_stopped(tmp_path):
    game = Game("europe-1914", mods=["revolts"], settings=STORMY).run(10)
    assert len(of_type(game, "rising_began")) > len(of_type(game, "rising_won"))
    game.save(tmp_path / "stormy.save")
    assert list(Game.load(tmp_path / "stormy.save").run(15).events) == list(game.run(15).events)


def test_why_explains_unrest_and_aid():
    game = Game("europe-1914", mods=["revolts"], settings=STORMY)
    while game.turn < 60 and not of_type(game, "rebels_aided"):
        game.run(2)
    options = [word for key, it in STORMY.items() for word in ("--set", f"{key}={it}")]
    why = ("why", "europe-1914", "--mod", "revolts", *options)
    began, aid = of_type(game, "decision_asked")[0], of_type(game, "rebels_aided")[0]
    told = command(*why, "--land", began.land, "--turn", began.turn).stdout
    assert "finds unrest at" in told and "provinces ready to rise" in told
    told = command(*why, "--land", aid.land, "--other", aid.other, "--turn", aid.turn).stdout
    assert "considers aid to" in told and "the price" in told


@pytest.mark.parametrize(("key", "value"), [("interval", 0), ("chance", -1), ("ai", "nobody")])
def test_a_bad_setting_stops_the_game_at_once(key, value):
    with pytest.raises(ModError, match=f"revolts.{key}|no AI 'nobody'"):
        Game("duel", mods=["revolts"], settings={f"revolts.{key}": value}).run(1)
