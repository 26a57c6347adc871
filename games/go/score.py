"""The count: territory, seki and the sum, once it is known which stones are dead."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from .board import BLACK_STONE, EMPTY, WHITE_STONE
from .layout import Layout
from .playout import EYE_SPACE

DECIDED = 0.5  # a point whose ownership is nearer to zero has no likely owner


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
