"""The evidence in a game's board or a plotted grid: two kinds of tile that repeat, and a few odd ones for marks.

That is exact, whatever the tiles look like. A picture that does not fit is left to the network.
"""

from itertools import product

import numpy as np
from PIL import Image

from astarcli.frame import Cell
from astarcli.grid.border import FEW_GAPS, Box, border_of, box_round, whole
from astarcli.grid.morphology import components, wholeness
from astarcli.maze import Mask
from astarcli.read.hints import Hints
from astarcli.read.picture.evidence import Evidence, from_cells
from astarcli.read.picture.kinds import SAME_KIND, Board, sort_tiles
from astarcli.read.picture.polarity import light_is_wall
from astarcli.read.picture.tiles import Tiles, find_tiles

MOST_MARKS = 8
LARGE = 0.45  # of its tile: many figures of this size are a third kind of ground
WHOLE, SHATTERED = 0.8, 0.4  # of the floor, in one piece
FEWEST_CORNERS, ON_BOARD = 6, 0.94  # where the two kinds meet, and the share of those that the board must hold
WHOLLY = 0.8  # of a tile: such a figure is another kind of tile
FAINTEST_FRAME = 0.25  # of the faintest wall


def read_board(image: Image.Image, hints: Hints, given: list[Cell]) -> Evidence | None:
    for tiles in find_tiles(image):
        box = (board := sort_tiles(tiles)) and not _is_half_pitch(board) and (_maze_box(board) or _extent(board))
        board = sort_tiles(tiles := tiles.within(box)) if box else None  # again, without a page that is like the floor
        if board and (evidence := _read(image, tiles, board, hints, given)):
            return evidence
    return None


def _read(image: Image.Image, tiles: Tiles, board: Board, hints: Hints, given: list[Cell]) -> Evidence | None:
    ends = [tiles.at(pixel) for pixel in given]
    if not all(map(whole(board.light).holds, ends)):
        return None
    if (light_walls := hints.walls == "light" if hints.walls else _has_light_walls(board, ends)) is None:
        return None
    box = box_round(board.plain(light_walls), True)
    if border_of(board.of_kind(light_walls), True, box).encloses(FEW_GAPS) and all(map(box.holds, ends)):
        tiles, board = tiles.within(box), board.within(box)
    walls = board.of_kind(light_walls)
    areas, barred = board.areas * (board.odd & ~walls), board.barred & ~walls
    for x, y in map(tiles.at, given):
        barred[y, x] = False
    has_thin_walls = (board.left[:, 1:][~walls[:, 1:]] > 1).any() or (board.above[1:][~walls[1:]] > 1).any()
    if has_thin_walls or (barred.any() and (given or np.count_nonzero(areas) != 2)):
        return None
    others, is_maze = _repeated(tiles, areas > 0), _posts(walls).any()
    doubtful = others & (areas > LARGE) & (not is_maze)  # in a maze, those are the cells that a search has been to
    areas = areas * ~others
    if np.count_nonzero(areas) > MOST_MARKS:  # specks, or a drawn answer
        areas *= areas > 1.5 * np.sort(areas, axis=None)[-3]
    is_unread = (board.areas[~walls] > LARGE).sum() > MOST_MARKS and not is_maze
    return None if is_unread else from_cells(image, tiles.columns, tiles.rows, walls, light_walls, areas, doubtful)


def _is_half_pitch(board: Board) -> bool:
    """Whether one kind keeps to every other row or column, as characters do that have spaces between them."""
    rarer = np.argwhere(min(board.plain(True), board.plain(False), key=np.count_nonzero))
    return len(rarer) < FEWEST_CORNERS or bool((abs((rarer % 2).mean(axis=0) - 0.5) > 0.4).any())


def _posts(walls: Mask) -> Mask:
    """In a maze of rooms, every other tile each way is a post, and those diagonally between are floor."""
    posts = np.zeros_like(walls)
    for y, x in product((0, 1), repeat=2):
        posts[y::2, x::2] = (
            min(walls.shape) > 4 and min(walls[y::2, x::2].mean(), 1 - walls[1 - y :: 2, 1 - x :: 2].mean()) > 0.9
        )
    return posts


