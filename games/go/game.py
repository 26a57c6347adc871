"""Go for people and files."""

import math
from collections.abc import Mapping

from ..errors import BadOption
from ..game import Game, Point, check_rules, check_size
from ..position import BLACK, NOBODY, WHITE, Moves
from .board import LARGEST
from .position import NO_KO, GoPosition, stone_key

MAX_KOMI = 1000


def handicap_points(size: int, count: int) -> list[Point]:
    """The fixed placement of the Go Text Protocol, in its order."""
    most = 0 if size < 7 else 9 if size % 2 and size > 7 else 4
    if not 2 <= count <= most:
        allowed = f"0, or 2 to {most}," if most else "0"
        raise BadOption(f"handicap must be {allowed} on a {size}×{size} board, not {count}")
    near = 3 if size >= 13 else 2
    middle, far = size // 2, size - 1 - near
    corners = [(near, far), (far, near), (near, near), (far, far)]
    sides = [(near, middle), (far, middle), (middle, far), (middle, near)]
    if count > 4 and count % 2:
        return [*(corners + sides)[: count - 1], (middle, middle)]
    return (corners + sides)[:count]


class Go(Game):
    name, title = "go", "Go"
    option_names = ("size", "komi", "handicap", "rules")
    rule_sets = ("chinese", "japanese", "tromp-taylor")
    sizes = range(2, LARGEST + 1)
    columns = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
    may_pass = True
    position: GoPosition

    def __init__(
        self,
        size: int | tuple[int, int] = 9,
        komi: float | None = None,
        handicap: int = 0,
        rules: str = "chinese",
    ) -> None:
        width, height = check_size(Go, size)
        self.rules = check_rules(Go, rules)
        self.komi = (0.5 if handicap else 7.5) if komi is None else float(komi)
        if not math.isfinite(self.komi) or abs(self.komi) > MAX_KOMI:
            raise BadOption(f"komi must be -{MAX_KOMI} to {MAX_KOMI}, not {komi}")
        position = GoPosition(width=width, height=height, komi=self.komi)
        position.superko = rules != "japanese"
        position.suicide = position.dead_stones_stay = rules == "tromp-taylor"
        position.clear()
        super().__init__(position, width, height)
        if handicap:
            stones = handicap_points(width if width == height else 0, handicap)
            self.set_up({self.move_at(point): BLACK for point in stones}, WHITE)
            self.declare_handicap(handicap)

    @classmethod
    def code_at(cls, column: int, row: int, width: int) -> int:
        return (row + 1) * (width + 1) + column + 1

    def declare_handicap(self, count: int) -> None:
        """Say that Black was given this many stones, which the count makes up for. It places none."""
        self.handicap = count
        self._refresh_komi()

    def captures(self) -> tuple[int, int]:
        """How many stones Black has taken, and White."""
        return self.position.captures[BLACK], self.position.captures[WHITE]

    def rewind(self, step_count: int) -> None:
        super().rewind(step_count)
        self._refresh_komi()

    def margin(self) -> float:
        return self.position.area_lead(Moves()) - self.position.komi

    def result(self) -> float:
        margin = self.margin()
        return 0.5 if margin == 0 else float(margin > 0)

    def _refresh_komi(self) -> None:
        self.position.komi = (self.komi or 0) + (self.handicap if self.rules == "chinese" else 0)

    def _stone(self, code: int) -> int:
        return self.position.stones[code] - 1

    def _objection(self, code: int) -> str | None:
        position = self.position
        if position.is_legal(code):
            return None
        if position.is_ko(code):
            return "it retakes the ko at once; play elsewhere first"
        if position.is_suicide(code, self.to_move + 1) and not position.suicide:
            return "it is suicide, as the stone would have no liberty"
        return "it repeats an earlier position (superko)"

    def _place(self, stones: Mapping[int, int], to_move: int) -> None:
        position = self.position
        board = {code: self._stone(code) for code in self._points} | dict(stones)
        position.clear()
        position.stones_key, position.move_count = 0, 0
        for code, color in board.items():
            if color != NOBODY:
                position.add_stone(code, color + 1)
                position.stones_key ^= stone_key(code, color + 1)
                position.once_held[code] |= color + 1
        position.to_move, position.ko, position.passes = to_move, NO_KO, 0
