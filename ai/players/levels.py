"""Ten strengths for each game.

A low level has a small budget and blurred priors: it still plays moves that look natural, but misjudges
which of them matters, as a beginner does. It proves nothing, and so can overlook a threat.
"""

from typing import Any

from ...games import Game
from ..games import profile_of

SOLVING_FROM = 4
STRONGEST_FROM = 9  # these levels use whichever engine is strongest in the game
NETWORK_COST = 10  # simulations of `guided` in about the time of one of `puct`


def strongest_engine(game: object) -> str:
    """At equal time."""
    return "puct" if isinstance(game, Game) and game.size in profile_of(game).puct_sizes else "guided"


def level_settings(game: object, level: int, engine: str) -> dict[str, Any]:
    ladder = profile_of(game).levels
    sims, blur = ladder[min(level, len(ladder)) - 1]
    solves = level >= min(SOLVING_FROM, len(ladder))
    weak = {} if solves else {"solver": False, "reuse": False, "resign": False}
    return {"sims": in_like_time(sims, engine), "blur": blur} | weak


def in_like_time(sims: int, engine: str) -> int:
    """The budget of an engine that takes about as long as this many simulations of `guided`."""
    return max(1, sims // NETWORK_COST) if engine == "puct" else sims
