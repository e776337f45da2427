"""What a search found, what it guarantees, and on request what it explored."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, fields, replace
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from astarcli.errors import MazeError
from astarcli.frame import Cell, Cells, Coordinates
from astarcli.maze import Maze, MazeStub
from astarcli.options import SearchOptions
from astarcli.world import PLAIN, World

LARGEST_PICKLED_MAZE = 256 * 256  # cells

# Each is indexed by 3 * (dy + 1) + (dx + 1).
_SQUARE_MOVES = ("UP_LEFT", "UP", "UP_RIGHT", "LEFT", "DO_NOTHING", "RIGHT", "DOWN_LEFT", "DOWN", "DOWN_RIGHT")
_HEX_MOVES = ("NORTHWEST", "NORTH", "NORTHEAST", "WEST", "LINK", "EAST", "SOUTHWEST", "SOUTH", "SOUTHEAST")
MOVE_NAMES = _SQUARE_MOVES + _HEX_MOVES
LINK = MOVE_NAMES.index("LINK")


def move_code(bearing: Cell | None, on_hexagons: bool) -> int:
    """The index in MOVE_NAMES of a step with these signs of x and y, or for None that of a link."""
    return LINK if bearing is None else 9 * on_hexagons + 3 * (bearing[1] + 1) + bearing[0] + 1


class Method(NamedTuple):
    """How a path was searched for, with every `auto` resolved."""

    algorithm: str
    heuristic: str
    connectivity: int | str  # 4, 6, 8 or "any"
    caveat: str = ""  # why the path may not be the cheapest; empty if it is sure to be
    remark: str = ""  # a flaw of the user's heuristic that the caveat does not name
    is_named: bool = False  # the user chose the algorithm or the heuristic, as in a lesson


class Exploration(NamedTuple):
    """The kernel's record of a search, in cells. Side 0 grows from the start and side 1 from the goal."""

    cells: Cells  # in order of expansion
    parents: Cells  # of each of those; a source is its own
    sides: NDArray[np.uint8]
    g: NDArray[np.float64]
    h: NDArray[np.float64]
    reached: Cells  # each cell put on the frontier, and again if by a cheaper way; those never expanded stay on it
    reached_at: NDArray[np.uint32]  # how many cells had been expanded by then
    reached_g: NDArray[np.float32]  # for slides, as is `reached_h`; both 0 where the method keeps neither
    reached_h: NDArray[np.float32]
    g_weight: float = 1.0  # greedy search has 0

    @property
    def f(self) -> NDArray[np.float64]:
        return self.g_weight * self.g + self.h


class Query(NamedTuple):
    """What a search was asked, in cells."""

    stops: Sequence[Cell]  # the start, then the waypoints
    goals: Sequence[Cell]
    squeeze: bool
    radius: float | None
    options: SearchOptions | None = None  # where regions of open cells do not tell what an end reaches


@dataclass(slots=True, eq=False, repr=False)
class Solution:
    """A path, or the finding that there is none, which is falsy.

    The fields count cells. The properties count in the maze's own frame: cells, rooms or meters.
    """

    maze: Maze
    method: Method
    start_cell: Cell
    goal_cell: Cell  # of several, the one reached, else the first
    cells: Cells  # every cell of the path; with connectivity "any", its corners
    cell_cost: float | None  # None if there is no path
    expanded: int
    reading: tuple[str, ...] = ()
    explored: Exploration | None = None
    query: Query | None = None  # kept where there are waypoints or there is no path
    world: World = PLAIN
    size: int = 1  # of the unit, whose top left cell the path follows
    codes: NDArray[np.int32] | None = None  # `move_codes`, where the cells alone do not tell them

    @property
    def found(self) -> bool:
        return self.cell_cost is not None

    def __bool__(self) -> bool:
        return self.found

    @property
    def start(self) -> Coordinates:
        return self.maze.frame.to_point(self.start_cell)

    @property
    def goal(self) -> Coordinates:
        return self.maze.frame.to_point(self.goal_cell)

    @property
    def cost(self) -> float | None:
        return None if self.cell_cost is None else self.cell_cost * self.maze.frame.cell_length

    @property
    def path(self) -> NDArray[Any]:
        """N×2, one x, y a row, both ends included. With no path it is empty, or leads as near as was asked."""
        frame = self.maze.frame
        return frame.to_points(self.cells[frame.stops(self.cells)])

    @property
    def waypoint_cells(self) -> Cells:
        return np.array(self.query.stops[1:] if self.query else [], np.int32).reshape(-1, 2)

    @property
    def steps(self) -> int:
        return max(len(self.path) - 1, 0)

    @property
    def move_codes(self) -> NDArray[np.int32]:
        """Each step as an index into MOVE_NAMES."""
        if self.maze.graph is not None:
            raise MazeError("Only the steps of a grid of cells have names. Use the path.")
        if len(self.cells) == 1:
            return np.array([MOVE_NAMES.index("DO_NOTHING")], np.int32)
        if self.codes is not None:
            return self.codes
        headings = np.sign(np.diff(self.cells[self.maze.frame.stops(self.cells)], axis=0)) + 1
        codes: NDArray[np.int32] = 3 * headings[:, 1] + headings[:, 0]
        return codes

    @property
    def moves(self) -> list[str]:
        """The actions that walk the path, as seen on the page: "UP", "DOWN_LEFT" and so on."""
        moves: list[str] = np.array(MOVE_NAMES, object)[self.move_codes].tolist()
        return moves

    @property
    def optimal(self) -> bool:
        """Whether the method guarantees that no path is cheaper under the rules in force."""
        return self.found and not self.method.caveat

    @property
    def algorithm(self) -> str:
        return self.method.algorithm

    @property
    def heuristic(self) -> str:
        return self.method.heuristic

    @property
    def connectivity(self) -> int | str:
        return self.method.connectivity

    def record(self) -> Exploration:
        """`explored`, or an error that says how to get it."""
        if self.explored is None:
            raise MazeError("This solution holds no record of its search. Solve with explored=True.")
        return self.explored

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave a large maze behind, so that a solution crosses processes in time that follows its path."""
        rows, columns = self.maze.shape
        sent = self if rows * columns <= LARGEST_PICKLED_MAZE else replace(self, maze=MazeStub(self.maze))
        return Solution, sent._values()

    def __copy__(self) -> "Solution":
        return replace(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Solution":
        return Solution(*deepcopy(self._values(), memo))

    def _values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))

    def _repr_png_(self) -> bytes | None:
        """For Jupyter."""
        picture: bytes | None = import_module("astarcli.api.notebook").picture_of(self)
        return picture

    def __repr__(self) -> str:
        outcome = f"cost={self.cost:.6g}, steps={self.steps}, optimal={self.optimal}" if self else "no path"
        return f"<Solution from {self.start} to {self.goal}: {outcome}>"
