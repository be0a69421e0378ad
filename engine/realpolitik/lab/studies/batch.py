"""`batch`: statistics over seeds."""

import math
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path
from typing import Any, Unpack

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.game.blueprint import PathLike
from realpolitik.game.inputs import protecting
from realpolitik.lab import rows
from realpolitik.lab.journal import Journal
from realpolitik.lab.results import Batch
from realpolitik.lab.studies.batch_tally import GroupTally, Record, never_in, record_of
from realpolitik.lab.studies.opening import open_study
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import DEFAULT_SEEDS, Setup, StudyOptions, Subject, digest
from realpolitik.support.option_names import renaming

MOST_GROUPS = 1000

_OWN_COLUMNS = ("scenario", "seed", "turn", "hash", "winner")


def batch(
    scenario: Subject,
    *,
    metrics: Mapping[str, str] | None = None,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    keep_rows: bool = True,
    **options: Unpack[StudyOptions],
) -> Batch:
    """Play every seed (by default 1..100), once for each combination of the swept settings.

    `metrics` names Lua expressions, which are read at the end of each game. `out` is a `.csv` or
    `.jsonl` file that takes a row for each game; with `resume`, only its missing games are played.
    The rows of a batch that was interrupted are never replaced.
    Without `keep_rows`, `rows` is empty, and memory does not grow with the seeds.
    """
    base, seeds, runner = open_study(scenario, options)
    seeds, metrics = seeds or DEFAULT_SEEDS, dict(metrics or {})
    swept = {key: tuple(values) for key, values in (sweep or {}).items()}
    _check(metrics, swept, out, resume)
    points = [dict(zip(swept, point, strict=True)) for point in product(*swept.values())]
    setups = [base.amend(settings=point) for point in points]
    tallies, inputs = [], defaultdict(list)
    if swept:
        base.sample(seeds)
    for setup in setups:
        with renaming({"--set": "--sweep"} if swept else {}):
            sample = setup.sample(seeds, metrics.values())
        tallies.append(GroupTally(sample, metrics))
        for name, value in setup.fingerprint(sample).items():
            inputs[name].append(value)
    if not any(key.endswith(".ai") for key in swept):
        warn_of_unused_ais(sample)
    inputs["the metrics"].append(digest(list(metrics.items())))
    event_types = sorted({name for tally in tallies for name in tally.events})

    born: dict[str, str] = {}
    kept: list[Record] = []

    def row(record: Record, lands: Iterable[str]) -> dict[str, Any]:
        settings = points[record.group]
        return rows.flat_row(record.summary, settings, record.metrics, event_types, lands)

    with ExitStack() as stack:
        stack.enter_context(runner)
        journal, file, earlier = None, None, {}
        if out is not None:
            stack.enter_context(protecting(base.blueprint))
            digests = {name: digest(values) for name, values in inputs.items()}
            journal = stack.enter_context(closing(Journal(Path(out), Record, digests, resume)))
            earlier = _earlier_games(journal, seeds, out)
            file = stack.enter_context(closing(rows.RowFile(Path(out))))
        for record in _records(runner, setups, points, metrics, seeds, journal, earlier):
            tallies[record.group].add(record)
            born = record.born | born
            if keep_rows:
                kept.append(record)
            if journal and file:
                journal.begin()
                file.add(row(record, sample.lands))
        fields = setups[-1].fields(sample, runner.failures, born)
        names = fields["names"]
        if out is not None and journal and file:
            journal.begin()
            file.begin()
            # Only now is it known which lands need columns.
            if len(names) > len(sample.lands):
                places = sorted(_earlier_games(journal, seeds, out).items())
                file.rewrite(row(journal.read(at), names) for _, at in places)
            journal.finish()
    _warn_of_idle_keys(swept, points, tallies)

    fields["blueprint"] = base.blueprint
    return Batch(
        **fields,
        seeds=seeds,
        sweep=swept,
        groups=tuple(tally.group(points[at], names) for at, tally in enumerate(tallies)),
        never=never_in(tallies),
        resumed=len(earlier),
        rows=[row(record, names) for record in kept],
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
    found = {(record.summary["seed"], record.group): place for place, record in journal.entries()}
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
    played = runner.play(makers[game[1]](game[0]) for game in games() if game not in earlier)
    for game in games():
        if journal and game in earlier:
            yield journal.read(earlier[game])
        elif record := next(played)[1]:
            if journal:
                journal.add(record)
            yield record


def _play(setup: Setup, group: int, metrics: Mapping[str, str], seed: int) -> Record:
    return record_of(setup.finish(setup.start(seed)), len(setup.blueprint.events), group, metrics)


def _warn_of_idle_keys(
    keys: Iterable[str], points: Sequence[Mapping[str, Any]], tallies: Sequence[GroupTally]
) -> None:
    """Such as a setting of a difficulty that is not the one being played."""
    for key in keys:
        endings = defaultdict(list)
        for point, tally in zip(points, tallies, strict=True):
            endings[label({**point, key: ""})].append(tally.endings)
        if all(len(ends) > 1 and len(set(ends)) == 1 and ends[0] for ends in endings.values()):
            warnings.warn(f"the sweep of {key} changed no game's end", GameWarning, stacklevel=3)
