"""Othello for people and files."""

from collections.abc import Mapping
from functools import lru_cache

from ..design import Design, Palette
from ..game import PASS, Game
from ..position import BLACK, WHITE
from .position import OthelloPosition, final_lead, open_squares

_open_squares = lru_cache(maxsize=16)(open_squares)  # one move asks several times

FELT = Palette("#008c58", "#009c62", "#005f3f", "#afd7af", "#ffff5f", "#00c787")
FELT_16 = Palette("green", "green", "black", "black", "bright_yellow", "cyan", "black", "bright_white", "red")


class Othello(Game):
    name, title = "othello", "Othello"
    rows_from_top = True
    design = Design(FELT, FELT_16, shows_legal=True)
    position: OthelloPosition

    def __init__(self) -> None:
        d4, e4, d5, e5 = (1 << square for square in (27, 28, 35, 36))
        super().__init__(OthelloPosition(black=d5 | e4, white=d4 | e5), 8, 8)

    @classmethod
    def code_at(cls, column: int, row: int, width: int) -> int:
        return 8 * row + column

    def discs(self) -> tuple[int, int]:
        """How many Black has, and White."""
        return self.position.black.bit_count(), self.position.white.bit_count()

    def tally(self, color: int) -> tuple[int, str]:
        count = self.discs()[color]
        return count, "disc" if count == 1 else "discs"

    def margin(self) -> int:
        return final_lead(self.position.black, self.position.white)

    def is_over(self) -> bool:
        return not _open_squares(*self.position.sides()) and self.position.is_over()

    def must_pass(self) -> bool:
        return not _open_squares(*self.position.sides()) and not self.is_over()

    def legal_moves(self) -> list[str]:
        return [PASS] if self.must_pass() else self.sensible_moves()

    def _objection(self, code: int) -> str | None:
        return None if _open_squares(*self.position.sides()) >> code & 1 else "it would flip no disc"

    _impossibility = _objection

    def _place(self, stones: Mapping[int, int], to_move: int) -> None:
        position = self.position
        for square, color in stones.items():
            position.black = position.black & ~(1 << square) | (color == BLACK) << square
            position.white = position.white & ~(1 << square) | (color == WHITE) << square
        position.to_move = to_move
