"""What goes into a replay, without a browser."""

import json
from itertools import accumulate, combinations, product

import numpy as np
import pytest
import shapely

from helpers import chain, command, relations, star
from realpolitik import Game
from realpolitik.errors import GameWarning
from realpolitik.report.pages import replay
from realpolitik.report.pages.replay import colours, drawing, projection
from realpolitik.report.pages.replay.contents import contents


def value_at(changes, frame):
    frames = accumulate(changes[::2])
    return sum(step for at, step in zip(frames, changes[1::2], strict=True) if at <= frame)


def outlines(game):
    """What is drawn of each province, and the pairs that are joined by a dashed line."""
    drawn, ids = drawing.draw(game), list(game.provinces)
    shapes = {
        id: shapely.MultiPolygon([[np.reshape(ring, (-1, 2)).cumsum(axis=0)] for ring in rings])
        for id, rings in zip(ids, drawn["rings"], strict=True)
    }
    return shapes, {frozenset(ids[at - 1] for at in link) for link in drawn["links"]}


def grid(size, position):
    provinces = {
        f"p{x}_{y}": {
            "owner": "a",
            "borders": [f"p{x - 1}_{y}"] * (x > 0) + [f"p{x}_{y - 1}"] * (y > 0),
        }
        | ({"position": spot} if (spot := position(x, y)) else {})
        for x, y in product(range(size), repeat=2)
    }
    return {"lands": {"a": {}}, "provinces": provinces | {"island": {}}}


def test_every_turn_is_recorded_and_neighbours_never_share_a_colour():
    game, frames = Game("europe", seed=2), []
    recording = replay.Recording(game)
    for _ in range(40):
        game.run(1)
        recording.add_turn()
        frames.append({id: it.owner for id, it in game.provinces.items()})
    data = contents(recording)
    lands = [None, *game.lands]
    painted = {land["id"]: land["colour"] for land in data["lands"]}
    for frame, owners in enumerate(frames, 1):
        shown = [
            lands[value_at(it, frame)] for it in data["histories"][0]["provinceTracks"]["owner"]
        ]
        assert shown == list(owners.values())
        for a, b in ((owners[one], owners[other]) for one, other in game.graph.edges):
            assert not (a and b) or a == b or painted[a] != painted[b]
    assert game.hash == Game("europe", seed=2).run(40).hash


def test_more_neighbours_than_the_palette_has_colours(start):
    game = start(star(*((f"p{number}", f"land{number}", 0) for number in range(200))))
    assert len(set(colours.paint(game).values())) == 200


def test_a_lands_colour_does_not_depend_on_the_history():
    opening = colours.paint(Game("crowns"))
    for seed, turns in ((1, 10), (2, 25)):
        painted = colours.paint(Game("crowns", seed=seed).run(turns))
        assert {land: painted[land] for land in opening} == opening


def test_a_page_is_the_same_whether_watched_or_played_again(tmp_path):
    command("run", "ultimatum", "--html", tmp_path / "watched.html", PYTHONHASHSEED="5")
    replay.write(Game("ultimatum").run(), tmp_path / "again.html")
    assert (tmp_path / "watched.html").read_bytes() == (tmp_path / "again.html").read_bytes()


def test_orders_for_the_coming_turn_belong_to_that_turn(start):
    game = start(chain(("a1", "a", 9), ("b1", "b", 0), relations=relations(alliance="a-b")))
    game.order("a", "end_alliance", other="b")
    recording = replay.Recording(game)
    assert contents(recording)["histories"][0]["events"]["text"] == []
    game.run(1)
    recording.add_turn()
    [data] = contents(recording)["histories"]
    ((_, _, changes),) = data["relations"]
    assert [data["words"][value_at(changes, frame)] for frame in (0, 1)] == ["alliance", "pact"]


