"""How everything is timed, and what a comparison holds."""

import math
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

REPEATS = 3
LEAST_SECONDS = 0.3  # quick work is repeated until it has had this long


class Row(NamedTuple):
    name: str
    ours: float  # seconds
    theirs: float
    note: str = ""


class Comparison(NamedTuple):
    """A table of rows. A goal is a least ratio of the peer's time to ours."""

    title: str
    peer: str
    rows: Iterator[Row]
    goal_for_each: float | None = None
    goal_for_mean: float | None = None


class Fresh(NamedTuple):
    """Work that learns from a run, so that each needs a new one. Making it is not timed."""

    make: Callable[[], Callable[[], Any]]


def best(
    work: Callable[[], Any] | Fresh, once: bool = False, clock: Callable[[], float] = time.perf_counter
) -> tuple[float, Any]:
    """The shortest time of several runs, by default on the wall clock, and the result."""
    times: list[float] = []
    while not times or (not once and (len(times) < REPEATS or sum(times) < LEAST_SECONDS)):
        run = work.make() if isinstance(work, Fresh) else work
        began = clock()
        result = run()
        times.append(clock() - began)
    return min(times), result


def in_turns(
    *works: Callable[[], Any] | Fresh, clock: Callable[[], float] = time.process_time
) -> list[tuple[float, Any]]:
    """`best` for rivals, by default in CPU time. They take turns, so that a busy spell slows them alike."""
    rounds = [[best(work, True, clock) for work in works]]
    while len(rounds) < REPEATS or sum(seconds for turns in rounds for seconds, _ in turns) < 2 * LEAST_SECONDS:
        rounds.append([(best(work, True, clock)[0], None) for work in works])
    return [(min(seconds for seconds, _ in runs), runs[0][1]) for runs in zip(*rounds, strict=True)]


def check_costs(name: str, ours: list[float], theirs: list[float]) -> None:
    for our_cost, their_cost in zip(ours, theirs, strict=True):
        if not math.isclose(our_cost, their_cost, rel_tol=1e-6):
            raise SystemExit(f"{name}: our cost is {our_cost}, and the peer's is {their_cost}")
