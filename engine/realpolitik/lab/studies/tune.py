"""`tune`: a search for settings, on Optuna."""

import json
import math
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from realpolitik.errors import ModError, Problem, ScenarioError
from realpolitik.files.atomic_write import check_writable, replacing
from realpolitik.game.blueprint import PathLike
from realpolitik.game.inputs import protecting
from realpolitik.lab.journal import Journal
from realpolitik.lab.results import Distribution, Failure, Trial, Tuning
from realpolitik.lab.stats import Tally
from realpolitik.lab.studies.batch import label
from realpolitik.lab.studies.opening import open_study
from realpolitik.lab.studies.search_ranges import Search, Span, read_ranges
from realpolitik.lab.studies.tournament import Field, win_share
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import DEFAULT_SEEDS, Setup, StudyOptions, Subject, digest
from realpolitik.support.option_names import renaming

DEFAULT_TRIALS = 30

_HEADING = "-- Written by realpolitik tune"


@dataclass(frozen=True)
class _Attempt(Trial):
    failures: tuple[Failure, ...]


@dataclass(frozen=True)
class _Goal:
    metric: str | None
    #: The AI whose win share counts, then its rivals.
    entrants: tuple[str, ...]

    def __str__(self) -> str:
        rivals = ", ".join(self.entrants[1:])
        return self.metric or f"{self.entrants[0]}'s win share against {rivals}"

    def prepare(self, setup: Setup, seeds: Sequence[int]) -> "Field | Setup":
        """Raises if the settings are refused."""
        if self.metric is None:
            return Field(setup, self.entrants, seeds)
        setup.sample(seeds, [self.metric])
        return setup

    def measure(
        self, runner: Runner, prepared: "Field | Setup", seeds: Sequence[int]
    ) -> Distribution:
        tally = Tally()
        if isinstance(prepared, Field):
            for games in prepared.play(runner, seeds):
                tally.add(win_share(games, prepared.entries[0].name))
            return replace(tally.distribution(), interval=tally.share_interval())
        for _, measured in runner.play(map(prepared.tasks(_play, self.metric), seeds)):
            if measured:
                tally.add(measured[0])
        return tally.distribution()


def _play(setup: Setup, metric: str, seed: int) -> tuple[float | None]:
    value = setup.finish(setup.start(seed)).measure(metric)
    if isinstance(value, str):
        raise ScenarioError(Problem("gives text; tuning needs a number or a truth", key=metric))
    return (value,)


def tune(
    scenario: Subject,
    vary: Mapping[str, Span | list[Any]],
    *,
    metric: str | None = None,
    entrant: str | None = None,
    against: Iterable[str] = (),
    target: float | None = None,
    trials: int = DEFAULT_TRIALS,
    search_seed: int = 1,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[StudyOptions],
) -> Tuning:
    """Find the settings that bring a mean nearest `target`, or with none, as high as it goes.

    `vary` gives each key a `(low, high)` or a list of choices. What is measured is the Lua
    expression `metric`, or else the share of wins that the AI `entrant` takes `against` others.
    Every trial plays the same seeds (by default 1..100). The best is written to `out` as a mod.
    """
    setup, seeds, runner = open_study(scenario, options)
    seeds, path = seeds or DEFAULT_SEEDS, None if out is None else Path(out)
    goal = _read_goal(metric, entrant, against)
    _check(target, trials, path, resume)
    untuned = goal.prepare(setup, seeds)
    sample = untuned.seated_sample(seeds) if isinstance(untuned, Field) else setup.sample(seeds)
    ranges = read_ranges(vary, sample.settings)
    for key, span in ranges.items():
        for end in span.ends:
            with renaming({"--set": "--vary"}):
                goal.prepare(setup.amend(settings={key: end}), seeds)
    search = Search(ranges, target, search_seed)
    fresh = _fresh_seeds(seeds)

    with ExitStack() as stack:
        stack.enter_context(runner)
        journal, attempts = None, []
        if path:
            stack.enter_context(protecting(setup.blueprint))
            inputs = setup.fingerprint(sample) | {
                "the search": digest((list(ranges.items()), goal, target, search_seed)),
                "the seeds": digest(list(seeds)),
            }
            journal = stack.enter_context(closing(Journal(path, _Attempt, inputs, resume)))
            attempts = [attempt for _, attempt in journal.entries()][:trials]
        runner.expect((trials - len(attempts) + 2) * len(seeds) * max(len(goal.entrants), 1))
        for attempt in attempts:
            search.tell(attempt.settings, attempt.value)
        while len(attempts) < trials and (settings := search.ask()):
            attempts.append(_attempt(runner, setup, goal, settings, seeds))
            search.tell(settings, attempts[-1].value)
            if journal:
                journal.add(attempts[-1])
        if journal:
            journal.finish()

        best = _best(attempts, search)
        text = _as_mod(best.settings, sample.scenario.name)
        written = path or Path(stack.enter_context(tempfile.TemporaryDirectory())) / "tuned.lua"
        with replacing(written) as file:
            file.write(text.encode())
        failures = [failure for attempt in attempts for failure in attempt.failures]
        tuned = goal.measure(runner, goal.prepare(setup.amend(mods=[written]), fresh), fresh)
        failures += _labelled(runner, "tuned")
        before = goal.measure(runner, untuned, fresh)
        failures += _labelled(runner, "untuned")
    return Tuning(
        **setup.fields(sample, failures),
        goal=str(goal),
        target=target,
        trials=tuple(Trial(attempt.settings, attempt.value) for attempt in attempts),
        best=Trial(best.settings, best.value),
        mod=text,
        path=path,
        fresh_seeds=fresh,
        tuned=tuned,
        untuned=before,
    )


