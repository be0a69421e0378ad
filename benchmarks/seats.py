"""What a program at the table pays, and how the example bots do.

python benchmarks/seats.py [legal] [env] [lookahead] [fair]

Times are processor time. The two sides of a ratio take turns, so that noise slows both.
"""

import random
import runpy
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean, median, stdev
from typing import Any

from realpolitik import Game, lab
from realpolitik.env import parallel_env

EXAMPLES = Path(__file__).parent.parent / "examples"
RAIDER = Path(__file__).parent / "raider.lua"


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def legal() -> None:
    """Before every tenth of the first 100 turns of `europe`, for every land."""
    turns, lists, largest = [], [], []
    for seed in (1, 2, 3):
        game = Game("europe", seed=seed, ai="classic")
        for _ in range(10):
            living = sorted(
                (land for land in game.lands.values() if land.alive), key=lambda land: land.score
            )
            lists += [seconds(game.legal_orders, land.id) for land in living]
            largest.append(lists[-1])
            turns.append(seconds(game.run, 10) / 10)
    turn = sum(turns) / len(turns)
    print(f"One land's legal orders, in turns of classic ({turn * 1000:.1f} ms):")
    print(f"  median land {median(lists) / turn:.2f}, leading land {median(largest) / turn:.2f}")


def probes(game: Game) -> list[dict[str, Any]]:
    """What to ask `can`, for each land: the environment's actions, but for those with terms."""
    ashore = [id for id, place in game.provinces.items() if not place.sea]
    ruleset, found = game.ruleset, []
    values = {"land": game.lands, "province": ashore, "integer": [100]}
    named = {"technology": game.technologies, "institution": game.institutions}
    for name, order in ruleset.orders.items():
        choices = named | ruleset.choices(order)
        each = [choices.get(key, values.get(kind, ())) for key, kind in order.arguments.items()]
        found += [
            {"order": name, **dict(zip(order.arguments, chosen, strict=True))}
            for chosen in product(*each)
        ]
    return [
        order
        for order in found
        if "to" not in order or game.graph.has_edge(order["province"], order["to"])
    ]


def env() -> None:
    """Six agents on `arena` choose at random among the actions that are not masked.

    A probing environment is charged only for its calls of `can`, in the same positions.
    """
    dice, ours = random.Random(1), parallel_env("arena", turns=50)
    seen, _ = ours.reset(seed=1)
    asked, steps, probed = probes(ours.game), [], []
    while ours.agents:
        actions = {
            agent: dice.choice(seen[agent]["action_mask"].nonzero()[0]) for agent in ours.agents
        }
        began = time.process_time()
        seen = ours.step(actions)[0]
        steps.append(time.process_time() - began)
        if len(steps) % 25 == 0:
            began = time.process_time()
            for agent, order in product(ours.agents, asked):
                ours.game.can(agent, **order)
            probed.append(time.process_time() - began)
    step, slow = fmean(steps), fmean(probed)
    print(f"Steps a second: {1 / step:.0f}, and {1 / slow:.1f} by probing: {slow / step:.1f} times")


def lookahead() -> None:
    """One land of `arena` against five of classic. Each of its plans alone, for comparison."""
    example = runpy.run_path(str(EXAMPLES / "lookahead_bot.py"))
    bots = {str(plan): partial(example["follow"], plan) for plan in example["PLANS"]}
    for name, bot in {"Looking ahead": example["LookaheadBot"](), **bots}.items():
        played = lab.batch("arena", seeds="1001..1010", jobs=1, bots={"balmark": bot})
        land = played.lands["balmark"]
        score = land.standings["score"].mean
        print(f"{name}: won {land.wins.hits:g} of {played.runs}, with a mean score of {score:.0f}")


def fair() -> None:
    """One policy in a land of `arena`: outside and in Lua, paired by seed."""
    raider = runpy.run_path(str(RAIDER.with_suffix(".py")))["raider"]
    for rivals in ("classic", "strategist"):
        game = {"seeds": "1001..1040", "turns": 80, "jobs": 1}
        inside = lab.batch("arena", ai={"*": rivals, "balmark": "raider"}, mods=[RAIDER], **game)
        outside = lab.batch("arena", ai=rivals, bots={"balmark": raider}, **game)
        ours, theirs = (
            [row["lands.balmark.score"] for row in batch.rows] for batch in (outside, inside)
        )
        gaps = [one - other for one, other in zip(ours, theirs, strict=True)]
        margin = 2 * stdev(gaps) / len(gaps) ** 0.5
        print(
            f"Among {rivals}: {fmean(ours):.1f} from outside, "
            f"{fmean(theirs):.1f} in Lua: {fmean(gaps):+.1f} ± {margin:.1f}"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (legal, env, lookahead, fair)}
    for name in sys.argv[1:] or parts:
        parts[name]()
