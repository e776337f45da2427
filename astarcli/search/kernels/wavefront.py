"""Breadth-first search (Lee, 1961) from both ends, for mazes in which every step is straight and costs the same.

Invariant: the two waves share one queue, which cells leave in order of their distance from their own end. So the first
contact gives a shortest path. In narrow corridors a heuristic saves little and every branch is mispredicted, so this
loop has neither.
"""

import numpy as np

from astarcli.intrinsics import Index, cython, native
from astarcli.search.kernels.board import (
    ARRIVAL_SHIFT,
    EAST,
    FLOOR,
    NORTH,
    NOWHERE,
    SOURCE,
    SOUTH,
    WEST,
    extended,
    opposite,
)
from astarcli.search.kernels.search import Search
from astarcli.search.setup import Setup

FORWARD = cython.declare(cython.const[Index], 2)  # the tags of the two waves take the place of CLOSED and REACHED
BACKWARD = cython.declare(cython.const[Index], 4)
BOTH_WAVES = cython.declare(cython.const[Index], 6)


@native(inline=True)
def visit(tags: cython.uchar[::1], cell: Index, tag: Index, mark: Index, queue: Index[::1], end: Index) -> Index:
    """Tag `cell` and add it to the queue if it is untouched floor. Return the queue's new end."""
    is_new: Index = tag == FLOOR
    tags[cell] = tag | -is_new & mark
    queue[end] = cell  # kept only if the end moves past it
    return end + is_new


@cython.cclass
class Wavefront(Search):
    queue: Index[::1]
    queue_end: Index

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.queue = memoryview(np.empty(2048, np.longlong))

    @native
    def find(self, start: Index) -> cython.bint:
        self.board.clear()
        self.queue_end = self.goals.shape[0] + 1
        self.make_room()
        self.queue[0] = start
        self.board.tag(start, SOURCE | FORWARD)
        for index in range(self.goals.shape[0]):
            self.queue[index + 1] = self.goals[index]
            self.board.tag(self.goals[index], SOURCE | BACKWARD)
        if self.board.tags[start] & BACKWARD:
            return True
        while self.both_go_on():
            self.make_room()
            contact = self.expand()
            if contact != NOWHERE:
                self.trace(contact)
                return True
        return False

    @native
    def both_go_on(self) -> cython.bint:
        waves: Index = 0
        for index in range(self.queue_end):
            waves |= self.board.tags[self.queue[index]]
        return waves & BOTH_WAVES == BOTH_WAVES

    @native
    def expand(self) -> Index:
        """Expand cells until the queue's room ends, then move the rest to its front. Return any cell of contact."""
        tags = self.board.tags
        queue = self.queue
        stride = self.board.stride
        head: Index = 0
        contact: Index = NOWHERE
        end = self.queue_end
        while head < end and end + 4 < queue.shape[0]:
            cell = queue[head]
            wave: Index = tags[cell] & BOTH_WAVES
            east, south, west, north = tags[cell + 1], tags[cell + stride], tags[cell - 1], tags[cell - stride]
            if (east | south | west | north) & (wave ^ BOTH_WAVES):
                contact = cell
                break
            head += 1
            end = visit(tags, cell + 1, east, wave | EAST << ARRIVAL_SHIFT, queue, end)
            end = visit(tags, cell + stride, south, wave | SOUTH << ARRIVAL_SHIFT, queue, end)
            end = visit(tags, cell - 1, west, wave | WEST << ARRIVAL_SHIFT, queue, end)
            end = visit(tags, cell - stride, north, wave | NORTH << ARRIVAL_SHIFT, queue, end)
        self.board.touch_all(queue, self.queue_end, end)
        for index in range(head, end):
            queue[index - head] = queue[index]
        self.queue_end = end - head
        self.expanded += head
        self.count_work(head)
        return contact

    @native
    def trace(self, contact: Index) -> cython.int:
        """Write down the route through a cell that lies beside one of the other wave."""
        tags, first = self.board.tags, self.step_count
        direction: Index = EAST
        while not tags[contact + self.board.offsets[direction]] & ~tags[contact] & BOTH_WAVES:
            direction += 1
        if tags[contact] & BACKWARD:
            contact, direction = contact + self.board.offsets[direction], opposite(direction)
        self.trace_back(self.board, contact)
        self.reverse_steps(first)
        self.add_steps(direction, 1)
        self.trace_back(self.board, contact + self.board.offsets[direction])

    @native
    def make_room(self) -> cython.int:
        while min(4 * self.queue_end, self.board.tags.shape[0] + self.goals.shape[0]) > self.queue.shape[0]:
            with cython.gil:
                self.queue = extended(self.queue, 2 * len(self.queue))
