"""Gomoku and tic-tac-toe for people and files."""

from collections.abc import Mapping

from ..game import Game, Point, check_rules, check_size
from ..position import NOBODY
from .position import FREESTYLE, LARGEST, STRIDE, RowsPosition, line_through, run_through

STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))  # towards the higher bits of each direction's lines


class RowsGame(Game):
    position: RowsPosition

    def __init__(self, width: int, height: int, needed: int, rules: int) -> None:
        position = RowsPosition(width=width, height=height, needed=needed, rules=rules)
        position.clear()
        super().__init__(position, width, height)

    @classmethod
    def code_at(cls, column: int, row: int, width: int) -> int:
        return STRIDE * row + column

    def winning_line(self) -> list[Point]:
        position, winner = self.position, self.position.winner
        if winner == NOBODY:
            return []
        for code, (column, row) in self._points.items():
            if (
                position.stone(code) == winner
                and (direction := position.winning_direction(winner, code)) >= 0
            ):
                line, bit = line_through(code, direction)
                first, length = run_through(position.lines[2 * line + winner], bit)
                across, down = STEPS[direction]
                offsets = range(first - bit, first - bit + length)
                return [(column + offset * across, row + offset * down) for offset in offsets]
        return []

    def _stone(self, code: int) -> int:
        return self.position.stone(code)

    def _place(self, stones: Mapping[int, int], to_move: int) -> None:
        board = {code: self._stone(code) for code in self._points} | dict(stones)
        self.position.clear()
        for code, color in board.items():
            if color != NOBODY:
                self.position.to_move = color
                self.position.play(code)
        self.position.to_move = to_move


class Gomoku(RowsGame):
    name, title = "gomoku", "Gomoku"
    option_names = ("size", "rules")
    rule_sets = ("freestyle", "standard", "renju")
    sizes = range(5, LARGEST + 1)

    def __init__(self, size: int | tuple[int, int] = 15, rules: str = "freestyle") -> None:
        self.rules = check_rules(Gomoku, rules)
        super().__init__(*check_size(Gomoku, size), needed=5, rules=self.rule_sets.index(rules))


class TicTacToe(RowsGame):
    name, title = "tictactoe", "Tic-tac-toe"
    sides = ("X", "O")

    def __init__(self) -> None:
        super().__init__(3, 3, needed=3, rules=FREESTYLE)
