"""A maze and the options of a search, ready for queries: resolves the ends, runs the search, and finishes the path."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise
from typing import TypeGuard

import numpy as np

from astarcli.advice import option
from astarcli.api.clearance import Body
from astarcli.api.doubts import check_legs, check_stops, check_unsure
from astarcli.api.ends import choose_ends, is_inside, settle, snapped
from astarcli.api.naming import named_point
from astarcli.api.points import as_end, as_ends
from astarcli.api.worlds import world_of
from astarcli.errors import Blocked, MazeError
from astarcli.frame import Cell, Cells, Point
from astarcli.grid.lines import cells_along
from astarcli.grid.nearest import nearest_cells
from astarcli.grid.regions import regions
from astarcli.keywords import narrow
from astarcli.maze import Mask, Maze
from astarcli.options import (
    End,
    EndsLike,
    SearchOptions,
)
from astarcli.search import conflicts
from astarcli.search.pathfinder import Pathfinder
from astarcli.search.route import Route
from astarcli.solution import Method, Query, Solution

NO_CELLS = np.empty((0, 2), np.int32)


class Solver:
    def __init__(self, maze: Maze, options: SearchOptions, for_many: bool = False) -> None:
        if maze.graph is not None:
            from astarcli.api.graph_solving import refuse_graph

            refuse_graph(maze.graph)
        if maze.frame.wall_thickness is not None:
            _check_rooms(options)
        if options.connectivity is None and not options.hex:
            options = narrow(SearchOptions, options, connectivity=maze.profile.connectivity)
        conflicts.check(options, terrain=maze.costs is not None, one_way=maze.exits is not None)
        self.maze, self.options = maze, options
        self.world = world_of(maze, options)
        self.body = Body.of(maze, options, self.world.wraps)
        self.usable = self.body.usable(maze) if self.body.has_extent else maze.cells
        costs = self.body.costs(maze) if options.keep_away else maze.costs
        # Theta* knows nothing of costs, so lines that keep away from walls are pulled from an 8-connected path.
        self._pulls_lines = options.connectivity == "any" and bool(options.keep_away)
        steps = narrow(SearchOptions, options, connectivity=8) if self._pulls_lines else options
        max_cost = math.inf if options.max_cost is None else options.max_cost / maze.frame.cell_length
        self.pathfinder = Pathfinder(self.usable, costs, steps, self.world, maze.exits, max_cost, maze.frame, for_many)
        self._height, self._width = maze.cells.shape
        self._has_two_floors = bool(maze.keep_out and maze.keep_out.rest)

    @cached_property
    def is_plain(self) -> bool:
        """Whether an answer is just the steps of one kernel call, so that queries can go to the kernels in bulk."""
        options = self.options
        is_reworked = options.closest or options.center or options.fewest_turns
        return not (is_reworked or options.explored or options.connectivity == "any" or self.pathfinder.is_general)

    @cached_property
    def can_load(self) -> bool:
        """Whether all that it has worked out from its maze is what `load` works out again."""
        return self.is_plain and self.pathfinder.can_load and not (self.body.reach or self.body.has_extent)

    def load(self, maze: Maze) -> bool:
        """Go over from one array's maze to another's, if the buffers fit it. Say whether they do."""
        if fits := maze.shape == (self._height, self._width) and (maze.costs is None) == (self.maze.costs is None):
            self.maze, self.usable = maze, maze.cells
            self.pathfinder.load(maze.cells, maze.costs)
        return fits

    def starting_at(self, start: End | None) -> "Solver":
        """This solver, or for a start on the maze's other floor, the one for that."""
        if not self._has_two_floors or start is None:
            return self
        point = as_end(start)
        point = named_point(self.maze, point, "start", []) if isinstance(point, str) else point
        return self._other_floor if self.maze.on_other_floor(self.maze.frame.to_cell(point)) else self

    @cached_property
    def _other_floor(self) -> "Solver":
        return Solver(self.maze.other_floor(), self.options)

    def forget_other_floor(self) -> None:
        vars(self).pop("_other_floor", None)

    def solve(self, start: End | None, goal: EndsLike | None, via: EndsLike | None = None) -> Solution:
        if self.is_plain and via is None and self._is_usable(start) and self._is_usable(goal):  # nothing to resolve
            return self.finish(*self.pathfinder.route([start], [goal]), [start], [goal], ())
        if (solver := self.starting_at(start)) is not self:
            return solver.solve(start, goal, via)
        notes: list[str] = []
        stops, goals = self.ends(start, goal, via, notes)
        if self.body.gap and not self.usable.item(stops[0][::-1]):
            return self._drive_out(stops, goals, notes)
        method, route = self.route(stops, goals)
        return self.finish(method, route, stops, goals, notes)

    def _is_usable(self, end: object) -> TypeGuard[Cell]:
        """Whether `end` is, just as it was given, a cell on which to stand."""
        if type(end) is not tuple or len(end) != 2 or not self.maze.frame.points_are_cells:
            return False
        x, y = end
        is_inside = type(x) is type(y) is int and 0 <= x < self._width and 0 <= y < self._height
        return is_inside and self.usable.item(y, x)

    def _drive_out(self, stops: Sequence[Cell], goals: Sequence[Cell], notes: list[str]) -> Solution:
        notes.append("the start is within the radius of a wall, so the route first moves away")
        with self.way_out_of(stops[0]):
            method, route = self.route(stops, goals)
            solution = self.finish(method, route, stops, goals, notes)
        solution.method = solution.method._replace(caveat="it starts too near a wall")
        solution.query = solution.query and solution.query._replace(options=self.options)
        return solution

    @contextmanager
    def way_out_of(self, start: Cell) -> Iterator[None]:
        """Meanwhile, the cells that lead away from the walls near `start` are usable."""
        is_stuck = self.maze.cells.item(start[::-1]) and not self.usable.item(start[::-1])
        way = self.body.way_out(self.maze, self.usable, start) if is_stuck else None
        cells = NO_CELLS if way is None else way[0]
        try:
            self.pathfinder.change(cells, np.ones(len(cells), np.bool_))
            yield
        finally:
            self.pathfinder.change(cells, np.zeros(len(cells), np.bool_))

    def blocked(self, start: Cell, goal: Cell, error: Blocked) -> Solution:
        """The answer to a query with a blocked end."""
        cause = str(error).split(". ")[0]
        query = Query([start], [goal], self.pathfinder.moves.squeezes, self.options.radius, self.options)
        reading = (*self.maze.reading, cause[0].lower() + cause[1:])
        return Solution(
            self.maze, self.pathfinder.method, start, goal, NO_CELLS, None, 0, reading, None, query, self.world
        )

    def ends(
        self, start: End | None, goal: EndsLike | None, via: EndsLike | None, notes: list[str]
    ) -> tuple[list[Cell], list[Cell]]:
        """The start followed by the waypoints, and the goals. What was decided for the user is added to `notes`."""
        first = None if start is None else self.locate(as_end(start), "start", notes)
        goals = self._locate_goals(as_ends(goal), notes)
        if first is None or not goals:
            first, goals, note = choose_ends(self.maze, first, goals)
            notes.append(note)
            to_point = self.maze.frame.to_point
            first = self.locate(to_point(first), "start", notes)
            goals = self._locate_goals([to_point(cell) for cell in goals], notes)
        if via is None:
            return [first], goals
        return [first, *(self.locate(point, "waypoint", notes) for point in as_ends(via))], goals

    def _locate_goals(self, points: Sequence[Point | str], notes: list[str]) -> list[Cell]:
        if len(points) == 1:
            return [self.locate(points[0], "goal", notes)]
        return [cell for cell in self.locate_any(points, "goal", notes) if cell is not None]

    def locate_any(
        self, points: Sequence[Point | str], role: str, notes: list[str], needs_one: bool = True
    ) -> list[Cell | None]:
        """Of several points, one that is blocked is passed by, and gives None."""
        cells: list[Cell | None] = []
        errors = []
        for point in points:
            try:
                cells.append(self.locate(point, role, notes))
            except Blocked as error:
                cells.append(None)
                errors.append(error)
        if errors and needs_one and not any(cells):
            raise errors[0]
        if errors:
            notes.append(f"blocked {role}s are passed by: {len(errors):,}")
        return cells

    def locate(self, point: Point | str, role: str, notes: list[str]) -> Cell:
        if isinstance(point, str):
            point = named_point(self.maze, point, role, notes)
        x, y = cell = self.maze.frame.to_cell(point)
        if 0 <= x < self._width and 0 <= y < self._height and self.usable.item(y, x):
            return cell
        if role == "goal" and ((self.options.closest and is_inside(self.maze, cell)) or self.maze.on_other_floor(cell)):
            return cell
        is_on_floor = role == "start" and is_inside(self.maze, cell) and self.maze.cells.item(y, x)
        if is_on_floor and (way := self.body.way_out(self.maze, self.usable, cell)):
            if not self.options.snap:
                return cell
            cell, note = snapped(self.maze, way[1], point, role)  # the nearest as the crow flies may be past a wall
        else:
            cell, note = settle(self.maze, self.usable, cell, point, role, self.options)
        notes.append(note)
        return cell

    def route(self, stops: Sequence[Cell], goals: Sequence[Cell]) -> tuple[Method, Route]:
        if self.pathfinder.recorder is not None:
            self.pathfinder.recorder.take()  # discard the record of any earlier search
        if self.options.closest or self._has_two_floors:  # a goal may then be off the floor
            goals = [(x, y) for x, y in goals if self.usable[y, x]]
            if not goals:
                return self.pathfinder.method, (None, None, 0)
        return self.pathfinder.route(stops, goals)

    def cost_of_route(self, stops: Sequence[Cell], goals: Sequence[Cell]) -> float | None:
        """None if there is no route. The ends need not be usable."""
        goals = [(x, y) for x, y in goals if self.usable[y, x]]
        return self.route(stops, goals)[1][1] if goals and all(self.usable[y, x] for x, y in stops) else None

    def finish(
        self, method: Method, route: Route, stops: Sequence[Cell], goals: Sequence[Cell], notes: Sequence[str]
    ) -> Solution:
        cells, cost, expanded = route
        if self.is_plain and cells is not None and len(stops) == len(goals) == self.body.size == 1 and not notes:
            return Solution(self.maze, method, stops[0], goals[0], cells, cost, expanded, self.maze.reading)
        recorder = self.pathfinder.recorder
        explored = None if recorder is None else recorder.take()
        goal = goals[0] if len(goals) == 1 or cells is None else (cells.item(-1, 0), cells.item(-1, 1))
        if cells is None and self.options.closest:
            cells = self._path_toward(stops, goals)
        if cells is not None and self.options.center:
            cells, length = self._centered(cells, stops)
            cost = None if cost is None else length
            method = method._replace(caveat="it keeps to the middle of the corridors")
        if self._pulls_lines:
            method = method._replace(connectivity="any", caveat="its lines are pulled from an 8-connected path")
            if cells is not None:
                cells, length = self._straightened(cells, stops)
                cost = None if cost is None else length
        if method.algorithm == "theta" and cells is not None and len(goals) == 1 and _is_direct(cells, [*stops, goal]):
            method = method._replace(caveat="")  # nothing is shorter than a straight line from each stop to the next
        cells = NO_CELLS if cells is None else cells
        query = None
        if cost is None or len(stops) > 1:
            query = Query(stops, goals, self.pathfinder.moves.squeezes, self.options.radius)
            if self.pathfinder.is_general or self.body.size > 1:
                query = query._replace(options=self.options)
        reading = (*self.maze.reading, *notes, *filter(None, [method.remark]))
        solution = Solution(self.maze, method, stops[0], goal, cells, cost, expanded, reading, explored, query)
        solution.size = self.body.size
        if self.pathfinder.is_general:
            solution.world = self.world
            if len(cells) > 1:
                solution.codes = self.pathfinder.general.move_codes(cells)[self.maze.frame.stops(cells[1:])]
        return solution

    def spread(self, stops: Sequence[Cell]) -> tuple[int, Mask]:
        """How many of the stops can be visited in order, and the cells to which a route could go on from there."""
        if self.pathfinder.is_general:
            return self.pathfinder.general.spread(stops, self.pathfinder.max_cost)
        home = regions(self.usable, stops[0], (), self.pathfinder.moves.squeezes).view(np.bool_)
        return next((index for index, (x, y) in enumerate(stops) if not home[y, x]), len(stops)), home

    def _path_toward(self, stops: Sequence[Cell], goals: Sequence[Cell]) -> Cells | None:
        """Through the waypoints that can be reached, then as near as possible to the first end that cannot."""
        stride = self.maze.frame.stride
        if not any(self.usable[y, x] for x, y in goals):  # try the floor beside the goal first, to avoid a flood
            _, (cells, _, _) = self.pathfinder.route(stops, nearest_cells(self.usable, goals, stride))
            if cells is not None:
                return cells
        lost, home = self.spread(stops)
        _, (cells, _, _) = self.pathfinder.route(
            stops[:lost], nearest_cells(home, stops[lost : lost + 1] or goals, stride)
        )
        return cells

    def _straightened(self, cells: Cells, stops: Sequence[Cell]) -> tuple[Cells, float]:
        from astarcli.grid.straighten import straighten

        assert self.pathfinder.terrain is not None
        return straighten(self.usable, self.pathfinder.terrain.costs, cells, stops[1:])

    def _centered(self, cells: Cells, stops: Sequence[Cell]) -> tuple[Cells, float]:
        """The path moved to the middle of its corridors, and its length."""
        from astarcli.grid.legs import center_legs

        moves = self.pathfinder.moves
        cells = center_legs(self.usable, cells, stops[1:], moves.diagonals)
        diagonals = int(np.diff(cells, axis=0).all(axis=1).sum())
        return cells, len(cells) - 1 - diagonals + diagonals * moves.diagonal_cost


def confirmed(solution: Solution) -> Solution:
    """The solution, unless it depends on a reading of the maze that is in doubt."""
    maze, cells = solution.maze, solution.cells
    if maze.unsure:
        x, y = (cells if solution.world.has_jumps else cells_along(cells)).T
        check_unsure(maze, (y, x), solution.size)
    if maze.readings is not None:
        stops = solution.query.stops if solution.query else [solution.start_cell]
        if solution.found and solution.world.has_jumps:
            check_legs(maze, cells, stops[1:])
        else:
            check_stops(maze, [*stops, solution.goal_cell])
    return solution


def _is_direct(corners: Cells, stops: Sequence[Cell]) -> bool:
    return len(corners) == 1 + sum(stop != following for stop, following in pairwise(stops))


def _check_rooms(options: SearchOptions) -> None:
    for name in ("connectivity", "radius", "center", "corners", "diagonal_cost", "keep_away", "size", "hex", "wrap"):
        value = getattr(options, name)
        if value is not None and value is not False and (name, value) != ("connectivity", 4):
            raise MazeError(f"{option(**{name: value})} does not apply to a maze that moves only from room to room.")
