"""Ladders, as KataGo's inputs define them: every atari and every answer is tried, and a ko saves the prey."""

from typing import Annotated

from .....games.go.board import BORDER, EMPTY
from .....games.go.position import NO_KO, GoPosition
from .....games.native import I32, U16, Array, Struct, struct
from .....games.native.bits import popcount
from ..tactics import Tactician

DEEPEST = 120  # plies; a ladder across the largest board takes about 100
BUDGET = 5000  # positions for one ladder, after which the prey is taken to escape
MOST_ANSWERS = 12

OPEN, CAUGHT, ESCAPES = range(3)


@struct
class Rung(Struct):
    board: Tactician
    moves: Annotated[Array[U16], MOST_ANSWERS + 1]
    untried: I32

    def offer(self, point: int) -> None:
        legal = not (self.board.is_ko(point) or self.board.is_suicide(point, self.board.to_move + 1))
        for index in range(self.untried):
            legal &= self.moves[index] != point
        self.moves[self.untried] = point
        self.untried += legal and self.untried < MOST_ANSWERS

    def is_ko_mouth(self, point: int, prey: int) -> bool:
        """Whether the attacker would take a ko there, and the prey gain nothing by filling it."""
        board, stone, captives = self.board, self.board.stones[prey], 0
        for neighbor in board.neighbors(point):
            if not board.stones[neighbor] & stone:
                return False
            if board.stones[neighbor] == stone and board.in_atari(board.group[neighbor]):
                captives += board.size[board.group[neighbor]]
        return captives == 1 and board.liberties_after(point, stone, 3) <= 2

    def open(self, prey: int) -> int:
        """List the moves, the likeliest last, unless the matter is already settled."""
        board = self.board
        group, self.untried = board.group[prey], 0
        liberties = board.liberties_of(group)
        if board.to_move + 1 == board.stones[prey]:
            if liberties > 1 or board.ko != NO_KO:
                return ESCAPES
            self.offer(board.found[0])
            stone = group
            for _ in range(board.size[group]):
                for neighbor in board.neighbors(stone):
                    if board.stones[neighbor] == board.stones[prey] ^ BORDER and board.in_atari(
                        board.group[neighbor]
                    ):
                        self.offer(board.last_liberty(board.group[neighbor]))
                stone = board.next_stone[stone]
            return OPEN
        if liberties != 2:
            return CAUGHT if liberties < 2 else ESCAPES
        one, other = board.found[0], board.found[1]
        if (
            self.is_ko_mouth(one, prey)
            and self.is_ko_mouth(other, prey)
            and not board.weak_attacker(group, 1)
        ):
            return CAUGHT  # whichever ko the prey takes back, the attacker takes the other
        if popcount(board.sides_holding(one, EMPTY)) > popcount(board.sides_holding(other, EMPTY)):
            one, other = other, one
        self.offer(one)
        self.offer(other)
        return OPEN


@struct
class Ladders(Struct):
    rungs: Annotated[Array[Rung], DEEPEST + 1]

    def catches(self, board: GoPosition, prey: int, atari: int) -> bool:
        """Whether a group in atari is lost with its owner to move. Any `atari` is played first."""
        start, owner = self.rungs[0].board, board.stones[prey] - 1
        start.copy_from(board)
        if atari:
            start.to_move = owner ^ 1
            if atari == board.ko or start.is_suicide(atari, start.to_move + 1):
                return False
            start.advance(atari)
        start.to_move, start.ko = owner, NO_KO

        depth, fate = 0, self.rungs[0].open(prey)
        for _ in range(2 * BUDGET):
            rung = self.rungs[depth]
            if fate == OPEN and rung.untried and depth < DEEPEST:
                rung.untried, depth = rung.untried - 1, depth + 1
                self.rungs[depth].board.copy_from(rung.board)
                self.rungs[depth].board.advance(rung.moves[rung.untried])
                fate = self.rungs[depth].open(prey)
                continue
            if fate == OPEN:  # no move has worked
                fate = CAUGHT if rung.board.to_move == owner else ESCAPES
            if depth == 0:
                return fate == CAUGHT
            depth -= 1
            if (fate == CAUGHT) == (self.rungs[depth].board.to_move == owner):
                fate = OPEN  # the move that led here failed, so on to the next
        return False
