"""One simulation in progress. Each thread has a slot, and the four phases pass it along."""

from typing import Annotated

from ...games.native import F64, I8, I16, I32, I64, Array, Random, Struct, struct
from ...games.position import PASS_CODE, Moves, Trace
from .guide import Ratings

MAX_DEPTH = 512  # a path this long is played out where it stands


@struct
class Step(Struct):
    """One edge of the path. It is kept as an offset, because the node's block may move."""

    node: I32
    offset: I16
    mover: I8


@struct
class Slot(Struct):
    random: Random
    finished: I64  # simulations
    node: I32  # where selection stopped, or NO_NODE beyond the last edge of the path
    depth: I32
    reward: F64  # Black's
    proof: I8  # of the leaf, for `leaf_mover`
    leaf_mover: I8
    path: Annotated[Array[Step], MAX_DEPTH]
    trace: Trace  # the playout

    # Scratch.
    moves: Moves
    ratings: Ratings
    marks: Annotated[Array[I8], PASS_CODE + 1]  # by move
