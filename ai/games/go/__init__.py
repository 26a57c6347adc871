"""Go: playouts with tactics and shape, and priors learned from the engine's own games."""

from .. import Openings, Profile, lazy
from .minimax import GoEvaluation

# Priors and playouts answer the last move, so two ways to one position are no transposition.
SWITCHES = {"playouts": True, "priors": True, "rave": True, "widening": True, "transpositions": False}
NUMBERS = {"c": 0.65, "width": 6, "growth": 0.3, "expand": 5, "rave_visits": 300, "caution": 0.15}

PROFILE = Profile(
    guide=lazy("go.guide:new_guide"),
    guided_settings=lambda game: SWITCHES | NUMBERS,
    puct_settings=lambda game: {"lambda": 0.3, "trust": 0.0, "c": 0.5, "caution": 0.08, "rave": False},
    levels=(
        (2, 2.5), (6, 2.0), (14, 1.5), (32, 1.0), (85, 0.5),
        (300, 0), (1200, 0), (4500, 0), (13_000, 0), (70_000, 0),
    ),
    encoder=lazy("go.encoder:GoEncoder"),
    adapt_network=lazy("go.handicap:adapt_network"),
    puct_sizes=(9,),
    evaluation=GoEvaluation,
    minimax_depth=2,
    openings=Openings((4, 6), margin=2),
)  # fmt: skip
