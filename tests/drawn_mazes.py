"""Plain mazes from the painter, with their true route beside them, and ways to spoil a picture one at a time."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont
from scipy import ndimage

from training import camera
from training.canvas import FINE, Canvas, blend
from training.dice import Dice
from training.plans import carve
from training.tilings import squares


class Drawn(NamedTuple):
    image: Image.Image
    route: Image.Image  # each room on the true route holds its number, from 1
    pitch: float
    paper: tuple
    outward: dict  # the way out of the first room (1) and the last (-1), where they have doors

    def with_image(self, image):
        return self._replace(image=image)

    def room(self, number):
        """The middle of a room on the route; -1 is the last."""
        rooms = np.asarray(self.route)
        y, x = np.nonzero(rooms == (rooms.max() if number < 0 else number))
        return int(x.mean()), int(y.mean())

    def file(self, format="PNG", **options):
        buffer = io.BytesIO()
        self.image.save(buffer, format, **options)
        return buffer.getvalue()

    def is_followed_by(self, path):
        """Whether the path passes through every room on the route, and hardly goes anywhere else."""
        rooms = np.asarray(self.route)
        on_path = np.zeros(rooms.shape, bool)
        on_path[path[:, 1], path[:, 0]] = True
        visited = set(rooms[ndimage.maximum_filter(on_path, 7)].tolist())  # a path round a tip only grazes its rooms
        astray = (rooms[on_path] == 0).sum()
        return set(range(2, rooms.max())) <= visited and astray < 0.1 * len(path) + 3 * self.pitch


def cross(width, height, dice):
    middle = np.array([width - 1, height - 1]) / 2
    return [room for room in squares(width, height, dice) if abs(room[0] - middle).min() < width / 4]


def draw_maze(
    shape=squares,
    size=10,
    seed=0,
    *,
    ends="openings",
    pitch=20,
    wall=2,
    ink="black",
    paper="white",
    margin=1.5,
    inner_ink=None,
):
    """`ends` is "openings", "center" (of `rings`), or two colors for dots in a closed maze."""
    dice = Dice(seed)
    doors = {"openings": 2, "center": 1}.get(ends, 0)
    plan = carve(shape(size, size, dice), dice, doors, to_center=ends == "center")
    corners, rim = np.concatenate(plan.rooms), margin * pitch + wall / 2
    width, height = (np.ptp(corners, axis=0) * pitch + 2 * rim).round().astype(int).tolist()
    canvas = Canvas((width, height), pitch, corners.min(axis=0), np.full(2, rim))
    paper = ImageColor.getrgb(paper)
    picture = np.full((height, width, 3), paper, np.float32)

    def stroke(segments, across, color):
        color = np.array(ImageColor.getrgb(color) if isinstance(color, str) else color)
        blend(picture, canvas.stroke(segments, across / pitch, shape is not squares or across > wall), color)

    stroke(plan.walls[~plan.is_outer], wall, inner_ink or ink)
    stroke(plan.walls[plan.is_outer], wall, ink)
    for end, color in zip(plan.ends, () if doors else ends, strict=False):
        stroke(np.array([[end, end]]), 0.6 * (pitch - wall), color)
    numbers = Image.new("I", (width, height))
    for number, room in enumerate(plan.trail, 1):
        ImageDraw.Draw(numbers).polygon((canvas.place(plan.rooms[room]) / FINE).ravel().tolist(), number)
    outward = {room: door.outward for room, door in zip((1, -1), plan.doors, strict=False)}
    return Drawn(Image.fromarray(picture.round().astype(np.uint8)), numbers, pitch, paper, outward)


def scaled(drawn, factor):
    size = round(drawn.image.width * factor), round(drawn.image.height * factor)
    image, route = drawn.image.resize(size, Image.BICUBIC), drawn.route.resize(size, Image.NEAREST)
    return drawn._replace(image=image, route=route, pitch=drawn.pitch * factor)


def turned(drawn, way):
    return drawn._replace(image=drawn.image.transpose(way), route=drawn.route.transpose(way))


def rotated(drawn, degrees):
    image = drawn.image.rotate(degrees, Image.BICUBIC, expand=True, fillcolor=drawn.paper)
    return drawn._replace(image=image, route=drawn.route.rotate(degrees, expand=True))


def padded(drawn, width, color=None):
    size = drawn.image.width + 2 * width, drawn.image.height + 2 * width
    image, route = Image.new("RGB", size, color or drawn.paper), Image.new("I", size)
    image.paste(drawn.image, (width, width))
    route.paste(drawn.route, (width, width))
    return drawn._replace(image=image, route=route)


def captioned(drawn, color="gray"):
    drawn = padded(drawn, round(2 * drawn.pitch))
    pen, font = ImageDraw.Draw(drawn.image), ImageFont.load_default(max(10, 1.3 * drawn.pitch))
    pen.text((drawn.pitch, drawn.pitch / 3), "Help the mouse get home!", color, font)
    pen.text((drawn.pitch, drawn.image.height - 1.9 * drawn.pitch), "Puzzle 12 (easy)", color, font)
    return drawn


def framed(drawn, color="gray"):
    return padded(padded(padded(drawn, round(drawn.pitch / 2)), 2, color), round(drawn.pitch))


def on_a_desk(drawn):
    return padded(padded(drawn, round(drawn.pitch)), drawn.image.width // 5, (70, 50, 35))


def blurred(drawn, radius=1):
    return drawn.with_image(drawn.image.filter(ImageFilter.GaussianBlur(radius)))


def compressed(drawn, quality=50):
    return drawn.with_image(camera.compressed(drawn.image, quality))


def shaded(drawn, darkest=0.4, edge=0.3):
    """A shadow over one corner. The smaller `edge`, the sharper it is."""
    y, x = np.mgrid[0 : 1 : drawn.image.height * 1j, 0 : 1 : drawn.image.width * 1j]
    light = darkest + (0.95 - darkest) * (0.5 + 0.5 * np.tanh((1.1 - x - 0.7 * y) / edge))
    return drawn.with_image(Image.fromarray((np.asarray(drawn.image) * light[..., None]).astype(np.uint8)))


def noisy(drawn, sigma=6):
    noise = np.random.default_rng(0).normal(0, sigma, (drawn.image.height, drawn.image.width, 1))
    return drawn.with_image(Image.fromarray((np.asarray(drawn.image) + noise).clip(0, 255).astype(np.uint8)))


def watermarked(drawn):
    layer = Image.new("RGBA", drawn.image.size)
    font = ImageFont.load_default(drawn.image.width // 6)
    ImageDraw.Draw(layer).text((layer.width / 2, layer.height / 2), "SAMPLE", (128, 128, 128, 70), font, "mm")
    return drawn.with_image(Image.alpha_composite(drawn.image.convert("RGBA"), layer.rotate(30)).convert("RGB"))


def on_graph_paper(drawn):
    pixels, step = np.array(drawn.image), max(4, round(drawn.pitch / 2))
    for lines in (pixels[2::step], pixels[:, 2::step]):
        lines[:] = np.minimum(lines, (205, 220, 235))
    return drawn.with_image(Image.fromarray(pixels))
