"""Minimax as a player: it searches one ply deeper each time, until its depth or its time is reached."""

import math
import time
from collections.abc import Callable
from functools import cache

from ....games import PASS, Game
from ..player import Control, Decision, TimeLeft
from ..spec import Spec
from ..time_control import seconds_for_move
from .minimax import MAX_DEPTH, Minimax
from .uniform import Baseline


class AlphaBeta(Baseline):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._minimax = cache(Minimax)

    def prepare(self, game: Game, on_compile: Callable[[], None] | None = None) -> None:
        self._minimax(game.name).prepare(game, on_compile)

    def choose(self, game: Game, control: Control | None = None, clock: TimeLeft | None = None) -> Decision:
        minimax, options = self._minimax(game.name), self.spec.options
        minimax.prepare(game)
        seconds = min(options.get("time", math.inf), seconds_for_move(game, clock) if clock else math.inf)
        deadline, stopped = time.perf_counter() + seconds, (control or Control()).stopped

        def give_up() -> bool:
            return stopped.is_set() or time.perf_counter() >= deadline

        moves = minimax.candidates(game)
        self._chance(game).shuffle(moves)  # the first of equally good moves is played
        moves.sort(key=lambda move: move != PASS)
        for depth in range(
            1, 1 + options.get("depth", MAX_DEPTH if "time" in options else minimax.usual_depth)
        ):
            if not (verdict := minimax.search(game, depth, moves, give_up)):
                break
            moves.insert(
                0, moves.pop(moves.index(verdict.move))
            )  # which also makes the next search prune more
            if verdict.certain or len(moves) == 1 or give_up():
                break
        return Decision(moves[0])