def _maze_box(board: Board) -> Box | None:
    """Round the unbroken outer wall of a maze of rooms."""
    boxes = []
    for light in (True, False):
        labels, areas = components(board.plain(light))
        box = box_round((areas > areas.max() / 8)[labels], True)
        border = border_of(board.plain(light), True, box)
        if border.encloses(2) and border.share > 0.85 and _posts(board.of_kind(light)[box.slices])[0, 0]:
            boxes.append(box)
    return max(boxes, key=lambda box: box.size, default=None)


def _extent(board: Board) -> Box | None:
    """From where the two kinds mingle, out to the first row or column that is no part of the board."""
    corners = np.zeros_like(board.light)
    for light in (True, False):
        other = np.pad(board.plain(not light), 1)
        corners |= board.plain(light) & (other[1:-1, 2:] | other[1:-1, :-2]) & (other[2:, 1:-1] | other[:-2, 1:-1])
    if corners.sum() < FEWEST_CORNERS:
        return None
    low, high = np.quantile(np.argwhere(corners)[:, ::-1], (0.2, 0.8), axis=0).astype(int).tolist()
    sides, was = [*low, high[0] + 1, high[1] + 1], None
    left, above = (np.nan_to_num(np.sign(seams - FAINTEST_FRAME)) for seams in (board.left, board.above))
    views = (board.odd.T, left.T, above.T), (board.odd, above, left)
    while sides != was:
        was = sides.copy()
        for side, (odd, crossed, along) in enumerate(views * 2):
            step, span = 1 if side > 1 else -1, slice(sides[1 - side % 2], sides[3 - side % 2])
            if 0 <= (line := sides[side] + min(step, 0)) < len(odd):
                is_beyond = crossed[sides[side], span].sum() > 0 or along[line, span][1:].sum() > 0
                sides[side] += step * bool(not is_beyond and odd[line, span].sum() <= 2 + odd[line, span].size / 8)
    box = Box(*sides)
    return box if corners[box.slices].sum() > ON_BOARD * corners.sum() and not _goes_on(board, box) else None


def _goes_on(board: Board, box: Box) -> bool:
    """Whether a line beside the box mingles its tiles with those of a third color, as where the walls' color shifts."""
    framed = np.pad(board.areas > WHOLLY, 1)[box.top : box.bottom + 2, box.left : box.right + 2]
    lines = framed[0, 1:-1], framed[-1, 1:-1], framed[1:-1, 0], framed[1:-1, -1]
    return any(np.count_nonzero(np.diff(line)) > max(len(line) / 4, 2) for line in lines)


def _has_light_walls(board: Board, ends: list[Cell]) -> bool | None:
    """The floor is the kind that is in one piece and has the ends on it. Where both are, the layout tells."""
    fits, share = {}, {}
    for light in (True, False):
        walls = board.of_kind(light)
        fits[light] = not any(walls[y, x] for x, y in ends) and 2 * walls[board.odd].sum() <= board.odd.sum()
        fits[light] &= not (_posts(walls) & board.odd & ~walls).any()
        share[light] = wholeness(~walls[box_round(board.plain(light), True).slices])
    marks = [Box(x, y, x + 1, y + 1) for y, x in np.argwhere(board.odd).tolist()]
    usual = light_is_wall(board.plain(True), marks * (len(marks) == 2), ends)
    if fits[usual] and share[usual] > SHATTERED:
        return usual if share[usual] > WHOLE else None  # a barred maze is in two pieces, and its walls in one
    return not usual if fits[not usual] and share[not usual] > WHOLE else None


def _repeated(tiles: Tiles, figures: Mask) -> Mask:
    """The figures of which there are three or more, such as coins or weights. They are no ends."""
    colors, repeated = tiles.colors[figures].mean(axis=(1, 2)), figures.copy()
    repeated[figures] = (np.linalg.norm(colors[:, None] - colors, axis=-1) < SAME_KIND[0]).sum(axis=1) > 2
    return repeated
