"""Other people's maps, and Natural Earth. They are not part of the project, so these may skip."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from importers.samples import borders_of
from realpolitik import Game, ScenarioError
from realpolitik.importers import import_map
from realpolitik.support import bundled

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
LIST = DATA / "maps" / "expected.json"
EXPECTED = json.loads(LIST.read_bytes())["files"] if LIST.exists() else {}
# That list counts all that is in a file. A game has no use for two territories of this one, nor for
# its only owner, a hidden player, so that its ground is dealt out.
IN_PLAY = {
    "triplea/imperialism_1974_board_game.xml": {
        "provinces": 121 - 2,
        "sea": 80 - 1,
        "borders": 321 - 40,
        "owners": 6,
    }
}

pytestmark = pytest.mark.skipif(
    not EXPECTED, reason="no collection of real maps beside the project"
)


@pytest.mark.filterwarnings("ignore:.*owns no province", "ignore:.*read as Windows-1252")
@pytest.mark.parametrize("name", [name for name in EXPECTED if "refuse" not in EXPECTED[name]])
def test_a_real_map_gives_its_counts_and_plays(tmp_path, name):
    expected = EXPECTED[name] | IN_PLAY.get(name, {})
    adjacency = DATA / "maps" / expected["adjacency"] if "adjacency" in expected else None
    made = import_map(DATA / "maps" / name, adjacency=adjacency)
    provinces = made.scenario.provinces.values()
    assert (len(provinces), made.borders) == (expected["provinces"], expected["borders"])
    if expected.get("owners"):
        assert len(made.scenario.lands) == expected["owners"]
    if "sea" in expected:
        assert sum(province.sea for province in provinces) == expected["sea"]
    game = Game(made.write(tmp_path / "map.toml")[0]).run(50)
    assert game.turn == 50 or game.over


@pytest.mark.parametrize("name", ["Morgisnoy_minimal.json", "rivers_only.geojson"])
def test_a_wrong_export_is_refused_with_the_right_one(name):
    with pytest.raises(ScenarioError, match=r"no (cells|polygons).*JSON > full"):
        import_map(DATA / "maps" / "azgaar" / name)


def test_natural_earth_has_its_known_borders():
    made = import_map(DATA / "natural-earth" / "admin1_10m_simplified.geojson")
    assert (len(made.scenario.provinces), made.borders) == (4_596, 10_730)
    assert borders_of(made.scenario)["kent", "pas_de_calais"] == 2
    assert made.scenario.lands["france"].capital == "cher"


@pytest.mark.parametrize(
    ("name", "counts"), [("cold-path-euro.map", (576, 1_574)), ("london.topojson", (33, 68))]
)
def test_a_real_package_and_a_real_topology(tmp_path, name, counts):
    made = import_map(DATA / "more-maps" / name, lands=4)
    assert (len(made.scenario.provinces), made.borders) == counts
    assert Game(made.write(tmp_path / "map.toml")[0]).run(10).turn == 10


def test_the_bundled_europe_is_what_the_tool_builds(tmp_path):
    tool = [sys.executable, ROOT / "tools" / "build_maps.py", DATA / "natural-earth"]
    subprocess.run([*tool, "--only", "europe", "--out", tmp_path], check=True)
    for name in ("europe.toml", "europe-1914.toml"):
        built, shipped = (folder / name for folder in (tmp_path, bundled.SCENARIOS))
        assert built.read_text(encoding="utf-8") == shipped.read_text(encoding="utf-8")
