"""Gomoku: exact threats, a search of continuous fours, and a small network of line shapes."""

from typing import TYPE_CHECKING, Any

from ....games import Gomoku
from ...mcts.guided import Guide
from .. import Openings, Profile
from .minimax import GomokuEvaluation

if TYPE_CHECKING:
    from ..encoder import Encoder

OPENING_MOVES = 5


class GomokuProfile(Profile):
    levels = (
        (1, 2.5), (5, 1.5), (24, 0.9), (8, 1.2), (30, 0.7),
        (120, 0.3), (600, 0), (3500, 0), (25_000, 0), (300_000, 0),
    )  # fmt: skip
    # Having the move is worth much in Gomoku, so it is even when the mover seems to stand worse.
    openings = Openings((3, 5), margin=1, depth=2, even=range(-52, -33))
    evaluation = GomokuEvaluation

    def guided_settings(self, game: Gomoku) -> dict[str, Any]:
        whim = 0.06 if len(game.history) < OPENING_MOVES else 0.004
        switches = {"playouts": True, "priors": True, "widening": True}
        return switches | {"c": 0.6, "caution": 0.12, "width": 5, "growth": 0.3, "whim": whim}

    def puct_settings(self, game: Gomoku) -> dict[str, Any]:
        return {"lambda": 0.45, "trust": 0.35, "c": 0.55}

    def guide(self, game: Gomoku) -> Guide:
        from .guide import new_guide

        return new_guide()

    def encoder(self, game: Gomoku) -> "Encoder":
        from .encoder import RowsEncoder

        return RowsEncoder(game)


PROFILE = GomokuProfile()
