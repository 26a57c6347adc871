"""How a node gets its edges: one at a time in the textbook, or the likeliest first when guided."""

import math
from typing import Any

from ...games.native import kernel
from ...games.position import PASS_CODE
from .bias import grow_with_biases
from .guided import Guide, Ratings
from .selection import offset_of, ranked
from .settle import settle
from .slot import Slot
from .solver import UNKNOWN, is_loss, is_win
from .tree import Node, Tree

NEVER = 2**31 - 1
MOST_SPARE = 255
LEFT_OUT = -1.0  # as a weight
LEAST_WEIGHT = 1e-5  # beside the best move's 1, so that a network rules no move out for ever
# Each is a prime above any count of moves, so stepping by it visits every move once.
STRIDES = (7919, 104729, 611953, 1299709, 2750159, 4256233, 5800079, 7368787)


@kernel
def add_untried_move(tree: Tree, slot: Slot, node: Node, position: Any) -> bool:
    """Give a node the next of its moves, in an order of its own. False if the tree is full."""
    moves = slot.moves
    moves.count = 0
    position.list_moves(moves)
    if node.count == 0:
        node.legal, node.tag = moves.count, slot.random.bits()
    if not node.spare:
        more = min(max(2, node.count), node.legal - node.count, MOST_SPARE)
        if not tree.grow(node, more):
            return False
        node.spare = more
    node.spare -= 1
    tree.add_edge(node, moves.codes[((node.tag >> 3) + node.count * STRIDES[node.tag & 7]) % moves.count])
    return True


@kernel
def widen(tree: Tree, slot: Slot, node: Node, position: Any, guide: Guide) -> None:
    """Give a node its likeliest moves, or more of them. The root gets all, so that people see all."""
    tuning, ratings = tree.tuning, slot.ratings
    ratings.no_solver = not tuning.solver
    ratings.no_priors = not tuning.priors or (tuning.network != 0 and tuning.trust == 0)
    guide.rate(position, ratings, slot.depth)
    if tuning.network:
        _consult_network(tree, slot)
    total = _apply_switches(tree, slot)
    if slot.depth > 0:
        _leave_out_decided(ratings)
    else:
        _rate_again(tree, node, ratings, total)
    node.legal = node.count + _leave_out_present(tree, slot, node)

    wanted = node.legal
    if tuning.widening and slot.depth > 0:
        # It opens more than it has earned, as each widening rates the moves anew and moves the block.
        earned = int(tuning.width * max(node.visits, 1) ** tuning.growth)
        wanted = min(wanted, max(earned, node.count) * 3 // 2 + 1)
    if wanted > node.count and not grow_with_biases(tree, slot, node, wanted - node.count):
        return
    while node.count < wanted:
        index = _heaviest(ratings)
        edge = tree.add_edge(node, ratings.moves.codes[index])
        tree.prior[edge], tree.proof[edge] = ratings.weights[index] / total, ratings.proofs[index]
        tree.rave_visits[edge] = tree.rave_reward[edge] = 0.0
        ratings.weights[index] = LEFT_OUT
    earned_at = ((node.count + 1) / tuning.width) ** (1 / tuning.growth)
    node.widen_at = NEVER if node.count == node.legal else int(min(earned_at, NEVER - 1))
    settle(tree, node)


@kernel
def _consult_network(tree: Tree, slot: Slot) -> None:
    """Weigh each move by a geometric mean of the network's prior and the guide's."""
    ratings, highest = slot.ratings, -math.inf
    for index in range(ratings.moves.count):
        logit = slot.logits[ratings.moves.codes[index]]
        ratings.weights[index] = logit + tree.tuning.trust * (math.log(ratings.weights[index]) - logit)
        highest = max(highest, ratings.weights[index])
    for index in range(ratings.moves.count):
        ratings.weights[index] = math.exp(ratings.weights[index] - highest) + LEAST_WEIGHT


@kernel
def _apply_switches(tree: Tree, slot: Slot) -> float:
    """Discard or blur the knowledge as the settings say, and return the sum of the weights."""
    ratings, total = slot.ratings, 0.0
    for index in range(ratings.moves.count):
        if not tree.tuning.priors:
            ratings.weights[index] = 1.0 + 1e-3 * slot.random.fraction()  # even, in a random order
        if tree.tuning.blur:
            error = 2.0 * (slot.random.fraction() + slot.random.fraction() + slot.random.fraction() - 1.5)
            ratings.weights[index] = min(ratings.weights[index] * math.exp(tree.tuning.blur * error), 1e30)
        if not tree.tuning.solver:
            ratings.proofs[index] = UNKNOWN
        total += ratings.weights[index]
    return total


@kernel
def _rate_again(tree: Tree, root: Node, ratings: Ratings, total: float) -> None:
    """A guide may look harder at the root than it did when the node lay deep in an earlier tree."""
    for edge in range(root.first, root.first + root.count):
        for index in range(ratings.moves.count):
            if ratings.moves.codes[index] == tree.move[edge]:
                tree.prior[edge] = ratings.weights[index] / total
                if ratings.proofs[index] != UNKNOWN:
                    tree.proof[edge] = ratings.proofs[index]


@kernel
def _leave_out_decided(ratings: Ratings) -> None:
    """Store no losing move while there is another, and nothing beside a winning one."""
    best, open_moves = 0, 0
    for index in range(ratings.moves.count):
        open_moves += not is_loss(ratings.proofs[index])
        if ratings.proofs[index] > ratings.proofs[best]:
            best = index
    decided = open_moves == 0 or is_win(ratings.proofs[best])
    for index in range(ratings.moves.count):
        if index != best if decided else is_loss(ratings.proofs[index]):
            ratings.weights[index] = LEFT_OUT


@kernel
def _leave_out_present(tree: Tree, slot: Slot, node: Node) -> int:
    """Leave out the moves that the node has already, and count the rest."""
    ratings, rest = slot.ratings, 0
    if node.count:
        for code in range(PASS_CODE + 1):
            slot.marks[code] = False
        for edge in range(node.first, node.first + node.count):
            slot.marks[tree.move[edge]] = True
    for index in range(ratings.moves.count):
        if node.count and slot.marks[ratings.moves.codes[index]]:
            ratings.weights[index] = LEFT_OUT
        rest += ratings.weights[index] != LEFT_OUT
    return rest


@kernel
def _heaviest(ratings: Ratings) -> int:
    best = 0
    for index in range(ratings.moves.count):
        best = max(best, ranked(ratings.weights[index], index))
    return offset_of(best)
