"""Screenshots of boards of tiles, and mazes whose end rooms are filled with color."""

import io

import numpy as np
import pytest
from drawn_mazes import compressed, draw_maze, scaled
from PIL import Image, ImageDraw

import astarcli

PITCH = 24
RIM = 37  # of window, round the board


def tile(color, lines=None):
    image = Image.new("RGB", (PITCH, PITCH), color)
    if lines:
        ImageDraw.Draw(image).line((0, PITCH, 0, 0, PITCH, 0), lines)
    return image


def bricks():
    image = tile((150, 70, 50))
    pen = ImageDraw.Draw(image)
    for row, y in enumerate(range(0, PITCH, PITCH // 3)):
        pen.line((0, y, PITCH, y), (200, 190, 170), 2)
        pen.line((x := 4 + row % 2 * PITCH // 2, y, x, y + PITCH // 3), (200, 190, 170), 2)
    return image


def ground(color):
    rough = np.random.default_rng(0).normal(0, 12, (PITCH, PITCH, 1))
    return Image.fromarray((rough + color).clip(0, 255).astype(np.uint8))


def with_dot(floor, color, radius=0.35):
    image = floor.copy()
    ImageDraw.Draw(image).circle((PITCH / 2, PITCH / 2), radius * PITCH, color)
    return image


STYLES = {  # a wall, and the floor
    "ruled": (tile((40, 40, 60), "gray"), tile("white", "gray")),
    "bricks": (bricks(), ground((90, 150, 80))),
    "dark theme": (tile((90, 100, 130), (20, 20, 25)), tile((35, 35, 45), (20, 20, 25))),
}


def screenshot(maze, style, figures=(), factor=1.3):
    """In a window, scaled and compressed. `figures` are tiles to put at cells."""
    wall, floor = STYLES[style]
    height, width = maze.cells.shape
    image = Image.new("RGB", (width * PITCH + 2 * RIM, height * PITCH + 2 * RIM), (225, 225, 230))
    tiles = {(x, y): floor if is_floor else wall for (y, x), is_floor in np.ndenumerate(maze.cells)}
    tiles |= {maze.start: with_dot(floor, (40, 90, 240)), maze.goal: with_dot(floor, (250, 200, 20)), **dict(figures)}
    for (x, y), each in tiles.items():
        image.paste(each, (RIM + x * PITCH, RIM + y * PITCH))
    file = io.BytesIO()
    image.resize([round(side * factor) for side in image.size], Image.BICUBIC).save(file, "JPEG", quality=85)
    return file.getvalue()


def tiles_of(solution, factor=1.3):
    return set(map(tuple, (((solution.path + 0.5) / factor - RIM) // PITCH).astype(int).tolist()))


def true_tiles(maze):
    return set(map(tuple, astarcli.solve(maze, connectivity=4).path.tolist()))


def maze_of(seed):
    return astarcli.generate(9, 7, seed=seed, ends="farthest")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("factor", [0.7, 1, 1.3])
def test_a_board_is_solved_tile_for_tile(style, factor):
    maze = maze_of(3)
    solution = astarcli.solve(screenshot(maze, style, factor=factor), connectivity=4, center=True)
    assert tiles_of(solution, factor) == true_tiles(maze)


@pytest.mark.parametrize("style", STYLES)
def test_coins_on_a_board_are_neither_ends_nor_walls(style):
    maze = maze_of(4)
    coin = with_dot(STYLES[style][1], (240, 120, 200), 0.2)
    cells = [tuple(cell) for cell in astarcli.solve(maze, connectivity=4).path[3:-3:5].tolist()]
    solution = astarcli.solve(screenshot(maze, style, dict.fromkeys(cells, coin)), connectivity=4, center=True)
    assert tiles_of(solution) == true_tiles(maze)


@pytest.mark.parametrize("style", STYLES)
def test_no_route_slips_between_the_tiles_of_a_wall(style):
    maze = maze_of(5)
    path = astarcli.solve(maze, connectivity=4).path.tolist()
    file = screenshot(maze, style, {tuple(path[len(path) // 4 * 2 + 1]): STYLES[style][0]})
    assert not astarcli.solve(file, walls="light" if style == "dark theme" else "dark").found


def test_given_ends_on_a_board_may_lie_at_the_corners_of_their_tiles():
    maze = maze_of(6)
    path = astarcli.solve(maze, connectivity=4).path[2:-2]
    start, goal = (tuple((RIM + PITCH * cell).tolist()) for cell in path[[0, -1]])
    solution = astarcli.solve(screenshot(maze, "ruled", factor=1), start, goal, connectivity=4)
    assert tiles_of(solution, 1) == set(map(tuple, path.tolist()))


@pytest.mark.parametrize("seed", range(6))
def test_the_thin_walls_beside_a_filled_room_stay(seed):
    drawn = draw_maze(seed=seed, ends=("white", "white"), wall=1)
    pixels, rooms = np.array(drawn.image), np.asarray(drawn.route)
    for number, color in ((1, (0, 160, 0)), (rooms.max(), (200, 0, 0))):
        pixels[rooms == number] = (pixels[rooms == number] / 255 * color).round()
    drawn = compressed(scaled(drawn.with_image(Image.fromarray(pixels)), 1.2), 85)
    assert drawn.is_followed_by(astarcli.solve(drawn.file()).path)
