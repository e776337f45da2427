"""A* within the core of a hierarchy, with landmarks (Core-ALT: Bauer and others, 2010).

It goes on from the core nodes that the ascent from the start has reached, to any that the ascent from the goals has.
Invariant: h is consistent, so f never falls, and no path through a node that is still open beats the last f.
"""

from typing import Any

import numpy as np

from astarcli.intrinsics import INFINITY, Index, cython, native
from astarcli.search.kernels.ascent import Ascent
from astarcli.search.kernels.contraction import FAR
from astarcli.search.kernels.interrupts import Interruptible
from astarcli.search.kernels.queue import Queue
from astarcli.search.kernels.subgoals import UNIT
from astarcli.search.setup import Upward


@cython.final
@cython.cclass
class Core(Interruptible):
    forward: Ascent
    backward: Ascent
    first: Index  # of the core's nodes
    best: Index  # the cost of the cheapest path so far
    meeting: Index  # the node at which its two halves meet

    open_set: Queue
    span: Index
    is_closed: cython.uchar[::1]  # [node - first]
    expanded: Index

    landmarks: Index[:, ::1]  # [node - first, landmark]
    nearest: Index[::1]  # [landmark]: h is at least this less the node's cost from the landmark
    farthest: Index[::1]  # and at least that cost less this

    def __init__(self, graph: Upward, landmarks: Any, queue_capacity: Index) -> None:
        super().__init__()
        self.forward, self.backward, self.first = Ascent(graph), Ascent(graph), graph.first_core
        self.open_set = Queue(queue_capacity)
        self.span = 2 * int(graph.weights[graph.firsts[self.first] :].max(initial=UNIT))
        self.is_closed = np.zeros(len(landmarks), np.uint8).data
        self.landmarks = landmarks.data
        self.nearest, self.farthest = [np.zeros(landmarks.shape[1], np.longlong).data for _ in range(2)]

    def costs_from(self, source: Index) -> tuple[Any, Any]:
        """The nodes that one of the core reaches, and the g of every node. There must be no landmarks yet."""
        self.reset()
        self.forward.offer(source, 0, -1)
        self.forward.pop()
        self.search(False)
        return np.array(self.forward.reached[: self.forward.reached_count]), np.asarray(self.forward.g)

    @native
    def reset(self) -> cython.int:
        for index in range(self.forward.reached_count):
            if self.forward.reached[index] >= self.first:
                self.is_closed[self.forward.reached[index] - self.first] = False
        self.forward.reset()
        self.backward.reset()
        self.best, self.meeting, self.expanded = FAR, -1, 0

    @native(inline=True)
    def meet(self, node: Index) -> cython.int:
        if self.forward.g[node] + self.backward.g[node] < self.best:
            self.best, self.meeting = self.forward.g[node] + self.backward.g[node], node

    @native
    def cross(self) -> cython.int:
        """Improve on `best`, once both ascents are done."""
        for landmark in range(self.landmarks.shape[1]):
            self.nearest[landmark], self.farthest[landmark] = FAR, -FAR
        for index in range(self.backward.reached_count):
            node = self.backward.reached[index]
            for landmark in range(self.landmarks.shape[1] if node >= self.first else 0):
                cost = self.landmarks[node - self.first, landmark]
                self.nearest[landmark] = min(self.nearest[landmark], cost + self.backward.g[node])
                self.farthest[landmark] = max(self.farthest[landmark], cost - self.backward.g[node])
        self.search(True)

    @native
    def search(self, is_taut: cython.bint) -> cython.int:
        """A taut search skips the turns that no shortest path on the grid takes. That would spoil a landmark."""
        self.refill()
        while self.open_set.size or (self.open_set.horizon < INFINITY and self.refill()):
            node = self.open_set.pop()
            if self.open_set.last_key >= self.best:
                break
            if not self.is_closed[node - self.first]:
                self.is_closed[node - self.first] = True
                self.meet(node)
                self.expand(node, self.forward.way_back(node) if is_taut else 0)

    @native
    def refill(self) -> Index:
        """Put every open node in the queue: at first, and if a full queue has dropped some. Return its size."""
        lowest = self.best
        for index in range(self.forward.reached_count):
            if self.is_open(self.forward.reached[index]):
                lowest = min(lowest, self.f(self.forward.reached[index]))
        self.open_set.reset(lowest, self.span)
        for index in range(self.forward.reached_count):
            if self.is_open(self.forward.reached[index]):
                self.push(self.forward.reached[index])
        return self.open_set.size

    @native(inline=True, raises=False)
    def is_open(self, node: Index) -> cython.bint:
        return node >= self.first and not self.is_closed[node - self.first]

    @native(inline=True)
    def expand(self, node: Index, way_back: Index) -> cython.int:
        slot: Index
        for slot in range(self.forward.firsts[node], self.forward.firsts[node + 1]):
            neighbor, g = self.forward.neighbors[slot], self.forward.g[node] + self.forward.weights[slot]
            if (g < self.forward.g[neighbor]) & (self.forward.exits[slot, 0] & way_back == 0):
                self.forward.reached[self.forward.reached_count] = neighbor
                self.forward.reached_count += self.forward.g[neighbor] == FAR
                self.forward.g[neighbor], self.forward.parents[neighbor] = g, slot << 32 | node
                self.push(neighbor)
        self.expanded += 1
        self.count_work(1)

    @native(inline=True)
    def push(self, node: Index) -> cython.int:
        f = self.f(node)
        if f < self.best:
            self.open_set.push(f, node)

    @native(inline=True, raises=False)
    def f(self, node: Index) -> Index:
        ahead: Index = 0
        behind: Index = 0
        for landmark in range(self.landmarks.shape[1]):
            cost = self.landmarks[node - self.first, landmark]
            ahead, behind = max(ahead, self.nearest[landmark] - cost), max(behind, cost - self.farthest[landmark])
        return self.forward.g[node] + max(ahead, behind)
