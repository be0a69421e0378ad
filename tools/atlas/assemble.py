"""From Natural Earth and a recipe to a draft, by way of the GeoJSON importer."""

import csv
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import shapely
from shapely import Geometry

from atlas import outlines, terrain
from atlas.provinces import Province, main_unit, merge, split
from atlas.source import Unit, read_countries, read_units
from realpolitik.importers.formats import geojson
from realpolitik.importers.pipeline import geometry
from realpolitik.importers.pipeline.draft import SEA_TURNS, Draft, pair
from realpolitik.importers.pipeline.ids import folded, slug

RECIPES = Path(__file__).parent / "recipes"


def read_recipe(name: str) -> dict:
    return tomllib.loads((RECIPES / f"{name}.toml").read_text(encoding="utf-8"))


def assemble(
    folder: Path, recipe: dict, side_of: Callable[[Unit], str] = lambda unit: ""
) -> tuple[Draft, dict[str, Province]]:
    """The draft, and the province behind each of its regions on dry land."""
    units = read_units(folder)
    with (RECIPES / "lands.csv").open(encoding="utf-8", newline="") as file:
        lands = {row["code"]: row for row in csv.DictReader(file)}
    codes = recipe["lands"].split() if "lands" in recipe else list(lands)
    countries = read_countries(folder)
    land_of = _land_of_country(countries, codes, recipe)
    frame = shapely.box(*recipe["frame"])
    held, foreign = defaultdict(list), []
    for unit in units:
        parts = [part for part in geometry.polygons_in(unit.shape) if frame.intersects(part)]
        if not parts:
            continue
        unit.shape = outlines.without_specks(geometry.joined(parts), recipe["speck"])
        if unit.country in land_of and not _is_named(unit, recipe["without"]):
            held[land_of[unit.country]].append(unit)
            if unit.country not in codes and "dependencies" in recipe:
                unit.region = countries[unit.country]["ADMIN"]
        else:
            foreign.append(unit.shape)

    provinces = []
    for code in codes:
        own = _provinces(held[code], lands[code]["name"], recipe, side_of)
        if recipe.get("named_for_capitals") and lands[code]["capital"] and len(own) > 1:
            city = shapely.Point(_capital(lands[code]))
            min(own, key=lambda each: each.shape.distance(city)).name = lands[code]["capital"]
        provinces += own
    _tell_namesakes_apart(provinces)
    ground = [province.shape for province in provinces]
    seas = outlines.draw_seas(recipe["seas"], _water(recipe, ground, foreign))
    shapes = outlines.fit_together(ground + list(seas.values()))
    layers = terrain.paint(read_recipe("terrain"))
    rows = [_properties(province, recipe, layers) for province in provinces]
    rows += [{"name": name, "sea": True} for name in seas]
    features = [
        {"properties": row, "geometry": shape.__geo_interface__}
        for row, shape in zip(rows, shapes, strict=True)
    ]

    draft = Draft()
    # The recipe names the ways across the date line itself.
    geojson.add_provinces(draft, {}, features)
    geojson.find_borders(draft)
    draft.name, draft.description = recipe["name"], recipe["description"]
    simple = outlines.simplified(shapes, recipe["detail"])
    for region, shape in zip(draft.regions.values(), simple, strict=True):
        region.shape = shape
    _set_crossings(draft, recipe)
    for code in codes:
        seat(draft, folded(lands[code]["name"]), _capital(lands[code]))
    return draft, dict(zip(draft.regions, provinces, strict=False))


def seat(draft: Draft, realm: str, place: tuple[float, float]) -> None:
    """Make the realm's province at `place`, or nearest to it, its capital."""
    own = [key for key, region in draft.regions.items() if region.owner == realm]
    draft.realms[realm].capital = _nearest(draft, own, place)


def _capital(land: dict[str, str]) -> tuple[float, float]:
    return float(land["longitude"]), float(land["latitude"])


def _nearest(draft: Draft, keys: list[str], place: tuple[float, float]) -> str:
    return min(keys, key=lambda key: draft.regions[key].shape.distance(shapely.Point(place)))


def _is_named(unit: Unit, names: dict[str, list[str]]) -> bool:
    return bool({unit.name, unit.region} & set(names.get(unit.country, ())))


def _land_of_country(countries: dict[str, dict], codes: list[str], recipe: dict) -> dict[str, str]:
    land_of = {code: code for code in codes} | recipe["part_of"]
    if recipe.get("dependencies"):
        by_sovereign = {countries[code]["SOVEREIGNT"]: code for code in reversed(codes)}
        for code, country in countries.items():
            if (
                country["POP_EST"] >= recipe["dependencies"]
                and country["SOVEREIGNT"] in by_sovereign
            ):
                land_of.setdefault(code, by_sovereign[country["SOVEREIGNT"]])
    return land_of


def _provinces(units: list[Unit], land: str, recipe: dict, side_of) -> list[Province]:
    size = recipe["square_kilometres"]
    # A small land gets smaller provinces, so that one battle does not end it.
    smallest = min(size["smallest"], max(size["tiniest"], sum(unit.area for unit in units) / 5))
    merged = merge(units, land, size.get(land, smallest), side_of)
    for province in merged:
        renames = recipe["rename"]
        province.name = renames.get(
            f"{land}/{province.name}", renames.get(province.name, province.name)
        )
    if len(merged) == 1:
        merged[0].name = land
    return [piece for province in merged for piece in split(province, size["largest"])]


def _tell_namesakes_apart(provinces: list[Province]) -> None:
    at_home = Counter((province.land, province.name) for province in provinces)
    for province in provinces:
        if at_home[province.land, province.name] > 1:
            province.name = main_unit(province).local_name or province.name
    uses = Counter(slug(province.name) for province in provinces)
    for province in provinces:
        if uses[slug(province.name)] > 1 and province.name != province.land:
            province.name = f"{province.name} ({province.land})"


def _water(recipe: dict, ground: list[Geometry], foreign: list[Geometry]) -> Geometry:
    dry = shapely.union_all(ground + foreign)
    return shapely.Polygon(recipe["waters"]).difference(dry)


def _properties(province: Province, recipe: dict, layers: dict[str, Geometry]) -> dict:
    return {
        "name": province.name,
        "owner": province.land,
        "population": max(1_000, round(province.population, -3)),
        "terrain": terrain.terrain_of(province.shape, layers),
        "richness": 1
        + sum(province.wealth >= step * 1_000 for step in recipe["richness_billions"]),
    }


def _set_crossings(draft: Draft, recipe: dict) -> None:
    regions = draft.regions
    seas = {region.name: key for key, region in regions.items() if region.sea}
    ground = [key for key, region in regions.items() if not region.sea]
    for one, other in recipe.get("sea_routes", ()):
        draft.borders[pair(seas[one], seas[other])] = SEA_TURNS
    for one, other in draft.borders:
        if regions[one].sea or regions[other].sea:
            draft.borders[one, other] = SEA_TURNS
    for shores in recipe["straits"].values():
        one, other = (_nearest(draft, ground, shore) for shore in shores)
        if one != other:
            draft.borders[pair(one, other)] = 1
