"""Any picture that the flat reader passes on: evidence, then topology, and what they found as a maze."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from astarcli.advice import option
from astarcli.errors import MazeError
from astarcli.frame import Cell
from astarcli.grid.blocks import refine
from astarcli.grid.morphology import components, wholeness
from astarcli.grid.nearest import nearest_cells
from astarcli.grid.outline import Outline, find_outline
from astarcli.grid.regions import joins
from astarcli.grid.widths import NARROW, typical_widths
from astarcli.limits import check_size
from astarcli.maze import PICTURE, Ends, Mask, Maze, Place
from astarcli.read.hints import Hints
from astarcli.read.picture.answer import erase_answer
from astarcli.read.picture.board import read_board
from astarcli.read.picture.candidates import Candidate, find_candidates
from astarcli.read.picture.crisp import read_crisp, with_network
from astarcli.read.picture.decode import FLAT_COLORS, MAX_ANALYZED, decode
from astarcli.read.picture.ends import choose_pair, in_order, name_of, origin_of
from astarcli.read.picture.evidence import LIKELY, Evidence
from astarcli.read.picture.glyphs import find_glyphs
from astarcli.read.picture.judgment import BLURRED, is_barred
from astarcli.read.picture.paint import hiding_places
from astarcli.read.picture.places import count_strays, describe, given_cells, margin
from astarcli.read.picture.polarity import ALIKE
from astarcli.read.picture.shaded import read_shaded
from astarcli.read.picture.signs import sense_of
from astarcli.read.picture.typed import read_typed
from astarcli.sources.picture import Picture
from astarcli.sources.readings import Readings

WHOLE = 0.9  # of the floor, in one region
SIGNED, MOST_SIGNED = 1.3, 5  # what a sign multiplies a score by, and how many are looked at


class Topology(NamedTuple):
    evidence: Evidence
    outline: Outline
    candidates: list[Candidate]

    @classmethod
    def of(cls, evidence: Evidence, hints: Hints) -> "Topology":
        is_exact, closed = evidence.walls.source == "colors", hints.outside == "closed"
        outline = find_outline(evidence.walls.likely, evidence.margin > LIKELY, is_exact, closed)
        return cls(evidence, outline, find_candidates(evidence, outline))

    @property
    def is_plain(self) -> bool:
        """Whether the network has nothing to add to exact walls: a grid, a field, or a whole maze with two ends."""
        if self.outline.corridor <= NARROW or not self.outline.is_intricate:
            return True
        counts = (
            sum(place.kind != "room" for place in self.candidates),
            sum(bool(place.color) for place in self.candidates),
        )
        return 2 in counts and wholeness(self.outline.floor) > WHOLE

    def cut_corridors(self, size: tuple[int, int]) -> list[Cell]:
        """A pixel well beyond each gap that lies at the edge of the crop, where the picture and the maze go on."""
        blocks, pixels = self.evidence.blocks, []
        low, high = np.reshape(blocks.box, (2, 2))
        near = self.outline.corridor * blocks.side / 2
        for gap in (np.array(blocks.to_picture(gap.middle)) for gap in self.outline.gaps if gap.leads_on):
            outward = ((gap > high - near) & (high < size)) * 1 - ((gap < low + near) & (low > 0))
            x, y = (gap + outward * (high - low) // 4).clip(0, np.subtract(size, 1)).tolist()
            pixels += [(x, y)] * bool(outward.any())
        return pixels

    def on_picture(self, cells: Mask, size: tuple[int, int], beyond: bool) -> Mask:
        (left, top, right, bottom), side = self.evidence.blocks
        whole = np.full(size[::-1], beyond)
        whole[top:bottom, left:right] = refine(cells, side, (bottom - top, right - left))
        return whole


def analyze(picture: Picture, hints: Hints) -> Maze:
    if hints.threshold is not None or _is_flat(picture):
        advice = f"Scale it down, or save it in two colors and give {option(outside='open')}."
        check_size("The picture needs analysis and", *picture.pixels.shape[1::-1], MAX_ANALYZED, advice)
    image, given = _colors_of(picture), given_cells(hints, picture.pixels.shape)
    unanswered = erase_answer(image) if hints.threshold is None else None
    image = unanswered or image
    found = _first_that_fits(decode(unanswered.copy()) if unanswered else picture, image, hints, given)
    evidence, outline, _ = found
    side = evidence.blocks.side
    corridor, outside = outline.corridor * side, found.on_picture(outline.margin, image.size, True)
    ends = _ends(found, image, outside, hints)
    places, beyond = ends.places, margin(outside, corridor)
    for cell in given:
        if all(math.dist(cell, place.cell) > place.reach for place in places) and (floor := _floor_by(found, cell)):
            places += (Place(floor, "the nearest floor", math.dist(floor, cell)),)
    strays = count_strays(beyond, places, given)
    closed = hints.outside == "closed" or (hints.outside == "auto" and _keeps_in(outline, strays))
    keep_out = beyond if closed and outside.any() else None
    notes = ["they are told by their shapes, not by one shade"] * (evidence.walls.source == "network")
    notes += ["an answer that is drawn in it is passed over"] * bool(unanswered)
    notes += [f"read in blocks of {side} px"] * (side > 1)
    return Maze(
        found.on_picture(outline.floor if closed else ~outline.walls, image.size, not closed),
        ends=ends._replace(places=places),
        profile=PICTURE,
        picture=picture,
        reading=describe(evidence.light_walls, hints.threshold, notes, keep_out is not None),
        keep_out=keep_out,
        corridor_width=corridor if outline.enclosed and corridor > NARROW else None,
        readings=_readings(evidence, outline, closed) if hints.threshold is None else None,
    )


def _is_flat(picture: Picture) -> bool:
    return picture.palette is not None and len(picture.palette) <= FLAT_COLORS


def _colors_of(picture: Picture) -> Image.Image:
    image = Image.fromarray(picture.pixels)
    if picture.palette is None:
        return image
    image.putpalette(picture.palette.tobytes())
    return image.convert("RGB")


def _first_that_fits(picture: Picture, image: Image.Image, hints: Hints, given: list[Cell]) -> Topology:
    """Exact evidence if it is enough, from glyphs, flat colors or a board of tiles; otherwise the network's."""
    if hints.threshold is None and (glyphs := find_glyphs(image)):
        if not (typed := read_typed(image, glyphs) or read_board(image, hints, given)):
            raise MazeError("This seems to be a picture of text, and its walls cannot be told. Give the text itself.")
        return Topology.of(typed, hints)
    is_crisp = hints.threshold is not None or _is_flat(picture)
    crisp = Topology.of(read_crisp(picture, image, hints, given), hints) if is_crisp else None
    if crisp and crisp.is_plain:
        return crisp
    may_be_board = hints.threshold is None and (picture.palette is None or len(picture.palette) > 2)
    if may_be_board and (tiled := read_board(image, hints, given)):
        board = Topology.of(tiled, hints)
        if len(given) > 1 or choose_pair(board.candidates):
            return board
    if crisp:
        return Topology.of(with_network(crisp.evidence, picture, hints, given), hints)
    shaded = Topology.of(read_shaded(image, hints, given), hints)
    if beyond_the_crop := shaded.cut_corridors(image.size):
        return Topology.of(read_shaded(image, hints, [*given, *beyond_the_crop]), hints)
    return shaded


