"""A few whole histories, which show a change that nobody meant. To record them again:

pytest tests/release/test_goldens.py --update-chronicles
"""

import pytest

from realpolitik.support import bundled


@pytest.mark.parametrize("ai", bundled.ais())
def test_ring(make_game, golden_chronicle, ai):
    golden_chronicle(make_game("scenarios/ring.toml", ai=ai).run(30), f"ring-{ai}")


@pytest.mark.parametrize(
    ("scenario", "turns"), [("ultimatum", 30), ("july-1914", 8), ("crowns", 8)]
)
def test_bundled_scenario(make_game, golden_chronicle, scenario, turns):
    golden_chronicle(make_game(scenario).run(turns), scenario)
