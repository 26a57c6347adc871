"""Makes the guide's weights from nothing but its own games, in rounds of self-play and learning."""

import numpy as np

from .learner import BATCH, Learner, Samples
from .selfplay import SelfPlay

POSITIONS = 2000  # searched in a round
STEPS = 250  # of learning, in a round
FINAL_STEPS = 4000
RATE = 5e-3
RECENT = 0.65  # the share of all samples that is still learned from


class Schedule:
    def __init__(self, seed: int) -> None:
        self.generator = np.random.default_rng(seed)
        self.samples = Samples(500_000)
        self.learner = Learner(self.generator)
        self.self_play = SelfPlay(self.samples, self.generator)

    def run_round(self, number: int) -> str:
        """Play, learn and report. Deeper searches pay only once the network knows a little."""
        before = self.samples.added
        games = self.self_play.play(self.learner.weights(), min(80 + 10 * number, 400), POSITIONS)
        newest = 1 - before / self.samples.added
        batches = (self.samples.draw(BATCH, newest, self.generator) for _ in range(12))
        unseen = np.mean([self.learner.gradients(self.samples, rows)[1] for rows in batches], axis=0)
        seen = self.learn(min(STEPS, 100 + 10 * number))
        return (
            f"round {number}: {games} games, {self.samples.added:,} samples in all; "
            f"value error {seen[0]:.4f} (unseen {unseen[0]:.4f}), prior loss {seen[1]:.3f} ({unseen[1]:.3f})"
        )

    def learn(self, steps: int) -> np.ndarray:
        """The rate falls to nothing, so that the weights come to rest. Returns the later steps' errors."""
        errors = [
            self.learner.step(self.samples, self.samples.draw(BATCH, RECENT, self.generator), rate)
            for rate in np.linspace(RATE, 0, steps).tolist()
        ]
        return np.mean(errors[-steps // 4 :], axis=0)
