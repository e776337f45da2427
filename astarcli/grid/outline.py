"""The maze's outline, its margin and the gaps in its outer wall.

The margin is what the evidence says it is, and wherever a ball too wide for any corridor can roll to from there. A gap
is where the margin meets floor that leads on into the maze.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from astarcli.frame import Cell
from astarcli.grid.blocks import coarsen, refine
from astarcli.grid.border import FEW_GAPS, around, box_round
from astarcli.grid.morphology import components, dilate, erode, fill_holes, grow, shares_along, sides_of, widen
from astarcli.grid.widths import NARROW, typical_widths
from astarcli.maze import Mask

BALL = 2  # its radius, in corridor widths
DETAIL = 6  # blocks across a corridor, at least, in the coarse grid where it rolls
LEADS_ON = 0.1  # of the largest floor's edge; any less is a nook in the outline
OPEN_SHARE = 1 / 3  # of the outline, past which the walls enclose nothing
MAZELIKE = 2.3  # the walls' edge over their box's; a box or a U has 2 at most
CORNERS = 0.35  # of the picture: the most that lies outside a maze that fills it
CRACK = 0.3  # corridor widths: the margin does not come in through a narrower gap
DOORSTEP = 0.4  # of a gap's width
NO_MARGIN = 0.02  # of the picture: the most that the network then takes for margin
MAJOR = 1 / 4  # of the longest wall's extent


class Gap(NamedTuple):
    middle: Cell
    width: float
    leads_on: bool  # to a good part of the floor


class Outline(NamedTuple):
    walls: Mask  # without what stands in the margin
    margin: Mask
    corridor: float
    is_intricate: bool = False  # unlike a few obstacles in a field
    enclosed: bool = False
    gaps: tuple[Gap, ...] = ()

    @property
    def floor(self) -> Mask:
        return ~(self.walls | self.margin)


def find_outline(walls: Mask, beyond: Mask, is_exact: bool, closed: bool) -> Outline:
    """`beyond` is likely margin. If `closed`, the walls are taken to enclose a maze whatever their shape."""
    corridor = min(typical_widths(walls & ~beyond).false, max(walls.shape) / 3)
    if not closed and (is_exact or beyond.mean() < NO_MARGIN) and _runs_off_the_edge(walls, corridor):
        return Outline(walls, np.zeros_like(walls), corridor, True, True)
    sealed = erode(dilate(walls, int(CRACK * corridor / 2)), int(CRACK * corridor / 2))
    if beyond.any():
        labels, _ = components(~beyond | sealed)
        labels, _ = components(np.pad(labels != max(shares_along(~walls, labels).argmax(), 1), 1, constant_values=True))
        beyond = (2 * sides_of(labels) > walls.shape).all(axis=1)[labels[1:-1, 1:-1]]  # a smaller hole is a hall
    walls = walls & ~beyond
    if not walls.any():
        return Outline(walls, beyond, corridor)
    body = _body(walls, corridor)
    edges = sum(np.count_nonzero(np.diff(body, axis=axis, prepend=False, append=False)) for axis in (0, 1))
    is_intricate = bool(edges > MAZELIKE * 2 * sum(box_round(body, True).size))
    is_square = corridor <= NARROW or (is_exact and _is_rectilinear(body))
    margin = _swept(body, sealed & ~beyond, beyond, corridor, is_square)
    rooms, areas = components(~(margin | body))
    y, x = np.nonzero(grow(margin, beyond=True) & ~margin)
    leads_on = shares_along(body, rooms)[rooms[y, x]] >= LEADS_ON
    if not (closed or (areas.any() and leads_on.sum() <= OPEN_SHARE * len(leads_on))):
        return Outline(walls, beyond, corridor, is_intricate)
    is_nook = np.bincount(rooms[y, x][~leads_on], minlength=len(areas)) * 3 * corridor > areas
    is_nook[0] = False
    is_gap = (rooms[y, x] > 0) & ~is_nook[rooms[y, x]]
    gaps = _gaps(x[is_gap], y[is_gap], leads_on[is_gap], walls.shape)
    if not (closed or is_intricate):
        return Outline(walls, beyond, corridor, gaps=gaps)
    touched, ways_in = sum(side.any() for side in _sides(walls)), sum(gap.leads_on for gap in gaps)
    fills_picture = touched == 4 and ways_in > 2 and margin.mean() < CORNERS
    if (
        (fills_picture or (is_exact and touched > 1 and len(gaps) > FEW_GAPS))
        and not closed
        and beyond.mean() < NO_MARGIN
    ):
        return Outline(walls, np.zeros_like(walls), corridor, True, True, gaps)  # the picture's edge is the wall
    margin |= is_nook[rooms]
    if not is_square:
        gaps = tuple(_step_out(gap, margin, corridor) if gap.leads_on else gap for gap in gaps)
    return Outline(walls & ~margin, margin, corridor, is_intricate, True, gaps)


def _sides(cells: Mask) -> list[Mask]:
    return [cells[0], cells[-1], cells[:, 0], cells[:, -1]]


def _runs_off_the_edge(walls: Mask, corridor: float) -> bool:
    """Whether walls cross the picture's edge all round, and leave no room for a margin."""
    crossings = [np.count_nonzero(np.diff(side)) / 2 for side in _sides(walls)]
    if np.count_nonzero(crossings) < 3 or sum(crossings) < 5 or np.concatenate(_sides(walls)).mean() > 0.3:
        return False
    return all(dilate(cells, int(BALL * corridor)).all() for cells in (walls, ~walls))


