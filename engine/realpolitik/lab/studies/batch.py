"""`batch`: statistics over seeds."""

import itertools
import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Unpack

from msgspec import Struct

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.game import Game
from realpolitik.game.blueprint import PathLike
from realpolitik.game.inputs import protecting
from realpolitik.lab import rows
from realpolitik.lab.journal import Journal
from realpolitik.lab.results import Batch, Group, LandRecord
from realpolitik.lab.stats import Tally, rate
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import (
    DEFAULT_SEEDS,
    LabGame,
    Setup,
    StudyOptions,
    Subject,
    Value,
    digest,
    open_study,
)
from realpolitik.support.option_names import renaming

MOST_GROUPS = 1000

_OWN_COLUMNS = ("scenario", "seed", "turn", "hash", "winner")


class Record(Struct, frozen=True):
    """All that a batch keeps of one game."""

    group: int
    summary: dict[str, Any]
    metrics: dict[str, Value]
    falls: dict[str, int]
    attacks: list[tuple[str, str]]
    #: The counters that counted something: each one's mod and group, and its name.
    counted: list[tuple[str, str]]


def batch(
    scenario: Subject,
    *,
    metrics: Mapping[str, str] | None = None,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[StudyOptions],
) -> Batch:
    """Play every seed (by default 1..100), once for each combination of the swept settings.

    `metrics` names Lua expressions, which are read at the end of each game. `out` is a `.csv` or
    `.jsonl` file that takes a row for each game; with `resume`, only its missing games are played.
    """
    base, seeds, runner = open_study(scenario, options)
    seeds, metrics = seeds or DEFAULT_SEEDS, dict(metrics or {})
    swept = {key: tuple(values) for key, values in (sweep or {}).items()}
    _check(metrics, swept, out, resume)
    points = [dict(zip(swept, each, strict=True)) for each in itertools.product(*swept.values())]
    setups = [base.amend(settings=point) for point in points]
    tallies, inputs = [], defaultdict(list)
    if swept:
        base.sample(seeds)
    for setup in setups:
        with renaming({"--set": "--sweep"} if swept else {}):
            sample = setup.sample(seeds, metrics.values())
        tallies.append(_GroupTally(sample, metrics))
        for name, value in setup.fingerprint(sample).items():
            inputs[name].append(value)
    if not any(key.endswith(".ai") for key in swept):
        warn_of_unused_ais(sample)
    inputs["the metrics"].append(digest(list(metrics.items())))
    event_types = sorted({name for tally in tallies for name in tally.events})

    with ExitStack() as stack:
        stack.enter_context(runner)
        journal, file, earlier = None, None, {}
        if out is not None:
            stack.enter_context(protecting(base.blueprint))
            digests = {name: digest(each) for name, each in inputs.items()}
            journal = stack.enter_context(closing(Journal(Path(out), Record, digests, resume)))
            earlier = _earlier_games(journal, seeds, out)
            file = stack.enter_context(closing(rows.RowFile(Path(out))))
        for record in _records(runner, setups, points, metrics, seeds, journal, earlier):
            tallies[record.group].add(record)
            if file:
                settings = points[record.group]
                file.add(rows.flat_row(record.summary, settings, record.metrics, event_types))
        if journal and file:
            journal.begin()
            file.begin()
    _warn_of_idle_keys(swept, points, tallies)

    fields = setups[-1].fields(sample, runner.failures)
    fields["blueprint"] = base.blueprint
    return Batch(
        **fields,
        seeds=seeds,
        sweep=swept,
        groups=tuple(map(_GroupTally.group, tallies, points)),
        never=_never(tallies),
        resumed=len(earlier),
    )


def _check(
    metrics: Mapping[str, str],
    sweep: Mapping[str, Sequence[Any]],
    out: PathLike | None,
    resume: bool,
) -> None:
    for name in metrics:
        if name in (*_OWN_COLUMNS, *sweep) or name.startswith(("set.", "events.", "lands.")):
            raise ScenarioError(f"every row has a column '{name}' already; rename that metric")
    for key, values in sweep.items():
        if key == "seed":
            raise ScenarioError("the seed cannot be swept; --seeds gives the seeds")
        if not values or len(set(map(repr, values))) < len(values):
            raise ScenarioError(Problem("list its values, each once", "--sweep", key=key))
    if (count := math.prod(map(len, sweep.values()))) > MOST_GROUPS:
        raise ScenarioError(f"a sweep of {count:,} combinations is over the limit, {MOST_GROUPS:,}")
    if resume and out is None:
        raise ScenarioError("--resume goes on from the rows of --out FILE; give that too")
    if out is not None:
        rows.is_csv(Path(out))


def _earlier_games(
    journal: Journal[Record], seeds: Sequence[int], out: PathLike
) -> dict[tuple[int, int], int]:
    """Each one's place in the journal, by seed and group."""
    found = {(it.summary["seed"], it.group): place for place, it in journal.entries()}
    wanted = seeds if isinstance(seeds, range) else set(seeds)
    if dropped := [seed for seed, _ in found if seed not in wanted]:
        message = f"cannot be resumed: the seeds have changed, and leave out its {min(dropped)}"
        raise ScenarioError(Problem(message, str(out)))
    return found


