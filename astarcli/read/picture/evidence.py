"""For each pixel of the maze, how likely it is wall, margin, mark or door."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from astarcli.grid.morphology import Bytes, components, dilate, erode
from astarcli.maze import Mask
from astarcli.read.picture.looks import DOOR, MARGIN, MARK, WALL, Look
from astarcli.read.picture.network import Floats
from astarcli.read.picture.paint import VIVID, chroma_of, find_paint
from astarcli.sources.readings import Blocks, Walls

POSSIBLE, LIKELY, SURE = 63, 127, 200
CELL_PITCH = 24  # blocks across a tile, at least

Edges = NDArray[np.intp]  # in pixels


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


def from_cells(
    image: Image.Image, columns: Edges, rows: Edges, walls: Mask, light_walls: bool, marks: Floats, doubtful: Mask
) -> Evidence:
    """For a table of tiles or glyphs. `marks` holds the share of each cell that one covers."""
    (left, right), (top, bottom) = columns[[0, -1]].tolist(), rows[[0, -1]].tolist()
    blocks = Blocks((left, top, right, bottom), max(1, (right - left) // walls.shape[1] // CELL_PITCH))
    spread = np.ix_(
        *(
            edges[1:-1].searchsorted(np.arange(edges[0], edges[-1], blocks.side) + blocks.side // 2, "right")
            for edges in (rows, columns)
        )
    )
    drawn, mark = walls[spread], np.interp(marks, (0, 0.01, 0.25), (0, 150, 255)).astype(np.uint8)[spread]
    nothing = np.zeros_like(mark)
    colors = image.reduce(blocks.side, blocks.box)
    # A tile's edge is known only to a pixel, and a grid line on it would seem to be part of the wall.
    likely, possible = (dilate(each, 1) & (mark == 0) for each in (drawn, (walls | doubtful)[spread]))
    seen = Walls(likely, possible, erode(drawn, 1), (possible,) * bool(doubtful.any()))
    return Evidence(colors, blocks, seen, light_walls, nothing, mark, nothing, nothing > 0)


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
