"""A wrong argument from a Python program is named in a `UserError`."""

import numpy as np
import pytest

from mctsplay.ai import new_search, search
from mctsplay.ai.teaching.nim import Nim
from mctsplay.ai.teaching.positions import sides_of
from mctsplay.games import TicTacToe, UserError


def nim_with(**members):
    return type("Odd", (Nim,), {"__deepcopy__": None, **members})(3)


def tree():
    return new_search(Nim(5), engine="uct", memory=1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: search(None), "None is not a game"),
        (lambda: search("go"), "'go' is not a game"),
        (lambda: search(TicTacToe), r"such as TicTacToe\(\), not the class"),
        (lambda: search(Nim(5), engine=5), "name an engine or player in text"),
        (lambda: search(Nim(5), engine=["uct"]), "name an engine or player in text"),
        (lambda: search(Nim(5), self=1), "no setting 'self'"),
        (lambda: search(Nim(5), evaluator="net"), "a function of one argument"),
        (lambda: search(Nim(5), evaluator=lambda: None), "a function of one argument"),
        (lambda: search(Nim(5), evaluator=lambda game: ([1, 1, 1], 10**400)), "priors and a value"),
        (lambda: search(nim_with(play=lambda self: None)), r"Odd needs a method play\(move\)"),
        (lambda: search(nim_with(result=lambda self, player: 1)), r"Odd needs a method result\(\)"),
        (lambda: search(nim_with(result=lambda self: np.array([1, 0]))), "must return player 0's reward"),
        (
            lambda: search(nim_with(legal_moves=lambda self: Nim.legal_moves(self) or None)),
            "a list, not None",
        ),
        (lambda: tree().run("10"), "sims must be a whole number"),
        (lambda: tree().run(None), "sims must be a whole number"),
        (lambda: tree().run(2.5), "sims must be a whole number"),
        (lambda: tree().run(-1), "sims must be a whole number"),
        (lambda: tree().snapshot(None), "line must be a list of moves"),
        (lambda: tree().snapshot("take 1"), "line must be a list of moves"),
        (lambda: tree().snapshot(["take 4"]), r"'take 4' is not among Nim.legal_moves\(\)"),
    ],
)
def test_a_wrong_argument_is_named(call, words):
    with pytest.raises(UserError, match=words):
        call()


def test_sides_that_name_no_players_are_passed_over():
    assert sides_of(nim_with(sides=6)) == sides_of(nim_with(sides=["Red"])) == ["P0", "P1"]
