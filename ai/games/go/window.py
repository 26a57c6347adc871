"""The 7×7 points around one, as a word of bits for each side. Bit `8 * column + row` is a point."""

from ....games.go.board import Board
from ....games.native import kernel
from ....games.native.bits import word_at

CENTRE = 8 * 3 + 3
WHOLE = 0x007F_7F7F_7F7F_7F7F
FIRST_ROW = 0x0001_0101_0101_0101


@kernel
def window(board: Board, point: int) -> tuple[int, int]:
    """The mover's stones and the opponent's. The border is in both; what lies beyond it means nothing."""
    own = other = 0
    for row in range(7):
        first = point + (row - 3) * board.stride - 3
        stones = word_at(board.stones, max(first, 0)) << 8 * min(max(-first, 0), 7)
        own |= (stones >> board.to_move & FIRST_ROW) << row
        other |= (stones >> 1 - board.to_move & FIRST_ROW) << row
    return own, other


@kernel
def beside(points: int) -> int:
    return points << 1 | points >> 1 | points << 8 | points >> 8


@kernel
def point_at(board: Board, centre: int, bit: int) -> int:
    return centre + ((bit & 7) - 3) * board.stride + (bit >> 3) - 3
