"""Reading a scenario's file of shapes. A fault in it costs the outlines, never the replay."""

import warnings
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.files.scenario import shapes_path
from realpolitik.files.text import read_text
from realpolitik.game import Game


class _Feature(msgspec.Struct):
    id: str | int | None = None
    geometry: dict[str, Any] | None = None


class _Collection(msgspec.Struct):
    features: list[_Feature]
    geographic: bool = False


def read_outlines(game: Game) -> tuple[dict[str, shapely.Geometry], bool]:
    """The outlines by province, and whether they are in degrees of longitude and latitude."""
    path = shapes_path(game.scenario)
    if path is None:
        return {}, False
    try:
        return _read(path, game)
    except ScenarioError as error:
        warnings.warn(f"{error}; the map is drawn without its shapes", GameWarning, stacklevel=2)
        return {}, False


def _read(path: Path, game: Game) -> tuple[dict[str, shapely.Geometry], bool]:
    def fault(cause: object) -> ScenarioError:
        return ScenarioError(Problem(str(cause), str(path)))

    text = read_text(path, game.source.limits)
    try:
        collection = msgspec.json.decode(text, type=_Collection)
    except (msgspec.DecodeError, RecursionError) as error:
        raise fault(error) from None
    outlines: dict[str, shapely.Geometry] = {}
    for feature in collection.features:
        if feature.geometry and (key := str(feature.id)) in game.provinces:
            try:
                outline = shapely.force_2d(shape(feature.geometry))
            except (ShapelyError, ValueError, TypeError, LookupError, AttributeError):
                raise fault(f"the geometry of '{key}' is not GeoJSON") from None
            if "Polygon" in outline.geom_type and 0 < outline.envelope.area < np.inf:
                outlines[key] = outline
    if not outlines:
        raise fault("no feature is a polygon with a province's id as its 'id'")
    reach = np.abs(shapely.get_coordinates(list(outlines.values()))).max(axis=0)
    if collection.geographic and (reach > (361, 91)).any():
        raise fault("it is marked 'geographic', but its coordinates are not degrees")
    return outlines, collection.geographic
