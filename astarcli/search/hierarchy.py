"""Builds the index of a grid with one cost: its subgoal graph, contracted as long as that is cheap.

Among scattered walls, contraction soon makes the graph so dense that A* with landmarks crosses the rest faster.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astarcli.maze import Mask
from astarcli.search.kernels.searches import Contraction, Core, Subgoals, Unpacker, find_corners, upward_arcs
from astarcli.search.landmarks import MAX_LANDMARKS, memory_budget, spread_landmarks
from astarcli.search.select import sample
from astarcli.search.setup import Corners, Edges, Hierarchy, Setup, Trails, Upward

MOST_GAIN = 16  # a node stays in the core if the graph could gain more edges than this by losing it
SHARE = 0.3  # of the nodes that are left, those with the lowest gains may go in a round
LEAST_PROGRESS = 0.01  # a round that takes out a smaller share is the last
LEAST_LANDMARKS = 4
LEAST_GUIDED = 32  # a piece of the core with fewer nodes gets no landmarks

# Bytes at the most, while building.
PER_CELL, PER_NODE, PER_EDGE, PER_CORE_NODE = 14, 48, 72, 48
TRAIL_STEPS_PER_CELL = 8

Nodes = NDArray[np.intc]


def hierarchy_time(cells: Mask) -> float:
    """About the nanoseconds that `build_hierarchy` takes. Corners have most edges in the open, as those of pillars."""
    _, sides, _, corners, open_blocks = quads = sample(cells)
    blocks, pillars = sum(quads) or 1, corners / (corners + sides or 1)
    per_corner = 400 + open_blocks / blocks * (1000 + 3000 * pillars**2)
    return 1_500_000 + 8 * cells.size + int(np.count_nonzero(cells)) * corners / blocks * per_corner


def query_time(cells: Mask, algorithm: str) -> float:
    """About the nanoseconds that a query takes in place of this method. Hadlock's is for clutter, which is slower."""
    return math.sqrt(cells.size) * (80 if algorithm == "hadlock" else 25)


def build_hierarchy(setup: Setup) -> Hierarchy | None:
    """None if it would take too much memory."""
    size = (len(setup.cells) + 2) * (setup.cells.shape[1] + 2)
    if (room := memory_budget(size) - PER_CELL * size) < 0:  # which also keeps costs within the kernels' integers
        return None
    corners = find_corners(setup.cells)
    room -= PER_NODE * len(corners.cells)
    if room < 0 or (contracted := _contracted(setup, corners, room // PER_EDGE)) is None:
        return None
    corners, graph, trails = contracted
    core_size = len(corners.cells) - graph.first_core
    room -= PER_CORE_NODE * core_size + sum(part.nbytes for part in (*graph, *trails) if isinstance(part, np.ndarray))
    if (count := min(room // (8 * core_size + 1), MAX_LANDMARKS)) < LEAST_LANDMARKS:
        return None
    return Hierarchy(corners, graph, trails, _core_landmarks(graph, count, setup.queue_capacity))


def _contracted(setup: Setup, corners: Corners, capacity: int) -> tuple[Corners, Upward, Trails] | None:
    """With the nodes numbered in the order of their contraction."""
    edges = Edges.with_room_for(capacity)
    if (leg_count := Subgoals(setup, corners).list_edges(corners.cells.data, edges)) is None:
        return None
    order, first_core, edge_count = _contract(len(corners.cells), edges, leg_count)
    edges = edges.first(edge_count)
    corners.nodes[corners.cells[order]] = np.arange(len(order))
    edges.heads[:] = corners.nodes[corners.cells][edges.heads]
    graph = _upward(edges, len(order), first_core)
    return corners._replace(cells=corners.cells[order]), graph, _trails(setup, edges, leg_count)


def _contract(node_count: int, edges: Edges, leg_count: int) -> tuple[Nodes, int, int]:
    """Add the shortcuts. Return the nodes in order, how many of them are out, and the number of edges."""
    contraction = Contraction(node_count, edges, leg_count)
    left, rounds = np.arange(node_count, dtype=np.intc), list[Nodes]()
    while len(gains := contraction.begin_round(left.data)):
        if rounds and len(rounds[-1]) <= LEAST_PROGRESS * len(left):
            break
        rank = int(SHARE * len(gains))
        if (limit := max(np.partition(gains, rank)[rank], 0)) > MOST_GAIN:
            break
        is_out = contraction.take_out(left[gains <= limit].data)[left]
        rounds.append(left[is_out])
        left = left[~is_out]
    return np.concatenate([*rounds, left]), node_count - len(left), contraction.edge_count


def _upward(edges: Edges, node_count: int, first_core: int) -> Upward:
    firsts, arcs = upward_arcs(edges.heads.data, edges.costs.data, node_count, first_core)
    exits = np.column_stack([edges.exits[arcs], edges.exits[arcs ^ 1]])
    weights = edges.costs[arcs >> 1]
    return Upward(firsts, arcs, edges.heads[arcs], weights, exits, first_core)


def _trails(setup: Setup, edges: Edges, leg_count: int) -> Trails:
    steps = np.empty(TRAIL_STEPS_PER_CELL * setup.cells.size, np.uint8)
    trails = Trails(edges.parts, leg_count, np.zeros(len(edges.costs) + 1, np.intc), steps)
    return trails._replace(steps=steps[: Unpacker(setup, trails).write_trails(edges.costs.data)].copy())


def _core_landmarks(graph: Upward, count: int, queue_capacity: int) -> NDArray[np.longlong]:
    """Each piece of the core has its own, in the same columns."""
    table = np.zeros((len(graph.firsts) - 1 - graph.first_core, count), np.longlong)
    dijkstra = Core(graph, np.empty((len(table), 0), np.longlong), queue_capacity)
    is_done = np.zeros(len(table), np.bool_)
    for row in range(len(table)):
        if not is_done[row]:
            piece, _ = dijkstra.costs_from(graph.first_core + row)
            rows = piece - graph.first_core
            is_done[rows] = True
            if len(piece) >= LEAST_GUIDED:
                for column, costs in enumerate(spread_landmarks(0, count, partial(_costs_within, dijkstra, piece))):
                    table[rows, column] = costs
    return table


def _costs_within(dijkstra: Core, piece: Nodes, index: int) -> Any:
    return dijkstra.costs_from(piece.item(index))[1][piece]
