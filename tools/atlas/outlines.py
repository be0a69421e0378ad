"""Seas drawn between the coasts, and outlines that fit together without a gap."""

from collections import defaultdict

import numpy as np
import shapely
from shapely import Geometry

from realpolitik.importers.pipeline import geometry

GRID = 0.001


def draw_seas(marks: dict[str, list], water: Geometry) -> dict[str, Geometry]:
    """Water belongs to the sea with the nearest mark, unless land lies between. Lakes to none."""
    names = [name for name, points in marks.items() for _ in points]
    points = shapely.points([point for points in marks.values() for point in points])
    cells = shapely.voronoi_polygons(shapely.multipoints(points), extend_to=water, ordered=True)
    parts, cut_off = defaultdict(list), []
    for name, point, cell in zip(names, points, cells.geoms, strict=True):
        if not water.contains(point):
            raise ValueError(f"the mark {point} of {name} is not in the water")
        for part in geometry.polygons_in(cell.intersection(water)):
            (parts[name] if part.contains(point) else cut_off).append(part)
    seas = {name: shapely.union_all(parts[name]) for name in marks}
    while cut_off:
        lakes = []
        for part in cut_off:
            rim = part.buffer(GRID / 10, quad_segs=1)
            shared = {
                n: sea.intersection(rim).area for n, sea in seas.items() if rim.intersects(sea)
            }
            if shared:
                name = max(shared, key=shared.get)
                seas[name] = seas[name].union(part)
            else:
                lakes.append(part)
        cut_off = lakes if len(lakes) < len(cut_off) else []
    return seas


def fit_together(shapes: list[Geometry]) -> list[Geometry]:
    """Redraw on a grid so that neighbours share every vertex. Where two overlap, the first wins."""
    lines = shapely.union_all(shapely.boundary(shapes), grid_size=GRID)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    owners: dict[int, int] = {}
    for face, shape in shapely.STRtree(shapes).query(shapely.point_on_surface(faces), "within").T:
        owners[face] = min(shape, owners.get(face, shape))
    held = defaultdict(list)
    for face, shape in owners.items():
        held[shape].append(faces[face])
    return [shapely.coverage_union_all(held[index]) for index in range(len(shapes))]


def without_specks(shape: Geometry, least: float) -> Geometry:
    """Drop islets, but never the largest part."""
    parts = sorted(geometry.polygons_in(shape), key=shapely.area, reverse=True)
    return geometry.joined(parts[:1] + [part for part in parts[1:] if part.area >= least])


def simplified(shapes: list[Geometry], tolerance: float) -> list[Geometry]:
    return list(shapely.coverage_simplify(np.array(shapes, dtype=object), tolerance))
