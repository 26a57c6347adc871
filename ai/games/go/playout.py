"""Playouts that answer the last move as a player would, and otherwise play at random."""

from typing import Annotated

from ....games.go.board import BORDER, EMPTY, is_one_point, the_one_point
from ....games.go.playout import EYE_SPACE, NOWHERE
from ....games.native import I32, U8, U16, Array, Random, Span, Struct, struct
from ....games.native.bits import lowest_bit, popcount
from ....games.position import PASS_CODE, Trace
from .shapes import CENTRE, WHOLE, beside, point_at, shape_at, window
from .tactics import Tactician

# How often in 256 each kind of answer is looked for. A playout that never varies repeats its blind spots.
ATARI, FOLLOW_UP, VITAL_POINT, TWO_LIBERTIES, RACE, SHAPE, APPROACH = 240, 160, 220, 200, 200, 245, 160
AROUND = tuple(CENTRE + step for step in (-9, -8, -7, -1, 1, 7, 8, 9))


@struct
class Playout(Struct):
    board: Tactician
    reader: Tactician  # where ladders are played out
    good_shapes: Span[U8]
    options: Annotated[Array[U16], 32]
    option_count: I32

    def finish(self, random: Random, trace: Trace) -> None:
        board = self.board
        board.resume()
        for _ in range(board.playout_limit()):
            if board.is_over():
                break
            move = self._answer(random) if board.last_move != PASS_CODE and board.last_move else NOWHERE
            move = move or self._anywhere(random)
            trace.record(board.to_move, move)
            board.advance(move)

    def ladder_catches(self, group: int) -> bool:
        """Whether a group in atari is lost even if its owner moves first."""
        self.reader.copy_from(self.board)
        self.reader.to_move = self.board.stones[group] - 1
        return self.reader.ladder_catches(group)

    def starts_ladder(self, point: int, group: int) -> bool:
        """Whether a move on this point is an atari that catches an enemy group."""
        reader = self.reader
        reader.copy_from(self.board)
        reader.advance(point)
        return (
            reader.liberties[reader.group[point]] != 0
            and reader.in_atari(group)
            and reader.ladder_catches(group)
        )

    def is_good_shape(self, point: int) -> int:
        own, other = window(self.board, point)
        return self._is_good(shape_at(own, other, CENTRE))

    def _is_good(self, shape: int) -> int:
        return self.good_shapes[shape >> 3] >> (shape & 7) & 1

    def _answer(self, random: Random) -> int:
        board, last, before = self.board, self.board.last_move, self.board.previous_move
        self.option_count = 0
        if board.stones[last] == EMPTY:  # it was suicide
            return NOWHERE
        short = board.sides_short_of_air(last, board.to_move + 1)
        if (short != 0) | board.in_atari(board.group[last]) and random.below(256) < ATARI:
            self._answer_atari(last, short)
        if not self.option_count and before != PASS_CODE and before:
            self._follow_up(before, random)
        own, other = window(board, last)
        if not self.option_count:
            self._take_vital_point(last, own, other, random)
        if not self.option_count and ((short != 0) | board.is_short(last)) & (
            random.below(256) < TWO_LIBERTIES
        ):
            self._fight_for_liberties(last, short, random)
        if not self.option_count and random.below(256) < SHAPE:
            return self._make_shape(last, own, other, random)
        return self.options[random.below(self.option_count)] if self.option_count else NOWHERE

    def _offer(self, point: int) -> None:
        self.options[self.option_count] = point
        self.option_count += 1

    def _offer_capture(self, group: int) -> None:
        point = self.board.last_liberty(group)
        if not self.board.is_ko(point):
            self._offer(point)

    def _offer_if_safe(self, point: int) -> None:
        if self._is_safe(point):
            self._offer(point)

    def _is_safe(self, point: int) -> bool:
        board = self.board
        return not (board.is_self_atari(point) | board.is_ko(point) or board.is_eye(point, board.to_move + 1))

    def _answer_atari(self, last: int, short: int) -> None:
        """Capture the last stone, or save what it has put in atari. `short` has the sides worth a look."""
        board = self.board
        if board.in_atari(board.group[last]):
            self._offer_capture(board.group[last])
        while short:
            group = board.group[board.neighbor(last, lowest_bit(short))]
            if board.in_atari(group):
                self._rescue(group)
            short &= short - 1

    def _rescue(self, group: int) -> None:
        board = self.board
        attacker = board.weak_attacker(group, 1)
        if attacker:
            self._offer_capture(attacker)
            return
        escape = board.last_liberty(group)
        if board.is_self_atari(escape) | board.is_ko(escape):
            return
        if board.liberties_after(escape, board.to_move + 1, 3) == 2 and self.ladder_catches(group):
            return
        self._offer(escape)

    def _follow_up(self, previous: int, random: Random) -> None:
        """Capture what the mover's own last move put in atari."""
        board = self.board
        sides = board.sides_short_of_air(previous, (board.to_move + 1) ^ BORDER)
        sides *= random.below(256) < FOLLOW_UP
        while sides:
            group = board.group[board.neighbor(previous, lowest_bit(sides))]
            if board.in_atari(group):
                self._offer_capture(group)
            sides &= sides - 1

    def _take_vital_point(self, last: int, own: int, other: int, random: Random) -> None:
        """Play the middle of a small empty space that the last move has just closed."""
        space, empty = ~other & WHOLE, ~(own | other) & WHOLE
        doors = empty & beside(1 << CENTRE) & beside(empty) & ~beside(own & ~other)
        doors *= random.below(256) < VITAL_POINT
        while doors:
            door = lowest_bit(doors)
            room = 1 << door
            for _ in range(4):
                room |= beside(room) & space
            doors &= ~room
            if 3 <= popcount(room) <= EYE_SPACE:
                point = self.board.vital_point(point_at(self.board, last, door), 2 - self.board.to_move)
                if point and self.board.is_sound(point):
                    self._offer(point)

    def _fight_for_liberties(self, last: int, short: int, random: Random) -> None:
        """Where a group at the last move has two liberties, take the one that would give it more."""
        board = self.board
        self._contest(last)
        while short:
            neighbor = board.neighbor(last, lowest_bit(short))
            group = board.group[neighbor]
            if self._contest(neighbor) and board.size[group] > 1 and random.below(256) < RACE:
                self._race(group)
            short &= short - 1

    def _contest(self, stone: int) -> bool:
        """False unless the stone's group has two liberties."""
        board = self.board
        if board.count_liberties(stone) != 2:
            return False
        group, one, other = board.group[stone], board.found[0], board.found[1]
        if board.gains_air(group, one, other):
            self._offer_if_safe(one)
        if board.gains_air(group, other, one):
            self._offer_if_safe(other)
        return True

    def _race(self, group: int) -> None:
        """Give atari first to a neighbour that also has two liberties."""
        if self.board.weak_attacker(group, 2):
            one, other = self.board.found[0], self.board.found[1]
            self._offer_if_safe(one)
            self._offer_if_safe(other)

    def _make_shape(self, last: int, own: int, other: int, random: Random) -> int:
        for bit in AROUND:  # without a branch
            self.options[self.option_count] = point_at(self.board, last, bit)
            self.option_count += self._is_good(shape_at(own, other, bit))
        for remaining in range(self.option_count, 0, -1):
            index = random.below(remaining)
            point = self.options[index]
            if self._is_safe(point):
                return point
            self.options[index] = self.options[remaining - 1]
        return NOWHERE

    def _anywhere(self, random: Random) -> int:
        """A random move that gives away no stones for nothing, or a pass."""
        board = self.board
        for remaining in range(board.empty_count, 0, -1):
            index = random.below(remaining)
            point = board.empties[index]
            if not (board.is_eye(point, board.to_move + 1) or board.is_ko(point)):
                air = board.air_after(point)
                if not is_one_point(air):
                    return point
                if air:
                    approach = the_one_point(air)  # from there, the same move may be safe later
                    if random.below(256) < APPROACH and self._is_safe(approach):
                        return approach
                    if board.is_fair_sacrifice(point):
                        return point
            board.swap_empties(index, remaining - 1)
        return PASS_CODE
