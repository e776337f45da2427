"""A frame that stands close round a maze. The way between the two looks like a corridor, from one door to the other."""

import numpy as np

from astarcli.grid.border import around
from astarcli.grid.morphology import components, dilate, fill_holes, grow, sides_of
from astarcli.grid.outline import find_outline
from astarcli.maze import Mask
from astarcli.read.picture.evidence import SURE, Evidence

BESIDE = 2  # corridor widths from a door


def without_frame(evidence: Evidence, lines: Mask) -> Evidence:
    """With that way in the margin, if these lines are a frame round a maze with two doors."""
    if (page := _within_frame(lines)) is None:
        return evidence
    inner = find_outline(lines & page, ~page, evidence.walls.source == "colors", False)
    doors = [gap for gap in inner.gaps if gap.leads_on]
    if not (inner.enclosed and inner.is_intricate and len(doors) == 2):
        return evidence
    door, marks = np.zeros_like(evidence.door), (evidence.mark > SURE) & page
    for gap in doors:
        door[around(gap.middle, 1)] = 255
        marks[around(gap.middle, int(BESIDE * inner.corridor))] = False
    if (marks & inner.margin).any() and len(components(dilate(marks, int(inner.corridor / 2)))[1]) == 3:
        return evidence  # two marks are the ends, and one of them stands in that way
    return evidence._replace(margin=inner.margin * np.uint8(255), door=door)


def _within_frame(lines: Mask) -> Mask | None:
    """What the largest of them holds, if that is most of the rest. A maze's own outer wall would be joined to them."""
    labels, areas = components(lines, diagonal=True)
    if len(areas) < 3:
        return None
    frame = labels == sides_of(labels).prod(axis=1).argmax()
    page: Mask = fill_holes(frame) & ~frame
    held, edge = (np.count_nonzero(grow(each) & ~each & page) for each in (lines & page, frame))
    return page if held > 2 * edge else None
