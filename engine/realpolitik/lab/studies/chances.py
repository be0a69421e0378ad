"""Counting the games in which a condition comes true, for `odds` and for the protocol."""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence

from realpolitik.errors import GameWarning, ScenarioError
from realpolitik.lab.results import Odds
from realpolitik.lab.stats import Tally, exact, is_known_within, rate, sequential, wilson
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import DEFAULT_SEEDS, LabGame, Setup

MOST_MISSES_KEPT = 10
#: It takes up to five million games.
NARROWEST = 0.001


def find_odds(
    setup: Setup,
    seeds: Sequence[int] | None,
    runner: Runner,
    when: str,
    first: int | None = None,
    within: float | None = None,
    each: Callable[[int, bool, int], object] | None = None,
) -> Odds:
    if within is not None and not NARROWEST <= within <= 0.5:
        raise ScenarioError(
            f"within is a share from {NARROWEST} to 0.5, such as 0.05 for 5 points, not {within:g}"
        )
    seeds = seeds or (_enough_seeds(within) if within else DEFAULT_SEEDS)
    if first is not None and first < 1:
        raise ScenarioError(f"first must be 1 or more, not {first}")
    sample = setup.sample(seeds, [when])
    _warn_if_settled(setup, sample, when)
    warn_of_unused_ais(sample)
    hits: list[int] = []
    misses: list[int] = []
    by_turn: Counter[int] = Counter()
    runs, turns = 0, Tally()
    with runner:
        runner.expect(len(seeds))
        for task, outcome in runner.play(map(setup.tasks(_play, when), seeds)):
            if outcome is None:
                continue
            runs, (came_true, turn) = runs + 1, outcome
            if each:
                each(task.seed, came_true, turn)
            if came_true:
                hits.append(task.seed)
                turns.add(turn)
                by_turn[turn] += 1
            elif len(misses) < MOST_MISSES_KEPT:
                misses.append(task.seed)
            if len(hits) == first or (within and is_known_within(within, len(hits), runs)):
                break
        else:
            if within:
                message = f"the seeds ran out before the chance was known within {within:g}"
                warnings.warn(f"{message}; give more, or none", GameWarning, stacklevel=3)
    seen = rate(len(hits), runs, sequential if within else exact if first else wilson)
    return Odds(
        **setup.fields(sample, runner.failures),
        when=when,
        runs=runs,
        hits=len(hits),
        chance=seen.share,
        interval=seen.interval,
        seeds=tuple(hits),
        misses=tuple(misses),
        turn=turns.distribution(),
        hits_by_turn=dict(sorted(by_turn.items())),
        stopped_early=runs + len(runner.failures) < len(seeds),
        within=within,
    )


def _enough_seeds(within: float) -> range:
    """Whatever the chance is."""
    runs, shares = 2, [step / 200 for step in range(101)]
    while not all(is_known_within(within, round(share * runs), runs) for share in shares):
        runs += 1 + runs // 50
    return range(1, runs + 1)


def _warn_if_settled(setup: Setup, sample: LabGame, when: str) -> None:
    if sample.over or setup.last_turn(sample) <= sample.turn:
        remedy = "the game is over" if sample.over else "--turns N plays on"
        warnings.warn(f"there is no turn to play; {remedy}", GameWarning, stacklevel=4)
    elif setup.blueprint.events and ("happened" in when or "count" in when):
        try:
            is_settled = sample.is_true(when)
        except ScenarioError:
            return
        if is_settled:
            message = f"this is true already; {{ after = {sample.turn} }} leaves out past events"
            warnings.warn(message, GameWarning, stacklevel=4)


def _play(setup: Setup, when: str, seed: int) -> tuple[bool, int]:
    game = setup.start(seed)
    return any(game.is_true(when) for _ in setup.play(game)), game.turn
