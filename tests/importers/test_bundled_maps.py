import json
from functools import cache

import networkx as nx
import pytest
import shapely

from importers.samples import borders_of, graph_of, holdings_of, relations_of
from realpolitik.files import scenario as scenario_files
from realpolitik.support import bundled


@cache
def load(name):
    return scenario_files.read(bundled.scenarios()[name])[0]


@pytest.mark.parametrize("name", ["europe", "europe-1914", "world", "arena"])
def test_a_map_is_connected_and_every_province_lies_in_its_shape(name):
    scenario = load(name)
    assert nx.is_connected(graph_of(scenario))
    assert all(holdings_of(scenario).values())
    features = json.loads(scenario_files.shapes_path(scenario).read_bytes())["features"]
    shapes = {feature["id"]: shapely.geometry.shape(feature["geometry"]) for feature in features}
    assert shapes.keys() == scenario.provinces.keys()
    for key, province in scenario.provinces.items():
        assert shapes[key].distance(shapely.Point(province.position)) < 0.1


def test_europe():
    europe = load("europe")
    assert 35 <= len(europe.lands) <= 50
    assert 300 <= len(europe.provinces) <= 600
    lipetsk = ("kursk", "oryol", "ryazan", "tambov", "tula", "voronezh")
    assert europe.provinces["lipetsk"].borders == lipetsk
    assert europe.provinces["crimea"].owner == "ukraine"
    poles = sum(europe.provinces[key].population for key in holdings_of(europe)["poland"])
    assert poles == pytest.approx(38e6, rel=0.01)
    terrain = [europe.provinces[key].terrain for key in ("lipetsk", "tyrol", "kostroma", "gomel")]
    assert terrain == ["plains", "mountains", "forest", "marsh"]
    assert borders_of(europe)["artois", "london"] == 1
    assert borders_of(europe)["london", "north_sea"] == 2


def test_1914_is_the_same_map_under_other_powers():
    past = load("europe-1914")
    assert borders_of(past) == borders_of(load("europe"))
    owners = [past.provinces[key].owner for key in ("alsace", "warsaw", "lviv", "dublin")]
    assert owners == ["germany", "russia", "austria_hungary", "united_kingdom"]
    assert relations_of(past)["austria_hungary", "germany"] == "alliance"
    assert "approximat" in past.description


def test_the_world():
    world = load("world")
    ground = [province for province in world.provinces.values() if not province.sea]
    assert len(world.lands) >= 195
    assert len(ground) >= 2_000
    assert sum(province.population for province in ground) == pytest.approx(7.68e9, rel=0.01)
