"""A user's own function in place of the network."""

import itertools
import math

import pytest

from mctsplay.ai import BrokenEvaluator, new_search, search
from mctsplay.ai.teaching.nim import Nim
from mctsplay.games import BadOption, Go, TicTacToe


def even(game):
    return [1] * len(game.legal_moves()), 0.5


def test_its_values_are_the_movers_and_find_the_win_at_once():
    def perfect(game):
        return even(game)[0], float(game.stones % 4 != 0)

    game = Nim()
    result = search(game, evaluator=perfect, sims=30)
    assert (result.move, game.stones) == ("take 3", 15) and result.chances > 0.6


def test_priors_may_be_a_mapping_with_any_scale_and_illegal_moves_are_masked():
    seen = []

    def corners(game):
        seen.append(len(game.history))
        priors = dict.fromkeys(game.legal_moves(), 1e-6) | {"A1": 6, "c3": 2, "b2": 100}
        game.play(game.legal_moves()[0])  # the game is its own
        return priors, 0.5

    result = search(TicTacToe().after(["b2"]), evaluator=corners, sims=40)
    assert [child.prior for child in result.children[:2]] == pytest.approx([0.75, 0.25], abs=1e-3)
    assert seen[0] == 1 and max(seen) > 2 and len(seen) <= 41


def test_a_list_follows_legal_moves_even_where_the_search_leaves_some_out():
    game = Go(3).after(["A2", "pass", "B1", "pass"])  # A1 is Black's own eye

    def last_point(game):
        return [1e-6 + (move == "C1") for move in game.legal_moves()], 0.5

    assert search(game, evaluator=last_point, sims=1).child("C1").prior > 0.99


def test_lambda_mixes_in_playouts():
    plain, mixed = (search(Nim(), evaluator=even, sims=3, seed=1, lambda_=share) for share in (0, 0.5))
    assert {child.q for child in plain.children if child.visits} == {0.5}
    assert all(0.25 <= child.q <= 0.75 for child in mixed.children if child.visits)
    assert {child.q for child in mixed.children if child.visits} != {0.5}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (0.5, "priors and a value"),
        (([1] * 9, -1), "from 0 to 1, not -1"),
        (([1] * 9, math.nan), "from 0 to 1"),
        (([1] * 8, 0.5), "list 9 numbers"),
        (("abc", 0.5), "list 9 numbers"),
        (({"z9": 1}, 0.5), "'z9', which is no move"),
        (({4: 1}, 0.5), "4, which is no move"),
        (([-1] * 9, 0.5), "0 or more"),
        (({}, 0.5), "no weight to any legal move"),
    ],
)
def test_a_wrong_answer_is_explained(answer, words):
    with pytest.raises(BrokenEvaluator, match=words):
        search(TicTacToe(), evaluator=lambda game: answer, sims=5)


def test_an_error_while_walking_leaves_no_virtual_loss():
    calls = itertools.count()
    tree = new_search(Nim(), evaluator=lambda game: even(game) if next(calls) != 12 else 1 / 0, batch=4)
    tree._cache.put = lambda *_: None  # so that expansion has to ask
    with pytest.raises(ZeroDivisionError):
        tree.run(50)
    tree.run(50 - tree.sims)
    assert sum(child.visits for child in tree.snapshot().children) == 50


def test_its_own_errors_come_through():
    with pytest.raises(ZeroDivisionError):
        search(Nim(), evaluator=lambda game: 1 / 0)


def test_it_goes_with_puct_alone_and_a_python_game_needs_one():
    with pytest.raises(BadOption, match="puct"):
        search(Nim(), engine="uct", evaluator=even)
    with pytest.raises(BadOption, match="give it an evaluator"):
        search(Nim(), engine="puct")
