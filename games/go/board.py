"""Stones, groups, liberties and captures.

Points are numbered row by row on a board with a border, so each has four neighbours. A group keeps
its pseudo-liberties (one for each side of a stone that touches an empty point) as a single number:
their count, the sum of their points and the sum of their squares. That tells in constant time
whether they are all the same point, which is atari.
"""

from typing import Annotated

from ..native import I16, I32, I64, U8, U16, Array, kernel, struct
from ..native.bits import lowest_bit
from ..position import Position

LARGEST = 25
POINTS = (LARGEST + 2) * (LARGEST + 1) + 1

# What stands on a point. The border has both colours' bits, as it closes an eye for either.
EMPTY, BLACK_STONE, WHITE_STONE, BORDER = range(4)

NO_GROUP = 0  # of empty points and the border; its liberties mean nothing
COUNT_MASK, SUM_SHIFT, SUM_MASK, SQUARE_SHIFT = 0x7FF, 11, 0xFFFFF, 31


@kernel
def liberty(point: int) -> int:
    """What one pseudo-liberty on this point adds to a group's number."""
    return 1 + (point << SUM_SHIFT) + (point * point << SQUARE_SHIFT)


@kernel
def is_one_point(liberties: int) -> bool:
    total = liberties >> SUM_SHIFT & SUM_MASK
    return (liberties & COUNT_MASK) * (liberties >> SQUARE_SHIFT) == total * total


@kernel
def the_one_point(liberties: int) -> int:
    return (liberties >> SUM_SHIFT & SUM_MASK) // (liberties & COUNT_MASK)


@kernel
def sides_of(up: bool, left: bool, right: bool, down: bool) -> int:
    """A bit for each, in the order of `Board.neighbors`."""
    return up + 2 * left + 4 * (right + 2 * down)


