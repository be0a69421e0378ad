import json

import numpy as np
import pytest
from shapely import box

from importers.samples import borders_of, holdings_of, read, read_changed, said, sample
from realpolitik import ScenarioError

NAME = "vale.topojson"


def topology(arcs, **areas):
    shapes = [{"type": "Polygon", "id": name, "arcs": [ring]} for name, ring in areas.items()]
    layer = {"type": "GeometryCollection", "geometries": shapes}
    return json.dumps({"type": "Topology", "objects": {"areas": layer}, "arcs": arcs})


def test_the_object_with_most_polygons_is_read(tmp_path):
    made = read_changed(tmp_path, NAME)
    assert (made.format, made.geographic) == ("topojson", True)
    assert holdings_of(made.scenario) == {"aria": ["ashford", "brene"], "borea": ["dunmow"]}
    assert borders_of(made.scenario) == {("ashford", "brene"): 1, ("brene", "dunmow"): 1}
    assert made.shapes["brene"].equals(box(11, 40, 12, 41))
    assert "1 other object (coast): choose one with --part" in said(made.notes.left_out)


def test_another_object_can_be_chosen(tmp_path):
    (shape,) = read_changed(tmp_path, NAME, part="Coast").shapes.values()
    assert shape.equals(box(10, 40, 13, 41))
    with pytest.raises(ScenarioError, match=r"--part: .*did you mean 'shires'"):
        read_changed(tmp_path, NAME, part="shire")


def test_arcs_may_be_numbered_in_text(tmp_path):
    made = read_changed(tmp_path, NAME, ("[[4, -3]]", '[[4.0, "-3"]]'))
    assert made == read_changed(tmp_path, NAME)


def test_each_province_may_be_an_object(tmp_path):
    document = json.loads(sample(NAME))
    document["objects"] = dict(zip("abc", document["objects"]["shires"]["geometries"], strict=True))
    assert read(tmp_path, json.dumps(document)).scenario == read_changed(tmp_path, NAME).scenario


def test_only_a_shared_arc_of_some_length_is_a_border(tmp_path):
    arcs = [
        [[1, 0], [1, 1]],
        [[1, 1], [0, 1], [0, 0], [1, 0]],
        [[1, 0], [2, 0], [2, 1]],
        [[2, 1], [2, 1]],
        [[2, 1], [1, 1]],
        [[2, 1], [3, 1], [3, 2], [2, 2], [2, 1]],
        [[0, -0.001], [0, -1], [1, -1], [1, -0.001], [0, -0.001]],
    ]
    made = read(tmp_path, topology(arcs, a=[0, 1], b=[~0, 2, 3, 4], corner=[~3, 5], sliver=[6]))
    assert [ends for ends, turns in borders_of(made.scenario).items() if turns == 1] == [("a", "b")]


@pytest.mark.parametrize("grid", [None, {"scale": [1, 1], "translate": [0, 0]}])
def test_an_outline_that_ends_on_the_side_of_another_has_a_border(tmp_path, grid):
    """The top's lower side is one slanting line. On the grid, the others only come near it."""
    left, middle, right = [1000, 1001], [2000, 1002], [3000, 1003]
    slant = [4000, 1005] if grid else [4000, 1004]
    arcs = [
        [[2000, 0], middle],
        [middle, left, [1000, 0], [2000, 0]],
        [[2000, 0], [3000, 0], right, middle],
        [[0, 1000], slant, [4000, 2000], [0, 2000], [0, 1000]],
    ]
    if grid:
        arcs = [np.diff(arc, axis=0, prepend=0).tolist() for arc in arcs]
    document = json.loads(topology(arcs, a=[0, 1], b=[2, ~0], top=[3])) | {"transform": grid}
    made = read(tmp_path, json.dumps(document))
    assert borders_of(made.scenario) == {("a", "b"): 1, ("a", "top"): 1, ("b", "top"): 1}


def test_a_collection_within_a_collection_holds_provinces_if_they_are_named(tmp_path):
    def polygon(arc, **more):
        return {"type": "Polygon", "arcs": [[arc]], **more}

    def group(*members, **properties):
        return {"type": "GeometryCollection", "geometries": members, "properties": properties}

    layer = group(
        group(polygon(0, id="Ash"), polygon(1, properties={"name": "Elm"}), country="Aria"),
        group(polygon(2), polygon(3), name="Isles", country="Borea"),
    )
    arcs = [list(box(x, 0, x + 1, 1).exterior.coords) for x in (0, 1, 3, 5)]
    made = read(tmp_path, json.dumps({"type": "Topology", "objects": {"m": layer}, "arcs": arcs}))
    names = {made.scenario.provinces[key].name: key for key in made.scenario.provinces}
    assert holdings_of(made.scenario) == {
        "aria": [names["Ash"], names["Elm"]],
        "borea": [names["Isles"]],
    }


def test_outlines_that_share_no_arc_at_all_go_by_their_shapes(tmp_path):
    arcs = [list(box(x, 0, x + 1, 1).exterior.coords) for x in (0, 1)]
    assert read(tmp_path, topology(arcs, a=[0], b=[1])).borders == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[[0, 1]]", "[[0, 6]]", r"objects.shires.geometries\[0\]: uses arc 6, but the file has 6"),
        ("[[0, 1]]", "[0, 1]", r"geometries\[0\]: its 'arcs' are not rings"),
        ("[[4, 0], [0, 2]]", '[[4, 0], [0, "x"]]', r"arcs\[2\]: is not a list of \[x, y\]"),
        ('"scale"', '"size"', "transform: needs a 'scale'"),
        ('"arcs": [\n', '"lines": [\n', "no list of 'arcs'"),
        ("Polygon", "LineString", "has no polygons, only .*LineString"),
    ],
)
def test_damage_is_pointed_out(tmp_path, old, new, message):
    with pytest.raises(ScenarioError, match=message):
        read_changed(tmp_path, NAME, (old, new))


def test_an_arc_used_over_and_over_is_refused(tmp_path):
    long = [[n, n % 2] for n in range(5_000)]
    with pytest.raises(ScenarioError, match="lie on top of one another"):
        read(tmp_path, topology([long], a=[0] * 100_000))
