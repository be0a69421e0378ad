"""What fog does to diplomacy, and what it costs.

python benchmarks/knowledge.py [fearon] [bluff] [spy] [time] [memory] [--seeds N]

Fearon ("Rationalist Explanations for War", 1995) argues that lands fight when they disagree about
who would win, and that each has cause to misrepresent its strength. No AI's code aims at that.

Both arms of a comparison play the same seeds, from 1001. An interval is 95%, by resampling seeds.
"""

import argparse
import gc
import tracemalloc
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from realpolitik import Game
from realpolitik.importers import generate

AIS = ("classic", "utility", "strategist")
FOG = 30
TRICKS = Path(__file__).with_suffix(".lua")

#: For each seed, what was counted in its game.
Counts = Sequence[Counter[str]]


def compare(label: str, arms: Sequence[Counts], hits: str, occasions: str) -> None:
    """The percent of occasions that were hits in each of two arms, and the difference."""
    table = np.array([[(game[hits], game[occasions]) for game in arm] for arm in arms], float)
    resampled = np.random.default_rng(1).integers(table.shape[1], size=(4000, table.shape[1]))
    sums = table[:, resampled].sum(axis=2)
    shares = 100 * sums[..., 0] / np.maximum(1, sums[..., 1])
    low, high = np.percentile(shares[1] - shares[0], [2.5, 97.5])
    totals = table.sum(axis=1)
    before, after = 100 * totals[:, 0] / np.maximum(1, totals[:, 1])
    print(
        f"  {label}: {before:.1f}% of {totals[0, 1]:,.0f} {occasions}, then {after:.1f}% of "
        f"{totals[1, 1]:,.0f}: {after - before:+.1f} points ({low:+.1f} to {high:+.1f})"
    )


def crises_and_wars(ai: str, seed: int, fog: int) -> Counter[str]:
    game = Game("europe", seed=seed, ai=ai, settings={"rules.fog": fog}).run(100)
    counts = Counter(event.type for event in game.events)
    counts["ultimatums"], counts["wars"] = counts["ultimatum_issued"], counts["war_ended"]
    for event in game.events:
        counts["carried out"] += (event.type, event.kind) == ("war_declared", "ultimatum")
        counts["lost"] += event.type == "war_ended" and event.score < 0
    return counts


def fearon(seeds: range) -> None:
    """100 turns of `europe`, with no fog and then with fog."""
    for ai in AIS:
        print(f"{ai}, with no fog and then a fog of {FOG}")
        arms = [[crises_and_wars(ai, seed, fog) for seed in seeds] for fog in (0, FOG)]
        compare("ending in war", arms, "carried out", "ultimatums")
        compare("lost by the attacker", arms, "lost", "wars")


def demands_met(game: Game, parades: bool) -> Counter[str]:
    """Each land that can demands ten turns of income from a neighbour of at most its own strength.

    No land both demands and is demanded of. Those who demand may have a parade of +50%.
    """
    game, busy, pairs = game.fork(), set[str](), []
    for land in game.lands.values():
        for other in map(game.lands.__getitem__, land.neighbours):
            terms = {
                "other": other.id,
                "kind": "pay_gold",
                "gold": min(other.gold, 10 * other.income),
            }
            is_free = busy.isdisjoint((land.id, other.id)) and terms["gold"] > 0
            if is_free and other.army <= land.army and game.can(land.id, "demand", **terms):
                game.order(land.id, "demand", **terms)
                busy |= {land.id, other.id}
                pairs.append((land.id, other.id))
    for land, _ in pairs if parades else ():
        game.order(land, "puff_up")
    before = len(game.events)
    answers = game.run(game.scenario.rules.ultimatum_turns + 1).events[before:]
    met = {(event.land, event.other) for event in answers if event.type == "ultimatum_met"}
    return Counter(demands=len(pairs), met=len(met.intersection(pairs)))


@cache
def share_of_score(ai: str, seed: int, trick: str | None) -> Counter[str]:
    """Of the one land of `arena` that plays the trick from the first turn, at no cost."""
    game = Game("arena", seed=seed, ai=ai, mods=[TRICKS], settings={"rules.fog": FOG})
    land = list(game.lands)[seed % len(game.lands)]
    if trick:
        game.order(land, trick)
    scores = {id: each.score for id, each in game.run(100).lands.items()}
    return Counter(ours=scores[land], score=sum(scores.values()))


def bluff(seeds: range) -> None:
    """Staged demands in turn 30 of `europe`; and 100 turns of `arena` with a standing parade."""
    for ai in AIS:
        print(f"{ai}, under a fog of {FOG}, with no parade and then with one")
        options = {"ai": ai, "mods": [TRICKS], "settings": {"rules.fog": FOG}}
        games = (Game("europe", seed=seed, **options).run(30) for seed in seeds)
        plain, puffed = zip(
            *((demands_met(game, False), demands_met(game, True)) for game in games), strict=True
        )
        compare("met", (plain, puffed), "met", "demands")
        arms = [[share_of_score(ai, seed, trick) for seed in seeds] for trick in (None, "puff_up")]
        compare("its share", arms, "ours", "score")


def spy(seeds: range) -> None:
    """100 turns of `arena` in which one land knows the truth about all the others."""
    for ai in AIS:
        print(f"{ai}, under a fog of {FOG}, with no spies and then with them")
        arms = [[share_of_score(ai, seed, trick) for seed in seeds] for trick in (None, "see_all")]
        compare("its share", arms, "ours", "score")


def time(seeds: range) -> None:
    """Five turns from each of the same positions, with and without fog. Processor time."""
    for scenario, ai in (
        ("europe", "classic"),
        ("world", "classic"),
        *(("europe", ai) for ai in AIS[1:]),
    ):
        ratios = []
        for seed in seeds[:3]:
            game = Game(scenario, seed=seed, ai=ai)
            for _ in range(5):
                game.run(10)
                clear, foggy = (
                    seconds(game.fork(settings={"rules.fog": fog}).run(1)) for fog in (0, FOG)
                )
                ratios.append(foggy / clear)
        print(f"A turn of {ai} on {scenario} under fog costs {median(ratios):.2f} times as much")


def seconds(game: Game) -> float:
    began = process_time()
    game.run(5)
    return process_time() - began


def memory(_: range) -> None:
    """What fog adds, in Python and Lua together, after 20 turns of classic on generated maps."""
    for lands in (25, 100, 400):
        with TemporaryDirectory() as folder:
            generate(provinces=10 * lands, lands=lands, seed=1).write(
                path := Path(folder, "map.toml")
            )
            clear, foggy = (kilobytes(path, fog) for fog in (0, FOG))
        print(f"{lands} lands of 10 provinces: {clear:,.0f} KB, {foggy - clear:+,.0f} with fog")


def kilobytes(scenario: Path, fog: int) -> float:
    game = Game(scenario, settings={"rules.fog": fog})
    tracemalloc.start()
    game.run(20)
    gc.collect()
    in_python = tracemalloc.get_traced_memory()[0] / 1024
    tracemalloc.stop()
    lua = game.simulation.scripts.runtime._lua
    lua.gccollect()
    return in_python + lua.get_memory_used() / 1024


if __name__ == "__main__":
    parts: dict[str, Callable[[range], None]] = {
        part.__name__: part for part in (fearon, bluff, spy, time, memory)
    }
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--seeds", type=int, default=24)
    given = parser.parse_args()
    for name in given.parts or parts:
        parts[name](range(1001, 1001 + given.seeds))