def as_typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def label(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={as_typed(value)}" for key, value in settings.items())


def _records(
    runner: Runner,
    setups: Sequence[Setup],
    points: Sequence[Mapping[str, Any]],
    metrics: Mapping[str, str],
    seeds: Sequence[int],
    journal: Journal[Record] | None,
    earlier: Mapping[tuple[int, int], int],
) -> Iterator[Record]:
    """In order of seed and then of group, whether played now or before."""

    def games() -> Iterator[tuple[int, int]]:
        return ((seed, group) for seed in seeds for group in range(len(setups)))

    makers = [
        setup.tasks(_play, group, metrics, variant=label(points[group]))
        for group, setup in enumerate(setups)
    ]
    runner.expect(len(seeds) * len(setups) - len(earlier))
    played = runner.play(makers[it[1]](it[0]) for it in games() if it not in earlier)
    for game in games():
        if journal and game in earlier:
            yield journal.read(earlier[game])
        elif record := next(played)[1]:
            if journal:
                journal.add(record)
            yield record


def _play(setup: Setup, group: int, metrics: Mapping[str, str], seed: int) -> Record:
    game = setup.finish(setup.start(seed))
    events = game.events_after(len(setup.blueprint.events))
    return Record(
        group,
        game.summary(),
        {name: game.measure(metric) for name, metric in metrics.items()},
        {it.land or "": it.turn for it in events if it.type == "land_destroyed"},
        sorted({(it.land or "", it.other or "") for it in events if it.type == "war_declared"}),
        [name for name, count in _counters(game).items() if count],
    )


def _counters(game: Game) -> dict[tuple[str, str], int]:
    return {(f"{mod} {group}", name): count for (mod, group, name), count in game.counters.items()}


class _GroupTally:
    def __init__(self, sample: LabGame, metrics: Iterable[str]) -> None:
        self.events = {name: Tally() for name in sorted(sample.event_types)}
        self.possible = [*_counters(sample), *(("event", name) for name in sample.event_types)]
        self.occurred: set[tuple[str, str]] = set()
        #: A digest of how all its games ended.
        self.endings = ""
        self._turn = Tally()
        self._metrics = {name: Tally() for name in metrics}
        self._standings = {
            land.id: {name: Tally() for name in land.standing()} for land in sample.lands.values()
        }
        self._wins: Counter[str | None] = Counter()
        self._falls: dict[str, Counter[int]] = defaultdict(Counter)
        self._attacks: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, record: Record) -> None:
        summary = record.summary
        self.endings = digest((self.endings, summary, record.metrics))
        self._turn.add(summary["turn"])
        self._wins[summary["winner"]] += 1
        self.occurred.update(record.counted, (("event", name) for name in summary["events"]))
        for name, tally in self.events.items():
            tally.add(summary["events"].get(name, 0))
        for name, tally in self._metrics.items():
            tally.add(record.metrics[name])
        for land, standing in summary["lands"].items():
            for name, value in standing.items():
                self._standings[land][name].add(value)
        for land, turn in record.falls.items():
            self._falls[land][turn] += 1
        for land, other in record.attacks:
            self._attacks[land][other] += 1

    def group(self, settings: dict[str, Any]) -> Group:
        runs = self._turn.runs
        lands = {
            land: LandRecord(
                rate(self._wins[land], runs),
                rate(tallies["alive"].total, runs),
                {name: it.distribution() for name, it in tallies.items() if name != "alive"},
                dict(sorted(self._falls[land].items())),
                dict(sorted(self._attacks[land].items())),
            )
            for land, tallies in self._standings.items()
        }
        metrics = {name: tally.distribution() for name, tally in self._metrics.items()}
        events = {name: tally.distribution() for name, tally in self.events.items() if tally.total}
        return Group(
            settings, runs, self._turn.distribution(), lands, metrics, events, _never([self])
        )


def _warn_of_idle_keys(
    keys: Iterable[str], points: Sequence[Mapping[str, Any]], tallies: Sequence[_GroupTally]
) -> None:
    """Such as a setting of a difficulty that is not the one being played."""
    for key in keys:
        endings = defaultdict(list)
        for point, tally in zip(points, tallies, strict=True):
            endings[label({**point, key: ""})].append(tally.endings)
        if all(len(each) > 1 and len(set(each)) == 1 and each[0] for each in endings.values()):
            warnings.warn(f"the sweep of {key} changed no game's end", GameWarning, stacklevel=3)


def _never(tallies: Sequence[_GroupTally]) -> dict[str, tuple[str, ...]]:
    occurred = {each for tally in tallies for each in tally.occurred}
    never: dict[str, tuple[str, ...]] = {}
    for group, name in dict.fromkeys(each for tally in tallies for each in tally.possible):
        if (group, name) not in occurred:
            never[group] = (*never.get(group, ()), name)
    return never
