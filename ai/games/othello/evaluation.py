"""Estimates the final disc difference of a position, as a sum of learned weights."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from ....games.native import I32, U16, Array, Span, Struct, bind, kernel, struct
from ....games.native.bits import popcount
from ....games.othello.position import open_squares
from .patterns import EMPTIES, OTHER_MOVES, OWN_MOVES, PATTERNS, STARTS, TABLE_SIZE, row_numbers, twins

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
DISC = 2**16  # weights are integers, which add up faster than floats
FILE_STEP = DISC // 8  # the file holds each in one byte
PATTERN_COUNT = len(PATTERNS)
FEATURES = PATTERN_COUNT + 3


@kernel
def empty_count(own: int, other: int) -> int:
    return 64 - popcount(own | other)


@struct
class Evaluation(Struct):
    weights: Span[I32]  # one table for each stage of the game
    tables: Annotated[Array[I32], 65]  # where the stage's table begins, by empty squares
    starts: Annotated[Array[I32], FEATURES]  # where each feature's weights begin in a table
    numbers: Annotated[Array[U16], FEATURES]  # how each feature read in the last position
    rows: Annotated[Array[U16], 8 * 256 * PATTERN_COUNT]  # see `row_numbers`

    def lead(self, own: int, other: int) -> float:
        """By how many discs the player to move, who has `own`, should win."""
        for index in range(PATTERN_COUNT):
            number = 0
            for row in range(8):
                number += 2 * self.rows[(256 * row + (own >> 8 * row & 255)) * PATTERN_COUNT + index]
                number += self.rows[(256 * row + (other >> 8 * row & 255)) * PATTERN_COUNT + index]
            self.numbers[index] = number
        empties = empty_count(own, other)
        self.numbers[PATTERN_COUNT] = popcount(open_squares(own, other))
        self.numbers[PATTERN_COUNT + 1] = popcount(open_squares(other, own))
        self.numbers[PATTERN_COUNT + 2] = empties
        table, total = self.tables[empties], 0
        for index in range(FEATURES):
            total += self.weights[table + self.starts[index] + self.numbers[index]]
        return min(max(total, -64 * DISC), 64 * DISC) / DISC


def use_weights(evaluation: Any, weights: Any) -> None:
    """`weights` has a row for each stage, the end of the game first. The stages are equally long."""
    bind(evaluation.weights, weights)
    np.ctypeslib.as_array(evaluation.rows)[:] = row_numbers().ravel()
    evaluation.starts[:] = (*STARTS, OWN_MOVES, OTHER_MOVES, EMPTIES)
    evaluation.tables[:] = [min(empties, 59) * len(weights) // 60 * TABLE_SIZE for empties in range(65)]


def save_weights(path: Path, weights: Any) -> None:
    """Of each set of twins only the lowest is kept: the zeros in place of the rest take no room."""
    steps = np.clip(np.rint(weights / FILE_STEP), -127, 127) * (twins() == np.arange(TABLE_SIZE))
    np.savez_compressed(path, steps=steps.astype(np.int8))


@cache
def load_weights(path: Path = WEIGHTS_FILE) -> Any:
    with np.load(path) as file:
        return file["steps"].take(twins(), axis=1) * np.int32(FILE_STEP)