def _body(walls: Mask, corridor: float) -> Mask:
    """The long walls and those that lie among them, without captions, arrows and dots."""
    labels, areas = components(walls, diagonal=True)
    extents = sides_of(labels).max(axis=1)
    is_long = extents >= MAJOR * extents.max()
    long = dilate(is_long[labels], int(corridor / 2))
    among = np.zeros_like(walls)
    for lines, found in ((long, among), (long.T, among.T)):
        found |= np.logical_or.accumulate(lines) & np.logical_or.accumulate(lines[::-1])[::-1]
    is_among = np.bincount(labels[among & walls], minlength=len(areas)) > 0.6 * areas
    body: Mask = (is_long | (is_among & (extents > min(corridor, MAJOR * extents.max()))))[labels]
    return body


def _is_rectilinear(walls: Mask) -> bool:
    """Whether most rows and columns repeat the one before."""
    return all((lines[1:] != lines[:-1]).any(axis=1).sum() < len(lines) / 2 for lines in (walls, walls.T))


def _swept(walls: Mask, sealed: Mask, beyond: Mask, corridor: float, square: bool) -> Mask:
    """Where the ball can roll. A `square` one fits a crisp outline to the pixel."""
    block = 1 if square else max(1, int(corridor // DETAIL))
    radius = BALL * corridor / block + 1
    pad = int(radius) + 2

    def widened(cells: Mask) -> Mask:
        wide: Mask = dilate(cells, int(radius)) if square else widen(cells, radius)
        return wide

    swept = widened(~fill_holes(widened(np.pad(coarsen(walls, block, np.logical_or), pad))))
    margin: Mask = (refine(swept[pad:-pad, pad:-pad], block, walls.shape) | beyond) & ~walls
    for _ in range(0 if square else block + 1):  # a sliver along the wall would join the gaps
        margin |= grow(margin, beyond=True) & ~sealed
    return margin


def _step_out(gap: Gap, margin: Mask, corridor: float) -> Gap:
    """The margin bulges into a gap. Give a doorstep back, so that the gap's middle stands in line with the wall."""
    depth = DOORSTEP * min(gap.width, corridor)
    rows, columns = around(gap.middle, int(depth))
    steps = np.argwhere(margin[rows, columns])[:, ::-1] + (columns.start, rows.start)
    if not len(steps := steps[np.hypot(*(steps - gap.middle).T) <= depth]):
        return gap
    margin[steps[:, 1], steps[:, 0]] = False
    x, y = steps[np.hypot(*(steps - steps.mean(axis=0)).T).argmin()].tolist()
    return gap._replace(middle=(x, y))


def _gaps(x: NDArray[np.intp], y: NDArray[np.intp], leads_on: Mask, shape: tuple[int, ...]) -> tuple[Gap, ...]:
    """One for each stretch of these cells. Those that lead on come first."""
    touching = np.zeros(shape, np.bool_)
    touching[y, x] = True
    owners = components(touching, diagonal=True)[0][y, x]
    order, gaps = owners.argsort(kind="stable"), []
    for stretch in np.split(order, np.flatnonzero(np.diff(owners[order])) + 1) if len(y) else []:
        away = np.hypot(x[stretch] - x[stretch].mean(), y[stretch] - y[stretch].mean())
        middle = stretch[away.argmin()]
        gaps.append(Gap((int(x[middle]), int(y[middle])), 2 * float(away.max()) + 1, bool(leads_on[middle])))
    return tuple(sorted(gaps, key=lambda gap: not gap.leads_on))
