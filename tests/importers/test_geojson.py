import json

import pytest
import shapely
from shapely import box

from importers.samples import borders_of, collection, holdings_of, read, read_changed, said, sample
from realpolitik import ScenarioError


def test_properties_are_guessed(tmp_path):
    scenario = read_changed(tmp_path, "vale.geojson").scenario
    assert holdings_of(scenario) == {
        "aria": ["ashford", "brene"],
        "borea": ["cold_harbour", "dunmow", "elm"],
    }
    brene = scenario.provinces["brene"]
    assert (brene.name, brene.population, brene.position) == ("Brëne", 90_000, (1.5, 0.5))
    assert scenario.lands["aria"].capital == "brene"


def test_corners_are_no_borders_and_the_island_is_linked_to_the_nearest_shore(tmp_path):
    made = read_changed(tmp_path, "vale.geojson")
    assert borders_of(made.scenario) == {
        ("ashford", "brene"): 1,
        ("ashford", "cold_harbour"): 1,
        ("brene", "dunmow"): 1,
        ("cold_harbour", "dunmow"): 1,
        ("dunmow", "elm"): 2,
    }
    assert (made.borders, made.links_added) == (4, 1)


def test_options_name_the_properties(tmp_path):
    text = collection(
        [box(0, 0, 1, 1), box(1, 0, 2, 1)], k=["A-1", "A-2"], t=["X", "Y"], r=["P", "Q"], n=[7, 8]
    )
    scenario = read(tmp_path, text, id="k", name="T", owner="r", population="n").scenario
    province = scenario.provinces["A-2"]
    assert (province.name, province.owner, province.population) == ("Y", "q", 8)


def test_a_misspelt_option_gets_a_suggestion(tmp_path):
    with pytest.raises(ScenarioError, match=r"--owner: .* 'contry'; did you mean 'country'"):
        read_changed(tmp_path, "vale.geojson", owner="contry")


@pytest.mark.parametrize("misfit", [1e-9, 1e-4, 0.005, -1e-9, -1e-4, -0.005, -0.05])
def test_slivers_and_overlaps_make_borders_but_not_at_corners(tmp_path, misfit):
    squares = [
        box(x + misfit, y + misfit, x + 1 - misfit, y + 1 - misfit) for y in (0, 1) for x in (0, 1)
    ]
    made = read(tmp_path, collection(squares))
    assert set(borders_of(made.scenario)) == {("a", "b"), ("a", "c"), ("b", "d"), ("c", "d")}
    assert "4 borders" in said(made.notes.repaired)


@pytest.mark.parametrize(
    ("other", "borders"),
    [
        (box(1, 0.3, 2, 0.31), 1),
        (box(0.4, 0.4, 0.6, 0.6), 1),
        (box(1.1, 0, 2, 1), 0),
        (shapely.Polygon([(1, 0.5), (2, 0), (2, 1)]), 0),
    ],
    ids=["short side without a shared vertex", "enclave without a hole", "strait", "tip"],
)
def test_what_counts_as_a_border(tmp_path, other, borders):
    assert read(tmp_path, collection([box(0, 0, 1, 1), other])).borders == borders


def test_islands_are_linked_across_the_date_line(tmp_path):
    shapes = [box(170, 0, 179, 9), box(-179, 0, -170, 9), box(0, 0, 9, 9)]
    assert ("a", "b") in borders_of(read(tmp_path, collection(shapes)).scenario)


def test_a_pile_of_polygons_is_refused(tmp_path):
    pile = [{"geometry": box(n, n, n + 500, n + 500).__geo_interface__} for n in range(400)]
    with pytest.raises(ScenarioError, match="lie on top of one another"):
        read(tmp_path, json.dumps({"features": pile}))


def test_metres_are_not_taken_for_degrees(tmp_path):
    assert not read(tmp_path, collection([box(5e5, 6e6, 6e5, 7e6)])).geographic
    assert read(tmp_path, collection([box(5, 60, 6, 70)])).geographic


def test_blemishes_are_reported(tmp_path):
    bow_tie = shapely.Polygon([(1, 0), (2, 1), (2, 0), (1, 1)])
    shapes = [box(0, 0, 1, 1), bow_tie, None, shapely.Point(0, 0)]
    made = read(tmp_path, collection(shapes, population=["1,200,000", -99, 1, 1]))
    assert made.scenario.provinces["a"].population == 1_200_000
    assert made.borders == 1
    assert "1 outline (b)" in said(made.notes.repaired)
    assert "2 features (c, d): no polygon" in made.notes.left_out
    assert "b: -99" in said(made.notes.left_out)


