"""Read-only views of lands and provinces, for Python programs. They follow the game as it goes."""

from collections.abc import Callable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from realpolitik.rules import economy, readings
from realpolitik.rules.diplomacy import opinions, pledges
from realpolitik.world.attributes import shown
from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World

if TYPE_CHECKING:
    import networkx as nx


Piece = TypeVar("Piece", Land, Province)
View = TypeVar("View", bound=type)


class _View(Generic[Piece]):
    __slots__ = ("_piece", "_world")

    def __init__(self, world: World, piece: Piece) -> None:
        self._world = world
        self._piece: Piece = piece

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def _showing(piece: type, *more: str) -> Callable[[View], View]:
    """Give a view a property for each attribute that the piece declares, and for `more`."""

    def shown_as(name: str, meaning: str) -> property:
        read = readings.reader(piece, name)
        return property(lambda view: read(view._world, view._piece), doc=meaning)

    def extend(view: View) -> View:
        meanings = dict.fromkeys(more, "") | {it.name: it.state.meaning for it in shown(piece)}
        for name, meaning in meanings.items():
            setattr(view, name, shown_as(name, meaning))
        return view

    return extend


@_showing(
    Land,
    "id",
    "home",
    "army",
    "population",
    "score",
    "treaties",
    *readings.OF_MODIFIERS,
    *readings.OF_GOODS,
)
class LandView(_View[Land]):
    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Land {self.id}: {len(self.provinces)} provinces, {self.army:,} troops>"

    @property
    def provinces(self) -> list[str]:
        return [province.id for province in self._piece.provinces]

    @property
    def income(self) -> int:
        return economy.income(self._world.rules, self._piece)

    @property
    def upkeep(self) -> int:
        return economy.upkeep(self._world, self._piece)

    @property
    def relations(self) -> dict[str, str]:
        """Its wars and treaties, by the other land's id. Neutral lands are left out."""
        return dict(sorted((other.id, it.state) for other, it in self._piece.relations.items()))

    @property
    def guarantors(self) -> list[str]:
        return sorted(it.id for it in pledges.given_toward("guarantee", self._piece))

    @property
    def coalition(self) -> list[str]:
        """The lands in the coalition against it."""
        return sorted(it.id for it in pledges.given_toward("coalition", self._piece))

    @property
    def opinions(self) -> dict[str, dict[str, int]]:
        """By land, the labelled terms whose sum is its opinion. Lands with none are left out."""
        world = self._world
        known = (about for holder, about in world.impressions if holder is self._piece)
        terms = {it.id: dict(opinions.terms(world, self._piece, it)) for it in known}
        return {id: found for id, found in sorted(terms.items()) if found}

    @property
    def reputation(self) -> int:
        return sum(opinions.terms(self._world, None, self._piece).values())

    def standing(self) -> dict[str, int]:
        """Its row of the standings."""
        return {
            "alive": self.alive,
            "provinces": len(self._piece.provinces),
            "population": self.population,
            "army": self.army,
            "gold": self.gold,
            "score": self.score,
        }


@_showing(Province, "id", "name", "sea", "sovereign", "claims", *readings.OF_MODIFIERS)
class ProvinceView(_View[Province]):
    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Province {self.id}: {self.owner or 'no owner'}, {self.army:,} troops>"


class Views:
    """Those of one world, each made when it is first asked for."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._lands: dict[str, LandView] = {}

    @property
    def lands(self) -> Mapping[str, LandView]:
        if len(self._lands) < len(self.world.lands):
            self._lands = {it.id: LandView(self.world, it) for it in self.world.lands}
        return MappingProxyType(self._lands)

    @cached_property
    def provinces(self) -> Mapping[str, ProvinceView]:
        return MappingProxyType(
            {it.id: ProvinceView(self.world, it) for it in self.world.provinces}
        )

    @cached_property
    def graph(self) -> "nx.Graph[str]":
        return self.world.atlas.named_graph()
