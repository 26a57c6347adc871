"""One simulation: select, expand, simulate, back up.

With no guide this is the textbook, and the compiler drops every branch that begins `if guide`.
"""

from typing import Any

from ...games.native import compiled, kernel
from ...games.native.bits import fetch_add, mix
from ...games.position import BLACK, Trace
from .expansion import add_untried_move, widen
from .guide import Guide
from .proofs import UNKNOWN, ended_with, one_move_later, reward_of
from .rave import back_up_rave
from .selection import best_guided_edge, best_textbook_edge
from .slot import MAX_DEPTH, Slot
from .solver import back_up_proof
from .transpositions import recall, remember
from .tree import NO_NODE, ROOT, Node, Tree

SELECT, EXPAND, SIMULATE, BACK_UP = range(4)


@kernel
def select(tree: Tree, slot: Slot, position: Any, guide: Guide | None) -> None:
    """From the root, follow the best edge until a node has an untried move or the tree ends."""
    slot.node, slot.depth, slot.proof, slot.trace.count = ROOT, 0, UNKNOWN, 0
    while slot.node != NO_NODE and slot.depth < MAX_DEPTH - 1:
        node = tree.nodes[slot.node]
        tree.lock(node)
        offset = _choose(tree, slot, node, position, guide)
        if offset < 0:
            tree.unlock(node)
            return
        _descend(tree, slot, offset, position, guide)


@kernel
def expand(tree: Tree, slot: Slot, position: Any, guide: Guide | None) -> None:
    """Add one move to the tree, and make it."""
    if slot.proof != UNKNOWN or slot.depth >= MAX_DEPTH - 1:
        return
    if slot.node == NO_NODE and not position.is_over():
        _give_leaf_a_node(tree, slot, position, guide)
    if slot.node == NO_NODE:
        return
    node = tree.nodes[slot.node]
    tree.lock(node)
    if guide is None:
        # Another thread may just have taken the last untried move.
        added = node.count < max(node.legal, 1) and add_untried_move(tree, slot, node, position)
        offset = node.count - 1 if added else _choose(tree, slot, node, position, guide)
    else:
        offset = _choose(tree, slot, node, position, guide)
    if offset < 0:
        tree.unlock(node)
    else:
        _descend(tree, slot, offset, position, guide)


@kernel
def simulate(tree: Tree, slot: Slot, position: Any, guide: Guide | None, trace: Trace | None) -> None:
    """Play the game out from the leaf, for Black's reward."""
    if guide is not None:
        slot.leaf_mover = position.to_move
        if tree.tuning.solver and slot.proof == UNKNOWN:
            slot.proof = _prove(slot, position, guide)
        if slot.proof != UNKNOWN:
            slot.reward = _for(slot.leaf_mover, reward_of(slot.proof))
        elif tree.tuning.playouts:
            slot.reward = _swayed(tree, slot, guide.evaluate(position, slot.random, slot.moves, slot.trace))
        else:
            slot.reward = position.playout(slot.random, slot.moves, slot.trace)
    else:
        slot.reward = position.playout(slot.random, slot.moves, trace)


@kernel
def back_up(tree: Tree, slot: Slot, guide: Guide | None) -> None:
    """Give each edge of the path one more visit, and the reward of the player who made its move."""
    for depth in range(slot.depth):
        step = slot.path[depth]
        node, reward = tree.nodes[step.node], _for(step.mover, slot.reward)
        tree.lock(node)
        node.visits += 1
        node.reward += reward
        tree.visits[node.first + step.offset] += 1 - tree.shared  # or `_descend` has counted it
        tree.reward[node.first + step.offset] += reward
        tree.unlock(node)
    if guide is not None:
        back_up_proof(tree, slot)
        if tree.tuning.rave:
            back_up_rave(tree, slot)
    slot.finished += 1


@kernel
def _for(player: int, reward: float) -> float:
    """Turns Black's reward into this player's, and back."""
    return reward if player == BLACK else 1.0 - reward


@kernel
def _swayed(tree: Tree, slot: Slot, reward: float) -> float:
    """An evaluation has no luck in it, so without a whim for each first move every game would go alike."""
    liking = (mix(tree.mood + slot.path[0].offset) >> 56) / 255 - 0.5
    return reward + tree.tuning.whim * liking * 4 * reward * (1 - reward)


