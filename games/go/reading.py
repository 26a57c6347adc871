"""Reads out, move by move, whether a group in a small space can be captured.

Playouts misjudge a shape whose fate hangs on one exact sequence, such as a seki or bent four. Here
every sequence is tried. Neither side has ko threats, as in the Japanese rules' test of life and death,
and a group lives if the attacker can only go round in circles.
"""

from collections.abc import Set
from typing import Annotated, NamedTuple

from ..native import I32, I64, U8, U16, U64, Array, Struct, compiled, struct
from ..native.bits import copy_items, lowest_bit, mix, u64
from ..position import PASS_CODE
from .board import BORDER, EMPTY, POINTS
from .layout import Layout
from .playout import LARGEST_NAKADE, NOWHERE
from .position import NO_KO, GoPosition

ROOM = 12  # empty points; a larger space is left to the playouts
BUDGET = 200_000  # positions in one reading
MOST_MOVES = 62
DEEPEST = 48
TABLE_SIZE = 2**18

UNKNOWN, CAPTURED, SURVIVES = range(3)


@struct
class Ply(Struct):
    board: GoPosition
    taken: U8  # whether the prey has gone, so that the question is whether its captor lives
    key: U64
    untried: I64  # a bit for each of `Reader.moves`
    tried: I32  # the latest


@struct
class Reader(Struct):
    """A depth-first search with a stack of its own, since compiled code cannot recurse."""

    stones: Annotated[Array[U8], POINTS]
    prey: I32  # a stone of the group
    defender: I32
    captor: I32  # a stone of the group that encloses it, if that could die of the capture; else NOWHERE
    moves: Annotated[Array[U16], MOST_MOVES]  # where either side may play, and last a pass
    move_count: I32
    history: Annotated[Array[I64], 2 * MOST_MOVES]  # by move and player: how often it has worked
    havens: Annotated[Array[U16], POINTS]  # living stones outside the space that the prey could join
    haven_count: I32
    positions: I64
    repeated: U8  # whether a line was cut off for coming back to an earlier position
    captures_found: I64
    plies: Annotated[Array[Ply], DEEPEST + 1]
    keys: Annotated[Array[U64], TABLE_SIZE]
    fates: Annotated[Array[U8], TABLE_SIZE]

    def search(self) -> int:
        depth, fate = 0, self.known_fate(0)
        while self.positions < BUDGET:
            ply = self.plies[depth]
            if fate == UNKNOWN:
                if ply.untried:
                    depth += 1
                    self.play(ply.board, self.next_move(ply), self.plies[depth].board)
                    fate = self.known_fate(depth)
                    continue
                fate = CAPTURED if ply.board.to_move == self.defender else SURVIVES
                self.remember(ply.key, fate)
            # This position is settled. So is the one before it, if its mover wanted just that.
            if depth == 0:
                return fate
            depth -= 1
            ply = self.plies[depth]
            if (fate == SURVIVES) == (ply.board.to_move == self.defender):
                self.remember(ply.key, fate)
                self.history[2 * ply.tried + ply.board.to_move] += 1
            else:
                fate = UNKNOWN
        return UNKNOWN

    def list_moves(self, ply: Ply) -> None:
        """The side that needs a capture gains nothing by a pass, unless it frees a ko."""
        board = ply.board
        content = (board.to_move == self.defender) != (ply.taken != 0)
        ply.untried = int(content or board.ko != NO_KO) << (self.move_count - 1)
        for index in range(self.move_count - 1):
            point = self.moves[index]
            if board.stones[point] == EMPTY and not board.is_ko(point):
                ply.untried |= int(not board.is_suicide(point, board.to_move + 1)) << index

    def next_move(self, ply: Ply) -> int:
        """The largest capture first, and otherwise what has worked most often."""
        board, best, left = ply.board, -1, ply.untried
        while left:
            index = lowest_bit(left)
            point, promise = self.moves[index], self.history[2 * index + board.to_move]
            if point != PASS_CODE:
                for neighbor in board.neighbors(point):
                    group = board.group[neighbor]
                    if board.stones[neighbor] == 2 - board.to_move and board.in_atari(group):
                        promise += BUDGET * board.size[group]
            if promise > best:
                best, ply.tried = promise, index
            left &= left - 1
        ply.untried ^= 1 << ply.tried
        return self.moves[ply.tried]

    def play(self, board: GoPosition, move: int, after: GoPosition) -> None:
        after.copy_from(board)
        if move != PASS_CODE:
            after.stones_key = board.key_after(move)
        after.advance(move)

    def known_fate(self, depth: int) -> int:
        ply = self.plies[depth]
        board = ply.board
        before = self.plies[max(depth - 1, 0)]
        ply.taken = before.taken != 0 or board.stones[self.prey] == EMPTY
        ply.key = board.stones_key ^ u64(1 + board.to_move + 2 * ply.taken + 4 * board.ko)
        self.positions += 1
        if ply.taken and self.captor == NOWHERE:
            return CAPTURED
        if board.stones[self.captor] == EMPTY:
            return SURVIVES
        if board.to_move != self.defender and board.empty_count >= before.board.empty_count + LARGEST_NAKADE:
            return SURVIVES  # so large a capture leaves room for two eyes
        for index in range(self.haven_count):
            if board.group[self.havens[index]] == board.group[self.prey] and not ply.taken:
                return SURVIVES
        place = mix(ply.key) & (TABLE_SIZE - 1)
        if self.keys[place] == ply.key and self.fates[place] != UNKNOWN:
            return self.fates[place]
        repeated = depth == DEEPEST
        for earlier in range(depth):
            repeated |= self.plies[earlier].key == ply.key
        if repeated:
            self.repeated = True
            return CAPTURED if ply.taken else SURVIVES
        self.list_moves(ply)
        return UNKNOWN

    def remember(self, key: int, fate: int) -> None:
        place = mix(key) & (TABLE_SIZE - 1)
        self.keys[place], self.fates[place] = key, fate
        self.captures_found += fate == CAPTURED


