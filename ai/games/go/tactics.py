"""Reading at a glance: liberties, captures that rescue, and ladders."""

from typing import Annotated

from ....games.go.board import BORDER, COUNT_MASK, EMPTY, is_one_point, liberty, the_one_point
from ....games.go.playout import NOWHERE, LifeAndDeathPlayout
from ....games.native import I32, U16, Array, struct
from ....games.native.bits import lowest_bit

PLENTY = 4  # liberties; nothing here counts further


@struct
class Tactician(LifeAndDeathPlayout):
    found: Annotated[Array[U16], PLENTY + 4]  # the liberties of the last count
    found_count: I32

    def _note(self, point: int, ignored: int) -> None:
        """Add a point to `found` if it is a new liberty. Unused places hold NOWHERE, which is never empty."""
        found = self.found
        known = (found[0] == point) | (found[1] == point) | (found[2] == point) | (point == ignored)
        new = (self.stones[point] == EMPTY) & (not known)
        found[self.found_count] = point * new
        self.found_count += new

    def _note_around(self, point: int, ignored: int) -> None:
        up, left, right, down = self.neighbors(point)
        self._note(up, ignored)
        self._note(left, ignored)
        self._note(right, ignored)
        self._note(down, ignored)

    def _note_group(self, group: int, ignored: int, enough: int) -> None:
        stone = group
        while self.found_count < enough:
            self._note_around(stone, ignored)
            stone = self.next_stone[stone]
            if stone == group:
                break

    def sides_holding(self, point: int, kind: int) -> int:
        """A bit for each neighbour of this kind, in the order of `neighbor`."""
        up, left, right, down = self.neighbors(point)
        stones = self.stones
        return (
            (stones[up] == kind)
            | (stones[left] == kind) << 1
            | (stones[right] == kind) << 2
            | (stones[down] == kind) << 3
        )

    def sides_short_of_air(self, point: int, stone: int) -> int:
        """The neighbours of this colour that may have two liberties or fewer."""
        up, left, right, down = self.neighbors(point)
        short = self.is_short(up) | self.is_short(left) << 1 | self.is_short(right) << 2
        return (short | self.is_short(down) << 3) & self.sides_holding(point, stone)

    def is_short(self, point: int) -> bool:
        """By pseudo-liberties: a lone stone's are exact, and two real ones seldom count more than five."""
        group = self.group[point]
        return self.liberties[group] & COUNT_MASK <= min(self.size[group] + 1, 5)

    def count_liberties(self, point: int) -> int:
        """Of the group on a point: 1, 2, or 3 for more. With 2, `found` holds them."""
        group = self.group[point]
        if not self.is_short(point):
            return 3
        if self.in_atari(group):
            return 1
        sides = self.sides_holding(point, EMPTY)
        while not sides:
            point = self.next_stone[point]
            sides = self.sides_holding(point, EMPTY)
        # Take one liberty away, on every side that it touches the group, and see whether atari is left.
        first = self.neighbor(point, lowest_bit(sides))
        up, left, right, down = self.neighbors(first)
        groups = self.group
        touches = (
            (groups[up] == group)
            + (groups[left] == group)
            + (groups[right] == group)
            + (groups[down] == group)
        )
        rest = self.liberties[group] - touches * liberty(first)
        if not is_one_point(rest):
            return 3
        self.found[0], self.found[1] = first, the_one_point(rest)
        return 2

    def liberties_of(self, group: int) -> int:
        """Exactly, up to PLENTY. With fewer, `found` holds them."""
        self.found[0] = self.found[1] = self.found[2] = self.found_count = 0
        self._note_group(group, NOWHERE, PLENTY)
        return min(self.found_count, PLENTY)

    def _room(self, neighbor: int, group: int, other: int) -> int:
        there, joined = self.stones[neighbor], self.group[neighbor]
        friend = (there == self.stones[group]) & (joined != group)
        return ((there == EMPTY) & (neighbor != other)) + friend * min(
            (self.liberties[joined] & COUNT_MASK) - 1, 2
        )

    def gains_air(self, group: int, point: int, other: int) -> bool:
        """Whether a group whose liberties are `point` and `other` is likely to get more by taking `point`."""
        up, left, right, down = self.neighbors(point)
        room = self._room(up, group, other) + self._room(left, group, other)
        return room + self._room(right, group, other) + self._room(down, group, other) >= 2

    def liberties_after(self, point: int, stone: int, enough: int) -> int:
        """Of a stone put on an empty point, up to `enough`. A capture counts where it touches the stone."""
        self.found[0] = self.found[1] = self.found[2] = self.found_count = 0
        self._note_around(point, point)
        captures = 0
        for side in range(4):
            neighbor = self.neighbor(point, side)
            in_atari = self.in_atari(self.group[neighbor])
            captures += (self.stones[neighbor] == stone ^ BORDER) & in_atari
            if (self.stones[neighbor] == stone) & (not in_atari):
                self._note_group(self.group[neighbor], point, enough)
        return min(self.found_count + captures, enough)

    def weak_attacker(self, group: int, liberties: int) -> int:
        """An enemy group beside this one with one liberty (not a ko), or with two; else NOWHERE."""
        enemy, stone = self.stones[group] ^ BORDER, group
        for _ in range(self.size[group]):
            sides = self.sides_short_of_air(stone, enemy)
            while sides:
                neighbor = self.neighbor(stone, lowest_bit(sides))
                if liberties == 1:
                    if self.in_atari(self.group[neighbor]) and not self.only_liberty_is(
                        self.group[neighbor], self.ko
                    ):
                        return self.group[neighbor]
                elif self.count_liberties(neighbor) == 2:
                    return self.group[neighbor]
                sides &= sides - 1
            stone = self.next_stone[stone]
        return NOWHERE

    def ladder_catches(self, prey: int) -> bool:
        """Whether the stone on `prey`, in atari with its owner to move, cannot run. This plays it out."""
        stone = self.stones[prey]
        for _ in range(self.width + self.height + self.width):
            if self.weak_attacker(self.group[prey], 1):
                return False
            escape = self.last_liberty(self.group[prey])
            if self.is_suicide(escape, stone):
                return True
            self.advance(escape)
            count = self.count_liberties(prey)
            if count != 2:
                return count < 2
            one, other = self.found[0], self.found[1]
            roomier = self.liberties_after(other, stone, PLENTY) > self.liberties_after(one, stone, PLENTY)
            block = other if roomier else one
            if self.is_suicide(block, stone ^ BORDER):
                return False
            self.advance(block)
        return False
