"""The lattice of a picture that is made of upright squares of one size, and a thumbnail of each tile.

A mean over one pitch cancels whatever the tiles share, such as grid lines and texture. Such means differ most from
their neighbors when they lie on the tiles, and least when they straddle them.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from astarcli.frame import Cell
from astarcli.grid.border import Box
from astarcli.read.picture.network import Floats

SAMPLES = 8  # across a tile
FINEST = 6  # pixels across a tile
FEWEST, MOST = 5, 150  # tiles across the picture
LINES = 96  # of pixels, that are sampled to find the pitch
STEP = 1.12  # from one pitch that is tried to the next
CHANCE = 0.4  # the strength that a wave of one period may have by chance
SQUARE = 1.015  # the most that a tile is longer than it is wide
TRIES = 3
FLAT = 0.2  # of the mean difference: a stretch with less has no say


class Wave(NamedTuple):
    strength: float  # as a share of the mean, beyond chance
    pitch: float
    phase: float  # a crest, in pixels


class Tiles(NamedTuple):
    columns: NDArray[np.intp]  # their edges, in pixels
    rows: NDArray[np.intp]
    colors: Floats  # [row, column, y, x, channel]

    def within(self, box: Box) -> "Tiles":
        left, top, right, bottom = box
        return Tiles(self.columns[left : right + 1], self.rows[top : bottom + 1], self.colors[box.slices])

    def at(self, pixel: Cell) -> Cell:
        x, y = pixel
        return int(self.columns.searchsorted(x, "right")) - 1, int(self.rows.searchsorted(y, "right")) - 1


def find_tiles(image: Image.Image) -> Iterator[Tiles]:
    """The likeliest lattices, best first."""
    pixels, finest = np.asarray(image), max(FINEST, max(image.size) / MOST)
    across, down = _sums(pixels), _sums(pixels.swapaxes(0, 1))
    pitches = finest * STEP ** np.arange(np.log(min(image.size) / FEWEST / finest) / np.log(STEP))
    waves = [_wave(across, pitch) for pitch in pitches]
    peaks = [wave for index, wave in enumerate(waves) if wave == max(waves[max(index - 1, 0) : index + 2])]
    pairs = [(wave, _wave(down, wave.pitch)) for wave in peaks if wave.strength > 0]
    # A texture makes strong waves too, at a fraction of the pitch.
    for x, y in sorted(pairs, key=lambda pair: -min(pair).strength * pair[0].pitch ** 0.5)[:TRIES]:
        if y.strength > 0:
            yield _cut(image, *(_edges(sums, max(x, y).pitch) for sums in (across, down)))


def _cut(image: Image.Image, x: Floats, y: Floats) -> Tiles:
    spare = int(max(x[1] - x[0], y[1] - y[0])) + 1
    padded = Image.fromarray(np.pad(np.asarray(image), ((spare, spare), (spare, spare), (0, 0)), "edge"))
    size, box = (SAMPLES * (len(x) - 1), SAMPLES * (len(y) - 1)), np.add([x[0], y[0], x[-1], y[-1]], spare)
    colors = np.asarray(padded.resize(size, Image.Resampling.HAMMING, tuple(box), reducing_gap=2), np.float32)
    columns, rows = (
        edges.round().astype(np.intp).clip(0, side) for edges, side in ((x, image.width), (y, image.height))
    )
    return Tiles(columns, rows, colors.reshape(len(y) - 1, SAMPLES, -1, SAMPLES, 3).swapaxes(1, 2))


def _sums(pixels: NDArray[np.uint8]) -> Floats:
    """Running sums along some of the rows, indexed [x, row and channel]."""
    # Multiples of the golden ratio, since a fixed stride could match the board's own.
    rows = pixels[(np.arange(LINES) * (5**0.5 - 1) / 2 % 1 * len(pixels)).astype(np.intp)]
    return np.pad(rows.swapaxes(0, 1).reshape(rows.shape[1], -1).cumsum(axis=0, dtype=np.float32), ((1, 0), (0, 0)))


def _wave(sums: Floats, about: float, within: float = STEP**0.6) -> Wave:
    """The strongest one, of about this pitch, in the differences between neighboring means."""
    width = round(about)
    steps = sums[2 * width :] - 2 * sums[width:-width] + sums[: -2 * width]
    energy, count = np.einsum("ij,ij->i", steps, steps), 16 << len(sums).bit_length()  # a quick length
    energy /= ndimage.uniform_filter1d(energy, 3 * width) + FLAT * energy.mean() + 1  # so that no one edge rules
    spectrum = np.fft.rfft(energy - energy.mean(), count) / (total := energy.sum() + 1)
    low, high = round(count / about / within), round(count / about * within) + 1
    peak = low + int(abs(spectrum[low:high]).argmax())
    strength, turns = abs(spectrum[peak]) - CHANCE * (width / total) ** 0.5, np.angle(spectrum[peak]) / 2 / np.pi
    return Wave(float(strength), count / peak, width - float(turns) * count / peak)


def _edges(sums: Floats, about: float) -> Floats:
    """Of the tiles that lie at least half in the picture: near the wave's crests, and on the most contrast."""
    (_, pitch, phase), length = _wave(sums, about, SQUARE), len(sums) - 1
    contrast = np.convolve(abs(np.diff(sums, 2, axis=0)).sum(axis=1), np.bartlett(2 * int(pitch / 12) + 5), "same")
    crests = np.arange((phase + pitch / 2) % pitch - pitch / 2, length + pitch / 2, pitch)
    first, last = (shift.ravel() for shift in np.meshgrid(*[np.linspace(-0.12, 0.12, 17) * pitch] * 2))
    tried = crests + np.linspace(first, last, len(crests), axis=1)
    edges: Floats = tried[np.interp(tried, np.arange(1, length), contrast, 0, 0).sum(axis=1).argmax()]
    return edges
