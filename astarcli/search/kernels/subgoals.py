"""The subgoal graph of a grid with one cost (Uras, Koenig and Hernández, 2013).

A subgoal is a cell at the convex corner of a wall. A leg is the way from one cell to another on an empty grid, with its
diagonal steps first. Pulled taut, a shortest path bends only at subgoals, and is tangent to the wall at each. So a scan
keeps only the legs that end tangent to a subgoal, and that pass no wall and no other such subgoal in any order of their
steps. An edge is such a leg that also begins tangent to one.

Invariant: some shortest path between any two cells is one leg, or else edges between a leg from each end's scan.
"""

from typing import Any

import numpy as np

from astarcli.intrinsics import Index, cython, native
from astarcli.search.kernels.bitgrid import BitGrid
from astarcli.search.kernels.board import DIAGONAL, DX, DY, EAST, FLOOR, NORTH, SOUTH, WEST, Board
from astarcli.search.kernels.interrupts import Interruptible
from astarcli.search.setup import Corners, Edges, Setup

UNIT = cython.declare(cython.const[Index], 1 << 32)  # the cost of a straight step; a rounded diagonal is then whole too


def find_corners(cells: Any) -> Corners:
    floor = np.pad(cells, 1)
    falling, rising = np.zeros_like(floor), np.zeros_like(floor)  # the subgoals to which such a line is tangent
    top_left, top_right, bottom_left, bottom_right = floor[:-1, :-1], floor[:-1, 1:], floor[1:, :-1], floor[1:, 1:]
    sides = top_left & bottom_right
    falling[1:, :-1] = sides & (bottom_left > top_right)
    falling[:-1, 1:] |= sides & (top_right > bottom_left)
    sides = top_right & bottom_left
    rising[:-1, :-1] = sides & (top_left > bottom_right)
    rising[1:, 1:] |= sides & (bottom_right > top_left)
    subgoals, nodes = np.flatnonzero(falling | rising), np.empty(floor.size, np.intc)
    nodes[subgoals] = np.arange(len(subgoals))
    return Corners(subgoals, nodes, BitGrid(floor, True, floor > falling), BitGrid(floor, True, floor > rising))


@native(inline=True, raises=False)
def quadrant_of(dx: Index, dy: Index) -> Index:
    """Quadrant q lies round the direction DIAGONAL + q."""
    return 2 * (dy < 0) + ((dx < 0) ^ (dy < 0))


@native(inline=True, raises=False)
def along_longer(dx: Index, dy: Index) -> Index:
    return (EAST if dx > 0 else WEST) if abs(dx) > abs(dy) else (SOUTH if dy > 0 else NORTH)


