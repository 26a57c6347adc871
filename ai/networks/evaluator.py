"""Runs a network for the search."""

import math
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...games import Game
from ..games import foreign_kind, profile_of
from ..games.encoder import Encoder, symmetries_of
from ..mcts.evaluators import ALL_SYMMETRIES, Evaluation
from .file import INPUTS, BadNetwork, is_converted, open_session, path_of


def is_ready(game: Game, net: str | None) -> bool:
    """Whether there is nothing to compile or convert. One of our own files is checked, before any wait."""
    if not is_converted(game, path := path_of(game, net)):
        return False
    open_session(game, path)
    return _encoder_for(game, path).is_ready(game)


def _encoder_for(game: Game, path: Path) -> Encoder:
    return (foreign_kind(game, path.name) or profile_of(game)).encoder(game)


class NetworkEvaluator:
    def __init__(self, game: Game, net: str | None) -> None:
        self._path = path_of(game, net)
        self.encoder = _encoder_for(game, self._path)
        self.gives_lead = foreign_kind(game, self._path.name) is not None
        self.session = open_session(game, self._path)
        self._symmetries = symmetries_of(game.height, game.width)
        self._returns = self._symmetries.argsort()

    def encode(self, root: Any, position: Any, line: Callable[[], list[int]]) -> Hashable:
        return self.encoder.encode(root.game, position, line)

    def policy(self, game: Game) -> tuple[dict[str, float], float]:
        """With no search: the priors of the moves, likeliest first, and the mover's expected reward."""
        evaluation = self.evaluate([self._encoded(game)], ALL_SYMMETRIES, 0)[0]
        logits = dict(zip(evaluation.codes.tolist(), evaluation.logits.tolist(), strict=True))
        moves = sorted(game.sensible_moves(), key=lambda move: -logits[game.encode(move)])
        weights = [math.exp(logits[game.encode(move)] - logits[game.encode(moves[0])]) for move in moves]
        total = sum(weights)
        return {move: weight / total for move, weight in zip(moves, weights, strict=True)}, evaluation.value

    def ownership(self, game: Game) -> dict[str, float]:
        """The expected owner of each point, from 1 for Black to -1 for White."""
        owners = self._run(["owners"], [self._encoded(game)], 0)[0][0] * (1 - 2 * game.to_move)
        return dict(zip(map(game.decode, self.encoder.codes[:-1]), owners.tolist(), strict=True))

    def evaluate(self, encodings: Sequence[Any], symmetries: int, luck: int) -> list[Evaluation]:
        names, sums = ["logits", "value", *["lead"] * self.gives_lead], []
        for turn in range(symmetries):
            symmetry = (luck + turn) % len(self._symmetries)
            answers = self._run(names, encodings, symmetry)
            answers[0] = answers[0].take(self._returns[symmetry], axis=1)
            sums = [total + more for total, more in zip(sums, answers, strict=True)] if sums else answers
        logits, *numbers = (total / symmetries for total in sums) if symmetries > 1 else sums
        values, *leads = (each.tolist() for each in numbers)
        if not (
            math.isfinite(logits.sum() + sum(map(sum, leads))) and all(0 <= each <= 1 for each in values)
        ):
            raise BadNetwork(f"{self._path} is damaged: its answers are not numbers in range")
        return [Evaluation(self.encoder.codes, *row) for row in zip(logits, values, *leads, strict=True)]

    def _encoded(self, game: Game) -> Hashable:
        return self.encoder.encode(game.copy(), game.position, list)

    def _run(self, outputs: list[str], encodings: Sequence[Any], symmetry: int) -> list[Any]:
        planes = np.frombuffer(b"".join(planes for planes, _ in encodings), np.uint8)
        planes = planes.reshape(len(encodings), self.encoder.count, -1)
        turned = planes.take(self._symmetries[symmetry, :-1], axis=2).reshape(-1, *self.encoder.shape)
        komi = np.array([komi for _, komi in encodings], np.float32)
        try:
            answers = self.session.run(outputs, dict(zip(INPUTS, (turned, komi), strict=True)))
            if outputs[0] == "logits" and answers[0].shape != (len(encodings), len(self.encoder.codes)):
                raise ValueError("it rates another number of moves")
        except Exception as error:  # onnxruntime's errors share no base class
            raise BadNetwork(f"{self._path} cannot be run on this board: {error!s:.200}") from None
        return answers
