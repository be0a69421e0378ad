"""A save goes on as it would have after any JSON tool has been over it."""

import gzip
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from realpolitik import Game, ScenarioError
from realpolitik.files import exact_json

RELEASED = sorted((Path(__file__).parent.parent / "release" / "saves").glob("*.json.gz"))

NUMBERS = r"""
local s, settings = mod.storage, mod.settings { rate = 0.5 }
mod.event("seen", { fields = { share = "number" } })
mod.on("game_start", function()
  s.numbers = { 0, 0.0, -0.0, 3.0, 0.1, 1e15, 1e16, 1e21, -1.5e300, 5e-324, 1e-7, 2.0^53, 2.0^63,
    (1 << 53) + 1, 10^15 // 1 | 0, math.maxinteger, math.mininteger, -(1 << 60) - 1 }
  s.keys = { ["10"] = {}, ["9"] = {}, a = 1, [":1.0,"] = "[2.0]\u{2028}\127/\u{1F600}\0" }
  s.same, s.pairs = s.keys["9"], { [2.5] = 1.0, [1 << 62] = 2 }
end)
mod.on("turn_end", function()
  local words = { settings.rate, world.lands[1].ai }
  for _, it in ipairs(s.numbers) do words[#words + 1] = ("%q"):format(it) end
  mod.emit("seen", { share = 2.0, reason = table.concat(words, " ") })
end)
"""


def as_doubles(text):
    """As JavaScript and jq do it, with the keys in yet another order."""

    def number(spelling):
        value = float(spelling)
        return int(value) if value.is_integer() and abs(value) < 1e21 else value

    def backwards(pairs):
        return dict(sorted(pairs, reverse=True))

    content = json.loads(text, parse_int=number, parse_float=number, object_pairs_hook=backwards)
    return json.dumps(content, indent=1)


def as_floats(text):
    return json.dumps(json.loads(text, parse_int=float), sort_keys=True)


def program(*words):
    def rewrite(text):
        if not shutil.which(words[0]):
            pytest.skip(f"{words[0]} is not installed")
        done = subprocess.run(words, input=text.encode(), capture_output=True, check=True)
        return done.stdout.decode()

    return pytest.param(rewrite, id=words[0])


STRINGIFY = 'console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8"))))'
TOOLS = [as_doubles, as_floats, program("jq", "-S", "."), program("node", "-e", STRINGIFY)]


def rewritten(path, tool):
    path.write_text(tool(path.read_text("utf-8")), "utf-8")
    return path


@pytest.fixture
def game(start):
    order = {"lands.aria.ai": "utility", "lands.*.ai": "classic", "lands.borea.ai": "idle"}
    scenario = {"extends": "duel", "set": order}
    return start(scenario, NUMBERS, seed=2**63 - 2, settings={"probe.rate": 2.0}).run(3)


@pytest.mark.parametrize("tool", TOOLS)
def test_every_number_and_the_order_of_settings_survive(game, tmp_path, tool):
    game.save(tmp_path / "game.json")
    resumed = Game.load(rewritten(tmp_path / "game.json", tool))
    assert list(resumed.scenario.set) == list(game.scenario.set)
    assert resumed.seed == 2**63 - 2
    assert repr(resumed.run(3).summary()) == repr(game.run(3).summary())
    assert resumed.events == game.events


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"share": 2', '"share": 3'),
        ("1e+21", "2e+21"),
        ('"3.0"', '"3"'),
        ('"numbers": {', '"n": {'),
    ],
)
def test_damage_is_still_caught(game, tmp_path, old, new):
    game.save(tmp_path / "game.json")
    path = rewritten(tmp_path / "game.json", lambda text: as_doubles(text).replace(old, new, 1))
    with pytest.raises(ScenarioError, match="is damaged"):
        Game.load(path)


@pytest.mark.filterwarnings("ignore::realpolitik.GameWarning")
@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.name)
def test_a_released_save_survives(released, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(as_doubles(gzip.decompress(released.read_bytes())), "utf-8")
    assert Game.load(path).run(2).hash == Game.load(released).run(2).hash


@pytest.mark.parametrize(
    ("lua", "options"),
    [
        ("mod.storage.it = { whole = 4 / 2, count = 2, shares = { 0.5, 1.0 } }", {}),
        ("mod.storage.it = { 1, 1.0, 1e21 }", {}),
        ("for _, land in ipairs(world.lands) do land.memory.mood = 0.0 end", {}),
        ("", {"settings": {"probe.rate": 2.0, "rules.tax": 2}}),
        ("", {"seed": 2**60 + 77}),
    ],
)
def test_the_numbers_of_a_save_without_a_record_are_found_again(start, tmp_path, lua, options):
    lua = f'mod.settings {{ rate = 0.5 }} mod.on("game_start", function() {lua} end)'
    game, path = start(lua=lua, **options).run(2), tmp_path / "game.json"
    game.save(path)
    content = json.loads(path.read_text("utf-8"))
    del content["format"], content["checksum"], content["written"]
    text = as_doubles(
        json.dumps({"format": 1, "checksum": exact_json.checksum(content), **content})
    )
    path.write_text(text, "utf-8")
    assert Game.load(path).run(2).summary() == game.run(2).summary()
    path.write_text(text.replace('"turn": 2', '"turn": 1', 1), "utf-8")
    with pytest.raises(ScenarioError, match="does not match its 'checksum'"):
        Game.load(path)
