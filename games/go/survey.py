"""Who is likely to own each point, and which stones are dead, by playing a position out many times."""

from functools import lru_cache
from statistics import fmean
from typing import Annotated, NamedTuple

from ..native import I32, Array, Random, Struct, compiled, struct
from .board import BLACK_STONE, BORDER, EMPTY, POINTS, WHITE_STONE
from .layout import Layout
from .referee import Referee
from .score import divide

PLAYOUTS = 400

DECIDED = 0.5  # a point whose ownership is nearer to zero has no likely owner

# A group is dead when its strength, the mean ownership of its stones from its own side, is below a bar.
# Players pass when they think that the borders are closed, so a bar that closes them is believed, in this order.
BARS_IF_CLOSED = (-0.1, 0.2)
LOOSE_POINTS = 4  # that a closed board may still have
BAR_IF_OPEN = -0.9  # approached as the board grows undecided, which leaves stones in the open alone


class Survey(NamedTuple):
    """Points are the board's codes."""

    ownership: dict[int, float]  # from 1 for Black's to -1 for White's
    shared: frozenset[int]  # empty points that neither side can afford to fill: the liberties of a seki
    undecided: float  # the share of the board with no likely owner


@struct
class Tally(Struct):
    owners: Annotated[Array[I32], 3 * POINTS]  # how often a point ended as `kind`, at `3 * point + kind`


@compiled
def _play_out(start: Referee, board: Referee, random: Random, tally: Tally, playouts: int) -> None:
    for number in range(playouts):
        board.copy_from(start)
        board.to_move = number & 1
        board.finish(random)
        for point in range(board.point_count()):
            if board.stones[point] != BORDER:
                tally.owners[3 * point + board.owner(point)] += 1


def referee_for(layout: Layout) -> Referee:
    """A position with these stones and no history."""
    referee = Referee(width=layout.width, height=layout.height)
    referee.clear()
    for point in layout.holding(BLACK_STONE, WHITE_STONE):
        referee.add_stone(point, layout.stones[point])
    return referee


@lru_cache(maxsize=32)
def survey(layout: Layout, playouts: int = PLAYOUTS) -> Survey:
    """Each side starts half of the playouts, and the seed is fixed: the stones alone decide the answer."""
    tally = Tally()
    _play_out(referee_for(layout), Referee(), Random(state=1), tally, playouts)
    owners = tally.owners
    ownership = {
        point: (owners[3 * point + BLACK_STONE] - owners[3 * point + WHITE_STONE]) / playouts
        for point in layout.holding(EMPTY, BLACK_STONE, WHITE_STONE)
    }
    shared = frozenset(point for point in layout.holding(EMPTY) if 2 * owners[3 * point + EMPTY] > playouts)
    undecided = sum(abs(owner) < DECIDED for owner in ownership.values()) / len(ownership)
    return Survey(ownership, shared, undecided)


@lru_cache(maxsize=32)
def find_dead(layout: Layout) -> frozenset[int]:
    found = survey(layout)
    groups = [
        (group, side * fmean(found.ownership[point] for point in group))
        for stone, side in ((BLACK_STONE, 1), (WHITE_STONE, -1))
        for group in layout.regions(layout.holding(stone))
    ]

    def weaker_than(bar: float) -> frozenset[int]:
        return frozenset(point for group, strength in groups if strength < bar for point in group)

    for dead in map(weaker_than, BARS_IF_CLOSED):
        division = divide(layout, dead, found.shared)
        if all(division.living) and len(division.neutral - division.dame) <= LOOSE_POINTS:
            return dead
    return weaker_than(BARS_IF_CLOSED[0] + (BAR_IF_OPEN - BARS_IF_CLOSED[0]) * found.undecided)
