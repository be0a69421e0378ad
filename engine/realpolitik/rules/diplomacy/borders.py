"""How the map would hang together as a settlement moves provinces."""

from collections.abc import Collection, Iterator
from functools import cache

from realpolitik.world.pieces import Land, Province, by_index
from realpolitik.world.state import World

#: The greater, the sooner a winner takes it.
Appeals = dict[Province, tuple[int, int]]


def seat(land: Land) -> Province | None:
    """Its first capital while that is its own, whoever occupies it."""
    return land.home if land.home and land.home.sovereign is land else land.capital


class Redrawing:
    def __init__(self, world: World) -> None:
        self._world = world
        #: The provinces that have been given away so far, and to whom.
        self.takers: dict[Province, Land] = {}
        self._depths: dict[Province, int] = {}

    def _neighbours(self, province: Province, land: Land | None) -> list[Province]:
        takers, beside = self.takers, self._world.beside(province)
        return [
            near
            for near in beside
            if (takers.get(near) or near.occupied_from or near.owner) is land
        ]

    def _touches(self, province: Province, winner: Land) -> bool:
        """By its old land, or by what it has gained from the same loser."""
        sovereigns = (winner, province.sovereign)
        return any(near.sovereign in sovereigns for near in self._neighbours(province, winner))

    def _joined(self, start: Province, seen: set[Province]) -> Iterator[Province]:
        """All of its land that a way by land joins to `start`, nearest first. Adds to `seen`."""
        piece, land = [start], start.sovereign
        seen.add(start)
        for province in piece:
            yield province
            piece += (
                onward := [near for near in self._neighbours(province, land) if near not in seen]
            )
            seen.update(onward)

    def give(self, province: Province, winner: Land) -> None:
        self._depths[province] = self.depth(winner, province)
        self.takers[province] = winner

    def depth(self, winner: Land, province: Province) -> int:
        """The borders between it and the winner's old land."""
        behind = self._neighbours(province, winner)
        return 1 + min((self._depths.get(near, 0) for near in behind), default=0)

    def _appeal(self, winner: Land, province: Province) -> tuple[int, int]:
        """Most for what is occupied, leaves a short border, and spares the loser's capital."""
        behind, beside = self._neighbours(province, winner), list(self._world.beside(province))
        enclosed = 100 * len(behind) // (len(beside) + 1)
        held = 45 if province.owner is winner else 30 if province.occupied_from else 0
        at_the_gates = 40 if province.sovereign and seat(province.sovereign) in beside else 0
        return enclosed + held - at_the_gates - 30 * self.depth(winner, province), -province.index

    def rated(self, winner: Land, provinces: Collection[Province]) -> Appeals:
        return {province: self._appeal(winner, province) for province in provinces}

    def adjoining(self, winner: Land, provinces: Collection[Province]) -> list[Province]:
        """Those that touch its land, the most appealing first."""
        near = [province for province in provinces if self._neighbours(province, winner)]
        return sorted(near, key=lambda province: self._appeal(winner, province), reverse=True)

    def within_reach(self, winner: Land, provinces: set[Province]) -> set[Province]:
        """Those that touch its land, and coasts that it holds off the loser's mainland."""

        @cache
        def mainland(land: Land) -> set[Province]:
            start = seat(land)
            return set(self._joined(start, set())) if start else set()

        waters = self._world.atlas.waters
        near = {province for province in provinces if self._touches(province, winner)}
        coasts = (
            coast for coast in provinces - near if coast.owner is winner and waters[coast.index]
        )
        return near | {coast for coast in coasts if coast not in mainland(coast.sovereign)}

    def cut_off(self, province: Province) -> list[Province]:
        """What its loss would part from its land's capital, or else from the largest piece."""
        loser, seen = province.sovereign, {province}
        assert loser
        ends = self._neighbours(province, loser)
        pieces: list[list[Province]] = []
        for end in ends:
            if end not in seen:
                pieces.append([])
                for reached in self._joined(end, seen):
                    # Mostly the first search comes round to the other ends within a few steps.
                    if len(pieces) == 1 and seen.issuperset(ends):
                        return []
                    pieces[-1].append(reached)
        kept = max(pieces, key=lambda piece: (seat(loser) in piece, len(piece)), default=None)
        return sorted(
            (lost for piece in pieces if piece is not kept for lost in piece), key=by_index
        )
