"""The answer in the maze's own characters."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from astarcli.frame import Cells
from astarcli.grid.lines import cells_along, runs_of
from astarcli.maze import Maze
from astarcli.render import DEFAULTS, RenderOptions
from astarcli.solution import Solution
from astarcli.sources.text import UNDERLINE, Glyphs, Text, is_wide, look_up


class Role(IntEnum):
    """What a glyph shows. The first four are also the values of `shades`."""

    FLOOR = 0
    FROM_START = 1
    FROM_GOAL = 2
    FRONTIER = 3
    WALL = 4
    PATH = 5
    START = 6
    GOAL = 7
    WAYPOINT = 8


class Sketch(NamedTuple):
    """An answer as glyphs to print side by side, and the role of each, for whoever colors them."""

    glyphs: Glyphs  # UTF-8, with any separator attached
    roles: NDArray[np.uint8]
    legend: dict[Role, str]  # the character chosen for the path and for each shade


Places = tuple[Any, ...]  # the lines and the columns of some glyphs


class Layer(NamedTuple):
    """One character, drawn over the maze in some places."""

    role: Role
    character: str
    places: Places


# Each takes the first of its characters that is still unused.
_CHOICES = {Role.PATH: "*o+•", Role.FROM_START: ".:'`·", Role.FROM_GOAL: ',;"~¸', Role.FRONTIER: "+?!=°"}
_SPARE = "$&<>/cdhijkmnqrtuvyz◦▪▫◆◇"


def render_ascii(solution: Solution, options: RenderOptions = DEFAULTS) -> bytes:
    """The maze with the path and its ends drawn in, as UTF-8."""
    rows = _draw(solution, options.shades, _text_of(solution.maze), None)[0].view(np.uint8)
    page = np.column_stack([rows, np.full(len(rows), ord("\n"), np.uint8)]).tobytes()
    return page.translate(None, b"\0") if b"\0" in page else page  # the padding of short glyphs


def sketch(solution: Solution, shades: NDArray[np.uint8] | None = None) -> Sketch:
    """What `render_ascii` writes, before it is joined into lines."""
    text = _text_of(solution.maze)
    walls = ~solution.maze.cells if text.columns is None else ~np.isin(text.spell(), [text.floor, *text.marks])
    roles = walls * np.uint8(Role.WALL)
    glyphs, legend = _draw(solution, shades, text, roles)
    return Sketch(glyphs, roles, legend)


def places_of(maze: Maze, cells: Cells) -> Places:
    """Where these cells stand among the glyphs of a `sketch`."""
    return _places(maze.text or Text(maze.cells), cells[:, 1], cells[:, 0])


def _text_of(maze: Maze) -> Text:
    return maze.text or Text(look_up(np.array([b"#", b" "]), maze.cells.view(np.uint8)))


def _draw(
    solution: Solution, shades: NDArray[np.uint8] | None, text: Text, roles: NDArray[np.uint8] | None
) -> tuple[Glyphs, dict[Role, str]]:
    glyphs = text.spell()
    legend = _choose_characters(glyphs.tobytes() + text.separator, [Role.PATH] if shades is None else list(_CHOICES))
    layers = [] if shades is None else list(_shade_layers(shades, text, legend))
    layers.append(Layer(Role.PATH, legend[Role.PATH], _path_places(solution, text)))
    if len(waypoints := solution.waypoint_cells) and solution.found:  # told from the path only by color
        layers.append(Layer(Role.WAYPOINT, legend[Role.PATH], _places(text, waypoints[:, 1], waypoints[:, 0])))
    layers += _end_layers(solution, text, glyphs)
    for role, character, places in sorted(layers, key=lambda layer: layer.role != Role.FLOOR):  # the floor goes first
        fitted = _fit(character, glyphs[places], text)
        glyphs = glyphs.astype(np.promote_types(glyphs.dtype, fitted.dtype), copy=False)
        glyphs[places] = fitted
        if roles is not None:
            roles[places] = role
    return _separated(glyphs, text.separator) if text.separator else glyphs, legend


def _choose_characters(used: bytes, roles: list[Role]) -> dict[Role, str]:
    legend: dict[Role, str] = {}
    for role in roles:
        unused = (char for char in _CHOICES[role] + _SPARE if char not in legend.values() and char.encode() not in used)
        legend[role] = next(unused, _CHOICES[role][0])
    return legend


def _places(text: Text, ys: Any, xs: Any) -> Places:
    """Where these cells stand."""
    return ys if text.lines is None else text.lines[ys], xs if text.columns is None else text.columns[xs]


def _shade_layers(shades: NDArray[np.uint8], text: Text, legend: dict[Role, str]) -> Iterator[Layer]:
    for role in (Role.FROM_START, Role.FROM_GOAL, Role.FRONTIER):
        ys, xs = np.nonzero(shades == role)
        shown = ys & xs & 1 == 1 if text.drawing else slice(None)  # rooms, and not the doors between them
        yield Layer(role, legend[role], _places(text, ys[shown], xs[shown]))


def _path_places(solution: Solution, text: Text) -> Places:
    cells = solution.cells
    if text.drawing:
        runs = (run[solution.maze.frame.stops(run)].T for run in runs_of(cells))
        return tuple(np.vstack([cells_along(np.column_stack(_places(text, ys, xs))) for xs, ys in runs]).T)
    xs, ys = (cells_along(cells) if solution.connectivity == "any" else cells).T
    return _places(text, ys, xs)


def _end_layers(solution: Solution, text: Text, glyphs: Glyphs) -> list[Layer]:
    """An end keeps its own mark. One that has none gets S or E, and any other S or E is erased."""
    places = []
    for x, y in (solution.start_cell, solution.goal_cell):
        spot = text.spots.get((x, y))
        places.append(_places(text, [y], [x]) if spot is None else ([spot[1]], [spot[0]]))
    own = [glyphs[place].item() for place in places]
    both_marked = text.marks.issuperset(own)
    layers: list[Layer] = []
    for role, letter, place, glyph in zip((Role.START, Role.GOAL), (b"S", b"E"), places, own, strict=True):
        if glyph in text.marks and (both_marked or glyph.upper() not in {b"S", b"E"} - {letter}):
            letter = glyph
        elif letter in text.marks:
            layers.append(Layer(Role.FLOOR, text.floor.decode(), np.nonzero(glyphs == letter)))
        layers.insert(0, Layer(role, letter.decode().rstrip(UNDERLINE + " "), place))
    return layers


def _fit(character: str, covered: Glyphs, text: Text) -> Glyphs:
    """`character` for each glyph that it covers, as wide as that glyph, and with any wall under it kept."""
    if covered.itemsize == 1 and not (text.drawing and b"_" in covered.tobytes()):
        return np.array(character.encode())

    def fitted(glyph: str) -> str:
        if text.drawing and glyph.endswith(("_", UNDERLINE)):
            return character + UNDERLINE
        padded = len(glyph) > 1 and glyph.endswith(" ")
        return character + " " * ((is_wide(glyph) or padded) and not is_wide(character))

    kinds, which = np.unique(covered, return_inverse=True)
    return np.array([fitted(kind.decode()).encode() for kind in kinds.tolist()], np.bytes_)[which]


def _separated(glyphs: Glyphs, separator: bytes) -> Glyphs:
    """Each glyph but the last of its line with the separator after it. Numbers split by spaces are lined up."""
    if glyphs.itemsize > 1:
        if separator.endswith(b" ") and glyphs.tobytes().isascii():
            glyphs = np.strings.rjust(glyphs, np.strings.str_len(glyphs).max())
        return np.asarray(np.strings.add(glyphs, np.array([separator] * (glyphs.shape[1] - 1) + [b""])))
    # The same, several times as fast, for glyphs of one byte.
    joined = np.zeros((*glyphs.shape, 1 + len(separator)), np.uint8)
    joined[..., 0] = glyphs.view(np.uint8)
    for offset, char in enumerate(separator, 1):
        joined[:, :-1, offset] = char
    return joined.view(f"S{1 + len(separator)}")[..., 0]