def _read_goal(metric: str | None, entrant: str | None, against: Iterable[str]) -> _Goal:
    rivals = (against,) if isinstance(against, str) else tuple(against)
    if metric is not None and not entrant and not rivals:
        return _Goal(metric, ())
    if metric is None and entrant and rivals:
        return _Goal(None, (entrant, *rivals))
    raise ScenarioError("say what to tune for: either --metric EXPR, or --entrant AI --against AI")


def _check(target: float | None, trials: int, path: Path | None, resume: bool) -> None:
    if target is not None and not math.isfinite(target):
        raise ScenarioError(f"the target must be a finite number, not {target}")
    if trials < 1:
        raise ScenarioError(f"trials must be 1 or more, not {trials}")
    if path is None:
        if resume:
            raise ScenarioError("resume goes on from the file named by out; give that too")
        return
    check_writable(path)
    if path.suffix.lower() != ".lua":
        raise ScenarioError(Problem("the settings are written as a mod: a .lua file", str(path)))
    if path.exists() and path.stat().st_size and _HEADING.encode() not in path.read_bytes()[:100]:
        raise ScenarioError(Problem("exists, and tune did not write it; choose another", str(path)))


def _fresh_seeds(seeds: Sequence[int]) -> range:
    if seeds[-1] + len(seeds) >= 2**63:
        raise ScenarioError("tune checks its result on the seeds that follow; give lower ones")
    return range(seeds[-1] + 1, seeds[-1] + 1 + len(seeds))


def _labelled(runner: Runner, variant: str) -> tuple[Failure, ...]:
    return tuple(replace(failure, variant=variant) for failure in runner.failures)


def _attempt(
    runner: Runner, setup: Setup, goal: _Goal, settings: dict[str, Any], seeds: Sequence[int]
) -> _Attempt:
    try:
        prepared = goal.prepare(setup.amend(settings=settings), seeds)
    except (ScenarioError, ModError) as error:
        # Each value is in range, and yet a mod may refuse them together.
        return _Attempt(settings, None, (Failure(seeds[0], str(error), label(settings)),))
    mean = goal.measure(runner, prepared, seeds).mean
    # Settings must not win by breaking the games that they would lose.
    return _Attempt(settings, None if runner.failures else mean, _labelled(runner, label(settings)))


def _best(attempts: Sequence[_Attempt], search: Search) -> _Attempt:
    if measured := [attempt for attempt in attempts if attempt.value is not None]:
        return min(measured, key=lambda attempt: search.loss(attempt.value))
    failures = (failure for attempt in attempts for failure in attempt.failures)
    causes = [f"seed {failure.seed}: {failure.message}" for failure in failures]
    raise ScenarioError(f"no trial gave a number; {(causes or ['the metric was always nil'])[0]}")


def _as_mod(settings: Mapping[str, Any], scenario: str) -> str:
    lines = [f"{_HEADING}, for the scenario {json.dumps(scenario)}.", ""]
    lines += (f"mod.set({_as_lua(key)}, {_as_lua(value)})" for key, value in settings.items())
    return "\n".join(lines) + "\n"


def _as_lua(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
