"""Minimum-detour search (Hadlock, 1977) on 64 cells at a time, for four directions and one cost.

A path is as long as the Manhattan distance, plus 2 for each step that leads away from the goal. So this is A* with no
open set: each sweep over the rows allows one more such detour, and then takes every step toward the goal.

Invariant: after sweep k, counted from 0, the cells that are reached are those to which k detours suffice. A sweep goes
toward the goal from all four sides and works in place. So it sees new bits on a word's far sides, from which a step is
free, and old bits on its near sides.

Where a route needs many detours the sweeps would be slow, so the breadth-first search of wavefront.py takes over.
"""

from typing import Any

import numpy as np

from astarcli.intrinsics import Index, cython, native
from astarcli.search.kernels.bitgrid import whole_words
from astarcli.search.kernels.board import DX, DY, EAST
from astarcli.search.kernels.queue import bit
from astarcli.search.kernels.wavefront import Wavefront
from astarcli.search.setup import Setup

OPEN_BITS = cython.declare(cython.const[Index], 0)
REACHED_BITS = cython.declare(cython.const[Index], 1)
PARITY_BITS = cython.declare(cython.const[Index], 2)  # flipped by each sweep, from the one that reaches the cell on
CELLS_PER_WORD = cython.declare(cython.const[Index], 2)  # the sweeps get a word for so many cells within reach


@native(inline=True, raises=False)
def flow_east(seeds: cython.ulonglong, floor: cython.ulonglong) -> cython.ulonglong:
    """The seeds on floor, and the floor east of each as far as a wall. The carry of a sum runs just that far."""
    seeds &= floor
    return seeds | floor & ~(floor + seeds)


@native(inline=True, raises=False)
def flow_west(seeds: cython.ulonglong, floor: cython.ulonglong) -> cython.ulonglong:
    """No carry runs this way, so the reach is doubled six times (Kogge and Stone, 1973)."""
    seeds &= floor
    for doubling in range(6):
        seeds |= floor & seeds >> (1 << doubling)
        floor &= floor >> (1 << doubling)
    return seeds


@native(inline=True)
def flow(
    words: cython.ulonglong[:, ::1],
    rows: Index,
    word: Index,
    count: Index,
    step: Index,
    eastward: cython.ulonglong,
    westward: cython.ulonglong,
) -> cython.int:
    """Sweep so many words up or down a strip. The last two say in which columns the goal lies that way."""
    reached = words[word - step, REACHED_BITS]
    for _ in range(count):
        old, floor = words[word, REACHED_BITS], words[word, OPEN_BITS]
        seeds: cython.ulonglong = old | old << 1 | old >> 1 | words[word + step, REACHED_BITS]
        seeds |= words[word - rows, REACHED_BITS] >> 63 | words[word + rows, REACHED_BITS] << 63
        seeds |= reached
        reached = flow_east(seeds, floor & eastward)
        if westward:
            reached |= flow_west(seeds, floor & westward)
        words[word, REACHED_BITS] = reached
        words[word, PARITY_BITS] ^= reached
        word += step


@native(inline=True, raises=False)
def columns(strip: Index, left: Index, right: Index) -> cython.ulonglong:
    """The bits of a strip that lie from `left` to `right`."""
    low, high = max(left - 64 * strip, 0), min(right - 64 * strip, 63)
    return (bit(high) | (bit(high) - 1)) & ~(bit(low) - 1) if low <= high else 0


