import copy
import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import costs_from, open_cells, path_cost
from refusals import refused
from strategies import grids, movement_rules, points_in

import astarcli
from astarcli import Planner
from astarcli.search import select

METHODS = [
    {},
    {"algorithm": "jps"},
    {"algorithm": "hierarchy"},
    {"algorithm": "astar"},
    {"algorithm": "bidirectional"},
    {"fewest_turns": True},
    {"terrain": True},
]


@pytest.fixture(autouse=True)
def no_map_is_small(monkeypatch):
    """So that `auto` picks what it would for a large map of the same look."""
    monkeypatch.setattr(select, "UNSAMPLED", 0)


def cost_of(solution):
    return solution.cost if solution else math.inf


def draw_map(data, method):
    grid = data.draw(grids("terrain" in method))
    avoids = method.get("algorithm") in ("jps", "hierarchy")
    rules = data.draw(movement_rules(["avoid"]) if avoids else movement_rules())
    return grid, rules


def noise(side):
    return np.random.default_rng(0).random((side, side)) > 0.25


@pytest.mark.parametrize("prepared", [False, True])
@pytest.mark.parametrize("method", METHODS, ids=str)
@given(data=st.data())
def test_many_queries_are_exact_one_by_one_and_together(method, prepared, data):
    grid, rules = draw_map(data, method)
    start, *goals = data.draw(st.lists(points_in(grid), min_size=2, max_size=8))
    planner = Planner(grid, **method, **rules)
    if prepared:
        planner.prepare()
    costs = costs_from(grid, start, **rules)
    one_by_one = [planner.solve(start, goal) for goal in goals]
    together = planner.solve_many([(*start, *goal) for goal in goals])
    for solution, goal in zip([*one_by_one, *together], goals * 2, strict=True):
        assert cost_of(solution) == pytest.approx(costs[goal[::-1]], rel=1e-12)
        if solution:
            assert path_cost(grid, solution.path, **rules) == pytest.approx(solution.cost)
            assert (tuple(solution.path[0]), tuple(solution.path[-1]), solution.optimal) == (start, goal, True)


@pytest.mark.parametrize("method", METHODS, ids=str)
@given(data=st.data())
def test_an_updated_planner_answers_for_the_changed_map(method, data):
    grid, rules = draw_map(data, method)
    start, goal = data.draw(points_in(grid)), data.draw(points_in(grid))
    planner = Planner(grid, **method, **rules)
    values = [0, 0.01, 3, 1e6] if "terrain" in method else [False, True]
    grid = grid.astype(float)
    region = np.ones_like(grid)
    for _ in range(2):
        if data.draw(st.booleans()):
            planner.prepare()
        points = [point for point in data.draw(st.lists(points_in(region), max_size=12)) if point not in (start, goal)]
        value = data.draw(st.sampled_from(values))
        planner.update(points, value)
        for x, y in points:
            grid[y, x] = value
        best = pytest.approx(costs_from(grid, start, **rules)[goal[::-1]], rel=1e-12)
        assert cost_of(planner.solve(start, goal)) == best
        assert [cost_of(solution) for solution in planner.solve_many([(*start, *goal)] * 3)] == [best] * 3


@pytest.mark.parametrize("radius", [1, 2.5])
def test_an_update_moves_the_margin_of_a_body(radius):
    grid = np.ones((70, 90), bool)
    planner = Planner(grid, radius=radius)
    walls = np.random.default_rng(0).integers((10, 0), (80, 70), (150, 2))
    for points, value in ((walls, False), (walls[::2], True), (walls[::4], False)):
        planner.update(points, value)
        grid[points[:, 1], points[:, 0]] = value
        fresh = Planner(grid, radius=radius)
        for y in range(0, 70, 9):
            assert planner.solve((0, y), (89, 69 - y)).cost == fresh.solve((0, y), (89, 69 - y)).cost


def test_cells_that_an_update_makes_usable_count_with_their_costs():
    grid = np.full((5, 21), 10.0)
    grid[0], grid[1] = 0, 1
    planner = Planner(grid, terrain=True, radius=1, connectivity=4)
    planner.update([(x, 0) for x in range(21)], 10)
    assert planner.solve((0, 4), (20, 4)).cost == 71


def test_closest_stops_at_a_door_that_has_just_closed():
    planner = Planner(np.ones((1, 7), bool), closest=True)
    planner.prepare()
    planner.update((4, 0), False)
    assert planner.solve((0, 0), (6, 0)).path[-1].tolist() == [3, 0]


def test_an_index_is_not_trusted_where_rounding_could_hide_a_cheaper_path():
    grid = np.random.default_rng(0).integers(1, 10, (24, 24)).astype(float)
    grid[:, 12] = 1e16
    plain, prepared = (Planner(grid, terrain=True, connectivity=4) for _ in range(2))
    prepared.prepare()
    queries = np.random.default_rng(1).integers((12, 24, 12, 24), size=(150, 4))
    assert [each.cost for each in prepared.solve_many(queries)] == [each.cost for each in plain.solve_many(queries)]


