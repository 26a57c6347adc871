"""Describes each move to the network as a list of facts, each of which is a row of its weights."""

from itertools import accumulate
from typing import Annotated

from ....games.go.board import BORDER, EMPTY, LARGEST, POINTS, Board
from ....games.native import I8, I16, I32, I64, U16, Array, Span, Struct, kernel, struct
from ....games.native.bits import popcount
from ....games.position import PASS_CODE
from .playout import Playout
from .tactics import PLENTY

REACH = 3
GRID = LARGEST + 2 * REACH
# The points around a move that the network sees: a 5×5 square, and three steps straight on.
WINDOW = [
    (across, down)
    for down in range(-REACH, REACH + 1)
    for across in range(-REACH, REACH + 1)
    if 0 < across * across + down * down <= REACH * REACH
]
WINDOW_SIZE = len(WINDOW)

# What a point of the window can hold. Stones count one, two or more liberties.
VACANT, OFF_BOARD, OWN, ENEMY, LAST_MOVE, CONTENTS = 0, 1, 2, 5, 8, 11

# The other facts, with how many values each has.
FACTS = {
    "passing": 3,
    "steps from the last move": 6,
    "distance from the last move": 16,
    "distance from the move before": 16,
    "distances from the edges": 36,
    "likely owner": 9,
    "liberties": 5,
    "liberties for the opponent": 5,
    "stones joined": 5,
    "stones captured": 5,
    "stones rescued": 10,
    "stones put in atari": 10,
    "stones with two liberties": 5,
    "good shape": 2,
    "ko": 2,
    "stage and size": 15,
}
*STARTS, ROWS = accumulate(FACTS.values(), initial=WINDOW_SIZE * CONTENTS)
(
    PASSING, STEPS, LAST_DISTANCE, PREVIOUS_DISTANCE, EDGES, OWNER, LIBERTIES, ENEMY_LIBERTIES,
    JOINED, CAPTURED, RESCUED, ATARI, SHORT, SHAPE, KO, STAGE,
) = STARTS  # fmt: skip
MOST_ROWS = 48
FAR_STEPS = 5


@kernel
def _size_class(stones: int) -> int:
    return min(stones, 2) + (stones > 3) + (stones > 6)


@kernel
def _bit(point: int) -> int:
    return 1 << (point & 63)


