"""Ten strengths for each game.

A low level has a small budget and blurred priors: it still plays moves that look natural, but misjudges
which of them matters, as a beginner does. It proves nothing, and so can overlook a threat.
"""

from typing import Any

from ...games import Game

SOLVING_FROM = 4
STRONGEST_FROM = 9  # these levels use whichever engine is strongest in the game

NETWORK_BOARDS = {("go", 9)}  # the games and sizes in which that is `puct`
NETWORK_COST = 10  # simulations of `guided` in the time of one of `puct`, in Go

# Simulations of `guided` a move, and blur. Each doubling gains less than the last, so the steps widen.
LEVELS: dict[str, tuple[tuple[int, float], ...]] = {
    "go": (
        (2, 2.5), (6, 2.0), (14, 1.5), (32, 1.0), (85, 0.5),
        (300, 0), (1200, 0), (4500, 0), (13_000, 0), (70_000, 0),
    ),
    "othello": (
        (1, 6.0), (2, 3.2), (5, 2.1), (5, 2.0), (9, 1.3),
        (40, 0.5), (350, 0), (3000, 0), (30_000, 0), (600_000, 0),
    ),
    "gomoku": (
        (1, 2.5), (5, 1.5), (24, 0.9), (8, 1.2), (30, 0.7),
        (120, 0.3), (600, 0), (3500, 0), (25_000, 0), (300_000, 0),
    ),
    "tictactoe": ((3, 0), (17, 0), (5000, 0)),  # the third is perfect, and so are all above it
}  # fmt: skip
OTHER_GAMES = tuple((4**power, 0.0) for power in range(1, 11))


def strongest_engine(game: object) -> str:
    """At equal time."""
    return "puct" if isinstance(game, Game) and (game.name, game.size) in NETWORK_BOARDS else "guided"


def level_settings(game: object, level: int, engine: str) -> dict[str, Any]:
    ladder = LEVELS.get(getattr(game, "name", ""), OTHER_GAMES)
    sims, blur = ladder[min(level, len(ladder)) - 1]
    solves = level >= min(SOLVING_FROM, len(ladder))
    weak = {} if solves else {"solver": False, "reuse": False, "resign": False}
    return {"sims": in_like_time(sims, engine), "blur": blur} | weak


def in_like_time(sims: int, engine: str) -> int:
    """The budget of an engine that takes about as long as this many simulations of `guided`."""
    return max(1, sims // NETWORK_COST) if engine == "puct" else sims
