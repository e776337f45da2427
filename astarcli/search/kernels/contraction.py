"""Contraction (Geisberger, Sanders, Schultes and Delling, 2008): takes nodes out of a graph, and keeps its paths.

Where a shortest path may lead through such a node, a shortcut joins the two neighbors, unless there is a witness:
another way between them that costs no more. Each round takes out nodes of which no two are neighbors. Those that are
left in the end are the core.

Invariant: each shortest path has an equal that leads up through ever later rounds, then through the core, then down.
"""

from typing import Any

import numpy as np

from astarcli.intrinsics import Index, cython, native
from astarcli.search.kernels.interrupts import Interruptible
from astarcli.search.setup import Edges

FAR = cython.declare(cython.const[Index], 1 << 61)  # the cost where there is no path; two of them can be added


@cython.final
@cython.cclass
class Contraction(Interruptible):
    heads: cython.int[::1]  # these four are the `Edges`, to which shortcuts are added
    parts: cython.int[::1]
    exits: cython.uchar[::1]
    costs: Index[::1]  # FAR once another edge between the same nodes has replaced it
    edge_count = cython.declare(Index, visibility="readonly")

    is_out: cython.uchar[::1]  # [node]
    live: cython.int[::1]  # the edges that were in the graph when this round began, and its shortcuts
    live_count: Index

    firsts: cython.int[::1]  # [node]: its first slot
    ends: cython.int[::1]
    arcs: cython.int[::1]  # [slot]: the graph as it was when this round began
    neighbors: cython.int[::1]
    weights: Index[::1]

    labels: Index[::1]  # [node]: `origin` plus the cost of a way from where witnesses are sought
    origin: Index  # it falls with each search, which makes the older labels too high to matter

    def __init__(self, node_count: Index, edges: Edges, edge_count: Index) -> None:
        super().__init__()
        self.heads, self.parts, self.exits, self.costs = [column.data for column in edges]
        self.edge_count = self.live_count = edge_count
        self.is_out = np.zeros(node_count, np.uint8).data
        live = np.empty(len(edges.costs), np.intc)
        live[:edge_count] = np.arange(edge_count, dtype=np.intc)
        self.live = live.data
        self.firsts, self.ends = np.zeros(node_count, np.intc).data, np.zeros(node_count, np.intc).data
        self.labels = np.zeros(node_count, np.longlong).data
        self.make_slots(0)

    def begin_round(self, nodes: cython.int[::1]) -> Any:
        """For each of the nodes that are left, how many edges the graph could gain by losing it."""
        self.arrange(nodes)
        gains: cython.int[::1] = np.empty(len(nodes), np.intc).data
        for index in range(nodes.shape[0]):
            node: Index = nodes[index]
            self.drop_parallels(node)
            gain: Index = self.firsts[node] - self.ends[node]
            for one in range(self.firsts[node], self.ends[node]):
                for other in range(one + 1, self.ends[node]):
                    gain += self.may_join(one, other)
            gains[index] = gain
            self.count_work(abs(gain) + 1)
        return np.asarray(gains)

    def take_out(self, nodes: cython.int[::1]) -> Any:
        """Contract those of `nodes` that have lost no neighbor in this round, as far as there is room for shortcuts.

        Return whether each node of the graph is out.
        """
        self.origin = -1
        for index in range(nodes.shape[0]):
            node: Index = nodes[index]
            degree: Index = self.ends[node] - self.firsts[node]
            must_stay: Index = self.edge_count + degree * degree > self.costs.shape[0] or self.origin < -FAR
            for slot in range(self.firsts[node], self.ends[node]):
                must_stay |= self.is_out[self.neighbors[slot]]
            if not must_stay:
                self.is_out[node] = True
                for slot in range(self.firsts[node], self.ends[node] - 1):
                    self.add_shortcuts(slot, self.ends[node])
        return np.asarray(self.is_out).view(np.bool_)

    @cython.cfunc
    def arrange(self, nodes: cython.int[::1]) -> None:
        """Forget the edges that have left the graph, and sort the arcs of the rest by their tails."""
        for index in range(nodes.shape[0]):
            self.ends[nodes[index]] = 0
        count: Index = 0
        for index in range(self.live_count):
            edge: Index = self.live[index]
            one, other = self.heads[2 * edge], self.heads[2 * edge + 1]
            is_live: Index = (self.is_out[one] | self.is_out[other] == 0) & (self.costs[edge] != FAR)
            self.ends[one] += is_live
            self.ends[other] += is_live
            self.live[count] = edge
            count += is_live
        self.live_count, count = count, 0
        if 2 * self.live_count > self.arcs.shape[0]:
            self.make_slots(0)  # so that the old and the new are not held at once
            self.make_slots(2 * self.live_count)
        for index in range(nodes.shape[0]):
            node = nodes[index]
            self.firsts[node], count = count, count + self.ends[node]
            self.ends[node], self.labels[node] = self.firsts[node], -1
        for index in range(self.live_count):
            edge = self.live[index]
            for arc in range(2 * edge, 2 * edge + 2):
                slot = self.ends[self.heads[arc ^ 1]]
                self.ends[self.heads[arc ^ 1]] = slot + 1
                self.arcs[slot], self.neighbors[slot], self.weights[slot] = arc, self.heads[arc], self.costs[edge]

    def make_slots(self, count: Index) -> None:
        self.arcs, self.neighbors = np.empty(count, np.intc).data, np.empty(count, np.intc).data
        self.weights = np.empty(count, np.longlong).data

    @native(inline=True)
    def drop_parallels(self, node: Index) -> cython.int:
        """Keep the cheapest arc to each neighbor, and of equals the first. Meanwhile a label is a neighbor's slot."""
        end: Index = self.firsts[node]
        for slot in range(self.firsts[node], self.ends[node]):
            arc, neighbor, weight = self.arcs[slot], self.neighbors[slot], self.weights[slot]
            kept = self.labels[neighbor]
            if kept < self.firsts[node]:
                kept = self.labels[neighbor] = end
                end += 1
            elif weight < self.weights[kept]:
                self.costs[self.arcs[kept] >> 1] = FAR
            else:
                self.costs[arc >> 1] = FAR
                continue
            self.arcs[kept], self.neighbors[kept], self.weights[kept] = arc, neighbor, weight
        self.ends[node] = end

    @native(inline=True, raises=False)
    def may_join(self, slot: Index, other: Index) -> Index:
        return self.exits[self.arcs[slot]] & self.exits[self.arcs[other]] == 0

    @native(inline=True)
    def add_shortcuts(self, one: Index, end: Index) -> cython.int:
        """From the neighbor in slot `one` to those in the slots after it."""
        longest: Index = 0
        for other in range(one + 1, end):
            longest = max(longest, self.weights[other] * self.may_join(one, other))
        if not longest:
            return 0
        self.label_from(self.neighbors[one], self.weights[one] + longest)
        for other in range(one + 1, end):
            cost = self.weights[one] + self.weights[other]
            if self.may_join(one, other) and not self.has_witness(self.neighbors[other], cost):
                self.add_shortcut(self.arcs[one], self.arcs[other], cost)

    @native(inline=True)
    def add_shortcut(self, one: Index, other: Index, cost: Index) -> cython.int:
        """Between the heads of two arcs from the same node."""
        arc = 2 * self.edge_count
        self.heads[arc], self.parts[arc], self.exits[arc] = self.heads[one], one, self.exits[other ^ 1]
        self.heads[arc + 1], self.parts[arc + 1], self.exits[arc + 1] = self.heads[other], other, self.exits[one ^ 1]
        self.costs[self.edge_count], self.live[self.live_count] = cost, self.edge_count
        self.edge_count += 1
        self.live_count += 1

    @native(inline=True)
    def label_from(self, source: Index, limit: Index) -> cython.int:
        """Label the nodes within two arcs, for witnesses that cost up to `limit`. That needs no queue and no branch.

        A way through a node that is out is a witness only if it is cheaper, so such a node adds the least unit.
        """
        self.origin -= limit + 1
        for slot in range(self.firsts[source], self.ends[source]):
            middle, label = self.neighbors[slot], self.origin + self.weights[slot]
            self.labels[middle] = min(self.labels[middle], label)
            label += self.is_out[middle]
            for onward in range(self.firsts[middle], self.ends[middle]):
                node = self.neighbors[onward]
                self.labels[node] = min(self.labels[node], label + self.weights[onward])
            self.count_work(self.ends[middle] - self.firsts[middle])

    @native(inline=True, raises=False)
    def has_witness(self, target: Index, cost: Index) -> cython.bint:
        """Of up to three arcs."""
        least = self.labels[target]
        for slot in range(self.firsts[target], self.ends[target]):
            node = self.neighbors[slot]
            least = min(least, self.labels[node] + self.is_out[node] + self.weights[slot])
        return least <= self.origin + cost


def upward_arcs(heads: cython.int[::1], costs: Index[::1], node_count: Index, first_core: Index) -> tuple[Any, Any]:
    """Each node's first slot, and in the slots its arcs to higher nodes or within the core."""
    firsts: cython.int[::1] = np.zeros(node_count + 2, np.intc).data  # at first the counts, two places on
    for arc in range(heads.shape[0]):
        firsts[heads[arc ^ 1] + 2] += is_upward(heads, costs, arc, first_core)
    np.cumsum(firsts, out=np.asarray(firsts))
    arcs: cython.int[::1] = np.empty(firsts[node_count + 1], np.intc).data
    for arc in range(heads.shape[0]):
        if is_upward(heads, costs, arc, first_core):
            arcs[firsts[heads[arc ^ 1] + 1]] = arc
            firsts[heads[arc ^ 1] + 1] += 1
    return np.asarray(firsts)[: node_count + 1], np.asarray(arcs)


@native(inline=True, raises=False)
def is_upward(heads: cython.int[::1], costs: Index[::1], arc: Index, first_core: Index) -> Index:
    return (heads[arc] >= min(heads[arc ^ 1], first_core)) & (costs[arc >> 1] != FAR)