@struct
class Features(Struct):
    offsets: Span[I16]  # of the window's points in `grid`
    rows: Annotated[Array[I16], MOST_ROWS]  # of the last move described
    row_count: I32
    grid: Annotated[Array[I8], GRID * GRID]
    # By point.
    cell: Annotated[Array[U16], POINTS]  # its place in `grid`
    steps: Annotated[Array[I8], POINTS]  # from the last move, where a whole group is one step
    rescued: Annotated[Array[U16], POINTS]  # how many stones a move here gets out of atari
    laddered: Annotated[Array[I8], POINTS]  # whether it only runs into a ladder
    # By group.
    liberties: Annotated[Array[I8], POINTS]
    air: Annotated[
        Array[I64], POINTS
    ]  # a bit for each liberty; points 64 apart share one, which seldom tells
    queue: Annotated[Array[U16], POINTS]

    def look(self, playout: Playout) -> None:
        """Work out all that the moves of the playout's board have in common."""
        board = playout.board
        own = board.to_move + 1
        for index in range(GRID * (board.height + 2 * REACH)):
            self.grid[index] = OFF_BOARD
        for point in range(board.point_count()):
            self.steps[point], self.rescued[point], self.laddered[point] = FAR_STEPS, 0, False
            self.air[point] = 0
        for index in range(board.empty_count):
            for neighbor in board.neighbors(board.empties[index]):
                self.air[board.group[neighbor]] |= _bit(board.empties[index])
        for point in range(board.point_count()):
            if point and board.group[point] == point:
                self.liberties[point] = (
                    1 if board.in_atari(point) else min(max(popcount(self.air[point]), 2), 3)
                )
                # A record can set up stones with no liberty at all, and those cannot run.
                if board.stones[point] == own and self.liberties[point] == 1 and board.liberties[point]:
                    self._find_rescues(playout, point)
        for row in range(board.height):
            for column in range(board.width):
                point, cell = (row + 1) * board.stride + column + 1, (row + REACH) * GRID + column + REACH
                kind = OWN if board.stones[point] == own else LAST_MOVE if point == board.last_move else ENEMY
                content = kind + self.liberties[board.group[point]] - 1
                self.cell[point], self.grid[cell] = cell, VACANT if board.stones[point] == EMPTY else content
        if board.last_move != PASS_CODE and board.last_move:
            self._count_steps(playout)

    def _find_rescues(self, playout: Playout, group: int) -> None:
        board = playout.board
        attacker = board.weak_attacker(group, 1)
        if attacker:
            self.rescued[board.last_liberty(attacker)] += board.size[group]
        escape = board.last_liberty(group)
        self.rescued[escape] += board.size[group]
        self.laddered[escape] = playout.ladder_catches(group)

    def _count_steps(self, playout: Playout) -> None:
        board = playout.board
        self.queue[0], self.steps[board.last_move], done, end = board.last_move, 0, 0, 1
        while done < end:
            point = self.queue[done]
            done += 1
            for side in range(5):  # the fifth is the next stone of the same group, which is no step away
                near = board.neighbor(point, side) if side < 4 else board.next_stone[point]
                if side == 4 and board.stones[point] == EMPTY:
                    continue
                steps = self.steps[point] + (board.group[near] != board.group[point] or not board.group[near])
                if board.stones[near] != BORDER and self.steps[near] == FAR_STEPS and steps < FAR_STEPS:
                    self.steps[near], self.queue[end] = steps, near
                    end += 1

    def _add(self, row: int) -> None:
        self.rows[self.row_count] = row
        self.row_count += 1

    def describe(self, playout: Playout, point: int, owner: int) -> None:
        """Fill `rows` for a move. `owner` is the point's likely one, from 0 for the opponent to 8."""
        board = playout.board
        self.row_count = 0
        size = (board.width > 10) + (board.width > 15)
        self._add(STAGE + 5 * size + 5 * board.empty_count // (board.width * board.height + 1))
        if point == PASS_CODE:
            self._add(PASSING + 1 + (board.passes > 0))
            return
        cell = self.cell[point]
        for index in range(WINDOW_SIZE):
            content = self.grid[cell + self.offsets[index]]
            self.rows[self.row_count] = index * CONTENTS + content
            self.row_count += content != VACANT
        across, down = self._from_edges(board, cell)
        self._add(EDGES + 6 * min(across, down) + max(across, down))
        self._add(STEPS + self.steps[point])
        self._add(LAST_DISTANCE + self._distance(point, board.last_move))
        self._add(PREVIOUS_DISTANCE + self._distance(point, board.previous_move))
        self._add(OWNER + owner)
        self._add(SHAPE + playout.is_good_shape(point))
        self._describe_tactics(playout, point)

    def line_in_open_space(self, board: Board, point: int) -> int:
        """Which line from the edge a move is on, from 1, if no stone is within two points of it; else 0."""
        cell = self.cell[point]
        for down in range(-2, 3):
            for across in range(-2, 3):
                if self.grid[cell + down * GRID + across] > OFF_BOARD:
                    return 0
        return 1 + min(self._from_edges(board, cell))

    def _from_edges(self, board: Board, cell: int) -> tuple[int, int]:
        column, row = cell % GRID - REACH, cell // GRID - REACH
        return min(column, board.width - 1 - column, 5), min(row, board.height - 1 - row, 5)

    def _distance(self, point: int, move: int) -> int:
        """2 for a neighbour, 3 for a diagonal, 4 for a jump, 5 for a knight's move; 0 with no such move."""
        if move == PASS_CODE or not move:
            return 0
        one, other = self.cell[point], self.cell[move]
        across, down = abs(one % GRID - other % GRID), abs(one // GRID - other // GRID)
        return min(across + down + max(across, down), 15)

    def _liberties_after(self, board: Board, point: int, stone: int) -> int:
        air = captures = 0
        for neighbor in board.neighbors(point):
            there, group = board.stones[neighbor], board.group[neighbor]
            air |= (there == EMPTY) * _bit(neighbor) | (there == stone) * self.air[group]
            captures += (there == stone ^ BORDER) & (self.liberties[group] == 1)
        return min(popcount(air & ~_bit(point)) + captures, PLENTY)

    def _describe_tactics(self, playout: Playout, point: int) -> None:
        board = playout.board
        own = board.to_move + 1
        joined = captured = threatened = short = touching = 0
        caught = False
        for side in range(4):
            neighbor = board.neighbor(point, side)
            group = board.group[neighbor]
            if not group:
                continue
            touching += 1
            liberties, size = self.liberties[group], board.size[group]
            if board.stones[neighbor] == own:
                joined = max(joined, size)
                short = max(short, size * (liberties == 2))
            elif liberties == 1:
                captured = max(captured, size)
            elif liberties == 2:
                threatened = max(threatened, size)
                caught = caught or playout.starts_ladder(point, group)
        if not touching:
            return
        self._add(LIBERTIES + self._liberties_after(board, point, own))
        self._add(ENEMY_LIBERTIES + self._liberties_after(board, point, own ^ BORDER))
        self._add(JOINED + _size_class(joined))
        if captured:
            self._add(CAPTURED + _size_class(captured))
        if self.rescued[point]:
            self._add(RESCUED + 5 * self.laddered[point] + _size_class(self.rescued[point]))
        if threatened:
            self._add(ATARI + 5 * caught + _size_class(threatened))
            self._add(KO + (board.ko != 0))
        if short:
            self._add(SHORT + _size_class(short))
