"""The evidence that fits a picture, with the outline, the candidates and the ends that follow from it."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from astarcli.advice import option
from astarcli.errors import MazeError
from astarcli.frame import Cell
from astarcli.grid.blocks import refine
from astarcli.grid.morphology import wholeness
from astarcli.grid.outline import Outline, find_outline
from astarcli.grid.regions import joins
from astarcli.grid.widths import NARROW, typical_widths
from astarcli.maze import Ends, Mask, Place
from astarcli.read.hints import Hints
from astarcli.read.picture.answer import erase_answer
from astarcli.read.picture.board import read_board
from astarcli.read.picture.candidates import Candidate, find_candidates
from astarcli.read.picture.crisp import read_crisp, with_network
from astarcli.read.picture.decode import FLAT_COLORS, decode
from astarcli.read.picture.ends import choose_pair, in_order, name_of, origin_of
from astarcli.read.picture.evidence import LIKELY, Evidence
from astarcli.read.picture.glyphs import find_glyphs
from astarcli.read.picture.judgment import BLURRED, is_barred
from astarcli.read.picture.page_frame import without_frame
from astarcli.read.picture.paint import hiding_places
from astarcli.read.picture.polarity import ALIKE
from astarcli.read.picture.shaded import read_shaded
from astarcli.read.picture.signs import sense_of
from astarcli.read.picture.typed import read_typed
from astarcli.sources.picture import Picture
from astarcli.sources.readings import Readings

WHOLE = 0.9  # of the floor, in one region
SIGNED, MOST_SIGNED = 1.3, 5  # what a sign multiplies a score by, and how many are looked at


class Topology(NamedTuple):
    image: Image.Image
    evidence: Evidence
    outline: Outline
    candidates: list[Candidate]
    was_answered: bool = False  # then the image is without that line

    @classmethod
    def of(cls, image: Image.Image, evidence: Evidence, hints: Hints) -> "Topology":
        evidence = without_frame(evidence, evidence.walls.likely)
        is_exact, closed = evidence.walls.source == "colors", hints.outside == "closed"
        outline = find_outline(evidence.walls.likely, evidence.margin > LIKELY, is_exact, closed)
        return cls(image, evidence, outline, find_candidates(evidence, outline))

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

    def cut_corridors(self) -> list[Cell]:
        """A pixel well beyond each gap that lies at the edge of the crop, where the picture and the maze go on."""
        blocks, size, pixels = self.evidence.blocks, self.image.size, []
        low, high = np.reshape(blocks.box, (2, 2))
        near = self.outline.corridor * blocks.side / 2
        for gap in (np.array(blocks.to_picture(gap.middle)) for gap in self.outline.gaps if gap.leads_on):
            outward = ((gap > high - near) & (high < size)) * 1 - ((gap < low + near) & (low > 0))
            x, y = (gap + outward * (high - low) // 4).clip(0, np.subtract(size, 1)).tolist()
            pixels += [(x, y)] * bool(outward.any())
        return pixels

    @property
    def hidden(self) -> Mask:
        """Where a wall may lie unseen."""
        evidence, outline = self.evidence, self.outline
        return (hiding_places(evidence.solid, outline.walls, outline.corridor) & ~outline.margin) | evidence.hidden

    def readings(self, closed: bool) -> Readings:
        outline, walls = self.outline, self.evidence.walls
        likely, possible, certain, *rivals = (
            np.where(outline.margin, closed, each) for each in (outline.walls, *walls[1:3], *walls.rivals)
        )
        walls = walls._replace(likely=likely, possible=possible, certain=certain, rivals=tuple(rivals))
        return Readings(self.evidence.blocks, walls, self.hidden, outline.corridor)

    def on_picture(self, cells: Mask, beyond: bool) -> Mask:
        (left, top, right, bottom), side = self.evidence.blocks
        whole = np.full(self.image.size[::-1], beyond)
        whole[top:bottom, left:right] = refine(cells, side, (bottom - top, right - left))
        return whole


def is_crisp(picture: Picture, hints: Hints) -> bool:
    return hints.threshold is not None or (picture.palette is not None and len(picture.palette) <= FLAT_COLORS)


def find_topology(picture: Picture, hints: Hints, given: list[Cell]) -> Topology:
    image = _colors_of(picture)
    if hints.threshold is None and (erased := erase_answer(image)):
        return _first_that_fits(decode(erased.copy()), erased, hints, given)._replace(was_answered=True)
    return _first_that_fits(picture, image, hints, given)


def _colors_of(picture: Picture) -> Image.Image:
    image = Image.fromarray(picture.pixels)
    if picture.palette is None:
        return image
    image.putpalette(picture.palette.tobytes())
    return image.convert("RGB")


def _first_that_fits(picture: Picture, image: Image.Image, hints: Hints, given: list[Cell]) -> Topology:
    """Exact evidence if it is enough, from glyphs, flat colors or a board of tiles; otherwise the network's."""
    if hints.threshold is None and (glyphs := find_glyphs(image)):
        if typed := read_typed(image, glyphs) or read_board(image, hints, given):
            return Topology.of(image, typed, hints)
        if not glyphs.are_strokes:
            raise MazeError("This seems to be a picture of text, and its walls cannot be told. Give the text itself.")
    crisp = Topology.of(image, read_crisp(picture, image, hints, given), hints) if is_crisp(picture, hints) else None
    if crisp and crisp.is_plain:
        return crisp
    may_be_board = hints.threshold is None and (picture.palette is None or len(picture.palette) > 2)
    if may_be_board and (tiled := read_board(image, hints, given)):
        board = Topology.of(image, tiled, hints)
        if len(given) > 1 or choose_pair(board.candidates):
            return board
    if crisp:
        return Topology.of(image, with_network(crisp.evidence, picture, hints, given), hints)
    shaded = Topology.of(image, read_shaded(image, hints, given), hints)
    if beyond_the_crop := shaded.cut_corridors():
        return Topology.of(image, read_shaded(image, hints, [*given, *beyond_the_crop]), hints)
    return shaded


def find_ends(found: Topology, hints: Hints) -> Ends:
    image, evidence, outline, candidates, _ = found
    blocks, floor = evidence.blocks, outline.floor
    if evidence.walls.source == "network" and (evidence.walls.blur > BLURRED or outline.corridor <= NARROW):
        return Ends(doubt="the picture is too unclear to tell walls from floor")
    if evidence.walls.source != "colors" and not hints.walls and _may_be_swapped(outline):
        return Ends(doubt=f"either color could be the walls. Use {option(walls='dark')} or {option(walls='light')}")
    places = tuple(
        Place(blocks.to_picture(place.cell), name_of(place, "a"), (place.radius + 1) * blocks.side)
        for place in sorted(candidates, key=lambda place: (not place.leads_on, place.cell[::-1]))
    )
    walls, outside = found.on_picture(outline.walls, False), found.on_picture(outline.margin, True)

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
