"""Go's rules on top of the board: turns, ko, superko, suicide, passes and the count after a playout."""

from typing import Annotated

from ..native import F64, I32, U8, U64, Array, Random, kernel, struct
from ..native.bits import copy_items, lowest_bit, mix, u64
from ..position import MAX_MOVES, PASS_CODE, Moves, Trace
from .board import BLACK_STONE, BORDER, EMPTY, POINTS, WHITE_STONE, Board
from .rules import NO_SUPERKO, SITUATIONAL

REMEMBERED = 1024  # how many moves back superko looks
NO_KO = 0


@kernel
def stone_key(point: int, stone: int) -> int:
    return mix(4 * point + stone)


@struct
class GoPosition(Board):
    """`play` keeps the history that superko needs. Playouts use `advance`, which knows simple ko only."""

    komi: F64  # what an area count must exceed for Black to win; `Go` works it out from the rules
    by_territory: U8  # then each stone played costs a point, which `play` adds to the komi
    superko: U8  # as in `rules`
    suicide: U8  # whether several stones may be given up at once
    dead_stones_stay: U8  # whether the count after two passes takes the board as it stands
    ko: I32  # the point that `ko_player` may not play on at once
    ko_player: I32
    passes: I32  # in a row
    last_move: I32
    previous_move: I32  # the one before that
    move_count: I32
    stones_key: U64
    captures: Annotated[Array[I32], 2]  # by who made them
    seen: Annotated[Array[U64], REMEMBERED]  # a ring of each earlier `situation`
    once_held: Annotated[Array[U8], POINTS]  # the colours that have stood on each point

    def copy_from(self, other: "GoPosition") -> None:
        self.to_move, self.width, self.height = other.to_move, other.width, other.height
        self.stride, self.empty_count, self.komi = other.stride, other.empty_count, other.komi
        self.superko, self.suicide, self.dead_stones_stay = (
            other.superko,
            other.suicide,
            other.dead_stones_stay,
        )
        self.by_territory = other.by_territory
        self.ko, self.ko_player, self.passes = other.ko, other.ko_player, other.passes
        self.last_move, self.move_count, self.stones_key = other.last_move, other.move_count, other.stones_key
        self.previous_move = other.previous_move
        points = other.point_count()
        copy_items(self.steps, other.steps, 5)
        copy_items(self.captures, other.captures, 2)
        copy_items(self.seen, other.seen, min(other.move_count, REMEMBERED))
        copy_items(self.once_held, other.once_held, points)
        copy_items(self.liberties, other.liberties, points)
        copy_items(self.worth, other.worth, points)
        copy_items(self.size, other.size, points)
        copy_items(self.group, other.group, points)
        copy_items(self.next_stone, other.next_stone, points)
        copy_items(self.empties, other.empties, points)
        copy_items(self.empty_index, other.empty_index, points)
        copy_items(self.stones, other.stones, points)

    # What is legal.

    def is_ko(self, point: int) -> bool:
        return (point == self.ko) & (self.to_move == self.ko_player)

    def group_key(self, group: int) -> int:
        key, point = u64(0), group
        for _ in range(self.size[group]):
            key ^= stone_key(point, self.stones[group])
            point = self.next_stone[point]
        return key

    def key_after(self, point: int) -> int:
        """What `stones_key` would be after a move on this empty point."""
        stone = self.to_move + 1
        suicide = self.is_suicide(point, stone)
        key = self.stones_key if suicide else self.stones_key ^ stone_key(point, stone)
        for side in range(4):
            neighbor = self.neighbor(point, side)
            group = self.group[neighbor]
            if self.stones[neighbor] == (stone if suicide else stone ^ BORDER) and self.only_liberty_is(
                group, point
            ):
                counted = False
                for earlier in range(side):
                    counted |= self.group[self.neighbor(point, earlier)] == group
                if not counted:
                    key ^= self.group_key(group)
        return key

    def situation(self, stones_key: int, to_move: int) -> int:
        """What superko compares."""
        return stones_key ^ u64(to_move * (self.superko == SITUATIONAL))

    def repeats(self, point: int) -> bool:
        """Whether a move would bring back an earlier situation, or leave the stones unchanged."""
        key = self.key_after(point)
        found = key == self.stones_key
        key = self.situation(key, self.to_move ^ 1)
        for index in range(min(self.move_count, REMEMBERED)):
            found |= self.seen[index] == key
        return found

    def is_legal(self, point: int) -> bool:
        """Of an empty point."""
        stone = self.to_move + 1
        if self.is_suicide(point, stone):
            return self.suicide != 0 and not self.repeats(point)
        # Only a stone put back where its colour once stood can repeat a position.
        could_repeat = self.superko != NO_SUPERKO and self.once_held[point] & stone != 0
        return not (self.is_ko(point) or (could_repeat and self.repeats(point)))

    def is_playable(self, point: int) -> bool:
        """Whether a playout may move on this empty point: no ko, no suicide, and not its own eye."""
        stone = self.to_move + 1
        if self.has_empty_neighbor(point):
            return True
        return not (self.is_eye(point, stone) or self.is_ko(point) | self.is_suicide(point, stone))

    def list_moves(self, moves: Moves) -> None:
        stone = self.to_move + 1
        for index in range(self.empty_count):
            point = self.empties[index]
            plain = self.has_empty_neighbor(point) and not self.once_held[point]
            if plain or (not self.is_eye(point, stone) and self.is_legal(point)):
                moves.add(point)
        moves.add(PASS_CODE)

    # Moves.

    def advance(self, code: int) -> None:
        """Make a move that is not suicide, keeping no history."""
        mover, self.previous_move = self.to_move, self.last_move
        self.to_move, self.ko, self.last_move = mover ^ 1, NO_KO, code
        if code == PASS_CODE:
            self.passes += 1
            return
        self.passes = 0
        sides = self.add_stone(code, mover + 1)
        if sides:
            self._capture(code, sides, mover)

    def _capture(self, point: int, sides: int, mover: int) -> None:
        group = self.group[point]
        alone = (self.size[group] == 1) & (self.liberties[group] == 0)
        taken, neighbor = 0, 0
        while sides:  # a group shows on one side only: the one that took its last pseudo-liberty
            neighbor = self.neighbor(point, lowest_bit(sides))
            taken += self.remove_group(self.group[neighbor])
            sides &= sides - 1
        self.captures[mover] += taken
        self.ko, self.ko_player = neighbor * (alone & (taken == 1)), mover ^ 1

    def play(self, code: int) -> None:
        mover, expected = self.to_move, self.stones_to_come()
        self.remember()
        if code != PASS_CODE:
            self.stones_key = self.key_after(code)
            self.once_held[code] |= mover + 1
        self.advance(code)
        if code != PASS_CODE and self.liberties[self.group[code]] == 0:
            self.captures[mover ^ 1] += self.remove_group(self.group[code])
        if self.by_territory:
            self.komi += (code != PASS_CODE) * (1 - 2 * mover) + self.stones_to_come() - expected

    def stones_to_come(self) -> float:
        """How many more Black will play than White. Half of the time, the player to move gets the last."""
        return 0.0 if self.is_over() else 0.5 - self.to_move

    def remember(self) -> None:
        self.seen[self.move_count % REMEMBERED] = self.situation(self.stones_key, self.to_move)
        self.move_count += 1

    # The end.

    def is_over(self) -> bool:
        return self.passes >= 2

    def is_exact(self) -> bool:
        return self.dead_stones_stay != 0

    def key(self) -> int:
        # The move count keeps the tree free of cycles; captures stand in for the history that superko sees.
        state = self.to_move + 2 * min(self.passes, 2) + 8 * self.ko + (self.move_count << 16)
        return self.stones_key ^ mix(state + (self.captures[0] << 32) + (self.captures[1] << 48))

    def area_lead(self, moves: Moves) -> int:
        """Black's stones and surrounded points less White's, with every stone alive. `moves` is scratch."""
        lead, open_space = 0, False
        for point in range(self.point_count()):
            lead += (self.stones[point] & 1) - (self.stones[point] >> 1)
        eyes = 0
        for index in range(self.empty_count):
            up, left, right, down = self.neighbors(self.empties[index])
            a, b, c, d = self.stones[up], self.stones[left], self.stones[right], self.stones[down]
            around = a & b & c & d
            eyes += (around & 1) - (around >> 1)
            open_space |= a * b * c * d == EMPTY
        return lead + (self._territory_lead(moves) if open_space else eyes)

    def _territory_lead(self, scratch: Moves) -> int:
        """Spread each colour through the empty points that it reaches."""
        reached = scratch.codes
        for point in range(self.point_count()):
            reached[point] = self.stones[point] % BORDER
        spreading = True
        while spreading:
            spreading = False
            for index in range(self.empty_count):
                point = self.empties[index]
                up, left, right, down = self.neighbors(point)
                colors = reached[point] | reached[up] | reached[left] | reached[right] | reached[down]
                spreading |= colors != reached[point]
                reached[point] = colors
        lead = 0
        for index in range(self.empty_count):
            colors = reached[self.empties[index]]
            lead += (colors == BLACK_STONE) - (colors == WHITE_STONE)
        return lead

    def reward(self, moves: Moves) -> float:
        lead = self.area_lead(moves) - self.komi
        return 0.5 if lead == 0 else 1.0 * (lead > 0)

    def resume(self) -> None:
        """Before a playout. Where dead stones come off after two passes, playing on is what finds them."""
        if self.passes >= 2 and not self.dead_stones_stay:
            self.passes = 0

    def playout_limit(self) -> int:
        """Simple ko alone lets a playout go round for ever."""
        return min(3 * self.width * self.height + 20, MAX_MOVES)

    def random_move(self, random: Random) -> int:
        """A uniform choice among the playable points, or a pass."""
        for remaining in range(self.empty_count, 0, -1):
            index = random.below(remaining)
            point = self.empties[index]
            if self.is_playable(point):
                return point
            self.swap_empties(index, remaining - 1)
        return PASS_CODE

    def swap_empties(self, one: int, other: int) -> None:
        first, second = self.empties[one], self.empties[other]
        self.empties[one], self.empties[other] = second, first
        self.empty_index[second], self.empty_index[first] = one, other

    def playout(self, random: Random, moves: Moves, trace: Trace | None) -> float:
        self.resume()
        for _ in range(self.playout_limit()):
            if self.is_over():
                break
            code = self.random_move(random)
            if trace is not None:
                trace.record(self.to_move, code)
            self.advance(code)
        return self.reward(moves)
