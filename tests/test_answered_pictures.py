"""Pictures in which an answer is already drawn, and walls of two colors that must not be taken for one."""

import numpy as np
import pytest
from drawn_mazes import compressed, draw_maze, on_graph_paper, rotated, shaded
from PIL import Image, ImageDraw
from scipy import ndimage

import astarcli
from astarcli.read.picture.answer import erase_answer

PASSED_OVER = "an answer that is drawn in it is passed over"


def answered(drawn, color, width):
    rooms = [drawn.room(number) for number in range(1, np.max(drawn.route) + 1)]
    first, last = (tuple(np.add(drawn.room(end), drawn.outward[end] * drawn.pitch)) for end in (1, -1))
    ImageDraw.Draw(drawn.image).line([first, *rooms, last], color, width, "curve")
    return drawn


@pytest.mark.parametrize(
    ("ink", "paper", "pen", "width"),
    [
        ("red", "white", "black", 2),
        ("black", "white", "blue", 7),
        ("orange", "ivory", "navy", 3),
        ("white", "black", "lime", 2),
    ],
)
@pytest.mark.parametrize("spoiled", [lambda drawn: drawn, lambda drawn: compressed(shaded(rotated(drawn, 9), 0.7), 85)])
def test_a_drawn_answer_changes_no_route(ink, paper, pen, width, spoiled):
    def drawn():
        return draw_maze(seed=4, pitch=28, ink=ink, paper=paper)

    clean, solved = spoiled(drawn()), spoiled(answered(drawn(), pen, width))
    solution = astarcli.solve(solved.file())
    assert PASSED_OVER in solution.reading and solved.is_followed_by(solution.path)
    assert solution.cost == pytest.approx(astarcli.solve(clean.file()).cost, rel=0.03)


def test_a_wall_that_the_answer_crosses_stays_whole():
    drawn = answered(draw_maze(seed=4, size=14, pitch=28, ink="red"), "black", 3)
    walls = np.asarray(draw_maze(seed=4, size=14, pitch=28).image)[..., 0] < 128
    x, y = next(room for room in map(drawn.room, range(3, 20)) if walls[room[1], room[0] : room[0] + 20].any())
    ImageDraw.Draw(drawn.image).line((x, y, x + 28, y), "black", 3)
    erased = np.asarray(erase_answer(drawn.image))
    assert erased[y, x].min() > 200 and erased[walls][:, 1].max() < 200


@pytest.mark.parametrize("seed", range(6))
def test_walls_of_two_colors_hold_no_answer(seed):
    pixels = np.array(draw_maze(seed=seed, size=4 + 3 * seed).image)
    pixels[ndimage.label(pixels[..., 0] < 250)[0] == 1] = 220, 0, 0  # all on one side of the route
    assert erase_answer(Image.fromarray(pixels)) is None
    assert erase_answer(draw_maze(seed=seed, inner_ink="blue").image) is None
    assert erase_answer(on_graph_paper(draw_maze(seed=seed, pitch=16, ink="red")).image) is None
