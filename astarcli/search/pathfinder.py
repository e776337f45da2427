"""One grid under one set of rules, with the kernels and the index that its queries share."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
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
from astarcli.search.batch import core_count, solve_batch
from astarcli.search.hierarchy import hierarchy_time, query_time
from astarcli.search.kernels.searches import Answers, Dial, FewestTurns, Recorder, Search, nodes_at
from astarcli.search.landmarks import landmark_count, landmarks_time
from astarcli.search.ledger import Ledger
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
SAMPLE = 16  # queries that stand for many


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
        for_many: bool = False,
    ) -> None:
        """The options must have passed `conflicts.check`. The world and `max_cost` count cells.

        One that is `for_many` queries keeps a ledger of their work, and may build an index by itself.
        """
        self.cells, self.world, self._exits, self.max_cost = cells, world, exits, _with_slack(max_cost)
        self.is_general = world != PLAIN or max_cost < math.inf or methods.is_general(options, cells.size)
        self._frame = frame or Frame()
        self.terrain = None if costs is None else Terrain(cells, costs)
        self.options = options
        self.moves = Moves.of(options)
        self._for_many = for_many
        self._use(self._algorithm())
        self._refusal = methods.unsuitable(self.method, cells, self.moves, self.terrain)  # a `change` can bring one on
        if options.heuristic == "landmarks" and not landmark_count(cells.size):
            self._refusal = f"The landmarks would take too much memory on this maze. Use {option(heuristic='auto')}."
        if self._refusal:
            raise MazeError(self._refusal)
        g_weight = SEARCHES[self.method.algorithm].g_weight
        self.recorder = Recorder(cells.shape[1], g_weight) if options.explored else None
        self._kernels: dict[Method, list[Search]] = {}
        self._index: methods.Index | None = None
        self._regions: NDArray[np.intc] | None = None
        self._general: WorldSearch | None = None
        self._flooder: Dial | None = None

    def _algorithm(self) -> str:
        options = self.options
        if options.connectivity == "any":
            return "theta"
        if self._is_free_to_choose():
            return select.fastest_algorithm(self.cells, self.moves, self.terrain, self._for_many)
        return "astar" if options.algorithm == "auto" else options.algorithm

    def _use(self, algorithm: str) -> None:
        """Go over to a method with no index, unless the options name one."""
        self.method = self._plain_method = self._method_for_several = methods.describe(self.options, algorithm)
        self._ledger = self._new_ledger(algorithm) if self._for_many and self._is_free_to_choose() else None
        if algorithm == "hadlock" and self._is_free_to_choose():  # which can aim only at one goal
            self._method_for_several = methods.describe(self.options, "astar")

    def _is_free_to_choose(self) -> bool:
        options = self.options
        return options.algorithm == "auto" and not (
            options.shapes_the_search or options.fewest_turns or options.connectivity == "any" or self.is_general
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
            self._use(algorithm)
        for kernel in chain.from_iterable(self._kernels.values()):
            kernel.load(cells)

    def warm_up(self) -> None:
        """Build now what the first route would have to."""
        _ = self.general if self.is_general else self.kernels(self.method)

    def kernels(self, method: Method, count: int = 1) -> list[Search]:
        if self._refusal:
            raise MazeError(self._refusal)
        kernels = self._kernels.setdefault(method, [])
        while len(kernels) < count:
            index = self._index_for(method) if methods.is_indexed(method) else None
            if index is None and method.algorithm == "hierarchy":
                raise MazeError(f"A hierarchy would take too much memory on this maze. Use {option(algorithm='auto')}.")
            kernels.append(
                methods.build(self.cells, self.terrain, self.options, method.algorithm, index, self.recorder)
            )
        return kernels

    def route(self, stops: Sequence[Cell], goals: Sequence[Cell]) -> tuple[Method, Route]:
        """From the first of `stops`, through the others in order, to the cheapest of `goals`."""
        if self.is_general:
            return self.general.route(self.method, stops, goals, self.max_cost, self.recorder)
        ledger = self._ledger
        if ledger is not None and ledger.saved > ledger.due_at and self._index is None and self._suits_hierarchy:
            self.expect(0)
        method = self.method if len(goals) == 1 else self._method_for_several  # an index helps little with several
        if self._regions is not None and self._is_walled_off(stops, goals):
            return method, (None, None, 0)
        kernel = self.kernels(method)[0]
        if isinstance(kernel, FewestTurns):
            return method, straightest_route(kernel, stops, goals)
        route = kernel.solve(stops[0], goals) if len(stops) == 1 else shortest_route(kernel, stops, goals)
        if ledger is not None:
            work = kernel.take_work()
            if len(goals) == 1:
                ledger.record(len(stops), work)
        return method, route

    def batch(self, queries: NDArray[np.longlong], skipped: Mask) -> tuple[Method, Answers]:
        """Rows of x, y, x, y, on every core. If they are many, a few of them first show whether an index would pay."""
        if self._ledger is not None and self._suits_hierarchy:
            if self._index is None and self._ledger.queries < SAMPLE and len(queries) >= SAMPLE * SAMPLE:
                self._batch(queries[:: len(queries) // SAMPLE].copy(), skipped[:: len(queries) // SAMPLE])
            self.expect(len(queries))
        return self.method, self._batch(queries, skipped)

    def _batch(self, queries: NDArray[np.longlong], skipped: Mask) -> Answers:
        regions = self.regions[queries[:, 1::2], queries[:, ::2]]
        skipped = skipped | (regions[:, 0] != regions[:, 1])
        kernels = self.kernels(self.method, core_count())
        answers, work = solve_batch(kernels, SEARCHES[self.method.algorithm].work_time, queries, skipped)
        if self._ledger is not None:
            self._ledger.record(len(queries) - int(np.count_nonzero(skipped)), work, len(kernels))
        return answers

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
    def _suits_hierarchy(self) -> bool:
        return self.terrain is None and self.moves.corners == "avoid"

    @property
    def _suits_landmarks(self) -> bool:
        """Whether they would be of use: they stand in for a heuristic that the user left to us."""
        options = self.options
        fits = SEARCHES[self.method.algorithm].takes_landmarks and landmark_count(self.cells.size) > 0
        # Their bounds are differences of large sums, whose rounding would hide a tie, or the cheapest cells.
        needs_precision = options.fewest_turns or (self.terrain is not None and not self.terrain.is_even)
        return fits and not (options.shapes_the_search or self.is_general or needs_precision)

    def prepare(self) -> None:
        """Label the regions, and go over to an index if one is of use."""
        if self.is_general:
            return
        _ = self.regions
        if (
            self._index is None
            and self._is_free_to_choose()
            and self._suits_hierarchy
            and not self._outruns_hierarchy()
        ):
            self._go_over_to_index(is_hierarchy=True)
        if self._index is None and self._suits_landmarks:
            self._go_over_to_index(is_hierarchy=False)

    def expect(self, queries: int) -> None:
        """Build an index if, with so many more queries like those so far, it has earned its price."""
        can_index = self._index is None and (self._suits_hierarchy or self._suits_landmarks)
        if can_index and self._ledger is not None and self._ledger.claim(queries):
            with suppress(MemoryError):  # nobody asked for it
                _ = self.regions
                self._go_over_to_index(self._suits_hierarchy)

    def _go_over_to_index(self, is_hierarchy: bool) -> None:
        """If it fits in memory."""
        algorithm = "hierarchy" if is_hierarchy else self.method.algorithm
        method = methods.describe(self.options, algorithm, with_landmarks=not is_hierarchy)
        if self._index_for(method) is not None:
            self.method = method

    def _index_for(self, method: Method) -> methods.Index | None:
        if self._index is None:
            self._index = methods.build_index(self.cells, self.terrain, self.options, method)
        return self._index

    def _new_ledger(self, algorithm: str) -> Ledger:
        """A hierarchy takes over all of the work, and landmarks save about half."""
        work_time = SEARCHES[algorithm].work_time
        if self._suits_hierarchy:
            return Ledger(partial(hierarchy_time, self.cells), work_time, query_time(self.cells, algorithm))
        return Ledger(partial(landmarks_time, self.cells), work_time / 2, 0)

    def _outruns_hierarchy(self) -> bool:
        """Hadlock's method does where routes need few detours, which a few queries between random cells show."""
        if self._ledger is None or self.method.algorithm != "hadlock":
            return False
        ends = np.random.default_rng(0).integers(self.cells.shape[::-1] * 2, size=(4 * SAMPLE, 4), dtype=np.longlong)
        self._batch(ends, ~(self.cells[ends[:, 1], ends[:, 0]] & self.cells[ends[:, 3], ends[:, 2]]))
        return not self._ledger.saved

    def change(self, changed: Cells, is_open: Mask) -> None:
        """Open and close cells. The index is dropped, and unless they are many the rest is updated around them only."""
        if self.terrain is not None:
            self.terrain.widen_bounds(changed[is_open])
        self.cells[changed[:, 1], changed[:, 0]] = is_open
        if self._are_many(len(changed)):
            return self._start_afresh()
        kernels = chain.from_iterable(self._kernels.values())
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
        if methods.is_indexed(self.method):
            self._kernels.pop(self.method, None)
        if self._ledger is not None:
            self._ledger.close()
        self._index, self.method = None, self._plain_method
        refusals = (methods.unsuitable(self.method, window, self.moves, self.terrain) for window in windows)
        self._refusal = next(filter(None, refusals), "")
        if self._refusal and self._is_free_to_choose():
            self._kernels.clear()
            self._use("jps" if self.terrain is None else "astar")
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
