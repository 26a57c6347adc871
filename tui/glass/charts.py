"""Small charts made of characters. Each series has a name or a pattern, so none depends on colour."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.text import Text

from ...ai.teaching.lab import Shares
from ...ai.teaching.positions import label
from ..drawn import justified
from ..look import Look, Part, compact

ROLES = ("best", "accent", "good", "bad")
VALUE, BONUS = "▆", "░"
ACROSS, DOWN = 2, 4  # dots in a cell
BRAILLE = 0x2800
BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then row


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    role: str


class Dots:
    """A drawing surface of Braille dots, finer than the terminal's cells.

    Places are in cells from the top left, with fractions. A cell has the role that was drawn last.
    """

    def __init__(self, look: Look, width: int, height: int) -> None:
        self._look, self._width, self._height = look, width, height
        self._cells = [[(" ", "plain")] * width for _ in range(height)]

    def write(self, x: float, y: float, glyph: str, role: str) -> None:
        if 0 <= x < self._width and 0 <= y < self._height:
            self._cells[int(y)][int(x)] = (glyph, role)

    def line(
        self, start: tuple[float, float], end: tuple[float, float], role: str, stand_in: str = ""
    ) -> None:
        """In ASCII it is made of `stand_in`, or else of marks as high in their cells as the line is."""
        right, down = end[0] - start[0], end[1] - start[1]
        steps = max(1, round(max(abs(right) * ACROSS, abs(down) * DOWN)))
        for step in range(steps + 1):
            x, y = start[0] + right * step / steps, start[1] + down * step / steps
            if self._look.ascii:
                self.write(x, y, stand_in or "'-._"[int(y % 1 * DOWN) % DOWN], role)
            elif 0 <= x < self._width and 0 <= y < self._height:
                old = max(0, ord(self._cells[int(y)][int(x)][0]) - BRAILLE)
                self.write(x, y, chr(BRAILLE + (old | BITS[int(x % 1 * ACROSS)][int(y % 1 * DOWN)])), role)

    def rows(self) -> list[Text]:
        return [self._look.text(*row) for row in self._cells]


def bar(share: float, width: int) -> str:
    """In exactly `width` cells. The least that is not nothing still shows."""
    return (VALUE * round(min(1.0, share) * width) or "▁" * (share > 0 and width > 0)).ljust(width)


def value_and_bonus(look: Look, value: float, bonus: float, top: float, width: int, lit: bool) -> Text:
    """The two terms end to end, where `top` fills the width."""
    solid, whole = (round(min(1.0, each / (top or 1)) * width) for each in (value, value + bonus))
    return look.text(
        (VALUE * solid, "best" if lit else "bar"), (BONUS * (whole - solid), "accent"), " " * (width - whole)
    )


def legend(look: Look, value: str) -> Text:
    return look.text((VALUE, "bar"), (f" {value} + ", "muted"), (BONUS, "accent"), (" bonus", "muted"))


def line_chart(
    look: Look,
    xs: Sequence[int],
    series: Sequence[Series],
    size: tuple[int, int],
    axis: Callable[[float], str],
    unit: str,
    top: float | None = None,
) -> list[Text]:
    """Lines over rising `xs`, each named at its right end."""
    width, rows = size[0], size[1] - 1
    top = top or max(max(each.values) for each in series) or 1.0
    left, right = max(len(axis(top)), len(axis(0))), max(len(each.name) for each in series) + 1
    columns = width - left - 1 - right
    if rows < 2 or columns < 2:
        return []
    dots, names = Dots(look, columns, rows), []
    places = [(x - xs[0]) / (xs[-1] - xs[0]) * (columns - 0.01) for x in xs]
    for each in sorted(series, key=lambda each: each.values[-1]):
        ys = [max(0.0, 1 - value / top) * (rows - 0.01) for value in each.values]
        for start, end in pairwise(zip(places, ys, strict=True)):
            dots.line(start, end, each.role)
        names.append((int(ys[-1]), (f" {each.name}", each.role)))
    labels = _spaced(names, rows)
    ticks = {0: axis(top), rows - 1: axis(0)}
    lines = [
        look.text((ticks.get(y, "").rjust(left), "muted"), ("│", "faint"), row, labels.get(y, ""))
        for y, row in enumerate(dots.rows())
    ]
    ends = look.text((" " * (left + 1) + compact(xs[0]), "muted")), look.text((f"{xs[-1]:,} {unit}", "muted"))
    return [*lines, justified(*ends, width - right)]


def share_chart(look: Look, shares: Shares, width: int, height: int) -> list[Text]:
    if len(shares.sims) < 2 or not shares.moves or height < 4:
        return []
    series = [
        Series(f"{label(move)[:8]} {values[-1]:.{int(values[-1] < 0.0995)}%}", values, role)
        for (move, values), role in zip(shares.moves, ROLES, strict=False)
    ]
    # The first few simulations give shares of a half or more, which would flatten all the rest.
    highest = max(max(each.values[len(each.values) // 5 :]) for each in series)
    top = next(each for each in (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0) if each >= highest)
    chart = line_chart(look, shares.sims, series, (width, height - 1), "{:.0%}".format, "simulations", top)
    return [look.text(("Share of the visits", "muted")), *chart]


def _spaced(names: list[tuple[int, Part]], rows: int) -> dict[int, Part]:
    """A row of its own for each name, near the one it wants. They come from the bottom up."""
    placed, below = {}, rows
    for index, (wanted, name) in enumerate(names):
        below = min(below - 1, max(wanted, len(names) - 1 - index))
        placed[below] = name
    return placed
