"""Traits that window shapes share. In training, a shape's vector is the sum of one for each of its traits.

So a rare shape starts from what its common relatives have learned.
"""

from collections.abc import Hashable

import numpy as np

from ..weights import shapes


def factor_table() -> np.ndarray:
    """For each shape, a number for each trait. No two columns share a number, and the last is its own."""
    columns, used = [], 0
    for traits in zip(*(_traits(int(window)) for window in shapes()[0]), strict=True):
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
