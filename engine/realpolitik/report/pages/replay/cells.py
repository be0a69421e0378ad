"""Outlines for a map that has only points: a cell each, with water where there is no border."""

from typing import Any

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import KDTree

from realpolitik.report.pages.replay.placing import spacing
from realpolitik.report.pages.replay.projection import Points

Shapes = NDArray[Any]

# Past this many provinces, cutting each cell to a coastline takes too long.
_MOST_WITH_A_COAST = 1_500


def cells(graph: "nx.Graph[int]", points: Points) -> Shapes:
    gap = spacing(points)
    sites = shapely.points(points)
    frame = shapely.box(*(points.min(axis=0) - 4 * gap), *(points.max(axis=0) + 4 * gap))
    diagram = shapely.voronoi_polygons(shapely.MultiPoint(points), extend_to=frame, ordered=True)
    whole: Shapes = shapely.get_parts(diagram) if len(points) > 1 else np.array([frame])
    if len(points) > _MOST_WITH_A_COAST:
        reach = np.median(KDTree(points).query(points, 9)[0][:, -1])
        return np.asarray(shapely.intersection(whole, shapely.buffer(sites, reach, quad_segs=3)))
    cut = shapely.segmentize(
        shapely.intersection(whole, _coast(graph, points, whole, gap)), gap / 24
    )
    return np.asarray(shapely.transform(cut, lambda plane: plane + _ripple(plane / gap) * gap))


def _ripple(plane: Points) -> Points:
    """A small shift that varies smoothly from place to place, so that no line is ruler-straight."""
    shift = np.zeros_like(plane)
    for wave in range(12):
        frequency, heading = 4 * 1.22**wave, wave * 2.4
        along = np.array([np.cos(heading), np.sin(heading)])
        height = np.sin(plane @ along * frequency + wave**2) * 0.17 / frequency
        shift += height[:, None] * [-along[1], along[0]]
    return shift


def _coast(graph: "nx.Graph[int]", points: Points, whole: Shapes, gap: float) -> shapely.Geometry:
    nearest = KDTree(points).query(points, 2)[0][:, 1]
    reach = np.clip(nearest, gap * 0.8, gap * 1.15) * 0.55
    ground = list(shapely.buffer(shapely.points(points), reach))
    straits = []
    for one, other in shapely.STRtree(whole).query(whole, "intersects").T.tolist():
        if one >= other:
            continue
        ridge = shapely.intersection(whole[one], whole[other])
        if not graph.has_edge(one, other):
            straits.append(ridge.buffer(gap * 0.07))
        elif np.linalg.norm(points[one] - points[other]) < 1.45 * max(nearest[[one, other]]):
            ground.append(shapely.convex_hull(shapely.union(ground[one], ground[other])))
    filled = shapely.union_all(ground).buffer(gap * 0.16).buffer(-gap * 0.16)
    cut = filled.difference(shapely.union_all(straits))
    return cut.buffer(-gap * 0.08).buffer(gap * 0.08).simplify(gap * 0.003)
