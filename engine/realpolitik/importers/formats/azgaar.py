"""Azgaar's Fantasy Map Generator: thousands of cells, merged into the provinces they lie in."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
import shapely
from msgspec import Struct
from shapely import Geometry

from realpolitik.importers.formats import geojson, values
from realpolitik.importers.formats.columns import Row
from realpolitik.importers.pipeline import geometry
from realpolitik.importers.pipeline.draft import Draft, Realm, Region, counted, pair
from realpolitik.importers.pipeline.garrisons import Force, arm, station
from realpolitik.importers.pipeline.ids import tidy
from realpolitik.importers.pipeline.terrain import prevailing
from realpolitik.world.rulebook import RelationState

T = TypeVar("T")

RIGHT_EXPORT = "in the Fantasy Map Generator, choose Export > JSON > full, or GeoJSON > cells"
SEA_LEVEL = 20
# A state that has no provinces becomes one, unless it is a mere speck.
FEWEST_CELLS = 3
# On the generator's scale of 0 to 100, where it begins to draw each.
HILLS, MOUNTAINS = 50, 70
# By the generator's numbers. Savanna, grassland and a user's own biomes are plains.
_BIOMES = {"desert": (1, 2, 10, 11), "forest": (5, 6, 7, 8, 9), "marsh": (12,)}
METRES_PER_FOOT = 0.3048
# The lowest land is 4 metres high, which is 13 feet.
LOWEST_IN_FEET = 13

_LISTS = ("states", "provinces", "burgs")
_STATES: dict[str, RelationState] = {
    "ally": "alliance",
    "vassal": "alliance",
    "suzerain": "alliance",
    "friendly": "pact",
    "enemy": "war",
}


@dataclass
class Cell:
    """Dry land. State and province are "" where it has none, and population NaN if unknown."""

    state: str
    province: str
    population: float
    neighbours: list[str]
    shape: Geometry | None
    terrain: str


class _Cell(Struct):
    i: int
    c: list[int]
    h: float
    v: list[int] = []
    pop: float | None = 0
    biome: Any = None
    state: int | None = 0
    province: int | None = 0


class _Vertex(Struct):
    i: int
    p: tuple[float, float]


class _Regiment(Struct):
    a: float | None = 0
    cell: int | None = None
    n: int | bool | None = 0


class _Entry(Struct):
    """A state, a province or a burg."""

    i: int = 0
    name: Any = None
    removed: bool | int | None = False
    capital: int | bool | None = 0
    cell: int | None = None
    population: float | None = 0
    diplomacy: list[Any] | None = None
    military: list[_Regiment] | None = None


def is_export(document: dict[str, Any]) -> bool:
    info = document.get("info")
    return "pack" in document or (isinstance(info, dict) and "mapName" in info)


def is_cells(document: dict[str, Any]) -> bool:
    present = _first_properties(document)
    return {"state", "province", "height"} <= present and bool({"neighbors", "biome"} & present)


def is_zones(document: dict[str, Any]) -> bool:
    return {"cells", "color", "type"} <= _first_properties(document)


def _first_properties(document: dict[str, Any]) -> set[str]:
    match document:
        case {"features": [{"properties": dict(properties)}, *_]}:
            return set(properties)
    return set()


def read_cells(draft: Draft, document: dict[str, Any]) -> None:
    """The GeoJSON export, which numbers states and provinces but does not name them."""
    draft.format = "azgaar"
    features = geojson.features_in(draft, document)
    outlined = geojson.outlines_of(draft, features)
    rows = [geojson.properties_of(features[index]) for index in outlined]
    ids = [values.text(row.get("id", index)) for index, row in enumerate(rows)]
    shapes = list(outlined.values())
    neighbours: list[list[str]] = [[] for _ in rows]
    if all(isinstance(row.get("neighbors"), list) for row in rows):
        neighbours = [list(map(values.text, row["neighbors"])) for row in rows]
    else:
        # Early versions list none, and GIS programs turn the list into text.
        for one, other in geometry.neighbours(shapes)[0]:
            neighbours[one].append(ids[other])
    cells = {}
    for at, (row, height) in enumerate(zip(rows, _heights_of(rows), strict=True)):
        if values.text(row.get("type")).casefold() not in ("ocean", "sea", "lake"):
            given = values.amount(row.get("population"))
            people = math.nan if given is None else given
            state, province = _key(row.get("state")), _key(row.get("province"))
            terrain = _terrain_of(height, row.get("biome"))
            cells[ids[at]] = Cell(state, province, people, neighbours[at], shapes[at], terrain)
    draft.geographic = geojson.is_geographic(document, shapes)
    _merge(draft, cells, {}, {})
    draft.notes.made_up.append("names: the full JSON export has the real ones, and the diplomacy")


def read_export(draft: Draft, document: dict[str, Any]) -> None:
    """The full JSON export. Older versions call the pack `cells`."""
    draft.format = "azgaar"
    pack = _table(document.get("pack") or document.get("cells"))
    if not pack.get("cells"):
        kind = "a minimal export" if pack else "an export of the height grid"
        draft.refuse(f"is {kind}, which has no cells and so no borders; {RIGHT_EXPORT}")
    draft.name = values.text(_table(document.get("info")).get("mapName"))
    settings = _table(document.get("settings"))
    rate = values.number(settings.get("populationRate")) or 1_000
    urban_rate = rate * (values.number(settings.get("urbanization")) or 1)
    states, provinces, burgs = (_kept(draft, pack, part) for part in _LISTS)
    vertices = _entries(draft, pack if "vertices" in pack else document, "vertices", _Vertex)
    points = {vertex.i: point for vertex in vertices if (point := values.pixel(*vertex.p))}
    cells = {
        str(cell.i): Cell(
            _key(cell.state),
            _key(cell.province),
            (cell.pop or 0) * rate,
            list(map(str, cell.c)),
            _outline(cell, points),
            _terrain_of(cell.h, cell.biome),
        )
        for cell in _entries(draft, pack, "cells", _Cell)
        if cell.h >= SEA_LEVEL
    }
    for burg in burgs.values():
        if str(burg.cell) in cells:
            cells[str(burg.cell)].population += (burg.population or 0) * urban_rate
    _merge(draft, cells, _names(states), _names(provinces))

    states = {key: state for key, state in states.items() if key in draft.realms}
    for key, state in states.items():
        seat = burgs.get(str(state.capital))
        if seat and (cell := cells.get(str(seat.cell))):
            draft.realms[key].capital = cell.province
    _station_regiments(draft, states, cells)
    _read_diplomacy(draft, states)


def _read_diplomacy(draft: Draft, states: dict[str, _Entry]) -> None:
    """A state's list says what it is to each of the others: their enemy, their vassal."""
    stances = [
        (key, str(other), values.text(stance).casefold())
        for key, state in states.items()
        for other, stance in enumerate(state.diplomacy or ())
        if str(other) in states and str(other) != key
    ]
    draft.add_relations((key, other, _STATES.get(word, "neutral")) for key, other, word in stances)
    bonds = [(key, other) for key, other, word in stances if word == "vassal"]
    bonds += [(other, key) for key, other, word in stances if word == "suzerain"]
    for vassal, lord in bonds:
        draft.realms[vassal].overlord = draft.realms[vassal].overlord or lord
    torn = {draft.realms[key].name for key, lord in bonds if draft.realms[key].overlord != lord}
    draft.repaired("vassal", sorted(torn), "had several overlords; the first holds")


