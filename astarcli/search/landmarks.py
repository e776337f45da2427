"""Landmarks: the cost of the path from each of a few distant cells to every other."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.choices import SEARCHES
from astarcli.frame import Cell
from astarcli.maze import Mask

MAX_LANDMARKS = 16
BUDGET = 1 << 30  # bytes

Landmarks = NDArray[np.float64]  # [padded cell, landmark]; 0 outside the landmarks' region, where it bounds nothing


def memory_budget(cell_count: int) -> int:
    """The bytes that an index of either kind may take."""
    return min(max(8 * MAX_LANDMARKS * cell_count, 1 << 19), BUDGET)


def landmark_count(cell_count: int) -> int:
    """As many as the memory budget allows."""
    return min(BUDGET // (8 * cell_count), MAX_LANDMARKS)


def landmarks_time(cells: Mask) -> float:
    """About the nanoseconds that `measure_landmarks` takes."""
    return (landmark_count(cells.size) + 1) * int(np.count_nonzero(cells)) * SEARCHES["dijkstra"].work_time


def spread_landmarks(first: int, count: int, costs_from: Callable[[int], NDArray[Any]]) -> Iterator[NDArray[Any]]:
    """The costs from each landmark to all places, in the region of the place `first`. Elsewhere they must be 0.

    A landmark helps when it lies beyond an end, so they should be spread along the rim of the region. To get that, each
    is the place with the largest product of distances from the earlier ones (Leja points).
    """
    remoteness = costs_from(first)
    for index in range(count):
        costs = costs_from(int(remoteness.argmax()) if remoteness.any() else first)
        yield costs
        remoteness = costs * (remoteness / (remoteness.max() or 1)) if index else costs


def measure_landmarks(region: Mask, costs_from: Callable[[Cell], NDArray[np.float64]]) -> Landmarks:
    padded = np.pad(region, 1)

    def costs_from_cell(cell: int) -> NDArray[np.float64]:
        y, x = divmod(cell, padded.shape[1])
        return costs_from((x - 1, y - 1))

    table = np.empty((padded.size, landmark_count(region.size)))
    for column, costs in enumerate(spread_landmarks(int(padded.argmax()), table.shape[1], costs_from_cell)):
        table[:, column] = costs
    return table
