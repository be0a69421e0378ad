"""The bare map: which provinces border which. It never changes, so games can share one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

# Importing networkx takes as long as a hundred turns, so that waits until a game needs it.
if TYPE_CHECKING:
    import networkx as nx

# Cached distances, over all sources, before the cache starts afresh.
MOST_DISTANCES_KEPT = 4_000_000


class Atlas:
    """Provinces are numbered in the order of their ids, so the lowest number is the lowest id.

    networkx supplies only values here. Its choice among equal paths is never used.
    """

    def __init__(
        self, ids: Sequence[str], borders: Iterable[tuple[str, str, int]], seas: Iterable[str] = ()
    ) -> None:
        self.ids = ids
        self.index = {province: index for index, province in enumerate(ids)}
        self.seas = {self.index[province] for province in seas}
        found: list[dict[int, int]] = [{} for _ in ids]
        for one, other, turns in borders:
            a, b = self.index[one], self.index[other]
            found[a][b] = found[b][a] = max(turns, found[a].get(b, 1))
        #: For each province, the turns that it takes to reach each neighbour, lowest id first.
        self.borders = [dict(sorted(each.items())) for each in found]
        self._crossings: dict[int, list[tuple[int, list[int]]]] = {}
        self._distances: dict[int, dict[int, int]] = {}

    @cached_property
    def flat_borders(self) -> tuple[list[int], list[int]]:
        """For each province, how many it borders and then those; and for each border that takes
        more than a turn, from each side: one province, the other, the turns."""
        listed: list[int] = []
        slow: list[int] = []
        for index, beside in enumerate(self.borders):
            listed += (len(beside), *beside)
            for other, turns in beside.items():
                if turns > 1:
                    slow += (index, other, turns)
        return listed, slow

    def crossings(self, index: int) -> list[tuple[int, list[int]]]:
        """From that province: the turns that a crossing takes, and the neighbours so far away."""
        if (found := self._crossings.get(index)) is None:
            beside = self.borders[index]
            found = self._crossings[index] = [
                (turns, [near for near in beside if beside[near] == turns])
                for turns in set(beside.values())
            ]
        return found

    def _edges(self) -> Iterator[tuple[int, int, int]]:
        for a, borders in enumerate(self.borders):
            yield from ((a, b, turns) for b, turns in borders.items() if a < b)

    def named_graph(self) -> "nx.Graph[str]":
        """A frozen copy for users: nodes are province ids, and each edge has its `turns`."""
        import networkx as nx

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.ids)
        edges = ((self.ids[a], self.ids[b], turns) for a, b, turns in self._edges())
        graph.add_weighted_edges_from(edges, weight="turns")
        nx.freeze(graph)
        return graph

    def distances(self, source: int) -> dict[int, int]:
        """Turns from `source` to every province that can be reached at all."""
        if source not in self._distances:
            if len(self._distances) * len(self.ids) > MOST_DISTANCES_KEPT:
                self._distances.clear()
            # Not networkx's, since an AI that asks once would cost every game its import.
            found: dict[int, int] = {}
            waiting = defaultdict(set, {0: {source}})
            while waiting:
                now = min(waiting)
                for here in sorted(waiting.pop(now).difference(found)):
                    found[here] = now
                    for turns, beside in self.crossings(here):
                        waiting[now + turns].update(beside)
            self._distances[source] = found
        return self._distances[source]

    def cut(
        self, sources: Iterable[int], sinks: Iterable[int], capacities: Mapping[int, int]
    ) -> tuple[int, list[int]] | None:
        """The most that can flow from `sources` to `sinks` through the provinces in `capacities`,
        and the cheapest of them that block it: of equal cuts, the one nearest the sources.

        None if a source borders a sink, so that nothing can block it.
        """
        import networkx as nx

        ends = dict.fromkeys(sources, "source") | dict.fromkeys(sinks, "sink")
        network: nx.DiGraph[object] = nx.DiGraph()
        network.add_nodes_from(("source", "sink"))
        inner = [index for index in sorted(capacities) if index not in ends]
        for index in inner:
            network.add_edge((index, "in"), (index, "out"), capacity=capacities[index])
        for index in (*sorted(ends), *inner):
            leaving = ends.get(index) or (index, "out")
            for other in self.borders[index]:
                if (other in ends or other in capacities) and leaving != ends.get(other):
                    network.add_edge(leaving, ends.get(other) or (other, "in"))
        if network.has_edge("source", "sink"):
            return None
        residual = nx.flow.edmonds_karp(network, "source", "sink")
        unfilled = nx.subgraph_view(
            residual, filter_edge=lambda a, b: residual[a][b]["flow"] < residual[a][b]["capacity"]
        )
        near = nx.descendants(unfilled, "source")
        blocked = [index for index in inner if (index, "in") in near and (index, "out") not in near]
        return residual.graph["flow_value"], blocked

    def rings(self, source: int) -> Iterator[list[int]]:
        """The provinces 0, 1, 2... borders away, each ring by id. Costs only what is consumed."""
        ring, seen = [source], {source}
        while ring:
            yield ring
            ring = sorted({other for here in ring for other in self.borders[here]} - seen)
            seen.update(ring)

    @cached_property
    def waters(self) -> list[tuple[int, ...]]:
        """For each province, the connected seas that it borders, each named by its lowest index."""
        body_of: dict[int, int] = {}
        for first in sorted(self.seas):
            waiting = [] if first in body_of else [first]
            while waiting:
                body_of[here := waiting.pop()] = first
                waiting += (self.borders[here].keys() & self.seas).difference(body_of)
        return [tuple({body_of[near] for near in each if near in body_of}) for each in self.borders]
