import itertools
import random

import pytest

from mctsplay.ai.games import profile_named
from mctsplay.ai.players.baselines.minimax import WIN, Minimax
from mctsplay.ai.players.factory import create_player
from mctsplay.ai.players.player import Control, TimeLeft
from mctsplay.games import BLACK, GAMES, PASS, WHITE, Go, Gomoku, Othello, TicTacToe, create
from mctsplay.games.position import Moves


def small(name):
    return create(name, size=5 if GAMES[name].sizes else None)


def wandered(game, plies, seed):
    chance = random.Random(seed)
    for _ in range(plies):
        game.play(chance.choice([move for move in game.sensible_moves() if move != PASS] or [PASS]))
    return game


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("spec", ["random", "flat:sims=30", "alphabeta:depth=2"])
def test_a_baseline_finishes_a_game_legally_and_a_seed_repeats_it(name, spec):
    def game_with(seed):
        game, player = small(name), create_player(spec)
        player.new_game(seed)
        while not game.is_over():
            before = bytes(game.position)
            move = player.choose(game).move
            assert bytes(game.position) == before
            game.play(move)
        return game.history

    assert game_with(1) == game_with(1) != game_with(2)


def test_random_fills_no_eye_and_passes_only_when_it_must():
    game = Go(3)
    game.set_up(dict.fromkeys(["A2", "B1", "B2", "B3", "C2"], BLACK), BLACK)
    assert create_player("random").choose(game).move == PASS
    assert PASS not in {create_player(f"random:seed={seed}").choose(Go(2)).move for seed in range(30)}


@pytest.mark.parametrize("color", [BLACK, WHITE])
def test_alphabeta_loses_no_game_of_tictactoe_whatever_is_played_against_it(color):
    player, waiting, ended = create_player("alphabeta:seed=1"), [TicTacToe()], 0
    while waiting:
        game = waiting.pop()
        if game.is_over():
            assert game.result() != color  # Black's reward is 0 when Black, who is 0, has lost
            ended += 1
        else:
            moves = [player.choose(game).move] if game.to_move == color else game.legal_moves()
            waiting += [game.after([move]) for move in moves]
    assert ended > 50


@pytest.mark.parametrize(
    ("name", "plies"), [("go", 20), ("othello", 8), ("othello", 56), ("gomoku", 3), ("tictactoe", 4)]
)
def test_pruning_finds_the_value_of_plain_minimax(name, plies):
    minimax, evaluation, depth = Minimax(name), profile_named(name).evaluation(), 2 if name == "gomoku" else 3

    def value(game, ply):
        if game.is_over():
            return (2 * evaluation.final_reward(game.position, Moves()) - 1) * (WIN - ply + 1)
        if ply == depth:
            return evaluation.evaluate(game.position)
        return (min if game.to_move else max)(
            value(game.after([move]), ply + 1) for move in minimax.candidates(game)
        )

    for seed in range(2):
        game = wandered(small(name), plies, seed)
        assert minimax.search(game, depth, minimax.candidates(game)).value == value(game, 0) * (
            1 - 2 * game.to_move
        )


@pytest.mark.parametrize("size", [7, (9, 6), (5, 8)])
def test_gomokus_evaluation_counts_every_open_window_once(size):
    game = wandered(Gomoku(size), 8, seed=3)
    rows, expected = game.board(), 0
    for x, y, (dx, dy) in itertools.product(
        range(game.width), range(game.height), [(1, 0), (0, 1), (1, 1), (1, -1)]
    ):
        if x + 4 * dx < game.width and 0 <= y + 4 * dy < game.height:
            stones = "".join(rows[y + i * dy][x + i * dx] for i in range(5)).replace(".", "")
            if len(set(stones)) == 1:
                expected += 8 ** (len(stones) - 1) * (1 if "X" in stones else -1)
    assert profile_named("gomoku").evaluation().evaluate(game.position) == expected != 0


@pytest.mark.parametrize(("corner", "inside"), [("a1", "b2"), ("h1", "g2"), ("a8", "b7"), ("h8", "g7")])
def test_othellos_evaluation_likes_corners_and_not_the_squares_inside_them(corner, inside):
    def worth(*squares):
        game = Othello()
        game.set_up(dict.fromkeys(squares, BLACK))
        return profile_named("othello").evaluation().evaluate(game.position)

    assert (worth(), worth(corner), worth(inside), worth(corner, inside)) == (0, 12, -5, 12)


def test_alphabeta_blocks_a_four_and_takes_a_win():
    game = Gomoku().after(["h8", "g8", "i8", "a1", "j8", "a2", "k8"])
    assert create_player("alphabeta").choose(game).move == "l8"
    assert create_player("alphabeta").choose(game.after(["a3"])).move == "l8"


def test_flat_shares_its_budget_equally_and_finds_the_known_means():
    move, snapshot = create_player("flat:sims=45000,seed=1").choose(TicTacToe())
    assert (move, snapshot.sims, {child.visits for child in snapshot.children}) == ("b2", 45000, {5000})
    # Exact values for random play after the centre, a corner and an edge.
    assert [snapshot.child(move).q for move in ("b2", "a1", "b1")] == pytest.approx(
        [0.75, 0.671, 0.6], abs=0.02
    )


def test_flat_plays_for_the_side_to_move():
    assert create_player("flat").choose(TicTacToe().after(["a1", "a2", "b1", "b2", "a3"])).move == "c2"


@pytest.mark.parametrize("spec", ["flat:sims=2000000000", "alphabeta:depth=64"])
def test_an_endless_search_ends_when_stopped_or_short_of_time(spec):
    control, game = Control(), Othello()
    control.stop()
    assert create_player(spec).choose(game, control).move in game.legal_moves()
    assert create_player(spec).choose(game, clock=TimeLeft(1)).move in game.legal_moves()
    assert create_player(f"{spec},time=0.01").choose(game).move in game.legal_moves()