@struct
class Board(Position):
    width: I32
    height: I32
    stride: I32  # from a point to the one below it
    empty_count: I32
    steps: Annotated[Array[I16], 5]  # to each of `neighbors`, and then to the point itself
    liberties: Annotated[Array[I64], POINTS]  # by group; a group is named by one of its stones
    worth: Annotated[Array[I64], POINTS]  # of an empty point as a pseudo-liberty; 0 for any other
    size: Annotated[Array[U16], POINTS]  # by group
    group: Annotated[Array[U16], POINTS]
    next_stone: Annotated[Array[U16], POINTS]  # a ring through each group
    empties: Annotated[Array[U16], POINTS]  # the empty points, in no order
    empty_index: Annotated[Array[U16], POINTS]  # where an empty point is in `empties`
    stones: Annotated[
        Array[U8], POINTS + 3 * LARGEST
    ]  # with room to read whole words of rows beyond the last

    def point_count(self) -> int:
        """How much of each array this size of board uses, border included."""
        return (self.height + 2) * self.stride + 1

    def clear(self) -> None:
        self.stride, self.empty_count = self.width + 1, 0
        self.steps[0], self.steps[1], self.steps[2], self.steps[3] = self.neighbors(0)
        for point in range(self.point_count()):
            self.stones[point], self.group[point], self.worth[point] = BORDER, NO_GROUP, 0
        for row in range(1, self.height + 1):
            for column in range(1, self.width + 1):
                self._vacate(row * self.stride + column)

    def stone(self, code: int) -> int:
        return self.stones[code] - 1

    def neighbors(self, point: int) -> tuple[int, int, int, int]:
        return point - self.stride, point - 1, point + 1, point + self.stride

    def neighbor(self, point: int, side: int) -> int:
        return point + self.steps[side]

    def diagonals(self, point: int) -> tuple[int, int, int, int]:
        above, below = point - self.stride, point + self.stride
        return above - 1, above + 1, below - 1, below + 1

    def only_liberty_is(self, group: int, point: int) -> bool:
        liberties = self.liberties[group]
        return liberties == (liberties & COUNT_MASK) * liberty(point)

    def in_atari(self, group: int) -> bool:
        return is_one_point(self.liberties[group])

    def last_liberty(self, group: int) -> int:
        """Of a group in atari."""
        return the_one_point(self.liberties[group])

    def has_empty_neighbor(self, point: int) -> bool:
        up, left, right, down = self.neighbors(point)
        return self.worth[up] + self.worth[left] + self.worth[right] + self.worth[down] != 0

    def _sustains(self, neighbor: int, point: int, stone: int) -> bool:
        """Whether a neighbour is a friend with another liberty, or an enemy about to be captured."""
        there, last = self.stones[neighbor], self.only_liberty_is(self.group[neighbor], point)
        return there == stone ^ BORDER * last

    def is_suicide(self, point: int, stone: int) -> bool:
        if self.has_empty_neighbor(point):
            return False
        up, left, right, down = self.neighbors(point)
        vertical = self._sustains(up, point, stone) | self._sustains(down, point, stone)
        return not (vertical | self._sustains(left, point, stone) | self._sustains(right, point, stone))

    def is_eye(self, point: int, stone: int) -> bool:
        """Whether an empty point is surrounded by `stone`, with too few enemy diagonals to be false."""
        up, left, right, down = self.neighbors(point)
        stones = self.stones
        if not stones[up] & stones[left] & stones[right] & stones[down] & stone:
            return False
        enemy = stone ^ BORDER
        a, b, c, d = stones[up - 1], stones[up + 1], stones[down - 1], stones[down + 1]
        on_edge = (a == BORDER) | (d == BORDER) | (b == BORDER)
        return (a == enemy) + (b == enemy) + (c == enemy) + (d == enemy) + on_edge < 2

    def _take_liberty(self, group: int, taken: int) -> bool:
        """Whether it was the last."""
        left = self.liberties[group] - taken
        self.liberties[group] = left
        return left == 0

    def add_stone(self, point: int, stone: int) -> int:
        """Put a stone down and join its friends. Returns a bit for each side with a group to capture."""
        # The neighbours are all read first, as a read may have to wait for the writes before it.
        up, left, right, down = self.neighbors(point)
        stones, taken = self.stones, self.worth[point]
        free = self.worth[up] + self.worth[left] + self.worth[right] + self.worth[down]
        a, b, c, d = self.group[up], self.group[left], self.group[right], self.group[down]
        own = stones[up] == stone, stones[left] == stone, stones[right] == stone, stones[down] == stone
        friends = sides_of(own[0], own[1], own[2], own[3])
        group = max(max(a * own[0], b * own[1]), max(c * own[2], d * own[3]))
        group += point * (group == NO_GROUP)
        others = friends & sides_of(a != group, b != group, c != group, d != group)
        self.empty_count -= 1
        index, moved = self.empty_index[point], self.empties[self.empty_count]

        # A lone stone starts as an empty group of its own, so that joining needs no branch.
        self.liberties[point], self.size[point], self.next_stone[point] = 0, 0, point
        self.group[point], stones[point], self.worth[point] = group, stone, 0
        self.liberties[NO_GROUP] = -1  # so that it cannot come to 0
        self.empties[index], self.empty_index[moved] = moved, index
        self.liberties[group] += free
        self.size[group] += 1
        self.next_stone[point], self.next_stone[group] = self.next_stone[group], point
        breathless = sides_of(
            self._take_liberty(a, taken), self._take_liberty(b, taken),
            self._take_liberty(c, taken), self._take_liberty(d, taken),
        )  # fmt: skip
        while others:
            self._merge(self.group[point], self.group[self.neighbor(point, lowest_bit(others))])
            others &= others - 1
        return breathless & ~friends

    def _merge(self, one: int, other: int) -> None:
        if one == other:
            return
        large, small = (one, other) if self.size[one] >= self.size[other] else (other, one)
        self.liberties[large] += self.liberties[small]
        self.size[large] += self.size[small]
        point = small
        for _ in range(self.size[small]):
            self.group[point] = large
            point = self.next_stone[point]
        self.next_stone[large], self.next_stone[small] = self.next_stone[small], self.next_stone[large]

    def remove_group(self, group: int) -> int:
        """Take a group off the board, and return how many stones it had."""
        point, count = group, self.size[group]
        for _ in range(count):
            self._vacate(point)
            up, left, right, down = self.neighbors(point)
            freed = liberty(point)
            self.liberties[self.group[up]] += freed
            self.liberties[self.group[left]] += freed
            self.liberties[self.group[right]] += freed
            self.liberties[self.group[down]] += freed
            point = self.next_stone[point]
        return count

    def _vacate(self, point: int) -> None:
        self.stones[point], self.group[point], self.worth[point] = EMPTY, NO_GROUP, liberty(point)
        self.empties[self.empty_count], self.empty_index[point] = point, self.empty_count
        self.empty_count += 1
