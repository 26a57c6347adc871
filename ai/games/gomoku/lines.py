"""Finds the points that make a four or a five, for a whole line of the board at once."""

from typing import Annotated

from ....games.native import I16, U32, Array, Struct, kernel, struct
from ....games.native.bits import copy_items, lowest_bit, popcount
from ....games.position import BLACK
from ....games.rows.lines import LINES, STRIDE, code_step, line_through
from ....games.rows.position import RowsPosition

ANYWHERE = -1
MAKES_FOUR, MAKES_FIVE = 3, 4  # how many stones of the five are there already
CODES = STRIDE * STRIDE
MOST_POINTS = 5120  # room for every level of the deepest search of fours


@kernel
def completions(own: int, empty: int, stones: int, overlines_win: bool) -> int:
    """The empty points of every stretch of five that holds `stones` (3 or 4) of ours and nothing else."""
    free = own | empty
    starts = free & free >> 1 & free >> 2 & free >> 3 & free >> 4
    if not overlines_win:
        starts &= ~(own << 1 | own >> 5)
    # Count the stones of all the stretches at once, in binary, with two adders.
    a, b, c, d, e = own, own >> 1, own >> 2, own >> 3, own >> 4
    part, carry = a ^ b ^ c, a & b | (a ^ b) & c
    odd, second_carry = part ^ d ^ e, d & e | (d ^ e) & part
    starts &= odd & (carry ^ second_carry) if stones == MAKES_FOUR else ~odd & carry & second_carry
    return empty & (starts | starts << 1 | starts << 2 | starts << 3 | starts << 4)


@kernel
def toggle(position: RowsPosition, color: int, code: int) -> None:
    """Try a stone, or take it back. Only the lines change, which is all that threats depend on."""
    for direction in range(4):
        line, bit = line_through(code, direction)
        position.lines[2 * line + color] ^= 1 << bit


@kernel
def is_barred(position: RowsPosition, color: int, code: int) -> bool:
    return color == BLACK and position.is_forbidden(code)


@struct
class Lines(Struct):
    """Where each line lies on the board, and a stack of the points found along them."""

    inside: Annotated[Array[U32], LINES]
    origins: Annotated[Array[I16], LINES]  # the code that bit 0 would have
    steps: Annotated[Array[I16], LINES]
    points: Annotated[Array[I16], MOST_POINTS]

    def lay_out(self, position: RowsPosition) -> None:
        for line in range(LINES):
            self.inside[line] = 0
        for row in range(position.height):
            for code in range(STRIDE * row, STRIDE * row + position.width):
                for direction in range(4):
                    line, bit = line_through(code, direction)
                    self.inside[line] |= 1 << bit
                    self.steps[line] = code_step(direction)
                    self.origins[line] = code - bit * self.steps[line]

    def copy_from(self, other: "Lines") -> None:
        copy_items(self.inside, other.inside, LINES)
        copy_items(self.origins, other.origins, LINES)
        copy_items(self.steps, other.steps, LINES)

    def find(self, position: RowsPosition, color: int, makes: int, through: int, start: int) -> int:
        """Count the points that make a four or a five, and list them in `points` from `start` on.

        They lie on the lines through one point, or ANYWHERE.
        """
        end, overlines_win = start, position.wins_with(color, 6)
        for index in range(LINES if through == ANYWHERE else 4):
            line = index if through == ANYWHERE else line_through(through, index)[0]
            own = position.lines[2 * line + color]
            if popcount(own) < makes:
                continue
            empty = self.inside[line] & ~(own | position.lines[2 * line + 1 - color])
            bits = completions(own, empty, makes, overlines_win)
            while bits:
                self.points[end] = self.origins[line] + self.steps[line] * lowest_bit(bits)
                bits &= bits - 1
                first = start
                while self.points[first] != self.points[end]:
                    first += 1
                end += first == end  # a point where two lines cross counts once
        return end - start
