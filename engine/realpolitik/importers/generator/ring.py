"""A map on which every seat is equal: one wedge, repeated around a circle.

Ties between places go to the lowest id. If the wedge is only turned, the ground between two lands
gives each a choice of twins, one to its left and one to its right, and no order of ids is the same
from every seat. So every other wedge is a mirror image: from anywhere in a wedge, its own province
is then nearer than any twin. An odd number of wedges can only be turned.
"""

import math
from dataclasses import replace
from random import Random

import numpy as np
import shapely
from shapely import Geometry

from realpolitik.importers.pipeline import geometry
from realpolitik.importers.pipeline.draft import SEA_TURNS, Draft, Realm, Region, counted, pair
from realpolitik.importers.pipeline.economy import PEOPLE_PER_RICHNESS
from realpolitik.importers.pipeline.place_names import (
    LAND_ENDINGS,
    PLACE_ENDINGS,
    invented_names,
    pick,
)
from realpolitik.importers.pipeline.terrain import in_patches

HOME_SHARE = 0.25
CAPITAL_RICHNESS = 5
MIDDLE_RICHNESS = 6
FEWEST_FOR_A_SEA = 6
WOBBLE = 0.16
SHORTEST_BORDER = 0.05

Link = tuple[int, int, int]
"""A place in one wedge, a place in another, and how many wedges on that is, seen from the first."""


def draw(draft: Draft, provinces: int, lands: int, seed: int) -> None:
    """A wedge's places are numbered: first its ground, then its sea, then the middle."""
    dice = Random(seed)
    per_seat, spare = divmod(provinces, lands)
    has_sea = per_seat >= FEWEST_FOR_A_SEA
    ground = per_seat - has_sea
    sea, middle = ground, ground + 1
    shapes, links, centre = _wedge(ground, lands, dice)
    within, across = _neighbours(links, ground)
    home = _home(within, across, centre)
    if spare > 1:
        unused = counted(spare - 1, "province")
        draft.notes.left_out.append(f"{unused} that {lands:,} seats cannot share equally")

    names = invented_names(dice, PLACE_ENDINGS)
    draft.name = next(names)
    wedge = [_place(next(names), pick(dice, (1, 2, 2, 3, 3, 4, 5))) for _ in range(ground)]
    for rank, place in enumerate(home):
        wedge[place] = _place(wedge[place].name, 2 + rank % 2 if rank else CAPITAL_RICHNESS)
    for place, terrain in in_patches(within, seed, plain=centre).items():
        wedge[place].terrain = terrain
    if has_sea:
        wedge.append(Region(f"{next(names)} Sea", sea=True))

    def key(place: int, seat: int) -> str:
        return "middle" if place == middle else f"{place}/{seat % lands}"

    # The seat's number comes last in an id, so that "the lowest id" means the same to every seat.
    for seat, land in zip(range(lands), invented_names(dice, LAND_ENDINGS), strict=False):
        draft.realms[land] = Realm(land, capital=key(home[0], seat))
        for place, region in enumerate(wedge):
            name, shape = f"{region.name} {seat + 1}", shapes[seat][place]
            draft.regions[key(place, seat)] = replace(region, name=name, shape=shape)
        for place in home:
            draft.regions[key(place, seat)].owner = land
    if spare:
        draft.regions["middle"] = _place(next(names), MIDDLE_RICHNESS)
        draft.regions["middle"].shape = geometry.joined([seat[middle] for seat in shapes])
    for seat in range(lands):
        onward = -1 if _is_mirrored(seat, lands) else 1
        for one, other, turn in links:
            ends = key(one, seat), key(other, seat + onward * turn)
            if ends[0] != ends[1] and ends[0] in draft.regions and ends[1] in draft.regions:
                draft.borders[pair(*ends)] = SEA_TURNS if sea in (one, other) else 1


def _is_mirrored(seat: int, lands: int) -> bool:
    return lands % 2 == 0 and seat % 2 == 1


def _place(name: str, richness: int) -> Region:
    return Region(name, richness=richness, population=richness * PEOPLE_PER_RICHNESS)


