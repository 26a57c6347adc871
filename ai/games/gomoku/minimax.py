"""What minimax knows of games won by a row."""

from ....games.native import struct
from ....games.native.bits import popcount
from ....games.position import BLACK, WHITE, Moves
from ....games.rows.lines import ROWS, STRIDE, line_through
from ....games.rows.position import RowsPosition
from .. import StaticEvaluation


@struct
class RowsEvaluation(StaticEvaluation):
    def evaluate(self, position: RowsPosition) -> int:
        """Each place where a colour could still make a row is worth 1, 8, 64 or 512, by the stones in it."""
        lead, width, height = 0, position.width, position.height
        for column in range(width):
            diagonal = min(height, width - column)
            lead += self._line_lead(position, column, 1, height)
            lead += self._line_lead(position, column, 2, diagonal)
            lead += self._line_lead(position, STRIDE * (height - 1) + column, 3, diagonal)
        for row in range(height):
            lead += self._line_lead(position, STRIDE * row, 0, width)
        for row in range(1, height):
            lead += self._line_lead(position, STRIDE * row, 2, min(width, height - row))
            lead += self._line_lead(position, STRIDE * (row - 1), 3, min(width, row))
        return lead

    def _line_lead(self, position: RowsPosition, start: int, direction: int, length: int) -> int:
        line, bit = line_through(start, direction)
        black, white = position.lines[2 * line + BLACK] >> bit, position.lines[2 * line + WHITE] >> bit
        lead, window = 0, (1 << position.needed) - 1
        if black | white:
            for offset in range(length - position.needed + 1):
                blacks, whites = popcount(black >> offset & window), popcount(white >> offset & window)
                lead += (whites == 0) * (1 << 3 * blacks >> 3) - (blacks == 0) * (1 << 3 * whites >> 3)
        return lead


@struct
class GomokuEvaluation(RowsEvaluation):
    def list_moves(self, position: RowsPosition, moves: Moves) -> None:
        """Only the points next to a stone, if there are any."""
        position.list_moves(moves)
        kept = 0
        for index in range(moves.count):
            code = moves.codes[index]
            row, column, nearby = code // STRIDE, code % STRIDE, 0
            for line in range(ROWS + max(row - 1, 0), ROWS + min(row + 2, position.height)):
                nearby |= position.lines[2 * line + BLACK] | position.lines[2 * line + WHITE]
            if nearby << 1 >> column & 7:
                moves.codes[kept] = code
                kept += 1
        moves.count = kept if kept else moves.count
