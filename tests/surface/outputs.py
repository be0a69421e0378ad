"""The keys of what the commands write for programs, found by running each on a tiny game."""

import contextlib
import csv
import io
import json
import re
import shlex
import tempfile
from pathlib import Path

from helpers import ROOT
from realpolitik.cli.shared import dispatch

_FEW = "--seeds 1..2 --jobs 1"
_COMMANDS = {
    "run": "run ultimatum --turns 17",
    "list scenarios": "list scenarios",
    "list ais": "list ais",
    "list settings": "list settings --set rules.tax=2",
    "check": "check forgetful.lua --scenario duel --turns 2",
    "why --turn": "why ultimatum --land borea --other aria --turn 17",
    "why": "why ultimatum --land borea --turns 17",
    "test": f"test claim.toml {_FEW}",
    "batch": f"batch ultimatum --turns 17 --metric m=1 --out rows.csv {_FEW}",
    "odds": f"odds duel --turns 1 --when world.turn==1 --mod faulty.lua {_FEW}",
    "compare": "compare ultimatum --turns 17 --with-order '14 aria comply other=borea' "
    f"--metric m=1 {_FEW}",
    "tournament": f"tournament duel classic idle --turns 1 --sequential {_FEW}",
    "tune": f"tune duel --turns 1 --vary rules.tax=1..2 --metric 1 --trials 1 {_FEW}",
    "audit": f"audit ultimatum --turns 17 --exploit token_truce {_FEW}",
    "list mechanics": "list mechanics --mod trade --mod arms",
    "import": f"import {shlex.quote(str(ROOT / 'tests/importers/maps/conquest.map'))} -o a.toml",
    "generate": "generate -o b.toml --provinces 12 --lands 2 --symmetric",
}
_FILES = {
    "forgetful.lua": 'local n = 0 mod.on("turn_end", function() n = n + 1 mod.storage.n = n end)',
    "faulty.lua": 'mod.on("turn_end", function() assert(world.lands[1]:roll("x") < 0.5) end)',
    "claim.toml": 'extends = "duel"\n[[expect]]\nturns = 1\nalways = "false"',
}

# The tables whose keys are ids, names or numbers rather than fields.
_KEYED = {
    *("lands", "events", "metrics", "ais", "seats", "against", "scenarios", "settings", "never"),
    *("falls", "attacks", "texts", "actions", "options", "orders", "notes", "failed", "dropped"),
    *("stopped", "standings", "findings", "exploits"),
}
# What an AI keeps and notes is its own affair; an event's fields are listed elsewhere.
_OPEN = re.compile(r"(memory|details|(events|shared)\[\]|parting\.(base|variant))$")
# Tables that recur, each known by one of its keys, and listed once.
_SHAPES = {"histogram": "a distribution", "change": "a difference"}


def outputs():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in _FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        for name, line in _COMMANDS.items():
            yield from _keys(f"{name}: ", json.loads(_printed(f"{line} --json")))
        with Path("rows.csv").open(encoding="utf-8", newline="") as file:
            columns = next(csv.reader(file))
    for column in columns:
        yield "batch --out: " + re.sub(r"^(events|lands)\.[^.]+", r"\1.*", column)


def _printed(line):
    out = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
        dispatch.load(words := shlex.split(line)).main(words, standalone_mode=False)
    return out.getvalue()


def _keys(path, value):
    if not path.endswith((": ", "*", "[]")):
        yield path
    if _OPEN.search(path):
        return
    if isinstance(value, list):
        for inner in value:
            yield from _keys(f"{path}[]", inner)
    elif isinstance(value, dict):
        if shape := next((name for key, name in _SHAPES.items() if key in value), None):
            yield f"{path} is {shape}"
            path = f"{shape}: "
        is_keyed = re.split(r"[. ]", path)[-1] in _KEYED and not path.endswith("*.standings")
        for key, inner in value.items():
            yield from _keys(f"{path}.{'*' if is_keyed else key}".replace(": .", ": "), inner)
