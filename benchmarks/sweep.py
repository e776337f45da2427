"""A wide sweep of generated maps, on which `-a auto`'s model is fitted and judged.

Even seeds are for fitting and odd ones for judging. `python -m benchmarks.sweep` prints the weights for select.py.
"""

import argparse
import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

import astarcli
from astarcli.search import select
from benchmarks import inputs

Random = np.random.Generator
SIDES = (52, 80, 128, 200, 320, 512, 1024, 2048)
MAZES = ("backtracker", "kruskal", "prim", "wilson", "division")
METHODS = {4: ("jps", "hadlock", "wavefront", "astar", "buckets"), 8: ("jps", "wavefront", "astar", "buckets")}
ROUNDS = 3
HOPELESS = 4  # a method that has taken this many times as long as the best is timed no further


def _maze(side: int, random: Random, seed: int, widths: tuple[int, ...]) -> tuple[str, np.ndarray]:
    width = min(int(random.choice(widths)), side // 8)
    algorithm, braid = str(random.choice(MAZES)), float(random.choice([0, 0, 0, 0.2, 1]))
    return f"{algorithm}, corridors {width}, braid {braid:g}", inputs.maze(side, algorithm, width, seed, braid)


def _noise(side: int, random: Random, seed: int, least: float, most: float) -> tuple[str, np.ndarray]:
    density = random.uniform(least, most)
    return f"{density:.0%} noise", inputs.noise(side, density, seed)


def _rooms(side: int, random: Random, seed: int) -> tuple[str, np.ndarray]:
    room = min(int(random.choice([4, 8, 16, 32, 64])), side // 4)
    return f"rooms {room}", inputs.rooms(side, room, seed)


def _caves(side: int, random: Random, seed: int) -> tuple[str, np.ndarray]:
    feature = min(int(random.choice([4, 8, 16, 32, 64])), side // 4)
    return f"caves {feature}", inputs.landscape(side, feature, random.uniform(0.2, 0.48), seed)


def _open_map(side: int, random: Random, seed: int) -> tuple[str, np.ndarray]:
    return FAMILIES[random.choice(["rooms", "caves", "streets"])](side, random, seed)


def _specked(side: int, random: Random, seed: int) -> tuple[str, np.ndarray]:
    (name, cells), (other, specks) = _open_map(side, random, seed), _noise(side, random, seed + 1, 0.01, 0.15)
    return f"{name} under {other}", cells & specks


def _patched(side: int, random: Random, seed: int) -> tuple[str, np.ndarray]:
    name, cells = _open_map(side, random, seed)
    other, patch = FAMILIES[random.choice(["narrow mazes", "dense noise"])](side, random, seed)
    part = patch[1:-1, 1 : int(side * random.uniform(0.2, 0.8))]
    cells[: len(part), : part.shape[1]] = part
    return f"{name} beside {other}", cells


FAMILIES: dict[str, Callable[[int, Random, int], tuple[str, np.ndarray]]] = {
    "narrow mazes": lambda *given: _maze(*given, (1, 2, 2, 3)),
    "wide mazes": lambda *given: _maze(*given, (4, 6, 8, 16, 32)),
    "sparse noise": lambda *given: _noise(*given, 0, 0.12),
    "noise": lambda *given: _noise(*given, 0.12, 0.3),
    "dense noise": lambda *given: _noise(*given, 0.3, 0.41),
    "rooms": _rooms,
    "caves": _caves,
    "streets": lambda side, _, seed: ("streets", inputs.city(side, seed)),
    "open maps under noise": _specked,
    "open maps beside clutter": _patched,
}


def maps(seeds: range) -> Iterator[tuple[str, str, np.ndarray]]:
    """The family, name and cells of a map of each family and size for each seed."""
    for seed in seeds:
        for number, (family, make) in enumerate(FAMILIES.items()):
            for side in SIDES:
                random = np.random.default_rng([seed, number, side])
                name, cells = make(side, random, int(random.integers(1 << 30)))
                yield family, f"{name}, {side}²", cells


def times(cells: np.ndarray, connectivity: int) -> dict[str, float]:
    """The CPU seconds that `Planner.solve` takes with each method that suits the map. The methods take turns."""
    queries = inputs.random_queries(cells, min(20_000 // len(cells), 100)).tolist()
    has_diagonals = connectivity == 8 and select.has_open_block(cells)
    names = [name for name in METHODS[connectivity] if not (name == "wavefront" and has_diagonals)]
    planners = {name: astarcli.Planner(cells, connectivity=connectivity, algorithm=name) for name in names}
    seconds = dict.fromkeys(names, np.inf)
    for turn in range(ROUNDS):
        for name, planner in planners.items():
            if not turn or seconds[name] < HOPELESS * min(seconds.values()):
                seconds[name] = min(seconds[name], _time(planner, queries, HOPELESS * min(seconds.values())))
    return seconds


def _time(planner: astarcli.Planner, queries: list[list[int]], limit: float) -> float:
    began, spent = time.thread_time(), 0.0
    for x, y, u, v in queries:
        planner.solve((x, y), (u, v))
        if (spent := (time.thread_time() - began) / len(queries)) > limit:
            break
    return spent


def fit(features: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """Weights for the logarithm of each method's time: by least squares, then moved to where wrong picks cost least."""
    logs = np.log(seconds / seconds.min(axis=1, keepdims=True))
    start = np.linalg.lstsq(features, logs)[0]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(start.shape)
        odds, regrets = softmax(-10 * features @ weights, axis=1), np.expm1(logs) ** 1.5
        expected = (odds * regrets).sum(axis=1, keepdims=True)
        slope = -10 * features.T @ (odds * (regrets - expected)) + 0.1 * (weights - start)
        return expected.sum() + 0.05 * ((weights - start) ** 2).sum(), slope.ravel()

    return minimize(loss, start.ravel(), jac=True).x.reshape(start.shape)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.sweep", description=__doc__)
    parser.add_argument("cache", type=Path, help="a JSON file that keeps the times from run to run")
    parser.add_argument("--seeds", type=int, default=8, help="how many to fit to")
    arguments = parser.parse_args()
    known = json.loads(arguments.cache.read_text()) if arguments.cache.exists() else []
    features = []
    for index, (_, _, cells) in enumerate(maps(range(0, 2 * arguments.seeds, 2))):
        features.append(select.features(select.sample(cells), cells.size))
        if index == len(known):
            known.append({"4": times(cells, 4), "8": times(cells, 8)})
            arguments.cache.write_text(json.dumps(known))
    for diagonals, names in select.METHODS.items():
        connectivity = "8" if diagonals else "4"
        seconds = np.array([[row[connectivity][name] for name in names] for row in known[: len(features)]])
        print(f"{connectivity} directions:")
        for name, weights in zip(names, fit(np.array(features), seconds).T, strict=True):
            print(f"    {weights.round(3).tolist()},  # {name}")


if __name__ == "__main__":
    main()
