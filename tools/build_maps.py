"""Rebuild the bundled maps: python tools/build_maps.py NATURAL_EARTH_FOLDER [NAME...]"""

import sys
from pathlib import Path

from atlas.assemble import assemble, read_recipe
from realpolitik.importers.finish import finish

recipe, past = read_recipe("europe"), read_recipe("europe-1914")


def power(unit):
    for name, held in past["powers"].items():
        if {unit.name, unit.region} & set(held.get("units", {}).get(unit.country, ())):
            return name
    return next(n for n, held in past["powers"].items() if unit.country in held["countries"])


draft, _ = assemble(Path(sys.argv[1]), recipe, power)
made = finish(draft, turns=recipe["turns"])
made.write(Path(__file__).parent.parent / "scenarios" / "europe.toml", overwrite=True)
print(made.notes)
