"""Borders, areas and distances from outlines."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from realpolitik.importers.pipeline.draft import Point

Pairs = set[tuple[int, int]]

KILOMETRES_PER_DEGREE = 111.2

# Outlines drawn one by one rarely meet exactly. A gap is a sliver if it is at most this share
# of the smaller province's width...
SLIVER_WIDTH = 0.025
# ...and a sliver or an overlap is a border, not a corner, if it is this many times as long.
SLIVER_LENGTH = 12
# Areas that tile a plane have six neighbours on average. Many more is no map, and takes hours.
MOST_NEIGHBOURS = 30


class PiledUp(Exception):
    """The shapes mostly overlap."""


def polygons_in(shape: Geometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return list(parts[shapely.area(parts) > 0])


def joined(polygons: Sequence[Geometry]) -> Geometry:
    """One valid shape from polygons that may overlap or cross themselves."""
    if len(polygons) == 1 and shapely.is_valid(polygons[0]):
        return polygons[0]
    whole = shapely.union_all(shapely.make_valid(np.array(polygons, dtype=object)))
    parts = polygons_in(whole)
    return parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts)


def centre(shape: Geometry) -> Point:
    """A point well inside the largest part."""
    main = max(polygons_in(shape), key=shapely.area)
    middle = shapely.centroid(main)
    if not shapely.contains(main, middle):
        middle = shapely.point_on_surface(main)
    return middle.x, middle.y


def square_kilometres(shape: Geometry) -> float:
    def equal_area(points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.column_stack([points[:, 0], np.degrees(np.sin(np.radians(points[:, 1])))])

    return float(shapely.area(shapely.transform(shape, equal_area))) * KILOMETRES_PER_DEGREE**2


def on_sphere(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Longitudes and latitudes as points in space, where the date line is no obstacle."""
    longitude, latitude = np.radians(points).T
    ring = np.cos(latitude)
    return np.column_stack([ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)])


def seen_from_a_pole(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The globe on a plane with no date line. Circles stay circles, and so neighbours stay too."""
    longitude, latitude = points.T
    towards = latitude if latitude.sum() >= 0 else -latitude
    radius = np.tan(np.radians(90 - np.clip(towards, -85, 90)) / 2)
    angle = np.radians(longitude)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def neighbours(shapes: Sequence[Geometry]) -> tuple[Pairs, Pairs]:
    """Pairs of indices: those that share a line, and those that would but for sloppy drawing."""
    outlines = np.array(shapes, dtype=object)
    exact, unshared = shared_segments(outlines)
    gaps = np.sqrt([shapely.area(shapely.get_parts(one)).max() for one in shapes]) * SLIVER_WIDTH
    tree = shapely.STRtree(outlines)
    near: list[tuple[int, int]] = []
    for one in np.flatnonzero(~shapely.is_missing(unshared)).tolist():
        near += [(one, other) for other in tree.query(unshared[one], "dwithin", gaps[one]).tolist()]
        if len(near) > MOST_NEIGHBOURS * max(len(shapes), 200):
            raise PiledUp
    sloppy = set()
    for one, other in near:
        both = (min(one, other), max(one, other))
        if one == other or both in exact:
            continue
        if shapely.relate_pattern(unshared[one], outlines[other], "F1*******"):
            exact.add(both)
        elif _runs_along(unshared[one], outlines[one], outlines[other], gaps[[one, other]].min()):
            sloppy.add(both)
    return exact, sloppy - exact


def shared_segments(shapes: NDArray[np.object_]) -> tuple[Pairs, NDArray[np.object_]]:
    """Who shares a segment with whom, and for each shape its coast, or None."""
    parts, shape_of_part = shapely.get_parts(shapes, return_index=True)
    rings, part_of_ring = shapely.get_rings(parts, return_index=True)
    points, ring_of_point = shapely.get_coordinates(rings, return_index=True)
    vertex = np.unique(points[:, 0] + 1j * points[:, 1], return_inverse=True)[1]
    starts = np.flatnonzero((ring_of_point[:-1] == ring_of_point[1:]) & (vertex[:-1] != vertex[1:]))
    low, high = np.sort([vertex[starts], vertex[starts + 1]], axis=0)
    segment = low * len(points) + high
    owner = shape_of_part[part_of_ring[ring_of_point[starts]]]

    order = np.argsort(segment, kind="stable")
    twins = np.flatnonzero(segment[order][:-1] == segment[order][1:])
    first, second = order[twins], order[twins + 1]
    pairs = zip(owner[first].tolist(), owner[second].tolist(), strict=True)

    alone = np.ones(len(starts), dtype=bool)
    alone[first] = alone[second] = False
    unshared = np.full(len(shapes), None, dtype=object)
    if alone.any():
        lines = shapely.linestrings(np.stack([points[starts[alone]], points[starts[alone] + 1]], 1))
        shapely.multilinestrings(np.asarray(lines), indices=owner[alone], out=unshared)
    return {(one, other) for one, other in pairs if one != other}, unshared


def _runs_along(lines: Geometry, own: Geometry, other: Geometry, widest: float) -> bool:
    """Whether the outlines keep together for much longer than the width by which they miss."""
    if shapely.relate_pattern(own, other, "T********"):
        overlap = shapely.intersection(own, other)
        length = shapely.length(overlap) / 2
        misfit = shapely.area(overlap) / (length or 1)
        if length >= max(widest / 2, SLIVER_LENGTH * misfit):
            return True
    else:
        misfit = shapely.distance(lines, other)
    if misfit > widest:
        return bool(shapely.length(shapely.intersection(lines, other)) >= SLIVER_LENGTH * widest)
    reach = min(widest, max(2 * misfit, widest / 250))
    segments = shapely.get_parts(lines)
    shapely.prepare(other)
    close = shapely.multilinestrings(segments[shapely.dwithin(other, segments, reach)])
    nearby = shapely.intersection(other, shapely.buffer(shapely.envelope(close), 2 * reach))
    along = shapely.intersection(close, shapely.buffer(nearby, reach, quad_segs=2))
    return bool(shapely.length(along) >= max(widest / 2, SLIVER_LENGTH * reach))
