"""A save goes on as it would have after any JSON tool has been over it."""

import gzip
import json
import shutil
import subprocess
import warnings
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realpolitik import Game, GameWarning, ModError, ScenarioError
from realpolitik.rules import laws
from realpolitik.support.version import VERSION

RELEASE = Path(__file__).parent.parent / "release"
RELEASED = sorted(RELEASE.glob("saves/*/*strategist-war.json.gz"))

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
    ],
)
def test_a_change_is_still_noticed(game, tmp_path, old, new):
    game.save(tmp_path / "game.json")
    path = rewritten(tmp_path / "game.json", lambda text: as_doubles(text).replace(old, new, 1))
    with pytest.warns(GameWarning, match="has been changed"):
        Game.load(path)


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_released_save_survives(released, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(as_doubles(gzip.decompress(released.read_bytes())), "utf-8")
    with warnings.catch_warnings(record=True, action="always", category=GameWarning) as said:
        assert Game.load(path).run(2).hash == Game.load(released).run(2).hash
    # One of this version opens without a word.
    assert bool(said) == (released.parent.name != VERSION)
    # Only a save of 0.1.0 has no record of which whole numbers were floats.
    assert released.parent.name == "0.1.0" or not any("changed" in str(one.message) for one in said)


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_an_edited_save_opens_with_its_edit_and_its_past_is_not_replayed(tmp_path):
    game, path = Game("ultimatum").run(14), tmp_path / "game.json"
    game.save(path)
    content = json.loads(path.read_text("utf-8"))
    content["progress"]["world"]["lands"]["aria"]["gold"] = 12_345
    content["rules"]["tax"] = 9
    path.write_text(as_floats(json.dumps(content)), "utf-8")
    with pytest.warns(GameWarning, match="game.json has been changed since it was saved"):
        edited = Game.load(path)
    assert (edited.lands["aria"].gold, edited.scenario.rules.tax) == (12_345, 9)
    assert edited.events == game.events
    assert edited.run(2).rewound().turn == 14


def test_an_edit_that_breaks_a_law_is_refused(tmp_path):
    path = tmp_path / "game.json"
    Game("ultimatum").run(14).save(path)
    content = json.loads(path.read_text("utf-8"))
    content["progress"]["world"]["provinces"]["westmark"]["guests"] = {"borea": 100}
    path.write_text(json.dumps(content), "utf-8")
    with pytest.raises(ScenarioError, match=r"game\.json.*borea has 100 troops stranded"):
        Game.load(path)


@pytest.fixture(scope="module")
def in_war(tmp_path_factory):
    path = tmp_path_factory.mktemp("war") / "game.json"
    game = Game(RELEASE / "scenarios/ring.toml", ai={"aria": "strategist"}).run(10)
    game.order("dacia", "offer", other="frisia", kind="peace", gold=1, payer="dacia")
    game.save(path)
    return path


@pytest.mark.filterwarnings("ignore::realpolitik.GameWarning")
@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_any_edit_gives_a_game_that_keeps_the_laws_or_a_clear_error(in_war, dice):
    content = json.loads(in_war.read_text("utf-8"))
    part = dice.choice([content, content["progress"], *[content["progress"]["world"]] * 2])
    holder, key = dice.choice(list(places(part)))
    holder[key] = dice.choice([None, "aria", "borea_1", "x", -1, 0, 3, 10**6, 0.5, True, [], {}])
    path = in_war.with_name("edited.json")
    path.write_text(json.dumps(content), "utf-8")
    # An AI whose memory is nonsense fails as any mod does, with its line.
    with suppress(ScenarioError, ModError):
        assert not laws.breaches(Game.load(path).run(2).world)
