"""Every algorithm under every rule, held against SciPy's Dijkstra."""

import math
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import costs_from, path_cost, turns
from refusals import refused
from strategies import grids, movement_rules, points_in

import astarcli
from astarcli import MazeError
from astarcli.api.solving import COMPILED
from astarcli.choices import DISTANCES
from astarcli.keywords import options_of
from astarcli.options import SolveOptions

ALGORITHMS = options_of(SolveOptions)["algorithm"].choices
HEURISTICS = options_of(SolveOptions)["heuristic"].choices
EXACT = ["auto", "astar", "bidirectional", "dijkstra"]


def check(solution, grid, start, goals, rules):
    """The path is there if one exists, is legal, costs what it says, and is the cheapest if it says so."""
    costs = costs_from(grid, start, **rules)
    best = min(costs[y, x] for x, y in goals)
    assert solution.found == math.isfinite(best)
    if not solution.found:
        assert (solution.cost, len(solution.path), solution.optimal) == (None, 0, False)
        return
    assert tuple(solution.path[0]) == solution.start == start
    assert tuple(solution.path[-1]) == solution.goal in goals
    assert solution.cost == pytest.approx(path_cost(grid, solution.path, **rules), rel=1e-13)
    if solution.optimal:
        assert solution.cost == pytest.approx(best, rel=1e-12)


@pytest.mark.parametrize("terrain", [False, True])
@pytest.mark.parametrize("algorithm", EXACT)
@given(data=st.data(), rules=movement_rules())
def test_exact_algorithms_find_the_cheapest_path_to_the_cheapest_goal(algorithm, terrain, data, rules):
    grid = data.draw(grids(terrain))
    start, goals = data.draw(points_in(grid)), data.draw(st.lists(points_in(grid), min_size=1, max_size=3))
    solution = astarcli.solve(grid, start, goals, algorithm=algorithm, terrain=terrain, **rules)
    check(solution, grid, start, goals, rules)
    assert solution.optimal == solution.found


@pytest.mark.parametrize("terrain", [False, True])
@pytest.mark.parametrize("algorithm", ["astar", "bidirectional", "balloons", "greedy"])
@given(data=st.data(), rules=movement_rules())
def test_any_heuristic_and_weight_gives_a_legal_path_and_no_false_claim(algorithm, terrain, data, rules):
    grid = data.draw(grids(terrain))
    start, goal = data.draw(points_in(grid)), data.draw(points_in(grid))
    heuristic = data.draw(
        st.sampled_from([name for name in ("diagonal", *DISTANCES) if (name, algorithm) != ("zero", "greedy")])
    )
    unweighted = heuristic == "zero" or algorithm == "greedy"
    weight = None if unweighted else data.draw(st.sampled_from([None, 0, 0.5, 1, 1.2, 5, 1e6]))
    flags = {"algorithm": algorithm, "heuristic": heuristic, "weight": weight, "terrain": terrain}
    solution = astarcli.solve(grid, start, goal, **flags, **rules)
    check(solution, grid, start, [goal], rules)
    assert not (solution.optimal and algorithm in ("balloons", "greedy"))


@pytest.mark.parametrize("heuristic", ["auto", "zero", "euclidean", "manhattan"])
@given(data=st.data(), grid=grids(), rules=movement_rules(corners=["avoid"]))
def test_jump_points_agree_with_the_oracle(heuristic, data, grid, rules):
    start, goal = data.draw(points_in(grid)), data.draw(points_in(grid))
    solution = astarcli.solve(grid, start, goal, algorithm="jps", heuristic=heuristic, **rules)
    check(solution, grid, start, [goal], rules)
    assert solution.optimal == solution.found or heuristic in ("euclidean", "manhattan")


@pytest.mark.parametrize(
    ("algorithm", "heuristic", "terrain"),
    [
        ("wavefront", "zero", False),
        ("hadlock", "manhattan", False),
        ("hierarchy", "zero", False),
        *product(["jps"], ["auto", "landmarks"], [False]),
        *product(["buckets"], ["auto", "landmarks", "chebyshev"], [False, True]),
        *product(["astar"], ["landmarks"], [False, True]),
    ],
)
@given(data=st.data())
def test_each_method_that_auto_may_pick_is_exact(algorithm, heuristic, terrain, data):
    grid = np.minimum(data.draw(grids(terrain)), 999)
    rules = data.draw(movement_rules(["avoid"]) if algorithm in ("jps", "hierarchy") else movement_rules())
    rules = {"connectivity": 4} if algorithm in ("wavefront", "hadlock") else rules
    start, goals = data.draw(points_in(grid)), data.draw(st.lists(points_in(grid), min_size=1, max_size=3))
    solution = astarcli.solve(grid, start, goals, algorithm=algorithm, heuristic=heuristic, terrain=terrain, **rules)
    assert solution.algorithm == algorithm
    assert heuristic in ("auto", solution.heuristic)
    check(solution, grid, start, goals, rules)
    assert solution.optimal == solution.found


