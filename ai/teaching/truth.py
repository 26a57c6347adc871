"""The true value of each move, in games small enough to try every line of."""

from collections.abc import Callable, Hashable
from typing import Any

from ...games import TicTacToe, reward_for
from .nim import Nim
from .positions import AnyGame, after, is_over

OUTCOMES = {1.0: "win", 0.5: "draw", 0.0: "loss"}

# The games that are that small, each with what tells its positions apart.
KEYS: dict[type, Callable[[Any], Hashable]] = {
    TicTacToe: lambda game: (*game.board(), game.to_move),
    Nim: lambda game: (game.stones, game.to_move),
}
_values: dict[Hashable, float] = {}


def true_values(game: AnyGame) -> dict[Any, float] | None:
    """What the mover gets from each move if both sides then play perfectly. None for a larger game."""
    if type(game) not in KEYS:
        return None
    return {move: reward_for(game.to_move, _value(after(game, [move]))) for move in game.legal_moves()}


def _value(game: AnyGame) -> float:
    """For the first player."""
    key = KEYS[type(game)](game)
    if key not in _values:
        _values[key] = game.result() if is_over(game) else _best(game)
    return _values[key]


def _best(game: AnyGame) -> float:
    best = 0.0
    for move in game.legal_moves():
        best = max(best, reward_for(game.to_move, _value(after(game, [move]))))
        if best == 1:
            break
    return reward_for(game.to_move, best)
