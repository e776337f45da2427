"""A maze: its cells, what they cost, the ends that it shows, and how it was read."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from astarcli.frame import Cell, Frame, Point
from astarcli.sources.picture import Picture
from astarcli.sources.readings import Readings
from astarcli.sources.text import Text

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
    flag: str  # the flag that opens them: "--unknown open"
    may_hide_walls: bool = True  # so a body with a radius keeps clear of them too
    reach: float = 0.0  # an end given among them, this near to a place, means that place


@dataclass(frozen=True, eq=False, repr=False)
class Maze:
    """A grid to search. `astarcli.load` and `astarcli.generate` make one."""

    cells: Mask  # True where open
    costs: Costs | None = None  # of entering each open cell, positive and finite; None means 1
    ends: Ends = Ends()  # noqa: RUF009 (immutable)
    kind: Literal["picture", "map", "text"] = "map"  # decides the default connectivity and output
    frame: Frame = Frame()  # noqa: RUF009 (stateless)
    source: Picture | Text | None = None
    reading: tuple[str, ...] = ()  # each choice made on the user's behalf, except that of the ends
    keep_out: KeepOut | None = None
    corridor_width: float | None = None  # in cells, of an enclosed maze whose answer is drawn as a wide line
    readings: Readings | None = None  # where the walls are not exact, for a route to be checked against
    name: str = ""  # of the file or record, for messages
    flags: tuple[str, ...] = ()  # that a picture was read with, for advice that must read it alike
    files: tuple[str, ...] = ()  # read to make it, and so never to be overwritten

    @property
    def width(self) -> int:
        return self.frame.size(self.cells.shape[1], self.cells.shape[0])[0]

    @property
    def height(self) -> int:
        return self.frame.size(self.cells.shape[1], self.cells.shape[0])[1]

    @property
    def start(self) -> Point | None:
        """The maze's own start, if it shows one."""
        return None if self.ends.start is None else self.frame.to_point(self.ends.start)

    @property
    def goal(self) -> Point | None:
        """The maze's own goal, or the first of several."""
        return self.frame.to_point(self.ends.goals[0]) if self.ends.goals else None

    def __repr__(self) -> str:
        return f"<Maze {self.width}x{self.height}, start={self.start}, goal={self.goal}>"
