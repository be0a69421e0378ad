"""A point for each province, from what the scenario gives and else from its borders."""

import networkx as nx
import numpy as np
from scipy.sparse import csgraph
from scipy.spatial import KDTree

from realpolitik.report.pages.replay.projection import Points

_PIVOTS = 40
_MOST_RELAXED = 600
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def place(graph: "nx.Graph[int]", given: Points) -> Points:
    """Nodes are rows of `given`, which is NaN where nothing is known. No two points coincide."""
    known = np.isfinite(given).all(axis=1)
    if len(np.unique(given[known], axis=0)) < min(len(given), 2) or known.mean() < 0.5:
        return _apart(_lay_out(graph))
    return fill_in(graph, given)


def fill_in(graph: "nx.Graph[int]", given: Points) -> Points:
    """Each unknown point goes among its neighbours, or below the map if it has none."""
    points = given.copy()
    known = np.isfinite(points.sum(axis=1))
    if not known.all():
        gap, corner = spacing(points[known]), points[known].min(axis=0)
        for layer in list(nx.bfs_layers(graph, np.flatnonzero(known).tolist()))[1:]:
            for node in layer:
                beside = [other for other in graph[node] if known[other]]
                aside = _spiral(node) * gap * (0.7 if len(beside) == 1 else 0.1)
                points[node], known[node] = points[beside].mean(axis=0) + aside, True
        for at, node in enumerate(np.flatnonzero(~known).tolist()):
            points[node] = corner + np.array([at % 20, -2 - at // 20]) * gap * 2
    return _apart(points)


def spacing(points: Points) -> float:
    """The usual distance from a point to the nearest other."""
    distinct = np.unique(points, axis=0)
    if len(distinct) < 2:
        return 1.0
    return float(np.median(KDTree(distinct).query(distinct, 2)[0][:, 1]))


def _spiral(number: int) -> Points:
    return np.array([np.cos(number * _GOLDEN_ANGLE), np.sin(number * _GOLDEN_ANGLE)])


def _apart(points: Points) -> Points:
    gap, seen = spacing(points), dict[tuple[float, ...], int]()
    for point in points:
        spot = tuple(np.round(point / gap, 2))
        seen[spot] = earlier = seen.get(spot, -1) + 1
        point += _spiral(earlier) * np.sqrt(earlier) * gap / 2
    return points


def _lay_out(graph: "nx.Graph[int]") -> Points:
    """Each connected part by itself, a border being about 1 long; then the parts in rows."""
    parts = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    points = np.zeros((len(graph), 2))
    width = 1.8 * np.sqrt(len(graph) + 4 * len(parts))
    x = y = row_height = 0.0
    for part in parts:
        placed = _lay_out_part(graph, part)
        placed -= placed.min(axis=0)
        across, high = placed.max(axis=0) + 2
        if x and x + across > width:
            x, y, row_height = 0, y + row_height, 0
        points[part] = (placed + np.array([x, y])) * [1, -1]
        x, row_height = x + across, max(row_height, high)
    return points


def _lay_out_part(graph: "nx.Graph[int]", nodes: list[int]) -> Points:
    """Pivot scaling (Brandes and Pich), then stress majorisation if the part is small enough."""
    size = len(nodes)
    if size < 3:
        return np.array([[at, 0.0] for at in range(size)])
    matrix = nx.to_scipy_sparse_array(graph, nodes, weight=None)
    # Older versions of scipy search only with indexes of 32 bits.
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    rows = [csgraph.shortest_path(matrix, indices=0)]
    while len(rows) < min(size, _PIVOTS):
        rows.append(csgraph.shortest_path(matrix, indices=int(np.min(rows, axis=0).argmax())))
    squares = np.square(rows).T
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    axes, weights, _ = np.linalg.svd(centred, full_matrices=False)
    points: Points = axes[:, :2] * np.sqrt(weights[:2])
    starts, ends = matrix.nonzero()
    points /= np.linalg.norm(points[starts] - points[ends], axis=1).mean()
    points += np.array([_spiral(node) for node in range(size)]) / 10
    return _relax(points, csgraph.shortest_path(matrix)) if size <= _MOST_RELAXED else points


def _relax(points: Points, wanted: Points) -> Points:
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    spread = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True, rcond=1e-10)
    for _ in range(80):
        lengths = np.linalg.norm(points[:, None] - points, axis=2)
        pulls = weights * wanted / np.maximum(lengths, 1e-9)
        points = spread @ (pulls.sum(axis=1)[:, None] * points - pulls @ points)
    return points
