"""The answer as a picture: the maze as it came, any shades, the path in green, and a red cross on each end."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.grid.lines import jumps_of
from astarcli.render import marks
from astarcli.render.backdrop import backdrop
from astarcli.render.canvas import Canvas, Shape
from astarcli.render.colors import (
    END,
    FLOOR,
    WAYPOINT,
    exactly_indexed,
    in_full_color,
    indexed,
    shrunk,
    tintable,
    tinted,
)
from astarcli.render.encode import GIF_COLORS
from astarcli.render.layout import Layout
from astarcli.render.line import line_of
from astarcli.render.marks import USUAL, Stroke, Style
from astarcli.solution import Solution
from astarcli.sources.picture import Picture

_BOLD_LINE, _BOLD_CROSS = 2, 11  # pixels: the least that can be found at a glance
_REDDISH = 150  # a color this near to that of a cross would hide it


class Scene:
    """A solution made ready to be drawn, once or frame after frame.

    It takes shades only if `shaded`. `full_color` allows more colors than a palette holds. With `bold`, the path and
    the ends stand out even if that hides some wall, as they always do on a shrunk maze.
    """

    def __init__(
        self,
        solution: Solution,
        layout: Layout,
        style: Style = USUAL,
        *,
        shaded: bool = False,
        full_color: bool = False,
        bold: bool = False,
    ) -> None:
        maze, line = solution.maze, line_of(solution, layout.scale)
        self._layout, self._line, self._cells = layout, line, maze.cells
        is_plain = marks.is_one_pixel_a_cell(maze, line) and not (bold or style.width)
        bold = bold or layout.shrink > 1
        width, span = self._mark_sizes(bold)
        self._width = style.width or width
        self._span = style.span or max(span, 5 * self._width // 2 | 1 if style.width else 0)
        self._spares_walls = layout.even == layout.scale > 1 and not (bold or line.width)
        self._is_exact = layout.scale == self._width == layout.shrink == 1 and not line.width

        on_cells = np.array([solution.start_cell, solution.goal_cell])
        self._dots = [radius * layout.scale / layout.shrink for radius in marks.dot_radii(maze, line, on_cells)]
        self._ends = layout.centers(np.where(np.array(self._dots, bool)[:, None], on_cells, line.ends))
        self._waypoints = layout.centers(solution.waypoint_cells)
        points: NDArray[Any] = line.points if self._is_exact else layout.centers(line.points)
        head_size, heads, border = marks.head_size(maze, self._width), [], None
        jumps = jumps_of(line.points) if solution.world.has_jumps else []
        if self._width > 1 and not is_plain:
            if not jumps:
                points = marks.clear_of(points, self._ends, [radius and radius + self._width for radius in self._dots])
            heads, border = marks.arrowheads(points, head_size, jumps), marks.border_color(maze, style.color, shaded)
        self._stroke = Stroke(points, jumps, self._width, style.color, border, heads, head_size)

        inks = [style.color, END, *[FLOOR] * bool(line.width), *[WAYPOINT] * bool(len(self._waypoints))]
        self._inks = tuple(dict.fromkeys(inks if border is None else [*inks, border]))
        ground, most = shrunk(backdrop(maze), layout.shrink), GIF_COLORS - len(self._inks)
        if shaded:
            self._ground = tintable(ground)
        elif full_color:
            self._ground = exactly_indexed(ground, most) or in_full_color(ground)
        else:
            self._ground = indexed(ground, most)

    def picture(self, shades: NDArray[np.uint8] | None = None, progress: float = 1) -> Picture:
        """The picture with a shade for each square of the layout, and the first `progress` of the path."""
        pixels, palette = self._ground if shades is None else tinted(self._ground, shades)
        canvas = Canvas(Picture(self._layout.enlarge(pixels), palette), self._inks)
        if self._is_exact:
            points = self._stroke.points
            canvas.dots(points[: round(progress * len(points))], self._stroke.color)
        else:
            self._stroke.draw(canvas, progress, self._is_floor)
        marks.draw_waypoints(canvas, self._waypoints, self._span)
        self._draw_ends(canvas)
        return canvas.picture

    def _draw_ends(self, canvas: Canvas) -> None:
        """A cross on each, or a ring where the picture has a dot of its own."""
        thickness = max(1, self._span // 4)
        crosses = [end for end, dot in zip(self._ends, self._dots, strict=True) if not dot]
        for end in crosses if self._line.width else ():
            canvas.outline(end, self._span, thickness, FLOOR, lambda y, x: _is_reddish(canvas.colors_at(y, x)))
        for end in crosses:
            canvas.cross(end, self._span, thickness, END, self._is_floor if self._spares_walls else None)
        for end, dot in zip(self._ends, self._dots, strict=True):
            if dot:
                inner, outer = marks.ring_round(dot, self._span)
                canvas.shape(end, outer, _ring(inner, outer), END, None)

    def _mark_sizes(self, bold: bool) -> tuple[int, int]:
        """The width of the line and the span of a cross, in pixels."""
        layout, width, span = self._layout, self._line.width, self._line.span
        least_width, least_span = (_BOLD_LINE, _BOLD_CROSS) if bold else (1, 3)
        if width:
            width, span = (round(size * layout.scale / layout.shrink) for size in (width, span))
        else:
            width = (layout.room + 4) // 3
            width -= (layout.room - width) % 2  # like parity centers the line in its cell
            span = layout.room
            if layout.even == layout.scale:  # a small cross reaches into the four neighbors
                span = max(span, min(3 * span, _BOLD_CROSS))
            span += (layout.room - span) % 2
        return max(int(width), least_width), max(int(span), least_span)

    def _is_floor(self, y: NDArray[np.intp], x: NDArray[np.intp]) -> NDArray[np.bool_]:
        rows, columns = self._cells.shape
        y, x = self._layout.cells_at(y).clip(0, rows - 1), self._layout.cells_at(x).clip(0, columns - 1)
        return self._cells[y, x]


def _ring(inner: float, outer: float) -> Shape:
    return lambda x, y: abs(np.hypot(x, y) - (inner + outer) / 2) <= (outer - inner) / 2


def _is_reddish(colors: NDArray[np.uint8]) -> NDArray[np.bool_]:
    reddish: NDArray[np.bool_] = np.linalg.norm(colors - np.array(END), axis=-1) < _REDDISH
    return reddish
