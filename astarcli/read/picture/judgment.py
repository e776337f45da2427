"""Whether the other looks at a picture bear out the route that was found in it, or the lack of one."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from astarcli.frame import Cell, Cells, spell
from astarcli.grid.border import around
from astarcli.grid.morphology import components, dilate, erode, shares_along
from astarcli.grid.nearest import nearest_cells
from astarcli.grid.regions import closest_approach, regions
from astarcli.grid.widths import typical_widths
from astarcli.maze import Mask
from astarcli.options import SearchOptions
from astarcli.search.pathfinder import Pathfinder
from astarcli.sources.readings import Readings

SAME_LENGTH = 0.05
LANE = 0.6  # corridor widths to each side of a route
CRACK = 1 / 3  # corridor widths: a narrower way may be a flaw, such as the halo of a camera's sharpening
SHARP, SOFT, BLURRED = 1, 1.5, 3.5  # the most blur for saying "no path", for outvoting a look, and for any trust
BARRED = 0.9  # of the floor: what the two sides of a barred maze reach between them
WHOLE = 0.8  # of the floor, in one piece
ISLAND = 1.3  # a piece that is so much wider than the corridors lies between roads
HOLLOW = 1.5  # corridor widths: with thicker walls, the floor may be the inside of walls drawn in outline
SHUT_IN = 0.02  # an end that reaches less may be shut in by its own mark


def find_doubt(readings: Readings, stops: Sequence[Cell]) -> str | None:
    """Why the answer for these stops would be a guess, if it would."""
    if tuple(stops) == readings.borne_out:
        return None
    for start, goal in pairwise(map(readings.blocks.to_grid, stops)):
        route = _route(~readings.walls.likely, start, goal, readings.corridor)
        if route is None:
            doubt = _doubt_of_no_route(readings, start, goal)
        else:
            doubt = _doubt_of_marks(readings, route) or _doubt_of_route(readings, route) or _doubt_of_floor(readings)
        if doubt:
            return doubt
    return None


def sure_route(readings: Readings, start: Cell, goal: Cell) -> Cells | None:
    """In the picture's pixels. None if there is none, or it is in doubt."""
    blocks = readings.blocks
    route = _route(~readings.walls.likely, blocks.to_grid(start), blocks.to_grid(goal), readings.corridor)
    return None if route is None or find_doubt(readings, (start, goal)) else route * blocks.side + blocks.box[:2]


def is_barred(floor: Mask, start: Cell, goal: Cell, corridor: float) -> bool:
    """Whether two ends that are not joined lie in the two sides of one maze, unlike those of a misread picture."""
    labels, _ = components(floor)
    shares = shares_along(~floor, labels)
    ours, theirs = labels[start[::-1]], labels[goal[::-1]]
    reached = shares[[ours, theirs]] / max(shares.sum(), 1)
    reach = int(corridor / 2)  # an answer that is drawn in ink parts the floor too, from end to end
    is_split = (labels[around(start, reach)] == theirs).any() and (labels[around(goal, reach)] == ours).any()
    return bool(reached.sum() >= BARRED and reached.min() >= SHUT_IN and not is_split)


def _doubt_of_no_route(readings: Readings, start: Cell, goal: Cell) -> str | None:
    floor, corridor = ~readings.walls.likely, readings.corridor
    if not (floor[start[::-1]] and floor[goal[::-1]]):
        return None  # --closest takes a goal on a wall
    for walls in (*readings.walls.rivals, readings.walls.certain):
        if (route := _route(~walls, start, goal, corridor)) is not None:
            return _disagreement(readings, route, floor)
    is_sharp = readings.walls.source != "network" and readings.walls.blur < SHARP
    may_be_hollow = typical_widths(floor).false > HOLLOW * corridor
    if is_sharp and not may_be_hollow and is_barred(floor, start, goal, corridor):
        return None
    near = readings.blocks.to_picture(closest_approach(regions(floor, start, [goal]), start, goal)[0])
    return (
        "The ends seem not to be joined, but the picture is too unclear to be sure, or it has bridges. "
        f"Their floors come closest at {spell(near)}."
    )


def _doubt_of_floor(readings: Readings) -> str | None:
    """A maze's floor is nearly all one piece. Unclear walls that cut it up are likely shadows, tiles or a pen line."""
    walls = readings.walls
    if walls.source != "network" and walls.blur <= SHARP:
        return None
    labels, areas = components(~walls.likely)
    widths = areas / shares_along(walls.likely, labels).clip(1e-9)
    if areas.max() < WHOLE * areas[widths < ISLAND * widths[areas.argmax()]].sum():
        return "The picture is too unclear to tell walls from floor: much of what seems to be floor is cut off."
    return None


