"""From the edges of a hierarchy back to steps.

A shortcut is two edges, and any other edge is a leg. To follow those down would cost a cache miss for every few steps,
so the steps of the short edges are also kept written out.
"""

from astarcli.intrinsics import Index, cython, native
from astarcli.search.kernels.board import DIAGONAL, opposite
from astarcli.search.kernels.search import Search
from astarcli.search.kernels.subgoals import UNIT, along_longer, quadrant_of
from astarcli.search.setup import Setup, Trails

LONGEST_TRAIL = cython.declare(cython.const[Index], 128)  # steps


@native(inline=True)
def copy_steps(
    source: cython.uchar[::1], first: Index, count: Index, target: cython.uchar[::1], at: Index
) -> cython.int:
    for index in range(count):
        target[at + index] = source[first + index]


@native(inline=True)
def copy_reversed(
    source: cython.uchar[::1], first: Index, count: Index, target: cython.uchar[::1], at: Index
) -> cython.int:
    for index in range(count):
        target[at + index] = opposite(source[first + count - 1 - index])


@cython.cclass
class Unpacker(Search):
    parts: cython.int[::1]  # these four are the `Trails`
    leg_count: Index
    trail_starts: cython.int[::1]
    trails: cython.uchar[::1]

    def __init__(self, setup: Setup, trails: Trails) -> None:
        super().__init__(setup)
        self.parts, self.leg_count = trails.parts.data, trails.leg_count
        self.trail_starts, self.trails = trails.starts.data, trails.steps.data

    def write_trails(self, costs: Index[::1]) -> Index:
        """Fill the blank trails as far as they have room, and return the number of steps."""
        self.steps, self.step_count = self.trails, 0
        for edge in range(costs.shape[0]):
            if costs[edge] <= LONGEST_TRAIL * UNIT and self.step_count + LONGEST_TRAIL <= self.trails.shape[0]:
                self.unpack(2 * edge)
            self.trail_starts[edge + 1] = self.step_count
            self.count_work(1)
        return self.step_count

    @cython.final
    @native
    def unpack(self, arc: Index) -> cython.int:
        """Append the steps of an arc."""
        first: Index = self.trail_starts[arc >> 1]
        count: Index = self.trail_starts[(arc >> 1) + 1] - first
        if count > 0:
            at = self.reserve_steps(count)
            if arc & 1:
                copy_reversed(self.trails, first, count, self.steps, at)
            else:
                copy_steps(self.trails, first, count, self.steps, at)
        elif arc >> 1 >= self.leg_count:
            self.unpack(self.parts[arc ^ 1] ^ 1)
            self.unpack(self.parts[arc])
        elif arc & 1:
            self.add_leg(-self.parts[arc - 1], -self.parts[arc])
        else:
            self.add_leg(self.parts[arc], self.parts[arc + 1])

    @cython.final
    @native(inline=True)
    def add_leg(self, dx: Index, dy: Index) -> cython.int:
        if self.diagonals:
            self.add_steps(DIAGONAL + quadrant_of(dx, dy), min(abs(dx), abs(dy)))
            self.add_steps(along_longer(dx, dy), abs(abs(dx) - abs(dy)))
        else:
            self.add_steps(along_longer(dx, 0), abs(dx))
            self.add_steps(along_longer(0, dy), abs(dy))
