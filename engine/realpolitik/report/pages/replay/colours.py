"""A colour of its own for each land. It depends on the opening map alone, never on the history."""

import colorsys
import math
from collections.abc import Hashable

import networkx as nx
import numpy as np

from realpolitik.game import Game

# Soft enough to write on, and neither the sea's blue nor the grey of undeveloped land.
_PALETTE = (
    *("#9cc694", "#e59f8b", "#edcf7c", "#92b2da", "#c1a8d6", "#f0b67e", "#80c2b8", "#e7aec5"),
    *("#c4cb80", "#cba785", "#a7abdf", "#f4e0b0", "#80af8c", "#d590a2", "#c8e0b0", "#d9ae5c"),
    *("#dfc9e6", "#74a9bf", "#f5c9b5", "#abae70", "#b093ba", "#a8dbc5", "#d38c6d", "#e9e699"),
)
#: How much a like colour jars, by the borders that lie between two lands. They may yet meet.
_CLASH = (0, 300, 30, 6, 2)


def _likeness(one: str, other: str) -> int:
    """A million for the same colour, and 0 for any that are easy to tell apart."""
    distance = math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))
    return round(1_000_000 * max(0, 1 - distance / 85) ** 2)


_LIKENESS = np.array([[_likeness(one, other) for other in _PALETTE] for one in _PALETTE], np.int64)


def paint(*games: Game) -> dict[str, str]:
    """For the lands of one history, or of several that began alike."""
    graph, lands = _opening_map(games[0]), games[0].scenario.lands
    # By land, the place in the palette of the colour of which it has a shade.
    bases: dict[Hashable, int] = {}
    painted: dict[str, str] = {}
    uses = [0] * len(_PALETTE)

    def add(land: str) -> None:
        near = uses.copy()
        for other, steps in nx.single_source_shortest_path_length(graph, land, 4).items():
            if other in bases:
                near[bases[other]] += _CLASH[steps]
        base = bases[land] = int(np.argmin(_LIKENESS @ near))
        painted[land] = _shade(_PALETTE[base], uses[base])
        uses[base] += 1

    for land in sorted(lands, key=lambda land: -graph.degree[land]):
        add(land)
    for game in games:
        for born in (land for land in game.lands.values() if land.id not in painted):
            around = (born.home, *game.graph[born.home]) if born.home else ()
            graph.add_node(born.id)
            graph.add_edges_from((born.id, _holder(game, province)) for province in around)
            add(born.id)
    return painted


def _holder(game: Game, province: str) -> Hashable:
    """Its land as the game began. A sea or a wilderness stands for itself."""
    return game.scenario.provinces[province].owner or (province,)


def _opening_map(game: Game) -> "nx.Graph[Hashable]":
    graph: nx.Graph[Hashable] = nx.Graph()
    graph.add_nodes_from(game.scenario.lands)
    holders = [_holder(game, province.id) for province in game.world.provinces]
    for holder, borders in zip(holders, game.world.atlas.borders, strict=True):
        graph.add_edges_from((holder, holders[at]) for at in borders if holders[at] != holder)
    return graph


def _shade(colour: str, uses: int) -> str:
    """Each further land of a colour gets a darker or a lighter one, and then another hue."""
    hue, light, saturation = colorsys.rgb_to_hls(
        *(part / 255 for part in bytes.fromhex(colour[1:]))
    )
    turns, step = divmod(uses, 5)
    light += (0, -0.08, 0.06, -0.04, 0.03)[step]
    rgb = colorsys.hls_to_rgb((hue + 0.013 * turns) % 1, light, saturation)
    return "#" + bytes(round(255 * part) for part in rgb).hex()