def _doubt_of_marks(readings: Readings, route: Cells) -> str | None:
    """A way out of a wide mark may be walled off under it. It is sure only if no other way out leads to the goal."""
    x, y = route.T
    if not (covered := dilate(readings.hidden, 2))[y, x].any():
        return None
    floor, (start, goal) = ~readings.walls.likely | readings.hidden, map(tuple, route[[0, -1]].tolist())
    exits, _ = components(dilate(covered, 2) & ~covered & floor)
    lane = _lane(readings, route)
    for label in set(exits[y, x].tolist()) - {0}:
        other = _route(floor & (exits != label), start, goal, readings.corridor)
        if other is not None and not lane[other[:, 1], other[:, 0]].all():
            near = readings.blocks.to_picture(tuple(route[(exits[y, x] == label).argmax()].tolist()))
            return f"The picture is too unclear near {spell(near)}, where a mark or a watermark may hide a wall."
    return None


def _doubt_of_route(readings: Readings, route: Cells) -> str | None:
    """A look that must go another way has seen a wall that the route crosses, which is the worst mistake.

    One that finds a shortcut, or no way, may only be blurred. The picture's own ink can outvote those, and
    one look in three that goes another way.
    """
    (start, goal), corridor, walls = map(tuple, route[[0, -1]].tolist()), readings.corridor, readings.walls
    lane, detours, shortcuts, blocks = _lane(readings, route), [], [], []
    crack = int(CRACK * corridor / 2 + 0.25) * (walls.source != "colors")
    possible = walls.possible | erode(dilate(walls.likely, crack), crack)
    for rival in (possible, *walls.rivals):
        other = _route(~rival, start, goal, corridor)
        if other is None:
            blocks += [(route, ~rival)] * (rival is not possible)
        elif lane[other[:, 1], other[:, 0]].all():
            continue
        elif _length(other) < (1 - SAME_LENGTH) * _length(route) - 2 * corridor:
            shortcuts.append((other, ~walls.likely))
        elif _route(lane & ~rival, start, goal, corridor) is None:
            detours += [(route, ~rival)] * (2 if rival is possible else 1)
    if len(detours) > (walls.source == "ink" and len(walls.rivals) > 2):
        return _disagreement(readings, *detours[0])
    if 2 * len(blocks) > len(walls.rivals) and crack > 1:  # such as the grid line between two tiles of a wall
        sealed = ~erode(dilate(walls.likely, crack // 2), crack // 2)
        if _route(sealed, start, goal, corridor) is None:
            return _disagreement(readings, route, sealed)
    if walls.source == "network":
        objections, allowed = shortcuts + blocks, len(walls.rivals) // 2 * (walls.blur <= SOFT)
    else:
        objections, allowed = shortcuts + blocks * (walls.blur > BLURRED), max(len(walls.rivals) - 1, 1)
    return _disagreement(readings, *objections[0]) if len(objections) > allowed else None


def _disagreement(readings: Readings, route: Cells, floor: Mask) -> str:
    """Names the place where a wall of this floor first cuts the route's lane."""
    labels = components(floor & _lane(readings, route))[0][route[:, 1], route[:, 0]]
    last = np.flatnonzero(labels == labels[(labels > 0).argmax()])[-1]
    near = readings.blocks.to_picture(route[min(last + 1, len(route) - 1)])
    return f"The picture is too unclear to tell whether there is a wall near {spell(near)}."


def _lane(readings: Readings, route: Cells) -> Mask:
    cells = np.zeros_like(readings.hidden)
    cells[route[:, 1], route[:, 0]] = True
    return dilate(cells, max(2, int(LANE * readings.corridor)))


def _route(floor: Mask, start: Cell, goal: Cell, corridor: float) -> Cells | None:
    """The shortest one between the nearest floor to each end, if that is in the same corridor."""
    ends = [
        cell for end in (start, goal) for cell in nearest_cells(floor, [end])[:1] if math.dist(cell, end) <= corridor
    ]
    return (
        Pathfinder(floor, None, SearchOptions(connectivity=8)).route(ends[:1], ends[1:])[1][0]
        if len(ends) == 2
        else None
    )


def _length(route: Cells) -> float:
    return float(np.hypot(*np.diff(route, axis=0).T).sum())
