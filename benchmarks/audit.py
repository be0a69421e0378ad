"""What the parts of a default audit cost, in ordinary games of the same scenario.

python benchmarks/audit.py [SCENARIO] [AI]
"""

import argparse
import resource
import time
from collections.abc import Callable
from functools import partial

from realpolitik import lab

SEEDS = range(1001, 1025)


def seconds(study: Callable[[], object]) -> float:
    """Of processor time. Its workers have ended by the time that it returns, so theirs counts."""

    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    before = used()
    study()
    return used() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="arena")
    parser.add_argument("ai", nargs="?", default="strategist")
    given = parser.parse_args()
    options = {"ai": given.ai, "seeds": SEEDS, "jobs": 1}
    game = seconds(partial(lab.batch, given.scenario, **options)) / len(SEEDS)
    print(f"{given.scenario}, {given.ai}: a game takes {game:.2f} s")
    parts = {"the checks": False, "the checks and the search": ["loopholes"], "everything": True}
    for name, exploits in parts.items():
        taken = seconds(partial(lab.audit, given.scenario, exploits=exploits, **options))
        print(f"{name}: {taken:.0f} s, or {taken / game:.0f} games")


if __name__ == "__main__":
    main()
