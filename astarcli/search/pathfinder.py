"""One grid under one set of rules, with the kernels and the index that its queries share."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from astarcli.advice import option
from astarcli.choices import SEARCHES
from astarcli.errors import MazeError
from astarcli.frame import Cell, Cells, Frame
from astarcli.kernels.regions import Regions
from astarcli.maze import Costs, Mask
from astarcli.options import SearchOptions
from astarcli.search import methods, select
from astarcli.search.kernels.searches import Dial, FewestTurns, GridAStar, Recorder, Search, nodes_at
from astarcli.search.landmarks import Landmarks, landmark_count, measure_landmarks
from astarcli.search.moves import Moves
from astarcli.search.route import Route, shortest_route, straightest_route
from astarcli.search.terrain import Terrain
from astarcli.solution import Method
from astarcli.world import PLAIN, World

if TYPE_CHECKING:
    from astarcli.search.flood import Flood
    from astarcli.search.world_search import WorldSearch

CELLS_PER_CHANGE = 4000  # telling the kernels of one change takes as long as building this many of their cells
FEW_CHANGES = 32


class Pathfinder:
    """Answers queries on `cells`, which must change only through `change`. Ends must be open cells.

    Kernels are built when first needed, one for each method and thread, and then reused.
    """

    def __init__(
        self,
        cells: Mask,
        costs: Costs | None,
        options: SearchOptions,
        world: World = PLAIN,
        exits: NDArray[np.uint8] | None = None,
        max_cost: float = math.inf,
        frame: Frame | None = None,
    ) -> None:
        """The options must have passed `conflicts.check`. The world and `max_cost` count cells."""
        self.cells, self.world, self._exits, self.max_cost = cells, world, exits, _with_slack(max_cost)
        self.is_general = world != PLAIN or max_cost < math.inf or methods.is_general(options, cells.size)
        self._frame = frame or Frame()
        self.terrain = None if costs is None else Terrain(cells, costs)
        self.options = options
        self.moves = Moves.of(options)
        self.method = self._plain_method = methods.describe(options, self._algorithm())
        self._refusal = methods.unsuitable(self.method, cells, self.moves, self.terrain)  # a `change` can bring one on
        if options.heuristic == "landmarks" and not landmark_count(cells.size):
            self._refusal = f"The landmarks would take too much memory on this maze. Use {option(heuristic='auto')}."
        if self._refusal:
            raise MazeError(self._refusal)
        g_weight = SEARCHES[self.method.algorithm].g_weight
        self.recorder = Recorder(cells.shape[1], g_weight) if options.explored else None
        self._kernels: dict[Method, list[Search]] = {}
        self._landmarks: Landmarks | None = None
        self._regions: NDArray[np.intc] | None = None
        self._general: WorldSearch | None = None
        self._flooder: Dial | None = None

    def _algorithm(self) -> str:
        options = self.options
        if options.connectivity == "any":
            return "theta"
        if self._is_free_to_choose():
            return select.fastest_algorithm(self.cells, self.moves, self.terrain)
        return "astar" if options.algorithm == "auto" else options.algorithm

    def _is_free_to_choose(self) -> bool:
        options = self.options
        return options.algorithm == "auto" and not (
            options.shapes_the_search or options.fewest_turns or self.is_general
        )

    @property
    def can_load(self) -> bool:
        """Whether the method is one that suits any cells, and whose kernel can go over to others."""
        options = self.options
        is_usual = not (options.shapes_the_search or options.fewest_turns or options.connectivity == "any")
        return is_usual and options.algorithm in ("auto", "astar") and not self.is_general

    def load(self, cells: Mask, costs: Costs | None) -> None:
        """Go over to another grid of the same shape, with costs if this one has them. The kernel's buffers stay."""
        self.cells, self._regions = cells, None
        if self.terrain is not None and costs is not None:
            self.terrain.load(cells, costs)
        if cells.size > select.UNSAMPLED and (algorithm := self._algorithm()) != self.method.algorithm:
            self._kernels.clear()
            self.method = self._plain_method = methods.describe(self.options, algorithm)
        for kernel in self._kernels.get(self.method, ()):
            kernel.load(cells)

    def warm_up(self) -> None:
        """Build now what the first route would have to."""
        _ = self.general if self.is_general else self.kernels(self.method)

    def kernels(self, method: Method, count: int = 1) -> list[Search]:
        if self._refusal:
            raise MazeError(self._refusal)
        kernels = self._kernels.setdefault(method, [])
        while len(kernels) < count:
            landmarks = self._index() if method.heuristic == "landmarks" else None
            kernels.append(
                methods.build(self.cells, self.terrain, self.options, method.algorithm, landmarks, self.recorder)
            )
        return kernels

    def route(self, stops: Sequence[Cell], goals: Sequence[Cell]) -> tuple[Method, Route]:
        """From the first of `stops`, through the others in order, to the cheapest of `goals`."""
        if self.is_general:
            return self.general.route(self.method, stops, goals, self.max_cost, self.recorder)
        method = self.method if len(goals) == 1 else self._plain_method  # landmarks help little with several
        if self._regions is not None and self._is_walled_off(stops, goals):
            return method, (None, None, 0)
        kernel = self.kernels(method)[0]
        if isinstance(kernel, FewestTurns):
            return method, straightest_route(kernel, stops, goals)
        return method, kernel.solve(stops[0], goals) if len(stops) == 1 else shortest_route(kernel, stops, goals)

    @property
    def general(self) -> "WorldSearch":
        if self._general is None:
            from astarcli.search.world_search import WorldSearch  # which plain queries can do without

            self._general = WorldSearch(self.cells, self.terrain, self._exits, self.options, self.world, self._frame)
        return self._general

    def flood(self, sources: Cells, initial: NDArray[np.float64], backward: bool, max_cost: float) -> "Flood":
        """The cheapest paths from the sources to every cell or, `backward`, from every cell to them."""
        from astarcli.search.flood import Flood

        max_cost = _with_slack(max_cost, float(initial.min(initial=0)))
        order = initial.argsort(kind="stable")[: np.count_nonzero((initial <= max_cost) & (initial < math.inf))]
        sources, initial = sources[order], initial[order]
        if self.world != PLAIN or not (self.terrain is None or self.terrain.is_even):
            return self.general.flood(sources, initial, backward, max_cost)
        self._flooder = self._flooder or methods.build_flooder(self.cells, self.terrain, self.options)
        nodes = nodes_at(sources, self.cells.shape[1])
        return Flood(self.cells.shape, *self._flooder.flood(nodes.data, initial.data, max_cost, backward), max_cost)

    @property
    def regions(self) -> NDArray[np.intc]:
        """A number for each open cell. No path joins two numbers; after a `change`, one may cover several regions."""
        if self._regions is None:
            self._regions = Regions(self.cells, self.moves.squeezes).labels()
        return self._regions

    def _is_walled_off(self, stops: Sequence[Cell], goals: Sequence[Cell]) -> bool:
        label = self.regions.item
        region = label(stops[0][1], stops[0][0])
        return region not in [label(y, x) for x, y in goals] or any(label(y, x) != region for x, y in stops[1:])

    @property
    def can_index(self) -> bool:
        """Whether landmarks would be of use: they stand in for a heuristic that the user left to us."""
        options = self.options
        fits = SEARCHES[self.method.algorithm].expansion_time is not None and landmark_count(self.cells.size) > 0
        # Their bounds are differences of large sums, whose rounding would hide a tie, or the cheapest cells.
        needs_precision = options.fewest_turns or (self.terrain is not None and not self.terrain.is_even)
        is_open_to_them = not (options.shapes_the_search or self.is_general) and options.algorithm != "wavefront"
        return fits and is_open_to_them and not needs_precision and self._landmarks is None

    def prepare(self) -> None:
        """Label the regions, and go over to landmarks if they are of use."""
        if not self.is_general:
            _ = self.regions
        if self.can_index and self._index() is not None:
            # Landmarks are slow to consult, so the method that looks at the fewest cells is now the fastest.
            may_jump = self._is_free_to_choose() and self.terrain is None and self.moves.corners == "avoid"
            algorithm = "jps" if may_jump else self.method.algorithm
            self.method = methods.describe(self.options, algorithm, with_landmarks=True)

    def _index(self) -> Landmarks | None:
        """The landmarks, which are measured in the largest region when first needed."""
        if self._landmarks is None and self.cells.any():
            dijkstra = methods.build(self.cells, self.terrain, self.options, "dijkstra")
            assert isinstance(dijkstra, GridAStar)
            self._landmarks = measure_landmarks(Regions(self.cells, self.moves.squeezes).largest(), dijkstra.costs_from)
        return self._landmarks

    def change(self, changed: Cells, is_open: Mask) -> None:
        """Open and close cells. The index is dropped, and unless they are many the rest is updated around them only."""
        if self.terrain is not None:
            self.terrain.widen_bounds(changed[is_open])
        self.cells[changed[:, 1], changed[:, 0]] = is_open
        if self._are_many(len(changed)):
            return self._start_afresh()
        kernels = [kernel for kernels in self._kernels.values() for kernel in kernels]
        boards = [*kernels, *filter(None, [self._flooder, self._general.graph if self._general else None])]
        windows = [self.cells if self._refusal else self.cells[:0]]  # where the method may have ceased to suit
        for (x, y), is_floor in zip(changed.tolist(), is_open.tolist(), strict=True):
            for board in boards:
                board.set_floor(x, y, is_floor)
            if is_floor:
                self._join_region(x, y)
            if is_floor and self._plain_method.algorithm == "wavefront":
                windows.append(self.cells[_around(x, y)])
        return self._choose_again(windows)

    def change_window(self, window: tuple[slice, slice], cells: Mask) -> None:
        """`change`, given all that a part of the grid now holds."""
        differs = cells != self.cells[window]
        if self._are_many(int(np.count_nonzero(differs))):
            if self.terrain is not None:
                self.terrain.widen_to(self.terrain.costs[window][differs & cells])
            self.cells[window] = cells
            return self._start_afresh()
        y, x = np.divmod(np.flatnonzero(differs), differs.shape[1])
        return self.change(np.column_stack([x + window[1].start, y + window[0].start]), cells[y, x])

    def _are_many(self, changes: int) -> bool:
        return changes > FEW_CHANGES + self.cells.size // CELLS_PER_CHANGE

    def _start_afresh(self) -> None:
        self._kernels.clear()
        self._regions = self._general = self._flooder = None
        self._choose_again([self.cells])

    def _choose_again(self, windows: Sequence[Mask]) -> None:
        """Drop the index, and the method too if it no longer suits one of these parts of the grid."""
        if self.method.heuristic == "landmarks":
            self._kernels.pop(self.method, None)
        self._landmarks, self.method = None, self._plain_method
        refusals = (methods.unsuitable(self.method, window, self.moves, self.terrain) for window in windows)
        self._refusal = next(filter(None, refusals), "")
        if self._refusal and self._is_free_to_choose():
            self._kernels.clear()
            self.method = self._plain_method = methods.describe(
                self.options, "jps" if self.terrain is None else "astar"
            )
            self._refusal = ""

    def _join_region(self, x: int, y: int) -> None:
        """Label a cell that has opened. If it may join two regions, all are labeled again when next needed."""
        if self._regions is not None:
            labels = set(self._regions[_around(x, y)].ravel().tolist()) - {0}
            if len(labels) == 1:
                self._regions[y, x] = labels.pop()
            else:
                self._regions = None


def _with_slack(max_cost: float, lowest: float = 0) -> float:
    """A path that costs just the limit is allowed, in whatever order its steps are summed."""
    return max_cost + (max_cost - lowest) * 1e-12


def _around(x: int, y: int) -> tuple[slice, slice]:
    return slice(max(y - 1, 0), y + 2), slice(max(x - 1, 0), x + 2)
