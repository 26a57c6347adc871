"""Buffon's needle."""

import math
from collections.abc import Sequence
from itertools import product, zip_longest

from rich.text import Text

from ...ai.teaching.needles import Floor, Needle
from ..glass.charts import Dots
from ..glass.view import run_keys
from ..keys import bindings, key
from .lesson import Lesson

TABLE = 40  # cells across
MORAL = (
    "The error shrinks like 1/√n, luck aside: 100 times the needles, a tenth of the typical error. The "
    "search judges a move in the same way, by the mean of random games, so a mean of few games is not to "
    "be trusted."
)


class LessonScreen(Lesson):
    TEXT = (
        "Some things are hard to work out but easy to *sample*. A needle as long as a floorboard is wide "
        "lands across a crack with probability 2/π. So drop many, count those that cross, and you have "
        "measured π."
    )
    TRY = "`Space` drops one needle. `1` to `5` drop 10, 100, 1,000, 10,000, 100,000."
    BINDINGS = bindings(
        key("space", "drop(1)", "drop", "Drop one needle"),
        run_keys("drop", "needles"),
        key("r", "restart", "restart", "Sweep the floor"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.floor = Floor()
        self._needles: list[Needle] = []
        self._counts: list[tuple[int, int]] = []

    def action_drop(self, count: int) -> None:
        floor = self.floor

        def show(_: object) -> None:
            self._needles = list(floor.latest)
            self._counts = list(dict.fromkeys([*floor.milestones, (floor.dropped, floor.crossed)]))

        self.jobs.add(lambda _: floor.drop(count), show)

    def action_restart(self) -> None:
        self.jobs.drop()
        self.floor, self._needles, self._counts = Floor(), [], []
        self.redraw()

    def body_lines(self, width: int, height: int) -> Sequence[Text]:
        across = max(10, min(70, width - TABLE - 2))
        board = max(2, min(6, (height - 5) // self.floor.boards))
        pairs = zip_longest(self._picture(across, board), self._table(), fillvalue=Text(" " * across))
        lines = [self.look.text(left, "  ", right if right.plain.strip() else "") for left, right in pairs]
        return self.with_moral(
            lines, MORAL if self._counts and self._counts[-1][0] >= 1000 else "", width, height
        )

    def _picture(self, across: int, board: int) -> list[Text]:
        """`board` is the rows from one crack to the next. A cell is twice as tall as it is wide."""
        dots = Dots(self.look, across, self.floor.boards * board + 1)
        for crack, x in product(range(self.floor.boards + 1), range(across)):
            dots.write(x, crack * board, "─", "faint")
        for needle in self._needles[-across // 3 :]:
            x, y = board + needle.x * (across - 2 * board), 0.5 + needle.y * board
            right, down = board * math.cos(needle.angle), board * math.sin(needle.angle) / 2
            slant = "-\\|/"[round(needle.angle / (math.pi / 4)) % 4]
            dots.line(
                (x - right, y - down), (x + right, y + down), "key" if needle.crosses else "best", slant
            )
            if needle.crosses:
                crack = 0.5 + round(needle.y) * board
                dots.write(x + right * (crack - y) / down, crack, "x", "key")
        return dots.rows()

    def _table(self) -> list[Text]:
        look, floor = self.look, self.floor
        dropped, crossed = self._counts[-1] if self._counts else (0, 0)
        estimate = floor.estimate(dropped, crossed)
        lines = [
            look.text((f"{crossed:,}", "key"), f" of {dropped:,} cross a crack ", ("(x)", "muted")),
            look.text(look.math(f"π ≈ 2 · {dropped:,} / {crossed:,} = "), (f"{estimate:.4f}", "strong"))
            if estimate
            else Text(),
            Text(),
            look.text(("  needles  estimate   error   typical", "muted")),
        ]
        for dropped, crossed in self._counts:
            estimate = floor.estimate(dropped, crossed)
            found = f"{estimate:9.4f} {abs(estimate - math.pi):7.4f}" if estimate else f"{'–':>9} {'–':>7}"
            lines.append(
                look.text(f"{dropped:>9,} {found}", (f" {floor.usual_error(dropped):9.4f}", "muted"))
            )
        return lines
