"""Routes as points, and the answers to a batch of queries, whose routes take a byte a step until they are asked for."""

from typing import Any

import numpy as np

from astarcli.intrinsics import Index, cython
from astarcli.search.kernels.board import DX, DY

NO_PATH = cython.declare(cython.const[cython.double], -1.0)
POINT = np.dtype((np.intc, 2))


@cython.cfunc
def walk(x: Index, y: Index, steps: cython.uchar[::1], first: Index, end: Index) -> object:
    """The N+1 points that N steps pass, from x, y on."""
    points = np.empty(end - first + 1, POINT)
    out: cython.int[:, ::1] = points
    out[0, 0], out[0, 1] = x, y
    for index in range(end - first):
        x += DX[steps[first + index] & 7]
        y += DY[steps[first + index] & 7]
        out[index + 1, 0], out[index + 1, 1] = x, y
    return points


@cython.final
@cython.cclass
class Steps:
    """Those of several routes, end to end."""

    directions: cython.uchar[::1]

    def __init__(self, directions: Any) -> None:
        self.directions = np.array(directions).data


@cython.final
@cython.cclass
class Answers:
    queries: Index[:, ::1]  # x, y, x, y
    costs: cython.double[::1]
    counts: Index[:, ::1]  # where the route's steps begin and end, and the cells expanded
    steps: list[Any]  # [row]: the `Steps` that hold its route

    def __init__(self, queries: Any, skipped: Any) -> None:
        """The queries that are skipped have no path."""
        self.queries, self.costs = queries.data, (skipped * NO_PATH).data
        self.counts, self.steps = np.zeros((len(queries), 3), np.longlong).data, [None] * len(queries)

    def answer(self, row: Index) -> tuple[Any, Any, Any]:
        """A query's route, its start and its goal."""
        x, y, cost = self.queries[row, 0], self.queries[row, 1], self.costs[row]
        route: Any = None, None, self.counts[row, 2]
        if cost != NO_PATH:
            steps: Steps = self.steps[row]
            route = walk(x, y, steps.directions, self.counts[row, 0], self.counts[row, 1]), cost, self.counts[row, 2]
        return route, [(x, y)], [(self.queries[row, 2], self.queries[row, 3])]
