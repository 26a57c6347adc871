"""One simulation in progress. Each thread has a slot, and the four phases pass it along."""

from typing import Annotated

from ...games.native import F32, F64, I8, I16, I32, I64, Array, Random, Span, Struct, struct
from ...games.position import MAX_MOVES, PASS_CODE, Moves, Trace
from .guided import Ratings
from .solver import UNKNOWN
from .tree import ROOT

MAX_DEPTH = 512  # a path this long is played out where it stands


@struct
class Step(Struct):
    """One edge of the path. It is kept as an offset, because the node's block may move."""

    node: I32
    offset: I16
    move: I16
    mover: I8


@struct
class Slot(Struct):
    random: Random
    finished: I64  # simulations
    node: I32  # where selection stopped, or NO_NODE beyond the last edge of the path
    depth: I32
    reward: F64  # Black's
    bias: F64  # the part of that which is no real chance; see `bias`
    biases: Span[F64]  # the tree's, summed by edge for the player who makes the move, in a guided search only
    proof: I8  # of the leaf, for `leaf_mover`
    leaf_mover: I8
    path: Annotated[Array[Step], MAX_DEPTH]
    trace: Trace  # the playout

    # With a network.
    open_ended: I8  # the leaf is neither proven nor the end of the game, so the network has a say
    wants_priors: I8  # expansion has stopped for `logits`
    has_priors: I8
    value: F64  # the network's expected reward for Black, with no bias
    playout_reward: F64  # the playout's, likewise
    logits: Annotated[Array[F32], MAX_MOVES]  # by move

    # Scratch.
    moves: Moves
    ratings: Ratings
    marks: Annotated[Array[I8], PASS_CODE + 1]  # by move

    def begin(self) -> None:
        self.node, self.depth, self.proof, self.trace.count = ROOT, 0, UNKNOWN, 0
        self.wants_priors = self.has_priors = False

    def line(self) -> list[int]:
        """The moves of the path. This one is for Python alone."""
        return [self.path[depth].move for depth in range(self.depth)]
