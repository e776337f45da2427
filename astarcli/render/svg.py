"""SVG: the maze and its path as vectors, or the path over the embedded picture. One unit is one cell."""

import base64
import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.advice import option
from astarcli.frame import Cell
from astarcli.grid.lines import runs_of
from astarcli.maze import Mask, Maze
from astarcli.render import RenderOptions, marks
from astarcli.render.backdrop import backdrop
from astarcli.render.colors import END, FLOOR, TINTS, WALL, WAYPOINT, Color, exactly_indexed, tintable, tinted, to_image
from astarcli.render.encode import check_fits, encode
from astarcli.render.layout import lay_out
from astarcli.render.line import line_of
from astarcli.render.marks import HEAD_LENGTH, HEAD_WIDTH, USUAL, Style
from astarcli.solution import Solution
from astarcli.sources.picture import Picture

_MOST_VECTOR_CELLS = 4_200_000  # past this a browser stalls on vectors, and a PNG is a tenth of their size
_LINE = 1 / 3  # as a share of a cross's span
_RIM = 1 / 8  # the same, of the outline that shows a wide cross on a red mark
_LEAST_SPAN = 3  # pixels


def render_svg(solution: Solution, options: RenderOptions) -> bytes:
    return svg_of_answer(solution, options.scale, solution.maze.frame.wall_thickness, options.shades, Style.of(options))


def svg_of_maze(maze: Maze, scale: float | None, wall: float | None) -> bytes:
    """The maze unsolved, `scale` pixels a cell.

    `wall` suits a maze of rooms, which lie two cells apart: it draws the walls as lines that many cells thick.
    """
    return _document(maze, scale, _ground(maze, wall, None))


def svg_of_answer(
    solution: Solution,
    scale: float | None,
    wall: float | None,
    shades: NDArray[np.uint8] | None = None,
    style: Style = USUAL,
) -> bytes:
    """The maze as `svg_of_maze` draws it, with any shades and the answer."""
    maze = solution.maze
    pixel = 1 / (scale or lay_out(maze).scale)
    line = line_of(solution)
    if solution.connectivity == "any" and maze.corridor_width is None:
        line = line._replace(points=solution.cells)
    span = line.span or max(_room(wall), _LEAST_SPAN * pixel)
    width = style.width * pixel if style.width else line.width or span * _LINE
    span = max(span, 2.5 * width)
    ends = np.array([solution.start_cell, solution.goal_cell])
    dots = marks.dot_radii(maze, line, ends) if maze.corridor_width else [0.0, 0.0]
    crosses = [end for end, dot in zip(line.ends.tolist(), dots, strict=True) if not dot]
    points = marks.clear_of(line.points, ends, [dot and dot + width for dot in dots])
    body = _ground(maze, wall, shades)
    if rim := line.span * _RIM:
        body += _crosses(crosses, span + rim, span * _LINE + rim, FLOOR)
    heads, border = "", None
    runs = runs_of(line.points) if solution.world.has_jumps else []
    if style.width or not marks.is_one_pixel_a_cell(maze, line):
        heads = "".join(arrowhead_data(run, marks.head_size(maze, width)) for run in runs or [points])
        border = marks.border_color(maze, style.color, shades is not None)
    if maze.corridor_width and len(points):  # a smooth line needs few of its points
        points = np.vstack([points[: -1 : int(line.width / 2) + 1], points[-1]]).round(1)
    for color, rim in ((border, width / 3), (style.color, 0)):
        if color is not None:
            body += "".join(_line(run, width + rim, color) for run in runs or [points])
            outline = f' stroke="{_hex(color)}" stroke-width="{rim:.3g}"' if rim else ""
            body += f'<path d="{heads}" fill="{_hex(color)}"{outline}/>\n' if heads else ""
    body += "".join(diamond(waypoint, span) for waypoint in solution.waypoint_cells.tolist())
    body += "".join(_ring(end, dot, span) for end, dot in zip(ends.tolist(), dots, strict=True) if dot)
    return _document(maze, scale, body + _crosses(crosses, span, span * _LINE, END))


def diamond(cell: Sequence[float], span: float) -> str:
    data = "M{} {}m0 -{half}l{half} {half} -{half} {half} -{half} -{half}z".format(*cell, half=f"{span / 2:.3g}")
    return f'<path d="{data}" fill="{_hex(WAYPOINT)}"/>\n'


def _ring(cell: Cell, dot: float, span: float) -> str:
    inner, outer = marks.ring_round(dot, span)
    style = f'stroke="{_hex(END)}" stroke-width="{outer - inner:.3g}"'
    return f'<circle cx="{cell[0]}" cy="{cell[1]}" r="{(inner + outer) / 2:.4g}" {style}/>\n'


def arrowhead_data(points: NDArray[Any], width: float) -> str:
    """Path data for the triangles."""
    triangles = []
    for _, center, direction in marks.arrowheads(points.astype(np.float64), width):
        ahead, aside = direction * HEAD_LENGTH * width / 2, direction[::-1] * (1, -1) * HEAD_WIDTH * width / 2
        triangles.append([*center + ahead, *center - ahead + aside, *center - ahead - aside])
    return _spell("M%.10g %.10gL%.10g %.10g %.10g %.10gz", np.round(triangles, 2))


def _room(wall: float | None) -> float:
    """The span of a cross that leaves the walls round it clear."""
    return 1 if wall is None else 0.8 * (2 - wall)


