import itertools

import pytest

from mctsplay.ai.matches.openings import openings
from mctsplay.games import GAMES, Go, Gomoku, TicTacToe, create


def first(count, game, seed=1):
    return list(itertools.islice(openings(game, seed), count))


def symmetries(rows):
    for _ in range(4):
        rows = tuple("".join(column) for column in zip(*rows[::-1], strict=True))
        yield rows
        yield rows[::-1]


@pytest.mark.parametrize("name", GAMES)
def test_openings_differ_even_when_turned_and_follow_the_seed(name):
    start = create(name)
    chosen = first(40, start)
    games = [start.after(opening) for opening in chosen]
    assert len({min(symmetries(game.board())) for game in games}) == 40
    assert not any(game.is_over() for game in games)
    assert chosen[:8] == first(8, start) != first(8, start, seed=2)


def test_tictactoe_openings_are_draws_and_repeat_once_used_up():
    known = {}

    def value(game):
        if (key := "".join(game.board())) not in known:
            values = (value(game.after([move])) for move in game.sensible_moves())
            known[key] = game.result() if game.is_over() else (min if game.to_move else max)(values)
        return known[key]

    chosen = first(200, TicTacToe())
    assert len(chosen) == 200 > len(set(chosen))
    assert {value(TicTacToe().after(opening)) for opening in set(chosen) if len(opening) > 1} == {0.5}


@pytest.mark.parametrize("start", [Go(2), Go(3), Go(9, handicap=9), Go(19), Gomoku(5), Gomoku(9, "renju")])
def test_every_board_gets_playable_openings(start):
    chosen = first(10, start)
    assert not any(start.after(opening).is_over() for opening in chosen)
    assert len(set(chosen)) == 10 or start.width == 2
