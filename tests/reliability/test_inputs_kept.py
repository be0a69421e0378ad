"""No output replaces a file that the command read, under any of that file's names."""

import io
import shutil
import sys

import pytest

from helpers import ROOT
from realpolitik import Game, ScenarioError
from realpolitik.support import bundled

TRAP = 'mod.on("turn_start", function() error("the game was played") end)'
INPUTS = [
    *("story.toml", "base.toml", "outlines.json", "single.lua"),
    *("m/init.lua", "m/mod.toml", "m/deep/part.lua"),
]


@pytest.fixture
def files(write, tmp_path):
    """Gives a function that reads them all. A game that is played fails."""
    write("base.toml", {"extends": "duel", "shapes": "outlines.json", "mods": ["m"]})
    write("story.toml", {"extends": "base.toml", "player": "aria", "mods": ["m", "single.lua"]})
    write("outlines.json", "{}")
    write("single.lua", TRAP)
    write("m/init.lua", "-- nothing")
    write("m/mod.toml", {"name": "m"})
    write("m/deep/part.lua", "return {}")
    return lambda: {it: it.read_bytes() for it in tmp_path.rglob("*") if it.is_file()}


@pytest.fixture
def typing(monkeypatch):
    def typing(text):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"))

    return typing


@pytest.mark.parametrize("target", INPUTS)
@pytest.mark.parametrize(
    "line",
    [
        "run story.toml --save",
        "run story.toml --events",
        "run story.toml --html",
        "batch story.toml --html",
        "odds story.toml --when false --html",
        "tournament story.toml classic idle --html",
        "tune story.toml --vary rules.tax=1..9 --metric 1 -o",
        "play story.toml --autosave",
    ],
)
def test_an_output_is_refused_before_the_game(cli, files, line, target):
    before = files()
    code, said = cli(*line.split(), target)
    assert code == 2 and f"{target} would overwrite" in said
    assert files() == before


@pytest.mark.parametrize("target", INPUTS)
def test_nothing_that_is_typed_replaces_an_input(cli, files, typing, target):
    before = files()
    typing(f"save {target}\n")
    assert "would overwrite" in cli("console", "story.toml")[1]
    typing("".join(f"{verb} {target} --force\n" for verb in ("save", "replay", "scenario")))
    assert cli("play", "story.toml")[0] == 2
    assert files() == before


def test_other_names_of_an_input_are_known(cli, files, link, tmp_path):
    link(tmp_path / "soft.json", tmp_path / "m/init.lua")
    link(tmp_path / "folder", tmp_path / "m")
    (tmp_path / "rows.csv").hardlink_to(tmp_path / "m/deep/part.lua")
    link(tmp_path / "other.csv.resume", tmp_path / "base.toml")
    before = files()
    for name in ("soft.json", "folder/mod.toml", "m/deep/../init.lua", tmp_path / "single.lua"):
        assert "would overwrite the mod" in cli("run", "story.toml", "--save", name)[1]
    for name in ("rows.csv", "other.csv"):
        assert "would overwrite" in cli("batch", "story.toml", "--out", name)[1]
    assert files() == before


@pytest.mark.parametrize(("mod", "target"), [("single.lua", "single.lua"), ("m", "m/mod.toml")])
def test_a_variant_is_an_input_too(cli, files, mod, target):
    before = files()
    code, said = cli("compare", "duel", "--with-mod", mod, "--html", target)
    assert (code, files()) == (2, before) and "would overwrite" in said


def test_bundled_files_are_inputs(cli, write, link, tmp_path):
    # Were the guard to fail, the trap would end the game before anything is written.
    trap = write("trap.lua", TRAP)
    for at, path in enumerate([bundled.SCRIPTS / "classic/init.lua", bundled.scenarios()["duel"]]):
        alias = link(tmp_path / f"alias{at}", path)
        assert "would overwrite" in cli("run", "duel", "--mod", trap, "--save", alias)[1]


def test_a_map_is_not_replaced_by_its_import(cli, tmp_path):
    shutil.copy(ROOT / "tests/importers/maps/conquest.map", tmp_path / "a.map")
    (tmp_path / "borders.dat").write_text("1 2")
    for target in ("a.map", "borders.dat"):
        said = cli("import", "a.map", "--adjacency", "borders.dat", "-o", target, "--force")[1]
        assert f"would overwrite {target}" in said


def test_only_a_save_replaces_the_save_that_was_loaded(cli, typing, tmp_path):
    Game("duel", player="aria").save(tmp_path / "g.json")
    assert "would overwrite the save" in cli("run", "g.json", "--events", "g.json")[1]
    assert cli("run", "g.json", "--turns", 1, "--save", "g.json", "--events", "e.jsonl")[0] == 0
    typing("step\nsave g.json\n")
    assert cli("console", "g.json") == (0, "")
    typing("end\nsave g.json\nend\n")
    assert cli("play", "g.json", "--autosave", "g.json") == (0, "")
    assert Game(tmp_path / "g.json").turn == 4


def test_what_is_no_input_may_be_written_again(cli, files, typing):
    for _ in range(2):
        assert cli("run", "duel", "--turns", 1, "--mod", "m", "--save", "m/game.json")[0] == 0
    typing("end\nscenario seen.toml\nend\nscenario seen.toml --force\n")
    assert cli("play", "duel", "--player", "aria")[0] == 0


def test_a_program_is_kept_from_its_games_own_files_alone(files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game, before = Game("story.toml"), files()
    monkeypatch.chdir(tmp_path / "m")
    for target in INPUTS:
        with pytest.raises(ScenarioError, match="would overwrite"):
            game.fork().save(tmp_path / target)
    assert files() == before
    Game("duel").save(tmp_path / "outlines.json")
    Game(tmp_path / "outlines.json").run(1).save(tmp_path / "outlines.json")
    assert Game(tmp_path / "outlines.json").turn == 1
