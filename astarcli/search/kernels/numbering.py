"""Between x, y cells and the kernels' nodes, which count the Board's border and each of a cell's headings."""

from typing import Any

import numpy as np

from astarcli.frame import Cells
from astarcli.intrinsics import Index, cython


def nodes_at(cells: Any, width: Index, headings: Index = 1) -> Any:
    """For each of N×2 cells, its node with each heading."""
    points: Index[:, ::1] = np.array(cells, np.longlong, order="C").reshape(-1, 2).data
    nodes = np.empty(points.shape[0] * headings, np.longlong)
    out: Index[::1] = nodes.data
    for index in range(points.shape[0]):
        cell: Index = (points[index, 1] + 1) * (width + 2) + points[index, 0] + 1
        for heading in range(headings):
            out[index * headings + heading] = cell * headings + heading
    return nodes


def cells_at(nodes: Any, width: Index, headings: Index = 1) -> Cells:
    """N×2: the cell of each node."""
    numbers: Index[::1] = np.array(nodes, np.longlong).data
    cells = np.empty((numbers.shape[0], 2), np.intc)
    out: cython.int[:, ::1] = cells.data
    for index in range(numbers.shape[0]):
        cell: Index = numbers[index] // headings
        out[index, 0], out[index, 1] = cell % (width + 2) - 1, cell // (width + 2) - 1
    return cells


def cells_of_path(nodes: Any, width: Index, headings: Index) -> Cells:
    """N×2: each cell once, though the path has several nodes where it turns on the spot."""
    path = np.asarray(nodes, np.longlong)
    return cells_at(path if headings == 1 else path[np.diff(path // headings, prepend=-1) != 0], width, headings)
