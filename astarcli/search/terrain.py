"""The costs of cells, in the kernels' layout."""

import numpy as np

from astarcli.errors import MazeError
from astarcli.frame import Cells
from astarcli.limits import MAX_COST, MIN_COST
from astarcli.maze import Costs, Mask

WIDEST_EVEN_RATIO = 1000
PART = 1 << 16  # cells looked at in one go


class Terrain:
    """A copy of the costs with the kernels' border, and bounds on those of the open cells."""

    def __init__(self, cells: Mask, costs: Costs) -> None:
        self.padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2))
        self.costs = self.padded[1:-1, 1:-1]
        self.bounds = np.ones(2)  # kernels read both arrays afresh for each query
        self.load(cells, costs)

    def load(self, cells: Mask, costs: Costs) -> None:
        self.costs[...] = costs
        in_use = costs if cells.all() else costs[cells]
        lowest, highest = (float(in_use.min()), float(in_use.max())) if in_use.size else (1.0, 1.0)
        check_cost(lowest)
        check_cost(highest)
        self.bounds[:], self.is_whole = (lowest, highest), _are_whole(in_use)

    @property
    def is_even(self) -> bool:
        """Whether the costs are near enough to each other for a ring of buckets, and for landmarks."""
        return bool(self.bounds[1] <= WIDEST_EVEN_RATIO * self.bounds[0])

    def widen_bounds(self, opened: Cells) -> None:
        """Widen the bounds to the costs of cells that are now in use."""
        self.widen_to(self.costs[opened[:, 1], opened[:, 0]])

    def widen_to(self, costs: Costs) -> None:
        self.bounds[:] = costs.min(initial=self.bounds[0]), costs.max(initial=self.bounds[1])
        self.is_whole &= _are_whole(costs)


def _are_whole(costs: Costs) -> bool:
    if costs.dtype.kind != "f":
        return True
    return all((part == part.round()).all() for part in np.array_split(costs, 1 + costs.size // PART))


def check_cost(cost: float) -> None:
    if not MIN_COST <= cost <= MAX_COST:
        raise MazeError(f"A cost of {cost} is past the limit: costs run from {MIN_COST:g} to {MAX_COST:g}.")
