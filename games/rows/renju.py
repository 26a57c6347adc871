"""The moves that renju forbids Black, by the rules of the Renju International Federation.

A three counts only if the move that makes it a straight four is itself allowed, so judging one point
can mean judging others with imagined stones on the board. Compiled code cannot recurse, so the
imagined moves are a stack packed into one integer, `path`, and the position is never changed.
"""

from typing import TYPE_CHECKING

from ..native import kernel
from ..native.bits import lowest_bit, popcount
from ..position import BLACK, WHITE
from .lines import code_step, line_extent, line_through, run_through

if TYPE_CHECKING:
    from .position import RowsPosition

ALLOWED, FIVE, OVERLINE, DOUBLE_FOUR, DOUBLE_THREE = range(5)
FAULTS = {
    OVERLINE: "an overline (six or more in a row)",
    DOUBLE_FOUR: "a double four",
    DOUBLE_THREE: "a double three",
}

CENTER = 8  # lines are shifted to put the point being judged on this bit
NEARBY = 0x1FF << (CENTER - 4)

# A probe is a point that makes a straight four: `8 * direction + 4 + offset` from the point being judged.
# A frame of `path` is a probe, and above it one bit for whether a real three was found before it.
FRAME_BITS = 6
DEEPEST = 10  # imagined stones; the last one's own threes are taken to be false


@kernel
def _distance(probe: int) -> int:
    return code_step(probe >> 3 & 3) * ((probe & 7) - 4)


@kernel
def _black_line(position: "RowsPosition", code: int, path: int, direction: int) -> int:
    """Black's stones around a point, with one on it and the imagined ones that led to it."""
    line, bit = line_through(code, direction)
    black = position.lines[2 * line + BLACK] | 1 << bit
    while path:
        code -= _distance(path)
        other_line, other_bit = line_through(code, direction)
        black |= (other_line == line) << other_bit
        path >>= FRAME_BITS
    return black << CENTER >> bit


@kernel
def _fours(black: int, empty: int) -> int:
    """How many different sets of four stones are one move from exactly five."""
    count, previous = 0, 0
    for first in range(CENTER - 4, CENTER + 1):
        row, ends = 0b11111 << first, 0b1000001 << (first - 1)
        if popcount(black & row) == 4 and empty & row and not black & ends:
            count += black & row != previous
            previous = black & row
    return count


@kernel
def _straight_four_points(black: int, empty: int) -> int:
    """Where one more stone makes an unbroken four that either end turns into exactly five."""
    points = 0
    for first in range(CENTER - 3, CENTER + 1):
        row, ends, beyond = 0b1111 << first, 0b100001 << (first - 1), 0b10000001 << (first - 2)
        if popcount(black & row) == 3 and empty & ends == ends and not black & beyond:
            points |= empty & row
    return points


@kernel
def _shapes(position: "RowsPosition", code: int, path: int) -> tuple[int, int]:
    """The verdict if threes are left aside, and a bit for each probe."""
    overline, fours, probes = False, 0, 0
    for direction in range(4):
        black = _black_line(position, code, path, direction)
        if popcount(black & NEARBY) < 3:
            continue
        length = run_through(black, CENTER)[1]
        if length == 5:
            return FIVE, 0
        line, bit = line_through(code, direction)
        not_white = (
            line_extent(code, direction, position.width, position.height) & ~position.lines[2 * line + WHITE]
        )
        empty = not_white << CENTER >> bit & ~black
        overline |= length > 5
        fours += _fours(black, empty)
        probes |= _straight_four_points(black, empty) >> (CENTER - 4) << 8 * direction
    return OVERLINE if overline else DOUBLE_FOUR if fours > 1 else ALLOWED, probes


@kernel
def _directions(probes: int) -> int:
    return (probes & 0xFF != 0) + (probes & 0xFF00 != 0) + (probes & 0xFF0000 != 0) + (probes >> 24 != 0)


@kernel
def judge(position: "RowsPosition", code: int) -> int:
    """What a black stone on this empty point is: ALLOWED, FIVE, which outranks any fault, or the fault."""
    path, probe, threes = 0, 0, 0
    while True:
        verdict, probes = _shapes(position, code, path)
        untried = probes >> probe << probe
        if threes == 2:
            verdict = DOUBLE_THREE
        elif (
            verdict == ALLOWED
            and threes + _directions(untried) > 1
            and not path >> FRAME_BITS * (DEEPEST - 1)
        ):
            path = path << FRAME_BITS | threes << 5 | lowest_bit(untried)
            code, probe, threes = code + _distance(path), 0, 0
            continue
        if not path:
            return verdict
        code, probe, threes = code - _distance(path), (path & 31) + 1, path >> 5 & 1
        path >>= FRAME_BITS
        if verdict == ALLOWED:  # the three is real, so on to the next direction
            probe, threes = (probe + 7) // 8 * 8, threes + 1
