"""Othello for people and files."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..design import Design, Palette
from ..dialect import Dialect, Format
from ..game import PASS, Game
from ..position import BLACK, WHITE
from .position import OthelloPosition, final_lead, open_squares

_open_squares = lru_cache(maxsize=16)(open_squares)  # one move asks several times

FELT = Palette("#008c58", "#009c62", "#005f3f", "#afd7af", "#ffff5f", "#00c787")
FELT_16 = Palette("green", "green", "black", "black", "bright_yellow", "cyan", "black", "bright_white", "red")
WTHOR = rb"[\x13\x14][\x00-\x63][\x01-\x0c][\x01-\x1f]...\x00"
DIALECT = Dialect(
    number=2,
    fixed_rules="Othello",
    names_points=True,
    start={"AB": ("ed", "de"), "AW": ("dd", "ee")},
    transcripts=True,
    other_formats=(
        Format("a GGF record", rb"[\d\s]*\(;GM\[[A-Za-z]+\][^;]*BO\[", ".ggf"),
        Format("an OBF list of Othello positions", rb"[-XO]{64} [XO]", ".obf"),
        Format("a WTHOR database", WTHOR, ".wtb .jou .trn", "export it as PGN or as transcripts"),
    ),
)


class Othello(Game):
    name, title = "othello", "Othello"
    rows_from_top = True
    design = Design(FELT, FELT_16, shows_legal=True)
    dialect = DIALECT
    other_names = ("reversi",)
    example = "--color white --time 2"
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

    def read_score(self, score: str) -> str | None:
        """Black's lead, such as `+16`, or both sides' discs."""
        if re.fullmatch(r"[-+][0-9]{1,2}", score):
            return _result(int(score))
        if not re.fullmatch(r"[0-9]{1,2}-[0-9]{1,2}", score):
            return None
        black, white = map(int, score.split("-"))
        if sorted(self.discs()) == sorted((black, white)):
            return self.outcome()  # which is None if the score only counts the discs of an unfinished game
        lead = 64 - 2 * min(black, white)  # empty squares go to the winner
        return _result(lead * ((black > white) - (black < white))) if 0 < black + white <= 64 else None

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


def _result(lead: int) -> str | None:
    if abs(lead) > 64:
        return None
    return f"{'B' if lead > 0 else 'W'}+{abs(lead)}" if lead else "0"
