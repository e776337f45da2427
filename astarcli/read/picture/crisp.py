"""Walls that are exact: those of a picture in a few flat colors, and those that --threshold gives."""

import numpy as np
from PIL import Image
from scipy import ndimage

from astarcli.frame import Cell
from astarcli.grid.border import Box, box_round
from astarcli.grid.morphology import components, dilate, wholeness
from astarcli.grid.widths import typical_widths
from astarcli.maze import Mask
from astarcli.read.hints import Hints
from astarcli.read.picture.decode import LUMA
from astarcli.read.picture.evidence import (
    LIKELY,
    POSSIBLE,
    Evidence,
    from_looks,
    from_pixels,
    loose_figures,
    solid_marks,
)
from astarcli.read.picture.ink import best_tone
from astarcli.read.picture.looks import FINEST_PITCH, find_scale, look_closely
from astarcli.read.picture.paint import find_paint
from astarcli.read.picture.polarity import light_is_wall
from astarcli.sources.picture import Picture
from astarcli.sources.readings import Blocks, Walls

SAMPLE_LINES = 300
DASHES = 20  # to a line, at least
SHATTERED = 0.4  # of the network's largest floor: where the colors leave less, some are a board's lines


def read_crisp(picture: Picture, image: Image.Image, hints: Hints, given: list[Cell]) -> Evidence:
    box, shaded = Box(0, 0, *image.size), None
    if hints.threshold is None:
        dark, bright = _main_colors(picture)
        light, shaded = picture.pixels == bright, (picture.pixels != dark) & (picture.pixels != bright)
        box = box_round(shaded, False)  # beyond it lie a plot's axes, or a window
    else:
        light = np.asarray(image.convert("L")) >= hints.threshold
    paint = find_paint(image, min(sum(typical_widths(light)), max(image.size) / 4))
    light_walls = hints.walls == "light"
    if hints.walls is None:
        windows = ndimage.find_objects(components(paint[box.slices] > 0, diagonal=True)[0])
        marks = [Box(x.start, y.start, x.stop, y.stop) for y, x in windows]
        inside = [(x - box.left, y - box.top) for x, y in given if box.holds((x, y))]
        light_walls = light_is_wall((light & (paint == 0))[box.slices], marks * (len(marks) == 2), inside)
    walls: Mask = light == light_walls
    if shaded is not None:
        walls |= shaded
    beyond = np.ones_like(walls)
    beyond[box.slices] = False
    walls &= (paint == 0) & ~beyond
    evidence = from_pixels(image, Blocks((0, 0, *image.size)), Walls(walls, walls, walls), light_walls, paint)
    return evidence._replace(margin=beyond * np.uint8(255))


def with_network(crisp: Evidence, picture: Picture, hints: Hints, given: list[Cell]) -> Evidence:
    """With the margin, marks and doors that the network sees. Unless a flag says, it also tells the walls' colors."""
    image, walls = crisp.colors, crisp.walls.likely
    sample, _ = find_scale(image, given)
    light_walls, pitch = best_tone(sample)[1], sample.pitch / sample.zoom
    is_overruled = light_walls != crisp.light_walls and hints.walls is not None
    if is_overruled or not (looks := look_closely(image, pitch, sample)):
        return crisp
    seen = from_looks(image, crisp.blocks, looks, light_walls, pitch)
    figures, unseen = (
        (np.maximum(seen.mark, seen.door) > POSSIBLE) & ~seen.walls.likely,
        ~dilate(seen.walls.possible, 1),
    )
    if hints.threshold is None:
        counts = np.bincount(picture.pixels.ravel())
        shares = np.bincount(picture.pixels[seen.walls.likely], minlength=len(counts)) / counts.clip(1)
        walls, inside = (shares > (shares.min() + shares.max()) / 2)[picture.pixels], seen.margin <= LIKELY
        if pitch > FINEST_PITCH and wholeness(inside & ~walls) < SHATTERED * wholeness(inside & ~seen.walls.likely):
            return seen
        if pitch > FINEST_PITCH and _is_dashed(walls & inside, pitch):
            return seen
        if light_walls != crisp.light_walls and wholeness(~crisp.walls.likely & inside) > wholeness(~walls & inside):
            return crisp
        figures |= unseen
    elif light_walls != crisp.light_walls:
        walls = ~walls
    solid = solid_marks(walls, seen, pitch) & unseen
    walls = walls & ~(seen.solid | solid | loose_figures(walls, figures))
    return seen._replace(walls=Walls(walls, walls, walls), solid=seen.solid | solid)


def _is_dashed(walls: Mask, pitch: float) -> bool:
    """Whether they fall into many pieces that all but touch."""
    pieces, lines = (len(components(dilate(walls, reach), diagonal=True)[1]) for reach in (0, int(pitch / 10)))
    return pieces > DASHES * lines


def _main_colors(picture: Picture) -> list[int]:
    """The two that meet most often, the darker first."""
    pixels, palette = picture
    assert palette is not None
    count = len(palette)
    meetings = np.zeros(count * count)
    for lines in (pixels, pixels.T):
        lines = lines[:: len(lines) // SAMPLE_LINES | 1]
        meetings += np.bincount((lines[:, 1:] * np.uint8(count) + lines[:, :-1]).ravel(), minlength=count * count)
    table = meetings.reshape(count, count)
    pair = divmod(int(np.triu(table + table.T + 0.5, 1).argmax()), count)
    return sorted(pair, key=lambda index: palette[index] @ LUMA)
