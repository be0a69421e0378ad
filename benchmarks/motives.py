"""What does each of the strategist's diplomatic switches change? For docs/measurements.md.

python benchmarks/motives.py [--seeds 1001..1020] [--turns 100] [SWITCH ...]

Every land of europe-1914 is a strategist, and one switch at a time is off for all of them. A star
marks a mean that differs from the first row's by more than chance, at 5%, seed against seed.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, stdev

from realpolitik import Game
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint

SWITCHES = (
    *("threat", "opportunity", "deterrence", "other_wars", "restraint", "grudges", "trust"),
    *("balance", "weariness", "wars", "ultimatums", "betrayal", "concessions", "peace", "terms"),
    *("separate_peace", "pacts", "alliances", "calls", "vassals", "revolt", "guarantees"),
    *("coalitions", "gifts"),
)
COLUMNS = ("Wars", "Joined by others", "Millions lost", "Lands fallen", "Largest land, %")
#: Student's t at 5% for the default 20 seeds. It is cautious for more, and rash for fewer.
STANDARD_ERRORS = 2.09


def measure(game: Game) -> tuple[float, ...]:
    entries = [it for it in game.events if it.type == "war_declared"]
    losses = sum(it.losses for it in game.events if it.type == "war_ended")
    losses += sum(sum(war.losses.values()) for war in game.wars)
    held = Counter(it.owner for it in game.provinces.values() if it.owner)
    return (
        len({it.war for it in entries}),
        len({it.war for it in entries if it.kind == "join_war"}),
        losses / 1e6,
        sum(not land.alive for land in game.lands.values()),
        100 * max(held.values()) / held.total(),
    )


def columns(switch: str | None, seeds: Sequence[int], turns: int) -> list[tuple[float, ...]]:
    settings = {f"strategist.use.{switch}": False} if switch else {}
    blueprint = Blueprint.open("europe-1914", ai="strategist", settings=settings)
    games = (Game(blueprint, seed=seed).run(turns) for seed in seeds)
    return list(zip(*map(measure, games), strict=True))


def cell(values: Sequence[float], usual: Sequence[float]) -> str:
    changes = [value - before for value, before in zip(values, usual, strict=True)]
    is_clear = abs(fmean(changes)) > STANDARD_ERRORS * stdev(changes) / len(changes) ** 0.5
    return f"{fmean(values):.1f}{'*' if is_clear else ''}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1001..1020")
    parser.add_argument("--turns", type=int, default=100)
    parser.add_argument("switches", nargs="*", help="default: all")
    arguments = parser.parse_args()
    seeds = read_seeds(arguments.seeds)
    usual = columns(None, seeds, arguments.turns)
    print(f"{'Off':16}" + "".join(f"{name:18}" for name in COLUMNS))
    for switch in (None, *(arguments.switches or SWITCHES)):
        found = columns(switch, seeds, arguments.turns) if switch else usual
        cells = (cell(*pair) for pair in zip(found, usual, strict=True))
        print(f"{switch or 'nothing':16}" + "".join(f"{it:18}" for it in cells), flush=True)


if __name__ == "__main__":
    main()
