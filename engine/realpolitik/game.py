"""`Game`: a world, its rules and its mods, played turn by turn."""

import hashlib
import operator
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self, Unpack

import msgspec
import networkx as nx

from realpolitik import assembly, schedule, spelling
from realpolitik.blueprint import Blueprint, Options, PathLike
from realpolitik.errors import GameWarning, ModError, OrderRefused, ScenarioError
from realpolitik.files import opening, save
from realpolitik.files.save import Chapter, Progress
from realpolitik.files.schema import Scenario
from realpolitik.limits import Limits
from realpolitik.printable import printable
from realpolitik.rules import turn as phases
from realpolitik.rules import wars
from realpolitik.rules.wars import WarReport
from realpolitik.schedule import Schedule, Step
from realpolitik.scripting.questions import Questions
from realpolitik.scripting.registry import Ai
from realpolitik.scripting.runtime import c_locale
from realpolitik.scripting.scripts import Scripts
from realpolitik.scripting.services import Note
from realpolitik.scripting.settings import Setting, scenario_settings
from realpolitik.views import LandView, ProvinceView
from realpolitik.world import snapshot
from realpolitik.world.events import Event, EventType
from realpolitik.world.rulebook import Institution, RelationState, Technology
from realpolitik.world.state import World


def _to_stderr(line: str) -> None:
    print(printable(line), file=sys.stderr)


