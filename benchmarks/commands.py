"""Whole processes: start-up, reading and writing included."""

import os
import resource
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PIL import Image

from benchmarks import inputs
from benchmarks.timing import Comparison, Row, in_turns

ASTAR = Path(sysconfig.get_path("scripts"), "astar")
DEMO = Path(__file__).parent.parent / "sample_mazes" / "maze.gif"
MINIMAL_SCRIPT = """
import numpy as np, semita
from PIL import Image
cells = np.array(Image.open("maze.png"))
path = semita.cheapest_path(cells, (0, int(cells[0].argmax())), (len(cells) - 1, int(cells[-1].argmax())))
pixels = (cells > 0).view(np.uint8)
pixels[tuple(np.asarray(path.tiles).T)] = 2
picture = Image.fromarray(pixels)
picture.putpalette([0, 0, 0, 255, 255, 255, 0, 255, 0])
picture.save("peer.gif")
"""


def comparisons(_: object) -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        yield Comparison("Whole command, PNG to GIF", "minimal Pillow and semita script", _large(folder), 2.2)
        yield Comparison("Start-up", "`import click, numpy, PIL.Image`", _small(folder), 1 / 1.15)
        yield Comparison("Each answer format, whole command, 4001² PNG", "the same as a GIF", _formats(folder))
        yield Comparison("Each reader, whole command, 4001² to moves", "the same from a PNG", _readers(folder))


def seconds_for(folder: str, *command: object) -> float:
    return _seconds_for_each(folder, command)[0]


def _seconds_for_each(folder: str, *commands: Sequence[object]) -> list[float]:
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # or NumPy's idle threads would count against a peer
    run = partial(subprocess.run, cwd=folder, env=env, check=True, capture_output=True)
    works = (partial(run, list(map(str, command))) for command in commands)
    return [seconds for seconds, _ in in_turns(*works, clock=_time_of_children)]


def _time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _large(folder: str) -> Iterator[Row]:
    for algorithm in ("backtracker", "kruskal"):
        Image.fromarray(inputs.maze(4000, algorithm)).save(Path(folder, "maze.png"))
        ours, theirs = _seconds_for_each(folder, [ASTAR, "solve", "maze.png"], [sys.executable, "-c", MINIMAL_SCRIPT])
        yield Row(f"{algorithm} 4001²", ours, theirs)


def _small(folder: str) -> Iterator[Row]:
    imports, demo, usage = _seconds_for_each(
        folder,
        [sys.executable, "-c", "import click, numpy, PIL.Image"],
        [ASTAR, "solve", DEMO, "--from", "100,96", "--to", "100,32"],
        [ASTAR, "solve", "--help"],
    )
    yield Row("the demo", demo, imports)
    yield Row("`--help`", usage, imports)


def _formats(folder: str) -> Iterator[Row]:
    subprocess.run([ASTAR, "gen", "2000x2000", "--seed", "1", "-q", "-o", "maze.png"], cwd=folder, check=True)
    gif = seconds_for(folder, ASTAR, "solve", "maze.png", "-f", "gif")
    for format in ("png", "svg", "ascii", "json", "path", "moves"):
        yield Row(f"-f {format}", seconds_for(folder, ASTAR, "solve", "maze.png", "-f", format), gif)


def _readers(folder: str) -> Iterator[Row]:
    times = {}
    for format in ("png", "gif", "ascii", "plus", "box", "map", "csv", "npy"):
        making = [ASTAR, "gen", "2000x2000", "--seed", "1", "-q", "-f", format, "-o", "maze"]
        subprocess.run(making, cwd=folder, check=True)
        goal = "1999,1999" if format in ("plus", "box") else "3999,3999"
        times[format] = seconds_for(folder, ASTAR, "solve", "maze", "--from", "1,1", "--to", goal, "-f", "moves")
        yield Row(format, times[format], times["png"])
