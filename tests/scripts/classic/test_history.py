import runpy

import pytest

from helpers import ROOT
from realpolitik.game.blueprint import Blueprint

measure = runpy.run_path(str(ROOT / "benchmarks" / "history.py"))["measure"]


@pytest.mark.claims
def test_the_history_of_europe_is_worth_reading():
    figures = measure(Blueprint.open("europe"), range(1001, 1021))
    toward_the_player_only = {"action support", "action voluntary_support"}
    assert {name for name, count in figures.counters.items() if not count} == toward_the_player_only
    assert figures.wars >= 20
    assert figures.alliances >= 8
    assert figures.nearby >= 0.85
    assert figures.joined >= 0.12
    assert figures.commonest_demand < 0.4
    assert figures.in_treaty >= 0.4
    assert figures.median_war >= 8
    assert 10 <= figures.lands_left < 44
    assert figures.largest <= 0.6
