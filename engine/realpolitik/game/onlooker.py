"""What can be seen of a game. A `Game` sees all of it, and a `Seat` what its land knows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from realpolitik.errors import ScenarioError
from realpolitik.game.simulation import Simulation
from realpolitik.game.views import LandView, ProvinceView, Views
from realpolitik.rules import decisions
from realpolitik.rules import turn as phases
from realpolitik.rules.knowledge import Sight
from realpolitik.rules.war import wars
from realpolitik.support import suggestions
from realpolitik.world import snapshot
from realpolitik.world.events import Event
from realpolitik.world.records import to_record
from realpolitik.world.rulebook import Institution, RelationState, Technology

if TYPE_CHECKING:
    import networkx as nx


class Lookout:
    """Gives the sight of one land, or with none the designer's, as the game now stands.

    A land sees the world as its next order would find it, after the coming turn's scripted steps.
    """

    def __init__(self, simulation: Simulation, land: str | None, sees_all: bool) -> None:
        self.simulation, self._land, self._sees_all = simulation, land, sees_all
        self._stamp: object = None

    def __call__(self) -> Sight:
        simulation = self.simulation
        if self._stamp != (stamp := simulation.stamp):
            world = (simulation.opened() if self._land else simulation).world
            viewer = None if self._sees_all else world.land_by_id[self._land or ""]
            self._sight, self._stamp = Sight(world, viewer, simulation.turn + 1), stamp
        return self._sight


class Onlooker(ABC):
    def __init__(self, lookout: Lookout) -> None:
        self._look, self._views = lookout, Views(lookout)

    @abstractmethod
    def evaluate(self, expression: str) -> Any:
        """The value of a Lua expression, such as `land("aria").gold`. It cannot change the game."""

    def holds(self, condition: str) -> bool:
        """Whether a Lua expression is true as Lua counts it: anything but `false` and `nil`."""
        value = self.evaluate(condition)
        return value is not None and value is not False

    @property
    def turn(self) -> int:
        """The last turn played."""
        return self._look.simulation.turn

    @property
    def horizon(self) -> int:
        return self._look.simulation.world.horizon

    @property
    def over(self) -> bool:
        """Whether a mod has ended it, or it began with rivals and a single land is left."""
        return phases.is_over(self._look.simulation.world)

    @property
    def winner(self) -> str | None:
        """Once the game is over or at its horizon: a mod's choice, or else the highest score."""
        is_decided = self.over or self.turn >= self.horizon
        leader = phases.leader(self._look.simulation.world) if is_decided else None
        return leader.id if leader else None

    @property
    def lands(self) -> Mapping[str, LandView]:
        return self._views.lands

    @property
    def provinces(self) -> Mapping[str, ProvinceView]:
        return self._views.provinces

    @property
    def graph(self) -> "nx.Graph[str]":
        """The map, frozen. Nodes are province ids, and each edge has its `turns`."""
        return self._views.graph

    def relation(self, land: str, other: str) -> RelationState:
        lands = self._look().world.land_by_id
        return lands[land].relation(lands[other])

    def has_treaty(self, land: str, other: str, kind: str) -> bool:
        """Whether the two have that treaty of a mod's. A misspelt kind raises `ScenarioError`."""
        sight = self._look()
        lands, kinds = sight.world.land_by_id, sight.world.ruleset.lasting_treaties()
        if kind not in kinds:
            raise ScenarioError(suggestions.unknown("treaty", kind, kinds))
        treaty = lands[land].treaty(lands[other], kind)
        return treaty is not None and sight.knows_treaty(treaty)

    @property
    def events(self) -> list[Event]:
        """The history, as a new list. An event's `id` is its place in the whole, counted from 1."""
        return self._look().events()

    @property
    def messages(self) -> list[Event]:
        """The `message_sent` events of the last turn and the coming one."""
        return self._look().messages()

    @property
    def offers(self) -> list[snapshot.OfferRecord]:
        return [to_record(offer, snapshot.OfferRecord) for offer in self._look().offers()]

    @property
    def ultimatums(self) -> list[snapshot.UltimatumRecord]:
        return [to_record(demand, snapshot.UltimatumRecord) for demand in self._look().ultimatums()]

    @property
    def decisions(self) -> list[decisions.Question]:
        """Those that wait for an answer, once for each land that has yet to give one."""
        sight = self._look()
        return decisions.waiting(sight.world, sight.viewer)

    @property
    def wars(self) -> list[wars.WarReport]:
        world = self._look().world
        return [wars.report(world, war) for war in world.wars.values()]

    @property
    def marches(self) -> list[snapshot.MarchRecord]:
        return [to_record(march, snapshot.MarchRecord) for march in self._look().marches()]

    @property
    def technologies(self) -> Mapping[str, Technology]:
        return MappingProxyType(self._look().world.ruleset.technologies)

    @property
    def institutions(self) -> Mapping[str, Institution]:
        return MappingProxyType(self._look().world.ruleset.institutions)
