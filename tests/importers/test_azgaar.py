import json
import re

import pytest

from importers.samples import (
    borders_of,
    holdings_of,
    read,
    read_changed,
    relations_of,
    said,
    sample,
)
from realpolitik import ScenarioError


def test_the_full_export_is_read(tmp_path):
    made = read_changed(tmp_path, "azgaar.json")
    scenario, provinces = made.scenario, made.scenario.provinces
    assert holdings_of(scenario) == {
        "aria": ["ashford", "brene"],
        "borea": ["dunmow"],
        "cyra": ["elm"],
    }
    assert borders_of(scenario) == {
        ("ashford", "brene"): 1,
        ("brene", "dunmow"): 1,
        ("dunmow", "elm"): 2,
    }
    assert [province.population for province in provinces.values()] == [4_000, 3_000, 2_000, 2_000]
    assert scenario.lands["aria"].capital == "brene"
    assert provinces["ashford"].army == 300
    assert relations_of(scenario) == {("aria", "borea"): "war", ("aria", "cyra"): "alliance"}
    assert made.shapes["ashford"].bounds == (0, -10, 20, 0)
    assert made.notes.left_out == ["1 cell of land in no province", "1 fleet"]


def test_the_older_layout_gives_the_same_game(tmp_path):
    document = json.loads(sample("azgaar.json"))
    document["vertices"] = document["pack"].pop("vertices")
    document["cells"] = document.pop("pack")
    old, new = read(tmp_path, json.dumps(document)), read_changed(tmp_path, "azgaar.json")
    assert (old.scenario, old.shapes) == (new.scenario, new.shapes)


def test_where_two_states_disagree_the_colder_view_holds(tmp_path):
    made = read_changed(tmp_path, "azgaar.json", ('"x", "x", "Enemy"', '"x", "x", "Ally"'))
    assert relations_of(made.scenario)["aria", "borea"] == "war"
    assert "disputed relation" in said(made.notes.repaired)


def test_the_cells_export_is_merged(tmp_path):
    made = read_changed(tmp_path, "azgaar_cells.geojson")
    assert (made.format, made.borders, made.links_added) == ("azgaar", 2, 1)
    assert holdings_of(made.scenario)["state_1"] == ["province_1", "province_2"]
    assert made.scenario.provinces["province_1"].population == 4_000
    assert made.shapes["province_1"].area == 2


def test_cells_without_lists_of_neighbours_go_by_their_outlines(tmp_path):
    name = "azgaar_cells.geojson"
    assert read_changed(tmp_path, name, ("neighbors", "biome")) == read_changed(tmp_path, name)


def test_a_state_without_provinces_becomes_one_unless_it_is_a_speck(tmp_path):
    made = read(tmp_path, re.sub(r'"province": [123]', '"province": 0', sample("azgaar.json")))
    assert holdings_of(made.scenario) == {"aria": ["aria"], "borea": [], "cyra": ["elm"]}
    assert "the ground of 1 land (Borea)" in said(made.notes.left_out)


def test_the_minimal_export_is_refused_with_the_right_one(tmp_path):
    with pytest.raises(ScenarioError, match=r"minimal export.*no cells.*JSON > full"):
        read_changed(tmp_path, "azgaar.json", ('"cells"', '"cultures"'))


def test_a_damaged_cell_is_pointed_out(tmp_path):
    with pytest.raises(ScenarioError, match=r"cells\[5\]: .*\.h"):
        read_changed(tmp_path, "azgaar.json", ('"h": 10', '"h": "deep"'))
