"""An earlier year's powers, laid over today's provinces."""

from atlas.assemble import seat
from atlas.provinces import Province
from atlas.source import Unit
from realpolitik.importers.pipeline.draft import Draft, Realm, pair


def power_over(unit: Unit, recipe: dict) -> str:
    powers = recipe["powers"]
    for name, held in powers.items():
        if {unit.name, unit.region} & set(held.get("units", {}).get(unit.country, ())):
            return name
    return next(name for name, held in powers.items() if unit.country in held["countries"].split())


def turn_back(draft: Draft, provinces: dict[str, Province], recipe: dict) -> None:
    draft.name, draft.description = recipe["name"], recipe["description"]
    draft.realms = {name: Realm(name) for name in recipe["powers"]}
    for key, province in provinces.items():
        draft.regions[key].owner = power_over(province.units[0], recipe)
    for name, held in recipe["powers"].items():
        seat(draft, name, held["capital"])
    draft.relations = {pair(*allies): "alliance" for allies in recipe["alliances"]}