@pytest.mark.parametrize("terrain", [False, True])
@given(data=st.data(), rules=movement_rules())
def test_whatever_auto_picks_for_a_large_map_is_exact(terrain, data, rules):
    grid = data.draw(grids(terrain))
    start, goals = data.draw(points_in(grid)), data.draw(st.lists(points_in(grid), min_size=1, max_size=2))
    solution = astarcli.solve(np.pad(grid, ((0, 50), (0, 50))), start, goals, terrain=terrain, **rules)
    check(solution, grid, start, goals, rules)
    assert solution.optimal == solution.found


def test_every_method_that_a_result_names_can_be_asked_for():
    corridors, named = astarcli.generate(4, 4, seed=1).cells, set()
    for algorithm, heuristic, connectivity in product(ALGORITHMS, HEURISTICS, (4, 8, "any")):
        with suppress(MazeError):
            planner = astarcli.Planner(corridors, algorithm=algorithm, heuristic=heuristic, connectivity=connectivity)
            named.add(planner.solve((1, 1), (7, 7)).method)
            planner.prepare()
            named.add(planner.solve((1, 1), (7, 7)).method)
    assert {method.algorithm for method in named} == set(ALGORITHMS) - {"auto"}
    assert {method.heuristic for method in named} == set(HEURISTICS) - {"auto", "diagonal"}
    for method in named:
        flags = {name: getattr(method, name) for name in ("algorithm", "heuristic", "connectivity")}
        assert astarcli.solve(corridors, (1, 1), (7, 7), **flags).method == method._replace(is_named=True)


def test_a_named_method_is_refused_while_a_changed_map_does_not_suit_it():
    planner = astarcli.Planner([[1, 1], [0, 1]], algorithm="wavefront")
    planner.update((0, 1), True)
    with refused("-a wavefront cannot take the diagonal steps"):
        planner.solve((0, 0), (1, 1))
    planner.update((1, 0), False)
    assert planner.solve((0, 0), (1, 1)).path.tolist() == [[0, 0], [0, 1], [1, 1]]


def test_landmarks_that_were_asked_for_are_measured_again_after_a_change():
    planner = astarcli.Planner([[1, 0, 1], [1, 0, 1], [1, 1, 1]], heuristic="landmarks", connectivity=4)
    assert planner.solve((0, 0), (2, 0)).cost == 6
    planner.update((1, 1), True)
    solution = planner.solve((0, 0), (2, 0))
    assert (solution.cost, solution.heuristic, solution.expanded) == (4, "landmarks", 5)


def test_auto_picks_a_method_by_the_look_of_the_map():
    field = np.ones((80, 80), bool)
    pillars = field.copy()
    pillars[1::2, 1::2] = False
    noise = (np.random.default_rng(0).random((80, 80)) > 0.25) | np.eye(80, dtype=bool)
    picks = [astarcli.solve(grid, (0, 0), (78, 78)).algorithm for grid in (field, pillars, noise)]
    assert picks == ["jps", "wavefront", "jps"]
    for density, connectivity, pick in [(0.12, 4, "hadlock"), (0.38, 4, "wavefront"), (0.3, 8, "buckets")]:
        large = (np.random.default_rng(0).random((1000, 1000)) > density) | np.eye(1000, dtype=bool)
        assert astarcli.solve(large, (0, 0), (0, 0), connectivity=connectivity).algorithm == pick
    assert astarcli.solve(1 + noise, (0, 0), (78, 78), terrain=True).algorithm == "buckets"
    assert astarcli.solve(1 + 1e6 * noise, (0, 0), (78, 78), terrain=True).algorithm == "astar"
    assert astarcli.solve(pillars, (0, 0), (78, 78), corners="cut").algorithm == "astar"
    assert astarcli.solve(field, (0, 0), (78, 78), heuristic="euclidean").algorithm == "astar"


