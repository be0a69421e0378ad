"""`odds`: the chance that something comes true."""

from collections.abc import Callable
from typing import Unpack

from realpolitik.lab.results import Odds
from realpolitik.lab.studies.chances import find_odds
from realpolitik.lab.studies.opening import open_study
from realpolitik.lab.workers.setups import StudyOptions, Subject


def odds(
    scenario: Subject,
    when: str,
    *,
    first: int | None = None,
    within: float | None = None,
    each: Callable[[int, bool, int], object] | None = None,
    **options: Unpack[StudyOptions],
) -> Odds:
    """In how many seeds (by default 1..100) the Lua condition `when` is true after some turn.

    With `first`, it stops once it has found that many. With `within`, such as 0.05, it plays as
    many seeds as it takes for the interval to reach no further than that from the chance.
    `each(seed, came_true, turn)` is called as each game finishes, and may raise to end the study.
    """
    setup, seeds, runner = open_study(scenario, options)
    return find_odds(setup, seeds, runner, when, first, within, each)
