"""GeoJSON polygons: one province for each feature, with borders where the outlines meet."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from realpolitik.importers.formats import values
from realpolitik.importers.formats.columns import OWN_ID, Row, add_regions, choose_columns, own_name
from realpolitik.importers.pipeline import date_line, geometry
from realpolitik.importers.pipeline.draft import Draft, counted, pair
from realpolitik.importers.pipeline.ids import folded

# The square of a length far below this would round to zero.
NOTHING = 1e-30
BAD_POSITIONS = (ValueError, TypeError, KeyError, OverflowError, RecursionError)


def read(draft: Draft, document: dict[str, Any]) -> None:
    draft.format = "geojson"
    draft.name = values.text(document.get("name"))
    features = features_in(draft, document)
    add_provinces(draft, document, features)
    find_borders(draft)


def add_provinces(
    draft: Draft,
    document: dict[str, Any],
    features: list[dict[str, Any]],
    places: Sequence[str] = (),
) -> dict[int, str]:
    """Returns the province of each feature that has one, by the feature's index."""
    draft.check_count("provinces", len(features))
    shapes = outlines_of(draft, features, places)
    rows = {index: properties_of(features[index]) for index in shapes}
    columns = choose_columns(draft, list(rows.values()))

    keys: dict[int, str] = {}
    by_key: dict[str, Row] = {}
    parts: dict[str, list[Geometry]] = {}
    key_of_id: dict[str, str] = {}
    for number, (index, row) in enumerate(rows.items(), 1):
        key = f"Province {number}"
        if "id" in columns and (given := folded(values.text(row.get(columns["id"])))):
            key = key_of_id.setdefault(given, key)
        keys[index] = key
        by_key.setdefault(key, row)
        parts.setdefault(key, []).append(shapes[index])
    add_regions(draft, by_key, columns)
    for key, pieces in parts.items():
        draft.regions[key].shape = geometry.joined(pieces)
    merged = [draft.regions[key].name for key, pieces in parts.items() if len(pieces) > 1]
    draft.repaired("province", merged, "joined from features with one id, with the first's figures")

    draft.geographic = is_geographic(document, list(shapes.values()))
    return keys


def features_in(draft: Draft, document: dict[str, Any]) -> list[dict[str, Any]]:
    features = document.get("features", [document] if "geometry" in document else None)
    if not isinstance(features, list) or not features:
        draft.refuse("has no features; a map is a FeatureCollection of polygons")
    for index, feature in enumerate(features):
        if not isinstance(feature, dict):
            draft.refuse("is not a feature", key=f"features[{index}]")
    # Collections that were pasted into another hold provinces of their own.
    return [
        member
        for feature in features
        for member in (features_in(draft, feature) if feature.get("features") else [feature])
    ]


def outlines_of(
    draft: Draft, features: list[dict[str, Any]], places: Sequence[str] = ()
) -> dict[int, Geometry]:
    """The valid shape of each feature that covers some ground, by its index."""
    outlined, bare, crossed = {}, [], []
    for index, feature in enumerate(features):
        place = places[index] if places else f"features[{index}]"
        try:
            polygons = _polygons(feature.get("geometry"))
        except BAD_POSITIONS:
            draft.refuse("its coordinates are not rings of [x, y] numbers", key=place)
        row = properties_of(feature)
        label = values.text(row.get("name")) or own_name(row) or place
        if not polygons or shapely.is_empty(shape := geometry.joined(polygons)):
            bare.append(label)
            continue
        if not shapely.is_valid(polygons).all():
            crossed.append(label)
        outlined[index] = shape
    if not outlined:
        draft.refuse(
            f"has no polygons, only {_kinds(features)}; export the layer that holds the areas. "
            "In Azgaar's Fantasy Map Generator that is Export > GeoJSON > cells, or JSON > full"
        )
    draft.left_out("feature", bare, "no polygon")
    draft.repaired("outline", crossed, "crossed itself, and was untangled")
    return outlined


def is_geographic(document: dict[str, Any], shapes: list[Geometry]) -> bool:
    """GeoJSON is in degrees by its standard, yet many files hold metres or pixels."""
    west, south, east, north = shapely.total_bounds(shapes)
    fits = west >= -181 and east <= 361 and south >= -91 and north <= 91
    return bool(fits) and document.get("geographic") is not False


def properties_of(feature: dict[str, Any]) -> Row:
    properties = feature.get("properties")
    own = properties if isinstance(properties, dict) else {}
    trimmed = {key.strip(): value for key, value in own.items()}
    if "id" not in feature:
        return trimmed
    return {"id": feature["id"], OWN_ID: feature["id"], **trimmed}


def kind_of(shape: object) -> str:
    return folded(values.text(shape.get("type"))) if isinstance(shape, dict) else ""


def _polygons(shape: object) -> list[Geometry]:
    if not isinstance(shape, dict):
        return []
    kind = kind_of(shape)
    if kind == "geometrycollection":
        return [polygon for part in shape.get("geometries") or () for polygon in _polygons(part)]
    if kind not in ("polygon", "multipolygon"):
        return []
    coordinates = shape.get("coordinates") or []
    polygons: list[Geometry] = []
    for rings in [coordinates] if kind == "polygon" else coordinates:
        shell, *holes = [points_of(ring) if len(ring) else () for ring in rings] or [()]
        if len(shell) >= 3:
            polygon = shapely.Polygon(shell, [hole for hole in holes if len(hole) >= 3])
            polygons.append(date_line.cut(polygon))
    return polygons


def points_of(positions: Any) -> NDArray[np.float64]:
    """Raises one of `BAD_POSITIONS` for anything but a list of [x, y]."""
    if not isinstance(positions, np.ndarray):
        positions = [position[:2] for position in positions]
    points = np.array(positions, dtype=float)
    if points.shape[1:] != (2,) or not (np.abs(points) < values.FARTHEST).all():
        raise ValueError
    points[np.abs(points) < NOTHING] = 0
    return points


def _kinds(features: list[dict[str, Any]]) -> str:
    shapes = [feature.get("geometry") for feature in features]
    kinds = Counter(values.text(shape.get("type")) for shape in shapes if isinstance(shape, dict))
    named = [
        counted(count, f"{'flat ' if 'polygon' in folded(kind) else ''}{kind[:20]}")
        for kind, count in kinds.most_common(3)
        if kind
    ]
    return " and ".join(named) or "features without geometry"


def find_borders(draft: Draft, widest_gap: float | None = None) -> None:
    """For a draft in which every province has an outline."""
    keys = list(draft.regions)
    shapes = [region.shape for region in draft.regions.values() if region.shape is not None]
    exact, sloppy = geometry.neighbours(shapes)
    sloppy = {
        (one, other)
        for one, other in sloppy
        if pair(keys[one], keys[other]) not in draft.borders
        and (widest_gap is None or shapely.dwithin(shapes[one], shapes[other], widest_gap))
    }
    for one, other in sorted(exact | sloppy):
        draft.borders[pair(keys[one], keys[other])] = 1
    mended = [draft.between(keys[one], keys[other]) for one, other in sorted(sloppy)]
    draft.repaired("border", mended, "found across a sliver or an overlap")
    for one, other in sorted(date_line.neighbours_across(shapes)) if draft.geographic else ():
        draft.borders[pair(keys[one], keys[other])] = 1
