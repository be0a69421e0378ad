"""Every kind of interval that the lab prints holds the truth in about 95% of studies, or more."""

import math
import random
from functools import cache

import pytest

from realpolitik import lab
from realpolitik.lab.stats import ALPHA, ShareOverGames, Tally, Wager, exact, sequential, wilson
from realpolitik.lab.suites.expectations import FEWEST_RUNS, _Evidence

STUDIES = 400
#: True coverage of 95% is seen below this in 1 of 200 such simulations.
ENOUGH = 0.92
CHANCES = [0.002, 0.007, 0.02, 0.05, 0.11, 0.2, 0.37, 0.5, 0.8, 0.95, 0.993]


def holds(interval, truth):
    return interval.low <= truth <= interval.high


def coverage(study, truth):
    dice = random.Random(1)
    return sum(holds(study(dice), truth) for _ in range(STUDIES)) / STUDIES


def tally_of(values, **options):
    tally = Tally(**options)
    for value in values:
        tally.add(value)
    return tally


def chance_of(hits, runs, chance):
    return math.comb(runs, hits) * chance**hits * (1 - chance) ** (runs - hits)


@pytest.mark.parametrize("runs", [1, 3, 10, 24, 100])
def test_a_rate(runs):
    for chance in CHANCES:
        held = (hits for hits in range(runs + 1) if holds(wilson(hits, runs), chance))
        assert sum(chance_of(hits, runs, chance) for hits in held) > ENOUGH


@pytest.mark.parametrize(("first", "seeds"), [(1, 100), (1, 1000), (2, 100), (5, 30)])
def test_odds_that_stop_at_the_first_hits(first, seeds):
    interval = cache(exact)
    for chance in CHANCES:
        stopped = (
            chance * chance_of(first - 1, runs - 1, chance)
            for runs in range(first, seeds + 1)
            if holds(interval(first, runs), chance)
        )
        ran_out = (
            chance_of(hits, seeds, chance)
            for hits in range(first)
            if holds(interval(hits, seeds), chance)
        )
        assert sum(stopped) + sum(ran_out) >= 0.95


def test_odds_use_that_interval(coin, pool):
    found = lab.odds(coin, "true", first=1, executor=pool)
    assert found.interval == pytest.approx((0.025, 1))


@pytest.mark.parametrize("chance", [0.5, 0.9, 0.98])
def test_an_expectation_that_stops_at_its_first_failure(chance):
    def study(dice):
        evidence = _Evidence(unplayed=100)
        while evidence.unplayed and (evidence.runs < FEWEST_RUNS or not evidence.seeds[False]):
            evidence.seeds[dice.random() < chance].append(0)
            evidence.unplayed -= 1
        return evidence.seen.interval

    assert coverage(study, chance) > ENOUGH


@pytest.mark.parametrize(
    ("draw", "truth"),
    [
        pytest.param(lambda dice: dice.gauss(3, 10), 3, id="normal"),
        pytest.param(lambda dice: dice.expovariate(1), 1, id="skewed"),
        pytest.param(lambda dice: int(dice.random() < 0.03), 0.03, id="a rare event"),
        pytest.param(lambda dice: int(dice.expovariate(math.log(6))), 0.2, id="a small count"),
        pytest.param(lambda dice: (dice.random() < 0.85) * dice.gauss(100, 10), 85, id="may fall"),
    ],
)
def test_a_mean(draw, truth):
    def study(dice):
        return tally_of(draw(dice) for _ in range(24)).interval()

    assert coverage(study, truth) > ENOUGH


def test_the_mean_of_what_is_never_negative_is_not_and_that_of_a_change_may_be():
    scores = [0, 0, 0.5, 40.5]
    assert tally_of(scores).distribution().interval.low == 0
    assert tally_of(scores, is_change=True).interval().low < 0


def test_the_changes_of_a_comparison_hold_together():
    figures, dice = 10, random.Random(1)

    def change():
        changes = ((dice.random() < 0.2) - (dice.random() < 0.1) for _ in range(20))
        return tally_of(changes, is_change=True).interval(ALPHA / figures)

    assert sum(all(holds(change(), 0.1) for _ in range(figures)) for _ in range(100)) >= 92


@pytest.mark.parametrize("chance", [0.05, 0.3, 0.5])
def test_a_share_of_wins(chance):
    def study(dice):
        wins = (((dice.random() < chance) + (dice.random() < chance)) / 2 for _ in range(12))
        return tally_of(wins).share_interval()

    assert coverage(study, chance) > ENOUGH


@pytest.mark.parametrize("chance", [0.55, 0.7])
def test_a_share_of_wins_in_a_tournament_that_stops_at_a_clear_lead(chance):
    def study(dice):
        wager, shares = Wager(), []
        while len(shares) < 60 and not wager.is_clear(ALPHA / 2):
            shares.append(((dice.random() < chance) + (dice.random() < chance)) / 2)
            wager.add(2 * shares[-1] - 1)
        return sequential(sum(shares), len(shares))

    assert coverage(study, chance) > ENOUGH


@pytest.mark.parametrize(
    ("of_games", "of_occasions"), [(1, 0.05), (0.5, 0.5), (0.1, 0.6), (0.045, 1), (0.95, 1)]
)
def test_a_finding_whose_fault_comes_in_a_share_of_the_games(of_games, of_occasions):
    def study(dice):
        found = ShareOverGames()
        for _ in range(24):
            occasions, is_faulty = dice.randint(0, 20), dice.random() < of_games
            found.add(
                is_faulty * sum(dice.random() < of_occasions for _ in range(occasions)), occasions
            )
        return found.rate().interval

    assert coverage(study, of_games * of_occasions) > ENOUGH


def test_a_finding_with_one_occasion_a_game_has_the_exact_interval():
    found = ShareOverGames()
    for game in range(20):
        found.add(game < 3, 1)
    assert found.rate().interval == pytest.approx(exact(3, 20))
