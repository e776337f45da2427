"""A maze is cut out and read again when its first reading leaves doubt."""

import numpy as np
from drawn_mazes import draw_maze, on_a_desk, rotated
from PIL import ImageDraw

from astarcli.read.hints import Hints
from astarcli.read.picture import closer
from astarcli.read.picture.topology import find_ends, find_topology
from astarcli.sources.picture import Picture

DRAWN = on_a_desk(rotated(draw_maze(seed=2, size=8), 12))


def first_look(drawn=DRAWN):
    return find_topology(Picture(np.asarray(drawn.image)), Hints(), [])


def test_a_closer_look_is_given_in_the_pictures_own_pixels():
    first = first_look()
    found = closer.look_closer(first, Hints(), [])
    assert DRAWN.is_followed_by(closer._route_in(found, Hints(), []))
    assert np.allclose(find_ends(found, Hints()).start, find_ends(first, Hints()).start, atol=DRAWN.pitch / 2)


def test_a_closer_look_keeps_the_ends_that_were_given():
    given = [DRAWN.room(2), DRAWN.room(6)]
    route = closer._route_in(closer.look_closer(first_look(), Hints(), given), Hints(), given)
    assert route[[0, -1]].tolist() == [list(end) for end in given]


def test_two_closer_looks_must_agree(monkeypatch):
    flipped_route = closer._flipped_route
    monkeypatch.setattr(closer, "_flipped_route", lambda *arguments: flipped_route(*arguments)[:40])
    assert closer.look_closer(first_look(), Hints(), []) is None


def test_a_closer_look_opens_no_barred_maze():
    barred = DRAWN.with_image(DRAWN.image.copy())
    one, other = (np.array(DRAWN.room(number)) for number in (5, 6))
    middle, across = (one + other) / 2, (other - one)[::-1] * (0.55, -0.55)
    ImageDraw.Draw(barred.image).line([*(middle - across), *(middle + across)], "black", 2)
    assert closer.look_closer(first_look(barred), Hints(), []) is None
