"""The hierarchy against the oracle, and when a Planner builds one by itself."""

import _thread
import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import costs_from, path_cost
from refusals import refused
from strategies import movement_rules

import astarcli
from astarcli import Planner
from astarcli.api.solving import COMPILED
from astarcli.search import hierarchy, landmarks, methods
from benchmarks import inputs
from benchmarks.hostile import hostile_maps

needs_speed = pytest.mark.skipif(not COMPILED, reason="too large a search")

LOOKS = {
    "noise": lambda side, seed: inputs.noise(side, (0.02, 0.1, 0.25, 0.4)[seed % 4], seed),
    "caves": lambda side, seed: inputs.landscape(side, 8, 0.35, seed),
    "rooms": lambda side, seed: inputs.rooms(side, 6, seed) & inputs.noise(side, 0.03, seed),
    "maze": lambda side, seed: inputs.maze(side, "kruskal", 1 + seed % 3, seed, braid=0.5),
    "halves": lambda side, seed: inputs.noise(side, 0.15, seed) & (np.arange(side) != side // 2),
}


def check_queries(planner, grid, rules, seed, count=12):
    random, cells = np.random.default_rng(seed), np.argwhere(grid)[:, ::-1]
    start = tuple(random.choice(cells).tolist())
    costs = costs_from(grid, start, **rules)
    for number in range(count):
        goals = [tuple(goal) for goal in random.choice(cells, 1 + 2 * (number % 4 == 3)).tolist()]
        solution = planner.solve(start, goals)
        assert (solution.cost if solution else np.inf) == pytest.approx(min(costs[y, x] for x, y in goals), rel=1e-12)
        if solution:
            assert path_cost(grid, solution.path, **rules) == pytest.approx(solution.cost)
            assert tuple(solution.path[0]) == start and tuple(solution.path[-1]) in goals


@given(
    look=st.sampled_from(sorted(LOOKS)),
    seed=st.integers(0, 2**32),
    rules=movement_rules(["avoid"]),
    most_gain=st.sampled_from([-1, 0, 16, 1000]),
    trail_steps=st.sampled_from([0, 1, 8]),
    queue_capacity=st.sampled_from([4, 4096]),
)
def test_a_hierarchy_is_exact_however_much_of_it_is_core(look, seed, rules, most_gain, trail_steps, queue_capacity):
    grid = LOOKS[look](70 if COMPILED else 24, seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hierarchy, "MOST_GAIN", most_gain)
        patch.setattr(hierarchy, "TRAIL_STEPS_PER_CELL", trail_steps)
        patch.setattr(methods, "queue_capacity", lambda _: queue_capacity)
        planner = Planner(grid, algorithm="hierarchy", **rules)
    check_queries(planner, grid, rules, seed)


@given(look=st.sampled_from(sorted(LOOKS)), seed=st.integers(0, 2**32))
def test_hadlock_is_exact_across_strips_and_after_a_change(look, seed):
    grid = LOOKS[look](200, seed)[: 50 if COMPILED else 12].copy()
    planner = Planner(grid, algorithm="hadlock", connectivity=4)
    x, y = points = np.random.default_rng(seed).integers(grid.shape[::-1], size=(20, 2)).T
    grid[y, x] = ~grid[y, x]
    planner.update(points.T, grid[y, x])
    check_queries(planner, grid, {"connectivity": 4}, seed)


def test_a_hierarchy_that_was_asked_for_is_built_again_after_a_change():
    planner = Planner([[1, 0, 1], [1, 0, 1], [1, 1, 1]], algorithm="hierarchy", connectivity=4)
    assert planner.solve((0, 0), (2, 0)).cost == 6
    planner.update((1, 1), True)
    solution = planner.solve((0, 0), (2, 0))
    assert (solution.cost, solution.algorithm) == (4, "hierarchy")


@pytest.mark.parametrize("budget", range(10_000, 100_000, 10_000))
def test_an_index_that_is_short_of_memory_is_exact_or_not_built(budget, monkeypatch):
    monkeypatch.setattr(landmarks, "BUDGET", budget)
    grid = inputs.noise(24, 0.1)
    planner = Planner(grid)
    planner.prepare()
    check_queries(planner, grid, {}, 0)


def test_a_hierarchy_that_does_not_fit_is_refused(monkeypatch):
    monkeypatch.setattr(landmarks, "BUDGET", 1000)
    with refused("A hierarchy would take too much memory"):
        astarcli.solve(inputs.noise(20), (0, 0), (1, 1), algorithm="hierarchy", snap=True)


@needs_speed
@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("name", ["pillars", "specks", "H tree", 0.02, 0.06, 0.15, 0.25])
def test_a_hierarchy_takes_no_more_than_128_bytes_a_cell(name, connectivity):
    grid = hostile_maps(512)[name] if isinstance(name, str) else inputs.noise(512, name)
    setup = methods._setup(grid, None, astarcli.options.SearchOptions(connectivity=connectivity), "hierarchy")
    tracemalloc.start()
    hierarchy.build_hierarchy(setup)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= 128 * 514 * 514


@needs_speed
def test_ctrl_c_stops_the_building_and_leaves_the_planner_usable():
    grid = inputs.noise(1500, 0.1)
    grid[0, :4] = True
    planner = Planner(grid)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        planner.prepare()
    solution = planner.solve((0, 0), (3, 0))
    assert (solution.cost, solution.algorithm != "hierarchy") == (3, True)


@pytest.fixture(scope="module")
def maze():
    cells = inputs.maze(120, corridor=2)
    return cells, inputs.random_queries(cells, 300)


def algorithms(planner, queries):
    return [planner.solve((x, y), (u, v)).algorithm for x, y, u, v in queries.tolist()]


@needs_speed
def test_a_planner_builds_a_hierarchy_once_it_has_earned_it_and_always_at_the_same_query(maze):
    cells, queries = maze
    used = algorithms(Planner(cells), queries)
    assert 3 < used.index("hierarchy") < 100
    assert set(used[used.index("hierarchy") :]) == {"hierarchy"}
    assert used == algorithms(Planner(cells), queries)
    assert set(algorithms(Planner(cells, algorithm="jps"), queries)) == {"jps"}


@needs_speed
def test_a_large_batch_gets_a_hierarchy_and_a_small_one_does_not(maze):
    cells, queries = maze
    assert Planner(cells).solve_many(queries[:3])[0].algorithm != "hierarchy"
    assert Planner(cells).solve_many(np.tile(queries, (30, 1)))[0].algorithm == "hierarchy"


@needs_speed
def test_short_queries_earn_no_index(maze):
    assert "hierarchy" not in algorithms(Planner(maze[0]), np.tile([1, 1, 2, 2], (5000, 1)))


@needs_speed
def test_a_map_that_changes_each_frame_does_not_keep_building(maze):
    cells, queries = maze
    due = algorithms(Planner(cells), queries).index("hierarchy")
    for per_frame, expected in ((due // 2, 0), (due + 1, 1), (len(queries), 8)):
        planner, builds = Planner(cells), 0
        for _ in range(8):
            planner.update((0, 0), False)
            builds += "hierarchy" in algorithms(planner, queries[:per_frame])
        assert builds == expected


@needs_speed
def test_prepare_keeps_hadlock_where_that_is_faster():
    for density, algorithm in ((0.1, "hadlock"), (0.36, "hierarchy")):
        grid = inputs.noise(512, density)
        planner = Planner(grid, connectivity=4)
        planner.prepare()
        assert algorithms(planner, inputs.random_queries(grid, 1)) == [algorithm]
