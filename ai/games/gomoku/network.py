"""A small network that rates a position, and its moves, from the line shapes around each empty point.

A point has four windows: the eight points nearest to it along each line. Each window's shape looks up a
vector, and the point's features are the positive part of their sum. The features' sums and maxima over the
board pass through one hidden layer, which gives the value and says how much each feature counts in a prior.
"""

import math
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np

from ....games.native import F32, I16, I32, I64, U16, Array, Span, Struct, bind, kernel, struct
from ....games.native.bits import copy_items, single
from ....games.position import NOBODY, WHITE
from ....games.rows.lines import LARGEST, STRIDE, code_step
from ....games.rows.position import RowsPosition
from .lines import CODES

FEATURES = 32
POOLED = 2 * FEATURES
HIDDEN = FEATURES
OUTPUTS = FEATURES + 1  # the last is the value
UNIT = 512  # features are whole multiples of 1 / UNIT
SUM_SCALE = 1 / 16

# A window is a byte of Black's stones and a byte of White's. A point off the board is set in both.
OFFSETS = (-4, -3, -2, -1, 1, 2, 3, 4)
MARGIN = 4 * (STRIDE + 1)
BLACK_BYTES = 0x00FF_00FF_00FF_00FF
WITHIN_THREE = 0x007E_007E_007E_007E
MOST_CELLS = LARGEST * LARGEST

Features = Annotated[Array[I16], FEATURES]
Hidden = Annotated[Array[F32], HIDDEN]
Outputs = Annotated[Array[F32], OUTPUTS]


@struct
class Network(Struct):
    # See `install`.
    shape_numbers: Span[U16]
    vectors: Span[Features]
    hidden_layer: Span[Hidden]
    output_layer: Span[Outputs]

    used: I32  # how much of `windows` this board needs
    windows: Annotated[Array[I64], CODES + 2 * MARGIN]  # a point's four, at MARGIN + its code

    # What `look` saw. A cell is an empty point within three steps of a stone along a line.
    count: I32
    cells: Annotated[Array[I16], MOST_CELLS]
    shapes: Annotated[Array[Annotated[Array[U16], 4]], MOST_CELLS]
    features: Annotated[Array[Features], MOST_CELLS]
    sums: Annotated[Array[I32], FEATURES]
    maxima: Features
    pooled: Annotated[Array[F32], POOLED]
    hidden: Hidden
    outputs: Outputs
    emphasis: Features

    def start(self, position: RowsPosition) -> None:
        self.used = STRIDE * position.height + 2 * MARGIN
        for index in range(self.used):
            self.windows[index] = 0
        for row in range(position.height):
            for column in range(position.width):
                code = STRIDE * row + column
                if position.stone(code) != NOBODY:
                    self.add(position.stone(code), code)
                for direction in range(4):
                    for bit in range(8):
                        seen = code + OFFSETS[bit] * code_step(direction)
                        if not (0 <= seen < STRIDE * position.height and seen % STRIDE < position.width):
                            self.windows[MARGIN + code] |= 0x101 << (16 * direction + bit)

    def copy_from(self, other: "Network") -> None:
        copy_items(self.windows, other.windows, other.used)

    def add(self, color: int, code: int) -> None:
        for direction in range(4):
            for bit in range(8):
                viewer = code - OFFSETS[bit] * code_step(direction)
                self.windows[MARGIN + viewer] |= 1 << (16 * direction + 8 * color + bit)

    def look(self, position: RowsPosition) -> None:
        """Run the network for the player to move."""
        count = 0
        for index in range(position.empty_count):
            code = position.empties[index]
            windows = self.windows[MARGIN + code]
            self.cells[count] = code
            count += (windows ^ windows >> 8) & WITHIN_THREE != 0
        self.count = count
        for feature in range(FEATURES):
            self.sums[feature] = self.maxima[feature] = 0
        for cell in range(count):
            windows = self.windows[MARGIN + self.cells[cell]]
            if position.to_move == WHITE:
                windows = (windows & BLACK_BYTES) << 8 | windows >> 8 & BLACK_BYTES
            for direction in range(4):
                self.shapes[cell][direction] = self.shape_numbers[windows >> 16 * direction & 0xFFFF]
        for cell in range(count):
            self._add_cell(cell)
        for feature in range(FEATURES):
            self.pooled[feature] = self.sums[feature] * (SUM_SCALE / UNIT)
            self.pooled[FEATURES + feature] = self.maxima[feature] / UNIT
        _apply(self.hidden_layer, self.pooled, self.hidden, HIDDEN)
        _apply(self.output_layer, self.hidden, self.outputs, OUTPUTS)
        for feature in range(FEATURES):
            self.emphasis[feature] = int(min(max(self.outputs[feature] * UNIT, -32767), 32767))

    def value(self) -> float:
        """The expected reward of the player to move."""
        return 1 / (1 + math.exp(-self.outputs[FEATURES]))

    def logit(self, cell: int) -> float:
        """The log of a cell's prior, give or take a constant."""
        total = 0
        for feature in range(FEATURES):
            total += self.features[cell][feature] * self.emphasis[feature]
        return total / UNIT**2

    def _add_cell(self, cell: int) -> None:
        shapes, features = self.shapes[cell], self.features[cell]
        a, b = self.vectors[shapes[0]], self.vectors[shapes[1]]
        c, d = self.vectors[shapes[2]], self.vectors[shapes[3]]
        for k in range(FEATURES):
            features[k] = a[k] + b[k] + c[k] + d[k]
            features[k] = max(features[k], 0)
        for k in range(FEATURES):
            self.sums[k] += features[k]
            self.maxima[k] = max(self.maxima[k], features[k])


@kernel
def _apply(layer: Any, inputs: Any, outputs: Any, output_count: int) -> None:
    """A dense layer on the positive part of its inputs. It has a row for each, and then the biases."""
    biases = layer[layer.length - 1]
    for column in range(output_count):
        outputs[column] = biases[column]
    for index in range(layer.length - 1):
        given, row = single(max(inputs[index], 0.0)), layer[index]
        for column in range(output_count):
            outputs[column] += single(given * row[column])


FILE = Path(__file__).with_name("weights.npz")


class Weights(NamedTuple):
    vectors: np.ndarray  # int16: a row of features for each shape
    hidden_layer: np.ndarray  # float32: a row for each input, and then the biases
    output_layer: np.ndarray


@cache
def window_shapes() -> tuple[np.ndarray, np.ndarray]:
    """One window of each shape, and the shape number of every window. A mirror image is the same shape.

    The low byte of these windows is the mover's.
    """
    reverse = np.packbits(np.unpackbits(np.arange(256, dtype=np.uint8)), bitorder="little").astype(np.int32)
    windows = np.arange(2**16)
    own, other = windows & 0xFF, windows >> 8
    # The edge of the board, once met, goes on to the end of the window.
    edges = [(0xF >> left) | (0xF0 << right & 0xF0) for left in range(5) for right in range(5)]
    possible = np.isin(own & other, edges)
    smaller = np.minimum(windows, reverse[own] | reverse[other] << 8)
    examples, numbers = np.unique(smaller[possible], return_inverse=True)
    table = np.zeros(2**16, np.uint16)
    table[possible] = numbers
    return examples, table


@cache
def shipped() -> Weights:
    with np.load(FILE) as arrays:
        return Weights(**arrays)


def install(network: Network, weights: Weights) -> None:
    """The network reads these very arrays from now on."""
    bind(network.shape_numbers, window_shapes()[1])
    for name, array in weights._asdict().items():
        bind(getattr(network, name), array)
