"""Outlines that meet or cross the line where a map of the globe is cut open."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import shapely
from shapely import Geometry, affinity

from realpolitik.importers.pipeline import geometry

# No outline runs this many degrees east in one step: it has gone the other way round.
LEAP = 350
# A box with leaps may as well be a band round the globe, and the standard says that it is.
BOX_POINTS = 5


def neighbours_across(shapes: Sequence[Geometry]) -> geometry.Pairs:
    """Pairs of indices that meet where the map's eastern edge joins its western one."""
    west, _, east, _ = shapely.bounds(shapes).T
    eastern = np.flatnonzero(east > west.min() + 359).tolist()
    western = np.flatnonzero(west < east.max() - 359).tolist()
    if not eastern:
        return set()
    moved = [shapes[at] for at in eastern] + [affinity.translate(shapes[at], 360) for at in western]
    exact, sloppy = geometry.neighbours(moved)
    index, seam = eastern + western, len(eastern)
    across = [(index[a], index[b]) for a, b in exact | sloppy if min(a, b) < seam <= max(a, b)]
    return {(min(both), max(both)) for both in across if both[0] != both[1]}


def cut(polygon: shapely.Polygon) -> Geometry:
    """One that steps over 180°, as the spherical outlines of TopoJSON do, in parts on each side."""
    west, south, east, north = polygon.bounds
    if not (east - west > LEAP and max(-west, east) <= 180.01 and max(-south, north) <= 90.01):
        return polygon
    rings, is_valid = shapely.get_rings(polygon), bool(shapely.is_valid(polygon))
    if not any(_leaps(ring, is_sound_if_flat=is_valid) for ring in rings):
        return polygon
    # Of two rings around a pole either may come first, and the land lies between them.
    between: Geometry = reduce(shapely.symmetric_difference, map(_enclosed, rings))
    return between


def _leaps(ring: Geometry, *, is_sound_if_flat: bool) -> bool:
    """A step from -180° to 180° exactly is an edge of a flat map, if that makes a sound shape."""
    steps = np.abs(np.diff(shapely.get_coordinates(ring)[:, 0]))
    longest = 359.999 if is_sound_if_flat else np.inf
    return len(steps) >= BOX_POINTS and bool(((steps > LEAP) & (steps < longest)).any())


def _enclosed(ring: Geometry) -> Geometry:
    points = shapely.get_coordinates(ring)
    points[:, 0] = np.unwrap(points[:, 0], period=360)
    (first, _), (last, _) = points[0], points[-1]
    if abs(last - first) > 180:
        pole = np.copysign(90, points[:, 1].mean())
        points = np.vstack([points, [[last, pole], [first, pole]]])
    whole = geometry.joined([shapely.Polygon(points)])
    globe = shapely.box(-180, -90, 180, 90)
    copies = [affinity.translate(whole, shift) for shift in (-360, 0, 360)]
    return geometry.joined(list(shapely.intersection(copies, globe)))
