"""Rebuild the bundled maps from Natural Earth. docs/maps.md describes the folder's three files."""

import argparse
import copy
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
from atlas.assemble import assemble, read_recipe
from atlas.past import power_over, turn_back

from realpolitik.importers import Map, generate
from realpolitik.importers.pipeline.finish import finish
from realpolitik.support import bundled

CREDIT = "Made with Natural Earth. Borders are simplified, and take no position in any dispute."


def changed(made: Map, **fields: object) -> Map:
    return replace(made, scenario=msgspec.structs.replace(made.scenario, **fields))


def europe(folder: Path) -> Iterator[tuple[str, Map]]:
    today, past = read_recipe("europe"), read_recipe("europe-1914")
    draft, provinces = assemble(folder, today, partial(power_over, recipe=past))
    earlier = copy.deepcopy(draft)
    yield "europe", finish(draft, turns=today["turns"])
    turn_back(earlier, provinces, past)
    made = replace(finish(earlier, turns=past["turns"]), shapes={})
    yield "europe-1914", changed(made, shapes="europe.shapes.geojson")


def world(folder: Path) -> Iterator[tuple[str, Map]]:
    recipe = read_recipe("world")
    yield "world", finish(assemble(folder, recipe)[0], turns=recipe["turns"])


def arena(folder: Path) -> Iterator[tuple[str, Map]]:
    description = "Six equal seats around undeveloped land: a fair field for AIs"
    made = generate(provinces=85, lands=6, symmetric=True)
    yield "arena", changed(made, name="Arena", description=description)


def main() -> None:
    builders = {builder.__name__: builder for builder in (europe, world, arena)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the Natural Earth files")
    parser.add_argument("--only", choices=builders, help="europe includes europe-1914")
    parser.add_argument("--out", type=Path, default=bundled.SCENARIOS)
    arguments = parser.parse_args()
    for choice in [arguments.only] if arguments.only else builders:
        for name, made in builders[choice](arguments.folder):
            if made.links_added:
                parser.error(
                    f"{name} is not connected; add a sea or a strait: {made.notes.made_up}"
                )
            comment = ["Built by tools/build_maps.py.", *[CREDIT] * made.geographic]
            made.write(arguments.out / f"{name}.toml", overwrite=True, comment=comment)
            scenario = made.scenario
            print(f"{name}: {len(scenario.lands)} lands, {len(scenario.provinces)} provinces")


if __name__ == "__main__":
    main()