@pytest.mark.parametrize("density", [0.002, 0.03, 0.15, 0.3])
@pytest.mark.parametrize("connectivity", [4, 8])
def test_the_fast_methods_agree_with_astar_where_sweeps_pause_and_buffers_grow(density, connectivity):
    side, count = (300, 150) if COMPILED else (70, 4)
    random = np.random.default_rng(0)
    grid = random.random((side, side)) > density
    for x, y, width, height in random.integers(1, (side, side, side // 6, side // 6), (12, 4)):
        grid[y : y + height, x : x + width] = False
    queries = random.choice(np.argwhere(grid)[:, ::-1], 2 * count).reshape(-1, 4)
    planners = [
        astarcli.Planner(grid, connectivity=connectivity, algorithm=name) for name in ("astar", "jps", "auto", "auto")
    ]
    planners[-1].prepare()
    expected, *others = ([solution.cost or 0 for solution in planner.solve_many(queries)] for planner in planners)
    assert others == [pytest.approx(expected, rel=1e-12)] * 3


def test_more_goals_than_the_heuristic_tells_apart_still_give_the_cheapest():
    random = np.random.default_rng(1)
    grid = random.random((30, 40)) > 0.2
    grid[0, :3] = True
    goals = [(x, y) for y, x in np.argwhere(grid).tolist() if x + y > 30 and random.random() < 0.2]
    assert len(goals) > 64
    for algorithm in EXACT:
        check(astarcli.solve(grid, (0, 0), goals, algorithm=algorithm), grid, (0, 0), goals, {})


@pytest.mark.parametrize("terrain", [False, True])
@pytest.mark.parametrize("algorithm", [*EXACT, "balloons", "greedy"])
@pytest.mark.parametrize("diagonal_cost", [1, math.sqrt(2), 2])
def test_a_straight_line_stays_straight(algorithm, diagonal_cost, terrain):
    for start, goal in [((0, 4), (8, 4)), ((4, 8), (4, 0)), ((0, 0), (8, 8)), ((8, 1), (1, 8))]:
        flags = {"algorithm": algorithm, "diagonal_cost": diagonal_cost, "terrain": terrain}
        assert turns(astarcli.solve(np.full((9, 9), 3), start, goal, **flags).path) == 0


def test_the_demo_has_its_known_answers():
    demo = np.ones((128, 207), bool)
    demo[64, 32:182] = False
    ends = (100, 96), (100, 32)
    shortest = astarcli.solve(demo, *ends)
    assert (round(shortest.cost, 3), len(shortest.path)) == (165.681, 141)
    assert round(astarcli.solve(demo, *ends, corners="cut").cost, 3) == 164.51
    assert astarcli.solve(demo, *ends, connectivity=4).cost == 202
    assert shortest.cost - 1e-9 <= astarcli.solve(demo, *ends, algorithm="balloons").cost < 1.1 * shortest.cost


def test_an_exact_heuristic_expands_only_the_path():
    for connectivity in (4, 8):
        solution = astarcli.solve(np.ones((30, 50)), (2, 3), (47, 20), algorithm="astar", connectivity=connectivity)
        assert solution.expanded == len(solution.path)


@pytest.mark.parametrize("algorithm", ["astar", "jps", "bidirectional"])
def test_the_largest_weight_gets_round_a_wall(algorithm):
    grid = np.ones((120, 120), bool)
    grid[:-1, 60] = False
    assert astarcli.solve(grid, (0, 0), (119, 0), weight=1e6, algorithm=algorithm).found


def test_whole_costs_above_float32s_range_stay_exact():
    grid = np.array([[1, 2**24 + 2, 1], [1, 2**24 - 1, 1]])
    solution = astarcli.solve(grid, (0, 0), (2, 0), terrain=True, connectivity=4)
    assert (solution.cost, solution.steps) == (2**24 + 2, 4)


@pytest.mark.parametrize("algorithm", ["astar", "dijkstra", "bidirectional", "jps"])
def test_the_record_holds_each_expansion_in_order_of_f(algorithm):
    grid = np.random.default_rng(0).random((20, 30)) > 0.2
    grid[:3, :3] = grid[-3:, -3:] = True
    solution = astarcli.solve(grid, (0, 0), (29, 19), algorithm=algorithm, explored=True)
    record = solution.explored
    assert solution.found
    assert len(record.cells) == solution.expanded
    assert np.allclose(record.f, record.g + record.h)
    assert (np.diff(record.f[record.sides == 0]) > -1e-12).all()
    assert set(map(tuple, record.cells.tolist())) <= set(map(tuple, record.reached.tolist()))


@pytest.mark.parametrize("algorithm", ["astar", "dijkstra", "greedy", "balloons", "jps"])
@given(data=st.data(), rules=movement_rules(["avoid"]))
def test_the_record_shows_none_of_the_rounding_of_the_search(algorithm, data, rules):
    terrain = algorithm != "jps" and data.draw(st.booleans())
    grid = np.ceil(data.draw(grids(terrain)))
    start, goal = data.draw(points_in(grid)), data.draw(points_in(grid))
    solution = astarcli.solve(grid, start, goal, algorithm=algorithm, terrain=terrain, explored=True, **rules)
    record, diagonal = solution.explored, 2 if rules["connectivity"] == 4 else rules.get("diagonal_cost", math.sqrt(2))
    x, y = record.cells.T
    shorter, longer = np.sort(abs(record.cells - np.array([goal, start])[record.sides])).T
    h = (algorithm != "dijkstra") * grid[grid > 0].min() * (longer + (diagonal - 1) * shorter)
    tolerance = 0 if diagonal in (1, 1.5, 2) else 1e-14
    assert np.allclose(record.h, h, rtol=tolerance, atol=0)
    if solution and algorithm != "balloons":
        assert record.g[-1] == solution.cost
    if algorithm in ("astar", "dijkstra", "balloons"):
        to_goal = costs_from(grid, goal, **rules)
        g = np.where(record.sides, np.nan if terrain else to_goal[y, x], costs_from(grid, start, **rules)[y, x])
        assert np.allclose(record.g[~np.isnan(g)], g[~np.isnan(g)], rtol=tolerance, atol=0)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"algorithm": "dijkstra", "heuristic": "manhattan"}, "-a dijkstra cannot go with --heuristic manhattan"),
        ({"connectivity": 4, "corners": "cut"}, "-c 4 cannot go with --corners"),
        ({"connectivity": 4, "diagonal_cost": 1}, "--diagonal-cost"),
        ({"algorithm": "jps", "terrain": True}, "-a jps"),
        ({"algorithm": "jps", "corners": "cut"}, "--corners cut"),
        ({"algorithm": "wavefront"}, "-a wavefront cannot take the diagonal steps"),
        ({"algorithm": "wavefront", "connectivity": 4, "terrain": True}, "-a wavefront cannot go with cells"),
        ({"algorithm": "hadlock"}, "-a hadlock cannot go with -c 8"),
        ({"algorithm": "hadlock", "connectivity": 4, "heuristic": "zero"}, "cannot go with --heuristic zero"),
        ({"algorithm": "hierarchy", "corners": "cut"}, "-a hierarchy cannot go with --corners cut"),
        ({"algorithm": "hierarchy", "terrain": True}, "-a hierarchy cannot go with cells"),
        ({"algorithm": "buckets", "explored": True}, "-a buckets cannot go with --explored"),
        ({"algorithm": "buckets", "terrain": True}, "-a buckets cannot go with costs that differ"),
        ({"algorithm": "theta"}, "-a theta cannot go with -c 8"),
        ({"heuristic": "landmarks", "terrain": True}, "--heuristic landmarks cannot go with costs that differ"),
        ({"heuristic": "landmarks", "algorithm": "bidirectional"}, "cannot go with --heuristic landmarks"),
        ({"heuristic": "landmarks", "fewest_turns": True}, "landmarks cannot go with --fewest-turns"),
        ({"algorithm": "greedy", "weight": 2}, "--weight"),
        ({"fewest_turns": True, "weight": 2}, "--fewest-turns"),
        ({"connectivity": "any", "heuristic": "octile"}, "-c any"),
        ({"center": True, "fewest_turns": True}, "--center"),
        ({"diagonal_cost": 2.5}, "from 1 to 2"),
        ({"weight": math.nan}, "--weight"),
        ({"radius": -1}, "--radius"),
        ({"connectivity": 6}, "4, 8, any"),
        ({"algorithm": "bogo"}, "'bogo'"),
    ],
)
def test_flags_that_cannot_work_are_refused_by_name(flags, words):
    with refused(words):
        astarcli.solve(1 + 1e6 * np.eye(3) * ("terrain" in flags), (0, 0), (2, 2), **flags)
