import random
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from realpolitik.lab.stats import (
    MOST_BINS,
    MOST_TEXTS,
    Tally,
    Wager,
    is_known_within,
    is_ruled_out,
    sequential,
    wilson,
)
from realpolitik.report.figures import number, percent, seed_spans


def tally_of(values):
    tally = Tally()
    for value in values:
        tally.add(value)
    return tally


@pytest.mark.parametrize(("hits", "runs"), [(0, 10), (4, 10), (10, 10), (81, 263)])
def test_wilson_agrees_with_scipy(hits, runs):
    from scipy.stats import binomtest

    assert wilson(hits, runs) == pytest.approx(binomtest(hits, runs).proportion_ci(method="wilson"))


def test_the_interval_of_a_mean_is_students():
    # t(0.975, 4 degrees of freedom) = 2.7764, and the standard error is sqrt(2.5 / 5).
    assert tally_of([1, 2, 3, 4, 5]).interval() == pytest.approx((1.0368, 4.9632), abs=1e-4)


@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=2)
    | st.lists(st.floats(-1e6, 1e6), min_size=2)
)
def test_a_tally_agrees_with_the_whole_list(values):
    found = tally_of(values).distribution()
    assert found.mean == pytest.approx(statistics.mean(values), abs=1e-6)
    assert found.deviation == pytest.approx(statistics.stdev(values), rel=1e-4, abs=1e-3)
    assert (found.least, found.most) == (min(values), max(values))
    assert len(found.histogram) <= MOST_BINS
    assert sum(each.games for each in found.histogram) == len(values)


def test_a_histogram_stays_exact_and_small_over_many_values():
    dice = random.Random(1)
    values = [round(dice.gauss(5000, 30000)) for _ in range(20_000)]
    tally = tally_of(values)
    assert len(tally._bins) <= 10 * MOST_BINS
    for low, high, games in tally.distribution().histogram:
        assert games == sum(low <= value < high for value in values)


def test_truths_nils_and_texts():
    found = tally_of([True, False, False, None, "aria", "aria"]).distribution()
    assert (found.runs, found.missing, found.texts) == (3, 1, {"aria": 2})
    assert found.interval == wilson(1, 3)
    assert len(tally_of(map(str, range(1000))).distribution().texts) == MOST_TEXTS + 1
    assert tally_of([7]).distribution().interval is None


def test_a_wager_seldom_finds_an_edge_that_is_not_there_however_often_it_looks():
    def is_ever_clear(dice, chance):
        wager = Wager()
        return any(
            wager.add(1 if dice.random() < chance else -1) or wager.is_clear(0.05)
            for _ in range(200)
        )

    dice = random.Random(1)
    assert sum(is_ever_clear(dice, 0.5) for _ in range(400)) <= 0.05 * 400
    assert sum(is_ever_clear(dice, 0.7) for _ in range(100)) >= 95


def test_figures_as_text():
    assert [*map(number, (1234567.8, 0.012345, 3, None))] == ["1,234,568", "0.0123", "3", "-"]
    assert [*map(percent, (0, 0.0001, 0.256, 0.9999, 1))] == [
        "0%",
        "0.01%",
        "25.6%",
        "99.99%",
        "100%",
    ]
    assert seed_spans([1, 2, 3, 7, 9, 10]) == "1..3,7,9..10"


@pytest.mark.parametrize("chance", [0.02, 0.3, 0.5, 0.9])
def test_the_true_chance_is_seldom_ruled_out_however_often_one_looks(chance):
    # Exactly: the odds of each count of hits, among the studies that have not erred yet.
    odds = {0: 1.0}
    for runs in range(1, 301):
        odds = {
            hits: odds.get(hits, 0) * (1 - chance) + odds.get(hits - 1, 0) * chance
            for hits in range(runs + 1)
            if not is_ruled_out(chance, hits, runs)
        }
    assert 0.95 <= sum(odds.values()) < 0.995


@pytest.mark.parametrize(("hits", "runs"), [(0, 40), (3, 40), (500, 1000), (40, 40)])
def test_the_rule_for_stopping_agrees_with_the_interval(hits, runs):
    low, high = sequential(hits, runs)
    margin = max(hits / runs - low, high - hits / runs)
    assert is_known_within(margin * 1.001, hits, runs)
    assert not is_known_within(margin * 0.999, hits, runs)
