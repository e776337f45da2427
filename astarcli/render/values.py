"""A search as a slide: f, g and h in the corners of each cell, between grid lines and axes."""

import numpy as np
from PIL import Image, ImageDraw

from astarcli.advice import option
from astarcli.errors import MazeError
from astarcli.frame import Cell, spell
from astarcli.render import DrawOptions
from astarcli.render.colors import LUMA, FrameIndexer, commonest_colors, to_image
from astarcli.render.encode import GIF_COLORS, encode, encode_film
from astarcli.render.key import FAINT_INK, INK, PAPER, draw_key, font, key_of, key_width
from astarcli.render.layout import lay_out
from astarcli.render.marks import Style
from astarcli.render.picture import check_film
from astarcli.render.scene import Scene
from astarcli.render.shades import Moment, explored, moments, steps_of
from astarcli.render.words import number
from astarcli.solution import Solution
from astarcli.sources.picture import Picture

MAX_SIDE = 64  # cells or rooms
_SMALLEST, _LARGEST, _SLIDE = 48, 112, 1500  # pixels: across a cell, and across the maze where that allows
_TITLE, _TEXT = 26, 18  # font sizes
_LEFT, _TOP, _BELOW, _GAP = 64, 92, 84, 24
_GRID, _LIGHT_INK = (150, 150, 150), (255, 255, 255)
_STEP_MS = 700  # time to read what changed


def render_values(solution: Solution, options: DrawOptions) -> bytes:
    slide, record = Slide(solution, options), solution.record()
    last = Moment(explored(record, solution.maze.shape), 1, len(record.cells))
    if not options.animate:
        return encode(slide.picture(last), options.format)
    in_palette = FrameIndexer(commonest_colors(slide.image(last), GIF_COLORS - 1))
    film = moments(solution, step_ms=options.step_ms or _STEP_MS)
    return encode_film((in_palette(slide.image(moment)), moment.duration) for moment in film)


def check_values(width: int, height: int, stride: int, scale: int | None) -> None:
    if max(width, height) > MAX_SIDE:
        raise MazeError(
            f"The maze is {width:,} by {height:,}, past the limit of {MAX_SIDE} on a side for {option('values')}. "
            f"Use {option(explored=True)} or {option(format='trace')} in its place."
        )
    if scale and scale * stride < _SMALLEST:
        raise MazeError(f"{option('values')} needs room for its numbers: {option(scale=_SMALLEST // stride)} or more.")


