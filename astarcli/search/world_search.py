"""Routes and floods by the general search, for a grid or a method that the fast kernels cannot serve."""

import math
from collections.abc import Collection, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from astarcli.advice import option
from astarcli.choices import SEARCHES
from astarcli.errors import MazeError
from astarcli.frame import Cell, Cells, Frame
from astarcli.limits import check_size
from astarcli.maze import Mask
from astarcli.options import SearchOptions
from astarcli.search import methods
from astarcli.search.flood import Flood
from astarcli.search.kernels.searches import (
    STACK_COUNT,
    ArrayHeuristic,
    AStar,
    Calendar,
    OrderedSearch,
    Recorder,
    Stacks,
    WorldGraph,
    WorldHeuristic,
    cells_at,
    cells_of_path,
    nodes_at,
)
from astarcli.search.moves import Moves
from astarcli.search.own_heuristic import Estimates
from astarcli.search.route import Route
from astarcli.search.terrain import Terrain
from astarcli.solution import Method, move_code
from astarcli.world import World

MOST_TARGETS = 128  # goals and links; with more, the heuristic takes more time than it saves
MOST_NODES = 2**32 - 2 - STACK_COUNT

Arrivals = dict[int, tuple[float, list[int]]]  # for each node of a stop, its cost and the leg that leads to it


class Step(NamedTuple):
    bearing: Cell | None  # None for a link
    cell: Cell  # perhaps just outside the grid
    cost: float
    is_legal: bool


class _Plan(NamedTuple):
    """How a leg is searched."""

    max_cost: float
    heuristic: ArrayHeuristic | WorldHeuristic | None = None
    order: str = "free"  # or as SEARCHES names it
    recorder: Recorder | None = None


