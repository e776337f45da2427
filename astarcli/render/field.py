"""A distance field as bytes: a heat map, a table to read, or data."""

import io
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from astarcli.advice import option
from astarcli.choices import FIELD_FORMATS, FIELD_PICTURES
from astarcli.errors import MazeError
from astarcli.frame import Cells
from astarcli.keywords import make
from astarcli.maze import Maze
from astarcli.render import DrawOptions
from astarcli.world import World


class Field(NamedTuple):
    maze: Maze
    world: World
    costs: NDArray[np.float64]  # of every cell
    sources: Cells
    toward: bool


def check_format(format: str, scale: int | None) -> None:
    if format not in FIELD_FORMATS:
        raise MazeError(f"{option('format')} must be one of {', '.join(FIELD_FORMATS)}, not {format!r}.")
    if make(DrawOptions, {"scale": scale}).scale and format not in FIELD_PICTURES:
        raise MazeError(
            f"{option('scale')} does not apply to the format {format}, only to {', '.join(FIELD_PICTURES)}."
        )


def render_field(field: Field, format: str, scale: int | None) -> bytes:
    check_format(format, scale)
    if format in FIELD_PICTURES:
        from astarcli.render.heat_map import render_heat_map  # loads Pillow

        return render_heat_map(field, format, scale)
    if format == "ascii":
        return _render_table(field)
    stride, file = field.maze.frame.stride, io.BytesIO()
    costs = field.costs[stride - 1 :: stride, stride - 1 :: stride]
    if format == "npy":
        np.save(file, costs)
    else:
        np.savetxt(file, costs, "%.15g", ",")
    return file.getvalue()


def _render_table(field: Field) -> bytes:
    """Costs to one decimal, # for a wall and . where there is no way. Shifted rows of hexagons are indented."""
    costs = field.costs
    decimals = 1 if costs.max(where=np.isfinite(costs), initial=0) >= 1 else 4
    rounded = np.where(abs(costs) < 1e14, costs.round(decimals), costs)
    values = np.unique(rounded)
    names = [f"{value + 0:.{decimals}f}".rstrip("0").rstrip(".") for value in values.tolist()]
    words = np.array([*(name.replace("inf", ".") for name in names), "#", ""], "S")
    codes = np.where(field.maze.cells | np.isfinite(costs), values.searchsorted(rounded), len(values))
    if field.maze.frame.stride > 1:  # the doors of a line drawing stay blank
        is_door = codes < len(values)
        is_door[1::2, 1::2] = False
        codes[is_door] = len(values) + 1
    width = int(np.char.str_len(words)[np.bincount(codes.ravel(), minlength=len(words)) > 0].max())
    width += bool(field.world.hex) and width % 2 == 0  # so that half a cell is whole characters
    words = np.char.rjust(words, 1 + width).astype(f"S{1 + width}")  # each with the space before it
    shifted = {"odd-r": 1, "even-r": 0}.get(field.world.hex)
    indent = b" " * ((width + 1) // 2)
    return b"".join(indent * (y % 2 == shifted) + words[row].tobytes()[1:] + b"\n" for y, row in enumerate(codes))