def _ends(found: Topology, image: Image.Image, outside: Mask, hints: Hints) -> Ends:
    evidence, outline, candidates = found
    blocks, floor = evidence.blocks, outline.floor
    if evidence.walls.source == "network" and (evidence.walls.blur > BLURRED or outline.corridor <= NARROW):
        return Ends(doubt="the picture is too unclear to tell walls from floor")
    if evidence.walls.source != "colors" and not hints.walls and _may_be_swapped(outline):
        return Ends(doubt=f"either color could be the walls. Use {option(walls='dark')} or {option(walls='light')}")
    places = tuple(
        Place(blocks.to_picture(place.cell), name_of(place, "a"), (place.radius + 1) * blocks.side)
        for place in sorted(candidates, key=lambda place: (not place.leads_on, place.cell[::-1]))
    )
    walls = found.on_picture(outline.walls, image.size, False)

    def signed(place: Candidate) -> Candidate:
        sense = sense_of(image, walls, outside, blocks.to_picture(place.cell), outline.corridor * blocks.side)
        return place._replace(sense=sense, score=min(place.score * SIGNED ** abs(sense), 1))

    candidates = sorted([*map(signed, candidates[:MOST_SIGNED]), *candidates[MOST_SIGNED:]], key=lambda end: -end.score)
    if not (pair := choose_pair(candidates)):
        return Ends(places=places)
    if evidence.walls.blur > BLURRED and {place.color for place in pair} != {"green", "red"}:
        return Ends(places=places)
    one, other = (place.cell for place in pair)
    is_meant = evidence.walls.source != "colors" or all(place.color for place in pair)  # the judgment sees to those
    if not (is_meant or joins(floor, [one], [other], False) or is_barred(floor, one, other, outline.corridor)):
        return Ends(places=places, doubt="the likeliest ends lead neither to each other nor to most of the floor")
    start, goal, is_told = in_order(pair)
    return Ends(
        blocks.to_picture(start.cell), (blocks.to_picture(goal.cell),), origin_of(start, goal), not is_told, places
    )


