"""A picture being drawn on, with hard edges so that the path and the ends keep their exact colors."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.frame import Cells
from astarcli.grid.lines import cells_along
from astarcli.render.colors import Color
from astarcli.sources.picture import Picture

Clip = Callable[[Any, Any], NDArray[np.bool_]]  # from rows and columns to whether those pixels may be painted
Shape = Callable[[Any, Any], NDArray[np.bool_]]  # from offsets in x and y to whether they lie in the shape

_BATCH = 1 << 16  # points drawn at a time, so that a long path needs no large temporary


class Canvas:
    """Draws on a picture in place. Its palette, if it has one, must have room for the inks."""

    def __init__(self, picture: Picture, inks: tuple[Color, ...]) -> None:
        self._pixels, palette = picture
        self._inks: dict[Color, Any] = {
            color: color if palette is None else len(palette) + index for index, color in enumerate(inks)
        }
        self.picture = Picture(
            self._pixels, None if palette is None else np.vstack([palette, np.array(inks, np.uint8)])
        )

    def dots(self, points: Cells, color: Color) -> None:
        """One pixel at each point."""
        for first in range(0, len(points), _BATCH):
            x, y = points[first : first + _BATCH].T
            self._paint(y, x, color)

    def line(self, points: NDArray[np.float64], width: int, color: Color) -> None:
        """A line through `points` with a round pen."""
        across = np.arange(width) - (width - 1) / 2
        pen = np.hypot(across[:, None], across) <= width / 2
        around = np.pad(pen, 1)
        # A pen that moves a pixel at a time covers new ground only with its rim.
        rim = pen & ~(around[2:, 2:] & around[2:, :-2] & around[:-2, 2:] & around[:-2, :-2])
        corners = np.floor(points - (width - 1) / 2).astype(np.int32)
        self._stamp(corners[:1], pen, color)
        for first in range(0, len(corners) - 1, _BATCH):
            self._stamp(cells_along(corners[first : first + _BATCH + 1]), rim, color)

    def cross(self, center: NDArray[np.float64], span: int, thickness: int, color: Color, clip: Clip | None) -> None:
        """A plus sign, on those of its pixels that lie in the picture and that `clip` allows."""
        thickness += (span - thickness) % 2  # or the arms could not be centered
        left, top = np.floor(center - (span - 1) / 2).astype(int).tolist()
        inset = (span - thickness) // 2
        for dx, dy in ((0, inset), (inset, 0)):
            x, y, right, bottom = max(left + dx, 0), max(top + dy, 0), left + span - dx, top + span - dy
            arm = self._pixels[y:bottom, x:right]
            arm[... if clip is None else clip(*np.ogrid[y : y + arm.shape[0], x : x + arm.shape[1]])] = self._inks[
                color
            ]

    def outline(self, center: NDArray[np.float64], span: int, thickness: int, color: Color, where: Clip) -> None:
        """A slightly larger cross, to lie under one of this size as its outline."""
        rim = 2 * max(1, thickness // 4)
        self.cross(center, span + rim, thickness + rim, color, where)

    def shape(self, center: NDArray[np.float64], reach: float, inside: Shape, color: Color, clip: Clip | None) -> None:
        """Those pixels within `reach` of the center that are `inside` the shape, and that `clip` allows."""
        height, width = self._pixels.shape[:2]
        left, top = np.floor(center - reach).clip(0).astype(int).tolist()
        right, bottom = np.ceil(center + reach).clip(0, (width, height)).astype(int).tolist()
        y, x = np.ogrid[top:bottom, left:right]
        chosen = inside(x + 0.5 - center[0], y + 0.5 - center[1])
        self._pixels[top:bottom, left:right][chosen if clip is None else chosen & clip(y, x)] = self._inks[color]

    def colors_at(self, y: Any, x: Any) -> NDArray[np.uint8]:
        pixels, palette = self.picture
        colors: NDArray[np.uint8] = pixels[y, x] if palette is None else palette[pixels[y, x]]
        return colors

    def _stamp(self, corners: Cells, shape: NDArray[np.bool_], color: Color) -> None:
        height, width = self._pixels.shape[:2]
        offsets = np.argwhere(shape)
        step = _BATCH // (len(corners) + 1) + 1
        for first in range(0, len(offsets), step):
            dy, dx = offsets[first : first + step].T[..., None]
            y, x = (corners[:, 1] + dy).clip(0, height - 1), (corners[:, 0] + dx).clip(0, width - 1)
            self._paint(y, x, color)

    def _paint(self, y: NDArray[Any], x: NDArray[Any], color: Color) -> None:
        """One index is twice as quick as two."""
        if self._pixels.flags.c_contiguous:
            flat = self._pixels.reshape(-1, *self._pixels.shape[2:])
            flat[y * np.intp(self._pixels.shape[1]) + x] = self._inks[color]
        else:
            self._pixels[y, x] = self._inks[color]
