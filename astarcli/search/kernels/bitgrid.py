"""The grid as bits, laid out once for each straight direction: a run then crosses 64 cells at a time.

A run must stop at a wall, and at a jump point: a cell beside floor that the cell before it could not reach, because a
wall has just ended on that side. Both are marked ahead of time (after Harabor and Grastien, 2014).
"""

from typing import Any

import numpy as np

from astarcli.intrinsics import Index, cython, native, trailing_zeros
from astarcli.search.kernels.queue import bit

FLOORS = cython.declare(cython.const[Index], 0)
STOPS = cython.declare(cython.const[Index], 1)
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@cython.final
@cython.cclass
class BitGrid:
    """Rows and columns, forward and backward, all end to end. A *position* is a cell as seen by one direction."""

    words: cython.ulonglong[:, ::1]  # [position // 64, FLOORS or STOPS]
    origins: Index[4]  # a position is origin + x * per_x + y * per_y
    per_x: Index[4]
    per_y: Index[4]

    def __init__(self, padded: Any, with_columns: bool, passable: Any = None) -> None:
        """Without columns, the positions for south and north are those for east and west, and mean nothing.

        Given the cells that are `passable`, runs stop at all others, and not at jump points.
        """
        floors = laid_out(padded, with_columns)
        words = np.full((len(floors), 2), np.iinfo(np.ulonglong).max, np.ulonglong)
        words[:, FLOORS] = floors
        self.words = memoryview(words)

        self.origins, self.per_x, self.per_y = [0] * 4, [0] * 4, [0] * 4
        column_bits, row_bits = [(size + 63) // 64 * 64 for size in padded.shape]
        along_rows = 0, 1, row_bits
        along_columns = (len(padded) * row_bits, column_bits, 1) if with_columns else along_rows
        direction: Index
        word: Index
        for direction, (origin, per_x, per_y) in enumerate([along_rows, along_columns]):
            self.origins[direction], self.origins[direction + 2] = origin, 64 * len(words) - 1 - origin
            self.per_x[direction], self.per_x[direction + 2] = per_x, -per_x
            self.per_y[direction], self.per_y[direction + 2] = per_y, -per_y
        if passable is not None:
            words[:, STOPS] = ~laid_out(passable, with_columns)
            return
        for direction in range(4):
            ends = self.position(direction, 0, 1), self.position(direction, padded.shape[1] - 1, len(padded) - 2)
            for word in range(min(ends) >> 6, (max(ends) >> 6) + 1):
                self.mark_stops(direction, word)

    @native(inline=True, raises=False)
    def position(self, direction: Index, x: Index, y: Index) -> Index:
        return self.origins[direction] + x * self.per_x[direction] + y * self.per_y[direction]

    @native(inline=True, raises=False)
    def run(self, position: Index) -> Index:
        """How far it is from `position` to the next stop, or 0 if that is a wall."""
        stop = self.next_stop(position)
        return (stop - position) & -self.is_floor(stop)

    @native(inline=True, raises=False)
    def next_stop(self, position: Index) -> Index:
        stop = position + 1
        stops = self.words[stop >> 6, STOPS] >> (stop & 63)
        while not stops:
            stop = (stop | 63) + 1
            stops = self.words[stop >> 6, STOPS]
        return stop + trailing_zeros(stops)

    @native(inline=True, raises=False)
    def is_stop(self, position: Index) -> Index:
        return self.words[position >> 6, STOPS] >> (position & 63) & 1

    @native(inline=True, raises=False)
    def is_floor(self, position: Index) -> Index:
        return self.words[position >> 6, FLOORS] >> (position & 63) & 1

    @native
    def add_stop(self, x: Index, y: Index) -> cython.int:
        """Stop every run here too, until `remove_stop`."""
        for direction in range(4):
            position = self.position(direction, x, y)
            self.words[position >> 6, STOPS] |= bit(position)

    @native
    def remove_stop(self, x: Index, y: Index) -> cython.int:
        for direction in range(4):
            self.mark_stops(direction, self.position(direction, x, y) >> 6)

    @cython.cfunc
    @cython.exceptval(-1)
    def set_floor(self, x: Index, y: Index, is_floor: cython.bint) -> cython.int:
        for direction in range(4):
            position = self.position(direction, x, y)
            others = self.floors(position >> 6) & ~bit(position)
            self.words[position >> 6, FLOORS] = others | bit(position) if is_floor else others
        for near_x in range(x - 1, x + 2):
            for near_y in range(y - 1, y + 2):
                self.remove_stop(near_x, near_y)

    @native(inline=True)
    def mark_stops(self, direction: Index, word: Index) -> cython.int:
        row_words = abs(self.per_x[direction] * self.per_y[direction]) >> 6
        stops = self.wall_ends(word - row_words) | self.wall_ends(word + row_words) | ~self.floors(word)
        self.words[word, STOPS] = stops & (bit(63) | (bit(63) - 1))  # cuts Python's integers to 64 bits

    @native(inline=True, raises=False)
    def wall_ends(self, word: Index) -> cython.ulonglong:
        return self.floors(word) & ~(self.floors(word) << 1 | self.floors(word - 1) >> 63)

    @native(inline=True, raises=False)
    def floors(self, word: Index) -> cython.ulonglong:
        return self.words[word, FLOORS] if 0 <= word < self.words.shape[0] else 0


def laid_out(padded: Any, with_columns: bool) -> Any:
    """A bit for each position."""
    forward = whole_words(np.packbits(padded, axis=1, bitorder="little")).tobytes()
    if with_columns:
        forward += whole_words(packed_columns(padded)).tobytes()
    return np.frombuffer(forward + forward.translate(MIRRORED)[::-1], "<u8")


def packed_columns(padded: Any) -> Any:
    """Eight rows are packed into one before the grid is transposed, which is many times faster than the other way."""
    packed = np.zeros(((len(padded) + 7) // 8, padded.shape[1]), np.uint8)
    for row in range(8):
        rows = padded[row::8]
        packed[: len(rows)] |= rows * np.uint8(1 << row)
    return packed.T


def whole_words(packed: Any) -> Any:
    rows = np.zeros((len(packed), (packed.shape[1] + 7) // 8 * 8), np.uint8)
    rows[:, : packed.shape[1]] = packed
    return rows
