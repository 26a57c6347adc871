"""Capturing dead stones, for a controller that will count every stone as alive."""

from collections.abc import Sequence

from ....games import PASS, Go
from .board import replayed


def capturing_move(game: Go, favourites: Sequence[str]) -> str:
    """A move towards capturing the opponent's dead stones, from `favourites` if it can be, or else a pass."""
    dead = filter(None, map(game.point_of, replayed(game, rules="chinese").dead))
    if all(game.stone_at(point) == game.to_move for point in dead):
        return PASS
    strict = replayed(game, rules="tromp-taylor")  # under which a considerate player captures them
    strict.play_on()
    strict.position.to_move = game.to_move
    pointless = strict.pointless_moves(PASS)
    if PASS not in pointless:  # no sound move would help
        return PASS
    moves = (move for move in (*favourites, *game.sensible_moves()) if move not in pointless)
    return next((move for move in moves if not game.why_illegal(move)), PASS)
