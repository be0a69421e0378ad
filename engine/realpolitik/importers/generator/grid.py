"""A field of small, uneven hexagons, and ways to gather them into regions."""

import numpy as np
import shapely
from numpy.random import RandomState
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse import csgraph
from shapely import Geometry

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

# Corners lie on a lattice of half a cell across by a third of a row up.
_CORNERS = np.array([(1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2)])
_LATTICE = np.array([0.5, 0.2887])
_WOBBLE = 0.17
RECENTRINGS = 4


class Network:
    """Places joined by ways of some cost: the cells of a grid, or the provinces of a map."""

    def __init__(self, places: Floats, ways: Indices, costs: Floats) -> None:
        self.places, self.ways, self.costs = places, ways, costs

    def _matrix(self, among: Mask) -> sparse.csr_matrix:
        inside = among[self.ways].all(axis=1)
        size = len(self.places)
        return sparse.csr_matrix((self.costs[inside], tuple(self.ways[inside].T)), (size, size))

    def pieces(self, among: Mask) -> Indices:
        """For each place, the rank by size of its connected piece, from 0; -1 if not `among`."""
        piece = csgraph.connected_components(self._matrix(among), directed=False)[1]
        sizes = np.bincount(piece, weights=among)
        rank = np.argsort(np.argsort(-sizes, kind="stable"))
        return np.where(among, rank[piece], -1)

    def gather(self, among: Mask, count: int, dice: RandomState) -> tuple[Indices, Floats]:
        """`count` connected regions: each place's region (or -1), and its way from the middle.

        The largest pieces get a region each, so long as there are regions to give.
        """
        matrix, piece = self._matrix(among), self.pieces(among)
        shuffled = dice.permutation(np.flatnonzero(among))
        firsts = shuffled[np.unique(piece[shuffled], return_index=True)[1]]
        seeds = np.concatenate([firsts, shuffled[~np.isin(shuffled, firsts)]])[:count]
        for _ in range(RECENTRINGS):
            seeds = self._middles(self._nearest(matrix, seeds)[0])
        return self._nearest(matrix, seeds)

    def _nearest(self, matrix: sparse.csr_matrix, seeds: Indices) -> tuple[Indices, Floats]:
        way, _, source = csgraph.dijkstra(
            matrix, directed=False, indices=seeds, return_predecessors=True, min_only=True
        )
        region = np.full(len(self.places) + 1, -1)
        region[seeds] = np.arange(len(seeds))
        return region[np.maximum(source, -1)], way

    def _middles(self, region: Indices) -> Indices:
        members = np.flatnonzero(region >= 0)
        offsets = self.places[members] - means(self.places, region)[region[members]]
        order = members[np.lexsort(((offsets**2).sum(axis=1), region[members]))]
        return order[np.unique(region[order], return_index=True)[1]]


def means(points: Floats, region: Indices) -> Floats:
    members = region >= 0
    sums = [np.bincount(region[members], weights=axis) for axis in points[members].T]
    return np.column_stack(sums) / np.bincount(region[members])[:, None]


class Grid(Network):
    def __init__(self, cells: int, dice: RandomState) -> None:
        self.rows = int((cells / 1.3) ** 0.5) + 2
        self.columns = cells // self.rows + 2
        row, column = np.divmod(np.arange(self.rows * self.columns), self.columns)
        self._lattice = np.column_stack([2 * column + row % 2 + 1, 3 * row + 2])
        self._wobble = dice.uniform(-_WOBBLE, _WOBBLE, (2 * self.columns + 2, 3 * self.rows + 2, 2))
        ways = []
        for up, across in ((0, 1), (1, row % 2 - 1), (1, row % 2)):
            fits = (
                (row + up < self.rows) & (column + across >= 0) & (column + across < self.columns)
            )
            beyond = (row + up) * self.columns + column + across
            ways.append(np.column_stack([np.flatnonzero(fits), beyond[fits]]))
        joined = np.concatenate(ways)
        super().__init__(self._lattice * _LATTICE, joined, dice.uniform(0.3, 1.7, len(joined)))

    def noise(self, wavelength: float, dice: RandomState) -> Floats:
        """Hills about `wavelength` cells apart, with ever smaller hills upon them."""
        field, height = np.zeros(len(self.places)), 1.0
        while wavelength > 1:
            spots = self.places.T / wavelength
            knots = dice.standard_normal(spots.max(axis=1).astype(int) + 2)
            field += height * ndimage.map_coordinates(knots, spots, order=3, mode="nearest")
            wavelength, height = wavelength / 2, height * 0.55
        return np.asarray((field - field.mean()) / (field.std() or 1))

    def outlines(self, region: Indices) -> list[Geometry]:
        members = np.flatnonzero(region >= 0)
        members = members[np.argsort(region[members], kind="stable")]
        corners = self._lattice[members, None] + _CORNERS
        cells = shapely.polygons(
            corners * _LATTICE + self._wobble[corners[..., 0], corners[..., 1]]
        )
        groups = np.split(cells, np.cumsum(np.bincount(region[members]))[:-1])
        return [own[0] if len(own) == 1 else shapely.coverage_union_all(own) for own in groups]