class WorldSearch:
    def __init__(
        self,
        cells: Mask,
        terrain: Terrain | None,
        exits: NDArray[np.uint8] | None,
        options: SearchOptions,
        world: World,
        frame: Frame,
    ) -> None:
        self._cells, self._options, moves = cells, options, Moves.of(options)
        own, weight = options.own_heuristic, 1.0 if options.weight is None else options.weight
        self._estimates = Estimates(own, weight, cells, frame, world.wraps) if own else None
        self._shape, self._terrain, self._world = cells.shape, terrain, world
        self._longest = moves.diagonal_cost if moves.diagonals and not world.hex else 1.0  # of the steps
        self._bearings = world.bearings(moves.diagonals)
        self._codes = np.array([move_code(bearing, bool(world.hex)) for bearing in (*self._bearings, None)], np.int32)
        self._headings = len(self._bearings) if world.turn_cost else 1
        height, self._width = cells.shape
        check_size("A maze with a cost for turns", self._width + 2, height + 2, MOST_NODES // self._headings)
        self.graph = WorldGraph(cells, None if terrain is None else terrain.padded, exits, moves, world)
        self._distance = cache(partial(methods.exact_distance, options))  # for each algorithm
        self._searches: dict[str, AStar] = {}
        self._expanded = 0

    def route(
        self, method: Method, stops: Sequence[Cell], goals: Sequence[Cell], max_cost: float, recorder: Recorder | None
    ) -> tuple[Method, Route]:
        """From the first of `stops`, through the others in order, to the cheapest of `goals`.

        The method comes back with what it guarantees on this maze.
        """
        if stops[1:] and (own := self._options.own_heuristic) and not callable(own.source):
            raise MazeError(f"An array as the {option('heuristic')} cannot go with {option('via')}. Use a function.")
        is_free = self._options.algorithm == "auto" and not self._options.shapes_the_search  # to break ties any way
        plans, order = [], "free" if is_free else SEARCHES[method.algorithm].order
        for targets in (*([stop] for stop in stops[1:]), goals):
            heuristic: ArrayHeuristic | WorldHeuristic | None
            if self._estimates is None:
                heuristic = self._distance_to(targets, method.algorithm)
            else:
                heuristic, method = self._judged(self._estimates, targets, method)
            plans.append(_Plan(max_cost, heuristic, order, recorder))
        if method.algorithm == "bfs" and not self._has_even_steps():
            method = method._replace(caveat="breadth-first search counts steps, and these differ in cost")
        return method, self._route(stops, goals, plans)

    def _route(self, stops: Sequence[Cell], goals: Sequence[Cell], plans: Sequence[_Plan]) -> Route:
        legs = self._legs(stops, plans)
        last = len(legs) == len(stops) and self._leg(legs[-1], self._nodes(goals), plans[-1])
        if not last:
            return None, None, self._expanded
        cost, path = last
        for arrivals in reversed(legs):
            path = arrivals[path[0]][1][:-1] + path
        return cells_of_path(path, self._width, self._headings), cost, self._expanded

    def spread(self, stops: Sequence[Cell], max_cost: float) -> tuple[int, Mask]:
        """How many of the stops can be visited in order, and the cells to which a route could go on from there."""
        legs = self._legs(stops, [_Plan(max_cost)] * len(stops))
        return len(legs), np.isfinite(self._flood(_costs_of(legs[-1]), False, max_cost).costs())

    def flood(self, sources: Cells, initial: NDArray[np.float64], backward: bool, max_cost: float) -> Flood:
        """`sources` come cheapest first, so of a cell's several costs the first is kept."""
        costs = initial[::-1].repeat(self._headings).tolist()
        return self._flood(dict(zip(self._nodes(sources[::-1]), costs, strict=True)), backward, max_cost)

    def move_codes(self, cells: Cells) -> NDArray[np.int32]:
        """Each step of a route as an index into MOVE_NAMES."""
        self.graph.backward = False
        directions: NDArray[np.intc] = self.graph.directions_along(nodes_at(cells, self._width).data)
        return self._codes.take(directions)

    def steps_from(self, cell: Cell, to: Cell | None = None, toward: Cell | None = None) -> list[Step]:
        """Each step, legal or not, and each open link; or just those `to` a cell, or `toward` a bearing."""
        self.graph.backward = False
        bearings = (*self._bearings, None)
        return [
            Step(bearings[direction], there, cost, is_legal)
            for direction, there, cost, is_legal in self.graph.moves_from(*cell)
            if (to is None or there == to) and (toward is None or bearings[direction] == toward)
        ]

    def _distance_to(self, goals: Sequence[Cell], algorithm: str) -> WorldHeuristic | None:
        distance = self._distance(algorithm)
        if not any(distance) or len(goals) + len(self._world.links) > MOST_TARGETS:
            return None
        cheapest = 1.0 if self._terrain is None else float(self._terrain.bounds[0])
        return WorldHeuristic(self.graph, self._world, distance.times(cheapest), goals)

    def _judged(self, estimates: Estimates, goals: Sequence[Cell], method: Method) -> tuple[ArrayHeuristic, Method]:
        """The user's heuristic, and the method with the first flaw that the true costs show in it."""
        values = estimates.values(goals)
        heuristic = ArrayHeuristic(np.pad(values, 1).repeat(self._headings))
        if method.caveat:
            return heuristic, method
        costs = self._flood(dict.fromkeys(self._nodes(goals), 0.0), True, math.inf).costs()
        if flaw := estimates.overestimate(values, costs):
            return heuristic, method._replace(caveat=flaw, remark="")
        self.graph.backward = False
        nodes = nodes_at(np.argwhere(self._cells)[:, ::-1], self._width, self._headings)
        if not method.remark and (move := heuristic.inconsistency(self.graph, nodes.data)):
            (x, y), (u, v) = cells_at(move[:2], self._width, self._headings).tolist()
            method = method._replace(remark=estimates.inconsistency(values, (x, y), (u, v), move[2]))
        return heuristic, method

    def _has_even_steps(self) -> bool:
        costs = {1.0} if self._terrain is None else set(self._terrain.bounds.tolist())
        return self._longest == 1 and len(costs | {link.cost for link in self._world.links}) == 1

    def _legs(self, stops: Sequence[Cell], plans: Sequence[_Plan]) -> list[Arrivals]:
        """As far as the stops can be reached. Turns at a waypoint count, so each heading there has a search."""
        self._expanded = 0
        legs: list[Arrivals] = [{node: (0.0, [node]) for node in self._nodes(stops[:1])}]
        for stop, plan in zip(stops[1:], plans, strict=False):
            arrivals = {}
            for node in self._nodes([stop]):
                if leg := self._leg(legs[-1], [node], plan):
                    arrivals[node] = leg
                elif plan.max_cost == math.inf:
                    break
            if not arrivals:
                break
            legs.append(arrivals)
        return legs

    def _leg(self, sources: Arrivals, ends: list[int], plan: _Plan) -> tuple[float, list[int]] | None:
        initial = _costs_of(sources)
        search = self._search(False, self._fastest_order(initial.values()) if plan.order == "free" else plan.order)
        end = search.solve(initial, ends, plan.heuristic, plan.max_cost, plan.recorder)
        self._expanded += search.expanded
        return None if end is None else (search.tree.costs.item(end), search.tree.path_to(end))

    def _flood(self, sources: dict[int, float], backward: bool, max_cost: float) -> Flood:
        order = self._fastest_order(sources.values())
        search = self._search(backward, order)
        search.solve(sources, max_cost=max_cost)
        reached, parents = search.tree.branches()
        if reached is None:  # the flood takes its arrays
            del self._searches[order]
        return Flood(self._shape, reached, search.tree.costs, parents, math.inf)

    def _search(self, backward: bool, order: str) -> AStar:
        self.graph.backward = backward
        if order not in self._searches:
            self._searches[order] = self._new_search(order)
        return self._searches[order]

    def _new_search(self, order: str) -> AStar:
        nodes = (self._shape[0] + 2) * (self._width + 2) * self._headings
        if order == "stacks":
            return AStar(self.graph, Stacks(nodes))
        if order == "calendar":
            return AStar(self.graph, Calendar(nodes, methods.queue_capacity(nodes), self._most_rise()))
        return AStar(self.graph) if order == "f" else OrderedSearch(self.graph, order)

    def _fastest_order(self, initial: Collection[float]) -> str:
        """Both go by f with no stated ties, which is faster than the heap and takes a fixed amount of memory."""
        if self._world.links or not (self._terrain is None or self._terrain.is_whole):
            return "calendar"
        spread = max(initial, default=0) - min(initial, default=0)
        are_whole = all(cost % 1 == 0 and abs(cost) < 1e15 for cost in {self._longest, self._world.turn_cost, *initial})
        return "stacks" if are_whole and spread + self._most_rise() < STACK_COUNT else "calendar"

    def _most_rise(self) -> float:
        """Of f in one move that is no link: g and h can each rise by the dearest step."""
        dearest = 1.0 if self._terrain is None else float(self._terrain.bounds[1])
        return 2 * self._longest * dearest + self._world.turn_cost

    def _nodes(self, cells: Sequence[Cell] | Cells) -> list[int]:
        nodes: list[int] = nodes_at(cells, self._width, self._headings).tolist()
        return nodes


def _costs_of(arrivals: Arrivals) -> dict[int, float]:
    return {node: cost for node, (cost, _) in arrivals.items()}
