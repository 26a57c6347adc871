"""Estimates the final disc difference of a position, as a sum of learned weights.

A pattern is a group of squares. It reads as a number in base 3, one digit a square: 0 empty, 1 the
opponent's, 2 the mover's. That number picks a weight, which all symmetries of the pattern's shape share.
"""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from ....games.native import I32, U16, Array, Span, Struct, bind, kernel, struct
from ....games.native.bits import popcount
from ....games.othello.position import open_squares

SHAPES = (
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7 a1 h8",
    "c1 d2 e3 f4 g5 h6 b1 h7",
    "d1 e2 f3 g4 h5 c1 h6",
    "e1 f2 g3 h4 d1 h5",
    "c3 d3 c4 d4 e5 f5 e6 f6",
)


def _images(shape: str) -> list[tuple[int, ...]]:
    """A shape's squares under each of the board's eight symmetries, itself first."""
    squares = [8 * (int(name[1]) - 1) + "abcdefgh".index(name[0]) for name in shape.split()]
    turned = [square % 8 * 8 + square // 8 for square in squares]
    return [tuple(each ^ flip for each in base) for base in (squares, turned) for flip in (0, 7, 56, 63)]


def _lay_out() -> tuple[list[tuple[int, ...]], list[int], int]:
    patterns, starts, size = [], [], 0
    for shape in SHAPES:
        for squares in {frozenset(image): image for image in _images(shape)}.values():
            patterns.append(squares)
            starts.append(size)
        size += 3 ** len(shape.split())
    return patterns, starts, size


# After the patterns' weights come those for a count: the mover's moves, the opponent's, and empty squares.
PATTERNS, STARTS, OWN_MOVES = _lay_out()
OTHER_MOVES = OWN_MOVES + 64
EMPTIES = OTHER_MOVES + 64
TABLE_SIZE = EMPTIES + 65


@cache
def row_numbers() -> Any:
    """By row, then by the byte of one side's discs in it: what they add to each pattern, as digits of 1."""
    places = np.zeros((64, len(PATTERNS)), np.uint16)
    for index, squares in enumerate(PATTERNS):
        places[squares, index] = 3 ** np.arange(len(squares))
    discs = np.arange(256)[:, None] >> np.arange(8) & 1
    return (discs @ places.reshape(8, 8, -1)).astype(np.uint16)


@cache
def twins() -> Any:
    """For each place in a table, the lowest place that a symmetry of the board makes equal to it."""
    lowest, start = np.arange(TABLE_SIZE, dtype=np.int32), 0
    for shape in SHAPES:
        squares, *images = _images(shape)
        places = lowest[start : start + 3 ** len(squares)]
        digits = places.reshape((3,) * len(squares)).copy().T
        for image in images:
            if set(image) == set(squares):
                mirrored = digits.transpose([squares.index(square) for square in image])
                np.minimum(places, mirrored.T.ravel(), out=places)
        start += len(places)
    return lowest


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
