"""The soak finds what it looks for, and counts only what it plays."""

import runpy

from helpers import ROOT, chain
from realpolitik.game.blueprint import Blueprint
from realpolitik.world.state import World

soak = runpy.run_path(str(ROOT / "benchmarks" / "soak.py"))


def played(blueprint, save=None):
    tally = soak["Tally"]()
    return soak["play"](blueprint, 20, save, tally), tally.faults


def test_a_sound_game_has_no_fault_and_a_broken_law_is_one(monkeypatch, tmp_path, capsys):
    duel = Blueprint.open("duel", seed=1)
    assert played(duel, tmp_path / "save.json") == (20, 0)

    count = World._count

    def miscounting(world, land, province, sign):
        count(world, land, province, sign)
        land.army += 1

    monkeypatch.setattr(World, "_count", miscounting)
    assert played(duel) == (1, 1)
    assert "realpolitik run duel --seed 1 --turns 1" in capsys.readouterr().out


def test_state_that_a_save_loses_is_a_fault(write, tmp_path):
    hidden = 'local n = 0 mod.on("turn_end", function() n = n + 1 mod.storage.n = n end)'
    duel = Blueprint.open("duel", seed=1, mods=[write("hidden.lua", hidden)])
    assert played(duel, tmp_path / "save.json")[1] == 1


def test_a_game_that_is_over_adds_no_turns(write):
    edit = {"turn": 3, "province": "b1", "owner": "a"}
    scenario = write("short.toml", chain(("a1", "a", 0), ("b1", "b", 0), edits=[edit]))
    assert played(Blueprint.open(scenario, seed=1)) == (3, 0)
