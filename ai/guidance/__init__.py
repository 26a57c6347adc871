"""What the guided search knows about each game.

A game's package has `new_guide(game)`, and `defaults(game)`: the settings that won its matches.
"""

import importlib
from typing import Any

from ...games import Game
from ..mcts.guide import Guide

PACKAGES: dict[str, str] = {"go": "go", "gomoku": "gomoku", "othello": "othello"}  # by game

# For every other game, tic-tac-toe and users' own among them.
GENERAL_DEFAULTS = {"solver": True, "transpositions": True, "reuse": True}


def defaults(game: object) -> dict[str, Any]:
    package = _package(game)
    return GENERAL_DEFAULTS | (package.defaults(game) if package else {})


def new_guide(game: object) -> Guide:
    package = _package(game)
    return package.new_guide(game) if package else Guide()


def _package(game: object) -> Any:
    name = PACKAGES.get(game.name) if isinstance(game, Game) else None
    return name and importlib.import_module(f".{name}", __package__)
