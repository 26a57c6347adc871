"""The groups of squares that the evaluation looks at, and where their weights lie in a table.

A pattern reads as a number in base 3, one digit a square: 0 empty, 1 the opponent's, 2 the mover's.
That number picks a weight. The rotations and reflections of a shape share their weights.
"""

from functools import cache
from typing import Any

import numpy as np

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
