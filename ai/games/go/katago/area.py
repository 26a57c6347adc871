"""Who would get each point if the game ended now, with only the surely dead stones taken off.

A group is pass-alive if it cannot be captured even though its owner always passes (Benson, 1976).
"""

from typing import Annotated

from .....games.go.board import BLACK_STONE, BORDER, EMPTY, POINTS, WHITE_STONE
from .....games.go.position import GoPosition
from .....games.native import I32, U8, U16, Array, Bool, Struct, struct
from .....games.native.bits import fill_items


@struct
class Region(Struct):
    """Points that hold none of one side's stones, and are enclosed by them."""

    first: I32  # its points are `Area.points[first:end]`, and the first is empty
    end: I32
    inland: I32  # how many touch none of those stones
    invaded: Bool  # whether it holds any of the other side's
    sound: Bool  # whether each group around it may still be pass-alive


@struct
class Area(Struct):
    owners: Annotated[Array[U8], POINTS]  # the answer: a kind of stone, or EMPTY for nobody
    regions: Annotated[Array[Region], POINTS]
    region_count: I32
    points: Annotated[Array[U16], POINTS]
    seen: Annotated[Array[U8], POINTS]
    eyes: Annotated[Array[U16], POINTS]  # by group: the sound regions that are vital to it

    def divide(self, board: GoPosition) -> None:
        fill_items(self.owners, EMPTY, board.point_count())
        for stone in (BLACK_STONE, WHITE_STONE):
            self._find_regions(board, stone)
            self._count_eyes(board, stone)
            while self._drop_unsound(board, stone):
                self._count_eyes(board, stone)
            self._claim(board, stone)
        for point in range(board.point_count()):
            self.owners[point] = self.owners[point] or board.stones[point] % BORDER

    def _find_regions(self, board: GoPosition, stone: int) -> None:
        fill_items(self.seen, 0, board.point_count())
        self.region_count = end = 0
        for index in range(board.empty_count):
            start = board.empties[index]
            if self.seen[start]:
                continue
            region = self.regions[self.region_count]
            region.first, region.inland, region.invaded, region.sound = end, 0, False, True
            self.points[end], self.seen[start] = start, 1
            at, end = end, end + 1
            while at < end:
                point, touches = self.points[at], False
                for neighbor in board.neighbors(point):
                    touches |= board.stones[neighbor] == stone
                    if not (board.stones[neighbor] & stone or self.seen[neighbor]):
                        self.points[end], self.seen[neighbor] = neighbor, 1
                        end += 1
                region.inland += not touches
                region.invaded |= board.stones[point] != EMPTY
                at += 1
            region.end = end
            self.region_count += region.inland < end - region.first  # or the side has no stones at all

    def _count_eyes(self, board: GoPosition, stone: int) -> None:
        fill_items(self.eyes, 0, board.point_count())
        for index in range(self.region_count):
            region = self.regions[index]
            start = self.points[region.first]
            for side in range(4 * region.sound):
                group, counted = board.group[board.neighbor(start, side)], False
                for earlier in range(side):
                    counted |= board.group[board.neighbor(start, earlier)] == group
                if board.stones[group] == stone and not counted:
                    self.eyes[group] += self._is_vital(board, region, group)

    def _is_vital(self, board: GoPosition, region: Region, group: int) -> bool:
        """Whether each point that the attacker could leave empty is a liberty of the group."""
        for at in range(region.first, region.end):
            point, touches = self.points[at], False
            for neighbor in board.neighbors(point):
                touches |= board.group[neighbor] == group
            if not touches and (board.stones[point] == EMPTY or board.suicide != 0):
                return False
        return True

    def _drop_unsound(self, board: GoPosition, stone: int) -> bool:
        """Whether any more regions were found to touch a group without two eyes."""
        dropped = False
        for index in range(self.region_count):
            region = self.regions[index]
            at = region.first
            while region.sound and at < region.end:
                for neighbor in board.neighbors(self.points[at]):
                    if board.stones[neighbor] == stone and self.eyes[board.group[neighbor]] < 2:
                        region.sound, dropped = False, True
                at += 1
        return dropped

    def _claim(self, board: GoPosition, stone: int) -> None:
        for point in range(board.point_count()):
            if board.stones[point] == stone and self.eyes[board.group[point]] >= 2:
                self.owners[point] = stone
        for index in range(self.region_count):
            region = self.regions[index]
            certain = region.sound and (region.inland <= 1 or not region.invaded)
            if certain or not region.invaded:
                for at in range(region.first, region.end):
                    point = self.points[at]
                    self.owners[point] = stone if certain else self.owners[point] or stone
