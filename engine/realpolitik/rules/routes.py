"""Where a land's troops may go.

These searches are not networkx's: what is passable changes with every capture and treaty, most
routes are a few steps long, and the choice among equal ones has to be ours.
"""

from heapq import heappop, heappush

from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World


def route(world: World, land: Land, start: Province, goal: Province) -> list[Province] | None:
    """The provinces to enter, ending in `goal`: the quickest way, by the lowest id at each step."""
    borders, provinces = world.atlas.borders, world.provinces
    if start is goal:
        return []
    if borders[start.index].get(goal.index) == 1:
        return [goal]
    remaining = _turns_to(world, land, start, goal)
    if start.index not in remaining:
        return None
    path, here = [], start.index
    while here != goal.index:
        left = remaining[here]
        here = next(
            step for step, turns in borders[here].items() if remaining.get(step) == left - turns
        )
        path.append(provinces[here])
    return path


def _turns_to(world: World, land: Land, start: Province, goal: Province) -> dict[int, int]:
    """Turns to `goal` from each passable province that is nearer to it than `start`."""
    borders, provinces = world.atlas.borders, world.provinces
    settled: dict[int, int] = {}
    frontier = [(0, goal.index)]
    while frontier:
        distance, here = heappop(frontier)
        if here in settled:
            continue
        settled[here] = distance
        if here == start.index:
            break
        for step, turns in borders[here].items():
            if step not in settled:
                there = provinces[step]
                if there.owner is land or there.sea or there is start or land.welcome_in(there):
                    heappush(frontier, (distance + turns, step))
    return settled


def turns_along(world: World, start: Province, path: list[Province]) -> int:
    borders, here, turns = world.atlas.borders, start, 0
    for step in path:
        turns += borders[here.index][step.index]
        here = step
    return turns


def approaches(world: World, land: Land, other: Land) -> list[Province]:
    """The provinces of `other` on which `land` could march from its own, by id."""
    borders, provinces = world.atlas.borders, world.provinces
    open_to_us = {ally for ally, it in land.relations.items() if it.state == "alliance"} - {other}
    waiting = [province.index for province in land.provinces]
    seen = set(waiting)
    while waiting:
        fresh = borders[waiting.pop()].keys() - seen
        seen |= fresh
        waiting += (it for it in fresh if provinces[it].sea or provinces[it].owner in open_to_us)
    return [province for province in other.provinces if province.index in seen]


def nearest_lands(world: World, land: Land, count: int) -> list[Land]:
    """The living lands whose first capitals are the fewest borders from ours, nearest first."""
    others = [other for other in world.lands if other.alive and other is not land]
    homes = {other.home.index: other for other in others if other.home}
    found: list[Land] = []
    for ring in world.atlas.rings(land.home.index) if land.home else ():
        found.extend(homes[index] for index in ring if index in homes)
        if len(found) >= min(count, len(homes)):
            return found[:count]
    connected = set(found)
    return (found + [other for other in others if other not in connected])[:count]
