"""Raising troops, and losing them other than in battle."""

from realpolitik.rules import goods
from realpolitik.rules.orders import Verdict, lacking, order, unaffordable
from realpolitik.rules.war import mobilisation, territory
from realpolitik.support import suggestions
from realpolitik.world.pieces import Land, Province
from realpolitik.world.ruleset import ArgumentType, Choices, Drafts, UpTo
from realpolitik.world.state import World
from realpolitik.world.units import Units

KIND: dict[str, ArgumentType] = {"kind": "string"}
KINDS: dict[str, Choices] = {"kind": lambda it: it.units}


def _levies(world: World, land: Land) -> Drafts:
    step, ruleset = world.rules.troop_unit, world.ruleset
    kinds = [{}, *({"kind": it} for it in ruleset.units if it != ruleset.plain)]
    for it in land.provinces:
        yield from ({"province": it, "troops": UpTo(it.population, step), **kind} for kind in kinds)


@order(province="province", troops="integer", terms=KIND, choices=KINDS, scope=_levies)
def recruit(
    world: World, land: Land, province: Province, troops: int, kind: str | None, _: str | None
) -> Verdict:
    """Buy troops, in whole units, out of the people of an own province that has barracks.

    They are of that `kind`, or else of the plain one.
    """
    step, ruleset = world.rules.troop_unit, world.ruleset
    if not (unit := ruleset.units.get(kind or ruleset.plain)):
        return suggestions.unknown("kind of unit", kind or "", ruleset.units)
    if province.owner is not land or province.occupied_from:
        return f"{land.name} does not own {province.name}"
    if "barracks" not in province.buildings:
        return f"{province.name} has no barracks"
    if troops <= 0 or troops % step:
        return f"troops are recruited in whole units of {step:,}, not {troops:,}"
    if troops > province.population:
        return f"{province.name} has only {province.population:,} people"
    if world.rules.levy and troops > (most := mobilisation.levy(world, province)):
        return f"{province.name} can raise only {most:,} more troops in this turn"
    if unit.requires and (obstacle := lacking(land, unit.name, unit.requires)):
        return obstacle
    price, materials = troops // step * unit.cost, ruleset.costs.get(unit.name)
    if materials and (obstacle := goods.unaffordable(land, goods.times(materials, troops // step))):
        return obstacle

    def deed() -> None:
        world.add_gold(land, -price)
        if materials:
            goods.pay(world, land, goods.times(materials, troops // step), "recruit")
        world.add_people(province, -troops)
        world.add_troops(land, province, troops, {kind: troops} if kind else None)
        mobilisation.count(world, land, province, troops)
        if unit.mod:
            world.uses["unit", unit.name] += 1

    return unaffordable(land, price) or deed


def too_few(
    world: World, land: Land, province: Province, troops: int, kind: str | None
) -> str | None:
    if troops <= 0:
        return f"troops must be more than 0, not {troops:,}"
    if kind and kind not in world.ruleset.units:
        return suggestions.unknown("kind of unit", kind, world.ruleset.units)
    there = world.units_of(land, province).get(kind, 0) if kind else province.troops_of(land)
    if troops > there:
        return f"{land.name} has only {there:,} {kind or 'troops'} in {province.name}"
    return None


def send_to_the_fields(
    world: World, land: Land, province: Province, troops: int, kind: str | None = None
) -> None:
    world.add_troops(land, province, -troops, {kind: troops} if kind else None)
    people = province if province.owner is land else territory.nearest_own(world, land, province)
    world.add_people(people or province, troops)


def garrisons(world: World, land: Land) -> Drafts:
    """All the troops of each post, and where they are mixed, all of each kind."""
    for post in territory.posts(world, land):
        yield {"province": post, "troops": UpTo(post.troops_of(land))}
        mixed = world.units_of(land, post) if land.units else {}
        for kind in sorted(mixed) if len(mixed) > 1 else ():
            yield {"province": post, "troops": UpTo(mixed[kind]), "kind": kind}


@order(province="province", troops="integer", terms=KIND, choices=KINDS, scope=garrisons)
def disband(
    world: World, land: Land, province: Province, troops: int, kind: str | None, _: str | None
) -> Verdict:
    """Return troops to the population; from an ally's province, to the nearest own one.

    They are of that `kind`, or else of each kind in proportion.
    """
    return too_few(world, land, province, troops, kind) or (
        lambda: send_to_the_fields(world, land, province, troops, kind)
    )


def desert(world: World, land: Land, unpaid: int, kind: str | None = None) -> None:
    """Some of those who went unpaid leave, from every post and march alike."""
    posts = territory.posts(world, land)
    marches = [march for march in world.marches if march.land is land]
    sizes = [post.troops_of(land) for post in posts] + [march.troops for march in marches]
    if kind:
        bodies: list[Units] = [world.units_of(land, post) for post in posts]
        bodies += (world.ruleset.complete(march.units, march.troops) for march in marches)
        sizes = [it.get(kind, 0) for it in bodies]
    leaving = min(sum(sizes), -(-unpaid * world.rules.desertion // 100))
    if not leaving:
        return
    losses = territory.share_out(leaving, sizes)
    for post, lost in zip(posts, losses, strict=False):
        world.add_troops(land, post, -lost, {kind: lost} if kind else None)
    for march, lost in zip(marches, losses[len(posts) :], strict=True):
        world.thin(march, lost, {kind: lost} if kind else None)
    if marches:
        world.marches = [march for march in world.marches if march.troops]
        world.changes.marches_kept = 0
    world.record("troops_deserted", land, kind=kind, troops=leaving)
