"""Ways over water, which outlines do not show: across narrow seas, and to islands."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray

from realpolitik.importers.pipeline import geometry
from realpolitik.importers.pipeline.draft import Draft, Pair, listed, pair
from realpolitik.importers.pipeline.geometry import KILOMETRES_PER_DEGREE

# A sea is narrow at half the usual width of a province. On the globe that is held between these
# kilometres, so that Dover always has a crossing and the Atlantic never.
NARROW_KILOMETRES = (50, 150)
POINTS_PER_NARROW_SEA = 4
MOST_SHORE_POINTS = 100_000


def add_sea_links(draft: Draft, *, cross_narrows: bool) -> int:
    """Add links until the map is connected, and say how many."""
    shores = _Shores(draft)
    crossings = _cross_narrows(draft, shores) if cross_narrows else []
    _add(draft, crossings, "across narrow seas")
    joins = _join_islands(draft, shores)
    _add(draft, joins, "to join islands")
    homeward = _join_homelands(draft, shores) if cross_narrows else []
    _add(draft, homeward, "to islands that had a way only through an outlying part")
    return len(crossings) + len(joins) + len(homeward)


def _add(draft: Draft, links: list[Pair], purpose: str) -> None:
    if links:
        for link in links:
            draft.borders[link] = max(draft.regions[key].link_turns for key in link)
        names = [draft.between(*link) for link in links]
        draft.notes.made_up.append(f"{listed('sea link', names)} {purpose}")


class _Shores:
    """Points along every coast, and the gaps between them. On the globe, lengths are in degrees."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.keys = list(draft.regions)
        self.shapes = np.array([region.shape for region in draft.regions.values()], dtype=object)
        self.drawn = np.flatnonzero(~shapely.is_missing(self.shapes))

    @cached_property
    def narrow(self) -> float:
        shapes = self.shapes[self.drawn]
        areas = shapely.area(shapes)
        if not self._draft.geographic:
            return math.sqrt(np.median(areas)) / 2
        latitudes = shapely.bounds(shapes)[:, 1::2].mean(axis=1)
        width = math.sqrt(np.median(areas * np.abs(np.cos(np.radians(latitudes)))))
        least, most = (kilometres / KILOMETRES_PER_DEGREE for kilometres in NARROW_KILOMETRES)
        return min(max(width / 2, least), most, 2 * width)

    @cached_property
    def points(self) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """Each with the number of its province. One that has no outline has its position."""
        regions = enumerate(self._draft.regions.values())
        undrawn = {at: region.position for at, region in regions if region.shape is None}
        placed = {at: position for at, position in undrawn.items() if position}
        points = np.array(list(placed.values()), dtype=float).reshape(-1, 2)
        owners = np.array(list(placed), dtype=np.intp)
        if len(self.drawn) == 0:
            return points, owners
        coasts = geometry.shared_segments(self.shapes[self.drawn])[1]
        length = np.nansum(shapely.length(coasts))
        step = max(self.narrow / POINTS_PER_NARROW_SEA, length / MOST_SHORE_POINTS) or 1
        along, coast = shapely.get_coordinates(shapely.segmentize(coasts, step), return_index=True)
        cells = np.column_stack([coast, np.floor(along / step * 2)])
        kept = np.unique(cells, axis=0, return_index=True)[1]
        return np.vstack([points, along[kept]]), np.append(owners, self.drawn[coast[kept]])

    @cached_property
    def gaps(self) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """Pairs of points in different provinces, and their lengths, shortest first."""
        points, owners = self.points
        on_globe = self._draft.geographic
        sides = _triangle_sides(geometry.seen_from_a_pole(points) if on_globe else points)
        sides = sides[owners[sides[:, 0]] != owners[sides[:, 1]]]
        spots = np.degrees(geometry.on_sphere(points)) if on_globe else points
        lengths = np.linalg.norm(spots[sides[:, 0]] - spots[sides[:, 1]], axis=1)
        order = np.argsort(lengths, kind="stable")
        return sides[order], lengths[order]


def _triangle_sides(spots: NDArray[np.float64]) -> NDArray[np.intp]:
    """The sides of a Delaunay triangulation, among which is every shortest link."""
    if len(spots) < 8:
        return np.array(list(combinations(range(len(spots)), 2)), dtype=np.intp).reshape(-1, 2)
    from scipy.spatial import Delaunay

    # Joggling ("QJ") copes with points that coincide or lie in a line.
    centred = spots - spots.mean(axis=0)
    scaled = centred / (np.abs(centred).max() or 1)
    scaled = scaled + np.random.RandomState(0).uniform(-1e-6, 1e-6, scaled.shape)
    triangles = Delaunay(scaled, qhull_options="QJ").simplices.astype(np.intp)
    sides = np.sort(triangles[:, [0, 1, 1, 2, 0, 2]].reshape(-1, 2), axis=1)
    return np.column_stack(np.divmod(np.unique(sides @ [len(spots), 1]), len(spots)))


