"""Several searches of one maze side by side, each under its label."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from PIL import Image, ImageDraw

from astarcli.advice import option
from astarcli.render import DrawOptions
from astarcli.render.colors import FrameIndexer, commonest_colors, exactly_indexed, to_image
from astarcli.render.comparison import Trial
from astarcli.render.encode import GIF_COLORS, check_fits, encode, encode_film
from astarcli.render.hexagons import HexScene, Honeycomb
from astarcli.render.key import FAINT_INK, INK, PAPER, draw_key, font, key_of, key_width
from astarcli.render.layout import Layout, lay_out, lay_out_within
from astarcli.render.marks import Style
from astarcli.render.picture import check_film, honeycomb_of, scene_of
from astarcli.render.scene import Scene
from astarcli.render.shades import PAUSE, Shades, coarser, explored, grow, pace
from astarcli.solution import Exploration, Solution
from astarcli.sources.picture import Picture

_PANEL_AREA = 300_000
_PANEL_SIDE = 520  # pixels that a small maze is enlarged toward
_LEAST_WIDTH = 300  # leaves room for a label
_SHEET_SHAPE = 16 / 10  # fits a slide
_TITLE, _CAPTION = 18, 14  # font sizes
_LABEL, _GAP = 46, 20
_ANY_FLOOR = (215, 215, 215)  # under the key's tints, which must do for dark floors too


def render_panels(trials: Sequence[Trial], record_of: Callable[[Trial], Exploration], options: DrawOptions) -> bytes:
    """One picture of them all. For a still one, records are asked for one at a time, since each can be large."""
    sheet, shape = _Sheet(trials, options), trials[0].solution.maze.shape
    if options.animate:
        return encode_film(_race(sheet, list(map(record_of, trials)), shape, options.step_ms))
    two_sided = False
    for index, record in enumerate(map(record_of, trials)):
        sheet.show(index, sheet.scene(index), explored(record, shape, sheet.layout.shrink))
        two_sided |= bool(record.sides.any())
    sheet.add_key(two_sided)
    picture = Picture(np.asarray(sheet.image))
    return encode(exactly_indexed(picture, GIF_COLORS) or picture, options.format)


class _Sheet:
    def __init__(self, trials: Sequence[Trial], options: DrawOptions) -> None:
        self._trials, self._style, count = trials, Style.of(options), len(trials)
        self.layout = layout = _lay_out_panel(trials[0].solution, options.scale)
        self._panel = width, height = max(layout.size[0], _LEAST_WIDTH) + _GAP, _LABEL + layout.size[1] + _GAP
        self._columns = min(range(1, count + 1), key=lambda columns: _awkwardness(columns, count, width / height))
        across = max(self._columns * width, key_width(key_of(self._style.color, True), _CAPTION))
        size = across + _GAP, math.ceil(count / self._columns) * height + 3 * _GAP
        check_fits(*size, options.format, f"Or use a smaller {option('scale')}.")
        if options.animate:
            check_film(*size)
        self.image = Image.new("RGB", size, PAPER)
        self._pen = ImageDraw.Draw(self.image)

    def scene(self, index: int) -> Scene | HexScene:
        return scene_of(self._trials[index].solution, self.layout, self._style, shaded=True, bold=True)

    def show(self, index: int, scene: Scene | HexScene, shades: Shades, so_far: int | None = None) -> None:
        """Draw a panel: its answer, or its search when `so_far` cells were expanded."""
        trial, (width, height) = self._trials[index], self._panel
        left, top = _GAP + index % self._columns * width, _GAP + index // self._columns * height
        self._pen.rectangle((left, top, left + width - 1, top + _LABEL), PAPER)
        self.image.paste(to_image(scene.picture(shades, so_far is None)), (left, top + _LABEL))
        self._pen.text((left, top), trial.name, INK, font(_TITLE))
        caption = trial.caption if so_far is None else f"{so_far:,} expanded"
        self._pen.text((left, top + _TITLE + 5), caption, FAINT_INK, font(_CAPTION))

    def add_key(self, two_sided: bool) -> None:
        key = key_of(self._style.color, two_sided, _ANY_FLOOR)
        draw_key(self._pen, _GAP, self.image.height - 2 * _GAP, key, _CAPTION)


def _race(
    sheet: _Sheet, records: list[Exploration], shape: tuple[int, ...], step_ms: int | None
) -> Iterator[tuple[Picture, int]]:
    """All expand at one rate, so the method that does least work is the first to show its path."""
    scenes, shrink = [sheet.scene(index) for index in range(len(records))], sheet.layout.shrink
    for index, record in enumerate(records):
        sheet.show(index, scenes[index], explored(record, shape, shrink))
    sheet.add_key(any(record.sides.any() for record in records))
    in_palette = FrameIndexer(commonest_colors(sheet.image, GIF_COLORS - 1))  # the last frame holds every color
    counts, duration = pace(max(len(record.cells) for record in records), step_ms)
    running = {index: grow(record, shape, counts) for index, record in enumerate(records)}
    for count in counts:
        for index, growth in list(running.items()):
            is_done = count >= len(records[index].cells)
            sheet.show(index, scenes[index], coarser(next(growth), shrink), None if is_done else count)
            if is_done:
                del running[index]
        yield in_palette(sheet.image), duration if running else max(2 * PAUSE, duration)


def _lay_out_panel(solution: Solution, scale: int | None) -> Layout | Honeycomb:
    maze = solution.maze
    if comb := honeycomb_of(solution, scale or max(min(_PANEL_SIDE // max(maze.shape), 48), 2)):
        return comb
    if scale:
        return lay_out(maze, scale)
    return lay_out_within(maze, _PANEL_AREA, max(_PANEL_SIDE // max(maze.cells.shape), 1))


def _awkwardness(columns: int, count: int, panel_shape: float) -> float:
    """How far a sheet is from the wanted shape, and how much of it is blank. Up to three stand in a row."""
    rows = math.ceil(count / columns)
    if count <= 3:
        return rows
    return abs(math.log(panel_shape * columns / rows / _SHEET_SHAPE)) + 3 * (1 - count / (rows * columns))
