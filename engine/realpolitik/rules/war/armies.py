"""Raising troops, and losing them other than in battle."""

from realpolitik.rules import goods
from realpolitik.rules.orders import Verdict, banned, lacking, order, unaffordable
from realpolitik.rules.war import mobilisation, territory
from realpolitik.support import suggestions
from realpolitik.world.pieces import Land, Province
from realpolitik.world.ruleset import ArgumentType, Choices, Drafts, Unit, UpTo
from realpolitik.world.state import World
from realpolitik.world.units import Units

KIND: dict[str, ArgumentType] = {"kind": "string"}
KINDS: dict[str, Choices] = {"kind": lambda ruleset: ruleset.units}


def _levies(world: World, land: Land) -> Drafts:
    step, ruleset = world.rules.troop_unit, world.ruleset
    kinds = [{}, *({"kind": kind} for kind in ruleset.units if kind != ruleset.plain)]
    for province in land.provinces:
        yield from (
            {"province": province, "troops": UpTo(province.population, step), **kind}
            for kind in kinds
        )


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
    return _unpaid(world, land, unit, troops) or (
        lambda: _enlist(world, land, unit, {province: troops})
    )


def _unpaid(world: World, land: Land, unit: Unit, troops: int) -> str | None:
    """What it lacks for so many of that kind."""
    count, materials = troops // world.rules.troop_unit, world.ruleset.costs.get(unit.name)
    return (
        (lacking(land, unit.name, unit.requires) if unit.requires else None)
        or (goods.unaffordable(land, goods.times(materials, count)) if materials else None)
        or unaffordable(land, count * unit.cost)
    )


def _enlist(world: World, land: Land, unit: Unit, recruits: dict[Province, int]) -> None:
    count = sum(recruits.values()) // world.rules.troop_unit
    world.add_gold(land, -count * unit.cost)
    if materials := world.ruleset.costs.get(unit.name):
        goods.pay(world, land, goods.times(materials, count), "recruit")
    for province, troops in recruits.items():
        world.add_people(province, -troops)
        world.add_troops(land, province, troops, {unit.name: troops} if unit.mod else None)
        mobilisation.count(world, land, province, troops)
    if unit.mod:
        world.uses["unit", unit.name] += len(recruits)


def _whole_levy(world: World, land: Land) -> Drafts:
    if most := sum(mobilisation.levy(world, province) for province in land.provinces):
        yield {"troops": UpTo(most, world.rules.troop_unit)}


@order(troops="integer", terms=KIND, choices=KINDS, scope=_whole_levy)
def raise_army(world: World, land: Land, troops: int, kind: str | None, _: str | None) -> Verdict:
    """Recruit up to so many troops across all own barracks, the capital's first.

    It stops where the levies, the gold or the goods run out.
    """
    step, ruleset = world.rules.troop_unit, world.ruleset
    if not (unit := ruleset.units.get(kind or ruleset.plain)):
        return suggestions.unknown("kind of unit", kind or "", ruleset.units)
    if troops < step:
        return f"troops are recruited in whole units of {step:,}, not {troops:,}"
    if obstacle := _unpaid(world, land, unit, step):
        return obstacle
    count = min(troops // step, land.gold // unit.cost if unit.cost else troops)
    for name, due in ruleset.costs.get(unit.name, {}).items():
        count = min(count, land.stocks.get(name, 0) // due)
    barracks = [province for province in land.provinces if "barracks" in province.buildings]
    if land.capital in barracks:
        barracks.insert(0, barracks.pop(barracks.index(land.capital)))
    left, recruits, ban = count * step, {}, None
    for province in barracks:
        if left and (batch := min(left, mobilisation.levy(world, province))):
            if refusal := banned(world, land, "recruit", (province, batch, kind, None)):
                ban = ban or refusal
            else:
                recruits[province], left = batch, left - batch
    if not recruits:
        return ban or f"{land.name} can raise no more troops in this turn"
    return lambda: _enlist(world, land, unit, recruits)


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


@order(troops="integer", scope=lambda _, land: [{"troops": UpTo(land.army)}])
def cut_army(world: World, land: Land, troops: int, _: str | None) -> Verdict:
    """Disband so many troops, evenly from all garrisons."""
    posts = territory.posts(world, land)
    sizes = [post.troops_of(land) for post in posts]
    if not 0 < troops <= sum(sizes):
        return f"troops must be from 1 to the {sum(sizes):,} in garrisons, not {troops:,}"
    cuts, ban = {}, None
    for post, share in zip(posts, territory.share_out(troops, sizes), strict=True):
        if share and (refusal := banned(world, land, "disband", (post, share, None, None))):
            ban = ban or refusal
        elif share:
            cuts[post] = share
    if ban and not cuts:
        return ban

    def deed() -> None:
        for post, share in cuts.items():
            send_to_the_fields(world, land, post, share)

    return deed


def desert(world: World, land: Land, unpaid: int, kind: str | None = None) -> None:
    """Some of those who went unpaid leave, from every post and march alike."""
    posts = territory.posts(world, land)
    marches = [march for march in world.marches if march.land is land]
    sizes = [post.troops_of(land) for post in posts] + [march.troops for march in marches]
    if kind:
        bodies: list[Units] = [world.units_of(land, post) for post in posts]
        bodies += (world.ruleset.complete(march.units, march.troops) for march in marches)
        sizes = [body.get(kind, 0) for body in bodies]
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
