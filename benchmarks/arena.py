"""How strong, how balanced and how quick is the utility AI? Prints the figures in docs/utility.md.

python benchmarks/arena.py [--seeds 1001..1100] [--jobs N] [classic personalities seats speed]
"""

import argparse
import time
from collections.abc import Sequence

from scipy import stats

from realpolitik import Game, lab
from realpolitik.files.seeds import read_seeds
from realpolitik.lab.results import Tournament

PLAIN_CLASSIC = (
    "classic:standard.bonuses.money_increase=1,"
    "standard.bonuses.population_increase=1,standard.bonuses.upgrade_province=0"
)
PERSONALITIES = [f"utility:personality={name}" for name in ("warlord", "builder", "scholar")]


def print_shares(result: Tournament) -> None:
    for name, entrant in result.ais.items():
        low, high = entrant.interval
        print(f"  {entrant.share:6.1%} ({low:.1%} to {high:.1%}) of {result.games} games: {name}")


def classic(seeds: Sequence[int], jobs: int) -> None:
    """Against classic with no bonuses"""
    print_shares(lab.tournament("arena", ["utility", PLAIN_CLASSIC], seeds=seeds, jobs=jobs))


def personalities(seeds: Sequence[int], jobs: int) -> None:
    """The three personalities"""
    print_shares(lab.tournament("arena", PERSONALITIES, seeds=seeds, jobs=jobs))


def seats(seeds: Sequence[int], jobs: int) -> None:
    """One AI in every seat"""
    for ai in ("utility", "classic"):
        result = lab.tournament("arena", [ai], seeds=seeds, jobs=jobs)
        wins = [rate.share * result.games for rate in result.seats.values()]
        shares = ", ".join(f"{each / result.games:.0%}" for each in wins)
        print(f"  {ai}: {shares}; chi-squared p = {stats.chisquare(wins).pvalue:.2f}")


def speed(seeds: Sequence[int], jobs: int) -> None:
    """Processor time for whole games of europe, over the first three seeds"""
    seconds = {}
    for ai in ("classic", "utility"):
        began = time.process_time()
        for seed in seeds[:3]:
            Game("europe", ai=ai, seed=seed).run()
        seconds[ai] = time.process_time() - began
    print(f"  utility takes {seconds['utility'] / seconds['classic']:.1f} times as long as classic")


def main() -> None:
    parts = {part.__name__: part for part in (classic, personalities, seats, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1001..1100")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.parts:
        if name not in parts:
            parser.error(f"choose from {', '.join(parts)}")
        print(parts[name].__doc__, flush=True)
        parts[name](read_seeds(arguments.seeds), arguments.jobs)


if __name__ == "__main__":
    main()
