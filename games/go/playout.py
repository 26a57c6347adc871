"""The playouts that judge life and death.

Uniformly random play kills groups that any player would keep, and fills the last liberties of a seki.
These playouts answer ataris, take the vital points of eye spaces, and give up stones only to kill.
"""

from typing import Annotated

from ..native import I32, I64, U8, U16, Array, Random, struct
from ..position import PASS_CODE
from .board import BORDER, EMPTY, POINTS, is_one_point, liberty
from .position import GoPosition

NOWHERE = 0  # on the border, so never a move
EYE_SPACE = 8  # a larger space lives without care
LARGEST_NAKADE = 6


@struct
class LifeAndDeathPlayout(GoPosition):
    patient: U8  # whether liberties outside an eye space may still be open
    stamp: I64
    stamps: Annotated[Array[I64], POINTS]  # the points of `area` hold the current stamp
    area: Annotated[Array[U16], EYE_SPACE + 4]
    area_size: I32

    # Small shapes.

    def _gather(self, start: int, one: int, other: int, limit: int) -> bool:
        """Fill `area` with `start` and all of two kinds that it reaches. False if that passes `limit`."""
        self.stamp += 1
        self.area[0], self.area_size, self.stamps[start] = start, 1, self.stamp
        index = 0
        while index < self.area_size <= limit:
            for point in self.neighbors(self.area[index]):
                there = self.stones[point]
                if (there == one) | (there == other) and self.stamps[point] != self.stamp:
                    self.area[self.area_size], self.stamps[point] = point, self.stamp
                    self.area_size += 1
            index += 1
        return self.area_size <= limit

    def _links(self, point: int) -> int:
        """How many of a point's neighbours are in `area`."""
        count = 0
        for neighbor in self.neighbors(point):
            count += self.stamps[neighbor] == self.stamp
        return count

    def _leaves_one_eye(self) -> bool:
        """Whether a space in the shape of `area` is only one eye when the attacker plays first."""
        size, most, total = self.area_size, 0, 0
        for index in range(size):
            links = self._links(self.area[index])
            most, total = max(most, links), total + links
        # One point touches all the others, but for the far corner of a 2×2 block.
        return most + 1 + (total >= 2 * size) >= size

    def _is_enclosed_by_weak_groups(self, enemy: int) -> bool:
        """Whether each group around `area` has, away from it, no eye and one liberty at most."""
        for index in range(self.area_size):
            for neighbor in self.neighbors(self.area[index]):
                if self.stones[neighbor] == enemy and self._has_room_elsewhere(self.group[neighbor]):
                    return False
        return True

    def _has_room_elsewhere(self, group: int) -> bool:
        first, stone = NOWHERE, group
        for _ in range(self.size[group]):
            for point in self.neighbors(stone):
                outer = self.stamps[point] != self.stamp and point != first
                if self.stones[point] == EMPTY and outer and not self._links(point):
                    if first or self.is_eye(point, self.stones[group]):
                        return True
                    first = point
            stone = self.next_stone[stone]
        return False

    # Which moves are fit to play.

    def _air(self, neighbor: int, point: int, counted: bool) -> int:
        """The pseudo-liberties that a neighbour adds to a move's group. A capture adds two different ones."""
        there, group, stone = self.stones[neighbor], self.group[neighbor], self.to_move + 1
        joined = self.liberties[group] * (not counted) - liberty(point)
        captured = (there == stone ^ BORDER) & self.only_liberty_is(group, point)
        return (
            (there == EMPTY) * liberty(neighbor)
            + (there == stone) * joined
            + captured * (liberty(0) + liberty(1))
        )

    def air_after(self, point: int) -> int:
        """The pseudo-liberties of the group that a move would make."""
        up, left, right, down = self.neighbors(point)
        a, b, c, d = self.group[up], self.group[left], self.group[right], self.group[down]
        total = self._air(up, point, False) + self._air(left, point, b == a)
        total += self._air(right, point, (c == a) | (c == b))
        return total + self._air(down, point, (d == a) | (d == b) | (d == c))

    def is_self_atari(self, point: int) -> bool:
        """Whether a move captures nothing and leaves its own group one liberty, or none."""
        return is_one_point(self.air_after(point))

    def is_sound(self, point: int) -> bool:
        """Whether a move is playable, and gives up nothing but one stone or a killing shape."""
        if self.stones[point] != EMPTY or not self.is_playable(point):
            return False
        return not self.is_self_atari(point) or self.is_fair_sacrifice(point)

    def is_fair_sacrifice(self, point: int) -> bool:
        stone = self.to_move + 1
        if not self._gather(point, stone, stone, LARGEST_NAKADE):
            return False
        return self.area_size == 1 or (
            self._leaves_one_eye() and self._is_enclosed_by_weak_groups(stone ^ BORDER)
        )

    def vital_point(self, inside: int, wall: int) -> int:
        """The most central empty point of the small space that `wall` encloses, if there is one."""
        if not self._gather(inside, EMPTY, wall ^ BORDER, EYE_SPACE):
            return NOWHERE
        best, most = NOWHERE, 1
        for index in range(self.area_size):
            point = self.area[index]
            if self.stones[point] == EMPTY and self._links(point) > most:
                best, most = point, self._links(point)
        return best

    def _spoils_seki(self, point: int) -> bool:
        """Whether a move closes in on stones in one's own eye space whose capture would leave one eye."""
        enemy = (self.to_move + 1) ^ BORDER
        if self.is_self_atari(point) or not self._gather(point, EMPTY, enemy, EYE_SPACE):
            return False
        inside = 0
        for index in range(self.area_size):
            inside += self.stones[self.area[index]] == enemy
        return inside >= 3 and self.area_size == inside + 2

    # Choosing one.

    def _rescue(self, group: int) -> int:
        """A move that gets a group out of atari, by capturing if it can."""
        enemy, stone = self.stones[group] ^ BORDER, group
        for _ in range(self.size[group]):
            for neighbor in self.neighbors(stone):
                attacker = self.group[neighbor]
                if self.stones[neighbor] == enemy and self.in_atari(attacker):
                    point = self.last_liberty(attacker)
                    if not self.is_ko(point):
                        return point
            stone = self.next_stone[stone]
        point = self.last_liberty(group)
        return NOWHERE if self.is_self_atari(point) else point

    def _reply(self, last: int, random: Random) -> int:
        """The obvious answer to the last move, if it has one."""
        stone = self.to_move + 1
        for neighbor in self.neighbors(last):
            if self.stones[neighbor] == stone and self.in_atari(self.group[neighbor]):
                point = self._rescue(self.group[neighbor])
                if self.is_sound(point):
                    return point
        if self.in_atari(self.group[last]):
            return self.last_liberty(self.group[last])
        point = self.vital_point(last, stone)
        if point:
            return point
        for neighbor in self.neighbors(last):
            if self.stones[neighbor] == EMPTY:
                point = self.vital_point(neighbor, stone ^ BORDER)
                if point:
                    return point
        return self._block(last, random)

    def _block(self, last: int, random: Random) -> int:
        """The roomiest point next to a stone that has come into contact."""
        stone, contact = self.to_move + 1, False
        for neighbor in self.neighbors(last) + self.diagonals(last):
            contact |= self.stones[neighbor] == stone
        best, most = NOWHERE, 0
        for point in self.neighbors(last):
            if contact and self.stones[point] == EMPTY and not self.is_self_atari(point):
                room = random.below(16)
                for neighbor in self.neighbors(point):
                    room += 8 * (self.stones[neighbor] == EMPTY)
                if room > most:
                    best, most = point, room
        return best

    def _is_fit(self, point: int) -> bool:
        return self.is_sound(point) and not (self.patient and self._spoils_seki(point))

    def choose(self, random: Random) -> int:
        if self.last_move != PASS_CODE and random.below(16):
            point = self._reply(self.last_move, random)
            if self._is_fit(point):
                return point
        stone = self.to_move + 1
        for remaining in range(self.empty_count, 0, -1):
            index = random.below(remaining)
            point = self.empties[index]
            if self._is_fit(point):
                vital = self.vital_point(point, stone) or self.vital_point(point, stone ^ BORDER)
                return vital if self._is_fit(vital) else point
            self.swap_empties(index, remaining - 1)
        return PASS_CODE

    def finish(self, random: Random) -> None:
        """Play until only eyes and the shared liberties of sekis are empty."""
        self.patient, self.passes, self.last_move = True, 0, PASS_CODE
        for _ in range(self.playout_limit()):
            self.advance(self.choose(random))
            if self.passes == 2:
                if not self.patient:
                    return
                self.patient, self.passes = False, 0

    def owner(self, point: int) -> int:
        """The stone on a point or the only colour beside it, or else EMPTY."""
        around = EMPTY
        for neighbor in self.neighbors(point):
            around |= self.stones[neighbor] % BORDER
        return self.stones[point] or around % BORDER
