"""Connect Four, compiled. `python connect_four.py` opens it in the stepper."""

from typing import Annotated

from mctsplay.games import NOBODY, Game
from mctsplay.games.native import I8, Array, struct
from mctsplay.games.position import Moves, Position

COLUMNS, ROWS = 7, 6


@struct
class ConnectFourPosition(Position):
    """A move's code is the cell where the disc lands: row * COLUMNS + column, from the top left."""

    cells: Annotated[Array[I8], COLUMNS * ROWS]  # 0 for empty, or else 1 + the player
    heights: Annotated[Array[I8], COLUMNS]
    played: I8
    won: I8  # by the last move

    def stone(self, code: int) -> int:
        return self.cells[code] - 1 if self.cells[code] else NOBODY

    def list_moves(self, moves: Moves) -> None:
        for column in range(COLUMNS):
            if self.heights[column] < ROWS:
                moves.add(self.landing(column))

    def play(self, code: int) -> None:
        self.cells[code] = 1 + self.to_move
        self.heights[code % COLUMNS] += 1
        self.played += 1
        for right, down in ((1, 0), (0, 1), (1, 1), (1, -1)):
            if self.run(code, right, down) + self.run(code, -right, -down) >= 3:
                self.won = 1
        self.to_move = 1 - self.to_move

    def is_over(self) -> bool:
        return self.won == 1 or self.played == COLUMNS * ROWS

    def result(self) -> float:
        return float(self.to_move) if self.won else 0.5  # the winner is the player who is not to move

    def landing(self, column: int) -> int:
        return (ROWS - 1 - self.heights[column]) * COLUMNS + column

    def run(self, code: int, right: int, down: int) -> int:
        """How many discs of the same colour follow this one in a direction."""
        column, row, count = code % COLUMNS + right, code // COLUMNS + down, 0
        while (
            0 <= column < COLUMNS
            and 0 <= row < ROWS
            and self.cells[row * COLUMNS + column] == self.cells[code]
        ):
            column, row, count = column + right, row + down, count + 1
        return count


class ConnectFour(Game):
    name, title = "connect4", "Connect Four"

    def __init__(self) -> None:
        super().__init__(ConnectFourPosition(), COLUMNS, ROWS)

    @classmethod
    def code_at(cls, column: int, row: int, width: int) -> int:
        return row * width + column

    def _objection(self, code: int) -> str | None:
        return None if code == self.position.landing(code % COLUMNS) else "a disc would fall further"


if __name__ == "__main__":
    from mctsplay.tui.glass import open_stepper

    open_stepper(ConnectFour())
