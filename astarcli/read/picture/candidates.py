"""The places that could be ends, each with a score from 0 to 1: marks, openings and a central room."""

import colorsys
import math
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from astarcli.frame import Cell
from astarcli.grid.blocks import coarsen
from astarcli.grid.border import around
from astarcli.grid.morphology import Bytes, components, fill_holes, shares_along, widen
from astarcli.grid.nearest import nearest_cells
from astarcli.grid.outline import LEADS_ON, Outline
from astarcli.maze import Mask
from astarcli.read.picture.evidence import Evidence

FAINT = 0.2  # a place that scores less is no candidate
MOST = 40  # of each kind
CROWD = 10  # marks of one color: so many are pellets or numbers, and no ends
HUES = {20: "red", 45: "orange", 70: "yellow", 165: "green", 195: "cyan", 260: "blue", 335: "purple", 361: "red"}
COLORED = 50  # of 255: the least chroma
CENTRAL = 0.15  # of the maze's extent, from its middle


class Candidate(NamedTuple):
    kind: Literal["mark", "opening", "room"]
    cell: Cell
    radius: float
    score: float
    color: str = ""  # of the mark, or of one at the opening
    is_word: bool = False
    as_mark: float = 0  # the score of the mark that stands in an opening
    sense: int = 0  # 1 if a sign calls it the start, and -1 the goal
    leads_on: bool = True  # to a good part of the floor

    def backed_by(self, other: "Candidate") -> "Candidate":
        return self._replace(score=1 - (1 - self.score) * (1 - other.score), color=self.color or other.color)


class Blob(NamedTuple):
    middle: Cell
    radius: float
    score: float
    core: tuple[NDArray[np.intp], NDArray[np.intp]]


def find_candidates(evidence: Evidence, outline: Outline) -> list[Candidate]:
    """From the likeliest down. Each stands on the floor."""
    floor, corridor = outline.floor, outline.corridor
    labels, areas = components(floor)
    shares = shares_along(outline.walls, labels) if outline.walls.any() else areas.clip(0, 1)
    if not (main := (shares >= LEADS_ON)[labels]).any():
        return []
    found = [
        *_gaps(evidence, outline, floor),
        *_shut_doors(evidence, outline, main),
        *_caps(evidence, outline, main),
    ]
    found = [door._replace(score=door.score * _ramp(shares[labels[door.cell[::-1]]], 0.02, 0.4, 0.3)) for door in found]
    found += _marks(evidence, outline, main, found)
    kept: list[Candidate] = []
    for place in sorted(found, key=lambda place: -place.score):
        twin = next((index for index, other in enumerate(kept) if _are_one(place, other, floor, corridor)), None)
        if twin is None:
            kept.append(place)
        elif kept[twin].kind == place.kind:
            kept[twin] = kept[twin].backed_by(place) if place.kind == "opening" else kept[twin]
        else:
            mark, door = sorted((kept[twin], place), key=lambda each: each.kind)
            lead, backer = (mark, door) if mark.score > 0.5 else (door, mark)
            kept[twin] = lead.backed_by(backer)._replace(kind="opening", as_mark=mark.score)
    if outline.enclosed and (room := _central_room(main, corridor)):
        within = [place for place in kept if _are_one(place, room._replace(radius=1.2 * room.radius), floor, corridor)]
        kept = [place for place in kept if place not in within[:1]]
        kept.append(within[0].backed_by(room) if within else room)
        if within and within[0].is_word:  # it names the room
            kept[-1] = kept[-1]._replace(cell=room.cell)
    return sorted((place._replace(leads_on=main[place.cell[::-1]]) for place in kept), key=lambda place: -place.score)


def _ramp(value: float, low: float, high: float, least: float = 0) -> float:
    """From `least` at `low` to 1 at `high`."""
    return least + (1 - least) * min(max((value - low) / (high - low), 0), 1)


def _gaps(evidence: Evidence, outline: Outline, floor: Mask) -> Iterator[Candidate]:
    """A gap counts if it is as wide as a corridor, one of few, and taken for a door by the network."""
    corridor = outline.corridor
    count = sum(gap.leads_on and gap.width > 0.45 * corridor for gap in outline.gaps)
    for cell, width, _ in outline.gaps[:MOST]:
        door = evidence.door[around(cell, int(max(width, corridor) / 2) + 1)].max() / 255
        score = _ramp(width / corridor, 0.2, 0.45) * _ramp(width / corridor, 7, 3, 0.4) * _ramp(count, 9, 4, 0.45)
        score *= 1 if outline.enclosed else 0.6
        if (score := score * _ramp(door, 0, 1, 1 - 0.15 * evidence.looks)) > FAINT:
            yield Candidate("opening", nearest_cells(floor, [cell])[0], width / 2, score)


