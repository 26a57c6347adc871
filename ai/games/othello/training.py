"""Learns the evaluation from nothing, by playing against itself.

Each game is played by a shallow search, with some moves at random, and solved near its end. Each of its
positions is then nudged towards what the searches from there on found: TD(λ). The guide reads the
`weights.npz` that lies beside this file.
"""

import math
import time
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import numpy as np

from ....games.native import F32, F64, I8, I32, U64, Array, Random, Span, Struct, bind, compiled, struct
from ....games.native.bits import lowest_bit, nth_bit, popcount
from ....games.othello.game import Othello
from ....games.othello.position import after, open_squares
from .evaluation import DISC, FEATURES, TABLE_SIZE, empty_count, twins, use_weights
from .lookahead import BEYOND, UNLIMITED, Lookahead


class Round(NamedTuple):
    games: int
    stages: int  # few at first, so that a rare pattern starts from what it was worth in nearby stages
    depth: int
    solved_from: int  # empty squares
    memory: int  # past updates that a weight still counts: the more, the smaller its steps


ROUNDS = (
    Round(40_000, 1, 1, 6, 0),
    Round(160_000, 1, 1, 6, 300),
    Round(300_000, 3, 1, 7, 300),
    Round(500_000, 6, 1, 8, 500),
    Round(500_000, 12, 2, 9, 500),
    Round(167_000, 12, 2, 10, 30_000),
)

LONGEST_RANDOM_OPENING = 12
RANDOM_SHARE = 0.06  # of later moves: a search must also judge the positions that bad moves lead to
LAMBDA = 0.7
FIRST_STEP = 0.015


@struct
class Lesson(Struct):
    """One position of a game."""

    own: U64
    other: U64
    score: F64
    follows: I8  # the next position's score counts for this one's times this: 1, -1, or 0 for not at all


@struct
class Learner(Struct):
    lookahead: Lookahead
    random: Random
    twins: Span[I32]  # leads round each set of places that share a weight
    updates: Span[F32]  # by weight
    lessons: Annotated[Array[Lesson], 60]

    def play(self, own: int, other: int, depth: int, solved_from: int) -> int:
        """Fill in the lessons of one game, and return how many there are."""
        self.lookahead.era += 1
        count, opening = 0, self.random.below(LONGEST_RANDOM_OPENING + 1)
        while open_squares(own, other) and empty_count(own, other) > 1:
            moves, empties = open_squares(own, other), empty_count(own, other)
            lesson, solved = self.lessons[count], empties <= solved_from
            lesson.own, lesson.other, lesson.follows = own, other, 0 if solved else -1
            lesson.score = self.lookahead.search(own, other, empties if solved else depth, -BEYOND, BEYOND)
            square = self.lookahead.frames[0].best_square
            if count < opening or self.random.fraction() < RANDOM_SHARE:
                square, lesson.follows = lowest_bit(nth_bit(moves, self.random.below(popcount(moves)))), 0
            own, other = after(own, other, square)
            if not open_squares(own, other):
                own, other, lesson.follows = other, own, -lesson.follows
            count += 1
        self.lessons[count - 1].follows = 0
        return count

    def learn(self, lesson: Lesson, target: float) -> float:
        """Move a position's estimate towards the target, and return how far off it was."""
        evaluation = self.lookahead.evaluation
        error = target - evaluation.lead(lesson.own, lesson.other)
        table = evaluation.tables[empty_count(lesson.own, lesson.other)]
        for index in range(FEATURES):
            first = evaluation.starts[index] + evaluation.numbers[index]
            updates = self.updates[table + first] + 1
            step = error * (FIRST_STEP * DISC) / math.sqrt(1 + updates / 16)
            weight = evaluation.weights[table + first] + int(step)
            place = self.twins[first]
            while True:
                evaluation.weights[table + place], self.updates[table + place] = weight, updates
                if place == first:
                    break
                place = self.twins[place]
        return error


@compiled
def _practise(learner: Learner, start: Any, games: int, depth: int, solved_from: int) -> float:
    """Play and learn, and return the root mean square of the errors."""
    squares, positions = 0.0, 0
    for _ in range(games):
        count, target = learner.play(start.black, start.white, depth, solved_from), 0.0
        for index in range(count - 1, -1, -1):
            lesson = learner.lessons[index]
            later = lesson.follows * target if lesson.follows else lesson.score
            target = (1 - LAMBDA) * lesson.score + LAMBDA * later
            squares += learner.learn(lesson, target) ** 2
        positions += count
    return math.sqrt(squares / positions)


def _rings() -> Any:
    """For each place in a table, the next of its twins, and after the last the first."""
    order = np.argsort(twins(), kind="stable")
    lowest, rings = twins()[order], np.empty_like(twins())
    rings[order] = np.where(np.roll(lowest, -1) == lowest, np.roll(order, -1), lowest)
    return rings


def train(share: float = 1.0, seed: int = 1, report: Callable[[str], None] = print) -> Any:
    """The weights after this share of each round's games."""
    learner = Learner()
    learner.random.seed(seed)
    learner.lookahead.allowance = UNLIMITED
    bind(learner.twins, _rings())
    weights, updates = np.zeros((1, TABLE_SIZE), np.int32), np.zeros((1, TABLE_SIZE), np.float32)
    for games, stages, depth, solved_from, memory in ROUNDS:
        split = stages // len(weights)
        weights, updates = weights.repeat(split, 0), np.minimum(updates / split, memory).repeat(split, 0)
        use_weights(learner.lookahead.evaluation, weights)
        bind(learner.updates, updates)
        games = math.ceil(share * games)
        error = _practise(learner, Othello().position, games, depth, solved_from)
        report(f"{games:,} games at depth {depth}: off by {error:.2f} discs ({time.process_time():.0f} s)")
    return weights
