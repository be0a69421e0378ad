"""What the games of one study share, and how a worker plays one of them."""

import hashlib
import math
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, TypedDict, Unpack

import msgspec

from realpolitik.errors import GameWarning, ModError, Problem, ScenarioError
from realpolitik.files.mods import bundled_mod
from realpolitik.files.seeds import read_seeds
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint, Options, PathLike
from realpolitik.lab.results import Failure
from realpolitik.lab.workers import worker_main
from realpolitik.lab.workers.bots import Bot, Player
from realpolitik.lab.workers.in_order import PATIENCE, Progress, Runner, Task
from realpolitik.support import bundled
from realpolitik.support.limits import Limits
from realpolitik.support.version import VERSION

#: A bundled name, a file, or a game to go on from.
Subject = PathLike | Blueprint | Game
Seeds = str | int | Iterable[int]
#: What a metric may give.
Value = bool | int | float | str | None

DEFAULT_SEEDS = range(1, 101)


class StudyOptions(Options, total=False):
    """What every study takes: the options of `Game`, and these."""

    seeds: Seeds | None
    #: Turns to play from where the game stands. Default: up to the horizon.
    turns: int | None
    #: By land. They replace the land's AI, unless `ai` names one for it.
    bots: Mapping[str, Bot] | None
    limits: Limits | None
    #: Games at once. Default: one for each core.
    jobs: int | None
    executor: Executor | None
    progress: Progress | None


class StudyFields(TypedDict):
    scenario: str
    names: dict[str, str]
    first_turn: int
    last_turn: int
    failures: tuple[Failure, ...]
    blueprint: Blueprint


class Rank(NamedTuple):
    """The order by which a game is won."""

    is_winner: bool
    is_alive: bool
    score: int
    population: int


class LabGame(Game):
    """A game with the few further things that the lab asks of one."""

    @cached_property
    def seconds_of_bots(self) -> dict[str, float]:
        """By land, the processor time that they have taken."""
        return defaultdict(float)

    def born(self) -> dict[str, str]:
        """The names of the lands that the scenario lacks."""
        return {id: land.name for id, land in self.lands.items() if id not in self.scenario.lands}

    def ranks(self) -> dict[str, Rank]:
        """A mod that ends the game may name any winner. If it names none, all who live are tied."""
        is_draw = self.world.ending is not None and self.winner is None
        return {
            land.id: Rank(False, land.alive, 0, 0)
            if is_draw
            else Rank(land.id == self.winner, land.alive, land.score, land.population)
            for land in self.world.lands
        }

    def count_wars(self) -> int:
        """However many lands joined each, and with those that the scenario began with."""
        return len(self.wars) + sum(event.type == "war_ended" for event in self.world.events)

    def proofread(self, expression: str) -> None:
        self.simulation.questions.prepare(expression)

    def is_true(self, condition: str) -> bool:
        value = self._value(condition)
        if value == 0 and value is not False:
            raise self._mistake(condition, "gives 0, which Lua counts as true; compare it, as > 0")
        return value is not None and value is not False

    def measure(self, metric: str) -> Value:
        value: Value | list[Any] | dict[str, Any] = self._value(metric)
        if isinstance(value, dict | list):
            raise self._mistake(metric, "gives a table; a metric is a number, a truth or text")
        if isinstance(value, float) and not math.isfinite(value):
            warnings.warn(f"{metric} gives {value}, which counts as nil", GameWarning, stacklevel=2)
            return None
        return value

    def _value(self, expression: str) -> Any:
        try:
            return self.evaluate(expression)
        except ScenarioError as error:
            raise self._mistake(expression, error.problems[0].message) from None

    def _mistake(self, expression: str, message: str) -> ScenarioError:
        when = f"(seed {self.seed}, turn {self.turn})"
        return ScenarioError(Problem(f"{message} {when}", key=expression))