def _cross_narrows(draft: Draft, shores: _Shores) -> list[Pair]:
    """Coasts that face each other over open water, away from any neighbour that they share."""
    if len(shores.drawn) < 2:
        return []
    keys, shapes = shores.keys, shores.shapes
    (points, owners), (sides, lengths) = shores.points, shores.gaps
    sides = sides[lengths <= shores.narrow]
    graph = draft.graph()
    dry = {keys[at] for at in shores.drawn if not draft.regions[keys[at]].sea}
    tree = shapely.STRtree(shapes)
    shapely.prepare(shapes)
    settled: set[Pair] = set(draft.borders)
    links = []
    for side, (a, b) in zip(sides, owners[sides].tolist(), strict=True):
        link = pair(keys[a], keys[b])
        if link in settled or not dry.issuperset(link):
            continue
        shared = [draft.regions[key].shape for key in nx.common_neighbors(graph, *link)]
        if any(
            (shared and shapely.dwithin(shared, way, shores.narrow / 2).any())
            or shapely.intersects(shapes[np.setdiff1d(tree.query(way), (a, b))], way).any()
            for way in _ways(points[side], on_globe=draft.geographic)
        ):
            continue
        settled.add(link)
        if not shapely.intersects(shapes[a], shapes[b]):
            links.append(link)
    return links


def _ways(ends: NDArray[np.float64], *, on_globe: bool) -> Iterator[shapely.LineString]:
    """The line between two shores; over the date line, once for each edge of the map."""
    start, end = ends
    leap = np.array([360 * round((start[0] - end[0]) / 360) * on_globe, 0])
    # Its very ends may be corners of other provinces.
    line = start + np.outer((0.01, 0.99), end + leap - start)
    yield shapely.LineString(line)
    if leap.any():
        yield shapely.LineString(line - leap)


def _join_islands(draft: Draft, shores: _Shores) -> list[Pair]:
    """The fewest and shortest links that connect the map."""
    graph = draft.graph()
    graph.remove_nodes_from([key for key, region in draft.regions.items() if region.is_scenery])
    pieces = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    if len(pieces) == 1:
        return []
    united: nx.utils.UnionFind[str] = nx.utils.UnionFind()
    for piece in pieces:
        united.union(*piece)
    links: list[Pair] = []
    for one, other in _candidates(draft, shores, pieces):
        if united[one] != united[other]:
            united.union(one, other)
            links.append(pair(one, other))
            if len(links) == len(pieces) - 1:
                break
    return links


def _join_homelands(draft: Draft, shores: _Shores) -> list[Pair]:
    """Britain's way to the world must not lie through Cyprus, though one outline holds both."""
    scattered = np.flatnonzero(shapely.get_num_geometries(shores.shapes) > 1).tolist()
    if not scattered:
        return []
    (points, owners), (sides, lengths) = shores.points, shores.gaps
    homelands = np.full(len(shores.keys), None, dtype=object)
    for at in scattered:
        homelands[at] = max(geometry.polygons_in(shores.shapes[at]), key=shapely.area)
    shapely.prepare(homelands)
    at_home = shapely.dwithin(homelands[owners], shapely.points(points), shores.narrow / 1000)
    views: dict[int, list[tuple[float, Pair]]] = {}
    for gap, end in np.argwhere(at_home[sides]).tolist():
        here, there = owners[sides[gap, [end, 1 - end]]].tolist()
        link = pair(shores.keys[here], shores.keys[there])
        views.setdefault(here, []).append((lengths[gap], link))
    links: dict[Pair, None] = {}
    for (shortest, nearest), *farther in views.values():
        near = [link for length, link in farther if length <= 2 * shortest + shores.narrow]
        is_open = any(link in draft.borders for link in [nearest, *near])
        if shortest > shores.narrow and not is_open:
            links[nearest] = None
    return list(links)


def _candidates(draft: Draft, shores: _Shores, pieces: Sequence[Sequence[str]]) -> Iterator[Pair]:
    """Likely links, shortest first; then, for what has no place, links to the mainland."""
    for one, other in shores.points[1][shores.gaps[0]].tolist():
        yield shores.keys[one], shores.keys[other]
    mainland = [key for key in pieces[0] if draft.regions[key].sea] or pieces[0]
    for index, piece in enumerate(pieces[1:]):
        yield piece[0], mainland[index * len(mainland) // (len(pieces) - 1)]
