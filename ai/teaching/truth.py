"""The true value of each move, in games small enough to try every line of."""

from collections.abc import Hashable
from typing import Any

from ...games import Game, reward_for
from ..games import profile_of
from .nim import Nim
from .positions import AnyGame, after, is_over

OUTCOMES = {1.0: "win", 0.5: "draw", 0.0: "loss"}

_values: dict[Hashable, float] = {}


def true_values(game: AnyGame) -> dict[Any, float] | None:
    """What the mover gets from each move if both sides then play perfectly. None for a larger game."""
    if not (type(game) is Nim or profile_of(game).solvable):
        return None
    return {move: reward_for(game.to_move, _value(after(game, [move]))) for move in game.legal_moves()}


def _value(game: AnyGame) -> float:
    """For the first player."""
    key = (game.name, *game.board(), game.to_move) if isinstance(game, Game) else repr(game)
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
