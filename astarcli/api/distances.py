"""Distance fields: the cheapest cost between every cell and the nearest of some points."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.advice import option
from astarcli.api.cells import Selection
from astarcli.api.doubts import check_legs, check_unsure
from astarcli.api.loading import MazeLike, read_one
from astarcli.api.naming import named_point
from astarcli.api.points import as_ends, as_point
from astarcli.api.solver import Solver
from astarcli.api.worlds import check_links
from astarcli.errors import MazeError
from astarcli.frame import Cell, Cells
from astarcli.keywords import narrow, takes
from astarcli.limits import MAX_COST
from astarcli.maze import Maze
from astarcli.notes import Routine
from astarcli.options import DistanceOptions, EndsLike, PointLike, PointsLike, SearchOptions
from astarcli.search.flood import Flood
from astarcli.world import World

_INITIAL = option("initial")


class Distances:
    """A distance field. A later change to its planner's map leaves its costs and its paths as they are."""

    def __init__(
        self, maze: Maze, world: World, sources: Cells, toward: bool, flood: Flood, notes: Sequence[str]
    ) -> None:
        self.maze, self.world, self.source_cells, self.toward = maze, world, sources, toward
        self.reading = (*maze.reading, *notes)
        self._flood = flood

    @cached_property
    def cell_costs(self) -> NDArray[np.float64]:
        """`costs` for every cell of the maze, the doors of a line drawing included."""
        costs, unit = self._flood.costs(), self.maze.frame.cell_length
        return costs if unit == 1 else costs * unit

    @property
    def costs(self) -> NDArray[np.float64]:
        """[y, x]: the cheapest cost from the nearest point, or with `toward` to it; inf where there is no way."""
        stride = self.maze.frame.stride
        return self.cell_costs[stride - 1 :: stride, stride - 1 :: stride]

    def path(self, point: PointLike) -> NDArray[Any]:
        """N×2: the cheapest path between `point` and its nearest point, in the direction of travel, or nothing."""
        cells = self._flood.trace(Selection.of(self.maze, as_point(point)).cells)
        cells = cells if self.toward else cells[::-1]
        check_legs(self.maze, cells)
        return self.maze.frame.to_points(cells[self.maze.frame.stops(cells)])

    def next_steps(self, points: PointsLike) -> NDArray[Any]:
        """N×2: each one's neighbor on the way to the nearest point; itself if it is there, or cut off."""
        if not self.toward and (self.world.links or self.world.one_way):
            raise MazeError(f"Links and one-way cells cannot be walked backward. Use {option(toward=True)}.")
        frame = self.maze.frame
        cells = self._flood.before(Selection.of(self.maze, points).cells)
        if frame.stride > 1:  # a door is no place to stop
            in_door = ~np.asarray(frame.stops(cells))
            cells[in_door] = self._flood.before(cells[in_door])
        return frame.to_points(cells)

    def draw(self, format: str = "png", *, scale: int | None = None) -> bytes:
        """The bytes of a "png", "gif", "jpeg" or "webp" heat map, or of "ascii", "csv" or "npy"."""
        from astarcli.render.field import Field, render_field

        return render_field(
            Field(self.maze, self.world, self.cell_costs, self.source_cells, self.toward), format, scale
        )

    def _repr_png_(self) -> bytes:
        return self.draw()

    def __repr__(self) -> str:
        count = len(self.source_cells)
        size = f"{self.maze.width}x{self.maze.height}"
        return f"<Distances {size}, {'to' if self.toward else 'from'} {count:,} point{'s' * (count != 1)}>"


@takes(DistanceOptions)
def distances(maze: MazeLike, points: EndsLike | None, options: DistanceOptions) -> Distances:
    """The cheapest cost from the nearest of `points` to every cell, or with `toward` from every cell to them.

    `points` is one x, y point, several, or a Boolean mask. None stands for the maze's own start, or its goals.

    >>> distances([[1, 5, 2, 0]], (0, 0), terrain=True).costs.tolist()
    [[0.0, 5.0, 7.0, inf]]
    """
    return field_of(read_one(maze, options), points, options)


