"""Natural Earth's provinces, each with its share of its country's people and wealth."""

import csv
import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from shapely import Geometry

from realpolitik.importers.formats import geojson
from realpolitik.importers.pipeline.draft import Draft
from realpolitik.importers.pipeline.geometry import square_kilometres

# Those of a province that has no city on record.
FEWEST_TOWNSPEOPLE = 5_000
MOST_URBAN = 0.8
# The source draws lines of control. Where the ISO 3166-2 code names another country, we follow it.
COUNTRY_BY_ISO_CODE = {"UA-40": "UKR", "UA-43": "UKR"}


@dataclass
class Unit:
    """One of the source's provinces."""

    name: str
    local_name: str
    region: str
    country: str
    shape: Geometry
    area: float
    townspeople: int
    population: float = 0
    wealth: float = 0
    """Millions of dollars a year."""


def read_countries(folder: Path) -> dict[str, dict]:
    document = json.loads((folder / "admin0_10m_simplified.geojson").read_bytes())
    return {each["properties"]["ADM0_A3"]: each["properties"] for each in document["features"]}


def read_units(folder: Path) -> list[Unit]:
    with (folder / "admin1_city_population.csv").open(encoding="utf-8", newline="") as file:
        cities = {row["adm1_code"]: int(row["city_pop_max_sum"]) for row in csv.DictReader(file)}
    features = json.loads((folder / "admin1_10m_simplified.geojson").read_bytes())["features"]
    units = []
    for index, shape in geojson.outlines_of(Draft(), features).items():
        feature = features[index]
        row = feature["properties"]
        units.append(
            Unit(
                name=row["name_en"] or row["name"] or row["admin"],
                local_name=row["name"],
                region="" if row["iso_3166_2"] in COUNTRY_BY_ISO_CODE else row["region"] or "",
                country=COUNTRY_BY_ISO_CODE.get(row["iso_3166_2"], row["adm0_a3"]),
                shape=shape,
                area=square_kilometres(shape),
                townspeople=cities[row["adm1_code"]],
            )
        )
    by_country = defaultdict(list)
    for unit in units:
        by_country[unit.country].append(unit)
    countries = read_countries(folder)
    for code, members in by_country.items():
        _share_out(members, countries[code]["POP_EST"], max(0, countries[code]["GDP_MD"]))
    return units


def _share_out(units: list[Unit], people: float, wealth: float) -> None:
    """Cities keep their people; the countryside's go where there are both towns and room."""
    urban = sum(unit.townspeople for unit in units)
    scale = min(1, MOST_URBAN * people / urban) if urban else 0
    weights = [(unit.townspeople + FEWEST_TOWNSPEOPLE) ** 0.4 * unit.area**0.3 for unit in units]
    rural = (people - urban * scale) / sum(weights)
    for unit, weight in zip(units, weights, strict=True):
        unit.population = unit.townspeople * scale + rural * weight
        unit.wealth = wealth * unit.population / people if people else 0
