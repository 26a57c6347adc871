"""The count: territory, seki and the sum, once it is known which stones are dead."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import NamedTuple

from .board import BLACK_STONE, EMPTY, WHITE_STONE
from .layout import Layout
from .playout import EYE_SPACE

DECIDED = 0.5  # a point whose ownership is nearer to zero has no likely owner


class ScoreLine(NamedTuple):
    label: str
    black: float
    white: float


@dataclass(frozen=True)
class Score:
    """Points are named as moves are. Each pair is Black's and then White's, so a colour indexes it."""

    rules: str  # the rule set's title
    by_area: bool  # whether living stones count; if not, prisoners do
    alive: frozenset[str]  # the stones that are neither dead nor in seki
    dead: frozenset[str]
    seki: frozenset[str]
    territory: tuple[frozenset[str], frozenset[str]]  # with the points under dead stones
    stones: tuple[int, int]  # living
    captures: tuple[int, int]  # taken by each side during play
    removed: tuple[int, int]  # dead stones that each side takes off at the end
    komi: float
    compensation: int  # what White is given for Black's handicap stones
    must_fill: frozenset[str]  # no territory, as filling the dame would force a connection there
    gaps: frozenset[str]  # where a border is open, so that the area behind it counts for nobody
    at_stake: tuple[int, int]  # the points behind those gaps that each side might yet enclose

    @property
    def lines(self) -> tuple[ScoreLine, ...]:
        """What adds up to `totals`, for a scoring view."""
        lines = [ScoreLine("Territory", *map(len, self.territory))]
        if self.by_area:
            lines.append(ScoreLine("Stones", *self.stones))
        else:
            lines += [ScoreLine("Captures", *self.captures), ScoreLine("Dead stones", *self.removed)]
        if self.compensation:
            lines.append(ScoreLine("Handicap", 0, self.compensation))
        return (*lines, ScoreLine("Komi", 0, self.komi))

    @property
    def totals(self) -> tuple[float, float]:
        return sum(line.black for line in self.lines), sum(line.white for line in self.lines)

    @property
    def margin(self) -> float:
        """Black's lead."""
        black, white = self.totals
        return round(black - white, 6)  # a komi such as 6.4 has no exact binary form

    @property
    def open_border(self) -> str:
        gaps = sorted(self.gaps)
        return f"The border is open at {' '.join(gaps[:3])}{'…' * (len(gaps) > 3)}"

    @property
    def in_doubt(self) -> bool:
        """Whether closing the gaps could change who wins."""
        black, white = self.at_stake
        return black + white > 0 and self.margin - white <= 0 <= self.margin + black


class Division(NamedTuple):
    """A board shared out. Points are the board's codes, and pairs are Black's and then White's."""

    living: tuple[set[int], set[int]]
    surrounded: tuple[set[int], set[int]]
    neutral: set[int]
    dame: set[int]  # the neutral points that touch living stones of both colours
    seki: set[int]  # the groups in seki, with their eyes

    def owner(self, point: int) -> int:
        """1 for Black, -1 for White and 0 for nobody."""
        black, white = (
            point in stones or point in area
            for stones, area in zip(self.living, self.surrounded, strict=True)
        )
        return black - white


def divide(layout: Layout, dead: Set[int], shared: Set[int]) -> Division:
    """`shared` holds the empty points that neither side can afford to fill."""
    black, white = layout.holding(BLACK_STONE) - dead, layout.holding(WHITE_STONE) - dead
    vacant = layout.holding(EMPTY) | dead
    near_black, near_white = layout.spread(black, vacant) - black, layout.spread(white, vacant) - white
    surrounded = near_black - near_white, near_white - near_black
    neutral = vacant - surrounded[0] - surrounded[1]
    seki: set[int] = set()
    for point in neutral & shared:
        sides = [
            (layout.spread(layout.beside([point]) & stones, stones | area), area, enemies)
            for stones, area, enemies in zip((black, white), surrounded, (white, black), strict=True)
        ]
        # A group with two eyes can fill any liberty in the end.
        if not any(_has_two_eyes(layout, group & area, enemies) for group, area, enemies in sides):
            seki.update(*(group for group, _, _ in sides))
    dame = neutral & layout.beside(black) & layout.beside(white)
    return Division((black, white), surrounded, neutral, dame, seki)


def _has_two_eyes(layout: Layout, area: set[int], enemies: set[int]) -> bool:
    """Whether the points that a group surrounds plainly give it life."""

    def is_false(point: int) -> bool:
        corners = layout.diagonals(point)
        return len(corners & enemies) + (len(corners) < 4) > 1

    eyes = [eye for eye in layout.regions(area) if not all(map(is_false, eye))]
    return len(eyes) > 1 or any(len(eye) > EYE_SPACE for eye in eyes)


class OpenBorder(NamedTuple):
    gap: set[int]
    at_stake: tuple[int, int]


def open_borders(layout: Layout, division: Division, ownership: Mapping[int, float]) -> list[OpenBorder]:
    """The neutral areas in which a side could still enclose points."""
    by_black, by_white = map(layout.beside, division.living)
    borders = []
    for area in layout.regions(division.neutral):
        black = sum(ownership[point] > -DECIDED for point in area - by_white)
        white = sum(ownership[point] < DECIDED for point in area - by_black)
        gap = min(area & by_black, area & by_white, key=len)
        if gap and black + white:
            borders.append(OpenBorder(gap, (black, white)))
    return borders
