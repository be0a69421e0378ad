"""Technologies and institutions."""

from collections.abc import Mapping

from realpolitik.rules import economy, goods
from realpolitik.rules.orders import Verdict, lacking, order, unaffordable
from realpolitik.support import suggestions
from realpolitik.world.pieces import Land
from realpolitik.world.rulebook import Institution, Technology
from realpolitik.world.ruleset import Building, Unit
from realpolitik.world.state import World


@order(
    technology="string",
    scope=lambda world, _: ({"technology": name} for name in world.ruleset.technologies),
)
def research(world: World, land: Land, technology: str, _: str | None) -> Verdict:
    """Put the labs to work on a technology. Research already done carries over."""
    if technology not in world.ruleset.technologies:
        return suggestions.unknown("technology", technology, world.ruleset.technologies)
    if technology in land.technologies:
        return f"{land.name} already knows {technology}"

    def deed() -> None:
        land.researching = technology
        world.changes.reformed.add(land)

    return lacking(land, technology, world.ruleset.technologies[technology].requires) or deed


@order(
    institution="string",
    scope=lambda world, _: ({"institution": name} for name in world.ruleset.institutions),
)
def adopt(world: World, land: Land, institution: str, reason: str | None) -> Verdict:
    """Pay to replace the land's institution."""
    rules = world.rules
    if institution not in world.ruleset.institutions:
        return suggestions.unknown("institution", institution, world.ruleset.institutions)
    if institution == land.institution:
        return f"{land.name} already has {institution}"
    if land.adopted is not None and world.turn < land.adopted + rules.institution_turns:
        return (
            f"{land.name} cannot change again until turn {land.adopted + rules.institution_turns}"
        )

    def deed() -> None:
        world.add_gold(land, -rules.institution_cost)
        goods.pay(world, land, world.ruleset.costs.get("adopt"), "adopt")
        world.change(land, institution=institution, adopted=world.turn)
        world.record("institution_adopted", land, kind=institution, reason=reason)

    return (
        lacking(land, institution, world.ruleset.institutions[institution].requires)
        or unaffordable(land, rules.institution_cost)
        or goods.unaffordable(land, world.ruleset.costs.get("adopt"))
        or deed
    )


def advance(world: World) -> None:
    for land in world.lands:
        if land.researching is None:
            continue
        labs = economy.weighed(
            land, "research", land.labs, lambda province: province.buildings.get("lab", 0)
        )
        land.research += labs * world.rules.lab_research // 100
        world.changes.lands.add(land)
        cost = world.ruleset.technologies[land.researching].cost
        if land.research >= cost:
            world.record("technology_learned", land, kind=land.researching)
            land.technologies = sorted([*land.technologies, land.researching])
            land.research, land.researching = land.research - cost, None
            world.update_modifiers(land)


def unmet_requirement(
    entry: Technology | Institution | Building | Unit, technologies: Mapping[str, Technology]
) -> str | None:
    """Why nobody could ever have this: it needs something unknown, or something circular."""
    for name in entry.requires:
        if name not in technologies:
            return suggestions.unknown("technology", name, technologies)
    seen: set[str] = set()
    waiting = list(entry.requires)
    while waiting:
        name = waiting.pop()
        if technologies.get(name) is entry:
            return f"{name} requires itself, through its prerequisites"
        if name in technologies and name not in seen:
            seen.add(name)
            waiting.extend(technologies[name].requires)
    return None
