"""Counts that others have published, reached through the compiled rules."""

import itertools
from typing import Annotated

import pytest

from mctsplay.games import Go, Othello, TicTacToe
from mctsplay.games.go.position import GoPosition
from mctsplay.games.native import I64, Array, Random, Struct, compiled, struct
from mctsplay.games.othello.position import OthelloPosition
from mctsplay.games.position import Moves, Trace
from mctsplay.games.rows.position import RowsPosition


@struct
class Walk(Struct):
    moves: Annotated[Array[Moves], 12]  # those still to try at each depth
    leaves: I64
    endings: Annotated[Array[I64], 3]  # by twice Black's reward


@struct
class OthelloWalk(Walk):
    positions: Annotated[Array[OthelloPosition], 12]


@struct
class RowsWalk(Walk):
    positions: Annotated[Array[RowsPosition], 12]


@compiled
def perft(walk, start, limit):
    walk.positions[0].copy_from(start)
    start.list_moves(walk.moves[0])
    depth = 0
    while depth >= 0:
        moves = walk.moves[depth]
        if moves.count == 0:
            depth -= 1
            continue
        moves.count -= 1
        child = walk.positions[depth + 1]
        child.copy_from(walk.positions[depth])
        child.play(moves.codes[moves.count])
        if child.is_over():
            walk.leaves += 1
            walk.endings[int(2 * child.result())] += 1
        elif depth + 1 == limit:
            walk.leaves += 1
        else:
            depth += 1
            child.list_moves(walk.moves[depth])
    return walk.leaves


def test_othello_perft():
    expected = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284]
    assert [perft(OthelloWalk(), Othello().position, depth) for depth in range(1, 11)] == expected


def test_tictactoe_games():
    walk = RowsWalk()
    assert perft(walk, TicTacToe().position, 9) == 255_168
    assert list(walk.endings) == [77_904, 46_080, 131_184]


def test_tictactoe_positions_each_have_their_own_key():
    boards, frontier = {}, [TicTacToe()]
    while frontier:
        game = frontier.pop()
        if game.position.key() not in boards:
            boards[game.position.key()] = tuple(game.board())
            frontier += [game.after([move]) for move in game.sensible_moves()]
    assert len(boards) == len(set(boards.values())) == 5478


@compiled
def count_legal_positions(board):
    count = 0
    for arrangement in range(3 ** (board.width * board.height)):
        board.clear()
        for index in range(board.width * board.height):
            if arrangement % 3:
                point = (index // board.width + 1) * board.stride + index % board.width + 1
                board.add_stone(point, arrangement % 3)
            arrangement //= 3
        legal = True
        for point in range(board.point_count()):
            legal &= board.group[point] == 0 or board.liberties[board.group[point]] != 0
        count += legal
    return count


@pytest.mark.parametrize(("size", "expected"), [(1, 1), (2, 57), (3, 12_675)])
def test_legal_go_positions(size, expected):
    assert count_legal_positions(GoPosition(width=size, height=size)) == expected


def test_play_reaches_every_legal_2x2_position():
    seen, frontier = set(), [Go(2, rules="tromp-taylor")]
    while frontier:
        game = frontier.pop()
        if tuple(game.board()) not in seen:
            seen.add(tuple(game.board()))
            for color, move in itertools.product((0, 1), ("A1", "A2", "B1", "B2")):
                if game.stone_at(game.point_of(move)) < 0:
                    frontier.append(game.copy())
                    frontier[-1].force(color, move)
    assert len(seen) == 57


@compiled
def play_many(start, position, random, moves, trace, count):
    wins, length = 0.0, 0
    for _ in range(count):
        position.copy_from(start)
        trace.count = 0
        wins += position.playout(random, moves, trace)
        length += trace.count
    return wins / count, length / count


def test_uniform_go_playouts_have_the_known_length_and_winner():
    wins, length = play_many(Go(9).position, GoPosition(), Random(state=1), Moves(), Trace(), 20_000)
    assert wins == pytest.approx(0.42, abs=0.015)
    assert length == pytest.approx(111, abs=1)
