"""Wins by continuous fours, where every reply is forced, and the few moves that can stop one."""

from typing import Annotated

from ....games.native import I8, I16, I32, Array, Struct, struct
from ....games.native.bits import copy_items
from ....games.rows.lines import STRIDE
from ....games.rows.position import RENJU, RowsPosition
from .lines import ANYWHERE, CODES, MAKES_FIVE, MAKES_FOUR, Lines, is_barred, toggle

MOST_FOURS = 24
BROAD_FOURS = 3


@struct
class Fours(Struct):
    """Every method leaves the position as it found it. Neither side may have a five to make."""

    lines: Lines
    count: I32  # of fours in the win that was last found
    win: Annotated[Array[I16], 2 * MOST_FOURS]  # each four, and the point that blocks it
    spare: I16  # the last four's other way to five, or its only one if the block is forbidden
    may_defend: Annotated[Array[I8], CODES]

    # The search's stack. The fours still to try at a depth are `lines.points[nexts[depth]:ends[depth]]`.
    path: Annotated[Array[I16], 2 * MOST_FOURS]
    nexts: Annotated[Array[I16], MOST_FOURS]
    ends: Annotated[Array[I16], MOST_FOURS]

    def plies_to_win(self, position: RowsPosition, color: int, budget: int, broad: bool) -> int:
        """The length of the shortest win found, were it this colour's move, or 0.

        It follows up at most `budget` fours, each with those on its own lines. A broad search tries every
        four for the first few moves.
        """
        lines, depth, limit = self.lines, 0, MOST_FOURS
        self.count = self.nexts[0] = 0
        self.ends[0] = lines.find(position, color, MAKES_FOUR, ANYWHERE, 0)
        while True:
            if self.nexts[depth] == self.ends[depth] or depth >= limit:
                if depth == 0:
                    return 2 * self.count + 1 if self.count else 0
                depth -= 1
                toggle(position, color, self.path[2 * depth])
                toggle(position, 1 - color, self.path[2 * depth + 1])
                continue
            four, top = lines.points[self.nexts[depth]], self.ends[depth]
            self.nexts[depth] += 1
            if is_barred(position, color, four):
                continue
            toggle(position, color, four)
            fives = lines.find(position, color, MAKES_FIVE, four, top)
            block = lines.points[top]
            self.path[2 * depth], self.path[2 * depth + 1] = four, block
            if fives > 1 or (fives and is_barred(position, 1 - color, block)):
                self.count, self.spare, limit = depth + 1, lines.points[top + fives - 1], depth
                copy_items(self.win, self.path, 2 * self.count)
            elif fives and budget > 0 and depth + 1 < limit:
                toggle(position, 1 - color, block)
                budget, depth = budget - 1, depth + 1
                # A block that is itself a four leaves one move to try, and a double four leaves none.
                options = lines.find(position, 1 - color, MAKES_FIVE, block, top)
                if options == 0:
                    through = ANYWHERE if broad and depth < BROAD_FOURS else four
                    options = lines.find(position, color, MAKES_FOUR, through, top)
                elif options > 1:
                    options = 0
                self.nexts[depth], self.ends[depth] = top, top + options
                continue
            toggle(position, color, four)

    def mark_defences(self, position: RowsPosition, attacker: int) -> None:
        """Set `may_defend` for each point where a stone might spoil the win that was just found.

        Such a stone takes one of the win's points, or makes a four, at once or with the forced blocks.
        """
        lines, defender = self.lines, 1 - attacker
        for code in range(STRIDE * position.height):
            self.may_defend[code] = False
        self.may_defend[self.spare] = True
        for ply in range(2 * self.count):
            if ply & 1 == 0:
                through = self.win[ply - 1] if ply else ANYWHERE
                for index in range(lines.find(position, defender, MAKES_FOUR, through, 0)):
                    self.may_defend[lines.points[index]] = True
            self.may_defend[self.win[ply]] = True
            toggle(position, attacker ^ ply & 1, self.win[ply])
        for ply in range(2 * self.count):
            toggle(position, attacker ^ ply & 1, self.win[ply])
        if position.rules == RENJU:
            # A stone far from the win's points can still change which of them are forbidden.
            for index in range(position.empty_count):
                code = position.empties[index]
                if not self.may_defend[code]:
                    toggle(position, defender, code)
                    self.may_defend[code] = not self._is_still_allowed(position, attacker)
                    toggle(position, defender, code)

    def _is_still_allowed(self, position: RowsPosition, attacker: int) -> bool:
        """Whether the attacker may play each four of the win, and the last still cannot be blocked."""
        allowed, last = True, 2 * self.count - 1
        for ply in range(last):
            if ply & 1 == 0 and is_barred(position, attacker, self.win[ply]):
                allowed = False
            toggle(position, attacker ^ ply & 1, self.win[ply])
        if self.spare == self.win[last] and not is_barred(position, 1 - attacker, self.spare):
            allowed = False
        for ply in range(last):
            toggle(position, attacker ^ ply & 1, self.win[ply])
        return allowed
