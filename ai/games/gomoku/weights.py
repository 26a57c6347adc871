"""The network's weights, and the numbering of window shapes that they depend on."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....games.native import bind
from .network import Network

FILE = Path(__file__).with_name("weights.npz")


class Weights(NamedTuple):
    vectors: np.ndarray  # int16: a row of features for each shape
    hidden_layer: np.ndarray  # float32: a row for each input, and then the biases
    output_layer: np.ndarray


@cache
def shapes() -> tuple[np.ndarray, np.ndarray]:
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
    bind(network.shape_numbers, shapes()[1])
    for name, array in weights._asdict().items():
        bind(getattr(network, name), array)
