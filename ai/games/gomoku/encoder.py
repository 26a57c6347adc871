"""Gomoku and tic-tac-toe: how near a stone on each empty point would bring either side to a row."""

from ....games.native import struct
from ....games.native.bits import popcount
from ....games.rows.lines import line_extent, line_through
from ....games.rows.position import RowsPosition
from ..encoder import FIRST_FREE, ON, Encoder, Planes

# In each direction a stone completes a row, or leaves one or two stones to go in several ways (open) or
# in one (closed), or three to go in several. A plane counts the directions of one kind, for one side.
KINDS = 6
COUNT = FIRST_FREE + 2 * KINDS


@struct
class RowsPlanes(Planes):
    def draw(self, position: RowsPosition) -> None:
        for index in range(position.empty_count):
            code = position.empties[index]
            for direction in range(4):
                line, bit = line_through(code, direction)
                own = position.lines[2 * line + position.to_move]
                other = position.lines[2 * line + 1 - position.to_move]
                inside = line_extent(code, direction, position.width, position.height)
                if own:
                    self._draw_kind(FIRST_FREE, code, own, inside & ~other, bit, position.needed)
                if other:
                    self._draw_kind(FIRST_FREE + KINDS, code, other, inside & ~own, bit, position.needed)

    def _draw_kind(self, first: int, code: int, stones: int, free: int, bit: int, needed: int) -> None:
        most = ways = 0
        for start in range(max(bit + 1 - needed, 0), bit + 1):
            stretch = (1 << needed) - 1 << start
            count = popcount(stones & stretch) * (free & stretch == stretch)
            ways = 1 if count > most else ways + (count == most)
            most = max(most, count)
        to_go = needed - 1 - most
        kind = 2 * to_go - (ways > 1) if to_go else 0
        if most and kind < KINDS:
            self.add(first + kind, code, ON)


class RowsEncoder(Encoder):
    canvas, count = RowsPlanes, COUNT
