"""The search's own rules of movement, applied one step at a time to a path that somebody else found."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from astarcli.api.ends import is_inside
from astarcli.api.solver import Solver
from astarcli.errors import MazeError
from astarcli.frame import Cell, spell
from astarcli.search.world_search import Step


class Steps:
    """Steps lead from point to point: in a line drawing, through a door to the next room."""

    def __init__(self, solver: Solver) -> None:
        self._maze, self._usable, self._world = solver.maze, solver.usable, solver.world
        self._search, self._stride = solver.pathfinder.general, solver.maze.frame.stride
        self._from = lru_cache(1 << 16)(self._list)

    def _list(self, cell: Cell, to: Cell | None = None, toward: Cell | None = None) -> list[Step]:
        """The steps from a cell; or just those `to` another, or `toward` a bearing, which is quicker."""
        if not is_inside(self._maze, cell):
            return []
        if self._stride == 1:
            return self._search.steps_from(cell, to, toward)
        steps = (self._through(step) if step.bearing else step for step in self._search.steps_from(cell, None, toward))
        return [step for step in steps if to in (None, step.cell)]

    def _through(self, door: Step) -> Step:
        if not is_inside(self._maze, door.cell):
            return door
        onward = self._search.steps_from(door.cell, None, door.bearing)[0]
        return onward._replace(cost=door.cost + onward.cost, is_legal=door.is_legal and onward.is_legal)

    def fault(self, here: Cell, there: Cell) -> str:
        """What is illegal about the step, to follow "it"; empty if nothing is."""
        (x, y), (u, v), maze = here, there, self._maze
        steps = self._list(here, there)
        if here == there or any(step.is_legal for step in steps):
            return ""
        if not is_inside(maze, there):
            return "leaves the maze"
        if not steps:
            return "is diagonal" if abs(u - x) == abs(v - y) == self._stride and not self._world.hex else "jumps"
        if not self._usable[v, u]:
            if maze.keep_out is not None and maze.keep_out.cells[v, u]:
                return f"enters {maze.keep_out.name}"
            return "comes too near a wall" if maze.cells[v, u] else "enters a wall"
        if maze.exits is not None and maze.exits[y, x]:
            return "leaves a one-way cell the wrong way"
        return "crosses a wall" if self._stride > 1 else "cuts a corner"

    def cost(self, cells: Sequence[Cell]) -> float:
        """Of a legal path, in the maze's own units. Where two moves join the same cells, the better one counts."""
        costs: dict[Cell | None, float] = {None: 0.0}  # by the last heading, which a link keeps
        for here, there in pairwise(cells):
            offers: dict[Cell | None, float] = {}
            for step in self._list(here, there) if here != there else ():
                for heading, spent in costs.items() if step.is_legal else ():
                    onward = step.bearing or heading
                    cost = spent + step.cost + self._world.turn_cost * (heading not in (None, onward))
                    offers[onward] = min(cost, offers.get(onward, math.inf))
            costs = offers or costs
        return min(costs.values()) * self._maze.frame.cell_length

    def after(self, cell: Cell, bearing: Cell | None) -> Cell:
        """Where a move leads, legal or not. None is the move through a link."""
        ends = {step.cell for step in self._list(cell, None, bearing) if step.bearing == bearing}
        if len(ends) == 1:
            return ends.pop()
        if bearing is None:
            where = spell(self._maze.frame.to_point(cell))
            raise MazeError(f"It takes a link at {where}, where {len(ends) or 'none'} start. Give the path as points.")
        if self._world.hex and any(bearing) and bearing not in self._world.bearings(True):
            lacking = "north or south" if self._world.hex.endswith("r") else "east or west"
            raise MazeError(f"These hexagons have no step due {lacking}. Use moves such as NORTHEAST.")
        return cell[0] + bearing[0] * self._stride, cell[1] + bearing[1] * self._stride

    def legal(self, cell: Cell) -> list[Cell]:
        return list(dict.fromkeys(step.cell for step in self._from(cell) if step.is_legal and step.cell != cell))

    def around(self, cell: Cell) -> list[Cell]:
        """Every neighbor on the page, legal or not, after the cells that legal steps lead to."""
        (x, y), far = cell, self._stride
        near = [
            *(step.cell for step in self._from(cell)),
            *((x + dx, y + dy) for dx in (-far, far) for dy in (-far, far)),
        ]
        return list(dict.fromkeys([*self.legal(cell), *(other for other in near if is_inside(self._maze, other))]))
