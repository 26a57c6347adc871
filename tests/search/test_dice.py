"""A user's game with chance in it is refused, and no other is."""

import copy
import itertools
import random
import secrets
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
import pytest

from mctsplay.ai import BrokenGame, search
from mctsplay.ai.mcts import audit

OUTSIDE = np.random.default_rng(1)
TICKS = itertools.count()
ENGINES = {
    "uct": {"engine": "uct"},
    "solver": {"engine": "guided"},
    "evaluator": {"evaluator": lambda game: ([1] * len(game.legal_moves()), 0.5), "solver": True},
}


class Bet:
    """After some idle moves, a player may settle for a draw, or bet on a roll of 0."""

    def __init__(self, sides=6, idle=0):
        self.sides, self.idle, self.to_move, self.reward = sides, idle, 0, None

    def legal_moves(self):
        return [] if self.reward is not None else ["left", "right"] if self.idle else ["settle", "bet"]

    def play(self, move):
        if self.idle:
            self.idle -= 1
        else:
            self.reward = 0.5 if move == "settle" else float(self.roll() == 0)
        self.to_move = 1 - self.to_move

    def result(self):
        return self.reward


class Global(Bet):
    def roll(self):
        return random.randrange(self.sides)


class NumPy(Bet):
    def roll(self):
        return np.random.randint(self.sides)


class Secret(Bet):
    def roll(self):
        return secrets.randbelow(self.sides)


class Outside(Bet):
    def roll(self):
        return OUTSIDE.integers(self.sides)


class Unseeded(Bet):
    def roll(self):
        return np.random.default_rng().integers(self.sides)


class Held(Bet):
    def __init__(self, *args):
        super().__init__(*args)
        self.cup = {"dice": [random.Random(1)]}

    def roll(self):
        return self.cup["dice"][0].randrange(self.sides)


class HeldNumPy(Bet):
    def __init__(self, *args):
        super().__init__(*args)
        self.dice = np.random.default_rng(1)

    def roll(self):
        return self.dice.integers(self.sides)

    def __deepcopy__(self, memo):
        twin = copy.copy(self)
        twin.dice = copy.deepcopy(self.dice)
        return twin


DICE = [Global, NumPy, Secret, Outside, Unseeded, Held, HeldNumPy]


@pytest.fixture
def patient(monkeypatch):
    """So that a slow machine makes enough replays. They end at the first that differs."""
    monkeypatch.setattr(audit, "TRIAL_SECONDS", 30)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("sides", "idle"), [(6, 0), (6, 5), (300, 1)])
@pytest.mark.parametrize("kind", DICE)
def test_dice_in_play_are_named(patient, kind, sides, idle, engine):
    with pytest.raises(BrokenGame, match=rf"{kind.__name__}.play\(\) draws random numbers: after .*'bet'"):
        search(kind(sides, idle), seed=1, sims=500, memory=4, **ENGINES[engine])


@pytest.mark.parametrize("engine", ["uct", "solver"])
@pytest.mark.parametrize("kind", DICE)
def test_dice_on_one_line_of_many_are_found(patient, kind, engine):
    class Hidden(kind):
        line = ()

        def play(self, move):
            self.line += (move,)
            super().play(move if self.idle or self.line == (*["right", "left"] * 3, "bet") else "settle")

    with pytest.raises(BrokenGame, match="draws random numbers"):
        search(Hidden(6, 6), seed=1, sims=2000, memory=4, **ENGINES[engine])


class Shuffled(Bet):
    def legal_moves(self):
        moves = super().legal_moves()
        return random.sample(moves, len(moves))

    def roll(self):
        return 0


class Judged(Bet):
    def roll(self):
        return 0

    def result(self):
        return self.reward if secrets.randbelow(100) else 0


class Counted(Bet):
    def roll(self):
        return next(TICKS) % self.sides


class Sealed(Bet):
    def __init__(self):
        super().__init__()
        self.dice = random.SystemRandom()


@pytest.mark.parametrize("engine", ["uct", "solver"])
@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (Shuffled, r"legal_moves\(\) draws random numbers"),
        (Judged, r"result\(\) draws random numbers"),
        (Counted, "state shared by copies"),
        (Sealed, "random generator"),
    ],
)
def test_other_kinds_of_chance_are_named(patient, kind, words, engine):
    with pytest.raises(BrokenGame, match=words):
        search(kind(), seed=1, sims=100, memory=4, **ENGINES[engine])


class Sure(Bet):
    def roll(self):
        return 0


class Hashed(Sure):
    """Draws its hash keys when they are first needed, and again in each copy."""

    def __init__(self, *args):
        super().__init__(*args)
        self.keys, self.key = defaultdict(lambda: random.getrandbits(64)), 0

    def play(self, move):
        self.key ^= self.keys[self.idle, move]
        super().play(move)


class Reseeded(Held):
    def roll(self):
        self.cup["dice"][0].seed(2)  # whose first roll is 0
        return super().roll()


@dataclass(eq=False)
class Token:
    name: str
    serial: int = field(default_factory=lambda: next(TICKS))


class Opaque(Sure):
    """No move equals its own copy, and the board is an array."""

    def __init__(self, *args):
        super().__init__(*args)
        self.board = np.zeros((3, 3))

    def legal_moves(self):
        return [(Token(name), self.board.copy(), float("nan")) for name in super().legal_moves()]

    def play(self, move):
        self.board[self.idle % 3] += 1
        super().play(move[0].name)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("kind", [Sure, Hashed, Reseeded, Opaque])
def test_a_game_without_chance_is_searched_as_ever(monkeypatch, kind, engine):
    monkeypatch.setattr(audit, "TRIAL_SECONDS", 0.005)
    found, plain = (search(each(6, 2), seed=1, sims=60, memory=4, **ENGINES[engine]) for each in (kind, Sure))
    assert [child[1:8] for child in found.children] == [child[1:8] for child in plain.children]


def test_the_checks_add_few_moves_though_an_evaluator_draws(monkeypatch):
    played = []

    class Idle(Sure):
        def play(self, move):
            played.append(move)
            super().play(move)

    def moves_played():
        played.clear()
        search(
            Idle(6, 40),
            evaluator=lambda game: ([1, 1], random.random()),
            lambda_=1,
            sims=600,
            memory=4,
            seed=1,
        )
        return len(played)

    checked = moves_played()
    monkeypatch.setattr(audit.Audit, "check", lambda *_, **__: None)
    assert checked < 1.25 * moves_played()
