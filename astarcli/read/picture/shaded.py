"""The evidence in a picture of many shades.

Its own ink draws the walls where that agrees with the network, or is too fine for it. Else the network draws them.
"""

import numpy as np
from PIL import Image

from astarcli.errors import MazeError
from astarcli.frame import Cell
from astarcli.grid.border import Box
from astarcli.grid.morphology import Bytes, components, dilate, erode, thin
from astarcli.grid.widths import NARROW, typical_widths
from astarcli.limits import check_size
from astarcli.maze import Mask
from astarcli.read.hints import Hints
from astarcli.read.picture.decode import MAX_ANALYZED
from astarcli.read.picture.evidence import (
    LIKELY,
    POSSIBLE,
    SURE,
    Evidence,
    from_looks,
    from_pixels,
    loose_figures,
    solid_marks,
)
from astarcli.read.picture.ink import BARE, FAINT, HEAVY, STRONG, WEAK, Tone, agreement, best_tone, close_cracks, ink_of
from astarcli.read.picture.looks import FINEST_PITCH, WALL, Look, find_scale, look_closely
from astarcli.read.picture.page_frame import without_frame
from astarcli.read.picture.paint import find_paint, wipe_paint
from astarcli.read.picture.rooms import empty_rooms
from astarcli.read.picture.stamps import without_stamps
from astarcli.sources.readings import Blocks, Walls

GRID_PITCH = 24  # blocks from room to room, at least; twice as many where the walls are hairlines
PIXEL_PITCH = 4.5  # pixels: a maze with smaller rooms is read by its ink alone
GRAINY = 0.004  # specks a pixel
SHUT = 0.6  # corridor widths: a narrower gap under a blot of ink is a wall that it touches
AGREEING, ROUGHLY_AGREEING = 0.985, 0.9


def read_shaded(image: Image.Image, hints: Hints, given: list[Cell]) -> Evidence:
    sample, box = find_scale(image, given)
    (tone, light_walls), pitch = best_tone(sample), sample.pitch / sample.zoom
    if overruled := hints.walls is not None and light_walls != (hints.walls == "light"):
        box, light_walls = Box(0, 0, *image.size), not light_walls
    is_hairline = typical_widths(sample.chances[WALL] > 0.5).true <= NARROW
    blocks = Blocks(box, max(1, int(pitch / GRID_PITCH / (1 + is_hairline))))
    check_size("The picture needs analysis and", *box.size, MAX_ANALYZED * blocks.side**2, "Scale it down, or crop it.")
    colors, pitch = image.reduce(blocks.side, box), pitch / blocks.side
    if pitch < FINEST_PITCH and _is_grain(ink_of(tone(colors), light_walls, pitch) > STRONG):
        raise MazeError("The picture is too grainy to tell walls from floor. Use a cleaner copy.")
    ink = ink_of(tone(colors), light_walls, pitch)
    if not overruled and pitch >= PIXEL_PITCH:
        emptied = empty_rooms(colors, ink, pitch)
        if seen := _looked_at(emptied.colors if emptied else colors, blocks, sample, tone, light_walls, pitch):
            if emptied:
                mark = np.maximum(seen.mark, emptied.rooms * np.uint8(255))
                seen = seen._replace(colors=colors, mark=mark, hidden=seen.hidden | emptied.hidden)
            return seen
    paint, nothing = find_paint(colors, pitch), np.zeros(ink.shape, np.bool_)
    ink = wipe_paint(ink, colors, paint > 0, light_walls)
    likely = close_cracks(ink, nothing, nothing, pitch)
    walls = Walls(likely, likely, ink > HEAVY, (ink > WEAK, ink > STRONG), "ink")
    return from_pixels(colors, blocks, walls, light_walls, paint)


