"""Rooms that a program has filled with color to mark them. A thin wall beside one is easily lost in that color.

Blur and compression move color about, but keep its sum. So the sum across each side, unmixed into floor, mark and
wall, tells how much wall is there.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from astarcli.grid.border import Box, box_round
from astarcli.grid.morphology import Bytes, components, dilate, erode
from astarcli.maze import Mask
from astarcli.read.picture.ink import BARE, HEAVY
from astarcli.read.picture.network import Floats
from astarcli.read.picture.paint import MOST_SPOTS, VIVID, chroma_of

SIDES = 0.7, 1.15  # of the pitch: the least and the most
FILLED, SAME_COLOR = 0.93, 40  # of its box, within this distance in RGB
FRINGE = 3  # pixels to each side of its edge
DISTINCT = 45  # the least distance of the walls' color from any blend of floor and mark
OTHER_COLOR = 120  # the most that a sum holds of none of the three, such as of a mark next door
FAINTEST = 0.4  # pixels of wall
NO_WALL, WALL = 0.3, 0.6  # of the strongest side: between the two is doubt


class Emptied(NamedTuple):
    colors: Image.Image
    rooms: Mask
    hidden: Mask  # those whose walls cannot be told


def empty_rooms(image: Image.Image, ink: Bytes, pitch: float) -> Emptied | None:
    """The picture with floor in such rooms, and their walls drawn again. None if it has none."""
    thick = erode(chroma_of(image) > VIVID, reach := int(pitch / 5) + 1)
    if not thick.any():
        return None
    colors, (labels, areas), plain = np.asarray(image), components(thick), ~dilate(thick, 2 * reach)
    parts = plain & (ink < BARE), plain & (ink > HEAVY)
    if len(areas) > MOST_SPOTS or not all(part.any() for part in parts):
        return None
    floor, wall = (np.median(colors[part][:: part.sum() // 5000 + 1], axis=0) for part in parts)
    emptied, rooms, hidden = colors.copy(), np.zeros_like(thick), np.zeros_like(thick)
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        color = np.median(colors[rows, columns][labels[rows, columns] == label], axis=0)
        if box := _room(colors, Box(columns.start, rows.start, columns.stop, rows.stop), color, pitch):
            window = box.inset(-FRINGE).slices
            if (widths := _wall_widths(colors[window] - floor, color - floor, wall - floor)) is None:
                hidden[box.slices] = True
            elif widths.any():
                _redraw(emptied[window], floor, wall, widths)
                rooms[box.inset(FRINGE).slices] = True
    return Emptied(Image.fromarray(emptied), rooms, hidden) if rooms.any() or hidden.any() else None


def _wall_widths(window: Floats, mark: Floats, wall: Floats) -> Floats | None:
    """On each side, or None where that is unclear. All colors are given less the floor's."""
    apart = wall - mark * (wall @ mark) / max(mark @ mark, 1)
    sides = (np.rot90(window, turns)[: 2 * FRINGE, 2 * FRINGE : -2 * FRINGE] for turns in range(4))
    sums = np.array([np.median(side.sum(axis=0), axis=0) for side in sides])
    normal = np.cross(mark, wall)
    if apart @ apart < DISTINCT**2 or abs(sums @ normal).max() > OTHER_COLOR * np.linalg.norm(normal):
        return None
    widths = sums @ apart / (apart @ apart)
    if widths.max() < FAINTEST:
        return np.zeros(4, np.float32)
    shares = (widths - widths.min()) / np.clip(np.ptp(widths), FAINTEST, 1)  # some side must be open
    is_clear = shares.max() > WALL and not ((shares > NO_WALL) & (shares < WALL)).any()
    is_clear &= np.linalg.norm(apart) > DISTINCT * (1 + 2 * widths.min())  # what an open side shows is noise
    return np.maximum(widths, 1) * (shares >= WALL) if is_clear else None


def _room(colors: Bytes, core: Box, color: Floats, pitch: float) -> Box | None:
    """The rectangle of this color round its `core`, if it has a room's size and lies clear of the picture's edge."""
    left, top = (max(start - int(pitch / 3) - 2, 0) for start in core[:2])
    window = colors[top : core.bottom + int(pitch / 3) + 2, left : core.right + int(pitch / 3) + 2]
    same = dilate(erode(np.linalg.norm(window - color, axis=2) < SAME_COLOR, 2), 2)
    box = box_round(same, True)
    is_room = SIDES[0] * pitch < min(box.size) and max(box.size) < SIDES[1] * pitch and same[box.slices].mean() > FILLED
    box = Box(*np.add(box, (left, top) * 2).tolist())
    is_clear = min(*box[:2], colors.shape[1] - box.right, len(colors) - box.bottom) >= FRINGE
    return box if is_room and is_clear and min(box.size) > 3 * FRINGE else None


def _redraw(window: Bytes, floor: Floats, wall: Floats, widths: Floats) -> None:
    """The corners stay as they are, since other walls end there."""
    window[FRINGE:-FRINGE] = window[:, FRINGE:-FRINGE] = floor
    for turns, width in enumerate(widths):
        if width:
            np.rot90(window, turns)[max(FRINGE - round(width) - 1, 0) : FRINGE, 1:-1] = wall