@cython.final
@cython.cclass
class Subgoals(Interruptible):
    """Finds the legs from a cell to subgoals, for one thread."""

    board: Board
    nodes: cython.int[::1]
    falling: BitGrid  # for the even quadrants
    rising: BitGrid
    diagonals: cython.bint
    diagonal_units: Index

    legs: cython.int[:, ::1]  # each dx, dy that the last scan found
    leg_count: Index

    def __init__(self, setup: Setup, corners: Corners) -> None:
        super().__init__()
        self.board = Board(setup.cells, setup.legal)
        self.nodes, self.falling, self.rising = corners.nodes.data, corners.falling, corners.rising
        self.diagonals = setup.diagonals
        self.diagonal_units = round((setup.diagonal_length if setup.diagonals else 2) * UNIT)
        self.legs = np.empty((8 * min(setup.cells.shape) + 9, 2), np.intc).data

    def list_edges(self, subgoals: Index[::1], edges: Edges) -> Any:
        """Write down the edges, and return their number, or None if they do not fit."""
        heads: cython.int[::1] = edges.heads.data
        parts: cython.int[::1] = edges.parts.data
        exits: cython.uchar[::1] = edges.exits.data
        costs: Index[::1] = edges.costs.data
        arc: Index = 0
        for node in range(subgoals.shape[0]):
            cell = subgoals[node]
            self.scan(cell, True)
            if arc + 2 * self.leg_count > heads.shape[0]:
                return None
            for leg in range(self.leg_count):
                dx, dy = self.legs[leg, 0], self.legs[leg, 1]
                end = cell + dy * self.board.stride + dx
                heads[arc], parts[arc], exits[arc] = self.nodes[end], dx, self.exits(cell, dx, dy)
                heads[arc + 1], parts[arc + 1], exits[arc + 1] = node, dy, self.exits(end, -dx, -dy)
                costs[arc >> 1] = self.leg_cost(dx, dy)
                arc += 2
        return arc >> 1

    @native(inline=True, raises=False)
    def leg_cost(self, dx: Index, dy: Index) -> Index:
        return max(abs(dx), abs(dy)) * UNIT + min(abs(dx), abs(dy)) * (self.diagonal_units - UNIT)

    @native(inline=True)
    def exits(self, cell: Index, dx: Index, dy: Index) -> Index:
        """The legal steps within 45° of one with which a leg can begin.

        Where two legs from a cell share one, there is a shorter way between them than through the cell.
        """
        straight, quadrant = along_longer(dx, dy), quadrant_of(dx, dy)
        near: Index = 0
        if abs(dx) != abs(dy):
            near = 1 << straight | 1 << (DIAGONAL + straight) | 1 << (DIAGONAL + (straight + 3) % 4)
        if dx and dy:
            near |= 1 << (DIAGONAL + quadrant) | 1 << quadrant | 1 << (quadrant + 1) % 4
        return near & self.board.moves(cell)

    @native
    def scan(self, cell: Index, for_edges: cython.bint) -> cython.int:
        """Edges are scanned for from one of their ends only."""
        x, y = cell % self.board.stride, cell // self.board.stride
        self.leg_count = 0
        for direction in range(2 if for_edges else 4):
            position = self.falling.position(direction, x, y)
            stop = min(self.falling.next_stop(position), self.rising.next_stop(position))  # tangent to either kind
            run = stop - position
            self.add_leg(run * DX[direction], run * DY[direction], self.falling.is_floor(stop))
            if direction & 1 == 0 and (self.falling.is_stop(position) or not for_edges):
                self.sweep(self.falling, x, y, direction)
            if direction & 1 == 1 and (self.rising.is_stop(position) or not for_edges):
                self.sweep(self.rising, x, y, direction)

    @native
    def sweep(self, runs: BitGrid, x: Index, y: Index, quadrant: Index) -> cython.int:
        """Go diagonally, or else up or down, as far as a wall or a subgoal, with runs to the sides."""
        one, other = quadrant, (quadrant + 1) & 3
        if not self.diagonals:
            vertical = quadrant | 1
            position = runs.position(vertical, x, y)
            return self.fan(runs, x, y, vertical, runs.next_stop(position) - position - 1, one + other - vertical)
        diagonal, cell = DIAGONAL + quadrant, y * self.board.stride + x
        side, other_side = self.board.offsets[one], self.board.offsets[other]
        position = runs.position(EAST, x, y)
        shift = runs.position(EAST, x + DX[diagonal], y + DY[diagonal]) - position
        length: Index = 0
        while self.board.tags[cell + side] & self.board.tags[cell + other_side] & FLOOR:
            cell, position = cell + side + other_side, position + shift
            if runs.is_stop(position):
                self.add_leg((length + 1) * DX[diagonal], (length + 1) * DY[diagonal], runs.is_floor(position))
                break
            length += 1
        self.fan(runs, x, y, diagonal, length, one)
        return self.fan(runs, x, y, diagonal, length, other)

    @native(inline=True)
    def fan(self, runs: BitGrid, x: Index, y: Index, sweep: Index, length: Index, direction: Index) -> cython.int:
        """Run from each cell of a sweep. A subgoal counts only if its run is shorter than all before it."""
        position = runs.position(direction, x, y)
        shift = runs.position(direction, x + DX[sweep], y + DY[sweep]) - position
        shortest = runs.next_stop(position) - position
        self.count_work(length + 1)
        for row in range(1, length + 1):
            if shortest == 1:
                break
            position += shift
            run = runs.next_stop(position) - position
            if run < shortest:
                shortest = run
                dx, dy = row * DX[sweep] + run * DX[direction], row * DY[sweep] + run * DY[direction]
                self.add_leg(dx, dy, runs.is_floor(position + run))

    @native(inline=True)
    def add_leg(self, dx: Index, dy: Index, wanted: Index) -> cython.int:
        self.legs[self.leg_count, 0], self.legs[self.leg_count, 1] = dx, dy
        self.leg_count += wanted
