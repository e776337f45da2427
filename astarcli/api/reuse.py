"""`solve` on a small array, where setting up takes longer than the search. The last solver is kept for the next one."""

from collections import deque
from typing import Any

from numpy.typing import NDArray

from astarcli.api.loading import read_one
from astarcli.api.solver import Solver
from astarcli.api.worlds import check_links
from astarcli.keywords import shared
from astarcli.options import PlannerOptions, SolveOptions
from astarcli.solution import Solution

LARGEST_KEPT = 256 * 256  # cells

# With its options, and the shape and bytes of its cells, since the caller may change the array that holds them.
_kept: deque[tuple[Solver, dict[str, Any], object]] = deque(maxlen=1)


def solve_small(array: NDArray[Any], options: SolveOptions) -> Solution:
    rules = shared(PlannerOptions, options)
    solver, contents = _take(rules)
    if solver is None or solver.usable is not array or (array.shape, array.tobytes()) != contents:
        maze = read_one(array, options)
        if solver is None or not solver.load(maze):
            check_links(maze, options)
            solver = Solver(maze, options)
        contents = maze.cells.shape, maze.cells.tobytes()
    solution = solver.solve(options.start, options.goal, options.via)
    if solver.can_load:
        _kept.append((solver, rules, contents))
    return solution


def _take(rules: dict[str, Any]) -> tuple[Solver | None, object]:
    """The kept solver if it has these options. No other thread can then have it."""
    try:
        solver, its_rules, contents = _kept.pop()
        return solver if its_rules == rules else None, contents
    except (IndexError, ValueError):  # there is none, or an option is an array
        return None, None
