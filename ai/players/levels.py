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

# Simulations of `guided` a move, and blur.
LEVELS: dict[str, tuple[tuple[int, float], ...]] = {
    "go": (
        (4, 2.0), (16, 1.2), (50, 0.8), (140, 0.4), (350, 0),
        (900, 0), (2500, 0), (7000, 0), (20_000, 0), (70_000, 0),
    ),
    "othello": (
        (1, 6.0), (2, 3.0), (6, 1.8), (12, 1.0), (50, 0.4),
        (300, 0), (1500, 0), (10_000, 0), (80_000, 0), (600_000, 0),
    ),
    "gomoku": (
        (1, 2.5), (8, 1.2), (60, 0.5), (20, 0.8), (100, 0.3),
        (500, 0), (2500, 0), (12_000, 0), (60_000, 0), (300_000, 0),
    ),
    "tictactoe": ((3, 0), (10, 0), (35, 0), (5000, 0)),  # the fourth is perfect, and so are all above it
}  # fmt: skip
OTHER_GAMES = tuple((4**power, 0.0) for power in range(1, 11))


def strongest_engine(game: object) -> str:
    """At equal time."""
    return "puct" if isinstance(game, Game) and (game.name, game.size) in NETWORK_BOARDS else "guided"


def level_settings(game: object, level: int, engine: str) -> dict[str, Any]:
    ladder = LEVELS.get(getattr(game, "name", ""), OTHER_GAMES)
    sims, blur = ladder[min(level, len(ladder)) - 1]
    weak = {"solver": False, "reuse": False, "resign": False} if level < SOLVING_FROM else {}
    return {"sims": in_like_time(sims, engine), "blur": blur} | weak


def in_like_time(sims: int, engine: str) -> int:
    """The budget of an engine that takes about as long as this many simulations of `guided`."""
    return max(1, sims // NETWORK_COST) if engine == "puct" else sims
