"""A closer look at a maze whose ends or route were in doubt, since whatever lies round it can mislead the network."""

from contextlib import suppress

import numpy as np
from PIL import Image
from scipy.spatial.distance import directed_hausdorff

from astarcli.errors import MazeError
from astarcli.frame import Cell, Cells
from astarcli.grid.border import Box, box_round
from astarcli.read.hints import Hints
from astarcli.read.picture.decode import decode
from astarcli.read.picture.evidence import Evidence
from astarcli.read.picture.judgment import sure_route
from astarcli.read.picture.places import stops_of
from astarcli.read.picture.topology import Topology, find_ends, find_topology
from astarcli.sources.readings import Blocks

RIM, RIM_SHARE = 1.5, 0.04  # corridor widths and a share of the maze, that are kept round it
SMALLEST = 20  # pixels a side
ZOOM = 1.25
FAR = 0.6  # of the maze: ends that needed a closer look are trusted only on opposite sides
SAME_ROUTE = 2  # corridor widths


def look_closer(first: Topology, hints: Hints, given: list[Cell]) -> Topology | None:
    """The maze is cut out and read twice more, each time turned another way. Both must be sure of the same route."""
    if min((box := _maze_box(first, given)).size) < SMALLEST:
        return None
    with suppress(MazeError):
        found = _read_transposed(first, box, hints, given)
        route = _route_in(found, hints, given)
        if route is None or (len(given) < 2 and not _spans(route, found)):
            return None
        if (other := _flipped_route(found, box, hints, given)) is None:
            return None
        apart = max(directed_hausdorff(route, other)[0], directed_hausdorff(other, route)[0])
        if apart <= SAME_ROUTE * found.outline.corridor * found.evidence.blocks.side:
            return found
    return None


def _spans(route: Cells, found: Topology) -> bool:
    extent = np.multiply(box_round(found.outline.floor, True).size, found.evidence.blocks.side)
    return bool((abs(route[0] - route[-1]) >= FAR * extent).any())


def _maze_box(found: Topology, given: list[Cell]) -> Box:
    blocks = found.evidence.blocks
    corners = np.reshape(box_round(found.outline.floor, True), (2, 2)) * blocks.side + blocks.box[:2]
    rim = RIM * found.outline.corridor * blocks.side + RIM_SHARE * np.diff(corners, axis=0).max()
    points = np.array([*corners, *given])
    sides = np.clip([points.min(axis=0) - rim, points.max(axis=0) + rim + 1], 0, found.image.size)
    return Box(*sides.astype(int).ravel().tolist())


def _route_in(found: Topology, hints: Hints, given: list[Cell]) -> Cells | None:
    stops = stops_of(find_ends(found, hints), given)
    return sure_route(found.readings(hints.outside != "open"), *stops) if stops else None


def _read_transposed(first: Topology, box: Box, hints: Hints, given: list[Cell]) -> Topology:
    part = first.image.crop(box).transpose(Image.Transpose.TRANSPOSE)
    turned = find_topology(decode(part), hints, [(y - box.top, x - box.left) for x, y in given])
    image = first.image.copy()
    image.paste(turned.image.transpose(Image.Transpose.TRANSPOSE), box)
    found = Topology.of(image, _turned_back(turned.evidence, box), hints)
    return found._replace(was_answered=first.was_answered or turned.was_answered)


def _turned_back(evidence: Evidence, box: Box) -> Evidence:
    (top, left, bottom, right), side = evidence.blocks
    walls = evidence.walls
    likely, possible, certain, *rivals = (each.T.copy() for each in (*walls[:3], *walls.rivals))
    return evidence._replace(
        colors=evidence.colors.transpose(Image.Transpose.TRANSPOSE),
        blocks=Blocks((box.left + left, box.top + top, box.left + right, box.top + bottom), side),
        walls=walls._replace(likely=likely, possible=possible, certain=certain, rivals=tuple(rivals)),
        **{name: getattr(evidence, name).T.copy() for name in ("margin", "mark", "door", "solid", "hidden")},
    )


def _flipped_route(found: Topology, box: Box, hints: Hints, given: list[Cell]) -> Cells | None:
    """As it is found upside down and at another scale, in the picture's pixels."""
    width, height = (round(side * ZOOM / found.evidence.blocks.side) for side in box.size)
    part = found.image.resize((width, height), Image.Resampling.BICUBIC, box).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    origin, scale = np.array([box.left, box.bottom - 1]), np.divide((width, -height), box.size)
    stops = [(int(x), int(y)) for x, y in (np.reshape(given, (-1, 2)) - origin) * scale]
    route = _route_in(find_topology(decode(part), hints, stops), hints, stops)
    return None if route is None else (route / scale + origin).astype(route.dtype)
