"""What minimax knows of Othello: mobility and corners."""

from ....games.native import kernel, struct
from ....games.native.bits import popcount, u64
from ....games.othello.position import OthelloPosition, open_squares
from .. import StaticEvaluation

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
