"""The realism benchmark measures what it says."""

import random
import runpy

import pytest

from helpers import ROOT, chain, relations

realism = runpy.run_path(str(ROOT / "benchmarks" / "realism.py"))


@pytest.mark.parametrize("exponent", [1.5, 2.5])
def test_the_estimator_recovers_a_known_exponent_above_a_body_that_is_no_power_law(exponent):
    dice = random.Random(1)
    sizes = [dice.randint(1_000, 10_000) for _ in range(2_000)]
    sizes += [round(10_000 * dice.paretovariate(exponent - 1)) for _ in range(2_000)]
    assert realism["tail"](sizes)[0] == pytest.approx(exponent, abs=0.12)


def test_wars_and_calls_are_read_from_a_history(start):
    lands = chain(("a1", "a", 5000), ("b1", "b", 1000), ("c1", "c", 10), ("d1", "d", 10))
    game = start(lands | {"relations": relations(alliance="b-c b-d")})
    game.order("a", "declare_war", other="b")
    for ally, answer in (("c", "accept"), ("d", "refuse")):
        game.order("b", "offer", other=ally, kind="join_war")
        game.order(ally, answer, other="b", kind="join_war")
    game.order("a", "declare_war", other="d")
    game.order("a", "march", province="a1", to="b1", troops=5000)
    game.run(2)
    first, second = realism["wars_of"](game)
    assert (first.neighbours, first.joined, first.losses) == (True, True, 2000)
    assert (second.neighbours, second.joined, second.initiator_won) == (False, False, None)
    assert list(realism["calls_of"](game)) == [True, False]


def test_the_course_of_a_game_is_read_from_its_history(start):
    lands = chain(("a1", "a", 5000), ("b1", "b", 1000), ("c1", "c", 10))
    game = start(lands | {"relations": relations(alliance="b-c")})
    game.order("c", "end_alliance", other="b")
    game.order("a", "declare_war", other="b")
    game.order("a", "march", province="a1", to="b1", troops=5000)
    figures = list(realism["course_of"](game.run(2)).values())
    assert figures == pytest.approx([200 / 3, 100, 1, 1, 1, 0])
