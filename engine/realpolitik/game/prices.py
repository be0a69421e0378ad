"""What things cost one land, and what they do."""

from msgspec import Struct

from realpolitik.game.descriptions import about_building, about_unit, effect
from realpolitik.rules import economy
from realpolitik.world.pieces import Goods, Land
from realpolitik.world.state import World


class Price(Struct, frozen=True):
    #: As it is typed in `play`, less the province.
    order: str
    meaning: str
    gold: int = 0
    goods: Goods = {}
    research: int = 0


def prices(world: World, land: Land) -> list[Price]:
    rules, ruleset, known = world.rules, world.ruleset, land.technologies
    costs = ruleset.costs
    found = [
        Price(
            f"recruit {rules.troop_unit:,}" + f" kind={name}" * (name != ruleset.plain),
            f"needs barracks; {about_unit(ruleset, unit, known)}",
            unit.cost,
            costs.get(name, {}),
        )
        for name, unit in ruleset.units.items()
    ]
    found += (
        Price(f"build {name}", about_building(building, known), building.cost, costs.get(name, {}))
        for name, building in ruleset.buildings.items()
    )
    settling = economy.settling_price(rules, land)
    found.append(
        Price("settle", "undeveloped land beside our own", settling, costs.get("settle", {}))
    )
    if own := [province for province in land.provinces if province.richness]:
        least = min(economy.developing_price(rules, province) for province in own)
        found.append(Price("develop", "1 more richness; this is where it is cheapest", least))
    found += (
        Price(
            f"adopt {name}",
            effect(institution.modifiers, institution.requires, known),
            rules.institution_cost,
            costs.get("adopt", {}),
        )
        for name, institution in sorted(ruleset.institutions.items())
        if name != land.institution
    )
    found += (
        Price(
            f"research {name}",
            effect(technology.modifiers, technology.requires, known),
            research=technology.cost,
        )
        for name, technology in sorted(ruleset.technologies.items(), key=lambda pair: pair[1].cost)
        if name not in known
    )
    return found
