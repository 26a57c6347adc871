"""The many-armed bandit: the problem that each node of the tree solves."""

import math
import random
from collections.abc import Callable
from typing import Annotated, NamedTuple

from ...games.native import F64, I64, Array, Random, Struct, compiled, struct
from ..mcts.uct import Ucb1

MEANS = (0.3, 0.4, 0.5, 0.6, 0.7)
ARMS = len(MEANS)
SPREAD = 0.4  # a reward is uniform in a range this wide around its arm's mean
EPSILON = 0.1
UCB1_C = math.sqrt(2)
GREEDY, EPSILON_GREEDY, UCB1 = range(3)
STRATEGIES = ("greedy", "ε-greedy", "UCB1")


@struct
class Bandit(Struct):
    formula: Ucb1
    random: Random
    total: I64  # pulls
    regret: F64  # what pulling the best arm every time would have added, on average
    means: Annotated[Array[F64], ARMS]
    pulls: Annotated[Array[I64], ARMS]
    rewards: Annotated[Array[F64], ARMS]  # summed

    def pull(self, arm: int) -> float:
        reward = self.means[arm] + SPREAD * (self.random.fraction() - 0.5)
        self.total += 1
        self.pulls[arm] += 1
        self.rewards[arm] += reward
        self.regret += MEANS[-1] - self.means[arm]
        return reward

    def terms(self, arm: int, c: float) -> tuple[float, float]:
        """The mean and the bonus of an arm that has been pulled, by the tree search's own formula."""
        mean, sqrt_log = self.rewards[arm] / self.pulls[arm], math.sqrt(math.log(self.total))
        return mean, self.formula.bonus(c, mean, sqrt_log, 1 / math.sqrt(self.pulls[arm]))

    def choose(self, strategy: int) -> int:
        """Every strategy first tries each arm once. Greedy is then UCB1 with no bonus."""
        for arm in range(ARMS):
            if self.pulls[arm] == 0:
                return arm
        if strategy == EPSILON_GREEDY and self.random.fraction() < EPSILON:
            return self.random.below(ARMS)
        best, highest = 0, -1.0
        for arm in range(ARMS):
            mean, bonus = self.terms(arm, UCB1_C if strategy == UCB1 else 0.0)
            if mean + bonus > highest:
                best, highest = arm, mean + bonus
        return best


def new_bandit(seed: int) -> Bandit:
    """The arms come in an order of the seed's own."""
    bandit = Bandit()
    bandit.random.seed(seed)
    for arm, mean in enumerate(random.Random(seed).sample(MEANS, ARMS)):
        bandit.means[arm] = mean
    return bandit


@compiled
def play(bandit: Bandit, strategy: int, pulls: int) -> None:
    for _ in range(pulls):
        bandit.pull(bandit.choose(strategy))


class Standing(NamedTuple):
    pulls: int
    regrets: tuple[float, ...]  # each strategy's mean
    stuck: int  # runs in which greedy's favourite arm is not the best


class Race:
    """Each strategy plays the same bandits."""

    def __init__(self, runs: int = 100, seed: int = 0) -> None:
        self.runs = runs
        self._bandits = [[new_bandit(seed * runs + run) for run in range(runs)] for _ in STRATEGIES]
        self.standings = [Standing(0, (0.0,) * len(STRATEGIES), 0)]

    @property
    def is_ready(self) -> bool:
        """Whether it can run without compiling first."""
        return play.is_ready(Bandit, int, int)

    def run_to(self, pulls: int, steps: int = 1, go_on: Callable[[], bool] = lambda: True) -> None:
        """Take a standing at each of `steps` even steps, for as long as `go_on` says."""
        start = self.standings[-1].pulls
        for step in range(1, steps + 1):
            goal = start + (pulls - start) * step // steps
            for strategy, bandits in enumerate(self._bandits):
                for bandit in bandits:
                    play(bandit, strategy, goal - bandit.total)
            regrets = tuple(sum(bandit.regret for bandit in each) / self.runs for each in self._bandits)
            stuck = sum(
                bandit.means[max(range(ARMS), key=bandit.pulls.__getitem__)] != MEANS[-1]
                for bandit in self._bandits[GREEDY]
            )
            self.standings = [*self.standings, Standing(goal, regrets, stuck)]
            if not go_on():
                return
