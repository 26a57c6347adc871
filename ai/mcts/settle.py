"""Backs up certainties: one winning move proves a win, and anything less needs every move proven."""

from ...games.native import kernel
from .slot import Slot
from .solver import UNKNOWN, is_win, one_move_earlier
from .tree import Node, Tree


@kernel
def settle(tree: Tree, node: Node) -> None:
    """Prove a node from its edges, if they allow."""
    best, unproven = UNKNOWN, 0
    for edge in range(node.first, node.first + node.count):
        best = max(best, tree.proof[edge])
        unproven += tree.proof[edge] == UNKNOWN
    if is_win(best) or (unproven == 0 and node.count == node.legal):
        node.proof = best
    elif unproven == 0:
        node.widen_at = 0  # the answer lies among the moves not yet opened


@kernel
def back_up_proof(tree: Tree, slot: Slot) -> None:
    proof, owner = slot.proof, slot.leaf_mover
    for depth in range(slot.depth - 1, -1, -1):
        if proof == UNKNOWN:
            return
        step = slot.path[depth]
        node = tree.nodes[step.node]
        tree.lock(node)
        tree.proof[node.first + step.offset] = one_move_earlier(proof, step.mover == owner)
        settle(tree, node)
        proof, owner = node.proof, step.mover
        tree.unlock(node)
