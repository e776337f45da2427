"""An open set for keys that are whole numbers: a ring of stacks, one for each key (Dial, 1969).

It takes nodes in the Calendar's order, the newest first among equal keys, with no comparisons and no stale entries.
The keys in it must span less than the ring. A stack is a doubly linked loop through a head of its own, so that a node
whose key falls can leave it.
"""

import numpy as np

from astarcli.intrinsics import Index, cython, native
from astarcli.search.kernels.graph import Heuristic
from astarcli.search.kernels.heap import OpenSet

STACKS = cython.declare(cython.const[Index], 256)
STACK_COUNT: int = STACKS  # for Python, which cannot see the other
HEAD = cython.declare(cython.const[Index], 1)  # of the first stack; entry 0 is where links that lead nowhere go
FIRST_NODE = cython.declare(cython.const[Index], 257)


@cython.final
@cython.cclass
class Stacks(OpenSet):
    links: cython.uint[::1]  # [2 * entry]: the entry above, then the one below; both 0 if it is in no stack
    cursor: Index  # no key is lower

    def __init__(self, node_count: Index) -> None:
        links = np.zeros(2 * (FIRST_NODE + node_count), np.uintc)
        links[: 2 * FIRST_NODE] = np.arange(FIRST_NODE).repeat(2)
        self.links, self.size = memoryview(links), 0

    def clear(self, g: cython.double[::1], heuristic: Heuristic) -> None:
        while self.size:
            self.pop()
        self.cursor = 2**62

    @native
    def put(self, node: Index, key: cython.double, g: cython.double) -> cython.int:
        entry: Index = FIRST_NODE + node
        self.size += not self.links[2 * entry]
        self.join(self.links[2 * entry], self.links[2 * entry + 1])
        head: Index = HEAD + (cython.cast(Index, key) & (STACKS - 1))
        self.join(entry, self.links[2 * head + 1])
        self.join(head, entry)
        if key < self.cursor:
            self.cursor = cython.cast(Index, key)

    @native
    def pop(self) -> Index:
        head: Index = HEAD + (self.cursor & (STACKS - 1))
        while self.links[2 * head + 1] == head:
            self.cursor += 1
            head = HEAD + (self.cursor & (STACKS - 1))
        entry: Index = self.links[2 * head + 1]
        self.join(head, self.links[2 * entry + 1])
        self.links[2 * entry] = self.links[2 * entry + 1] = 0
        self.size -= 1
        return entry - FIRST_NODE

    @native(inline=True, raises=False)
    def join(self, above: Index, below: Index) -> cython.void:
        self.links[2 * above + 1], self.links[2 * below] = below, above
