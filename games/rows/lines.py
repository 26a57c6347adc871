"""The board as lines of bits, in four directions. A point's code is `32 * row + column`."""

from ..native import kernel
from ..native.bits import lowest_bit

LARGEST = 25
STRIDE = 32

# Each line of the board is a bit mask for each colour. These are where each direction's lines begin.
ROWS, COLUMNS, FALLING, RISING, LINES = 0, 25, 50, 99, 148


@kernel
def line_through(code: int, direction: int) -> tuple[int, int]:
    """The line through a point in a direction (0 to 3), and the point's bit in it."""
    row, column = code >> 5, code & 31
    if direction == 0:
        return ROWS + row, column
    if direction == 1:
        return COLUMNS + column, row
    if direction == 2:
        return FALLING + column - row + LARGEST - 1, column
    return RISING + column + row, column


@kernel
def run_through(stones: int, bit: int) -> tuple[int, int]:
    """The first bit and the length of the unbroken run that holds `bit`."""
    first = bit
    while first > 0 and stones >> (first - 1) & 1:
        first -= 1
    return first, lowest_bit(~(stones >> first))


@kernel
def code_step(direction: int) -> int:
    """What takes a point's code to the next higher bit of its line."""
    return (1, STRIDE, 1 + STRIDE, 1 - STRIDE)[direction]


@kernel
def line_extent(code: int, direction: int, width: int, height: int) -> int:
    """The bits of the line through a point that are on the board."""
    row, column = code >> 5, code & 31
    if direction < 2:
        return (1 << (height if direction else width)) - 1
    first = column - (row if direction == 2 else height - 1 - row)
    return (1 << min(first + height, width)) - (1 << max(first, 0))
