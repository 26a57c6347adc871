"""Runs a network for the search."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from ...games import Game
from ..games import profile_of
from ..games.encoder import symmetries_of
from ..mcts.evaluators import ALL_SYMMETRIES, Evaluation
from .file import INPUTS, OUTPUTS, BadNetwork, open_session, path_of


class NetworkEvaluator:
    def __init__(self, game: Game, net: str | None) -> None:
        self.encoder = profile_of(game).encoder(game)
        self._path = path_of(game, net)
        self._session = open_session(game, self._path)
        self._symmetries = symmetries_of(game.height, game.width)
        self._returns = self._symmetries.argsort()

    def encode(self, root: Any, position: Any, line: Callable[[], list[int]]) -> Hashable:
        return self._encode(root.game, position)

    def policy(self, game: Game) -> tuple[dict[str, float], float]:
        """With no search: the priors of the moves, likeliest first, and the mover's expected reward."""
        evaluation = self.evaluate([self._encode(game, game.position)], ALL_SYMMETRIES, 0)[0]
        logits = dict(zip(evaluation.codes.tolist(), evaluation.logits.tolist(), strict=True))
        moves = sorted(game.sensible_moves(), key=lambda move: -logits[game.encode(move)])
        weights = [math.exp(logits[game.encode(move)] - logits[game.encode(moves[0])]) for move in moves]
        total = sum(weights)
        return {move: weight / total for move, weight in zip(moves, weights, strict=True)}, evaluation.value

    def evaluate(self, encodings: Sequence[Any], symmetries: int, luck: int) -> list[Evaluation]:
        planes = np.frombuffer(b"".join(planes for planes, _ in encodings), np.uint8)
        planes = planes.reshape(len(encodings), self.encoder.count, -1)
        komi = np.array([komi for _, komi in encodings], np.float32)
        logits, values = self._run(planes, komi, luck)
        if symmetries > 1:
            for other in range(1, symmetries):
                more_logits, more_values = self._run(planes, komi, luck + other)
                logits, values = logits + more_logits, values + more_values
            logits, values = logits / symmetries, values / symmetries
        return [Evaluation(self.encoder.codes, *pair) for pair in zip(logits, values.tolist(), strict=True)]

    def _encode(self, root: Game, position: Any) -> tuple[bytes, float]:
        return self.encoder.planes(position), self.encoder.komi(root, position.to_move)

    def _run(self, planes: np.ndarray, komi: np.ndarray, symmetry: int) -> tuple[np.ndarray, np.ndarray]:
        symmetry %= len(self._symmetries)
        turned = planes.take(self._symmetries[symmetry, :-1], axis=2).reshape(-1, *self.encoder.shape)
        try:
            logits, values = self._session.run(OUTPUTS[:2], dict(zip(INPUTS, (turned, komi), strict=True)))
            logits = logits.take(self._returns[symmetry], axis=1)
            sound = math.isfinite(logits.sum()) and all(0 <= value <= 1 for value in values.tolist())
        except Exception as error:  # onnxruntime's errors share no base class
            raise BadNetwork(f"{self._path} cannot be run on this board: {error!s:.200}") from None
        if not sound:
            raise BadNetwork(f"{self._path} is damaged: its answers are not numbers in range")
        return logits, values