@cython.final
@cython.cclass
class Hadlock(Wavefront):
    words: cython.ulonglong[:, ::1]  # in strips of 64 columns, row by row, between two blank strips
    rows: Index
    left: Index  # these four bound the cells that the sweeps can have reached
    right: Index
    top: Index
    bottom: Index
    goal_x: Index
    goal_y: Index

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.rows = self.board.height + 2
        self.words = np.zeros((((self.board.stride + 63) // 64 + 2) * self.rows, 3), np.ulonglong).data
        self.left = self.right = self.top = self.bottom = 0
        self.load(setup.cells)

    def load(self, cells: Any) -> None:
        super().load(cells)
        floor = np.packbits(np.asarray(self.board.tags).reshape(self.rows, -1), axis=1, bitorder="little")
        np.asarray(self.words)[self.rows : len(self.words) - self.rows, OPEN_BITS] = (
            whole_words(floor).view("<u8").T.ravel()
        )

    def set_floor(self, x: Index, y: Index, is_floor: cython.bint) -> None:
        super().set_floor(x, y, is_floor)
        if self.bit_at(OPEN_BITS, x + 1, y + 1) != is_floor:
            self.words[self.word_at(x + 1, y + 1), OPEN_BITS] ^= bit(x + 1)

    @native(inline=True, raises=False)
    def word_at(self, x: Index, y: Index) -> Index:
        return ((x >> 6) + 1) * self.rows + y

    @native(inline=True, raises=False)
    def bit_at(self, plane: Index, x: Index, y: Index) -> Index:
        return self.words[self.word_at(x, y), plane] >> (x & 63) & 1

    @native
    def find(self, start: Index) -> cython.bint:
        """The sweeps go from the western end, so that most of the flow is the fast kind."""
        first, goal, stride = self.step_count, self.goals[0], self.board.stride
        source, target = (start, goal) if start % stride <= goal % stride else (goal, start)
        self.goal_x, self.goal_y = target % stride, target // stride
        if self.goals.shape[0] > 1 or not self.reach_goal(source % stride, source // stride):
            return Wavefront.find(self, start)
        self.trace_to(source % stride, source // stride)
        if source == start:
            self.reverse_steps(first)
        return True

    @native
    def reach_goal(self, x: Index, y: Index) -> cython.bint:
        """Sweep from x, y on, unless that takes as long as a wavefront would."""
        for strip in range(self.left >> 6, (self.right >> 6) + 1):
            for word in range(self.word_at(64 * strip, self.top), self.word_at(64 * strip, self.bottom) + 1):
                self.words[word, REACHED_BITS] = self.words[word, PARITY_BITS] = 0
        self.left, self.right, self.top, self.bottom = x, self.goal_x, min(y, self.goal_y), max(y, self.goal_y)
        self.words[self.word_at(x, y), REACHED_BITS] = bit(x)
        length = self.right - self.left + self.bottom - self.top
        while self.expanded * CELLS_PER_WORD <= min(length * length, self.board.tags.shape[0] // 2):
            self.sweep()
            if self.bit_at(REACHED_BITS, self.goal_x, self.goal_y):
                return True
            self.left, self.right = max(self.left - 1, 1), min(self.right + 1, self.board.width)
            self.top, self.bottom = max(self.top - 1, 1), min(self.bottom + 1, self.board.height)
            length += 2
        return False

    @native
    def sweep(self) -> cython.int:
        middle = self.goal_x >> 6
        for strip in range(self.left >> 6, middle):
            self.sweep_strip(strip)
        for strip in range(self.right >> 6, middle - 1, -1):
            self.sweep_strip(strip)

    @native
    def sweep_strip(self, strip: Index) -> cython.int:
        eastward, westward = columns(strip, self.left, self.goal_x), columns(strip, self.goal_x, self.right)
        origin = self.word_at(64 * strip, 0)
        flow(self.words, self.rows, origin + self.top, self.goal_y - self.top, 1, eastward, westward)
        flow(self.words, self.rows, origin + self.bottom, self.bottom - self.goal_y + 1, -1, eastward, westward)
        self.expanded += self.bottom - self.top + 1
        self.count_work(self.bottom - self.top + 1)

    @native
    def trace_to(self, x: Index, y: Index) -> cython.int:
        """Append the steps from the goal back to x, y, straight on where there is a choice."""
        at_x, at_y = self.goal_x, self.goal_y
        heading: Index = EAST
        while at_x != x or at_y != y:
            while not self.leads_back(at_x, at_y, heading):
                heading = (heading + 1) & 3
            self.add_steps(heading, 1)
            at_x, at_y = at_x + DX[heading], at_y + DY[heading]

    @native(inline=True, raises=False)
    def leads_back(self, x: Index, y: Index, direction: Index) -> Index:
        """Whether that neighbor is nearer the source: the same sweep reached it, unless it is nearer the goal too."""
        next_x, next_y = x + DX[direction], y + DY[direction]
        is_detour: Index = (self.goal_x - x) * DX[direction] + (self.goal_y - y) * DY[direction] > 0
        differs = self.bit_at(PARITY_BITS, x, y) ^ self.bit_at(PARITY_BITS, next_x, next_y)
        return self.bit_at(REACHED_BITS, next_x, next_y) & (differs == is_detour)
