"""The line that shows a path, in cells: the path itself, or a smooth line down the middle of wide corridors."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from astarcli.frame import Cells
from astarcli.grid.lines import cells_along
from astarcli.grid.widths import NARROW, typical_widths
from astarcli.maze import Mask, Maze
from astarcli.solution import Solution

_LINE, _CROSS = 0.32, 0.8  # as shares of a corridor's width
_LEAST_LINE, _LEAST_CROSS = 2, 5  # cells
_WIDEST = 0.08  # of the picture: in halls wider than this the marks grow no more
_LARGE = 400  # pixels on a picture's longer side, from which a line of one pixel is hard to find
_THINNEST, _SMALLEST = 1 / 200, 1 / 45  # of that side: the line and a cross, where the corridors have room


class Line(NamedTuple):
    points: NDArray[Any]  # N×2, each about a cell from the last at most; they may be fractional
    ends: NDArray[Any]  # 2×2, where the crosses go
    width: float = 0  # of the line, in cells; 0 where a pixel is a cell and not a part of a drawing
    span: float = 0  # of a cross, likewise


def line_of(solution: Solution, scale: int = 1) -> Line:
    """The line for a picture of `scale` pixels a cell."""
    maze, cells = solution.maze, solution.cells
    ends = np.array([solution.start_cell, solution.goal_cell])
    width, span = _sizes(maze)
    if solution.connectivity == "any":
        if scale > 1 and maze.corridor_width is None:  # straight to the pixel, not a stair of cells
            return Line(cells_along(cells * scale) / scale, ends, width, span)
        cells = cells_along(cells)
    if maze.corridor_width is None or solution.world.has_jumps:
        return Line(cells, ends, width, span)

    crosses = _inward(ends, span, maze.cells.shape)
    points: NDArray[Any] = cells
    if len(cells) > 2:
        waypoints = [(x, y) for x, y in solution.waypoint_cells.tolist()]
        from astarcli.grid.legs import center_legs  # which a one-pixel maze can do without

        points = _smooth(center_legs(maze.cells, cells, waypoints, diagonal=True), maze.cells, maze.corridor_width)
        pull = np.maximum(1 - np.arange(len(points)) / min(span, len(points) - 1), 0)[:, None]
        points += pull * (crosses[0] - ends[0]) + pull[::-1] * (crosses[1] - ends[1]) * solution.found
    return Line(points, crosses, width, span)


def _sizes(maze: Maze) -> tuple[float, float]:
    """The width of the line and the span of a cross."""
    side = max(maze.cells.shape)
    if maze.corridor_width is not None:
        room = min(maze.corridor_width, _WIDEST * side)
        width, span = max(_LINE * room, min(_THINNEST * side, room / 2)), _CROSS * room
    elif maze.picture is not None and side >= _LARGE and _is_drawing(maze.cells):
        width, span = _THINNEST * side, 0
    else:
        return 0, 0
    return max(width, _LEAST_LINE), max(span, _SMALLEST * side, _LEAST_CROSS)


def _is_drawing(cells: Mask) -> bool:
    floor, wall = typical_widths(cells)
    return floor > NARROW and 1 < wall < np.inf


def _inward(ends: NDArray[Any], span: float, shape: tuple[int, ...]) -> NDArray[Any]:
    """Move a cross in from the picture's edge so that it shows whole, if the tip of an arm then covers its end."""
    arm = (round(span) - 1) // 2
    moved = ends.clip(arm, np.subtract(shape[::-1], 1 + arm))
    return np.where((moved == ends).any(axis=1, keepdims=True), moved, ends)


def _smooth(path: Cells, cells: Mask, corridor_width: float) -> NDArray[np.float64]:
    """Two passes of a running mean, long enough to smooth the steps and too short to cut a corner."""
    half = round(corridor_width / 5)
    points = path.astype(np.float64)
    for _ in range(2):
        # Mirroring through the ends holds them in place.
        sums = np.pad(points, ((half + 1, half), (0, 0)), "reflect", reflect_type="odd").cumsum(axis=0)
        points = (sums[2 * half + 1 :] - sums[: len(points)]) / (2 * half + 1)
    x, y = points.round().astype(np.intp).clip(0, np.subtract(cells.shape[::-1], 1)).T
    return np.where(cells[y, x, None], points, path)  # a corridor can be much narrower than most
