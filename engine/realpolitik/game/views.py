"""Read-only views of lands and provinces, for Python programs. They follow the game as it goes."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from realpolitik.rules import economy, readings
from realpolitik.rules.diplomacy import opinions, pledges
from realpolitik.rules.knowledge import HIDDEN_OF_LAND, HIDDEN_OF_PROVINCE, Sight
from realpolitik.world.attributes import shown
from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World

if TYPE_CHECKING:
    import networkx as nx

Reader = Callable[[World, Any], Any]
#: Gives what is to be seen now.
Look = Callable[[], Sight]


def _beside(world: World, land: Land) -> set[Province]:
    near = (beside for own in land.provinces for beside in world.beside(own))
    return {province for province in near if province.owner is not land}


def _opinions(world: World, land: Land) -> dict[str, dict[str, int]]:
    regarded = (about for holder, about in world.impressions if holder is land)
    terms = {about.id: dict(opinions.terms(world, land, about)) for about in regarded}
    return {id: found for id, found in sorted(terms.items()) if found}


def _pledged(kind: str) -> Reader:
    return lambda _, land: sorted(other.id for other in pledges.given_toward(kind, land))


def _readers(piece: type, *more: str) -> dict[str, Reader]:
    names = (*(attribute.name for attribute in shown(piece)), *more, *readings.OF_MODIFIERS)
    return {name: readings.reader(piece, name) for name in names}


OF_LAND: dict[str, Reader] = {
    **_readers(Land, "id", "home", "army", "population", "score", "treaties", *readings.OF_GOODS),
    "provinces": lambda _, land: [province.id for province in land.provinces],
    "income": lambda world, land: economy.income(world.rules, land),
    "upkeep": economy.upkeep,
    "relations": lambda _, land: dict(
        sorted((other.id, relation.state) for other, relation in land.relations.items())
    ),
    "enemies": lambda _, land: sorted(other.id for other in land.enemies()),
    "neighbours": lambda world, land: sorted(
        {province.owner.id for province in _beside(world, land) if province.owner}
    ),
    "borders": lambda world, land: sorted(province.id for province in _beside(world, land)),
    "guarantors": _pledged("guarantee"),
    "coalition": _pledged("coalition"),
    "opinions": _opinions,
    "reputation": lambda world, land: sum(opinions.terms(world, None, land).values()),
}
OF_PROVINCE: dict[str, Reader] = {
    **_readers(Province, "id", "name", "sea", "sovereign", "claims"),
    "borders": lambda world, province: sorted(beside.id for beside in world.beside(province)),
}


def read(sight: Sight, piece: Land | Province, name: str) -> Any:
    """One of `OF_LAND` or `OF_PROVINCE`, as that sight has it."""
    if isinstance(piece, Land):
        return OF_LAND[name](sight.world, sight.land(piece) if name in HIDDEN_OF_LAND else piece)
    seen = sight.province(piece) if name in HIDDEN_OF_PROVINCE else piece
    return OF_PROVINCE[name](sight.world, seen)


class _View:
    __slots__ = ("_index", "_look")
    #: Its attributes, and the list of the world in which its piece is.
    _names: Collection[str]
    _pieces: str

    def __init__(self, look: Look, index: int) -> None:
        self._look, self._index = look, index

    def __getattr__(self, name: str) -> Any:
        if name not in self._names:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        sight = self._look()
        return read(sight, getattr(sight.world, self._pieces)[self._index], name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._names]


class LandView(_View):
    __slots__ = ()
    _names, _pieces = OF_LAND, "land_by_index"

    def __repr__(self) -> str:
        return f"<Land {self.id}: {len(self.provinces)} provinces, {self.army:,} troops>"

    def standing(self) -> dict[str, int]:
        """Its row of the standings."""
        return {
            "alive": self.alive,
            "provinces": len(self.provinces),
            "population": self.population,
            "army": self.army,
            "gold": self.gold,
            "score": self.score,
        }


class ProvinceView(_View):
    __slots__ = ()
    _names, _pieces = OF_PROVINCE, "provinces"

    def __repr__(self) -> str:
        return f"<Province {self.id}: {self.owner or 'no owner'}, {self.army:,} troops>"


class Views:
    """Each is made when it is first asked for."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._lands: dict[str, LandView] = {}

    @property
    def lands(self) -> Mapping[str, LandView]:
        lands = self._look().world.lands
        if len(self._lands) != len(lands):
            self._lands = {land.id: LandView(self._look, land.index) for land in lands}
        return MappingProxyType(self._lands)

    @cached_property
    def provinces(self) -> Mapping[str, ProvinceView]:
        provinces = self._look().world.provinces
        return MappingProxyType(
            {province.id: ProvinceView(self._look, province.index) for province in provinces}
        )

    @cached_property
    def graph(self) -> "nx.Graph[str]":
        return self._look().world.atlas.named_graph()
