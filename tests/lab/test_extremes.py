"""Metrics at the ends of what a float can hold."""

import json
import math
import re
import statistics
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from realpolitik.lab.stats import Tally
from realpolitik.report.pages.lab import charts

ROLL = 'land("aria"):roll("x")'
METRICS = {
    "huge": "1e308",
    "largest": f"{sys.float_info.max!r} * ({ROLL} < 0.5 and 1 or -1)",
    "spread": f"1e308 * {ROLL}",
    "flipped": 'count("heads") > 0 and 1e308 or -1e308',
    "tiny": f"-1e-300 * {ROLL}",
    "smallest": "5e-324",
    "mixed": f"{ROLL} < 0.5 and 1e-300 or 1e300",
    "whole": "math.maxinteger",
    "endless": f"{ROLL} < 0.5 and math.huge or 1",
    "undefined": "0 / 0",
}
OPTIONS = [word for name, it in METRICS.items() for word in ("--metric", f"{name}={it}")]
NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-(2**63), 2**63 - 1)


def is_sound(text):
    return not re.search(r"\b(nan|inf|NaN|Infinity)\b|[\d,]{40}", text)


@given(st.lists(NUMBERS, min_size=2, max_size=8))
def test_any_finite_numbers_have_their_true_mean_and_spread_and_a_chart(values):
    tally = Tally()
    for value in values:
        tally.add(value)
    found, size = tally.distribution(), Fraction(max(map(abs, values)))
    exact, slack = [*map(Fraction, values)], size / 10**7 + Fraction(5e-324)
    assert abs(Fraction(found.mean) - statistics.mean(exact)) <= slack
    deviation = size * Fraction(statistics.stdev(it / (size or 1) for it in exact))
    assert abs(Fraction(found.deviation) - min(deviation, Fraction(sys.float_info.max))) <= slack
    assert all(map(math.isfinite, found.interval))
    assert sum(each.games for each in found.histogram) == len(values)
    assert is_sound(charts.histogram("y", found))


def test_tiny_numbers_are_told_apart():
    tally = Tally()
    for value in (1e-200, 2e-200, 3e-200):
        tally.add(value)
    found = tally.distribution()
    assert found.deviation / 1e-200 == pytest.approx(1)
    assert [each.low for each in found.histogram if each.games] == [1e-200, 2e-200, 3e-200]


@pytest.mark.filterwarnings("always::realpolitik.errors.GameWarning")
@pytest.mark.parametrize(
    "study",
    [
        ["batch"],
        ["batch", "--all", "--sweep", "coin.chance=0,1e-300,1"],
        ["compare", "--with-set", "coin.chance=1"],
    ],
    ids=["batch", "sweep", "compare"],
)
def test_every_output_takes_them(coin, cli, tmp_path, study):
    page = tmp_path / "page.html"
    words = (*study, coin, "--seeds", "1..8", *OPTIONS)
    done = cli(*words, "--html", page)
    assert done.returncode == 0, done.stderr
    assert "1e+308" in done.stdout and is_sound(done.stdout)
    assert is_sound(page.read_text("utf-8"))
    assert "0 / 0 gives nan, which counts as nil" in done.stderr
    printed = cli(*words, "--json").stdout
    assert is_sound(printed) and json.loads(printed)


def test_tune_takes_them(coin, cli):
    pytest.importorskip("optuna")
    search = ("--vary", "coin.chance=0..1", "--trials", 12, "--seeds", "1..2", "--turns", 1)
    goal = ("--metric", METRICS["flipped"], "--target", "-1e308")
    done = cli("tune", coin, *search, *goal, "--out", coin.with_name("tuned.lua"))
    assert done.returncode == 0 and is_sound(done.stdout), done.stderr
    assert "-1e+308" in done.stdout
