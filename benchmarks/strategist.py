"""How strong is the strategist? Prints the figures in docs/measurements.md.

python benchmarks/strategist.py [--seeds 1001..1030] [--jobs N] [SCENARIO ...]
"""

import argparse
from collections.abc import Sequence

from realpolitik import lab
from realpolitik.files.seeds import read_seeds

FIELDS = (
    ("strategist", "classic"),
    ("strategist", "utility"),
    ("strategist", "classic", "utility"),
)


def print_strength(scenario: str, seeds: Sequence[int], jobs: int) -> None:
    for field in FIELDS:
        result = lab.tournament(scenario, field, seeds=seeds, jobs=jobs)
        shares = (
            f"{name} {it.share:.0%} ({it.interval[0]:.0%} to {it.interval[1]:.0%})"
            for name, it in result.ais.items()
        )
        print(f"{scenario}, {result.games} games: {', '.join(shares)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["arena"])
    parser.add_argument("--seeds", default="1001..1030")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    for scenario in arguments.scenarios:
        print_strength(scenario, read_seeds(arguments.seeds), arguments.jobs)


if __name__ == "__main__":
    main()
