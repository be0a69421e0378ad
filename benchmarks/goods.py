"""Do goods and kinds of unit matter, and what do they cost? For docs/measurements.md.

python benchmarks/goods.py [PART ...] [--seeds 1001..1020] [--ai NAME]
"""

import argparse
import shutil
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from diplomacy import mean
from speed import Tally

from realpolitik import Game
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint
from realpolitik.support import bundled

Seeds = list[int]

AIS = ("classic", "utility", "strategist")
LATELY = 15
MODS: list[str | Path] = ["trade", "arms", "revolts"]


def opened(scenario: str, ai: str, mods: list[str | Path], **options: object) -> Blueprint:
    return Blueprint.open(scenario, edition=2, ai=ai, mods=mods, **options)


def blind_copy(ai: str, folder: Path) -> Path:
    """The same AI under another name, so that its settings can differ."""
    copy = shutil.copytree(bundled.libraries()[ai], folder / "blind")
    for file in (copy / "mod.toml", *copy.rglob("*.lua")):
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace(f'"{ai}"', '"blind"'), encoding="utf-8")
    return copy


def counters(ai: str, seeds: Seeds) -> Iterator[str]:
    """Three seats of `arena` counter and three do not, both ways round."""
    if ai == "classic":
        return
    with TemporaryDirectory() as folder:
        mods, off = ["arms", blind_copy(ai, Path(folder))], {"blind.use.counters": False}
        # Kinds tell only in battle, and utility's builders seldom fight.
        off |= {"lands.*.personality": "warlord"} if ai == "utility" else {}
        shares = []
        for seed in seeds:
            field = opened("arena", ai, mods, seed=seed, settings=off)
            seats = list(field.scenario.lands)
            of_seed = []
            for blind in (seats[::2], seats[1::2]):
                lands = Game(field.amend(ai=dict.fromkeys(blind, "blind"))).run().lands.values()
                ours = sum(it.score for it in lands if it.id not in blind)
                of_seed.append(100 * ours / sum(it.score for it in lands))
            shares.append(fmean(of_seed))
    yield f"percent of the score for those that counter: {mean(shares)}"


def kinds(ai: str, seeds: Seeds) -> Iterator[str]:
    """Every land's troops on `crowns`, counted every tenth turn."""
    commonest = []
    for seed in seeds:
        game, troops = Game("crowns", seed=seed, ai=ai), Counter[str]()
        while game.turn < game.horizon and not game.over:
            for land in game.run(10).lands.values():
                troops.update(land.units)
        commonest.append(100 * max(troops.values()) / troops.total())
    yield f"percent in the top kind: median {median(commonest):.0f}, most {max(commonest):.0f}"


def wars_of_partners(game: Game) -> tuple[int, int]:
    """Wars begun between lands that lately had a trade treaty, and the turns of such treaties."""
    wars, turns, traded = 0, 0, {}
    while game.turn < game.horizon and not game.over:
        treaties = (it for land in game.lands.values() for it in land.treaties)
        pairs = {frozenset((it.land, it.other)) for it in treaties if it.kind == "trade"}
        seen, traded = len(game.events), traded | dict.fromkeys(pairs, game.turn)
        # A land that plans a war ends the treaty first.
        partners = {pair for pair, turn in traded.items() if turn >= game.turn - LATELY}
        begun = (it for it in game.run(1).events[seen:] if it.type == "war_declared")
        wars += sum(it.kind != "join_war" and {it.land, it.other} in partners for it in begun)
        turns += len(pairs)
    return wars, turns


def peace(ai: str, seeds: Seeds) -> Iterator[str]:
    """On `europe-1914`, with the motive `dependence` and without it."""
    rates = {}
    for name, settings in (("on", {}), ("off", {"trade.dependence": 0})):
        setup = {"settings": settings | {"turns": 100}}
        games = (Game(opened("europe-1914", ai, ["trade"], seed=it, **setup)) for it in seeds)
        rates[name] = [1000 * wars / turns for wars, turns in map(wars_of_partners, games)]
        yield f"wars in 1,000 turns of a trade treaty, motive {name}: {mean(rates[name])}"
    yield f"off less on: {mean([off - on for on, off in zip(*rates.values(), strict=True)])}"


def embargo(ai: str, seeds: Seeds) -> Iterator[str]:
    """In turn 21 of `crowns`, the first land that has a greater partner is cut off by it."""
    losses: dict[str, list[float]] = {"in all": [], "by goods alone": []}
    for seed in seeds:
        for name, settings in zip(losses, ({}, {"trade.embargo_harm": 0}), strict=True):
            game = Game("crowns", seed=seed, ai=ai, settings=settings).run(20)
            ranked = sorted(game.lands.values(), key=lambda it: it.score)
            victim, bully = next(
                (small.id, great.id)
                for small, great in combinations(ranked, 2)
                if game.can(great.id, "embargo", other=small.id)
                and any(great.id in (it.land, it.other) for it in small.treaties)
            )
            cut_off = game.fork()
            cut_off.order(bully, "embargo", other=victim)
            free, hurt = (
                sum(it.run(1).lands[victim].income for _ in range(20)) for it in (game, cut_off)
            )
            losses[name].append(100 * (1 - hurt / free))
    for name, found in losses.items():
        yield f"percent of its income lost over 20 turns, {name}: {mean(found)}"


def cost(ai: str, seeds: Seeds) -> Iterator[str]:
    """A land's turn over 100 turns, over one with no mods. The sides take turns."""
    for scenario in ("europe", "europe-1914"):
        ratios = []
        for seed in seeds[:5]:
            sides = [(Game(opened(scenario, ai, it, seed=seed)), Tally()) for it in ([], MODS)]
            for game, tally in sides * 10:
                tally.play(game)
            ratios.append(sides[0][1].rate / sides[1][1].rate)
        yield f"{scenario}: {median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"


PARTS = {it.__name__: it for it in (counters, kinds, peace, embargo, cost)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--seeds", default="1001..1020")
    parser.add_argument("--ai", action="append", choices=AIS)
    arguments = parser.parse_args()
    for name in arguments.parts or PARTS:
        for ai in arguments.ai or AIS:
            for line in PARTS[name](ai, list(read_seeds(arguments.seeds))):
                print(f"{name}, {ai}: {line}", flush=True)


if __name__ == "__main__":
    main()
