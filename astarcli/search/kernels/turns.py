"""Among all the cheapest paths, one with the fewest turns.

A* runs on until every cell that could lie on a cheapest path is closed. A step is then *tight* if it raises g by just
its own cost, and the cheapest paths are exactly the chains of tight steps. A breadth-first search goes back along them
from the goal, in which one move is a whole straight line.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from astarcli.frame import Cell
from astarcli.intrinsics import Index, cython, native, trailing_zeros
from astarcli.search.kernels.answers import walk
from astarcli.search.kernels.board import CLOSED, GOAL, NOWHERE, opposite
from astarcli.search.kernels.grid_astar import GridAStar
from astarcli.search.setup import Setup


@native(inline=True, raises=False)
def with_slack(cost: cython.double) -> cython.double:
    """The most that the same sum may come to when it is added in another order. Whole costs are never confused."""
    return cost + min(cost * 1e-12, 0.25)


@cython.final
@cython.cclass
class FewestTurns(GridAStar):
    # These three are valid only for the cells in `queue`.
    crossed: cython.uchar[::1]  # the set of headings with which some line passes the cell; 0 elsewhere
    headings: cython.uchar[::1]  # those of them that lead to the goal in the fewest lines
    lines: cython.int[::1]  # that number
    queue: cython.uint[::1]
    queue_end: Index

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.front.exhaustive = True
        size = self.board.tags.shape[0]
        self.crossed = memoryview(np.zeros(size, np.uint8))
        self.headings = memoryview(np.empty(size, np.uint8))
        self.lines = memoryview(np.empty(size, np.intc))
        self.queue = memoryview(np.empty(size, np.uintc))
        self.queue_end = 0

    def solve_by_heading(self, start: Cell, goals: Sequence[Cell], onward: Iterable[int]) -> tuple[Any, Any]:
        """The best paths by their first heading, as {heading: (points, cost, last heading)}; and the cells expanded.

        To arrive with one of the `onward` headings saves a turn, because the route goes on that way. The start must
        not be a goal.
        """
        origin = self.begin(start, goals)
        free: Index = sum([1 << heading for heading in onward])
        with cython.nogil:
            found = self.count_lines(origin, free)
        paths = {}
        for heading in range(8):
            if found and self.headings[origin] >> heading & 1:
                self.step_count = 0
                self.follow(origin, heading)
                points = walk(start[0], start[1], self.steps, 0, self.step_count)
                paths[heading] = points, self.cost(origin, 0), self.steps[self.step_count - 1]
        return paths, self.expanded

    @native
    def count_lines(self, start: Index, free: Index) -> cython.bint:
        for index in range(self.queue_end):
            self.crossed[self.queue[index]] = 0
        self.queue_end = 0
        if not self.close_every_cheapest_path(start):
            return False
        for index in range(self.queue_end):
            self.look_back(self.queue[index], free, 0)
        head: Index = 0
        lines: Index = 0
        while head < self.queue_end and not self.crossed[start]:
            lines += 1
            if self.look_ahead(start, lines):
                break  # this saves the last round, which is the largest
            while head < self.queue_end and self.lines[self.queue[head]] < lines:
                cell: Index = self.queue[head]
                self.look_back(cell, 255 if self.board.tags[cell] & GOAL else ~self.crossed[cell], lines)
                head += 1
        return self.crossed[start] != 0

    @native
    def close_every_cheapest_path(self, start: Index) -> cython.bint:
        """Run A* past the first goal, and queue each goal that is as cheap."""
        self.front.reset(self, start, self.goals)
        self.front.add_source(self, start)
        cell = self.next_goal()
        if cell == NOWHERE:
            return False
        limit = with_slack(self.front.g[cell])
        while True:
            if self.board.tags[cell] & GOAL:
                self.enqueue(cell, 0)
                self.crossed[cell] = 255
            else:
                self.front.expand(self, cell)
            cell = self.front.pop_best()
            if cell == NOWHERE or self.front.open_set.last_key > limit:
                return True
            self.front.close(self, cell)

    @native
    def look_back(self, corner: Index, headings: Index, lines: Index) -> cython.int:
        """Mark every cell from which a tight straight line with one of `headings` leads to `corner`."""
        headings &= self.board.legal[255]
        while headings:
            heading = trailing_zeros(headings)
            headings &= headings - 1
            cell = corner
            while True:
                before = cell - self.board.offsets[heading]
                if self.crossed[before] >> heading & 1 or not self.is_tight(before, heading, cell):
                    break
                cell = before
                self.cross(cell, heading, lines)

    @native
    def look_ahead(self, start: Index, lines: Index) -> cython.bint:
        """Mark the start with each tight line that leads from it to a marked cell, and say whether there is one."""
        for heading in range(8 if self.diagonals else 4):
            cell, onward = start, start + self.board.offsets[heading]
            while self.board.tags[onward] & CLOSED and self.is_tight(cell, heading, onward):
                if self.crossed[onward]:
                    self.cross(start, heading, lines)
                    break
                cell, onward = onward, onward + self.board.offsets[heading]
        return self.crossed[start] != 0

    @native(inline=True)
    def cross(self, cell: Index, heading: Index, lines: Index) -> cython.int:
        if not self.crossed[cell]:
            self.enqueue(cell, lines)
        self.crossed[cell] |= 1 << heading
        if self.lines[cell] == lines:
            self.headings[cell] |= 1 << heading

    @native(inline=True)
    def is_tight(self, before: Index, heading: Index, cell: Index) -> cython.bint:
        if not self.board.tags[before] & CLOSED:
            return False
        if self.front.g[before] + self.step_cost(heading, cell) > with_slack(self.front.g[cell]):
            return False
        return heading < 4 or self.board.moves(cell) >> opposite(heading) & 1

    @native(inline=True)
    def enqueue(self, cell: Index, lines: Index) -> cython.int:
        self.queue[self.queue_end] = cell
        self.queue_end += 1
        self.lines[cell], self.headings[cell] = lines, 0
        self.count_work(1)

    @native
    def follow(self, cell: Index, heading: Index) -> cython.int:
        """Write down the route: keep each heading until a cell is fewer lines from the goal."""
        lines = self.lines[cell]
        while not self.board.tags[cell] & GOAL:
            if self.crossed[cell] and self.lines[cell] < lines:
                lines, heading = self.lines[cell], 0
                while not self.headings[cell] >> heading & 1:
                    heading += 1
            self.add_steps(heading, 1)
            cell += self.board.offsets[heading]
