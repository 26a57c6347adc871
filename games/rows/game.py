"""Gomoku and tic-tac-toe for people and files."""

from collections.abc import Mapping

from ..design import Design, Palette, Scale, Sprite
from ..dialect import Dialect, Format, Signs
from ..game import PASS, Game, Point, Setup, Turn, check_rules, check_size
from ..position import BLACK, NOBODY, WHITE
from .lines import LARGEST, STRIDE, line_through, run_through
from .position import FREESTYLE, RowsPosition
from .renju import FAULTS, judge

STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))  # towards the higher bits of each direction's lines

PALE_WOOD = Palette("#bc9468", "#a67f56", "#7a5638", "#4e2a1f", "#005fd7", "#ffd7af")
SLATE = Palette("#303030", "#303030", "#6c6c6c", "#949494", "#ffffff", "#4e4e4e", "#ffaf5f", "#87d7ff")
SLATE_16 = Palette("black", "black", "white", "white", "bright_white", "blue", "bright_yellow", "bright_cyan")
CROSSES: dict[Scale, Sprite] = {
    (8, 4): ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"),
    (12, 6): ("▄     ▄", "▀█▄ ▄█▀", "  ███  ", "▄█▀ ▀█▄", "▀     ▀"),
}
NOUGHTS: dict[Scale, Sprite] = {
    (8, 4): ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
    (12, 6): ("  ▄▄▄  ", "▄█▀▀▀█▄", "█     █", "▀█▄▄▄█▀", "  ▀▀▀  "),
}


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

    def _place(self, stones: Mapping[int, int], to_move: int) -> None:
        board = {code: self.position.stone(code) for code in self._points} | dict(stones)
        self.position.clear()
        for code, color in board.items():
            if color != NOBODY:
                self.position.to_move = color
                self.position.play(code)
        self.position.to_move = to_move
        # A row of five along the way may have grown into six, which need not win.
        winners = (
            color
            for code, color in board.items()
            if color != NOBODY and self.position.winning_direction(color, code) >= 0
        )
        self.position.winner = next(winners, NOBODY)


class Gomoku(RowsGame):
    name, title = "gomoku", "Gomoku"
    option_names = ("size", "rules")
    rule_sets = ("freestyle", "standard", "renju")
    sizes = range(5, LARGEST + 1)
    design = Design(PALE_WOOD, squares=False)
    dialect = Dialect(
        number=4,
        rules={
            r"renju|^4$|^rif|soosyrv|yamaguchi|taraguchi|tarannikov|sakata|连珠|連珠": "renju",
            r"standard|^1$|exact": "standard",
        },
        list_sizes=(15, 20, 25),
        signs=Signs(r"(?i)renju|gomoku|free.?style|五子|连珠|連珠", "five in a row", (15, 20)),
        other_formats=(
            Format("a RenjuNet RIF database", rb"\s*<\?xml[^>]*>\s*<database", ".rif"),
            Format("a RenLib library", rb"\xffRenLib", ".lib"),
            Format("a Piskvork PSQ record", rb"Piskvorky ", ".psq"),
        ),
    )
    example = "--rules renju --clock 5+3"

    def __init__(self, size: int | tuple[int, int] = 15, rules: str = "freestyle") -> None:
        self.rules = check_rules(Gomoku, rules)
        super().__init__(*check_size(Gomoku, size), needed=5, rules=self.rule_sets.index(rules))

    def forbidden_points(self) -> list[Point]:
        if self.is_over() or not self.position.is_restricted():
            return []
        empty = (code for code in self._points if self.position.stone(code) == NOBODY)
        return [self._points[code] for code in empty if self.position.is_forbidden(code)]

    def must_pass(self) -> bool:
        position = self.position
        if self.is_over() or not position.is_restricted():
            return False
        return all(position.is_forbidden(position.empties[index]) for index in range(position.empty_count))

    def _apply(self, step: Turn | Setup) -> None:
        if isinstance(step, Turn) and step.color == BLACK and step.move != PASS:
            # Only a record can hold a forbidden move, and it loses.
            loses = self.position.is_forbidden(self.encode(step.move)) and not self.is_over()
            self.position.winner = WHITE if loses else self.position.winner
        super()._apply(step)

    def _objection(self, code: int) -> str | None:
        fault = FAULTS.get(judge(self.position, code)) if self.position.is_restricted() else None
        return fault and f"renju forbids Black {fault}"


class TicTacToe(RowsGame):
    name, title = "tictactoe", "Tic-tac-toe"
    sides = ("X", "O")
    design = Design(
        SLATE, SLATE_16, letters="XO", scales=((12, 6), (8, 4), (4, 2), (2, 1)), sprites=(CROSSES, NOUGHTS)
    )
    dialect = Dialect(number=4, fixed_rules="Three in a row")
    example = "--engine uct --sims 20"

    def __init__(self) -> None:
        super().__init__(3, 3, needed=3, rules=FREESTYLE)
