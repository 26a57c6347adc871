"""What minimax knows of each game: a simple evaluation, and which moves to try."""

from typing import Annotated, Any

from ....games import BLACK, WHITE
from ....games.go.board import BORDER
from ....games.go.position import GoPosition
from ....games.native import Array, Struct, kernel, struct
from ....games.native.bits import popcount, u64
from ....games.othello.position import OthelloPosition, open_squares
from ....games.position import Moves
from ....games.rows.lines import ROWS, STRIDE, line_through
from ....games.rows.position import RowsPosition

MAX_DEPTH = 64


@struct
class Judge(Struct):
    """A game supplies `evaluate`, and `line`: room for the positions along the line being searched."""

    def evaluate(self, position: Any) -> int:
        """How much better Black stands."""
        raise NotImplementedError

    def final_reward(self, position: Any, scratch: Moves) -> float:
        return position.result()

    def list_moves(self, position: Any, moves: Moves) -> None:
        position.list_moves(moves)


@struct
class GoJudge(Judge):
    line: Annotated[Array[GoPosition], MAX_DEPTH + 1]

    def evaluate(self, position: GoPosition) -> int:
        """Two for each stone not in atari, and one for each empty point that only one colour touches."""
        lead, stones = 0, position.stones
        for point in range(position.stride, position.point_count() - position.stride):
            stone = stones[point]
            if stone == 0:
                up, left, right, down = position.neighbors(point)
                near = (
                    stones[up] % BORDER
                    | stones[left] % BORDER
                    | stones[right] % BORDER
                    | stones[down] % BORDER
                )
                lead += (near & 1) - (near >> 1)
            elif stone != BORDER and not position.in_atari(position.group[point]):
                lead += 2 * ((stone & 1) - (stone >> 1))
        return lead

    def final_reward(self, position: GoPosition, scratch: Moves) -> float:
        return position.reward(scratch)


CORNERS = 0x8100000000000081


@kernel
def _othello_worth(own: int, other: int) -> int:
    free = u64(CORNERS) & ~(own | other)
    risky = ((free & u64(1)) << 9 | (free & u64(0x80)) << 7) | (
        free >> 7 & u64(1 << 49) | free >> 9 & u64(1 << 54)
    )
    return 12 * popcount(own & u64(CORNERS)) - 5 * popcount(own & risky) + popcount(open_squares(own, other))


@struct
class OthelloJudge(Judge):
    line: Annotated[Array[OthelloPosition], MAX_DEPTH + 1]

    def evaluate(self, position: OthelloPosition) -> int:
        """One for each legal move, 12 for a corner, and -5 for a disc diagonal to an empty corner."""
        return _othello_worth(position.black, position.white) - _othello_worth(position.white, position.black)


@struct
class RowsJudge(Judge):
    line: Annotated[Array[RowsPosition], MAX_DEPTH + 1]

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
class GomokuJudge(RowsJudge):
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


# Each game's judge, and the depth to search when neither a depth nor a time is given.
JUDGES: dict[str, tuple[type[Judge], int]] = {
    "go": (GoJudge, 2),
    "othello": (OthelloJudge, 4),
    "gomoku": (GomokuJudge, 4),
    "tictactoe": (RowsJudge, 9),
}
