"""`solve` keeps its last solver for the next small array, which must never show in an answer."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import astarcli
from astarcli import MazeError


def outcome(solution):
    return solution.cost, solution.path.tolist(), solution.expanded, solution.method, solution.reading


def maps(count):
    """Of one shape, and of kinds for which `auto` picks different methods."""
    random = np.random.default_rng(0)
    for number in range(count):
        cells = random.random((73, 73)) > random.choice([0, 0.05, 0.2, 0.38])
        cells = astarcli.generate(36, 36, seed=number).cells.copy() if number % 5 == 4 else cells
        cells[1, 1] = cells[71, 71] = True
        yield cells


@pytest.mark.parametrize(
    "rules", [{}, {"connectivity": 4}, {"algorithm": "astar"}, {"corners": "cut"}, {"terrain": True}], ids=str
)
def test_each_array_is_answered_as_by_a_new_planner(rules):
    random, same = np.random.default_rng(0), np.empty((73, 73), bool)
    for number, cells in enumerate(maps(16)):
        same[...] = cells
        if "terrain" in rules and number % 7:
            grid = cells * random.integers(1, random.choice([2, 9, 10**5]), cells.shape) * (1 + number)
        else:
            grid = same if number % 4 else cells
        planner = astarcli.Planner(grid, **rules)
        for ends in [((1, 1), (71, 71)), ((71, 71), (1, 1))]:
            assert outcome(astarcli.solve(grid, *ends, **rules)) == outcome(planner.solve(*ends))


def test_a_change_of_cells_shape_or_options_is_seen():
    grid = np.ones((2, 3), bool)
    assert astarcli.solve(grid, (0, 0), (2, 0), connectivity=4).cost == 2
    grid[0, 1] = False
    assert astarcli.solve(grid, (0, 0), (2, 0), connectivity=4).cost == 4
    assert astarcli.solve(grid, (0, 0), (2, 0), corners="cut").cost == pytest.approx(8**0.5)
    assert astarcli.solve(grid.T.copy(), (0, 0), (0, 2), corners="cut").cost == pytest.approx(8**0.5)
    with pytest.raises(MazeError, match="wall"):
        astarcli.solve(grid.T.copy(), (0, 0), (0, 1), corners="cut")


def test_an_array_that_is_reshaped_in_place_is_seen():
    grid = np.ones((2, 3), bool)
    assert astarcli.solve(grid, (0, 0), (1, 1), connectivity=4).cost == 2
    grid.resize(3, 2)
    assert astarcli.solve(grid, (0, 0), (1, 2), connectivity=4).cost == 3


def test_threads_never_share_a_solver():
    grids = list(maps(20))
    expected = [astarcli.Planner(grid).solve((1, 1), (71, 71)).cost for grid in grids]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda grid: astarcli.solve(grid, (1, 1), (71, 71)).cost, grids * 3)) == expected * 3
