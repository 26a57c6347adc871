"""Policy and value networks: what they see of each game, their files, and running them."""

import importlib
import os
from typing import TYPE_CHECKING, Any

from ...games import Game

if TYPE_CHECKING:
    from .sights.sight import Sight

# onnxruntime reads this as it loads. Otherwise it stores a device id, and reports to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# The network and the rules, and nothing else that we know of a game.
ALPHAZERO = {
    "lambda": 0.0,
    "trust": 0.0,
    "solver": False,
    "rave": False,
    "whim": 0.0,
    "c": 0.8,
    "caution": 0.1,
}

# Over `guided`'s settings: those that won matches with the shipped networks.
PUCT = {"priors": True, "widening": False, "transpositions": True, "expand": 1, "c": 0.8, "caution": 0.1}
PUCT_BY_GAME: dict[str, dict[str, Any]] = {
    "go": {"lambda": 0.3, "trust": 0.0, "c": 0.5, "caution": 0.08, "rave": False},
    "othello": {"lambda": 0.8, "trust": 0.7, "plies": 4, "c": 0.4, "caution": 0.05, "final": "visits"},
    "gomoku": {"lambda": 0.45, "trust": 0.35, "c": 0.55},
}

SIGHTS = {
    "go": "go:GoSight",
    "othello": "othello:OthelloSight",
    "gomoku": "rows:RowsSight",
    "tictactoe": "rows:RowsSight",
}


def defaults(game: object) -> dict[str, Any]:
    return PUCT | PUCT_BY_GAME.get(game.name if isinstance(game, Game) else "", {})


def sight_for(game: Game) -> "Sight":
    """A game that has no sight of its own shows a network its stones and its legal moves."""
    module, name = SIGHTS.get(game.name, "sight:Sight").split(":")
    return getattr(importlib.import_module(f".sights.{module}", __package__), name)(game)
