import subprocess
import sys

import pytest

from helpers import chain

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
