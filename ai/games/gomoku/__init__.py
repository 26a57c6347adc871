"""Gomoku: exact threats, a search of continuous fours, and a small network of line shapes."""

from .. import Openings, Profile, lazy
from .minimax import GomokuEvaluation

OPENING_MOVES = 5
SWITCHES = {"playouts": True, "priors": True, "widening": True}
GUIDED = SWITCHES | {"c": 0.6, "caution": 0.12, "width": 5, "growth": 0.3}

PROFILE = Profile(
    guide=lazy("gomoku.guide:new_guide"),
    guided_settings=lambda game: GUIDED | {"whim": 0.06 if len(game.history) < OPENING_MOVES else 0.004},
    puct_settings=lambda game: {"lambda": 0.45, "trust": 0.35, "c": 0.55},
    levels=(
        (1, 2.5), (5, 1.5), (24, 0.9), (8, 1.2), (30, 0.7),
        (120, 0.3), (600, 0), (3500, 0), (25_000, 0), (300_000, 0),
    ),
    encoder=lazy("gomoku.encoder:RowsEncoder"),
    evaluation=GomokuEvaluation,
    # Having the move is worth much in Gomoku, so it is even when the mover seems to stand worse.
    openings=Openings((3, 5), margin=1, depth=2, even=range(-52, -33)),
)  # fmt: skip
