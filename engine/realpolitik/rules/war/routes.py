"""Where a land's troops may go.

These searches are not networkx's: what is passable changes with every capture and treaty, most
routes are a few steps long, and the choice among equal ones has to be ours.
"""

import math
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
        for step, turns in borders[here].items():
            if remaining.get(step) == left - turns:
                here = step
                break
        path.append(provinces[here])
    return path


def _turns_to(world: World, land: Land, start: Province, goal: Province) -> dict[int, int]:
    """Turns to `goal` from `start`, and from at least each province on a quickest way between."""
    borders, provinces = world.atlas.borders, world.provinces
    hosts = {land, *land.allies()}
    ways_in = borders[start.index]
    best, remaining = math.inf, {goal.index: 0}
    frontier = [(0, goal.index)]
    while frontier:
        distance, here = heappop(frontier)
        if distance >= best:
            break
        if here in ways_in and distance + ways_in[here] < best:
            best = remaining[start.index] = distance + ways_in[here]
        if distance + 1 < best:
            for step, turns in borders[here].items():
                if step not in remaining or distance + turns < remaining[step]:
                    there = provinces[step]
                    if there.owner in hosts or there.sea:
                        remaining[step] = distance + turns
                        heappush(frontier, (distance + turns, step))
    return remaining


def turns_along(world: World, start: Province, path: list[Province]) -> int:
    borders, here, turns = world.atlas.borders, start, 0
    for step in path:
        turns += borders[here.index][step.index]
        here = step
    return turns


def approaches(world: World, land: Land, other: Land) -> list[Province]:
    """The provinces of `other` on which `land` could march from its own, by id."""
    borders, waters = world.atlas.borders, world.atlas.waters
    allied = {it.index for ally in land.allies() if ally is not other for it in ally.provinces}
    reached: set[int] = set()
    sailed: set[int] = set()

    def adjoins(index: int) -> bool:
        return not (reached.isdisjoint(borders[index]) and sailed.isdisjoint(waters[index]))

    # A whole sea is entered in one step, so that the cost does not grow with the ocean.
    waiting = [province.index for province in land.provinces]
    while waiting:
        allied.difference_update(waiting)
        while waiting:
            reached.add(here := waiting.pop())
            sailed.update(waters[here])
            waiting += (beyond := allied.intersection(borders[here]))
            allied -= beyond
        waiting = [index for index in allied if adjoins(index)]
    return [it for it in other.provinces if it.index in reached or adjoins(it.index)]
