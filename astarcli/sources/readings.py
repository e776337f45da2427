"""The several ways in which a picture's walls were seen, kept so that a route can be checked against them."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


class Blocks(NamedTuple):
    """A grid over a part of a picture, whose cells are squares of `side` pixels."""

    box: tuple[int, int, int, int]  # left, top, right, bottom
    side: int = 1

    def to_grid(self, pixel: tuple[int, int]) -> tuple[int, int]:
        x, y = ((np.clip(pixel, self.box[:2], np.subtract(self.box[2:], 1)) - self.box[:2]) // self.side).tolist()
        return x, y

    def to_picture(self, cell: tuple[int, int]) -> tuple[int, int]:
        middle = np.multiply(cell, self.side) + self.side // 2 + self.box[:2]
        x, y = np.minimum(middle, np.subtract(self.box[2:], 1)).tolist()
        return x, y


class Walls(NamedTuple):
    likely: Mask
    possible: Mask
    certain: Mask
    rivals: tuple[Mask, ...] = ()  # as each look saw them
    source: Literal["colors", "ink", "network"] = "colors"  # what drew the likely ones; flat colors are exact
    blur: float = 0  # pixels of doubt along their edges, in the clearest look


class Readings(NamedTuple):
    blocks: Blocks
    walls: Walls  # each with the margin, if that is closed
    hidden: Mask  # by marks that are wide enough to cover a wall
    corridor: float  # in blocks
    borne_out: tuple[tuple[int, int], ...] = ()  # stops that have been judged, and left no doubt
