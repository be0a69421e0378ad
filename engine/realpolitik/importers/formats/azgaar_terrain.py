"""The terrain of Azgaar's cells, from their heights and biomes."""

from collections.abc import Sequence

from realpolitik.importers.formats import values
from realpolitik.importers.formats.columns import Row

# On the generator's scale of 0 to 100, where it begins to draw each.
HILLS, MOUNTAINS = 50, 70
# By the generator's numbers. Savanna, grassland and a user's own biomes are plains.
_BIOMES = {"desert": (1, 2, 10, 11), "forest": (5, 6, 7, 8, 9), "marsh": (12,)}
METRES_PER_FOOT = 0.3048
# The lowest land is 4 metres high, which is 13 feet.
LOWEST_IN_FEET = 13


def terrain_of(height: float, biome: object) -> str:
    if height >= HILLS:
        return "mountains" if height >= MOUNTAINS else "hills"
    return next((kind for kind, ids in _BIOMES.items() if values.number(biome) in ids), "plains")


def heights_of(rows: Sequence[Row]) -> list[float]:
    """The GeoJSON export has the square of the height less 18, in a unit that it does not name."""
    given = [max(0.0, values.number(row.get("height")) or 0) for row in rows]
    unit = METRES_PER_FOOT if min(filter(None, given), default=0) == LOWEST_IN_FEET else 1
    return [18 + round((height * unit) ** 0.5) for height in given]
