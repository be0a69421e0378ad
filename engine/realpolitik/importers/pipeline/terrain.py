"""Terrain under the names that the bundled mods know: from a source's words, or made up."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle
from random import Random
from typing import TypeVar

import networkx as nx

from realpolitik.importers.pipeline.draft import Draft, counted, listed
from realpolitik.importers.pipeline.ids import slug

Place = TypeVar("Place")

# Where a name has two of these, as "forested hills" does, the earlier one holds.
WORDS = {
    "mountains": "mountain mountainous alpine",
    "hills": "hill hilly highland upland",
    "marsh": "marsh marshes marshland swamp wetland bog fen",
    "forest": "forest wood woodland jungle rainforest taiga",
    "desert": "desert dune wasteland tundra glacier",
    "plains": "plain grassland farmland steppe savanna prairie",
}
#: High ground marks a province even where it is the lesser part.
HIGH_SHARE = 0.4
#: Patches get these in turn, so that even a small map has the common ones.
PATCHES = "plains forest hills plains mountains marsh forest plains desert hills plains forest"
LARGEST_PATCH = 20


def recognise(name: str) -> str | None:
    """The bundled terrain that a source means by such a name as "Temperate rainforest"."""
    words = {form for word in slug(name).split("_") for form in (word, word.removesuffix("s"))}
    return next((kind for kind, known in WORDS.items() if words & set(known.split())), None)


def prevailing(areas: Mapping[str, float]) -> str:
    """The terrain of a province that has so much of each."""
    high = HIGH_SHARE * sum(areas.values())
    if areas.get("mountains", 0) >= high:
        return "mountains"
    if areas.get("mountains", 0) + areas.get("hills", 0) >= high:
        return "hills"
    return max(("plains", "forest", "desert", "marsh"), key=lambda kind: areas.get(kind, 0))


def in_patches(
    beside: Mapping[Place, Sequence[Place]], seed: int, plain: Place | None = None
) -> dict[Place, str]:
    """A terrain for each place, given its neighbours. The first patch is plains, around `plain`."""
    dice = Random(f"terrain {seed}")
    size = min(LARGEST_PATCH, math.ceil(len(beside) ** 0.5 / 2))
    kinds = cycle(PATCHES.split())
    terrain: dict[Place, str] = {}
    for start in sorted(beside, key=lambda place: 0 if place == plain else dice.random()):
        if start in terrain:
            continue
        patch = [start]
        for place in patch:
            free = [near for near in beside[place] if near not in terrain and near not in patch]
            patch += free[: size - len(patch)]
        # A gap between patches joins the one around it, and so leaves no speck.
        rim = (near for place in patch for near in beside[place] if near in terrain)
        around = Counter(terrain[near] for near in rim)
        is_gap = around and len(patch) * 2 < size
        terrain |= dict.fromkeys(patch, around.most_common(1)[0][0] if is_gap else next(kinds))
    return terrain


def make_up_terrain(draft: Draft, seed: int) -> None:
    """A source that marks only some terrain means the rest to be plains."""
    ground = {key: region for key, region in draft.regions.items() if not region.sea}
    given = {region.terrain for region in ground.values() if region.terrain}
    if foreign := sorted(given - WORDS.keys()):
        draft.notes.read.append(f"{listed('terrain', foreign)} that no bundled mod knows")
    if given:
        terrain = {key: "plains" for key, region in ground.items() if not region.terrain}
    else:
        terrain = in_patches(nx.to_dict_of_lists(draft.graph(), ground), seed)
    for key, kind in terrain.items():
        ground[key].terrain = kind
    if terrain:
        how = "as plains" if given else "in patches"
        draft.notes.made_up.append(f"terrain of {counted(len(terrain), 'province')}, {how}")
