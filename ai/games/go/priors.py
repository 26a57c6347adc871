"""The priors: a small network that scores one move from its facts."""

from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np

from ....games.native import F32, I16, Array, Span, Struct, bind, struct
from .features import Features

WEIGHTS_FILE = Path(__file__).with_name("priors.npz")
HIDDEN = 64
UNIT = 1024
Units = Annotated[Array[I16], HIDDEN]


@struct
class Network(Struct):
    """A move's score is its facts' `direct` weights, plus one hidden layer over their rows."""

    direct: Span[F32]  # by row
    hidden: Span[Units]  # by row, in whole multiples of 1 / UNIT; row 0, which no fact uses, is zero
    output: Units
    sums: Units

    def load(self) -> None:
        direct, hidden, output = _in_whole_numbers()
        bind(self.direct, direct)
        bind(self.hidden, hidden)
        np.frombuffer(self.output, np.int16)[:] = output  # pyright: ignore

    def score(self, features: Features) -> float:
        score, total = 0.0, 0
        for unit in range(HIDDEN):
            self.sums[unit] = 0
        for index in range(features.row_count):
            row = features.rows[index]
            score += self.direct[row]
            for unit in range(HIDDEN):
                self.sums[unit] += self.hidden[row][unit]
        for unit in range(HIDDEN):
            total += max(self.sums[unit], 0) * self.output[unit]
        return score + total / UNIT**2


@cache
def shipped_weights() -> dict[str, np.ndarray]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


@cache
def _in_whole_numbers() -> tuple[np.ndarray, ...]:
    weights = shipped_weights()
    return weights["direct"], *(
        np.rint(weights[name] * UNIT).astype(np.int16) for name in ("hidden", "output")
    )
