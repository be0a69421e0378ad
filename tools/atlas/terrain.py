"""A province's terrain, from broad strokes along the world's ranges, forests and deserts."""

import math

import shapely
from shapely import Geometry
from shapely.affinity import scale

from realpolitik.importers.pipeline.terrain import prevailing

KILOMETRES_PER_DEGREE = 111


def _stroke(width: float, *places: list[float]) -> Geometry:
    line = shapely.LineString([places[0], *places])
    squeeze = math.cos(math.radians(line.centroid.y))
    drawn = scale(line, squeeze, origin=(0, 0)).buffer(width / 2 / KILOMETRES_PER_DEGREE)
    return scale(drawn, 1 / squeeze, origin=(0, 0))


def paint(recipe: dict) -> dict[str, Geometry]:
    """The ground of each terrain. An earlier one lies over a later, and what is left is plains."""
    layers, left = {}, shapely.box(-360, -90, 360, 90)
    for kind, strokes in recipe.items():
        layers[kind] = left & shapely.union_all([_stroke(*each) for each in strokes.values()])
        left -= layers[kind]
    return layers | {"plains": left}


def terrain_of(shape: Geometry, layers: dict[str, Geometry]) -> str:
    return prevailing({kind: (ground & shape).area for kind, ground in layers.items()})
