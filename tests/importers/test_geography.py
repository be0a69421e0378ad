"""What outlines imply: capitals, crossings and the date line."""

import pytest
import shapely
from shapely import MultiPolygon, box

from importers.samples import borders_of, collection, read

BRITAIN = box(-5, 50, 1, 56)


def borders(folder, *shapes):
    return borders_of(read(folder, collection(shapes)).scenario)


@pytest.mark.parametrize(
    ("land", "homeland", "colony"),
    [
        ("France", "FRANCE", "Algeria"),
        ("Italy", "Kingdom of Italy", "Libya"),
        ("Russian Empire", "Russia", "Prussia"),
        ("United Kingdom", "United Kingdom of Great Britain and Ireland", "India"),
        ("Netherlands", "The Netherlands", "Netherlands Indies"),
    ],
)
@pytest.mark.parametrize("people", [[None, None], [9_000, 1_000]])
def test_the_capital_is_in_the_homeland(tmp_path, land, homeland, colony, people):
    shapes = [box(0, 0, 30, 30), box(0, 40, 5, 45)]
    text = collection(shapes, name=[colony, homeland], owner=[land] * 2, population=people)
    scenario = read(tmp_path, text).scenario
    (only,) = scenario.lands.values()
    assert scenario.provinces[only.capital].name == homeland


def test_with_no_name_or_census_to_go_by_it_is_amid_the_main_block(tmp_path):
    shapes = [box(0, 0, 30, 30), *(box(x, 40, x + 1, 41) for x in range(3))]
    assert read(tmp_path, collection(shapes, owner=["X"] * 4)).scenario.lands["x"].capital == "c"


@pytest.mark.parametrize("coast", [49.5, 47], ids=["narrow sea", "wide sea"])
@pytest.mark.parametrize("scale", [1, 1_000], ids=["degrees", "plane"])
def test_an_island_has_a_crossing_though_its_colony_has_a_border(tmp_path, coast, scale):
    empire = MultiPolygon([BRITAIN, box(30, 33, 31, 35)])
    shapes = [empire, box(-5, 40, 8, coast), box(8, 40, 30, coast), box(30, 35, 40, coast)]
    found = borders(tmp_path, *shapely.transform(shapes, lambda points: points * scale))
    assert found == {("a", "b"): 2, ("a", "d"): 1, ("b", "c"): 1, ("c", "d"): 1}


@pytest.mark.parametrize(("strait", "turns"), [(0.3, 2), (3, None)])
def test_a_strait_is_crossed_though_there_is_a_way_round(tmp_path, strait, turns):
    shores = [box(0, 0, 5, 5), box(5 + strait, 0, 15, 5)]
    found = borders(tmp_path, *shores, box(0, 5, 1, 20), box(1, 19, 14, 20), box(14, 5, 15, 20))
    assert found.get(("a", "b")) == turns
    assert len(found) == 4 + bool(turns)


def test_no_crossing_leads_over_a_thin_province(tmp_path):
    found = borders(tmp_path, box(0, 0, 5, 5), box(5.1, -1, 5.2, 6), box(5.3, 0, 10, 5))
    assert found == {("a", "b"): 2, ("b", "c"): 2}


@pytest.mark.parametrize(("west", "east"), [(-180, 180), (-179.9999, 179.9999), (0, 360)])
def test_the_two_edges_of_the_globe_meet(tmp_path, west, east):
    shapes = [box(east - 9, 0, east, 9), box(west, 0, west + 9, 9), box(west, 9, west + 9, 18)]
    assert borders(tmp_path, *shapes) == {("a", "b"): 1, ("b", "c"): 1}


def test_a_strait_on_the_date_line_is_crossed(tmp_path):
    shapes = [box(170, 0, 179.8, 9), box(-179.8, 0, -170, 9), box(-170, 0, 0, 9), box(0, 0, 170, 9)]
    assert borders(tmp_path, *shapes)["a", "b"] == 2


def test_an_outline_that_steps_over_the_date_line_does_not_circle_the_globe(tmp_path):
    points = [(170, 0), (179, 0), (-179, 0), (-170, 0), (-170, 9), (-179, 9), (179, 9), (170, 9)]
    shapes = [shapely.Polygon(points), box(-170, 0, -160, 9), box(0, 0, 9, 9)]
    made = read(tmp_path, collection(shapes))
    assert (made.shapes["a"].area, made.borders) == (180, 1)


def test_a_features_own_id_names_it_though_a_property_is_called_id(tmp_path):
    text = collection([BRITAIN], name=[None], id=[7]).replace('"prop', '"id": "Albion", "prop')
    assert read(tmp_path, text).scenario.provinces["albion"].name == "Albion"