def _shut_doors(evidence: Evidence, outline: Outline, main: Mask) -> Iterator[Candidate]:
    """Only the network can tell a door that is inked shut or capped, or one in a maze that is not enclosed."""
    corridor, trust = outline.corridor, (0.55 + 0.1 * evidence.looks) * (1 if outline.enclosed else 0.7)
    gaps = [gap for gap in outline.gaps if gap.width > 0.3 * corridor]
    for middle, radius, score, _ in _blobs(evidence.door):
        cell = nearest_cells(main, [middle])[0]
        is_open = any(math.dist(middle, gap.middle) < radius + (gap.width + corridor) / 2 for gap in gaps)
        if not is_open and math.dist(cell, middle) <= radius + corridor and trust * score > FAINT:
            yield Candidate("opening", cell, radius, trust * score)


def _caps(evidence: Evidence, outline: Outline, main: Mask) -> list[Candidate]:
    """Where the floor juts out of an outline that is otherwise smooth: a door with a cap on it."""
    block = max(1, int(outline.corridor // 6), max(main.shape) // 400)
    corridor, floor = outline.corridor / block, coarsen(main, block, np.logical_or)
    if not outline.enclosed or (radius := max(1.6 * corridor, max(floor.shape) / 25)) > min(floor.shape) / 4:
        return []
    pad = int(radius) + 2
    shape = fill_holes(~widen(~widen(np.pad(floor, pad), 0.7 * corridor + 1), 0.7 * corridor + 1))
    depth = ndimage.distance_transform_edt(~widen(~widen(~shape, radius), radius)) * shape
    in_nook = widen(~widen(~widen(shape, radius), radius) & ~widen(shape, 0.2 * corridor), corridor / 2 + 1)
    caps, (labels, _) = [], components(depth > 0.2 * corridor + 1)
    for label, window in enumerate(ndimage.find_objects(labels), 1):
        y, x = np.nonzero(labels[window] == label)
        if depth[window][y, x].max() > corridor / 2 + 1 and in_nook[window][y, x].any():  # a corner has no nook
            middle = (int((x.mean() + window[1].start - pad) * block), int((y.mean() + window[0].start - pad) * block))
            cell = nearest_cells(main, [tuple(np.clip(middle, 0, np.subtract(main.shape[::-1], 1)).tolist())])[0]
            door = evidence.door[around(cell, int(outline.corridor))].max() / 255
            caps.append(
                Candidate("opening", cell, max(np.ptp(x), np.ptp(y)) * block / 2, 0.6 * _ramp(door, 0.03, 0.12, 0.5))
            )
    gaps = [gap for gap in outline.gaps if gap.leads_on]
    return caps if len(caps) <= 2 and len(gaps) < 2 else []


def _marks(evidence: Evidence, outline: Outline, main: Mask, openings: list[Candidate]) -> list[Candidate]:
    """A mark in the margin only gives its color to the opening beside it."""
    marks, corridor, floor, colors = [], outline.corridor, outline.floor, np.asarray(evidence.colors)
    for middle, radius, score, (y, x) in (part for blob in _blobs(evidence.mark) for part in _split(blob, colors)):
        color, cell = _color_name(colors[y, x]), nearest_cells(floor, [middle])[0]
        away, is_outside = math.dist(cell, middle), outline.margin[middle[::-1]]
        if away <= radius + (0 if is_outside else corridor / 3):
            score *= 1 if main[cell[::-1]] else _ramp(radius / corridor, 3, 0.5, 0.4) * (1 if color else 0.7)
            is_word = abs(math.log((np.ptp(x) + 2) / (np.ptp(y) + 2))) > 0.7
            marks.append(Candidate("mark", cell, radius + away, score, color, is_word))
        elif openings and score > 2 * FAINT:
            index = min(range(len(openings)), key=lambda index: math.dist(openings[index].cell, middle))
            if math.dist(openings[index].cell, middle) < radius + 2.5 * corridor:
                openings[index] = openings[index]._replace(color=color)
    crowds = Counter(mark.color for mark in marks if mark.score > 2 * FAINT)
    return [mark for mark in marks if crowds[mark.color] < CROWD]


def _are_one(place: Candidate, other: Candidate, floor: Mask, corridor: float) -> bool:
    """Whether they are close, with no wall between and no clash of colors."""
    apart = math.dist(place.cell, other.cell)
    if place.color and other.color and place.color != other.color:
        return False
    if apart > max(place.radius + other.radius, corridor) + corridor / 2:
        return False
    rows, columns = around(place.cell, int(apart + corridor / 2) + 1)
    labels, _ = components(floor[rows, columns])
    return len({labels[y - rows.start, x - columns.start] for x, y in (place.cell, other.cell)}) == 1


def _split(blob: Blob, colors: Bytes) -> list[Blob]:
    """In two, if its halves lie apart and differ in color, as two dots in neighboring rooms do."""
    y, x = blob.core
    core = np.zeros((np.ptp(y) + 1, np.ptp(x) + 1), np.bool_)
    core[y - y.min(), x - x.min()] = np.ptp(colors[y, x], axis=1) >= COLORED
    labels, areas = components(core, diagonal=True)
    halves = [labels[y - y.min(), x - x.min()] == label for label in np.flatnonzero(areas > areas.max() / 3)]
    if len(halves) != 2 or len({_color_name(colors[y[half], x[half]]) for half in halves}) < 2:
        return [blob]
    cores = [(y[half], x[half]) for half in halves]
    one, other = (Blob(_middle(y, x), np.ptp(x) / 2 + 1, blob.score, (y, x)) for y, x in cores)
    return [one, other] if math.dist(one.middle, other.middle) > 0.9 * blob.radius else [blob]


def _blobs(chances: Bytes) -> Iterator[Blob]:
    if chances.max() <= FAINT * 255:
        return
    labels, areas = components(chances > FAINT * 255, diagonal=True)
    windows = ndimage.find_objects(labels)
    for label in np.argsort(-areas)[: min(MOST, len(windows))]:
        rows, columns = windows[label - 1]
        patch = chances[rows, columns] * (labels[rows, columns] == label)
        y, x = np.nonzero(patch > 0.55 * patch.max())
        score = float(np.quantile(patch[y, x], 0.8)) / 255
        y, x = y + rows.start, x + columns.start
        yield Blob(_middle(y, x), max(patch.shape) / 2, score, (y, x))


def _middle(y: NDArray[np.intp], x: NDArray[np.intp]) -> Cell:
    return math.ceil(x.mean() - 0.5), math.ceil(y.mean() - 0.5)


def _color_name(colors: Bytes) -> str:
    chroma = np.ptp(colors, axis=1)
    color = np.median(colors[chroma >= np.quantile(chroma, 0.8)], axis=0)
    hue = 360 * colorsys.rgb_to_hsv(*(color + 1).tolist())[0]
    return next(name for limit, name in HUES.items() if hue < limit) if np.ptp(color) >= COLORED else ""


def _central_room(floor: Mask, corridor: float) -> Candidate | None:
    """The widest place near the middle, scored by how much wider it is than the corridors and than any junction."""
    block = max(1, int(corridor // 12), max(floor.shape) // 1500)
    clearance = ndimage.distance_transform_edt(np.pad(coarsen(floor, block, np.logical_and), 1))[1:-1, 1:-1]
    y, x = np.nonzero(clearance)
    if not len(y):
        return None
    points, clearances = x + 1j * y, clearance[y, x]
    central = abs(points - complex(x.min() + x.max(), y.min() + y.max()) / 2) <= CENTRAL * max(np.ptp(x), np.ptp(y))
    if not (radius := clearances[central].max(initial=0)):
        return None
    widest = points[central & (clearances >= 0.9 * radius)]
    center = widest[abs(widest - widest.mean()).argmin()]
    elsewhere = clearances[abs(points - center) > 2 * radius].max(initial=radius / 2)
    score = 0.8 * min(_ramp(2 * radius * block / corridor, 1.3, 2), _ramp(radius / elsewhere, 0.95, 1.3))
    cell = int(center.real) * block + block // 2, int(center.imag) * block + block // 2
    return Candidate("room", nearest_cells(floor, [cell])[0], radius * block, score) if score > FAINT else None
