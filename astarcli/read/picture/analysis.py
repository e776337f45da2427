"""Any picture that the flat reader passes on: evidence, then topology, and what they found as a maze."""

import math
from dataclasses import replace

from astarcli.advice import option
from astarcli.frame import Cell
from astarcli.grid.morphology import components, wholeness
from astarcli.grid.nearest import nearest_cells
from astarcli.grid.outline import Outline
from astarcli.grid.widths import NARROW
from astarcli.limits import check_size
from astarcli.maze import PICTURE, Maze, Place
from astarcli.read.hints import Hints
from astarcli.read.picture.decode import MAX_ANALYZED
from astarcli.read.picture.judgment import find_doubt
from astarcli.read.picture.places import count_strays, describe, given_cells, margin, stops_of
from astarcli.read.picture.topology import WHOLE, Topology, find_ends, find_topology, is_crisp
from astarcli.sources.picture import Picture


def analyze(picture: Picture, hints: Hints) -> Maze:
    if is_crisp(picture, hints):
        advice = f"Scale it down, or save it in two colors and give {option(outside='open')}."
        check_size("The picture needs analysis and", picture.pixels.shape[1], len(picture.pixels), MAX_ANALYZED, advice)
    given = given_cells(hints, picture.pixels.shape)
    found = find_topology(picture, hints, given)
    maze = _maze(picture, found, hints, given)
    if len(given) > 2 or found.evidence.walls.source == "colors" or maze.readings is None:
        return maze
    stops = stops_of(maze.ends, given)
    if stops and not find_doubt(maze.readings, stops):
        return replace(maze, readings=maze.readings._replace(borne_out=stops))
    from astarcli.read.picture.closer import look_closer  # loads more of SciPy

    closer = look_closer(found, hints, given)
    return _maze(picture, closer, hints, given) if closer else maze


def _maze(picture: Picture, found: Topology, hints: Hints, given: list[Cell]) -> Maze:
    ends = find_ends(found, hints)
    evidence, outline = found.evidence, found.outline
    side = evidence.blocks.side
    corridor, outside = outline.corridor * side, found.on_picture(outline.margin, True)
    places, beyond = ends.places, margin(outside, corridor)
    for cell in given:
        if all(math.dist(cell, place.cell) > place.reach for place in places) and (floor := _floor_by(found, cell)):
            places += (Place(floor, "the nearest floor", math.dist(floor, cell)),)
    strays = count_strays(beyond, places, given)
    closed = hints.outside == "closed" or (hints.outside == "auto" and _keeps_in(outline, strays))
    keep_out = beyond if closed and outside.any() else None
    notes = ["they are told by their shapes, not by one shade"] * (evidence.walls.source == "network")
    notes += ["an answer that is drawn in it is passed over"] * found.was_answered
    notes += [f"read in blocks of {side} px"] * (side > 1)
    is_judged = hints.threshold is None and (evidence.walls.rivals or found.hidden.any())
    return Maze(
        found.on_picture(outline.floor if closed else ~outline.walls, not closed),
        ends=ends._replace(places=places),
        profile=PICTURE,
        picture=picture,
        reading=describe(evidence.light_walls, hints.threshold, notes, keep_out is not None),
        keep_out=keep_out,
        corridor_width=corridor if outline.enclosed and corridor > NARROW else None,
        readings=found.readings(closed) if is_judged else None,
    )


def _floor_by(found: Topology, pixel: Cell) -> Cell | None:
    """For a given end on a loose dot, at the edge of the margin, or on what may not be a wall: the floor beside it."""
    evidence, outline, blocks = found.evidence, found.outline, found.evidence.blocks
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
