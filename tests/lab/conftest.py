import json
import sys
from subprocess import CompletedProcess

import pytest

from realpolitik.cli import main
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.pool import Pool


@pytest.fixture(scope="session")
def pool():
    """Workers take half a second to start, so most tests share these."""
    with Pool(2) as pool:
        yield pool


@pytest.fixture
def coin(write):
    """Two idle lands, and a mod that emits `heads` in each turn with the chance `coin.chance`."""
    write(
        "coin.lua",
        """
        local settings = mod.settings { chance = 0.1, prize = 5, breaks = -1, hangs = -1 }
        local tossed, landed_on_edge = mod.counter("toss", "any"), mod.counter("toss", "edge")
        mod.event("heads")
        mod.on("turn_end", function()
          local aria = world.land("aria")
          tossed()
          if aria:roll("edge") < 0 then landed_on_edge() end
          if aria:roll("breaks") < settings.breaks then error("the coin breaks") end
          if aria:roll("hangs") < settings.hangs then ("a"):rep(3000):find(".-.-.-.-.-.-b") end
          if aria:roll("toss") < settings.chance then mod.emit("heads", { land = aria }) end
        end)
        """,
    )
    return write(
        "coin.toml",
        {
            "turns": 5,
            "mods": ["./coin.lua"],
            "lands": {"aria": {"ai": "idle"}, "borea": {"ai": "idle"}},
            "provinces": {"a": {"owner": "aria", "borders": ["b"]}, "b": {"owner": "borea"}},
        },
    )


@pytest.fixture
def cli(pool, monkeypatch, capsys):
    """Runs a command in this process, on the shared workers."""
    begin = Runner.__init__
    monkeypatch.setattr(Runner, "__init__", lambda self, _, __, bar: begin(self, None, pool, bar))

    def cli(*words):
        monkeypatch.setattr(sys, "argv", ["realpolitik", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return CompletedProcess(words, ending.value.code, *capsys.readouterr())

    return cli


@pytest.fixture
def cli_json(cli):
    def cli_json(*words):
        done = cli(*words, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return cli_json
