"""Maps that are made to swell a search's open set, and the memory that each method takes on them."""

import tracemalloc
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

import astarcli
from astarcli.choices import SEARCHES
from benchmarks.timing import Comparison, Row, best

SIDE = 1024
METHODS: dict[str, dict[str, Any]] = {
    **{name: {"algorithm": name} for name in ("auto", *SEARCHES) if name != "hierarchy"},  # which is an index
    "theta": {"connectivity": "any"},
    "weighted": {"weight": 5},
    "bidirectional, h = 0": {"algorithm": "bidirectional", "heuristic": "zero"},
    "fewest turns": {"fewest_turns": True},
}


def hostile_maps(side: int) -> dict[str, np.ndarray]:
    """Costs, or True for floor. `side` is a power of two. A search runs from the center to the bottom right."""
    y, x = np.indices((side, side))
    random = np.random.default_rng(1)
    is_comb = (y % 3 == side // 2 % 3) | (x == side // 2)
    maps = {
        "costly posts": np.where((x & y & 1) == 1, 9, 1).astype(np.uint8),  # a quarter of the cells tie
        "two costs": random.choice(np.array([1, 9], np.uint8), (side, side)),
        "cheap comb": np.where(is_comb, 1, 999).astype(np.uint16),  # two cells in three are open at once
        "very cheap comb": np.where(is_comb, 1, random.integers(30_000, 60_000, (side, side))).astype(np.uint16),
        "pillars": (x + 3 * y) % 8 != 1,  # half of the cells are jump points
        "specks": random.random((side, side)) > 0.1,
    }
    for grid in maps.values():
        grid[-3:, -3:] = grid.max() if grid.dtype != bool else False  # the goal is the last cell to be reached
        grid[side // 2, side // 2] = grid[-1, -1] = 1
    tree = _h_tree(side)  # all of its leaves are equally far from the center
    tree[-2:, -1] = True
    return maps | {"H tree": tree}


def _h_tree(side: int) -> np.ndarray:
    if side == 4:
        return np.pad([[True]], (2, 1))
    cells, quarter = np.tile(_h_tree(side // 2), (2, 2)), side // 4
    cells[2 * quarter, quarter : 3 * quarter] = cells[quarter : 3 * quarter, quarter :: 2 * quarter] = True
    return cells


def solve(grid: np.ndarray, flags: dict[str, Any]) -> astarcli.Solution:
    side = len(grid)
    return astarcli.solve(grid, (side // 2, side // 2), (side - 1, side - 1), terrain=grid.dtype != bool, **flags)


def bytes_a_cell(grid: np.ndarray, connectivity: int) -> dict[str, float]:
    """For each method that applies, the peak of all that `solve` allocates, whether or not it is ever touched."""
    peaks = {}
    for name, flags in METHODS.items():
        with suppress(astarcli.MazeError):
            tracemalloc.start()
            solve(grid, {"connectivity": connectivity} | flags)
            peaks[name] = tracemalloc.get_traced_memory()[1] / grid.size
        tracemalloc.stop()
    return peaks


def comparisons(_: object) -> Iterator[Comparison]:
    yield Comparison(f"Hostile maps, {SIDE}², with the peak bytes a cell", "`-a dijkstra`", _rows())


def _rows() -> Iterator[Row]:
    for name, grid in hostile_maps(SIDE).items():
        for connectivity in (4, 8):
            yield _row(f"{name}, {connectivity}", grid, connectivity)


def _row(name: str, grid: np.ndarray, connectivity: int) -> Row:
    ours, solution = best(lambda: solve(grid, {"connectivity": connectivity}))
    theirs, _ = best(lambda: solve(grid, {"connectivity": connectivity, "algorithm": "dijkstra"}))
    peaks = bytes_a_cell(grid, connectivity)
    worst = max(peaks, key=peaks.__getitem__)
    return Row(name, ours, theirs, f"{solution.algorithm} {peaks['auto']:.1f}; most: {worst} {peaks[worst]:.1f}")