def test_a_point_that_may_mark_thousands_is_not_guessed_at(tmp_path):
    text = collection([box(0, 0, 1, 1), box(1, 0, 2, 1)], population=["1.200.000", "45.000"])
    made = read(tmp_path, text)
    assert made.scenario.provinces["a"].population == 1_200_000
    assert "b: 45.000" in said(made.notes.left_out)


def test_ids_are_unique_in_any_script(tmp_path):
    names = ["Łódź", "lodz", "Lodz 2", "Липецк", "???", None]
    text = collection([box(n, 0, n + 1, 1) for n in range(6)], name=names)
    ids = {"lodz", "lodz_3", "lodz_2", "липецк", "province", "province_6"}
    assert set(read(tmp_path, text).scenario.provinces) == ids


def test_features_with_one_id_are_one_province(tmp_path):
    text = collection([box(n, 0, n + 1, 1) for n in range(3)], code=["x", "y", "X "])
    made = read(tmp_path, text, id="code")
    assert {key: shape.area for key, shape in made.shapes.items()} == {"x": 2, "y": 1}


def test_a_map_of_one_country_is_dealt_out(tmp_path):
    made = read_changed(tmp_path, "vale.geojson", ("Borea", "Aria"))
    assert len(made.scenario.lands) == 2


@pytest.mark.parametrize(
    "rewrap",
    [
        lambda features: "\n".join(map(json.dumps, features)),
        lambda features: json.dumps(features),
        lambda features: f"// Shapes\nvar vale = {json.dumps({'features': features})};",
    ],
    ids=["one to a line", "bare list", "script"],
)
def test_other_wrappings(tmp_path, rewrap):
    text = sample("vale.geojson")
    clean = read(tmp_path, text).scenario
    assert read(tmp_path, rewrap(json.loads(text)["features"])).scenario == clean


def in_a_row(tmp_path, **columns):
    document = json.loads(collection([box(x, 0, x + 1, 1) for x in range(3)], **columns))
    for feature in document["features"]:
        del feature["properties"]["name"]
    return read(tmp_path, json.dumps(document))


@pytest.mark.parametrize("key", ["geounit", "Gemeinde"])
def test_names_are_found_under_any_property(tmp_path, key):
    other = {"type": ["Town", "City", "Shire"], "fill": ["#f00", "#0f0", "#00f"], "cc": "XYZ"}
    made = in_a_row(tmp_path, **other, **{key: ["Ash", "Elm", "Oak"]})
    assert sorted(made.scenario.provinces) == ["ash", "elm", "oak"]
    assert f"name from '{key}'" in made.notes.read


def test_names_that_are_made_up_are_announced(tmp_path):
    assert "names of 3 provinces; --name" in said(in_a_row(tmp_path, area=[1, 2, 3]).notes.made_up)


@pytest.mark.parametrize(
    ("key", "kind"), [("ENGTYPE_1", "Water body"), ("featurecla", "Lake"), ("terrain", "ocean")]
)
def test_what_the_file_calls_water_is_sea(tmp_path, key, kind):
    made = in_a_row(tmp_path, label=["Lakeland", "Mere", "Oak"], **{key: ["Shire", kind, "Shire"]})
    assert [key for key, province in made.scenario.provinces.items() if province.sea] == ["mere"]


def test_collections_within_a_collection_are_read(tmp_path):
    whole = json.loads(collection([box(x, 0, x + 1, 1) for x in range(3)]))
    first, *rest = whole["features"]
    nested = whole | {"features": [first, whole | {"features": rest}]}
    assert read(tmp_path, json.dumps(nested)) == read(tmp_path, json.dumps(whole))


@pytest.mark.parametrize("pole", [1, -1])
@pytest.mark.parametrize("last", [175, 180])
@pytest.mark.parametrize("is_coast_first", [True, False])
def test_land_between_two_rings_around_a_pole(tmp_path, pole, last, is_coast_first):
    rings = [
        [[x, pole * latitude] for x in (*range(-180, last + 1, 5), -180)] for latitude in (70, 89)
    ]
    shape = {"type": "Polygon", "coordinates": rings if is_coast_first else rings[::-1]}
    document = json.loads(collection([None, box(0, 0, 1, 1)]))
    document["features"][0]["geometry"] = shape
    assert read(tmp_path, json.dumps(document)).shapes["a"].area == pytest.approx(360 * 19)
