"""Where a land's troops may go.

These searches are not networkx's: what is passable changes with every capture and treaty, most
routes are a few steps long, and the choice among equal ones has to be ours.
"""

import math
from collections import defaultdict
from typing import NamedTuple

from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World

#: Provinces, over all of a land's searches, before they start afresh.
MOST_KEPT = 2_000_000


class Route(NamedTuple):
    #: The provinces to enter, ending in the goal.
    path: list[Province]
    turns: int


def route(world: World, land: Land, start: Province, goal: Province) -> Route | None:
    """The quickest way, by the lowest id at each step."""
    if start is goal:
        return Route([], 0)
    if world.atlas.borders[start.index].get(goal.index) == 1:
        return Route([goal], 1)
    # A whole army is often sent to one place, so a land's routes to a goal share one search.
    kept = world.searches
    if kept.asker != (land, world.turn) or kept.size > MOST_KEPT:
        kept.asker, kept.by_goal, kept.size = (land, world.turn), {}, 0
    if goal not in kept.by_goal:
        kept.by_goal[goal] = _Search(land, goal)
    search: _Search = kept.by_goal[goal]
    turns = search.turns_from(world, start)
    return Route(search.path_from(world, start, turns), turns) if turns else None


class _Search:
    """Dijkstra's, outward from a goal. It goes only as far as it has been asked to."""

    def __init__(self, land: Land, goal: Province) -> None:
        self._hosts = {land, *land.allies()}
        #: Turns to the goal, from each open province up to `_radius` turns away.
        self._remaining = {goal.index: 0}
        self._radius, self._rim = 0, [goal.index]
        #: By turns: provinces beyond the rim that have a way of that length.
        self._waiting: dict[int, set[int]] = defaultdict(set)
        #: For a province on a path that was found: that path, and the place of its next step.
        self._onward: dict[int, tuple[tuple[Province, ...], int]] = {goal.index: ((), 0)}

    def turns_from(self, world: World, start: Province) -> int | None:
        ways_in, remaining = world.atlas.borders[start.index], self._remaining
        best, fresh = math.inf, list(ways_in)
        while True:
            for step in fresh:
                if step in ways_in and step in remaining:
                    best = min(best, remaining[step] + ways_in[step])
            if self._radius + 1 >= best or not self._widen(world):
                return None if best == math.inf else int(best)
            fresh = self._rim

    def _widen(self, world: World) -> bool:
        waiting, radius, crossings = self._waiting, self._radius, world.atlas.crossings
        for here in self._rim:
            for turns, beside in crossings(here):
                waiting[radius + turns].update(beside)
        self._rim = []
        if not waiting:
            return False
        self._radius = radius = min(waiting)
        met = waiting.pop(radius).difference(self._remaining)
        provinces, hosts = world.provinces, self._hosts
        self._rim = [
            index for index in met if provinces[index].owner in hosts or provinces[index].sea
        ]
        self._remaining.update(dict.fromkeys(self._rim, radius))
        world.searches.size += len(met)
        world.searches.work += len(met)
        return True

    def path_from(self, world: World, start: Province, left: int) -> list[Province]:
        borders, remaining, onward = world.atlas.borders, self._remaining, self._onward
        here, passed, path = start.index, [], []
        while here not in onward:
            passed.append(here)
            for here, turns in borders[passed[-1]].items():
                if remaining.get(here) == left - turns:
                    break
            left -= turns
            path.append(world.provinces[here])
        known, at = onward[here]
        path += known[at:]
        whole = tuple(path)
        for at, here in enumerate(passed):
            onward[here] = (whole, at)
        return path


def approaches(world: World, land: Land, other: Land) -> list[Province]:
    """The provinces of `other` on which `land` could march from its own, by id."""
    borders, waters = world.atlas.borders, world.atlas.waters
    allied = {
        province.index for ally in land.allies() if ally is not other for province in ally.provinces
    }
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
    return [
        province
        for province in other.provinces
        if province.index in reached or adjoins(province.index)
    ]
