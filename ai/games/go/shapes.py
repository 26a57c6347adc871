"""The stones around a point, as bits, and the 3×3 shapes that playouts answer with.

The shapes are the hane, cuts and edge blocks described for MoGo by Gelly, Wang, Munos and Teytaud (2006).
"""

from functools import cache

import numpy as np

from ....games.go.board import BLACK_STONE, BORDER, EMPTY, WHITE_STONE, Board
from ....games.native import kernel
from ....games.native.bits import word_at

# A window is the 7×7 points around one, as a word for each side. Bit `8 * column + row` is a point.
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


# Rows around the move, `*`. X is the mover and O the opponent; x is anything but X, and o anything but O.
FOR_EITHER_SIDE = (
    "XOX .*. ???",  # hane that encloses
    "XO. .*. ?.?",  # hane that cannot be cut
    "XO? X*. ?.?",  # turn
    "XO? O*X ???",  # cuts, leaving out those that are already protected
    "XO? O*? ?X?",
    "XO? O*. ?.?",
    "XO? O*O ?O?",
    "?X? O*O ooo",  # push through
    "X.? O*? ###",  # chase along the edge
    "?X? x*O ###",  # block on the edge
)
FOR_THE_MOVER = (
    "XOO .*. ?.?",  # hane at the head of two stones
    "?XO ?*? ###",  # descend
    "?OX ?*o ###",  # hane on the edge
    "?OX X*O ###",  # cut on the edge
)


@kernel
def shape_at(own: int, other: int, bit: int) -> int:
    """The 3×3 points around one of a window's, as a number: for each column, three bits of either side."""
    spread = own >> bit - 9 & 0x070707 | (other >> bit - 9 & 0x070707) << 3
    return spread & 0x3F | spread >> 2 & 0xFC0 | spread >> 4 & 0x3F000


@cache
def good_shapes() -> np.ndarray:
    """A bit for each number that `shape_at` can give."""
    table = np.zeros((4,) * 9, np.uint8)
    for shape in FOR_EITHER_SIDE + FOR_THE_MOVER:
        _mark(table, shape, BLACK_STONE)
    for shape in FOR_EITHER_SIDE:
        _mark(table, shape, WHITE_STONE)
    stones, bits = np.argwhere(table), [8 * column + row for column in range(3) for row in range(3)]
    good = np.zeros(2**18, np.uint8)
    good[shape_at(((stones & 1) << bits).sum(1), (stones >> 1 << bits).sum(1), 9)] = 1
    return np.packbits(good, bitorder="little")


def _mark(table: np.ndarray, shape: str, own: int) -> None:
    other = own ^ BORDER
    meanings = {
        "X": [own],
        "O": [other],
        ".": [EMPTY],
        "*": [EMPTY],
        "#": [BORDER],
        "?": [EMPTY, own, other, BORDER],
    }
    meanings |= {"x": [EMPTY, other, BORDER], "o": [EMPTY, own, BORDER]}
    grid = np.array([list(row) for row in shape.split()])
    for turns in range(4):
        for view in (np.rot90(grid, turns), np.rot90(grid.T, turns)):
            table[np.ix_(*(meanings[sign] for sign in view.flat))] = 1
