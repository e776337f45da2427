"""What a grid kernel is built from."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from astarcli.choices import Distance
from astarcli.maze import Mask
from astarcli.search.landmarks import Landmarks

if TYPE_CHECKING:
    from astarcli.search.kernels.searches import BitGrid, Recorder


class Corners(NamedTuple):
    """The subgoals. Cells are counted as on a board."""

    cells: NDArray[np.longlong]  # [node]
    nodes: NDArray[np.intc]  # [cell], where that is a subgoal
    falling: "BitGrid"  # its runs stop at the subgoals to which a line down to the right is tangent
    rising: "BitGrid"


class Edges(NamedTuple):
    """A graph while it is contracted. Edge e is the two arcs 2e and 2e + 1, so `arc ^ 1` leads the other way."""

    heads: NDArray[np.intc]  # [arc]
    parts: NDArray[np.intc]  # [arc]: of a shortcut, the arc from its middle to its head. A leg's two hold its dx and dy
    exits: NDArray[np.uint8]  # [arc]: see Subgoals.exits
    costs: NDArray[np.longlong]  # [edge]

    @classmethod
    def with_room_for(cls, count: int) -> "Edges":
        heads, parts = np.empty(2 * count, np.intc), np.empty(2 * count, np.intc)
        return cls(heads, parts, np.empty(2 * count, np.uint8), np.empty(count, np.longlong))

    def first(self, count: int) -> "Edges":
        """A copy with no room to spare."""
        arcs = slice(2 * count)
        return Edges(
            self.heads[arcs].copy(), self.parts[arcs].copy(), self.exits[arcs].copy(), self.costs[:count].copy()
        )


class Upward(NamedTuple):
    """The arcs that lead up a hierarchy or within its core. Each node's lie in a row of slots."""

    firsts: NDArray[np.intc]  # [node], and one more
    arcs: NDArray[np.intc]  # [slot]
    neighbors: NDArray[np.intc]
    weights: NDArray[np.longlong]
    exits: NDArray[np.uint8]  # [slot]: those of the arc, and those of its reverse
    first_core: int  # the core has the highest nodes


class Trails(NamedTuple):
    """What the edges of a hierarchy stand for."""

    parts: NDArray[np.intc]  # as in `Edges`
    leg_count: int  # the edges after these are shortcuts
    starts: NDArray[np.intc]  # [edge], and one more: where its steps begin, if they are written out
    steps: NDArray[np.uint8]


class Hierarchy(NamedTuple):
    corners: Corners
    graph: Upward
    trails: Trails
    landmarks: NDArray[np.longlong]  # [node of the core, landmark]


class Setup(NamedTuple):
    """Arrays other than `cells` have the kernels' border."""

    cells: Mask
    legal: bytes  # see Moves.legal
    diagonals: bool
    diagonal_cost: float
    diagonal_length: float  # the same, rounded as the search compares it
    costs: NDArray[np.float64] | None
    cost_bounds: NDArray[np.float64]  # the lowest and the highest
    g_weight: float
    distance: Distance  # the heuristic for cells that cost 1, with the rounded diagonal
    exact_distance: Distance  # and with the true one, for the record
    landmarks: Landmarks | None
    hierarchy: Hierarchy | None
    recorder: "Recorder | None"
    queue_capacity: int  # entries in the open set
