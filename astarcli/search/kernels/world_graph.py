"""A grid as a Graph whose moves are data: squares or hexagons, wrap-around, links, one-way cells and turn costs.

Cells are numbered as on the Board, border included. Where turns cost, a node is a cell with a heading, and a move
either goes straight on or turns on the spot.
"""

from typing import Any

import numpy as np

from astarcli.intrinsics import INFINITY, Index, cython, native
from astarcli.maze import Mask
from astarcli.search.kernels.board import DIAGONAL, FLOOR, opposite
from astarcli.search.kernels.graph import Graph
from astarcli.search.moves import SIDES_NEEDED, Moves
from astarcli.world import World

LINKED = cython.declare(cython.const[Index], 2)  # some link starts or ends here
SEAM = cython.declare(cython.const[Index], 4)  # some step from here wraps around
ODD = cython.declare(cython.const[Index], 8)  # in an odd row or column of hexagons
EXIT_SHIFT = cython.declare(cython.const[Index], 4)  # the top bits hold 0, or 1 plus a one-way cell's direction


@cython.final
@cython.cclass
class WorldGraph(Graph):
    tags: cython.uchar[::1]
    has_exits: cython.bint
    weighted: cython.bint
    costs: cython.double[::1]  # of entering each cell, if `weighted`
    width: Index
    height: Index
    stride: Index
    wraps_x: cython.bint
    wraps_y: cython.bint

    directions: Index
    clockwise: Index[8]  # the directions in the order in which they are tried; a heading is a place in this order
    across: Index[16]  # [place, plus ODD]: a step's dx
    down: Index[16]  # and its dy, times the stride
    odd_x: Index  # 1 if the offsets depend on the column's parity
    odd_y: Index  # or on the row's
    lengths: cython.double[8]  # [place]
    sides_needed: Index  # open cells beside a diagonal step

    headings: Index  # nodes to a cell
    turn_cost: cython.double

    backward = cython.declare(cython.bint, visibility="public")  # list the moves into a node instead
    link_ends: Index[:, :, ::1]  # [backward, link]: the near cell, by which they are sorted, and the far one
    link_costs: cython.double[:, ::1]

    def __init__(self, cells: Mask, costs: Any, exits: Any, moves: Moves, world: World) -> None:
        """`costs` has the border. `exits` is None, or holds what EXIT_SHIFT describes."""
        self.height, self.width = cells.shape
        self.stride = self.width + 2
        self.wraps_x, self.wraps_y = world.wraps
        padded = np.zeros((self.height + 2, self.stride), np.uint8)
        inside = padded[1 : self.height + 1, 1 : self.width + 1]
        inside[...] = cells if exits is None else cells | exits << np.uint8(EXIT_SHIFT)
        for lines, wraps, axis in ((inside.T, self.wraps_x, "q"), (inside, self.wraps_y, "r")):
            if wraps:
                lines[[0, len(lines) - 1]] |= np.uint8(SEAM)
            if world.hex.endswith(axis):
                lines[1::2] |= np.uint8(ODD)
        self.tags = memoryview(padded.reshape(-1))
        self.weighted = costs is not None
        self.costs = memoryview(np.ones(1) if costs is None else costs.reshape(-1))

        even, odd = world.offsets(moves.diagonals)
        self.directions, self.has_exits = len(even), exits is not None
        self.clockwise = (world.clockwise(moves.diagonals) * 2)[:8]
        offsets = [steps[direction] for steps in (even, odd) for direction in list(self.clockwise)]
        self.across, self.down = [dx for dx, _ in offsets], [dy * self.stride for _, dy in offsets]
        self.odd_x, self.odd_y = world.hex.endswith("q"), world.hex.endswith("r")
        self.lengths = [1.0] * 4 + [1.0 if world.hex else moves.diagonal_cost] * 4
        self.sides_needed = 0 if world.hex else SIDES_NEEDED[moves.corners]
        self.headings, self.turn_cost = self.directions if world.turn_cost else 1, world.turn_cost

        pairs = [[(y + 1) * self.stride + x + 1 for x, y in link[:2]] for link in world.links]
        ends = np.array(pairs, np.longlong).reshape(-1, 2)
        order = ends.T.argsort(axis=1)
        self.link_ends = memoryview(np.array([ends[order[0]], ends[order[1], ::-1]]))
        self.link_costs = memoryview(np.ascontiguousarray(np.array([link.cost for link in world.links], float)[order]))
        padded.reshape(-1)[ends] |= np.uint8(LINKED)
        self.backward = False
        super().__init__(padded.size * self.headings, self.directions + 1 + len(ends))

    def set_floor(self, x: Index, y: Index, is_floor: cython.bint) -> None:
        cell = self.cell_at(x, y)
        self.tags[cell] = self.tags[cell] & ~FLOOR | is_floor

    def moves_from(self, x: Index, y: Index) -> list[Any]:
        """(direction, (x, y), cost, whether it is legal) for a step in each direction, then for each link, as -1."""
        cell = self.cell_at(x, y)
        moves: list[Any] = []
        for place in range(self.directions):
            is_legal = self.list_steps(cell, place, place + 1, 0) != 0
            moves.append((self.clockwise[place], self.point_of(self.neighbors[0]), self.move_costs[0], is_legal))
        for link in range(self.add_links(0, cell, 0)):
            moves.append((-1, self.point_of(self.neighbors[link]), self.move_costs[link], True))
        return moves

    @native
    def cell_at(self, x: Index, y: Index) -> Index:
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError("the point is outside the grid")
        return (y + 1) * self.stride + x + 1

    @cython.cfunc
    def point_of(self, node: Index) -> object:
        return node // self.headings % self.stride - 1, node // self.headings // self.stride - 1

    def directions_along(self, cells: Index[::1]) -> Any:
        """The direction of each step of a path, or -1 where a link is cheaper or is the only way."""
        found = np.full(cells.shape[0] - 1, -1, np.intc)
        out: cython.int[::1] = found.data
        for index in range(cells.shape[0] - 1):
            cell, onward = cells[index], cells[index + 1] * self.headings
            least: cython.double = INFINITY
            for move in range(self.add_links(0, cell, 0)):
                if self.neighbors[move] == onward:
                    least = min(least, self.move_costs[move])
            for place in range(self.directions):
                is_legal = self.list_steps(cell, place, place + 1, 0)
                if is_legal and self.neighbors[0] == onward and self.move_costs[0] <= least:
                    out[index] = self.clockwise[place]
                    if index and out[index - 1] == out[index]:  # on a ring of two cells, both ways lead there
                        break
        return found

    @native
    def list_moves(self, node: Index) -> Index:
        if self.headings > 1:
            return self.list_turns(node)
        if self.tags[node] & (SEAM | LINKED) or self.has_exits:
            return self.add_links(self.list_steps(node, 0, self.directions, 0), node, 0)
        if self.directions == 4:  # with constants, the compiler unrolls a loop for each case
            return self.list_usual_steps(node, 4)
        return self.list_usual_steps(node, 6) if self.directions == 6 else self.list_usual_steps(node, 8)

    @native(inline=True, raises=False)
    def list_usual_steps(self, cell: Index, directions: Index) -> Index:
        """`list_steps`, away from seams and with no headings or one-way cells."""
        row: Index = self.tags[cell] & ODD if directions == 6 else 0
        count: Index = 0
        for place in range(directions):
            across, down = self.across[row + place], self.down[row + place]
            self.neighbors[count], self.move_costs[count] = (
                cell + across + down,
                self.cost(cell, cell + across + down, place),
            )
            count += self.is_clear(cell, across, down, directions == 8 and place >= DIAGONAL)
        return count

    @native(raises=False)
    def list_steps(self, cell: Index, first: Index, end: Index, heading: Index) -> Index:
        """List the legal steps from place `first` in `clockwise` to before `end`, and return their number."""
        row: Index = self.tags[cell] & ODD
        count: Index = 0
        for place in range(first, end):
            across, down = self.across[row + place], self.down[row + place]
            if self.tags[cell] & SEAM:
                y: Index = self.row_of(cell) - 1
                x: Index = cell - (y + 1) * self.stride - 1
                if self.wraps_x:
                    across = (x + across + self.width) % self.width - x
                if self.wraps_y:
                    down = ((y + down // self.stride + self.height) % self.height - y) * self.stride
            neighbor: Index = cell + across + down
            is_legal: Index = self.is_clear(cell, across, down, place >= DIAGONAL and self.sides_needed > 0)
            if self.has_exits:
                only_way: Index = self.tags[neighbor if self.backward else cell] >> EXIT_SHIFT
                direction: Index = opposite(self.clockwise[place]) if self.backward else self.clockwise[place]
                is_legal &= only_way == 0 or only_way == 1 + direction
            self.neighbors[count] = neighbor * self.headings + heading
            self.move_costs[count] = self.cost(cell, neighbor, place)
            count += is_legal
        return count

    @native(raises=False)
    def list_turns(self, node: Index) -> Index:
        """The moves where turns cost: straight on, to each other heading, and by links."""
        cell: Index = cython.cast(cython.uint, node) // cython.cast(cython.uint, self.headings)
        heading: Index = node - cell * self.headings
        count: Index = self.list_steps(cell, heading, heading + 1, heading)
        for other in range(self.headings):
            self.neighbors[count], self.move_costs[count] = node - heading + other, self.turn_cost
            count += other != heading
        return self.add_links(count, cell, heading) if self.tags[cell] & LINKED else count

    @native(inline=True, raises=False)
    def is_clear(self, cell: Index, across: Index, down: Index, passes_corners: cython.bint) -> Index:
        """Whether walls allow the step."""
        sides: Index = (self.tags[cell + across] & FLOOR) + (self.tags[cell + down] & FLOOR) if passes_corners else 0
        return self.tags[cell + across + down] & FLOOR & (not passes_corners or sides >= self.sides_needed)

    @native(inline=True, raises=False)
    def cost(self, cell: Index, neighbor: Index, place: Index) -> cython.double:
        if self.weighted:
            return self.lengths[place] * self.costs[cell if self.backward else neighbor]
        return self.lengths[place]

    @native(inline=True, raises=False)
    def row_of(self, cell: Index) -> Index:
        """A division of 32 bits is the quicker."""
        return cython.cast(cython.uint, cell) // cython.cast(cython.uint, self.stride)

    @native(raises=False)
    def add_links(self, count: Index, cell: Index, heading: Index) -> Index:
        """Add the links from `cell`, found by bisection, to `count` moves. A link keeps the heading."""
        side: Index = self.backward
        link: Index = 0
        end: Index = self.link_ends.shape[1]
        while link < end:
            middle = (link + end) // 2
            if self.link_ends[side, middle, 0] < cell:
                link = middle + 1
            else:
                end = middle
        while link < self.link_ends.shape[1] and self.link_ends[side, link, 0] == cell:
            far = self.link_ends[side, link, 1]
            self.neighbors[count], self.move_costs[count] = far * self.headings + heading, self.link_costs[side, link]
            count += self.tags[far] & FLOOR
            link += 1
        return count
