"""Who is likely to own each point, and which stones are dead, by playing a position out many times."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from ..native import I32, Array, Random, Struct, compiled, struct
from .board import BLACK_STONE, BORDER, EMPTY, POINTS, WHITE_STONE
from .layout import Layout
from .referee import Referee

PLAYOUTS = 400

# A group is dead when its mean ownership is this far on the other side. The bar rises with the share
# of the board that is undecided, so that stones in the open are left alone.
DEAD_WHEN_SETTLED, DEAD_WHEN_OPEN = 0.1, 0.9
DECIDED = 0.5


class Survey(NamedTuple):
    """Points are the board's codes."""

    ownership: dict[int, float]  # from 1 for Black's to -1 for White's
    shared: frozenset[int]  # empty points that neither side can afford to fill: the liberties of a seki
    dead: frozenset[int]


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
    bar = DEAD_WHEN_SETTLED + (DEAD_WHEN_OPEN - DEAD_WHEN_SETTLED) * undecided
    dead: set[int] = set()
    for stone in (BLACK_STONE, WHITE_STONE):
        for group in layout.regions(layout.holding(stone)):
            if sign(stone) * sum(ownership[point] for point in group) < -bar * len(group):
                dead |= group
    return Survey(ownership, shared, frozenset(dead))


def sign(stone: int) -> int:
    """The ownership of a point that is surely this colour's."""
    return 1 if stone == BLACK_STONE else -1
