"""Small worlds and real processes, for tests."""

import gc
import io
import json
import os
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from realpolitik.cli import main
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.pool import Pool

ROOT = Path(__file__).parent.parent

# No growth, income or upkeep, so that only what a test does changes a number.
STILL = {"growth": 0, "base_income": 0, "tax": 0, "upkeep": 0, "troop_unit": 1}


def chain(*entries, ai="idle", rules=STILL, **more):
    """A scenario whose provinces lie in a row. An entry is (id, owner, army), or (id, "sea")."""
    provinces, previous = {}, None
    for id, owner, *army in entries:
        province = {"sea": True} if owner == "sea" else {"army": army[0], "richness": 0}
        province |= {"owner": owner} if owner not in (None, "sea") else {}
        provinces[id] = province | {"borders": [previous] if previous else []}
        previous = id
    lands = {it["owner"]: {"ai": ai} for it in provinces.values() if "owner" in it}
    return {"rules": dict(rules), "lands": lands, "provinces": provinces, **more}


def star(centre, *entries, **more):
    """As `chain`, but every further province borders only the first."""
    scenario = chain(centre, *entries, **more)
    for id, *_ in entries:
        scenario["provinces"][id]["borders"] = [centre[0]]
    return scenario


def relations(**pairs):
    """`relations(war="a-b a-c")` as `[[relations]]` entries."""
    return [
        {"between": pair.split("-"), "state": state}
        for state, listed in pairs.items()
        for pair in listed.split()
    ]


def of_type(game, type):
    return [event for event in game.events if event.type == type]


@cache
def shared_pool():
    """Workers take half a second to start, so most tests share these."""
    return Pool(2)


def command(*words, cwd=None, input=None, **environment):
    """Runs a command in this process, or in a new one if it is to have another environment."""
    if environment:
        return process(*words, cwd=cwd, input=input, **environment)
    typed, printed, complained = (
        io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8") for text in (input or "", "", "")
    )
    begin = Runner.__init__
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ending:
        patch.chdir(cwd or ".")
        patch.setattr(sys, "argv", ["realpolitik", *map(str, words)])
        patch.setattr(sys, "stdin", typed)
        patch.setattr(sys, "stdout", printed)
        patch.setattr(sys, "stderr", complained)
        # A command keeps its garbage, since its process is about to end. This one is not.
        patch.setattr(gc, "freeze", lambda: None)
        patch.setattr(
            Runner,
            "__init__",
            lambda self, jobs=None, executor=None, progress=None: begin(
                self, None, executor or shared_pool(), progress
            ),
        )
        main()
    return subprocess.CompletedProcess(words, ending.value.code, *map(_read, (printed, complained)))


def _read(stream):
    stream.seek(0)
    return stream.read()


def process(*words, cwd=None, input=None, **environment):
    """Runs a command in a process of its own: for a hang, or to show that another agrees."""
    return subprocess.run(
        [sys.executable, "-m", "realpolitik", *map(str, words)],
        cwd=cwd,
        input=input,
        # Or a pipe would carry the locale's encoding.
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def started(*words, cwd=None, **streams):
    """A command under way, in a group of processes of its own, as a terminal starts one."""
    return subprocess.Popen(
        [sys.executable, "-m", "realpolitik", *map(str, words)],
        cwd=cwd,
        start_new_session=True,
        # A test run in the background inherits a deaf ear.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        **{"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        | streams,
    )


def command_json(*words, **options):
    done = command(*words, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
