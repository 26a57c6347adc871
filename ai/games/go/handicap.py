"""A network in a handicap game of Go, where at the real komi it would find every move equally won or lost."""

from collections.abc import Callable, Sequence
from typing import Any

from ....games import WHITE, Go, reward_for
from ...mcts.evaluators import ALL_SYMMETRIES, Evaluation, Evaluator
from .guide import allowance

SUREST = 1e-7  # the nearest that a 32-bit value comes to 1


class EvenedNetwork:
    """Adds the handicap's allowance to the komi."""

    def __init__(self, network: Evaluator) -> None:
        self._network = network

    def encode(self, root: Any, position: Any, line: Callable[[], list[int]]) -> tuple[bytes, float]:
        real: Any = self._network.encode(root, position, line)
        planes, komi = real
        given = allowance(root.game.position, root.game.handicap)
        return planes, komi + (given if position.to_move == WHITE else -given)

    def evaluate(self, encodings: Sequence[Any], symmetries: int, luck: int) -> list[Evaluation]:
        return self._network.evaluate(encodings, symmetries, luck)

    def head_start(self, root: Any) -> float:
        """How many times better Black's odds are at the real komi.

        The network's odds grow by a like factor with each point of komi, so the root's answer serves the
        leaves below it, and none is evaluated twice.
        """
        encodings = [each.encode(root, root.position, list) for each in (self._network, self)]
        if encodings[0] == encodings[1]:
            return 1.0
        real, evened = (
            min(max(reward_for(root.position.to_move, evaluation.value), SUREST), 1 - SUREST)
            for evaluation in self.evaluate(encodings, ALL_SYMMETRIES, 0)
        )
        return real / (1 - real) * (1 - evened) / evened


def adapt_network(game: Go, network: Evaluator) -> tuple[Evaluator, Callable[[Any], float]]:
    evened = EvenedNetwork(network)
    return (evened, evened.head_start) if game.handicap else (network, lambda root: 1.0)
