"""What `puct` changes in `guided.py`: a network gives the priors, and values the leaves.

This is the search of AlphaGo and AlphaZero (Silver and others, 2016 and 2018). The network runs outside
compiled code, so `batched.py` takes these simulations through their phases, and asks it in between.
"""

import math
from typing import Annotated

from ...games.native import F32, F64, Array, Bool, Link, Span, compiled, struct
from ...games.position import MAX_MOVES, Trace, lead_for, reward_for
from .guided import GuidedSimulation
from .tree import UNKNOWN, GuidedTree

LEAST_WEIGHT = 1e-5  # beside the best move's 1, so that a network rules no move out for ever
MARGIN_SHARE = 0.25  # of a reward goes by the lead, where the network gives one


@struct
class PuctTree(GuidedTree):
    lead: Span[F64]  # by edge: the network's final margins, summed, for the player who makes the move

    def copy_extras(self, old: int, new: int) -> None:
        self.copy_guidance(old, new)
        self.lead[new] = self.lead[old]

    def clear_sums(self, edge: int) -> None:
        self.rave_visits[edge] = self.rave_reward[edge] = self.bias[edge] = self.lead[edge] = 0.0


@struct
class PuctSimulation(GuidedSimulation):
    tree: Link[PuctTree]  # pyright: ignore[reportIncompatibleVariableOverride]
    gives_lead: Bool  # whether the network does
    lead: F64  # its final margin for Black
    wants_priors: Bool  # expansion has stopped for `logits`, and must be run again
    has_priors: Bool
    wants_value: Bool  # the leaf's result is not known, so the network has a say
    value: F64  # the network's expected reward for Black, with no bias
    playout_reward: F64  # the playout's, likewise
    logits: Annotated[Array[F32], MAX_MOVES]  # the network's, by move

    def select(self) -> None:
        self.wants_priors = self.has_priors = False
        self.return_to_root()
        self.descend_to_leaf()

    def can_rate_moves(self) -> bool:
        self.wants_priors = not self.has_priors
        return self.has_priors

    def rate_moves(self) -> None:
        """Weigh each move by a geometric mean of the network's prior and the guide's, which has `trust`."""
        params, ratings, highest = self.tree.params, self.ratings, -math.inf
        ratings.no_priors = not params.priors or params.trust == 0
        self.guide.rate(self.position, ratings, self.depth)
        for index in range(ratings.moves.count):
            logit = self.logits[ratings.moves.codes[index]]
            ratings.weights[index] = logit + params.trust * (math.log(ratings.weights[index]) - logit)
            highest = max(highest, ratings.weights[index])
        for index in range(ratings.moves.count):
            ratings.weights[index] = math.exp(ratings.weights[index] - highest) + LEAST_WEIGHT

    def simulate(self, trace: Trace | None) -> None:
        """Find the playout's reward, if that has a share. `mix_in` then adds the network's."""
        self.prove_leaf()
        self.wants_value = self.proof == UNKNOWN and (self.gives_lead or not self.position.is_over())
        if self.wants_value and self.tree.params.lambda_ == 0:
            self.reward = 0.5
        else:
            self.evaluate_leaf()

    def mix_in(self, movers_value: float, head_start: float) -> None:
        """The reward is λ of the playout's, and the rest the network's.

        Black's real odds are `head_start` times the network's, and the difference counts as bias.
        """
        share, value = self.tree.params.lambda_, reward_for(self.leaf_mover, movers_value)
        self.value = head_start * value / (1 + (head_start - 1) * value)
        self.playout_reward = self.reward - self.bias
        self.reward = value + share * (self.reward - value)
        self.bias = (1 - share) * (value - self.value) + share * self.bias

    def play_for_lead(self, expected: float, scale: float) -> None:
        """Reward a lead above the expected one, so that a decided game is still played for points.

        This is KataGo's dynamic score utility (Wu, 2019). `scale` is a difference worth half of the most.
        """
        shift = MARGIN_SHARE * (0.5 + math.atan((self.lead - expected) / scale) / math.pi - self.reward)
        self.reward, self.bias = self.reward + shift, self.bias + shift

    def back_up(self) -> None:
        self.back_up_guided()
        tree = self.tree
        for depth in range(self.depth):  # threads take turns here, so it needs no lock
            step = self.path[depth]
            tree.lead[tree.nodes[step.node].first + step.offset] += lead_for(step.mover, self.lead)


@compiled
def lift_virtual_loss(simulation: PuctSimulation) -> None:
    """An evaluated leaf may wait some time to be backed up, and until then must leave no mark on the tree."""
    tree = simulation.tree
    for depth in range(simulation.depth):
        step = simulation.path[depth]
        tree.count(tree.nodes[step.node].first + step.offset, -1, 0.0)
