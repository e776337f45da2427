"""From a file, bytes or an array to a Maze."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from astarcli.advice import either, option
from astarcli.api.points import as_end, as_ends
from astarcli.errors import MazeError
from astarcli.keywords import given, narrow, options_of, takes
from astarcli.limits import MAX_SVG_BYTES
from astarcli.maze import Maze
from astarcli.options import (
    EndOptions,
    LoadOptions,
    ReadOptions,
)
from astarcli.read import PROLOG, companions, read_image, read_mazes, size_limit
from astarcli.read.array import as_numbers, read_array, read_mask
from astarcli.read.hints import Hints

File = str | os.PathLike[str] | bytes | BinaryIO
MazeLike = Maze | File | ArrayLike

_LARGEST_REFERRER = 100_000  # bytes; more than the longest ROS YAML file, in any encoding
_READING = frozenset(options_of(ReadOptions))


@takes(LoadOptions)
def load(source: MazeLike, options: LoadOptions) -> Maze:
    """Read one maze.

    `source` is a path, bytes, a binary file, a Pillow image, a list of lines of text, or an array indexed [y, x].
    `start` and `goal` can tell walls from floor, and are not stored.

    Raises MazeError if the file is missing, broken, ambiguous or too large, or an option does not apply to it.
    """
    return read_one(source, options)


@takes(LoadOptions)
def load_all(source: MazeLike, options: LoadOptions) -> Iterator[Maze]:
    """As `load`, for a file that may hold several mazes, as `astar gen`'s JSON Lines do."""
    return read_all(source, options)


def read_one(source: MazeLike, options: ReadOptions) -> Maze:
    if type(source) is np.ndarray:  # which needs no ends to be read
        if source.dtype.kind == "b" and _READING.isdisjoint(vars(options)):
            return read_mask(as_numbers(source))
        return _marked(read_array(source, narrow(Hints, options)), options)
    mazes = read_all(source, options)
    maze = next(mazes)
    if next(mazes, None) is not None:
        raise MazeError(f"The file holds several mazes. {either('astar solve', 'load_all')} takes them one by one.")
    return maze


def read_all(source: MazeLike, options: ReadOptions) -> Iterator[Maze]:
    ends = options if isinstance(options, EndOptions) else EndOptions()
    first = None if ends.start is None else as_end(ends.start)
    goals = tuple(end for end in as_ends(ends.goal) if not isinstance(end, str))  # a name means nothing yet
    hints = narrow(Hints, options, start=None if isinstance(first, str) else first, goals=goals)
    if isinstance(source, Maze):
        hints.allow_only("a maze that is already loaded. Give it where the maze is made or loaded")
        yield source
        return
    for maze in _read(source, hints):
        yield _marked(maze, hints)


def _marked(maze: Maze, options: ReadOptions) -> Maze:
    return replace(maze, is_terrain=True) if options.terrain or options.cost else maze


def _read(source: Any, hints: Hints) -> Iterator[Maze]:
    pillow = sys.modules.get("PIL.Image")  # if it is not loaded, then `source` is none of its images
    if pillow and isinstance(source, pillow.Image):
        from astarcli.read.picture.decode import copy_of

        yield replace(read_image(copy_of(source), hints), read_with=option(**given(hints)))
    elif isinstance(source, list | tuple) and source and all(isinstance(row, str) for row in source):
        yield from _read_file("\n".join(map(str, source)).encode(errors="replace"), hints)
    elif isinstance(source, str | os.PathLike | bytes) or hasattr(source, "read"):
        yield from _read_file(source, hints)
    else:
        yield read_array(source, hints)


def files_read_for(name: str) -> list[str]:
    """The file itself and, found without loading the maze, those that it names: a ROS map's picture."""
    with suppress(MazeError, OSError):
        if os.path.isfile(name) and os.path.getsize(name) <= _LARGEST_REFERRER:
            return [name, *companions(bytes_of(name), os.path.dirname(name))]
    return [name]


def _read_file(source: Any, hints: Hints) -> Iterator[Maze]:
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
    files = (name,) if name else ()
    try:
        for maze in read_mazes(bytes_of(source), hints, os.path.dirname(name)):
            yield replace(
                maze,
                name=", ".join(filter(None, (name, maze.name))),
                files=files + maze.files,
                read_with=option(**given(hints)),
            )
    except MazeError as error:
        raise error.at(name) from None


def bytes_of(source: Any, may_be_empty: bool = False) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                data = _read_within_limit(file)
        else:
            data = source if isinstance(source, bytes) else _read_within_limit(source)
    except OSError as error:
        is_text = isinstance(source, str) and "\n" in source
        advice = " A string names a file. To read it as a maze, pass its splitlines()." if is_text else ""
        raise MazeError(f"{error.strerror or error}.{advice}") from error
    if not (data or may_be_empty):
        raise MazeError("The input is empty.")
    return data


def _read_within_limit(file: BinaryIO) -> bytes:
    """A file of known size is refused after a look at its start, and a pipe once it has passed the limit."""
    known_size = 0
    with suppress(OSError, AttributeError):  # a pipe, or an object that is no file on disk
        known_size = os.fstat(file.fileno()).st_size - file.tell()
    head = file.read(PROLOG)
    if not isinstance(head, bytes):
        raise MazeError("The file must be opened in binary mode.")
    data = io.BytesIO(head)
    data.seek(0, io.SEEK_END)
    while (size := max(data.tell(), known_size)) <= MAX_SVG_BYTES or size <= size_limit(head):  # SVG's is the least
        if not data.write(file.read(1 << 20)):
            return data.getvalue()
    raise MazeError(f"The input is past the limit of {size_limit(head):,} bytes for its kind of file.")
