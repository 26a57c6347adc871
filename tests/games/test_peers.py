"""Random games, move by move, beside OpenSpiel and sgfmill."""

import random

import pytest
from sgfmill import boards

from mctsplay.games import BLACK, PASS, Go, Gomoku, Othello, TicTacToe
from mctsplay.games.position import Moves


@pytest.fixture
def pyspiel():
    return pytest.importorskip("pyspiel")


def action_of(game, move):
    """OpenSpiel numbers points row by row, Go's from the bottom, and then the pass."""
    if move == PASS:
        return game.width * game.height
    column, row = game.point_of(move)
    return (game.height - 1 - row if isinstance(game, Go) else row) * game.width + column


@pytest.mark.parametrize(
    ("kind", "name", "games"),
    [(Othello, "othello", 30), (TicTacToe, "tic_tac_toe", 50), (Gomoku, "gomoku", 6)],
)
def test_same_moves_and_result_as_openspiel(pyspiel, kind, name, games):
    choices = random.Random(1)
    for _ in range(games):
        game, state = kind(), pyspiel.load_game(name).new_initial_state()
        while not game.is_over():
            moves = game.legal_moves()
            assert sorted(action_of(game, move) for move in moves) == state.legal_actions()
            game.play(move := choices.choice(moves))
            state.apply_action(action_of(game, move))
        assert state.is_terminal()
        assert game.result() == (state.returns()[BLACK] + 1) / 2


def test_same_go_moves_as_openspiel_but_for_superko(pyspiel):
    choices = random.Random(2)
    for _ in range(10):
        game = Go(7, rules="japanese")
        state = pyspiel.load_game("go", {"board_size": 7}).new_initial_state()
        while not state.is_terminal():
            assert sorted(action_of(game, move) for move in game.legal_moves()) == state.legal_actions()
            game.play(move := choices.choice(game.sensible_moves()[:-1] or [PASS]))
            state.apply_action(action_of(game, move))


def rows_of(board):
    marks, sides = {"b": "X", "w": "O", None: "."}, range(board.side)
    return tuple("".join(marks[board.get(row, column)] for column in sides) for row in reversed(sides))


def after(board, game, move):
    column, row = game.point_of(move)
    board = board.copy()
    board.play(game.height - 1 - row, column, "bw"[game.to_move])
    return board, board.get(game.height - 1 - row, column) is None


@pytest.mark.parametrize("rules", ["chinese", "tromp-taylor", "aga", "new-zealand"])
@pytest.mark.parametrize(("size", "games"), [(2, 30), (3, 20), (4, 6), (6, 1)])
def test_superko_and_suicide_against_sgfmill_and_a_list_of_boards(rules, size, games):
    choices, refused = random.Random(size), 0
    situational, may_suicide = rules in ("aga", "new-zealand"), rules in ("tromp-taylor", "new-zealand")
    for _ in range(games):
        game, board = Go(size, rules=rules), boards.Board(size)
        seen = {(rows_of(board), 0)}
        while not game.is_over() and len(game.history) < 100:
            legal = {PASS: board}
            for move in (game.move_at((column, row)) for column in range(size) for row in range(size)):
                if game.stone_at(game.point_of(move)) < 0:
                    new, suicide = after(board, game, move)
                    repeats = (rows_of(new), situational * (1 - game.to_move)) in seen
                    refused += repeats
                    if not repeats and not (suicide and (not may_suicide or rows_of(new) == rows_of(board))):
                        legal[move] = new
            assert set(game.legal_moves()) == set(legal) >= set(game.sensible_moves())
            game.play(move := choices.choice(list(legal)))
            board = legal[move]
            seen.add((rows_of(board), situational * game.to_move))
            assert tuple(game.board()) == rows_of(board)
    assert refused or size == 6  # where a game may have no ko


@pytest.mark.parametrize(("size", "moves"), [(5, 12), (9, 40), (9, 400), (13, 120), (19, 200)])
def test_area_count_against_sgfmill(random_game, size, moves):
    played = random_game("go", seed=moves, limit=moves, size=size, rules="tromp-taylor", komi=0)
    game, board = Go(size, rules="tromp-taylor"), boards.Board(size)
    for turn in played.history:
        board = board if turn.move == PASS else after(board, game, turn.move)[0]
        game.play(turn.move)
    assert played.margin() == played.position.area_lead(Moves()) == board.area_score()
