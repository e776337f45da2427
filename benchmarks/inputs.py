"""Maps of the usual families, made here from seeds, and queries for them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import ndimage

import astarcli

QUERIES = 100


def maze(side: int, algorithm: str = "backtracker", corridor: int = 1, seed: int = 1, braid: float = 0) -> np.ndarray:
    rooms = side // (corridor + 1)
    cells = astarcli.generate(rooms, rooms, algorithm, seed=seed, braid=braid).cells
    widths = np.resize([1, corridor], len(cells))
    return cells.repeat(widths, axis=0).repeat(widths, axis=1)


def noise(side: int, density: float = 0.25, seed: int = 1) -> np.ndarray:
    return np.random.default_rng(seed).random((side, side)) >= density


def smooth_field(side: int, feature: float, seed: int = 1) -> np.ndarray:
    """Values from 0 to 1 that vary over about `feature` cells."""
    field = ndimage.gaussian_filter(np.random.default_rng(seed).random((side, side)), feature / 4)
    return (field - field.min()) / np.ptp(field)


def terrain(side: int) -> np.ndarray:
    return (1 + 254 * smooth_field(side, 64)).astype(np.uint8)


def landscape(side: int, feature: float, wall_share: float, seed: int = 1) -> np.ndarray:
    field = smooth_field(side, feature, seed)
    return field > np.quantile(field, wall_share)


def rooms(side: int, room: int = 16, seed: int = 1) -> np.ndarray:
    """Square rooms with a door in most walls."""
    random = np.random.default_rng(seed)
    cells = np.ones((side, side), bool)
    cells[::room] = cells[:, ::room] = False
    for view in (cells, cells.T):
        walls, firsts = np.mgrid[room:side:room, 0:side:room].reshape(2, -1)
        doors = np.minimum(firsts + random.integers(1, room, len(walls)), side - 1)
        view[walls, doors] = random.random(len(walls)) < 0.8
    return cells


def city(side: int, seed: int = 1) -> np.ndarray:
    """Buildings at a slant, with streets and squares between them."""
    random = np.random.default_rng(seed)
    y, x = np.indices((side, side))
    along, across = 0.94 * x + 0.34 * y, 0.94 * y - 0.34 * x + side
    is_built = random.random((side // 16 + 2, side // 16 + 2)) < 0.7
    return ~(is_built[(along // 70).astype(int), (across // 45).astype(int)] & (along % 70 > 18) & (across % 45 > 14))


def main_region(cells: np.ndarray) -> np.ndarray:
    """The x, y of the largest region's cells."""
    labels, _ = ndimage.label(cells)
    return np.argwhere(labels == np.bincount(labels[cells > 0]).argmax())[:, ::-1]


def far_corners(cells: np.ndarray) -> tuple[tuple[int, int], tuple[int, int]]:
    region = main_region(cells)
    sums = region.sum(axis=1)
    return tuple(region[sums.argmin()].tolist()), tuple(region[sums.argmax()].tolist())


def random_queries(cells: np.ndarray, count: int = QUERIES) -> np.ndarray:
    return np.random.default_rng(1).choice(main_region(cells), 2 * count).reshape(-1, 4)


def query_maps(folder: Path | None, count: int = QUERIES) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Name, cells and N×4 queries: of each Moving AI map in `folder` with evenly spaced scenarios, else of our own."""
    if folder is not None:
        for file in sorted(folder.glob("*.map")):
            scenarios = np.loadtxt(f"{file}.scen", int, skiprows=1, usecols=range(4, 8))
            yield (
                file.stem,
                astarcli.load(file).cells,
                scenarios[np.linspace(0, len(scenarios) - 1, count).astype(int)],
            )
        return
    for name, cells in {
        "caves 512²": landscape(512, 24, 0.4),
        "lakes 512²": landscape(512, 60, 0.25),
        "lakes 128²": landscape(128, 24, 0.3),
        "city 1024²": city(1024),
        "rooms 512²": rooms(512),
        "maze 513², corridors 1": maze(512),
        "maze 511², corridors 2": maze(512, corridor=2),
        "maze 496², corridors 32": maze(512, corridor=32),
        "10% noise 512²": noise(512, 0.1),
        "25% noise 512²": noise(512),
        "40% noise 512²": noise(512, 0.4),
    }.items():
        yield name, cells, random_queries(cells, count)
