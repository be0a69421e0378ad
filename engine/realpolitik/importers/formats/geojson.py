"""GeoJSON polygons: one province for each feature, with borders where the outlines meet."""

from collections import Counter
from typing import Any

import numpy as np
import shapely
from shapely import Geometry

from realpolitik.importers.formats import values
from realpolitik.importers.formats.columns import Row, add_regions, choose_columns
from realpolitik.importers.pipeline import geometry
from realpolitik.importers.pipeline.draft import Draft, counted, pair
from realpolitik.importers.pipeline.ids import folded
from realpolitik.importers.pipeline.options import Options

# The square of a length far below this would round to zero.
NOTHING = 1e-30


def read(draft: Draft, document: dict[str, Any], options: Options) -> None:
    draft.format = "geojson"
    draft.name = values.text(document.get("name"))
    features = features_in(draft, document)
    draft.check_count("provinces", len(features))
    outlined = with_outlines(draft, features)
    rows = [properties_of(feature) for feature, _ in outlined]
    columns = choose_columns(draft, rows, options)

    by_key: dict[str, Row] = {}
    parts: dict[str, list[Geometry]] = {}
    key_of_id: dict[str, str] = {}
    for number, (row, (_, shape)) in enumerate(zip(rows, outlined, strict=True), 1):
        key = f"Province {number}"
        if columns.id and (given := folded(values.text(row.get(columns.id)))):
            key = key_of_id.setdefault(given, key)
        by_key.setdefault(key, row)
        parts.setdefault(key, []).append(shape)
    add_regions(draft, by_key, columns)
    outlines = {key: geometry.joined(shapes) for key, shapes in parts.items()}
    for key, shape in outlines.items():
        draft.regions[key].shape = shape
    merged = [draft.regions[key].name for key, shapes in parts.items() if len(shapes) > 1]
    draft.repaired("province", merged, "joined from features with one id, with the first's figures")

    draft.geographic = is_geographic(document, [shape for _, shape in outlined])
    _find_borders(draft, outlines)


def features_in(draft: Draft, document: dict[str, Any]) -> list[dict[str, Any]]:
    features = document.get("features", [document] if "geometry" in document else None)
    if not isinstance(features, list) or not features:
        draft.refuse("has no features; a map is a FeatureCollection of polygons")
    for index, feature in enumerate(features):
        if not isinstance(feature, dict):
            draft.refuse("is not a feature", key=f"features[{index}]")
    return features


def with_outlines(
    draft: Draft, features: list[dict[str, Any]]
) -> list[tuple[dict[str, Any], Geometry]]:
    """The features that cover some ground, each with its valid shape."""
    outlined, bare, crossed = [], [], []
    for index, feature in enumerate(features):
        place = f"features[{index}]"
        try:
            polygons = _polygons(feature.get("geometry"))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            draft.refuse("its coordinates are not rings of [x, y] numbers", key=place)
        label = values.text(properties_of(feature).get("name")) or place
        if not polygons or shapely.is_empty(shape := geometry.joined(polygons)):
            bare.append(label)
            continue
        if not shapely.is_valid(polygons).all():
            crossed.append(label)
        outlined.append((feature, shape))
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
    return {"id": feature["id"], **trimmed} if "id" in feature else trimmed


def _polygons(shape: object) -> list[Geometry]:
    if not isinstance(shape, dict):
        return []
    kind = folded(values.text(shape.get("type")))
    if kind == "geometrycollection":
        return [polygon for part in shape.get("geometries") or () for polygon in _polygons(part)]
    if kind not in ("polygon", "multipolygon"):
        return []
    coordinates = shape.get("coordinates") or []
    polygons: list[Geometry] = []
    for rings in [coordinates] if kind == "polygon" else coordinates:
        closed = [_ring(ring) for ring in rings]
        if closed and closed[0]:
            polygons.append(shapely.Polygon(closed[0], [hole for hole in closed[1:] if hole]))
    return polygons


def _ring(positions: Any) -> shapely.LinearRing | None:
    if len(positions) == 0:
        return None
    points = np.array([position[:2] for position in positions], dtype=float)
    if points.shape[1:] != (2,) or not (np.abs(points) < values.FARTHEST).all():
        raise ValueError
    points[np.abs(points) < NOTHING] = 0
    return shapely.LinearRing(points) if len(points) >= 3 else None


def _kinds(features: list[dict[str, Any]]) -> str:
    shapes = [feature.get("geometry") for feature in features]
    kinds = Counter(values.text(each.get("type")) for each in shapes if isinstance(each, dict))
    named = [
        counted(count, f"{'flat ' if 'polygon' in folded(kind) else ''}{kind[:20]}")
        for kind, count in kinds.most_common(3)
        if kind
    ]
    return " and ".join(named) or "features without geometry"


def touching(draft: Draft, shapes: list[Geometry]) -> tuple[geometry.Pairs, geometry.Pairs]:
    try:
        return geometry.neighbours(shapes)
    except geometry.PiledUp:
        draft.refuse("its polygons lie on top of one another; export one layer of adjoining areas")


def _find_borders(draft: Draft, outlines: dict[str, Geometry]) -> None:
    keys = list(outlines)
    exact, sloppy = touching(draft, list(outlines.values()))
    for one, other in sorted(exact | sloppy):
        draft.borders[pair(keys[one], keys[other])] = 1
    mended = [draft.between(keys[one], keys[other]) for one, other in sorted(sloppy)]
    draft.repaired("border", mended, "found across a sliver or an overlap")
