"""Small charts made of characters. Each series has a name or a pattern, so none depends on colour."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text

from ...ai.teaching.lab import Shares
from ...ai.teaching.positions import label
from ..drawn import spread
from ..look import Look, compact

ROLES = ("best", "accent", "good", "bad")
VALUE, BONUS = "▆", "░"


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    role: str


def bar(share: float, width: int) -> str:
    """In exactly `width` cells. The least that is not nothing still shows."""
    return (VALUE * round(min(1.0, share) * width) or "▁" * (share > 0 and width > 0)).ljust(width)


def value_and_bonus(look: Look, value: float, bonus: float, top: float, width: int, lit: bool) -> Text:
    """The two terms end to end, where `top` fills the width."""
    solid, whole = (round(min(1.0, each / (top or 1)) * width) for each in (value, value + bonus))
    return look.text(
        (VALUE * solid, "best" if lit else "bar"), (BONUS * (whole - solid), "accent"), " " * (width - whole)
    )


def legend(look: Look, value: str = "Q") -> Text:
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
    """Lines over rising `xs`, each named at its right end. The first is drawn on top."""
    width, rows = size[0], size[1] - 1
    top = top or max(max(each.values) for each in series) or 1.0
    left, right = max(len(axis(top)), len(axis(0))), max(len(each.name) for each in series) + 1
    columns = width - left - 1 - right
    if rows < 2 or columns < 2:
        return []
    grid = [[(" ", "plain")] * columns for _ in range(rows)]
    names: dict[int, tuple[str, str]] = {}
    places = _sampled(xs, columns)
    heights = [[round(min(1.0, each.values[at] / top) * (rows - 1)) for at in places] for each in series]
    for each, ys in reversed(list(zip(series, heights, strict=True))):
        for column, (before, now) in enumerate(zip([ys[0], *ys], ys, strict=False)):
            for y in range(min(before, now), max(before, now) + 1):
                grid[y][column] = ("│", each.role)
            corners = "──" if before == now else "╯╭" if now > before else "╮╰"
            grid[before][column], grid[now][column] = (corners[0], each.role), (corners[1], each.role)
    for each, ys in sorted(zip(series, heights, strict=True), key=lambda pair: -pair[0].values[-1]):
        free = [y for y in range(rows) if y not in names]
        if free:
            names[min(free, key=lambda y: abs(y - ys[-1]))] = (f" {each.name}", each.role)
    ticks = {0: axis(0), rows - 1: axis(top)}
    lines = [
        look.text((ticks.get(y, "").rjust(left), "muted"), ("┤", "faint"), *grid[y], names.get(y, ""))
        for y in reversed(range(rows))
    ]
    ends = look.text((" " * (left + 1) + compact(xs[0]), "muted")), look.text((f"{xs[-1]:,} {unit}", "muted"))
    return [*lines, spread(*ends, width - right)]


def share_chart(look: Look, shares: Shares, width: int, height: int) -> list[Text]:
    if len(shares.sims) < 2 or not shares.moves or height < 4:
        return []
    series = [
        Series(f"{label(move)[:8]} {values[-1]:.0%}", values, role)
        for (move, values), role in zip(shares.moves, ROLES, strict=False)
    ]
    # The first few simulations give shares of a half or more, which would flatten all the rest.
    highest = max(max(each.values[len(each.values) // 5 :]) for each in series)
    top = next(each for each in (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0) if each >= highest)
    chart = line_chart(look, shares.sims, series, (width, height - 1), "{:.0%}".format, "simulations", top)
    return [look.text(("Share of the visits", "muted")), *chart]


def _sampled(xs: Sequence[int], columns: int) -> list[int]:
    """For each column, the index of the last x that it has reached."""
    places, at = [], 0
    for column in range(columns):
        x = xs[0] + (xs[-1] - xs[0]) * column / (columns - 1)
        while at + 1 < len(xs) and xs[at + 1] <= x:
            at += 1
        places.append(at)
    return places
