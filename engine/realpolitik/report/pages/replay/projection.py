"""From longitude and latitude to the plane, keeping areas true."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Projection = Callable[[Points], Points]

# A map that reaches further than this from its middle is drawn as a map of the world.
_WIDEST_REGION = np.radians(70)


def suited_to(degrees: Points) -> Projection:
    """Lambert's azimuthal projection about the middle of a region, else Equal Earth."""
    directions = _directions(degrees)
    middle = (directions.min(axis=0) + directions.max(axis=0)) / 2
    middle /= np.linalg.norm(middle) or 1
    if (directions @ middle).min() < np.cos(_WIDEST_REGION):
        return _equal_earth
    longitude = np.arctan2(middle[1], middle[0])
    east = np.array([-np.sin(longitude), np.cos(longitude), 0])
    axes = np.column_stack([east, np.cross(middle, east)])

    def azimuthal(degrees: Points) -> Points:
        directions = _directions(degrees)
        stretch = np.sqrt(2 / np.maximum(1 + directions @ middle, 0.01))
        return np.asarray(directions @ axes * stretch[:, None])

    return azimuthal


def _directions(degrees: Points) -> Points:
    longitude, latitude = np.radians(degrees).T
    across = np.cos(latitude)
    return np.column_stack(
        [across * np.cos(longitude), across * np.sin(longitude), np.sin(latitude)]
    )


def _equal_earth(degrees: Points) -> Points:
    """Šavrič, Patterson and Jenny, 2018."""
    longitude, latitude = np.radians(degrees).T
    height = np.polynomial.Polynomial([0, 1.340264, 0, -0.081106, 0, 0, 0, 0.000893, 0, 0.003796])
    angle = np.arcsin(np.sqrt(3) / 2 * np.sin(latitude))
    x = 2 / np.sqrt(3) * longitude * np.cos(angle) / height.deriv()(angle)
    return np.column_stack([x, height(angle)])


def graticule(project: Projection) -> list[Points]:
    """Meridians and parallels."""
    step = 30 if project is _equal_earth else 10
    along, up = np.arange(-180.0, 181, 2), np.arange(-90.0, 91, 2)
    lines = [np.column_stack([np.full_like(up, at), up]) for at in range(-180, 181, step)]
    lines += [np.column_stack([along, np.full_like(along, at)]) for at in range(-90, 91, step)]
    projected = [project(line) for line in lines]
    if project is _equal_earth:
        return projected
    # Lines are torn apart on the far side of the globe, so keep the runs on this side.
    runs = []
    for line in projected:
        is_near = np.hypot(*line.T) < 1.7
        cuts = np.flatnonzero(np.diff(is_near)) + 1
        runs += np.split(line, cuts)[0 if is_near[0] else 1 :: 2]
    return runs
