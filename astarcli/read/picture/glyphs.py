"""The characters in a screenshot of fixed-width text, sorted by their looks. None of them is recognized."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from scipy import ndimage

from astarcli.grid.border import box_round
from astarcli.grid.morphology import components, dilate, erode, sides_of
from astarcli.maze import Mask
from astarcli.read.picture.network import Floats

MOST_PIXELS = 4_000_000  # that are looked at
FEWEST = 30  # of the commonest glyph
COMMON = 0.22  # its share of all, which no letter has in prose
MOSTLY_TYPE = 0.8  # of the ink among the glyphs
DENSE = 0.22  # of the cells, at least, hold a glyph. Dashed walls fill fewer
LOWEST = 5  # pixels, of a glyph that is not a dot or a dash
LINE_HEIGHTS = 0.95, 4  # of a glyph's height: the least and the most
WIDTHS = 0.38, 0.68  # of the line height
SAMPLED = 300  # lines of pixels
PERIOD, TEETH = 4, 5  # the most cells in a period, and the multiples of it that are compared
FAINTEST_ECHO = 0.03  # of a perfect one
BARE, BARS = 0.25, 0.9  # of the mean: the most ink between two lines, and the most where bars reach across
ACROSS, DOWN = 7, 12  # samples of a glyph
SAME = 0.88  # the cosine between two prints of one glyph
SEEDS = 150
BLANK, RARE = -1, -2


class Glyphs(NamedTuple):
    columns: NDArray[np.intp]  # their edges, in pixels
    rows: NDArray[np.intp]
    kinds: NDArray[np.intp]  # [row, column]: from 0 for the commonest, or BLANK or RARE
    shapes: Floats  # [kind, y, x]
    is_light: bool

    @property
    def are_strokes(self) -> bool:
        """Whether the commonest two are straight lines, which may be the pieces of cracked or dashed walls."""
        inks = (shape > shape.max() / 2 for shape in self.shapes[:2])
        return all(ink.any(axis=1).sum() <= DOWN // 3 or ink.any(axis=0).sum() <= ACROSS // 2 for ink in inks)


class Cut(NamedTuple):
    edges: Floats
    pitch: float
    severed: float  # the ink on its edges, as a share of the mean
    is_even: bool  # unlike one that leaves every other row blank


def find_glyphs(image: Image.Image) -> Glyphs | None:
    """None unless its ink is mostly thin strokes in lines of type, of which one glyph makes a good part."""
    factor = math.ceil(math.sqrt(math.prod(image.size) / MOST_PIXELS))
    gray = np.asarray((small := image.reduce(factor)).convert("L"))
    if not (found := _type_in(gray)):
        return None
    ink, height, paper = found
    cuts = [cut for cut in _cuts(ink, *np.multiply(LINE_HEIGHTS, height)) if cut.is_even]
    lines = [cut for cut in cuts if cut.severed < BARE] or [cut for cut in cuts[-1:] if cut.severed < BARS]
    if not lines or _is_bold(ink, int(lines[0].pitch / 7 + 0.5)):
        return None
    if not (cells := list(_cuts(ink.T, *np.multiply(WIDTHS, lines[0].pitch)))):
        return None
    rows, columns = lines[0].edges, min(cells, key=lambda cut: cut.severed).edges
    colors = np.asarray(small)
    backdrop = np.median(colors[dilate(ink, 3) & (gray == paper)], axis=0).astype(np.int16)
    strokes = Image.fromarray(abs(colors - backdrop).astype(np.uint8) * dilate(ink, 1)[..., None])
    kinds, shapes = _sorted(_prints(strokes, columns, rows))
    if (kinds == 0).sum() < max(FEWEST, COMMON * (kinds != BLANK).sum()) or _is_halved(kinds):
        return None
    if (kinds[box_round(kinds == 0, True).slices] != BLANK).mean() < DENSE:
        return None
    x, y = (
        (edges * factor).round().astype(np.intp).clip(0, side)
        for edges, side in ((columns, image.width), (rows, image.height))
    )
    return Glyphs(x, y, kinds, shapes, bool(gray[ink].mean() > paper))


def _type_in(gray: NDArray[np.uint8]) -> tuple[Mask, float, int] | None:
    """The ink that lies in low pieces, how high the taller ones are, and the gray behind them."""
    sample = gray[::2, ::2]
    contrast = dilate(sample, 2) - erode(sample, 2)
    is_busy = contrast > contrast.max() / 3
    paper = int(np.bincount(sample[is_busy], minlength=1).argmax())
    least = max(np.median(contrast[is_busy]) / 3, 20) if is_busy.any() else 255
    labels, areas = components((gray > paper + least) | (gray < paper - least), diagonal=True)
    if len(areas) < FEWEST:
        return None
    heights = sides_of(labels)[:, 0]
    is_low = (heights < len(gray) / 5) & (areas > 0)
    ink = is_low[labels]
    (top, bottom), (left, right) = (
        ink.sum(axis=axis).cumsum().searchsorted(np.multiply(areas[is_low].sum(), (0.05, 0.95))) for axis in (1, 0)
    )
    if ink[top:bottom, left:right].sum() <= MOSTLY_TYPE * np.count_nonzero(labels[top:bottom, left:right]):
        return None  # drawn walls, with numbers or dots between them
    heights = heights[is_low & (heights >= LOWEST)]
    return (ink, float(np.quantile(heights, 0.3)), paper) if len(heights) >= FEWEST / 3 else None


def _is_bold(ink: Mask, reach: int) -> bool:
    """Whether it is mostly solid shapes, such as tiles."""
    return bool(2 * np.count_nonzero(dilate(erode(ink, reach), reach)) > np.count_nonzero(ink))


def _is_halved(kinds: NDArray[np.intp]) -> bool:
    """Whether the commonest kind is half of a square figure: it keeps to every other column, beside its other half."""
    y, x = np.nonzero(kinds[:, 1:-1] == 0)
    beside = max((kinds[y, x + side] != BLANK).mean() for side in (0, 2))
    return bool(abs((x % 2).mean() - 0.5) > 0.45 and beside > 0.9)


def _cuts(ink: Mask, least: float, most: float) -> Iterator[Cut]:
    """Into rows of cells, the finest first. A maze repeats itself after a room and a wall, which may be several."""
    profile, middles = ink.sum(axis=1), np.arange(len(ink)) + 0.5
    period = _period(ink, least, min(PERIOD * most, len(ink) / 4))
    for parts in range(int(period / least), int(period / most), -1):
        edges = _barest(profile, pitch := period / parts)
        severed = np.bincount(np.arange(len(edges)) % parts, np.interp(edges, middles, profile, 0, 0))
        held = np.bincount(np.arange(len(edges) - 1) % parts, np.diff(np.interp(edges, middles, profile.cumsum())))
        yield Cut(edges, pitch, severed.max() * pitch / held.mean(), held.min() > held.max() / 12)


def _period(ink: Mask, least: float, most: float) -> float:
    """The shift whose first few multiples best repeat the corners of the ink, or 0."""
    columns = np.flatnonzero(ink[:, 1:].any(axis=0))
    columns = columns[:: len(columns) // SAMPLED + 1]
    corners = np.diff(ink[:, columns + 1].astype(np.float32) - ink[:, columns], axis=0)
    power = (abs(np.fft.rfft(ndimage.gaussian_filter1d(corners, 0.7, axis=0), 2 * len(ink), axis=0)) ** 2).sum(axis=1)
    echoes = np.fft.irfft(power, 8 * len(ink))[: 4 * len(ink)]  # in quarters of a pixel

    def comb(shifts: NDArray[Any], teeth: int) -> Any:
        return np.interp(4 * np.outer(shifts, np.arange(1, teeth + 1)), np.arange(len(echoes)), echoes).mean(axis=1)

    strengths = comb(shifts := np.arange(least, most, 0.02), TEETH)
    if strengths.max(initial=0) <= FAINTEST_ECHO * echoes[0]:
        return 0
    shifts = shifts[strengths.argmax()] + np.linspace(-0.15, 0.15, 151)
    return float(shifts[comb(shifts, int(len(ink) / shifts[0])).argmax()])


def _barest(profile: NDArray[np.intp], pitch: float) -> Floats:
    """The edges of this pitch that cut the least ink."""
    tried = (np.arange(-1, len(profile) / pitch + 1) + np.arange(32)[:, None] / 32) * pitch
    smooth = profile + 0.2 * ndimage.gaussian_filter1d(profile * 1.0, pitch / 4)  # for the middle of a wide gap
    edges: Floats = tried[np.interp(tried, np.arange(len(profile)) + 0.5, smooth, 0, 0).sum(axis=1).argmin()]
    return edges[(edges > -pitch / 2) & (edges < len(profile) + pitch / 2)]


def _prints(strokes: Image.Image, x: Floats, y: Floats) -> Floats:
    """[shift, row, column, sample]. A glyph may stand half a pixel off its place, so it is cut out five ways."""
    spare, size = int(y[1] - y[0]), (ACROSS * (len(x) - 1), DOWN * (len(y) - 1))
    padded = strokes.crop((-spare, -spare, strokes.width + spare, strokes.height + spare))
    padded, box = padded.filter(ImageFilter.GaussianBlur(0.5)), np.add([x[0], y[0], x[-1], y[-1]], spare)
    shifts = ((0, 0), (0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5))
    cuts = np.array([padded.resize(size, Image.Resampling.BILINEAR, tuple(box + shift * 2)) for shift in shifts])
    cells = cuts.reshape(len(shifts), len(y) - 1, DOWN, len(x) - 1, ACROSS, 3).swapaxes(2, 3)
    return cells.reshape(*cells.shape[:3], -1)


def _sorted(prints: Floats) -> tuple[NDArray[np.intp], Floats]:
    """Each cell's kind, and each kind's shape."""
    inner = prints[0].reshape(*prints.shape[1:3], DOWN, ACROSS, 3)[:, :, :, 2:-2].max(axis=(2, 3, 4))
    is_inked = inner > inner.max() / 5  # a neighbor may reach into a blank
    units = prints[:, is_inked].astype(np.float32)
    units -= units.mean(axis=-1, keepdims=True)
    units /= np.linalg.norm(units, axis=-1, keepdims=True) + 1
    kinds, shapes = np.full(units.shape[1], RARE), list[Floats]()
    while len(rest := np.flatnonzero(kinds == RARE)):
        some = units[0, rest[:: len(rest) // SEEDS + 1]]
        alike = some @ some.T > SAME
        shape = some[alike[alike.sum(axis=1).argmax()]].mean(axis=0)
        members = rest[(units[:, rest] @ shape).max(axis=0) > SAME * np.linalg.norm(shape)]
        if len(members) < 3:
            break
        kinds[members] = len(shapes)
        shapes.append(shape)
    table = np.full(is_inked.shape, BLANK)
    table[is_inked] = kinds
    return table, np.reshape(shapes, (-1, DOWN, ACROSS, 3)).sum(axis=3)
