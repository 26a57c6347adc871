"""Gomoku's knowledge: exact threats, a search of continuous fours, and a small network of line shapes."""

from typing import Any

from ....games import Game
from .guide import GomokuGuide
from .weights import install, shipped

OPENING_MOVES = 5


def new_guide(game: Game) -> GomokuGuide:
    guide = GomokuGuide()
    install(guide.network, shipped())
    return guide


def defaults(game: Game) -> dict[str, Any]:
    return {
        "playouts": True,
        "priors": True,
        "widening": True,
        "c": 0.6,
        "caution": 0.12,
        "width": 5,
        "growth": 0.3,
        "whim": 0.06 if len(game.history) < OPENING_MOVES else 0.004,
    }
