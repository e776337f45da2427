"""No method takes more than 32 bytes a cell, and what it does to stay within that never changes a cost."""

import math
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import costs_from, path_cost
from strategies import grids, movement_rules, points_in

import astarcli
from astarcli.api.solving import COMPILED
from astarcli.search import methods
from benchmarks.hostile import METHODS, bytes_a_cell, hostile_maps, solve

MAPS = list(hostile_maps(8))


@pytest.mark.skipif(not COMPILED, reason="too large a search")
@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("name", MAPS)
def test_no_method_takes_more_than_32_bytes_a_cell(name, connectivity):
    solve(hostile_maps(8)[name], {})  # so that no import is counted
    peaks = bytes_a_cell(hostile_maps(512)[name], connectivity)
    assert len(peaks) >= 9
    assert {method: peak for method, peak in peaks.items() if peak > 32} == {}


@pytest.mark.skipif(not COMPILED, reason="too large a search")
@pytest.mark.parametrize("name", MAPS)
def test_fields_and_the_general_search_take_no_more(name):
    def peak(grid, function, *ends, **rules):
        tracemalloc.start()
        function(grid, *ends, terrain=grid.dtype != bool, **rules)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most / grid.size

    for side in (8, 512):  # the first round does the imports
        grid, middle = hostile_maps(side)[name], (side // 2, side // 2)
        peaks = [peak(grid, astarcli.distances, middle, **rules) for rules in ({}, {"wrap": "x"})]
        peaks.append(peak(grid, astarcli.solve, middle, (side - 1, side - 1), hex="odd-r", snap=True))
    assert max(peaks) <= 32


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("name", MAPS)
def test_hostile_maps_get_the_cheapest_path_from_a_full_queue(name, connectivity, monkeypatch):
    monkeypatch.setattr(methods, "LEAST_QUEUE_CAPACITY", 4)
    monkeypatch.setattr(methods, "CELLS_PER_QUEUE_ENTRY", 256)
    side = 64 if COMPILED else 16
    grid = hostile_maps(side)[name]
    best = costs_from(grid, (side // 2, side // 2), connectivity=connectivity)[-1, -1]
    solutions = []
    for flags in METHODS.values():
        with suppress(astarcli.MazeError):
            solutions.append(solve(grid, {"connectivity": connectivity} | flags))
    assert {solution.found for solution in solutions} == {math.isfinite(best)}
    assert all(solution.cost == pytest.approx(best, rel=1e-12) for solution in solutions if solution.optimal)


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"auto", "wavefront", "hadlock", "theta"}))
@given(data=st.data(), capacity=st.sampled_from([4, 9, 40]))
def test_a_queue_that_overflows_changes_no_cost(method, data, capacity):
    terrain = method != "jps" and data.draw(st.booleans())
    grid = np.minimum(data.draw(grids(terrain)), 999)
    rules = data.draw(movement_rules(["avoid"]) if method == "jps" else movement_rules())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(methods, "LEAST_QUEUE_CAPACITY", capacity)
        patch.setattr(methods, "CELLS_PER_QUEUE_ENTRY", 10**9)
        planner = astarcli.Planner(grid, terrain=terrain, **METHODS[method], **rules)
    for _ in range(2):
        start, goal = data.draw(points_in(grid)), data.draw(points_in(grid))
        solution, best = planner.solve(start, goal), costs_from(grid, start, **rules)[goal[::-1]]
        assert solution.found == math.isfinite(best)
        if solution:
            assert solution.cost == pytest.approx(path_cost(grid, solution.path, **rules))
            assert solution.cost == pytest.approx(best) or not solution.optimal


@given(data=st.data(), grid=grids(), rules=movement_rules(["avoid"]))
def test_jumps_find_the_same_path_with_a_node_for_each_cell(data, grid, rules):
    """A recorded search always keeps them so. A Planner's answers must not depend on the queries before."""
    ends = data.draw(points_in(grid)), data.draw(points_in(grid))
    one, other = (astarcli.solve(grid, *ends, algorithm="jps", explored=kept, **rules) for kept in (False, True))
    assert (one.path.tolist(), one.expanded) == (other.path.tolist(), other.expanded)
