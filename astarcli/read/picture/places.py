"""What both readers of pictures do alike: the given ends, the margin, and the words for their choices."""

import math

from astarcli.frame import Cell
from astarcli.maze import Ends, KeepOut, Mask, Place
from astarcli.read.hints import Hints

OPENING = "an opening"
TWO_OPENINGS = "the two openings"
BESIDE = 3  # corridor widths from an opening
BESIDE_SHARES = 0.04, 0.08  # the least and the most that this is of the picture's longer side


def given_cells(hints: Hints, shape: tuple[int, ...]) -> list[Cell]:
    """Those that lie in the picture. The rest are refused later."""
    points = [point for point in (hints.start, *hints.goals) if point is not None]
    return [(int(x), int(y)) for x, y in points if 0 <= x < shape[1] and 0 <= y < shape[0]]


def reaching(
    places: tuple[Place, ...], outside: Mask, given: list[Cell], corridor: float
) -> tuple[tuple[Place, ...], list[Cell]]:
    """The places, each reaching the given ends in the margin beside it, and the ends in the margin beside none."""
    least, most = (share * max(outside.shape) for share in BESIDE_SHARES)
    beside = max(min(BESIDE * corridor, most), least, corridor, BESIDE)
    reaches, strays = {place.cell: place.reach for place in places}, []
    for cell in (cell for cell in given if outside[cell[::-1]]):
        nearest = min(reaches, key=lambda other: math.dist(other, cell), default=None)
        if nearest and math.dist(nearest, cell) <= beside:
            reaches[nearest] = max(reaches[nearest], math.dist(nearest, cell))
        else:
            strays.append(cell)
    return tuple(place._replace(reach=reaches[place.cell]) for place in places), strays


def two_openings(first: Place, second: Place, places: tuple[Place, ...]) -> Ends:
    start, goal = sorted((first.cell, second.cell), key=lambda cell: cell[::-1])
    return Ends(start, (goal,), TWO_OPENINGS, True, places)


def margin(cells: Mask) -> KeepOut:
    return KeepOut(cells, "the margin outside the maze", "--outside open", may_hide_walls=False)


def describe(light_walls: bool, threshold: float | None, notes: list[str], has_margin: bool) -> tuple[str, ...]:
    walls = f"walls are {'light' if light_walls else 'dark'}"
    if threshold is not None:
        walls += f" ({'at least' if light_walls else 'below'} gray {threshold:g})"
    reading = [walls, *notes]
    if has_margin:
        reading.append("the route keeps out of the margin")
    return tuple(reading)
