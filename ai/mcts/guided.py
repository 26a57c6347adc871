"""The one interface through which a game's knowledge reaches the search."""

from typing import Annotated, Any

from ...games.native import F32, F64, I8, Array, Random, Struct, struct
from ...games.position import MAX_MOVES, Moves, Trace
from .solver import UNKNOWN


@struct
class Ratings(Struct):
    """What a guide thinks of each move of a position."""

    no_solver: I8  # then proofs are discarded, and a guide should not read deeply for them
    no_priors: I8  # then the weights are discarded
    moves: Moves
    weights: Annotated[Array[F32], MAX_MOVES]  # positive; the priors are these, scaled to sum to 1
    proofs: Annotated[Array[I8], MAX_MOVES]  # for the mover, with the move itself counted among the plies

    def list_evenly(self, position: Any) -> None:
        self.moves.count = 0
        position.list_moves(self.moves)
        for index in range(self.moves.count):
            self.weights[index], self.proofs[index] = 1.0, UNKNOWN


@struct
class Guide(Struct):
    """This one knows nothing. A game's guide replaces what it can do better.

    Each thread has its own, which may keep state that follows the position.
    """

    plies: I8  # see `Settings`
    decided: I8  # only the margin is still open, which a proof would hide: leaves are then just evaluated
    bias: F64  # the part of the last evaluation that is no real chance; see `bias`

    def start(self, position: Any) -> None:
        """Set up the state for a new root."""

    def copy_from(self, other: Any) -> None:
        """Take the root's state, as a simulation begins."""

    def play(self, position: Any, code: int) -> None:
        position.play(code)

    def rate(self, position: Any, ratings: Ratings, depth: int) -> None:
        """List and rate every move of a position `depth` plies below the root, and leave it unchanged."""
        ratings.list_evenly(position)

    def prove(self, position: Any) -> int:
        """The certain outcome of an unfinished leaf for its player to move, where that is quick to find."""
        return UNKNOWN

    def evaluate(self, position: Any, random: Random, moves: Moves, trace: Trace) -> float:
        """Black's expected reward at a leaf, from 0 to 1. It may play on, and records what it plays."""
        return position.playout(random, moves, trace)
