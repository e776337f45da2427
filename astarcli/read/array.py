"""NumPy arrays and .npy files: False, 0, inf and NaN are walls, and other values are floor or costs."""

import io
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astarcli.advice import option
from astarcli.errors import MazeError
from astarcli.frame import Cell, spell
from astarcli.limits import MAX_COST, check_size
from astarcli.maze import Costs, Mask, Maze
from astarcli.notes import Routine
from astarcli.read.hints import Hints

_MOST_ADVISED = 3  # values to name as walls; more must be data
_BOOLEAN = (Routine("walls are False"),)


def read_array(array: ArrayLike, hints: Hints) -> Maze:
    """The maze in a 2-D array, which is never modified. The maze may share its memory."""
    hints.allow_only("an array", "walls", "terrain", "cost")
    values = as_numbers(array)
    if hints.cost:
        return _read_priced(values, hints.cost, hints)
    if values.dtype.kind == "b" and hints.walls is None:
        return read_mask(values)

    walls = _wall_values(hints)
    reading: tuple[str, ...] = (f"walls are {', '.join(map(str, walls))}",)
    cells = values != walls[0]
    for wall in walls[1:]:
        cells &= values != wall
    uniform = not hints.terrain and _holds_one_value(values, cells)
    if not uniform and values.dtype.kind == "f":
        cells &= np.isfinite(values)
        uniform = not hints.terrain and _holds_one_value(values, cells)
    if uniform:
        return Maze(np.ascontiguousarray(cells), reading=reading)

    cells = np.ascontiguousarray(cells)
    _refuse_more_walls(values, cells, walls, hints.terrain)
    if hints.terrain:
        return Maze(cells, as_costs(values, cells), reading=(*reading, Routine("each cell costs its value")))
    x, y = first_cell(cells)
    u, v = first_cell(cells & (values != values[y, x]))
    raise MazeError(
        f"The open cells hold several values, such as {values[y, x]} at {x},{y} and {values[v, u]} at {u},{v}. "
        f"Use {option(terrain=True)} to read them as costs."
    )


def read_mask(values: Mask) -> Maze:
    """The maze in Booleans that came through `as_numbers`."""
    return Maze(np.ascontiguousarray(values), reading=_BOOLEAN)


def _read_priced(values: NDArray[Any], named: Mapping[str, float], hints: Hints) -> Maze:
    """Tile numbers with a cost each. Any other value is a wall, or costs 1, or on terrain costs itself."""
    prices = {_wall_value(name, "cost"): price for name, price in named.items()}
    if hints.walls is not None and (both := prices.keys() & _wall_values(hints)):
        raise MazeError(f"{option('walls')} and {option('cost')} both name {min(both)}.")
    walls = [wall for wall in _wall_values(hints) if wall not in prices]
    cells = np.isfinite(values) & ~np.isin(values, walls)
    costs = values.astype(float) if hints.terrain else np.ones(values.shape)
    unpriced = cells.copy()
    reading = [f"walls are {', '.join(map(str, walls))}"] * bool(walls)
    for value, price in prices.items():
        priced = values == value
        costs[priced], cells[priced], unpriced[priced] = price, 0 < price < math.inf, False
        reading.append(f"{value} costs {price:g}" if priced.any() else f"no cell is {value}")
    _refuse_negative(values, unpriced)
    reading.append(f"other cells cost {'their value' if hints.terrain else 1}")
    return Maze(np.ascontiguousarray(cells), as_costs(costs, cells), reading=tuple(reading))


def read_npy(data: bytes, hints: Hints) -> Maze:
    """The header is held against the data before anything is allocated, and nothing is ever unpickled."""
    file = io.BytesIO(data)
    npy = np.lib.format
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        shape, by_columns, dtype = read_header(file)
    except Exception as error:  # NumPy lets through whatever Python's own parser makes of a damaged header
        raise MazeError("The header of this .npy file is damaged.") from error
    _check_shape(shape)
    if dtype.kind not in "biuf":
        raise MazeError(f"This .npy file holds {dtype.name} values, not numbers. Save an array of numbers or Booleans.")
    count = math.prod(shape)
    if len(data) - file.tell() < count * dtype.itemsize:
        raise MazeError("This .npy file is cut short.")
    values = np.frombuffer(data, dtype, count, file.tell())
    return read_array(values.reshape(shape, order="F" if by_columns else "C"), hints)


