"""The rules of k in a row. A point's code is `32 * row + column`."""

from typing import Annotated, Self

from ..native import I8, I16, I32, U32, U64, Array, Random, kernel, struct
from ..native.bits import copy_items, lowest_bit, mix, u64
from ..position import BLACK, NOBODY, PASS_CODE, WHITE, Moves, Position, Trace

LARGEST = 25
STRIDE = 32
FREESTYLE, STANDARD, RENJU = range(3)

# Each line of the board is a bit mask for each colour. These are where each direction's lines begin.
ROWS, COLUMNS, FALLING, RISING, LINES = 0, 25, 50, 99, 148


@kernel
def line_through(code: int, direction: int) -> tuple[int, int]:
    """The line through a point in a direction (0 to 3), and the point's bit in it."""
    row, column = code >> 5, code & 31
    if direction == 0:
        return ROWS + row, column
    if direction == 1:
        return COLUMNS + column, row
    if direction == 2:
        return FALLING + column - row + LARGEST - 1, column
    return RISING + column + row, column


@kernel
def run_through(stones: int, bit: int) -> tuple[int, int]:
    """The first bit and the length of the unbroken run that holds `bit`."""
    first = bit
    while first > 0 and stones >> (first - 1) & 1:
        first -= 1
    return first, lowest_bit(~(stones >> first))


@struct
class RowsPosition(Position):
    width: I32
    height: I32
    needed: I32  # stones in a row, 3 to 6
    rules: I32
    winner: I8
    empty_count: I32
    stones_key: U64
    lines: Annotated[Array[U32], 2 * LINES]  # line `n` of colour `c` is at `2 * n + c`
    empties: Annotated[Array[I16], LARGEST * LARGEST]

    def clear(self) -> None:
        self.winner, self.empty_count, self.stones_key = NOBODY, 0, 0
        for index in range(2 * LINES):
            self.lines[index] = 0
        for row in range(self.height):
            for column in range(self.width):
                self.empties[self.empty_count] = STRIDE * row + column
                self.empty_count += 1

    def stone(self, code: int) -> int:
        line, bit = line_through(code, 0)
        if self.lines[2 * line + BLACK] >> bit & 1:
            return BLACK
        return WHITE if self.lines[2 * line + WHITE] >> bit & 1 else NOBODY

    def wins_with(self, color: int, length: int) -> bool:
        """Whether an unbroken run of this length wins."""
        overlines_win = self.rules == FREESTYLE or (self.rules == RENJU and color == WHITE)
        return length == self.needed or (length > self.needed and overlines_win)

    def winning_direction(self, color: int, code: int) -> int:
        """The direction in which a stone on this point makes a winning row, or -1."""
        for direction in range(4):
            line, bit = line_through(code, direction)
            if self.wins_with(color, run_through(self.lines[2 * line + color] | 1 << bit, bit)[1]):
                return direction
        return -1

    def _mark(self, color: int, code: int, direction: int) -> int:
        """Add a stone to one of its lines. The answer is zero unless the line holds a long enough run."""
        line, bit = line_through(code, direction)
        stones = self.lines[2 * line + color] | 1 << bit
        self.lines[2 * line + color] = stones
        threes = stones & stones >> 1 & stones >> 2
        return threes & threes >> (self.needed - 3)

    def _play_empty(self, index: int) -> None:
        code, color = self.empties[index], self.to_move
        self.empty_count -= 1
        self.empties[index] = self.empties[self.empty_count]
        self.to_move = color ^ 1
        straight = self._mark(color, code, 0) | self._mark(color, code, 1)
        long_run = straight | self._mark(color, code, 2) | self._mark(color, code, 3)
        if long_run and self.winner == NOBODY and self.winning_direction(color, code) >= 0:
            self.winner = color

    def play(self, code: int) -> None:
        if code == PASS_CODE:  # only in records
            self.to_move ^= 1
            return
        index = 0
        for candidate in range(self.empty_count):  # no early exit, so that it vectorises
            index += candidate * (self.empties[candidate] == code)
        self.stones_key ^= mix(2 * code + self.to_move)
        self._play_empty(index)

    def list_moves(self, moves: Moves) -> None:
        copy_items(moves.codes, self.empties, self.empty_count)
        moves.count = self.empty_count

    def is_over(self) -> bool:
        return self.winner != NOBODY or self.empty_count == 0

    def result(self) -> float:
        return 0.5 if self.winner == NOBODY else 1.0 * (self.winner == BLACK)

    def key(self) -> int:
        return self.stones_key ^ u64(1 + self.to_move)

    def copy_from(self, other: Self) -> None:
        self.to_move, self.width, self.height = other.to_move, other.width, other.height
        self.needed, self.rules, self.winner = other.needed, other.rules, other.winner
        self.empty_count, self.stones_key = other.empty_count, other.stones_key
        copy_items(self.lines, other.lines, 2 * LINES)
        copy_items(self.empties, other.empties, other.empty_count)

    def playout(self, random: Random, moves: Moves, trace: Trace | None) -> float:
        while not self.is_over():
            index = random.below(self.empty_count)
            if trace is not None:
                trace.record(self.to_move, self.empties[index])
            self._play_empty(index)
        return self.result()
