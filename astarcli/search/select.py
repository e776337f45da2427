"""`-a auto`: selects the fastest exact method from a sample of the maze.

The logarithm of each method's time is taken to be linear in a few features of the map. The weights are fitted to
generated maps by benchmarks/sweep.py.
"""

from math import log10

import numpy as np

from astarcli.maze import Mask
from astarcli.search.kernels.searches import count_quads
from astarcli.search.moves import Moves
from astarcli.search.terrain import Terrain

SMALL = 2500  # cells; any method is instant, and A* has the least to set up
LARGE = 4096 * 4096  # the model is trusted up to this size, and any larger map is taken for one of it
SAMPLED_ROWS = 64
STRIP = 1 << 20  # cells looked at in one go
RARE = 0.003  # blocks of one pattern for each open cell; fewer are as good as none
CLUTTERED = 0.4  # blocks with one wall for each open cell

Quads = tuple[int, int, int, int, int]
METHODS = {False: ("hadlock", "jps", "wavefront"), True: ("jps", "buckets")}  # without diagonal steps, and with them
WEIGHTS = {  # a row for each method, and a column for each feature
    False: np.array(
        [
            [1.78, -0.095, 1.725, 1.701, -0.796, -2.485, 0.062],
            [-0.02, 0.178, -1.61, -0.122, 0.168, 2.963, -1.695],
            [-0.873, 0.442, -0.235, -1.614, 0.889, -1.783, 1.255],
        ]
    ),
    True: np.array(
        [
            [0.434, 0.362, -0.493, 0.456, 0.088, 1.885, -0.216],
            [-0.367, -0.241, 0.593, -0.443, -0.232, -2.613, 0.391],
        ]
    ),
}


def fastest_algorithm(cells: Mask, moves: Moves, terrain: Terrain | None, for_many: bool = False) -> str:
    """For many queries, the time to set up does not count."""
    if cells.size <= SMALL and (not for_many or min(cells.shape) == 1):
        return "astar"
    if terrain is not None:
        return "buckets" if terrain.is_even else "astar"
    quads = sample(cells)
    if moves.corners != "avoid":  # which rules out jps and wavefront
        return "buckets" if quads[4] and quads[3] > CLUTTERED * _open_cells(quads) else "astar"
    if moves.diagonals and not quads[4] and not has_open_block(cells):
        return "wavefront"
    log_times = WEIGHTS[moves.diagonals].dot(features(quads, cells.size))
    return METHODS[moves.diagonals][int(log_times.argmin())]


def sample(cells: Mask) -> Quads:
    rows = min((len(cells) + 6) // 8, SAMPLED_ROWS)
    return count_quads(np.ascontiguousarray(cells).view(np.uint8).data, rows)


def features(quads: Quads, size: int) -> tuple[float, ...]:
    """A constant, the size, and how common each pattern of 2×2 cells is."""
    open_cells = _open_cells(quads)
    return 1, log10(min(size, LARGE)) - 5, *[log10(count / open_cells + RARE) for count in quads]


def _open_cells(quads: Quads) -> float:
    """Each lies in four blocks."""
    one, two, crossed, three, four = quads
    return (one + 2 * (two + crossed) + 3 * three + 4 * four) / 4 or 1


def has_open_block(cells: Mask) -> bool:
    """Whether any 2×2 block is all open. Without one, no diagonal step can avoid the corners."""
    rows = STRIP // cells.shape[1] + 1
    for top in range(0, len(cells) - 1, rows):
        strip = cells[top : top + rows + 1]
        pairs = strip[:-1] & strip[1:]
        if (pairs[:, :-1] & pairs[:, 1:]).any():
            return True
    return False