@pytest.mark.parametrize(
    "position",
    [
        lambda x, y: [x, y],
        lambda x, y: [x * 1e-9, y * 1e-9],
        lambda x, y: [x * 1e200, y * 1e200],
        lambda x, y: None,
        lambda x, y: [3, 3],
        lambda x, y: [x, 0],
        lambda x, y: [x, y] if (x + 2 * y) % 5 else None,
    ],
    ids=["given", "tiny", "huge", "none", "all alike", "in a line", "some missing"],
)
def test_a_map_without_shapes_shows_each_border_and_no_other(start, position):
    game = start(grid(5, position))
    shapes, links = outlines(game)
    assert all(shape.area > 0 for shape in shapes.values())
    for one, other in combinations(shapes, 2):
        is_shown = shapes[one].distance(shapes[other]) < 6 or {one, other} in links
        assert is_shown == game.graph.has_edge(one, other), (one, other)


def test_a_large_map_is_laid_out_from_its_graph(start):
    shapes, _ = outlines(start(grid(40, lambda x, y: None)))
    near, far = (shapes["p5_5"].centroid.distance(shapes[it].centroid) for it in ("p5_6", "p30_30"))
    assert 0 < near < far / 10


def test_y_points_up(start):
    shapes, _ = outlines(start(grid(2, lambda x, y: [x, y])))
    assert shapes["p0_1"].centroid.y < shapes["p0_0"].centroid.y
    assert shapes["p1_0"].centroid.x > shapes["p0_0"].centroid.x


@pytest.mark.parametrize(
    "corners", [[(-10, 35), (60, 70)], [(170, -40), (-170, -10)], [(-170, -50), (170, 70), (10, 0)]]
)
def test_projections_keep_areas_true(corners):
    project = projection.suited_to(np.array(corners, dtype=float))
    for x, y in corners:
        area = shapely.transform(shapely.box(x, y, x + 0.1, y + 0.1), project).area
        assert area == pytest.approx(np.radians(0.1) ** 2 * np.cos(np.radians(y + 0.05)), rel=1e-3)


def test_a_region_across_the_date_line_stays_in_one_piece():
    corners = np.array([(175.0, -20), (-175, -20)])
    (west, _), (east, _) = projection.suited_to(corners)(corners)
    assert 0 < east - west < 0.2


def square(id, x):
    return {"id": id, "geometry": shapely.box(x, 0, x + 1, 1).__geo_interface__}


def test_a_province_without_a_shape_is_a_dot(start, write):
    path = write(
        "s.geojson", "\ufeff" + json.dumps({"features": [square("a1", 0), square("b1", 1)]})
    )
    shapes, links = outlines(
        start(chain(("a1", "a", 0), ("b1", "b", 0), ("c1", "c", 0), shapes=str(path)))
    )
    assert shapes["a1"].area == shapes["b1"].area > shapes["c1"].area > 0
    assert {"a1", "b1"} not in links


@pytest.mark.parametrize(
    "text",
    [
        None,
        '{"features": [',
        "[]",
        json.dumps({"features": [square("elsewhere", 0)]}),
        json.dumps({"features": [{"id": "a1", "geometry": {"type": "Polygon", "coordinates": 3}}]}),
        json.dumps({"geographic": True, "features": [square("a1", 500_000)]}),
    ],
)
def test_bad_shapes_give_a_warning_and_still_a_map(start, write, tmp_path, text):
    path = write("bad.geojson", text) if text else tmp_path / "bad.geojson"
    game = start(chain(("a1", "a", 0), ("b1", "b", 0), shapes=str(path)))
    with pytest.warns(GameWarning, match=r"bad\.geojson: .*drawn without its shapes"):
        shapes, _ = outlines(game)
    assert all(shape.area > 0 for shape in shapes.values())


def test_the_page_never_replaces_an_input_or_another_output(write, tmp_path):
    write("s.geojson", "kept")
    write("s.toml", chain(("a1", "a", 0), shapes="s.geojson"))
    for more in (["s.toml"], ["s.geojson"], ["x", "--save", "x"], ["missing/x.html"]):
        done = command("run", "s.toml", "--html", *more, cwd=tmp_path)
        assert done.returncode == 2 and more[0] in done.stderr
    assert sorted(it.name for it in tmp_path.iterdir()) == ["s.geojson", "s.toml"]
    assert (tmp_path / "s.geojson").read_text(encoding="utf-8") == "kept"
