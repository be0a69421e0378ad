"""Dealing a map out into connected realms of equal size.

Realms grow from far-apart seeds. Then two neighbours at a time are pooled and cut again along a
random spanning tree, which keeps both connected, until the sizes are even.
"""

import heapq
import math
from collections import deque
from collections.abc import Container, Iterable
from random import Random

from realpolitik.importers.pipeline.draft import Draft, Realm, counted
from realpolitik.importers.pipeline.place_names import LAND_ENDINGS, invented_names, pick

MOST_BY_DEFAULT = 64
# Provinces visited in all while evening out. A count, not a time, so that a seed's deal is fixed.
EFFORT = 1_000_000
EFFORT_PER_PROVINCE = 20


def deal(draft: Draft, lands: int | None, seed: int) -> None:
    """Give the ground of a connected draft to new realms, in place of any that it had."""
    keys, regions = list(draft.regions), list(draft.regions.values())
    dry = [not (region.sea or region.is_scenery) for region in regions]
    ground = sum(dry)
    if lands is None:
        lands = min(ground, max(2, math.isqrt(ground)), MOST_BY_DEFAULT, draft.limits.lands)
    draft.check_count("lands", lands)
    if not 1 <= lands <= ground:
        message = f"must be from 1 to {ground:,}, the number of provinces on dry land"
        draft.refuse(message, key="--lands")
    if any(region.owner for region in regions):
        draft.notes.left_out.append("the file's lands, armies and relations: --lands deals afresh")
    draft.realms, draft.relations = {}, {}
    for region in regions:
        region.owner = region.army = None

    index = {key: number for number, key in enumerate(keys)}
    beside: list[list[int]] = [[] for _ in keys]
    for one, other in sorted(draft.borders):
        beside[index[one]].append(index[other])
        beside[index[other]].append(index[one])
    table = _Table(beside, dry, Random(seed))
    table.grow(lands)
    table.even_out()

    sizes = []
    names = invented_names(Random(seed), LAND_ENDINGS)
    for provinces, name in zip(table.fair_shares(), names, strict=False):
        draft.realms[name] = Realm(name, capital=keys[provinces[0]])
        for number in provinces:
            regions[number].owner = name
        sizes.append(len(provinces))
    size = f"{min(sizes):,} to " * (min(sizes) < max(sizes)) + counted(max(sizes), "province")
    rest = f", with {ground - sum(sizes):,} left undeveloped to keep them even"
    draft.notes.made_up.append(f"{counted(lands, 'land')} of {size}{rest * (sum(sizes) < ground)}")


