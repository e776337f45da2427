"""Whether an arrow or a word beside an end calls it the start or the goal."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from astarcli.frame import Cell
from astarcli.grid.border import around, box_round
from astarcli.grid.morphology import components, dilate
from astarcli.maze import Mask
from astarcli.read.picture.network import Floats

WORDS = {"start": 1, "enter": 1, "entrance": 1, "begin": 1, "end": -1, "finish": -1, "exit": -1, "goal": -1}
REACH, NEAR = 7, 2.5  # corridor widths: where a sign may lie, and where it must begin
CONTRAST = 60  # of 255
LIKENESS, LEAD = 0.55, 0.08  # the least correlation with a word, and the least lead over those of the other sense
THUMBNAIL = (40, 12)


def sense_of(image: Image.Image, walls: Mask, outside: Mask, end: Cell, corridor: float) -> int:
    """1 for the start, -1 for the goal, and 0 if no sign says."""
    corridor = max(corridor, 12)
    rows, columns = around(end, int(REACH * corridor))
    step = int(corridor // 24) + 1
    window = np.s_[rows.start : rows.stop : step, columns.start : columns.stop : step]
    walls, outside, corridor = walls[window], outside[window], corridor / step
    box = columns.start, rows.start, min(columns.stop, image.width), min(rows.stop, image.height)
    colors = np.asarray(image.reduce(step, box), np.int16)
    y, x = np.indices(walls.shape)
    offsets = x - (end[0] - columns.start) / step + 1j * (y - (end[1] - rows.start) / step)
    if not (near := (abs(offsets) < NEAR * corridor) & ~walls).any():
        return 0
    tints = colors - np.median(colors[near], axis=0)
    ink = (abs(tints).max(axis=2) > CONTRAST) & ~dilate(walls, 1)
    pieces, areas = components(ink, diagonal=True)
    ink = (areas > 5)[pieces]
    words, _ = components(dilate(ink, 1 + int(corridor / 10)))
    signs = [ink & (words == label) for label in np.unique(words[ink & near])[:8]]
    signs = [sign for sign in signs if _is_one_ink(tints[sign])]
    senses = [_word_sense(sign) for sign in signs]
    if (outward := offsets[outside & (abs(offsets) < corridor)].sum()) and not any(senses):
        turned = offsets * abs(outward) / outward
        senses = [_arrow_sense(turned[sign]) for sign in signs if np.ptp(pieces[sign]) == 0]
    return int(np.sign(sum(senses)))


def _is_one_ink(tints: Floats) -> bool:
    """Whether they all differ from the paper in the same way, unlike the pixels of clip art."""
    return bool(np.linalg.norm((tints / np.linalg.norm(tints, axis=1, keepdims=True)).mean(axis=0)) > 0.985)


def _arrow_sense(points: Floats) -> int:
    """Each point is outward + i across. An arrow's head is widest at its back, and tapers evenly to its tip."""
    along = (points.real - points.real.min()).round().astype(int)
    low, high = np.full(along.max() + 1, np.inf), np.full(along.max() + 1, -np.inf)
    np.minimum.at(low, along, points.imag)
    np.maximum.at(high, along, points.imag)
    low, high = low[low <= high], high[low <= high]
    widths = high - low + 1
    if widths.max() < 5 or np.median(abs(low + high - np.median(low + high))) > 0.25 * widths.max():
        return 0
    for sense, profile in ((1, widths), (-1, widths[::-1])):
        head, back = np.split(profile / profile.max(), [profile.argmax() + 1])
        is_tapered = (
            len(head) > max(3, 0.35 * profile.max()) and abs(head - np.linspace(0.1, 1, len(head))).mean() < 0.1
        )
        if is_tapered and (back > 0.6).sum() < len(head) / 3:
            return sense
    return 0


def _word_sense(ink: Mask) -> int:
    box = box_round(ink, True)
    if box.size[1] < 5 or box.size[0] < 1.6 * box.size[1]:
        return 0
    seen, best = _thumbnail(Image.fromarray(ink[box.slices] * np.uint8(255))), {1: 0.0, -1: 0.0}
    for sense, shape, template in _templates():
        best[sense] = max(best[sense], float(seen @ template) - 0.3 * abs(np.log(box.size[0] / box.size[1] / shape)))
    return int(np.sign(best[1] - best[-1])) if max(best.values()) > max(LIKENESS, min(best.values()) + LEAD) else 0


def _thumbnail(word: Image.Image) -> Floats:
    small = word.resize(THUMBNAIL, Image.Resampling.BILINEAR).filter(ImageFilter.GaussianBlur(0.7))
    values = np.asarray(small, np.float32).ravel()
    unit: Floats = (values - values.mean()) / (np.linalg.norm(values - values.mean()) + 1e-6)
    return unit


@cache
def _templates() -> list[tuple[int, float, Floats]]:
    """Each word in each case, plain and bold: its sense, its width over its height, and its thumbnail."""
    templates, font = [], ImageFont.load_default(28)
    for word, sense in WORDS.items():
        for text, boldness in ((case(word), bold) for case in (str.lower, str.title, str.upper) for bold in (0, 1)):
            sheet = Image.new("L", (180, 40))
            ImageDraw.Draw(sheet).text((2, 2), text, 255, font, stroke_width=boldness)
            sheet = sheet.crop(sheet.getbbox())
            templates.append((sense, sheet.width / sheet.height, _thumbnail(sheet)))
    return templates
