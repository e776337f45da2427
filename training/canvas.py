"""From a plan's units to pixels: how much of each pixel a shape covers."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import field as default

import numpy as np
from PIL import Image, ImageDraw

from training.dice import Array, Dice
from training.tilings import Polygon

FINE = 2  # shapes are drawn this much larger, then reduced


@dataclass
class Canvas:
    size: tuple[int, int]
    pitch: float  # pixels a unit
    focus: Array  # the point of the plan that lands on
    center: Array  # this pixel
    turn: Array = default(default_factory=lambda: np.eye(2))
    slant: Array = default(default_factory=lambda: np.zeros(2))  # perspective
    waves: Sequence[tuple[Array, float, Array]] = ()  # frequency, phase and amplitude of each bend

    def place(self, points: Array | Sequence[Polygon] | Polygon) -> Array:
        """In fine pixels."""
        at = np.asarray(points, float)
        at = at + sum(np.sin(at @ frequency + phase)[..., None] * size for frequency, phase, size in self.waves)
        at = (at - self.focus) @ self.turn * self.pitch
        return (at / np.maximum(1 + at @ self.slant, 0.5)[..., None] + self.center) * FINE

    def layer(self, mode: str = "RGBA") -> Image.Image:
        return Image.new(mode, (self.size[0] * FINE, self.size[1] * FINE))

    def fill(self, polygons: Sequence[Polygon] | Array) -> Array:
        layer = self.layer("L")
        if len(polygons):
            pen, points = ImageDraw.Draw(layer), iter(self.place(np.concatenate(list(polygons))).tolist())
            for polygon in polygons:
                pen.polygon([next(points) for _ in polygon], 255, 255)
        return coverage(layer)

    def stroke(self, segments: Array, width: float | Array, round_ends: bool = False) -> Array:
        layer = self.layer("L")
        pen, (a, b) = ImageDraw.Draw(layer), segments.transpose(1, 0, 2)
        half = np.maximum(np.broadcast_to(width, len(a)) - 1 / FINE / self.pitch, 0)[:, None] / 2
        along = (b - a) / (np.hypot(*(b - a).T)[:, None] + 1e-9) * half
        across, along = along[:, ::-1] * (1, -1), along * (not round_ends)
        quads = self.place(
            np.stack([a - along - across, a - along + across, b + along + across, b + along - across], 1)
        )
        seen = ((quads.max(axis=1) > 0) & (quads.min(axis=1) < layer.size)).all(axis=1)
        for quad in quads[seen].reshape(-1, 8).tolist():
            pen.polygon(quad, 255, 255)
        if round_ends and half.max(initial=0) * self.pitch > 0.8:
            tips, radius = self.place(segments[seen]), half[seen, None] * self.pitch * FINE
            for box in np.concatenate([tips - radius, tips + radius], axis=2).reshape(-1, 4).tolist():
                pen.ellipse(box, 255)
        return coverage(layer)

    def noise(self, dice: Dice, grain: float, channels: int = 1, stretch: float = 1) -> Array:
        """Smooth noise of about unit strength, whose blobs are `grain` pixels wide."""
        shape = max(2, int(self.size[1] / grain / stretch)), max(2, int(self.size[0] / grain))
        planes = (Image.fromarray(dice.standard_normal(shape, np.float32)) for _ in range(channels))
        return np.dstack([plane.resize(self.size, Image.Resampling.BICUBIC) for plane in planes])

    def texture(self, dice: Dice, color: Array, odds: float, strength: float = 22) -> Array:
        """A whole canvas of one color, perhaps with grain and blotches."""
        pixels = np.zeros((*self.size[::-1], 3), np.float32) + color.astype(np.float32)
        if dice.chance(odds):
            grain = self.noise(dice, dice.pick(dice.uniform(1, 3), dice.uniform(1, 9)), dice.pick(1, 1, 3))
            pixels += grain * dice.uniform(0.15, 1) * strength
        if dice.chance(odds):
            pixels += self.noise(dice, dice.uniform(40, 200), 3) * dice.uniform(0.2, 1) * min(strength, 25)
        return pixels


def coverage(layer: Image.Image) -> Array:
    """H×W×1, from 0 to 1."""
    return np.asarray(layer.reduce(FINE), np.float32)[..., None] / 255


def blend(picture: Array, share: Array, color: Array) -> None:
    picture += share * (color.astype(np.float32) - picture)


def overlay(picture: Array, layer: Image.Image, opacity: float = 1) -> None:
    if layer.getbbox():
        colors = np.asarray(layer.convert("RGBa").reduce(FINE), np.float32) * opacity
        picture *= 1 - colors[..., 3:] / 255
        picture += colors[..., :3]
