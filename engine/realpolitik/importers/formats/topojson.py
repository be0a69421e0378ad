"""TopoJSON: outlines built from numbered arcs. Two provinces that share an arc have a border."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from realpolitik.importers.formats import geojson, values
from realpolitik.importers.formats.geojson import kind_of
from realpolitik.importers.pipeline.draft import Draft, pair
from realpolitik.importers.pipeline.geometry import MOST_NEIGHBOURS, PiledUp

Arcs = dict[int, NDArray[np.float64]]
Polygons = list[list[list[int]]]
"""For each polygon its rings, and for each ring its arcs. `~n` is arc n backwards."""

MOST_REUSED_POINTS = 1_000_000


def is_topology(document: dict[str, Any]) -> bool:
    return "arcs" in document or kind_of(document) == "topology"


def read(draft: Draft, topology: dict[str, Any]) -> None:
    draft.format = "topojson"
    areas = _choose_areas(draft, topology)
    draft.check_count("provinces", len(areas))
    if not isinstance(given := topology.get("arcs"), list):
        draft.refuse("is TopoJSON with no list of 'arcs', so it has no outlines")
    outlines = {place: _polygons(draft, place, area, len(given)) for place, area in areas.items()}
    used = [[max(arc, ~arc) for ring in chain(*area) for arc in ring] for area in outlines.values()]
    uses = Counter(number for numbers in used for number in numbers)
    arcs = _arcs(draft, topology, sorted(uses))
    # An arc has two sides. Used over and over, it would make a small file a huge map.
    if sum(len(arcs[arc]) * max(0, count - 2) for arc, count in uses.items()) > MOST_REUSED_POINTS:
        raise PiledUp

    features = [
        area | {"geometry": _geometry(area, outlines[place], arcs)} for place, area in areas.items()
    ]
    keys = geojson.add_provinces(draft, topology, features, places=list(areas))
    sides: dict[int, set[str]] = {}
    for index, key in keys.items():
        for number in used[index]:
            sides.setdefault(number, set()).add(key)
    # Rounding can shrink an arc to a point, and a touch at one point is no border.
    shared = [both for arc, both in sides.items() if len(both) > 1 and np.ptp(arcs[arc], 0).any()]
    if any(len(both) > MOST_NEIGHBOURS for both in shared):
        raise PiledUp
    borders = {pair(*two) for both in shared for two in combinations(both, 2)}
    draft.borders.update(dict.fromkeys(sorted(borders), 1))
    # Outlines also meet with no arc in common: where one ends on the side of another, and where a
    # program has written each as an arc of its own. In a true topology, a gap is meant.
    geojson.find_borders(draft, _rounding(topology, draft) if borders else None)


def _rounding(topology: dict[str, Any], draft: Draft) -> float:
    """How far the file's grid, or else floating point, may have moved a point."""
    if transform := topology.get("transform"):
        return float(np.linalg.norm(geojson.points_of([transform["scale"]])))
    shapes = [region.shape for region in draft.regions.values()]
    return float(np.abs(shapely.total_bounds(np.array(shapes))).max()) * 1e-9


def _choose_areas(draft: Draft, topology: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The geometries of the object that has most polygons, by their places in the file."""
    objects = topology.get("objects")
    if not isinstance(objects, dict) or not objects:
        draft.refuse("is TopoJSON with no 'objects', so it has no areas")
    try:
        layers = {name: dict(_layer(draft, name, layer)) for name, layer in objects.items()}
    except RecursionError:
        draft.refuse("its collections lie too deep within one another", key="objects")
    sizes = {
        name: sum(kind_of(area).endswith(("polygon", "collection")) for area in areas.values())
        for name, areas in layers.items()
    }
    if draft.options.part is None and max(sizes.values()) == 1:
        # Each province is an object.
        return {
            at: {"id": name} | area for name, areas in layers.items() for at, area in areas.items()
        }
    return layers[draft.choose_part("object", sorted(sizes, key=lambda name: -sizes[name]))]


def _layer(draft: Draft, name: str, layer: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    place = f"objects.{values.text(name)[:60]}"
    if not isinstance(layer, dict):
        draft.refuse("is not a geometry", key=place)
    if kind_of(layer) == "geometrycollection":
        return _members(draft, place, layer, {})
    return iter([(place, layer)])


def _members(
    draft: Draft, place: str, collection: dict[str, Any], inherited: dict[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """A collection within it is one province, unless its own members say who they are."""
    if not isinstance(collection.get("geometries"), list):
        draft.refuse("has no list of 'geometries'", key=place)
    for index, area in enumerate(collection["geometries"]):
        here = f"{place}.geometries[{index}]"
        if not isinstance(area, dict):
            draft.refuse("is not a geometry", key=here)
        own = area.get("properties")
        properties = inherited | (own if isinstance(own, dict) else {})
        if _has_named_members(area):
            yield from _members(draft, here, area, properties)
        else:
            yield here, area | {"properties": properties}


def _has_named_members(area: dict[str, Any]) -> bool:
    members = area.get("geometries") if kind_of(area) == "geometrycollection" else None
    return isinstance(members, list) and any(
        isinstance(member, dict)
        and (member.get("properties") or "id" in member or _has_named_members(member))
        for member in members
    )


def _arcs(draft: Draft, topology: dict[str, Any], numbers: list[int]) -> Arcs:
    """With a transform, each position is a step from the last, on a grid."""
    grid = None
    if (transform := topology.get("transform")) is not None:
        try:
            grid = geojson.points_of([transform["scale"], transform["translate"]])
        except geojson.BAD_POSITIONS:
            draft.refuse("needs a 'scale' and a 'translate' of two numbers each", key="transform")
    arcs = {}
    for index in numbers:
        try:
            points = geojson.points_of(topology["arcs"][index])
        except geojson.BAD_POSITIONS:
            draft.refuse("is not a list of [x, y] numbers", key=f"arcs[{index}]")
        arcs[index] = points if grid is None else points.cumsum(axis=0) * grid[0] + grid[1]
    return arcs


def _polygons(draft: Draft, place: str, area: Any, count: int) -> Polygons:
    def numbered(given: Any) -> int:
        arc = given if type(given) is int else values.number(given)
        if arc is None or arc % 1:
            raise TypeError
        if not -count <= arc < count:
            draft.refuse(f"uses arc {str(arc)[:20]}, but the file has {count:,} arcs", key=place)
        return int(arc)

    def gather(part: Any) -> Polygons:
        if kind_of(part) == "geometrycollection":
            return list(chain(*map(gather, part.get("geometries") or ())))
        if kind_of(part) not in ("polygon", "multipolygon"):
            return []
        polygons = [part["arcs"]] if kind_of(part) == "polygon" else part["arcs"]
        return [[[numbered(arc) for arc in ring] for ring in rings] for rings in polygons]

    try:
        return gather(area)
    except (TypeError, KeyError, RecursionError):
        draft.refuse("its 'arcs' are not rings of arc numbers", key=place)


def _geometry(area: dict[str, Any], polygons: Polygons, arcs: Arcs) -> dict[str, Any]:
    def outline(ring: list[int]) -> NDArray[np.float64]:
        lines = [arcs[arc] if arc >= 0 else arcs[~arc][::-1] for arc in ring]
        # An arc begins where the last one ends.
        return np.vstack([np.empty((0, 2)), *lines[:1], *(line[1:] for line in lines[1:])])

    if not polygons:
        return {"type": area.get("type")}
    return {"type": "MultiPolygon", "coordinates": [[*map(outline, rings)] for rings in polygons]}
