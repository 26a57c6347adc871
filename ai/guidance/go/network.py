"""The priors: a small network that scores one move from its facts."""

from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np

from ....games.native import F32, I32, Array, Span, Struct, bind, struct
from .features import Features

WEIGHTS_FILE = Path(__file__).with_name("priors.npz")
HIDDEN = 64


@struct
class Network(Struct):
    """A move's score is its facts' `direct` weights, plus one hidden layer over their rows."""

    direct: Span[F32]  # by row
    hidden: Span[F32]  # HIDDEN for each row; row 0, which no fact uses, is zero
    output: Span[F32]
    sums: Annotated[Array[F32], HIDDEN]
    width: I32  # HIDDEN, where the compiler cannot see it: it would unroll the loops and not vectorise them

    def load(self, weights: dict[str, np.ndarray]) -> None:
        for name, array in weights.items():
            bind(getattr(self, name), array.reshape(-1))
        self.width = HIDDEN

    def score(self, features: Features) -> float:
        rows, count, sums, hidden = features.rows, features.row_count, self.sums, self.hidden
        rows[count] = 0
        score = 0.0
        for index in range(count):
            score += self.direct[rows[index]]
        for unit in range(HIDDEN):
            sums[unit] = 0.0
        for index in range(count):
            first = rows[index] * HIDDEN
            for unit in range(self.width):
                sums[unit] += hidden[first + unit]
        total = 0
        for unit in range(self.width):  # in fixed point, as a sum of floats does not vectorise
            total += int(max(sums[unit], 0.0) * self.output[unit] * 65536.0)
        return score + total / 65536.0


@cache
def shipped_weights() -> dict[str, np.ndarray]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
