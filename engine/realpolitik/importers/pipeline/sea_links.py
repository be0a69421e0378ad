"""Sea links that make one world of a map in several pieces."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray

from realpolitik.importers.pipeline.draft import SEA_TURNS, Draft, Pair, listed, pair
from realpolitik.importers.pipeline.geometry import on_sphere

POINTS_PER_OUTLINE = 24


def graph_of(draft: Draft) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(draft.regions)
    graph.add_edges_from(draft.borders)
    return graph


def join_islands(draft: Draft) -> int:
    """Add the fewest and shortest links that connect the map, and say how many."""
    pieces = sorted(map(sorted, nx.connected_components(graph_of(draft))), key=len, reverse=True)
    if len(pieces) == 1:
        return 0
    united: nx.utils.UnionFind[str] = nx.utils.UnionFind()
    for piece in pieces:
        united.union(*piece)
    links: list[Pair] = []
    for one, other in _candidates(draft, pieces):
        if united[one] != united[other]:
            united.union(one, other)
            links.append(pair(one, other))
            if len(links) == len(pieces) - 1:
                break
    draft.borders.update(dict.fromkeys(links, SEA_TURNS))
    names = [draft.between(*link) for link in links]
    draft.notes.made_up.append(f"{listed('sea link', names)} to join islands")
    return len(links)


def _candidates(draft: Draft, pieces: Sequence[Sequence[str]]) -> Iterator[Pair]:
    """Likely links, shortest first; then, for what has no place, links to the mainland."""
    keys, places = [], []
    for key, region in draft.regions.items():
        if region.shape is not None:
            outline = shapely.get_coordinates(region.shape)
            points = outline[:: len(outline) // POINTS_PER_OUTLINE + 1].tolist()
        else:
            points = [region.position] if region.position else []
        keys += [key] * len(points)
        places += points
    if places:
        spots = on_sphere(np.array(places)) if draft.geographic else np.array(places)
        for one, other in _near_pairs(spots, on_globe=draft.geographic):
            yield keys[one], keys[other]
    mainland = [key for key in pieces[0] if draft.regions[key].sea] or pieces[0]
    for index, piece in enumerate(pieces[1:]):
        yield piece[0], mainland[index * len(mainland) // (len(pieces) - 1)]


def _near_pairs(spots: NDArray[np.float64], on_globe: bool) -> list[list[int]]:
    """The sides of a Delaunay triangulation, among which is every shortest link."""
    from scipy.spatial import ConvexHull, Delaunay

    if len(spots) < 8:
        sides = np.array(list(combinations(range(len(spots)), 2)), dtype=int).reshape(-1, 2)
    else:
        # Joggling ("QJ") copes with points that coincide or lie in a line.
        centred = spots - spots.mean(axis=0)
        scaled = centred / (np.abs(centred).max() or 1)
        scaled = scaled + np.random.RandomState(0).uniform(-1e-6, 1e-6, scaled.shape)
        triangles = (ConvexHull if on_globe else Delaunay)(scaled, qhull_options="QJ").simplices
        sides = np.concatenate([triangles[:, [0, 1]], triangles[:, [1, 2]], triangles[:, [0, 2]]])
    sides = np.unique(np.sort(sides, axis=1), axis=0)
    lengths = ((spots[sides[:, 0]] - spots[sides[:, 1]]) ** 2).sum(axis=1)
    return list(sides[np.argsort(lengths, kind="stable")].tolist())
