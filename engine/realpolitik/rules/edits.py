"""Changes from outside the rules, for staging tests and for mods' world events."""

from typing import Annotated

from msgspec import Meta, Struct

from realpolitik.rules import economy
from realpolitik.rules.orders import Verdict
from realpolitik.rules.war import territory
from realpolitik.support import suggestions
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.pieces import Province
from realpolitik.world.rulebook import Building, Rules
from realpolitik.world.state import World

Amount = Annotated[int, Meta(ge=0, le=LARGEST_AMOUNT)]
Level = Annotated[int, Meta(ge=0, le=1_000_000)]


def doc(text: str) -> Meta:
    return Meta(description=text)


class Edit(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A change to one province or one land."""

    province: Annotated[str | None, doc("The province to change")] = None
    owner: Annotated[str | None, doc('Its new owner, or `""` for none')] = None
    army: Annotated[Amount | None, doc("Its owner's troops, or the natives")] = None
    population: Annotated[Amount | None, doc("Its people")] = None
    richness: Annotated[Level | None, doc("Its richness")] = None
    buildings: Annotated[dict[Building, Level], doc("Levels of the buildings named")] = {}
    land: Annotated[str | None, doc("The land to change")] = None
    gold: Annotated[Amount | None, doc("Its treasury")] = None
    reason: Annotated[str | None, doc("Lands on the event of a change of owner")] = None


def malformed(edit: Edit) -> str | None:
    """What is wrong with an edit whatever the state of the game."""
    values = (edit.owner, edit.army, edit.population, edit.richness, edit.buildings or None)
    changes_province = any(value is not None for value in values)
    if changes_province != (edit.province is not None):
        return "'province' goes with one or more of owner, army, population, richness, buildings"
    if (edit.gold is not None) != (edit.land is not None):
        return "'land' goes with 'gold'; to give a province away, use 'owner'"
    return None if changes_province or edit.land is not None else "name a 'province' or a 'land'"


def overbuilt(rules: Rules, buildings: dict[Building, int]) -> str | None:
    for building, level in buildings.items():
        if level > (most := economy.most_of(rules, building)):
            return f"{building} can be at most {most}, not {level}"
    return None


def judge(world: World, edit: Edit) -> Verdict:
    for name in (edit.land, edit.owner or None):
        if name is not None and name not in world.land_by_id:
            return suggestions.unknown("land", name, world.land_by_id)
        if name is not None and not world.land_by_id[name].alive:
            return f"{world.land_by_id[name].name} has fallen"
    province = world.province_by_id[edit.province] if edit.province else None
    if province and province.sea:
        return f"{province.name} is sea"

    def deed() -> None:
        if province:
            _edit_province(world, province, edit)
        if edit.land and edit.gold is not None:
            land = world.land_by_id[edit.land]
            world.add_gold(land, edit.gold - land.gold)

    return overbuilt(world.rules, edit.buildings) or deed


def _edit_province(world: World, province: Province, edit: Edit) -> None:
    owner = province.owner if edit.owner is None else world.land_by_id.get(edit.owner)
    if owner is not province.owner:
        event = world.record(
            "province_captured", owner, province.owner, province, "edit", edit.reason
        )
        territory.transfer(world, province, owner, event)
    if edit.army is not None:
        world.add_troops(owner, province, edit.army - province.army)
    if edit.population is not None:
        world.add_people(province, edit.population - province.population)
    if edit.richness is not None or edit.buildings:
        richness = province.richness if edit.richness is None else edit.richness
        world.develop(province, richness, edit.buildings)
