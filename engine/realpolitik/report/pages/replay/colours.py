"""A colour for each land, for the whole game, unlike that of any land that it ever borders."""

import colorsys
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count

# Soft enough to write on, and neither the sea's blue nor the grey of undeveloped land.
_PALETTE = (
    *("#9cc694", "#e59f8b", "#edcf7c", "#92b2da", "#c1a8d6", "#f0b67e", "#80c2b8", "#e7aec5"),
    *("#c4cb80", "#cba785", "#a7abdf", "#f4e0b0", "#80af8c", "#d590a2", "#c8e0b0", "#d9ae5c"),
    *("#dfc9e6", "#74a9bf", "#f5c9b5", "#abae70", "#b093ba", "#a8dbc5", "#d38c6d", "#e9e699"),
)
_GOLDEN_RATIO = (math.sqrt(5) - 1) / 2


def paint(lands: Sequence[str], contacts: Mapping[tuple[str, str], int]) -> dict[str, str]:
    """`contacts` says how much each two lands touch. Those that touch most differ most."""
    neighbours: dict[str, dict[str, int]] = defaultdict(dict)
    for (one, other), amount in contacts.items():
        neighbours[one][other] = neighbours[other][one] = amount
    painted: dict[str, str] = {}
    uses = Counter[str]()
    for land in sorted(lands, key=lambda land: -len(neighbours[land])):
        beside = Counter[str]()
        for other, amount in neighbours[land].items():
            if other in painted:
                beside[painted[other]] += amount
        free = [it for it in _PALETTE if it not in beside]
        free = free or [next(it for it in _further_colours() if it not in beside)]
        # A land of the same colour just beyond a neighbour would look like an exclave.
        beyond = Counter(painted.get(it) for other in neighbours[land] for it in neighbours[other])
        clashes = {it: _clash(it, beside) + _clash(it, uses) + beyond[it] + uses[it] for it in free}
        painted[land] = min(free, key=clashes.__getitem__)
        uses[painted[land]] += 1
    return painted


def _clash(colour: str, beside: Mapping[str, int]) -> float:
    return sum(_likeness(colour, other) * math.sqrt(amount) for other, amount in beside.items())


@cache
def _likeness(one: str, other: str) -> float:
    """1 for the same colour, and 0 for any that are easy to tell apart."""
    distance = math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))
    return max(0, 1 - distance / 85)


def _further_colours() -> Iterator[str]:
    for number in count():
        rgb = colorsys.hls_to_rgb(number * _GOLDEN_RATIO % 1, 0.55 + number % 7 / 28, 0.45)
        yield "#" + bytes(round(255 * part) for part in rgb).hex()
