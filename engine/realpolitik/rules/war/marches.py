"""Troops on the move."""

from collections import defaultdict

from realpolitik.rules.diplomacy import validity
from realpolitik.rules.orders import Verdict, order
from realpolitik.rules.war import armies, battles, routes, territory
from realpolitik.world.pieces import Land, March, Province, by_index
from realpolitik.world.ruleset import Drafts
from realpolitik.world.state import World
from realpolitik.world.units import Units, plus


def _steps(world: World, land: Land) -> Drafts:
    for draft in armies.garrisons(world, land):
        post = draft["province"]
        yield from ({"province": post, "to": to, **draft} for to in world.beside(post))


@order(
    province="province",
    to="province",
    troops="integer",
    terms=armies.KIND,
    choices=armies.KINDS,
    scope=_steps,
)
def march(
    world: World,
    land: Land,
    province: Province,
    to: Province,
    troops: int,
    kind: str | None,
    _: str | None,
) -> Verdict:
    """Send troops to an own, allied, enemy or undeveloped province, by the quickest open way.

    They are of that `kind`, or else of each kind in proportion.
    """
    if shortage := armies.too_few(world, land, province, troops, kind):
        return shortage
    if to is province:
        return f"the troops are already in {to.name}"
    if to.sea:
        return f"{to.name} is sea: troops cross it, and cannot stop there"
    if to.owner and not (land.welcome_in(to) or _hostile(land, to)):
        return f"{to.name} is closed: {validity.standing(land, to.owner)}"
    found = routes.route(world, land, province, to)
    if not found:
        return f"no way from {province.name} to {to.name} is open to {land.name}"
    path, turns = found

    def deed() -> None:
        units = world.station(land, province, -troops, {kind: troops} if kind else None)
        world.marches_begun += 1
        next_step = world.turn + world.atlas.borders[province.index][path[0].index] - 1
        way = (province, province, path, next_step, world.turn + turns - 1)
        attack = province.modifiers.get("attack", 0)
        world.changes.keep_marches(len(world.marches))
        world.marches.append(March(world.marches_begun, land, troops, *way, attack, units))

    return deed


def _hostile(land: Land, province: Province) -> bool:
    owner = province.owner
    return land.relation(owner) == "war" if owner else not province.sea


def advance(world: World) -> None:
    """All marches move at once; then every battle is fought, by province id."""
    if not world.marches:
        return
    _fight_on_borders(world)
    arrivals: dict[Province, list[March]] = defaultdict(list)
    for each in world.marches:
        if each.troops and each.next_step <= world.turn:
            each.at = each.path.pop(0)
            arrivals[each.at].append(each)
    # Those who go home do so after the last battle, so that they fight in none on the way.
    homeward: list[battles.Homeward] = []
    for province in sorted(arrivals, key=by_index):
        _arrive(world, province, arrivals[province], homeward)
    for homecoming in homeward:
        territory.go_home(world, *homecoming)
    world.marches = [each for each in world.marches if each.troops]
    world.changes.marches_kept = 0


def _fight_on_borders(world: World) -> None:
    crossing: dict[tuple[int, int], list[March]] = defaultdict(list)
    for each in world.marches:
        crossing[each.at.index, each.path[0].index].append(each)
    for a, b in sorted(key for key in crossing if key[0] < key[1] and key[::-1] in crossing):
        battles.fight_on_border(world, crossing[a, b], crossing[b, a])


def _arrive(
    world: World, province: Province, marches: list[March], homeward: list[battles.Homeward]
) -> None:
    attackers: dict[Land, int] = {}
    kinds: dict[Land | None, Units] = {}
    local = battles.local_attack(marches)
    for each in marches:
        if _hostile(each.land, province):
            attackers[each.land] = attackers.get(each.land, 0) + each.troops
            if units := world.thin(each, each.troops):
                kinds[each.land] = plus(kinds.get(each.land, {}), units)
    for each in marches:
        land = each.land
        if land in attackers:
            continue
        if not (province.sea or land.welcome_in(province)):
            homeward.append((land, province, each.troops, world.thin(each, each.troops)))
        elif not each.path or (attackers and battles.defends(land, attackers)):
            world.station(land, province, each.troops, each.units)
            each.troops = 0
        else:
            each.next_step = world.turn + world.atlas.borders[province.index][each.path[0].index]
    if attackers:
        battles.fight_for_province(world, province, attackers, kinds, local, homeward)
