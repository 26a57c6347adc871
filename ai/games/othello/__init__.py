"""Othello: a learned evaluation, and how to solve an ending."""

from .. import Openings, Profile, lazy
from .minimax import OthelloEvaluation

OPENING_MOVES = 10
# It never resigns, because in Othello the final count is part of the result.
GUIDED = {"playouts": True, "priors": True, "c": 0.7, "caution": 0.05, "final": "q", "resign": False}
PUCT = {"lambda": 0.8, "trust": 0.7, "plies": 4, "c": 0.4, "caution": 0.05, "final": "visits"}

PROFILE = Profile(
    guide=lazy("othello.guide:new_guide"),
    guided_settings=lambda game: GUIDED | {"whim": 0.16 if len(game.history) < OPENING_MOVES else 0.0},
    puct_settings=lambda game: PUCT,
    levels=(
        (1, 6.0), (2, 3.2), (5, 2.1), (5, 2.0), (9, 1.3),
        (40, 0.5), (350, 0), (3000, 0), (30_000, 0), (600_000, 0),
    ),
    encoder=lazy("othello.encoder:OthelloEncoder"),
    evaluation=OthelloEvaluation,
    openings=Openings((6, 8), depth=4, even=range(-2, 3)),
)  # fmt: skip
