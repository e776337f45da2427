"""A distance field: Dijkstra's algorithm with no goal, on buckets as wide as the cheapest step (Dial, 1969).

No step then leads back into its own bucket, so a bucket's cells are final and may be expanded in any order. With no
heuristic and no goal to consult, one pass offers each neighbor its path. (Costs too far apart for the ring get
wider buckets, and a cell whose g improves is simply expanded again.) As in buckets.py, the work is done in
short loops with no branches.

Invariant: every cell whose present g has not been offered to its neighbors is in the bucket for that g.
"""

from typing import Any

import numpy as np

from astarcli.intrinsics import Index, cython, native, prefetch
from astarcli.search.kernels.board import FLOOR, offset_of
from astarcli.search.kernels.ring import AHEAD, BLOCK, RING, RingSearch
from astarcli.search.setup import Setup

NO_STEP = cython.declare(cython.const[Index], 8)  # a source's
MOVE_BITS = np.arange(256)[:, None] >> np.arange(8) & 1


@cython.final
@cython.cclass
class Dial(RingSearch):
    """An offer is a cell whose g fell, times 16, plus the direction of the step."""

    backward: cython.bint  # against the direction of travel, so a step pays for the cell that it leaves
    moves: cython.ushort[::1]  # the set of legal directions from a cell, plus 256 times that of the step to it
    step_lengths: cython.double[::1]  # [8 * moves + direction]; NaN, which improves nothing, if it is not legal

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.moves = memoryview(np.zeros(self.board.tags.shape[0], np.ushort))
        self.find_moves(0, self.board.tags.shape[0])
        lengths = np.repeat([1.0, setup.diagonal_cost], 4)
        self.step_lengths = memoryview(np.where(MOVE_BITS, lengths, np.nan).reshape(-1))

    def set_floor(self, x: Index, y: Index, is_floor: cython.bint) -> None:
        cell = self.board.cell_at(x, y)
        self.board.tags[cell] = FLOOR if is_floor else 0
        for middle in (cell - self.board.stride, cell, cell + self.board.stride):
            self.find_moves(middle - 1, middle + 2)

    @cython.cfunc
    @cython.exceptval(-1)
    def find_moves(self, first: Index, end: Index) -> cython.int:
        tags, moves, legal, stride = self.board.tags, self.moves, self.board.legal, self.board.stride
        first, end = max(first, stride + 1), min(end, tags.shape[0] - stride - 1)
        for cell in range(first, end):
            floors: cython.uchar = 0
            for direction in range(8):
                floors |= (tags[cell + offset_of(direction, stride)] & FLOOR) << direction
            moves[cell] = floors
        for cell in range(first, end):
            moves[cell] = legal[moves[cell]]

    def flood(
        self, sources: Index[::1], initial: cython.double[::1], max_cost: cython.double, backward: cython.bint
    ) -> tuple[Any, Any, Any]:
        """Find the cost of every cell up to `max_cost` from `sources`, which come cheapest first.

        Return the cells that were reached, some more than once, or None if they are many; then g and `moves`.
        If they are many, the arrays are the caller's to keep. Otherwise the next search overwrites them.
        """
        self.backward = backward
        if not self.g.shape[0]:
            self.board.touched_count = self.board.tags.shape[0] + 1  # so that `reset` fills it
            self.g = memoryview(np.empty(self.board.tags.shape[0]))
        with cython.nogil:
            self.reset(1.0)
            for index in range(sources.shape[0]):
                self.expand_below(self.bucket_of(initial[index]) - 1)  # a source waits for the ring to come round
                if not self.waiting:
                    self.cursor, self.lowest = 0, initial[index]
                if initial[index] < self.g[sources[index]]:
                    self.g[sources[index]], self.offers[0] = initial[index], sources[index] << 4 | NO_STEP
                    self.file_offers(1)
            self.expand_below(self.bucket_of(max_cost) + 1)
        count, g, moves = self.board.touched_count, np.asarray(self.g), np.asarray(self.moves)
        if count < self.board.touched.shape[0]:
            return np.asarray(self.board.touched)[:count], g, moves
        self.g = memoryview(np.empty(0))
        return None, g, moves.copy()

    @native
    def expand_below(self, limit: cython.double) -> cython.int:
        slot = self.next_slot(limit)
        while slot >= 0:
            first: Index = self.heads[slot] * BLOCK
            end: Index = first + self.take_block(slot)
            if self.diagonals:  # only then is it common for a cell's g to fall twice
                end = self.drop_stale(first, end)
            if self.weighted and not self.backward:  # with constants, the compiler makes a loop for each case
                count = self.offer(first, end, 8, True) if self.diagonals else self.offer(first, end, 4, True)
            else:
                count = self.offer(first, end, 8, False) if self.diagonals else self.offer(first, end, 4, False)
            self.file_offers(count)
            if self.waiting > self.most_waiting:
                self.drop_duplicates()
            slot = self.next_slot(limit)

    @native(inline=True, raises=False)
    def drop_stale(self, first: Index, end: Index) -> Index:
        """Drop the entries whose cells have since moved to an earlier bucket, and return the new end."""
        kept: Index = first
        cursor: cython.double = self.cursor
        for entry in range(first, end):
            cell: Index = self.entries[entry]
            self.entries[kept] = cell
            is_fresh: Index = self.bucket_of(self.g[cell]) >= cursor
            kept += is_fresh
        return kept

    @native(inline=True, raises=False)
    def offer(self, first: Index, end: Index, directions: Index, pays_ahead: cython.bint) -> Index:
        """Lower the g of each neighbor of these entries that a step improves. List those, and return their number."""
        stride, pays_here = self.board.stride, self.weighted and self.backward
        count: Index = 0
        for entry in range(first, end):
            soon: Index = self.entries[min(entry + AHEAD, end - 1)]
            prefetch(cython.address(self.moves[soon]))
            for side in range(-1, 2, 2):
                prefetch(cython.address(self.g[soon + side * stride]))
                if pays_ahead:
                    prefetch(cython.address(self.costs[soon + side * stride]))
            cell: Index = self.entries[entry]
            spent, own = self.g[cell], self.costs[cell] if pays_here else 1.0
            row: Index = 8 * (self.moves[cell] & 255)
            for direction in range(directions):
                offset: Index = offset_of(direction, stride)
                cost = self.costs[cell + offset] if pays_ahead else own
                offered, known = spent + self.step_lengths[row + direction] * cost, self.g[cell + offset]
                self.offers[count] = 16 * cell + (16 * offset + direction)  # kept only if the count moves past it
                count += known > offered
                self.g[cell + offset] = min(known, offered)
        return count

    @native(inline=True)
    def file_offers(self, count: Index) -> cython.int:
        lowest, per_unit = self.lowest, self.buckets_per_unit
        for index in range(count):
            offer = self.offers[index]
            cell = self.offers[index] = offer >> 4
            self.moves[cell] = self.moves[cell] & 255 | (offer & 15) << 8
            self.file(cell, cython.cast(Index, (self.g[cell] - lowest) * per_unit) & (RING - 1))
        self.board.touch_all(self.offers, 0, count)
        self.waiting += count

    @native
    def reopen(self, cell: Index) -> cython.int:
        if self.bucket_of(self.g[cell]) >= self.cursor:
            self.offers[0] = cell << 4 | self.moves[cell] >> 8
            self.file_offers(1)