class _Table:
    """Provinces by number. Seas are dealt too, to link islands, but count for nothing."""

    def __init__(self, beside: list[list[int]], dry: list[bool], dice: Random) -> None:
        self.beside, self.dry, self.dice = beside, dry, dice
        self.realm_of = [-1] * len(beside)
        self.members: list[list[int]] = []
        self.sizes: list[int] = []

    def grow(self, lands: int) -> None:
        """The smallest realm takes the next free province, nearest to its seed first."""
        frontiers = [deque([seed]) for seed in self._seeds(lands)]
        self.members, self.sizes = [[] for _ in frontiers], [0] * lands
        turns = [(0, realm) for realm in range(lands)]
        while turns:
            realm = heapq.heappop(turns)[1]
            frontier = frontiers[realm]
            while frontier and self.realm_of[frontier[0]] >= 0:
                frontier.popleft()
            if frontier:
                province = frontier.popleft()
                self.realm_of[province] = realm
                self.members[realm].append(province)
                self.sizes[realm] += self.dry[province]
                frontier.extend(self.beside[province])
                heapq.heappush(turns, (self.sizes[realm], realm))

    def _seeds(self, lands: int) -> list[int]:
        """Each as far as can be from those before it."""
        distance = [len(self.dry)] * len(self.dry)
        lots = [self.dice.random() for _ in self.dry]
        farthest = sorted((-distance[at], lots[at], at) for at, dry in enumerate(self.dry) if dry)
        seeds: list[int] = []
        while len(seeds) < lands:
            claimed, lot, seed = heapq.heappop(farthest)
            if -claimed != distance[seed]:
                heapq.heappush(farthest, (-distance[seed], lot, seed))
                continue
            seeds.append(seed)
            distance[seed] = 0
            wave = [seed]
            for province in wave:
                for other in self.beside[province]:
                    if distance[other] > distance[province] + 1:
                        distance[other] = distance[province] + 1
                        wave.append(other)
        return seeds

    def even_out(self) -> None:
        effort = min(EFFORT, len(self.dry) ** 2 * 100) + EFFORT_PER_PROVINCE * len(self.dry)
        mean = sum(self.sizes) / len(self.sizes)
        slack = max(0.999, mean / 200)
        while effort > 0 and any(abs(size - mean) > slack for size in self.sizes):
            for realm in range(len(self.sizes)):
                # Even realms take part now and then, to pass provinces along and to open ways.
                if effort > 0 and (abs(self.sizes[realm] - mean) > slack or self._by_chance()):
                    effort -= self._cut_again(realm, self._neighbour(realm))
            effort -= len(self.sizes)

    def _by_chance(self) -> bool:
        return self.dice.random() < 0.5

    def _neighbour(self, realm: int) -> int:
        around = {self.realm_of[near] for own in self.members[realm] for near in self.beside[own]}
        choices = sorted(around - {realm})
        if self._by_chance():
            return pick(self.dice, choices)
        return max(choices, key=lambda other: abs(self.sizes[other] - self.sizes[realm]))

    def _cut_again(self, one: int, other: int) -> int:
        """Divide two realms anew, unless that is less even. Returns the work done."""
        pool = self.members[one] + self.members[other]
        parent = self._spanning_tree(pool)
        below = {province: int(self.dry[province]) for province in parent}
        for province in reversed(parent):
            if parent[province] >= 0:
                below[parent[province]] += below[province]
        total = self.sizes[one] + self.sizes[other]
        cut = min(parent, key=lambda province: abs(total - 2 * below[province]))
        if abs(total - 2 * below[cut]) <= abs(self.sizes[one] - self.sizes[other]):
            self.members[one], self.members[other] = [], []
            for province, above in parent.items():
                is_cut_off = province == cut or (above >= 0 and self.realm_of[above] == other)
                self.realm_of[province] = other if is_cut_off else one
                self.members[self.realm_of[province]].append(province)
            self.sizes[one], self.sizes[other] = total - below[cut], below[cut]
        return sum(len(self.beside[province]) for province in pool) // 4 + 1

    def _spanning_tree(self, pool: list[int]) -> dict[int, int]:
        """Each province's parent, parents first. It goes to sea only where it must."""
        inside, parent = set(pool), dict[int, int]()
        reach = [(0.0, pick(self.dice, pool), -1)]
        while reach:
            _, province, above = heapq.heappop(reach)
            if province not in parent:
                parent[province] = above
                for other in self.beside[province]:
                    if other in inside and other not in parent:
                        cost = self.dice.random() - (self.dry[province] and self.dry[other])
                        heapq.heappush(reach, (cost, other, province))
        return parent

    def fair_shares(self) -> Iterable[list[int]]:
        """Each realm's ground from its middle outward, cut short if it is still too large."""
        most = min(self.sizes) + max(1, min(self.sizes) // 10)
        for members in self.members:
            inside = set(members)
            one_end = list(self._steps(members[0], inside))[-1]
            there = self._steps(one_end, inside)
            back = self._steps(list(there)[-1], inside)
            ground = [province for province in members if self.dry[province]]
            middle = min(ground, key=lambda province: there[province] ** 2 + back[province] ** 2)
            outward = [province for province in self._steps(middle, inside) if self.dry[province]]
            yield outward[:most]

    def _steps(self, start: int, inside: Container[int]) -> dict[int, int]:
        steps, wave = {start: 0}, [start]
        for province in wave:
            for other in self.beside[province]:
                if other in inside and other not in steps:
                    steps[other] = steps[province] + 1
                    wave.append(other)
        return steps
