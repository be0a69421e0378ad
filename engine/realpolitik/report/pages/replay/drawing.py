"""The map as the page draws it: flat, in whole numbers, with y pointing down."""

from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np
import shapely

from realpolitik.game import Game
from realpolitik.report.pages.replay import placing, projection
from realpolitik.report.pages.replay.cells import Shapes, cells
from realpolitik.report.pages.replay.outlines import read_outlines
from realpolitik.report.pages.replay.projection import Points

# Units across a usual province: fine enough to zoom in on one, and no finer.
_DETAIL = 400
# A hole less than this across is a flaw in the outline, and would be drawn as a speck of coast.
_SPECK = 25


def draw(game: Game) -> dict[str, Any]:
    numbers = {key: at for at, key in enumerate(game.provinces)}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(numbers.values())
    graph.add_edges_from((numbers[one], numbers[other]) for one, other in game.graph.edges)
    is_sea = np.array([province.sea for province in game.provinces.values()])
    shapes, points, lines = _geometry(game, graph, is_sea)

    drawn = shapes[shapely.area(shapes) > 0]
    scale = _DETAIL / np.sqrt(np.median(shapely.area(drawn)))
    left, _, _, top = shapely.total_bounds(drawn)

    def whole(plane: Points) -> Any:
        return np.round((plane - [left, top]) * [scale, -scale]).astype(np.int64)

    def steps(plane: Points) -> Any:
        return np.diff(whole(plane), axis=0, prepend=0).ravel().tolist()

    borders = np.array(graph.edges, dtype=int).reshape(-1, 2)
    touch = shapely.dwithin(shapes[borders[:, 0]], shapes[borders[:, 1]], 4 / scale)
    return {
        "rings": [
            [steps(ring) for ring in _rings(shape, (_SPECK / scale) ** 2)] for shape in shapes
        ],
        "points": whole(points).tolist(),
        "areas": np.round(np.nan_to_num(shapely.area(shapes)) * scale**2).astype(int).tolist(),
        "borders": (borders + 1).tolist(),
        # Borders that the outlines do not show.
        "links": (borders[~touch & ~is_sea[borders].any(axis=1)] + 1).tolist(),
        "graticule": [steps(line) for line in lines],
    }


def _geometry(
    game: Game, graph: "nx.Graph[int]", is_sea: Any
) -> tuple[Shapes, Points, list[Points]]:
    """Each province's outline (None for a sea that has none) and point, and the graticule."""
    specs = game.scenario.provinces
    points = np.array([specs[key].position or (np.nan, np.nan) for key in game.provinces], float)
    outlines, geographic = read_outlines(game)
    if not outlines:
        points = placing.place(graph, points / (np.nanmax(np.abs(points), initial=0) or 1))
        return cells(graph, points), points, []

    shapes = np.array([outlines.get(key) for key in game.provinces], dtype=object)
    lines = []
    if geographic:
        project = projection.suited_to(shapely.get_coordinates(shapes))
        # A long straight line of the file is a curve on the map.
        shapes, points = shapely.transform(shapely.segmentize(shapes, 3), project), project(points)
        lines = projection.graticule(project)
    is_drawn = ~shapely.is_missing(shapes)
    points[is_drawn] = [_heart(shape) for shape in shapes[is_drawn]]
    points = placing.fill_in(graph, points)
    dots = ~is_drawn & ~is_sea
    shapes[dots] = shapely.buffer(shapely.points(points[dots]), placing.spacing(points) / 4)
    return shapes, points, lines


def _heart(outline: shapely.Geometry) -> Points:
    """A point well inside its largest part, near the middle of it."""
    largest = max(shapely.get_parts(outline), key=lambda part: part.area)
    middle = shapely.centroid(largest)
    size = np.sqrt(largest.envelope.area)
    if largest.is_valid and largest.contains(middle.buffer(size / 12, quad_segs=2)):
        return np.asarray(shapely.get_coordinates(middle)[0])
    return np.asarray(
        shapely.get_coordinates(shapely.maximum_inscribed_circle(largest, size / 30))[0]
    )


def _rings(outline: shapely.Geometry | None, least_hole: float) -> Iterator[Points]:
    for part in shapely.get_parts(outline):
        holes = (
            ring for ring in shapely.get_rings(part)[1:] if shapely.Polygon(ring).area > least_hole
        )
        for ring in (*shapely.get_rings(part)[:1], *holes):
            yield shapely.get_coordinates(ring)[:-1]
