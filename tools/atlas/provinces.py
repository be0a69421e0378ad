"""Provinces of comparable size: small units are merged, and huge ones cut."""

import math
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import shapely
from scipy.cluster.vq import kmeans2
from scipy.optimize import linear_sum_assignment
from shapely import Geometry
from shapely.affinity import translate

from atlas.source import Unit
from realpolitik.importers.pipeline import geometry

_TITLES = re.compile(
    r"^(Autonomous )?(Republic|Province|Region|State) of (the )?| (Voivodeship|Krai|Republic|"
    r"Autonomous \w+|Economic Region|Municipality|County|District|Governorate|Province|Region|"
    r"Department|Prefecture|Division|Oblast|State|Parish)$"
)
_COMPASS = {
    "Central": (0, 0),
    "North": (0, 1),
    "South": (0, -1),
    "East": (1, 0),
    "West": (-1, 0),
    "North-East": (0.9, 0.9),
    "North-West": (-0.9, 0.9),
    "South-East": (0.9, -0.9),
    "South-West": (-0.9, -0.9),
}
# An island this much smaller than the smallest province joins the nearest one, if that is near.
ISLET = 0.26
ISLET_DEGREES = 5


@dataclass(eq=False)
class Province:
    name: str
    land: str
    shape: Geometry
    area: float
    population: float
    wealth: float
    units: list[Unit]


def merge(units: list[Unit], land: str, smallest: float, side_of) -> list[Province]:
    """The smallest group joins a neighbour, again and again. Units of two sides never join."""
    groups = [
        Province(unit.name, land, unit.shape, unit.area, unit.population, unit.wealth, [unit])
        for unit in units
    ]
    done = []
    while groups:
        group = min(groups, key=lambda each: each.area)
        groups.remove(group)
        side = side_of(group.units[0])
        others = [each for each in groups + done if side_of(each.units[0]) == side]
        host = _host(group, others, smallest) if group.area < smallest else None
        if host is None:
            done.append(group)
            continue
        host.shape = shapely.union(host.shape, group.shape)
        host.area += group.area
        host.population += group.population
        host.wealth += group.wealth
        host.units += group.units
    for group in done:
        group.name = _TITLES.sub("", _name(group, units))
    return done


def _host(group: Province, others: list[Province], smallest: float) -> Province | None:
    def appeal(other: Province) -> float:
        shared = shapely.intersection(group.shape.boundary, other.shape.boundary).length
        kin = 6 if main_unit(other).region == main_unit(group).region else 1
        return shared * kin / (other.area + group.area)

    touching = [each for each in others if each.shape.intersects(group.shape) and appeal(each)]
    if touching:
        return max(touching, key=appeal)
    near = [each for each in others if each.shape.dwithin(group.shape, ISLET_DEGREES)]
    if near and group.area < smallest * ISLET:
        return min(near, key=lambda other: other.shape.distance(group.shape))
    return None


def main_unit(group: Province) -> Unit:
    return max(group.units, key=lambda unit: unit.population)


def _name(group: Province, all_units: list[Unit]) -> str:
    """Its region's name if the two are much the same, else that of its most populous unit."""
    inside: Counter[str] = Counter()
    for unit in group.units:
        inside[unit.region] += unit.area
    region, area = inside.most_common(1)[0]
    whole = sum(unit.area for unit in all_units if unit.region == region)
    if region and len(group.units) > 1 and area > 0.7 * max(whole, group.area):
        return region
    return main_unit(group).name


def split(province: Province, largest: float) -> list[Province]:
    """Compact pieces named by the compass, which share the people equally."""
    count = min(len(_COMPASS), math.ceil(province.area / largest))
    if count == 1:
        return [province]
    parts = geometry.polygons_in(province.shape)
    # What lies beyond the date line is measured as if it went on eastward.
    wraps = province.shape.bounds[2] - province.shape.bounds[0] > 180
    shifts = [360 * (wraps and part.bounds[0] < 0) for part in parts]
    whole = shapely.union_all(list(map(translate, parts, shifts)))
    west, south, east, north = whole.bounds
    squeeze = np.array([math.cos(math.radians((south + north) / 2)), 1])
    flat = shapely.transform(whole, lambda points: points * squeeze)
    xs, ys = np.meshgrid(np.linspace(west, east, 300), np.linspace(south, north, 60))
    inside = shapely.contains_xy(whole, xs, ys)
    samples = np.column_stack([xs[inside], ys[inside]]) * squeeze
    starts = samples[np.linspace(0, len(samples) - 1, 2 * count + 1).astype(int)[1::2]]
    centres = kmeans2(samples, starts, iter=40, minit="matrix")[0]
    cells = shapely.voronoi_polygons(shapely.multipoints(centres), extend_to=flat, ordered=True)

    offsets = centres - centres.mean(axis=0)
    offsets /= np.linalg.norm(offsets, axis=1).max()
    misfit = np.linalg.norm(offsets[:, None] - np.array(list(_COMPASS.values())), axis=2)
    pieces = []
    for cell, bearing in zip(cells.geoms, linear_sum_assignment(misfit)[1], strict=True):
        area = shapely.transform(cell, lambda points: points / squeeze)
        cuts = shapely.intersection(parts, [translate(area, -shift) for shift in shifts])
        shape = geometry.joined([each for cut in cuts for each in geometry.polygons_in(cut)])
        pieces.append(
            Province(
                f"{list(_COMPASS)[bearing]} {province.name}",
                province.land,
                shape,
                geometry.square_kilometres(shape),
                province.population / count,
                province.wealth / count,
                province.units,
            )
        )
    return pieces