@kernel
def _choose(tree: Tree, slot: Slot, node: Node, position: Any, guide: Guide | None) -> int:
    """The offset of the edge to follow from a locked node, or -1 to stop at it."""
    if guide is None:
        return best_textbook_edge(tree, node) if 0 < node.count == node.legal else -1
    if node.proof == UNKNOWN and (node.count == 0 or node.visits >= node.widen_at):
        widen(tree, slot, node, position, guide)
    slot.proof = node.proof
    return best_guided_edge(tree, node) if node.count and node.proof == UNKNOWN else -1


@kernel
def _descend(tree: Tree, slot: Slot, offset: int, position: Any, guide: Guide | None) -> None:
    """Make the move of one edge of the slot's node, and unlock that node."""
    node, step = tree.nodes[slot.node], slot.path[slot.depth]
    step.node, step.offset, step.mover = slot.node, offset, position.to_move
    edge = node.first + offset
    # Virtual loss: with threads, a visit counts at once and its reward later, which sends others elsewhere.
    tree.visits[edge] += tree.shared
    move, slot.node = tree.move[edge], tree.child[edge]
    slot.depth += 1
    if guide is None:
        tree.unlock(node)
        position.play(move)
    else:
        proof = tree.proof[edge]
        tree.unlock(node)
        guide.play(position, move)
        if proof != UNKNOWN:
            slot.node, slot.proof = NO_NODE, one_move_later(proof, position.to_move == step.mover)
        elif slot.node == NO_NODE and tree.tuning.transpositions:
            slot.node = recall(tree, position.key())
            if slot.node != NO_NODE:
                _link(tree, slot)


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


@kernel
def _give_leaf_a_node(tree: Tree, slot: Slot, position: Any, guide: Guide | None) -> None:
    """The node starts with the visits that its edge has had. A guided leaf needs enough of them first."""
    step = slot.path[slot.depth - 1]
    parent = tree.nodes[step.node]
    tree.lock(parent)
    edge = parent.first + step.offset
    visits, reward = tree.visits[edge] - tree.shared, tree.reward[edge]
    earned = True
    if guide is not None:
        earned = visits >= tree.tuning.expand
    tree.unlock(parent)
    if earned:
        slot.node = tree.new_node(visits, reward if position.to_move == step.mover else visits - reward)
    if slot.node != NO_NODE:
        if guide is not None:  # noqa: SIM102 - the compiler prunes a test for None only when it stands alone
            if tree.tuning.transpositions:
                remember(tree, position.key(), slot.node)
        _link(tree, slot)


@kernel
def _prove(slot: Slot, position: Any, guide: Guide) -> int:
    if not position.is_over():
        return guide.prove(position)
    if not position.is_exact():
        return UNKNOWN
    # With no move left to make, a playout only counts the result.
    return ended_with(_for(position.to_move, position.playout(slot.random, slot.moves, slot.trace)))


@kernel
def _begin(root: Any, position: Any, root_guide: Guide | None, guide: Guide | None) -> None:
    position.copy_from(root)
    if guide is not None:
        guide.copy_from(root_guide)  # pyright: ignore[reportArgumentType]


@compiled
def run(
    tree: Tree, slot: Slot, root: Any, position: Any, root_guide: Guide | None, guide: Guide | None
) -> None:
    """Simulate until the tree's quota is used up, the tree is full or the root is proven."""
    if guide is not None:  # noqa: SIM102
        if tree.root_is_new:
            root_guide.start(root)  # pyright: ignore[reportOptionalMemberAccess]
            _begin(root, position, root_guide, guide)
            slot.depth = 0
            widen(tree, slot, tree.nodes[ROOT], position, guide)
    while not tree.full and tree.nodes[ROOT].proof == UNKNOWN and fetch_add(tree.quota, -1) > 0:
        _begin(root, position, root_guide, guide)
        select(tree, slot, position, guide)
        expand(tree, slot, position, guide)
        simulate(tree, slot, position, guide, None)
        back_up(tree, slot, guide)


@compiled
def run_phase(
    phase: int,
    tree: Tree,
    slot: Slot,
    root: Any,
    position: Any,
    root_guide: Guide | None,
    guide: Guide | None,
) -> None:
    """A quarter of a simulation, for people to watch."""
    if phase == SELECT:
        _begin(root, position, root_guide, guide)
        select(tree, slot, position, guide)
    elif phase == EXPAND:
        expand(tree, slot, position, guide)
    elif phase == SIMULATE:
        simulate(tree, slot, position, guide, slot.trace)
    else:
        back_up(tree, slot, guide)
