"""Spots of a strong color that is found nowhere else in the picture."""

import numpy as np
from PIL import Image, ImageChops
from scipy import ndimage

from astarcli.grid.morphology import Bytes, components, dilate, erode, sides_of
from astarcli.maze import Mask
from astarcli.read.picture.decode import LUMA
from astarcli.read.picture.ink import FAINT, WEAK, darkest, lightest

VIVID = 70  # of 255: the least chroma
HUES = 18
LARGEST = 5  # rooms across
COMPACT = 0.4  # of the square round it
LIKELY = 170  # of 255: that such a spot is a mark
MOST_SPOTS = 12
FRINGE = 2  # pixels over which paint fades out
NOISE = 6  # of 255


def chroma_of(image: Image.Image) -> Bytes:
    return np.asarray(ImageChops.subtract(lightest(image), darkest(image)))


def find_paint(image: Image.Image, pitch: float, walls: Mask | None = None) -> Bytes:
    """How likely each pixel is a mark, by its color alone. A stroke that lies on known `walls` is none."""
    chroma = chroma_of(image)
    chances, tinted = np.zeros(chroma.shape, np.uint8), chroma > VIVID // 2
    if chroma.max() <= VIVID:
        return chances
    colors = Image.fromarray(np.asarray(image)[tinted][None]).convert("HSV")
    hues = (np.asarray(colors)[0, :, 0].astype(np.uint16) * HUES + 128) // 256 % HUES
    counts = np.bincount(hues, minlength=HUES)
    counts = counts + np.roll(counts, 1) + np.roll(counts, -1)  # a hue may straddle two bins
    rare = np.zeros_like(tinted)
    rare[tinted] = (counts < min(2 * (LARGEST * pitch) ** 2, max(chroma.size / 8, 2 * pitch**2)))[hues]
    labels, areas = components(rare & (chroma > VIVID), diagonal=True)
    kin = np.bincount(labels[tinted], counts[hues], len(areas)) / areas.clip(1)
    windows = ndimage.find_objects(labels)
    largest = min(LARGEST * pitch, max(2.5 * pitch, max(image.size) / 15))
    for label in np.argsort(-areas)[: min(MOST_SPOTS, len(windows))]:
        spot = labels[window := windows[label - 1]] == label
        side, share = max(spot.shape), areas[label] / kin[label]
        is_compact = areas[label] >= COMPACT * side**2
        is_wall = walls is not None and not is_compact and walls[window][spot].mean() > 0.5
        if (
            not is_wall
            and (side >= pitch / 6 or share == 1)
            and side <= largest
            and share >= (0.2 if is_compact else 0.5)
        ):
            chances[window][spot] = np.interp(share, (0.2, 0.45), (LIKELY / 2, LIKELY))
    return chances


def wipe_paint(ink: Bytes, image: Image.Image, paint: Mask, light_walls: bool) -> Bytes:
    """In and round each spot, ink is only what is darker than the spot itself.

    That keeps a wall that shows through it or touches it.
    """
    if not paint.any():
        return ink
    wiped, picture, (labels, _) = ink.copy(), np.asarray(image), components(paint, diagonal=True)
    for label, window in enumerate(ndimage.find_objects(labels), 1):
        rows, columns = (slice(max(part.start - FRINGE - 1, 0), part.stop + FRINGE + 1) for part in window)
        colors, spot = picture[rows, columns].astype(np.int16), labels[rows, columns] == label
        colors, beyond, near = 255 - colors if light_walls else colors, ink[rows, columns], dilate(spot, FRINGE)
        found = np.where(near, np.minimum(beyond, WEAK - 1), beyond) * ~dilate(paint[rows, columns], 1)
        gray = colors @ LUMA
        for lightness in (gray, np.where(gray < np.median(gray[spot]) + 2 * NOISE, colors.max(axis=2), 255)):
            own = np.median(lightness[spot])
            found = np.maximum(found, (own - lightness - NOISE) * 255 / max(0.6 * (own - lightness.min()), 5 * NOISE))
        is_ours = spot | ~paint[rows, columns]
        found *= is_ours
        near, (pieces, _) = near & is_ours, components(found > FAINT, diagonal=True)
        found *= np.isin(pieces, pieces[~near & (pieces > 0)])  # a wall goes on beyond the spot
        floors, _ = components(found <= FAINT)
        inner = np.bincount(floors[spot & (floors > 0)], minlength=1).argmax()
        most = 255 if (floors[~near] == inner).any() else WEAK - 1  # an outline that shuts the spot in is no wall
        wiped[rows, columns][near] = found[near].clip(0, most)
    return wiped


def hiding_places(marks: Mask, walls: Mask, corridor: float) -> Mask:
    """The marks that may hide a wall: they are wider than a corridor, and no wall shows through them."""
    if not marks.any():
        return marks
    labels, areas = components(marks, diagonal=True)
    pieces, sizes = components(walls, diagonal=True)
    showing = np.bincount(labels[erode(marks, 2) & (sizes > 8 * corridor)[pieces]], minlength=len(areas))
    hides: Mask = ((sides_of(labels).min(axis=1) > 1.1 * corridor + 1) & (showing < corridor / 2))[labels]
    return hides
