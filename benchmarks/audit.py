"""What an audit costs, in processor time: its checks beside a batch, and then its defaults whole.

python benchmarks/audit.py [--whole]
"""

import argparse
import resource
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from realpolitik import lab

#: A scenario, its AI, and as many seeds as take a few seconds.
GAMES = (
    ("arena", "classic", 24),
    ("arena", "strategist", 10),
    ("europe", "classic", 5),
    ("europe", "utility", 2),
    ("europe-1914", "strategist", 2),
)
FIRST_SEED = 1001
ROUNDS = 3


def seconds(study: Callable[[], object]) -> float:
    """Its workers have ended by the time that it returns, so their time is counted."""

    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    before = used()
    study()
    return used() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", action="store_true", help="also time audits with their defaults")
    is_whole = parser.parse_args().whole
    # So that neither side is charged for the imports.
    lab.batch("duel", seeds="1..2", jobs=1)
    lab.audit("duel", seeds="1..2", jobs=1, exploits=False)
    for scenario, ai, count in GAMES:
        options = {"ai": ai, "seeds": range(FIRST_SEED, FIRST_SEED + count), "jobs": 1}
        batch = partial(lab.batch, scenario, **options)
        audit = partial(lab.audit, scenario, exploits=False, **options)
        rounds = [(seconds(batch), seconds(audit)) for _ in range(ROUNDS)]
        plain, ratio = median(it[0] for it in rounds), median(it[1] / it[0] for it in rounds)
        print(f"{scenario}, {ai}, {count} games: batch {plain:.1f} s, audit {ratio:.2f} times that")
    for ai in ("classic", "strategist") if is_whole else ():
        whole = seconds(partial(lab.audit, "arena", ai=ai))
        print(f"arena, {ai}, with its defaults: {whole:.0f} s")


if __name__ == "__main__":
    main()