def _document(maze: Maze, scale: float | None, body: str) -> bytes:
    rows, columns = maze.cells.shape
    scale = scale or lay_out(maze).scale
    check_fits(round(columns * scale), round(rows * scale), "svg", f"Use a smaller {option('scale')}.")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns * scale:.10g}" height="{rows * scale:.10g}" '
        f'viewBox="-.5 -.5 {columns} {rows}" fill="none">\n'
        f'<rect {_box(maze.cells)} fill="{_hex(FLOOR)}"/>\n{body}</svg>\n'
    ).encode()


def _ground(maze: Maze, wall: float | None, shades: NDArray[np.uint8] | None) -> str:
    if wall is not None:
        rooms = "" if shades is None else f'<g transform="matrix(2 0 0 2 1 1)">\n{_shades(shades[1::2, 1::2])}</g>\n'
        return rooms + _thin_walls(maze.cells, wall)
    plain = maze.picture is None and maze.costs is None and maze.keep_out is None
    if maze.cells.size > _MOST_VECTOR_CELLS:
        return _embed(backdrop(maze) if shades is None else tinted(tintable(backdrop(maze)), shades))
    return (_blocks(~maze.cells, WALL) if plain else _embed(backdrop(maze))) + _shades(shades)


def _shades(shades: NDArray[np.uint8] | None) -> str:
    return "" if shades is None else "".join(_blocks(shades == shade, *tint) for shade, tint in enumerate(TINTS, 1))


def _blocks(mask: Mask, color: Color, opacity: float = 1) -> str:
    """A square on each cell of the mask."""
    data = _strokes(_runs(mask) + np.array([0, 0, 1]), "h")
    style = f'stroke="{_hex(color)}" opacity="{opacity:g}" shape-rendering="crispEdges"'
    return f'<path d="M-.5 0{data}" {style}/>\n' if data else ""


def _thin_walls(cells: Mask, thickness: float) -> str:
    beside = np.pad(cells, 1)
    beside = beside[:-2] | beside[1:-1] | beside[2:]
    walls = ~cells & (beside[:, :-2] | beside[:, 1:-1] | beside[:, 2:])  # the rest is outside a masked shape
    across, down = _runs(walls[::2]) * (1, 2, 1), _runs(walls.T[::2])[:, [1, 0, 2]] * (2, 1, 1)
    upright = np.pad(walls, ((1, 1), (0, 0)))
    x, y, length = across.T
    needed = (length > 0) | ~(upright[y, x] | upright[y + 2, x])  # a post is drawn by its wall, if it has one
    data = "M0 0" + _strokes(across[needed], "h") + "M0 0" + _strokes(down[down[:, 2] > 0], "v")
    style = f'stroke="{_hex(WALL)}" stroke-width="{thickness:g}" stroke-linecap="square"'
    return f'<path d="{data}" {style}/>\n'


def _embed(picture: Picture) -> str:
    if picture.palette is not None or exactly_indexed(picture, 256):
        kind, data = "png", encode(picture, "png")
    else:
        file = io.BytesIO()
        to_image(picture).save(file, "JPEG", quality=90)
        kind, data = "jpeg", file.getvalue()
    link = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<image {_box(picture.pixels)} style="image-rendering:pixelated" href="{link}"/>\n'


def _runs(mask: Mask) -> NDArray[np.intp]:
    """For each run of True along a row: the x and y of its first cell, and the distance to its last."""
    y, x = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return np.column_stack([x[::2], y[::2], x[1::2] - x[::2] - 1])


def _strokes(runs: NDArray[np.intp], direction: str) -> str:
    """Path data for the runs. Each is placed from the end of the last, which keeps the numbers short."""
    steps = runs.copy()
    steps[1:, :2] -= runs[:-1, :2]
    steps[1:, "hv".index(direction)] -= runs[:-1, 2]
    return _spell(f"m%d %d{direction}%d", steps)


def _line(points: NDArray[Any], width: float, color: Color) -> str:
    if len(points) < 2:
        return ""
    steps = np.diff(points, axis=0).round(1)
    corners = points[np.concatenate([[True], (steps[1:] != steps[:-1]).any(axis=1), [True]])]
    data = _spell("M%.10g %.10gl", corners[:1]) + _spell(" %.10g %.10g", np.diff(corners, axis=0).round(1))
    style = f'stroke="{_hex(color)}" stroke-width="{width:.3g}" stroke-linejoin="round" stroke-linecap="round"'
    return f'<path d="{data.replace(" -", "-")}" {style}/>\n'


def _crosses(cells: Sequence[Cell], span: float, thickness: float, color: Color) -> str:
    data = "".join(f"M{x} {y}m{-span / 2:.3g} 0h{span:.3g}M{x} {y}m0 {-span / 2:.3g}v{span:.3g}" for x, y in cells)
    return f'<path d="{data}" stroke="{_hex(color)}" stroke-width="{thickness:.3g}"/>\n'


def _spell(pattern: str, rows: NDArray[Any]) -> str:
    return pattern * len(rows) % tuple(rows.ravel().tolist())


def _box(pixels: NDArray[Any]) -> str:
    return f'x="-.5" y="-.5" width="{pixels.shape[1]}" height="{pixels.shape[0]}"'


def _hex(color: Color) -> str:
    return f"#{bytes(color).hex()}"
