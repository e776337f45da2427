"""A maze: its cells, what they cost, the ends that it shows, and how it was read."""

from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from astarcli.advice import option
from astarcli.errors import MazeError
from astarcli.frame import Cell, Coordinates, Frame
from astarcli.sources.picture import Picture
from astarcli.sources.readings import Readings
from astarcli.sources.text import Text

if TYPE_CHECKING:
    from astarcli.rooms.graph import RoomGraph

Mask = NDArray[np.bool_]  # indexed [y, x]
Costs = NDArray[Any]  # indexed [y, x]; uint8, uint16 or float64


class Place(NamedTuple):
    """Somewhere that could be an end: a mark, an opening, a central room."""

    cell: Cell
    name: str  # "an opening", "a blue mark"
    reach: float = 0.0  # an end given this near, on a cell that is not open, means this place


class Ends(NamedTuple):
    """The ends that a maze shows. Any of them may be missing."""

    start: Cell | None = None
    goals: tuple[Cell, ...] = ()  # several mean the cheapest to reach
    origin: str = ""  # "the marks S and E", "the two openings"
    interchangeable: bool = False  # nothing but reading order says which of the two is the start
    places: tuple[Place, ...] = ()  # every candidate, chosen or not
    doubt: str = ""  # why they are withheld, if they would be a guess


class KeepOut(NamedTuple):
    """Cells that are closed by a choice and not by a wall."""

    cells: Mask
    name: str  # "unknown space", "the margin outside the maze"
    remedy: str  # the option that opens them
    may_hide_walls: bool = True  # so a body with a radius keeps clear of them too
    reach: float = 0.0  # an end given among them, this near to a place, means that place
    rest: str = ""  # if a route may start among them and then keeps to them, the name of the other floor: "land"


class Profile(NamedTuple):
    """How a maze is searched and shown unless the user says otherwise. Its reader chooses."""

    connectivity: int = 8
    answer_format: str = "gif"
    enlarged: bool = False  # every cell must stay visible, so it is drawn large and is shrunk only as a last resort
    in_pixels: bool = False  # walls and corridors may be many cells wide


MAP = Profile()
PICTURE = Profile(in_pixels=True)
TEXT = Profile(connectivity=4, answer_format="ascii", enlarged=True)


def margin_of(cells: Mask, reach: float = 0.0) -> KeepOut:
    return KeepOut(cells, "the margin outside the maze", option(outside="open"), may_hide_walls=False, reach=reach)


class Unsure(NamedTuple):
    """Cells that are read as floor but could be closed. A route that avoids them is right either way."""

    cells: Mask
    refusal: str  # for any other route


@dataclass(frozen=True, eq=False, repr=False)
class Maze:
    """A grid to search. `astarcli.load` and `astarcli.generate` make one."""

    cells: Mask  # True where open
    costs: Costs | None = None  # of entering each open cell, positive and finite; None means 1
    ends: Ends = Ends()  # noqa: RUF009 (immutable)
    profile: Profile = MAP
    frame: Frame = Frame()  # noqa: RUF009 (stateless)
    picture: Picture | None = None  # what it was read from, for an answer to be drawn on
    text: Text | None = None  # the same, for an answer in ASCII
    reading: tuple[str, ...] = ()  # each choice made on the user's behalf, except that of the ends
    keep_out: KeepOut | None = None
    unsure: tuple[Unsure, ...] = ()
    corridor_width: float | None = None  # in cells, of an enclosed maze whose answer is drawn as a wide line
    readings: Readings | None = None  # where the walls are not exact, for a route to be checked against
    name: str = ""  # of the file or record, for messages
    read_with: str = ""  # the options, for advice that must read it alike
    files: tuple[str, ...] = ()  # read to make it, and so never to be overwritten
    is_terrain: bool = False  # it was read for costs, even if `costs` is None because all are 1
    exits: NDArray[np.uint8] | None = None  # 0, or for a one-way cell 1 plus its arrow's index in world.ARROWS
    graph: "RoomGraph | None" = None  # if it is no grid: hexagons, triangles, rings or a weave

    if not TYPE_CHECKING:

        def __init__(self, cells, *more, **named):
            """The class holds the defaults. To set every field takes a frozen dataclass as long as a short search."""
            names = self.__dataclass_fields__
            if not named.keys() <= names.keys():
                raise TypeError(f"A Maze has no field {min(named.keys() - names.keys())!r}.")
            if more:
                named.update(zip(names, (cells, *more), strict=False))
            vars(self).update(named, cells=cells)

    @property
    def is_doubtful(self) -> bool:
        """Whether each route must be checked before it is trusted."""
        return self.readings is not None or bool(self.unsure)

    @property
    def shape(self) -> tuple[int, ...]:
        """The rows and columns of cells."""
        return self.cells.shape

    @property
    def width(self) -> int:
        return self.frame.size(*self.shape[::-1])[0]

    @property
    def height(self) -> int:
        return self.frame.size(*self.shape[::-1])[1]

    @property
    def start(self) -> Coordinates | None:
        """The maze's own start, if it shows one."""
        return None if self.ends.start is None else self.frame.to_point(self.ends.start)

    @property
    def goal(self) -> Coordinates | None:
        """The maze's own goal, or the first of several."""
        return self.frame.to_point(self.ends.goals[0]) if self.ends.goals else None

    def on_other_floor(self, cell: Cell) -> bool:
        """Whether `cell` lies on a second floor that no step joins to the open cells, as water does."""
        apart, (x, y), (rows, columns) = self.keep_out, cell, self.shape
        return bool(apart and apart.rest and 0 <= x < columns and 0 <= y < rows and apart.cells[y, x])

    def other_floor(self) -> "Maze":
        """The maze for a route that starts `on_other_floor`."""
        apart = self.keep_out
        assert apart is not None
        rest = apart._replace(cells=self.cells, name=apart.rest, rest=apart.name)
        reading = (*self.reading, f"the route starts in {apart.name}")
        return replace(self, cells=apart.cells, keep_out=rest, reading=reading)

    def _repr_png_(self) -> bytes | None:
        """For Jupyter."""
        picture: bytes | None = import_module("astarcli.api.notebook").picture_of(self)
        return picture

    def __repr__(self) -> str:
        return f"<Maze {self.width}x{self.height}, start={self.start}, goal={self.goal}>"


class MazeStub(Maze):
    """A maze's size, frame and ends without its cells: what a pickled Solution keeps of a large maze."""

    def __init__(self, maze: Maze) -> None:
        ends = maze.ends._replace(places=())
        vars(self).update(_shape=maze.shape, frame=maze.frame, ends=ends, name=maze.name, reading=maze.reading)

    @property
    def shape(self) -> tuple[int, ...]:
        shape: tuple[int, ...] = vars(self)["_shape"]
        return shape

    @property
    def cells(self) -> NoReturn:
        raise MazeError("This solution was pickled without its large maze. Give it back: solution.maze = maze")
