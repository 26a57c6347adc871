"""Who is likely to own each point, and which stones are dead, by playing a position out many times."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean
from typing import Annotated, NamedTuple

from ..native import I32, U8, Array, Random, Struct, compiled, struct
from ..native.bits import copy_items
from .board import BLACK_STONE, BORDER, EMPTY, POINTS, WHITE_STONE
from .layout import Layout
from .playout import LifeAndDeathPlayout
from .score import DECIDED, divide

PLAYOUTS = 400

# A group is dead when its strength is below a bar.
# Players pass when they think the borders closed, so the first of these bars to close them is believed.
BARS_IF_CLOSED = (-0.1, 0.2)
LOOSE_POINTS = 4  # that a closed board may still have
BAR_IF_OPEN = -0.9  # approached as the board grows undecided, which leaves stones in the open alone


@struct
class Trials(Struct):
    stones: Annotated[Array[U8], POINTS]
    start: LifeAndDeathPlayout
    board: LifeAndDeathPlayout
    random: Random
    owners: Annotated[Array[I32], 3 * POINTS]  # how often a point ended as `kind`, at `3 * point + kind`


@compiled
def _play_out(trials: Trials, playouts: int) -> None:
    start, board = trials.start, trials.board
    start.clear()
    for point in range(start.point_count()):
        if trials.stones[point] % BORDER:
            start.add_stone(point, trials.stones[point])
    for number in range(playouts):
        board.copy_from(start)
        board.to_move = number & 1
        board.finish(trials.random)
        for point in range(board.point_count()):
            if board.stones[point] != BORDER:
                trials.owners[3 * point + board.owner(point)] += 1


class Ownership(NamedTuple):
    """Points are the board's codes."""

    layout: Layout
    owners: Mapping[int, float]  # from 1 for Black's to -1 for White's
    shared: frozenset[int]  # the empty points that neither side can afford to fill: the liberties of a seki
    dead: frozenset[int]

    @property
    def undecided(self) -> float:
        """The share of the board with no likely owner."""
        return fmean(abs(owner) < DECIDED for owner in self.owners.values())

    def strength(self, group: set[int]) -> float:
        """The mean ownership of its stones, from their own side."""
        side = 1 if self.layout.stones[min(group)] == BLACK_STONE else -1
        return side * fmean(self.owners[point] for point in group)


@lru_cache(maxsize=32)
def estimate_ownership(layout: Layout, playouts: int = PLAYOUTS) -> Ownership:
    """Each side starts half of the playouts, and the seed is fixed: the stones alone decide the answer."""
    trials = Trials(start=LifeAndDeathPlayout(width=layout.width, height=layout.height))
    copy_items(trials.stones, layout.stones, len(layout.stones))
    _play_out(trials, playouts)
    owners = trials.owners
    ownership = {
        point: (owners[3 * point + BLACK_STONE] - owners[3 * point + WHITE_STONE]) / playouts
        for point in layout.holding(EMPTY, BLACK_STONE, WHITE_STONE)
    }
    shared = frozenset(point for point in layout.holding(EMPTY) if 2 * owners[3 * point + EMPTY] > playouts)
    found = Ownership(layout, ownership, shared, frozenset())
    return found._replace(dead=_weak_stones(found))


def _weak_stones(found: Ownership) -> frozenset[int]:
    layout = found.layout
    groups = layout.groups_at(layout.holding(BLACK_STONE, WHITE_STONE))

    def weaker_than(bar: float) -> frozenset[int]:
        return frozenset(point for group in groups if found.strength(group) < bar for point in group)

    for dead in map(weaker_than, BARS_IF_CLOSED):
        division = divide(layout, dead, found.shared)
        if all(division.living) and len(division.neutral - division.dame) <= LOOSE_POINTS:
            return dead
    bar = BARS_IF_CLOSED[0] + (BAR_IF_OPEN - BARS_IF_CLOSED[0]) * found.undecided
    return within_reach(layout, weaker_than(bar))


def within_reach(layout: Layout, weak: frozenset[int]) -> frozenset[int]:
    """Those of the weak stones that living enemies face. Stones yet to be played kill nothing."""
    reached: set[int] = set()
    for stone in (BLACK_STONE, WHITE_STONE):
        enemies = layout.holding(stone ^ BORDER) - weak
        reached |= layout.spread(enemies, layout.holding(EMPTY) | weak) & layout.holding(stone)
    return weak & reached
