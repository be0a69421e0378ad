"""How strong is the strategist, and what does it cost? Prints the figures in docs/strategist.md.

python benchmarks/strategist.py [--seeds 1001..1030] [--jobs N] [--cost] [SCENARIO ...]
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


def print_cost(scenario: str, seeds: Sequence[int], jobs: int) -> None:
    """Processor time for one land's turn: with every land the same, and with half of each."""

    def seconds(*field: str) -> list[float]:
        result = lab.tournament(scenario, field, seeds=seeds, jobs=jobs)
        return [result.ais[name].seconds_per_turn for name in field]

    for setting, (ours, theirs) in (
        ("each among its own kind", seconds("strategist") + seconds("classic")),
        ("in the same games", seconds("strategist", "classic")),
    ):
        print(
            f"{scenario}, {setting}: strategist {ours * 1e6:.0f} us, "
            f"classic {theirs * 1e6:.0f} us, ratio {ours / theirs:.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="default: arena, or europe with --cost")
    parser.add_argument("--seeds", help="default: 1001..1030, or 1001..1003 with --cost")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--cost", action="store_true", help="time a turn instead")
    arguments = parser.parse_args()
    measure, scenario, seeds = (
        (print_cost, "europe", "1001..1003")
        if arguments.cost
        else (print_strength, "arena", "1001..1030")
    )
    for each in arguments.scenarios or [scenario]:
        measure(each, read_seeds(arguments.seeds or seeds), arguments.jobs)


if __name__ == "__main__":
    main()