class Slide:
    def __init__(self, solution: Solution, options: DrawOptions) -> None:
        maze, stride = solution.maze, solution.maze.frame.stride
        if solution.world.hex:
            raise MazeError(
                f"{option('values')} cannot go with {option('hex')}: its numbers stand in the corners of squares. "
                f"Use {option(format='trace')}."
            )
        check_values(maze.width, maze.height, stride, options.scale)
        fitting = int(np.clip(_SLIDE // max(maze.width, 1.7 * maze.height), _SMALLEST, _LARGEST)) // stride
        self._solution, self._record, self._steps = solution, solution.record(), steps_of(solution)
        self._layout = layout = lay_out(maze, options.scale or fitting)
        style = Style.of(options)
        style = style._replace(width=style.width or layout.room // 12, span=layout.room // 4)
        self._key = key_of(style.color, bool(self._record.sides.any()))
        formula = "g + h" if self._record.g_weight else "h"
        self._legend = f"In each cell: f = {formula} at the top, g at the bottom left, h at the bottom right."
        lettering = max(key_width(self._key, _TEXT), round(font(_TEXT).getlength(self._legend)))
        size = _LEFT + max(layout.size[0], lettering) + _GAP, _TOP + layout.size[1] + _BELOW
        check_film(*size)
        self._scene = Scene(solution, layout, style, shaded=True)
        self._sheet = self._blank_sheet(size)
        self._tiles: dict[Cell, tuple[object, Image.Image]] = {}  # each cell's latest, and what it was made from

    def picture(self, moment: Moment) -> Picture:
        return Picture(np.asarray(self.image(moment)))

    def image(self, moment: Moment) -> Image.Image:
        board = to_image(self._scene.picture(moment.shades, moment.progress)).convert("RGB")
        pen, room = ImageDraw.Draw(board), self._layout.room
        for edge in range(0, max(board.size), room) if self._solution.maze.frame.stride == 1 else ():
            pen.line((edge, 0, edge, board.height), _GRID)
            pen.line((0, edge, board.width, edge), _GRID)
        for cell, (g, h) in self.values(moment.expanded).items():
            self._label(board, cell, g, h)
        step = int(self._steps.searchsorted(moment.expanded, "right"))
        if step and not moment.progress:
            current = tuple(self._record.cells[self._steps[step - 2] if step > 1 else 0].tolist())
            left, top = self._corner(current)
            pen.rectangle((left, top, left + room, top + room), outline=INK, width=max(room // 16, 3))
            title = f"Step {step}: expand {spell(self._solution.maze.frame.to_point(current))}"
        else:
            title = self._outcome() if moment.progress else "The start is on the frontier"
        sheet = self._sheet.copy()
        sheet.paste(board, (_LEFT, _TOP))
        ImageDraw.Draw(sheet).text((_LEFT, _GAP - 6), title, INK, font(_TITLE))
        return sheet

    def _outcome(self) -> str:
        cost = self._solution.cost
        return f"{'No path' if cost is None else f'The path costs {number(cost)}'}; {len(self._steps)} expanded"

    def values(self, expanded: int) -> dict[Cell, tuple[float, float]]:
        """g and h as they stood: the latest for each cell, and those with which it was expanded if that came last."""
        record, frame = self._record, self._solution.maze.frame
        reached = np.flatnonzero((record.reached_at <= expanded) & (record.reached_g + record.reached_h > 0))
        cells = np.vstack([record.reached[reached], record.cells[:expanded]])
        g, h = (
            np.append(record.reached_g[reached], record.g[:expanded]),
            np.append(record.reached_h[reached], record.h[:expanded]),
        )
        order = np.argsort(np.append(record.reached_at[reached], np.arange(expanded) + 0.5), kind="stable")
        order = order[frame.stops(cells[order])]
        rows = zip(cells[order].tolist(), g[order].tolist(), h[order].tolist(), strict=True)
        return {(x, y): (g * frame.cell_length, h * frame.cell_length) for (x, y), g, h in rows}

    def _corner(self, cell: Cell) -> tuple[int, int]:
        left, top = (self._layout.centers(np.array(cell)) - self._layout.room / 2).round().astype(int).tolist()
        return left, top

    def _label(self, board: Image.Image, cell: Cell, g: float, h: float) -> None:
        """Lettering is slow, and few cells change from one frame to the next."""
        room, (left, top) = self._layout.room, self._corner(cell)
        tile = board.crop((left, top, left + room, top + room))
        source = tile.tobytes(), g, h
        if cell not in self._tiles or self._tiles[cell][0] != source:
            self._write(tile, g, h)
            self._tiles[cell] = source, tile
        board.paste(self._tiles[cell][1], (left, top))

    def _write(self, tile: Image.Image, g: float, h: float) -> None:
        """In the corners, which the path leaves free."""
        room, pen = self._layout.room, ImageDraw.Draw(tile)
        inset = room // 14 + 2
        ground = tuple(commonest_colors(tile, 1)[0].tolist())
        ink = INK if np.array(ground) @ LUMA > 135 else _LIGHT_INK
        for value, x, y, anchor, size in (
            (self._record.g_weight * g + h, inset, inset, "lt", room * 0.3),
            (g, inset, room - inset, "ls", room * 0.22),
            (h, room - inset, room - inset, "rs", room * 0.22),
        ):
            text = f"{round(value, 2 if value < 1 else 1 if value < 100 else 0):.4g}"
            size = min(
                size, size * (room / 2 - inset - 1) / font(round(size)).getlength(text) * (1.4 if y == inset else 1)
            )
            pen.text((x, y), text, ink, font(max(round(size), 6)), anchor, stroke_width=room // 48, stroke_fill=ground)

    def _blank_sheet(self, size: tuple[int, int]) -> Image.Image:
        sheet = Image.new("RGB", size, PAPER)
        pen, frame, (rows, columns) = ImageDraw.Draw(sheet), self._solution.maze.frame, self._solution.maze.shape
        for axis, count in enumerate((columns, rows)):
            for index in range(frame.stride - 1, count, frame.stride):
                label = f"{round(frame.to_point((0, index) if axis else (index, 0))[axis], 2):g}"
                middle = self._layout.centers(np.array(index)).item()
                spot, anchor = ((_LEFT - 8, _TOP + middle), "rm") if axis else ((_LEFT + middle, _TOP - 8), "ms")
                pen.text(spot, label, FAINT_INK, font(_TEXT), anchor)
        pen.text((_LEFT - 8, _TOP - 8), "y \\ x", FAINT_INK, font(_TEXT), "rs")
        bottom = _TOP + self._layout.size[1]
        pen.rectangle((_LEFT - 1, _TOP - 1, _LEFT + self._layout.size[0], bottom), outline=_GRID)
        pen.text((_LEFT, bottom + 14), self._legend, INK, font(_TEXT))
        draw_key(pen, _LEFT, bottom + 48, self._key, _TEXT)
        return sheet
