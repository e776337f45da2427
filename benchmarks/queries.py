"""Many queries on one map."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import astarcli
from benchmarks import inputs, peers
from benchmarks.timing import Comparison, Fresh, Row, best, check_costs, in_turns

COUNTS = (100, 1000)

Clock = Callable[[], float]
Maps = list[tuple[str, np.ndarray, np.ndarray]]
Rival = Callable[[np.ndarray], peers.Finder]


def comparisons(folder: Path | None) -> Iterator[Comparison]:
    for count in COUNTS:
        maps = list(inputs.query_maps(folder, count))
        title = f"`Planner.solve`, a query of a new planner's first {count:,}"
        yield Comparison(f"{title}, 8-connected", "semita", _one_by_one(maps, [peers.semita]), 2, 5)
        four_way = _one_by_one(maps, [peers.pyastar2d, peers.tcod], connectivity=4)
        yield Comparison(f"{title}, 4-connected", "faster of pyastar2d, tcod", four_way, 6, 35)
        title = f"`solve_many` after `prepare()`, 8-connected, a query of {count:,}"
        yield Comparison(f"{title}, CPU time", "semita", _indexed(maps, time.process_time), 5, 20)
        yield Comparison(f"{title}, wall clock", "semita", _indexed(maps, time.perf_counter), 5, 20)
    rows = _one_by_one(list(inputs.query_maps(folder)), [peers.w9], algorithm="astar")
    yield Comparison("`-a astar`, 8-connected, a query", "w9-pathfinding A*", rows, 3)


def _one_by_one(maps: Maps, rivals: list[Rival], **flags: Any) -> Iterator[Row]:
    """Each run has a new planner, so an index that it builds by itself is timed."""
    for name, cells, queries in maps:
        yield race(name, cells, queries, _on_new_planners(cells, queries.tolist(), flags), rivals)


def _on_new_planners(cells: np.ndarray, queries: list[list[int]], flags: dict[str, Any]) -> Fresh:
    return Fresh(lambda: partial(solve_each, astarcli.Planner(cells, **flags).solve, queries))


def _indexed(maps: Maps, clock: Clock) -> Iterator[Row]:
    for name, cells, queries in maps:
        yield _indexed_row(name, cells, queries, clock)


def _indexed_row(name: str, cells: np.ndarray, queries: np.ndarray, clock: Clock) -> Row:
    planner = astarcli.Planner(cells)
    preparing, _ = best(planner.prepare, True, clock)
    row = race(name, cells, queries, lambda: list(planner.solve_many(queries)), [peers.semita], clock)
    return row._replace(note=f"index built in {1e3 * preparing:.0f} ms")


def solve_each(solve: Callable[..., astarcli.Solution], queries: list[list[int]]) -> list[astarcli.Solution]:
    """Each with its path."""
    return [solution for x, y, u, v in queries if (solution := solve((x, y), (u, v))).path is not None]


def race(
    name: str,
    cells: np.ndarray,
    queries: np.ndarray,
    work: Callable[[], list[astarcli.Solution]] | Fresh,
    rivals: list[Rival],
    clock: Clock = time.process_time,
) -> Row:
    """A query's share of our `work`, against the fastest of the rivals."""
    rows = queries.tolist()
    others = [lambda find=rival(cells): [find(*row) for row in rows] for rival in rivals]  # noqa: B008
    (ours, solutions), *theirs = in_turns(work, *others, clock=clock)
    for _, paths in theirs:
        check_costs(name, [solution.cost for solution in solutions], [peers.cost_of(path, cells) for path in paths])
    algorithms = ", then ".join(dict.fromkeys(solution.algorithm for solution in solutions))
    return Row(name, ours / len(rows), min(seconds for seconds, _ in theirs) / len(rows), algorithms)
