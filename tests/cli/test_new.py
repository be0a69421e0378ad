import json
import tomllib

import jsonschema
import pytest

from helpers import command, command_json
from realpolitik.report import stubs
from realpolitik.rules import built_in
from realpolitik.scripting.bridge.data_file import read_lua_table
from realpolitik.support import bundled


@pytest.mark.parametrize(
    ("path", "where"), [("mes mods/fâché", []), ("single.lua", ["--scenario", "duel"])]
)
def test_a_new_mod_runs_changes_the_game_and_passes_the_check(tmp_path, path, where):
    assert command("new", "mod", path, cwd=tmp_path).returncode == 0
    modded = command_json("run", "duel", "--mod", path, cwd=tmp_path)
    assert modded["events"] != command_json("run", "duel")["events"]
    assert command_json("check", path, *where, "--turns", 5, cwd=tmp_path)["ok"]
    [settings] = tmp_path.rglob(".luarc.json")
    [library] = json.loads(settings.read_text(encoding="utf-8"))["workspace.library"]
    assert "function classic.multiplier(" in (settings.parent / library / "classic.lua").read_text(
        encoding="utf-8"
    )


def test_a_new_scenario_passes_the_check_and_nothing_is_overwritten(tmp_path):
    assert command("new", "scenario", "story", cwd=tmp_path).returncode == 0
    assert command_json("check", "story.toml", cwd=tmp_path)["ok"]
    assert command("new", "mod", "bold", cwd=tmp_path).returncode == 0
    assert command("test", "story.toml", "bold", "--jobs", 1, cwd=tmp_path).returncode == 0
    (tmp_path / "story.toml").write_text("mine", encoding="utf-8")
    assert command("new", "scenario", "story.toml", cwd=tmp_path).returncode == 2
    assert (tmp_path / "story.toml").read_text(encoding="utf-8") == "mine"


def test_the_definitions_are_lua_and_cover_every_order():
    definitions = stubs.lua_definitions()
    assert (
        read_lua_table(f"{definitions} return type == nil and world.edit ~= nil", "stubs") is True
    )
    assert all(f"function Land:{name}(" in definitions for name in built_in.ruleset().orders)
    for name, text in stubs.library_definitions().items():
        assert read_lua_table(f"(function() {text} end)() ~= nil", name) is True


def test_the_schema_takes_the_bundled_scenarios_and_refuses_mistakes():
    validator = jsonschema.Draft202012Validator(stubs.scenario_schema())
    for name in ("duel", "ultimatum", "europe"):
        validator.validate(tomllib.loads(bundled.scenarios()[name].read_text(encoding="utf-8")))
    gift = {"turn": 1, "land": "a", "order": "gift", "other": "b"}
    assert validator.is_valid({"extends": "duel", "orders": [gift | {"gold": 1}]})
    for mistake in ({"orders": [gift]}, {"rules": {"tax": -1}}, {"turms": 1}):
        assert not validator.is_valid({"extends": "duel", **mistake})
