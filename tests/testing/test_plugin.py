import re
import subprocess
import sys

import pytest

from helpers import chain, command

EXPECTATIONS = """
extends = "ultimatum"

[[expect]]
name = "true"
eventually = 'happened("war_declared")'
fails_with = { "lands.borea.ai" = "idle" }

[[expect]]
name = "false"
never = 'happened("war_declared")'

[[expect]]
name = "misspelt land"
never = 'world.turn > 99 and not land("arai").alive'

[[expect]]
name = "misspelt event"
never = 'happened("war_declard")'

[[expect]]
name = "idle given"
given = 'happened("alliance_ended")'
always = 'true'

[[expect]]
name = "weak control"
eventually = 'happened("war_declared")'
fails_with = { "lands.calder.gold" = 101 }
"""


def run_pytest(folder, *words):
    without = ("-pno:cacheprovider", "-pno:hypothesispytest", "-pno:xdist", "-pno:xdist.looponfail")
    words = (sys.executable, "-m", "pytest", "-v", *without, *words)
    return subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)


def test_expectations_and_lua_cases_are_collected_through_the_entry_point(write, tmp_path):
    write("test_war.toml", EXPECTATIONS)
    write("hawk/init.lua", "mod.settings { margin = 2 }")
    write(
        "hawk/test_it.lua", 'test("good", function() end) test("bad", function() assert(false) end)'
    )
    text = run_pytest(tmp_path).stdout
    for name in ("test_war.toml::true", "test_it.lua::good"):
        assert f"{name} PASSED" in text
    for name in ("false", "misspelt land", "misspelt event", "idle given", "weak control", "bad"):
        assert f"::{name} FAILED" in text
    assert "6 failed, 2 passed" in text
    assert "Borea declares war on Aria" in text and "realpolitik run test_war.toml --seed 1" in text
    assert "test_war.toml:15" in text and "site-packages" not in text.partition("FAILURES")[2]


def test_a_broken_scenario_is_an_error_and_not_a_silence(write, tmp_path):
    write("test_slip.toml", 'extends = "duel"\n[[expects]]\nalways = "true"')
    done = run_pytest(tmp_path)
    assert done.returncode == pytest.ExitCode.INTERRUPTED
    assert "did you mean 'expect'" in done.stdout and "Traceback" not in done.stdout


def test_other_projects_are_left_alone_and_load_no_engine(write, tmp_path):
    write("test_config.toml", "[tool]\nexpect = [1]")
    write("editor/init.lua", "return {}")
    write("editor/test_editor.lua", 'require "busted"')
    heavy = '{"lupa", "networkx", "msgspec", "rich", "click", "scipy", "realpolitik.game"}'
    checks = (
        f'assert "realpolitik.testing.plugin" in sys.modules and not {heavy} & sys.modules.keys()'
    )
    write("test_light.py", f"import sys\ndef test_light(): {checks}")
    done = run_pytest(tmp_path)
    assert done.returncode == 0 and "collected 1 item" in done.stdout, done.stdout


def test_a_golden_chronicle_is_written_on_request_and_then_shows_a_change(write, tmp_path):
    write("suite/change.lua", "")
    write(
        "suite/test_story.py",
        "def test_war(make_game, golden_chronicle):\n"
        "    golden_chronicle(make_game('ultimatum', mods=['change.lua']).run())",
    )
    golden = tmp_path / "suite/chronicles/test_story/test_war.txt"
    assert run_pytest(tmp_path, "--update-chronicles").returncode == 0
    assert "Borea declares war on Aria" in golden.read_text("utf-8")
    write("suite/change.lua", 'mod.set("classic.standard.strategy.retreat_turns", 2)')
    changed = run_pytest(tmp_path)
    assert changed.returncode == 1 and "+ Turn 3   strategy_changed" in changed.stdout


def test_make_game_takes_names_paths_and_text(make_game, write):
    assert make_game(seed=7).seed == 7
    assert list(make_game(write("s.toml", chain(("p", "solo", 1)))).lands) == ["solo"]
    assert make_game('extends = "duel"\nturns = 3', ai="idle").run().turn == 3


DOUBLE = "return { double = function(n) return 2 * n end }"
OURS = {
    "beside/m.lua": DOUBLE,
    "beside/test_m.lua": 'test("case", function() assert(require("m").double(1) == 3) end)',
    "globals/m.lua": f"-- No os.time() here.\n{DOUBLE}",
    "globals/test_m.lua": 'function test_it() assert_equal(require("m").double(1), 3) end',
    "folder/init.lua": "return {}",
    "folder/sums.lua": DOUBLE,
    "folder/tests/test_sums.lua": 'assert(require("sums").double(1) == 3)',
    "alone/test_alone.lua": "return { fails = function() return false end }",
    "misspelt/m.lua": DOUBLE,
    "misspelt/test_m.lua": 'local m = require "n"\ntest("case", function() end)',
}
THEIRS = {
    "busted/m.lua": DOUBLE,
    "busted/test_m.lua": 'describe("m", function() it("adds", function() assert(true) end) end)',
    "luaunit/m.lua": DOUBLE,
    "luaunit/test_m.lua": 'local lu = require "luaunit"\nfunction test_it() lu.fail() end',
    "tape/test_tape.lua": 'local test = require "tape"\ntest("case", function(t) t:fail() end)',
    "editor/init.lua": "vim.opt.number = true",
    "editor/test_editor.lua": "assert(false)",
    "script/test_script.lua": 'assert(io.open("data"))',
    "data/test_data.lua": "return { 1, 2 }",
}


def test_pytest_and_the_command_run_the_same_lua_files(write, tmp_path):
    for name, text in (OURS | THEIRS).items():
        write(name, text)
    ours, theirs = ({it for it in files if "/test_" in it} for files in (OURS, THEIRS))
    by_pytest = run_pytest(tmp_path).stdout
    assert set(re.findall(r"^(\S+)::.* FAILED", by_pytest, re.MULTILINE)) == ours
    assert f"collected {len(ours)} items" in by_pytest
    done = command("test", cwd=tmp_path)
    assert set(re.findall(r"^\S+\.lua$", done.stdout.replace("\\", "/"), re.MULTILINE)) == ours
    assert set(re.findall(r"(\S+) is left out", done.stderr.replace("\\", "/"))) == theirs
    assert "1 failed" in run_pytest(tmp_path, "script/test_script.lua").stdout
