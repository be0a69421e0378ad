"""A finished map, and how it is written."""

import json
import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import shapely
from shapely import Geometry

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.atomic_write import check_writable, write_together
from realpolitik.files.overwrite_guard import Inputs, guarding
from realpolitik.files.schema import FORMAT, Scenario
from realpolitik.files.system_names import as_system_name, as_text
from realpolitik.importers.pipeline.draft import Notes
from realpolitik.importers.pipeline.ids import tidy

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def shapes_path(path: Path) -> Path | None:
    """Beside the scenario. A pipe has no folder to put them in."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 - never raise
        return None
    # A file's name may hold bytes that are no text, and the scenario could not refer to those.
    text = as_text(path.stem, "surrogateescape")
    stem = path.stem if text.isprintable() else as_system_name(tidy(text))
    return path.with_name(f"{stem}.shapes.geojson")


def check_free(path: Path, overwrite: bool) -> None:
    check_writable(path)
    if path.is_file() and not overwrite:
        message = "exists already; choose another name, or replace it with --force"
        raise ScenarioError(Problem(message, str(path)))


@dataclass(frozen=True)
class Map:
    """A scenario, the outlines of its provinces, and an account of how it was made."""

    scenario: Scenario
    shapes: dict[str, Geometry]
    geographic: bool
    format: str
    borders: int
    """As the source has them, without `links_added`."""
    links_added: int
    notes: Notes
    _sources: Inputs = field(default_factory=dict, compare=False, repr=False)

    def summary(self) -> dict[str, str | int]:
        """What `import --json` prints."""
        return {
            "format": self.format,
            "provinces": len(self.scenario.provinces),
            "borders": self.borders,
            "lands": len(self.scenario.lands),
            "links_added": self.links_added,
        }

    def write(
        self, path: str | os.PathLike[str], *, overwrite: bool = False, comment: Sequence[str] = ()
    ) -> list[Path]:
        """Write the scenario, and its shapes beside it if it has any. Returns the files."""
        path = Path(path)
        check_free(path, overwrite)
        contents = {}
        scenario = self.scenario
        if self.shapes and (beside := shapes_path(path)):
            scenario = msgspec.structs.replace(scenario, shapes=as_text(beside.name))
            check_free(beside, overwrite)
            contents[beside] = shapes_text(self.shapes, self.geographic)
        contents[path] = "".join(f"# {tidy(line)}\n" for line in comment) + scenario_text(scenario)
        with guarding(self._sources):
            write_together({file: text.encode() for file, text in contents.items()})
        return list(reversed(contents))


def scenario_text(scenario: Scenario) -> str:
    """TOML with one table for each land and province. tomli-w would give every border a line."""
    document = {"format": FORMAT} | msgspec.to_builtins(scenario)
    sections = [key for key in ("lands", "relations", "provinces") if key in document]
    lines = list(_entries({key: document[key] for key in document if key not in sections}))
    for section in sections:
        if isinstance(document[section], dict):
            for key, table in document[section].items():
                lines += ["", f"[{section}.{_key(key)}]", *_entries(table)]
        else:
            for table in document[section]:
                lines += ["", f"[[{section}]]", *_entries(table)]
    return "\n".join(lines) + "\n"


def _entries(table: dict[str, Any]) -> Iterator[str]:
    return (f"{_key(key)} = {_value(value)}" for key, value in table.items())


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_entries(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if type(value) is int:
        return f"{value:_}"
    return json.dumps(value, ensure_ascii=False)


def shapes_text(shapes: dict[str, Geometry], geographic: bool) -> str:
    """GeoJSON with one feature to a line. Equal points round alike, so borders stay shared."""
    outlines = np.array(list(shapes.values()), dtype=object)
    smallest = math.sqrt(shapely.area(outlines).min())
    digits = max(0, 3 - round(math.log10(smallest)))
    rounded = shapely.transform(shapely.orient_polygons(outlines), lambda xy: xy.round(digits) + 0)
    features = [
        msgspec.json.encode(
            {"type": "Feature", "id": key, "properties": {}, "geometry": shape.__geo_interface__}
        ).decode()
        for key, shape in sorted(zip(shapes, rounded, strict=True))
    ]
    head = f'{{"type":"FeatureCollection","geographic":{json.dumps(geographic)},"features":[\n'
    return head + ",\n".join(features) + "\n]}\n"
