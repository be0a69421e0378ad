import gzip
import json
import os
import shutil

import pytest

from realpolitik import Game, GameWarning, Limits, ScenarioError
from realpolitik.files import exact_json


@pytest.fixture
def saved(tmp_path):
    Game("ultimatum").run(14).save(tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged .*truncated"),
        (lambda text: "", "damaged"),
        (lambda text: text.replace('"gold":', '"gold":-', 5), "damaged .*gold"),
        (lambda text: text.replace('"progress"', '"prog"'), "damaged .*prog"),
        (lambda text: text.replace('"format":2', '"format":3', 1), "save format 3 is newer"),
        (lambda text: '{"type": "FeatureCollection"}', "not a save"),
        (lambda text: "[" * 100_000, "damaged"),
    ],
)
def test_a_damaged_save_is_refused_by_name(saved, damage, message):
    saved.write_text(damage(saved.read_text("utf-8")), "utf-8")
    with pytest.raises(ScenarioError, match=f"game.json.*{message}"):
        Game.load(saved)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_a_tool_has_reformatted_still_opens(saved, encoding):
    digest = Game.load(saved).hash
    text = json.dumps(json.loads(saved.read_text("utf-8")), indent=2, sort_keys=True)
    saved.with_suffix(".sav").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert Game.load(saved.with_suffix(".sav")).hash == digest


def test_the_checksum_of_released_saves_does_not_drift_with_the_json_library():
    numbers = [1e16, 1e-7, 0.1, 1.0, -0.0, 5e-324, 2**63 - 1]
    checksum = exact_json.checksum({"b": numbers, "a": 'é\x01\n\x7f/"\u2028😀'})
    assert checksum == "698403d65e8a9d7a9607b0f81ae12b467000873640bf446eb52368ddced72669"


def test_a_save_is_measured_after_decompression(saved):
    saved.write_bytes(gzip.compress(saved.read_bytes() + b" " * 2**20))
    assert Game.load(saved).turn == 14
    with pytest.raises(ScenarioError, match="limit save_mb = 1"):
        Game.load(saved, limits=Limits(save_mb=1))


def test_a_failed_write_leaves_the_earlier_save_and_no_litter(saved, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(ScenarioError, match="No space left"):
        Game("duel").save(saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_a_save_needs_its_mods_and_not_its_scenario(write, tmp_path):
    mod = write(
        "here/tally.lua", 'mod.on("turn_end", function() mod.storage.turn = world.turn end)'
    )
    scenario = write("here/story.toml", {"extends": "duel", "mods": ["tally.lua"]})
    digest = Game(scenario).run(5).hash
    Game(scenario).run(3).save(tmp_path / "here" / "game.json")
    scenario.unlink()
    shutil.move(tmp_path / "here", tmp_path / "moved")
    save, mod = tmp_path / "moved" / "game.json", tmp_path / "moved" / "tally.lua"
    assert Game.load(save).run(2).hash == digest

    elsewhere = mod.rename(tmp_path / "tally.lua")
    with pytest.raises(ScenarioError, match=r"needs the mod 'tally'.*--mod"):
        Game.load(save)
    assert Game.load(save, mods=[elsewhere]).run(2).hash == digest

    mod.write_text(elsewhere.read_text("utf-8") + " -- changed", "utf-8")
    with pytest.warns(GameWarning, match="'tally' has changed"):
        assert Game.load(save).run(2).hash == digest
