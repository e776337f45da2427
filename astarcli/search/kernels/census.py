"""Counts of a grid's 2×2 blocks by their pattern (bit quads: Gray, 1971), which tell one kind of map from another."""

from astarcli.intrinsics import Index, cython

GOLDEN_RATIO = cython.declare(cython.const[cython.double], 1.618033988749895)


def count_quads(
    cells: cython.const[cython.uchar][:, ::1],  # type: ignore[valid-type]
    rows: Index,
) -> tuple[int, int, int, int, int]:
    """In so many pairs of rows, the blocks with one open cell, two side by side, two diagonally, three and four.

    The rows are spread by the golden ratio, so that they fall in step with no pattern of walls.
    """
    one: cython.int = 0
    two: cython.int = 0
    crossed: cython.int = 0
    three: cython.int = 0
    four: cython.int = 0
    for row in range(rows):
        y = cython.cast(Index, row * GOLDEN_RATIO * (cells.shape[0] - 1)) % (cells.shape[0] - 1)
        for x in range(min(cells.shape[1] - 1, 1 << 16)):
            falling: cython.uchar = cells[y, x] + cells[y + 1, x + 1]
            count: cython.uchar = falling + cells[y, x + 1] + cells[y + 1, x]
            one += count == 1
            two += (count == 2) & (falling == 1)
            crossed += (count == 2) & (falling != 1)
            three += count == 3
            four += count == 4
    return one, two, crossed, three, four


def has_open_quad(cells: cython.const[cython.uchar][:, ::1]) -> bool:  # type: ignore[valid-type]
    """Whether any block, in any row, has four open cells."""
    for y in range(cells.shape[0] - 1):
        found: cython.uchar = 0
        for x in range(cells.shape[1] - 1):
            found |= cells[y, x] & cells[y, x + 1] & cells[y + 1, x] & cells[y + 1, x + 1]
        if found:
            return True
    return False
