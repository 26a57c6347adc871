"""The 3×3 shapes that playouts answer with: hane, cuts and edge blocks.

They are the shapes described for MoGo by Gelly, Wang, Munos and Teytaud (2006).
"""

from functools import cache

import numpy as np

from ....games.go.board import BLACK_STONE, BORDER, EMPTY, WHITE_STONE, Board
from ....games.native import kernel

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
def shape_at(board: Board, point: int) -> int:
    """The eight points around one, two bits each in reading order, with the mover's colour on top."""
    stones, above, below = board.stones, point - board.stride, point + board.stride
    top = stones[above - 1] << 14 | stones[above] << 12 | stones[above + 1] << 10
    bottom = stones[below - 1] << 4 | stones[below] << 2 | stones[below + 1]
    return board.to_move << 16 | top | stones[point - 1] << 8 | stones[point + 1] << 6 | bottom


@cache
def good_shapes() -> np.ndarray:
    """1 or 0, by `shape_at`."""
    table = np.zeros((2,) + (4,) * 8, np.uint8)
    for mover, own in enumerate((BLACK_STONE, WHITE_STONE)):
        for shape in FOR_EITHER_SIDE + FOR_THE_MOVER:
            _mark(table[mover], shape, own)
        for shape in FOR_EITHER_SIDE:
            _mark(table[mover], shape, own ^ BORDER)
    return table.ravel()


def _mark(table: np.ndarray, shape: str, own: int) -> None:
    other = own ^ BORDER
    meanings = {"X": [own], "O": [other], ".": [EMPTY], "#": [BORDER], "?": [EMPTY, own, other, BORDER]}
    meanings |= {"x": [EMPTY, other, BORDER], "o": [EMPTY, own, BORDER]}
    grid = np.array([list(row) for row in shape.split()])
    for turns in range(4):
        for view in (np.rot90(grid, turns), np.rot90(grid.T, turns)):
            table[np.ix_(*(meanings[sign] for sign in view.flat if sign != "*"))] = 1
