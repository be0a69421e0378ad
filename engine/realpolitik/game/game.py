"""`Game`: one game, as Python programs see it. Its workings are in `simulation`."""

import hashlib
import operator
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, Unpack

import msgspec

from realpolitik.errors import ScenarioError
from realpolitik.files import save
from realpolitik.files.schema import Scenario
from realpolitik.game.assembly import Output
from realpolitik.game.blueprint import Blueprint, Options, PathLike
from realpolitik.game.choices import check_land, legal_orders
from realpolitik.game.inputs import saving
from realpolitik.game.seat import Seat
from realpolitik.game.simulation import Simulation
from realpolitik.game.state import state_of
from realpolitik.game.views import LandView, ProvinceView, Views
from realpolitik.rules import turn as phases
from realpolitik.rules.war import wars
from realpolitik.rules.war.wars import WarReport
from realpolitik.scripting.bridge.runtime import c_locale
from realpolitik.scripting.bridge.services import Note
from realpolitik.scripting.mods.registry import Registry
from realpolitik.scripting.mods.settings import Setting, scenario_settings
from realpolitik.support import gc_pause, option_names, suggestions
from realpolitik.support.escaping import printable
from realpolitik.support.limits import Limits
from realpolitik.world import snapshot
from realpolitik.world.events import Event
from realpolitik.world.records import to_record
from realpolitik.world.rulebook import Institution, RelationState, Technology
from realpolitik.world.ruleset import Ruleset
from realpolitik.world.state import World

if TYPE_CHECKING:
    import networkx as nx


def _to_stderr(line: str) -> None:
    print(printable(line), file=sys.stderr)


def _report(module: str) -> Any:
    """Words and pictures are made a layer above this one, and loaded only when they are wanted."""
    return import_module(f"realpolitik.report.{module}")


