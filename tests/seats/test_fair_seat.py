import runpy

import pytest

from helpers import ROOT, chain, relations
from realpolitik import Game

RAIDER = ROOT / "benchmarks" / "raider.lua"


def test_among_idle_lands_a_policy_from_outside_has_the_very_history_that_it_has_in_lua():
    raider = runpy.run_path(str(RAIDER.with_suffix(".py")))["raider"]
    inside, outside = (
        Game("arena", edition=2, mods=[RAIDER], ai={"*": "idle", "balmark": ai})
        for ai in ("raider", "idle")
    )
    for _ in range(60):
        raider(outside.seat("balmark"))
        outside.run(1)
    assert outside.events == inside.run(60).events
    assert {"war_declared", "battle"} <= {it.type for it in outside.events}


@pytest.fixture
def at_war():
    return chain(("a1", "a", 100), ("b1", "b", 700), relations=relations(war="a-b"))


@pytest.mark.parametrize("edition", [1, 2])
def test_a_seat_is_not_told_of_another_seats_new_march(start, at_war, edition):
    game = start(at_war, edition=edition)
    ours = game.seat("a")
    before = ours.state(), ours.briefing()
    game.order("b", "march", province="b1", to="a1", troops=600)
    assert ((ours.state(), ours.briefing()) == before) == (edition == 2)
    assert game.state("b")["marches"] == game.state()["marches"] != []


@pytest.mark.parametrize("edition", [1, 2])
def test_nor_is_an_agent(write, at_war, edition):
    env = pytest.importorskip("realpolitik.env", exc_type=ImportError).parallel_env(
        write("s.toml", at_war), edition=edition
    )
    before = env.reset()[0]["a"]["observation"]["provinces"]
    after = env.step({"b": env.action_names.index("march b1 a1 50%")})[0]["a"]["observation"]
    assert (after["provinces"] == before).all() == (edition == 2)
