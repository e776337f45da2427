"""An answer that is drawn in the maze, in another color than its walls. It would split each corridor in two."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageChops, ImageFilter
from scipy import ndimage

from astarcli.grid.blocks import coarsen, refine
from astarcli.grid.border import box_round
from astarcli.grid.morphology import components, dilate, erode, grow
from astarcli.grid.widths import typical_widths
from astarcli.maze import Mask
from astarcli.options import SearchOptions
from astarcli.read.picture.network import Floats
from astarcli.read.picture.paint import FRINGE, VIVID, chroma_of
from astarcli.search.pathfinder import Pathfinder

MOST_PIXELS = 1_200_000  # that are looked at
TILES = 30  # across the picture, each with a floor color of its own
INKED = 0.14  # the share of the light that the faintest ink takes away
SAMPLES = 400
SAME_HUE, OTHER_HUE = 0.04, 0.1  # distances between the shares that two inks take from red, green and blue
ONE_PIECE = 0.6  # of its ink
LONGEST = 1.5  # of the walls' length: a line that goes in and out of dead ends
UNBRANCHED = 0.6  # of its length, from one tip to the other
BETWEEN = 0.8  # of the line: what lies between walls, and no farther from them than the middle of a corridor
ROOMS_A_TOUCH = 4  # along the line, at least, for each place where it meets a wall


def erase_answer(image: Image.Image) -> Image.Image | None:
    """The picture with floor in the line's place. None if it has no such line."""
    factor = math.ceil(math.sqrt(math.prod(image.size) / MOST_PIXELS))
    small = image.reduce(factor)
    if chroma_of(small).max() < VIVID / 2:
        return None
    turned = ImageChops.invert if _has_light_lines(small) else Image.Image.copy
    floor = _floor_of(small := turned(small))
    for ink, walls in _partings(_two_inks(small, floor)):
        if (line := _line_in(ink, walls)) is not None:
            where = Image.fromarray(refine(line, factor, image.size[::-1]))
            return Image.composite(turned(floor).resize(image.size), image, where)
    return None


def _has_light_lines(image: Image.Image) -> bool:
    """Lines are thinner than the floor, so they stand out farther from the local mean."""
    gray = image.convert("L")
    mean = gray.filter(ImageFilter.BoxBlur(max(image.size) / TILES))
    detail = np.asarray(gray)[::3, ::3].astype(np.float32) - np.asarray(mean)[::3, ::3]
    return bool((detail * detail * detail).sum() > 0)


def _floor_of(image: Image.Image) -> Image.Image:
    """The picture without its dark lines."""
    tile = max(image.size) // TILES + 1
    lightest = [erode(dilate(coarsen(np.asarray(band), tile, np.maximum), 1), 1) for band in image.split()]
    box = 0, 0, image.width / tile, image.height / tile
    return Image.fromarray(np.dstack(lightest)).resize(image.size, Image.Resampling.BILINEAR, box)


def _two_inks(image: Image.Image, floor: Image.Image) -> tuple[Mask, Mask] | None:
    """The pixels of the commonest two. Compression smears a thin line's color, so hues are read in a blur."""
    sharp, soft = (ImageChops.subtract(floor, each) for each in (image, image.filter(ImageFilter.BoxBlur(1))))
    paper = np.asarray(floor)
    y, x = np.nonzero(np.asarray(sharp.convert("L")) > INKED * np.asarray(floor.convert("L")) + 8)
    if len(y) < SAMPLES:
        return None
    taken = (np.asarray(soft)[y, x] + np.float32(1)) / paper[y, x].clip(1)
    hues = taken / taken.sum(axis=1, keepdims=True)
    some = hues[:: len(hues) // SAMPLES]
    first = _commonest(some)
    if len(rest := some[np.linalg.norm(some - first, axis=1) > OTHER_HUE]) < SAMPLES / 100:
        return None
    second = _commonest(rest)
    is_first, strength = (hues - (first + second) / 2) @ (first - second) > 0, np.asarray(sharp)[y, x].max(axis=1)
    inks = np.zeros((2, *paper.shape[:2]), np.bool_)
    for ink, is_ours in zip(inks, (is_first, ~is_first), strict=True):
        ink[y, x] = is_ours & (strength > 0.4 * np.quantile(strength[is_ours], 0.8))
    return inks[0], inks[1]


def _partings(inks: tuple[Mask, Mask] | None) -> Iterator[tuple[Mask, Mask]]:
    """Each way to take them for a line and walls. Where hues are faint, a piece of ink goes by most of its pixels."""
    if inks:
        yield from (inks, inks[::-1])
        labels, areas = components(inks[0] | inks[1], diagonal=True)
        is_second = 2 * np.bincount(labels[inks[1]], minlength=len(areas)) > areas
        yield is_second[labels], ~is_second[labels] & (labels > 0)


def _commonest(hues: Floats) -> Floats:
    hue: Floats = hues[(np.linalg.norm(hues[:, None] - hues, axis=-1) < SAME_HUE).sum(axis=1).argmax()]
    return hue


def _line_in(ink: Mask, walls: Mask) -> Mask | None:
    """What to erase, if this ink is one long line that keeps to the middle of corridors, as no wall does.

    Dots and arrowheads on it stay. So does the line where it meets a wall, which it may hide.
    """
    labels, areas = components(dilate(ink, 1), diagonal=True)
    line = ink & (labels == areas.argmax())
    length, width = _length(line), typical_widths(line).true
    if areas.max() <= ONE_PIECE * areas.sum() or length > LONGEST * _length(walls) or math.isinf(width):
        return None
    if _longest_path(labels == areas.argmax()) < UNBRANCHED * length:
        return None
    clearance = ndimage.distance_transform_edt(~walls)
    inner = clearance[box_round(walls, True).slices]
    ridges = inner[inner == dilate(inner, 2)]
    half = float(np.quantile(ridges, 0.5, weights=np.sqrt(ridges) + 0.01, method="inverted_cdf"))  # of a corridor
    reach = int(4 * half) + 1
    among_walls = erode(dilate(np.pad(walls, reach), reach), reach + int(half / 2))[reach:-reach, reach:-reach]
    is_between = among_walls & (clearance < 1.5 * half)
    if max(box_round(line, True).size) < 6 * half or width > 1.4 * half or is_between[line].mean() < BETWEEN:
        return None
    touches = dilate(line & (clearance < 1.5), int(width) + 1)
    if (len(components(touches)[1]) - 1) * ROOMS_A_TOUCH * 2 * half > length or touches[line].mean() > 0.25:
        return None
    dots = dilate(erode(line, int(0.8 * width) + 1), int(0.8 * width) + 2)
    erased: Mask = dilate(line, FRINGE) & ~(touches | dots | (clearance < 1.5))
    return erased


def _longest_path(piece: Mask) -> float:
    """From the cell that is farthest from any one, to the cell that is farthest from that."""
    cells = np.ascontiguousarray(piece[box_round(piece, True).slices])
    finder, costs = Pathfinder(cells, None, SearchOptions(connectivity=8, corners="squeeze")), cells * 1.0
    for _ in range(2):
        source = np.array([np.unravel_index(costs.argmax(), costs.shape)[::-1]])
        costs = np.where(cells, finder.flood(source, np.zeros(1), False, math.inf).costs(), 0).clip(0, cells.size)
    return float(costs.max())


def _length(lines: Mask) -> float:
    return np.count_nonzero(grow(lines) & ~lines) / 2
