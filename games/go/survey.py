"""Who is likely to own each point, and which stones are dead, by playing a position out many times."""

from functools import cached_property, lru_cache
from statistics import fmean
from typing import Annotated

from ..native import I32, U8, Array, Random, Struct, compiled, struct
from ..native.bits import copy_items
from .board import BLACK_STONE, BORDER, EMPTY, POINTS, WHITE_STONE
from .layout import Layout
from .referee import Referee
from .score import DECIDED, divide

PLAYOUTS = 400

# A group is dead when its strength, the mean ownership of its stones from its own side, is below a bar.
# Players pass when they think the borders closed, so the first of these bars to close them is believed.
BARS_IF_CLOSED = (-0.1, 0.2)
LOOSE_POINTS = 4  # that a closed board may still have
BAR_IF_OPEN = -0.9  # approached as the board grows undecided, which leaves stones in the open alone


@struct
class Trials(Struct):
    stones: Annotated[Array[U8], POINTS]
    start: Referee
    board: Referee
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


class Survey:
    """Each side starts half of the playouts, and the seed is fixed: the stones alone decide the answer.

    Points are the board's codes.
    """

    def __init__(self, layout: Layout, playouts: int) -> None:
        trials = Trials(start=Referee(width=layout.width, height=layout.height))
        copy_items(trials.stones, layout.stones, len(layout.stones))
        _play_out(trials, playouts)
        owners = trials.owners
        self.layout = layout
        # From 1 for Black's to -1 for White's.
        self.ownership = {
            point: (owners[3 * point + BLACK_STONE] - owners[3 * point + WHITE_STONE]) / playouts
            for point in layout.holding(EMPTY, BLACK_STONE, WHITE_STONE)
        }
        # The empty points that neither side can afford to fill: the liberties of a seki.
        self.shared = {point for point in layout.holding(EMPTY) if 2 * owners[3 * point + EMPTY] > playouts}
        # The share of the board with no likely owner.
        self.undecided = fmean(abs(owner) < DECIDED for owner in self.ownership.values())

    @cached_property
    def dead(self) -> frozenset[int]:
        groups = [
            (group, side * fmean(self.ownership[point] for point in group))
            for stone, side in ((BLACK_STONE, 1), (WHITE_STONE, -1))
            for group in self.layout.regions(self.layout.holding(stone))
        ]

        def weaker_than(bar: float) -> frozenset[int]:
            return frozenset(point for group, strength in groups if strength < bar for point in group)

        for dead in map(weaker_than, BARS_IF_CLOSED):
            division = divide(self.layout, dead, self.shared)
            if all(division.living) and len(division.neutral - division.dame) <= LOOSE_POINTS:
                return dead
        weak = weaker_than(BARS_IF_CLOSED[0] + (BAR_IF_OPEN - BARS_IF_CLOSED[0]) * self.undecided)
        return self._within_reach(weak, BLACK_STONE) | self._within_reach(weak, WHITE_STONE)

    def _within_reach(self, weak: frozenset[int], stone: int) -> frozenset[int]:
        """The weak stones of one colour that living enemies face. Stones yet to be played kill nothing."""
        layout = self.layout
        reached = layout.spread(layout.holding(stone ^ BORDER) - weak, layout.holding(EMPTY) | weak)
        return weak & layout.holding(stone) & reached


@lru_cache(maxsize=32)
def survey(layout: Layout, playouts: int = PLAYOUTS) -> Survey:
    return Survey(layout, playouts)
