"""Cells drawn as hexagons. The code thinks in shifted rows, and transposes for shifted columns."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.advice import option
from astarcli.frame import Cells
from astarcli.limits import check_size
from astarcli.render import RenderOptions, marks
from astarcli.render.backdrop import backdrop
from astarcli.render.canvas import Canvas
from astarcli.render.colors import END, FLOOR, WAYPOINT, Color, indexed, tintable, tinted
from astarcli.render.encode import GIF_COLORS
from astarcli.render.marks import Stroke, Style
from astarcli.solution import LINK, Solution
from astarcli.sources.picture import Picture
from astarcli.world import HEX_PITCH, World

_COMFORTABLE_SIDE, _LARGEST_SCALE, _LEAST_SCALE = 800, 48, 2  # pixels
_LEAST_OUTLINED = 8
_OUTLINE: Color = (170, 170, 170)
_MOST_VECTOR_CELLS = 1_000_000


class Honeycomb:
    """Where the hexagons fall in a picture, their centers being `scale` pixels apart."""

    shrink = 1  # as on a Layout

    def __init__(self, world: World, shape: tuple[int, ...], scale: int | None = None) -> None:
        self._world, self._in_rows = world, world.hex.endswith("r")
        self.scale = scale or max(min(_COMFORTABLE_SIDE // max(shape), _LARGEST_SCALE), _LEAST_SCALE)
        self._pitch = round(self.scale * HEX_PITCH)  # in whole pixels, so that the pattern repeats
        lines, length = self._turned(shape)
        self._shape = math.ceil((lines + 1 / 3) * self._pitch), math.ceil((length + 0.5) * self.scale)
        self.size = self._turned(self._shape)[::-1]

    def centers(self, cells: Cells) -> NDArray[np.float64]:
        """In pixels from the picture's corner."""
        steps, corner = (self.scale, self._pitch / HEX_PITCH), (self.scale / 2, self._pitch * 2 / 3)
        return np.asarray(self._world.centers(cells) * self._turned(steps) + self._turned(corner))

    def enlarge(self, picture: Picture) -> Picture:
        """From a pixel a cell, in a palette with two entries to spare."""
        assert picture.palette is not None
        paper, outline = len(picture.palette), len(picture.palette) + 1
        cells = np.pad(picture.pixels if self._in_rows else picture.pixels.T, 3, constant_values=paper)
        is_inside = cells != paper
        pixels = np.empty(self._shape, np.uint8)
        period, across = 2 * self._pitch, np.arange(self._shape[1])
        for top in range(min(period, len(pixels))):
            repeats = 2 * np.arange(len(pixels[top::period]))[:, None] + 3
            row, column = self._owners(top, across)
            pixels[top::period] = cells[repeats + row, column + 3]
            for other_row, other_column in (self._owners(top + 1, across), self._owners(top, across + 1)):
                is_edge = ((row != other_row) | (column != other_column)) & (self.scale >= _LEAST_OUTLINED)
                is_shown = is_inside[repeats + row, column + 3] | is_inside[repeats + other_row, other_column + 3]
                pixels[top::period][is_edge & is_shown] = outline
        palette = np.vstack([picture.palette, FLOOR, _OUTLINE]).astype(np.uint8)
        return Picture(pixels if self._in_rows else np.ascontiguousarray(pixels.T), palette)

    def _owners(self, y: int, xs: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The row and column of the hexagon that each of these pixels lies in: the nearer of two rows' nearest."""
        down = (y + 0.5) / self._pitch - 2 / 3
        rows = np.array([[math.floor(down)], [math.floor(down) + 1]])
        along = (xs + 0.5) / self.scale - 0.5 - (rows % 2 == self._world.hex.startswith("odd")) / 2
        columns = np.floor(along + 0.5).astype(np.intp)
        is_lower = np.hypot(along - columns, (down - rows) * HEX_PITCH).argmin(axis=0)
        return rows[is_lower, 0], columns[is_lower, np.arange(len(xs))]

    def _turned(self, pair: tuple[Any, ...]) -> tuple[Any, ...]:
        return pair if self._in_rows else pair[::-1]


class HexScene:
    """As a Scene, on hexagons."""

    def __init__(self, solution: Solution, comb: Honeycomb, style: Style, shaded: bool) -> None:
        self._comb, self._ground = comb, backdrop(solution.maze)
        self._ends = comb.centers(np.array([solution.start_cell, solution.goal_cell]))
        self._waypoints = comb.centers(solution.waypoint_cells)
        points, jumps, width = comb.centers(solution.cells), _jumps(solution), style.width or max(comb.scale // 5, 1)
        self._span = max(comb.scale * 2 // 3, 5, 5 * width // 2)
        heads = marks.arrowheads(points, width, jumps) if width > 1 else []
        border = marks.border_color(solution.maze, style.color, shaded) if width > 1 else None
        self._stroke = Stroke(points, jumps, width, style.color, border, heads, width)
        self._inks = tuple(dict.fromkeys(filter(None, (style.color, END, WAYPOINT, border))))

    def picture(self, shades: NDArray[np.uint8] | None = None, progress: float = 1) -> Picture:
        canvas = Canvas(self._comb.enlarge(_shaded(self._ground, shades)), self._inks)
        self._stroke.draw(canvas, progress, None)
        marks.draw_waypoints(canvas, self._waypoints, self._span)
        for end in self._ends:
            canvas.cross(end, self._span, self._span // 4, END, None)
        return canvas.picture


def render_svg(solution: Solution, options: RenderOptions) -> bytes:
    """One unit is the step from a hexagon to the next."""
    from astarcli.render.svg import arrowhead_data, diamond  # which a GIF can do without

    world, (rows, columns) = solution.world, solution.maze.shape
    check_size("An SVG of hexagons", columns, rows, _MOST_VECTOR_CELLS, f"Use {option(format='png')}.")
    pixels, palette = _shaded(backdrop(solution.maze), options.shades)
    assert palette is not None
    angles = np.radians(np.arange(6) * 60 + 30 * world.hex.endswith("r"))
    corners = np.column_stack([np.cos(angles), np.sin(angles)]) / math.sqrt(3)
    outline = "l" + " ".join(f"{x:.4f} {y:.4f}" for x, y in np.diff(corners, axis=0).tolist()) + "z"
    body = ""
    for index in np.unique(pixels).tolist():
        firsts = world.centers(np.argwhere(pixels == index)[:, ::-1].astype(np.int32)) + corners[0]
        data = "".join(f"M{x:.3f} {y:.3f}{outline}" for x, y in firsts.tolist())
        body += _path(data, _OUTLINE, 0.03, f"#{palette[index].tobytes().hex()}")
    in_rows, scale = world.hex.endswith("r"), Honeycomb(world, (rows, columns), options.scale).scale
    style, runs = Style.of(options), np.split(world.centers(solution.cells), _jumps(solution))
    thickness = style.width / scale if style.width else 0.2
    lines = ("M" + " ".join(f"{x:.3f} {y:.3f}" for x, y in [run[0], *run]) for run in runs if len(run))
    body += _path("".join(lines), style.color, thickness)
    body += _path(
        "".join(arrowhead_data(run, thickness) for run in runs), style.color, 0, f"#{bytes(style.color).hex()}"
    )
    body += "".join(diamond(center, 0.7) for center in world.centers(solution.waypoint_cells).round(3).tolist())
    ends = world.centers(np.array([solution.start_cell, solution.goal_cell])).tolist()
    body += _path("".join(f"M{x - 0.25:.3f} {y:.3f}h.5m-.25-.25v.5" for x, y in ends), END, 0.16)
    width, height = (columns + 0.7, rows * HEX_PITCH + 0.4) if in_rows else (columns * HEX_PITCH + 0.4, rows + 0.7)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" height="{height * scale:.0f}" '
        f'viewBox="-.6 -.6 {width:.3f} {height:.3f}" stroke-linejoin="round" stroke-linecap="round">\n{body}</svg>\n'
    ).encode()


def _path(data: str, stroke: Color, width: float, fill: str = "none") -> str:
    return f'<path d="{data}" fill="{fill}" stroke="#{bytes(stroke).hex()}" stroke-width="{width}"/>\n' * bool(data)


def _shaded(ground: Picture, shades: NDArray[np.uint8] | None) -> Picture:
    """A pixel a cell, with room in the palette for the paper, the outlines and the inks."""
    return indexed(ground, GIF_COLORS - 7) if shades is None else tinted(tintable(ground), shades)


def _jumps(solution: Solution) -> list[int]:
    """Where the path takes a link or wraps round."""
    if len(solution.cells) < 2:
        return []
    lengths = np.hypot(*np.diff(solution.world.centers(solution.cells), axis=0).T)
    return list(np.flatnonzero((lengths > 1.1) | (solution.move_codes == LINK)) + 1)
