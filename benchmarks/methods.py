"""What `-a auto` picks, against the best method that can be named, on seeds of the sweep that it was not fitted to."""

from collections.abc import Iterator
from functools import cache
from statistics import geometric_mean

import astarcli
from benchmarks import sweep
from benchmarks.timing import Comparison, Row

SEEDS = range(1, 7, 2)
GOAL = 1.3


def comparisons(_: object) -> Iterator[Comparison]:
    for connectivity in (4, 8):
        yield Comparison(
            f"`-a auto` at its worst, {connectivity}-connected", "the best method", _rows(connectivity), 1 / GOAL
        )


@cache
def _results() -> dict[tuple[int, str], list[Row]]:
    rows: dict[tuple[int, str], list[Row]] = {}
    for family, name, cells in sweep.maps(SEEDS):
        for connectivity in (4, 8):
            seconds = sweep.times(cells, connectivity)
            start = divmod(int(cells.argmax()), cells.shape[1])[::-1]
            pick = astarcli.Planner(cells, connectivity=connectivity).solve(start, start).algorithm
            rows.setdefault((connectivity, family), []).append(Row(name, seconds[pick], min(seconds.values()), pick))
    return rows


def _rows(connectivity: int) -> Iterator[Row]:
    for family in sweep.FAMILIES:
        rows = _results()[connectivity, family]
        worst, losses = max(rows, key=lambda row: row.ours / row.theirs), [row.ours / row.theirs for row in rows]
        within = f"{sum(loss <= GOAL for loss in losses)} of {len(rows)} within {GOAL}×"
        yield worst._replace(
            name=family, note=f"{worst.note} on {worst.name}; {within}; mean {geometric_mean(losses):.2f}×"
        )
