"""As near to Windows as another system gets: no POSIX names, and a locale that is not UTF-8."""

import json
import locale
import os
import shutil
import subprocess
import sys

import pytest

from helpers import command
from realpolitik import Game

WITHOUT_POSIX = """
import os, signal, sys

for name in "fork forkpty killpg setsid fchmod link mkfifo sched_getaffinity O_TMPFILE".split():
    vars(os).pop(name, None)
for name in "SIGALRM SIGHUP SIGPIPE SIGUSR1 alarm setitimer pthread_sigmask".split():
    vars(signal).pop(name, None)
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pty", "readline", "resource", "termios"]))
"""

STORY = """
extends = "duel"
mods = ["żubr.lua"]
lands."łódź" = {}
provinces.x.owner = "łódź"
"""


@pytest.fixture
def foreign(write, tmp_path):
    """Runs a command, which must succeed in silence, and gives what it printed."""
    site = write("site/sitecustomize.py", WITHOUT_POSIX).parent
    environment = {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")])),
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
        "PYTHONIOENCODING": "ascii",
        "PYTHONWARNDEFAULTENCODING": "1",
    }

    def foreign(line, input=None):
        done = command(*line.split(), cwd=tmp_path, input=input, **environment)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return foreign


@pytest.mark.skipif(sys.getfilesystemencoding() != "utf-8", reason="must name its own files")
def test_a_game_is_played_saved_and_studied_without_posix_or_utf8(foreign, write, tmp_path):
    write("é/żubr.lua", 'mod.on("turn_end", function() mod.storage.last = "Żubr" end)')
    story = write("é/bój.toml", STORY)
    expected = Game(story, player="łódź").run(4).hash
    foreign("run é/bój.toml --player łódź --turns 2 --save é.json --events é.jsonl")
    assert json.loads(foreign("run é.json --turns 2 --json"))["hash"] == expected
    foreign("batch é/bój.toml --player łódź --turns 4 --seeds 1 --jobs 1 --out é.csv")
    assert expected in (tmp_path / "é.csv").read_text("utf-8")
    assert foreign("console é.json", input='land("łódź").alive').strip() == "true"
    assert not any(b"\r" in path.read_bytes() for path in tmp_path.glob("é.*"))


@pytest.mark.skipif(not shutil.which("localedef"), reason="builds a locale")
def test_what_lua_takes_for_a_letter_does_not_depend_on_the_locale(tmp_path, monkeypatch):
    making = ["localedef", "-f", "CP1252", "-i", "de_DE", tmp_path / "western"]
    if subprocess.run(making, capture_output=True).returncode:
        pytest.skip("the sources of locales are not installed")
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    before = locale.setlocale(locale.LC_ALL)
    locale.setlocale(locale.LC_ALL, "western")
    try:
        answer = Game("duel").evaluate('("ÉA"):lower() == "Éa" and not ("É"):find("%a")')
    finally:
        locale.setlocale(locale.LC_ALL, before)
    assert answer is True
