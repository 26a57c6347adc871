"""Gomoku: exact threats, a search of continuous fours, and a small network of line shapes."""

from ....games.native import struct
from ....games.native.bits import popcount
from ....games.position import BLACK, WHITE, Moves
from ....games.rows.lines import ROWS, STRIDE, line_through
from ....games.rows.position import RowsPosition
from .. import Openings, Profile, StaticEvaluation, lazy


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


OPENING_MOVES = 5
SWITCHES = {"playouts": True, "priors": True, "widening": True}
GUIDED = SWITCHES | {"c": 0.6, "caution": 0.12, "width": 5, "growth": 0.3}

PROFILE = Profile(
    guide=lazy("gomoku.guide:new_guide"),
    guided_settings=lambda game: GUIDED | {"whim": 0.06 if len(game.history) < OPENING_MOVES else 0.004},
    puct_settings=lambda game: {"lambda": 0.45, "trust": 0.35, "c": 0.55},
    levels=(
        (1, 2.5), (5, 1.5), (24, 0.9), (8, 1.2), (30, 0.7),
        (120, 0.3), (600, 0), (3500, 0), (25_000, 0), (300_000, 0),
    ),
    encoder=lazy("gomoku.encoder:RowsEncoder"),
    evaluation=GomokuEvaluation,
    # Having the move is worth much in Gomoku, so it is even when the mover seems to stand worse.
    openings=Openings((3, 5), margin=1, depth=2, even=range(-52, -33)),
)  # fmt: skip
