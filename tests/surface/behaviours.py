"""What is declared nowhere, and is found by use: the console, Lua tests, toolkit objects."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from realpolitik import Game

# Each fact, with the lines to type in turn and what they must print.
_CONSOLE = {
    "Lua, whose globals stay": (["mark = 41", "mark + 1"], r"\b42\b"),
    "Lua of several lines": (["for n = 1, 2 do", "mark = mark + n", "end", "mark"], r"\b44\b"),
    "step": (["step", "'at ' .. world.turn"], r"at 1\b"),
    "step N": (["step 2", "'at ' .. world.turn"], r"at 3\b"),
    ":step N": ([":step 2", "'at ' .. world.turn"], r"at 5\b"),
    ".step N": ([".step 2", "'at ' .. world.turn"], r"at 7\b"),
    "step(N)": (["step(2)", "'at ' .. world.turn"], r"at 9\b"),
    "order LAND ORDER key=value": (
        ["order aria declare_war other=borea", "'now ' .. relation('aria', 'borea')"],
        "now war",
    ),
    "standings": (["standings"], r"(?i)provinces"),
    "help": (["help"], r"standings"),
}

# Each helper, with a use that must pass and a use that must fail.
_HELPERS = {
    "assert_equal(actual, expected)": ("assert_equal({ 1 }, { 1 })", "assert_equal({ 1 }, { 2 })"),
    "assert_near(actual, expected)": ("assert_near(0.1 + 0.2, 0.3)", "assert_near(1, 1.001)"),
    "assert_near(actual, expected, tolerance)": ("assert_near(1, 2, 1)", "assert_near(1, 3, 1)"),
    "assert_error(function)": ("assert_error(error)", "assert_error(function() end)"),
    "assert_error(function, text)": (
        "assert_error(function() error('no gold') end, 'gold')",
        "assert_error(function() error('no gold') end, 'army')",
    ),
    "a case fails by returning false": ("return nil", "return false"),
    "a case can edit the world": (
        "assert(world.edit { land = 'aria', gold = 1 })",
        "world.edit { land = 'nowhere', gold = 1 }",
    ),
}
_WAYS_TO_WRITE_A_CASE = {
    "test(name, function)": ('test("named", function() end)', "named"),
    "a global function test_*": ("function test_global() end", "test_global"),
    "a line -- scenario: NAME": (
        '-- scenario: ultimatum\ntest("staged", function() assert(world.land("calder")) end)',
        "staged",
    ),
    "a function of the returned table": ("return { returned = function() end }", "returned"),
}

# The members that docs/toolkit.md names.
_METHODS = """
local director, forecast = require "toolkit.director", require "toolkit.forecast"
local function probe(what, object, names)
  for name in names:gmatch "%S+" do
    if object[name] ~= nil then mod.storage[what .. " has " .. name] = type(object[name]) end
  end
end
local function look_at_board(_, _, _, board) probe("a director's board", board, "best context") end
local steward = director.new {
  question = "what there is",
  cap = 1,
  style = "strict",
  agenda = { {
    { name = "look", suggest = function() return 1, 0 end, act = function() end },
    places = function(land) return land.provinces end,
  } },
  vetoes = { { name = "looks", rejects = look_at_board } },
}
mod.ai("probe", { turn = function(me)
  probe("a forecast", forecast.new(me), "at expect falls incoming report spare to_hold to_take")
  probe("a director", steward, "run")
  probe("toolkit.director", director, "EVERYWHERE")
  steward:run(me, {})
end })
"""


def _printed(folder, *words, typed=()):
    command = [sys.executable, "-m", "realpolitik", *words]
    lines = "".join(f"{line}\n" for line in typed)
    return subprocess.run(
        command, cwd=folder, input=lines, capture_output=True, encoding="utf-8", check=False
    ).stdout


def console():
    peaceful = ("console", "duel", "--ai", "aria=idle", "--ai", "borea=idle")
    typed = [line for lines, _ in _CONSOLE.values() for line in (*lines, "'<next>'")]
    with tempfile.TemporaryDirectory() as folder:
        answers = _printed(folder, *peaceful, typed=[*typed, "save kept.json"]).split("<next>")
        for (fact, (_, expected)), answer in zip(_CONSOLE.items(), answers, strict=False):
            if re.search(expected, answer):
                yield f"console> {fact}"
        if (Path(folder) / "kept.json").exists():
            yield "console> save FILE"
        for word in ("quit", "exit"):
            printed = _printed(folder, *peaceful, typed=["'be' .. 'fore'", word, "'af' .. 'ter'"])
            if "before" in printed and "after" not in printed:
                yield f"console> {word}"


def lua_tests():
    cases = [
        f'test("{fact} {outcome}", function() {body} end)'
        for fact, bodies in _HELPERS.items()
        for outcome, body in zip(("passes", "fails"), bodies, strict=True)
    ]
    with tempfile.TemporaryDirectory() as folder:
        files = ["", "\n".join(cases), *(text for text, _ in _WAYS_TO_WRITE_A_CASE.values())]
        (mod := Path(folder) / "probe").mkdir()
        for at, text in enumerate(files):
            (mod / (f"test_{at}.lua" if at else "init.lua")).write_text(text, encoding="utf-8")
        report = json.loads(_printed(folder, "test", "probe", "--json", "--jobs", "1"))
    status = {it["name"]: it["status"] for it in report["tests"]}
    for fact in _HELPERS:
        if (status.get(f"{fact} passes"), status.get(f"{fact} fails")) == ("passed", "failed"):
            yield fact
    for fact, (_, name) in _WAYS_TO_WRITE_A_CASE.items():
        if status.get(name) == "passed":
            yield fact


def toolkit_objects():
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder) / "probe.lua"
        probe.write_text(_METHODS, encoding="utf-8")
        game = Game("duel", mods=[probe], ai={"aria": "probe"}).run(1)
    for fact, kind in sorted(game.evaluate('storage("probe")').items()):
        yield f"{fact}{'()' if kind == 'function' else ''}"
