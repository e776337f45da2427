"""Sorts a board's tiles into a light and a dark kind, and measures how each departs from the usual one of its kind."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from astarcli.grid.border import Box
from astarcli.grid.morphology import dilate, grow
from astarcli.maze import Mask
from astarcli.read.picture.decode import LUMA
from astarcli.read.picture.network import Floats
from astarcli.read.picture.tiles import SAMPLES, Tiles

# Distances in RGB, the least and the most
SAME_KIND = 6, 25  # between the mean colors of two tiles
FIGURE = 30, 60  # between a figure and the tile under it
FAINTEST_WALL = 40  # summed over the samples across a seam
KINDS = 6  # that are told apart
ODD = 0.05  # of a tile: the least figure
CORNERS = [0, -1]  # where a tile shows under a figure


class Board(NamedTuple):
    """Each is indexed [row, column]."""

    light: Mask
    dark: Mask  # a tile that a figure covers is neither
    areas: Floats  # of any figure on it, as a share of the tile
    barred: Mask  # by a line across it, in the other kind's color
    left: Floats  # how unusual that seam is: past 1 it may be a thin wall. NaN between unlike tiles
    above: Floats

    @property
    def odd(self) -> Mask:
        return self.areas > ODD

    def of_kind(self, light: bool) -> Mask:
        return self.light if light else self.dark

    def plain(self, light: bool) -> Mask:
        return self.of_kind(light) & ~self.odd

    def within(self, box: Box) -> "Board":
        return Board._make(part[box.slices] for part in self)


def sort_tiles(tiles: Tiles) -> Board | None:
    """None if the tiles of a kind differ nearly as much as the kinds do."""
    faces = tiles.colors[:, :, 1:-1, 1:-1]  # without any grid lines
    if not (kinds := _main_kinds(faces.mean(axis=(2, 3)))):
        return None
    models = [np.median(faces[kind][:: kind.sum() // 200 + 1], axis=0) for kind in kinds]
    distances = np.array([np.linalg.norm(faces - model, axis=-1) for model in models])
    contrast = np.linalg.norm(models[0] - models[1], axis=-1)
    noise = np.array([np.quantile(each[kind], 0.9) for each, kind in zip(distances, kinds, strict=True)])
    if noise.max() > contrast.mean() / 2:
        return None
    misfits = distances / (np.clip(contrast.mean() / 2, *FIGURE) + 1.5 * noise.reshape(2, 1, 1, 1, 1))
    in_corners = np.sort(misfits[..., CORNERS, :][..., CORNERS].reshape(*misfits.shape[:3], 4))[..., 2]
    areas = (misfits > 1).mean(axis=(3, 4), dtype=np.float32)
    is_light = np.where(areas.min(axis=0) > ODD, np.less(*in_corners), np.less(*distances.sum(axis=(3, 4))))
    misfit, areas = np.where(is_light[..., None, None], *misfits), np.where(is_light, *areas)
    shows = (areas <= ODD) | (in_corners.min(axis=0) < 0.7)
    is_between = (misfit > 1) & (distances.sum(axis=0) < 1.04 * contrast)
    barred = is_between.all(axis=2).any(axis=2) | is_between.all(axis=3).any(axis=2)
    plain = np.array([is_light, ~is_light]) & (areas <= ODD)
    faintest = max(FAINTEST_WALL, contrast.mean() * SAMPLES / np.diff(tiles.columns).mean() / 2)  # half a pixel of it
    left = _seams(tiles.colors, plain) / faintest
    above = _seams(tiles.colors.transpose(1, 0, 3, 2, 4), plain.swapaxes(1, 2)).T / faintest
    return Board(is_light & shows, ~is_light & shows, areas, barred, left, above)


def _main_kinds(colors: Floats) -> list[Mask]:
    """The two that meet most often, the lighter first. A page or a window may be larger, but it meets little."""
    reach = np.clip(8 * np.quantile(np.linalg.norm(np.diff(colors, axis=1), axis=-1), 0.3), *SAME_KIND)
    rest, kinds = np.ones(colors.shape[:2], np.bool_), list[Mask]()
    while rest.any() and len(kinds) < KINDS:
        some = colors[rest][:: rest.sum() // 200 + 1]
        mode = some[(np.linalg.norm(some[:, None] - some, axis=-1) < reach / 2).sum(axis=1).argmax()]
        kinds.append(rest & (np.linalg.norm(colors - mode, axis=-1) < reach))
        rest &= ~kinds[-1]
    pair = max(combinations(kinds, 2), key=lambda pair: _meetings(*pair), default=())
    return sorted(pair, key=lambda kind: -colors[kind].mean(axis=0) @ LUMA)


def _meetings(one: Mask, other: Mask) -> int:
    return int(min(np.count_nonzero(grow(one) & other), np.count_nonzero(grow(other) & one)))


def _seams(colors: Floats, kinds: Mask) -> Floats:
    """How far the seam to the left of each tile is from the usual one, beyond what a grid line may vary."""
    faces = 4 * np.median(colors[:, 1:, 1:-1, 1:-1], axis=(2, 3))
    seams = np.median(colors[:, :-1, 1:-1, -2:].sum(axis=3) + colors[:, 1:, 1:-1, :2].sum(axis=3), axis=2)
    found, mingled = np.full(colors.shape[:2], np.nan, np.float32), dilate(kinds[0], 1) & dilate(kinds[1], 1)
    for kind in kinds:
        alike = kind[:, :-1] & kind[:, 1:]
        if (inner := alike & mingled[:, 1:]).any():
            seam, face = (np.median(part[inner], axis=0) for part in (seams, faces))
            lines, tints = np.linalg.norm([seams - seam, faces - face], axis=-1)
            beyond = np.maximum(lines - 0.6 * np.linalg.norm(seam - face), tints - 2 * np.quantile(tints[inner], 0.8))
            found[:, 1:][alike] = beyond[alike]
    return found
