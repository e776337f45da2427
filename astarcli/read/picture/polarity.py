"""Which of a flat picture's two colors is the wall. Light is floor unless the picture shows otherwise."""

import math

import numpy as np

from astarcli.frame import Cell
from astarcli.grid.border import FEW_GAPS, MOSTLY, Box, border_of, box_round, whole
from astarcli.grid.widths import typical_widths
from astarcli.maze import Mask

SPARSE = 0.05  # of the picture: too little to be its floor
MINOR = 1 / 3
THINNER = 2
ALIKE = 1.5  # widths within this ratio say nothing
NEARLY_WHOLE = 0.95
NEARBY = np.arange(-1, 5)  # blocks from a mark toward the picture's middle
LEAST_POSTS = 8
AGREEING = 0.9  # of the rooms, and of the posts: the other mark may stand among them


def light_is_wall(light: Mask, marks: list[Box], given: list[Cell]) -> bool:
    """The ends count only together and only where the picture leaves doubt, so one mistyped end flips nothing."""
    light_width, dark_width = typical_widths(light)
    squares = [(mark.middle, float(mark.right - mark.left)) for mark in marks]
    if (verdict := _posts_are_light(light, squares, (light_width + dark_width) / 2)) is not None:
        return verdict
    share = int(np.count_nonzero(light)) / light.size
    thin = share < MINOR and THINNER * light_width <= dark_width
    if thin and share < SPARSE and not marks:
        return True
    dark_ring = border_of(light, False, box_round(light, False))
    if dark_ring.encloses() and dark_ring.gap_count == 2:
        return False
    light_ring = border_of(light, True, box_round(light, True))
    if _frames(light, True, light_width):
        on_dark = bool(marks) and all(_stands_in(light, False, mark, dark_width) for mark in marks)
        is_margin = dark_ring.encloses(FEW_GAPS) or (light_width > ALIKE * dark_width and not on_dark)
        return light_ring.encloses(FEW_GAPS) and (light_ring.gap_count > 0 or not is_margin)
    sides = [_stands_in(light, True, mark, light_width) for mark in marks] or [light[y, x] for x, y in given]
    if len(sides) > 1 and all(sides):
        return False
    is_wall = light_ring.gap_count == 2 and light_ring.share > NEARLY_WHOLE  # too long a way round for a corridor
    in_dark_margin = light_ring.box != whole(light) and light_ring.encloses(2)
    in_dark_margin = in_dark_margin and (is_wall or not _frames(light, False, dark_width))
    if thin or (in_dark_margin and light_width <= ALIKE * dark_width and share < 1 - MINOR):
        return True
    return len(sides) > 1 and not any(sides) and share < MINOR


def _posts_are_light(light: Mask, marks: list[tuple[Cell, float]], mean_width: float) -> bool | None:
    """Where blocks make a lattice of rooms and posts, a mark stands in a room. Each comes with its width.

    A mark fills its block, or else a block has the `mean_width`. None if there is no such lattice round the marks.
    """
    if len(marks) != 2:
        return None
    for blocks in (marks, [(cell, min(mean_width, max(light.shape))) for cell, _ in marks]):
        rooms, posts = (np.concatenate([_blocks(light, *block, parity) for block in blocks]) for parity in (0, 1))
        if min(len(rooms), len(posts)) >= LEAST_POSTS:
            for color in (True, False):
                if min((posts == color).mean(), (rooms != color).mean()) >= AGREEING:
                    return color
    return None


def _blocks(light: Mask, cell: Cell, width: float, parity: int) -> Mask:
    """The blocks an even, or an odd, number from `cell` both ways, without its own."""
    offsets = (NEARBY[1 - parity :: 2] * width).round().astype(int)
    x, y = np.meshgrid(
        *(at + (offsets if 2 * at < side else -offsets) for at, side in zip(cell, light.shape[::-1], strict=True))
    )
    inside = (x >= 0) & (x < light.shape[1]) & (y >= 0) & (y < light.shape[0]) & ((x != cell[0]) | (y != cell[1]))
    found: Mask = light[y[inside], x[inside]]
    return found


def _frames(light: Mask, color: bool, width: float) -> bool:
    """Whether `color` runs round the picture's edge just as thick as it is elsewhere: a wall, and not a margin."""
    if math.isinf(width):
        return False
    last, next_in = (border_of(light, color, whole(light).inset(int(width) - back)).share for back in (1, 0))
    return border_of(light, color, whole(light)).share >= MOSTLY and last >= MOSTLY and next_in < 0.5


def _stands_in(light: Mask, color: bool, mark: Box, width: float) -> bool:
    """Whether the mark stands in a corridor of this color and width: it touches the color, and would fit."""
    near = light[max(mark.top - 1, 0) : mark.bottom + 1, max(mark.left - 1, 0) : mark.right + 1]
    found = np.count_nonzero(near == color) - (0 if color else light[mark.slices].size)  # a mark is not light
    return bool(found) and mark.right - mark.left <= ALIKE * width
