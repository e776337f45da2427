"""Frames, pellets, and dashed or hollow walls, none of which may change a route."""

import numpy as np
import pytest
from drawn_mazes import compressed, draw_maze, padded, scaled
from PIL import Image, ImageDraw
from scipy import ndimage

import astarcli
from astarcli.read.picture.judgment import find_doubt
from astarcli.sources.readings import Blocks, Readings, Walls


@pytest.mark.parametrize(
    ("gap", "color", "width"), [(0.7, "black", 3), (1, "black", 2), (1.2, "gray", 1), (1, "blue", 4)]
)
@pytest.mark.parametrize("spoiled", [lambda drawn: drawn, lambda drawn: compressed(scaled(drawn, 0.85), 85)])
def test_the_route_keeps_out_of_the_way_between_a_maze_and_its_frame(gap, color, width, spoiled):
    drawn = spoiled(padded(padded(draw_maze(seed=5, pitch=28, wall=3, margin=gap), width, color), 12))
    assert drawn.is_followed_by(astarcli.solve(drawn.file()).path)
    assert drawn.is_followed_by(astarcli.solve(drawn.file(), drawn.room(1), drawn.room(-1)).path)


def test_a_mark_in_that_way_makes_it_part_of_the_maze():
    drawn = padded(padded(draw_maze(seed=5, pitch=28, wall=3, margin=1), 3, "black"), 12)
    start, goal = (30, drawn.image.height // 2), drawn.room(12)
    for end, color in ((start, (20, 170, 20)), (goal, (220, 20, 20))):
        ImageDraw.Draw(drawn.image).circle(end, 8, color)
    solution = astarcli.solve(drawn.file())
    assert solution.start == pytest.approx(start, abs=3) and solution.goal == pytest.approx(goal, abs=3)


def test_a_pellet_in_every_room_is_no_end():
    drawn = draw_maze(seed=3, pitch=28, wall=3)
    for y, x in np.ndindex(10, 10):
        ImageDraw.Draw(drawn.image).circle((57 + 28 * x, 57 + 28 * y), 3, "gray")
    solution = astarcli.solve(drawn.file())
    assert "ends from the two openings" in solution.reading and drawn.is_followed_by(solution.path)
    assert len(solution.maze.ends.places) == 2


def test_no_route_goes_between_the_dashes_of_a_wall():
    drawn = draw_maze(seed=3, pitch=40, wall=2)
    y, x = np.indices(drawn.image.size[::-1])
    dashed = (np.asarray(drawn.image)[..., 0] > 127) | ((x + y) % 10 > 6)
    drawn = drawn.with_image(Image.fromarray(dashed))
    assert drawn.is_followed_by(astarcli.solve(drawn.file(), drawn.room(1), drawn.room(-1)).path)


def test_the_two_halves_of_hollow_walls_are_no_barred_maze():
    solid = np.asarray(draw_maze(seed=3, size=8, pitch=32, wall=11, margin=0.5).image)[..., 0] < 128
    inside = ndimage.binary_erosion(solid, iterations=2)
    halves = ndimage.label(inside)[0]
    ends = (tuple(np.argwhere(halves == half)[40][::-1]) for half in (1, 2))
    walls = Walls(~inside, ~inside, ~inside, (~inside,), "ink")
    readings = Readings(Blocks((0, 0, *inside.shape[::-1])), walls, np.zeros_like(inside), 7)
    assert "too unclear" in find_doubt(readings, list(ends))
