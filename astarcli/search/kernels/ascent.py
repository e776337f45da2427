"""The search from one end up a contraction hierarchy, whose nodes are numbered in the order of their contraction.

Invariant: arcs lead only to higher numbers, so the lowest node that waits has its final g. The open set is then just a
bit for each node.
"""

import numpy as np

from astarcli.intrinsics import Index, cython, native, trailing_zeros
from astarcli.search.kernels.contraction import FAR
from astarcli.search.kernels.queue import bit
from astarcli.search.setup import Upward

NONE_LEFT = cython.declare(cython.const[Index], -1)
LOW_HALF = cython.declare(cython.const[Index], (1 << 32) - 1)


@cython.final
@cython.cclass
class Ascent:
    firsts: cython.int[::1]  # these are the `Upward` graph
    neighbors: cython.int[::1]
    weights: Index[::1]
    exits: cython.uchar[:, ::1]

    g: Index[::1]  # [node]
    parents: Index[::1]  # a slot in the high half and its node in the low; or ~ of an end's cell and its leg's exits
    reached: cython.int[::1]  # the nodes that have a g and do not wait
    reached_count: Index
    waiting: cython.ulonglong[::1]
    waiting_words: cython.ulonglong[::1]  # a bit for each nonzero word of `waiting`
    cursor: Index  # the first of those words that may not be zero

    def __init__(self, graph: Upward) -> None:
        self.firsts, self.neighbors = graph.firsts.data, graph.neighbors.data
        self.weights, self.exits = graph.weights.data, graph.exits.data
        size = len(graph.firsts)
        self.g, self.parents = np.full(size, FAR, np.longlong).data, np.zeros(size, np.longlong).data
        self.reached = np.empty(size, np.intc).data
        self.waiting = np.zeros(size // 64 + 1, np.ulonglong).data
        self.waiting_words = np.zeros(size // 4096 + 1, np.ulonglong).data
        self.reached_count = self.cursor = 0

    @native
    def reset(self) -> cython.int:
        while self.pop() != NONE_LEFT:  # after an interrupt
            pass
        for index in range(self.reached_count):
            self.g[self.reached[index]] = FAR
        self.reached_count = self.cursor = 0

    @native(inline=True)
    def offer(self, node: Index, g: Index, parent: Index) -> cython.int:
        is_better: Index = g < self.g[node]
        self.parents[node] ^= (self.parents[node] ^ parent) & -is_better
        self.g[node] = min(g, self.g[node])
        self.waiting[node >> 6] |= bit(node)
        self.waiting_words[node >> 12] |= bit(node >> 6)

    @native(inline=True, raises=False)
    def pop(self) -> Index:
        while self.cursor < self.waiting_words.shape[0] and not self.waiting_words[self.cursor]:
            self.cursor += 1
        if self.cursor == self.waiting_words.shape[0]:
            return NONE_LEFT
        word = 64 * self.cursor + trailing_zeros(self.waiting_words[self.cursor])
        node = 64 * word + trailing_zeros(self.waiting[word])
        self.waiting[word] &= self.waiting[word] - 1
        self.waiting_words[self.cursor] ^= bit(word) * (self.waiting[word] == 0)
        self.reached[self.reached_count] = node
        self.reached_count += 1
        return node

    @native(inline=True, raises=False)
    def way_back(self, node: Index) -> Index:
        """The exits of the arc to the node's parent. No shortest path goes on by an arc that shares one."""
        parent = self.parents[node]
        return ~parent & 255 if parent < 0 else self.exits[parent >> 32, 1]

    @native(inline=True)
    def expand(self, node: Index) -> cython.int:
        g, way_back = self.g[node], self.way_back(node)
        slot: Index
        for slot in range(self.firsts[node], self.firsts[node + 1]):
            if not self.exits[slot, 0] & way_back:
                self.offer(self.neighbors[slot], g + self.weights[slot], slot << 32 | node)
