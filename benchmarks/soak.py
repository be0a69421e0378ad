"""Plays every bundled scenario, AI, difficulty and mod, and checks the laws after each turn.

python benchmarks/soak.py [--turns 70000] [--first-seed 1] [--only SCENARIO]

Each combination gets `--least` turns, and the rest are shared out by `SHARES` and `CASTS`. Only
turns that are played count: a game that is over gives way to the next seed.
Exits with 1 if there was a fault, each printed with the command that repeats it.
"""

import argparse
import itertools
import math
import random
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from realpolitik import Game, GameWarning
from realpolitik.game.blueprint import Blueprint
from realpolitik.rules import built_in, laws
from realpolitik.support import bundled

DIFFICULTIES = ("easy", "standard", "hard", "impossible")
#: Who plays, and their share of the turns. `modded` is `mixed` with every bundled mod.
CASTS = {"classic": 3, "utility": 2, "strategist": 2, "mixed": 2, "modded": 3}
#: Any other scenario's is 1. A turn of the world is dear, and in rivals little can happen.
SHARES = {"world": 0.1, "rivals": 0.1}
#: One game in so many goes on to so many times its horizon.
LONG = 5
#: One game in so many is saved, and the copy is played beside it for so many turns, with `why`
#: listening to every land.
RESUMED, RESUMED_TURNS = 4, 15
#: One game in so many is played under so much fog.
FOGGY, FOG = 3, 30


class Fault(Exception):
    pass


@dataclass(frozen=True)
class Combination:
    scenario: str
    cast: str
    difficulty: str


@dataclass
class Tally:
    turns: Counter[Combination] = field(default_factory=Counter)
    seconds: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    #: Living lands, summed over the turns, by scenario.
    land_turns: Counter[str] = field(default_factory=Counter)
    games: int = 0
    longest: int = 0
    resumed: int = 0
    faults: int = 0


def quotas(scenarios: Mapping[str, Blueprint], turns: int, least: int) -> dict[Combination, int]:
    weights = {
        Combination(name, cast, difficulty): SHARES.get(name, 1) * share
        for name in scenarios
        for cast, share in CASTS.items()
        for difficulty in DIFFICULTIES + ("brutal",) * (cast == "modded")
    }
    spare, total = max(turns - least * len(weights), 0), sum(weights.values())
    return {
        combination: least + math.ceil(spare * weight / total)
        for combination, weight in weights.items()
    }


def staged(scenario: Blueprint, combination: Combination, seed: int) -> Blueprint:
    is_modded = combination.cast == "modded"
    ais = (
        [combination.cast]
        if combination.cast in bundled.ais()
        else bundled.ais() + ["hawk"] * is_modded
    )
    dice = random.Random(seed)
    # A land that starts with a memory keeps the AI that can read it.
    seats = [id for id, land in scenario.scenario.lands.items() if not land.memory]
    return scenario.amend(
        seed=seed,
        settings={"rules.fog": FOG} if seed % FOGGY == 0 else {},
        difficulty=combination.difficulty,
        ai={id: dice.choice(ais) for id in seats},
        mods=sorted(bundled.mods().keys() - bundled.libraries().keys()) if is_modded else (),
    )


def checked_turns(game: Game, turns: int, save: Path | None, tally: Tally) -> Iterator[None]:
    """Yields after each turn that is played."""
    saved_at = random.Random(game.seed).randrange(turns) if save else None
    copy = None
    for played in range(turns):
        if game.over:
            return
        if save and played == saved_at:
            game.save(save)
            copy, copy_until = Game.load(save), played + RESUMED_TURNS
            copy.trace(copy.lands)
            tally.resumed += 1
        game.run(1)
        if breaches := laws.breaches(game.world):
            raise Fault("; ".join(breaches))
        if copy and played < copy_until:
            copy.run(1)
            if (copy.hash, copy.events) != (game.hash, game.events):
                raise Fault(f"the copy that was saved after {saved_at} turns has gone another way")
        yield


def play(blueprint: Blueprint, most: int, save: Path | None, tally: Tally) -> int:
    """One game. Gives the turns played, the one that failed included."""
    seed, played = blueprint.seed, 0
    turns = min(most, blueprint.scenario.turns * (1 if seed % LONG else LONG))
    try:
        game = Game(blueprint)
        for _ in checked_turns(game, turns, save, tally):
            played += 1
            tally.land_turns[blueprint.scenario.name] += len(game.world.living())
        tally.events.update(event.type for event in game.events)
    except Exception:
        played, tally.faults = played + 1, tally.faults + 1
        again = blueprint.command("run", "--seed", str(seed), "--turns", str(played))
        print(f"FAULT: {again}\n{traceback.format_exc(-3)}", flush=True)
    tally.games, tally.longest = tally.games + 1, max(tally.longest, played)
    return played


def report(tally: Tally) -> None:
    by_cell, by_difficulty = Counter(), Counter()
    for combination, turns in tally.turns.items():
        by_cell[combination.scenario, combination.cast] += turns
        by_difficulty[combination.difficulty] += turns
    print(f"{'turns':12}", *(f"{name:>10}" for name in (*CASTS, "CPU s")))
    for name, seconds in tally.seconds.items():
        print(f"{name:12}", *(f"{by_cell[name, cast]:10,}" for cast in CASTS), f"{seconds:10.0f}")
    total = tally.land_turns.total()
    shares = (f"{name} {n:,} ({n / total:.0%})" for name, n in tally.land_turns.most_common())
    print("land-turns by map:", ", ".join(shares))
    print("by difficulty:", ", ".join(f"{name} {n:,}" for name, n in by_difficulty.items()))
    unseen = built_in.ruleset().events.keys() - tally.events
    print("events never seen:", ", ".join(sorted(unseen)) or "none")
    print(
        f"{tally.turns.total():,} turns ({total:,} land-turns) in {tally.games:,}"
        f" games of up to {tally.longest:,}; {tally.events.total():,} events;"
        f" {tally.resumed:,} saves resumed; {tally.faults} faults"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=70_000)
    parser.add_argument("--least", type=int, default=40, help="turns for each combination")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--only", action="append", choices=bundled.scenarios())
    arguments = parser.parse_args()

    warnings.simplefilter("error", GameWarning)
    scenarios = {name: Blueprint.open(name) for name in arguments.only or bundled.scenarios()}
    seeds, tally = itertools.count(arguments.first_seed), Tally()
    with tempfile.TemporaryDirectory() as folder:
        for combination, quota in quotas(scenarios, arguments.turns, arguments.least).items():
            began = time.process_time()
            while (left := quota - tally.turns[combination]) > 0:
                seed = next(seeds)
                save = None if seed % RESUMED else Path(folder) / "soak.json"
                tally.turns[combination] += play(
                    staged(scenarios[combination.scenario], combination, seed), left, save, tally
                )
            tally.seconds[combination.scenario] += time.process_time() - began
            print(
                f"{tally.turns.total():,} turns, after {combination}", file=sys.stderr, flush=True
            )
    report(tally)
    sys.exit(bool(tally.faults))


if __name__ == "__main__":
    main()
