"""The network on its own: it plays its likeliest move, with no search."""

import dataclasses
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from ....games import Game
from ...mcts.report import draw_index
from ...mcts.snapshot import Child, Snapshot
from ..engine import considerate_move
from ..player import Control, Decision, TimeLeft
from .uniform import Baseline

if TYPE_CHECKING:
    from ...networks.evaluator import NetworkEvaluator


class Policy(Baseline):
    def prepare(self, game: Game, on_compile: Callable[[], None] | None = None) -> None:
        from ..warmup import warm_up_network

        warm_up_network(game, self.spec.options.get("net"), on_compile)

    def choose(self, game: Game, control: Control | None = None, clock: TimeLeft | None = None) -> Decision:
        began = time.perf_counter()
        priors, value = self._network(game).policy(game)
        move = next(iter(priors))
        if temperature := self.spec.options.get("temperature"):
            move = list(priors)[draw_index(list(priors.values()), temperature, self._chance(game))]
        snapshot = Snapshot(
            game=game.name,
            engine="policy",
            formula="P, the network's prior",
            to_move=game.to_move,
            move=move,
            # The network values the position, and so the move that it would make.
            children=tuple(
                Child(each, 0, value if each == move else None, prior, 0.0, prior, prior, None, (each,))
                for each, prior in priors.items()
            ),
            root_visits=0,
            sims=0,
            seconds=time.perf_counter() - began,
            c=0.0,
        )
        snapshot = dataclasses.replace(snapshot, move=considerate_move(game, snapshot))
        return Decision(snapshot.move, snapshot)

    def _network(self, game: Game) -> "NetworkEvaluator":
        from ...networks.evaluator import NetworkEvaluator

        return NetworkEvaluator(game, self.spec.options.get("net"))
