"""What both readers of pictures do alike: the given ends, the margin, and the words for their choices."""

import math

from astarcli.frame import Cell
from astarcli.maze import Ends, KeepOut, Mask, Place, margin_of
from astarcli.notes import Routine, routine_if
from astarcli.read.hints import Hints

OPENING = "an opening"
TWO_OPENINGS = "the two openings"
BESIDE = 3  # corridor widths from an opening
BESIDE_SHARES = 0.04, 0.08  # the least and the most that this is of the picture's longer side


def given_cells(hints: Hints, shape: tuple[int, ...]) -> list[Cell]:
    """Those that lie in the picture. The rest are refused later."""
    points = [point for point in (hints.start, *hints.goals) if point is not None]
    return [(int(x), int(y)) for x, y in points if 0 <= x < shape[1] and 0 <= y < shape[0]]


def stops_of(ends: Ends, given: list[Cell]) -> tuple[Cell, ...]:
    """The two that were given, or else those that the picture shows, if any."""
    return tuple(given) if len(given) == 2 else (ends.start, *ends.goals) if ends.start else ()


def count_strays(margin: KeepOut, places: tuple[Place, ...], given: list[Cell]) -> int:
    """The given ends that lie in the margin, and beside no place."""
    outside = (cell for cell in given if margin.cells[cell[::-1]])
    return sum(
        all(math.dist(cell, place.cell) > max(margin.reach, place.reach) for place in places) for cell in outside
    )


def two_openings(first: Place, second: Place, places: tuple[Place, ...]) -> Ends:
    start, goal = sorted((first.cell, second.cell), key=lambda cell: cell[::-1])
    return Ends(start, (goal,), TWO_OPENINGS, True, places)


def margin(cells: Mask, corridor: float) -> KeepOut:
    least, most = (share * max(cells.shape) for share in BESIDE_SHARES)
    reach = max(min(BESIDE * corridor, most), least, min(corridor, 2 * most), BESIDE)
    return margin_of(cells, reach)


def describe(light_walls: bool, threshold: float | None, notes: list[str], has_margin: bool) -> tuple[str, ...]:
    walls = f"walls are {'light' if light_walls else 'dark'}"
    if threshold is not None:
        walls += f" ({'at least' if light_walls else 'below'} gray {threshold:g})"
    reading = [routine_if(not light_walls, walls), *map(Routine, notes)]  # the notes say how walls were seen
    if has_margin:
        reading.append(Routine("the route keeps out of the margin"))
    return tuple(reading)
