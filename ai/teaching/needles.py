"""Buffon's needle: how random samples answer a question that is hard to work out."""

import math
import random
from collections import deque
from typing import NamedTuple

KEPT = 40  # needles, to draw


class Needle(NamedTuple):
    x: float  # of its middle, from 0 to 1 across the floor
    y: float  # of its middle, in boards from the top. There is a line at each whole number
    angle: float
    crosses: bool


class Floor:
    """Boards one unit wide, and needles that are no longer than that."""

    def __init__(self, length: float = 1.0, boards: int = 3, seed: int | None = None) -> None:
        self.length, self.boards = length, boards
        self.dropped = self.crossed = 0
        self.latest: deque[Needle] = deque(maxlen=KEPT)
        self.milestones: list[tuple[int, int]] = []  # dropped and crossed, at 10, 100, 1,000… needles
        self._random = random.Random(seed)

    def drop(self, count: int = 1) -> None:
        fraction = self._random.random
        for _ in range(count):
            y, angle = fraction() * self.boards, fraction() * math.pi
            reach = self.length / 2 * math.sin(angle)
            crosses = math.floor(y - reach) != math.floor(y + reach)
            self.dropped += 1
            self.crossed += crosses
            self.latest.append(Needle(fraction(), y, angle, crosses))
            if self.dropped == 10 ** (len(self.milestones) + 1):
                self.milestones.append((self.dropped, self.crossed))

    def estimate(self, dropped: int, crossed: int) -> float | None:
        """Of π, since a needle crosses with probability 2·length/π."""
        return 2 * self.length * dropped / crossed if crossed else None

    def usual_error(self, dropped: int) -> float:
        """The estimate's standard error."""
        chance = 2 * self.length / math.pi
        return math.pi * math.sqrt((1 - chance) / (chance * dropped))
