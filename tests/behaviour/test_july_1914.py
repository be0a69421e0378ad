"""The scenario is what it says, and the benchmark of diplomacy measures what it says."""

import runpy
import tomllib

import pytest

from helpers import ROOT, chain, relations, shared_pool
from realpolitik import Game, lab


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return runpy.run_path(str(ROOT / "benchmarks" / "diplomacy.py"))


@pytest.mark.claims
@pytest.mark.parametrize(
    "path", ["scenarios/july-1914.toml", "tests/behaviour/test_general_war.toml"]
)
def test_a_general_war_is_at_most_half_as_likely_without_the_guarantee(path):
    (claim,) = tomllib.loads((ROOT / path).read_text(encoding="utf-8"))["expect"]
    bound, free = (
        lab.odds(
            ROOT / path,
            claim["eventually"],
            seeds=claim["seeds"],
            turns=15,
            settings=settings,
            executor=shared_pool(),
        ).chance
        for settings in ({}, claim["fails_with"])
    )
    assert 0.3 <= bound <= 0.9
    assert free <= bound / 2


def test_one_order_is_scripted_and_the_rest_is_the_ordinary_strategist():
    written = tomllib.loads((ROOT / "scenarios" / "july-1914.toml").read_text(encoding="utf-8"))
    assert [(it["land"], it["order"], it["other"]) for it in written["orders"]] == [
        ("austria_hungary", "demand", "serbia")
    ]
    assert not {"mods", "edits"} & written.keys()
    assert not any("memory" in it for it in written["lands"].values())
    assert written["set"] == {"lands.*.ai": "strategist"}


def test_the_provinces_add_up_to_the_figures_of_the_recipe():
    tool = runpy.run_path(str(ROOT / "tools" / "build_july.py"))
    assert tool["SCENARIO"].read_text(encoding="utf-8") == tool["text"](), "run tools/build_july.py"
    lands = Game("july-1914").lands
    for id, figures in tomllib.loads(tool["RECIPE"].read_text(encoding="utf-8"))["lands"].items():
        assert lands[id].population == round(figures["people"] * 1_000_000)
        assert lands[id].army == figures["army"] * 1_000
        assert lands[id].upkeep < lands[id].income


def test_the_marks_of_a_map_are_read_from_a_game(start, benchmark):
    game = start(chain(("a1", "a", 9000), ("b1", "b", 100), ("a2", "a", 0), ("b2", "b", 0)))
    assert sum(benchmark["cut_off"](game)) == 2
    game.order("a", "declare_war", other="b")
    game.order("a", "march", province="a1", to="b1", troops=9000)
    game.run(1).order("a", "offer", other="b", kind="peace", provinces=["b1"])
    game.order("b", "accept", other="a", kind="peace")
    marks = benchmark["marks_of"](game)
    assert not any(marks["provinces cut off"])
    assert marks["survivors with their first capital"] == [True, False]
    assert marks["wars that end within 3 turns"] == [True]
    assert marks["wars that end with no losses"] == [False]
    assert sum(marks["provinces in other hands"]) == 1


def test_a_great_war_is_read_from_a_game(start, benchmark):
    entries = ("a1", "a", 9000), ("b1", "b", 100), ("c1", "c", 0), ("d1", "d", 0)
    game = start(chain(*entries, relations=relations(alliance="b-c b-d")))
    game.order("a", "declare_war", other="b")
    assert not benchmark["great_wars"](game)
    for ally in "cd":
        game.order("b", "offer", other=ally, kind="join_war")
        game.order(ally, "accept", other="b", kind="join_war")
    game.order("a", "march", province="a1", to="b1", troops=9000)
    (war,) = benchmark["great_wars"](game.run(1))
    assert war.sides == {"a": 1, "b": -1, "c": -1, "d": -1}
    assert (war.captures, war.is_settled, war.turns) == ({"b1": 1}, False, None)
    leader = game.wars[0].defenders[0]
    game.order("a", "offer", other=leader, kind="peace", share=100)
    game.order(leader, "accept", other="a", kind="peace")
    (war,) = benchmark["great_wars"](game.run(1))
    assert (war.is_settled, war.loses_a_winner) == (True, False)
