import random

import pytest

from mctsplay.games import BLACK, WHITE, Go, create


@pytest.fixture
def diagram():
    """Makes a game from rows of X, O and dots, top row first."""

    def make(text, to_move=BLACK, kind=Go, **options):
        rows = text.split()
        game = kind(size=(len(rows[0]), len(rows)), **options)
        stones = {
            game.move_at((column, row)): BLACK if mark == "X" else WHITE
            for row, marks in enumerate(rows)
            for column, mark in enumerate(marks)
            if mark in "XO"
        }
        game.set_up(stones, to_move)
        return game

    return make


@pytest.fixture
def random_game():
    """Plays random sensible moves to the end, passing only when there is no other."""

    def play(name, seed, limit=400, **options):
        game, choices = create(name, **options), random.Random(seed)
        while not game.is_over() and len(game.history) < limit:
            game.play(choices.choice([move for move in game.sensible_moves() if move != "pass"] or ["pass"]))
        return game

    return play
