"""The formulas that selection maximises. Each is a value, for exploiting, plus a bonus, for exploring."""

import math

from ...games.native import kernel
from ...games.native.bits import float_order
from .solver import UNKNOWN, reward_of
from .tree import Node, Tree

FEW = 16  # edges; below this, vectors take longer to set up and reduce than a plain loop
OFFSET_MASK = 0xFFF
UNTRIED = 1e9  # the bonus that puts an unvisited child first
RAVE_START = 8.0  # RAVE's mean begins as this many samples of the parent's Q


@kernel
def uct(reward: float, visits: float, c: float, root_log_parent: float) -> tuple[float, float]:
    """Q, and c * sqrt(ln N / n): large for a move that has had few of its parent's N visits."""
    return reward / visits, c * root_log_parent / math.sqrt(visits)


@kernel
def ranked(score: float, offset: int) -> int:
    """A score and its edge as one integer, so that the best of many is a plain maximum. Ties go first."""
    return float_order(score) & ~OFFSET_MASK | OFFSET_MASK - offset


@kernel
def offset_of(rank: int) -> int:
    return OFFSET_MASK - (rank & OFFSET_MASK)


@kernel
def best_textbook_edge(tree: Tree, node: Node) -> int:
    """The offset of the edge with the highest UCT. All have been visited."""
    best, first, scale = 0, node.first, tree.tuning.c * tree.root_log(node.visits)
    if node.count < FEW:
        highest = -1.0
        for offset in range(node.count):
            score = tree.mean[first + offset] + scale * tree.spread[first + offset]
            if score > highest:
                best, highest = offset, score
        return best
    for offset in range(node.count):
        best = max(best, ranked(tree.mean[first + offset] + scale * tree.spread[first + offset], offset))
    return offset_of(best)


@kernel
def uses_priors(tree: Tree) -> bool:
    """Whether something other than a visit can tell one untried move from another."""
    return tree.tuning.priors + tree.tuning.rave > 0


@kernel
def first_guess(tree: Tree, node: Node) -> float:
    """The value of a move that has not been tried: its parent's mean, less some caution."""
    mean = node.reward / node.visits if node.visits else 0.5
    return min(max(mean - tree.tuning.caution, 0.0), 1.0)


@kernel
def puct(tree: Tree, edge: int, guess: float, spread: float) -> tuple[float, float]:
    """V, which is Q blended with RAVE, and c * P * sqrt(N) / (1 + n), where `spread` is c * sqrt(N).

    RAVE's samples count as extra visits, but never as more than `rave_visits` of them.
    """
    start = RAVE_START if tree.tuning.rave else 1e-12
    samples, visits = tree.rave_visits[edge] + start, tree.visits[edge]
    worth = tree.tuning.rave_visits / (tree.tuning.rave_visits + samples)
    reward = tree.reward[edge] + worth * (tree.rave_reward[edge] + start * guess)
    return reward / (visits + worth * samples), spread * tree.prior[edge] / (1 + visits)


@kernel
def guided_terms(tree: Tree, edge: int, guess: float, scale: float) -> tuple[float, float]:
    """The value and bonus of an edge in a guided search. A proven move has nothing left to explore."""
    if uses_priors(tree):
        value, bonus = puct(tree, edge, guess, tree.tuning.c * scale)
    elif tree.visits[edge]:
        value, bonus = uct(tree.reward[edge], tree.visits[edge], tree.tuning.c, scale)
    else:
        value, bonus = 0.0, UNTRIED
    proof = tree.proof[edge]
    return (value, bonus) if proof == UNKNOWN else (reward_of(proof), 0.0)


@kernel
def parent_scale(tree: Tree, node: Node) -> float:
    """How the parent's visits enter the bonus."""
    return math.sqrt(max(node.visits, 1)) if uses_priors(tree) else tree.root_log(node.visits)


@kernel
def best_guided_edge(tree: Tree, node: Node) -> int:
    best, first = 0, node.first
    guess, scale = first_guess(tree, node), parent_scale(tree, node)
    for offset in range(node.count):
        value, bonus = guided_terms(tree, first + offset, guess, scale)
        # At c = 0 a move that has only lost scores 0, and must still come before a proven loss.
        best = max(best, ranked(value + bonus + 1e-100 * (tree.proof[first + offset] == UNKNOWN), offset))
    return offset_of(best)
