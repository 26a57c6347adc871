"""The steps that take a simulation down the tree."""

from typing import Any

from ...games.native import kernel
from .expansion import add_untried_move, widen
from .guided import Guide
from .leaves import final_proof
from .selection import best_guided_edge, best_textbook_edge
from .slot import MAX_DEPTH, Slot
from .solver import UNKNOWN, one_move_later
from .transpositions import recall, remember
from .tree import NO_NODE, Node, Tree

STOP = -1  # in place of an edge's offset


@kernel
def follow_best_edge(tree: Tree, slot: Slot, position: Any, guide: Guide | None) -> bool:
    """False if selection ends at the slot's node."""
    node = tree.nodes[slot.node]
    tree.lock(node)
    return _follow(tree, slot, _best_edge(tree, slot, node, position, guide), position, guide)


@kernel
def add_child(tree: Tree, slot: Slot, position: Any, guide: Guide | None) -> None:
    """The textbook adds the next untried move. A guide adds its likeliest moves, and the best is followed."""
    if guide is not None:
        follow_best_edge(tree, slot, position, guide)
        return
    node = tree.nodes[slot.node]
    tree.lock(node)
    # Another thread may just have taken the last untried move.
    added = node.count < max(node.legal, 1) and add_untried_move(tree, slot, node, position)
    offset = node.count - 1 if added else _best_edge(tree, slot, node, position, guide)
    if _follow(tree, slot, offset, position, guide):
        position.play(slot.path[slot.depth - 1].move)


@kernel
def catch_up(slot: Slot, root: Any, position: Any, guide: Guide | None) -> None:
    """The textbook selects by counts alone, and makes its moves afterwards if the game goes on."""
    if guide is None and slot.proof == UNKNOWN:
        position.copy_from(root)
        for depth in range(slot.depth):
            position.play(slot.path[depth].move)


@kernel
def give_leaf_a_node(tree: Tree, slot: Slot, position: Any, guide: Guide | None) -> None:
    """The node starts with the visits that its edge has had. A guided leaf needs enough of them first."""
    step = slot.path[slot.depth - 1]
    parent = tree.nodes[step.node]
    tree.lock(parent)
    edge = parent.first + step.offset
    visits, reward = tree.visits[edge] - tree.shared, tree.reward[edge]
    tree.unlock(parent)
    if guide is None:
        if position.is_over():  # its node keeps the result
            slot.proof, slot.leaf_mover = final_proof(slot, position), position.to_move
            if slot.proof == UNKNOWN:
                return
    elif position.is_over() or visits < tree.tuning.expand or _waits_for_priors(tree, slot):
        return
    mover = position.to_move
    slot.node = tree.new_node(mover, visits, reward if mover == step.mover else visits - reward)
    if slot.node != NO_NODE:
        tree.nodes[slot.node].proof = slot.proof
        if tree.tuning.transpositions:
            remember(tree, position.key(), slot.node)
        _link(tree, slot)


@kernel
def _best_edge(tree: Tree, slot: Slot, node: Node, position: Any, guide: Guide | None) -> int:
    if guide is None:
        if 0 < node.count == node.legal:
            return best_textbook_edge(tree, node)
        slot.proof, slot.leaf_mover = node.proof, node.mover
        return STOP
    if node.proof == UNKNOWN and (node.count == 0 or node.visits >= node.widen_at):
        if _waits_for_priors(tree, slot):
            return STOP
        widen(tree, slot, node, position, guide)
    slot.proof = node.proof
    return best_guided_edge(tree, node) if node.count and node.proof == UNKNOWN else STOP


@kernel
def _waits_for_priors(tree: Tree, slot: Slot) -> bool:
    """A network runs outside compiled code, so the slot asks for it, and expansion is run again."""
    slot.wants_priors = tree.tuning.network and not slot.has_priors
    return slot.wants_priors != 0


@kernel
def _follow(tree: Tree, slot: Slot, offset: int, position: Any, guide: Guide | None) -> bool:
    """Add an edge of the slot's node to the path, unless it is STOP or the path is full."""
    node = tree.nodes[slot.node]
    if offset == STOP or slot.depth == MAX_DEPTH:
        tree.unlock(node)
        return False
    step, edge = slot.path[slot.depth], node.first + offset
    step.node, step.offset, step.move, step.mover = slot.node, offset, tree.move[edge], node.mover
    # Virtual loss: with threads, a visit counts at once and its reward later, which sends others elsewhere.
    if tree.shared:
        tree.count(edge, 1, 0.0)
    slot.node, slot.depth = tree.child[edge], slot.depth + 1
    if guide is None:
        tree.unlock(node)
        return True
    proof = tree.proof[edge]
    tree.unlock(node)
    guide.play(position, step.move)
    if proof != UNKNOWN:
        slot.node, slot.proof = NO_NODE, one_move_later(proof, position.to_move == step.mover)
    elif slot.node == NO_NODE and tree.tuning.transpositions:
        slot.node = recall(tree, position.key())
        if slot.node != NO_NODE:
            _link(tree, slot)
    return True


@kernel
def _link(tree: Tree, slot: Slot) -> None:
    """Make the slot's node the child of the path's last edge, unless another thread got there first."""
    step = slot.path[slot.depth - 1]
    parent = tree.nodes[step.node]
    tree.lock(parent)
    edge = parent.first + step.offset
    if tree.child[edge] == NO_NODE:
        tree.child[edge] = slot.node
    slot.node = tree.child[edge]
    tree.unlock(parent)
