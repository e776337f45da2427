"""What every search of a grid shares: taking queries, and writing down the route.

A route is kept as one direction a step, and becomes points only when someone asks for them.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from astarcli.frame import Cell
from astarcli.intrinsics import Index, cython, native
from astarcli.search.kernels.answers import NO_PATH, Answers, Steps, walk
from astarcli.search.kernels.board import (
    ARRIVAL_SHIFT,
    DIAGONAL,
    FLOOR,
    SOURCE,
    Board,
    extended,
    opposite,
)
from astarcli.search.kernels.interrupts import Interruptible
from astarcli.search.kernels.record import Recorder
from astarcli.search.setup import Setup


@native(inline=True)
def fill(items: cython.uchar[::1], first: Index, end: Index, value: Index) -> cython.int:
    for index in range(first, end):
        items[index] = value


@cython.cclass
class Search(Interruptible):
    """Searches one grid, for one thread. Subclasses supply `find`."""

    board: Board
    weighted: cython.bint
    costs: cython.double[::1]  # of entering each cell, if `weighted`
    diagonals: cython.bint
    diagonal_cost: cython.double
    lengths: cython.double[8]  # of a step in each direction, as the search compares them

    goals: Index[::1]
    steps: cython.uchar[::1]
    step_count: Index
    expanded: Index

    recorder: Recorder
    recording: cython.bint

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.board = Board(setup.cells, setup.legal)
        self.weighted = setup.costs is not None
        self.costs = memoryview(np.ones(1) if setup.costs is None else setup.costs.reshape(-1))
        self.diagonals = setup.diagonals
        self.diagonal_cost = setup.diagonal_cost
        self.lengths = [1.0] * 4 + [setup.diagonal_length] * 4
        self.goals = memoryview(np.zeros(1, np.longlong))
        self.steps = memoryview(np.empty(1024, np.uint8))
        self.recording = setup.recorder is not None
        if setup.recorder is not None:
            self.recorder = setup.recorder

    @native
    def find(self, start: Index) -> cython.bint:
        """Search from `start` to any of `self.goals`, and append the route to `self.steps` if there is one."""
        raise NotImplementedError

    def set_floor(self, x: Index, y: Index, is_floor: cython.bint) -> None:
        self.board.tags[self.board.cell_at(x, y)] = FLOOR if is_floor else 0

    def load(self, cells: Any) -> None:
        """Go over to other cells of the same shape."""
        self.board.inside[...] = cells  # type: ignore[index]

    def solve(self, start: Cell, goals: Sequence[Cell]) -> tuple[Any, Any, Any]:
        """The points of the path and its cost, or twice None; and the number of cells expanded."""
        origin = self.begin(start, goals)
        with cython.nogil:
            found = self.find(origin)
        if not found:
            return None, None, self.expanded
        return self.points(origin), self.cost(origin, 0), self.expanded

    def solve_many(self, answers: Answers, first: Index, end: Index) -> None:
        """Answer these rows, except those that are known to have no path."""
        self.begin((0, 0), [(0, 0)])
        with cython.nogil:
            for row in range(first, end):
                if answers.costs[row] == NO_PATH:
                    continue
                start = self.board.cell_at(answers.queries[row, 0], answers.queries[row, 1])
                self.goals[0] = self.board.cell_at(answers.queries[row, 2], answers.queries[row, 3])
                answers.counts[row, 0], self.expanded = self.step_count, 0
                answers.costs[row] = self.cost(start, answers.counts[row, 0]) if self.find(start) else NO_PATH
                answers.counts[row, 1], answers.counts[row, 2] = self.step_count, self.expanded
        answers.steps[first:end] = [Steps(self.steps[: self.step_count])] * (end - first)

    @cython.cfunc
    @cython.exceptval(-1)
    def begin(self, start: Cell, goals: Sequence[Cell]) -> Index:
        if len(goals) != self.goals.shape[0]:
            self.goals = memoryview(np.zeros(len(goals), np.longlong))
        index: Index
        for index, (x, y) in enumerate(goals):
            self.goals[index] = self.board.cell_at(x, y)
        self.step_count = self.expanded = 0
        return self.board.cell_at(start[0], start[1])

    @cython.cfunc
    def points(self, start: Index) -> object:
        return walk(start % self.board.stride - 1, start // self.board.stride - 1, self.steps, 0, self.step_count)

    @native(raises=False)
    def cost(self, cell: Index, first_step: Index) -> cython.double:
        """The cost of the last route. Straight and diagonal steps are summed apart, so whole costs stay exact."""
        diagonal_steps: Index = 0
        for index in range(first_step, self.step_count):
            diagonal_steps += self.steps[index] >= DIAGONAL
        straight: cython.double = self.step_count - first_step - diagonal_steps
        diagonal: cython.double = diagonal_steps
        if self.weighted:
            straight = diagonal = 0
            for index in range(first_step, self.step_count):
                cell += self.board.offsets[self.steps[index]]
                if self.steps[index] >= DIAGONAL:
                    diagonal += self.costs[cell]
                else:
                    straight += self.costs[cell]
        return straight + diagonal * self.diagonal_cost

    @cython.final
    @native(inline=True, raises=False)
    def step_cost(self, direction: Index, entered: Index) -> cython.double:
        return self.lengths[direction] * self.costs[entered] if self.weighted else self.lengths[direction]

    @cython.final
    @native(inline=True)
    def add_steps(self, direction: Index, count: Index) -> cython.int:
        first = self.reserve_steps(count)
        fill(self.steps, first, first + count, direction)

    @cython.final
    @native(inline=True)
    def reserve_steps(self, count: Index) -> Index:
        """Lengthen the route by steps that are yet to be written, and return the place of the first."""
        while self.step_count + count > self.steps.shape[0]:
            self.grow_steps()
        self.step_count += count
        return self.step_count - count

    @cython.final
    @native
    def trace_back(self, board: Board, cell: Index) -> cython.int:
        """Append the steps that lead from `cell` back to where its search began."""
        while not board.tags[cell] & SOURCE:
            direction = opposite(board.tags[cell] >> ARRIVAL_SHIFT)
            self.add_steps(direction, 1)
            cell += board.offsets[direction]

    @cython.final
    @native
    def reverse_steps(self, first: Index) -> cython.int:
        """Make the steps from `first` on lead the other way."""
        steps = self.steps
        last = self.step_count - 1
        while first <= last:
            steps[first], steps[last] = opposite(steps[last]), opposite(steps[first])
            first += 1
            last -= 1

    @cython.final
    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1)
    def grow_steps(self) -> cython.int:
        self.steps = extended(self.steps, 2 * len(self.steps))