def _terrain_of(height: float, biome: object) -> str:
    if height >= HILLS:
        return "mountains" if height >= MOUNTAINS else "hills"
    return next((kind for kind, ids in _BIOMES.items() if values.number(biome) in ids), "plains")


def _heights_of(rows: list[Row]) -> list[float]:
    """The GeoJSON export has the square of the height less 18, in a unit that it does not name."""
    given = [max(0.0, values.number(row.get("height")) or 0) for row in rows]
    unit = METRES_PER_FOOT if min(filter(None, given), default=0) == LOWEST_IN_FEET else 1
    return [18 + round((height * unit) ** 0.5) for height in given]


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _key(value: object) -> str:
    return "" if values.text(value) == "0" else values.text(value)


def _names(entries: dict[str, _Entry]) -> dict[str, str]:
    return {key: values.text(entry.name) for key, entry in entries.items()}


def _entries(draft: Draft, pack: dict[str, Any], part: str, kind: type[T]) -> list[T]:
    """The generator pads its lists with 0 or null, so that an entry's place is its number."""
    items = pack.get(part) or []
    if not isinstance(items, list):
        draft.refuse(f"is not a list; {RIGHT_EXPORT}", key=part)
    entries = []
    for index, item in enumerate(items):
        try:
            if item and item != "0":
                entries.append(msgspec.convert(item, kind, strict=False))
        except (msgspec.ValidationError, UnicodeError) as error:
            draft.refuse(tidy(str(error)), key=f"{part}[{index}]")
    return entries


