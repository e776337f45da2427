"""A* in batches, for maps on which it must look at most cells anyway: terrain, and dense clutter.

Cells wait in a ring of buckets by f, and a bucket's cells are expanded many at once, unsorted (as in Δ-stepping: Meyer
and Sanders, 2003). A cell expanded too early is simply expanded again when its g improves. The work is done in short
loops with no branches, in which no cell waits for the one before, so the processor overlaps them.

Invariant: every cell whose present g has not been offered to its neighbors is in a bucket no later than its f. So once
the buckets below the goal's g are empty, no cheaper path to the goal is left.
"""

import numpy as np

from astarcli.intrinsics import INFINITY, Index, cython, native, prefetch
from astarcli.search.kernels.board import CLOSED, FLOOR, GOAL, NOWHERE, offset_of
from astarcli.search.kernels.grid_heuristic import GridHeuristic
from astarcli.search.kernels.ring import AHEAD, BLOCK, RING, RingSearch
from astarcli.search.setup import Setup

FINEST = cython.declare(cython.const[cython.double], 8.0)  # buckets to the cheapest step; more would be too empty


@cython.final
@cython.cclass
class BucketSearch(RingSearch):
    heuristic: GridHeuristic
    batch: Index[::1]  # the cells being expanded
    scratch: Index[::1]  # what one loop leaves for the next
    step_lengths: cython.double[16]  # [2 * direction + whether it is legal]; NaN, which improves nothing, if not
    best_goal: Index

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.heuristic = GridHeuristic(setup, setup.distance)
        self.batch = memoryview(np.empty(BLOCK, np.longlong))
        self.scratch = memoryview(np.empty(8 * BLOCK + 1, np.longlong))
        self.step_lengths = [np.nan, 1.0] * 4 + [np.nan, setup.diagonal_length] * 4

    @native
    def find(self, start: Index) -> cython.bint:
        self.reset(FINEST)
        for index in range(self.goals.shape[0]):
            self.board.tag(self.goals[index], GOAL)
        self.heuristic.set_goals(self.goals, self.board.stride)
        self.lowest, self.best_goal = self.heuristic.at(start, self.board.stride), NOWHERE
        self.g[start] = 0.0
        self.reopen(start)
        while True:
            slot = self.next_slot(self.bucket_of(self.g[self.best_goal]))
            if slot < 0:
                break
            size = self.take_batch(slot)
            if self.weighted:  # with constants, the compiler makes a loop for each case
                count = self.offer(size, 8, True) if self.diagonals else self.offer(size, 4, True)
            else:
                count = self.offer(size, 8, False) if self.diagonals else self.offer(size, 4, False)
            self.open_cells(count)
            if self.waiting > self.most_waiting:
                self.drop_duplicates()
        if self.best_goal == NOWHERE:
            return False
        self.trace(start)
        return True

    @native
    def reopen(self, cell: Index) -> cython.int:
        if not self.board.tags[cell] & CLOSED:
            self.offers[0] = cell
            self.open_cells(1)

    @native(inline=True)
    def take_batch(self, slot: Index) -> Index:
        """Close the cells of a bucket's oldest block. Put those that were open in `batch`, and return their number."""
        first: Index = self.heads[slot] * BLOCK
        size: Index = self.take_block(slot)
        tags = self.board.tags
        count: Index = 0
        for entry in range(size):
            cell: Index = self.entries[first + entry]
            self.batch[count] = cell
            count += tags[cell] & CLOSED == 0
            tags[cell] |= CLOSED
        self.expanded += count
        return count

    @native(inline=True, raises=False)
    def offer(self, size: Index, directions: Index, weighted: cython.bint) -> Index:
        """Lower the g of each neighbor of the batch that a step improves. List those, and return their number."""
        g, costs, tags, offers, stride = self.g, self.costs, self.board.tags, self.offers, self.board.stride
        count: Index = 0
        for entry in range(size):
            for row in range(-1, 2):
                soon: Index = self.batch[min(entry + AHEAD, size - 1)] + row * stride
                prefetch(cython.address(g[soon]))
                prefetch(cython.address(tags[soon]))
                if weighted:
                    prefetch(cython.address(costs[soon]))
            cell = self.batch[entry]
            spent = g[cell]
            moves: Index = self.board.legal[self.board.neighbors_tagged(cell, FLOOR)] if directions == 8 else 0
            for direction in range(directions):
                neighbor = cell + offset_of(direction, stride)
                is_legal: Index = moves >> direction & 1 if directions == 8 else tags[neighbor] & FLOOR
                length = self.step_lengths[2 * direction + is_legal]
                offered, known = spent + (length * costs[neighbor] if weighted else length), g[neighbor]
                offers[count] = neighbor  # kept only if the count moves past it
                count += known > offered
                g[neighbor] = min(known, offered)
        return count

    @native(inline=True)
    def open_cells(self, count: Index) -> cython.int:
        """Put each cell of `offers` in the bucket for its f."""
        for index in range(count):
            cell = self.offers[index]
            bucket = cython.cast(Index, self.bucket_of(self.g[cell] + self.heuristic.at(cell, self.board.stride)))
            self.scratch[index] = min(max(bucket, self.cursor), self.cursor + RING - 1) & (RING - 1)
            if self.board.tags[cell] & GOAL and self.g[cell] < self.g[self.best_goal]:
                self.best_goal = cell
        self.board.touch_all(self.offers, 0, count)
        self.waiting += count
        tags = self.board.tags
        for index in range(count):
            cell = self.offers[index]
            self.file(cell, self.scratch[index])
            tags[cell] &= FLOOR | GOAL

    @native
    def trace(self, start: Index) -> cython.int:
        """Go back from the goal, each time to the neighbor that offers the cheapest path; in a tie, straight on."""
        first, cell = self.step_count, self.best_goal
        heading: Index = 0
        while cell != start:
            least: cython.double = INFINITY
            moves, earlier = self.board.moves(cell), heading
            for turn in range(8):
                direction = (earlier + turn) & 7
                g = self.g[cell + self.board.offsets[direction]] + self.step_cost(direction, cell)
                if moves >> direction & 1 and g < least:
                    least, heading = g, direction
            self.add_steps(heading, 1)
            cell += self.board.offsets[heading]
        self.reverse_steps(first)
