import random

import pytest

from mctsplay.ai import search


def test_random_games_agree_with_open_spiel(connect_four):
    rules = pytest.importorskip("pyspiel").load_game("connect_four")
    chance, results = random.Random(1), set()
    for _ in range(150):
        game, state = connect_four.ConnectFour(), rules.new_initial_state()
        while not state.is_terminal():
            moves = {game.point_of(move)[0]: move for move in game.legal_moves()}
            assert sorted(moves) == state.legal_actions()
            assert sorted(moves.values()) == sorted(game.sensible_moves())
            column = chance.choice(sorted(moves))
            game.play(moves[column])
            state.apply_action(column)
        assert game.is_over() and game.result() == (state.returns()[0] + 1) / 2
        results.add(game.result())
    assert results >= {0, 1}


@pytest.mark.parametrize(("moves", "best"), [("a1 g1 a2 g2 a3 g3", "a4"), ("a1 g1 a2 g2 a3", "a4")])
def test_the_search_takes_a_win_and_blocks_a_loss(connect_four, moves, best):
    game = connect_four.ConnectFour().after(moves.split())
    assert search(game, engine="guided", sims=3000, seed=1).move == best
