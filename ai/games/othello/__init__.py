"""Othello: a learned evaluation, and how to solve an ending."""

from typing import TYPE_CHECKING, Any

from ....games import Othello
from ...mcts.guided import Guide
from .. import Openings, Profile
from .minimax import OthelloEvaluation

if TYPE_CHECKING:
    from ..encoder import Encoder

OPENING_MOVES = 10


class OthelloProfile(Profile):
    levels = (
        (1, 6.0), (2, 3.2), (5, 2.1), (5, 2.0), (9, 1.3),
        (40, 0.5), (350, 0), (3000, 0), (30_000, 0), (600_000, 0),
    )  # fmt: skip
    openings = Openings((6, 8), depth=4, even=range(-2, 3))
    evaluation = OthelloEvaluation

    def guided_settings(self, game: Othello) -> dict[str, Any]:
        whim = 0.16 if len(game.history) < OPENING_MOVES else 0.0
        # It plays every game out, because in Othello the final count is part of the result.
        choice = {"whim": whim, "resign": False, "final": "q"}
        return {"playouts": True, "priors": True, "c": 0.7, "caution": 0.05} | choice

    def puct_settings(self, game: Othello) -> dict[str, Any]:
        return {"lambda": 0.8, "trust": 0.7, "plies": 4, "c": 0.4, "caution": 0.05, "final": "visits"}

    def guide(self, game: Othello) -> Guide:
        from .guide import new_guide

        return new_guide()

    def encoder(self, game: Othello) -> "Encoder":
        from .encoder import OthelloEncoder

        return OthelloEncoder(game)


PROFILE = OthelloProfile()
