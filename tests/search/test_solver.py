"""Proofs and perfect play, against brute force."""

import random

import pytest

from mctsplay.ai import new_search, search
from mctsplay.ai.players.factory import create_player
from mctsplay.games import TicTacToe, reward_for


@pytest.fixture(scope="module")
def solved():
    """Every position of tic-tac-toe: the game, Black's reward under best play, and that of each move."""
    table = {}

    def solve(game):
        key = "".join(game.board())
        if key not in table:
            values = {move: solve(game.after([move])) for move in game.legal_moves()}
            best = (max, min)[game.to_move](values.values()) if values else game.result()
            table[key] = game, best, values
        return table[key][1]

    solve(TicTacToe())
    return list(table.values())


def test_tic_tac_toe_is_perfect_from_every_position(solved):
    assert len(solved) == 5478
    engine = create_player("guided:seed=1,reuse=off,memory=16")
    for game, best, values in solved:
        if values:
            result = engine.analyze(game)
            assert values[result.move] == best, game.board()
            for child in result.children:
                assert not child.proof or child.proof.reward == reward_for(game.to_move, values[child.move])


def test_200_simulations_take_a_win_and_block_a_loss(solved):
    engine = create_player("guided:sims=200,seed=2,reuse=off,memory=16")

    def wins(game):
        return {move for move in game.legal_moves() if game.after([move]).winning_line()}

    checked = 0
    for game, _, values in random.Random(1).sample(solved, 400):
        needed = wins(game) or {move for move in values if not wins(game.after([move]))}
        if 0 < len(needed) < len(values):
            checked += 1
            assert engine.analyze(game).move in needed, game.board()
    assert checked > 100


def test_a_proof_ends_the_search_and_says_how_soon():
    result = search(TicTacToe().after(["a1", "b1", "b2", "c3"]), engine="guided", seed=1)
    assert result.sims < 5000
    assert str(result.best.proof) in ("win in 2", "win in 3")
    assert str(search(TicTacToe().after(["a1", "b1", "a2", "b2"]), engine="guided").best.proof) == "win in 1"


def test_transpositions_share_nodes():
    def simulations_to_prove(transpositions):
        tree = new_search(TicTacToe(), engine="guided", transpositions=transpositions, c=100, seed=1)
        tree.run(10**6)
        assert tree.snapshot().best.proof.outcome == "draw"
        return tree.sims

    assert simulations_to_prove(True) < simulations_to_prove(False) / 3


@pytest.mark.parametrize("technique", ["playouts", "priors", "rave", "widening", "transpositions"])
def test_no_technique_gives_a_false_proof(solved, technique):
    engine = create_player(f"uct:solver=on,{technique}=on,width=1,sims=20000,seed=1,memory=16")
    for game, best, values in random.Random(2).sample(solved, 60):
        if 0 < len(values) < 7:
            assert engine.analyze(game).best.proof.reward == reward_for(game.to_move, best), game.board()
