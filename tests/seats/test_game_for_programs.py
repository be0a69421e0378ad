import copy
import json
import pickle
from xml.etree import ElementTree

import pytest

from helpers import chain, relations
from realpolitik import Game, OrderRefused, ScenarioError


@pytest.fixture(scope="module")
def europe():
    return Game("europe", seed=2).run(25)


def test_the_state_is_plain_json_and_agrees_with_the_views(europe):
    state = europe.state()
    assert json.loads(json.dumps(state)) == state
    assert state["turn"] == 25
    assert {id: it["gold"] for id, it in state["lands"].items()} == {
        id: it.gold for id, it in europe.lands.items()
    }
    for id, it in state["provinces"].items():
        assert (it["owner"], set(it["borders"])) == (
            europe.provinces[id].owner,
            {*europe.graph[id]},
        )
    assert [it["id"] for it in state["offers"]] == [it.id for it in europe.offers] != []
    assert len(state["wars"]) == len(europe.wars) > 0
    assert not {"plan", "memory"} & set(state["lands"]["france"])


def test_changing_the_state_changes_no_game():
    game = Game("duel")
    before, state = game.state(), game.state()
    state["lands"]["aria"]["technologies"].append("magic")
    state["technologies"].clear()
    assert game.state() == before


def test_a_briefing_tells_what_presses_and_keeps_secrets(start):
    scenario = chain(
        ("a1", "a", 100), ("b1", "b", 700), ("c1", "c", 1), relations=relations(war="a-b")
    )
    scenario["lands"]["b"]["name"] = "Bor\x1b[31mea"
    game = start(scenario)
    game.order("c", "demand", other="a", kind="pay_gold", gold=35)
    game.order("b", "march", province="b1", to="a1", troops=600)
    text = game.briefing("a")
    for words in (
        "at war with Bor",
        "[b]",
        "A1 (100) faces B1 (700)",
        "pay 35 gold",
        "comply",
        "100 gold",
    ):
        assert words in text
    assert "\x1b" not in text


def test_a_briefing_is_short_for_every_land_of_a_large_map(europe):
    assert max(len(europe.briefing(it)) for it in europe.lands) < 7000


def test_a_seat_gives_its_own_lands_orders_and_no_others():
    game = Game("duel", ai="idle")
    seat = game.seat("aria")
    assert seat.legal_orders() == game.legal_orders("aria")
    with pytest.raises(OrderRefused, match="takes no 'land'"):
        seat.order("declare_war", other="aria", land="borea")
    seat.order(order="declare_war", other="borea")
    assert (game.events[-1].land, seat.relation("aria", "borea")) == ("aria", "war")
    assert not any(hasattr(seat, name) for name in ("run", "game", "seat", "save"))
    with pytest.raises(AttributeError):
        seat.land = "borea"
    with pytest.raises(ScenarioError, match="did you mean 'aria'"):
        game.seat("arya")


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_as_the_game_does_and_apart_from_it(copied):
    game = Game("rivals", seed=4).run(5).fork(seed=9).run(3)
    land = next(iter(game.lands))
    game.order(land, **game.legal_orders(land)[0])
    twin, seat = copied((game, game.seat(land)))
    assert twin.run(10).turn == seat.turn == game.turn + 10
    assert twin.hash == game.run(10).hash
    assert copied(game.rewound()).run(18).hash == game.hash


def test_a_game_shows_as_its_map_with_names_as_text(start):
    scenario = chain(("a1", "a", 100), ("gulf", "sea"), ("b1", "b", 100))
    scenario["lands"]["b"]["name"] = "<script>&"
    svg = ElementTree.fromstring(start(scenario)._repr_svg_())
    fills = [it.get("fill") for it in svg.findall(".//{*}path")]
    assert len(set(fills)) == 3
    assert "<script>&" in [it.text for it in svg.findall("{*}text")]


def test_a_part_of_the_state_can_be_asked_for(europe):
    whole = europe.state("france")
    assert europe.state("france", ["wars", "turn"]) == {"wars": whole["wars"], "turn": 25}
    assert europe.seat("france").state("prices") == {"prices": whole["prices"]}
    with pytest.raises(ScenarioError, match="did you mean 'lands'"):
        europe.state(parts="land")


def test_the_views_say_who_and_what_is_beside_as_lua_does(europe):
    for land in europe.lands.values():
        assert land.neighbours == (europe.evaluate(f'land("{land.id}").neighbours') or [])
        assert land.enemies == (europe.evaluate(f'land("{land.id}").enemies') or [])
        beside = {it for own in land.provinces for it in europe.provinces[own].borders}
        assert land.borders == sorted(beside - set(land.provinces))
    assert any(land.enemies for land in europe.lands.values())


def test_germany_hears_of_the_july_crisis_before_its_first_order():
    game = Game("july-1914", player="germany")
    before, text = game.hash, game.briefing("germany")
    assert "Austria-Hungary demands that Serbia" in text
    assert "back austria_hungary serbia" in text
    assert game.state("germany")["ultimatums"][0]["other"] == "serbia"
    assert game.hash == before
    game.order("germany", "back", other="austria_hungary", enemy="serbia")
    assert "backed by Germany" in game.briefing("france")


def test_a_briefing_spells_out_the_terms_of_a_peace(start):
    entries = [("a1", "a", 5000), *((f"b{at}", "b", 0) for at in range(1, 10))]
    scenario = chain(*entries, relations=relations(war="a-b"))
    scenario["lands"]["b"]["capital"] = "b9"
    for province in scenario["provinces"].values():
        province["richness"] = 2
    game = start(scenario, orders=["1 a march province=a1 to=b1 troops=5000"]).run(1)
    assert "(offer b peace share=100), B gives A B1" in game.briefing("a")
    game.order("a", "offer", other="b", kind="peace", provinces=[f"b{at}" for at in range(1, 8)])
    assert "In full: B gives A B1, B2, B3, B4, B5, B6, B7." in game.briefing("b")


def test_a_briefing_names_the_allies_who_can_be_called(start):
    entries = (("a1", "a", 1), ("b1", "b", 1), ("c1", "c", 1), ("d1", "d", 1))
    game = start(chain(*entries, relations=relations(war="b-a", alliance="a-c")))
    assert "You can call for help: offer c join_war enemy=b\n" in game.briefing("a")
    game.order("a", "offer", other="c", kind="join_war", enemy="b")
    assert "call for help" not in game.briefing("a")
    assert "accept a join_war enemy=b" in game.briefing("c")
