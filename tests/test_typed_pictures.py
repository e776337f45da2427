"""Screenshots of text mazes."""

import io

import numpy as np
import pytest
from drawn_mazes import draw_maze
from PIL import Image, ImageDraw, ImageFont
from refusals import refused

import astarcli
from astarcli.read.picture.glyphs import find_glyphs

WIDTH, HEIGHT = 11, 23  # of a character
TOP = 2  # lines above the maze
MAZE = astarcli.generate(9, 7, seed=2)
ROUTE = set(map(tuple, astarcli.solve(MAZE, connectivity=4).path.tolist()))


def screenshot(lines, factor=1, format="PNG"):
    lines = ["", "$ python show_maze.py --big", *lines, "Done in 42 ms"]
    image = Image.new("RGB", (WIDTH * (max(map(len, lines)) + 9), HEIGHT * (len(lines) + 1)), (40, 12, 36))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(17)
    for y, line in enumerate(lines):
        for x, character in enumerate(line):
            pen.text(((x + 1.5) * WIDTH // 1, (y + 0.75) * HEIGHT // 1), character, "white", font, "ms")
    file = io.BytesIO()
    image.resize([round(side * factor) for side in image.size], Image.LANCZOS).save(file, format, quality=85)
    return file.getvalue()


def typed(cell):
    return ["".join(cell(x, y, is_floor) for x, is_floor in enumerate(row)) for y, row in enumerate(MAZE.cells)]


STYLES = {  # each cell's characters, and how many they are
    "hashes": (lambda x, y, is_floor: "# "[int(is_floor)], 1),
    "doubled": (lambda x, y, is_floor: "  " if is_floor else "##", 2),
    "spaced dots": (lambda x, y, is_floor: ". " if is_floor else "# ", 2),
    "digits": (lambda x, y, is_floor: "10"[int(is_floor)], 1),
    "lines": (lambda x, y, is_floor: " " if is_floor else "|" if y % 2 else "+-"[x % 2], 1),
    "solved": (lambda x, y, is_floor: "*" if (x, y) in ROUTE else "# "[int(is_floor)], 1),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("factor", "format"), [(1, "PNG"), (1.3, "JPEG")])
def test_no_route_slips_between_two_glyphs(style, factor, format):
    cell, across = STYLES[style]
    path = (astarcli.solve(screenshot(typed(cell), factor, format)).path + 0.5) / factor
    x = (path[:, 0] / WIDTH - 1 + (style == "spaced dots") / 2) // across
    cells = set(zip(x.astype(int).tolist(), (path[:, 1] // HEIGHT - TOP).astype(int).tolist(), strict=True))
    rooms = {(x, y) for x, y in cells if x % 2 and y % 2 and y < len(MAZE.cells)}
    assert rooms == {(x, y) for x, y in ROUTE if x % 2 and y % 2}


def test_letters_inside_are_the_ends():
    ends = {(3, 3): "S", (15, 11): "E"}
    lines = typed(
        lambda x, y, is_floor: ends.get((x, y), " " if is_floor and (x, y) not in (MAZE.start, MAZE.goal) else "#")
    )
    solution = astarcli.solve(screenshot(lines))
    assert {(x // WIDTH - 1, y // HEIGHT - TOP) for x, y in (solution.start, solution.goal)} == set(ends)


def test_underscores_are_walls_under_their_rooms():
    below = np.vstack([MAZE.cells[:1], MAZE.cells[2::2]])
    level = np.vstack([np.ones_like(below[:1]), MAZE.cells[1::2]])
    lines = np.where(~level, "|", np.where(~below & (np.arange(below.shape[1]) % 2 == 1), "_", " "))
    path = astarcli.solve(screenshot(["".join(line) for line in lines])).path
    visited = {(x // WIDTH - 1, 2 * (y // HEIGHT - TOP) - 1) for x, y in path.tolist()}
    assert {(x, y) for x, y in ROUTE if x % 2 and y % 2} <= visited


def test_glyphs_with_no_outer_wall_are_refused():
    field = np.random.default_rng(1).choice(["#", "."], (12, 30), p=(0.3, 0.7))
    with refused("picture of text.*Give the text itself"):
        astarcli.solve(screenshot(["".join(row) for row in field]), (20, 60), (300, 300))


def test_a_drawn_maze_with_a_digit_in_each_room_is_no_text():
    image = draw_maze(seed=1, pitch=30).image
    for y, x in np.ndindex(10, 10):
        ImageDraw.Draw(image).text((61 + 30 * x, 61 + 30 * y), "8", "black", ImageFont.load_default(16), "mm")
    assert find_glyphs(image) is None
