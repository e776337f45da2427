"""The colors that we draw with, and fitting a picture's own into a palette beside them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from astarcli.sources.picture import Picture

Color = tuple[int, int, int]

PATH: Color = (0, 255, 0)
END: Color = (255, 0, 0)
WAYPOINT: Color = (200, 0, 200)
WALL: Color = (0, 0, 0)
FLOOR: Color = (255, 255, 255)
KEPT_OUT: Color = (205, 205, 205)
DEAREST: Color = (140, 100, 60)

# Laid over the maze, as (color, opacity), for shades 1 to 3. On white and on black alike, no two are near in
# lightness, so they stay apart in gray and for color-blind eyes.
TINTS: tuple[tuple[Color, float], ...] = (((50, 125, 200), 0.5), ((240, 180, 60), 0.5), ((130, 110, 175), 1))
LUMA = np.array([0.299, 0.587, 0.114])

_TINTABLE_COLORS = 250 // (1 + len(TINTS))
_BAND = 1 << 18  # pixels worked on at a time, so that no temporary is as large as the picture
_SAMPLE = 1 << 16  # pixels that a photo's palette is chosen from


def bands(array: NDArray[Any]) -> Iterator[slice]:
    """Slices that take a large array a few rows at a time."""
    rows = max(1, _BAND // array.shape[1])
    return (slice(top, top + rows) for top in range(0, len(array), rows))


def to_image(picture: Picture) -> Image.Image:
    """The picture for Pillow. Indexed pixels are shared, not copied."""
    image = Image.fromarray(np.ascontiguousarray(picture.pixels))
    if picture.palette is not None:
        image.putpalette(picture.palette.tobytes())
    return image


def in_full_color(picture: Picture) -> Picture:
    return picture if picture.palette is None else Picture(np.asarray(to_image(picture).convert("RGB")))


def shrunk(picture: Picture, factor: int) -> Picture:
    """The mean color of each square of `factor` pixels a side."""
    if factor == 1:
        return picture
    rows = factor * (_BAND // (factor * picture.pixels.shape[1]) + 1)
    strips = (picture._replace(pixels=picture.pixels[top : top + rows]) for top in range(0, len(picture.pixels), rows))
    return Picture(np.vstack([np.asarray(to_image(strip).convert("RGB").reduce(factor)) for strip in strips]))


def tintable(picture: Picture) -> Picture:
    """The picture in so few colors that a GIF holds them under every tint, and the path and the ends besides."""
    return indexed(picture, _TINTABLE_COLORS)


def tinted(picture: Picture, shades: NDArray[np.uint8]) -> Picture:
    """A `tintable` picture under the tint of each pixel's shade."""
    pixels, palette = picture
    assert palette is not None
    indices = shades * np.uint8(len(palette))
    indices += pixels
    tints = [palette * (1 - opacity) + np.multiply(color, opacity) for color, opacity in TINTS]
    return Picture(indices, np.vstack([palette, *tints]).round().astype(np.uint8))


def exactly_indexed(picture: Picture, most: int) -> Picture | None:
    """The same colors in a palette of at most `most`, or None if there are too many."""
    if picture.palette is not None and len(picture.palette) <= most:
        return picture
    counts = to_image(picture).getcolors(most)
    if counts is None:
        return None
    used = np.array(sorted(value for _, value in counts), np.uint8)
    if picture.palette is not None:
        renumbered = np.zeros(256, np.uint8)
        renumbered[used] = np.arange(len(used))
        return Picture(_look_up(renumbered, picture.pixels), picture.palette[used])
    index_of = np.zeros(1 << 24, np.uint8)  # only the pages in use are ever touched
    index_of[_packed(used)] = np.arange(len(used))
    return Picture(_look_up(index_of, picture.pixels), used)


def indexed(picture: Picture, most: int) -> Picture:
    """The picture in at most `most` colors: its own if they fit, else those that best keep its look."""
    if exact := exactly_indexed(picture, most):
        return exact
    chosen = _choose_palette(picture, most)
    if picture.palette is not None:
        return Picture(_look_up(_nearest(picture.palette, chosen), picture.pixels), chosen)
    holder = to_image(Picture(np.zeros((1, 1), np.uint8), chosen))
    return Picture(np.asarray(to_image(picture).quantize(palette=holder, dither=Image.Dither.NONE)), chosen)


def commonest_colors(image: Image.Image, most: int) -> NDArray[np.uint8]:
    counts = sorted(image.getcolors(image.width * image.height) or [], reverse=True)
    return np.array([color for _, color in counts[:most]], np.uint8)


class FrameIndexer:
    """Gives a film's pixels the palette's nearest colors. Pillow's own way does not keep even those that are in it."""

    def __init__(self, palette: NDArray[np.uint8]) -> None:
        self._palette = palette
        self._last: tuple[NDArray[np.uint32], NDArray[np.uint8]] | None = None  # a frame's colors and its indices

    def __call__(self, image: Image.Image) -> Picture:
        """Only the pixels that differ from the last frame are looked up."""
        colors = np.frombuffer(image.tobytes("raw", "RGBX"), np.uint32)
        earlier, indices = self._last or (~colors, np.empty(len(colors), np.uint8))
        changed, indices = colors != earlier, indices.copy()
        used = np.unique(colors[changed])
        nearest = _nearest(used.view(np.uint8).reshape(-1, 4)[:, :3], self._palette)
        indices[changed] = nearest[used.searchsorted(colors[changed])]
        self._last = colors, indices
        return Picture(indices.reshape(image.height, image.width), self._palette)


def sample_of(picture: Picture, count: int) -> Picture:
    """One row of pixels in full color, from all over the picture."""
    height, width = picture.pixels.shape[:2]
    # Sample at multiples of the golden ratio: a fixed stride could match the maze's period and see only walls.
    spots = (np.arange(count) * (5**0.5 - 1) / 2 % 1 * (height * width)).astype(np.int64)
    return in_full_color(Picture(picture.pixels[np.divmod(spots, width)][None], picture.palette))


def _nearest(colors: NDArray[np.uint8], palette: NDArray[np.uint8]) -> NDArray[np.uint8]:
    distances = np.square(colors[:, None].astype(np.int32) - palette).sum(axis=2)
    nearest: NDArray[np.uint8] = distances.argmin(axis=1).astype(np.uint8)
    return nearest


def _choose_palette(picture: Picture, most: int) -> NDArray[np.uint8]:
    sample = sample_of(picture, _SAMPLE)
    # Covering the color space, not following the counts, keeps a small colored mark on a large gray page.
    reduced = to_image(sample).quantize(most, Image.Quantize.MAXCOVERAGE, kmeans=_SAMPLE // 50)
    return np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[:most]


def _look_up(table: NDArray[np.uint8], pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    result = np.empty(pixels.shape[:2], np.uint8)
    for rows in bands(pixels):
        result[rows] = table.take(pixels[rows] if pixels.ndim == 2 else _packed(pixels[rows]))
    return result


def _packed(colors: NDArray[np.uint8]) -> NDArray[np.integer]:
    red, green, blue = (colors[..., channel].astype(np.uint32) for channel in range(3))
    return red << 16 | green << 8 | blue
