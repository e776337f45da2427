"""Many queries on one map, which may change between them."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astarcli.api.cells import Selection
from astarcli.api.ends import check_inside
from astarcli.api.loading import MazeLike, read_one
from astarcli.api.points import as_point
from astarcli.api.solver import Solver, confirmed
from astarcli.api.worlds import check_links
from astarcli.errors import Blocked, MazeError
from astarcli.frame import Cells, Point
from astarcli.keywords import make, narrow, takes
from astarcli.maze import Costs, Mask, Maze
from astarcli.options import (
    DistanceOptions,
    End,
    EndsLike,
    PlannerOptions,
    PointLike,
    PointsLike,
    SearchOptions,
)
from astarcli.search.methods import is_indexed
from astarcli.search.moves import Moves
from astarcli.search.terrain import check_cost
from astarcli.solution import Solution

if TYPE_CHECKING:
    from astarcli.api.distances import Distances


class Planner:
    """Answers queries on a snapshot of a maze, and reuses its buffers. Threads that share one take turns.

    It takes the maze and the options of `solve`. Unless they name a method, it builds an index by itself once its
    queries would have paid for one.

    >>> planner = Planner([[1, 1, 1], [1, 1, 1]], connectivity=4)
    >>> planner.update([(1, 0)], False)
    >>> planner.solve((0, 0), (2, 0)).cost
    4.0
    """

    @takes(PlannerOptions)
    def __init__(self, maze: MazeLike, options: PlannerOptions) -> None:
        read = read_one(maze, options)
        check_links(read, options)
        self._snapshot(read, narrow(SearchOptions, options))
        if self.maze.costs is not None and not self.maze.cells.all():
            self.maze.costs[~self.maze.cells] = 0  # a wall's value, such as a no-data value, was never a cost

    def _snapshot(self, maze: Maze, options: SearchOptions) -> None:
        self._options = options
        keep_out = maze.keep_out and maze.keep_out._replace(cells=maze.keep_out.cells.copy())
        unsure = tuple(doubt._replace(cells=doubt.cells.copy()) for doubt in maze.unsure)
        self._solver = self._set_up(replace(maze, cells=maze.cells.copy(), keep_out=keep_out, unsure=unsure))
        self._lock = threading.Lock()

    def __getstate__(self) -> tuple[Maze, SearchOptions, bool]:
        """The map and the options. Buffers and any index are built again on arrival."""
        with self._lock:
            return self.maze, self._options, is_indexed(self._solver.pathfinder.method)

    def __setstate__(self, state: tuple[Maze, SearchOptions, bool]) -> None:
        maze, options, has_index = state
        self._snapshot(maze, options)
        if has_index:
            self.prepare()

    def _set_up(self, maze: Maze) -> Solver:
        solver = Solver(maze, self._options, for_many=True)
        if maze.costs is not None and (terrain := solver.pathfinder.terrain) is not None:
            solver.maze = replace(maze, costs=maze.costs.astype(float) if solver.body.keep_away else terrain.costs)
        solver.pathfinder.warm_up()
        return solver

    @property
    def maze(self) -> Maze:
        """The map as it now is. Change it only through `update`."""
        return self._solver.maze

    @property
    def follows_moving_ai_rules(self) -> bool:
        """Whether costs compare with a .scen file's: √2 diagonals, no cut corners, and no radius or terrain."""
        pathfinder = self._solver.pathfinder
        is_usual = pathfinder.options.connectivity == 8 and pathfinder.moves == Moves.of(SearchOptions(connectivity=8))
        return is_usual and pathfinder.terrain is None and not (self._solver.body.has_extent or pathfinder.is_general)

    def solve(self, start: End | None = None, goal: EndsLike | None = None, *, via: EndsLike | None = None) -> Solution:
        """As `astarcli.solve`, in time that follows the search and not the size of the map."""
        with self._lock:
            return confirmed(self._solver.solve(start, goal, via))

    def distances(
        self,
        points: EndsLike | None = None,
        toward: bool = False,
        max_cost: float | None = None,
        initial: ArrayLike | None = None,
    ) -> "Distances":
        """As `astarcli.distances`. With `max_cost`, or the planner's own, the time follows the area that is reached."""
        from astarcli.api.distances import measure

        limit = self._options.max_cost if max_cost is None else max_cost
        options = make(DistanceOptions, {"toward": toward, "max_cost": limit, "initial": initial})
        with self._lock:
            return measure(self._solver, points, options)

    def check_ends(self, start: PointLike, goal: PointsLike) -> None:
        """Raise the MazeError that `solve` would raise for these ends, if any."""
        self._solver.starting_at(start).ends(start, goal, None, [])

    def prepare(self) -> None:
        """Build an index, with which later queries are faster and still exact."""
        with self._lock:
            self._solver.pathfinder.prepare()

    def prepare_if_it_pays(self, queries_to_come: int) -> None:
        """Build an index if this many more queries like those so far would win back the time.

        An index changes the method, so one that the user named gets none.
        """
        with self._lock:
            self._solver.pathfinder.expect(queries_to_come)

    def solve_many(self, queries: ArrayLike) -> Sequence[Solution]:
        """Answer each row of x, y, x, y, on every core. A goal that is walled off costs no search.

        A query with a blocked end is not found.

        Raises:
            MazeError: An end is off the map, or a picture is too unclear for an answer. The message gives the row.
        """
        with self._lock:
            solver = self._solver
            points = _as_queries(queries)
            cells, in_bulk = self._locate_all(points)
            singles = {}
            for row in np.flatnonzero(~in_bulk).tolist():
                with _naming_query(row):
                    singles[row] = self._solve_alone(as_point(points[row, :2]), as_point(points[row, 2:]))
            if not in_bulk.any():
                return list(singles.values())
            method, answers = solver.pathfinder.batch(cells, ~in_bulk)

        def solution(row: int) -> Solution:
            if row in singles:
                return singles[row]
            route, stops, goals = answers.answer(row)
            return solver.finish(method, route, stops, goals, ())

        return Solutions(len(cells), solution)

    def _solve_alone(self, start: Point, goal: Point) -> Solution:
        try:
            return confirmed(self._solver.solve(start, goal))
        except Blocked as error:
            to_cell = self.maze.frame.to_cell
            check_inside(self.maze, to_cell(goal), goal, "goal")
            return self._solver.blocked(to_cell(start), to_cell(goal), error)

    def _locate_all(self, points: NDArray[Any]) -> tuple[NDArray[np.longlong], Mask]:
        """The queries in cells, and which of them can go to the kernels in bulk."""
        solver, frame = self._solver, self.maze.frame
        if not solver.is_plain or self.maze.is_doubtful:
            return np.zeros(points.shape, np.longlong), np.zeros(len(points), np.bool_)
        size = solver.usable.shape[::-1] * 2
        if not (frame.points_are_cells and points.dtype.kind in "iu"):
            rows = []
            for row, query in enumerate(points.tolist()):
                with _naming_query(row):
                    rows.append((*frame.to_cell(as_point(query[:2])), *frame.to_cell(as_point(query[2:]))))
            points = np.array(rows, object).reshape(-1, 4)  # a point far outside may fit no integer type
        inside: Any = ((points >= 0) & (points < size)).all(axis=1)
        cells = np.zeros((len(points), 4), np.longlong)
        cells[inside] = points[inside]
        return cells, inside & solver.usable[cells[:, 1::2], cells[:, ::2]].all(axis=1)

    def update(self, points: PointsLike, value: ArrayLike, *, skip_outside: bool = False) -> None:
        """Change cells, in time that follows their number. Any index is dropped.

        Args:
            points: One x, y point, several, or a Boolean mask indexed [y, x].
            value: False, 0, inf or NaN makes them walls. True opens them, on terrain at their former cost, or 1 if
                they had none. On terrain a number is their new cost. It may also be a list with a value for each
                point, or an array indexed [y, x].
            skip_outside: Pass over points that lie off the map, as a sensor's may.
        """
        with self._lock:
            chosen = Selection.of(self.maze, points, skip_outside=skip_outside)
            values = chosen.values(value, "A cell's new value")
            is_open = values if values.dtype == np.bool_ else self._check_costs(values)
            if not len(values):
                return
            try:
                if self.maze.costs is not None:
                    self._give_costs(self.maze.costs, chosen.cells[is_open], values[is_open])
                self._change(chosen.cells, is_open)
            except BaseException:  # such as Ctrl-C, which must not leave the kernels with half of the change
                self._solver = self._set_up(self.maze)
                raise

    def _check_costs(self, values: NDArray[Any]) -> Mask:
        """Say which are the values of open cells. A map that was read as terrain gets its costs when it needs them."""
        if (values < 0).any():
            raise MazeError(
                f"A cell's new value is True, False, or a cost that is not negative, not {values[values < 0][0]}."
            )
        is_open: Mask = (values > 0) & (values < np.inf)
        if len(costs := values[is_open & (values != 1)]):
            if self.maze.costs is None and not self.maze.is_terrain:
                raise MazeError(
                    f"Cells cannot cost {costs[0]} here. Use True to open them, or a Planner with terrain=True."
                )
            check_cost(float(costs.min()))
            check_cost(float(costs.max()))
            if self.maze.costs is None:
                self._solver = self._set_up(replace(self.maze, costs=np.ones(self.maze.shape, np.uint8)))
        return is_open

    def _give_costs(self, costs: Costs, opened: Cells, values: NDArray[Any]) -> None:
        terrain, (x, y) = self._solver.pathfinder.terrain, opened.T
        costs[y, x] = np.where(costs[y, x] > 0, costs[y, x], 1) if values.dtype == np.bool_ else values
        if terrain is not None and costs is terrain.costs:
            terrain.widen_bounds(opened)

    def _change(self, changed: Cells, is_open: Mask) -> None:
        solver, where = self._solver, (changed[:, 1], changed[:, 0])
        self.maze.cells[where] = is_open
        if self.maze.keep_out is not None:
            self.maze.keep_out.cells[where] = False
            solver.forget_other_floor()
        for unsure in self.maze.unsure:
            unsure.cells[where] = False
        if self.maze.picture or self.maze.text:  # they show the old map
            solver.maze = replace(self.maze, picture=None, text=None, readings=None)
        body, pathfinder = solver.body, solver.pathfinder
        windows = list(body.affected(self.maze.shape, changed)) if body.reach or body.has_extent else []
        for window in windows:
            if body.keep_away and pathfinder.terrain is not None:
                pathfinder.terrain.costs[window] = costs = body.costs(self.maze, window)
                pathfinder.terrain.widen_to(costs[self.maze.cells[window]])
        for window in windows if body.has_extent else ():
            pathfinder.change_window(window, body.usable(self.maze, window))
        if not body.has_extent:
            pathfinder.change(changed, is_open)


class Solutions(Sequence[Solution]):
    """Each solution is made when it is asked for, so that a large batch takes little memory."""

    def __init__(self, count: int, make: Callable[[int], Solution]) -> None:
        self._indices, self._make = range(count), make

    def __len__(self) -> int:
        return len(self._indices)

    def __iter__(self) -> Iterator[Solution]:
        return map(self._make, self._indices)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    @overload
    def __getitem__(self, index: int) -> Solution: ...
    @overload
    def __getitem__(self, index: slice) -> list[Solution]: ...
    def __getitem__(self, index: int | slice) -> Solution | list[Solution]:
        if isinstance(index, slice):
            return list(map(self._make, self._indices[index]))
        return self._make(self._indices[index])


@contextmanager
def _naming_query(row: int) -> Iterator[None]:
    try:
        yield
    except MazeError as error:
        raise error.at(f"Query {row}") from None


def _as_queries(queries: ArrayLike) -> NDArray[Any]:
    try:
        points = np.asarray(queries)
        if points.size == 0 or points.shape[1:] in ((4,), (2, 2)):
            return points.reshape(-1, 4)
    except ValueError:
        pass
    raise MazeError("Queries are an N×4 array: the start's x and y, then the goal's.")