@compiled
def _read(reader: Reader) -> int:
    board = reader.plies[0].board
    board.clear()
    for point in range(board.point_count()):
        if reader.stones[point] % BORDER:
            board.add_stone(point, reader.stones[point])
    while True:
        reader.repeated, reader.captures_found = False, 0
        fate = reader.search()
        if fate != SURVIVES or not (reader.repeated and reader.captures_found):
            return fate
        # A repetition holds only for the line that led to it, so what survived by one is read again.
        for place in range(TABLE_SIZE):
            reader.fates[place] *= reader.fates[place] == CAPTURED


class Fight(NamedTuple):
    """A group, and the points around it on which its fate is decided."""

    layout: Layout
    prey: int
    living: Set[int]
    inside: set[int]  # its own space, with the stones in there
    around: set[int]  # that, and the space of attackers that are short of liberties themselves

    @classmethod
    def of(cls, layout: Layout, prey: int, living: Set[int]) -> "Fight | None":
        """None if the space is too large, or opens on friends that are neither enclosed nor `living`."""
        empty, friends = layout.holding(EMPTY), layout.holding(layout.stones[prey])
        zone = layout.spread(layout.group(prey), empty)

        def take_in(stones: Set[int], liberties: int = POINTS) -> bool:
            """Add the neighbouring groups with this few other liberties, and their space, while it fits."""
            before, groups = len(zone), layout.groups_at(layout.beside(zone) & stones - zone)
            spaces = [
                layout.spread(each, empty)
                for each in groups
                if len(layout.liberties(each) - zone) <= liberties
            ]
            for space in sorted(spaces, key=lambda space: len(space & empty)):
                if len((zone | space) & empty) <= ROOM:
                    zone.update(space)
            return len(zone) > before

        if len(zone & empty) > ROOM:
            return None
        while take_in(friends):
            pass
        if not layout.beside(zone) & friends - zone <= living:
            return None
        enemies = layout.holding(layout.stones[prey] ^ BORDER)
        take_in(enemies, liberties=0)
        inside = set(zone)
        take_in(enemies, liberties=3)
        for group in layout.groups_at(layout.beside(inside) - zone - living):  # in a race with the prey
            if len(layout.liberties(group) - zone) <= 3:
                zone |= group | layout.liberties(group)
        take_in(enemies | friends, liberties=1)
        return cls(layout, prey, living, inside, zone)

    def fate(self, first: int) -> int:
        """CAPTURED, SURVIVES or UNKNOWN, when the player with `first` stones moves first."""
        fate, captor = self._read(self.inside, first, NOWHERE), self._captor()
        if fate != CAPTURED:
            return fate
        if (captor or self.around != self.inside) and self._read(self.around, first, captor) == SURVIVES:
            return SURVIVES
        # Attackers outside were taken to be safe. If they may not be, this is a race that was not read.
        return CAPTURED if self.layout.beside(self.inside) - self.around <= self.living else UNKNOWN

    def _captor(self) -> int:
        """A few stones live inside a group that would be left with one eye by taking them."""
        layout, group = self.layout, self.layout.group(self.prey)
        enemies = layout.groups_at(layout.beside(group) - group)
        largest = max(enemies, key=len, default={NOWHERE})
        return (
            min(largest)
            if len(group) <= LARGEST_NAKADE and len(group) < len(largest) and largest <= self.around
            else NOWHERE
        )

    def _read(self, zone: set[int], first: int, captor: int) -> int:
        layout, reader = self.layout, Reader()
        start, stone = reader.plies[0].board, layout.stones[self.prey]
        start.width, start.height, start.to_move = layout.width, layout.height, first - 1
        reader.prey, reader.defender, reader.captor = self.prey, stone - 1, captor
        copy_items(reader.stones, layout.stones, len(layout.stones))
        # The roomiest points first, as the vital one is usually among them. Then those under small groups.
        empty = sorted(
            zone & layout.holding(EMPTY), key=lambda point: (-len(layout.liberties([point])), point)
        )
        under = (point for group in sorted(layout.groups_at(zone), key=len) for point in sorted(group))
        moves = [*[*empty, *under][: MOST_MOVES - 1], PASS_CODE]
        havens = sorted(layout.beside(zone) & layout.holding(stone) & self.living - zone)
        for array, points in ((reader.moves, moves), (reader.havens, havens)):
            for index, point in enumerate(points):
                array[index] = point
        reader.move_count, reader.haven_count = len(moves), len(havens)
        return _read(reader)
