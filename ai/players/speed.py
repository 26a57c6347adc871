"""Times a search."""

import time
from typing import NamedTuple

from ...games import Game
from .engine import Engine
from .spec import Spec


class Speed(NamedTuple):
    game: str
    size: tuple[int, int]
    engine: str
    threads: int
    sims: int
    seconds: float
    cpu_seconds: float  # of all threads, from asking for the search to having its answer
    sims_per_second: float


def measure(game: Game, spec: Spec) -> Speed:
    """Compiling is not counted."""
    engine = Engine(spec)
    engine.prepare(game)
    began = time.process_time()
    found = engine.analyze(game)
    cpu_seconds, threads = time.process_time() - began, engine.settings(game).threads
    size = (game.width, game.height)
    return Speed(game.name, size, spec.name, threads, found.sims, found.seconds, cpu_seconds, found.rate)
