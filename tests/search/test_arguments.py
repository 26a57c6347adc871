"""A wrong argument from a Python program is named in a `UserError`."""

import numpy as np
import pytest

from mctsplay.ai import new_search, search
from mctsplay.ai.teaching.export import as_dot, as_sgf
from mctsplay.ai.teaching.lab import Lab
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
        (lambda: search(Nim(5), memory=10**400), "memory must be a size"),
        (lambda: Lab(None), "None is not a game"),
        (lambda: Lab(Nim(5), "uct"), r"spec must be a Spec, such as Spec.parse"),
        (lambda: Lab(Nim(5), sims="x").open(), "sims must be a whole number"),
        (lambda: Lab(Nim(5)).run("x"), "sims must be a whole number"),
        (lambda: Lab(Nim(5)).run(-1), "sims must be a whole number"),
        (lambda: as_dot(None), "give the Lab"),
        (lambda: as_sgf(tree()), "give the Lab"),
        (lambda: as_dot(Lab(Nim(5)), None), "line must be a list of moves"),
        (lambda: as_sgf(Lab(TicTacToe()), 5), "line must be a list of moves"),
    ],
)
def test_a_wrong_argument_is_named(call, words):
    with pytest.raises(UserError, match=words):
        call()


def test_sides_that_name_no_players_are_passed_over():
    assert sides_of(nim_with(sides=6)) == sides_of(nim_with(sides=["Red"])) == ["P0", "P1"]


def test_a_lab_opens_on_its_first_use():
    stepped, run = Lab(Nim(5)), Lab(Nim(5), sims=3)
    stepped.step()
    run.run(4)
    assert stepped.moment.number == 1 and run.visits == 7
    assert "20 visits" in as_dot(Lab(Nim(5), sims=20))


@pytest.mark.parametrize("wrap", [lambda array: array, lambda array: ("take", array)])
def test_moves_may_be_numpy_arrays(wrap):
    def legal_moves(self):
        return [wrap(np.array([count, 0])) for count in (1, 2, 3) if count <= self.stones]

    def play(self, move):
        Nim.play(self, f"take {(move[1] if isinstance(move, tuple) else move)[0]}")

    game, all_three = nim_with(legal_moves=legal_moves, play=play), wrap(np.array([3, 0]))
    found = new_search(game, engine="uct", seed=1, memory=1)
    found.run(100)
    root = found.snapshot()
    assert root.best is root.child(all_three) is root.children[0] and root.chances == 1
    assert root.child(wrap(np.array([4, 0]))) is None
    assert len(found.snapshot([wrap(np.array([1, 0]))]).children) == 2
    with pytest.raises(UserError, match="moves that equal their own copies"):
        Lab(game).open()
