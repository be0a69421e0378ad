"""Continents and islands from noise, divided into provinces, and partly settled."""

from random import Random

import numpy as np
import shapely
from numpy.random import RandomState

from realpolitik.importers.generator.grid import Floats, Grid, Indices, Mask, Network, means
from realpolitik.importers.pipeline.draft import SEA_TURNS, Draft, Realm, Region, pair
from realpolitik.importers.pipeline.place_names import LAND_ENDINGS, PLACE_ENDINGS, invented_names

SEA_PROVINCES = 0.1
DRY_CELLS = 0.42
SETTLED = 0.7
# Small maps get finer cells, for the look of their coasts.
CELLS_OF_GROUND = 20_000
MOST_CELLS_PER_PROVINCE = 100
FEWEST_CELLS_PER_PROVINCE = 1.3
PROVINCES_PER_CONTINENT = 500


def draw(draft: Draft, provinces: int, lands: int, seed: int) -> None:
    dice = RandomState([seed % 2**32, seed // 2**32 % 2**32])
    seas = min(round(provinces * SEA_PROVINCES), provinces - lands)
    ground = provinces - seas
    fineness = min(
        MOST_CELLS_PER_PROVINCE, max(FEWEST_CELLS_PER_PROVINCE, CELLS_OF_GROUND / ground)
    )
    grid = Grid(int(ground * fineness / DRY_CELLS), dice)
    continent = min(grid.columns / 4, (PROVINCES_PER_CONTINENT * fineness) ** 0.5)
    dry = _raise_land(grid, grid.noise(continent, dice), ground, fineness)
    province_of = grid.gather(dry, ground, dice)[0]
    if seas:
        province_of[~dry] = ground + grid.gather(~dry, seas, dice)[0][~dry]

    sides = np.sort(province_of[grid.ways], axis=1)
    borders = np.unique(sides[(sides[:, 0] >= 0) & (sides[:, 0] < sides[:, 1])], axis=0)
    fertility = means(grid.noise(continent / 2, dice)[:, None], province_of)[:ground, 0]
    richness = np.clip(np.rint(2.6 + fertility + dice.normal(0, 0.6, ground)), 1, 6).astype(int)
    thousands = np.rint(richness * dice.uniform(120, 380, ground)).astype(int)
    shapes = grid.outlines(province_of)
    if fineness > 10:
        shapes = list(shapely.coverage_simplify(np.array(shapes), 0.7))

    names = invented_names(Random(seed), PLACE_ENDINGS)
    draft.name = next(names)
    for index, shape in enumerate(shapes):
        region = draft.regions[str(index)] = Region(next(names), shape=shape, sea=index >= ground)
        if region.sea:
            region.name += " Sea"
        else:
            region.richness, region.population = int(richness[index]), int(thousands[index]) * 1_000
    for one, other in borders.tolist():
        draft.borders[pair(str(one), str(other))] = SEA_TURNS if other >= ground else 1
    roads = borders[borders[:, 1] < ground]
    places = means(grid.places, province_of)[:ground]
    _settle(draft, Network(places, roads, dice.uniform(0.5, 1.5, len(roads))), lands, dice, seed)


def _raise_land(grid: Grid, height: Floats, provinces: int, fineness: float) -> Mask:
    """The highest cells, less islets too small for a province, and with the lakes filled."""
    margin = np.minimum(grid.places, grid.places.max(axis=0) - grid.places).min(axis=1)
    outward = ((2 * grid.places / grid.places.max(axis=0) - 1) ** 4).sum(axis=1)
    height = height - 3 * outward - 100 * (margin < 1.1)
    dry = np.zeros(len(height), dtype=bool)
    dry[np.argsort(-height, kind="stable")[: int(provinces * fineness)]] = True
    island = grid.pieces(dry)
    sizes = np.bincount(island[dry])
    kept = min(max(1, int((sizes >= fineness / 2).sum())), provinces // 8 + 1)
    return np.asarray(grid.pieces(~dry | (island >= kept)) != 0)


def _settle(draft: Draft, roads: Network, lands: int, dice: RandomState, seed: int) -> None:
    """Each land holds the inner part of its share of the map; the marches stay undeveloped."""
    island = roads.pieces(np.ones(len(roads.places), dtype=bool))
    # An island gets a land only if it is a fair share by itself, or if room is short.
    sizes = np.bincount(island)
    roomy = max(
        int((sizes >= len(island) / lands / 2).sum()),
        int(np.searchsorted(sizes.cumsum(), lands)) + 1,
    )
    land_of, way = roads.gather(island < roomy, lands, dice)
    order: Indices = np.lexsort((way, land_of))[int((land_of < 0).sum()) :]
    shares = np.split(order, np.cumsum(np.bincount(land_of[order]))[:-1])
    for share, name in zip(shares, invented_names(Random(seed + 1), LAND_ENDINGS), strict=False):
        draft.realms[name] = Realm(name, capital=str(share[0]))
        for index in share[: max(1, int(len(share) * SETTLED))].tolist():
            draft.regions[str(index)].owner = name