class Game:
    """One game. `scenario` is a bundled name, a TOML file, a save, or another's `blueprint()`."""

    def __init__(
        self,
        scenario: PathLike | Blueprint,
        *,
        limits: Limits | None = None,
        output: Output = _to_stderr,
        **options: Unpack[Options],
    ) -> None:
        with option_names.as_keywords(options):
            self.simulation = Simulation(Blueprint.open(scenario, limits, **options), output)
        self._latest_views = Views(self.world)

    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        limits: Limits | None = None,
        output: Output = _to_stderr,
        **options: Unpack[Options],
    ) -> Self:
        """Resume a save. Options apply from the coming turn; a seed re-rolls only the future."""
        return cls(Path(path), limits=limits, output=output, **options)

    def __repr__(self) -> str:
        return f"<Game {self.scenario.name}, seed {self.seed}, turn {self.turn}>"

    def _repr_svg_(self) -> str:
        return str(_report("pages.still_map").map_of(self))

    _repr_html_ = _repr_svg_

    def __getstate__(self) -> dict[str, Any]:
        """Lua's state cannot be pickled, so a copy is made as a fork is."""
        state = vars(self) | {"_latest_views": None}
        return state | {"simulation": (self.blueprint(), self.simulation.chapters_ahead)}

    def __setstate__(self, state: dict[str, Any], output: Output = _to_stderr) -> None:
        vars(self).update(state)
        blueprint, ahead = state["simulation"]
        Game.__init__(self, blueprint, output=output)
        self.simulation.chapters_ahead = ahead

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        state = self.__getstate__()
        shared = {"simulation": state.pop("simulation")}
        twin.__setstate__(deepcopy(state, memo) | shared, self.simulation.output)
        return twin

    # For the engine's upper layers. Programs are promised none of these.

    @property
    def world(self) -> World:
        """To be read, and never kept: a rewound game gets a new one where its options changed."""
        return self.simulation.world

    @property
    def ruleset(self) -> Ruleset:
        """Its orders, events, treaties, buildings and fields, with those of its mods."""
        return self.world.ruleset

    @property
    def registry(self) -> Registry:
        """Its mods, with their AIs and handlers."""
        return self.simulation.scripts.registry

    @property
    def source(self) -> Blueprint:
        """What it was opened from. `blueprint()` adds all that has happened since."""
        return self.simulation.source

    def may_exist(self, land: str) -> bool:
        """Whether that is a land's id, or may become one."""
        return self.simulation.may_exist(land)

    @property
    def _views(self) -> Views:
        if self._latest_views.world is not self.world:
            self._latest_views = Views(self.world)
        return self._latest_views

    # Playing

    def run(self, turns: int | None = None) -> Self:
        """Play so many turns, by default up to the horizon. Stops early if the game is over."""
        if turns is not None and operator.index(turns) < 0:
            raise ValueError(f"turns must be 0 or more, not {turns}")
        self.simulation.play_until(self.horizon if turns is None else self.turn + turns)
        return self

    def order(self, land: str, /, order: str, **arguments: Any) -> None:
        """Give an order at once, as part of the coming turn. Raises `OrderRefused`."""
        self.simulation.order(land, order, arguments)

    def can(self, land: str, /, order: str, **arguments: Any) -> bool:
        """Whether the rules allow the order. A misspelt one raises `ScenarioError`."""
        return self.refusal(land, order, **arguments) is None

    def refusal(self, land: str, /, order: str, **arguments: Any) -> str | None:
        """Why the rules would refuse the order, or None. A misspelt one raises `ScenarioError`."""
        return self.simulation.refusal(land, order, arguments)

    def legal_orders(self, land: str) -> list[dict[str, Any]]:
        """Each has `order` and its arguments. Amounts are at their most, and marches one step."""
        return legal_orders(self.simulation, land)

    def seat(self, land: str) -> Seat:
        """A handle that can give only this land's orders. The land keeps its AI, if it has one."""
        check_land(self.world, land)
        return Seat(self, land)

    # Looking

    def state(self, land: str | None = None) -> dict[str, Any]:
        """All that a player could see, as plain JSON data; or all that this land's could."""
        if land is not None:
            check_land(self.world, land)
        return state_of(
            self._views,
            self.world.land_by_id.get(land or ""),
            scenario=self.scenario.name,
            player=self.scenario.player,
            difficulty=self.scenario.difficulty,
            **{name: getattr(self, name) for name in ("turn", "horizon", "over", "winner")},
        )

    def briefing(self, land: str) -> str:
        """How the land stands, as short prose."""
        check_land(self.world, land)
        return str(_report("briefing").briefing(self, land))

    @property
    def scenario(self) -> Scenario:
        """The scenario as it began, with every setting applied."""
        return self.simulation.scenario

    @property
    def seed(self) -> int:
        return self.world.seed

    @property
    def turn(self) -> int:
        """The last turn played."""
        return self.simulation.turn

    @property
    def horizon(self) -> int:
        return self.world.horizon

    @property
    def over(self) -> bool:
        """Whether it began with rivals and a single land is left."""
        return phases.is_over(self.world)

    @property
    def winner(self) -> str | None:
        """The land with the highest score, once the game is over or at its horizon."""
        decided = self.over or self.turn >= self.horizon
        leader = phases.leader(self.world) if decided else None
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
        lands = self.world.land_by_id
        return lands[land].relation(lands[other])

    def has_treaty(self, land: str, other: str, kind: str) -> bool:
        """Whether the two have that treaty of a mod's. A misspelt kind raises `ScenarioError`."""
        lands, kinds = self.world.land_by_id, self.world.ruleset.lasting_treaties()
        if kind not in kinds:
            raise ScenarioError(suggestions.unknown("treaty", kind, kinds))
        return lands[land].treaty(lands[other], kind) is not None

    @property
    def events(self) -> list[Event]:
        """The whole history, as a new list. An event's `id` is its position, counted from 1."""
        return list(self.world.events)

    @property
    def offers(self) -> list[snapshot.OfferRecord]:
        return [to_record(it, snapshot.OfferRecord) for it in self.world.offers.values()]

    @property
    def ultimatums(self) -> list[snapshot.UltimatumRecord]:
        return [to_record(it, snapshot.UltimatumRecord) for it in self.world.ultimatums.values()]

    @property
    def wars(self) -> list[WarReport]:
        return [wars.report(self.world, it) for it in self.world.wars.values()]

    @property
    def marches(self) -> list[snapshot.MarchRecord]:
        return [to_record(it, snapshot.MarchRecord) for it in self.world.marches]

    @property
    def technologies(self) -> Mapping[str, Technology]:
        return MappingProxyType(self.world.ruleset.technologies)

    @property
    def institutions(self) -> Mapping[str, Institution]:
        return MappingProxyType(self.world.ruleset.institutions)

    @property
    def settings(self) -> dict[str, Setting]:
        """The rules, the keys of the scenario that were set, and the mods' settings."""
        it = self.simulation
        ours = scenario_settings(it.source.scenario, it.resolution.assignments)
        return ours | dict(sorted(it.scripts.registry.settings.declared.items()))

    @property
    def counters(self) -> dict[tuple[str, str, str], int]:
        """Each `mod.counter`, by mod, group and name. They count from the last load."""
        return self.simulation.scripts.counters()

    @property
    def hash(self) -> str:
        """A digest of the world and all script state. Comparable within one version."""
        progress = self.simulation.progress()
        state = msgspec.json.encode((progress.world, progress.scripts), order="sorted")
        return hashlib.sha256(state).hexdigest()[:32]

    def summary(self) -> dict[str, Any]:
        """What `run --json` prints."""
        return {
            "scenario": self.scenario.name,
            "seed": self.seed,
            "turn": self.turn,
            "hash": self.hash,
            "winner": self.winner,
            "events": dict(sorted(Counter(event.type for event in self.world.events).items())),
            "lands": {land.id: land.standing() for land in self.lands.values()},
        }

    def evaluate(self, expression: str) -> Any:
        """The value of a Lua expression, such as `land("aria").gold`. It cannot change the game."""
        with c_locale():
            return self.simulation.questions.evaluate(expression)

    def holds(self, condition: str) -> bool:
        """Whether a Lua expression is true as Lua counts it: anything but `false` and `nil`."""
        value = self.evaluate(condition)
        return value is not None and value is not False

    def trace(self, lands: Iterable[str]) -> None:
        """From now on, keep in `notes` the reasoning and the orders of these lands alone."""
        self.simulation.trace([lands] if isinstance(lands, str) else lands)

    @property
    def notes(self) -> list[Note]:
        """What the lands named in `trace` have noted and ordered. Clear it to save memory."""
        return self.simulation.notes

    # Keeping

    def blueprint(self) -> Blueprint:
        """The game as it stands, from which any number of games can go on, in any process."""
        return self.simulation.blueprint()

    def save(self, path: PathLike) -> None:
        """An earlier file at `path` is replaced only once the new one is whole."""
        now = self.blueprint()
        saved = now.to_save(self.simulation.scripts.registry.loaded.values(), Path(path))
        with saving(now):
            save.write(Path(path), saved, now.limits)

    @gc_pause.paused()
    def fork(self, **options: Unpack[Options]) -> "Game":
        """An independent copy. Options apply from the coming turn."""
        return Game(self.blueprint(), output=self.simulation.output, **options)

    def rewound(self) -> "Game":
        """The same game before its first turn. It repeats every order and change of options."""
        start, later = self.simulation.beginning()
        game = Game(start, output=lambda _: None)
        game.simulation.chapters_ahead = later
        return game


def simulation_of(game: Game) -> Simulation:
    """The one way in, for the rest of this package. Nothing behind it is promised to programs."""
    return game.simulation


def registry_of(game: Game) -> Registry:
    """What its mods have declared. Internal too."""
    return game.simulation.scripts.registry


def ruleset_of(game: Game) -> Ruleset:
    """Its orders, events, treaties, buildings and fields, with its mods'. Internal too."""
    return game.world.ruleset
