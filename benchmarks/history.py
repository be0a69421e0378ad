"""Is the classic AI's history worth reading? Prints the figures in docs/measurements.md.

python benchmarks/history.py [--seeds 1..30] [--levels] [KEY=VALUE ...]
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median, stdev

from realpolitik import Game
from realpolitik.files.assignments import parse_value
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint

PASSIVE_PLAYERS = ("austria", "poland", "france", "serbia", "sweden")


def wars_of(game: Game) -> tuple[list[bool], list[tuple[int, bool]]]:
    """For each war that a land started, whether on a neighbour; for each that ended, its length
    and whether in a treaty."""
    owners = {id: spec.owner for id, spec in game.scenario.provinces.items()}
    running: dict[frozenset[str | None], int] = {}
    on_neighbour, ended = [], []
    for event in game.events:
        pair = frozenset((event.land, event.other))
        if event.type in ("province_captured", "province_settled"):
            owners[event.province or ""] = event.land
        elif event.type == "war_declared":
            running[pair] = event.turn
            if event.kind != "join_war":
                on_neighbour.append(
                    any({owners[a], owners[b]} == pair for a, b in game.graph.edges)
                )
        elif event.type == "peace_made":
            ended.append((event.turn - running.pop(pair), True))
        elif event.type == "land_destroyed":
            for war in [war for war in running if event.land in war]:
                ended.append((event.turn - running.pop(war), False))
    return on_neighbour, ended


@dataclass
class Figures:
    wars_per_game: float
    on_neighbour: float
    in_treaty: float
    median_war: float
    lands_left: float
    largest: float
    counters: Counter[str]


def measure(blueprint: Blueprint, seeds: Sequence[int]) -> Figures:
    on_neighbour, ended, left, largest = [], [], [], []
    counters: Counter[str] = Counter()
    for seed in seeds:
        game = Game(blueprint, seed=seed).run()
        started, over = wars_of(game)
        on_neighbour += started
        ended += over
        sizes = [len(land.provinces) for land in game.lands.values() if land.alive]
        left.append(len(sizes))
        largest.append(max(sizes) / sum(sizes))
        counters.update({f"{group} {name}": n for (_, group, name), n in game.counters.items()})
    lengths, treaties = zip(*ended, strict=True)
    wars = (len(on_neighbour) / len(seeds), mean(on_neighbour), mean(treaties), median(lengths))
    return Figures(*wars, median(left), median(largest), counters)


def history(blueprint: Blueprint, seeds: Sequence[int]) -> None:
    it = measure(blueprint, seeds)
    print(f"wars started per game      {it.wars_per_game:.1f}")
    print(f"  on a neighbour           {it.on_neighbour:.0%}")
    print(f"wars ending in a treaty    {it.in_treaty:.0%}")
    print(f"median war                 {it.median_war} turns")
    print(f"lands left, median         {it.lands_left} of {len(blueprint.scenario.lands)}")
    print(f"largest land, median       {it.largest:.0%} of the provinces")
    print("in all games:", ", ".join(f"{name} {count}" for name, count in it.counters.items()))


def levels(blueprint: Blueprint, seeds: Sequence[int]) -> None:
    print("level       wars on the player   provinces kept   survives   (passive, 100 turns)")
    for level in ("easy", "standard", "hard", "impossible"):
        wars, kept = [], []
        for seed in seeds:
            player = PASSIVE_PLAYERS[seed % len(PASSIVE_PLAYERS)]
            game = Game(blueprint, seed=seed, difficulty=level, player=player)
            before = len(game.lands[player].provinces)
            game.run(100)
            wars.append(sum(it.type == "war_declared" and it.other == player for it in game.events))
            kept.append(len(game.lands[player].provinces) / before)
        error = 1.96 * stdev(kept) / len(kept) ** 0.5
        survives = mean(share > 0 for share in kept)
        print(f"{level:<12}{mean(wars):>18.2f}{mean(kept):>10.0%} +-{error:>4.0%}{survives:>11.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1..30")
    parser.add_argument("--levels", action="store_true", help="compare the difficulties")
    parser.add_argument("settings", nargs="*")
    options = parser.parse_args()
    settings = {key: parse_value(it) for key, it in (each.split("=") for each in options.settings)}
    report = levels if options.levels else history
    report(Blueprint.open("europe", settings=settings), read_seeds(options.seeds))
