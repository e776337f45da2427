"""The evidence in a screenshot of a text maze. Its walls are the glyphs that its outer wall is typed with.

There is paper between any two glyphs, so a route that went by the pixels would slip through every wall.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from astarcli.grid.border import FEW_GAPS, border_of, box_round, whole
from astarcli.grid.morphology import components, wholeness
from astarcli.maze import Mask
from astarcli.read.picture.evidence import Evidence, from_cells
from astarcli.read.picture.glyphs import BLANK, RARE, Glyphs
from astarcli.read.picture.network import Floats

FREQUENT, LEAST = 0.04, 8  # of the glyphs, and their number
OF_A_SIDE = 0.2  # the least share of one that a wall's glyph has
SPACED = 0.98  # of every other column is blank, where a space follows each glyph
MOST_MARKS = 4
LOW = 0.6  # of the way down a cell
WHOLE = 0.4  # of the floor, in one piece


def read_typed(image: Image.Image, glyphs: Glyphs) -> Evidence | None:
    """None if they make no maze with an outer wall."""
    columns, rows, kinds, shapes, is_light = _cropped(glyphs)
    sides = kinds[0], kinds[-1], kinds[:, 0], kinds[:, -1]
    walls = np.isin(kinds, [kind for side in sides for kind in _makers_of(side)])
    others, counts = np.unique(kinds[~walls], return_counts=True)
    odd = ~walls & ~np.isin(kinds, [BLANK, *others[2 * counts > counts.sum()]])  # a path, coins, or more walls
    marks = odd & (kinds == RARE) & (np.count_nonzero(kinds == RARE) <= MOST_MARKS)
    if (underscores := walls & np.isin(kinds, _underscores(shapes))).any():
        rows = np.sort(np.r_[rows, rows[1:] - np.diff(rows) // 4])[1:]
        walls, odd, marks = _with_floors(walls & ~underscores, underscores), _with_floors(odd), _with_floors(marks)
    if not border_of(walls, True, whole(walls)).encloses(FEW_GAPS) or wholeness(~walls) < WHOLE:
        return None
    return from_cells(image, columns, rows, walls, is_light, marks.astype(np.float32), odd & ~marks)


def _cropped(glyphs: Glyphs) -> Glyphs:
    """To the maze, without the prompts and captions round it, or the spaces between its glyphs."""
    columns, rows, kinds = glyphs[:3]
    counts = np.bincount(kinds[kinds >= 0])
    frequent = np.isin(kinds, np.flatnonzero(counts >= max(FREQUENT * counts.sum(), LEAST)))
    is_prose = (~frequent & (kinds != BLANK)).sum(axis=1) > np.maximum(frequent.sum(axis=1) / 2, 2)
    frequent &= ~is_prose[:, None]
    labels, areas = components(frequent | np.roll(frequent, 1, axis=1), diagonal=True)
    left, top, right, bottom = box = box_round((areas > areas.max() / 8)[labels] & frequent, True)
    columns, rows, kinds = columns[left : right + 1], rows[top : bottom + 1], kinds[box.slices]
    if (kinds[:, 1::2] == BLANK).mean() > SPACED:
        columns, kinds = np.r_[columns[0], (columns[1:-1:2] + columns[2::2]) // 2, columns[-1]], kinds[:, ::2]
    return glyphs._replace(columns=columns, rows=rows, kinds=kinds)


def _makers_of(side: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.flatnonzero(np.bincount(side[side >= 0]) >= max(2, OF_A_SIDE * len(side)))


def _underscores(shapes: Floats) -> NDArray[np.intp]:
    """The kinds with no ink above the middle of the line, unlike a dash."""
    ink = shapes.max(axis=2)
    return np.flatnonzero(ink[:, : int(LOW * ink.shape[1])].max(axis=1) < ink.max(axis=1) / 3)


def _with_floors(cells: Mask, underscores: Mask | None = None) -> Mask:
    """With a thin row under each line, where underscores lie and walls meet. The first line is only that row."""
    floors = np.zeros_like(cells)
    if underscores is not None:
        beside = np.pad(underscores, ((0, 0), (1, 1)))
        floors = cells | np.roll(cells, -1, axis=0) | underscores | beside[:, 2:] | beside[:, :-2]
    return np.stack([cells, floors], axis=1).reshape(-1, cells.shape[1])[1:]
