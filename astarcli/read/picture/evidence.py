"""For each pixel of the maze, how likely it is wall, margin, mark or door."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from astarcli.grid.morphology import Bytes, components, dilate, erode
from astarcli.maze import Mask
from astarcli.read.picture.looks import DOOR, MARGIN, MARK, WALL, Look
from astarcli.read.picture.network import Floats
from astarcli.read.picture.paint import VIVID, chroma_of, find_paint
from astarcli.sources.readings import Blocks, Walls

POSSIBLE, LIKELY, SURE = 63, 127, 200


class Evidence(NamedTuple):
    """On a grid of `blocks`. Chances run from 0 to 255."""

    colors: Image.Image
    blocks: Blocks
    walls: Walls
    light_walls: bool
    margin: Bytes
    mark: Bytes
    door: Bytes
    solid: Mask  # the marks' own pixels
    looks: int = 0
    hidden: Mask | np.bool_ = np.False_  # where a watermark, or a blot of ink, may cover a wall


def from_pixels(colors: Image.Image, blocks: Blocks, walls: Walls, light_walls: bool, paint: Bytes) -> Evidence:
    margin, door = np.zeros((2, *paint.shape), np.uint8)
    mark = paint + paint // 4  # with no network to back it, color must do alone
    return Evidence(colors, blocks, walls, light_walls, margin, mark, door, paint > 0)


def from_looks(colors: Image.Image, blocks: Blocks, looks: list[Look], light_walls: bool, pitch: float) -> Evidence:
    """The mean of the looks, and the paint."""
    planes = [
        [_resampled(look.chances[kind], colors.size, kind == WALL) for look in looks]
        for kind in (WALL, MARGIN, MARK, DOOR)
    ]
    wall, margin, mark, door = (
        (np.add.reduce(each, dtype=np.uint16) // len(looks)).astype(np.uint8) for each in planes
    )
    paint = find_paint(colors, pitch, wall > LIKELY)
    mark += ((255 - mark) * paint.astype(np.uint16) // 255).astype(np.uint8)
    if paint.any() and len(components(dilate((paint > LIKELY) & (margin < LIKELY), int(pitch / 2)))[1]) > 2:
        mark *= dilate(chroma_of(colors) > VIVID // 2, int(pitch / 3))  # beside colored marks, plain ink is wall
    rivals, blur = tuple(plane > LIKELY for plane in planes[0]), min(look.blur for look in looks)
    walls = Walls(wall > LIKELY, wall > POSSIBLE, wall > SURE, rivals, "network", blur)
    return Evidence(colors, blocks, walls, light_walls, margin, mark, door, paint > 0, len(looks))


def solid_marks(ink: Mask, seen: Evidence, pitch: float) -> Mask:
    """The ink of marks that are thicker than any line."""
    reach = 1 + int(pitch / 12)
    solid: Mask = ink & dilate(erode(ink, reach) & (seen.mark > LIKELY) & ~seen.walls.possible, reach + 1)
    return solid


def loose_figures(ink: Mask, figures: Mask) -> Mask:
    """The pieces of ink that stand free and are in good part figures: marks, signs at a door, a drawn answer."""
    labels, areas = components(ink, diagonal=True)
    in_figures = np.bincount(labels[figures & ink], minlength=len(areas))
    is_minor = areas - in_figures < np.count_nonzero(ink & ~figures) / 4  # unlike the maze, joined to a dark desk
    loose: Mask = (is_minor & (in_figures > 0.4 * areas))[labels]
    return loose


def _resampled(chances: Floats, size: tuple[int, int], keep_lines: bool) -> Bytes:
    """At the grid's size. With `keep_lines`, one that is thinner than a pixel there does not fade."""
    plane, zoom = (chances * 255 + 0.5).astype(np.uint8), chances.shape[1] / size[0]
    method = Image.Resampling.BICUBIC if zoom <= 1 else Image.Resampling.BOX
    resampled = np.array(Image.fromarray(plane).resize(size, method))
    if keep_lines and zoom > 1 and len(plane) >= size[1]:
        lines = plane - dilate(erode(plane, math.ceil(zoom / 2)), math.ceil(zoom / 2))
        for axis, side in enumerate(size[::-1]):
            lines = np.maximum.reduceat(lines, (np.arange(side) * lines.shape[axis] / side).round().astype(int), axis)
        np.maximum(resampled, lines, out=resampled)
    return resampled
