"""A woven maze, whose passages go under one another. Pixels cannot say so to a search, so its picture is refused.

Between two rooms of an ordinary maze, a wall is the same from either side. At a tunnel's mouth it is not: the
bridge's rail closes one room, and the other is open right up to it.
"""

import numpy as np
from numpy.typing import NDArray

from astarcli.advice import option
from astarcli.errors import MazeError
from astarcli.sources.picture import Picture

_LINES = 256  # of pixels, that are sampled to find the rooms
_LEAST = 2  # pixels across a corridor, and between two
_SPACE = 0.38  # of a corridor's width: less than this between two has no room for a tunnel's mouth
_EDGE = 0.1  # of the strongest: a column with fewer edges than this holds no walls
_FLOOR = 0.9  # of the rooms' centers, at least, have the floor's shade

Indices = NDArray[np.intp]


def refuse_bridges(picture: Picture) -> None:
    if bridge := find_bridge(picture):
        raise MazeError(
            f"This is a woven maze: its passages go under bridges, as at {bridge[0]},{bridge[1]}. astar cannot follow "
            f"those in a picture, even with {option('start')} and {option('goal')}. "
            f"If astar made it, make it again with {option(format='jsonl')} and solve that."
        )


def find_bridge(picture: Picture) -> tuple[int, int] | None:
    """The pixel at the middle of a bridge, in an upright maze of square rooms."""
    turned = picture._replace(pixels=picture.pixels.swapaxes(0, 1))
    columns, level = _corridors(picture)
    rows = _corridors(turned)[0] if len(columns) > 2 else columns
    if len(rows) < 3:
        return None
    space = float(np.median([*(columns[1:, 0] - columns[:-1, 1]), *(rows[1:, 0] - rows[:-1, 1])]))
    width = np.diff(columns).max()
    if not max(_LEAST, _SPACE * width) < space <= width:
        return None
    x, y = columns.sum(axis=1) // 2, rows.sum(axis=1) // 2
    light = np.mean(_gray(picture, np.ix_(y, x)) > level)
    if 1 - _FLOOR < light < _FLOOR:
        return None
    across, down = ((_gray(view, lines) > level) != (light > 0.5) for view, lines in ((picture, y), (turned, x)))
    (rails, ways), (rails_down, ways_down) = _sides(across, columns, space), _sides(down, rows, space)
    found = np.argwhere((rails[1:-1] & ways_down.T[:, 1:-1]) | (ways[1:-1] & rails_down.T[:, 1:-1]))
    return (int(x[found[0, 1] + 1]), int(y[found[0, 0] + 1])) if len(found) else None


def _gray(picture: Picture, where: Indices | tuple[Indices, ...]) -> NDArray[np.uint16]:
    """The sum of the three channels."""
    pixels, palette = picture
    gray: NDArray[np.uint16] = (pixels[where] if palette is None else palette).sum(axis=-1, dtype=np.uint16)
    return gray if palette is None else gray[pixels[where]]


def _corridors(picture: Picture) -> tuple[Indices, float]:
    """N×2: where each column of rooms begins and ends. Also the gray level that splits ink from floor."""
    height = len(picture.pixels)
    # Multiples of the golden ratio, since a fixed stride could match the maze's own.
    gray = _gray(picture, (np.arange(min(_LINES, height)) * (5**0.5 - 1) / 2 % 1 * height).astype(np.intp))
    level = (int(gray.min()) + int(gray.max())) / 2
    changes = np.diff(gray > level, axis=1)
    profile = changes[changes.sum(axis=1) > 2].sum(axis=0)  # a line with fewer crosses only an arrow
    edges = np.flatnonzero(profile > _EDGE * profile.max(initial=0)) + 1
    spans, widths = np.column_stack([edges[:-1], edges[1:]]), np.diff(edges)
    width = np.median(widths.repeat(widths)) if len(widths) else 0  # the corridors take most of the length
    return spans[(abs(widths - width) <= 0.12 * width + 1) & (width > _LEAST)], level


def _sides(ink: NDArray[np.bool_], rooms: Indices, space: float) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each line of pixels and each inner room: whether it has a tunnel's mouth each way, and an open door."""
    before = np.pad(ink.cumsum(axis=1, dtype=np.int32), ((0, 0), (1, 0)))
    left, right = rooms[:-1, 1], rooms[1:, 0]
    half = (right - left) // 2
    has_space = abs(right - left - space) <= 1 + 0.15 * space  # else a row of rooms was missed between
    near, far = before[:, left + half] > before[:, left], before[:, right] > before[:, right - half]
    # A rail touches its room, and a thin wall in the middle of the space does not.
    closes_left, closes_right = ink[:, left] & ~far & has_space, ink[:, right - 1] & ~near & has_space
    if 2 * np.count_nonzero(near & far) < np.count_nonzero(closes_left | closes_right):
        has_space[:] = False  # thin walls that wander, as in a tilted picture, where a weave's are doubled or thick
    is_open = ~near & ~far & has_space
    return closes_right[:, :-1] & closes_left[:, 1:], is_open[:, :-1] & is_open[:, 1:]