class Game:
    """One game. `scenario` is a bundled name, a TOML file, a save, or a `Blueprint`."""

    def __init__(
        self,
        scenario: PathLike | Blueprint,
        *,
        limits: Limits | None = None,
        output: assembly.Output = _to_stderr,
        **options: Unpack[Options],
    ) -> None:
        self._output = output
        self._failure: BaseException | None = None
        self._traced: frozenset[str] = frozenset()
        self._chapters_ahead: tuple[Chapter, ...] = ()
        #: What the lands named in `trace` have noted and ordered.
        self.notes: list[Note] = []
        #: Called in each turn once the lands have given their orders, before anything moves.
        self.before_marches: Callable[[], object] | None = None
        self._assemble(Blueprint.open(scenario, limits, **options))

    def _assemble(self, blueprint: Blueprint) -> None:
        with c_locale():
            scripts, resolution = assembly.assemble(blueprint, self._output)
        self._blueprint, self._resolution = blueprint, resolution
        self._scripts: Scripts = scripts
        self._world: World = scripts.world
        self._turn = self._world.turn
        steps: tuple[Step, ...] = (*self.scenario.edits, *self.scenario.orders, *blueprint.orders)
        self._schedule = Schedule(steps, blueprint.progress.steps if blueprint.progress else 0)
        for cached in ("lands", "provinces", "graph", "_questions"):
            vars(self).pop(cached, None)
        scripts.services.notes = self.notes
        if self._traced:
            self.trace(self._traced)

    @classmethod
    def load(
        cls, path: PathLike, *, limits: Limits | None = None, **options: Unpack[Options]
    ) -> Self:
        """Resume a save. Options apply from the coming turn; a seed re-rolls only the future."""
        return cls(Path(path), limits=limits, **options)

    def __repr__(self) -> str:
        return f"<Game {self.scenario.name}, seed {self.seed}, turn {self.turn}>"

    # Playing

    def run(self, turns: int | None = None) -> Self:
        """Play so many turns, by default up to the horizon. Stops early if the game is over."""
        if turns is not None and operator.index(turns) < 0:
            raise ValueError(f"turns must be 0 or more, not {turns}")
        last = self.horizon if turns is None else self._turn + turns
        with self._playing():
            while self._turn < last and not self.over:
                self._play_turn()
        return self

    @contextmanager
    def _playing(self) -> Iterator[None]:
        self._check_whole()
        try:
            with c_locale():
                yield
        except BaseException as failure:
            self._failure = failure
            raise

    def _check_whole(self) -> None:
        if isinstance(self._failure, ModError):
            message = f"this game stopped half-way through a turn: {self._failure.message}"
            raise replace(self._failure, message=message)
        if self._failure:
            raise RuntimeError(
                "this game was interrupted half-way through a turn"
            ) from self._failure

    def _play_turn(self) -> None:
        while self._chapters_ahead and self._chapters_ahead[0].turn == self._turn:
            self._begin_chapter()
        self._open_turn()
        world, scripts = self._world, self._scripts
        world.turn += 1
        scripts.deliver()
        scripts.announce("turn_start")
        for land in phases.movers(world):
            scripts.decide(land)
        if self.before_marches:
            self.before_marches()
        for phase in phases.PHASES:
            phase(world)
            scripts.deliver()
        scripts.announce("turn_end")
        self._turn, self._schedule.done = world.turn, 0

    def _open_turn(self, until: int | None = None) -> None:
        """Run the coming turn's edits and scripted orders, or as many as make `until` in all."""
        steps = self._schedule.waiting(self._turn + 1)
        steps = steps if until is None else steps[: until - self._schedule.done]
        if steps:
            with _in_coming_turn(self._world):
                refusals = list(schedule.perform(self._world, steps))
            self._schedule.done += len(steps)
            for refusal in refusals:
                warnings.warn(refusal, GameWarning, stacklevel=4)

    def order(self, land: str, order: str, /, **arguments: Any) -> None:
        """Give an order at once, as part of the coming turn. Raises `OrderRefused`."""
        if refusal := self.refusal(land, order, **arguments):
            raise OrderRefused(refusal)
        entry = _entry(self._turn + 1, land, order, arguments)
        self._open_turn()
        self._schedule.add(entry)
        self._open_turn()
        self._blueprint = self._blueprint.with_orders([entry])
        before = self._world.first_turn - 1
        self._scripts.command = partial(assembly.repeat_command, self._blueprint, self.seed, before)

    def can(self, land: str, order: str, /, **arguments: Any) -> bool:
        return self.refusal(land, order, **arguments) is None

    def refusal(self, land: str, order: str, /, **arguments: Any) -> str | None:
        """Why the order would be refused, or None. Changes nothing."""
        self._check_whole()
        if self.over:
            return "the game is over"
        if clash := arguments.keys() & {"turn", "land", "order"}:
            return f"{order} takes no '{min(clash)}'"
        waiting = self._schedule.waiting(self._turn + 1)
        # Scripted steps go first, and must not happen merely because someone asked.
        world = self._copy_of_world() if waiting else self._world
        with _in_coming_turn(world):
            list(schedule.perform(world, waiting))
            verdict = schedule.judge_order(world, _entry(world.turn, land, order, arguments))
        return verdict if isinstance(verdict, str) else None

    def _copy_of_world(self) -> World:
        world = self._world
        copy = opening.open_world(self.scenario, world.atlas, world.seed)
        snapshot.restore(copy, snapshot.capture(world))
        copy.events = list(world.events)
        copy.technologies, copy.institutions = world.technologies, world.institutions
        return copy

    # Looking

    @property
    def scenario(self) -> Scenario:
        """The scenario as it began, with every setting applied."""
        return self._resolution.scenario

    @property
    def seed(self) -> int:
        return self._world.seed

    @property
    def turn(self) -> int:
        """The last turn played."""
        return self._turn

    @property
    def horizon(self) -> int:
        return self._world.horizon

    @property
    def over(self) -> bool:
        """Whether it began with rivals and a single land is left."""
        return phases.is_over(self._world)

    @property
    def winner(self) -> str | None:
        """The land with the highest score, once the game is over or at its horizon."""
        decided = self.over or self._turn >= self.horizon
        leader = phases.leader(self._world) if decided else None
        return leader.id if leader else None

    @cached_property
    def lands(self) -> Mapping[str, LandView]:
        return MappingProxyType({it.id: LandView(self._world, it) for it in self._world.lands})

    @cached_property
    def provinces(self) -> Mapping[str, ProvinceView]:
        return MappingProxyType({it.id: ProvinceView(it) for it in self._world.provinces})

    @cached_property
    def graph(self) -> "nx.Graph[str]":
        """The map, frozen. Nodes are province ids, and each edge has its `turns`."""
        graph = self._world.atlas.named_graph()
        nx.freeze(graph)
        return graph

    def relation(self, land: str, other: str) -> RelationState:
        lands = self._world.land_by_id
        return lands[land].relation(lands[other])

    @property
    def events(self) -> list[Event]:
        """The whole history, as a new list. An event's `id` is its position, counted from 1."""
        return list(self._world.events)

    @property
    def offers(self) -> list[snapshot.OfferRecord]:
        return [snapshot.offer_record(it) for it in self._world.offers.values()]

    @property
    def ultimatums(self) -> list[snapshot.UltimatumRecord]:
        return [snapshot.ultimatum_record(it) for it in self._world.ultimatums.values()]

    @property
    def wars(self) -> list[WarReport]:
        return [wars.report(self._world, it) for it in self._world.wars.values()]

    @property
    def marches(self) -> list[snapshot.MarchRecord]:
        return [snapshot.march_record(it) for it in self._world.marches]

    @property
    def technologies(self) -> Mapping[str, Technology]:
        return MappingProxyType(self._world.technologies)

    @property
    def institutions(self) -> Mapping[str, Institution]:
        return MappingProxyType(self._world.institutions)

    @property
    def event_types(self) -> Mapping[str, EventType]:
        """The engine's and the mods'."""
        return MappingProxyType(self._scripts.registry.event_types)

    @property
    def ais(self) -> Mapping[str, Ai]:
        """Those that the loaded mods declare."""
        return MappingProxyType(self._scripts.registry.ais)

    @property
    def settings(self) -> dict[str, Setting]:
        """The rules, the keys of the scenario that were set, and the mods' settings."""
        ours = scenario_settings(self._blueprint.scenario, self._resolution.assignments)
        return ours | dict(sorted(self._scripts.registry.settings.declared.items()))

    @property
    def counters(self) -> dict[tuple[str, str, str], int]:
        """Each `mod.counter`, by mod, group and name. They count from the last load."""
        return self._scripts.counters()

    @property
    def hash(self) -> str:
        """A digest of the world and all script state. Comparable within one version."""
        progress = self._progress()
        state = msgspec.json.encode((progress.world, progress.scripts), order="sorted")
        return hashlib.sha256(state).hexdigest()[:32]

    def summary(self) -> dict[str, Any]:
        """What `run --json` prints."""
        return {
            "scenario": self.scenario.name,
            "seed": self.seed,
            "turn": self._turn,
            "hash": self.hash,
            "winner": self.winner,
            "events": dict(sorted(Counter(event.type for event in self._world.events).items())),
            "lands": {land.id: land.standing() for land in self.lands.values()},
        }

    def evaluate(self, expression: str) -> Any:
        """The value of a Lua expression, such as `land("aria").gold`. It cannot change the game."""
        with c_locale():
            return self._questions.evaluate(expression)

    def holds(self, condition: str) -> bool:
        """Whether a Lua expression is true as Lua counts it: anything but `false` and `nil`."""
        value = self.evaluate(condition)
        return value is not None and value is not False

    def inspect(self, line: str) -> str:
        """Run a line as the console does, and give its results as readable text."""
        with c_locale():
            return self._questions.answer(line)

    @cached_property
    def _questions(self) -> Questions:
        return Questions(self._scripts)

    def trace(self, lands: Iterable[str]) -> None:
        """From now on, keep in `notes` the reasoning and the orders of these lands alone."""
        wanted = frozenset([lands] if isinstance(lands, str) else lands)
        if strangers := wanted - self._world.land_by_id.keys():
            raise ScenarioError(spelling.unknown("land", min(strangers), self._world.land_by_id))
        self._traced = wanted
        for land in self._world.lands:
            self._scripts.mirror.trace(land, land.id in self._traced)

    # Keeping

    def _progress(self) -> Progress:
        self._check_whole()
        with c_locale():
            stored = self._scripts.capture()
        ais = {land.id: land.ai for land in self._world.lands}
        state = snapshot.capture(self._world)
        return Progress(self._schedule.done, self._scripts.delivered, ais, state, stored)

    def blueprint(self) -> Blueprint:
        """The game as it stands, from which any number of games can go on, in any process."""
        return replace(
            self._blueprint,
            progress=self._progress(),
            events=tuple(self._world.events),
            chapters_begun=len(self._blueprint.chapters),
        )

    def save(self, path: PathLike) -> None:
        """An earlier file at `path` is replaced only once the new one is whole."""
        saved = self.blueprint().to_save(self._scripts.registry.loaded.values(), Path(path))
        save.write(Path(path), saved, self._blueprint.limits)

    def fork(self, **options: Unpack[Options]) -> "Game":
        """An independent copy. Options apply from the coming turn."""
        return Game(self.blueprint(), output=self._output, **options)

    def rewound(self) -> "Game":
        """The same game before its first turn. It repeats every order and change of options."""
        chapters = self._blueprint.chapters
        first = tuple(chapter for chapter in chapters if chapter.turn is None)
        start = replace(self._blueprint, chapters=first, progress=None, events=(), resolved=[])
        game = Game(start, output=lambda _: None)
        game._chapters_ahead = chapters[len(first) :]
        return game

    def _begin_chapter(self) -> None:
        chapter, self._chapters_ahead = self._chapters_ahead[0], self._chapters_ahead[1:]
        self._open_turn(until=chapter.steps)
        now = self.blueprint()
        self._assemble(replace(now, chapters=(*now.chapters, chapter), resolved=[]))


def _entry(turn: int, land: str, order: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    entry: dict[str, Any] = {"turn": turn, "land": land, "order": order}
    for key, value in arguments.items():
        if isinstance(value, list | tuple):
            entry[key] = list(value)
        elif value is not None:
            entry[key] = int(value) if isinstance(value, float) and value.is_integer() else value
    return entry


@contextmanager
def _in_coming_turn(world: World) -> Iterator[None]:
    world.turn += 1
    try:
        yield
    finally:
        world.turn -= 1
