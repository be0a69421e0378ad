"""What does the mod `revolts` change, and what does it cost? For docs/measurements.md.

python benchmarks/revolts.py [--scenario europe] [--seeds 1001..1020] [--turns 200] [AI ...]

Each seed is played in edition 2 without the mod, then with it. Intervals are 95%, and those of a
change are seed against seed. A fallen land has returned if it began the game, fell, and ends alive.
The mod's own time is that of its `turn_end`; the rest is the AIs', who have more wars to fight.
"""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from scipy import stats

from realpolitik import Game
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint

Figures = dict[str, float]
TIME, OWN_TIME = "ms a turn", "ms of it in turn_end"


def play(blueprint: Blueprint, seed: int, turns: int) -> Figures:
    game = Game(blueprint, seed=seed)
    first, scripts, own = set(game.lands), game.simulation.scripts, [0.0]
    announce = scripts.announce

    def timed(moment: str) -> None:
        began = time.process_time()
        announce(moment)
        own[0] += (time.process_time() - began) * (moment == "turn_end")

    scripts.announce = timed
    began = time.process_time()
    game.run(turns)
    spent = time.process_time() - began
    sizes = {id: len(land.provinces) for id, land in game.lands.items() if land.alive}
    revived = {it.land for it in game.events if it.type == "land_founded"} & first
    events = Counter(it.type for it in game.events)
    return {
        "provinces of the largest land": max(sizes.values()),
        "lands left": len(sizes),
        "of them, with one province": sum(size == 1 for size in sizes.values()),
        "fallen lands that returned": len(revived & sizes.keys()),
        "risings": events["rising_began"],
        "risings won": events["rising_won"],
        "aid sent": events["rebels_aided"],
        "wars": events["war_ended"] + len(game.wars),
        TIME: 1000 * spent / game.turn,
        OWN_TIME: 1000 * own[0] / game.turn,
    }


def report(plain: Sequence[Figures], modded: Sequence[Figures]) -> None:
    print(f"{'':32}{'without':>9}{'with':>9}   change")
    for name in plain[0]:
        before, after = ([it[name] for it in games] for games in (plain, modded))
        changes = [new - old for old, new in zip(before, after, strict=True)]
        margin = stats.t.ppf(0.975, len(changes) - 1) * stats.sem(changes)
        change = f"{fmean(changes):+.1f} ± {margin:.1f}"
        print(f"{name:32}{fmean(before):9.1f}{fmean(after):9.1f}   {change}")
    usual = fmean(it[TIME] for it in plain)
    whole, own = (fmean(it[name] for it in modded) / usual for name in (TIME, OWN_TIME))
    print(f"A turn costs {whole:.2f} times as much; the mod's own work adds {own:.0%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="europe")
    parser.add_argument("--seeds", default="1001..1020")
    parser.add_argument("--turns", type=int, default=200)
    parser.add_argument("ais", nargs="*", default=["classic", "utility", "strategist"])
    arguments = parser.parse_args()
    for ai in arguments.ais:
        print(f"\n{arguments.scenario}, {ai}, seeds {arguments.seeds}, {arguments.turns} turns")
        blueprints = [
            Blueprint.open(arguments.scenario, ai=ai, edition=2, mods=mods)
            for mods in ([], ["revolts"])
        ]
        seeds = read_seeds(arguments.seeds)
        pairs = [[play(it, seed, arguments.turns) for it in blueprints] for seed in seeds]
        report(*zip(*pairs, strict=True))


if __name__ == "__main__":
    main()
