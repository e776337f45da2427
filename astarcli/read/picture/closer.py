"""A closer look at a maze whose ends were not clear, since whatever lies round it can mislead the network."""

import math
from contextlib import suppress

import numpy as np
from PIL import Image

from astarcli.errors import MazeError
from astarcli.grid.border import Box, box_round
from astarcli.maze import Ends
from astarcli.read.hints import Hints
from astarcli.read.picture.decode import decode
from astarcli.read.picture.evidence import Evidence
from astarcli.read.picture.topology import Topology, find_ends, find_topology
from astarcli.sources.readings import Blocks

RIM, RIM_SHARE = 1.5, 0.04  # corridor widths and a share of the maze, that are kept round it
SMALLEST = 20  # pixels a side
ZOOM = 1.25
SAME_END = 2  # corridor widths


def look_closer(first: Topology, hints: Hints) -> tuple[Topology, Ends] | None:
    """The maze is cut out and read twice more, each time turned another way. Both must find the same two ends."""
    if min((box := _maze_box(first)).size) < SMALLEST:
        return None
    with suppress(MazeError):
        turned = find_topology(decode(first.image.crop(box).transpose(Image.Transpose.TRANSPOSE)), hints, [])
        image = first.image.copy()
        image.paste(turned.image.transpose(Image.Transpose.TRANSPOSE), box)
        found = Topology.of(image, _turned_back(turned.evidence, box), hints)
        ends = find_ends(found, hints)
        if ends.start is not None and _is_borne_out(found, ends, box, hints):
            return found._replace(was_answered=first.was_answered or turned.was_answered), ends
    return None


def _maze_box(found: Topology) -> Box:
    blocks = found.evidence.blocks
    corners = np.reshape(box_round(found.outline.floor, True), (2, 2)) * blocks.side + blocks.box[:2]
    rim = RIM * found.outline.corridor * blocks.side + RIM_SHARE * np.diff(corners, axis=0).max()
    return Box(*(corners + np.c_[[-rim, rim]]).clip(0, found.image.size).astype(int).ravel().tolist())


def _turned_back(evidence: Evidence, box: Box) -> Evidence:
    """From the transposed part of a picture to the picture."""
    (top, left, bottom, right), side = evidence.blocks
    walls = evidence.walls
    likely, possible, certain, *rivals = (each.T.copy() for each in (*walls[:3], *walls.rivals))
    return evidence._replace(
        colors=evidence.colors.transpose(Image.Transpose.TRANSPOSE),
        blocks=Blocks((box.left + left, box.top + top, box.left + right, box.top + bottom), side),
        walls=walls._replace(likely=likely, possible=possible, certain=certain, rivals=tuple(rivals)),
        **{name: getattr(evidence, name).T.copy() for name in ("margin", "mark", "door", "solid", "hidden")},
    )


def _is_borne_out(found: Topology, ends: Ends, box: Box, hints: Hints) -> bool:
    """By the same part, upside down and at another scale."""
    side = found.evidence.blocks.side
    width, height = size = [round(length * ZOOM / side) for length in box.size]
    flipped = found.image.resize((width, height), Image.Resampling.BICUBIC, box).transpose(
        Image.Transpose.FLIP_TOP_BOTTOM
    )
    others = find_ends(find_topology(decode(flipped), hints, []), hints)
    if ends.start is None or others.start is None:
        return False
    theirs = [np.multiply((x, height - 1 - y), box.size) / size + box[:2] for x, y in (others.start, *others.goals)]
    reach = SAME_END * found.outline.corridor * side
    return any(max(map(math.dist, (ends.start, *ends.goals), order)) <= reach for order in (theirs, theirs[::-1]))