def field_of(maze: Maze, points: EndsLike | None, options: DistanceOptions) -> Distances:
    """`distances`, for a maze that has been read."""
    check_links(maze, options)
    return measure(Solver(maze, narrow(SearchOptions, options, max_cost=None)), points, options)


def measure(solver: Solver, points: Any, options: DistanceOptions) -> Distances:
    """Of `options`, only `toward`, `max_cost` and `initial` count. The solver has the rest."""
    if solver.options.connectivity == "any":
        raise MazeError(f"Distances count steps, so they cannot go with {option(connectivity='any')}.")
    notes: list[str] = []
    given = Selection.of(solver.maze, _named(solver.maze, points, options.toward, notes))
    if not len(given.cells):
        raise MazeError("Distances need at least one point.")
    initial = given.values(0.0 if options.initial is None else options.initial, _INITIAL).astype(float)
    if options.initial is not None and not ((abs(initial) <= MAX_COST) | (initial == np.inf)).all():
        raise MazeError(f"{_INITIAL} holds costs from {-MAX_COST:g} to {MAX_COST:g}, or inf for none.")
    solver = solver.starting_at(solver.maze.frame.to_point(tuple(given.cells[0].tolist())))
    sources, kept = _usable_sources(solver, given.cells, notes)
    maze, unit = solver.maze, solver.maze.frame.cell_length
    max_cost = np.inf if options.max_cost is None else options.max_cost / unit
    sources = sources[kept]
    flood = solver.pathfinder.flood(sources, initial[kept] / unit, options.toward, max_cost)
    field = Distances(maze, solver.world, sources, options.toward, flood, notes)
    if maze.is_doubtful:
        _confirm(field, solver.body.size)
    return field


def _named(maze: Maze, points: Any, toward: bool, notes: list[str]) -> Any:
    """The points, with the maze's own for None, and any names looked up."""
    if points is None:
        own: Sequence[Cell | None] = maze.ends.goals if toward else [maze.ends.start]
        if not any(own):
            role = "goal" if toward else "start"
            raise MazeError(
                f"The maze does not show a {role}. Give the points to measure {'to' if toward else 'from'}."
            )
        notes.append(Routine(f"{'goal' if toward else 'start'} from {maze.ends.origin}"))
        return [maze.frame.to_point(cell) for cell in own if cell]
    if isinstance(points, str | int) or (isinstance(points, list | tuple) and str in map(type, points)):
        return [named_point(maze, end, "point", notes) if isinstance(end, str) else end for end in as_ends(points)]
    return points


def _usable_sources(solver: Solver, cells: Cells, notes: list[str]) -> tuple[Cells, NDArray[np.bool_]]:
    """The cells, moved as the ends of a route would be, and which are usable. The blocked ones are passed by."""
    kept = solver.usable[cells[:, 1], cells[:, 0]]
    if kept.all():
        return cells, kept
    to_point = solver.maze.frame.to_point
    if not kept.any() or solver.options.snap or solver.maze.ends.places:
        blocked = np.flatnonzero(~kept)
        points = [to_point((x, y)) for x, y in cells[blocked].tolist()]
        for row, cell in zip(blocked, solver.locate_any(points, "point", notes, needs_one=not kept.any()), strict=True):
            if cell is not None:
                cells[row], kept[row] = cell, True
    else:
        notes.append(f"blocked points are passed by: {np.count_nonzero(~kept):,}")
    return cells, kept


def _confirm(field: Distances, size: int) -> None:
    """Every cell that was reached ends a route. Of a picture's, those to its ends and the longest are judged."""
    maze, is_reached = field.maze, np.isfinite(field.cell_costs)
    check_unsure(maze, is_reached, size)
    if maze.readings is not None and is_reached.any():
        y, x = divmod(int(np.where(is_reached, field.cell_costs, -np.inf).argmax()), maze.shape[1])
        for cell in dict.fromkeys(filter(None, [maze.ends.start, *maze.ends.goals, (x, y)])):
            if is_reached[cell[1], cell[0]]:
                field.path(maze.frame.to_point(cell))
