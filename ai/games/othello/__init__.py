"""Othello: a learned evaluation, and how to solve an ending."""

from ....games.native import kernel, struct
from ....games.native.bits import popcount, u64
from ....games.othello.position import OthelloPosition, open_squares
from .. import Openings, Profile, StaticEvaluation, lazy

CORNERS = 0x8100000000000081


@kernel
def _othello_worth(own: int, other: int) -> int:
    free = u64(CORNERS) & ~(own | other)
    risky = ((free & u64(1)) << 9 | (free & u64(0x80)) << 7) | (
        free >> 7 & u64(1 << 49) | free >> 9 & u64(1 << 54)
    )
    return 12 * popcount(own & u64(CORNERS)) - 5 * popcount(own & risky) + popcount(open_squares(own, other))


@struct
class OthelloEvaluation(StaticEvaluation):
    def evaluate(self, position: OthelloPosition) -> int:
        """One for each legal move, 12 for a corner, and -5 for a disc diagonal to an empty corner."""
        return _othello_worth(position.black, position.white) - _othello_worth(position.white, position.black)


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