def _may_be_swapped(outline: Outline) -> bool:
    """Whether the walls are as wide as the corridors, and make a more whole maze than the floor does."""
    is_alike = outline.corridor / ALIKE < typical_widths(outline.walls).true < ALIKE * outline.corridor
    return is_alike and wholeness(outline.floor) < 0.6 and wholeness(outline.walls) > WHOLE


def _floor_by(found: Topology, pixel: Cell) -> Cell | None:
    """For a given end on a loose dot, at the edge of the margin, or on what may not be a wall: the floor beside it."""
    (evidence, outline, _), blocks = found, found.evidence.blocks
    x, y = cell = blocks.to_grid(pixel)
    if outline.floor[y, x] or not outline.is_intricate or outline.corridor <= NARROW:
        return None
    pieces, areas = components(outline.walls, diagonal=True)
    is_dot = 0.05 < areas[pieces[y, x]] / outline.corridor**2 < 1 and areas.max() > 20 * areas[pieces[y, x]]
    if outline.walls[y, x] and evidence.walls.certain[y, x] and not is_dot:
        return None
    near = [blocks.to_picture(floor) for floor in nearest_cells(outline.floor, [cell])]
    return near[0] if near and math.dist(near[0], pixel) <= 0.75 * outline.corridor * blocks.side else None


def _keeps_in(outline: Outline, strays: int) -> bool:
    """An end far out in the margin is a slip in a puzzle, unless it stands before the only way in."""
    return not strays or (
        outline.enclosed and not (strays == len(outline.gaps) == 1 and wholeness(outline.floor) > WHOLE)
    )


def _readings(evidence: Evidence, outline: Outline, closed: bool) -> Readings | None:
    """None where nothing is in doubt."""
    walls, hidden = evidence.walls, hiding_places(evidence.solid, outline.walls, outline.corridor) & ~outline.margin
    hidden |= evidence.hidden
    if not (walls.rivals or hidden.any()):
        return None
    likely, possible, certain, *rivals = (
        np.where(outline.margin, closed, each) for each in (outline.walls, walls.possible, walls.certain, *walls.rivals)
    )
    walls = walls._replace(likely=likely, possible=possible, certain=certain, rivals=tuple(rivals))
    return Readings(evidence.blocks, walls, hidden, outline.corridor)