def as_costs(values: NDArray[Any], cells: Mask) -> Costs:
    """The finite `values` of the open cells, in the smallest type that the search takes and that holds them."""
    if values.dtype.kind in "if":
        _refuse_negative(values, cells)
    if values.dtype.kind != "u":
        values = np.where(cells, values, 0)
    highest = float(values.max())
    if highest > MAX_COST:
        raise MazeError(f"The cost at {spell(first_cell(values > MAX_COST))} is past the limit of {MAX_COST:g}.")
    costs = np.ascontiguousarray(values, np.uint8 if highest < 1 << 8 else np.uint16 if highest < 1 << 16 else float)
    if values.dtype.kind == "f" and not np.array_equal(costs, values):
        costs = np.ascontiguousarray(values, float)
    if (free := cells & (costs == 0)).any():
        raise MazeError(
            f"The open cell at {spell(first_cell(free))} costs 0, and costs must be above 0. "
            f"Without {option('walls')}, 0 is a wall."
        )
    return costs


def first_cell(mask: Mask) -> Cell:
    """The first true cell in reading order."""
    y, x = divmod(int(mask.argmax()), mask.shape[1])
    return x, y


def as_numbers(array: ArrayLike) -> NDArray[Any]:
    try:
        values = np.asarray(array)
    except (TypeError, ValueError) as error:
        raise MazeError("A maze needs rows of one length, with a number in each cell.") from error
    _check_shape(values.shape)
    if type(array) is not np.ndarray and np.any(getattr(array, "_mask", False)):
        raise MazeError("The array has masked cells. Say what they are with its filled() method; 0 is a wall.")
    if values.dtype.kind == "b" and (raw := values.view(np.uint8)).item(raw.argmax()) > 1:  # sooner than max()
        return np.not_equal(raw, 0)  # Pillow's True is a byte of 255, and the kernels need 1
    if values.dtype.kind in "biuf":
        return values
    if values.dtype.kind in "OSUT":
        try:
            return values.astype(float)
        except (TypeError, ValueError, OverflowError):
            pass
    raise MazeError(f"The array holds {values.dtype.name} values that are not all real numbers or Booleans.")


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        raise MazeError(f"A maze is a 2-D array, but this one has the shape {shape}.")
    if min(shape) <= 0:
        raise MazeError(f"The array is empty: its shape is {shape}.")
    check_size("The array", shape[1], shape[0])


def _wall_values(hints: Hints) -> list[float]:
    named = hints.walls if isinstance(hints.walls, tuple) else (0 if hints.walls is None else hints.walls,)
    return [_wall_value(wall) for wall in named]


def _wall_value(walls: str | float, name: str = "walls") -> float:
    try:
        value = float({"true": 1, "false": 0}.get(str(walls).lower(), walls))
    except (TypeError, ValueError, OverflowError):
        whose = "the walls'" if name == "walls" else "a cell's"
        raise MazeError(f"For an array, {option(name)} takes {whose} value, such as 1, not {walls!r}.") from None
    return int(value) if value.is_integer() and abs(value) < 1 << 53 else value


def _holds_one_value(values: NDArray[Any], cells: Mask) -> bool:
    """Whether the open cells, if any, all hold one value that is finite and not negative."""
    count = np.count_nonzero(cells)
    if not count:
        return True
    x, y = first_cell(cells) if cells.flags.c_contiguous else first_cell(cells.T)[::-1]
    return bool(0 <= values[y, x] < math.inf and np.count_nonzero(values == values[y, x]) == count)


def _refuse_more_walls(values: NDArray[Any], cells: Mask, walls: list[float], terrain: bool) -> None:
    """Refuse open cells that no cost fits, and give the flags that make them walls."""
    if not (unfit := cells & (values <= 0)).any():
        return
    x, y = first_cell(unfit & (values < 0) if (unfit & (values < 0)).any() else unfit)
    cause = f"The cell at {x},{y} is negative: {values[y, x]}" if values[y, x] else f"The open cell at {x},{y} costs 0"
    floor, more = cells & ~unfit, np.unique(values[unfit]).tolist()
    if not floor.any() and not terrain:  # then 0 is the floor
        walls, more = [wall for wall in walls if wall], [value for value in more if value]
    if len(more) > _MOST_ADVISED:
        raise MazeError(f"{cause}, and costs must be above 0.")
    named = [_wall_value(wall) for wall in (*walls, *more)]
    costs = {"terrain": True} if not terrain and not _holds_one_value(values, floor) else {}
    advice = option(walls=named if len(named) > 1 else named[0], **costs)
    raise MazeError(f"{cause}. If such cells are walls, use {advice}.")


def _refuse_negative(values: NDArray[Any], cells: Mask) -> None:
    if (negative := cells & (values < 0)).any():
        x, y = first_cell(negative)
        raise MazeError(
            f"The cell at {x},{y} is negative: {values[y, x]}. "
            f"If that value is a wall, use {option(walls=[values[y, x], 0] if (values == 0).any() else values[y, x])}."
        )
