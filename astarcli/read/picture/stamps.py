"""Strokes of color that sprawl over the maze and are no part of it: a watermark, or an answer that is drawn in."""

import numpy as np
from PIL import Image
from scipy import ndimage

from astarcli.grid.morphology import components, dilate, erode
from astarcli.grid.widths import typical_widths
from astarcli.maze import Mask
from astarcli.read.picture.paint import MOST_SPOTS, VIVID, chroma_of

MOST_TINTED = 0.25  # of the walls, and of the floor: past that, the maze itself has colors
DARKER = 0.65  # of a stroke's own lightness, where a wall shows through it


def without_stamps(image: Image.Image, walls: Mask, light_walls: bool, pitch: float) -> tuple[Image.Image, Mask] | None:
    """The picture as it is under them, and those that hide the walls that they cross. None if it has none."""
    chroma = chroma_of(image)
    tinted = chroma > VIVID // 2
    if chroma.max() <= VIVID or any(tinted[part].sum() >= MOST_TINTED * part.sum() for part in (walls, ~walls)):
        return None
    colors = 255 - np.asarray(image) if light_walls else np.array(image)
    labels, areas = components(dilate(tinted, 1 + int(pitch / 5)), diagonal=True)
    stamped, opaque, windows = False, np.zeros_like(tinted), ndimage.find_objects(labels)
    for label in np.argsort(-areas)[: min(MOST_SPOTS, len(windows))]:
        near = labels[window := windows[label - 1]] == label
        stroke, lightness = near & tinted[window], colors[window].max(axis=2)
        strength = np.quantile(chroma[window][stroke], 0.7)
        is_sprawling = min(near.shape) > 2 * pitch and max(near.shape) > 4 * pitch and stroke.mean() < 0.5
        if not (is_sprawling and strength > VIVID and walls[window][stroke].mean() < 0.55):
            continue
        hues = colors[window].argmax(axis=2)
        is_other = (chroma[window] > 1.4 * strength) | (stroke & (hues != np.bincount(hues[stroke]).argmax()))
        stroke &= ~dilate(erode(is_other, 1), 3)  # a mark that it touches
        stroke &= ~_dots(stroke, pitch)
        if not stroke.any():
            continue
        stamped = True
        core = erode(stroke & (chroma[window] > 0.6 * strength), 1)
        own, floor = np.quantile(lightness[stroke], 0.4), np.quantile(lightness[near], 0.9)
        colors[window][stroke] = np.minimum(lightness[stroke] * (floor / max(own, 1)), floor)[:, None]
        crosses = (dilate(stroke, 1) & ~tinted[window] & (lightness < floor / 3)).sum() > 2 * pitch
        if core.any() and crosses and (lightness[core] < DARKER * own).mean() < 0.03:
            opaque[window] |= stroke
    return (Image.fromarray(255 - colors if light_walls else colors), opaque) if stamped else None


def _dots(stroke: Mask, pitch: float) -> Mask:
    """Where a drawn answer is much thicker than elsewhere: an end's mark, in the same color."""
    reach = int(min(typical_widths(stroke).true, pitch) * 0.75) + 1
    dots: Mask = dilate(erode(stroke, reach), reach + 2)
    return dots if len(components(dots)[1]) <= 3 else np.zeros_like(stroke)
