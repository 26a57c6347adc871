"""Go's knowledge, as the search sees it."""

import math
from functools import cache
from pathlib import Path
from typing import Annotated, Self

import numpy as np

from ....games import Go
from ....games.go.board import POINTS
from ....games.go.position import GoPosition
from ....games.native import F32, F64, I16, I32, Array, Random, Span, Struct, bind, kernel, struct
from ....games.native.bits import copy_items
from ....games.position import BLACK, PASS_CODE, Moves, Trace
from ...mcts.guided import Guide, Ratings
from .features import GRID, WINDOW, Features
from .playout import Playout
from .shapes import good_shapes

OWNERSHIP_PLAYOUTS = 32  # at the root, to tell the priors who is likely to own each point
MARGIN_SHARE = 0.06  # of a reward goes by the margin, so that a decided game is still played well
# Playouts, and so the network, know little of the opening. This is added to a score, by line from the edge.
OPEN_SPACE = (0.0, -2.5, -1.5, 1.0, 1.0, 0.0, 0.0)
EVEN_SHARE = 0.03  # of the priors is spread evenly, as the network has blind spots

WEIGHTS_FILE = Path(__file__).with_name("priors.npz")
HIDDEN = 64
UNIT = 1024
Units = Annotated[Array[I16], HIDDEN]


@struct
class Network(Struct):
    """The priors. A move's score is its facts' `direct` weights, plus one hidden layer over their rows."""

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


@kernel
def allowance(position: GoPosition, handicap: int) -> float:
    """The lead that Black is expected to have while the handicap still tells."""
    return (handicap - 1) * (4 + 0.2 * position.width) * _still_tells(position, handicap)


@kernel
def _still_tells(position: GoPosition, handicap: int) -> float:
    """From 1 at the start of a handicap game, to 0 once just over half the board is played."""
    return max(0.0, 1.0 - position.move_count / (0.55 * position.width * position.height)) * (handicap > 1)


@kernel
def _reward(lead: float, width: int) -> float:
    won = 0.5 if lead == 0 else 1.0 * (lead > 0)
    by_margin = 0.5 + 0.5 * lead / (abs(lead) + width)
    return won + MARGIN_SHARE * (by_margin - won)


@struct
class GoGuide(Guide[GoPosition]):
    handicap: I32
    allowance: F64
    ownership: Annotated[Array[I32], POINTS]  # of the playouts at the root, Black's less White's
    points: I32
    tallied: I32  # playouts in `tally`, which is for training to read and reset
    tally: Annotated[Array[I32], POINTS]  # as `ownership`, of the search's own playouts
    playout: Playout
    features: Features
    network: Network
    random: Random
    trace: Trace

    def start(self, position: GoPosition) -> None:
        self.points = position.point_count()
        self.allowance = allowance(position, self.handicap)
        # A playout throws away a lead far more often than a player does.
        self.understatement = _still_tells(position, self.handicap)
        self.random.seed(position.move_count)
        for point in range(self.points):
            self.ownership[point] = 0
        for _ in range(OWNERSHIP_PLAYOUTS):
            self._set_board(position)
            self.trace.count = 0
            self.playout.finish(self.random, self.trace)
            self._add_owners(self.ownership)

    def _add_owners(self, totals: Array[int]) -> None:
        """After a playout. An empty point goes to the colour all round it, and the border to nobody."""
        stones, stride = self.playout.board.stones, self.playout.board.stride
        for point in range(stride, self.playout.board.point_count() - stride):
            around = stones[point - stride] & stones[point - 1] & stones[point + 1] & stones[point + stride]
            owner = stones[point] or around
            totals[point] += (owner & 1) - (owner >> 1)

    def copy_from(self, other: Self) -> None:
        self.allowance = other.allowance
        copy_items(self.ownership, other.ownership, other.points)

    def _set_board(self, position: GoPosition) -> None:
        self.playout.board.copy_from(position)
        self.playout.board.move_count = 0  # nothing here needs the history, so ladders need not copy it

    def look(self, position: GoPosition) -> None:
        self._set_board(position)
        self.features.look(self.playout)

    def describe(self, code: int) -> None:
        """Put a move's facts in `features`, after `look`."""
        lead = 0 if code == PASS_CODE else self.ownership[code]
        lead = lead if self.playout.board.to_move == BLACK else -lead
        self.features.describe(
            self.playout, code, 9 * (lead + OWNERSHIP_PLAYOUTS) // (2 * OWNERSHIP_PLAYOUTS + 1)
        )

    def rate(self, position: GoPosition, ratings: Ratings, depth: int) -> None:
        ratings.list_evenly(position)
        if ratings.no_priors:
            return
        self.look(position)
        count, total = ratings.moves.count, 0.0
        for index in range(count):
            code = ratings.moves.codes[index]
            self.describe(code)
            score = self.network.score(self.features)
            if code != PASS_CODE:
                score += OPEN_SPACE[self.features.line_in_open_space(self.playout.board, code)]
            ratings.weights[index] = math.exp(min(score, 60.0))
            total += ratings.weights[index]
        for index in range(count):
            ratings.weights[index] += EVEN_SHARE * total / count + 1e-30

    def evaluate(self, position: GoPosition, random: Random, moves: Moves, trace: Trace) -> float:
        self._set_board(position)
        self.playout.finish(random, trace)
        self._add_owners(self.tally)
        self.tallied += 1
        lead = self.playout.board.area_lead(moves) - position.komi
        reward = _reward(lead - self.allowance, position.width)
        self.bias = reward - _reward(lead, position.width)
        return reward


def new_guide(game: Go) -> GoGuide:
    guide = GoGuide(handicap=game.handicap)
    guide.network.load()
    bind(guide.playout.good_shapes, good_shapes())
    bind(guide.features.offsets, np.array([down * GRID + across for across, down in WINDOW], np.int16))
    return guide
