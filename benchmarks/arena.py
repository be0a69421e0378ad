"""How strong is the utility AI, how does it scale, and is arena fair? For docs/measurements.md.

python benchmarks/arena.py [--seeds 1001..1100] [--jobs N] [PART ...]

The parts are classic, personalities, seats and growth.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from scipy import stats

from realpolitik import Game, lab
from realpolitik.files.seeds import read_seeds
from realpolitik.importers import generate
from realpolitik.lab.results import Tournament

PLAIN_CLASSIC = (
    "classic:standard.bonuses.money_increase=1,"
    "standard.bonuses.population_increase=1,standard.bonuses.upgrade_province=0"
)
PERSONALITIES = [f"utility:personality={name}" for name in ("warlord", "builder", "scholar")]
GROWTH_TURNS = 30


def print_shares(result: Tournament) -> None:
    for name, entrant in result.ais.items():
        low, high = entrant.interval
        print(f"  {entrant.share:6.1%} ({low:.1%} to {high:.1%}) of {result.games} games: {name}")


def print_seats(ai: str, result: Tournament) -> None:
    wins = [rate.share * result.games for rate in result.seats.values()]
    print(f"  {ai}, {result.games} games: chi-squared p = {stats.chisquare(wins).pvalue:.2f}")
    for land, rate in result.seats.items():
        low, high = rate.interval
        print(f"  {rate.share:6.1%} ({low:.1%} to {high:.1%}) {land}")


def seconds_side_by_side(games: Sequence[Game], turns: int) -> list[float]:
    """Turn and turn about, so that a busy machine slows them all alike."""
    seconds = [0.0] * len(games)
    for _ in range(turns):
        for at, game in enumerate(games):
            began = time.process_time()
            game.run(1)
            seconds[at] += time.process_time() - began
    return seconds


def classic(seeds: Sequence[int], jobs: int) -> None:
    """Against classic as it ships, and then with no bonuses"""
    for rival in ("classic", PLAIN_CLASSIC):
        print_shares(lab.tournament("arena", ["utility", rival], seeds=seeds, jobs=jobs))


def personalities(seeds: Sequence[int], jobs: int) -> None:
    """The three personalities"""
    print_shares(lab.tournament("arena", PERSONALITIES, seeds=seeds, jobs=jobs))


def seats(seeds: Sequence[int], jobs: int) -> None:
    """One AI in every seat"""
    for ai in ("utility", "classic"):
        print_seats(ai, lab.tournament("arena", [ai], seeds=seeds, jobs=jobs))


def growth(seeds: Sequence[int], jobs: int) -> None:
    """Processor time for each province, on a large map against a small one"""
    with tempfile.TemporaryDirectory() as folder:
        made = [Path(folder, f"{provinces}-provinces.toml") for provinces in (500, 5000)]
        for path, lands in zip(made, (20, 200), strict=True):
            generate(25 * lands, lands).write(path)
        for maps in ([Path("europe"), Path("world")], made):
            games = [Game(str(each), ai="utility", edition=1, seed=seeds[0]) for each in maps]
            seconds = seconds_side_by_side(games, GROWTH_TURNS)
            small, large = (
                it / len(game.provinces) for it, game in zip(seconds, games, strict=True)
            )
            print(f"  {maps[1].stem} costs {large / small:.2f} times as much as {maps[0].stem}")


def main() -> None:
    parts = {part.__name__: part for part in (classic, personalities, seats, growth)}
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