def _looked_at(
    colors: Image.Image, blocks: Blocks, sample: Look, tone: Tone, light_walls: bool, pitch: float
) -> Evidence | None:
    """None if the maze is too fine for the network."""
    if not (looks := look_closely(colors, pitch, sample)):
        return None
    seen = from_looks(colors, blocks, looks, light_walls, pitch)
    if bare := without_stamps(colors, seen.walls.likely, light_walls, pitch):
        colors, looks = bare[0], look_closely(bare[0], pitch, sample)
        seen = from_looks(colors, blocks, looks, light_walls, pitch)
        seen = seen._replace(hidden=bare[1], mark=seen.mark * ~dilate(bare[1], 1))
    ink = ink_of(tone(colors), light_walls, pitch)
    seen = without_frame(seen, ink > WEAK)  # the network may see only part of a frame
    return _inked(seen, ink, pitch, is_fine=min(pitch, looks[0].pitch) < FINEST_PITCH) or _trimmed(seen, ink, pitch)


def _is_grain(ink: Mask) -> bool:
    """Whether it falls into specks, unlike the walls of a fine maze."""
    areas = components(ink, diagonal=True)[1]
    return bool(np.count_nonzero(areas[1:] <= 4) > GRAINY * ink.size > 20)


def _trimmed(seen: Evidence, ink: Bytes, pitch: float) -> Evidence:
    """Without the pale and doubtful fringes of its walls, such as shadows. That opens no gap."""
    walls, reach = seen.walls, int(pitch / 3)
    fringes = walls.likely & ~walls.certain & (ink < HEAVY) & dilate(ink >= HEAVY, reach)
    possible = walls.possible | erode(dilate(walls.likely, reach // 3), reach // 3)  # a crack stays in doubt
    return seen._replace(walls=walls._replace(likely=thin(walls.likely, fringes, reach), possible=possible))


def _inked(seen: Evidence, ink: Bytes, pitch: float, is_fine: bool) -> Evidence | None:
    """With the walls that the ink draws, less the figures that the network sees. None if the two do not agree."""
    likely, possible, certain, rivals, _, blur = seen.walls
    outside, painted = seen.margin > LIKELY, dilate(seen.solid, 2)
    figures = dilate(np.maximum(seen.mark, seen.door) > POSSIBLE, 1 + int(pitch / 8)) & ~dilate(likely, int(is_fine))
    if agreement((ink > WEAK) & ~figures & ~painted, likely & ~painted, certain & ~painted, outside, pitch) < (
        ROUGHLY_AGREEING if is_fine else AGREEING
    ):
        return None
    solid = solid_marks(ink > WEAK, seen, pitch) & ~painted
    covered, unseen = dilate(solid, 2), ~dilate(likely, 1)
    is_desk = outside & ~dilate(likely, 1) & dilate(erode(ink > FAINT, 1 + int(pitch / 3)), 2 + int(pitch / 3))
    in_margin = is_desk | (erode(seen.margin > SURE, int(pitch / 2)) & ~possible)
    is_inked = ink > BARE
    blots = covered & is_inked & ~loose_figures(ink > WEAK, covered)
    is_smudge = (ink < HEAVY) & ~dilate(possible, 1) & (not is_fine)
    is_gone = (figures & covered) | loose_figures(ink > WEAK, figures | unseen) | in_margin
    ink = (
        np.where(figures | is_smudge, np.minimum(ink, WEAK - 1), ink) * ~is_gone
    )  # weak ink stays unless it cuts off floor
    ink[likely & covered] = 255
    ink = wipe_paint(ink, seen.colors, seen.solid, seen.light_walls)
    drawn = close_cracks(ink, likely & ~painted & (not is_fine), outside, pitch)
    reach = int(SHUT * typical_widths(drawn & ~outside).false / 2)
    drawn |= blots & erode(dilate(drawn, reach), reach)
    borne_out = drawn | covered | erode(dilate(is_inked, 1), 1)  # more than a crack of bare paper outvotes a look
    rivals = tuple(np.where(painted, drawn, rival & borne_out) for rival in rivals)
    walls = Walls(drawn, drawn | (possible & covered), ink > HEAVY, (*rivals, *[ink > WEAK] * is_fine), "ink", blur)
    return seen._replace(walls=walls, solid=seen.solid | solid, hidden=seen.hidden | (blots & ~drawn))