@dataclass(frozen=True)
class Setup:
    blueprint: Blueprint
    turns: int | None = None
    bots: Mapping[str, bytes] = field(default_factory=dict)

    def amend(self, **options: Unpack[Options]) -> "Setup":
        return replace(self, blueprint=self.blueprint.amend(**options))

    def own_seed(self) -> int:
        """The one that `run` would use. A save's goes on with the history that it has begun."""
        return self.sample([None]).seed

    def sample(self, seeds: Sequence[int | None], expressions: Iterable[str] = ()) -> LabGame:
        """An unplayed game. Making it finds bad input at once, before any worker starts."""
        errors = []
        for seed in seeds[:PATIENCE]:
            try:
                with warnings.catch_warnings(action="ignore", category=GameWarning):
                    game = LabGame(self.blueprint, seed=seed, output=lambda _: None)
            except ModError as error:
                if error.turn is None:
                    raise
                errors.append(error)
                continue
            for expression in expressions:
                game.proofread(expression)
            return game
        raise errors[0]

    def last_turn(self, game: Game) -> int:
        start = self.blueprint.turn if self.blueprint.progress else game.scenario.first_turn - 1
        return max(game.horizon, start) if self.turns is None else start + self.turns

    def fields(
        self, sample: Game, failures: Iterable[Failure], born: Mapping[str, str] | None = None
    ) -> StudyFields:
        names = {land.id: land.name for land in sample.lands.values()}
        newcomers = {id: name for id, name in sorted((born or {}).items()) if id not in names}
        # A mod may call all its rebels the same.
        uses = Counter([*names.values(), *newcomers.values()])
        names |= {
            id: name if uses[name] == 1 else f"{name} ({id})" for id, name in newcomers.items()
        }
        return {
            "scenario": sample.scenario.name,
            "names": names,
            "first_turn": sample.turn + 1,
            "last_turn": self.last_turn(sample),
            "failures": tuple(failures),
            "blueprint": self.blueprint,
        }

    def command(self, seed: int, *more: str, verb: str = "run") -> str | None:
        """No command can seat a bot, or change the dice of a game that it has begun itself."""
        blueprint = self.blueprint
        if self.bots or (blueprint.progress and blueprint.turn != blueprint.words_turn):
            return None
        turns = () if self.turns is None else ("--turns", str(self.turns))
        return blueprint.command(verb, "--seed", str(seed), *turns, *more)

    def fingerprint(self, sample: LabGame) -> dict[str, str]:
        """A digest of each input. Limits are left out, since they never alter a game."""
        blueprint = self.blueprint
        scenario = msgspec.structs.replace(
            blueprint.scenario, shapes=None, description="", expect=()
        )
        inputs = {
            "the version of realpolitik": VERSION,
            "the scenario": (scenario, blueprint.progress, len(blueprint.events)),
            "a mod": {name: mod.digest for name, mod in sample.registry.loaded.items()},
            "the options": (blueprint.chapters, blueprint.orders, self.turns),
            "a bot": self.bots,
        }
        return {name: digest(value) for name, value in inputs.items()}

    def portable(self) -> "Setup":
        """With the bundled mods as they are here and now, whatever a worker's disk holds."""
        mods = {name: bundled_mod(name) for name in bundled.libraries()} | {**self.blueprint.mods}
        return replace(self, blueprint=replace(self.blueprint, mods=mods))

    def tasks(self, play: Callable[..., Any], *shared: Any, variant: str = "") -> "partial[Task]":
        """Gives a maker of tasks from seeds. A worker calls `play(setup, *shared, seed)`."""
        parcel = worker_main.pack(partial(play, self.portable(), *shared))
        return partial(Task, parcel, command=self.command, variant=variant)

    def start(self, seed: int) -> LabGame:
        return LabGame(self.blueprint, seed=seed)

    def play(self, game: LabGame) -> Iterator[None]:
        """Pauses after each turn; or once, if there is no turn to play."""
        players = [Player(*bot, self.blueprint.limits) for bot in self.bots.items()]
        last = self.last_turn(game)
        if game.turn >= last or game.over:
            yield
        try:
            while game.turn < last and not game.over:
                for player in players:
                    began = time.thread_time()
                    player.move(game)
                    game.seconds_of_bots[player.land] += time.thread_time() - began
                game.run(1)
                yield
        finally:
            for player in players:
                player.leave()

    def finish(self, game: LabGame) -> LabGame:
        for _ in self.play(game):
            pass
        return game


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:16]


def open_without_bots(
    scenario: Subject, given: StudyOptions
) -> tuple[Setup, Sequence[int] | None, Runner]:
    """The seeds are None if none were given. The runner has started nothing yet."""
    options: dict[str, Any] = dict(given)
    seeds, seed, turns, _, limits = (
        options.pop(name, None) for name in ("seeds", "seed", "turns", "bots", "limits")
    )
    runner = Runner(*(options.pop(name, None) for name in ("jobs", "executor", "progress")))
    if seeds is not None and seed is not None:
        raise ScenarioError("give either one seed or many seeds, not both")
    if turns is not None and turns < 0:
        raise ScenarioError(f"turns must be 0 or more, not {turns}")
    source = scenario.blueprint() if isinstance(scenario, Game) else scenario
    blueprint = Blueprint.open(source, limits, **options)
    seeds = seed if seeds is None else seeds
    return Setup(blueprint, turns), None if seeds is None else read_seeds(seeds), runner