def test_an_interrupted_update_leaves_a_planner_that_agrees_with_its_map(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    planner = Planner(np.ones((3, 3), bool), connectivity=4)
    monkeypatch.setattr(planner._solver.pathfinder, "change", interrupt)
    with pytest.raises(KeyboardInterrupt):
        planner.update([(1, 0), (1, 1)], False)
    assert planner.solve((0, 0), (2, 0)).cost == 6


def test_opening_a_pillar_lets_diagonal_steps_in():
    grid = np.ones((61, 61), bool)
    grid[1::2, 1::2] = False
    planner = Planner(grid)
    assert planner.solve((0, 0), (2, 2)).cost == 4
    planner.update((1, 1), True)
    assert planner.solve((0, 0), (2, 2)).cost == pytest.approx(2 * math.sqrt(2))


def test_a_planner_keeps_a_snapshot_and_leaves_the_array_alone():
    grid = np.ones((3, 3), bool)
    planner = Planner(grid, connectivity=4)
    grid[:, 1] = False
    planner.update([(2, 2)], False)
    assert planner.solve((0, 0), (2, 0)).cost == 2
    assert grid[2, 2]


def test_an_index_cuts_the_cells_expanded():
    grid = noise(60)
    grid[:5, :5] = grid[-5:, -5:] = True
    planner = Planner(grid)
    before = planner.solve((0, 0), (59, 59))
    planner.prepare()
    after = planner.solve((0, 0), (59, 59))
    assert after.cost == pytest.approx(before.cost)
    assert after.expanded < before.expanded / 2


def test_a_walled_off_goal_in_a_batch_costs_no_search():
    grid = np.ones((20, 20), bool)
    grid[:, 10] = False
    (solution,) = Planner(grid).solve_many([[0, 0, 19, 19]])
    assert (solution.found, solution.expanded) == (False, 0)


def test_a_batch_is_a_sequence_and_names_its_bad_row():
    planner = Planner(np.ones((5, 5)), connectivity=4)
    solutions = planner.solve_many(np.array([[0, 0, x, 0] for x in range(5)], np.uint8))
    assert (len(solutions), solutions[-1].cost, [each.cost for each in solutions[1:3]]) == (5, 4, [1, 2])
    assert len(planner.solve_many([])) == 0
    with refused("Query 1: The goal -1,0 is outside"):
        planner.solve_many([[0, 0, 1, 1], [0, 0, -1, 0]])
    with refused("N×4"):
        planner.solve_many([[0, 0, 1]])


def test_a_batch_gives_the_same_reading_as_a_single_query():
    planner = Planner(astarcli.export(astarcli.generate(6, 6, seed=1), "png", corridor_width=10, wall_width=2))
    ends = planner.maze.start, planner.maze.goal
    assert planner.maze.corridor_width
    assert planner.solve_many([ends])[0].reading == planner.solve(*ends).reading


def test_threads_may_share_a_planner():
    grid = noise(40)
    planner = Planner(grid)
    cells = open_cells(grid)
    queries = list(zip(cells[::23], cells[::-23], strict=True))
    expected = [planner.solve(*query).cost for query in queries]

    def ask(query):
        planner.update(open_cells(~grid)[0], False)
        return planner.solve(*query).cost, planner.solve_many([query] * 3)[2].cost

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, queries)) == [(cost, cost) for cost in expected]


@pytest.mark.parametrize("source", [np.ones((1, 4), bool), np.ones((1, 4)), np.full((1, 4), 1), b"1111\n"])
def test_terrain_of_one_cost_takes_another(source):
    for planner in (Planner(source, terrain=True), Planner(astarcli.load(source, terrain=True))):
        planner.update((1, 0), 5)
        planner.update((2, 0), 0.5)
        assert planner.solve((0, 0), (3, 0)).cost == 6.5
    with refused("terrain=True"):
        Planner(np.ones((1, 4))).update((1, 0), 5)


def sent(value):
    return pickle.loads(pickle.dumps(value))


def test_a_planner_pickles_with_its_flags_changes_and_index():
    planner = Planner(np.ones((9, 9)), terrain=True, connectivity=4)
    planner.update([(1, y) for y in range(9)], 5)
    assert sent(planner).solve((0, 0), (2, 1)).cost == 7
    planner.prepare()
    assert sent(planner).solve((0, 0), (2, 1)).heuristic == "landmarks"
    assert [each.cost for each in sent(planner.solve_many([[0, 0, 2, 1], [0, 0, 0, 3]]))] == [7, 3]


def test_a_pickled_solution_keeps_a_small_maze():
    solution = astarcli.solve(astarcli.generate(9, 9, seed=1))
    assert astarcli.draw(sent(solution), "ascii") == astarcli.draw(solution, "ascii")


@pytest.mark.parametrize("goal", [(5, 0), (20, 0)])
def test_a_pickled_solution_leaves_a_large_maze_behind(goal):
    grid = np.ones((1000, 900), bool)
    grid[:, 10] = False
    solution = astarcli.solve(grid, (0, 0), goal, via=(0, 2), radius=1)
    arrived = sent(sent(solution))
    assert len(pickle.dumps(solution)) < 2000
    assert astarcli.draw(arrived, "json") == astarcli.draw(solution, "json")
    with refused(r"solution\.maze = maze"):
        astarcli.draw(arrived, "ascii")
    arrived.maze = solution.maze
    for other in (arrived, copy.copy(solution), copy.deepcopy(solution)):
        assert astarcli.draw(other, "ascii") == astarcli.draw(solution, "ascii")
