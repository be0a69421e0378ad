"""Does a director that vetoes beat a greedy one? Prints the figures in docs/measurements.md.

python benchmarks/directors.py [--seeds 1001..1150] [--director dynamic]

On arena, three lands have the director and three are greedy. Each seed is played twice, with the
sides swapped, and is one sample: the mean final score of the six lands on each side.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, stdev

from scipy import stats

from realpolitik import Game
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint

BIN = 10
LONGEST_BAR = 30


def play(arena: Blueprint, seed: int, directors: Sequence[str]) -> list[float]:
    lands = sorted(arena.scenario.lands)
    random.Random(seed).shuffle(lands)
    scores: list[list[int]] = [[], []]
    for swap in (0, 1):
        sides = {land: (at + swap) % 2 for at, land in enumerate(lands)}
        settings = {
            f"lands.{land}.memory.director": directors[side] for land, side in sides.items()
        }
        game = Game(arena, seed=seed, settings=settings).run()
        for land, side in sides.items():
            scores[side].append(game.lands[land].score)
    return [fmean(each) for each in scores]


def print_histograms(samples: dict[str, Sequence[float]]) -> None:
    counts = {
        name: Counter(int(figure // BIN) for figure in each) for name, each in samples.items()
    }
    bins = [bin for each in counts.values() for bin in each]
    tallest = max(max(each.values()) for each in counts.values())
    print("score    ", *(name.ljust(LONGEST_BAR + 4) for name in counts))
    for bin in range(min(bins), max(bins) + 1):
        bars = (
            f"{each[bin]:3} {'#' * round(LONGEST_BAR * each[bin] / tallest):{LONGEST_BAR}}"
            for each in counts.values()
        )
        print(f"{bin * BIN:3} to {bin * BIN + BIN - 1:3}", *bars)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1001..1150")
    parser.add_argument("--director", default="dynamic", choices=("strict", "dynamic"))
    arguments = parser.parse_args()

    arena, directors = Blueprint.open("arena", None, ai="utility"), ("greedy", arguments.director)
    played = [play(arena, seed, directors) for seed in read_seeds(arguments.seeds)]
    greedy, other = zip(*played, strict=True)
    samples: dict[str, Sequence[float]] = {"greedy": greedy, arguments.director: other}
    for name, scores in samples.items():
        print(f"{name}: mean {fmean(scores):.1f}, standard deviation {stdev(scores):.1f}")
    low, high = stats.ttest_rel(other, greedy).confidence_interval()
    lead = fmean(other) - fmean(greedy)
    print(f"lead over {len(played)} seeds: {lead:.1f} (95%: {low:.1f} to {high:.1f})")
    print_histograms(samples)


if __name__ == "__main__":
    main()
