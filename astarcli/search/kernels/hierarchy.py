"""A query on a contraction hierarchy of the subgoal graph (Uras and Koenig, 2018).

Each end is joined to the subgoals that it sees, and a search climbs from there. The two meet at a node, or else in the
core. Every shortest path that is not a single leg has an equal of that shape: see subgoals.py and contraction.py.
"""

from astarcli.intrinsics import Index, cython, native
from astarcli.search.kernels.ascent import LOW_HALF, NONE_LEFT, Ascent
from astarcli.search.kernels.board import NOWHERE
from astarcli.search.kernels.contraction import FAR
from astarcli.search.kernels.core import Core
from astarcli.search.kernels.subgoals import Subgoals
from astarcli.search.kernels.unpacking import Unpacker
from astarcli.search.setup import Setup


@cython.final
@cython.cclass
class HierarchySearch(Unpacker):
    subgoals: Subgoals
    cells: Index[::1]  # [node]
    arcs: cython.int[::1]  # [slot]
    core: Core

    def __init__(self, setup: Setup) -> None:
        assert setup.hierarchy is not None
        corners, graph, trails, landmarks = setup.hierarchy
        super().__init__(setup, trails)
        self.subgoals, self.cells, self.arcs = Subgoals(setup, corners), corners.cells.data, graph.arcs.data
        self.core = Core(graph, landmarks, setup.queue_capacity)

    @native
    def find(self, start: Index) -> cython.bint:
        self.core.reset()
        first = self.step_count
        in_sight: Index = NOWHERE
        for index in range(self.goals.shape[0]):
            cost = self.cost_by_one_leg(start, self.goals[index])
            if cost < self.core.best:
                self.core.best, in_sight = cost, self.goals[index]
        if in_sight == NOWHERE or self.goals.shape[0] > 1:
            self.search(start)
        if self.core.meeting >= 0:
            self.descend(self.core.forward)
            self.reverse_steps(first)
            self.descend(self.core.backward)
        elif in_sight != NOWHERE:
            self.add_leg_between(start, in_sight)
        self.count_work(self.expanded + 1)
        return self.core.best < FAR

    @native
    def cost_by_one_leg(self, start: Index, goal: Index) -> Index:
        """FAR if a wall is in the way."""
        first, cell, stride = self.step_count, start, self.board.stride
        self.add_leg_between(start, goal)
        end, self.step_count = self.step_count, first
        for index in range(first, end):
            if not self.board.moves(cell) >> self.steps[index] & 1:
                return FAR
            cell += self.board.offsets[self.steps[index]]
        return self.subgoals.leg_cost(goal % stride - start % stride, goal // stride - start // stride)

    @native
    def search(self, start: Index) -> cython.int:
        for index in range(self.goals.shape[0]):
            self.enter(self.core.backward, self.goals[index])
        self.climb(self.core.backward)
        self.enter(self.core.forward, start)
        self.climb(self.core.forward)
        self.core.cross()
        self.expanded += self.core.expanded

    @native
    def enter(self, ascent: Ascent, end: Index) -> cython.int:
        """Join an end to the graph."""
        self.subgoals.scan(end, False)
        for leg in range(self.subgoals.leg_count):
            dx, dy = self.subgoals.legs[leg, 0], self.subgoals.legs[leg, 1]
            cell = end + dy * self.board.stride + dx
            parent = ~(end << 8 | self.subgoals.exits(cell, -dx, -dy))
            ascent.offer(self.subgoals.nodes[cell], self.subgoals.leg_cost(dx, dy), parent)

    @native
    def climb(self, ascent: Ascent) -> cython.int:
        node = ascent.pop()
        while node != NONE_LEFT:
            self.core.meet(node)
            if node < self.core.first and ascent.g[node] < self.core.best:
                ascent.expand(node)
                self.expanded += 1
            node = ascent.pop()

    @native
    def descend(self, ascent: Ascent) -> cython.int:
        """Append the steps from the meeting down to an end."""
        node = self.core.meeting
        while ascent.parents[node] >= 0:
            self.unpack(self.arcs[ascent.parents[node] >> 32] ^ 1)
            node = ascent.parents[node] & LOW_HALF
        self.add_leg_between(self.cells[node], ~ascent.parents[node] >> 8)

    @native
    def add_leg_between(self, cell: Index, other: Index) -> cython.int:
        stride = self.board.stride
        self.add_leg(other % stride - cell % stride, other // stride - cell // stride)
