"""An answer packed into block characters, two, four or eight squares of the maze to each."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from astarcli.maze import Mask, Maze
from astarcli.render.ascii import Role
from astarcli.render.line import line_of
from astarcli.render.rooms import Bands, find_rooms
from astarcli.solution import Solution

Roles = NDArray[np.uint8]

_QUARTERS = np.array(list(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"))  # indexed by the quarters filled: 1 and 2 above, 4 and 8 below
_BRAILLE_ORDER = [0, 2, 4, 1, 3, 5, 6, 7]  # the square for each bit of a Braille character
_LETTERS = np.array(list(" .,+#*SEo"))  # indexed by Role


class Screen(NamedTuple):
    """Rows of characters, each drawn in the color of one role on the color of another. A letter's ink is FLOOR."""

    glyphs: NDArray[np.str_]
    inks: Roles
    grounds: Roles


class Squares:
    """An answer as a role for each block of the maze."""

    def __init__(self, solution: Solution, bands: Bands, walls: Mask, path: NDArray[Any]) -> None:
        self._bands, self._walls = bands, walls
        self._path = self._blocks(path)
        self._ends = self._blocks(np.array([solution.goal_cell, solution.start_cell]))
        self._waypoints = self._blocks(solution.waypoint_cells)

    @classmethod
    def shrunk(cls, solution: Solution, shrink: float, area: Bands | None = None) -> "Squares":
        """Squares of `shrink` cells a side, over the whole maze or an area of it."""
        walls = walls_of(solution.maze)
        spans = area or [(0, side) for side in walls.shape]
        bands = Bands(*(np.append(np.arange(first, end, shrink).astype(np.intp), end) for first, end in spans))
        # A square is a wall if it has more wall than the average. That suits a sparse field and a dense maze.
        shares = bands.shares(walls)
        return cls(solution, bands, shares > shares.mean() if shrink > 1 else shares > 0, line_of(solution).points)

    @classmethod
    def by_rooms(cls, solution: Solution) -> "Squares | None":
        """A square for each room, door and wall of a picture that shows such a grid."""
        maze, walls = solution.maze, walls_of(solution.maze)
        if maze.corridor_width is None or (rooms := find_rooms(walls, maze.corridor_width)) is None:
            return None
        squares = cls(solution, *rooms, line_of(solution).points)
        x, y = squares._path.T
        on_walls = squares._walls[y, x]
        squares._path = squares._path[~on_walls]  # a smooth line can graze a corner
        return squares if on_walls.sum() <= len(on_walls) / 50 else None

    @property
    def shape(self) -> tuple[int, ...]:
        return self._walls.shape

    def roles(self, shades: Roles | None, progress: float) -> Roles:
        """`shades` has one for each cell. In a square, the frontier, which is thin, wins."""
        floor: Any = np.uint8(Role.FLOOR)
        if shades is not None:
            rows, columns = self._bands
            floor = np.maximum.reduceat(
                np.maximum.reduceat(shades[: rows[-1], : columns[-1]], rows[:-1]), columns[:-1], 1
            )
        roles: Roles = np.where(self._walls, np.uint8(Role.WALL), floor)
        x, y = self._path[: round(progress * len(self._path))].T
        roles[y, x] = Role.PATH
        roles[self._waypoints[:, 1], self._waypoints[:, 0]] = Role.WAYPOINT
        roles[self._ends[:, 1], self._ends[:, 0]] = Role.GOAL, Role.START
        return roles

    def _blocks(self, points: NDArray[Any]) -> NDArray[np.intp]:
        """A point beyond the bands is in the nearest."""
        rows, columns = self._bands
        x, y = points.T + 0.5
        return np.column_stack([columns[1:-1].searchsorted(x), rows[1:-1].searchsorted(y)])


def walls_of(maze: Maze) -> Mask:
    """Without a page's margin."""
    if maze.keep_out is None or maze.keep_out.may_hide_walls:
        return ~maze.cells
    return ~(maze.cells | maze.keep_out.cells)


def one_each(roles: Roles) -> Screen:
    """A plain character for each square."""
    is_wall = roles == Role.WALL
    return Screen(_LETTERS[roles], roles * is_wall, roles * ~is_wall)


def two_each(roles: Roles) -> Screen:
    """Two characters side by side for each square."""
    return half_blocks(roles.repeat(2, axis=0).repeat(2, axis=1))


def half_blocks(roles: Roles) -> Screen:
    """One square above another in each character."""
    top, bottom = _split(roles, 1)
    # A wall is the terminal's own text color and floor its background, so neither can take the other's place.
    upper = (top == Role.WALL) | ((bottom != Role.WALL) & (top > bottom))
    inks, grounds = np.where(upper, top, bottom), np.where(upper, bottom, top)
    solid = (top == Role.WALL) & (bottom == Role.WALL)
    glyphs = np.select([solid, top == bottom, upper], ["█", " ", "▀"], "▄")
    return Screen(glyphs, inks, np.where(solid, np.uint8(Role.FLOOR), grounds))


def quarter_blocks(roles: Roles) -> Screen:
    """Four squares in each character. The walls are exact, and the rest takes the color that matters most."""
    quarters = _split(roles, 2)
    walls = quarters == Role.WALL
    glyphs = _QUARTERS[np.packbits(walls, axis=0, bitorder="little")[0]]
    inks = walls.any(axis=0) * np.uint8(Role.WALL)
    return Screen(glyphs, inks, np.where(walls, np.uint8(Role.FLOOR), quarters).max(axis=0))


def braille(roles: Roles) -> Screen:
    """Eight squares in each character, as dots. Where the path passes, its dots alone show, in its color."""
    dots = _split(roles, 2, 4)
    top = dots.max(axis=0)
    is_marked = top > Role.WALL
    shown = np.where(is_marked, dots > Role.WALL, dots == Role.WALL)
    codes = np.packbits(shown[_BRAILLE_ORDER], axis=0, bitorder="little")[0]
    glyphs = np.where(codes, (codes + np.uint32(0x2800)).view("U1"), " ")
    grounds = np.where(dots < Role.WALL, dots, np.uint8(Role.FLOOR)).max(axis=0)
    return Screen(glyphs, np.where(codes, top, np.uint8(Role.FLOOR)), grounds)


def lettered(screen: Screen, least: Role = Role.FLOOR, keep_walls: bool = False) -> Screen:
    """The screen with a letter for each character that shows the role `least` or a later one."""
    roles = np.maximum(screen.inks, screen.grounds)
    changed = (roles >= least) & ~(keep_walls & (roles == Role.WALL))
    return Screen(
        np.where(changed, _LETTERS[roles], screen.glyphs),
        np.where(changed, np.uint8(Role.FLOOR), screen.inks),
        np.where(changed & (roles != Role.WALL), roles, screen.grounds),
    )


def _split(roles: Roles, across: int, down: int = 2) -> Roles:
    """The squares of each character, in reading order along the first axis."""
    height, width = roles.shape
    roles = np.pad(roles, ((0, -height % down), (0, -width % across)))
    return np.stack([roles[y::down, x::across] for y in range(down) for x in range(across)])
