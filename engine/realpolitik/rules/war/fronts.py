"""What holds a front in place: troops dig in where they stand, and weaken far from home.

Both are effects on provinces, so battles and forecasts read them as they do any modifier.
"""

from collections import defaultdict
from collections.abc import Container
from operator import attrgetter

from realpolitik.rules.war import wars
from realpolitik.world.pieces import Effect, Land, Province, by_id
from realpolitik.world.state import CUT_OFF, ENTRENCHED, OF_THE_FRONT, SUPPLY, World

#: Supplies that cross a sea have come as far as over so many borders.
_SEA = 3
_owner = attrgetter("owner")
_BARE = (0, 0, False)


def advance(world: World) -> None:
    """After the turn's battles."""
    fighting = wars.belligerents(world)
    for province in [province for province in world.fronts if province.owner not in fighting]:
        _mark(world, province, *_BARE)
    threatened = {march.to for march in world.marches if march.to.owner is not march.land}
    for land in sorted(fighting, key=by_id):
        _hold_front(world, land, threatened)


def _hold_front(world: World, land: Land, threatened: set[Province]) -> None:
    rules, enemies = world.rules, set(land.enemies())
    distances: dict[Province, int] | None = None
    for province in land.provinces:
        dug, weakness, is_cut_off = _BARE
        if province.occupied_from and not _is_beside_home(world, province, (land,)):
            distances = _distances(world, land) if distances is None else distances
            is_cut_off = province not in distances
            # Troops carry enough for a turn, which gives them time to break out.
            if is_cut_off and CUT_OFF in province.effects:
                _waste(world, province)
            weakness = rules.max_supply_loss
            if not is_cut_off:
                weakness = min(rules.supply_step * (distances[province] - 1), weakness)
        if province.army or province.guests:
            if trenches := province.effects.get(ENTRENCHED):
                dug = trenches.modifiers.get("defence", 0)
            if dug < rules.max_entrench and (
                province in threatened
                or not enemies.isdisjoint(map(_owner, world.beside(province)))
            ):
                dug = min(dug + rules.entrench, rules.max_entrench)
        if (dug, weakness, is_cut_off) != world.fronts.get(province, _BARE):
            _mark(world, province, dug, weakness, is_cut_off)


def _mark(world: World, province: Province, dug: int, weakness: int, is_cut_off: bool) -> None:
    effects = province.effects = province.effects.copy()
    for label in OF_THE_FRONT:
        effects.pop(label, None)
    if dug:
        effects[ENTRENCHED] = Effect({"defence": dug})
    if weakness or is_cut_off:
        effects[CUT_OFF if is_cut_off else SUPPLY] = Effect({"attack": -weakness})
    world.update_modifiers(province)
    if dug or weakness or is_cut_off:
        world.fronts[province] = (dug, weakness, is_cut_off)
    else:
        world.fronts.pop(province, None)


def _waste(world: World, province: Province) -> None:
    for land in (*filter(None, [province.owner]), *sorted(province.guests, key=by_id)):
        if lost := -(-province.troops_of(land) * world.rules.attrition // 100):
            world.add_troops(land, province, -lost)
            world.record("troops_wasted", land, None, province, troops=lost)
            wars.bleed(world, land, lost, lost, [province.occupied_from])


def _is_beside_home(world: World, province: Province, hosts: Container[Land | None]) -> bool:
    return any(near.owner in hosts and not near.occupied_from for near in world.beside(province))


def _distances(world: World, land: Land) -> dict[Province, int]:
    """For what it and its allies occupy: the borders from their own soil, if there is a way."""
    hosts, waters = {land, *land.allies()}, world.atlas.waters
    held = [province for host in hosts for province in host.provinces]
    occupied = {province for province in held if province.occupied_from}
    coasts: dict[int, list[Province]] = defaultdict(list)
    waiting: dict[int, set[Province]] = defaultdict(set)
    for province in occupied:
        for sea in waters[province.index]:
            coasts[sea].append(province)
        if _is_beside_home(world, province, hosts):
            waiting[1].add(province)
    for province in held if coasts else ():
        for sea in () if province.occupied_from else waters[province.index]:
            waiting[_SEA].update(coasts.pop(sea, ()))
    distances: dict[Province, int] = {}
    while waiting and len(distances) < len(occupied):
        distance = min(waiting)
        for province in waiting.pop(distance).difference(distances):
            distances[province] = distance
            waiting[distance + 1].update(occupied.intersection(world.beside(province)))
            for sea in waters[province.index]:
                waiting[distance + _SEA].update(coasts.pop(sea, ()))
    return distances
