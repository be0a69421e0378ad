"""What is each of the strategist's techniques worth? For docs/measurements.md.

python benchmarks/strategist_worth.py [--seeds 1001..1100] [KEY=VALUE ...]

A mod has one set of settings for a whole game, so this makes two copies of the strategist, changes
one setting in one of them, and has them fight. Neither copy has diplomacy: a war starts on cue and
lasts to the end. Each seed makes a map, which is played from both seats, so a setting that changes
nothing gets exactly half of the score.
"""

import argparse
import shutil
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from realpolitik import Game, importers
from realpolitik.files.assignments import parse_value
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint
from realpolitik.support import bundled

TECHNIQUES = ("economy", "missions", "wave", "wait", "defend", "rear", "intercept", "stances")
PROVINCES = 36


class War(NamedTuple):
    begins: int
    last_turn: int
    #: Whether every province has a fort.
    walled: bool = False


# In an early war there is still free land to race for.
WARS = {
    "early war": War(1, 36),
    "late war": War(45, 80),
    "walled war": War(45, 80, walled=True),
    "no war": War(100, 60),
}
WHOLE, CHANGED = "whole", "changed"

DIPLOMACY = """
local settings = mod.settings { war_turn = 1 }

return {
  turn = function(me)
    local other = world.lands[me == world.lands[1] and 2 or 1]
    if world.turn >= settings.war_turn - 8 then me.memory.target = other end
  end,
}
"""


def copy_of_strategist(folder: Path, name: str) -> Path:
    ignored = shutil.ignore_patterns("diplomacy*")
    copy = shutil.copytree(bundled.libraries()["strategist"], folder / name, ignore=ignored)
    (copy / "diplomacy.lua").write_text(DIPLOMACY, encoding="utf-8")
    for file in (copy / "mod.toml", copy / "init.lua"):
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace('"strategist"', f'"{name}"'), encoding="utf-8")
    return copy


def battlefield(folder: Path, mods: list[Path], seed: int, war: War) -> Blueprint:
    path, made = (
        folder / f"{seed}.toml",
        importers.generate(PROVINCES, 2, seed=seed, symmetric=True),
    )
    made.write(path, overwrite=True)
    land, other = made.scenario.lands
    settings = {"turns": war.last_turn, "edition": 1}
    settings |= {f"{name}.war_turn": war.begins for name in (WHOLE, CHANGED)}
    if war.walled:
        dry = (id for id, province in made.scenario.provinces.items() if not province.sea)
        settings |= {f"provinces.{id}.buildings.fort": 1 for id in dry}
    declaration = f"{war.begins} {land} declare_war other={other}"
    return Blueprint.open(path, seed=seed, mods=mods, orders=[declaration], settings=settings)


def share_of_score(field: Blueprint, change: Mapping[str, Any]) -> float:
    """The changed copy's, averaged over both seats."""
    field = field.amend(ai=WHOLE, settings={f"{CHANGED}.{key}": it for key, it in change.items()})
    shares = []
    for seat in field.scenario.lands:
        game = Game(field.amend(ai={seat: CHANGED})).run()
        shares.append(game.lands[seat].score / sum(it.score for it in game.lands.values()))
    return fmean(shares)


def with_margin(shares: list[float]) -> str:
    return f"{fmean(shares):.1%} +- {1.96 * stdev(shares) / len(shares) ** 0.5:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1001..1100")
    parser.add_argument("changes", nargs="*", metavar="KEY=VALUE", help="such as use.wave=false")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        mods = [copy_of_strategist(folder, each) for each in (WHOLE, CHANGED)]
        seeds = read_seeds(arguments.seeds)
        wars = [[battlefield(folder, mods, seed, it) for seed in seeds] for it in WARS.values()]
        print(f"Shares of the score, with 95% intervals, over {2 * len(seeds)} games a column")
        print(f"{'':24}" + "".join(f"{heading:18}" for heading in (*WARS, "all")))
        for text in arguments.changes or [f"use.{each}=false" for each in TECHNIQUES]:
            key, _, value = text.partition("=")
            columns = [
                [share_of_score(it, {key: parse_value(value)}) for it in war] for war in wars
            ]
            columns.append([fmean(of_seed) for of_seed in zip(*columns, strict=True)])
            print(f"{text:24}" + "".join(f"{with_margin(it):18}" for it in columns), flush=True)


if __name__ == "__main__":
    main()
