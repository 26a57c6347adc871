"""Go: playouts with tactics and shape, and priors learned from the engine's own games."""

from typing import Any

import numpy as np

from ....games import Go
from ....games.native import bind
from .features import GRID, WINDOW
from .guide import GoGuide
from .shapes import good_shapes


def defaults(game: Go) -> dict[str, Any]:
    # Priors and playouts answer the last move, so two ways to one position are not alike.
    switches = {"playouts": True, "priors": True, "rave": True, "widening": True, "transpositions": False}
    return switches | {"c": 0.65, "width": 6, "growth": 0.3, "expand": 5, "rave_visits": 300, "caution": 0.15}


def new_guide(game: Go) -> GoGuide:
    guide = GoGuide(handicap=game.handicap)
    guide.network.load()
    bind(guide.playout.good_shapes, good_shapes())
    bind(guide.features.offsets, np.array([down * GRID + across for across, down in WINDOW], np.int16))
    return guide
