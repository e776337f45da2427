"""The names that options take, and the tables behind them. `--help` reads them, so nothing heavy is imported."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple


class Distance(NamedTuple):
    """A heuristic on the grid: factors of the longer of the two offsets and of the shorter, or of the straight line."""

    longer: float = 0.0
    shorter: float = 0.0
    line: float = 0.0

    def times(self, factor: float) -> "Distance":
        return Distance(factor * self.longer, factor * self.shorter, factor * self.line)


# From the tightest down. Each takes the cost of a diagonal step.
DISTANCES: dict[str, Callable[[float], Distance]] = {
    "manhattan": lambda _: Distance(longer=1, shorter=1),
    "octile": lambda diagonal: Distance(longer=1, shorter=diagonal - 1),
    "euclidean": lambda _: Distance(line=1),
    "chebyshev": lambda _: Distance(longer=1),
    "zero": lambda _: Distance(),
}


class Algorithm(NamedTuple):
    kernel: str  # a class in search/kernels/searches.py
    refuses: Mapping[tuple[str, ...], str] = {}  # requests, as search/conflicts.py names them, and the reason
    caveat: str = ""  # why its path may not be the cheapest
    g_weight: float = 1.0  # f = g_weight * g + h
    work_time: float = 50.0  # rough nanoseconds for each unit of work that its kernel counts
    takes_landmarks: bool = False
    finds_every_tie: bool = False  # as the fewest turns need
    keeps_record: bool = True  # of its expansions, to be shown
    is_general: bool = False  # it also runs on a Graph: hexagons, links and the like
    order: str = "f"  # of the open set there; the others are in search/kernels/orders.py


_COST_BLIND: Mapping[tuple[str, ...], str] = {("turn cost", "max cost"): "it takes no account of the cost so far"}
_UNINFORMED = {("heuristic", "weight"): "it has no heuristic", **_COST_BLIND}

SEARCHES = {
    "astar": Algorithm("GridAStar", takes_landmarks=True, finds_every_tie=True, is_general=True),
    "dijkstra": Algorithm(
        "GridAStar",
        {("heuristic", "weight"): "Dijkstra's algorithm has no heuristic"},
        finds_every_tie=True,
        is_general=True,
    ),
    "greedy": Algorithm(
        "GridAStar",
        {
            ("zero",): "greedy search has only its heuristic to go by",
            ("weight",): "it orders cells by the heuristic alone, so a weight changes nothing",
            **_COST_BLIND,
        },
        caveat="greedy search ignores the cost so far",
        g_weight=0.0,
        is_general=True,
        order="h",
    ),
    "bfs": Algorithm("AStar", _UNINFORMED, is_general=True, order="queue"),
    "dfs": Algorithm(
        "AStar",
        _UNINFORMED,
        caveat="depth-first search keeps the first way that it finds",
        is_general=True,
        order="stack",
    ),
    "bidirectional": Algorithm("Bidirectional"),
    "balloons": Algorithm("Balloons", caveat="the balloons stop at first contact"),
    "jps": Algorithm(
        "JumpSearch",
        {
            ("terrain",): "jumps need every cell to cost the same",
            ("cut corners",): "jump points are found only where no corner is cut",
        },
        work_time=12.0,
        takes_landmarks=True,
    ),
    "wavefront": Algorithm(
        "Wavefront",
        {
            ("heuristic", "weight"): "breadth-first search has no heuristic",
            ("terrain", "cut corners"): "breadth-first search needs straight steps of one cost",
        },
        work_time=7.0,
        keeps_record=False,
    ),
    "hadlock": Algorithm(
        "Hadlock",
        {
            ("8", "terrain"): "it counts detours among straight steps of one cost",
            ("not manhattan", "weight"): "it measures detours by the Manhattan distance",
        },
        work_time=5.0,
        keeps_record=False,
    ),
    "hierarchy": Algorithm(
        "HierarchySearch",
        {
            ("heuristic", "weight"): "it searches a graph of its own",
            ("terrain",): "its shortcuts need every cell to cost the same",
            ("cut corners",): "its subgoals are found only where no corner is cut",
        },
        work_time=300.0,
        keeps_record=False,
    ),
    "buckets": Algorithm(
        "BucketSearch",
        {("weight",): "it needs an f that never falls"},
        work_time=30.0,
        takes_landmarks=True,
        keeps_record=False,
    ),
    "theta": Algorithm(
        "ThetaStar",
        {("4", "8"): "Theta* draws lines at any angle"},
        caveat="Theta* turns only at the centers of some cells",
    ),
}

# Type checkers cannot read the tables, so their names stand here again.
HeuristicName = Literal["auto", "manhattan", "octile", "euclidean", "chebyshev", "zero", "diagonal", "landmarks"]
AlgorithmName = Literal[
    "auto",
    "astar",
    "dijkstra",
    "greedy",
    "bfs",
    "dfs",
    "bidirectional",
    "balloons",
    "jps",
    "wavefront",
    "hadlock",
    "hierarchy",
    "buckets",
    "theta",
]
SIDES = ("top", "bottom", "left", "right", "center")

VERIFY_OPTIONS = ("Ends", "Reading", "Moves")  # groups
FIELD_PICTURES = ("png", "gif", "jpeg", "webp")
FIELD_FORMATS = (*FIELD_PICTURES, "ascii", "csv", "npy")
PICTURE_FORMATS = ("gif", "png", "jpeg", "webp", "svg")
