"""What the guided search knows about Othello: a learned evaluation, and how to solve an ending."""

from typing import Any

from ....games import Game
from .evaluation import load_weights, use_weights
from .guide import OthelloGuide

OPENING_MOVES = 10


def new_guide(game: Game) -> OthelloGuide:
    guide = OthelloGuide(plies=1)
    use_weights(guide.lookahead.evaluation, load_weights())
    return guide


def defaults(game: Game) -> dict[str, Any]:
    whim = 0.16 if len(game.history) < OPENING_MOVES else 0.0
    # It plays every game out, because in Othello the final count is part of the result.
    manners = {"whim": whim, "resign": False}
    return {"playouts": True, "priors": True, "c": 0.7, "caution": 0.05, "final": "q"} | manners
