"""The heuristic on a WorldGraph: the distance on the empty grid, the short way round, to a goal or to a link.

A path that takes links walks to some link, and in the end walks from some link to a goal. So each link is a target
with a toll: its own cost, plus the lesser of the walk from its far end and the cheapest finish by any link. This h
falls by no more than a move costs, a link included, and so is consistent.
"""

from collections.abc import Sequence

import numpy as np

from astarcli.choices import Distance
from astarcli.frame import Cell
from astarcli.intrinsics import INFINITY, Index, cython, native, sqrt
from astarcli.search.kernels.graph import Heuristic
from astarcli.search.kernels.world_graph import WorldGraph
from astarcli.world import World

NO_PERIOD = 1 << 40  # too long a way round to be the short one


@native(inline=True, raises=False)
def short_way(offset: Index, period: Index) -> Index:
    straight: Index = max(offset, -offset)
    return min(straight, period - straight)


@cython.final
@cython.cclass
class WorldHeuristic(Heuristic):
    graph: WorldGraph
    factors: cython.double[3]  # a Distance's, for the cheapest cell
    shift: Index  # of odd hexagons against even ones, in half cells
    period_x: Index  # the way round
    period_y: Index
    targets: Index[:, ::1]  # x, y
    tolls: cython.double[::1]
    target_count: Index

    def __init__(self, graph: WorldGraph, world: World, distance: Distance, goals: Sequence[Cell]) -> None:
        super().__init__(graph.size)
        self.graph, self.factors = graph, list(distance)
        self.shift = 1 if world.hex.startswith("odd") else -1
        self.period_x = graph.width if graph.wraps_x else NO_PERIOD
        self.period_y = graph.height if graph.wraps_y else NO_PERIOD
        self.targets = memoryview(np.array([*goals, *[link.tail for link in world.links]], np.longlong))
        self.tolls = memoryview(np.zeros(len(self.targets)))
        self.target_count = len(goals)
        walks = [self.estimate(link.head[0], link.head[1]) for link in world.links]
        finish = min([link.cost + rest for link, rest in zip(world.links, walks, strict=True)], default=INFINITY)
        for link, rest in zip(world.links, walks, strict=True):
            self.tolls[self.target_count] = link.cost + min(rest, finish)
            self.target_count += 1

    @native(raises=False)
    def h(self, node: Index) -> cython.double:
        cell: Index = node if self.graph.headings == 1 else node // self.graph.headings
        y: Index = self.graph.row_of(cell) - 1
        x: Index = cell - (y + 1) * self.graph.stride - 1
        if self.target_count == 1:  # one goal and no links, as is usual
            return self.between(x, y, self.targets[0, 0], self.targets[0, 1])
        return self.estimate(x, y)

    @native(raises=False)
    def estimate(self, x: Index, y: Index) -> cython.double:
        least: cython.double = INFINITY
        for target in range(self.target_count):
            walked = self.between(x, y, self.targets[target, 0], self.targets[target, 1])
            least = min(least, walked + self.tolls[target])
        return least

    @native(inline=True, raises=False)
    def between(self, x: Index, y: Index, u: Index, v: Index) -> cython.double:
        if self.graph.odd_x:
            return self.over_hexagons(y - v, x, u, self.period_y, self.period_x)
        if self.graph.odd_y:
            return self.over_hexagons(x - u, y, v, self.period_x, self.period_y)
        dx, dy = short_way(x - u, self.period_x), short_way(y - v, self.period_y)
        if self.factors[2]:
            return self.factors[2] * sqrt(dx * dx + dy * dy)
        return self.factors[0] * max(dx, dy) + self.factors[1] * min(dx, dy)

    @native(inline=True, raises=False)
    def over_hexagons(self, along: Index, line: Index, other: Index, length: Index, line_count: Index) -> cython.double:
        """From one row or column to another, and so far along them. Odd lines are shifted by half a cell."""
        halves = short_way(2 * along + self.shift * ((line & 1) - (other & 1)), 2 * length)
        lines = short_way(line - other, line_count)
        return self.factors[0] * max(lines, (halves + lines) >> 1)
