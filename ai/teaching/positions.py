"""The little that the views need of a position, be it one of our games or a user's own."""

import copy
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeVar

from ...games import Game
from ...games.text import printable
from ..mcts.adapters import PythonGame

AnyGame = Game | PythonGame
SameGame = TypeVar("SameGame", bound=AnyGame)


def title_of(game: AnyGame) -> str:
    return game.title if isinstance(game, Game) else type(game).__name__


def sides_of(game: AnyGame) -> Sequence[str]:
    sides = getattr(game, "sides", None)
    if isinstance(sides, Collection) and len(sides) >= 2:
        return [label(side) for side in sides]
    return ["P0", "P1"]  # a game may well have `sides` that are not its players, such as a polygon's


def label(thing: object) -> str:
    """A move or a side, on one line."""
    return " ".join(printable(thing).split())


def is_over(game: AnyGame) -> bool:
    return game.is_over() if isinstance(game, Game) else not list(game.legal_moves())


def after(game: SameGame, moves: Iterable[Any]) -> SameGame:
    """A copy with moves of the search played. A Go playout may repeat a position, so none is refused."""
    game = copy.deepcopy(game)
    for move in moves:
        if isinstance(game, Game):
            game.force(game.to_move, move)
        else:
            game.play(move)
    return game
