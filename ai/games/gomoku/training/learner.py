"""Fits the network to samples by gradient descent.

In training, a shape's vector is the sum of one for each of its traits, so a rare shape starts from what its
common relatives have learned.
"""

from collections.abc import Hashable

import numpy as np

from ..network import FEATURES, HIDDEN, OUTPUTS, POOLED, UNIT, Network, Weights, window_shapes
from . import loops

BATCH = 256
VALUE_WEIGHT = 2.0  # of the value's loss, against the priors'
DECAYS = (0.03, 0.01, 0.01)  # of the shapes' parts, and of each layer
LARGEST_ENTRY = 2**13 - 1  # four of them must add up within 16 bits
SIZE = 15
CELLS = SIZE * SIZE
LEFT_OUT = -1.0  # as a move's share: the guide proves that it loses, so its prior does not matter


class Samples:
    """The newest `capacity` positions, with what the search made of each. Values are for the mover."""

    def __init__(self, capacity: int) -> None:
        self.added = 0
        self.counts = np.zeros(capacity, np.int32)
        self.shapes = np.zeros((capacity, CELLS, 4), np.uint16)
        self.shares = np.zeros((capacity, CELLS), np.float16)  # of the visits; all 0 teaches only the value
        self.values = np.zeros(capacity, np.float32)

    def add(self, network: Network, value: float, shares: np.ndarray | None = None) -> int:
        """Keep what the network last looked at, and return its row. The shares are by move code."""
        row, count = self.added % len(self.counts), network.count
        self.added += 1
        self.counts[row], self.values[row] = count, value
        self.shapes[row, :count] = np.frombuffer(network.shapes, np.uint16, 4 * count).reshape(-1, 4)  # pyright: ignore
        cells = np.frombuffer(network.cells, np.int16, count)  # pyright: ignore
        self.shares[row, :count] = 0 if shares is None else shares[cells]
        return row

    def draw(self, count: int, share: float, generator: np.random.Generator) -> np.ndarray:
        """Random rows, from this share of all that were added: the newest, which come from the best play."""
        span = min(int(self.added * share), len(self.counts))
        return (self.added - 1 - generator.integers(span, size=count)) % len(self.counts)


class Learner:
    def __init__(self, generator: np.random.Generator) -> None:
        self.factors = factor_table()
        parts = generator.normal(0, 0.05, (self.factors.max() + 1, FEATURES))
        parts[self.factors[:, 5].min() :] = 0  # only the coarsest traits start at random
        hidden_layer = generator.normal(0, POOLED**-0.5, (POOLED + 1, HIDDEN))
        output_layer = generator.normal(0, 0.01, (HIDDEN + 1, OUTPUTS))
        self.arrays = [each.astype(np.float32) for each in (parts, hidden_layer, output_layer)]
        self.moments = [(np.zeros_like(each.ravel()), np.ones_like(each.ravel())) for each in self.arrays]
        self.features = np.zeros((BATCH, CELLS, FEATURES), np.float32)

    def weights(self) -> Weights:
        parts, *layers = self.arrays
        vectors = (loops.compose(parts, self.factors) * UNIT).round().clip(-LARGEST_ENTRY, LARGEST_ENTRY)
        return Weights(vectors.astype(np.int16), *(layer.copy() for layer in layers))

    def step(self, samples: Samples, rows: np.ndarray, rate: float) -> np.ndarray:
        """Learn from one batch, and return its errors: the value's squared, and the priors' cross-entropy."""
        gradients, errors = self.gradients(samples, rows)
        for array, gradient, moments, decay in zip(self.arrays, gradients, self.moments, DECAYS, strict=True):
            loops.adam(array.ravel(), gradient.ravel(), *moments, rate, decay)
        return errors

    def gradients(self, samples: Samples, rows: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
        parts, hidden_layer, output_layer = self.arrays
        shapes, counts, features = samples.shapes[rows], samples.counts[rows], self.features
        shares = samples.shares[rows].astype(np.float32)
        vectors = loops.compose(parts, self.factors)
        pooled = loops.pool(vectors, shapes, counts, features)
        hidden = np.maximum(pooled @ hidden_layer[:-1] + hidden_layer[-1], 0)
        outputs = hidden @ output_layer[:-1] + output_layer[-1]
        misses = 1 / (1 + np.exp(-outputs[:, FEATURES])) - samples.values[rows]

        by_output = np.zeros_like(outputs)
        by_output[:, FEATURES] = VALUE_WEIGHT * misses
        by_logit, prior_loss = loops.prior_gradients(features, counts, outputs, shares, by_output)
        by_hidden = by_output @ output_layer[:-1].T * (hidden > 0)
        by_pooled = by_hidden @ hidden_layer[:-1].T
        by_vector, by_part = np.zeros_like(vectors), np.zeros_like(parts)
        loops.vector_gradients(by_vector, shapes, counts, features, pooled, outputs, by_pooled, by_logit)
        loops.share_out(by_vector, self.factors, by_part)
        gradients = [by_part, _layer_gradients(pooled, by_hidden), _layer_gradients(hidden, by_output)]
        with_priors = np.count_nonzero(by_logit.any(axis=1))
        return gradients, np.array([np.mean(misses**2), prior_loss / max(with_priors, 1)])


def _layer_gradients(inputs: np.ndarray, by_output: np.ndarray) -> np.ndarray:
    return np.vstack([inputs.T @ by_output, by_output.sum(axis=0)])


def factor_table() -> np.ndarray:
    """For each shape, a number for each trait. No two columns share a number, and the last is its own."""
    columns, used = [], 0
    for traits in zip(*(_traits(int(window)) for window in window_shapes()[0]), strict=True):
        numbers = {trait: used + index for index, trait in enumerate(dict.fromkeys(traits))}
        columns.append([numbers[trait] for trait in traits])
        used += len(numbers)
    return np.array(columns, np.int32).T.copy()


def _traits(window: int) -> tuple[Hashable, ...]:
    own, other = window & 0xFF, window >> 8
    ours, theirs = _prospects(own, other), _prospects(other, own)
    points = [(own >> bit & 1, other >> bit & 1) for bit in range(8)]
    rings = [frozenset(enumerate(sorted((points[3 - step], points[4 + step])))) for step in range(3)]
    return (ours[0], theirs[0], *rings, (ours[0], theirs[0]), *ours[1:], *theirs[1:], window)


def _prospects(own: int, blocked: int) -> tuple[Hashable, ...]:
    """Three views, from coarse to exact, of the fives that one side could still make through the point."""
    fives = [0xF << shift for shift in range(5) if not 0xF << shift & blocked]
    counts = sorted(((own & five).bit_count() for five in fives), reverse=True)
    reach = int(np.bitwise_or.reduce([0, *fives]))
    picture = "".join("-.x"[(reach >> bit & 1) + ((own & reach) >> bit & 1)] for bit in range(8))
    best = (counts[0], min(counts.count(counts[0]), 3)) if counts else None
    return best, tuple(counts), min(picture, picture[::-1])
