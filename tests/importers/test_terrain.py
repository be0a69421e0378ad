import json

import networkx as nx
import pytest

from importers.samples import SAMPLES, graph_of, read, read_changed, said, sample
from realpolitik.files import scenario as scenario_files
from realpolitik.importers import generate, import_map
from realpolitik.importers.pipeline.terrain import WORDS
from realpolitik.support import bundled


def terrain_of(scenario):
    return {key: it.terrain for key, it in scenario.provinces.items() if not it.sea}


def assert_all_ground_has_terrain(scenario):
    assert set(terrain_of(scenario).values()) <= set(WORDS)
    assert not any(it.terrain for it in scenario.provinces.values() if it.sea)


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_terrain(tmp_path, name):
    assert_all_ground_has_terrain(read_changed(tmp_path, name).scenario)


@pytest.mark.parametrize("name", bundled.scenarios())
def test_every_bundled_map_has_terrain(name):
    assert_all_ground_has_terrain(scenario_files.read(bundled.scenarios()[name])[0])


def test_made_up_terrain_lies_in_patches_that_the_seed_decides():
    first, other = (import_map(nx.grid_2d_graph(20, 20), seed=seed).scenario for seed in (1, 2))
    terrain, borders = terrain_of(first), graph_of(first).edges
    assert set(terrain.values()) == set(WORDS)
    # Scattered at random, a fifth of neighbours would be alike.
    assert sum(terrain[one] == terrain[two] for one, two in borders) > 0.6 * len(borders)
    assert terrain != terrain_of(other)


@pytest.mark.parametrize("symmetric", [False, True])
def test_a_small_generated_map_has_the_common_terrains(symmetric):
    scenario = generate(28, 4, symmetric=symmetric).scenario
    assert {"plains", "forest", "hills"} <= set(terrain_of(scenario).values())


def test_a_property_is_read_under_the_bundled_names_and_the_rest_is_plains():
    graph = nx.path_graph("abcde")
    given = {"a": "Mountain", "b": "Temperate rainforest", "c": "wooded HILLS", "d": "Lava"}
    nx.set_node_attributes(graph, given, "Terrain")
    made = import_map(graph)
    expected = {"a": "mountains", "b": "forest", "c": "hills", "d": "lava", "e": "plains"}
    assert terrain_of(made.scenario) == expected
    assert "1 terrain (lava) that no bundled mod knows" in said(made.notes.read)


def test_numbers_are_no_terrain():
    graph = nx.path_graph("abc")
    nx.set_node_attributes(graph, 4, "biome")
    assert_all_ground_has_terrain(import_map(graph).scenario)


def test_azgaars_heights_come_before_its_biomes(tmp_path):
    document = json.loads(sample("azgaar.json"))
    cells = document["pack"]["cells"]
    for index, height, biome in [(0, 55, 6), (1, 30, 6), (2, 70, 1), (3, 49, 12), (6, 20, 9)]:
        cells[index] |= {"h": height, "biome": biome}
    expected = {"ashford": "hills", "brene": "mountains", "dunmow": "marsh", "elm": "forest"}
    assert terrain_of(read(tmp_path, json.dumps(document)).scenario) == expected


@pytest.mark.parametrize(("lowest", "expected"), [(4, "mountains"), (13, "hills")])
def test_azgaars_cells_may_be_in_metres_or_feet(tmp_path, lowest, expected):
    document = json.loads(sample("azgaar_cells.geojson"))
    for cell in (feature["properties"] for feature in document["features"]):
        cell["height"] = 4_000 if cell["province"] == 1 else lowest
    terrain = terrain_of(read(tmp_path, json.dumps(document)).scenario)
    assert (terrain["province_1"], terrain["province_2"]) == (expected, "plains")


def test_tripleas_terrain_is_found_among_its_other_effects(tmp_path):
    capital = '<option name="capital"'
    effects = "".join(f'<option name="territoryEffect" value="{it}"/>' for it in ("Swamp", "Rain"))
    made = read(tmp_path, sample("triplea.xml").replace(capital, effects + capital, 1))
    terrain = terrain_of(made.scenario)
    assert (terrain.pop("brene"), set(terrain.values())) == ("marsh", {"plains"})
