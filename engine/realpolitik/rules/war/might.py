"""What troops of several kinds count for in one battle. `toolkit/kinds.lua` has the same rule."""

from collections.abc import Mapping
from functools import reduce

from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World
from realpolitik.world.units import Units, plus


def of_both(
    world: World,
    place: Province,
    ours: Mapping[Land | None, Units],
    theirs: Mapping[Land | None, Units],
) -> list[dict[Land | None, int]]:
    """For each party, by land: as so many troops of strength 100. The tables are complete."""
    found = []
    for bodies, foes in ((ours, theirs), (theirs, ours)):
        faced: Units = reduce(plus, foes.values(), {})
        found.append({land: _might(world, place, units, faced) for land, units in bodies.items()})
    return found


def _might(world: World, place: Province, units: Units, faced: Units) -> int:
    total, everyone = 0, max(1, sum(faced.values()))
    for kind, troops in units.items():
        unit = world.ruleset.units[kind]
        edge = world.rules.counter * sum(faced.get(beaten, 0) for beaten in unit.beats) // everyone
        percent = unit.strength * (100 + edge + unit.terrain.get(place.terrain or "", 0)) // 100
        total += troops * max(1, percent)
    return -(-total // 100)