def _rings(ground: int, lands: int) -> list[tuple[float, int]]:
    """The radius of each ring of provinces, and how many of them a wedge has on it."""
    # With many lands the middle widens, so that a wedge is no mere sliver.
    rows = max(1, round(min(ground**0.5, (ground * lands / math.pi + 0.25) ** 0.5 - 0.5)))
    inner = max(1.0, ground * lands / (2 * math.pi * rows) - (rows - 1) / 2)
    radii = inner + np.arange(rows)
    ends = np.rint((ground - rows) * radii.cumsum() / radii.sum())
    counts = np.diff(ends, prepend=0).astype(int) + 1
    return list(zip(radii.tolist(), counts.tolist(), strict=True))


def _wedge(ground: int, lands: int, dice: Random) -> tuple[list[list[Geometry]], list[Link], int]:
    """Every seat's shapes by place, the first seat's borders, and the place for its capital."""
    rings = _rings(ground, lands)
    (inner, _), (outer, outermost) = rings[0], rings[-1]
    sea, middle, beyond = ground, ground + 1, ground + 2
    sites: list[tuple[float, float, int]] = []
    links: set[Link] = set()

    def add_ring(radius: float, count: int, place: int | None = None) -> None:
        first, shift = len(sites), 0.25 + 0.5 * (round(radius - inner) % 2)
        for step in range(count):
            along = (step + shift + WOBBLE * (2 * dice.random() - 1)) / count
            out = radius + WOBBLE * (2 * dice.random() - 1)
            sites.append((out, along, first + step if place is None else place))
        if place is None:
            last = first + count - 1
            links.update((site, site + 1, 0) for site in range(first, last))
            if not _is_mirrored(1, lands):
                links.add((last, first, 1))
            elif first == 0:
                links.update([(first, first, lands - 1), (last, last, 1)])

    for radius, count in rings:
        add_ring(radius, count)
    around = max(outermost, math.ceil(2 * math.pi * (outer + 1) / lands))
    add_ring(outer + 1, around, sea)
    add_ring(outer + 2, around, beyond)
    add_ring(max(inner - 1, WOBBLE * 1.5), max(1, round(2 * math.pi * (inner - 1) / lands)), middle)

    radius_of, along_of, place_of = (np.array(column) for column in zip(*sites, strict=True))
    turned = [at + (1 - along_of if _is_mirrored(at, lands) else along_of) for at in range(lands)]
    angles = np.array(turned) * 2 * math.pi / lands
    points = np.stack([radius_of * np.sin(angles), radius_of * np.cos(angles)], axis=-1)
    everywhere = shapely.multipoints(points.reshape(-1, 2))
    cells = shapely.get_parts(shapely.voronoi_polygons(everywhere, ordered=True))
    # Four cells meet at each corner on a mirror, and must agree on where it is.
    cells = shapely.remove_repeated_points(shapely.transform(cells, lambda xy: xy.round(6)))
    own, near = shapely.STRtree(cells).query(cells[: len(sites)], "intersects")
    meet = shapely.length(shapely.intersection(cells[own], cells[near])) > SHORTEST_BORDER
    for one, other in zip(own[meet].tolist(), near[meet].tolist(), strict=True):
        turn, site = divmod(other, len(sites))
        links.add((int(place_of[one]), int(place_of[site]), turn))

    shapes = [
        [*seat[:ground], *(geometry.joined(list(seat[place_of == at])) for at in (sea, middle))]
        for seat in cells.reshape(lands, -1)
    ]
    # On the coast, so that every land can reach the others before the ground between is settled.
    outward = 9 * (radius_of[:ground] - outer) ** 2
    sideways = ((along_of[:ground] - 0.5) * radius_of[:ground] * 2 * math.pi / lands) ** 2
    return shapes, sorted(links), int(np.argmin(outward + sideways))


def _neighbours(links: list[Link], ground: int) -> tuple[dict[int, list[int]], dict[int, set[int]]]:
    """The dry places beside each: in its own wedge, and in others."""
    within: dict[int, list[int]] = {place: [] for place in range(ground)}
    across: dict[int, set[int]] = {place: set() for place in range(ground)}
    for one, other, turn in links:
        if one < ground and other < ground and turn:
            across[one].add(other)
            across[other].add(one)
        elif one < ground and other < ground:
            within[one].append(other)
    return within, across


def _home(within: dict[int, list[int]], across: dict[int, set[int]], capital: int) -> list[int]:
    """The capital and the places nearest to it, short of any that would touch another home."""
    home, held = [capital], {capital}
    for place in home:
        for other in within[place]:
            is_apart = other not in across[other] and not across[other] & held
            if other not in held and is_apart and len(home) < round(len(within) * HOME_SHARE):
                home.append(other)
                held.add(other)
    return home
