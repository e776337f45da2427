# cython: infer_types=True
"""Every search kernel. The build compiles this module and the kernels that it imports as one, so that they inline."""

from astarcli.intrinsics import cython
from astarcli.search.kernels.answers import Answers as Answers
from astarcli.search.kernels.astar import AStar as AStar
from astarcli.search.kernels.bidirectional import Balloons as Balloons
from astarcli.search.kernels.bidirectional import Bidirectional as Bidirectional
from astarcli.search.kernels.bitgrid import BitGrid as BitGrid
from astarcli.search.kernels.buckets import BucketSearch as BucketSearch
from astarcli.search.kernels.calendar import Calendar as Calendar
from astarcli.search.kernels.census import count_quads as count_quads
from astarcli.search.kernels.census import has_open_quad as has_open_quad
from astarcli.search.kernels.contraction import Contraction as Contraction
from astarcli.search.kernels.contraction import upward_arcs as upward_arcs
from astarcli.search.kernels.core import Core as Core
from astarcli.search.kernels.dial import Dial as Dial
from astarcli.search.kernels.graph import ArrayGraph as ArrayGraph
from astarcli.search.kernels.graph import ArrayHeuristic as ArrayHeuristic
from astarcli.search.kernels.grid_astar import GridAStar as GridAStar
from astarcli.search.kernels.hadlock import Hadlock as Hadlock
from astarcli.search.kernels.hierarchy import HierarchySearch as HierarchySearch
from astarcli.search.kernels.jps import JumpSearch as JumpSearch
from astarcli.search.kernels.numbering import cells_at as cells_at
from astarcli.search.kernels.numbering import cells_of_path as cells_of_path
from astarcli.search.kernels.numbering import nodes_at as nodes_at
from astarcli.search.kernels.orders import OrderedSearch as OrderedSearch
from astarcli.search.kernels.record import Recorder as Recorder
from astarcli.search.kernels.search import Search as Search
from astarcli.search.kernels.stacks import STACK_COUNT as STACK_COUNT
from astarcli.search.kernels.stacks import Stacks as Stacks
from astarcli.search.kernels.subgoals import Subgoals as Subgoals
from astarcli.search.kernels.subgoals import find_corners as find_corners
from astarcli.search.kernels.theta import ThetaStar as ThetaStar
from astarcli.search.kernels.turns import FewestTurns as FewestTurns
from astarcli.search.kernels.unpacking import Unpacker as Unpacker
from astarcli.search.kernels.wavefront import Wavefront as Wavefront
from astarcli.search.kernels.world_graph import WorldGraph as WorldGraph
from astarcli.search.kernels.world_heuristic import WorldHeuristic as WorldHeuristic

COMPILED: bool = cython.compiled
