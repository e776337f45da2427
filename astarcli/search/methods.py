"""From options to a kernel: what to run, with which numbers, and what that guarantees."""

import numpy as np

from astarcli.advice import option
from astarcli.choices import DISTANCES, SEARCHES, Distance
from astarcli.errors import MazeError
from astarcli.kernels.regions import Regions
from astarcli.maze import Mask
from astarcli.options import SearchOptions
from astarcli.search import heuristics
from astarcli.search.hierarchy import build_hierarchy
from astarcli.search.kernels import searches
from astarcli.search.landmarks import Landmarks, measure_landmarks
from astarcli.search.moves import Moves
from astarcli.search.select import SMALL, has_open_block
from astarcli.search.setup import Hierarchy, Setup
from astarcli.search.terrain import WIDEST_EVEN_RATIO, Terrain
from astarcli.solution import Method

# The open set holds this many entries of 32 bytes. Only maps made to defeat it come near that.
LEAST_QUEUE_CAPACITY, CELLS_PER_QUEUE_ENTRY = 4096, 16

Index = Landmarks | Hierarchy


def describe(options: SearchOptions, algorithm: str, with_landmarks: bool = False) -> Method:
    """Name the method, and say what keeps it from being exact."""
    is_named = options.algorithm != "auto" or bool(options.own_heuristic) or options.heuristic != "auto"
    moves = Moves.of(options)
    heuristic = heuristics.resolve(options, algorithm, moves)
    distance = DISTANCES[heuristic](moves.diagonal_cost)
    if with_landmarks or options.heuristic == "landmarks":
        heuristic = "landmarks"
    caveat, weight = SEARCHES[algorithm].caveat, _weight(options)
    if not caveat and heuristics.overestimates(distance.times(weight), moves):
        culprit = (
            f"the {heuristic} heuristic" if heuristics.overestimates(distance, moves) else f"a weight of {weight:g}"
        )
        caveat = f"{culprit} can overestimate"
    if caveat and options.fewest_turns:
        raise MazeError(f"{option('fewest_turns')} needs every shortest path, but {caveat}.")
    if options.hex:
        return Method(algorithm, "zero" if heuristic == "zero" else "hexagonal", 6, caveat, is_named=is_named)
    return Method(
        algorithm, str(options.own_heuristic or heuristic), options.connectivity or 8, caveat, is_named=is_named
    )


def is_general(options: SearchOptions, cell_count: int) -> bool:
    """Whether the method takes the general search even on a plain grid."""
    if options.algorithm == "greedy" and cell_count <= SMALL and options.diagonal_cost != 1:
        return True  # the grid's queue keeps ties in order only as keys rise; but only it keeps a king's line straight
    return bool(options.own_heuristic) or options.algorithm in ("bfs", "dfs")


def exact_distance(options: SearchOptions, algorithm: str) -> Distance:
    """The heuristic for cells that cost 1, with its weight."""
    moves = Moves.of(options)
    return DISTANCES[heuristics.resolve(options, algorithm, moves)](moves.diagonal_cost).times(_weight(options))


def unsuitable(method: Method, cells: Mask, moves: Moves, terrain: Terrain | None) -> str:
    """Why the method cannot search these cells; empty if it can."""
    if method.algorithm == "wavefront" and moves.diagonals and has_open_block(cells):
        return (
            f"{option(algorithm='wavefront')} cannot take the diagonal steps that this maze allows. "
            f"Use {option(algorithm='astar')}."
        )
    if terrain is not None and not terrain.is_even:
        uneven = f"cannot go with costs that differ by a factor of over {WIDEST_EVEN_RATIO:,}."
        if method.heuristic == "landmarks":
            return f"{option(heuristic='landmarks')} {uneven} Use {option(algorithm='astar', heuristic='auto')}."
        if method.algorithm == "buckets":
            return f"{option(algorithm='buckets')} {uneven} Use {option(algorithm='astar')}."
    return ""


def build(
    cells: Mask,
    terrain: Terrain | None,
    options: SearchOptions,
    algorithm: str,
    index: Index | None = None,
    recorder: searches.Recorder | None = None,
) -> searches.Search:
    """A kernel for one thread."""
    setup = _setup(cells, terrain, options, algorithm, index, recorder)
    kernel: type[searches.Search] = getattr(searches, SEARCHES[algorithm].kernel)
    return searches.FewestTurns(setup) if options.fewest_turns else kernel(setup)


def is_indexed(method: Method) -> bool:
    return method.algorithm == "hierarchy" or method.heuristic == "landmarks"


def build_index(cells: Mask, terrain: Terrain | None, options: SearchOptions, method: Method) -> Index | None:
    """The one that the method needs. Landmarks lie in the largest region. None if a hierarchy is too large."""
    if method.algorithm == "hierarchy":
        return build_hierarchy(_setup(cells, terrain, options, method.algorithm))
    if not cells.any():
        return None
    dijkstra = searches.GridAStar(_setup(cells, terrain, options, "dijkstra"))
    return measure_landmarks(Regions(cells, Moves.of(options).squeezes).largest(), dijkstra.costs_from)


def build_flooder(cells: Mask, terrain: Terrain | None, options: SearchOptions) -> searches.Dial:
    """The kernel for distance fields."""
    return searches.Dial(_setup(cells, terrain, options, "dijkstra"))


def _setup(
    cells: Mask,
    terrain: Terrain | None,
    options: SearchOptions,
    algorithm: str,
    index: Index | None = None,
    recorder: searches.Recorder | None = None,
) -> Setup:
    moves = Moves.of(options)
    diagonal_length = moves.diagonal_length(terrain is not None, keep_ties=options.fewest_turns)
    if algorithm == "theta":  # its lines have their true lengths
        diagonal_length = moves.diagonal_cost
    heuristic = heuristics.resolve(options, algorithm, moves)
    return Setup(
        cells=cells,
        legal=moves.legal,
        diagonals=moves.diagonals,
        diagonal_cost=moves.diagonal_cost,
        diagonal_length=diagonal_length,
        costs=None if terrain is None else terrain.padded,
        cost_bounds=np.ones(2) if terrain is None else terrain.bounds,
        g_weight=SEARCHES[algorithm].g_weight,
        distance=heuristics.rounded(heuristic, moves, diagonal_length).times(_weight(options)),
        exact_distance=exact_distance(options, algorithm),
        landmarks=None if isinstance(index, Hierarchy) else index,
        hierarchy=index if isinstance(index, Hierarchy) else None,
        recorder=recorder,
        queue_capacity=queue_capacity(cells.size),
    )


def queue_capacity(nodes: int) -> int:
    return LEAST_QUEUE_CAPACITY + nodes // CELLS_PER_QUEUE_ENTRY


def _weight(options: SearchOptions) -> float:
    return 1.0 if options.weight is None else float(options.weight)
