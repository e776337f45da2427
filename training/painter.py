"""A random maze in a random style, with the true class of each pixel."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from training import camera
from training.canvas import FINE, overlay
from training.dice import WHITE, Array, Dice
from training.figures import Fonts
from training.markings import Markings, watermark
from training.scene import Scene, compose
from training.surfaces import Shapes, paint_floor, paint_walls, shapes
from training.surroundings import surroundings

FLOOR, WALL, MARGIN, MARK, DOOR = range(5)


class Painting(NamedTuple):
    image: Image.Image
    classes: Array
    pitch: float  # pixels from one room to the next
    ends: dict[int, Array]  # the start (0) and the goal (1) in pixels, if they show
    scene: Scene


def paint(seed: int, side: int = 256, fonts: Fonts = Fonts(), whole: bool = False, oddness: float = 1) -> Painting:  # noqa: B008
    """At most `side` pixels each way. Unless `whole`, the maze may run off the picture, as in a part of a large one."""
    scene = compose(Dice(seed, oddness), side, fonts, whole)
    dice, shape, markings = scene.dice, shapes(scene), Markings(scene)
    picture = surroundings(scene, scene.floor if dice.chance(0.75) else dice.pick(WHITE, scene.wall, dice.color()))
    paint_floor(scene, picture, shape)
    overlay(picture, markings.under)
    paint_walls(scene, picture, shape)
    overlay(picture, markings.over, markings.opacity)
    if dice.chance(0.08):
        watermark(scene, picture)
    image = camera.recorded(scene, camera.lit(scene, picture) if scene.is_photo else picture)
    classes = _classes(scene, shape, markings)
    left, top, right, bottom = box = _crop(scene, classes)
    ends = {index: scene.canvas.place(end) / FINE - (left, top) for index, end in markings.shown.items()}
    pitch = scene.canvas.pitch * (2 if scene.kind == "blocks" else 1)
    return Painting(image.crop(box), classes[top:bottom, left:right], pitch, ends, scene)


def _classes(scene: Scene, shape: Shapes, markings: Markings) -> Array:
    classes = np.where(shape.inside[..., 0] > 0.5, FLOOR, MARGIN).astype(np.uint8)
    mouths = np.array([[middle - 0.12 * outward, middle + 0.12 * outward] for middle, outward in scene.plan.doors])
    classes[scene.canvas.stroke(mouths.reshape(-1, 2, 2), max(0.7, 4 * scene.pixel), True)[..., 0] > 0.5] = DOOR
    classes[markings.marks] = MARK
    classes[shape.walls[..., 0] > 0.45] = WALL  # also under a mark
    return classes


def _crop(scene: Scene, classes: Array) -> tuple[int, int, int, int]:
    """Often a picture ends at the maze's own edge, and nearly always where no wall is there."""
    dice, (width, height) = scene.dice, scene.canvas.size
    is_open = scene.kind == "field" or (scene.kind == "maze" and not scene.plan.is_outer.any())
    is_open |= scene.is_tiled and not scene.is_photo and dice.chance(0.3)
    y, x = np.nonzero(classes != MARGIN)
    if len(x) < 400 or not dice.chance(0.85 if is_open else 0.42):
        return 0, 0, width, height
    rim = 0 if is_open else dice.pick(0, 0, -1, 1, 3, int(dice.uniform(0, 25)))
    if scene.kind == "field":
        x, y = (scene.canvas.place(np.array([scene.low, scene.high])) / FINE).astype(int).T
    left, top, right, bottom = map(int, (x.min() - rim, y.min() - rim, x.max() + rim + 1, y.max() + rim + 1))
    return max(left, 0), max(top, 0), min(right, width), min(bottom, height)
