"""Rooms of many shapes, as polygons about one unit across that fill `width` by `height`."""

import math
from collections.abc import Callable

import numpy as np
from scipy.spatial import Voronoi

from training.dice import Array, Dice

Polygon = list[tuple[float, float]]
Tiling = Callable[[int, int, Dice], list[Polygon]]


def squares(width: int, height: int, dice: Dice) -> list[Polygon]:
    return [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for y in range(height) for x in range(width)]


def hexagons(width: int, height: int, dice: Dice) -> list[Polygon]:
    corners = [(math.sin(side * math.pi / 3) / 3**0.5, math.cos(side * math.pi / 3) / 3**0.5) for side in range(6)]
    rise = 0.75**0.5
    centers = [(x + y % 2 / 2, y * rise) for y in range(int(height / rise)) for x in range(width)]
    return [[(x + u, y + v) for u, v in corners] for x, y in centers]


def triangles(width: int, height: int, dice: Dice) -> list[Polygon]:
    half, rooms = 3**-0.5, []
    for y in range(height):
        for x in range(int(width / half)):
            tip, base = (y, y + 1.0) if (x + y) % 2 else (y + 1.0, y)
            rooms.append([(x * half, tip), ((x - 1) * half, base), ((x + 1) * half, base)])
    return rooms


def octagons(width: int, height: int, dice: Dice) -> list[Polygon]:
    cut = 1 - 0.5**0.5
    octagon = [(cut, 0), (1 - cut, 0), (1, cut), (1, 1 - cut), (1 - cut, 1), (cut, 1), (0, 1 - cut), (0, cut)]
    diamond = [(cut, 0), (0, cut), (-cut, 0), (0, -cut)]
    return [
        [(x + u, y + v) for u, v in shape]
        for first, shape in enumerate((octagon, diamond))
        for y in range(first, height)
        for x in range(first, width)
    ]


def rings(width: int, height: int, dice: Dice) -> list[Polygon]:
    """The first room is the round one in the middle."""
    outer = max(3, min(width, height) // 2)
    inner = int(dice.integers(1, max(2, outer // 3 + 1)))
    counts = {inner: 6 * inner}
    for radius in range(inner + 1, outer + 1):
        counts[radius] = counts[radius - 1] * (2 if math.pi * radius > counts[radius - 1] else 1)

    def arc(radius: int, first: float, last: float) -> Polygon:
        steps = counts[radius] * (4 if radius < 8 else 2)
        angles = [2 * math.pi * step / steps for step in range(round(first * steps), round(last * steps) + 1)]
        return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]

    rooms = [arc(inner, 0, 1)[:-1]]
    for radius in range(inner, outer):
        spans = [(index / counts[radius], (index + 1) / counts[radius]) for index in range(counts[radius])]
        rooms += [arc(radius, *span) + arc(radius + 1, *span)[::-1] for span in spans]
    return rooms


def pebbles(width: int, height: int, dice: Dice) -> list[Polygon]:
    lattice = np.mgrid[-2 : width + 2, -2 : height + 2].reshape(2, -1).T
    cells = Voronoi(lattice + dice.uniform(-0.33, 0.33, lattice.shape))
    kept = np.flatnonzero(((lattice >= 0) & (lattice < (width, height))).all(axis=1))
    return [[(x, y) for x, y in cells.vertices[cells.regions[cells.point_region[site]]].tolist()] for site in kept]


def within_a_shape(points: Array, dice: Dice) -> Array:
    """Which points lie in a disc, a blob, a diamond, a triangle, a hexagon, a cross or a notched square."""
    x, y = ((points - points.min(axis=0)) / np.ptp(points, axis=0) * 2 - 1).T
    angle, radius = np.arctan2(y, x), np.hypot(x, y)
    blob = 0.8 + sum(dice.uniform(0, 0.3 / k**0.7) * np.sin(k * angle + dice.uniform(0, 7)) for k in range(2, 6))
    notch = dice.uniform(0.5, 0.9)
    return dice.pick(
        radius < 1,
        radius < blob,
        radius < blob,
        abs(x) + abs(y) < 1,
        abs(x) < (y + 1) / 2,
        abs(x) + abs(y) / 2 < 1.01,
        np.minimum(abs(x), abs(y)) < 0.5,
        (np.maximum(x, y) > -notch) & (np.minimum(x, y) < notch),
    )
