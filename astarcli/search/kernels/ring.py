"""A ring of buckets in which cells wait, unsorted, by the range that their key falls in.

A bucket is a chain of blocks from one pool, so memory follows the number of entries however they are spread.
"""

import numpy as np

from astarcli.intrinsics import INFINITY, Index, cython, native, sqrt
from astarcli.search.kernels.search import Search
from astarcli.search.setup import Setup

RING = cython.declare(cython.const[Index], 256)
BLOCK = cython.declare(cython.const[Index], 240)  # entries; no power of two, or all blocks would share cache sets
AHEAD = cython.declare(cython.const[Index], 6)  # cells that are expanded in the time that a load from memory takes


@cython.cclass
class RingSearch(Search):
    g: cython.double[::1]
    cost_bounds: cython.double[::1]

    entries: cython.uint[::1]  # the pool of blocks, end to end
    next_blocks: Index[::1]  # in a bucket's chain, or in that of the free blocks
    free_block: Index  # -1 if none
    unused_block: Index  # the first that was never handed out
    heads: Index[256]  # each bucket's oldest block
    ends: Index[256]  # and where its next entry goes
    waiting: Index  # entries in all buckets
    most_waiting: Index  # past this, the duplicates must be dropped
    cursor: Index  # the bucket being expanded; it counts on past the end of the ring
    lowest: cython.double  # the key at which bucket 0 begins
    buckets_per_unit: cython.double

    offers: Index[::1]  # the steps from a block's cells that improve a neighbor

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.g = memoryview(np.full(len(self.board.tags), INFINITY))
        self.cost_bounds = memoryview(setup.cost_bounds)
        self.most_waiting = len(self.g) + 4 * setup.queue_capacity
        block_count = self.most_waiting // BLOCK + RING + 9  # room for each bucket's last block, and one batch's offers
        self.entries = memoryview(np.empty(block_count * BLOCK, np.uintc))
        self.heads, self.ends = [0] * 256, [0] * 256
        self.next_blocks = memoryview(np.empty(block_count, np.longlong))
        self.offers = memoryview(np.empty(8 * BLOCK + 1, np.longlong))

    @native
    def reopen(self, cell: Index) -> cython.int:
        """File a cell that was reached, unless its g has been offered to its neighbors."""
        raise NotImplementedError

    @cython.final
    @native
    def drop_duplicates(self) -> cython.int:
        """Fill the buckets afresh, with one entry for each open cell."""
        self.empty_buckets()
        for cell in range(self.g.shape[0]):
            if self.g[cell] < INFINITY:
                self.reopen(cell)

    @cython.final
    @native
    def reset(self, fineness: cython.double) -> cython.int:
        """Forget the last search. The cheapest step spans `fineness` buckets at most.

        Where costs lie far apart, wider buckets make up in full batches for the few cells that they expand twice.
        """
        if self.board.touched_count > self.board.touched.shape[0]:
            for cell in range(self.g.shape[0]):
                self.g[cell] = INFINITY
        else:
            for index in range(self.board.touched_count):
                self.g[self.board.touched[index]] = INFINITY
        self.board.clear()
        longest_step = self.lengths[7] if self.diagonals else 1.0
        span = longest_step * (self.cost_bounds[0] + self.cost_bounds[1])
        typical = sqrt(self.cost_bounds[0] * self.cost_bounds[1])
        self.buckets_per_unit = min((RING - 2) / span, fineness / self.cost_bounds[0])
        if self.weighted:
            self.buckets_per_unit = min(self.buckets_per_unit, 2 / typical)
        self.cursor, self.lowest = 0, 0.0
        self.empty_buckets()

    @cython.final
    @native
    def empty_buckets(self) -> cython.int:
        for slot in range(RING):
            self.heads[slot], self.ends[slot] = slot, slot * BLOCK
        self.waiting, self.free_block, self.unused_block = 0, -1, RING

    @cython.final
    @native(inline=True, raises=False)
    def bucket_of(self, key: cython.double) -> cython.double:
        return (key - self.lowest) * self.buckets_per_unit

    @cython.final
    @native(inline=True, raises=False)
    def next_slot(self, limit: cython.double) -> Index:
        """Move the cursor to the first bucket that holds a cell, and return its place in the ring.

        Return -1 if there is none before the bucket `limit`.
        """
        while self.waiting and self.cursor < limit:
            slot = self.cursor & (RING - 1)
            if self.ends[slot] != self.heads[slot] * BLOCK:
                return slot
            self.cursor += 1
        return -1

    @cython.final
    @native(inline=True)
    def take_block(self, slot: Index) -> Index:
        """Remove a bucket's oldest block, and return its number of entries. Read them before any cell is filed."""
        block = self.heads[slot]
        size: Index = self.ends[slot] - block * BLOCK
        if 0 <= size < BLOCK:  # it is also the newest
            self.ends[slot] -= size
        else:
            size, self.heads[slot] = BLOCK, self.next_blocks[block]
            self.next_blocks[block], self.free_block = self.free_block, block
        self.waiting -= size
        self.count_work(size)
        return size

    @cython.final
    @native(inline=True, raises=False)
    def file(self, cell: Index, slot: Index) -> cython.void:
        """The caller adds to `waiting`."""
        end = self.ends[slot]
        self.entries[end], self.ends[slot] = cell, end + 1
        if cython.cast(cython.uint, end + 1) % cython.cast(cython.uint, BLOCK) == 0:
            self.add_block(slot)

    @cython.final
    @native(raises=False)
    def add_block(self, slot: Index) -> cython.void:
        block = self.free_block
        if block < 0:
            block = self.unused_block
            self.unused_block += 1
        else:
            self.free_block = self.next_blocks[block]
        self.next_blocks[self.ends[slot] // BLOCK - 1] = block
        self.ends[slot] = block * BLOCK
