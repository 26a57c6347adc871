"""The rules of k in a row."""

from typing import Annotated, Self

from ..native import I8, I16, I32, U32, U64, Array, Random, struct
from ..native.bits import copy_items, mix, u64
from ..position import BLACK, NOBODY, PASS_CODE, WHITE, Moves, Position, Trace
from .lines import LARGEST, LINES, STRIDE, line_through, run_through
from .renju import FIVE, judge

FREESTYLE, STANDARD, RENJU = range(3)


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

    def is_restricted(self) -> bool:
        """Whether the player to move is Black under renju rules."""
        return self.rules == RENJU and self.to_move == BLACK

    def is_forbidden(self, code: int) -> bool:
        """Whether the rules close this empty point to Black, whoever is to move. It changes nothing."""
        return self.rules == RENJU and judge(self, code) > FIVE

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
        if code == PASS_CODE:  # in records, and when Black has only forbidden points
            self.to_move ^= 1
            return
        index = (code >> 5) * self.width + (code & 31)  # where `clear` put it, and most points stay
        if index >= self.empty_count or self.empties[index] != code:
            index = 0
            for candidate in range(self.empty_count):  # no early exit, so that it vectorises
                index += candidate * (self.empties[candidate] == code)
        self.stones_key ^= mix(2 * code + self.to_move)
        self._play_empty(index)

    def list_moves(self, moves: Moves) -> None:
        if not self.is_restricted():
            copy_items(moves.codes, self.empties, self.empty_count)
            moves.count = self.empty_count
            return
        for index in range(self.empty_count):
            if not self.is_forbidden(self.empties[index]):
                moves.add(self.empties[index])
        if moves.count == 0:
            moves.add(PASS_CODE)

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

    def random_allowed(self, random: Random) -> int:
        """A uniform choice among the indexes in `empties` that are open to Black, or -1."""
        for remaining in range(self.empty_count, 0, -1):
            index = random.below(remaining)
            code = self.empties[index]
            if not self.is_forbidden(code):
                return index
            self.empties[index], self.empties[remaining - 1] = self.empties[remaining - 1], code
        return -1

    def playout(self, random: Random, moves: Moves, trace: Trace | None) -> float:
        if self.rules == RENJU:  # a loop of its own keeps the other rules' loop tight
            return self._renju_playout(random, trace)
        while not self.is_over():
            index = random.below(self.empty_count)
            if trace is not None:
                trace.record(self.to_move, self.empties[index])
            self._play_empty(index)
        return self.result()

    def _renju_playout(self, random: Random, trace: Trace | None) -> float:
        while not self.is_over():
            index = self.random_allowed(random) if self.to_move == BLACK else random.below(self.empty_count)
            if trace is not None:
                trace.record(self.to_move, PASS_CODE if index < 0 else self.empties[index])
            if index < 0:
                self.to_move = WHITE
            else:
                self._play_empty(index)
        return self.result()
