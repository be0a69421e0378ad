"""`import` and `generate`, as typed."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from importers.samples import MAPS, SAMPLES, read_changed
from realpolitik import Game, ScenarioError


@pytest.fixture
def realpolitik(tmp_path):
    def run(*words):
        ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        command = [sys.executable, "-m", "realpolitik", *map(str, words)]
        return subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | ascii_only,
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_import_tells_what_it_did(realpolitik, tmp_path):
    done = realpolitik("import", MAPS / "azgaar.json", "-o", "vale.toml")
    assert done.returncode == 0
    assert done.stdout.startswith("azgaar.json (azgaar): 4 provinces, 2 borders, 3 lands\n")
    assert "Made up   1 sea link (Dunmow - Elm)" in done.stdout
    assert "Left out  1 cell of land in no province" in done.stdout
    assert 'shapes = "vale.shapes.geojson"' in (tmp_path / "vale.toml").read_text(encoding="utf-8")
    shapes = json.loads((tmp_path / "vale.shapes.geojson").read_bytes())
    assert shapes["geographic"] is False
    assert [each["id"] for each in shapes["features"]] == ["ashford", "brene", "dunmow", "elm"]


def test_json_has_the_counts_and_warnings_go_elsewhere(realpolitik):
    done = realpolitik("import", MAPS / "conquest.map", "-o", "a.toml", "--lands", 3, "--json")
    counts = {"provinces": 6, "borders": 7, "lands": 3, "links_added": 0}
    assert json.loads(done.stdout) == {"format": "conquest", **counts}
    assert "left out: the bonuses of 2 continents" in done.stderr


def test_generate_replaces_a_file_only_by_force(realpolitik, tmp_path):
    (tmp_path / "a.toml").write_bytes(b"mine")
    words = ("generate", "-o", "a.toml", "--provinces", 12, "--lands", 3, "--symmetric")
    refused = realpolitik(*words)
    assert (refused.returncode, (tmp_path / "a.toml").read_bytes()) == (2, b"mine")
    assert "--force" in refused.stderr
    assert realpolitik(*words, "--force").returncode == 0
    assert len(Game(tmp_path / "a.toml").provinces) == 12


def test_the_source_is_never_overwritten(realpolitik, tmp_path):
    source = shutil.copy(MAPS / "vale.geojson", tmp_path / "vale.shapes.geojson")
    refused = realpolitik("import", source.name, "-o", "vale.toml", "--force")
    assert (refused.returncode, source.read_bytes()) == (2, (MAPS / "vale.geojson").read_bytes())
    assert "being imported" in refused.stderr


def test_shapes_in_the_way_stop_both_files(tmp_path):
    (tmp_path / "a.shapes.geojson").write_bytes(b"mine")
    with pytest.raises(ScenarioError, match=r"a\.shapes\.geojson: exists already"):
        read_changed(tmp_path, "vale.geojson").write(tmp_path / "a.toml")
    assert not (tmp_path / "a.toml").exists()


@pytest.mark.parametrize("name", SAMPLES)
def test_what_is_imported_plays(tmp_path, name):
    game = Game(read_changed(tmp_path, name).write(tmp_path / "a.toml")[0]).run(50)
    assert game.turn == 50 or game.over


def test_the_shapes_keep_the_name_of_their_scenario_in_any_locale(realpolitik, tmp_path):
    assert realpolitik("import", MAPS / "azgaar.json", "-o", "süd.toml").returncode == 0
    assert 'shapes = "süd.shapes.geojson"' in (tmp_path / "süd.toml").read_text(encoding="utf-8")
    assert (tmp_path / "süd.shapes.geojson").is_file()
