"""Which of the DISTANCES a search uses, and whether it is admissible under the rules."""

import math

from astarcli.choices import DISTANCES, Distance
from astarcli.options import SearchOptions
from astarcli.search.moves import Moves


def overestimates(distance: Distance, moves: Moves) -> bool:
    """These distances obey the triangle inequality, so it is enough to try them on single steps."""
    straight = distance.longer + distance.line
    diagonal = distance.longer + distance.shorter + math.sqrt(2) * distance.line
    return straight > 1 or diagonal > (moves.diagonal_cost if moves.diagonals else 2)


def resolve(options: SearchOptions, algorithm: str, moves: Moves) -> str:
    """The name of the distance. Landmarks improve on the one that `auto` stands for."""
    is_blind = algorithm in ("dijkstra", "wavefront", "hierarchy", "bfs", "dfs")
    if is_blind or options.own_heuristic:  # which is judged on the maze
        return "zero"
    if options.hex:  # a hexagon's distance is the longest of its three offsets
        return "zero" if options.heuristic == "zero" else "chebyshev"
    if options.connectivity == "any":
        return "euclidean"
    if options.heuristic in ("auto", "landmarks") and not moves.diagonals:
        return "manhattan"
    if options.heuristic in ("auto", "landmarks", "diagonal"):
        return "octile" if moves.diagonal_cost > 1 else "chebyshev"
    return str(options.heuristic)


def rounded(name: str, moves: Moves, diagonal_length: float) -> Distance:
    """The distance that the kernels use. One that is exact on the empty grid stays so under `diagonal_length`."""
    is_exact = moves.diagonals and DISTANCES[name](moves.diagonal_cost) == DISTANCES["octile"](moves.diagonal_cost)
    return DISTANCES["octile" if is_exact else name](diagonal_length)
