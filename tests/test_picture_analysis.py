"""Mazes of our own, drawn and then spoiled, whose true route is known."""

import io
import math
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, reduce

import numpy as np
import pytest
from drawn_mazes import (
    blurred,
    captioned,
    compressed,
    cross,
    draw_maze,
    framed,
    noisy,
    on_a_desk,
    on_graph_paper,
    padded,
    rotated,
    scaled,
    shaded,
    turned,
    watermarked,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps
from refusals import refused

import astarcli
from astarcli import MazeError
from astarcli.api.render_solution import draw
from training.tilings import hexagons, rings, squares, triangles

drawn_once = cache(draw_maze)
BLUE, RED = (30, 60, 220), (230, 30, 30)


def solved(drawn, *ends, **flags):
    return astarcli.solve(astarcli.load(drawn.file(compress_level=0), *ends, **flags), *ends)


def with_pen(drawn):
    drawn = drawn.with_image(drawn.image.copy())
    return drawn, ImageDraw.Draw(drawn.image)


def in_the_margin(drawn, room, distance):
    """A point outside the opening of the first or last room of a square maze."""
    return tuple((drawn.room(room) + distance * drawn.outward[room]).round().astype(int).tolist())


SPOILERS = {
    "clean": [],
    "caption": [captioned],
    "page frame": [framed, captioned],
    "small": [partial(scaled, factor=0.45)],
    "turned": [partial(rotated, degrees=17)],
    "JPEG": [partial(compressed, quality=35)],
    "watermark": [watermarked],
    "graph paper": [on_graph_paper],
    "photo": [on_a_desk, partial(rotated, degrees=3), blurred, shaded, noisy, compressed],
    "sharp shadow": [partial(shaded, edge=0.05)],
}


@pytest.mark.parametrize("shape", [squares, hexagons, triangles, rings, cross])
@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_spoiled_maze_of_any_shape_is_solved_by_its_openings(shape, spoiler):
    drawn = reduce(lambda drawn, spoil: spoil(drawn), SPOILERS[spoiler], drawn_once(shape, 12, seed=1))
    assert drawn.is_followed_by(solved(drawn).path)


@pytest.mark.parametrize(
    "style",
    [
        {"ink": "white", "paper": "black"},
        {"ink": "#e8e8d0", "paper": "#203060", "margin": 0},
        {"ink": "#c0208a", "wall": 8},
        {"ink": "navy", "paper": "wheat"},
        {"ink": "#999", "wall": 1},
        {"inner_ink": "#ccc"},
        {"inner_ink": "#3060d0"},
    ],
    ids=str,
)
def test_walls_of_any_color_hold(style):
    drawn = compressed(rotated(draw_maze(rings, 12, seed=2, **style), 5), 80)
    assert drawn.is_followed_by(solved(drawn).path)


@settings(max_examples=25)
@given(
    shape=st.sampled_from([squares, hexagons, triangles, rings]),
    seed=st.integers(0, 999),
    ends=st.sampled_from(["openings", ("green", "red")]),
    way=st.sampled_from(Image.Transpose),
    factor=st.floats(0.6, 3),
    quality=st.integers(50, 95),
)
def test_flips_turns_rescaling_and_jpeg_never_change_the_answer(shape, seed, ends, way, factor, quality):
    drawn = compressed(scaled(turned(draw_maze(shape, 9, seed, ends=ends), way), factor), quality)
    assert drawn.is_followed_by(solved(drawn).path)


def test_a_large_photo_is_read_in_blocks():
    drawn = shaded(scaled(drawn_once(squares, 12, seed=1), 7))
    solution = solved(drawn)
    assert drawn.is_followed_by(solution.path)
    assert any(note.startswith("read in blocks of") for note in solution.maze.reading)
    assert solution.maze.corridor_width == pytest.approx(18 * 7, rel=0.1)


@pytest.mark.parametrize("colors", [("green", "red"), (BLUE, RED), ("#005000", BLUE)], ids=str)
@pytest.mark.parametrize("paper", ["white", "black"])
def test_two_marks_are_the_ends_in_their_order(colors, paper):
    ink = "black" if paper == "white" else "white"
    drawn = compressed(draw_maze(seed=4, ends=colors, ink=ink, paper=paper), 85)
    solution = solved(drawn)
    assert drawn.is_followed_by(solution.path)
    assert abs(solution.path[[0, -1]] - [drawn.room(1), drawn.room(-1)]).max() <= 3


def test_a_ring_round_a_mark_is_not_a_wall():
    drawn, pen = with_pen(draw_maze(seed=4, ends=("green", "red"), pitch=30))
    for room in (1, -1):
        pen.circle(drawn.room(room), 9, outline="black", width=2)
    assert drawn.is_followed_by(solved(drawn).path)


def test_one_opening_leads_to_the_central_room():
    drawn = captioned(draw_maze(rings, 14, seed=5, ends="center"))
    solution = solved(drawn)
    assert drawn.is_followed_by(solution.path)
    assert abs(solution.path[-1] - drawn.room(-1)).max() <= 3


def test_colored_arrows_give_the_openings_an_order_and_words_do_not_move_them():
    plain = drawn_once(squares, 12, seed=1)
    for first, last in ((1, -1), (-1, 1)):
        drawn, pen = with_pen(plain)
        pen.regular_polygon((in_the_margin(drawn, first, 26), 8), 3, fill="green")
        pen.regular_polygon((in_the_margin(drawn, last, 26), 8), 3, fill="red")
        assert abs(solved(drawn).path[0] - drawn.room(first)).max() < drawn.pitch
    drawn, pen = with_pen(padded(plain, 30))
    for room, word, color in ((1, "start", "green"), (-1, "finish", "red")):
        pen.text(in_the_margin(drawn, room, 40), word, color, ImageFont.load_default(16), "mm")
    assert solved(drawn).maze.ends.origin == "the two openings"


def test_a_letter_in_an_opening_does_not_block_it():
    drawn, pen = with_pen(draw_maze(seed=1, wall=3))
    for room, letter in ((1, "S"), (-1, "E")):
        pen.text(in_the_margin(drawn, room, 10), letter, "black", ImageFont.load_default(15), "mm")
    assert drawn.is_followed_by(solved(drawn).path)


def test_a_light_frame_round_dark_corridors_is_the_wall_in_a_jpeg_too():
    cells = astarcli.generate(12, 9, seed=1).cells
    image = Image.fromarray(~cells).convert("RGB").resize((25 * 9, 19 * 9))
    maze = astarcli.load(drawn_once().with_image(image).file("JPEG"))
    assert np.array_equal(maze.cells[4::9, 4::9], cells)


def test_a_given_end_beside_an_opening_means_the_opening_and_one_far_off_is_refused():
    drawn = padded(drawn_once(squares, 12, seed=1), 100)
    assert drawn.is_followed_by(solved(drawn, in_the_margin(drawn, 1, 40), in_the_margin(drawn, -1, 40)).path)
    corners = (0, 0), (drawn.image.width - 1, 0)
    with refused("--outside open"):
        solved(drawn, *corners)
    assert solved(drawn, *corners, outside="open").steps == drawn.image.width - 1


def test_a_given_end_may_lie_on_a_black_dot_but_not_on_a_wall():
    drawn = draw_maze(seed=4, ends=("black", "black"))
    assert drawn.is_followed_by(solved(drawn, drawn.room(1), drawn.room(-1)).path)
    with pytest.raises(MazeError, match="on a wall"):
        solved(drawn, (31, 31), drawn.room(-1))


def test_a_maze_that_shows_no_ends_or_too_many_is_refused_with_its_candidates():
    drawn, pen = with_pen(draw_maze(seed=4, ends=("white", "white")))
    with refused(r"--to X,Y\.\nThe picture is 262 by 262 pixels"):
        solved(drawn)
    for left in (53, 113, 193):
        pen.rectangle((left, 28, left + 15, 33), "white")
    with refused(r"X,Y:(\n  [123]  an opening at \d+,\d+ \(top\)){3}\nThe picture"):
        solved(drawn)


def test_a_black_block_in_the_way_is_not_taken_for_a_third_mark():
    drawn, pen = with_pen(draw_maze(seed=4, ends=("green", "red")))
    x, y = drawn.room(len(np.unique(drawn.route)) // 2)
    pen.rectangle((x - 10, y - 10, x + 10, y + 10), "black")
    assert not astarcli.solve(replace(astarcli.load(drawn.file()), readings=None), drawn.room(1), drawn.room(-1))


def test_two_openings_that_reach_little_are_not_taken_for_a_barred_mazes_ends():
    lattice = Image.new("L", (500, 500), "white")
    pen, file = ImageDraw.Draw(lattice), io.BytesIO()
    for at in range(40, 461, 60):
        pen.line((40, at, 460, at), "black", 4)
        pen.line((at, 40, at, 460), "black", 4)
    pen.rectangle((104, 30, 156, 116), "white")
    pen.rectangle((344, 384, 396, 470), "white")
    lattice.save(file, "PNG")
    with pytest.raises(MazeError, match=r"neither to each other|too unclear"):
        astarcli.solve(file.getvalue())


@pytest.mark.parametrize("grain", [25, 40, 60, 100])
def test_a_picture_that_is_mostly_grain_gets_its_route_or_a_refusal(grain):
    drawn = noisy(draw_maze(seed=4, ink="#aaa", paper="#ccc"), grain)
    try:
        assert drawn.is_followed_by(solved(drawn, drawn.room(1), drawn.room(-1)).path)
    except MazeError as error:
        assert re.search("too grainy|too unclear", str(error))


def test_a_crack_in_a_wall_is_no_shortcut():
    drawn, pen = with_pen(drawn_once(squares, 12, seed=1))
    for y in range(45, 260, 20):
        pen.line((36, y, 265, y), "white", 2)
    assert drawn.is_followed_by(solved(blurred(drawn, 0.4)).path)


def test_an_answer_that_is_drawn_in_already_is_floor():
    drawn = drawn_once(squares, 12, seed=1)
    assert drawn.is_followed_by(astarcli.solve(astarcli.load(draw(solved(drawn)))).path)
    drawn, pen = with_pen(drawn)
    stops = [drawn.room(room) for room in range(1, np.max(drawn.route) + 1)]
    pen.line([in_the_margin(drawn, 1, 20), *stops, in_the_margin(drawn, -1, 20)], "red", 3)
    assert drawn.is_followed_by(solved(drawn).path)


def test_the_lines_of_a_ruled_board_are_not_walls():
    maze = astarcli.generate(7, 5, seed=1, ends="farthest")
    pixels = np.repeat(maze.cells[..., None], 3, axis=2) * np.uint8(255)
    pixels[maze.start[::-1]], pixels[maze.goal[::-1]] = (40, 200, 40), RED
    pixels = pixels.repeat(20, axis=0).repeat(20, axis=1)
    pixels[::20] = pixels[:, ::20] = 0
    solution = solved(drawn_once().with_image(Image.fromarray(pixels)))
    squares_visited = set(map(tuple, (solution.path // 20).tolist()))
    assert squares_visited == set(map(tuple, astarcli.solve(maze, connectivity=4).path.tolist()))


@pytest.mark.parametrize("shade", [0, 60], ids=["black", "two grays"])
def test_obstacles_in_a_field_have_no_outside_and_keep_their_exact_path(shade):
    pixels = np.full((90, 120), 255, np.uint8)
    pixels[20:22, 30:90] = pixels[68:70, 30:90] = pixels[20:70, 88:90] = pixels[20:35, 30:32] = 0
    pixels[40:50, 100:104] = pixels[5:9, 5:20] = shade
    solution = solved(drawn_once().with_image(Image.fromarray(pixels)), (80, 45), (95, 45))
    assert solution.cost == astarcli.solve(pixels == 255, (80, 45), (95, 45)).cost
    assert solution.maze.corridor_width is None


def test_a_narrow_gap_in_a_clean_floor_plan_is_a_way_through():
    floor = np.pad(np.ones((100, 140), bool), 2)
    floor[20:50, 70:72] = floor[52:85, 70:72] = floor[20:22, 20:120] = floor[83:85, 30:110] = False
    solution = solved(drawn_once().with_image(Image.fromarray(floor)), (40, 50), (100, 50))
    assert solution.cost == 60


def test_the_color_that_compression_leaves_on_thin_walls_is_not_paint():
    drawn = compressed(draw_maze(rings, 14, 1569, ends="center", pitch=12, wall=1.2, ink="navy", paper="wheat"), 90)
    solution = solved(drawn)
    assert drawn.is_followed_by(solution.path)
    assert solution.maze.ends.origin == "the opening and the central room"


def test_a_radius_keeps_clear_of_walls_and_not_of_the_margin():
    drawn = drawn_once(squares, 12, seed=1)
    assert drawn.is_followed_by(astarcli.solve(astarcli.load(drawn.file()), radius=6).path)


def test_a_red_mark_stays_whole_inside_a_ring():
    drawn = draw_maze(seed=4, ends=("green", "white"), pitch=40)
    x, y = drawn.room(-1)
    ImageDraw.Draw(drawn.image).rectangle((x - 17, y - 17, x + 17, y + 17), "red")
    answer = Image.open(io.BytesIO(draw(solved(drawn)))).convert("RGB")
    assert answer.crop((x - 17, y - 17, x + 17, y + 17)).getcolors() == [(34 * 34, (255, 0, 0))]
    around = np.asarray(answer.crop((x - 30, y - 30, x + 30, y + 30)))
    assert (around == (255, 0, 0)).all(axis=2).sum() > 35 * 35 + 100


def test_a_crisp_maze_of_any_outline_reads_back_as_it_was_made():
    y, x = np.mgrid[-7:8, -7:8]
    maze = astarcli.generate(mask=(abs(x) + abs(y) < 12) & (y > -5 - abs(x)), seed=2)
    again = astarcli.load(astarcli.export(maze, "png", corridor_width=15, wall_width=3))
    assert astarcli.describe(again).perfect
    assert astarcli.export(again, "plus") == astarcli.export(maze, "plus")


def test_a_frame_that_touches_the_maze_is_no_way_round_it():
    drawn, pen = with_pen(draw_maze(seed=1, margin=3))
    pen.line((0, 0, 61, 61), "black", 3)
    drawn = padded(padded(drawn, 3, "black"), 10)
    assert drawn.is_followed_by(solved(drawn).path)
    assert drawn.is_followed_by(solved(drawn, drawn.room(1), drawn.room(-1)).path)


@pytest.mark.parametrize("block", [1, 9])
@pytest.mark.parametrize("colors", [("black", "white"), ("#440154", "#fde725"), ("#fde725", "#440154")], ids=str)
def test_the_axes_of_a_plot_do_not_close_its_openings(block, colors):
    maze = astarcli.generate(12, 9, seed=1)
    image = ImageOps.colorize(Image.fromarray(maze.cells.repeat(block, 0).repeat(block, 1)).convert("L"), *colors)
    solution = solved(drawn_once().with_image(ImageOps.expand(ImageOps.expand(image, 1, "black"), 30, "white")))
    assert {((x - 31) // block, (y - 31) // block) for x, y in (solution.start, solution.goal)} == {
        maze.start,
        maze.goal,
    }


@pytest.mark.parametrize("invert", [False, True])
@pytest.mark.parametrize("colors", [((0, 255, 0), (255, 0, 0)), (BLUE, RED)], ids=str)
def test_a_block_maze_with_no_outer_wall_keeps_its_walls_in_either_polarity(invert, colors):
    cells = astarcli.generate(16, 10, "kruskal", seed=3).cells[1:-1, 1:-1]
    pixels = np.repeat((cells != invert)[..., None], 3, axis=2) * np.uint8(255)
    pixels[0, 0], pixels[-1, -1] = colors
    maze = solved(drawn_once().with_image(Image.fromarray(pixels.repeat(10, 0).repeat(10, 1)))).maze
    assert np.array_equal(maze.cells[5::10, 5::10], cells)


def test_figures_that_touch_the_outer_wall_are_not_marks():
    drawn, pen = with_pen(draw_maze(seed=1, margin=4))
    for corner, color in (((292, 70), "orange"), ((70, 292), BLUE)):
        pen.circle(corner, 18, color, "black", 3)
    assert solved(drawn).maze.ends.origin == "the two openings"


def test_a_windows_title_bar_is_no_wall_and_hides_no_mark():
    drawn, pen = with_pen(draw_maze(seed=4, ends=(BLUE, RED), margin=2.5))
    pen.rectangle((0, 0, drawn.image.width, 22), BLUE)
    pen.circle((12, 11), 6, "orange")
    assert drawn.is_followed_by(solved(drawn).path)


def test_a_star_does_not_hide_the_central_room():
    drawn, pen = with_pen(draw_maze(rings, 14, seed=5, ends="center"))
    pen.regular_polygon((drawn.room(-1), 17), 5, fill="black")
    assert drawn.is_followed_by(solved(drawn).path)
    assert drawn.is_followed_by(solved(drawn, drawn.room(1), drawn.room(-1)).path)


def test_ruled_paper_leaves_no_stubs_in_the_corridors():
    plain = draw_maze(seed=1, pitch=32, ink="#555")
    pixels = np.array(plain.image)
    for lines in (pixels[5::23], pixels[:, 5::23]):
        lines[:] = np.minimum(lines, 190)
    solution = solved(plain.with_image(Image.fromarray(pixels)))
    assert solution.cost == pytest.approx(solved(plain).cost, rel=0.02)


@pytest.mark.parametrize("seed", range(4))
def test_a_dark_mark_does_not_open_the_thin_wall_that_it_touches(seed):
    drawn, pen = with_pen(draw_maze(seed=seed, ends=("white", "white"), pitch=22, wall=1))
    for room, color in ((1, "navy"), (-1, "#900")):
        x, y = drawn.room(room)
        pen.rectangle((x - 9, y - 9, x + 10, y + 10), color)
    assert drawn.is_followed_by(solved(compressed(drawn, 70)).path)


def test_the_light_lines_of_a_board_open_no_wall():
    maze = astarcli.generate(9, 7, seed=1, ends="farthest")
    pixels = np.where(maze.cells[..., None], np.uint8([238] * 3), np.uint8(51))
    pixels[maze.start[::-1]], pixels[maze.goal[::-1]] = BLUE, RED
    pixels = pixels.repeat(16, axis=0).repeat(16, axis=1)
    pixels[::16] = pixels[:, ::16] = 187
    solution = solved(drawn_once().with_image(Image.fromarray(pixels)))
    assert np.array_equal(solution.maze.cells[8::16, 8::16][1:-1, 1:-1], maze.cells[1:-1, 1:-1])
    assert solution.steps > 8 * astarcli.solve(maze, connectivity=4).steps


@pytest.mark.parametrize("seed", range(3))
def test_a_stretch_of_a_rainbow_wall_is_no_mark(seed):
    drawn = draw_maze(size=8, seed=seed, pitch=16, wall=6)
    hues = Image.linear_gradient("L").rotate(90).resize(drawn.image.size).point(lambda hue: 0.8 * hue)
    rainbow = Image.merge("HSV", [hues, *(Image.new("L", hues.size, level) for level in (230, 217))]).convert("RGB")
    drawn = drawn.with_image(Image.composite(drawn.image, rainbow, drawn.image.convert("L")))
    assert drawn.is_followed_by(solved(drawn).path)


@pytest.mark.parametrize("way", Image.Transpose)
def test_a_barred_maze_gets_no_route_whichever_way_it_lies(way):
    drawn, pen = with_pen(draw_maze(seed=4, ends=("green", "red")))
    middle = np.max(drawn.route) // 2
    (x, y), (u, v) = drawn.room(middle), drawn.room(middle + 1)
    center, across = np.array([x + u, y + v]) / 2, np.array([v - y, u - x]) / 2
    pen.line([*center - across, *center + across], "black", 2)
    assert not solved(compressed(turned(drawn, way), 80)).found


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("radius", "opacity"), [(14, 160), (12, 255), (15, 255)])
def test_a_wide_mark_opens_no_wall(seed, radius, opacity):
    drawn = draw_maze(seed=seed, ends=("white", "white"))
    for room, color in ((1, (0, 200, 0)), (-1, RED)):
        ImageDraw.Draw(drawn.image, "RGBA").circle(drawn.room(room), radius, (*color, opacity))
    try:
        assert drawn.is_followed_by(solved(compressed(drawn, 80)).path)
    except MazeError:
        assert opacity == 255  # what it hides cannot be known


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("opacity", [110, 255])
def test_a_colored_watermark_opens_no_wall(seed, opacity):
    drawn = draw_maze(seed=seed, size=14, ends=("green", "red"))
    stamp = Image.new("L", drawn.image.size)
    ImageDraw.Draw(stamp).text((35, 130), "SAMPLE", opacity, font_size=64)
    drawn.image.paste((220, 0, 0), mask=stamp)
    try:
        assert drawn.is_followed_by(solved(compressed(drawn, 75)).path)
    except MazeError:
        assert opacity == 255


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("first", [1, -1])
def test_arrows_say_which_opening_is_the_start(seed, first):
    drawn, pen = with_pen(padded(draw_maze(seed=seed), 20))
    for room in (1, -1):
        tail, neck, tip = (
            np.array(in_the_margin(drawn, room, far)) for far in ((42, 27, 15), (15, 30, 42))[room != first]
        )
        side = 7 * drawn.outward[room][::-1]
        pen.line([*tail, *neck], "black", 4)
        pen.polygon([*tip, *neck + side, *neck - side], "black")
    solution = solved(drawn)
    assert abs(solution.path[0] - drawn.room(first)).max() < drawn.pitch
    assert not solution.maze.ends.interchangeable


def test_an_end_far_out_in_the_margin_is_never_moved_to_an_opening():
    drawn = padded(drawn_once(squares, 12, seed=1), 1500)
    with pytest.raises(MazeError, match="in the margin"):
        solved(drawn, in_the_margin(drawn, 1, 250), drawn.room(-1))


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_closed_outside_holds_even_round_a_trap(format):
    floor = np.full((90, 120), 255, np.uint8)
    floor[20:23, 30:90] = floor[67:70, 30:90] = floor[20:70, 87:90] = 0
    data = drawn_once().with_image(Image.fromarray(floor)).file(format)
    with pytest.raises(MazeError, match="in the margin"):
        astarcli.solve(data, (80, 45), (110, 45), outside="closed")


def test_a_route_that_another_look_disputes_is_refused_with_the_place():
    drawn = drawn_once(squares, 12, seed=1)
    maze = astarcli.load(drawn.file("JPEG", quality=90))
    x, y = maze.readings.blocks.to_grid(spot := drawn.room(np.max(drawn.route) // 2))
    barred = maze.readings.walls.likely.copy()
    barred[y - 12 : y + 12, x - 12 : x + 12] = True
    walls = maze.readings.walls._replace(rivals=(barred,), source="network")
    disputed = replace(maze, readings=maze.readings._replace(walls=walls, borne_out=()))
    for solve in (astarcli.solve, astarcli.compare, lambda maze: astarcli.Planner(maze).solve()):
        with pytest.raises(MazeError, match="whether there is a wall near") as refusal:
            solve(disputed)
        assert math.dist(spot, map(int, re.search(r"near (\d+),(\d+)", str(refusal.value)).groups())) < drawn.pitch
    assert astarcli.describe(disputed).found is None


def test_no_squeeze_is_advised_through_a_slanted_line():
    image = Image.new("1", (60, 60), 1)
    ImageDraw.Draw(image).line((0, 0, 59, 59), 0)
    solution = solved(drawn_once().with_image(image), (40, 10), (10, 40))
    assert not solution.found
    assert "squeeze" not in astarcli.explain(solution)


@pytest.mark.parametrize("seed", range(6))
def test_where_thin_walls_run_off_the_picture_its_edge_is_the_wall(seed):
    drawn = draw_maze(seed=seed, ends=("white", "white"))
    inside = 32, 32, drawn.image.width - 32, drawn.image.height - 32
    drawn = drawn._replace(image=drawn.image.crop(inside), route=drawn.route.crop(inside))
    assert np.array_equal(astarcli.load(drawn.file()).cells, np.asarray(drawn.image.convert("L")) > 128)


def test_a_mark_in_a_closed_room_is_not_moved_through_its_wall():
    drawn, pen = with_pen(draw_maze(seed=4, ends=("green", "red")))
    x, y = drawn.room(1)
    pen.rectangle((x - 10, y - 10, x + 11, y + 11), outline="black", width=2)
    maze = astarcli.load(drawn.file("JPEG", quality=85))
    assert math.dist(maze.start, (x, y)) < 3


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_marks_in_neighboring_rooms_are_two_ends(format):
    drawn, pen = with_pen(draw_maze(size=30, seed=1, pitch=12))
    for room, color in ((20, "green"), (21, "red")):
        pen.circle(drawn.room(room), 4, color)
    maze = astarcli.load(drawn.file(format, quality=90))
    assert abs(np.subtract([maze.start, maze.goal], [drawn.room(20), drawn.room(21)])).max() <= 2


def test_marks_of_one_pixel_come_before_openings():
    pixels = np.repeat(astarcli.generate(20, 20, seed=1).cells[..., None], 3, axis=2) * np.uint8(255)
    pixels[11, 31], pixels[21, 5] = BLUE, RED
    maze = astarcli.load(drawn_once().with_image(Image.fromarray(pixels)).file())
    assert (maze.start, maze.goal) == ((31, 11), (5, 21))


@pytest.mark.parametrize("seed", range(4))
def test_a_cameras_sharpening_opens_no_way_between_faint_walls_and_a_bold_one(seed):
    drawn = draw_maze(size=16, seed=seed, pitch=13, wall=1, inner_ink="#888", paper="#ccc")
    bold = draw_maze(size=16, seed=seed, pitch=13, wall=3, inner_ink="#ccc", paper="#ccc").image.crop((1, 1, 249, 249))
    image = ImageChops.darker(drawn.image, bold).filter(ImageFilter.SMOOTH).filter(ImageFilter.UnsharpMask(2, 150, 0))
    try:
        assert drawn.is_followed_by(solved(compressed(drawn.with_image(image), 85)).path)
    except MazeError as error:
        assert "whether there is a wall" in str(error)


def board(seed, wall, floor, side=24):
    """A maze of squares with a blue and an orange dot. `wall` and `floor` are colors, or the pixels of a square."""
    maze = astarcli.generate(7, 6, seed=seed, ends="farthest")
    squares = [np.broadcast_to(np.uint8(each), (side, side, 3)) for each in (wall, floor)]
    image = Image.fromarray(np.vstack([np.hstack([squares[int(cell)] for cell in row]) for row in maze.cells]))
    for end, color in ((maze.start, BLUE), (maze.goal, "orange")):
        ImageDraw.Draw(image).circle(np.add(end, 0.5) * side, side / 3, color)
    return maze, image


def follows_the_board(maze, image, side=24):
    solution = astarcli.solve(drawn_once().with_image(image).file("JPEG", quality=90))
    exact = astarcli.solve(maze.cells.repeat(side, 0).repeat(side, 1), solution.start, solution.goal)
    ends = {(x // side, y // side) for x, y in (solution.start, solution.goal)}
    return ends == {maze.start, maze.goal} and solution.cost == pytest.approx(exact.cost, rel=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_walls_of_brick_are_solid(seed):
    bricks = np.full((24, 24, 3), (150, 60, 40))
    bricks[::8] = bricks[:8, ::12] = bricks[8:16, 6::12] = bricks[16:, ::12] = (200, 190, 180)
    assert follows_the_board(*board(seed, bricks, (200, 220, 170)))


@pytest.mark.parametrize("seed", range(3))
def test_a_dark_theme_is_read(seed):
    assert follows_the_board(*board(seed, (52, 60, 78), (18, 18, 26)))


def with_dots(drawn, colors):
    """In rooms along the route, with the first and last color at its ends."""
    drawn, pen = with_pen(drawn)
    for room, color in zip(np.linspace(1, np.max(drawn.route), len(colors)).round(), colors, strict=True):
        pen.circle(drawn.room(room), 5, color)
    return compressed(drawn, 90)


@pytest.mark.parametrize("colors", [(BLUE, "orange", "magenta"), (BLUE,) * 3, (BLUE,)], ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_three_marks_or_one_are_no_pair(seed, colors):
    with pytest.raises(MazeError, match="does not show its ends"):
        solved(with_dots(draw_maze(seed=seed, ends=("white", "white")), colors))


def test_a_door_that_lies_flush_against_a_dark_desk_is_mostly_found_and_never_mistaken():
    followed = []
    for seed in range(3):
        drawn = blurred(padded(draw_maze(size=5, seed=seed, pitch=50, wall=8, margin=0), 60, (25, 28, 32)))
        with suppress(MazeError):
            followed.append(drawn.is_followed_by(solved(compressed(drawn, 85)).path))
    assert len(followed) >= 2
    assert all(followed)


@pytest.mark.parametrize("seed", range(3))
def test_the_shadows_of_standing_walls_are_floor(seed):
    plain = draw_maze(size=7, seed=seed, pitch=40, wall=6, paper="#bbb")
    shadows = reduce(ImageChops.darker, (ImageChops.offset(plain.image, step, step // 2) for step in range(0, 14, 2)))
    image = ImageChops.darker(plain.image, Image.blend(plain.image, shadows.filter(ImageFilter.BLUR), 0.4))
    assert solved(plain.with_image(image)).cost == pytest.approx(solved(plain).cost, rel=0.08)


def test_unclear_walls_that_cut_up_the_floor_give_no_route():
    maze = astarcli.load(drawn_once(squares, 12, seed=1).file("JPEG", quality=90))
    walls = maze.readings.walls._replace(rivals=(), source="network")
    doubled = np.vstack([walls.likely, np.ones_like(walls.likely[:2]), walls.likely])  # half of it is cut off
    walls = walls._replace(likely=doubled, possible=doubled, certain=doubled)
    readings = maze.readings._replace(walls=walls, hidden=np.zeros_like(doubled), borne_out=())
    with pytest.raises(MazeError, match="floor is cut off"):
        astarcli.solve(replace(maze, readings=readings))
