"""Many queries at once, on every core."""

import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from astarcli.maze import Mask
from astarcli.search.kernels.searches import Answers, Search

CHUNKS_PER_THREAD = 8  # queries differ in length, so threads take small chunks as they come free
LARGEST_CHUNK = 512
LEAST_SHARED_TIME = 2e6  # nanoseconds; it takes about a tenth of that to start a thread and wait for it


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def solve_batch(
    kernels: Sequence[Search], work_time: float, queries: NDArray[np.longlong], skipped: Mask
) -> tuple[Answers, int]:
    """The answers to N×4 queries, and the work that they took. A short job gets no threads."""
    answers, count = Answers(queries, skipped), len(queries)
    done = work = 0
    can_wait = count > CHUNKS_PER_THREAD * len(kernels)  # for a few queries to show how long the rest will take
    while can_wait and done < count and work * work_time * count <= LEAST_SHARED_TIME * done:
        end = min(4 * done + 1, done + LARGEST_CHUNK, count)
        kernels[0].solve_many(answers, done, end)
        done, work = end, work + kernels[0].take_work()
    if done < count:
        chunk = min(count // (CHUNKS_PER_THREAD * len(kernels)) + 1, LARGEST_CHUNK)
        _share(kernels[: count - done], answers, range(done, count, chunk))
    return answers, work + sum(kernel.take_work() for kernel in kernels)


def _share(kernels: Sequence[Search], answers: Answers, chunks: range) -> None:
    from concurrent.futures import ThreadPoolExecutor  # which is slow to import

    firsts = iter(chunks)

    def work(kernel: Search) -> None:
        for first in firsts:
            kernel.solve_many(answers, first, min(first + chunks.step, chunks.stop))

    try:
        with ThreadPoolExecutor(len(kernels)) as pool:
            jobs = [pool.submit(work, kernel) for kernel in kernels[1:]]
            try:
                work(kernels[0])
                for job in jobs:
                    job.result()
            except BaseException:
                for kernel in kernels:
                    kernel.cancelled = True
                raise
    finally:
        for kernel in kernels:
            kernel.cancelled = False