def _kept(draft: Draft, pack: dict[str, Any], part: str) -> dict[str, _Entry]:
    entries = _entries(draft, pack, part, _Entry)
    return {str(entry.i): entry for entry in entries if entry.i and not entry.removed}


def _outline(cell: _Cell, points: dict[int, tuple[float, float]]) -> Geometry | None:
    corners = [points[vertex] for vertex in cell.v if vertex in points]
    return shapely.Polygon(corners) if len(set(corners)) >= 3 else None


def _merge(
    draft: Draft, cells: dict[str, Cell], states: dict[str, str], provinces: dict[str, str]
) -> None:
    divided = {cell.state for cell in cells.values() if cell.province}
    undivided = Counter(cell.state for cell in cells.values() if cell.state not in divided)
    members: dict[str, list[Cell]] = {}
    for cell in cells.values():
        if cell.state and cell.state not in draft.realms:
            name = states.get(cell.state) or f"State {cell.state}"
            draft.realms[cell.state] = Realm(name, has_ground=True)
        if cell.state and undivided[cell.state] >= FEWEST_CELLS:
            cell.province = f"of {draft.realms[cell.state].name} {cell.state}"
            provinces[cell.province] = draft.realms[cell.state].name
        members.setdefault(cell.province, []).append(cell)
    if wild := members.pop("", None):
        draft.notes.left_out.append(f"{counted(len(wild), 'cell')} of land in no province")
    if not members:
        draft.refuse("has no states and no provinces; generate them, then export it again")
    draft.check_count("provinces", len(members))

    for key, group in members.items():
        people = sum(cell.population for cell in group)
        shapes = [cell.shape for cell in group if cell.shape is not None]
        shape = geometry.joined(shapes) if shapes else None
        draft.regions[key] = Region(
            provinces.get(key) or f"Province {key}",
            owner=Counter(cell.state for cell in group).most_common(1)[0][0] or None,
            population=values.amount(people),
            terrain=prevailing(Counter(cell.terrain for cell in group)),
            shape=None if shape is None or shapely.is_empty(shape) else shape,
        )
        for cell in group:
            for other in filter(None, map(cells.get, cell.neighbours)):
                if other.province and other.province != key:
                    draft.borders[pair(key, other.province)] = 1
    draft.notes.read.append(f"{counted(len(cells), 'cell')} of land")
    whole = [draft.realms[key].name for key in undivided if key and undivided[key] >= FEWEST_CELLS]
    draft.repaired("state", whole, "had no provinces, and became one each")


def _station_regiments(draft: Draft, states: dict[str, _Entry], cells: dict[str, Cell]) -> None:
    forces, fleets = [], 0
    for key, state in states.items():
        for regiment in state.military or ():
            cell = cells.get(str(regiment.cell))
            if regiment.n:
                fleets += 1
            else:
                place = cell.province if cell else None
                forces.append(Force(key, place or None, values.amount(regiment.a) or 0))
    arm(draft, station(draft, forces, "soldier", lend=False))
    if fleets:
        draft.notes.left_out.append(counted(fleets, "fleet"))
