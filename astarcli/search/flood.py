"""What a search with no goal leaves: the cost of every node that it reached, and the node before it."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.frame import Cells
from astarcli.search.kernels.searches import cells_at, cells_of_path, nodes_at
from astarcli.world import SQUARE_STEPS

Nodes = NDArray[np.longlong]


class Flood:
    """If only a few nodes were `reached`, they are copied out, in time that follows their number.

    Otherwise it takes over the search's own arrays, which that search must not use again.
    """

    def __init__(
        self, shape: tuple[int, ...], reached: Any, g: NDArray[np.float64], parents: NDArray[Any], max_cost: float
    ) -> None:
        """`parents` holds nodes, a source being its own; or Dial's `moves`, which tell the step to each node."""
        self._height, self._width = shape
        self._headings = len(g) // ((self._height + 2) * (self._width + 2))
        self._nodes = None if reached is None else np.unique(np.append(reached, len(g) - 1))  # a wall ends the list
        self._g: NDArray[np.float64] = g if self._nodes is None else g[self._nodes]
        self._parents: NDArray[Any] = parents if self._nodes is None else parents[self._nodes]
        if max_cost < np.inf:
            self._g[self._g > max_cost] = np.inf

    @cached_property
    def _steps(self) -> Nodes:
        return np.array([dy * (self._width + 2) + dx for dx, dy in (*SQUARE_STEPS, (0, 0))], np.longlong)

    def costs(self) -> NDArray[np.float64]:
        """[y, x]; inf where no path leads."""
        g = self._g
        if self._nodes is not None:
            g = np.full((self._height + 2) * (self._width + 2), np.inf)
            np.minimum.at(g, self._nodes // self._headings, self._g)
        grid = g.reshape(self._height + 2, self._width + 2, -1)[1:-1, 1:-1]
        costs: NDArray[np.float64] = grid[..., 0] if grid.shape[2] == 1 else grid.min(axis=2)
        return costs

    def before(self, cells: Cells) -> Cells:
        """The cell before each one on its path. A source gives itself, and so does a cell that was not reached."""
        nodes, is_reached = self._cheapest(cells)
        nodes[is_reached] = self._parents_of(nodes[is_reached])
        return cells_at(nodes, self._width, self._headings)

    def trace(self, cell: Cells) -> Cells:
        """The cells from this one back to its source; none if it was not reached."""
        nodes, is_reached = self._cheapest(cell)
        path = nodes[is_reached].tolist()
        while path and (parent := int(self._parents_of(path[-1]))) != path[-1]:
            path.append(parent)
        return cells_of_path(path, self._width, self._headings)

    def _cheapest(self, cells: Cells) -> tuple[Nodes, NDArray[np.bool_]]:
        """The node of each cell that has its cost, and whether there is one."""
        nodes = nodes_at(cells, self._width, self._headings).reshape(-1, self._headings)
        rows = self._rows(nodes)
        g = self._g[rows] if self._nodes is None else np.where(self._nodes[rows] == nodes, self._g[rows], np.inf)
        return nodes[:, 0] + g.argmin(axis=1), g.min(axis=1) < np.inf

    def _parents_of(self, nodes: Any) -> Any:
        parents = self._parents[self._rows(nodes)]
        return nodes - self._steps[parents >> 8] if self._parents.itemsize == 2 else parents

    def _rows(self, nodes: Any) -> Any:
        return nodes if self._nodes is None else self._nodes.searchsorted(nodes)
