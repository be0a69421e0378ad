"""What holds a front in place: troops dig in where they stand, and weaken far from home.

Both are effects on provinces, so battles and forecasts read them as they do any modifier.
"""

from collections import defaultdict

from realpolitik.rules.war import sides, wars
from realpolitik.world.pieces import Effect, Land, Province, by_id
from realpolitik.world.state import CUT_OFF, ENTRENCHED, OF_THE_FRONT, SUPPLY, World

#: Supplies that cross a sea have come as far as over so many borders.
_SEA = 3


def advance(world: World) -> None:
    """After the turn's battles."""
    fighting = sides.belligerents(world)
    for province in [it for it in world.fronts if it.owner not in fighting]:
        _mark(world, province, {})
    threatened = {march.to for march in world.marches if march.to.owner is not march.land}
    for land in sorted(fighting, key=by_id):
        enemies = {other for other, pair in land.relations.items() if pair.war}
        distances = (
            _distances(world, land) if any(it.occupied_from for it in land.provinces) else {}
        )
        for province in land.provinces:
            effects = _supply(world, province, distances) if province.occupied_from else {}
            if province.army or province.guests:
                effects |= _trenches(world, province, enemies, threatened)
            if effects or province in world.fronts:
                _mark(world, province, effects)


def _mark(world: World, province: Province, effects: dict[str, Effect]) -> None:
    others = {label: it for label, it in province.effects.items() if label not in OF_THE_FRONT}
    if others | effects != province.effects:
        world.change(province, effects=others | effects)
    (world.fronts.add if effects else world.fronts.discard)(province)


def _trenches(
    world: World, province: Province, enemies: set[Land], threatened: set[Province]
) -> dict[str, Effect]:
    rules, before = world.rules, province.effects.get(ENTRENCHED)
    dug = before.modifiers.get("defence", 0) if before else 0
    if dug < rules.entrench_most and (
        province in threatened or any(near.owner in enemies for near in world.beside(province))
    ):
        dug = min(rules.entrench_most, dug + rules.entrench)
    return {ENTRENCHED: Effect({"defence": dug})} if dug else {}


def _supply(world: World, province: Province, distances: dict[Province, int]) -> dict[str, Effect]:
    rules = world.rules
    if province in distances:
        weakness = min(rules.supply_most, rules.supply_step * (distances[province] - 1))
        return {SUPPLY: Effect({"attack": -weakness})} if weakness else {}
    # Troops carry enough for a turn, which gives them time to break out.
    if CUT_OFF in province.effects:
        _waste(world, province)
    return {CUT_OFF: Effect({"attack": -rules.supply_most})}


def _waste(world: World, province: Province) -> None:
    for land in (*filter(None, [province.owner]), *sorted(province.guests, key=by_id)):
        if lost := -(-province.troops_of(land) * world.rules.attrition // 100):
            world.add_troops(land, province, -lost)
            world.record("troops_wasted", land, None, province, troops=lost)
            wars.bleed(world, land, lost, lost, [province.occupied_from])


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
        if any(near.owner in hosts and not near.occupied_from for near in world.beside(province)):
            waiting[1].add(province)
    for province in held if coasts else ():
        for sea in () if province.occupied_from else waters[province.index]:
            waiting[_SEA].update(coasts.pop(sea, ()))
    distances: dict[Province, int] = {}
    while waiting:
        distance = min(waiting)
        for province in waiting.pop(distance).difference(distances):
            distances[province] = distance
            waiting[distance + 1].update(occupied.intersection(world.beside(province)))
            for sea in waters[province.index]:
                waiting[distance + _SEA].update(coasts.pop(sea, ()))
    return distances
