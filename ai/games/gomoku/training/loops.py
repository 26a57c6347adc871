# pyright: basic
"""The loops over cells that training spends its time in. `learner` does the dense layers with NumPy."""

import numba
import numpy as np

from ..network import FEATURES, POOLED, SUM_SCALE

fast = numba.njit(fastmath=True, error_model="numpy")
Array = np.ndarray
ZERO = np.float32(0)


@fast
def compose(parts: Array, factors: Array) -> Array:
    """Each shape's vector."""
    vectors = np.zeros((len(factors), parts.shape[1]), np.float32)
    for shape in range(len(factors)):
        for part in factors[shape]:
            for k in range(parts.shape[1]):
                vectors[shape, k] += parts[part, k]
    return vectors


@fast
def pool(vectors: Array, shapes: Array, counts: Array, features: Array) -> Array:
    """Fill in each cell's features, and return their sums and maxima for each position."""
    pooled = np.zeros((len(counts), POOLED), np.float32)
    for row in range(len(counts)):
        sums, maxima = pooled[row, :FEATURES], pooled[row, FEATURES:]
        for cell in range(counts[row]):
            a, b, c, d = shapes[row, cell]
            for k in range(vectors.shape[1]):
                features[row, cell, k] = max(
                    vectors[a, k] + vectors[b, k] + vectors[c, k] + vectors[d, k], ZERO
                )
            for k in range(vectors.shape[1]):
                sums[k] += features[row, cell, k] * np.float32(SUM_SCALE)
                maxima[k] = max(maxima[k], features[row, cell, k])
    return pooled


@fast
def prior_gradients(
    features: Array, counts: Array, outputs: Array, shares: Array, by_output: Array
) -> tuple[Array, float]:
    """The priors' cross-entropy and its gradient by logit. Its gradient by emphasis is added in place."""
    by_logit, loss = np.zeros(shares.shape, np.float32), 0.0
    for row in range(len(counts)):
        wanted = shares[row, : counts[row]]
        total = np.maximum(wanted, ZERO).sum()
        if total == 0:
            continue
        logits = np.full(len(wanted), -1e4, np.float32)
        for cell in np.flatnonzero(wanted >= 0):
            logit = ZERO
            for k in range(features.shape[2]):
                logit += features[row, cell, k] * outputs[row, k]
            logits[cell] = logit
        logits -= logits.max()
        priors = np.exp(logits)
        scale = priors.sum()
        for cell in np.flatnonzero(wanted >= 0):
            loss -= wanted[cell] * (logits[cell] - np.log(scale))
            gradient = by_logit[row, cell] = np.float32(total * priors[cell] / scale - wanted[cell])
            for k in range(features.shape[2]):
                by_output[row, k] += gradient * features[row, cell, k]
    return by_logit, loss


@fast
def vector_gradients(
    by_vector: Array, shapes: Array, counts: Array, features: Array,
    pooled: Array, outputs: Array, by_pooled: Array, by_logit: Array,
) -> None:  # fmt: skip
    gradients = np.zeros(features.shape[2], np.float32)
    for row in range(len(counts)):
        by_sum, by_maximum = by_pooled[row, :FEATURES] * np.float32(SUM_SCALE), by_pooled[row, FEATURES:]
        maxima = pooled[row, FEATURES:].copy()
        for cell in range(counts[row]):
            for k in range(len(gradients)):
                feature = features[row, cell, k]
                is_maximum = np.float32(feature == maxima[k])
                maxima[k] += is_maximum  # so that of equal cells only the first counts
                gradient = by_sum[k] + is_maximum * by_maximum[k] + by_logit[row, cell] * outputs[row, k]
                gradients[k] = gradient * np.float32(feature > 0)
            for shape in shapes[row, cell]:
                for k in range(len(gradients)):
                    by_vector[shape, k] += gradients[k]


@fast
def share_out(by_vector: Array, factors: Array, by_part: Array) -> None:
    for shape in range(len(factors)):
        for part in factors[shape]:
            for k in range(by_part.shape[1]):
                by_part[part, k] += by_vector[shape, k]


@fast
def adam(values: Array, gradients: Array, means: Array, squares: Array, rate: float, decay: float) -> None:
    """One step of Adam with weight decay, on flat arrays.

    The floor under the squares slows the weights of shapes too rare to have earned a change.
    """
    single = np.float32
    for i in range(len(values)):
        means[i] += single(0.1) * (gradients[i] + single(1e-20) - means[i])  # no slide into slow denormals
        squares[i] += single(0.005) * (gradients[i] * gradients[i] + single(1e-3) - squares[i])
        values[i] -= single(rate) * (means[i] / np.sqrt(squares[i]) + single(decay) * values[i])
