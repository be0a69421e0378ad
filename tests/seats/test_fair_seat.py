import runpy

from helpers import ROOT
from realpolitik import Game

RAIDER = ROOT / "benchmarks" / "raider.lua"


def test_among_idle_lands_a_policy_from_outside_has_the_very_history_that_it_has_in_lua():
    raider = runpy.run_path(str(RAIDER.with_suffix(".py")))["raider"]
    inside, outside = (
        Game("arena", mods=[RAIDER], ai={"*": "idle", "balmark": ai}) for ai in ("raider", "idle")
    )
    for _ in range(60):
        raider(outside.seat("balmark"))
        outside.run(1)
    assert outside.events == inside.run(60).events
    assert {"war_declared", "battle"} <= {it.type for it in outside.events}
