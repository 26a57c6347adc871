"""Elo ratings with 95% intervals, and the sequential probability ratio test.

The two games of an opening are not independent: a lopsided opening gives each side one win. So the
spread of a score is measured over pairs of games, and never assumed.
"""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

ELO_PER_LOGIT = 400 / math.log(10)
Z_95 = 1.959964
# The variance of four pairs of coin tosses. Starting from it keeps a short run of equal results from
# passing for certainty.
PRIOR_VARIANCE = 2.0
SPRT_BOUND = math.log(0.95 / 0.05)  # either wrong verdict has a 5% chance


@dataclass
class Tally:
    """What one player has scored against another."""

    # How many openings had each number of finished games (1 or 2) and of points.
    pairs: Counter[tuple[int, float]] = field(default_factory=Counter)

    def add_game(self, points: float, partner: float | None = None) -> None:
        """`partner` is the points from the opening's other game, if that was counted first."""
        if partner is None:
            self.pairs[1, points] += 1
        else:
            self.pairs[1, partner] -= 1
            self.pairs[2, partner + points] += 1

    @property
    def games(self) -> int:
        return sum(games * count for (games, _), count in self.pairs.items())

    @property
    def points(self) -> float:
        return sum(points * count for (_, points), count in self.pairs.items())

    @property
    def dispersion(self) -> float:
        """The variance of the points, as a share of what independent games without draws would have."""
        openings = self.pairs.total()
        if openings < 2:
            return 1.0
        score = self.points / self.games
        squares = sum(count * (points - games * score) ** 2 for (games, points), count in self.pairs.items())
        seen, independent = squares * openings / (openings - 1), self.games * score * (1 - score)
        return (seen + PRIOR_VARIANCE) / (independent + PRIOR_VARIANCE)


class Rating(NamedTuple):
    elo: float
    low: float
    high: float


def expected_score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def rate(players: int, tallies: Mapping[tuple[int, int], Tally]) -> list[Rating]:
    """The Bradley-Terry ratings that fit the results best, relative to the last player.

    `tallies[a, b]` is a's results against b. If some players never dropped a point to the rest, no
    finite rating fits, and each player is then given one extra drawn game, shared among its opponents.
    """
    unit = np.eye(players)[:, :-1]  # the last rating is fixed at zero
    design = np.array([unit[first] - unit[second] for first, second in tallies])
    games = np.array([tally.games for tally in tallies.values()], float)
    points = np.array([tally.points for tally in tallies.values()], float)
    if not _all_scored(players, tallies):
        games, points = games + 1 / (players - 1), points + 0.5 / (players - 1)
    dispersions = [tally.dispersion for tally in tallies.values()]
    return [*fit(design, games, points, dispersions), Rating(0.0, 0.0, 0.0)]


def fit(
    design: np.ndarray, games: np.ndarray, points: np.ndarray, dispersions: list[float] | None = None
) -> list[Rating]:
    """Logistic regression: each column's rating, if a side's lead is the sum of them along its row.

    A row has its number of games and the side's points from them. Without `dispersions`, the intervals
    come from how far each row's points are from the fit, which needs many rows.
    """
    strengths = np.zeros(design.shape[1])
    while True:  # Newton's method, which short steps keep from overshooting
        expected = 1 / (1 + np.exp(-design @ strengths))
        weights, errors = games * expected * (1 - expected), points - games * expected
        inverse = np.linalg.inv(design.T * weights @ design)
        step = inverse @ design.T @ errors
        if (size := np.abs(step).max()) < 1e-6:
            break
        strengths += step / max(1.0, size)

    variances = errors**2 if dispersions is None else weights * dispersions
    covariance = inverse @ (design.T * variances @ design) @ inverse
    elos, margins = ELO_PER_LOGIT * strengths, Z_95 * ELO_PER_LOGIT * np.sqrt(covariance.diagonal())
    rated = zip(elos.tolist(), margins.tolist(), strict=True)
    return [Rating(elo, elo - margin, elo + margin) for elo, margin in rated]


def _all_scored(players: int, tallies: Mapping[tuple[int, int], Tally]) -> bool:
    """Whether a chain of taken points leads from every player to every other."""
    took = np.eye(players, dtype=bool)
    for (first, second), tally in tallies.items():
        took[first, second], took[second, first] = tally.points > 0, tally.points < tally.games
    return bool(np.linalg.matrix_power(took, players).all())


class Sprt(NamedTuple):
    """Tests whether the first player is `low` Elo stronger than the second (H0) or `high` (H1)."""

    low: float
    high: float

    def evidence(self, tally: Tally) -> float:
        """The log-likelihood ratio of H1 to H0, in the normal approximation."""
        low, high = expected_score(self.low), expected_score(self.high)
        middle = (low + high) / 2
        variance = tally.dispersion * middle * (1 - middle)  # of one game
        return (high - low) * (tally.points - tally.games * middle) / variance

    def verdict(self, tally: Tally) -> str | None:
        evidence = self.evidence(tally)
        return "H1" if evidence >= SPRT_BOUND else "H0" if evidence <= -SPRT_BOUND else None
