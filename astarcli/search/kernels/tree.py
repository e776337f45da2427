"""What A* has learned of each node: the cost of the best known path to it, and the node before it on that path."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.intrinsics import INFINITY, Index, cython, native


@cython.final
@cython.cclass
class SearchTree:
    g: cython.double[::1]  # infinite until the node is reached
    parents: cython.uint[::1]  # a source is its own parent
    is_goal: cython.uchar[::1]
    goals: list[int]
    reached: cython.uint[::1]  # the first few nodes reached, so that a small search is quick to undo
    reached_count: Index

    def __init__(self, size: Index) -> None:
        self.g = memoryview(np.full(size, INFINITY))
        self.parents = memoryview(np.empty(size, np.uintc))
        self.is_goal, self.goals = memoryview(np.zeros(size, np.uint8)), []
        self.reached, self.reached_count = memoryview(np.empty(size // 16, np.uintc)), 0

    @property
    def costs(self) -> NDArray[np.float64]:
        """g as an array. The next search overwrites it."""
        return np.asarray(self.g)

    def branches(self) -> tuple[Any, Any]:
        """The nodes that were reached, some more than once, or None if they are many; and every node's parent."""
        is_listed = self.reached_count <= len(self.reached)
        return np.asarray(self.reached)[: self.reached_count] if is_listed else None, np.asarray(self.parents)

    def path_to(self, node: Index) -> list[int]:
        """The nodes from a source to this one; none if it was not reached."""
        path = [node] if self.g[cython.cast(Index, self.checked(node))] < INFINITY else []
        while path and self.parents[node] != node:
            node = self.parents[node]
            path.append(node)
        return path[::-1]

    def checked(self, node: Index) -> Index:
        if not 0 <= node < len(self.g):
            raise IndexError("the node is not in the graph")
        return node

    def reset(self, goals: Iterable[int]) -> None:
        if self.reached_count > self.reached.shape[0]:
            self.costs.fill(INFINITY)
        else:
            for index in range(self.reached_count):
                self.g[self.reached[index]] = INFINITY
        self.reached_count = 0
        goal: Index
        for goal in self.goals:
            self.is_goal[goal] = False
        self.goals = [self.checked(goal) for goal in goals]
        for goal in self.goals:
            self.is_goal[goal] = True

    @native(inline=True, raises=False)
    def is_improved_by(self, node: Index, g: cython.double) -> cython.bint:
        """Whether g is lower than the node's, by more than the rounding of a sum."""
        return g < self.g[node] and g + min(abs(g) * 1e-13, 0.25) < self.g[node]

    @native(inline=True, raises=False)
    def attach(self, node: Index, parent: Index, g: cython.double) -> cython.void:
        if self.reached_count < self.reached.shape[0]:
            self.reached[self.reached_count] = node
        self.reached_count += 1
        self.g[node], self.parents[node] = g, parent
