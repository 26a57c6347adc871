"""Which move to play when the search is over."""

import math
import random
from collections.abc import Sequence

from .settings import Settings
from .snapshot import CREDIBLE_SHARE, Child


def choose(children: Sequence[Child], settings: Settings, seed: int = 0) -> Child:
    """A proof outranks visits: the quickest win first, and a loss last and as late as can be."""
    if wins := [child for child in children if child.proof and child.proof.outcome == "win"]:
        return min(wins, key=lambda child: (_plies(child), -_promise(child)))
    unproven = [child for child in children if not child.proof]
    draw = next((child for child in children if child.proof and child.proof.outcome == "draw"), None)
    if not unproven:
        return draw or max(children, key=lambda child: (_plies(child), _promise(child)))
    best = _likeliest(unproven, settings, seed)
    return draw if draw and (best.q is None or best.merit < 0.5 or best.visits < draw.visits) else best


def draw_index(weights: Sequence[float], temperature: float, chance: random.Random) -> int:
    """With odds of each weight to the power 1 / `temperature`."""
    most = max(weights)
    return chance.choices(range(len(weights)), [(each / most) ** (1 / temperature) for each in weights])[0]


def _plies(child: Child) -> float:
    return (child.proof and child.proof.plies) or math.inf


def _promise(child: Child) -> float:
    """Among proofs of no known length, the prior tells which ends with the best score."""
    return (child.prior or 0) if _plies(child) == math.inf else 0


def _likeliest(children: list[Child], settings: Settings, seed: int) -> Child:
    most = children[0].visits
    if settings.temperature and most:
        visits = [child.visits for child in children]
        return children[draw_index(visits, settings.temperature, random.Random(seed))]
    if settings.final == "q":
        return max(
            (child for child in children if child.visits >= CREDIBLE_SHARE * most), key=lambda c: c.merit
        )
    return children[0]
