"""`-a auto`: selects the fastest exact method from a sample of the maze.

The logarithm of each method's time is taken to be linear in a few features of the map. The weights are fitted to
generated maps by benchmarks/sweep.py.
"""

from math import log10

import numpy as np

from astarcli.maze import Mask
from astarcli.search.kernels.searches import count_quads, has_open_quad
from astarcli.search.moves import Moves
from astarcli.search.terrain import Terrain

SMALL = 2500  # cells; any method is instant, and A* has the least to set up
UNSAMPLED = 5000  # cells; up to here, the sample takes about as long as one search
LARGE = 4096 * 4096  # the model is trusted up to this size, and any larger map is taken for one of it
SAMPLED_ROWS = 64
RARE = 0.003  # blocks of one pattern for each open cell; fewer are as good as none
CLUTTERED = 0.4  # blocks with one wall for each open cell

Quads = tuple[int, int, int, int, int]
METHODS = {False: ("hadlock", "jps", "wavefront"), True: ("jps", "buckets")}  # without diagonal steps, and with them
WEIGHTS = {  # a row for each method, and a column for each feature
    False: np.array(
        [
            [0.197, 0.305, 1.945, 1.284, 0.663, -3.912, 0.092, 2.497, -0.003, 1.005, -0.917, 0.159],
            [0.117, 0.272, -2.557, -0.955, 0.302, 3.352, -0.222, -2.046, 0.625, -1.845, 1.952, 0.011],
            [-0.398, 0.109, -0.285, 0.225, -1.038, 0.076, -0.201, -1.135, -1.227, -1.919, 0.893, -0.019],
        ]
    ),
    True: np.array(
        [
            [0.04, 0.382, 0.964, -0.211, -0.137, 0.324, 0.035, -0.697, -0.667, -0.229, 0.736, 0.191],
            [0.086, -0.292, -1.074, 0.208, 0.13, -0.733, 0.119, 1.212, 0.871, 0.93, -1.199, -0.045],
        ]
    ),
}


def fastest_algorithm(cells: Mask, moves: Moves, terrain: Terrain | None, for_many: bool = False) -> str:
    """For many queries the time to set up does not count, so the model also judges a small map."""
    if cells.size <= UNSAMPLED and not (for_many and terrain is None and moves.corners == "avoid"):
        return "astar"
    if terrain is not None:
        return "buckets" if terrain.is_even else "astar"
    quads = sample(cells)
    if moves.corners != "avoid":  # which rules out the model's other methods
        return "buckets" if quads[4] and quads[3] > CLUTTERED * _open_cells(quads) else "astar"
    if moves.diagonals and not quads[4] and not has_open_block(cells):
        return "wavefront"
    log_times = WEIGHTS[moves.diagonals].dot(features(quads, cells.size))
    return METHODS[moves.diagonals][int(log_times.argmin())]


def sample(cells: Mask) -> Quads:
    rows = min((len(cells) + 6) // 8, SAMPLED_ROWS)
    return count_quads(np.ascontiguousarray(cells).view(np.uint8).data, rows)


def features(quads: Quads, size: int) -> tuple[float, ...]:
    """A constant, the size, and how common each pattern of 2×2 cells is, as a share and as its logarithm."""
    open_cells = _open_cells(quads)
    shares = [count / open_cells + RARE for count in quads]
    return 1, log10(min(size, LARGE)) - 5, *map(log10, shares), *[3 * share for share in shares]


def _open_cells(quads: Quads) -> float:
    """Each lies in four blocks."""
    one, two, crossed, three, four = quads
    return (one + 2 * (two + crossed) + 3 * three + 4 * four) / 4 or 1


def has_open_block(cells: Mask) -> bool:
    """Whether any 2×2 block is all open. Without one, no diagonal step can avoid the corners."""
    return has_open_quad(np.ascontiguousarray(cells).view(np.uint8).data)
