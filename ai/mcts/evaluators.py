"""What gives `puct` its priors and values: the interface, its cache, and a user's own function."""

import copy
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from ...games import IllegalMove
from ...games.position import Position
from .adapters import BrokenEvaluator, CompiledAdapter, GameAdapter

LEAST_PRIOR = 1e-30
ALL_SYMMETRIES = 8  # the ways to turn and mirror a board


class Evaluation(NamedTuple):
    codes: np.ndarray  # moves; every legal one is among them
    logits: np.ndarray  # the logarithms of their priors, give or take a constant
    value: float  # the expected reward of the player to move
    lead: float | None = None  # the final margin that this player can expect, in points


class Evaluator(Protocol):
    gives_lead: bool  # then it is also asked about finished games

    def encode(self, root: GameAdapter, position: Position, line: Callable[[], list[int]]) -> Hashable:
        """All that the evaluation of an unfinished position depends on. `line` lists the moves to it."""
        ...

    def evaluate(self, encodings: Sequence[Any], symmetries: int, luck: int) -> list[Evaluation]:
        """Each is the mean over this many symmetries of the board, picked by `luck`. Threads share it."""
        ...


class Cache:
    """The evaluations that were last used, within a limit in bytes. Threads may share it."""

    def __init__(self, limit: int) -> None:
        self._room, self._lock = limit, threading.Lock()
        self._evaluations: OrderedDict[Hashable, Evaluation] = OrderedDict()

    def get(self, encoding: Hashable) -> Evaluation | None:
        with self._lock:
            if evaluation := self._evaluations.get(encoding):
                self._evaluations.move_to_end(encoding)
        return evaluation

    def put(self, encoding: Hashable, evaluation: Evaluation) -> None:
        with self._lock:
            if self._evaluations.setdefault(encoding, evaluation) is evaluation:
                self._room -= _cost(evaluation)
            while self._room < 0:
                self._room += _cost(self._evaluations.popitem(last=False)[1])


def _cost(evaluation: Evaluation) -> int:
    """Roughly, with its encoding: each point has its planes and a logit."""
    return 600 + 24 * len(evaluation.logits)


class FunctionEvaluator:
    """The function takes a game of its own, and returns priors and a value.

    The priors are a mapping from moves, or a sequence in the order of `legal_moves()`.
    """

    gives_lead = False

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def encode(self, root: GameAdapter, position: Position, line: Callable[[], list[int]]) -> Hashable:
        return root, tuple(line())

    def evaluate(self, encodings: Sequence[Any], symmetries: int, luck: int) -> list[Evaluation]:
        return [self._evaluation(root.along(line)) for root, line in encodings]

    def _evaluation(self, adapter: GameAdapter) -> Evaluation:
        answer = self._function(copy.deepcopy(adapter.game))
        try:
            priors, value = answer
            value = float(value)
        except (TypeError, ValueError, OverflowError):
            raise BrokenEvaluator(
                f"the evaluator must return priors and a value, not {answer!r:.80}"
            ) from None
        if not 0 <= value <= 1:
            raise BrokenEvaluator(
                f"the evaluator's value must be the mover's expected reward, from 0 to 1, not {value}"
            )
        codes = adapter.legal_codes()
        weights = _weights(priors, codes, adapter)
        if weights is None or weights.shape != (len(codes),):
            raise BrokenEvaluator(
                f"the evaluator's priors must map moves to numbers, or list {len(codes)} numbers "
                f"in the order of legal_moves(), not {priors!r:.80}"
            )
        if not (np.isfinite(weights).all() and weights.min() >= 0):
            raise BrokenEvaluator("the evaluator's priors must be finite, and 0 or more")
        if not weights.any():
            raise BrokenEvaluator(f"the evaluator's priors give no weight to any legal move: {priors!r:.80}")
        return Evaluation(np.array(codes), np.log(weights + LEAST_PRIOR), value)


def _weights(priors: Any, codes: list[int], adapter: GameAdapter) -> np.ndarray | None:
    if isinstance(priors, Mapping):
        by_code = {}
        for move, prior in priors.items():
            try:
                by_code[adapter.code_of(move)] = prior
            except (IllegalMove, AttributeError):
                # An illegal move is masked. Only our own games can tell it from no move at all.
                if isinstance(adapter, CompiledAdapter):
                    raise BrokenEvaluator(
                        f"the evaluator's priors name {move!r:.40}, which is no move"
                    ) from None
        priors = [by_code.get(code, 0) for code in codes]
    try:
        return np.array(priors, float)
    except (TypeError, ValueError, OverflowError):
        return None
