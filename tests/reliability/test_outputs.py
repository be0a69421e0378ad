import io
import os
import signal
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from realpolitik import Game, ScenarioError
from realpolitik.files.atomic_write import check_writable, replacing, write_together

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files or signals")

TRAP = 'mod.on("turn_start", function() error("the game was played") end)'

KILLED_WHILE_SAVING = """
import os, signal, sys
from realpolitik import Game

os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
Game("duel").run(2).save(sys.argv[1])
"""


@pytest.fixture(params=["nameless drafts", "named drafts"])
def drafts(request, monkeypatch):
    if request.param == "named drafts":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)


@contextmanager
def room_for(size):
    """The system refuses to make any file larger, as a full disk does."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def has_nameless_files(folder):
    try:
        os.close(os.open(folder, os.O_TMPFILE | os.O_WRONLY))
    except (AttributeError, OSError):
        return False
    return True


@posix
def test_a_kill_during_a_save_leaves_the_earlier_one(tmp_path):
    save = tmp_path / "game.json"
    Game("duel").save(save)
    before = save.read_bytes()
    done = subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, save])
    assert (done.returncode, save.read_bytes()) == (-signal.SIGKILL, before)
    if has_nameless_files(tmp_path):
        assert list(tmp_path.iterdir()) == [save]


@pytest.mark.parametrize(
    "line",
    [
        "run ultimatum --save out.json",
        "run ultimatum --save out.json.gz",
        "run ultimatum --events out.jsonl",
        "run ultimatum --html out.html",
        "generate --provinces 20 --force -o out.toml",
        "play ultimatum --autosave out.json",
    ],
)
def test_a_full_disk_leaves_the_earlier_file_and_no_litter(
    cli, drafts, tmp_path, monkeypatch, line
):
    Game("duel").save(tmp_path / line.split()[-1])
    before = contents(tmp_path)
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(b"end\nsave out.json\n"), "utf-8")
    )
    with room_for(200):
        code, said = cli(*line.split())
    assert code == 2 and "cannot be written: File too large" in said
    assert contents(tmp_path) == before


def test_files_that_belong_together_are_replaced_together(drafts, write, tmp_path):
    small, large = write("small", "old"), write("large", "old")
    with room_for(200), pytest.raises(ScenarioError, match="large: cannot be written"):
        write_together({small: b"new", large: b"new" * 100})
    assert contents(tmp_path) == {"small": b"old", "large": b"old"}
    write_together({small: b"new", large: b"newer"})
    assert contents(tmp_path) == {"small": b"new", "large": b"newer"}


@pytest.mark.parametrize(
    "line",
    [
        "run duel --save {}.json",
        "run duel --events {}.jsonl",
        "run duel --html {}.html",
        "batch duel --out {}.csv",
        "batch duel --html {}.html",
        "odds duel --when false --html {}.html",
        "compare duel --with-set rules.tax=1 --html {}.html",
        "tournament duel classic idle --html {}.html",
        "tune duel --vary rules.tax=1..9 --metric world.turn -o {}.lua",
        "play duel --player aria --autosave {}.json",
    ],
)
def test_an_unwritable_output_is_found_before_the_game(cli, write, line):
    trap = write("trap.lua", TRAP)
    code, said = cli(*line.format("absent/out").split(), "--mod", trap)
    assert code == 2 and "cannot be written: there is no folder absent" in said
    with room_for(0):
        code, said = cli(*line.format("out").split(), "--mod", trap)
    assert code == 2 and "cannot be written" in said


@pytest.mark.parametrize("words", [["generate", "--provinces", 200_001], ["import", "absent.map"]])
def test_an_unwritable_map_is_found_before_it_is_made(cli, words):
    assert "there is no folder" in cli(*words, "-o", "absent/out.toml")[1]


@pytest.mark.parametrize("name", [".", "file/out", "x" * 300, "nul\0"])
def test_what_can_be_no_file_is_refused(write, tmp_path, name):
    write("file", "")
    with pytest.raises(ScenarioError, match="cannot be written"):
        check_writable(tmp_path / name)


@pytest.mark.skipif(hasattr(os, "geteuid") and not os.geteuid(), reason="root may write anything")
def test_a_read_only_file_is_not_replaced(write):
    kept = write("kept.json", "mine")
    kept.chmod(stat.S_IREAD)
    with pytest.raises(ScenarioError, match="cannot be written"):
        Game("duel").save(kept)


@posix
def test_a_link_and_a_mode_are_kept(drafts, write, link, tmp_path):
    real = write("elsewhere/real", "old")
    real.chmod(0o640)
    with replacing(link(tmp_path / "alias", real)) as file:
        file.write(b"new")
    assert (tmp_path / "alias").is_symlink() and contents(real.parent) == {"real": b"new"}
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_file_that_is_held_for_a_moment_is_still_replaced(write, monkeypatch):
    path, replace, refusals = write("held", "old"), Path.replace, [PermissionError()]

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    write_together({path: b"new"})
    assert contents(path.parent) == {"held": b"new"}


def test_no_other_name_of_the_scenario_is_written_over(cli, write, tmp_path):
    (tmp_path / "alias.toml").hardlink_to(write("story.toml", {"extends": "duel"}))
    assert "would overwrite the scenario" in cli("run", "story.toml", "--save", "alias.toml")[1]


@posix
def test_standard_output_is_added_to_when_it_is_a_file(capfd):
    os.write(1, b"before ")
    write_together({Path("/dev/stdout"): b"after"})
    assert capfd.readouterr().out == "before after"
